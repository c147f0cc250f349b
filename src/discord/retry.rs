//! Sends a request to Discord again when its failure may pass.

use std::io::{self, ErrorKind};
use std::time::Duration;

use poise::serenity_prelude::{self as serenity, HttpError, StatusCode};
use tokio::time::{Instant, sleep, timeout};

/// Each later pause is twice the one before.
const FIRST_PAUSE: Duration = Duration::from_millis(150);
/// The same, for a chore that nobody waits for.
const FIRST_CHORE_PAUSE: Duration = Duration::from_secs(2);
const LONGEST_CHORE_PAUSE: Duration = Duration::from_secs(15 * 60);
/// serenity would wait for ever on a connection that has gone quiet.
const ATTEMPT_TIMEOUT: Duration = Duration::from_secs(30);

/// Whether the same request could succeed later.
pub fn may_pass(error: &serenity::Error) -> bool {
    match error {
        serenity::Error::Http(HttpError::UnsuccessfulRequest(response)) => {
            response.status_code == StatusCode::TOO_MANY_REQUESTS || response.status_code.is_server_error()
        }
        serenity::Error::Http(HttpError::Request(error)) => !error.is_builder() && !error.is_decode(),
        serenity::Error::Io(error) => error.kind() == ErrorKind::TimedOut,
        _ => false,
    }
}

/// The code with which Discord explained a refusal.
pub fn discord_code(error: &serenity::Error) -> Option<isize> {
    match error {
        serenity::Error::Http(HttpError::UnsuccessfulRequest(response)) => Some(response.error.code),
        _ => None,
    }
}

/// Always sends once, and starts no further attempt after `patience` has run out.
pub async fn within<T, F>(patience: Duration, send: impl Fn() -> F) -> serenity::Result<T>
where
    F: Future<Output = serenity::Result<T>>,
{
    let (deadline, mut pause) = (Instant::now() + patience, FIRST_PAUSE);
    loop {
        match timeout(ATTEMPT_TIMEOUT, send()).await.unwrap_or_else(|late| Err(io::Error::from(late).into())) {
            Err(error) if may_pass(&error) && Instant::now() + pause < deadline => {
                tracing::debug!(%error, ?pause, "trying Discord again");
                sleep(pause).await;
                pause *= 2;
            }
            outcome => return outcome,
        }
    }
}

/// Pauses, does `chore`, and goes on so for as long as its failure may pass.
pub async fn until_settled<T, F>(chore: impl Fn() -> F) -> serenity::Result<T>
where
    F: Future<Output = serenity::Result<T>>,
{
    let mut pause = FIRST_CHORE_PAUSE;
    loop {
        sleep(pause).await;
        match chore().await {
            Err(error) if may_pass(&error) => pause = LONGEST_CHORE_PAUSE.min(2 * pause),
            outcome => return outcome,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_chore_outlasts_hours_of_failures_that_may_pass_and_no_other() {
        let start = Instant::now();
        let chore = async || match start.elapsed().as_secs() {
            ..10_000 => Err(io::Error::from(ErrorKind::TimedOut).into()),
            _ => Ok(7),
        };
        assert_eq!(until_settled(chore).await.unwrap(), 7);
        assert!(until_settled(async || Err::<(), _>(io::Error::from(ErrorKind::NotFound).into())).await.is_err());
    }
}
