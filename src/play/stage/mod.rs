//! One pool, rolled and modified until it is final.

mod grid;
mod layers;
mod layout;
mod moves;
mod policy;
mod straight;

use std::hash::Hash;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use self::layers::Layers;
pub use self::moves::{Change, Move, Position};
use self::policy::Decided;
use super::column::{self, Column};
use super::dice::SIDE_BITS;
use super::{Act, Pool, Reading, Tally, Turn, Use};
use crate::exact::{Budget, Dist, Exhausted, cost};

/// Making one use, with its words and acts.
const USE_WORK: u64 = 900;
const USE_BYTES: u64 = 500;

/// A stage's turns, with phases as numbers. It opens in phase 0.
pub struct Rules {
    pub turns: Vec<Option<Turn<usize>>>,
    pub reading: Reading,
}

impl Rules {
    /// Follows `turn` from `opening`, and also returns the phases that the numbers stand for.
    pub fn explore<P: Clone + Eq + Hash>(
        opening: P,
        reading: Reading,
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
            let numbered = uses.into_iter().map(|Use { name, words, acts, next }| {
                let next = *numbers.entry(next).or_insert_with_key(|next| {
                    phases.push(next.clone());
                    phases.len() - 1
                });
                Use { name, words, acts, next }
            });
            turns.push(Some(Turn { chooser, uses: numbered.collect() }));
        }
        Ok((Self { turns, reading }, phases))
    }

    fn acts(&self) -> impl Iterator<Item = &Act> {
        self.turns.iter().flatten().flat_map(|turn| &turn.uses).flat_map(|each| &each.acts)
    }

    /// What `pool` adds up to, as far as side figures care.
    pub fn tally(&self, pool: Pool) -> Tally {
        pool.tally(&self.reading.worth).capped(self.reading.figure_caps)
    }
}

/// The ways in which a stage can end: a last phase, and a tally as far as it matters to what follows.
#[derive(Default)]
pub struct Endings {
    pub all: Vec<(usize, Tally)>,
    places: FxHashMap<(usize, Tally), usize>,
}

impl Endings {
    fn add(&mut self, phase: usize, tally: Tally, reading: &Reading) -> usize {
        *self.places.entry((phase, tally.capped(reading.caps))).or_insert_with_key(|ending| {
            self.all.push(*ending);
            self.all.len() - 1
        })
    }
}

enum Method {
    /// Nobody has a choice, so the chance of each ending and tally is known.
    Straight(Dist<(usize, Tally)>),
    Layered(Layers),
}

pub struct Stage {
    pub rules: Rules,
    pub opening: Position,
    pub endings: Endings,
    method: Method,
}

/// The best play of a stage, for one set of scores at its endings.
pub struct Policy {
    /// The score of the opening position.
    pub score: Vec<u64>,
    decided: Decided,
}

impl Stage {
    pub fn new(rules: Rules, pool: Pool, budget: &Budget) -> Result<Self, Exhausted> {
        let (opening, mut endings) = (Position::opening(pool), Endings::default());
        let method = match straight::tallies(&rules, pool, budget)? {
            Some((last, tallies)) => {
                let ended = tallies
                    .iter()
                    .map(|(&tally, weight)| ((endings.add(last, tally, &rules.reading), tally), weight.clone()));
                Method::Straight(Dist::weighted(ended).held(budget)?)
            }
            None => Method::Layered(layout::lay_out(&rules, pool, &mut endings, budget)?),
        };
        Ok(Self { rules, opening, endings, method })
    }

    /// The most dice that can be rolled in it.
    pub fn rolls(&self) -> usize {
        match &self.method {
            Method::Straight(tallies) => (tallies.bits() as usize - 1).div_ceil(SIDE_BITS),
            Method::Layered(layers) => layers.rolls(),
        }
    }

    /// The work of one [`Self::solve`] with scores of `width` limbs.
    pub fn work(&self, width: usize) -> u64 {
        match &self.method {
            Method::Straight(tallies) => {
                tallies.len() as u64 * cost::add(tallies.bits())
                    + self.endings.all.len() as u64 * (100 + cost::multiply(tallies.bits(), 64 * width as u64))
            }
            Method::Layered(layers) => layers.work(width),
        }
    }

    /// `scores` has a row for each ending.
    pub fn solve(&self, scores: &Column, budget: &Budget) -> Result<Policy, Exhausted> {
        budget.spend(1, self.work(scores.width()))?;
        match &self.method {
            Method::Straight(tallies) => {
                let mut weights = vec![BigUint::ZERO; self.endings.all.len()];
                tallies.iter().for_each(|((ending, _), weight)| weights[*ending] += weight);
                let weighted = weights.iter().enumerate().map(|(row, weight)| column::to_big(scores.row(row)) * weight);
                let mut score = vec![0; scores.width()];
                column::set(&mut score, &(weighted.sum::<BigUint>() >> (tallies.bits() - 1)));
                Ok(Policy { score, decided: Decided::default() })
            }
            Method::Layered(layers) => {
                budget.hold(1, layers.bytes(scores.width()))?;
                let decided = layers.decide(scores);
                Ok(Policy { score: decided.score(layers.place(&self.opening)).to_vec(), decided })
            }
        }
    }

    /// The chance of each ending and tally under `policy`. The denominator is a power of two.
    pub fn outcomes(&self, policy: &Policy, budget: &Budget) -> Result<Dist<(usize, Tally)>, Exhausted> {
        match &self.method {
            Method::Straight(tallies) => Ok(tallies.clone()),
            Method::Layered(layers) => layers.flow(&policy.decided, layers.place(&self.opening), budget),
        }
    }

    /// The place among the endings of a position whose dice are final.
    pub fn ending(&self, position: &Position) -> usize {
        self.endings.places[&(position.phase(), self.rules.tally(position.pool).capped(self.rules.reading.caps))]
    }

    /// The moves at `position` with their scores, the one that `policy` makes first. A move that
    /// nobody chooses has no score.
    pub fn ranked(
        &self,
        position: &Position,
        policy: &Policy,
        budget: &Budget,
    ) -> Result<Vec<(Move, Vec<u64>)>, Exhausted> {
        let moves = self.rules.moves(position, budget)?;
        match &self.method {
            Method::Layered(layers) if moves.len() > 1 => {
                Ok(layers.rank(moves, position, self.rules.chooser(position), &policy.decided))
            }
            _ => Ok(moves.into_iter().map(|only| (only, Vec::new())).collect()),
        }
    }
}
