//! The few general things that can be done to a pool. Cards and tokens are lists of them.

use std::ops::RangeInclusive;

use super::dice::{DieKind, Face};
use crate::report::Side;

/// No limit on a number of dice.
pub const ANY: u8 = u8::MAX;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Chooser {
    Player(Side),
    /// Takes the first use that is possible, and as many dice as it may, in the order listed.
    Habit,
}

/// What becomes of a die.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Fate {
    Spent,
    Cancelled,
    Rolled(DieKind),
    Shows(Face),
}

type DieOption = (Option<Face>, Fate);

/// The dice of one act meet their fates together. An act that follows a roll must be possible
/// however the dice fall.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Act {
    /// Takes some dice, each of which meets one of the fates listed for its face.
    Pick { fates: Vec<(Face, Fate)>, dice: RangeInclusive<u8> },
    /// Takes every die whose face is listed.
    Every(Vec<(Face, Fate)>),
    /// Brings in new dice, each with one of the fates.
    Add { fates: Vec<Fate>, dice: u8 },
    /// Is possible only if so many dice show these faces.
    Need { faces: Vec<Face>, dice: RangeInclusive<u8> },
}

impl Act {
    pub fn pick(dice: RangeInclusive<u8>, fates: impl IntoIterator<Item = (Face, Fate)>) -> Self {
        Self::Pick { fates: fates.into_iter().collect(), dice }
    }

    pub fn need(dice: RangeInclusive<u8>, faces: impl IntoIterator<Item = Face>) -> Self {
        Self::Need { faces: faces.into_iter().collect(), dice }
    }

    /// What may be done to a die, and to how many, if the act is a choice of dice. A die that is added has no face.
    pub(super) fn options(&self) -> Option<(Vec<DieOption>, RangeInclusive<u8>)> {
        match self {
            Self::Pick { fates, dice } => {
                Some((fates.iter().map(|&(face, fate)| (Some(face), fate)).collect(), dice.clone()))
            }
            Self::Add { fates, dice } => Some((fates.iter().map(|&fate| (None, fate)).collect(), *dice..=*dice)),
            Self::Every(_) | Self::Need { .. } => None,
        }
    }

    /// The fates that this act can give to a die that shows `face`.
    pub(super) fn fates_of(&self, face: Face) -> impl Iterator<Item = Fate> {
        let fates = match self {
            Self::Pick { fates, .. } | Self::Every(fates) => &fates[..],
            Self::Add { .. } | Self::Need { .. } => &[],
        };
        fates.iter().filter(move |(listed, _)| *listed == face).map(|(_, fate)| *fate)
    }
}

/// How a use is put into words.
#[derive(Debug, Clone)]
pub enum Telling {
    /// It is not worth telling.
    Untold,
    /// Always these words: "keep the dice".
    Fixed(String),
    /// What it does to the dice, and then its source in brackets: "reroll 1 red blank (Vader)".
    Changes(String),
    /// What it does to the dice, and then what that is for: "spend 1 red accuracy to lock brace".
    Purpose(String),
}

impl Telling {
    pub fn names_changes(&self) -> bool {
        matches!(self, Self::Changes(_) | Self::Purpose(_))
    }
}

/// One thing that may be done in a turn, and the phase that it leads to.
#[derive(Debug, Clone)]
pub struct Use<P> {
    /// The card or token; `None` for a use that spends nothing.
    pub card: Option<String>,
    pub telling: Telling,
    pub acts: Vec<Act>,
    pub next: P,
}

impl<P> Use<P> {
    pub fn of_card(name: impl Into<String>, acts: Vec<Act>, next: P) -> Self {
        let name = name.into();
        Self { telling: Telling::Changes(name.clone()), card: Some(name), acts, next }
    }

    /// A use that spends nothing, and is not told.
    pub fn free(acts: Vec<Act>, next: P) -> Self {
        Self { card: None, telling: Telling::Untold, acts, next }
    }

    /// The use that does nothing.
    pub fn pass(words: &str, next: P) -> Self {
        Self::free(Vec::new(), next).told(Telling::Fixed(words.to_owned()))
    }

    /// Whether it spends nothing and changes nothing.
    pub fn passes(&self) -> bool {
        self.card.is_none() && self.acts.is_empty()
    }

    pub fn told(self, telling: Telling) -> Self {
        Self { telling, ..self }
    }
}

/// What may be done in one phase of a stage. One of the uses must be possible with any pool, and no
/// chain of uses may lead back to an earlier phase.
#[derive(Debug, Clone)]
pub struct Turn<P> {
    pub chooser: Chooser,
    pub uses: Vec<Use<P>>,
}

impl<P> Turn<P> {
    pub fn of(side: Side, uses: Vec<Use<P>>) -> Self {
        Self { chooser: Chooser::Player(side), uses }
    }

    pub fn forced(only: Use<P>) -> Self {
        Self { chooser: Chooser::Habit, uses: vec![only] }
    }

    /// Goes on to `next` with nothing done.
    pub fn skip(next: P) -> Self {
        Self::forced(Use::free(Vec::new(), next))
    }
}
