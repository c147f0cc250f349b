//! A unit's models, sorted into kinds that are alike in stats, weapons and wargear.

use std::cmp::Reverse;

use serde_json::Value;

use super::abilities::{self, Text};
use super::defence::Defence;
use super::loadout::Carried;
use super::selection::{Group, count};
use crate::lists::{children, text};
use crate::units::names;

#[derive(Clone)]
pub struct Kind {
    pub count: u32,
    pub name: String,
    keywords: Vec<String>,
    pub defence: Option<Defence>,
    /// What each of them carries.
    pub hand: Vec<Carried>,
    /// One that it has twice is here twice.
    pub abilities: Vec<Text>,
}

pub fn keywords(selection: &Value) -> impl Iterator<Item = String> {
    let names = children(selection, "categories").iter().map(|category| text(&category["name"]).to_lowercase());
    names.map(|name| name.trim_start_matches("faction:").trim().to_owned())
}

/// Each model of `group`, given what each carries.
pub fn of_group(group: &Group, defence: Option<Defence>, hands: Vec<Vec<Carried>>) -> Vec<Kind> {
    let (name, keywords) = (text(&group.model["name"]), Vec::from_iter(keywords(group.model)));
    let model =
        |hand| Kind { count: 1, name: name.clone(), keywords: keywords.clone(), defence, hand, abilities: Vec::new() };
    let mut models: Vec<Kind> = hands.into_iter().map(model).collect();
    group.selections.iter().for_each(|selection| hand_out(selection, &mut models));
    models
}

/// Gives the abilities of `selection` to as many of `models` as it has copies, from the last back.
pub fn hand_out(selection: &Value, models: &mut [Kind]) {
    const MOST_COPIES_EACH: usize = 4;
    let copies = (count(selection) as usize).min(MOST_COPIES_EACH * models.len());
    for ability in abilities::own(selection) {
        for place in (0..models.len()).rev().cycle().take(copies) {
            models[place].abilities.push(ability.clone());
        }
    }
}

/// `models` with those that are alike counted together, in the order in which a defender gives them up: the rank and
/// file first.
pub fn sorted(models: Vec<Kind>) -> Vec<Kind> {
    let mut kinds: Vec<Kind> = Vec::new();
    for model in models {
        let is_like = |kind: &&mut Kind| {
            (&kind.name, kind.defence, &kind.hand, &kind.abilities)
                == (&model.name, model.defence, &model.hand, &model.abilities)
        };
        match kinds.iter_mut().find(is_like) {
            Some(kind) => kind.count += 1,
            None => kinds.push(model),
        }
    }
    // A file has the squad's leader before his men.
    kinds.reverse();
    let all = kinds.clone();
    kinds.sort_by_key(|kind| {
        let as_tough: u32 = all.iter().filter(|other| other.defence == kind.defence).map(|other| other.count).sum();
        let wounds = kind.defence.map(|defence| defence.wounds);
        (Reverse(as_tough), wounds, Reverse(kind.count), kind.abilities.len())
    });
    kinds
}

impl Kind {
    /// Whether its name or its keywords have every word of `name`.
    pub fn goes_by(&self, name: &str) -> bool {
        let own: Vec<String> = self.keywords.iter().chain([&self.name]).flat_map(|own| names::stems(own)).collect();
        names::stems(name).iter().all(|word| own.contains(word))
    }
}
