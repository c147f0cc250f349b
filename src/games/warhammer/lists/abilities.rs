//! The abilities and rules of a roster, each with whoever has it, for the grammar to read.

use serde_json::Value;

use super::saves;
use super::weapon::is_keyword;
use crate::lists::roster::{Text, is_weapon, raw};
use crate::lists::{children, text};
use crate::units::names;

/// Core rules, which are applied elsewhere or cannot bear on an attack's dice.
const CORE_RULES: [&str; 14] = [
    "attached unit",
    "deep strike",
    "deadly demise",
    "scouts",
    "infiltrators",
    "leader",
    "support",
    "lone operative",
    "firing deck",
    "fights first",
    "hover",
    "transport",
    "stealth",
    "feel no pain",
];

fn is_core(name: &str) -> bool {
    let words = names::words(name);
    let bare: Vec<&str> =
        words.iter().map(String::as_str).take_while(|word| !word.contains(char::is_numeric)).collect();
    CORE_RULES.contains(&bare.join(" ").as_str()) || is_keyword(&name.to_lowercase())
}

/// Those that are printed as profiles, saves and the list of a leader's bodyguards among them.
pub fn printed(selection: &Value) -> impl Iterator<Item = Text> {
    let profiles = children(selection, "profiles");
    let is_ability = |it: &&Value| !is_weapon(it) && it["typeName"] != "Unit" && it["typeName"] != "Transport";
    profiles.iter().filter(is_ability).map(|profile| Text {
        title: text(&profile["name"]),
        prose: Vec::from_iter(children(profile, "characteristics").iter().map(|it| raw(&it["$text"]))).join("\n"),
        is_stat: saves::is_save(&text(&profile["name"])),
        timing: String::new(),
        is_mode: !["abilities", "wargearabilities"].contains(&names::squeezed(raw(&profile["typeName"])).as_str()),
        weapon: weapon_of(selection),
    })
}

fn weapon_of(selection: &Value) -> Option<String> {
    (selection["type"] == "upgrade" && children(selection, "profiles").iter().any(is_weapon))
        .then(|| text(&selection["name"]))
}

/// The rules of a force, of one of its settings or of a unit, which are the whole army's; or else those of wargear.
fn rules(selection: &Value) -> impl Iterator<Item = Text> {
    let rule = |rule: &Value| Text {
        title: text(&rule["name"]),
        prose: raw(&rule["description"]).to_owned(),
        weapon: weapon_of(selection),
        ..Text::default()
    };
    children(selection, "rules").iter().map(rule).filter(|rule| !is_core(&rule.title))
}

/// What `selection` gives to the models that have it, but for the saves of their datasheet.
pub fn own(selection: &Value) -> Vec<Text> {
    let is_optional = selection["optional"] == true;
    let read = |text: Text| match text.is_stat.then(|| saves::granted(&text.title, &text.prose)).flatten() {
        // Such a text may be only its roll.
        Some(grant) => is_optional.then(|| Text { prose: grant.saves.as_prose(), ..text }),
        None => (text.is_stat || !is_core(&text.title)).then_some(text),
    };
    printed(selection).filter_map(read).chain(rules(selection).filter(|rule| rule.weapon.is_some())).collect()
}

pub fn of_army(selection: &Value, is_setting: bool) -> Vec<Text> {
    let all = printed(selection).filter(|_| is_setting).chain(rules(selection));
    all.filter(|text| text.weapon.is_none()).collect()
}

/// The names of the units that a text lets its leader join.
pub fn bodyguards(text: &Text) -> Vec<String> {
    let listed = text.prose.split_once(':').filter(|_| ["Leader", "Support"].contains(&text.title.as_str()));
    let names = listed.into_iter().flat_map(|(_, listed)| listed.split(['\n', ',', '.', '■'])).map(names::words);
    // A longer run of words is a sentence.
    names.filter(|words| (1..=8).contains(&words.len())).map(|words| words.join(" ")).collect()
}
