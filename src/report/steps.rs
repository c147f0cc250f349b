//! A line that is steps taken in order, each of which may be its last.

use num_traits::One;

use super::number::{decimal, percent};
use crate::exact::Fraction;

/// A longer line is told by a sample of its steps.
const MOST_IN_WORDS: usize = 10;

#[derive(Debug, Clone)]
pub struct StepOdds {
    /// What is rolled: "dodge on 3+". Like steps have one name wherever they stand.
    pub name: String,
    /// The chance that all the steps before it are done.
    pub reached: Fraction,
    pub done: Fraction,
}

/// There is at least one.
#[derive(Debug, Clone)]
pub struct Steps(Vec<StepOdds>);

impl Steps {
    /// From each step's name, and the chance that it is done.
    pub fn new(steps: impl IntoIterator<Item = (String, Fraction)>) -> Self {
        let mut reached = Fraction::one();
        let step = |(name, done): (String, Fraction)| StepOdds {
            name,
            reached: std::mem::replace(&mut reached, done.clone()),
            done,
        };
        Self(steps.into_iter().map(step).collect())
    }

    pub fn each(&self) -> &[StepOdds] {
        &self.0
    }

    pub fn are_several(&self) -> bool {
        self.0.len() > 1
    }

    pub fn all_done(&self) -> &Fraction {
        &self.0[self.0.len() - 1].done
    }

    pub fn mean_done(&self) -> Fraction {
        self.0.iter().map(|step| &step.done).sum()
    }

    /// The step of `self` for each of `other`'s, if the two have the same steps in any order.
    pub fn in_order_of(&self, other: &Self) -> Option<Vec<&StepOdds>> {
        let mut left: Vec<&StepOdds> = self.0.iter().collect();
        let mut matched = Vec::new();
        for step in &other.0 {
            matched.push(left.remove(left.iter().position(|own| own.name == step.name)?));
        }
        left.is_empty().then_some(matched)
    }

    /// Up to `most` steps, evenly spread from the first to the last, each with its number.
    pub fn sample(&self, most: usize) -> impl Iterator<Item = (usize, &StepOdds)> {
        let (count, shown) = (self.0.len(), self.0.len().min(most));
        let places = (0..shown).map(move |row| row * (count - 1) / (shown - 1).max(1));
        places.map(|place| (place + 1, &self.0[place]))
    }

    /// "Chance to reach: dodge on 3+ (100%) → rush on 2+ (66.7%) → the end (55.6%)".
    pub(super) fn reached_words(&self) -> String {
        format!("Chance to reach: {} → the end ({})", self.in_words(|step| &step.reached), percent(self.all_done()))
    }

    pub(super) fn done_words(&self) -> String {
        format!("Done: {}", self.in_words(|step| &step.done))
    }

    pub(super) fn mean_words(&self) -> String {
        format!("{} of {} steps done on average", decimal(&self.mean_done()), self.0.len())
    }

    fn in_words(&self, chance: fn(&StepOdds) -> &Fraction) -> String {
        let words = |(number, step): (usize, &StepOdds)| match self.0.len() {
            ..=MOST_IN_WORDS => format!("{} ({})", step.name, percent(chance(step))),
            _ => format!("step {number} ({})", percent(chance(step))),
        };
        self.sample(MOST_IN_WORDS).map(words).collect::<Vec<_>>().join(" → ")
    }
}
