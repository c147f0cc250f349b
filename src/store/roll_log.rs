//! That private and repeated rolls were made, so that none can be passed off as a first try.

use sqlx::SqliteConnection;

use super::database::Store;
use super::error::StoreError;
use super::ids::UserId;
use super::rolls::{RollId, RollTerms};

/// How far back a revealed roll counts its roller's other private ones.
pub const MINUTES_COUNTED: i64 = 10;

/// Users are split into so many groups, which is too few to tell who anyone is.
const USER_GROUPS: u64 = 251;

/// When a private roll was made, and how many others its roller made around it.
pub struct RollCircumstances {
    /// In seconds since 1970.
    pub rolled_at: i64,
    pub before: u32,
    pub since: u32,
}

fn group_of(user: UserId) -> i64 {
    (user.0 % USER_GROUPS).cast_signed()
}

/// Deletes the user's rolls, and leaves a gap in their group if any would still have been counted.
pub(super) async fn forget(connection: &mut SqliteConnection, user: UserId) -> Result<(), StoreError> {
    let gap = sqlx::query(
        "INSERT INTO roll_log_gaps SELECT ?, unixepoch() FROM roll_log
         WHERE user_id = ? AND is_private AND rolled_at >= unixepoch() - 60 * ? LIMIT 1",
    );
    gap.bind(group_of(user)).bind(user.0.cast_signed()).bind(MINUTES_COUNTED).execute(&mut *connection).await?;
    sqlx::query("DELETE FROM roll_log WHERE user_id = ?").bind(user.0.cast_signed()).execute(connection).await?;
    Ok(())
}

impl Store {
    /// Records a roll that follows the one with `terms`, and says which attempt it is.
    pub async fn log_roll(
        &self,
        id: RollId,
        user: UserId,
        terms: RollTerms,
        is_private: bool,
    ) -> Result<u32, StoreError> {
        let query = sqlx::query_scalar(
            "INSERT INTO roll_log (roll_id, user_id, series, attempt, is_private, rolled_at)
             SELECT ?1, ?2, ?3, 1 + max(?4, coalesce(max(attempt), 0)), ?5, unixepoch()
             FROM roll_log WHERE user_id = ?2 AND series = ?3
             RETURNING attempt",
        );
        let query = query.bind(id.0).bind(user.0.cast_signed()).bind(terms.series.unwrap_or(id).0);
        let attempts: Vec<u32> = query.bind(terms.attempt).bind(is_private).fetch_all(&self.writer).await?;
        attempts.first().copied().ok_or(StoreError::Corrupt)
    }

    /// `None` once the roll has been forgotten, or if others before it may have been.
    pub async fn circumstances(&self, id: RollId, user: UserId) -> Result<Option<RollCircumstances>, StoreError> {
        let query = sqlx::query_as(
            "SELECT own.rolled_at,
                 count(*) FILTER (WHERE other.place < own.place AND other.rolled_at >= own.rolled_at - 60 * ?1),
                 count(*) FILTER (WHERE other.place > own.place)
             FROM roll_log own JOIN roll_log other ON other.user_id = own.user_id AND other.is_private
             WHERE own.user_id = ?2 AND own.roll_id = ?3 AND NOT EXISTS (SELECT 1 FROM roll_log_gaps
                 WHERE user_group = ?4 AND forgotten_at BETWEEN own.rolled_at - 60 * ?1 AND own.rolled_at)
             GROUP BY own.place",
        );
        let query = query.bind(MINUTES_COUNTED).bind(user.0.cast_signed()).bind(id.0).bind(group_of(user));
        let row = query.fetch_optional(&self.readers).await?;
        Ok(row.map(|(rolled_at, before, since)| RollCircumstances { rolled_at, before, since }))
    }
}
