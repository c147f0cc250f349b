//! An army list as it is stored and exported, with its words in their canonical spellings. A field may be added but
//! never changed. `docs/armies.md` describes it.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::ability::{Ability, Covers, Effect, Grant, Switch};

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Army {
    pub name: String,
    /// What its builder called it, which tells it from another list whose name comes out the same.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub title: String,
    /// The game and edition, as a line opens with them.
    pub game: String,
    pub units: Vec<Unit>,
    /// The rules of the army and its detachment.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub abilities: Vec<Ability<String>>,
    /// What its player has added to every unit.
    #[serde(default, skip_serializing_if = "Adjustment::is_empty")]
    pub adjustment: Adjustment,
    /// Whether it was imported in version 1, which read no abilities and no ranges.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub lacks_abilities: bool,
    /// The catalogue and its date, for a list that had no stats of its own.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub stats_from: String,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Unit {
    /// As in the player's file.
    pub name: String,
    /// Without its `$`.
    pub handle: String,
    pub points: Option<u32>,
    pub models: u32,
    /// Of all its models together.
    pub wounds: Option<u32>,
    /// Each of these is used, in one of its ways.
    pub ranged: Vec<Choice>,
    pub melee: Vec<Choice>,
    /// Its kinds of model as targets, in the order in which they take wounds.
    pub profiles: Vec<String>,
    /// Words that hold for the whole unit as a target.
    pub traits: Vec<String>,
    /// The handles of the leaders that the file attaches.
    pub led_by: Vec<String>,
    /// The handles of the units that it may be attached to.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub can_lead: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub abilities: Vec<Ability<String>>,
    /// Abilities with modes, of which it always uses one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub always_on: Vec<Switch>,
    /// All that its abilities, or another's, could ask it to be.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub keywords: Vec<String>,
    /// What the file gives it that is not applied.
    pub ignored: Vec<String>,
    pub adjustment: Adjustment,
    /// For a catalogue's unit, the names of the weapons and of the other wargear that it could have too.
    #[serde(skip)]
    pub on_offer: [Vec<String>; 2],
}

/// Sets of weapons, of which only one can be used.
pub type Choice = Vec<Vec<Weapon>>;

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Weapon {
    pub name: String,
    /// The name of this profile, for a weapon with several.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub mode: String,
    pub count: u32,
    pub words: String,
    /// In inches.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub range: Option<u32>,
    /// The place of the profile whose models have it, in equal shares.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub carrier: Option<usize>,
    /// Whether it is used only when the line asks for it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub on_request: bool,
    /// If there are any, the target must have one of these keywords.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub only_against: Vec<String>,
    /// The target must have none of these.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub not_against: Vec<String>,
}

/// What the player has added to a unit, once and for all.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Adjustment {
    pub attack: Vec<String>,
    pub target: Vec<String>,
    /// Handles, in place of those that the file attaches.
    pub led_by: Vec<String>,
    /// Words that hold only in one phase, against some targets, or for a leader alone.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub scoped: Vec<Effect<String>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub switches: Vec<Switch>,
}

impl Adjustment {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl Army {
    pub fn json(&self) -> String {
        serde_json::to_string(self).expect("strings and numbers always serialise")
    }

    pub fn unit(&self, handle: &str) -> Option<&Unit> {
        self.units.iter().find(|unit| unit.handle == handle)
    }

    /// Units of one name are told apart by their order, as their handles are.
    pub fn title(&self, place: usize) -> String {
        let name = &self.units[place].name;
        let count = |units: &[Unit]| units.iter().filter(|other| other.name == *name).count();
        if count(&self.units) == 1 { name.clone() } else { format!("{name} {}", count(&self.units[..=place])) }
    }

    /// The places of the units that are attached to no other, which stand for their leaders too.
    pub fn unattached(&self) -> Vec<usize> {
        let leaders = Vec::from_iter(self.units.iter().flat_map(|unit| self.leaders_of(unit)));
        let is_free = |&place: &usize| leaders.iter().all(|leader| leader.handle != self.units[place].handle);
        let places = Vec::from_iter((0..self.units.len()).filter(is_free));
        // Units that only lead each other must not all vanish.
        if places.is_empty() { (0..self.units.len()).collect() } else { places }
    }

    /// Those that are attached to `unit`, and then those that are attached to them.
    pub fn leaders_of(&self, unit: &Unit) -> Vec<&Unit> {
        let mut leaders: Vec<&Unit> = Vec::new();
        let mut waiting: VecDeque<&String> = unit.attached().iter().collect();
        while let Some(handle) = waiting.pop_front() {
            let is_new = *handle != unit.handle && leaders.iter().all(|known| known.handle != *handle);
            if let Some(leader) = self.unit(handle).filter(|_| is_new) {
                leaders.push(leader);
                waiting.extend(leader.attached());
            }
        }
        leaders
    }
}

impl Unit {
    pub fn attached(&self) -> &[String] {
        if self.adjustment.led_by.is_empty() { &self.led_by } else { &self.adjustment.led_by }
    }

    pub fn weapons(&self) -> impl Iterator<Item = &Weapon> {
        self.ranged.iter().chain(&self.melee).flatten().flatten()
    }

    /// The words that its abilities give to itself, such as a pilot's name.
    pub fn own_words(&self) -> impl Iterator<Item = &str> {
        let effects = self.abilities.iter().flat_map(|ability| &ability.effects);
        effects.filter(|it| it.covers != Covers::Others).filter_map(|it| it.grant.word()).map(String::as_str)
    }

    /// The names of all that it has which could touch dice and is not applied.
    pub fn uncounted(&self) -> Vec<&str> {
        let abilities = self.abilities.iter().filter(|it| it.effects.iter().any(|it| it.grant == Grant::Uncounted));
        self.ignored.iter().chain(abilities.map(|ability| &ability.name)).map(String::as_str).collect()
    }

    pub fn ignore(&mut self, what: impl Into<String>) {
        let what = what.into();
        if !what.is_empty() && !self.ignored.contains(&what) {
            self.ignored.push(what);
        }
    }
}

impl Weapon {
    pub fn single(name: &str, words: String) -> Self {
        Self { name: name.to_owned(), count: 1, words, ..Self::default() }
    }

    pub fn title(&self) -> String {
        if self.mode.is_empty() { self.name.clone() } else { format!("{} ({})", self.name, self.mode) }
    }
}
