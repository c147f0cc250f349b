//! Rolls that only their roller and a game master can open.

use super::database::Store;
use super::error::StoreError;
use super::ids::UserId;
use super::rolls::{LIFE_SECONDS, RollId};

/// With so many kept, a person's next is refused. To drop their oldest would let them bury a bad one.
pub const MOST_SECRET_ROLLS: i64 = 200;

pub struct SecretRoll {
    pub user: UserId,
    pub master: UserId,
    /// In Discord's Markdown.
    pub told: String,
}

impl Store {
    /// Says `false` if its roller has too many.
    pub async fn keep_secret_roll(&self, id: RollId, roll: &SecretRoll) -> Result<bool, StoreError> {
        let query = sqlx::query(
            "INSERT INTO secret_rolls SELECT ?1, ?2, ?3, ?4, unixepoch()
             WHERE (SELECT count(*) FROM secret_rolls WHERE user_id = ?2) < ?5",
        );
        let query = query.bind(id.0).bind(roll.user.0.cast_signed()).bind(roll.master.0.cast_signed());
        Ok(query.bind(&roll.told).bind(MOST_SECRET_ROLLS).execute(&self.writer).await?.rows_affected() == 1)
    }

    pub async fn secret_roll(&self, id: RollId) -> Result<Option<SecretRoll>, StoreError> {
        let query = sqlx::query_as(
            "SELECT user_id, master_id, told FROM secret_rolls WHERE id = ? AND rolled_at > unixepoch() - ?",
        );
        let row: Option<(i64, i64, String)> = query.bind(id.0).bind(LIFE_SECONDS).fetch_optional(&self.readers).await?;
        let person = |id: i64| UserId(id.cast_unsigned());
        Ok(row.map(|(user, master, told)| SecretRoll { user: person(user), master: person(master), told }))
    }
}
