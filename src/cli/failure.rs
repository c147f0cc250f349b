//! Why the program stops without an answer.

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;

use crate::discord::ServeError;
use crate::read::RefusedLine;
use crate::report::Style;
use crate::service::catalogues::UpdateError;
use crate::settings::SettingsError;
use crate::store::{BackupError, StoreError};

#[derive(Debug, thiserror::Error)]
pub enum CliError {
    #[error("{}", .0.text().render(Style::Plain))]
    Refused(RefusedLine),
    #[error(transparent)]
    Settings(#[from] SettingsError),
    #[error("The database {path} {1}.", path = .0.display())]
    Store(PathBuf, StoreError),
    #[error(transparent)]
    Serve(#[from] ServeError),
    #[error(transparent)]
    Catalogue(#[from] UpdateError),
    #[error("{0} of the catalogues could not be updated.")]
    NotUpdated(usize),
    #[error("Cannot copy {0}: {1}.")]
    Backup(String, BackupError),
    #[error(transparent)]
    Unhealthy(#[from] Unhealthy),
    #[error("Cannot use {path}: {1}.", path = .0.display())]
    File(PathBuf, io::Error),
    #[error("{0}.")]
    Io(#[from] io::Error),
}

impl<R: Into<RefusedLine>> From<R> for CliError {
    fn from(refused: R) -> Self {
        Self::Refused(refused.into())
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Unhealthy {
    #[error("The health check is off; set HEALTH_ADDRESS, for the bot too, as in 127.0.0.1:8080.")]
    Off,
    #[error("No bot answers at {0} ({1}); check that it is running, with the same HEALTH_ADDRESS.")]
    Silent(SocketAddr, io::Error),
    #[error("{0}")]
    Reported(String),
}
