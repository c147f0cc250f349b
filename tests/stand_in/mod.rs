//! A stand-in for Discord on loopback: HTTP and gateway, with Discord's documented limits. It starts
//! the real binary and plays the part of its users.

mod bot;
pub mod catalogues;
mod gateway;
mod limits;
mod modals;
mod model;
mod rest;
mod saved;

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tokio::sync::watch;

pub use self::bot::{Bot, program};
use self::gateway::Session;
pub use self::gateway::{Cut, Stall};
pub use self::model::{Exchange, Message, Who};

pub const TOKEN: &str = "stand-in.token";
const APPLICATION: &str = "1000";
const USER_OPTION: u64 = 6;
const ROLE_OPTION: u64 = 8;
const ATTACHMENT_OPTION: u64 = 11;
/// Only a test that has already failed waits this long.
const GIVE_UP: Duration = Duration::from_secs(90);

#[derive(Default)]
pub struct State {
    address: String,
    next_id: u64,
    pub shards: u64,
    sessions: HashMap<u64, Session>,
    pub commands: Vec<Value>,
    /// By interaction token.
    exchanges: HashMap<String, watch::Sender<Exchange>>,
    uploads: HashMap<String, Vec<u8>>,
    /// Every request that Discord would have refused, with the reason.
    pub violations: Vec<String>,
    /// "identify" or "resume", for each time that the bot opened a session.
    pub handshakes: Vec<(&'static str, Instant)>,
    /// The statuses with which to fail the next requests whose path holds the text.
    pub faults: VecDeque<(&'static str, u16)>,
    /// How many of the next first responses to take in, and yet answer with a server error.
    pub lost_receipts: usize,
    /// Whether the gateway closes every connection at its handshake.
    pub hanging_up: bool,
    /// The gateway address to give out in place of its own.
    pub other_gateway: Option<String>,
    /// Where the next connections to the gateway go quiet.
    pub stalls: VecDeque<Stall>,
    /// The path of each connection to the gateway: `/gateway`, or the `/resume` that READY gives.
    pub connections: Vec<String>,
    /// The code with which the bot last closed a connection.
    pub closed_by_bot: Option<u16>,
    /// Fields to merge into every event of this name.
    pub oddities: HashMap<&'static str, Value>,
    /// Refuses the messages that hold the text, with the error code, as AutoMod does with 200000.
    pub blocked: Option<(&'static str, u32)>,
    /// Whether a first response that is blocked counts as one. Discord's documentation does not say.
    pub blocking_acknowledges: bool,
    /// The team that owns the application, if any.
    pub team: Value,
    pub user_install_is_off: bool,
    /// How long until the bot may open sessions again, if it has used up the day's.
    pub out_of_sessions: Option<Duration>,
    /// The servers that the bot is in. Changing them here sends no event.
    pub servers: BTreeSet<u64>,
    /// The application's emojis, by name, each with its id. `None` makes their routes fail.
    pub emojis: Option<BTreeMap<String, String>>,
}

impl State {
    fn id(&mut self) -> String {
        self.next_id += 1;
        (1_000_000 + self.next_id).to_string()
    }
}

#[derive(Clone)]
pub struct Discord(Arc<Mutex<State>>);

impl Discord {
    pub async fn start() -> Self {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap().to_string();
        let discord = Self(Arc::new(Mutex::new(State { address, shards: 1, ..State::default() })));
        let listener = axum::serve::ListenerExt::tap_io(listener, |stream| drop(stream.set_nodelay(true)));
        tokio::spawn(axum::serve(listener, rest::routes(discord.clone())).into_future());
        discord
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap()
    }

    pub fn base(&self) -> String {
        format!("http://{}", self.state().address)
    }

    pub async fn until(&self, what: &str, mut done: impl FnMut(&State) -> bool) {
        let start = Instant::now();
        while !done(&self.state()) {
            assert!(start.elapsed() < GIVE_UP, "gave up waiting for {what}");
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    }

    /// Uses a slash command such as `preset save`, and waits for its whole reply.
    pub async fn slash(&self, who: Who, command: &str, options: Value) -> Exchange {
        self.finish(self.send_slash(who, command, options)).await
    }

    pub fn send_slash(&self, who: Who, command: &str, options: Value) -> watch::Receiver<Exchange> {
        let data = self.command_data(who, command, &options, None);
        self.interact(who, 2, json!({"data": data}), None)
    }

    /// Types into one option, and returns each suggestion's value.
    pub async fn autocomplete(&self, who: Who, command: &str, option: &str, typed: &str) -> Vec<String> {
        self.finish(self.send_keystroke(who, command, option, typed)).await.choices
    }

    pub fn send_keystroke(&self, who: Who, command: &str, option: &str, typed: &str) -> watch::Receiver<Exchange> {
        let data = self.command_data(who, command, &json!({option: typed}), Some(option));
        self.interact(who, 4, json!({"data": data}), None)
    }

    pub async fn click(&self, who: Who, message: &Message, label: &str) -> Exchange {
        self.finish(self.send_click(who, message, label)).await
    }

    pub fn send_click(&self, who: Who, message: &Message, label: &str) -> watch::Receiver<Exchange> {
        let button = message.components().find(|button| button["label"] == label);
        let button = button.unwrap_or_else(|| panic!("no button {label} on {}", message.content));
        let data = json!({"component_type": 2, "custom_id": button["custom_id"]});
        self.interact(who, 3, json!({"data": data, "message": message.to_json()}), Some(message.clone()))
    }

    pub async fn select(&self, who: Who, message: &Message, label: &str) -> Exchange {
        self.tick(who, message, &[label]).await
    }

    /// Picks the options with these labels from the message's menu that has them.
    pub async fn tick(&self, who: Who, message: &Message, labels: &[&str]) -> Exchange {
        let found = message.components().find_map(|menu| {
            let value =
                |label| Some(&model::list(&menu["options"]).iter().find(|option| option["label"] == label)?["value"]);
            Some((menu, labels.iter().copied().map(value).collect::<Option<Vec<_>>>()?))
        });
        let (menu, values) = found.unwrap_or_else(|| panic!("no {labels:?} among {:?}", message.options()));
        let data = json!({"component_type": 3, "custom_id": menu["custom_id"], "values": values});
        let payload = json!({"data": data, "message": message.to_json()});
        self.finish(self.interact(who, 3, payload, Some(message.clone()))).await
    }

    /// Stores a file as if a user had attached it, and returns the value for its option.
    pub fn upload(&self, bytes: &[u8]) -> String {
        let mut state = self.state();
        let id = state.id();
        state.uploads.insert(id.clone(), bytes.to_vec());
        id
    }

    pub async fn finish(&self, mut exchange: watch::Receiver<Exchange>) -> Exchange {
        let finished = tokio::time::timeout(GIVE_UP, exchange.wait_for(|exchange| exchange.finished.is_some())).await;
        let exchange = finished.map(|exchange| exchange.unwrap().clone());
        let mut state = self.state();
        assert_eq!(state.violations, [""; 0]);
        let exchange = exchange.expect("the bot never answered");
        state.exchanges.remove(&exchange.token);
        exchange
    }

    /// As [`Self::finish`], but for a benchmark: it gives what there is after `patience`, and judges nothing.
    #[allow(dead_code, reason = "only the load benchmark uses it")]
    pub async fn collect(&self, mut exchange: watch::Receiver<Exchange>, patience: Duration) -> Exchange {
        let _ = tokio::time::timeout(patience, exchange.wait_for(|exchange| exchange.finished.is_some())).await;
        let exchange = exchange.borrow().clone();
        self.state().exchanges.remove(&exchange.token);
        exchange
    }

    /// Checks the options against the registered command, as Discord's client does.
    fn command_data(&self, who: Who, path: &str, values: &Value, focused: Option<&str>) -> Value {
        let state = self.state();
        let named = |list: &[Value], name: &str| {
            list.iter().find(|item| item["name"] == name).unwrap_or_else(|| panic!("no {name} in /{path}")).clone()
        };
        let (name, subcommand) = path.split_once(' ').map_or((path, None), |(name, sub)| (name, Some(sub)));
        let command = named(&state.commands, name);
        assert!(model::list(&command["contexts"]).contains(&who.context().into()), "/{name} is not available here");
        let leaf = subcommand.map_or(command.clone(), |sub| named(model::list(&command["options"]), sub));
        let declared = model::list(&leaf["options"]);
        for option in declared.iter().filter(|option| option["required"] == true && focused.is_none()) {
            assert!(values.get(option["name"].as_str().unwrap()).is_some(), "/{path} needs {}", option["name"]);
        }
        let mut resolved = json!({});
        let options = values.as_object().unwrap().iter().map(|(name, value)| {
            let option = named(declared, name);
            assert!(focused.is_none() || option["autocomplete"] == true, "{name} has no autocomplete");
            match (value.as_str(), option["type"].as_u64()) {
                (Some(id), Some(USER_OPTION)) => resolved["users"][id] = model::user(id),
                (Some(id), Some(ROLE_OPTION)) => resolved["roles"][id] = model::role(id),
                (Some(id), Some(ATTACHMENT_OPTION)) => {
                    let url = format!("http://{}/uploads/{id}", state.address);
                    resolved["attachments"][id] = json!({"id": id, "filename": "upload", "size": state.uploads[id].len(), "url": url, "proxy_url": url});
                }
                _ => {}
            }
let choice = model::list(&option["choices"]).iter().find(|choice| choice["name"] == *value);
            let value = choice.map_or(value, |choice| &choice["value"]);
            json!({"name": name, "type": option["type"], "value": value, "focused": focused.is_some()})
        });
        let options: Value = options.collect();
        let options = subcommand.map_or(options.clone(), |name| json!([{"name": name, "type": 1, "options": options}]));
        json!({"id": "1", "name": name, "type": 1, "options": options, "resolved": resolved})
    }

    fn interact(&self, who: Who, kind: u8, mut payload: Value, clicked: Option<Message>) -> watch::Receiver<Exchange> {
        let mut state = self.state();
        let id = state.id();
        let token = format!("interaction-{id}");
        let common = json!({
            "id": id, "application_id": APPLICATION, "type": kind, "token": token, "version": 1, "locale": "en-GB",
            "entitlements": [], "channel_id": who.channel.to_string(), "app_permissions": "0", "attachment_size_limit": limits::FILE_BYTES,
            "context": who.context(),
        });
        for fields in [common, who.to_json()] {
            payload.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        }
        if let Some(oddity) = state.oddities.get("INTERACTION_CREATE") {
            model::merge(&mut payload, oddity);
        }
        let asker = payload.get("member").unwrap_or(&payload)["user"].clone();
        let mut origin = json!({"id": id, "type": kind, "user": asker, "authorizing_integration_owners": {}});
        if let Some(message) = &clicked {
            origin["interacted_message_id"] = json!(message.id);
            origin["triggering_interaction_metadata"] = origin.clone();
            origin["triggering_interaction_metadata"]["type"] = json!(3);
        }
        let (sender, receiver) = watch::channel(Exchange::new(kind, &token, origin, clicked));
        state.exchanges.insert(token, sender);
        state.dispatch(who.server.unwrap_or(0), "INTERACTION_CREATE", payload);
        receiver
    }
}
