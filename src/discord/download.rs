//! Fetches a file that a player attached.

use std::time::Duration;

use poise::serenity_prelude::Attachment;
use reqwest::StatusCode;

use crate::line::{Cause, Refusal};

const TIMEOUT: Duration = Duration::from_secs(20);

/// serenity's own download would take an error page for the file.
pub async fn attachment(connections: &reqwest::Client, file: &Attachment) -> Result<Vec<u8>, Refusal> {
    let fetch = async { connections.get(&file.url).timeout(TIMEOUT).send().await?.error_for_status()?.bytes().await };
    fetch.await.map(Vec::from).map_err(|error| {
        let cause = match error.status() {
            Some(StatusCode::NOT_FOUND) => "it is no longer there (HTTP 404)".to_owned(),
            Some(status) => format!("its server answered with HTTP {}", status.as_u16()),
            None if error.is_timeout() => format!("it did not arrive within {} seconds", TIMEOUT.as_secs()),
            None => "the connection failed".to_owned(),
        };
        Cause::Impossible.because(format!("I could not fetch the file from Discord: {cause}."), "Attach it again.")
    })
}
