//! Copies a database that may be in use.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use sqlx::Connection;

use super::error::StoreError;
use super::location::Location;

#[derive(Debug, thiserror::Error)]
pub enum BackupError {
    #[error("there is no database there; set DATABASE_URL as it is set for the bot")]
    NoDatabase,
    #[error("the second file exists already; choose a new name")]
    Exists,
    #[error("the copy cannot be written: {0}")]
    Unwritable(#[from] io::Error),
    #[error("the copy does not fit; free some disk space")]
    Full,
    #[error("the database {0}")]
    Database(StoreError),
}

impl From<sqlx::Error> for BackupError {
    fn from(error: sqlx::Error) -> Self {
        match error.into() {
            StoreError::Full => Self::Full,
            error => Self::Database(error),
        }
    }
}

/// Writes the database as it stood at one moment to a new file, which appears whole or not at all. The database is
/// only read, so one from an older or newer version stays as it is.
pub async fn back_up(location: &Location, copy: &Path) -> Result<(), BackupError> {
    if !location.path().is_file() {
        return Err(BackupError::NoDatabase);
    }
    if copy.symlink_metadata().is_ok() {
        return Err(BackupError::Exists);
    }
    // SQLite would take a relative name that starts with `file:` for a URI.
    let partial = std::path::absolute(copy)?.with_added_extension(format!("{}.partial", std::process::id()));
    let file = File::create(&partial)?;
    let written = async {
        let name = partial.to_str().ok_or_else(|| io::Error::other("its name is not UTF-8"))?;
        let mut connection = location.read_only().await.map_err(BackupError::Database)?;
        sqlx::query("VACUUM INTO ?").bind(name).execute(&mut connection).await?;
        connection.close().await?;
        file.set_permissions(fs::metadata(location.path())?.permissions())?;
        file.sync_all()?;
        Ok(fs::rename(&partial, copy)?)
    };
    written.await.inspect_err(|_| drop(fs::remove_file(&partial)))
}
