//! The tree of selections below a unit, sorted out into its models.

use std::collections::HashSet;

use serde_json::Value;

use crate::lists::document::{children, number, text};
use crate::units::names;

/// What the games call a profile of a model's stats, and one of a weapon.
pub const OF_MODELS: [&str; 4] = ["Unit", "Operative", "Player", "Star Player"];
const OF_WEAPONS: [&str; 5] = ["Ranged Weapons", "Melee Weapons", "Ranged Weapon", "Melee Weapon", "Weapons"];

/// Models that are alike, with the selections that are theirs.
pub struct Group<'a> {
    pub model: &'a Value,
    pub count: u32,
    pub selections: Vec<&'a Value>,
}

pub struct Makeup<'a> {
    pub groups: Vec<Group<'a>>,
    /// The selections that belong to no model.
    pub shared: Vec<&'a Value>,
    /// Every selection, the unit's own first.
    pub all: Vec<&'a Value>,
}

pub fn is_unit(selection: &Value) -> bool {
    selection["type"] == "unit" || subtree(selection).into_iter().any(|it| is_model(it) || stats(it).next().is_some())
}

fn is_model(selection: &Value) -> bool {
    selection["type"] == "model"
}

/// It is already a total, and is never multiplied by its parent's.
pub fn count(selection: &Value) -> u32 {
    number(&selection["number"]).map_or(1, |count| count.min(1_000.0) as u32)
}

pub fn stats(selection: &Value) -> impl Iterator<Item = &Value> {
    children(selection, "profiles").iter().filter(|profile| OF_MODELS.iter().any(|kind| profile["typeName"] == *kind))
}

pub fn is_weapon(profile: &Value) -> bool {
    OF_WEAPONS.iter().any(|kind| profile["typeName"] == *kind)
}

pub fn characteristic(profile: &Value, name: &str) -> String {
    let cells = children(profile, "characteristics");
    let cell = cells.iter().find(|cell| cell["name"].as_str().is_some_and(|own| own.eq_ignore_ascii_case(name)));
    cell.map(|cell| text(&cell["$text"])).unwrap_or_default()
}

/// The selections just below `parent`. One with a negative number cancels its twin.
pub fn fielded(parent: &Value) -> impl Iterator<Item = &Value> {
    let signed = |it: &Value, sign: f64| (text(&it["name"]), number(&it["number"]).map(|count| (sign * count) as i64));
    let all = children(parent, "selections");
    let cancelled: HashSet<_> = all.iter().filter(|it| count(it) == 0).map(|it| signed(it, -1.0)).collect();
    all.iter().filter(move |it| count(it) > 0 && (cancelled.is_empty() || !cancelled.contains(&signed(it, 1.0))))
}

pub fn subtree(selection: &Value) -> Vec<&Value> {
    let below = fielded(selection).flat_map(subtree);
    std::iter::once(selection).chain(below).collect()
}

impl<'a> Makeup<'a> {
    /// `all` is the [`subtree`] of a unit.
    pub fn of(all: Vec<&'a Value>) -> Self {
        let root = all[0];
        let profiles = all.iter().flat_map(|it| stats(it)).map(|it| names::stems(&text(&it["name"]))).collect();
        let (mut sorter, mut shared) = (Sorter { groups: Vec::new(), profiles }, vec![root]);
        sorter.sort_out(root, is_model(root), &mut shared);
        let mut groups = sorter.groups;
        let is_armed = |it: &&Value| children(it, "profiles").iter().any(is_weapon);
        if groups.is_empty() || (is_model(root) && shared.iter().any(is_armed)) {
            groups.push(Group { model: root, count: count(root), selections: std::mem::take(&mut shared) });
        }
        Self { groups, shared, all }
    }

    /// Among all of its selections.
    pub fn place_of(&self, selection: &Value) -> usize {
        self.all.iter().position(|own| std::ptr::eq(*own, selection)).expect("it is one of the unit's")
    }
}

struct Sorter<'a> {
    groups: Vec<Group<'a>>,
    /// The names of the unit's profiles.
    profiles: HashSet<Vec<String>>,
}

impl<'a> Sorter<'a> {
    /// Gives each selection below `parent` to the nearest model above it, or else to `own`.
    fn sort_out(&mut self, parent: &'a Value, is_within_model: bool, own: &mut Vec<&'a Value>) {
        for selection in fielded(parent) {
            if is_model(selection) || (!is_within_model && self.is_model_in_all_but_type(selection)) {
                let mut selections = vec![selection];
                self.sort_out(selection, true, &mut selections);
                self.groups.push(Group { model: selection, count: count(selection), selections });
            } else {
                own.push(selection);
                self.sort_out(selection, is_within_model, own);
            }
        }
    }

    /// Catalogues call some models upgrades. Such a one has a profile, or the name of one, and holds no other model.
    fn is_model_in_all_but_type(&self, selection: &Value) -> bool {
        let has_profile =
            |it: &Value| stats(it).next().is_some() || self.profiles.contains(&names::stems(&text(&it["name"])));
        let is_a_weapon = stats(selection).next().is_none() && children(selection, "profiles").iter().any(is_weapon);
        let holds_a_model = || subtree(selection)[1..].iter().any(|it| is_model(it) || stats(it).next().is_some());
        has_profile(selection) && !is_a_weapon && !holds_a_model()
    }
}
