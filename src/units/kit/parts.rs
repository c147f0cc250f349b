//! The models and the wargear that a unit is made of, each as numbers, names and typed effects.

use serde::{Deserialize, Serialize};

use crate::line::{Cause, Refusal};
use crate::units::ability::{Ability, Switch};
use crate::units::names;
use crate::units::stored::Weapon;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Kit {
    /// The first is the unit itself.
    pub parts: Vec<Part>,
    /// Words that hold for the whole unit as a target.
    pub traits: Vec<String>,
    pub guns: Guns,
    /// What a line calls one of its models, and several. With none, a profile has no count.
    pub noun: Option<[String; 2]>,
    /// The place of a part that one model in so many has, and at least one, whether or not a loadout says so.
    pub champion: Option<(usize, u32)>,
    /// Abilities with modes, of which it always uses one.
    pub always_on: Vec<Switch>,
    /// The names of the units that it may be attached to.
    pub bodyguards: Vec<String>,
}

/// A unit, a kind of model or a piece of wargear.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Part {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<Model>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub keywords: Vec<String>,
    /// What one copy of it has.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub weapons: Vec<Carried>,
    /// Here `Covers::Owner` is whoever has the part, and `Covers::Bearers` has the places of parts that are models.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub abilities: Vec<Ability<String>>,
    /// What it has that is not applied.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ignored: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Model {
    /// Its words as a target, if they are known.
    pub defence: Option<String>,
    pub wounds: u32,
}

/// Which of its weapons a model uses together.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Guns {
    /// It fires its pistols or else its other guns.
    #[default]
    OrPistols,
    All,
    /// So many, in shooting and in melee alike.
    AtMost(usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Use {
    Gun,
    Pistol,
    /// A model fights with one of these, and with all of the next.
    Melee,
    ExtraAttacks,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Carried {
    pub kind: Use,
    pub count: u32,
    /// Its alternative profiles; there is always one.
    pub modes: Vec<Weapon>,
}

/// Which parts a unit has. Each is a place in its kit, with how many there are in all.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Loadout {
    pub points: Option<u32>,
    pub groups: Vec<Group>,
    /// Those that belong to no model.
    pub shared: Vec<(usize, u32)>,
}

/// Models of one kind, with what they have between them.
#[derive(Debug, Clone, PartialEq)]
pub struct Group {
    pub model: usize,
    pub count: u32,
    pub gear: Vec<(usize, u32)>,
}

impl Use {
    pub fn is_melee(self) -> bool {
        matches!(self, Self::Melee | Self::ExtraAttacks)
    }
}

impl Kit {
    pub fn name(&self) -> &str {
        &self.parts[0].name
    }

    pub fn has_part(&self, name: &str) -> bool {
        self.parts.iter().any(|part| part.name == name)
    }
}

impl Part {
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub fn ignore(&mut self, what: impl Into<String>) {
        let what = what.into();
        if !what.is_empty() && !self.ignored.contains(&what) {
            self.ignored.push(what);
        }
    }

    /// Profiles that have the name of a weapon which it has already are that one's alternatives.
    pub fn carry(&mut self, kind: Use, modes: Vec<Weapon>) {
        let is_same = |known: &&mut Carried| {
            known.kind.is_melee() == kind.is_melee() && known.modes[0].name.eq_ignore_ascii_case(&modes[0].name)
        };
        match self.weapons.iter_mut().find(is_same) {
            Some(known) => known.modes.extend(modes),
            None => self.weapons.push(Carried { kind, count: 1, modes }),
        }
    }

    pub fn weapon_names(&self) -> impl Iterator<Item = &str> {
        self.weapons.iter().map(|weapon| weapon.modes[0].name.as_str())
    }

    /// Whether its name or its keywords have every word of `name`.
    pub fn goes_by(&self, name: &str) -> bool {
        let own: Vec<String> = self.keywords.iter().chain([&self.name]).flat_map(|own| names::stems(own)).collect();
        names::stems(name).iter().all(|word| own.contains(word))
    }
}

impl Loadout {
    pub fn models(&self) -> u32 {
        self.groups.iter().fold(0, |models, group| models.saturating_add(group.count))
    }

    /// The place of each part that it has, with its count.
    pub fn parts(&self) -> impl Iterator<Item = (usize, u32)> {
        self.groups.iter().flat_map(Group::parts).chain(self.shared.iter().copied())
    }
}

impl Group {
    /// The model's own, and then its gear.
    pub fn parts(&self) -> impl Iterator<Item = (usize, u32)> {
        std::iter::once((self.model, self.count)).chain(self.gear.iter().copied())
    }
}

/// Refuses more than `most` of `what`.
pub fn at_most(most: usize, count: usize, what: &str) -> Result<(), Refusal> {
    if count <= most {
        return Ok(());
    }
    Err(Cause::PastLimit.because(format!("The list has more than {most} {what}."), "Import a smaller one."))
}
