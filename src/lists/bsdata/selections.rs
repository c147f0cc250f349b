//! A tree as the selections that a roster would have, if it had one of every option.

use serde_json::{Value, json};

use super::conditions::WORDS;
use super::node::{Body, Id, Info, Modifier};
use super::tree::{Tree, too_tangled};
use crate::line::Refusal;

const MOST_INFOS: usize = 2_000;
const MOST_INFO_DEPTH: usize = 8;

/// The profiles and the rules of one selection.
#[derive(Default)]
struct Printed {
    profiles: Vec<Value>,
    rules: Vec<Value>,
    visited: usize,
}

/// That of the entry at `place`. A selection that a unit need not have says so.
pub fn selection(tree: &Tree, place: usize) -> Result<Value, Refusal> {
    let (branch, mut printed) = (tree.branches[place], Printed::default());
    for info in branch.nodes().flat_map(|node| &node.infos) {
        printed.add(tree, place, info, 0)?;
    }
    let own = tree.below(place).filter(|&it| !tree.branches[it].is_group() && tree.owner(it) == Some(place));
    let selections: Vec<Value> = own.map(|child| selection(tree, child)).collect::<Result<_, _>>()?;
    let is_required = branch.nodes().flat_map(|node| &node.constraints).any(|it| it.is_least && it.value > 0);
    let mut selection = json!({
        "name": branch.entry.name,
        "type": branch.entry.kind,
        "optional": !is_required && branch.entry.kind == Some("upgrade"),
        "categories": Vec::from_iter(categories(tree, place).into_iter().map(|name| json!({"name": name}))),
    });
    for (key, values) in [("profiles", printed.profiles), ("rules", printed.rules), ("selections", selections)] {
        selection[key] = Value::Array(values);
    }
    Ok(selection)
}

pub fn categories<'a>(tree: &Tree<'a>, place: usize) -> Vec<&'a str> {
    let branch = tree.branches[place];
    let mut all: Vec<(Id, &str)> =
        branch.nodes().flat_map(|node| &node.categories).map(|(id, name)| (*id, &**name)).collect();
    for modifier in branch.modifiers().filter(|it| it.field == WORDS.category && tree.holds(place, it)) {
        let id = Id::of(&modifier.value);
        match modifier.does.as_str() {
            "add" => all.push((id, "")),
            "remove" => all.retain(|(own, _)| *own != id),
            _ => {}
        }
    }
    all.into_iter().map(|(id, name)| tree.index.categories.get(&id).copied().unwrap_or(name)).collect()
}

impl Printed {
    fn add(&mut self, tree: &Tree, place: usize, info: &Info, depth: usize) -> Result<(), Refusal> {
        self.visited += 1;
        if depth > MOST_INFO_DEPTH || self.visited > MOST_INFOS {
            return Err(too_tangled(&tree.branches[0].entry.name, "has profiles that link in a circle, or too many"));
        }
        let (target, link) = match &info.body {
            Body::Link(target) => (tree.index.infos.get(target).copied(), Some(info)),
            _ => (Some(info), None),
        };
        let Some(target) = target else { return Ok(()) };
        let modifiers =
            || std::iter::once(target).chain(link).flat_map(|it| &it.modifiers).filter(|it| tree.holds(place, it));
        let is_hidden = modifiers().rfind(|it| it.field == WORDS.hidden).map(|it| it.value == "true");
        if is_hidden.unwrap_or(target.is_hidden || info.is_hidden) {
            return Ok(());
        }
        // A link keeps an old name of its target, unless it adds to that.
        let name = if info.name.starts_with(&target.name) { &info.name } else { &target.name };
        match &target.body {
            Body::Profile(kind, cells) => {
                let cell = |(id, name, text): &(Id, String, String)| json!({"name": name, "$text": modifiers().filter(|it| it.field == *id).fold(text.clone(), modified)});
                let mut profile = json!({"name": name, "typeName": kind});
                profile["characteristics"] = cells.iter().map(cell).collect();
                self.profiles.push(profile);
            }
            Body::Rule(description) => self.rules.push(json!({"name": name, "description": description})),
            Body::Group(infos) => infos.iter().try_for_each(|own| self.add(tree, place, own, depth + 1))?,
            Body::Link(_) => {}
        }
        Ok(())
    }
}

/// A characteristic's `text` once `modifier` is made.
fn modified(text: String, Modifier { does, value, argument, .. }: &Modifier) -> String {
    let sign = match does.as_str() {
        "set" => return value.clone(),
        "append" if text.is_empty() || text == "-" => return value.clone(),
        "append" => return format!("{text}{}{value}", argument.as_deref().unwrap_or(" ")),
        "replace" => {
            return argument
                .as_deref()
                .filter(|it| !it.is_empty())
                .map_or(text.clone(), |it| text.replacen(it, value, 1));
        }
        "increment" => 1,
        "decrement" => -1,
        _ => return text,
    };
    let digits = text.trim_end_matches(['+', '"']);
    match digits.parse::<i16>().ok().zip(value.parse::<i16>().ok()) {
        Some((own, by)) => format!("{}{}", i32::from(own) + sign * i32::from(by), &text[digits.len()..]),
        None => text,
    }
}
