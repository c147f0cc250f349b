//! The Discord front end: interactions in, replies out.

mod answers;
mod api;
mod buttons;
mod cache;
mod commands;
mod connect;
mod download;
mod events;
mod gateway;
mod health;
mod housekeeping;
mod quota;
mod registration;
mod reply;
mod request;
mod responder;
mod retry;
mod rolls;
mod roster;
mod salvage;
mod workers;

use std::sync::Arc;

use tokio::sync::{RwLock, watch};

use self::api::Api;
use self::cache::Cache;
pub use self::connect::{ServeError, serve};
use self::gateway::Gateway;
pub use self::gateway::close_listener;
use self::roster::Roster;
use self::workers::Workers;
use crate::store::Store;

/// What every interaction shares.
struct Bot {
    store: Store,
    api: Api,
    workers: Workers,
    cache: Cache,
    gateway: Arc<Gateway>,
    roster: Roster,
    /// Each reply in hand holds a read lock, so that stopping can wait for them.
    replying: RwLock<()>,
    /// Turns true when stopping can wait no longer, and unfinished work must apologise.
    giving_up: watch::Sender<bool>,
}

impl Bot {
    fn new(store: Store, api: Api) -> Self {
        Self {
            store,
            api,
            workers: Workers::new(),
            cache: Cache::new(),
            gateway: Arc::default(),
            roster: Roster::default(),
            replying: RwLock::default(),
            giving_up: watch::Sender::default(),
        }
    }
}

/// Commands answer their own failures, so none reaches the framework.
type Never = std::convert::Infallible;
type Context<'a> = poise::ApplicationContext<'a, Arc<Bot>, Never>;
