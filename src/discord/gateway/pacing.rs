//! How soon the gateway may be tried again. All shards share the count, as they share the day's sessions.

use std::collections::HashMap;
use std::time::Duration;

use poise::serenity_prelude::ShardId;
use tokio::sync::watch;
use tokio::time::{Instant, timeout_at};

const FREE_ATTEMPTS: u32 = 3;
/// At most 720 attempts a day, where 1,000 new sessions would make Discord reset the token.
const LONGEST_PAUSE: Duration = Duration::from_secs(120);
/// A shard that connects again sooner than this is still in trouble.
const SETTLED: Duration = Duration::from_secs(600);

#[derive(Default)]
pub struct Pacing(watch::Sender<Attempts>);

#[derive(Default)]
struct Attempts {
    /// Since a shard last connected that was not in trouble.
    count: u32,
    paused_until: Option<Instant>,
    last_connected: HashMap<ShardId, Instant>,
}

impl Attempts {
    fn connected(&mut self, shard: ShardId, now: Instant) {
        if self.last_connected.insert(shard, now).is_none_or(|before| now - before >= SETTLED) {
            self.count = 0;
            self.paused_until = None;
        }
    }

    /// Counts one more, and returns how long the next must wait.
    fn made(&mut self, now: Instant) -> Option<Duration> {
        self.count = self.count.saturating_add(1);
        let doublings = self.count.checked_sub(FREE_ATTEMPTS + 1)?;
        let pause = Duration::from_secs(2_u64.saturating_pow(doublings)).min(LONGEST_PAUSE);
        self.paused_until = Some(now + pause);
        Some(pause)
    }
}

impl Pacing {
    pub async fn wait_out_pause(&self) {
        let mut attempts = self.0.subscribe();
        loop {
            let paused_until = attempts.borrow_and_update().paused_until;
            let Some(end) = paused_until.filter(|end| *end > Instant::now()) else { return };
            let _ = timeout_at(end, attempts.changed()).await;
        }
    }

    /// Notes that a shard is about to ask for a session, new or resumed.
    pub fn count_attempt(&self) {
        self.0.send_modify(|attempts| {
            if let Some(pause) = attempts.made(Instant::now()) {
                tracing::warn!("the gateway keeps failing; any further attempt waits {pause:?}");
            }
        });
    }

    pub fn note_success(&self, shard: ShardId) {
        self.0.send_modify(|attempts| attempts.connected(shard, Instant::now()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::discord::gateway::SPARE_SESSIONS;
    use crate::discord::gateway::error::LONGEST_OUTAGE;

    /// How many sessions are opened in `period` if each is lost at once.
    fn sessions_lost_in(period: Duration) -> u64 {
        let (mut attempts, start) = (Attempts::default(), Instant::now());
        let (mut now, mut sessions) = (start, 0);
        while now - start < period {
            attempts.made(now);
            attempts.connected(ShardId(0), now);
            now = attempts.paused_until.unwrap_or(now);
            sessions += 1;
        }
        sessions
    }

    #[test]
    fn a_day_of_sessions_that_fail_at_once_stays_under_discords_thousand() {
        let sessions = sessions_lost_in(Duration::from_secs(24 * 60 * 60));
        assert!((700..1_000).contains(&sessions), "{sessions}");
    }

    #[test]
    fn the_spare_sessions_last_until_the_bot_gives_up() {
        assert!(sessions_lost_in(LONGEST_OUTAGE) <= SPARE_SESSIONS);
    }

    #[test]
    fn the_end_of_an_outage_lets_the_other_shards_straight_in() {
        let (mut attempts, start) = (Attempts::default(), Instant::now());
        attempts.connected(ShardId(0), start);
        assert_eq!((0..100).map(|_| attempts.made(start)).last(), Some(Some(LONGEST_PAUSE)));
        attempts.connected(ShardId(0), start + SETTLED);
        assert_eq!((attempts.paused_until, attempts.made(start + SETTLED)), (None, None));
    }
}
