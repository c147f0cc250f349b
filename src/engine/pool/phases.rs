//! The turns that a pool can go through, and the ways in which it can end.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::act::{Act, Chooser, Turn, Use};
use super::dice::{Pool, Tally, Tallying};
use crate::exact::{Budget, Exhausted};

/// Making one use, with its words and acts.
const USE_WORK: u64 = 900;
const USE_BYTES: u64 = 500;

/// A stage's turns, with phases as numbers. It opens in phase 0.
pub struct Phases {
    pub turns: Vec<Option<Turn<usize>>>,
    pub tallying: Tallying,
}

impl Phases {
    /// Follows `turn` from `opening`, and also returns the phases that the numbers stand for.
    pub fn explore<P: Clone + Eq + Hash>(
        opening: P,
        tallying: Tallying,
        turn: impl Fn(&P) -> Option<Turn<P>>,
        budget: &Budget,
    ) -> Result<(Self, Vec<P>), Exhausted> {
        let mut numbers = FxHashMap::from_iter([(opening.clone(), 0)]);
        let (mut phases, mut turns) = (vec![opening], Vec::new());
        while let Some(phase) = phases.get(turns.len()) {
            let Some(Turn { chooser, uses }) = turn(phase) else {
                turns.push(None);
                continue;
            };
            budget.spend(uses.len(), USE_WORK)?;
            budget.hold(uses.len(), USE_BYTES)?;
            let numbered = uses.into_iter().map(|Use { card, telling, acts, next }| {
                let next = *numbers.entry(next).or_insert_with_key(|next| {
                    phases.push(next.clone());
                    phases.len() - 1
                });
                Use { card, telling, acts, next }
            });
            turns.push(Some(Turn { chooser, uses: numbered.collect() }));
        }
        Ok((Self { turns, tallying }, phases))
    }

    /// Only the `turn` of `phase`, with a number for each phase that it leads to.
    pub fn of_one_turn<P>(phase: P, turn: Option<Turn<P>>, tallying: Tallying) -> (Self, Vec<P>) {
        let mut phases = vec![phase];
        let turn = turn.map(|Turn { chooser, uses }| {
            let numbered = uses.into_iter().map(|Use { card, telling, acts, next }| {
                phases.push(next);
                Use { card, telling, acts, next: phases.len() - 1 }
            });
            Turn { chooser, uses: numbered.collect() }
        });
        (Self { turns: vec![turn], tallying }, phases)
    }

    pub(super) fn acts(&self) -> impl Iterator<Item = &Act> {
        self.turns.iter().flatten().flat_map(|turn| &turn.uses).flat_map(|each| &each.acts)
    }

    /// Whether either side can ever have more than one move.
    pub fn offer_choice(&self) -> bool {
        let is_open = |turn: &Turn<usize>| turn.uses.len() > 1 || turn.uses.iter().any(|only| !only.acts.is_empty());
        self.turns.iter().flatten().any(|turn| turn.chooser != Chooser::Habit && is_open(turn))
    }

    /// What `pool` adds up to, as far as side figures care.
    pub fn tally(&self, pool: Pool) -> Tally {
        pool.tally(&self.tallying.worth).capped(self.tallying.figure_caps)
    }
}

/// The ways in which a stage can end: a last phase, and a tally as far as it matters to what follows.
#[derive(Default)]
pub struct StageEndings {
    pub all: Vec<(usize, Tally)>,
    places: FxHashMap<(usize, Tally), usize>,
}

impl StageEndings {
    pub(super) fn add(&mut self, phase: usize, tally: Tally, tallying: &Tallying) -> usize {
        *self.places.entry((phase, tally.capped(tallying.caps))).or_insert_with_key(|ending| {
            self.all.push(*ending);
            self.all.len() - 1
        })
    }
}
