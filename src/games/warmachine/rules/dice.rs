//! The three kinds of roll, and how their dice are read.

use std::fmt;

use crate::engine::{Die, Handful, PlainThrow};

pub const SIDES: u8 = 6;
pub const TOUGH_NEEDS: u8 = 5;

/// The dice of one roll.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Hand {
    pub kept: u8,
    /// Whether one further die is rolled, and the lowest of them all dropped.
    pub drops_lowest: bool,
}

impl Hand {
    pub fn plus(self, dice: u8) -> Self {
        Self { kept: self.kept + dice, ..self }
    }

    pub fn rolled(self) -> u8 {
        self.kept + u8::from(self.drops_lowest)
    }
}

impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}d6{}", self.rolled(), if self.drops_lowest { " less the lowest" } else { "" })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Strike {
    Miss,
    Hit,
    Critical,
}

impl Strike {
    pub fn is_hit(self) -> bool {
        self != Self::Miss
    }

    pub fn name(self) -> &'static str {
        ["miss", "hit", "critical hit"][self as usize]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Toss {
    /// The kept dice hit when they total `needs` or more.
    Attack {
        hand: Hand,
        needs: i32,
    },
    Damage(Hand),
    Tough,
}

/// All that the rules take from the faces of a throw.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fall {
    Attack(Strike),
    Total(u8),
    Tough { survives: bool },
}

impl Toss {
    pub fn hand(self) -> Hand {
        match self {
            Self::Attack { hand, .. } | Self::Damage(hand) => hand,
            Self::Tough => Hand { kept: 1, drops_lowest: false },
        }
    }
}

impl PlainThrow for Toss {
    type Reading = Fall;

    fn dice(&self) -> Vec<Handful> {
        vec![Die::D6.times(self.hand().rolled())]
    }

    fn read(&self, faces: &[u8]) -> Fall {
        let kept = &faces[usize::from(self.hand().drops_lowest)..];
        let total: u8 = kept.iter().sum();
        let all = |face| kept.iter().all(|&shown| shown == face);
        match *self {
            Self::Attack { needs, .. } => {
                let hits = !all(1) && (i32::from(total) >= needs || (all(SIDES) && kept.len() > 1));
                let matched = kept.windows(2).any(|pair| pair[0] == pair[1]);
                Fall::Attack(match (hits, matched) {
                    (false, _) => Strike::Miss,
                    (true, false) => Strike::Hit,
                    (true, true) => Strike::Critical,
                })
            }
            Self::Damage(_) => Fall::Total(total),
            Self::Tough => Fall::Tough { survives: total >= TOUGH_NEEDS },
        }
    }
}
