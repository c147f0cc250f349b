//! The total of the dice that hold given ranks in a pool of equal dice.

use std::ops::Range;

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::poly::Poly;
use super::{Budget, Dist, Exhausted, cost};

/// A face's weight, and what it adds to the total when it is kept.
#[derive(Debug, Clone)]
pub struct RankedFace {
    pub score: i64,
    pub weight: BigUint,
}

/// Rolls `count` dice whose `faces` are listed best first, ranks them, and totals those in `ranks`
/// (0 is the best die). `ranks` must lie within the pool.
pub fn keep_sum(mut faces: Vec<RankedFace>, count: u32, ranks: Range<u32>, budget: &Budget) -> Result<Dist, Exhausted> {
    if ranks.is_empty() {
        return Ok(Dist::certain(0));
    }
    let die = Dist::weighted(faces.iter().map(|face| (face.score, face.weight.clone())));
    let kept = ranks.end - ranks.start;
    if kept == count {
        return die.repeated(count, budget);
    }
    let pool = Pool { count, bits: die.bits() * u64::from(count), span: die.span(), all: die.denominator().clone() };
    let total = budget.scratch(|| {
        budget.hold(pool.span.saturating_mul(kept as usize), 3 * cost::bytes(pool.bits))?;
        if ranks.start == 0 {
            pool.best(&faces, kept, budget)
        } else if ranks.end == count {
            faces.reverse();
            pool.best(&faces, kept, budget)
        } else {
            pool.middle(&faces, ranks, budget)
        }
    })?;
    Ok(total.into_dist())
}

struct Pool {
    count: u32,
    /// A bound on the bit length of any weight.
    bits: u64,
    /// The span of one die's scores.
    span: usize,
    /// The total weight of one die's faces.
    all: BigUint,
}

impl Pool {
    /// Conditions on the face of the last die kept, then applies Horner's rule over how many dice
    /// lie above that face.
    fn best(&self, faces: &[RankedFace], kept: u32, budget: &Budget) -> Result<Poly, Exhausted> {
        let (dropped, steps) = (self.count - kept, kept as usize);
        let horner_terms = (steps * (steps - 1) / 4).saturating_mul(self.span);
        budget.foresee(faces.len().saturating_mul(horner_terms), cost::multiply(self.bits, 1))?;
        budget.spend(
            faces.len() * (steps + 2),
            cost::multiply(self.bits, self.count.into()) + 6 * cost::multiply(self.bits, 1),
        )?;
        budget.spend(faces.len(), cost::multiply(self.bits, self.bits))?;

        let choices = binomials(self.count, kept);
        let (mut total, mut above) = (Poly::default(), Poly::default());
        let mut at_most = self.all.clone();
        for face in faces {
            let below = &at_most - &face.weight;
            // Of `rest` dice that are no better than this face, `ways` counts the rolls with at most
            // `dropped` below it, and `overflow` those that one more die would push past that.
            let mut ways = at_most.pow(dropped);
            let mut overflow = below.pow(dropped + 1);
            let mut sum = Poly::default();
            for on_face in 1..=kept {
                let rest = dropped + on_face;
                ways = ways * &at_most - &overflow;
                overflow = overflow * &face.weight * rest / on_face;
                sum = sum.times(&above, budget)?;
                let weight = &ways * &choices[(kept - on_face) as usize];
                sum.add_term(face.score * i64::from(on_face), &weight);
            }
            if kept > 1 {
                budget.spend(self.span + sum.len(), cost::add(self.bits))?;
                above.add_term(face.score, &face.weight);
            } else if total.coefficients.is_empty() {
                // Growing downwards one face at a time would move every coefficient each time.
                let lowest = faces.iter().map(|face| face.score).min();
                total.add_term(lowest.unwrap_or(face.score), &BigUint::zero());
            }
            total.add_scaled(&sum, 0, &BigUint::one());
            at_most = below;
        }
        Ok(total)
    }

    /// Deals the dice out to the faces from best to worst, until every kept rank is filled.
    fn middle(&self, faces: &[RankedFace], ranks: Range<u32>, budget: &Budget) -> Result<Poly, Exhausted> {
        let (end, kept) = (ranks.end as usize, ranks.len());
        let each = cost::multiply(self.bits / 2, self.bits / 2);
        let terms = (end * end / 2).saturating_mul(self.span.saturating_mul(kept) / 6 + 3);
        budget.spend(faces.len().saturating_mul(terms), each)?;
        budget.spend(faces.len() * end, cost::multiply(self.bits, self.bits))?;
        budget.hold(self.span.saturating_mul(kept * kept), cost::bytes(self.bits))?;

        let mut total = Poly::default();
        let mut by_dealt = vec![Poly::default(); end];
        by_dealt[0].add_term(0, &BigUint::one());
        let mut at_most = self.all.clone();
        for face in faces {
            let below = &at_most - &face.weight;
            for dealt in (0..ranks.end).rev() {
                let left = self.count - dealt;
                let score = |taken: u32| {
                    let filled = (dealt + taken).saturating_sub(dealt.max(ranks.start));
                    face.score * i64::from(filled)
                };
                let (done, later) = by_dealt.split_at_mut(dealt as usize + 1);
                let from = &done[dealt as usize];
                // Horner's rule for the rolls that leave a kept rank to a later face.
                let (mut ways, mut unfinished) = (BigUint::one(), BigUint::one());
                for (taken, target) in (1..).zip(later) {
                    ways = ways * &face.weight * (left + 1 - taken) / taken;
                    unfinished = unfinished * &below + &ways;
                    target.add_scaled(from, score(taken), &ways);
                }
                let finished = at_most.pow(left) - unfinished * below.pow(self.count + 1 - ranks.end);
                total.add_scaled(from, score(ranks.end - dealt), &finished);
            }
            at_most = below;
        }
        Ok(total)
    }
}

/// `n` choose `0, 1, …, count - 1`.
fn binomials(n: u32, count: u32) -> Vec<BigUint> {
    let mut row = vec![BigUint::one()];
    for k in 1..count {
        row.push(&row[k as usize - 1] * (n + 1 - k) / k);
    }
    row
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::testing::{every_roll, seeded};
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn equals_sorting_every_roll(
            faces in prop::collection::vec((-3i64..6, 1usize..3), 1..5),
            (count, a, b) in (1u32..6).prop_flat_map(|n| (Just(n), 0..=n, 0..=n)),
        ) {
            let ranks = a.min(b)..a.max(b);
            let sides: Vec<usize> = (0..faces.len()).flat_map(|rank| vec![rank; faces[rank].1]).collect();
            let slow = every_roll(|dice| {
                let mut roll: Vec<usize> = (0..count).map(|_| *dice.pick(&sides)).collect();
                roll.sort_unstable();
                ranks.clone().map(|rank| faces[roll[rank as usize]].0).sum::<i64>()
            });
            let faces = faces.iter().map(|&(score, weight)| RankedFace { score, weight: weight.into() });
            prop_assert_eq!(keep_sum(faces.collect(), count, ranks, &Budget::request()), Ok(slow));
        }
    }
}
