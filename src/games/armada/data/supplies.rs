//! What a ship can use in only one of its attacks.

use super::cards::{CARDS, Card, When};

/// A set of them: the Concentrate Fire command, and each card that is spent by its use.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Supplies(u32);

impl Supplies {
    pub const NONE: Self = Self(0);
    const CONCENTRATE_FIRE: Self = Self(1);

    /// What is used up by a clause of `card` that has these conditions.
    pub fn used_by(card: &Card, when: &[When]) -> Self {
        if when.contains(&When::Commanded) {
            return Self::CONCENTRATE_FIRE;
        }
        if !when.contains(&When::Unspent) {
            return Self::NONE;
        }
        let earlier = CARDS.iter().take_while(|other| !std::ptr::eq(*other, card));
        let spendable = earlier.filter(|other| other.deeds().any(|(when, _)| when.contains(&When::Unspent)));
        Self(2 << spendable.count())
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn among(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn overlap(self, other: Self) -> bool {
        self.among(other) != Self::NONE
    }
}
