//! Which servers have removed the bot, and the deletion of their data.

use super::armies::Holder;
use super::database::Store;
use super::error::StoreError;
use super::ids::{Owner, ServerId};

/// How long a server's data waits for the bot to be added again.
const GRACE_SECONDS: i64 = 30 * 24 * 60 * 60;

impl Store {
    /// Records that the bot is in these servers, and has been removed from any other that it was in.
    pub async fn note_memberships(&self, present: &[ServerId]) -> Result<(), StoreError> {
        let ids = serde_json::Value::from_iter(present.iter().map(|server| server.0.cast_signed())).to_string();
        let mut transaction = self.writer.begin_with("BEGIN IMMEDIATE").await?;
        for statement in [
            "INSERT INTO memberships (server_id) SELECT value FROM json_each(?) WHERE true
             ON CONFLICT DO UPDATE SET removed_at = NULL WHERE removed_at IS NOT NULL",
            "UPDATE memberships SET removed_at = unixepoch()
             WHERE removed_at IS NULL AND server_id NOT IN (SELECT value FROM json_each(?))",
        ] {
            sqlx::query(statement).bind(&ids).execute(&mut *transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    pub async fn servers_due_for_deletion(&self) -> Result<Vec<ServerId>, StoreError> {
        let query = sqlx::query_scalar("SELECT server_id FROM memberships WHERE removed_at <= unixepoch() - ?");
        let ids: Vec<i64> = query.bind(GRACE_SECONDS).fetch_all(&self.readers).await?;
        Ok(ids.into_iter().map(|id| ServerId(id.cast_unsigned())).collect())
    }

    /// Deletes everything about a server.
    pub async fn delete_server(&self, server: ServerId) -> Result<(), StoreError> {
        let mut transaction = self.writer.begin_with("BEGIN IMMEDIATE").await?;
        for statement in [
            "DELETE FROM presets WHERE owner_kind = 'server' AND owner_id = ?",
            "DELETE FROM armies WHERE owner_kind = 'server' AND owner_id = ?",
            "DELETE FROM servers WHERE id = ?",
            "DELETE FROM memberships WHERE server_id = ?",
        ] {
            sqlx::query(statement).bind(server.0.cast_signed()).execute(&mut *transaction).await?;
        }
        let battles = sqlx::query_scalar("DELETE FROM battles WHERE server_id = ? RETURNING id");
        let battles = battles.bind(server.0.cast_signed()).fetch_all(&mut *transaction).await?;
        transaction.commit().await?;
        self.forget_battle_armies(battles);
        self.armies.forget(Holder::Shelf(Owner::Server(server)));
        self.empty_log().await;
        Ok(())
    }
}
