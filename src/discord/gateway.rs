//! Paces connections to the gateway, and knows whether they stand.
//!
//! serenity reconnects without a pause and has no hook for one. But it locks the gateway's address before every
//! connection, so holding that lock makes a turnstile.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use poise::serenity_prelude::ShardId;
use tokio::sync::{Mutex, watch};
use tokio::time::{sleep, timeout};

/// How often the turnstile opens while all is well.
const TICK: Duration = Duration::from_millis(100);
const FREE_ATTEMPTS: u32 = 3;
/// At most 720 attempts a day, where 1,000 new sessions would make Discord reset the token.
const LONGEST_PAUSE: Duration = Duration::from_secs(120);
/// A shard that connects again sooner than this is still in trouble.
const SETTLED: Duration = Duration::from_secs(600);

#[derive(Default)]
pub struct Gateway(watch::Sender<Attempts>);

#[derive(Default)]
struct Attempts {
    /// Since a shard last connected that was not in trouble.
    count: u32,
    /// Whether the latest has yet to end in a session.
    unanswered: bool,
    pausing: bool,
    last_connected: HashMap<ShardId, Instant>,
}

impl Attempts {
    fn connected(&mut self, shard: ShardId, now: Instant) {
        self.unanswered = false;
        if self.last_connected.insert(shard, now).is_none_or(|before| now - before >= SETTLED) {
            self.count = 0;
        }
    }

    /// Counts one more, and returns how long the next must wait.
    fn made(&mut self) -> Option<Duration> {
        (self.count, self.unanswered) = (self.count.saturating_add(1), true);
        let doublings = self.count.checked_sub(FREE_ATTEMPTS + 1);
        self.pausing = doublings.is_some();
        doublings.map(|doublings| Duration::from_secs(2_u64.saturating_pow(doublings)).min(LONGEST_PAUSE))
    }
}

impl Gateway {
    /// Notes that a shard has a session, new or resumed.
    pub fn connected(&self, shard: ShardId) {
        self.0.send_modify(|attempts| attempts.connected(shard, Instant::now()));
    }

    /// serenity goes on calling a shard connected while it tries to resume.
    pub fn is_reconnecting(&self) -> bool {
        let attempts = self.0.borrow();
        attempts.unanswered || attempts.pausing
    }

    /// Works the turnstile for ever.
    pub async fn pace(&self, address: Arc<Mutex<String>>) {
        let mut closed = address.lock().await;
        loop {
            sleep(TICK).await;
            let (mut unused, mut pause) = (None, None);
            // The lock is fair: it goes to whoever waits, so it is free only if nobody did.
            self.0.send_modify(|attempts| {
                drop(closed);
                unused = address.try_lock().ok();
                pause = unused.is_none().then(|| attempts.made()).flatten();
            });
            closed = match unused {
                Some(closed) => closed,
                None => address.lock().await,
            };
            if let Some(pause) = pause {
                tracing::warn!("the gateway keeps failing; any further attempt waits {pause:?}");
                let _ = timeout(pause, self.0.subscribe().wait_for(|attempts| attempts.count == 0)).await;
                self.0.send_modify(|attempts| attempts.pausing = false);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_of_sessions_that_fail_at_once_stays_under_discords_thousand() {
        let (mut attempts, start) = (Attempts::default(), Instant::now());
        let (mut now, mut sessions) = (start, 0);
        while now - start < Duration::from_secs(24 * 60 * 60) {
            let pause = attempts.made();
            attempts.connected(ShardId(0), now);
            now += TICK + pause.filter(|_| attempts.count > 0).unwrap_or_default();
            sessions += 1;
        }
        assert!((700..1_000).contains(&sessions), "{sessions}");
    }

    #[test]
    fn the_end_of_an_outage_lets_the_other_shards_straight_in() {
        let (mut attempts, start) = (Attempts::default(), Instant::now());
        attempts.connected(ShardId(0), start);
        assert_eq!((0..100).map(|_| attempts.made()).last(), Some(Some(LONGEST_PAUSE)));
        attempts.connected(ShardId(0), start + SETTLED);
        assert_eq!(attempts.made(), None);
    }
}
