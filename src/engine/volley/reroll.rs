//! Which rolls are made again. Attacks, hits, wounds, saves and damage all follow this, in odds and in rolls.

use crate::exact::{Budget, Dist, Exhausted};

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

    pub fn shared_with(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn without(self, face: u32) -> Self {
        Self(self.0 & !(1 << face))
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = u32> {
        (1..=6).filter(move |&face| self.has(face))
    }
}

/// The faces that some dice offer to be rerolled.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Offered {
    pub once: FaceSet,
    /// Those that several dice show. It is kept only where there are two rerolls to spend.
    pub twice: FaceSet,
}

impl Offered {
    pub fn of(once: FaceSet) -> Self {
        Self { once, twice: FaceSet::default() }
    }

    /// What these dice and the `other` ones offer to so many `rerolls`.
    pub fn with(self, other: Self, rerolls: u8) -> Self {
        let twice = self.twice.union(other.twice).union(self.once.shared_with(other.once));
        Self { once: self.once.union(other.once), twice: if rerolls > 1 { twice } else { FaceSet::default() } }
    }

    /// What is still offered once a die that shows `face` has been rerolled.
    pub fn after(self, face: u32) -> FaceSet {
        self.once.without(face).union(self.twice)
    }
}

/// What a player calls a set of rerolled faces.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum RerollKind {
    Ones,
    Failures,
    Fishing,
}

/// A roll is one die, or the dice that together give one weapon's attacks or one attack's damage. It is rerolled whole,
/// and only once.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Reroll {
    Never,
    Faces(FaceSet, RerollKind),
    /// A roll of this or less.
    UpTo(u32),
}

impl Reroll {
    pub(super) fn covers(self, roll: u32) -> bool {
        match self {
            Self::Never => false,
            Self::Faces(faces, _) => faces.has(roll),
            Self::UpTo(highest) => roll <= highest,
        }
    }

    /// The odds of `dice` as they finally lie, each with whether it was rerolled. `roll` says what they come to.
    pub(super) fn odds<T: Ord + Clone>(
        self,
        dice: Dist<T>,
        roll: impl Fn(&T) -> u32,
        budget: &Budget,
    ) -> Result<Dist<(T, bool)>, Exhausted> {
        if self == Self::Never {
            return Ok(dice.map(|fallen| (fallen.clone(), false)));
        }
        let second = dice.mapped(|fallen| (fallen.clone(), true));
        let kept = dice.map(|fallen| (!self.covers(roll(fallen))).then(|| (fallen.clone(), false)));
        kept.and_then(budget, |kept| Ok(kept.clone().map_or_else(|| second.clone(), Dist::certain)))
    }
}
