//! What has become of a unit in a game. A game stores this, so a field may be added but never changed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::ability::Switch;

/// By handle, the units of one list that are not as it has them. What the whole team keeps is under [`TEAM`].
pub type States = BTreeMap<String, UnitState>;

/// No unit has this handle.
pub const TEAM: &str = "";

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct UnitState {
    pub is_destroyed: bool,
    /// By profile, the models that are gone. It is empty if none is.
    pub fallen: Vec<u32>,
    /// By the model that takes the next wound.
    pub wounds_lost: u32,
    /// The numbers that its game keeps, by name, where they are not as printed.
    pub gauges: BTreeMap<String, Level>,
    /// The handle of the enemy that its lock is on, if that is known.
    pub locked_on: Option<String>,
    /// The abilities that are used up, by name.
    pub spent: BTreeMap<String, Spent>,
    /// How often each weapon with few shots has been fired, by name.
    pub shots: BTreeMap<String, u32>,
    pub switches: Vec<Switch>,
    /// Words for its attacks, and for it as a target, until the round ends.
    pub words: [Vec<String>; 2],
    pub casualties: Option<Casualties>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Level {
    pub now: u32,
    /// As printed. A token has none.
    pub full: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Spent {
    ForTheRound,
    ForTheGame,
}

/// The models that an attack has just removed, in whose place their player may remove others.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Casualties {
    /// The profile of each that was not picked.
    pub unpicked: Vec<usize>,
    /// The profiles whose models would have fared the same.
    pub among: Vec<usize>,
}

impl UnitState {
    pub const FRESH: &Self = &Self {
        is_destroyed: false,
        fallen: Vec::new(),
        wounds_lost: 0,
        gauges: BTreeMap::new(),
        locked_on: None,
        spent: BTreeMap::new(),
        shots: BTreeMap::new(),
        switches: Vec::new(),
        words: [Vec::new(), Vec::new()],
        casualties: None,
    };

    pub fn destroyed() -> Self {
        Self { is_destroyed: true, ..Self::default() }
    }

    pub fn is_fresh(&self) -> bool {
        self == Self::FRESH
    }

    /// How many of each profile's `full` number of models stand.
    pub fn standing(&self, full: &[u32]) -> Vec<u32> {
        let fallen = self.fallen.iter().chain(std::iter::repeat(&0));
        full.iter().zip(fallen).map(|(full, fallen)| full.saturating_sub(*fallen)).collect()
    }

    pub fn set_standing(&mut self, full: &[u32], standing: &[u32]) {
        self.fallen = full.iter().zip(standing).map(|(full, standing)| full.saturating_sub(*standing)).collect();
        if self.fallen.iter().all(|&fallen| fallen == 0) {
            self.fallen.clear();
        }
    }

    /// `printed` is what it has unless that has changed.
    pub fn level(&self, gauge: &str, printed: u32) -> u32 {
        self.gauges.get(gauge).map_or(printed, |level| level.now)
    }

    pub fn set_level(&mut self, gauge: &str, level: Level) {
        if level.now == level.full {
            self.gauges.remove(gauge);
        } else {
            self.gauges.insert(gauge.to_owned(), level);
        }
    }

    pub fn set_switch(&mut self, name: &str, is_on: bool) {
        self.switches.retain(|switch| switch.name != name);
        self.switches.push(Switch { name: name.to_owned(), is_on });
    }
}
