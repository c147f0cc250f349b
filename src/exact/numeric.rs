//! Sums, extremes and statistics of distributions over whole numbers.
//!
//! Callers keep outcomes small enough that no sum here overflows.

use num_bigint::BigUint;
use num_traits::{One, ToPrimitive, Zero};

use super::budget::{Budget, Exhausted, cost};
use super::dist::Dist;
use super::fraction::{Fraction, approximate};
use super::poly::Poly;
use super::power::Recurrence;

/// Below this many copies, adding a die again and again beats setting up a recurrence.
const FEWEST_FOR_RECURRENCE: u32 = 4;
/// Recurrences are joined while the product of their sizes stays below this.
const MOST_JOINED_TERMS: usize = 256;
/// With fewer than one possible count in this many, a power for each beats passing through them all.
const SPARSEST_COUNTS: usize = 4;
/// Outcomes count as scattered when fewer than one in this many of their span occur.
const SCATTERED: usize = 32;

impl Dist {
    /// How many whole numbers lie from the lowest outcome to the highest.
    pub fn span(&self) -> usize {
        self.highest().abs_diff(*self.lowest()) as usize + 1
    }

    pub fn is_scattered(&self) -> bool {
        self.span() / SCATTERED > self.len()
    }

    /// Whether the sum of `count` draws closes the gaps between these outcomes.
    fn fills_in(&self, count: u32) -> bool {
        let step = self.outcomes().fold(0, |step, outcome| num_integer::gcd(step, outcome - self.lowest()));
        step == 1 && self.span() / SCATTERED <= count as usize
    }

    /// The sum of one draw from each.
    pub fn plus(&self, other: &Self, budget: &Budget) -> Result<Self, Exhausted> {
        if self.is_scattered() || other.is_scattered() {
            return self.combine(other, budget, |a, b| a + b);
        }
        budget.scratch(|| {
            let (a, b) = (Poly::from_dist(self, budget)?, Poly::from_dist(other, budget)?);
            let a_leads = b.run_count() * a.len() <= a.run_count() * b.len();
            let product = if a_leads { a.times(&b, budget) } else { b.times(&a, budget) };
            Ok(product?.into_dist())
        })
    }

    /// The sum of `count` independent draws.
    pub fn repeated(&self, count: u32, budget: &Budget) -> Result<Self, Exhausted> {
        Self::sum_of(vec![(self.clone(), count)], budget)
    }

    /// The sum of as many independent draws as `counts` says, which is never negative.
    pub fn repeated_by(&self, counts: &Self, budget: &Budget) -> Result<Self, Exhausted> {
        let most = *counts.highest() as usize;
        if self.is_scattered()
            || self.lowest().unsigned_abs() > self.span() as u64
            || most > SPARSEST_COUNTS * counts.len()
        {
            return counts.and_then(budget, |&count| self.repeated(count as u32, budget));
        }
        // Horner's rule, with each count's weight brought up to the denominator of the highest.
        budget.scratch(|| {
            let die = Poly::from_dist(self, budget)?;
            let bits = counts.bits() + self.bits() * most as u64;
            budget.hold(self.span().saturating_mul(2 * most), 2 * cost::bytes(bits))?;
            budget
                .foresee((most * most / 2).saturating_mul((self.span() - 1) * die.run_count()), cost::add(bits / 2))?;
            budget.spend(most + 1, cost::multiply(bits, counts.bits()) + cost::multiply(bits, self.bits()))?;
            let (mut total, mut scale, mut weights) = (Poly::default(), BigUint::one(), counts.iter().rev().peekable());
            for count in (0..=most as i64).rev() {
                total = total.times(&die, budget)?;
                if let Some((_, weight)) = weights.next_if(|(next, _)| **next == count) {
                    total.add_term(0, &(weight * &scale));
                }
                scale *= &self.denominator;
            }
            Ok(total.into_dist())
        })
    }

    /// The sum of independent draws: so many from each distribution.
    pub fn sum_of(mut groups: Vec<(Self, u32)>, budget: &Budget) -> Result<Self, Exhausted> {
        if matches!(&groups[..], [(only, 1)] if only.len() > 1) {
            return Ok(groups.remove(0).0);
        }
        let mut shift = 0;
        let mut kinds: Vec<(Self, u32)> = Vec::new();
        for (die, count) in groups {
            if die.len() == 1 || count == 0 {
                shift += die.lowest() * i64::from(count);
            } else if let Some(same) = kinds.iter_mut().find(|(d, _)| d.weights == die.weights) {
                same.1 += count;
            } else {
                kinds.push((die, count));
            }
        }

        let mut recurrences: Vec<Recurrence> = Vec::new();
        let (mut singles, is_one_kind) = (Vec::new(), kinds.len() == 1);
        for (die, count) in kinds {
            if is_one_kind && die.len() == 2 {
                singles.push((die.binomial(count, budget)?, 1));
                continue;
            }
            if count < FEWEST_FOR_RECURRENCE || (die.is_scattered() && !die.fills_in(count)) {
                singles.push((die, count));
                continue;
            }
            let next = Recurrence::new(&die, count, budget)?;
            match recurrences.last_mut() {
                Some(last) if last.terms() * next.terms() < MOST_JOINED_TERMS => *last = last.and(&next),
                _ => recurrences.push(next),
            }
        }

        let mut total: Option<Self> = None;
        let mut include = |part: Self| {
            total = Some(match total.take() {
                None => part,
                Some(sum) => sum.plus(&part, budget)?,
            });
            Ok::<_, Exhausted>(())
        };
        for recurrence in recurrences {
            include(recurrence.solve(budget)?.into_dist())?;
        }
        for (die, count) in singles {
            std::iter::repeat_n(die, count as usize).try_for_each(&mut include)?;
        }
        let mut total = total.unwrap_or_else(|| Self::certain(0));
        total.weights.iter_mut().for_each(|(outcome, _)| *outcome += shift);
        Ok(total)
    }

    /// The sum of `count` draws from two outcomes.
    fn binomial(&self, count: u32, budget: &Budget) -> Result<Self, Exhausted> {
        let [(low, failure), (high, success)] = &self.weights[..] else { unreachable!("it has two outcomes") };
        let (bits, length) = (self.bits() * u64::from(count), count as usize + 1);
        budget.scratch(|| budget.hold(length, cost::bytes(bits)))?;
        budget.spend(length, 5 * cost::multiply(bits, self.bits() + 24))?;
        let (mut weights, mut weight) = (Vec::with_capacity(length), failure.pow(count));
        let small = success.to_u32().zip(failure.to_u32());
        for taken in 0..=count {
            weights.push((low * i64::from(count - taken) + high * i64::from(taken), weight.clone()));
            let (left, next) = (u64::from(count - taken), u64::from(taken) + 1);
            weight = match small {
                Some((success, failure)) => weight * (u64::from(success) * left) / (u64::from(failure) * next),
                None => weight * (success * left) / (failure * next),
            };
        }
        Ok(Self { weights, denominator: self.denominator.pow(count) })
    }

    pub fn negated(mut self) -> Self {
        self.weights.reverse();
        self.weights.iter_mut().for_each(|(outcome, _)| *outcome = -*outcome);
        self
    }

    /// The higher of one draw from each.
    pub fn higher(&self, other: &Self, budget: &Budget) -> Result<Self, Exhausted> {
        let size = self.len() + other.len();
        budget.spend(size, 2 * cost::multiply(self.bits(), other.bits()))?;
        budget.scratch(|| budget.hold(size, cost::bytes(self.bits() + other.bits())))?;
        let mut weights = Vec::with_capacity(size);
        // A tie counts for `self`, so `other` has to be strictly higher.
        for (leader, trailer, margin) in [(self, other, 0), (other, self, 1)] {
            let mut rest = trailer.iter().peekable();
            let mut beaten = BigUint::zero();
            for (&outcome, weight) in leader.iter() {
                while let Some((_, lower)) = rest.next_if(|&(&next, _)| next + margin <= outcome) {
                    beaten += lower;
                }
                weights.push((outcome, weight * &beaten));
            }
        }
        Ok(Self::weighted(weights))
    }

    pub fn mean(&self) -> Fraction {
        self.mean_of(|&outcome| outcome)
    }

    /// For display only.
    pub fn standard_deviation(&self) -> f64 {
        let chances = self
            .iter()
            .map(|(outcome, weight)| ((outcome - self.lowest()) as f64, approximate(weight, &self.denominator)));
        let mean: f64 = chances.clone().map(|(x, p)| x * p).sum();
        chances.map(|(x, p)| (x - mean).powi(2) * p).sum::<f64>().sqrt()
    }

    /// The lowest outcome whose chance, with those below it, is at least `part / whole`.
    pub fn quantile(&self, part: u32, whole: u32) -> i64 {
        let needed = (&self.denominator * part + (whole - 1)) / whole;
        let mut reached = BigUint::zero();
        let found = self.iter().find(|(_, weight)| {
            reached += *weight;
            reached >= needed
        });
        *found.map_or(self.highest(), |(outcome, _)| outcome)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::testing::seeded;
    use proptest::prelude::*;

    fn any_die() -> impl Strategy<Value = Dist> {
        let weight = prop_oneof![4 => 1u128..4, 1 => 1u128..u128::MAX];
        prop_oneof![
            (-3i64..3, 0i64..12).prop_map(|(low, span)| Dist::uniform(low..=low + span)),
            prop::collection::vec((-4i64..9, weight), 1..7).prop_map(Dist::weighted),
            prop::collection::vec(-500i64..500, 1..4).prop_map(Dist::uniform),
        ]
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn sums_equal_adding_one_die_at_a_time(groups in prop::collection::vec((any_die(), 0u32..7), 0..4)) {
            let budget = Budget::request();
            let mut slow = Dist::certain(0);
            for (die, count) in &groups {
                for _ in 0..*count {
                    slow = slow.combine(die, &budget, |a, b| a + b).unwrap();
                }
            }
            prop_assert_eq!(Dist::sum_of(groups, &budget).unwrap(), slow);
        }

        #[test]
        fn a_rolled_count_equals_mixing_each_count(die in any_die(), counts in prop::collection::vec(0i64..8, 1..6)) {
            let (budget, counts) = (Budget::request(), Dist::uniform(counts));
            let slow = counts.and_then(&budget, |&count| die.repeated(count as u32, &budget));
            prop_assert_eq!(die.repeated_by(&counts, &budget), slow);
        }

        #[test]
        fn the_higher_draw_equals_trying_every_pair(a in any_die(), b in any_die()) {
            let budget = Budget::request();
            prop_assert_eq!(a.higher(&b, &budget), a.combine(&b, &budget, |a, b| *a.max(b)));
        }
    }

    #[test]
    fn statistics_of_two_dice() {
        let dice = Dist::uniform(1..=6).repeated(2, &Budget::request()).unwrap();
        assert_eq!(dice.mean().to_string(), "7");
        assert!((dice.standard_deviation() - (35f64 / 6.0).sqrt()).abs() < 1e-12);
        assert_eq!([1, 5, 9].map(|tenths| dice.quantile(tenths, 10)), [4, 7, 10]);
    }
}
