//! One pool, rolled and modified until it is final.

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::dice::{Pool, Tally};
use super::layers::{Layers, Outline};
use super::moves::{PoolMove, PoolPosition};
use super::phases::{Phases, StageEndings};
use super::policy::Decided;
use super::rerolls::{self, Rerolls};
use super::{layout, straight};
use crate::exact::{Budget, Dist, Exhausted, Rows, cost, limbs};

/// With fewer dice than this, all the moves are as quickly listed.
const FEWEST_SHORTLISTED: u8 = 5;

enum Method {
    /// Nobody has a choice, so the chance of each ending and tally is known.
    Straight(Dist<(usize, Tally)>),
    Layered(Layers),
    Rerolls(Box<Rerolls>),
}

pub struct Stage {
    pub phases: Phases,
    pub opening: PoolPosition,
    pub endings: StageEndings,
    method: Method,
    rolls: u32,
}

/// The best play of a stage, for one set of scores at its endings.
pub struct Policy {
    /// The score of the opening position.
    pub score: Vec<u64>,
    decided: Decided,
    rerolled: Option<rerolls::Solved>,
}

impl Policy {
    /// What [`Stage::outcomes`] gives, if that was worked out along with it.
    pub fn known_outcomes(&self) -> Option<&Dist<(usize, Tally)>> {
        self.rerolled.as_ref().map(|solved| &solved.outcomes)
    }

    fn of_rerolls(&self) -> &rerolls::Solved {
        self.rerolled.as_ref().expect("a policy is used with the stage that made it")
    }
}

impl Stage {
    pub fn new(phases: Phases, pool: Pool, budget: &Budget) -> Result<Self, Exhausted> {
        let (opening, mut endings) = (PoolPosition::opening(pool), StageEndings::default());
        let method = match straight::tallies(&phases, pool, budget)? {
            Some((last, tallies)) => {
                let ended = tallies
                    .iter()
                    .map(|(&tally, weight)| ((endings.add(last, tally, &phases.tallying), tally), weight.clone()));
                Method::Straight(Dist::weighted(ended).held(budget)?)
            }
            None => match Rerolls::new(&phases, pool, rerolls::FEWEST_POOLS, &mut endings, budget)? {
                Some(rerolls) => Method::Rerolls(Box::new(rerolls)),
                None => Method::Layered(layout::lay_out(&phases, pool, &mut endings, budget)?),
            },
        };
        let rolls = match &method {
            Method::Straight(tallies) => dice_for(tallies.denominator(), phases.tallying.dice.base()),
            Method::Layered(layers) => layers.rolls() as u32,
            Method::Rerolls(rerolls) => rerolls.rolls(),
        };
        Ok(Self { phases, opening, endings, method, rolls })
    }

    /// Stages with the same one have the same best play for the same scores. Only layers have one.
    pub fn outline(&self) -> Option<Outline<'_>> {
        match &self.method {
            Method::Layered(layers) => Some(layers.outline(&self.opening)),
            Method::Straight(_) | Method::Rerolls(_) => None,
        }
    }

    /// The most dice that can be rolled in it.
    pub fn rolls(&self) -> u32 {
        self.rolls
    }

    /// The bits that a score needs above its own, to be summed over a die's sides.
    pub fn spare_bits(&self) -> usize {
        self.phases.tallying.dice.base().next_power_of_two().ilog2() as usize
    }

    /// The work of one [`Self::solve`] with scores of `width` limbs.
    pub fn work(&self, width: usize) -> u64 {
        match &self.method {
            Method::Straight(tallies) => {
                tallies.len() as u64 * cost::add(tallies.bits())
                    + self.endings.all.len() as u64 * (100 + cost::multiply(tallies.bits(), 64 * width as u64))
            }
            Method::Layered(layers) => layers.work(width),
            Method::Rerolls(rerolls) => rerolls.least_work(),
        }
    }

    /// `scores` has a row for each ending, made of `lanes` of so many bits, the lowest first.
    pub fn solve(&self, scores: &Rows, lanes: &[usize], budget: &Budget) -> Result<Policy, Exhausted> {
        budget.spend(1, self.work(scores.width()))?;
        match &self.method {
            Method::Straight(tallies) => {
                let mut weights = vec![BigUint::ZERO; self.endings.all.len()];
                tallies.iter().for_each(|((ending, _), weight)| weights[*ending] += weight);
                let weighted = weights.iter().enumerate().map(|(row, weight)| limbs::to_big(scores.row(row)) * weight);
                let mut score = vec![0; scores.width()];
                limbs::set(&mut score, &(weighted.sum::<BigUint>() / tallies.denominator()));
                Ok(Policy { score, decided: Decided::default(), rerolled: None })
            }
            Method::Layered(layers) => {
                budget.hold(1, layers.bytes(scores.width()))?;
                let decided = layers.decide(scores);
                let score = layers.score(&decided, layers.place(&self.opening), budget)?.to_vec();
                Ok(Policy { score, decided, rerolled: None })
            }
            Method::Rerolls(rerolls) => {
                let (score, solved) = rerolls.solve(scores, lanes, budget)?;
                Ok(Policy { score, decided: Decided::default(), rerolled: Some(solved) })
            }
        }
    }

    /// The chance of each ending and tally under `policy`.
    pub fn outcomes(&self, policy: &Policy, budget: &Budget) -> Result<Dist<(usize, Tally)>, Exhausted> {
        match &self.method {
            Method::Straight(tallies) => Ok(tallies.clone()),
            Method::Layered(layers) => layers.flow(&policy.decided, layers.place(&self.opening), budget),
            Method::Rerolls(_) => Ok(policy.of_rerolls().outcomes.clone()),
        }
    }

    /// As [`Self::ranked`], but of a large pool's thousands of moves it has only the best and a few for each use.
    pub fn shortlist(
        &self,
        position: &PoolPosition,
        policy: &Policy,
        budget: &Budget,
    ) -> Result<Vec<(PoolMove, Vec<u64>)>, Exhausted> {
        if let Method::Layered(layers) = &self.method
            && position.pool.size() >= FEWEST_SHORTLISTED
        {
            let path = layers.path(position, &policy.decided);
            let moves = self.phases.moves_among(position, |pool| layers.taken_along(&path, pool), budget)?;
            if moves.len() > 1 {
                return layers.rank(moves, (self.phases.chooser(position), &path), &policy.decided, budget);
            }
        }
        self.ranked(position, policy, budget)
    }

    /// The moves at `position` with their scores, the one that `policy` makes first. A move that
    /// nobody chooses has no score.
    pub fn ranked(
        &self,
        position: &PoolPosition,
        policy: &Policy,
        budget: &Budget,
    ) -> Result<Vec<(PoolMove, Vec<u64>)>, Exhausted> {
        let moves = self.phases.moves(position, budget)?;
        match &self.method {
            Method::Layered(layers) if moves.len() > 1 => {
                let path = layers.path(position, &policy.decided);
                layers.rank(moves, (self.phases.chooser(position), &path), &policy.decided, budget)
            }
            Method::Rerolls(rerolls) if moves.len() > 1 => rerolls.rank(moves, position, policy.of_rerolls(), budget),
            _ => Ok(moves.into_iter().map(|only| (only, Vec::new())).collect()),
        }
    }
}

/// The lowest power of `base` that `denominator` goes into.
fn dice_for(denominator: &BigUint, base: u64) -> u32 {
    let (mut dice, mut power) = (0, BigUint::one());
    while !(&power % denominator).is_zero() {
        (dice, power) = (dice + 1, power * base);
    }
    dice
}
