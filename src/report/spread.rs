//! The distribution of one quantity, and where the goal lies in it.

use num_bigint::BigUint;
use num_traits::Zero;

use super::named::{NamedOutcome, Naming};
use super::number::percent;
use crate::exact::{Dist, Fraction, fraction};

/// How much of an outcome's weight also meets the goal.
#[derive(Debug, Clone)]
enum Share {
    None,
    Part(BigUint),
    All,
}

#[derive(Debug, Clone)]
pub struct Spread {
    /// What is counted, in lower case: "damage".
    pub name: String,
    pub dist: Dist,
    /// One for each outcome.
    shares: Vec<Share>,
    /// Present where the outcomes are names, and their numbers only rank them.
    pub naming: Option<Naming>,
}

impl Spread {
    /// `joint` pairs the quantity with whether the goal is met.
    pub fn new(name: impl Into<String>, joint: Dist<(i64, bool)>) -> Self {
        let entries: Vec<_> = joint.iter().collect();
        let shares = entries.chunk_by(|a, b| a.0.0 == b.0.0).map(|outcome| match outcome {
            [_, (_, met)] => Share::Part((*met).clone()),
            [((_, true), _)] => Share::All,
            _ => Share::None,
        });
        Self { name: name.into(), shares: shares.collect(), dist: joint.map(|&(outcome, _)| outcome), naming: None }
    }

    /// For a goal that depends on the quantity alone.
    pub fn with_goal(name: impl Into<String>, dist: Dist, met: impl Fn(i64) -> bool) -> Self {
        let shares = dist.outcomes().map(|&outcome| if met(outcome) { Share::All } else { Share::None });
        Self { name: name.into(), shares: shares.collect(), dist, naming: None }
    }

    /// An outcome as JSON and CSV write it.
    pub fn key(&self, outcome: i64) -> String {
        let named = self.naming.iter().flat_map(|naming| &naming.outcomes).find(|named| named.rank == outcome);
        named.map_or_else(|| outcome.to_string(), |named| named.name.to_owned())
    }

    /// The named outcomes that can happen, best first, each with its chance.
    pub(super) fn possible_names(&self) -> impl Iterator<Item = (&NamedOutcome, Fraction)> {
        let outcomes = self.naming.iter().flat_map(|naming| &naming.outcomes);
        let chances = outcomes.map(|named| (named, self.dist.chance(|&rank| rank == named.rank)));
        chances.filter(|(_, chance)| !chance.is_zero())
    }

    /// Each outcome with its weight, and with the part of that which meets the goal.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = (i64, &BigUint, &BigUint)> {
        static NONE: BigUint = BigUint::ZERO;
        self.dist.iter().zip(&self.shares).map(|((&outcome, weight), share)| match share {
            Share::None => (outcome, weight, &NONE),
            Share::Part(part) => (outcome, weight, part),
            Share::All => (outcome, weight, weight),
        })
    }

    /// The quantity together with whether the goal is met.
    pub fn joint(&self) -> Dist<(i64, bool)> {
        let parts = |(outcome, weight, met): (i64, &BigUint, &BigUint)| {
            [((outcome, false), weight - met), ((outcome, true), met.clone())]
        };
        Dist::weighted(self.rows().flat_map(parts))
    }

    pub fn goal_chance(&self) -> Fraction {
        let met = self.rows().fold(BigUint::zero(), |sum, (_, _, met)| sum + met);
        fraction(met, self.dist.denominator())
    }

    /// The outcomes from the 10th percentile to the 90th.
    pub fn likely_range(&self) -> (i64, i64) {
        (self.dist.quantile(1, 10), self.dist.quantile(9, 10))
    }

    /// "likely 4 to 10 (85%)".
    pub(super) fn likely_words(&self) -> String {
        let (low, high) = self.likely_range();
        let chance = percent(&self.dist.chance(|outcome| (low..=high).contains(outcome)));
        if low == high { format!("likely {low} ({chance})") } else { format!("likely {low} to {high} ({chance})") }
    }
}
