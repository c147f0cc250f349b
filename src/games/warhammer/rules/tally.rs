//! The dice on the table, sorted by what happens to them next.

use std::ops::{Add, Index, Sub};

/// In the order in which they are dealt with.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Pile {
    /// Dice for the number of attacks.
    AttackDice,
    RapidFireDice,
    Attacks,
    /// Dice for the number of extra hits.
    SustainDice,
    Hits,
    Wounds,
    /// Wounds with a different AP.
    RendingWounds,
    /// Dice that may inflict mortal wounds with no attack.
    MortalTests,
    /// Dice for the number of mortal wounds.
    MortalDice,
    Unsaved,
    /// Devastating Wounds, when the target resists them differently from `Unsaved`.
    Devastating,
    Mortal,
}

impl Pile {
    /// The piles whose sizes an answer reports, by [`Tally::reaching`].
    pub const FUNNEL: [Self; 4] = [Self::Attacks, Self::Hits, Self::Wounds, Self::Unsaved];
    /// The piles that cost the target wounds, in the order in which they are allocated.
    pub const HARMFUL: [Self; 3] = [Self::Unsaved, Self::Devastating, Self::Mortal];

    /// A tally of `count` in this pile alone.
    pub fn of(self, count: u32) -> Tally {
        Tally::default().with(self, count)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tally([u32; Pile::Mortal as usize + 1]);

impl Tally {
    pub fn with(mut self, pile: Pile, count: u32) -> Self {
        self.0[pile as usize] = count;
        self
    }

    pub fn times(self, copies: u32) -> Self {
        Self(self.0.map(|count| count * copies))
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Whether no pile is smaller than it is in `other`.
    pub fn covers(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(ours, theirs)| ours >= theirs)
    }

    /// How many attacks have got at least as far as `pile`.
    pub fn reaching(&self, pile: Pile) -> u32 {
        let attacks = [Pile::Attacks, Pile::Hits, Pile::Wounds, Pile::RendingWounds, Pile::Unsaved, Pile::Devastating];
        attacks.into_iter().filter(|&later| later >= pile).map(|later| self[later]).sum()
    }
}

impl Index<Pile> for Tally {
    type Output = u32;

    fn index(&self, pile: Pile) -> &u32 {
        &self.0[pile as usize]
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self.0.iter_mut().zip(other.0).for_each(|(count, more)| *count += more);
        self
    }
}

impl Sub for Tally {
    type Output = Self;

    fn sub(mut self, other: Self) -> Self {
        self.0.iter_mut().zip(other.0).for_each(|(count, fewer)| *count -= fewer);
        self
    }
}
