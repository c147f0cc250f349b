//! Some of the dice of a [`Rerolling`], as a throw that the solver can weigh and roll.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::rerolls::{Fall, Rerolling};
use super::roll::{kept_faces, roll_dice};
use crate::engine::throw::{Cast, Throw};
use crate::exact::{Budget, DiceSource, Dist, Exhausted};

/// Copying and settling a fall, and as much again for each kind of die in it.
const FALL_WORK: u64 = 60;

#[derive(Clone)]
pub struct Toss {
    pub rerolling: Arc<Rerolling>,
    /// How many dice of each pool.
    pub counts: Vec<u32>,
    /// How many rerolls may follow it.
    pub rerolls_left: u32,
}

/// Tosses are compared only within one line, where all have the same pools.
impl PartialEq for Toss {
    fn eq(&self, other: &Self) -> bool {
        (&self.counts, self.rerolls_left) == (&other.counts, other.rerolls_left)
    }
}

impl Eq for Toss {}

impl Hash for Toss {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.counts, self.rerolls_left).hash(state);
    }
}

impl Throw for Toss {
    type Reading = Fall;
    type Plain = ();
    type Memo = ();
    const IS_PLAIN: bool = true;

    fn odds(&self, (): &mut (), budget: &Budget) -> Result<Dist<Fall>, Exhausted> {
        let rerolling = &self.rerolling;
        let mut falls = Dist::certain(Fall::default());
        for (pool, &count) in self.counts.iter().enumerate().filter(|(_, count)| **count > 0) {
            let die = rerolling.pools[pool].die(budget)?.map(|&face| rerolling.showing(pool, face)).simplified();
            for to_come in (1..=count as usize).rev() {
                let kinds = 2 + falls.outcomes().map(|fall| fall.held.len()).max().unwrap_or(0);
                let (pairs, each) = (falls.len().saturating_mul(die.len()), FALL_WORK * kinds as u64);
                // No later die costs less than this one.
                budget.foresee(pairs.saturating_mul(to_come), each)?;
                budget.spend(pairs, each)?;
                budget.foresee_items(pairs as u64, 0, (kinds * size_of::<Fall>()) as u64)?;
                falls = falls.combine(&die, budget, |fall, die| {
                    let mut fall = fall.clone();
                    fall.join(die);
                    rerolling.settle(&mut fall, self.rerolls_left);
                    fall
                })?;
            }
        }
        // The solver keeps each fall twice: as a reading, and in a state.
        budget.hold(falls.outcomes().map(|fall| 1 + fall.held.len()).sum(), 2 * size_of::<Fall>() as u64)?;
        Ok(falls)
    }

    fn roll(&self, dice: &mut dyn DiceSource, casts: &mut Vec<Cast<()>>, budget: &Budget) -> Result<Fall, Exhausted> {
        let mut fall = Fall::default();
        for (place, (pool, &count)) in self.rerolling.pools.iter().zip(&self.counts).enumerate() {
            let rolled = roll_dice(&pool.term, count, pool.faces(), dice, budget)?;
            kept_faces(&rolled).for_each(|face| fall.join(&self.rerolling.showing(place, face)));
            casts.push(Cast { throw: (), values: Vec::new(), dice: rolled });
        }
        self.rerolling.settle(&mut fall, self.rerolls_left);
        Ok(fall)
    }
}
