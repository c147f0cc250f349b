//! Reads the interactions that serenity could not.
//!
//! One odd field anywhere, such as a user's badges or avatar decoration, makes serenity give up on a whole interaction.
//! The bot uses none of those, so it reads the interaction again with only the parts of each person that it needs.

use poise::serenity_prelude::Interaction;
use serde_json::{Value, json};

const USER_FIELDS: &[&str] = &["id", "username", "global_name", "bot"];
const MEMBER_FIELDS: &[&str] = &["user", "nick", "permissions", "roles", "deaf", "mute"];

pub fn interaction(mut raw: Value) -> serde_json::Result<Interaction> {
    if let Some(fields) = raw.as_object_mut() {
        fields.remove("channel");
        fields.insert("entitlements".to_owned(), json!([]));
    }
    trim_people(&mut raw);
    serde_json::from_value(raw)
}

/// People turn up at many depths: as the asker, in options, and in the message whose button was pressed.
fn trim_people(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(trim_people),
        Value::Object(fields) => {
            if fields.contains_key("username") {
                fields.retain(|name, _| USER_FIELDS.contains(&name.as_str()));
            } else if fields.contains_key("joined_at") {
                fields.retain(|name, _| MEMBER_FIELDS.contains(&name.as_str()));
                fields.insert("flags".to_owned(), json!(0));
            }
            fields.values_mut().for_each(trim_people);
        }
        _ => {}
    }
}
