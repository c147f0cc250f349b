//! What the shards share: where they connect, and how each stands.

use std::collections::HashMap;
use std::sync::Arc;

use poise::serenity_prelude::{Http, RawEventHandler, ShardId};
use tokio::sync::{Mutex, watch};
use tokio::time::{Instant, timeout};

use super::error::LONGEST_OUTAGE;
use super::pacing::Pacing;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ShardStatus {
    Down,
    Resuming,
    Connected,
}

/// Where the shards connect, and who hears their events.
pub struct Endpoint {
    pub address: String,
    pub shards: u32,
    pub http: Arc<Http>,
    pub events: Arc<dyn RawEventHandler>,
}

#[derive(Default)]
pub struct Gateway {
    pub(super) standings: watch::Sender<HashMap<ShardId, ShardStatus>>,
    pub(super) pacing: Pacing,
    /// When the next new session may be opened. A shard holds the lock while it opens one.
    pub(super) next_opening: Mutex<Option<Instant>>,
    pub(super) closing: watch::Sender<bool>,
}

impl Gateway {
    /// One for each shard, and none before [`Self::run`].
    pub fn standings(&self) -> Vec<ShardStatus> {
        self.standings.borrow().values().copied().collect()
    }

    pub(super) fn note(&self, shard: ShardId, standing: ShardStatus) {
        if standing == ShardStatus::Connected {
            self.pacing.note_success(shard);
        }
        self.standings.send_modify(|standings| {
            standings.insert(shard, standing);
        });
    }

    pub(super) fn is_connected(&self, shard: ShardId) -> bool {
        self.standings.borrow().get(&shard) == Some(&ShardStatus::Connected)
    }

    pub fn close(&self) {
        self.closing.send_replace(true);
    }

    pub(super) async fn until_closing(&self) {
        let _ = self.closing.subscribe().wait_for(|closing| *closing).await;
    }

    pub(super) async fn long_outage(&self) {
        let any_connected =
            |standings: &HashMap<_, _>| standings.values().any(|shard| *shard == ShardStatus::Connected);
        let mut standings = self.standings.subscribe();
        while timeout(LONGEST_OUTAGE, standings.wait_for(any_connected)).await.is_ok() {
            let _ = standings.wait_for(|standings| !any_connected(standings)).await;
        }
    }
}
