//! The dice on the table, sorted by what happens to them next.

use std::ops::{Add, Index, Sub};

/// In the order in which they are dealt with.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Pile {
    /// Dice for the number of attacks.
    AttackDice,
    ExtraAttackDice,
    Attacks,
    /// Dice for the number of extra hits.
    ExtraHitDice,
    Hits,
    Wounds,
    /// Wounds that meet a different save.
    PiercingWounds,
    /// Dice that may inflict mortal wounds with no attack, or hits that do so with no roll to wound.
    MortalTests,
    /// Dice for the number of mortal wounds.
    MortalDice,
    Unsaved,
    /// Attacks whose damage is mortal wounds, when the target resists them differently from `Unsaved`.
    MortalAttacks,
    Mortal,
}

impl Pile {
    pub const ALL: [Self; 12] = [
        Self::AttackDice,
        Self::ExtraAttackDice,
        Self::Attacks,
        Self::ExtraHitDice,
        Self::Hits,
        Self::Wounds,
        Self::PiercingWounds,
        Self::MortalTests,
        Self::MortalDice,
        Self::Unsaved,
        Self::MortalAttacks,
        Self::Mortal,
    ];
    /// The piles whose sizes an answer reports, by [`Piles::reaching`].
    pub const FUNNEL: [Self; 4] = [Self::Attacks, Self::Hits, Self::Wounds, Self::Unsaved];
    /// The piles that cost the target wounds, in the order in which they are allocated.
    pub const HARMFUL: [Self; 3] = [Self::Unsaved, Self::MortalAttacks, Self::Mortal];

    /// The piles that allow a save.
    pub const SAVED: [Self; 2] = [Self::Wounds, Self::PiercingWounds];
    /// The piles that a mixed unit is dealt, in order.
    pub const LANDING: [Self; 5] =
        [Self::Wounds, Self::PiercingWounds, Self::Unsaved, Self::MortalAttacks, Self::Mortal];

    /// Piles with `count` in this pile alone.
    pub fn of(self, count: u32) -> Piles {
        Piles::default().with(self, count)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piles([u32; Pile::ALL.len()]);

impl Piles {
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
        let attacks = [
            Pile::Attacks,
            Pile::Hits,
            Pile::Wounds,
            Pile::PiercingWounds,
            Pile::MortalTests,
            Pile::Unsaved,
            Pile::MortalAttacks,
        ];
        attacks.into_iter().filter(|&later| later >= pile).map(|later| self[later]).sum()
    }
}

impl Index<Pile> for Piles {
    type Output = u32;

    fn index(&self, pile: Pile) -> &u32 {
        &self.0[pile as usize]
    }
}

impl Add for Piles {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self.0.iter_mut().zip(other.0).for_each(|(count, more)| *count += more);
        self
    }
}

impl Sub for Piles {
    type Output = Self;

    fn sub(mut self, other: Self) -> Self {
        self.0.iter_mut().zip(other.0).for_each(|(count, fewer)| *count -= fewer);
        self
    }
}
