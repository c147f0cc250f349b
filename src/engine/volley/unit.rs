//! The unit under attack. Its whole state is one number, `lost`, which says what wounds it has lost.

use super::facing::Company;
use super::mixed::{Mixed, Survivors};
use super::uniform::Uniform;

#[derive(Clone, PartialEq)]
pub enum Unit {
    Uniform(Uniform),
    Mixed(Mixed),
}

impl Default for Unit {
    fn default() -> Self {
        Self::Uniform(Uniform::default())
    }
}

impl Unit {
    /// Its state before the line.
    pub fn start(&self) -> u32 {
        match self {
            Self::Uniform(unit) => unit.start,
            Self::Mixed(unit) => unit.start(),
        }
    }

    /// Whether its models have wounds, and so can be slain.
    pub fn has_wounds(&self) -> bool {
        !matches!(self, Self::Uniform(Uniform { wounds: None, .. }))
    }

    /// `None` if there are as many as needed.
    pub fn models(&self) -> Option<u32> {
        match self {
            Self::Uniform(unit) => unit.models,
            Self::Mixed(unit) => Some(unit.models()),
        }
    }

    pub fn carries_over(&self) -> bool {
        matches!(self, Self::Uniform(Uniform { carries_over: true, .. }))
    }

    pub fn has_several_models(&self) -> bool {
        self.has_wounds() && self.models() != Some(1)
    }

    pub fn mixed(&self) -> Option<&Mixed> {
        match self {
            Self::Uniform(_) => None,
            Self::Mixed(unit) => Some(unit),
        }
    }

    pub fn has_leader(&self) -> bool {
        self.mixed().is_some_and(|unit| !unit.leaders.is_empty())
    }

    /// The wounds that the line has cost it.
    pub fn wounds_lost(&self, lost: u32) -> u32 {
        match self {
            Self::Uniform(unit) => lost - unit.start,
            Self::Mixed(unit) => unit.wounds_lost(lost).iter().sum(),
        }
    }

    /// What all of its models have left, if their number is known.
    pub fn wounds_left(&self, lost: u32) -> Option<u32> {
        match self {
            Self::Uniform(unit) => Some(unit.capacity()? - lost),
            Self::Mixed(unit) => Some(unit.wounds_left(lost)),
        }
    }

    pub fn slain(&self, lost: u32) -> u32 {
        match self {
            Self::Uniform(unit) => unit.slain(lost),
            Self::Mixed(unit) => unit.slain(lost),
        }
    }

    /// Each profile that has models left, in order.
    pub fn survivors(&self, lost: u32) -> Vec<Survivors> {
        match self {
            Self::Uniform(unit) => {
                let wounded_has =
                    unit.wounds.filter(|wounds| !lost.is_multiple_of(*wounds)).map(|wounds| wounds - lost % wounds);
                vec![Survivors {
                    profile: 0,
                    are_leaders: false,
                    models: unit.models.map(|models| models - unit.slain(lost)),
                    wounded_has,
                }]
            }
            Self::Mixed(unit) => unit.survivors(lost),
        }
    }

    pub fn is_destroyed(&self, lost: u32) -> bool {
        self.models() == Some(self.slain(lost))
    }

    pub fn is_leader_slain(&self, lost: u32) -> bool {
        self.mixed().is_some_and(|unit| unit.is_leader_slain(lost))
    }

    /// Its state after one attack's `damage` has gone to the model that is first in line.
    pub fn struck(&self, lost: u32, damage: u32) -> u32 {
        self.struck_by(lost, damage, false)
    }

    /// The same for an attack that may be aimed at the leader.
    pub fn struck_by(&self, lost: u32, damage: u32, is_precise: bool) -> u32 {
        match self {
            Self::Uniform(unit) => unit.struck(lost, damage),
            Self::Mixed(unit) => unit.struck(lost, damage, is_precise),
        }
    }

    /// The place of the profile that takes the next wound.
    pub fn exposed(&self, lost: u32, is_precise: bool) -> usize {
        self.mixed().map_or(0, |unit| unit.exposed(lost, is_precise))
    }

    /// See [`Mixed::sorts_saves`].
    pub fn sorts_saves(&self) -> bool {
        self.mixed().is_some_and(|unit| unit.sorts_saves)
    }

    /// Whether the same blows could cost it more in one order than in another.
    pub fn minds_order(&self) -> bool {
        match self {
            Self::Uniform(unit) => unit.most_per_blow().is_some_and(|wounds| wounds > 1) && unit.models != Some(1),
            Self::Mixed(_) => true,
        }
    }

    /// The earliest state from which damage falls as it does from `lost`, until the unit is destroyed.
    pub fn origin(&self, lost: u32) -> u32 {
        match self {
            Self::Uniform(unit) => unit.origin(lost),
            Self::Mixed(_) => lost,
        }
    }

    /// Its state once what took its origin to `reached` has happened at `lost`.
    pub fn moved(&self, lost: u32, reached: u32) -> u32 {
        match self {
            Self::Uniform(unit) => unit.capped(lost + reached - unit.origin(lost)),
            Self::Mixed(_) => reached,
        }
    }

    /// See [`super::Profile::front`].
    pub fn front(&self, lost: u32) -> u8 {
        self.mixed().map_or(0, |unit| unit.front(lost))
    }

    /// A unit that had no leader lacks neither part.
    pub fn company(&self, lost: u32) -> Company {
        let Some(unit) = self.mixed().filter(|_| self.has_leader()) else { return Company::WHOLE };
        Company { has_bodyguard: unit.has_troops(lost), has_leader: !unit.is_leader_slain(lost) }
    }
}
