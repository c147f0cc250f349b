//! Looks a database over before anything is written to it.

use sqlx::{Connection, SqliteConnection};

use super::error::StoreError;
use super::location::{Location, MIGRATOR};

/// Refuses an existing file that is damaged, newer, or some other program's.
pub async fn check(location: &Location) -> Result<(), StoreError> {
    if !location.path().is_file() {
        return Ok(());
    }
    let mut connection = location.read_only().await?;
    let verdict = examine(&mut connection).await;
    connection.close().await?;
    match verdict {
        // A journal left by a crash must be rolled back first, which takes a connection that can write.
        Err(StoreError::ReadOnly) => Ok(()),
        verdict => verdict,
    }
}

async fn examine(connection: &mut SqliteConnection) -> Result<(), StoreError> {
    let tables = sqlx::query_scalar("SELECT name FROM sqlite_schema WHERE type = 'table'");
    let tables: Vec<String> = tables.fetch_all(&mut *connection).await?;
    if tables.iter().any(|table| table == "_sqlx_migrations") {
        let applied = sqlx::query_as("SELECT version, checksum FROM _sqlx_migrations ORDER BY version");
        let applied: Vec<(i64, Vec<u8>)> = applied.fetch_all(&mut *connection).await?;
        let mut pairs = applied.iter().zip(MIGRATOR.iter());
        if pairs.any(|((version, checksum), ours)| *version != ours.version || **checksum != *ours.checksum) {
            return Err(StoreError::Foreign);
        }
        if applied.len() > MIGRATOR.iter().len() {
            return Err(StoreError::Newer);
        }
    } else if !tables.is_empty() {
        return Err(StoreError::Foreign);
    }
    let verdict: String = sqlx::query_scalar("PRAGMA quick_check(1)").fetch_one(connection).await?;
    if verdict == "ok" { Ok(()) } else { Err(StoreError::Corrupt) }
}
