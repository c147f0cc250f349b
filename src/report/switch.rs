//! A fact or an ability that would change an answer, and by how much.

use std::hash::BuildHasher;

use num_traits::{Signed, Zero};
use rustc_hash::FxBuildHasher;

use super::number::{decimal, percent};
use crate::exact::Fraction;

#[derive(Debug, Clone)]
pub struct SwitchOffer {
    pub label: String,
    /// The line that asks the question with it.
    pub line: String,
    /// `None` if there was no time to work it out.
    pub change: Option<Change>,
}

/// What the number that an answer leads with would become.
#[derive(Debug, Clone)]
pub struct Change {
    pub from: Fraction,
    pub to: Fraction,
    pub is_chance: bool,
    /// What follows the number: "models slain on average".
    pub words: String,
}

impl SwitchOffer {
    /// A short text by which the switch with that `line` is told from the others of its answer.
    pub fn key_of(line: &str) -> String {
        format!("{:x}", FxBuildHasher.hash_one(line))
    }
}

impl Change {
    pub fn is_none(&self) -> bool {
        self.size().is_zero()
    }

    pub fn size(&self) -> Fraction {
        (&self.to - &self.from).abs()
    }

    fn number(&self, value: &Fraction) -> String {
        if self.is_chance { percent(value) } else { decimal(value) }
    }

    /// "+0.42".
    pub fn signed(&self) -> String {
        format!("{}{}", if self.to < self.from { "−" } else { "+" }, self.number(&self.size()))
    }

    /// "+0.42, for 3.1 models slain on average".
    pub fn in_full(&self) -> String {
        format!("{}, for {} {}", self.signed(), self.number(&self.to), self.words)
    }
}
