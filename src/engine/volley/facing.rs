//! What a weapon meets, where that changes as its target loses models.
//!
//! Each volley has a version for every [`Facing`]. A unit picks its target once, so the number of models and their
//! [`Company`] are as it found them. The Toughness may change from one of its weapons to the next.

use super::unit::Unit;
use crate::line::Term;

/// Which parts of a led unit are alive.
#[derive(Clone, Copy, PartialEq)]
pub struct Company {
    pub has_bodyguard: bool,
    /// The first of its leaders.
    pub has_leader: bool,
}

/// What a defence lasts no longer than.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Tie {
    Bodyguard,
    Leader,
    Both,
}

#[derive(Clone, Copy)]
pub struct Facing {
    /// See [`super::Profile::front`].
    pub front: usize,
    /// No more than there are, and as good as that to every weapon. `None` if there are as many as needed.
    pub models: Option<u32>,
    pub company: Company,
}

/// All that a line can meet. The first is its target as it starts.
#[derive(Clone, PartialEq)]
pub struct Facings {
    fronts: usize,
    companies: &'static [Company],
    models: Option<u32>,
    /// How many models make a group, if some weapon counts whole groups of them.
    group: Option<u32>,
}

impl Tie {
    /// As it follows `while`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Bodyguard => "guarded",
            Self::Leader => "led",
            Self::Both => "attached",
        }
    }
}

impl Term for Tie {
    const SLOT: &'static str = "tie";
    const ALL: &'static [(Self, &'static str)] = &[
        (Self::Both, Self::Both.name()),
        (Self::Bodyguard, Self::Bodyguard.name()),
        (Self::Leader, Self::Leader.name()),
    ];
}

impl Company {
    pub const WHOLE: Self = Self { has_bodyguard: true, has_leader: true };
    const EACH: [Self; 4] = [
        Self::WHOLE,
        Self { has_bodyguard: false, has_leader: true },
        Self { has_bodyguard: true, has_leader: false },
        Self { has_bodyguard: false, has_leader: false },
    ];

    pub fn keeps(self, tie: Tie) -> bool {
        match tie {
            Tie::Bodyguard => self.has_bodyguard,
            Tie::Leader => self.has_leader,
            Tie::Both => self == Self::WHOLE,
        }
    }
}

impl Facings {
    pub const MOST: usize = 64;

    /// For weapons that mind only which models are first in line.
    pub fn of(unit: &Unit) -> Self {
        let last_front = unit.mixed().and_then(|unit| unit.profiles().last()).map_or(0, |profile| profile.front);
        Self { fronts: usize::from(last_front) + 1, companies: &Company::EACH[..1], models: unit.models(), group: None }
    }

    pub fn minding_company(self) -> Self {
        Self { companies: &Company::EACH, ..self }
    }

    /// For a weapon that counts the models in whole groups of that `size`.
    pub fn minding_models(self, size: u32) -> Self {
        Self { group: Some(size), ..self }
    }

    /// How many whole groups so many `models` are, or 0 if no weapon counts them.
    fn groups(&self, models: Option<u32>) -> u32 {
        models.zip(self.group).map_or(0, |(models, size)| models / size)
    }

    /// How many there are for the first unit that attacks, which come first.
    pub fn fronts(&self) -> usize {
        self.fronts
    }

    pub fn count(&self) -> usize {
        (self.groups(self.models) as usize + 1) * self.companies.len() * self.fronts
    }

    pub fn each(&self) -> impl Iterator<Item = Facing> {
        let with_company = move |models| self.companies.iter().map(move |&company| (models, company));
        let fewer = (0..self.groups(self.models)).rev().map(|groups| self.group.map(|size| groups * size));
        let outsets = std::iter::once(self.models).chain(fewer).flat_map(with_company);
        outsets.flat_map(|(models, company)| (0..self.fronts).map(move |front| Facing { front, models, company }))
    }

    /// The place of the one that a unit meets as it begins to attack `unit` in the state `lost`.
    pub(super) fn at_outset(&self, unit: &Unit, lost: u32) -> u8 {
        let left = self.models.map(|models| models - unit.slain(lost));
        let groups_lost = (self.groups(self.models) - self.groups(left)) as usize;
        let company = self.companies.iter().position(|it| *it == unit.company(lost)).unwrap_or(0);
        ((groups_lost * self.companies.len() + company) * self.fronts) as u8 + unit.front(lost)
    }

    /// The place of the one that its next weapon meets, after one that met the `last`.
    pub(super) fn after(&self, last: u8, unit: &Unit, lost: u32) -> u8 {
        match unit.mixed() {
            Some(mixed) if !mixed.holds_front => last - last % self.fronts as u8 + unit.front(lost),
            _ => last,
        }
    }
}
