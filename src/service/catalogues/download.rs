//! Fetches a catalogue's repository as a zip.

use std::time::Duration;

use reqwest::header::{ETAG, IF_NONE_MATCH, RETRY_AFTER};
use reqwest::{Client, Response, StatusCode};

use crate::lists::Source;

pub const GITHUB: &str = "https://github.com";
const MOST_BYTES: usize = 64 << 20;
/// How long the server may send nothing, and how long it may take in all.
const PATIENCE: Duration = Duration::from_secs(30);
const MOST_TIME: Duration = Duration::from_secs(600);

pub struct Downloader {
    client: Client,
    /// What stands for [`GITHUB`].
    base: String,
}

pub struct Archive {
    pub zip: Vec<u8>,
    pub etag: Option<String>,
}

/// Each message follows "the download".
#[derive(Debug, thiserror::Error)]
pub enum DownloadError {
    #[error("is not there (HTTP 404); check CATALOGUE_BASE, or load a copy with `catalogue load`")]
    Missing,
    #[error("was refused as one too many (HTTP 429); try again {}", .0.map_or("later".to_owned(), |wait| format!("in {} s", wait.as_secs())))]
    Throttled(Option<Duration>),
    #[error("was answered with HTTP {0}; try again later")]
    Status(u16),
    #[error("is larger than {} MiB; load a copy with `catalogue load`", MOST_BYTES >> 20)]
    TooLarge,
    #[error("stalled; check the network, and try again")]
    Stalled,
    #[error("is redirected in a circle; check CATALOGUE_BASE")]
    Circle,
    #[error("could not connect, or was cut off; check the network, and try again")]
    Failed,
}

impl From<reqwest::Error> for DownloadError {
    fn from(error: reqwest::Error) -> Self {
        match () {
            () if error.is_timeout() => Self::Stalled,
            () if error.is_redirect() => Self::Circle,
            () => Self::Failed,
        }
    }
}

impl Downloader {
    pub fn new(base: &str) -> Result<Self, DownloadError> {
        Self::with_patience(base, PATIENCE)
    }

    pub(super) fn with_patience(base: &str, patience: Duration) -> Result<Self, DownloadError> {
        let client = Client::builder().user_agent(concat!("dicewise/", env!("CARGO_PKG_VERSION")));
        let client = client.connect_timeout(patience).read_timeout(patience).timeout(MOST_TIME).build()?;
        Ok(Self { client, base: base.trim_end_matches('/').to_owned() })
    }

    /// `None` if it is still the one that has `etag`.
    pub async fn archive(&self, source: &Source, etag: Option<&str>) -> Result<Option<Archive>, DownloadError> {
        let [repository, branch] = source.repository;
        let request = self.client.get(format!("{}/{repository}/archive/refs/heads/{branch}.zip", self.base));
        let mut response =
            etag.into_iter().fold(request, |request, etag| request.header(IF_NONE_MATCH, etag)).send().await?;
        let header = |response: &Response, name| Some(response.headers().get(name)?.to_str().ok()?.to_owned());
        let wait = header(&response, RETRY_AFTER).and_then(|seconds| seconds.parse().ok()).map(Duration::from_secs);
        match response.status() {
            StatusCode::OK if response.content_length() > Some(MOST_BYTES as u64) => {
                return Err(DownloadError::TooLarge);
            }
            StatusCode::OK => {}
            StatusCode::NOT_MODIFIED if etag.is_some() => return Ok(None),
            StatusCode::NOT_FOUND => return Err(DownloadError::Missing),
            status if status == StatusCode::TOO_MANY_REQUESTS || wait.is_some() => {
                return Err(DownloadError::Throttled(wait));
            }
            status => return Err(DownloadError::Status(status.as_u16())),
        }
        let mut archive = Archive { zip: Vec::new(), etag: header(&response, ETAG) };
        while let Some(chunk) = response.chunk().await? {
            if archive.zip.len() + chunk.len() > MOST_BYTES {
                return Err(DownloadError::TooLarge);
            }
            archive.zip.extend_from_slice(&chunk);
        }
        Ok(Some(archive))
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::AsyncWriteExt;
    use tokio::net::TcpListener;

    use super::*;
    use crate::games::catalogue_sources;

    #[tokio::test]
    async fn a_stall_ends_the_download_before_its_headers_or_after() {
        for opening in ["", "HTTP/1.1 200 OK\r\ncontent-length: 100\r\n\r\nPK"] {
            let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
            let base = format!("http://{}", listener.local_addr().unwrap());
            let server = tokio::spawn(async move {
                let (mut stream, _) = listener.accept().await.unwrap();
                stream.readable().await.unwrap();
                stream.write_all(opening.as_bytes()).await.unwrap();
                std::future::pending::<()>().await;
            });
            let downloader = Downloader::with_patience(&base, Duration::from_millis(200)).unwrap();
            let outcome = downloader.archive(catalogue_sources().next().unwrap(), None).await;
            assert!(matches!(outcome, Err(DownloadError::Stalled)), "{:?}", outcome.err());
            server.abort();
        }
    }
}
