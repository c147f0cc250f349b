//! The slash commands and their options, as a release registered them.

use serde_json::{Map, Value, json};

use super::{COMMANDS, difference, replay_each};
use crate::stand_in::Bot;

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn set(members: &Value) -> Value {
    list(members).iter().map(|member| (member.to_string(), json!(true))).collect()
}

/// Commands, subcommands or options by name, without their descriptions.
fn by_name(declared: &[Value]) -> Value {
    let mut named = Map::new();
    for each in declared {
        let mut promise = json!({
            "type": each["type"],
            "contexts": set(&each["contexts"]),
            "integration_types": set(&each["integration_types"]),
            "choices": set(&list(&each["choices"]).iter().map(|choice| choice["value"].clone()).collect()),
            "options": by_name(list(&each["options"])),
        });
        if each["autocomplete"] == true {
            promise["autocomplete"] = json!(true);
        }
        named.insert(each["name"].as_str().unwrap().to_owned(), promise);
    }
    named.into()
}

/// The options that an old command now needs, and could once be used without.
fn newly_required(path: &str, pinned: &[Value], now: &[Value]) -> Vec<String> {
    let mut found = Vec::new();
    for each in now {
        let path = format!("{path}{}", each["name"].as_str().unwrap());
        let old = pinned.iter().find(|old| old["name"] == each["name"]);
        if each["required"] == true && old.is_none_or(|old| old["required"] != true) {
            found.push(format!("{path} is now required"));
        }
        if let Some(old) = old {
            found.extend(newly_required(&format!("{path} "), list(&old["options"]), list(&each["options"])));
        }
    }
    found
}

#[tokio::test]
async fn commands_keep_their_options_and_require_no_more() {
    let bot = Bot::start().await;
    let now = bot.state().commands.clone();
    replay_each(COMMANDS, async |release| {
        let pinned: Vec<Value> = serde_json::from_str(&release.read(COMMANDS)).unwrap();
        let mut differences = newly_required("/", &pinned, &now);
        differences.extend(difference::between("commands", &by_name(&pinned), &by_name(&now)));
        differences
    })
    .await;
}
