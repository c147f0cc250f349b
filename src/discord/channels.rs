//! The channels that have had a game, so that a line in any other needs no look at the database.

use std::collections::HashSet;
use std::sync::{PoisonError, RwLock};

use crate::store::ChannelId;

/// None is ever taken out, so no game can be missed, whatever starts and ends at once.
pub struct BattleChannels(RwLock<HashSet<ChannelId>>);

impl BattleChannels {
    pub fn new(channels: HashSet<ChannelId>) -> Self {
        Self(RwLock::new(channels))
    }

    pub fn may_have_one(&self, channel: ChannelId) -> bool {
        self.0.read().unwrap_or_else(PoisonError::into_inner).contains(&channel)
    }

    /// Call it before the game is stored.
    pub fn add(&self, channel: ChannelId) {
        self.0.write().unwrap_or_else(PoisonError::into_inner).insert(channel);
    }
}
