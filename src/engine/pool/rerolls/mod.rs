//! Best play for a large pool that is rolled and then only ever rerolled, some dice at a time, by the attacker.
//!
//! The general layers would do, but such a pool allows three savings, each worth several times:
//!
//! - `narrowing` divides out of the scores all that they have in common, which leaves a few limbs of dozens;
//! - `takings` leaves out each reroll that keeps a worse die than one of the same colour that it takes;
//! - `bins` forgets the colour of a die that can never be rerolled.
//!
//! `plan` recognises such a stage. `backward` then scores every pool in every phase, `forward` follows the best moves
//! from the opening, and `ranking` values any move, pruned or not, from the scores of the pools that it can lead to.
//! Both passes move one die at a time, by a `landing`.

mod backward;
mod bins;
mod forward;
mod landing;
mod narrowing;
mod plan;
mod ranking;
mod takings;
mod tallies;
#[cfg(test)]
mod tests;

use self::backward::Decisions;
use self::bins::Bins;
use self::narrowing::Narrowing;
use self::plan::Plan;
use self::tallies::Tallies;
use super::dice::{Pool, Tally};
use super::phases::{Phases, StageEndings};
use crate::exact::{Budget, Dist, Exhausted, Rows, limbs};

/// With fewer pools than this, the general layers are as quick.
pub const FEWEST_POOLS: usize = 100;

pub struct Rerolls {
    bins: Bins,
    plan: Plan,
    tallies: Tallies,
}

/// The best play, for one set of scores at the endings.
pub struct Solved {
    narrowing: Narrowing,
    decisions: Decisions,
    /// The chance of each ending and tally.
    pub outcomes: Dist<(usize, Tally)>,
}

impl Rerolls {
    /// `None`, with nothing added to `endings`, if the stage is of another shape or has fewer than `fewest_pools`.
    pub fn new(
        phases: &Phases,
        pool: Pool,
        fewest_pools: usize,
        endings: &mut StageEndings,
        budget: &Budget,
    ) -> Result<Option<Self>, Exhausted> {
        let Some(shape) = plan::shape(phases, pool) else { return Ok(None) };
        let Some(mut bins) = Bins::new(&phases.tallying, &shape.dice) else { return Ok(None) };
        if bins.pools() < fewest_pools {
            return Ok(None);
        }
        let plan = Plan::new(phases, shape.first_phase, &bins, budget)?;
        budget.foresee_items(1, plan.load.work(1, 1), plan.load.bytes(1))?;
        bins.prepare(budget)?;
        let tallies = Tallies::new(phases, &bins, endings, budget)?;
        Ok(Some(Self { bins, plan, tallies }))
    }

    /// The most dice that can be rolled.
    pub fn rolls(&self) -> u32 {
        self.plan.most_rerolled + self.bins.dice_to_roll()
    }

    /// The least that [`Self::solve`] takes, for its caller to pay. It pays for the rest once it has narrowed the scores.
    pub fn least_work(&self) -> u64 {
        self.plan.load.work(1, 1)
    }

    /// `scores` has a row for each ending, made of lanes of so many bits, the lowest first. Gives the score of the
    /// opening too.
    pub fn solve(&self, scores: &Rows, lanes: &[usize], budget: &Budget) -> Result<(Vec<u64>, Solved), Exhausted> {
        let (narrowing, narrow) = Narrowing::new(scores, lanes, self.bins.sides, self.plan.most_rerolled, budget)?;
        let decisions = self.decide(narrow, budget)?;
        let outcomes = budget.scratch(|| self.follow(&decisions, budget))?;

        let weight_width = outcomes.bits().div_ceil(64) as usize;
        budget.spend(outcomes.len(), 40 + (2 * weight_width * scores.width()) as u64)?;
        let (mut sum, mut weight) = (vec![0; scores.width() + weight_width], vec![0; weight_width]);
        for (&(ending, _), chance) in outcomes.iter() {
            limbs::set(&mut weight, chance);
            limbs::add_product(&mut sum, scores.row(ending), &weight);
        }
        let mut score = vec![0; scores.width()];
        limbs::set(&mut score, &(limbs::to_big(&sum) / outcomes.denominator()));
        Ok((score, Solved { narrowing, decisions, outcomes }))
    }
}
