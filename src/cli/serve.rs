//! Runs the bot as a process: its log, its runtime and its signals.

use std::io::{self, Write};

use tracing_subscriber::EnvFilter;

use super::{Failure, presets};
use crate::discord;
use crate::settings::Settings;
use crate::store::Store;

pub fn run() -> Result<(), Failure> {
    let settings = Settings::load()?;
    let (token, location) = (settings.token()?, presets::location(&settings)?);
    let secret = token.clone();
    let log = tracing_subscriber::fmt().with_env_filter(EnvFilter::new(settings.log_filter()));
    log.with_writer(move || Redacting(secret.clone())).init();

    let runtime = tokio::runtime::Runtime::new()?;
    let outcome = runtime.block_on(async {
        let stop = stop_signal()?;
        let store = Store::open(&location).await.map_err(|error| Failure::Store(location.path().to_owned(), error))?;
        let outcome = discord::serve(&token, settings.api_base(), store.clone(), stop).await;
        store.close().await;
        Ok(outcome?)
    });
    // Whatever is still being computed has nobody left to answer.
    runtime.shutdown_background();
    outcome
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
        io::stderr().write_all(String::from_utf8_lossy(event).replace(&self.0, "[token]").as_bytes())?;
        Ok(event.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stderr().flush()
    }
}
