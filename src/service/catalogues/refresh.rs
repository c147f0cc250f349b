//! Keeps a running bot's catalogues current, in the background.

use std::time::Duration;

use tokio::time::sleep;

use super::download::{DownloadError, Downloader};
use super::update::{UpdateError, Updated, update};
use crate::lists::Source;
use crate::store::Store;

const WEEK_SECONDS: i64 = 7 * 24 * 60 * 60;
/// How often each is looked at, which is also how long a failed download waits unless its server says otherwise.
const INTERVAL: Duration = Duration::from_secs(6 * 60 * 60);

/// Runs for ever, unless there are no `sources`. First it makes the loaded ones ready for the first line.
pub async fn keep_current(store: Store, downloader: Downloader, sources: Vec<&'static Source>) {
    for catalogue in store.catalogues().await.unwrap_or_default() {
        let _ = tokio::task::spawn_blocking(move || _ = catalogue.index()).await;
    }
    while !sources.is_empty() {
        sleep(round(&store, &downloader, &sources).await).await;
    }
}

/// Updates those that are missing or a week old, and says how long to wait for the next round.
async fn round(store: &Store, downloader: &Downloader, sources: &[&'static Source]) -> Duration {
    for source in sources {
        if store.last_download(source.name).await.is_ok_and(|last| last.is_some_and(|it| it.seconds_ago < WEEK_SECONDS))
        {
            continue;
        }
        match update(store, downloader, source).await {
            Ok(Updated::Loaded(catalogue)) => {
                tracing::info!(units = catalogue.units().count(), "loaded {}", catalogue.source())
            }
            Ok(Updated::Current) => tracing::info!("the catalogue {} is current", source.name),
            Err(error) => {
                tracing::warn!("the catalogue {} is left as it was: {error}", source.name);
                // The others are on the same server.
                if let UpdateError::Download(DownloadError::Throttled(wait)) = error {
                    return wait.unwrap_or(INTERVAL).max(Duration::from_secs(1));
                }
            }
        }
    }
    INTERVAL
}
