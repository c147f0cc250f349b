//! What can go wrong with the database, in words that say what to do about it.

use sqlx::migrate::MigrateError;

/// Each message follows "the database".
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("address is not valid; set DATABASE_URL to sqlite://PATH")]
    BadUrl,
    #[error("cannot be opened; check that its folder exists and can be written to")]
    CannotOpen,
    #[error("is read-only; make it writable, with its folder and any -wal and -shm files beside it")]
    ReadOnly,
    #[error("is locked by another program; try again when that has finished")]
    Locked,
    #[error("cannot grow; free some disk space")]
    Full,
    #[error("met a disk error; check the disk, its free space and any quota")]
    Disk,
    #[error("is damaged or is not a SQLite file; restore it from a backup")]
    Corrupt,
    #[error("was written by a newer Dicewise; upgrade to open it")]
    Newer,
    #[error("belongs to another program; set DATABASE_URL to a file of its own")]
    Foreign,
    #[error("failed: {0}")]
    Other(#[source] sqlx::Error),
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        let extended = error.as_database_error().and_then(|error| error.code()?.parse::<u32>().ok());
        // SQLite's primary result codes are the low byte of its extended ones.
        match extended.map(|code| code & 0xFF) {
            Some(5 | 6) => Self::Locked,
            Some(3 | 8) => Self::ReadOnly,
            Some(10) => Self::Disk,
            Some(11 | 26) => Self::Corrupt,
            Some(13) => Self::Full,
            Some(14) => Self::CannotOpen,
            _ if matches!(error, sqlx::Error::PoolTimedOut) => Self::Locked,
            _ => Self::Other(error),
        }
    }
}

impl From<MigrateError> for StoreError {
    fn from(error: MigrateError) -> Self {
        match error {
            MigrateError::VersionMissing(_) => Self::Newer,
            MigrateError::Execute(error) | MigrateError::ExecuteMigration(error, _) => error.into(),
            other => Self::Other(other.into()),
        }
    }
}
