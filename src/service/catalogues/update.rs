//! Puts a new copy of a catalogue in place of the last good one, if it is sound.

use std::io::Cursor;
use std::sync::Arc;

use super::download::{Archive, DownloadError, Downloader};
use super::files::read_zip;
use crate::line::{Cause, Refusal, quote};
use crate::lists::Source;
use crate::store::{Store, StoreError};
use crate::units::catalogue::Catalogue;

pub enum Updated {
    Loaded(Arc<Catalogue>),
    Current,
}

#[derive(Debug, thiserror::Error)]
pub enum UpdateError {
    #[error("The download {0}.")]
    Download(#[from] DownloadError),
    #[error("{0}")]
    Refused(Box<Refusal>),
    #[error("The database {0}.")]
    Store(#[from] StoreError),
}

impl From<Refusal> for UpdateError {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(Box::new(refusal))
    }
}

/// Refuses one that has lost most of its units.
pub async fn store(store: &Store, catalogue: Catalogue, etag: Option<String>) -> Result<Arc<Catalogue>, UpdateError> {
    let (name, units) = (&catalogue.contents.name, catalogue.units().count());
    let old = store.catalogues().await?.into_iter().find(|old| old.contents.name == *name);
    if let Some(had) = old.map(|old| old.units().count()).filter(|had| 2 * units < *had) {
        let problem = format!("This copy of {} has {units} units, where the loaded one has {had}.", quote(name));
        return Err(Cause::Impossible
            .because(problem, format!("If it is right, use `catalogue remove {name}` first."))
            .into());
    }
    Ok(store.put_catalogue(catalogue, etag).await?)
}

pub async fn update(
    database: &Store,
    downloader: &Downloader,
    source: &'static Source,
) -> Result<Updated, UpdateError> {
    let known = database.last_download(source.name).await?.and_then(|download| download.etag);
    let Some(Archive { zip, etag }) = downloader.archive(source, known.as_deref()).await? else {
        database.note_catalogue_is_current(source.name).await?;
        return Ok(Updated::Current);
    };
    let reading = tokio::task::spawn_blocking(move || read_zip(Cursor::new(zip)).inspect(|it| _ = it.index()));
    let catalogue =
        reading.await.map_err(|_| Cause::Impossible.because("It could not be read.", "Please report this."))??;
    if catalogue.contents.name != source.name {
        let problem = format!("The download holds {}.", quote(&catalogue.contents.name));
        return Err(Cause::Impossible.because(problem, "Check CATALOGUE_BASE.").into());
    }
    Ok(Updated::Loaded(store(database, catalogue, etag).await?))
}
