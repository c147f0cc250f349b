//! What comes of a line: the distribution of its measure, and what its side figures are read from.

use std::collections::BTreeMap;

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Pow};

use crate::exact::{Budget, Dist, Exhausted, Fraction, cost, fraction};

pub struct Forecast<C, E> {
    /// The measure, and whether the goal is met.
    pub(super) joint: Dist<(i64, bool)>,
    measure: C,
    /// What the weights below are over.
    denominator: BigUint,
    /// For each event that can happen, the weight of its happening at least once.
    with_event: BTreeMap<E, BigUint>,
    /// The weighted sum of each count but the measure.
    amounts: BTreeMap<C, BigInt>,
}

impl<C: Copy + Ord, E: Copy + Ord> Forecast<C, E> {
    /// All weights are over the denominator of `joint`.
    pub(super) fn new(
        joint: Dist<(i64, bool)>,
        measure: C,
        with_event: BTreeMap<E, BigUint>,
        amounts: BTreeMap<C, BigInt>,
    ) -> Self {
        Self { denominator: joint.denominator().clone(), joint, measure, with_event, amounts }
    }

    /// The forecast of independent parts, each played so many times. `meets_goal` judges the sum of their measures.
    pub(super) fn of_all(
        parts: Vec<(Self, u32)>,
        meets_goal: impl Fn(i64) -> bool,
        budget: &Budget,
    ) -> Result<Self, Exhausted> {
        let measures = parts.iter().map(|(part, times)| (part.joint.mapped(|(measure, _)| *measure), *times));
        let joint = Dist::sum_of(measures.collect(), budget)?.map(|&measure| (measure, meets_goal(measure)));

        let mut without_event: BTreeMap<E, BigUint> =
            parts.iter().flat_map(|(part, _)| part.with_event.keys()).map(|&event| (event, BigUint::one())).collect();
        let (mut denominator, mut amounts) = (BigUint::one(), BTreeMap::<C, BigInt>::new());
        for (part, times) in &parts {
            let bits = part.denominator.bits() * u64::from(*times);
            let products = without_event.len() + 2 * (amounts.len() + part.amounts.len()) + 1;
            budget.spend(products, cost::multiply(denominator.bits() + bits, bits) / 4)?;
            for (event, weight) in &mut without_event {
                let without = &part.denominator - part.with_event.get(event).unwrap_or(&BigUint::ZERO);
                *weight *= Pow::pow(without, *times);
            }
            let all_but_one: BigUint = Pow::pow(&part.denominator, *times - 1);
            let all = &all_but_one * &part.denominator;
            amounts.values_mut().for_each(|sum| *sum *= BigInt::from(all.clone()));
            let others = BigInt::from(&denominator * all_but_one * *times);
            for (&count, amount) in &part.amounts {
                *amounts.entry(count).or_default() += amount * &others;
            }
            denominator *= all;
        }
        let with_event = without_event.into_iter().map(|(event, weight)| (event, &denominator - weight)).collect();
        Ok(Self { joint, measure: parts[0].0.measure, denominator, with_event, amounts })
    }

    /// The chance that `event` happens at least once.
    pub fn chance(&self, event: E) -> Fraction {
        fraction(self.with_event.get(&event).cloned().unwrap_or_default(), &self.denominator)
    }

    pub fn can_happen(&self, event: E) -> bool {
        self.with_event.get(&event).is_some_and(|weight| *weight != BigUint::ZERO)
    }

    pub fn mean(&self, count: C) -> Fraction {
        if count == self.measure {
            return self.joint.mean_of(|(measure, _)| *measure);
        }
        fraction(self.amounts.get(&count).cloned().unwrap_or_default(), &self.denominator)
    }

    pub fn chance_of_at_least(&self, measure: i64) -> Fraction {
        self.joint.chance(|(outcome, _)| *outcome >= measure)
    }
}
