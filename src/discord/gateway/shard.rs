//! One shard's sessions, one after another.
//!
//! serenity's runner resumes by itself, without a pause or a word. But it locks its address before every connection, so
//! holding that lock makes a turnstile, at which each attempt is seen, paced and sent to the session's own address.

use std::pin::pin;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use poise::serenity_prelude::{
    self as serenity, CollectorCallback, Event, GatewayIntents, ShardInfo, ShardManager, ShardMessenger, ShardRunner,
    ShardRunnerMessage, ShardRunnerOptions,
};
use tokio::sync::Mutex;
use tokio::time::{Instant, sleep, sleep_until, timeout};

use super::closes::Closes;
use super::error::GatewayError;
use super::manager::idle_manager;
use super::state::{Endpoint, Gateway, ShardStatus};

/// Commands need no intent. This one tells of being added to a server or removed from it.
const INTENTS: GatewayIntents = GatewayIntents::GUILDS;
/// For the socket to open, and again for Discord to grant or resume a session on it.
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(10);
/// Discord takes one new session in this time.
const OPENING_INTERVAL: Duration = Duration::from_secs(5);
/// How often the turnstile opens.
const TICK: Duration = Duration::from_millis(100);
/// The close code for a session that Discord no longer knows.
const NOT_AUTHENTICATED: u16 = 4003;
/// The close code that shows the bot as offline at once.
const LOG_OFF: u16 = 1000;

/// Why a shard needs a new session.
#[derive(Debug, thiserror::Error)]
enum Disconnection {
    #[error("the gateway cannot be reached: {0}")]
    Unreachable(Box<serenity::Error>),
    #[error("the gateway did not finish its handshake in {HANDSHAKE_TIMEOUT:?}")]
    Stalled,
    #[error("the gateway closed the connection with code {0}")]
    Closed(u16),
    #[error("the session ended and cannot be resumed")]
    Ended,
}

pub struct Shard {
    info: ShardInfo,
    gateway: Arc<Gateway>,
    terms: Arc<Endpoint>,
    manager: Arc<ShardManager>,
}

/// What a shard shares with the runner of one session.
struct Session {
    turnstile: Arc<Mutex<String>>,
    resume_address: Arc<OnceLock<String>>,
    closes: Arc<Closes>,
}

impl Shard {
    pub fn new(info: ShardInfo, gateway: Arc<Gateway>, terms: Arc<Endpoint>) -> Self {
        let manager = idle_manager(terms.http.clone());
        // A runner that gives up waits five seconds for word of its own end, and leaves that word for the next.
        manager.shutdown_finished(info.id);
        Self { info, gateway, terms, manager }
    }

    /// Returns once the gateway is closing, or Discord has said not to come back.
    pub async fn stay_connected(self) -> Result<(), GatewayError> {
        while let Err(loss) = self.hold_session().await {
            self.gateway.note(self.info.id, ShardStatus::Down);
            if let Disconnection::Closed(code) = loss
                && let Some(error) = GatewayError::of_close_code(code)
            {
                return Err(error);
            }
            tracing::warn!(shard = %self.info.id, "{loss}; opening a new session");
        }
        Ok(())
    }

    /// Succeeds only when the gateway is closing.
    async fn hold_session(&self) -> Result<(), Disconnection> {
        let turnstile = Arc::new(Mutex::new(self.terms.address.clone()));
        let mut runner = tokio::select! {
            biased;
            () = self.gateway.until_closing() => return Ok(()),
            opened = self.open(turnstile.clone()) => opened?,
        };
        let messenger = ShardMessenger::new(&runner);
        let session = Session { turnstile, resume_address: Arc::default(), closes: Closes::of(&runner) };
        messenger.add_collector(self.handshake_listener(session.resume_address.clone()));

        let mut running = Box::pin(session.closes.follow(&mut runner));
        let mut closing = pin!(self.gateway.until_closing());
        loop {
            tokio::select! {
                // The turnstile must be locked again before the runner goes on.
                biased;
                attempt = self.next_attempt_to_resume(&session) => attempt?,
                () = &mut running => return Err(session.closes.take_code().map_or(Disconnection::Ended, Disconnection::Closed)),
                () = &mut closing => break,
            }
            // The runner stands still meanwhile, since nothing polls it.
            self.gateway.note(self.info.id, ShardStatus::Resuming);
            tokio::select! {
                () = self.gateway.pacing.wait_out_pause() => self.gateway.pacing.count_attempt(),
                () = &mut closing => break,
            }
        }
        if self.gateway.is_connected(self.info.id) {
            messenger.send_to_shard(ShardRunnerMessage::Shutdown(self.info.id, LOG_OFF));
            running.await;
        }
        Ok(())
    }

    /// Waits for its turn, and opens the socket for a new session.
    async fn open(&self, address: Arc<Mutex<String>>) -> Result<ShardRunner, Disconnection> {
        let mut next_opening = self.gateway.next_opening.lock().await;
        if let Some(turn) = *next_opening {
            sleep_until(turn).await;
        }
        self.gateway.pacing.wait_out_pause().await;
        let connecting = serenity::Shard::new(address, self.terms.http.token(), self.info, INTENTS, None);
        let connected = timeout(HANDSHAKE_TIMEOUT, connecting).await;
        *next_opening = Some(Instant::now() + OPENING_INTERVAL);
        let shard = connected
            .map_err(|_| Disconnection::Stalled)?
            .map_err(|error| Disconnection::Unreachable(Box::new(error)))?;
        // An attempt that gets no socket spends no session, so it does not lengthen the pauses.
        self.gateway.pacing.count_attempt();
        Ok(ShardRunner::new(ShardRunnerOptions {
            data: Arc::default(),
            event_handlers: Vec::new(),
            raw_event_handlers: vec![self.terms.events.clone()],
            framework: None,
            manager: self.manager.clone(),
            shard,
            http: self.terms.http.clone(),
        }))
    }

    /// Notes each finished handshake. Unlike an event handler, a collector hears of it before the runner goes on.
    fn handshake_listener(&self, resume_address: Arc<OnceLock<String>>) -> CollectorCallback {
        let (gateway, id) = (self.gateway.clone(), self.info.id);
        CollectorCallback(Box::new(move |event| {
            match event {
                Event::Ready(event) => {
                    resume_address.get_or_init(|| event.ready.resume_gateway_url.clone());
                    gateway.note(id, ShardStatus::Connected);
                }
                Event::Resumed(_) => gateway.note(id, ShardStatus::Connected),
                // Such a session works, though serenity cannot resume it.
                Event::Unknown(event) if event.kind == "READY" => gateway.note(id, ShardStatus::Connected),
                _ => {}
            }
            true
        }))
    }

    /// Works the turnstile until the runner comes to it, or until the session has to be given up.
    async fn next_attempt_to_resume(&self, session: &Session) -> Result<(), Disconnection> {
        let deadline = Instant::now() + HANDSHAKE_TIMEOUT;
        let mut address = session.turnstile.lock().await;
        loop {
            sleep(TICK).await;
            if let Some(code) = session.closes.take_code()
                && (code == NOT_AUTHENTICATED || GatewayError::of_close_code(code).is_some())
            {
                return Err(Disconnection::Closed(code));
            }
            if Instant::now() > deadline && !self.gateway.is_connected(self.info.id) {
                return Err(Disconnection::Stalled);
            }
            if let Some(resume_address) = session.resume_address.get() {
                address.clone_from(resume_address);
            }
            // The lock is fair: it goes to whoever waits, so it is free only if nobody did.
            drop(address);
            match session.turnstile.try_lock() {
                Ok(unused) => address = unused,
                Err(_) => return Ok(()),
            }
        }
    }
}
