//! The gateway side of the stand-in: sessions, heartbeats, and replay on resuming.

use std::time::Instant;

use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade};
use axum::http::Uri;
use axum::response::Response;
use serde_json::{Value, json};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use super::{APPLICATION, Discord, State, TOKEN, model};

const GUILDS_INTENT: u64 = 1;

/// A way to lose the connection.
#[derive(Debug, Clone, Copy)]
pub enum Cut {
    Close(u16),
    /// A close frame without a code.
    Wordlessly,
    /// The socket just ends.
    Abruptly,
    /// The session cannot be resumed.
    InvalidSession,
}

/// Where a connection goes quiet for good.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Stall {
    /// The request to open a WebSocket is never answered.
    NoUpgrade,
    /// The socket opens, and no greeting comes.
    Mute,
    /// Heartbeats are answered, but no session is granted or resumed.
    NoSession,
}

pub struct Session {
    id: String,
    intents: u64,
    /// Every event so far, for replay.
    events: Vec<String>,
    /// `None` ends the connection.
    socket: Option<UnboundedSender<Option<Message>>>,
}

impl Session {
    fn send(&mut self, event: &str, data: Value) {
        let text = json!({"op": 0, "t": event, "s": self.events.len() + 1, "d": data}).to_string();
        self.events.push(text.clone());
        self.socket.take_if(|socket| socket.send(Some(text.into())).is_err());
    }
}

fn close(code: u16) -> Option<Message> {
    Some(Message::Close(Some(CloseFrame { code, reason: "".into() })))
}

fn invalid_session() -> Option<Message> {
    Some(json!({"op": 9, "d": false}).to_string().into())
}

impl State {
    /// Sends an event to the shard that holds `server`.
    pub fn dispatch(&mut self, server: u64, event: &str, data: Value) {
        let session = self.sessions.get_mut(&self.shard_of(server)).expect("the shard has a session");
        if !event.starts_with("GUILD_") || session.intents & GUILDS_INTENT != 0 {
            session.send(event, data);
        }
    }

    fn with_oddity(&self, event: &str, mut data: Value) -> Value {
        if let Some(oddity) = self.oddities.get(event) {
            model::merge(&mut data, oddity);
        }
        data
    }

    fn shard_of(&self, server: u64) -> u64 {
        (server >> 22) % self.shards
    }

    pub fn add_to(&mut self, server: u64) {
        self.servers.insert(server);
        self.dispatch(server, "GUILD_CREATE", self.with_oddity("GUILD_CREATE", model::server(server)));
    }

    pub fn remove_from(&mut self, server: u64) {
        self.servers.remove(&server);
        self.dispatch(server, "GUILD_DELETE", json!({"id": server.to_string()}));
    }

    pub fn start_outage(&mut self, server: u64) {
        self.dispatch(server, "GUILD_DELETE", json!({"id": server.to_string(), "unavailable": true}));
    }

    pub fn is_connected(&self) -> bool {
        (0..self.shards).all(|shard| self.sessions.get(&shard).is_some_and(|session| session.socket.is_some()))
    }

    /// Cuts the first shard off. Events sent before it resumes are replayed.
    pub fn cut(&mut self, how: Cut) {
        let session = self.sessions.get_mut(&0).unwrap();
        let last = match how {
            Cut::Close(code) => close(code),
            Cut::Wordlessly => Some(Message::Close(None)),
            Cut::Abruptly => None,
            Cut::InvalidSession => {
                session.id.clear();
                invalid_session()
            }
        };
        session.socket.take().expect("the shard is connected").send(last).unwrap();
    }

    /// Sends the first shard something that is no event.
    pub fn garble(&self, text: &str) {
        self.sessions[&0].socket.as_ref().expect("the shard is connected").send(Some(text.into())).unwrap();
    }

    pub(super) fn forget_sessions(&mut self) {
        self.sessions.clear();
    }

    fn handshake(&mut self, resuming: bool, data: &Value, socket: &UnboundedSender<Option<Message>>) {
        self.handshakes.push((if resuming { "resume" } else { "identify" }, Instant::now()));
        if data["token"].as_str().map(|token| token.trim_start_matches("Bot ")) != Some(TOKEN) {
            let _ = socket.send(close(4004));
        } else if self.hanging_up {
            let _ = socket.send(close(4000));
        } else if !resuming {
            let (shard, intents) = (data["shard"][0].as_u64().unwrap_or(0), data["intents"].as_u64().unwrap());
            let servers = self.servers.iter().filter(|server| self.shard_of(**server) == shard);
            let servers: Value = servers.map(|server| json!({"id": server.to_string(), "unavailable": true})).collect();
            let mut session = Session { id: self.id(), intents, events: Vec::new(), socket: Some(socket.clone()) };
            let ready = json!({
                "v": 10, "user": model::user(APPLICATION), "guilds": servers, "session_id": session.id, "shard": data["shard"],
                "resume_gateway_url": format!("ws://{}/resume", self.address), "application": {"id": APPLICATION, "flags": 0},
            });
            session.send("READY", self.with_oddity("READY", ready));
            self.sessions.insert(shard, session);
        } else if let Some(session) = self.sessions.values_mut().find(|session| data["session_id"] == session.id) {
            for missed in &session.events[data["seq"].as_u64().unwrap() as usize..] {
                let _ = socket.send(Some(missed.clone().into()));
            }
            session.socket = Some(socket.clone());
            session.send("RESUMED", json!({}));
        } else {
            let _ = socket.send(invalid_session());
        }
    }
}

pub async fn accept(
    axum::extract::State(discord): axum::extract::State<Discord>,
    uri: Uri,
    upgrade: WebSocketUpgrade,
) -> Response {
    discord.state().connections.push(uri.path().to_owned());
    let stall = discord.state().stalls.pop_front();
    if stall == Some(Stall::NoUpgrade) {
        return std::future::pending().await;
    }
    upgrade.on_upgrade(move |socket| converse(discord, socket, stall))
}

async fn converse(discord: Discord, mut socket: WebSocket, stall: Option<Stall>) {
    if stall == Some(Stall::Mute) {
        return std::future::pending().await;
    }
    let (sender, mut outgoing) = unbounded_channel();
    let _ = sender.send(Some(json!({"op": 10, "d": {"heartbeat_interval": 41_250}}).to_string().into()));
    loop {
        tokio::select! {
            Some(next) = outgoing.recv() => match next {
                Some(message) => drop(socket.send(message).await),
                None => return,
            },
            received = socket.recv() => {
                let Some(Ok(message)) = received else { return };
                if let Message::Close(Some(frame)) = &message {
                    discord.state().closed_by_bot = Some(frame.code);
                }
                let payload: Value = serde_json::from_slice(&message.into_data()).unwrap_or_default();
                match payload["op"].as_u64() {
                    Some(1) => drop(sender.send(Some(json!({"op": 11}).to_string().into()))),
                    Some(op @ (2 | 6)) if stall.is_none() => discord.state().handshake(op == 6, &payload["d"], &sender),
                    _ => {}
                }
            }
        }
    }
}
