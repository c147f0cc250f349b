//! Outcomes that are names and not numbers, so that they have an order but no mean.

use crate::exact::Fraction;

#[derive(Debug, Clone)]
pub struct NamedOutcome {
    /// The number that stands for it in a distribution and a roll; higher is better for the asker.
    pub rank: i64,
    /// In lower case; also its key in JSON.
    pub name: &'static str,
    /// What it leads to: "target recoils". Text leaves out an outcome for which this is empty.
    pub meaning: String,
}

#[derive(Debug, Clone)]
pub struct Naming {
    /// Best first, the impossible ones included.
    pub outcomes: Vec<NamedOutcome>,
    /// The chance that stands in for a mean when the line has no goal.
    pub lead_chance: Fraction,
    /// Follows that chance: "to win".
    pub lead_words: String,
}
