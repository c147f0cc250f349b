//! What every interaction shares.

use std::sync::Arc;

use tokio::sync::{RwLock, watch};

use super::api::Api;
use super::cache::Cache;
use super::channels::BattleChannels;
use super::gateway::Gateway;
use super::leagues::Leagues;
use super::recent::Recent;
use super::roster::Roster;
use super::workers::Workers;
use crate::report::Emojis;
use crate::store::Store;

pub struct Bot {
    pub store: Store,
    pub api: Api,
    pub workers: Workers,
    pub cache: Cache,
    pub recent: Recent,
    pub leagues: Leagues,
    pub battle_channels: BattleChannels,
    pub emojis: watch::Sender<Arc<Emojis>>,
    pub gateway: Arc<Gateway>,
    pub roster: Roster,
    /// Each reply in hand holds a read lock, so that stopping can wait for them.
    pub replying: RwLock<()>,
    /// Turns true when stopping can wait no longer, and unfinished work must apologise.
    pub giving_up: watch::Sender<bool>,
}

impl Bot {
    pub fn new(store: Store, leagues: Leagues, battle_channels: BattleChannels, api: Api) -> Self {
        Self {
            store,
            api,
            workers: Workers::new(),
            cache: Cache::new(),
            recent: Recent::new(),
            leagues,
            battle_channels,
            emojis: watch::Sender::default(),
            gateway: Arc::default(),
            roster: Roster::default(),
            replying: RwLock::default(),
            giving_up: watch::Sender::default(),
        }
    }
}

/// Commands answer their own failures, so none reaches the framework.
pub type NoError = std::convert::Infallible;
pub type Context<'a> = poise::ApplicationContext<'a, Arc<Bot>, NoError>;
