//! The servers that the bot is in, as the gateway tells it.

use std::collections::{HashMap, HashSet};

use poise::serenity_prelude::ShardId;
use tokio::sync::watch;

use crate::store::ServerId;

/// The servers of each shard that has listed its own.
#[derive(Default)]
pub struct Roster(watch::Sender<HashMap<ShardId, HashSet<ServerId>>>);

impl Roster {
    /// A new session lists all of its servers, even those that an outage hides.
    pub fn list(&self, shard: ShardId, servers: HashSet<ServerId>) {
        self.0.send_modify(|shards| drop(shards.insert(shard, servers)));
    }

    pub fn join(&self, shard: ShardId, server: ServerId) {
        self.0.send_if_modified(|shards| shards.get_mut(&shard).is_some_and(|servers| servers.insert(server)));
    }

    pub fn leave(&self, shard: ShardId, server: ServerId) {
        self.0.send_if_modified(|shards| shards.get_mut(&shard).is_some_and(|servers| servers.remove(&server)));
    }

    /// `None` until all of the `shards` have listed theirs: before that, an absence means nothing.
    pub fn servers(&self, shards: u32) -> Option<Vec<ServerId>> {
        let listed = self.0.borrow();
        (listed.len() == shards as usize).then(|| listed.values().flatten().copied().collect())
    }

    pub fn changes(&self) -> watch::Receiver<impl Sized + use<>> {
        self.0.subscribe()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_is_known_until_every_shard_has_listed_its_servers() {
        let roster = Roster::default();
        roster.list(ShardId(0), [ServerId(1)].into());
        roster.join(ShardId(1), ServerId(2));
        assert_eq!(roster.servers(2), None);
        roster.list(ShardId(1), [ServerId(2)].into());
        roster.leave(ShardId(0), ServerId(1));
        assert_eq!(roster.servers(2), Some(vec![ServerId(2)]));
    }
}
