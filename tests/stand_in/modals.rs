//! The boxes that a button opens, and what a user enters in them.

use serde_json::{Value, json};

use super::limits::BOX_CHARS;
use super::model::list;
use super::{Discord, Exchange, Message, Who};

/// A modal that someone has open.
pub struct Modal {
    who: Who,
    /// The message whose button opened it, unless a command did.
    message: Option<Message>,
    data: Value,
}

impl Modal {
    pub fn title(&self) -> &str {
        self.data["title"].as_str().unwrap_or("")
    }

    fn boxes(&self) -> impl Iterator<Item = &Value> {
        list(&self.data["components"]).iter().map(|row| &row["components"][0])
    }

    /// What each box holds when it opens.
    pub fn texts(&self) -> Vec<&str> {
        self.boxes().map(|input| input["value"].as_str().unwrap_or("")).collect()
    }
}

impl Exchange {
    pub fn has_opened_a_modal(&self) -> bool {
        self.modal.is_some()
    }
}

impl Discord {
    /// Presses a button that opens a modal.
    pub async fn open(&self, who: Who, message: &Message, label: &str) -> Modal {
        let exchange = self.click(who, message, label).await;
        let data = exchange.modal.clone().unwrap_or_else(|| panic!("{label} opened nothing: {}", exchange.content));
        Modal { who, message: Some(message.clone()), data }
    }

    /// Uses a command that opens a modal.
    pub async fn open_by(&self, who: Who, command: &str, options: Value) -> Modal {
        let data = self.slash(who, command, options).await.modal.expect("the command opens a modal");
        Modal { who, message: None, data }
    }

    /// Enters `texts` in the first boxes, leaves the others as they are, and submits them.
    pub async fn submit(&self, modal: &Modal, texts: &[&str]) -> Exchange {
        let mut entered = modal.texts();
        entered[..texts.len()].copy_from_slice(texts);
        let mut rows = Vec::new();
        for (input, text) in modal.boxes().zip(entered) {
            let allowed = usize::from(input["required"] != false)..=BOX_CHARS;
            assert!(allowed.contains(&text.chars().count()), "{} would not take {text:?}", input["label"]);
            assert!(input["style"] == 2 || !text.contains('\n'), "{} has one row", input["label"]);
            rows.push(json!({"type": 1, "components": [{"type": 4, "custom_id": input["custom_id"], "value": text}]}));
        }
        let data = json!({"custom_id": modal.data["custom_id"], "components": rows});
        let payload = json!({"data": data, "message": modal.message.as_ref().map(Message::to_json)});
        self.finish(self.interact(modal.who, 5, payload, modal.message.clone())).await
    }
}
