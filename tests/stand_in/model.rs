//! Users, messages and interactions, as the stand-in sees them.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::APPLICATION;

const MANAGE_SERVER: u64 = 1 << 5;
pub const EPHEMERAL: u64 = 1 << 6;

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Adds the fields of `extra` at every depth, replacing those that are not objects in both.
pub fn merge(value: &mut Value, extra: &Value) {
    match extra.as_object().filter(|_| value.is_object()) {
        Some(fields) => fields.iter().for_each(|(name, field)| merge(&mut value[name], field)),
        None => *value = extra.clone(),
    }
}

pub fn user(id: impl ToString) -> Value {
    json!({"id": id.to_string(), "username": format!("user_{}", id.to_string())})
}

pub fn role(id: &str) -> Value {
    json!({
        "id": id, "name": "Organisers", "color": 0, "colors": {"primary_color": 0}, "hoist": false, "position": 1,
        "permissions": "0", "managed": false, "mentionable": true, "flags": 0,
    })
}

pub fn server(id: u64) -> Value {
    json!({
        "id": id.to_string(), "name": "A club", "owner_id": "1", "verification_level": 0, "mfa_level": 0, "nsfw_level": 0,
        "default_message_notifications": 0, "explicit_content_filter": 0, "system_channel_flags": 0, "premium_tier": 0,
        "preferred_locale": "en-GB", "premium_progress_bar_enabled": false, "joined_at": "2026-01-01T00:00:00Z",
        "large": false, "member_count": 1, "roles": [], "emojis": [], "features": [], "stickers": [], "voice_states": [],
        "members": [], "channels": [], "threads": [], "presences": [], "stage_instances": [], "guild_scheduled_events": [],
    })
}

#[derive(Debug, Clone, Copy)]
pub struct Who {
    pub user: u64,
    /// `None` in a direct message.
    pub server: Option<u64>,
    pub channel: u64,
    pub manages: bool,
    pub role: Option<u64>,
}

impl Who {
    pub const fn member(user: u64, server: u64) -> Self {
        Self { user, server: Some(server), channel: 4_000, manages: false, role: None }
    }

    pub(super) fn context(self) -> u8 {
        if self.server.is_some() { 0 } else { 2 }
    }

    pub(super) fn to_json(self) -> Value {
        let Some(server) = self.server else { return json!({"user": user(self.user)}) };
        let roles = Vec::from_iter(self.role.map(|role| role.to_string()));
        let permissions = if self.manages { MANAGE_SERVER } else { 0 }.to_string();
        json!({"guild_id": server.to_string(), "member": {
            "user": user(self.user), "roles": roles, "deaf": false, "mute": false, "flags": 0,
            "joined_at": "2026-01-01T00:00:00Z", "permissions": permissions,
        }})
    }
}

#[derive(Debug, Clone)]
pub struct File {
    pub name: String,
    pub alt: String,
    pub bytes: Vec<u8>,
}

#[derive(Debug, Clone, Default)]
pub struct Message {
    pub id: String,
    pub content: String,
    pub private: bool,
    pub files: Vec<File>,
    /// The description of each.
    pub embeds: Vec<String>,
    /// The users whom it may ping.
    pub pinged: Vec<String>,
    rows: Value,
    /// The interaction that made it, which says whose it is.
    pub(super) origin: Value,
}

impl Message {
    pub(super) fn new(id: String, private: bool) -> Self {
        Self { id, private, ..Self::default() }
    }

    /// Applies the fields that `data` has. Old files stay unless it lists the attachments anew.
    pub(super) fn edit(&mut self, data: &Value, files: Vec<File>) {
        if let Some(content) = data["content"].as_str() {
            self.content = content.trim().to_owned();
        }
        self.pinged =
            list(&data["allowed_mentions"]["users"]).iter().flat_map(Value::as_str).map(str::to_owned).collect();
        if let Some(embeds) = data.get("embeds") {
            self.embeds =
                list(embeds).iter().map(|embed| embed["description"].as_str().unwrap_or("").to_owned()).collect();
        }
        if let Some(rows) = data.get("components") {
            self.rows = rows.clone();
        }
        if data.get("attachments").is_some() {
            self.files.clear();
        }
        self.files.extend(files);
    }

    pub(super) fn components(&self) -> impl Iterator<Item = &Value> {
        list(&self.rows).iter().flat_map(|row| list(&row["components"]))
    }

    pub fn buttons(&self) -> Vec<&str> {
        self.components().filter_map(|button| button["label"].as_str()).collect()
    }

    /// The labels in its menus.
    pub fn options(&self) -> Vec<&str> {
        self.components()
            .flat_map(|menu| list(&menu["options"]))
            .filter_map(|option| option["label"].as_str())
            .collect()
    }

    pub(super) fn to_json(&self) -> Value {
        let embeds: Value = self.embeds.iter().map(|text| json!({"type": "rich", "description": text})).collect();
        json!({
            "id": self.id, "channel_id": "4000", "author": user(APPLICATION), "type": 20, "content": self.content,
            "flags": if self.private { EPHEMERAL } else { 0 }, "timestamp": "2026-01-01T00:00:00Z", "tts": false, "pinned": false,
            "mention_everyone": false, "mentions": [], "mention_roles": [], "embeds": embeds, "attachments": [],
            "components": list(&self.rows), "interaction_metadata": self.origin,
        })
    }
}

/// One interaction and what the bot did about it. It reads as the last message that the user saw.
#[derive(Debug, Clone)]
pub struct Exchange {
    pub(super) kind: u8,
    pub(super) token: String,
    /// What a message that it makes will say of it, with the user as the interaction gave them.
    pub(super) origin: Value,
    pub(super) sent: Instant,
    pub(super) clicked: Option<Message>,
    /// Whether the bot was told that its first response had failed when it had not.
    pub(super) receipt_lost: bool,
    pub acknowledged: Option<Duration>,
    pub finished: Option<Duration>,
    pub deferred: bool,
    pub original: Option<Message>,
    pub followups: Vec<Message>,
    pub choices: Vec<String>,
    pub(super) modal: Option<Value>,
    /// What the deferred message said while the work went on.
    pub progress: Vec<String>,
}

impl Exchange {
    pub(super) fn new(kind: u8, token: &str, origin: Value, clicked: Option<Message>) -> Self {
        Self {
            kind,
            token: token.to_owned(),
            origin,
            sent: Instant::now(),
            clicked,
            receipt_lost: false,
            acknowledged: None,
            finished: None,
            deferred: false,
            original: None,
            followups: Vec::new(),
            choices: Vec::new(),
            modal: None,
            progress: Vec::new(),
        }
    }
}

impl std::ops::Deref for Exchange {
    type Target = Message;

    fn deref(&self) -> &Message {
        self.followups.last().or(self.original.as_ref()).expect("the bot sent a message")
    }
}
