//! One weapon's attacks as a list of stages, each of which rolls one pile of dice into later ones.

use super::{Damage, Pile, Tally};

/// Some faces of a die, counted from 1.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FaceSet(u8);

impl FaceSet {
    pub fn of(faces: impl IntoIterator<Item = u32>) -> Self {
        Self(faces.into_iter().fold(0, |set, face| set | 1 << face))
    }

    pub fn has(self, face: u32) -> bool {
        self.0 & 1 << face != 0
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = u32> {
        (1..=6).filter(move |&face| self.has(face))
    }
}

/// What a player calls a set of rerolled faces.
#[derive(Clone, Copy, PartialEq)]
pub enum Habit {
    Ones,
    Failures,
    Fishing,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Reroll {
    Never,
    Faces(FaceSet, Habit),
    /// All of one weapon's dice, if they total this or less.
    UpTo(u32),
}

/// One way of playing a stage.
#[derive(Clone, PartialEq)]
pub struct Way {
    /// What each face yields. With only one, no die is rolled.
    pub faces: Vec<Tally>,
    pub reroll: Reroll,
}

impl Way {
    pub fn sides(&self) -> u32 {
        self.faces.len() as u32
    }

    pub fn yields(&self, face: u32) -> Tally {
        self.faces[face as usize - 1]
    }

    pub fn rerolls_face(&self, face: u32) -> bool {
        matches!(self.reroll, Reroll::Faces(faces, _) if faces.has(face))
    }

    /// Whether one weapon's attack dice are rerolled when they yield that many `attacks`.
    pub fn rerolls_attacks(&self, attacks: u32) -> bool {
        matches!(self.reroll, Reroll::UpTo(total) if attacks <= total * self.yields(1)[Pile::Attacks])
    }

    /// The lowest face whose yield passes `test`.
    pub fn lowest(&self, test: impl Fn(&Tally) -> bool) -> Option<u32> {
        self.faces.iter().position(test).map(|place| place as u32 + 1)
    }
}

#[derive(Clone, PartialEq)]
pub struct Stage {
    pub pile: Pile,
    /// At least one, those that reroll fewer dice first.
    pub ways: Vec<Way>,
    /// Whether the player picks what to reroll, even if only one way is worth trying.
    pub picks_rerolls: bool,
    pub allows_command_reroll: bool,
}

impl Stage {
    /// A stage with nothing to decide.
    pub fn plain(pile: Pile, faces: Vec<Tally>) -> Self {
        let ways = vec![Way { faces, reroll: Reroll::Never }];
        Self { pile, ways, picks_rerolls: false, allows_command_reroll: false }
    }

    /// What a die that shows `face` offers the command reroll: the lowest face that yields the same,
    /// or nothing if rerolling it cannot help.
    pub fn offer(&self, way: &Way, face: u32, wants_more: bool) -> FaceSet {
        let shown = way.yields(face);
        let is_best = way.faces.iter().all(|other| if wants_more { shown.covers(other) } else { shown == *other });
        FaceSet::of(way.lowest(|other| *other == shown).filter(|_| self.allows_command_reroll && !is_best))
    }
}

/// A way for each stage and a reroll for damage, as the digits of one number, damage last.
pub type Tactic = usize;

#[derive(Clone, PartialEq)]
pub struct Volley {
    /// How many such weapons are rolled together.
    pub copies: u32,
    /// What each of them starts with.
    pub start: Tally,
    /// In the order of their piles.
    pub stages: Vec<Stage>,
    pub damage: Damage,
    pub feel_no_pain: Option<u32>,
    /// For the `Devastating` and `Mortal` piles.
    pub mortal_feel_no_pain: Option<u32>,
}

impl Volley {
    /// How many ways there are to play the stages from the one at `place` on, and then the damage.
    pub fn tactics_from(&self, place: usize) -> usize {
        self.stages[place..].iter().map(|stage| stage.ways.len()).product::<usize>() * self.damage.rerolls.len()
    }

    /// The place, among the ways of the stage at `place`, of the one that `tactic` takes.
    pub fn choice(&self, place: usize, tactic: Tactic) -> usize {
        tactic / self.tactics_from(place + 1) % self.stages[place].ways.len()
    }

    pub fn way(&self, place: usize, tactic: Tactic) -> &Way {
        &self.stages[place].ways[self.choice(place, tactic)]
    }

    /// The highest damage roll that `tactic` rerolls, or 0.
    pub fn damage_reroll(&self, tactic: Tactic) -> u32 {
        self.damage.rerolls[tactic % self.damage.rerolls.len()]
    }

    pub fn stage(&self, pile: Pile) -> Option<&Stage> {
        self.stages.iter().find(|stage| stage.pile == pile)
    }

    /// Whether it is a weapon, and not mortal wounds alone.
    pub fn makes_attacks(&self) -> bool {
        self.stage(Pile::Attacks).is_some()
    }

    /// The most attacks that one copy can make.
    pub fn most_attacks(&self) -> u32 {
        let rolled =
            |stage: &Stage| self.start[stage.pile] * stage.ways[0].yields(stage.ways[0].sides())[Pile::Attacks];
        self.start[Pile::Attacks] + self.stages.iter().map(rolled).sum::<u32>()
    }

    /// Whether any die can put something in `pile`.
    pub fn can_yield(&self, pile: Pile) -> bool {
        self.start[pile] > 0 || self.stages.iter().any(|stage| stage.ways[0].lowest(|face| face[pile] > 0).is_some())
    }

    /// The roll on which a point of damage from `pile` is ignored.
    pub fn ignored_on(&self, pile: Pile) -> Option<u32> {
        if pile == Pile::Unsaved { self.feel_no_pain } else { self.mortal_feel_no_pain }
    }
}
