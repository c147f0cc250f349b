//! A distribution over any ordered outcome.

use std::collections::BTreeMap;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Zero};

use super::budget::{Budget, Exhausted, cost};
use super::fraction::{Fraction, fraction};

#[derive(Debug, Clone)]
pub struct Dist<T = i64> {
    /// Never empty; outcomes ascend and no weight is zero.
    pub(super) weights: Vec<(T, BigUint)>,
    /// The sum of the weights.
    pub(super) denominator: BigUint,
}

impl<T: Ord + Clone> Dist<T> {
    pub fn certain(outcome: T) -> Self {
        Self { weights: vec![(outcome, BigUint::one())], denominator: BigUint::one() }
    }

    /// Each listed outcome is equally likely; one listed twice is twice as likely.
    pub fn uniform(outcomes: impl IntoIterator<Item = T>) -> Self {
        Self::weighted(outcomes.into_iter().map(|outcome| (outcome, 1u8)))
    }

    /// Outcomes in any order, with at least one weight above zero.
    pub fn weighted<W: Into<BigUint>>(weights: impl IntoIterator<Item = (T, W)>) -> Self {
        let mut weights: Vec<(T, BigUint)> = weights.into_iter().map(|(outcome, w)| (outcome, w.into())).collect();
        weights.retain(|(_, weight)| !weight.is_zero());
        assert!(!weights.is_empty(), "a distribution needs an outcome");
        weights.sort_by(|a, b| a.0.cmp(&b.0));
        weights.dedup_by(|next, kept| {
            let same = next.0 == kept.0;
            if same {
                kept.1 += &next.1;
            }
            same
        });
        let denominator = weights.iter().map(|(_, weight)| weight).sum();
        Self { weights, denominator }
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&T, &BigUint)> + ExactSizeIterator + Clone {
        self.weights.iter().map(|(outcome, weight)| (outcome, weight))
    }

    pub fn outcomes(&self) -> impl DoubleEndedIterator<Item = &T> + Clone {
        self.weights.iter().map(|(outcome, _)| outcome)
    }

    /// How many outcomes are possible.
    pub fn len(&self) -> usize {
        self.weights.len()
    }

    pub fn denominator(&self) -> &BigUint {
        &self.denominator
    }

    /// The bit length of the denominator, which bounds that of every weight.
    pub fn bits(&self) -> u64 {
        self.denominator.bits()
    }

    pub fn lowest(&self) -> &T {
        &self.weights[0].0
    }

    pub fn highest(&self) -> &T {
        &self.weights[self.len() - 1].0
    }

    /// Claims this distribution's memory from `budget`.
    pub fn claim(&self, budget: &Budget) -> Result<(), Exhausted> {
        budget.hold(1, self.bytes())
    }

    pub fn bytes(&self) -> u64 {
        self.len() as u64 * cost::bytes(self.bits())
    }

    /// As [`Self::claim`], passing the distribution on.
    pub fn held(self, budget: &Budget) -> Result<Self, Exhausted> {
        self.claim(budget).map(|()| self)
    }

    pub fn chance(&self, event: impl Fn(&T) -> bool) -> Fraction {
        let met = self.iter().filter(|(outcome, _)| event(outcome));
        let weight: BigUint = met.map(|(_, weight)| weight).sum();
        fraction(weight, &self.denominator)
    }

    pub fn mean_of(&self, value: impl Fn(&T) -> i64) -> Fraction {
        let (mut above, mut below) = (BigUint::zero(), BigUint::zero());
        let mut product = BigUint::zero();
        for (outcome, weight) in self.iter() {
            let value = value(outcome);
            product.clone_from(weight);
            product *= value.unsigned_abs();
            *(if value < 0 { &mut below } else { &mut above }) += &product;
        }
        fraction(BigInt::from(above) - BigInt::from(below), &self.denominator)
    }

    pub fn map<U: Ord + Clone>(self, change: impl Fn(&T) -> U) -> Dist<U> {
        Dist::weighted(self.weights.into_iter().map(|(t, w)| (change(&t), w)))
    }

    /// As [`Self::map`], leaving this one as it is.
    pub fn mapped<U: Ord + Clone>(&self, change: impl Fn(&T) -> U) -> Dist<U> {
        Dist::weighted(self.iter().map(|(outcome, weight)| (change(outcome), weight.clone())))
    }

    /// The distribution on the condition that `event` happens, which it must be able to.
    pub fn given(&self, event: impl Fn(&T) -> bool) -> Self {
        Self::weighted(self.weights.iter().filter(|(outcome, _)| event(outcome)).cloned())
    }

    /// Whether `event` happens.
    pub fn whether(&self, event: impl Fn(&T) -> bool) -> Dist<bool> {
        let met: BigUint = self.iter().filter(|(outcome, _)| event(outcome)).map(|(_, weight)| weight).sum();
        Dist::weighted([(false, &self.denominator - &met), (true, met)])
    }

    /// The same chances over the smallest denominator. Worth doing to a die before rolling many.
    pub fn simplified(mut self) -> Self {
        let mut common = self.denominator.clone();
        for (_, weight) in &self.weights {
            common = common.gcd(&(weight % &common));
            if common.is_one() {
                return self;
            }
        }
        self.weights.iter_mut().for_each(|(_, weight)| *weight /= &common);
        self.denominator /= common;
        self
    }

    /// The distribution of `join(a, b)` for independent `a` and `b`.
    pub fn combine<U: Ord + Clone, V: Ord + Clone>(
        &self,
        other: &Dist<U>,
        budget: &Budget,
        join: impl Fn(&T, &U) -> V,
    ) -> Result<Dist<V>, Exhausted> {
        let each = cost::LOOKUP + cost::multiply(self.bits(), other.bits());
        budget.spend(self.len().saturating_mul(other.len()), each)?;
        let entry_bytes = cost::bytes(self.bits() + other.bits()) + 2 * size_of::<V>() as u64;
        let mut weights = BTreeMap::<V, BigUint>::new();
        budget.scratch(|| {
            for (a, a_weight) in self.iter() {
                let before = weights.len();
                budget.spend(other.len(), crowding(before))?;
                for (b, b_weight) in other.iter() {
                    *weights.entry(join(a, b)).or_default() += a_weight * b_weight;
                }
                budget.hold(weights.len() - before, entry_bytes)?;
            }
            Ok(())
        })?;
        Ok(Dist { weights: weights.into_iter().collect(), denominator: &self.denominator * &other.denominator })
    }

    /// Draws from this distribution, then from the one that `next` gives for that outcome.
    pub fn and_then<U: Ord + Clone, E: From<Exhausted>>(
        &self,
        budget: &Budget,
        mut next: impl FnMut(&T) -> Result<Dist<U>, E>,
    ) -> Result<Dist<U>, E> {
        if let [(only, _)] = &self.weights[..] {
            return next(only);
        }
        let mut mixture = Mixture::default();
        // Later outcomes tend to have the larger denominators, and starting there saves rescaling.
        for (outcome, weight) in self.iter().rev() {
            budget.scratch(|| {
                budget.hold(1, mixture.bytes())?;
                Ok::<_, E>(mixture.add(weight, &next(outcome)?, budget)?)
            })?;
        }
        Ok(mixture.finish())
    }
}

/// What a look-up costs beyond the usual, once a map of so many `entries` has outgrown the processor's caches.
fn crowding(entries: usize) -> u64 {
    u64::from((entries >> 14).checked_ilog2().unwrap_or(0)) * cost::LOOKUP
}

/// Equality of probabilities, whatever the two denominators are.
impl<T: Ord + Clone> PartialEq for Dist<T> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len()
            && self.iter().zip(other.iter()).all(|((a, a_weight), (b, b_weight))| {
                a == b && a_weight * &other.denominator == b_weight * &self.denominator
            })
    }
}

/// A weighted blend of distributions whose denominators may differ.
pub struct Mixture<T> {
    weights: BTreeMap<T, BigUint>,
    /// A common multiple of the denominators added so far.
    scale: BigUint,
}

impl<T> Default for Mixture<T> {
    fn default() -> Self {
        Self { weights: BTreeMap::new(), scale: BigUint::one() }
    }
}

impl<T: Ord + Clone> Mixture<T> {
    pub fn add(&mut self, weight: &BigUint, part: &Dist<T>, budget: &Budget) -> Result<(), Exhausted> {
        budget.spend(3, cost::multiply(self.scale.bits(), part.bits()))?;
        let remainder = &self.scale % &part.denominator;
        if !remainder.is_zero() {
            budget.spend(part.bits() as usize, cost::add(part.bits()))?;
            let growth = &part.denominator / remainder.gcd(&part.denominator);
            budget.spend(self.weights.len(), cost::multiply(self.scale.bits(), growth.bits()))?;
            self.weights.values_mut().for_each(|weight| *weight *= &growth);
            self.scale *= growth;
        }
        let factor = &self.scale / &part.denominator * weight;
        budget.spend(part.len(), cost::LOOKUP + cost::multiply(part.bits(), factor.bits()))?;
        budget.scratch(|| budget.hold(part.len(), cost::bytes(part.bits() + factor.bits())))?;
        for (outcome, weight) in part.iter() {
            *self.weights.entry(outcome.clone()).or_default() += weight * &factor;
        }
        Ok(())
    }

    fn bytes(&self) -> u64 {
        self.weights.len() as u64 * cost::bytes(self.scale.bits())
    }

    pub fn finish(self) -> Dist<T> {
        Dist::weighted(self.weights)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_chances_are_equal_over_any_denominator() {
        assert_eq!(Dist::uniform([1, 2]), Dist::uniform([2, 1, 1, 2]));
        assert_ne!(Dist::uniform([1, 2]), Dist::uniform([1, 2, 2]));
    }

    #[test]
    fn a_second_draw_may_have_another_denominator() {
        let next = |&sides: &i64| Ok::<_, Exhausted>(Dist::uniform(1..=sides));
        let mixed = Dist::uniform([2, 3]).and_then(&Budget::request(), next);
        assert_eq!(mixed, Ok(Dist::weighted([(1, 5u8), (2, 5), (3, 2)])));
    }
}
