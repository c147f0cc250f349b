//! Discord's documented limits, and the bot's own rule that it pings nobody but a roll's opponent.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::time::Duration;

use serde_json::Value;

use super::model::{File, list};

pub const FILE_BYTES: usize = 10 << 20;
pub const BOX_CHARS: usize = 4_000;
pub const FIRST_RESPONSE: Duration = Duration::from_secs(3);

type Checked = Result<(), String>;

fn size(what: &str, size: usize, allowed: RangeInclusive<usize>) -> Checked {
    allowed.contains(&size).then_some(()).ok_or_else(|| format!("{what} has size {size}, outside {allowed:?}"))
}

fn length(value: &Value) -> usize {
    value.as_str().map_or(0, |text| text.encode_utf16().count())
}

fn unique<'a>(what: &str, values: impl IntoIterator<Item = &'a Value>) -> Checked {
    let mut seen = HashSet::new();
    values.into_iter().all(|value| seen.insert(value.to_string())).then_some(()).ok_or_else(|| format!("{what} repeat"))
}

/// Checks a command or an option and all below it, and returns their characters.
fn command_node(node: &Value) -> Result<usize, String> {
    let (name, options) = (node["name"].as_str().unwrap_or(""), list(&node["options"]));
    if !name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_".contains(c)) {
        return Err(format!("{name} is not a valid name"));
    }
    size(name, name.len(), 1..=32)?;
    size(&format!("{name}'s description"), length(&node["description"]), 1..=100)?;
    size(&format!("{name}'s options"), options.len(), 0..=25)?;
    unique("option names", options.iter().map(|option| &option["name"]))?;
    if !options.is_sorted_by_key(|option| option["required"] != true) {
        return Err(format!("{name} has a required option after an optional one"));
    }
    Ok(name.len() + length(&node["description"]) + options.iter().map(command_node).sum::<Result<usize, _>>()?)
}

pub fn commands(commands: &[Value]) -> Checked {
    unique("command names", commands.iter().map(|command| &command["name"]))?;
    commands.iter().try_for_each(|command| size("a command", command_node(command)?, 0..=8_000))
}

pub fn choices(choices: &[Value]) -> Checked {
    size("the suggestions", choices.len(), 0..=25)?;
    choices.iter().try_for_each(|choice| {
        size("a suggestion's name", length(&choice["name"]), 1..=100)?;
        size("a suggestion's value", length(&choice["value"]), 0..=100)
    })
}

pub fn message(data: &Value, files: &[File]) -> Checked {
    size("the content", length(&data["content"]), 1..=2_000)?;
    let mentions = &data["allowed_mentions"];
    let is_opponent = |user: &Value| {
        let (content, user) = (data["content"].as_str().unwrap_or(""), user.as_str().unwrap_or(""));
        let calls =
            [format!("<@{user}>, press Join"), format!("<@{user}>, this is for you"), format!("move**: <@{user}>")];
        content.lines().next().unwrap_or("").contains(&format!(" against <@{user}>"))
            || calls.iter().any(|it| content.contains(it))
    };
    let pings_groups =
        !mentions["parse"].is_array() || ["parse", "roles"].iter().any(|kind| !list(&mentions[kind]).is_empty());
    if pings_groups || !list(&mentions["users"]).iter().all(is_opponent) {
        return Err(format!("the message could ping someone: {mentions}"));
    }
    for file in files {
        size("a file", file.bytes.len(), 1..=FILE_BYTES)?;
        size("alt text", file.alt.chars().count(), 0..=1_024)?;
    }
    let embeds: Vec<usize> = list(&data["embeds"]).iter().map(|embed| length(&embed["description"])).collect();
    size("the embeds", embeds.len(), 0..=10)?;
    size("the text of the embeds", embeds.iter().sum(), 0..=6_000)?;
    embeds.into_iter().try_for_each(|text| size("an embed", text, 1..=4_096))?;
    let rows = list(&data["components"]);
    size("the rows", rows.len(), 0..=5)?;
    rows.iter().try_for_each(|row| size("a row", list(&row["components"]).len(), 1..=5))?;
    let components = || rows.iter().flat_map(|row| list(&row["components"]));
    unique("custom ids", components().map(|component| &component["custom_id"]))?;
    components().try_for_each(|component| {
        size("a custom id", length(&component["custom_id"]), 1..=100)?;
        size("a label", length(&component["label"]), usize::from(component["type"] == 2)..=80)?;
        component.get("options").map_or(Ok(()), |options| menu(component, list(options)))
    })
}

pub fn emoji(emoji: &Value) -> Checked {
    let name = emoji["name"].as_str().unwrap_or("");
    if !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
        return Err(format!("{name} is not a valid name"));
    }
    size("an emoji's name", name.len(), 2..=32)?;
    let image = emoji["image"].as_str().and_then(|image| image.strip_prefix("data:image/png;base64,"));
    size("an emoji's picture", image.map_or(0, |text| text.len() / 4 * 3), 1..=256 << 10)
}

pub fn modal(modal: &Value) -> Checked {
    size("a modal's title", length(&modal["title"]), 1..=45)?;
    size("a modal's id", length(&modal["custom_id"]), 1..=100)?;
    let rows = list(&modal["components"]);
    size("a modal's rows", rows.len(), 1..=5)?;
    unique("the ids of boxes", rows.iter().map(|row| &row["components"][0]["custom_id"]))?;
    for row in rows {
        let [input] = list(&row["components"]) else { return Err("a modal's row holds one box".to_owned()) };
        size("a box's id", length(&input["custom_id"]), 1..=100)?;
        size("a box's label", length(&input["label"]), 1..=45)?;
        size("a box's placeholder", length(&input["placeholder"]), 0..=100)?;
        if input["value"].is_string() {
            size("a box's text", length(&input["value"]), 1..=BOX_CHARS)?;
        }
    }
    Ok(())
}

fn menu(menu: &Value, options: &[Value]) -> Checked {
    size("a menu", options.len(), 1..=25)?;
    size("a placeholder", length(&menu["placeholder"]), 0..=150)?;
    unique("a menu's values", options.iter().map(|option| &option["value"]))?;
    options.iter().try_for_each(|option| {
        size("an option's label", length(&option["label"]), 1..=100)?;
        size("an option's value", length(&option["value"]), 1..=100)?;
        size("an option's description", length(&option["description"]), 0..=100)
    })
}
