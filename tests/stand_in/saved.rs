//! Messages that outlive the bot that sent them, and presses on them by id.

use serde_json::{Value, json};

use super::{Discord, Exchange, Message, Who};

impl Message {
    /// What Discord keeps of the message, less its files.
    pub fn saved(&self) -> Value {
        json!({"content": self.content, "private": self.private, "components": self.to_json()["components"]})
    }

    pub fn restored(saved: &Value) -> Self {
        let mut message = Self::new("999".to_owned(), saved["private"] == true);
        message.edit(saved, Vec::new());
        message
    }

    /// Its buttons and menus, as the bot sent them.
    pub fn controls(&self) -> Vec<Value> {
        self.components().cloned().collect()
    }
}

impl Discord {
    /// Presses the button with this id, or picks `values` from the menu that has it.
    pub async fn press(&self, who: Who, message: &Message, custom_id: &str, values: &[String]) -> Exchange {
        let control = message.components().find(|control| control["custom_id"] == custom_id);
        let control = control.unwrap_or_else(|| panic!("no control {custom_id} on {}", message.content));
        let mut data = json!({"component_type": control["type"], "custom_id": custom_id});
        if !values.is_empty() {
            data["values"] = values.into();
        }
        let payload = json!({"data": data, "message": message.to_json()});
        self.finish(self.interact(who, 3, payload, Some(message.clone()))).await
    }
}
