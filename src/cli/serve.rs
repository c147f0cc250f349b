//! Runs the bot as a process: its log, its runtime and its signals.

use std::io::{self, Write};
use std::net::SocketAddr;
use std::time::Duration;

use tokio::net::TcpListener;
use tracing_subscriber::EnvFilter;
use tracing_subscriber::prelude::*;

use super::failure::CliError;
use super::presets;
use crate::discord;
use crate::service::catalogues;
use crate::settings::Settings;
use crate::store::Store;

/// Closing waits for any write that another program's lock holds up, and nothing is lost by not closing.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);

pub fn run() -> Result<(), CliError> {
    let settings = Settings::load()?;
    let (token, location) = (settings.token()?, presets::location(&settings)?);
    let (api_base, health_address) = (settings.api_base()?, settings.health_address()?);
    let sources = catalogues::sources(settings.catalogues().iter().map(String::as_str))?;
    let downloader = super::catalogues::downloader(&settings)?;
    start_log(&settings.log_filter(), token.clone());

    let runtime = tokio::runtime::Runtime::new()?;
    let outcome = runtime.block_on(async {
        let stop = stop_signal()?;
        let store = Store::open(&location).await.map_err(|error| CliError::Store(location.path().to_owned(), error))?;
        let health = match health_address {
            Some(address) => Some(listen(address).await?),
            None => None,
        };
        let refreshing = tokio::spawn(catalogues::keep_current(store.clone(), downloader, sources));
        let outcome = discord::serve(&token, api_base, store.clone(), health, stop).await;
        refreshing.abort();
        let _ = tokio::time::timeout(CLOSE_TIMEOUT, store.close()).await;
        Ok(outcome?)
    });
    // Whatever is still being computed has nobody left to answer.
    runtime.shutdown_background();
    outcome
}

fn start_log(filter: &str, token: String) {
    let log = tracing_subscriber::fmt::layer().with_writer(move || Redacting(token.clone()));
    tracing_subscriber::registry().with(log.with_filter(EnvFilter::new(filter))).with(discord::close_listener()).init();
}

async fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let listener = TcpListener::bind(address).await.map_err(|error| {
        io::Error::other(format!(
            "Cannot listen on {address} ({error}); set HEALTH_ADDRESS to a free port of this host"
        ))
    })?;
    tracing::info!("the health check is at http://{}", listener.local_addr()?);
    Ok(listener)
}

/// Listens from this call on, so that a signal during start-up is not missed.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}

/// Standard error, less the token. Each event arrives in one write, so none can split it.
struct Redacting(String);

impl Write for Redacting {
    fn write(&mut self, event: &[u8]) -> io::Result<usize> {
        // The logger would report a failure with `eprintln!`, which panics when the log's disk is full.
        let _ = io::stderr().write_all(String::from_utf8_lossy(event).replace(&self.0, "[token]").as_bytes());
        Ok(event.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stderr().flush()
    }
}
