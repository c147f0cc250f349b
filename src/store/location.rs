//! Where the database is, and the schema that it should have.

use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use sqlx::migrate::Migrator;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, SqliteConnection};

use super::error::StoreError;

pub(super) static MIGRATOR: Migrator = sqlx::migrate!();
/// How long a write waits for another process to finish its own.
pub(super) const BUSY_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Debug, Clone)]
pub struct Location(pub(super) SqliteConnectOptions);

impl Location {
    /// `url` is `sqlite://PATH`, or just a path.
    pub fn new(url: &str) -> Result<Self, StoreError> {
        if url.contains("://") && !url.starts_with("sqlite:") {
            return Err(StoreError::BadUrl);
        }
        SqliteConnectOptions::from_str(url).map(Self).map_err(|_| StoreError::BadUrl)
    }

    pub fn path(&self) -> &Path {
        self.0.get_filename()
    }

    pub(super) async fn read_only(&self) -> Result<SqliteConnection, StoreError> {
        Ok(self.0.clone().read_only(true).busy_timeout(BUSY_TIMEOUT).connect().await?)
    }
}
