//! Comparisons that are too long for their own message to quote, kept for its buttons.

use super::database::Store;
use super::error::StoreError;
use super::ids::UserId;

/// Keeping one more ends the person's oldest.
const MOST_FOR_ONE_PERSON: i64 = 20;

impl Store {
    pub async fn keep_question(&self, id: u32, user: UserId, quotes: &str) -> Result<(), StoreError> {
        let (mut transaction, user) = (self.writer.begin_with("BEGIN IMMEDIATE").await?, user.0.cast_signed());
        let trim = sqlx::query(
            "DELETE FROM long_questions WHERE rowid IN
             (SELECT rowid FROM long_questions WHERE user_id = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
        );
        trim.bind(user).bind(MOST_FOR_ONE_PERSON - 1).execute(&mut *transaction).await?;
        let insert = sqlx::query("INSERT OR REPLACE INTO long_questions VALUES (?, ?, ?, unixepoch())");
        insert.bind(user).bind(id).bind(quotes).execute(&mut *transaction).await?;
        Ok(transaction.commit().await?)
    }

    pub async fn kept_question(&self, id: u32, user: UserId) -> Result<Option<String>, StoreError> {
        let query = sqlx::query_scalar("SELECT quotes FROM long_questions WHERE user_id = ? AND id = ?");
        Ok(query.bind(user.0.cast_signed()).bind(id).fetch_optional(&self.readers).await?)
    }
}
