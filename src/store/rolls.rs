//! Rolls that wait for their player's next move.

use super::database::Store;
use super::error::StoreError;
use super::ids::UserId;

/// A roll that nobody has touched for this long is gone.
pub(super) const LIFE_SECONDS: i64 = 24 * 60 * 60;
/// Of waiting rolls, and again of finished ones. Starting one more ends the person's oldest.
const MOST_FOR_ONE_PERSON: i64 = 50;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct RollId(pub i64);

/// How a roll is played, and what came before it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct RollTerms {
    /// Who makes the defender's choices.
    pub opponent: Option<UserId>,
    pub hides_hints: bool,
    /// The first of the rolls that this one repeats or edits.
    pub series: Option<RollId>,
    /// From 1 in its series; 0 before any is made.
    pub attempt: u32,
}

#[derive(Debug, Clone)]
pub struct StoredRoll {
    pub user: UserId,
    pub line: String,
    /// The line as it was typed, if `line` has a list's units written out.
    pub typed: Option<String>,
    pub seed: [u8; 32],
    /// Moves are kept in words, so that a later release cannot take one for another.
    pub moves: Vec<String>,
    /// For how many steps best play lasted, if it proved too large.
    pub best_play_lasts: Option<u32>,
    pub terms: RollTerms,
}

fn encoded(moves: &[String]) -> String {
    serde_json::Value::from(moves).to_string()
}

impl Store {
    pub async fn start_roll(&self, id: RollId, roll: &StoredRoll) -> Result<(), StoreError> {
        let (mut transaction, user) = (self.writer.begin_with("BEGIN IMMEDIATE").await?, roll.user.0.cast_signed());
        for is_finished in [false, true] {
            let trim = sqlx::query(
                "DELETE FROM live_rolls WHERE id IN (SELECT id FROM live_rolls
                 WHERE user_id = ? AND is_finished = ? ORDER BY touched_at DESC LIMIT -1 OFFSET ?)",
            );
            trim.bind(user).bind(is_finished).bind(MOST_FOR_ONE_PERSON - 1).execute(&mut *transaction).await?;
        }
        let RollTerms { opponent, hides_hints, series, attempt } = roll.terms;
        let insert = sqlx::query("INSERT INTO live_rolls VALUES (?, ?, ?, ?, ?, unixepoch(), ?, ?, ?, ?, 0, ?, ?)");
        let insert = insert.bind(id.0).bind(user).bind(&roll.line).bind(&roll.seed[..]).bind(encoded(&roll.moves));
        let insert = insert.bind(opponent.map(|id| id.0.cast_signed())).bind(hides_hints).bind(series.map(|id| id.0));
        insert.bind(attempt).bind(roll.best_play_lasts).bind(&roll.typed).execute(&mut *transaction).await?;
        Ok(transaction.commit().await?)
    }

    pub async fn roll(&self, id: RollId) -> Result<Option<StoredRoll>, StoreError> {
        type Row = (i64, String, Vec<u8>, String, Option<i64>, bool, Option<i64>, u32, Option<u32>, Option<String>);
        let query = sqlx::query_as(
            "SELECT user_id, line, seed, moves, opponent_id, hides_hints, series, attempt, best_play_lasts, typed
             FROM live_rolls
             WHERE id = ? AND touched_at > unixepoch() - ?",
        );
        let row: Option<Row> = query.bind(id.0).bind(LIFE_SECONDS).fetch_optional(&self.readers).await?;
        let Some((user, line, seed, moves, opponent, hides_hints, series, attempt, best_play_lasts, typed)) = row
        else {
            return Ok(None);
        };
        let opponent = opponent.map(|id| UserId(id.cast_unsigned()));
        let terms = RollTerms { opponent, hides_hints, series: series.map(RollId), attempt };
        let (seed, moves) = seed.try_into().ok().zip(serde_json::from_str(&moves).ok()).ok_or(StoreError::Corrupt)?;
        Ok(Some(StoredRoll { user: UserId(user.cast_unsigned()), line, typed, seed, moves, best_play_lasts, terms }))
    }

    /// Stores the moves of `roll` that follow the first `made`, and says `false` if those were no longer all.
    pub async fn advance_roll(
        &self,
        id: RollId,
        roll: &StoredRoll,
        made: usize,
        is_finished: bool,
    ) -> Result<bool, StoreError> {
        let query = sqlx::query(
            "UPDATE live_rolls SET moves = ?, best_play_lasts = ?, is_finished = ?, touched_at = unixepoch()
             WHERE id = ? AND moves = ?",
        );
        let query = query.bind(encoded(&roll.moves)).bind(roll.best_play_lasts).bind(is_finished);
        let done = query.bind(id.0).bind(encoded(&roll.moves[..made])).execute(&self.writer).await?;
        Ok(done.rows_affected() == 1)
    }

    pub async fn delete_expired_rolls(&self) -> Result<(), StoreError> {
        for statement in [
            "DELETE FROM live_rolls WHERE touched_at <= unixepoch() - ?",
            "DELETE FROM roll_log WHERE rolled_at <= unixepoch() - ?",
            "DELETE FROM secret_rolls WHERE rolled_at <= unixepoch() - ?",
            "DELETE FROM long_questions WHERE asked_at <= unixepoch() - ?",
            // A gap must outlast the rolls whose counts it spoils.
            "DELETE FROM roll_log_gaps WHERE forgotten_at <= unixepoch() - 2 * ?",
        ] {
            sqlx::query(statement).bind(LIFE_SECONDS).execute(&self.writer).await?;
        }
        self.empty_log().await;
        Ok(())
    }
}
