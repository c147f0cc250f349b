//! Opening and closing the database.

use std::sync::Arc;

use sqlx::SqlitePool;
use sqlx::sqlite::{SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use tokio::sync::Mutex;

use super::armies::ArmyCache;
use super::error::StoreError;
use super::inspect;
use super::location::{BUSY_TIMEOUT, Location, MIGRATOR};
use crate::units::catalogue::Catalogue;

#[derive(Debug, Clone)]
pub struct Store {
    pub(super) readers: SqlitePool,
    /// One connection, so that writers queue here and never hold up readers.
    pub(super) writer: SqlitePool,
    pub(super) armies: Arc<ArmyCache>,
    /// The catalogues as they were last read. Whoever finds them stale reads them again, and the others wait for that.
    pub(super) catalogues: Arc<Mutex<Vec<Arc<Catalogue>>>>,
}

impl Store {
    /// Opens the database, creating and migrating it as needed. A file that is refused is left as it was.
    pub async fn open(location: &Location) -> Result<Self, StoreError> {
        inspect::check(location).await?;
        let options = location.0.clone().create_if_missing(true).busy_timeout(BUSY_TIMEOUT);
        // A commit reaches the disk before it is confirmed, and deleted text is overwritten.
        let options = options.synchronous(SqliteSynchronous::Full).pragma("secure_delete", "ON");
        let pool = |size| {
            SqlitePoolOptions::new().max_connections(size).acquire_timeout(2 * BUSY_TIMEOUT).test_before_acquire(false)
        };
        let writer = pool(1).connect_with(options.clone().journal_mode(SqliteJournalMode::Wal)).await?;
        MIGRATOR.run(&writer).await?;
        // SQLite opens a file that it cannot write as read-only, and says so only at the first write.
        let mut probe = writer.begin_with("BEGIN IMMEDIATE").await?;
        sqlx::query("DELETE FROM servers WHERE 0").execute(&mut *probe).await?;
        probe.rollback().await?;
        Ok(Self {
            readers: pool(3).connect_lazy_with(options),
            writer,
            armies: Arc::default(),
            catalogues: Arc::default(),
        })
    }

    /// After a deletion, the file or its log still holds the old pages. If it is busy now, housekeeping tries again.
    pub(super) async fn empty_log(&self) {
        if let Err(error) = sqlx::query("PRAGMA wal_checkpoint(TRUNCATE)").execute(&self.writer).await {
            tracing::warn!(%error, "could not empty the write-ahead log");
        }
    }

    /// Waits for work in hand, and folds the write-ahead log into the file.
    pub async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::line::PresetName;
    use crate::store::{Owner, Preset, UserId};

    #[tokio::test]
    async fn a_full_database_says_so_and_keeps_what_it_had() {
        let folder = tempfile::TempDir::new().unwrap();
        let store = Store::open(&Location::new(folder.path().join("a.db").to_str().unwrap()).unwrap()).await.unwrap();
        let (owner, name) = (Owner::User(UserId(1)), PresetName::new("a").unwrap());
        let save = async |line: String| {
            let mut change = store.change(owner).await?;
            change.put(&name, &Preset { line, author: None }).await?;
            change.commit().await
        };
        save("d6".to_owned()).await.unwrap();
        // SQLite fails at this cap just as it does on a full disk.
        sqlx::query("PRAGMA max_page_count = 1").execute(&store.writer).await.unwrap();
        assert!(matches!(save("d6+".repeat(10_000)).await, Err(StoreError::Full)));
        assert_eq!(store.shelf(owner).await.unwrap().presets[&name].line, "d6");
        sqlx::query("PRAGMA max_page_count = 1000").execute(&store.writer).await.unwrap();
        save("d6+".repeat(10_000)).await.unwrap();
    }
}
