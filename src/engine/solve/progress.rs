//! How far a goal has come, as far as the goal can tell.
//!
//! Under `for 3+ and crit`, totals of 5 damage and a hit are the progress "3 damage". The solver tells positions apart
//! by their state and their progress, so a game's states need not remember what only the goal cares about.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::engine::gain::Gain;
use crate::engine::rules::{GainOf, Rules};
use crate::line::Demand;

/// The part of `totals` that the goal asks about. Of the counts that a goal compares, only net damage falls.
pub fn progress<R: Rules>(rules: &R, totals: &GainOf<R>) -> GainOf<R> {
    let (goal, mut progress) = (rules.goal(), Gain::default());
    for demand in goal.demands() {
        match *demand {
            Demand::Event(event) | Demand::Never(event) => progress.mark_if(event, totals.has(event)),
            Demand::Count(count, _) if progress.amount(count) == 0 => {
                let can_fall = rules.exchange().is_some_and(|tolls| tolls.net == Some(count));
                let most = if can_fall { i64::MAX } else { goal.settled_at(count).into() };
                progress.add(count, totals.amount(count).min(most));
            }
            Demand::Count(..) => {}
        }
    }
    progress
}

/// A place in a [`Gains`].
pub type GainId = u32;

/// Every different gain and progress of a line, so that the graph holds only their numbers.
pub struct Gains<R: Rules> {
    all: IndexSet<GainOf<R>, FxBuildHasher>,
    /// For each, whether it brings the goal on.
    bears_on_goal: Vec<bool>,
    /// The progress that follows a progress and a gain.
    sums: FxHashMap<(GainId, GainId), GainId>,
}

impl<R: Rules> Gains<R> {
    const NOTHING: GainId = 0;

    pub fn new() -> Self {
        Self { all: IndexSet::from_iter([Gain::default()]), bears_on_goal: vec![false], sums: FxHashMap::default() }
    }

    pub fn number(&mut self, rules: &R, gain: GainOf<R>) -> GainId {
        if gain.is_empty() {
            return Self::NOTHING;
        }
        let (place, is_new) = self.all.insert_full(gain);
        if is_new {
            self.bears_on_goal.push(!progress(rules, &self.all[place]).is_empty());
        }
        place as GainId
    }

    pub fn progress_after(&mut self, rules: &R, before: GainId, gain: GainId) -> GainId {
        if !self.bears_on_goal[gain as usize] {
            return before;
        }
        if let Some(&known) = self.sums.get(&(before, gain)) {
            return known;
        }
        let mut totals = self.get(before).clone();
        totals.merge(self.get(gain));
        let after = self.number(rules, progress(rules, &totals));
        self.sums.insert((before, gain), after);
        after
    }

    /// The number of the progress of `totals`, if it has been met.
    pub fn progress_of(&self, rules: &R, totals: &GainOf<R>) -> Option<GainId> {
        Some(self.all.get_index_of(&progress(rules, totals))? as GainId)
    }

    pub fn get(&self, gain: GainId) -> &GainOf<R> {
        &self.all[gain as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &GainOf<R>> {
        self.all.iter()
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        2 * (self.all.len() * (size_of::<GainOf<R>>() + 16) + self.sums.len() * 16)
    }
}
