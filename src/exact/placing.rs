//! Where a number stands among the sums of many independent amounts.

use num_bigint::{BigInt, BigUint};
use num_traits::{One, ToPrimitive, Zero};

use super::budget::{Budget, Exhausted, MILLISECOND};
use super::dist::Dist;
use super::fraction::Fraction;

/// Past this much work the exact fraction, which by then has thousands of digits, gives way to bounds.
const EXACT_WORK: u64 = 100 * MILLISECOND;
/// Bounds are whole numbers of this many binary places.
const PLACES: u32 = 62;
const PRODUCT_WORK: u64 = 2;

/// A chance that is known to lie from the first to the second. They are equal, or agree to about ten decimals.
pub type Bounds = [Fraction; 2];

/// The chances that the sum of `parts` is below `value`, and that it is above.
pub fn placing(parts: &[Dist], value: &Fraction, budget: &Budget) -> Result<[Bounds; 2], Exhausted> {
    let exact = || Dist::sum_of(parts.iter().map(|part| (part.clone(), 1)).collect(), budget);
    let Ok(sum) = budget.scratch(|| budget.attempt(EXACT_WORK, exact)) else { return bounded(parts, value, budget) };
    let is_below = |sum: &i64| Fraction::from(BigInt::from(*sum)) < *value;
    let is_above = |sum: &i64| Fraction::from(BigInt::from(*sum)) > *value;
    Ok([sum.chance(is_below), sum.chance(is_above)].map(|chance| [chance.clone(), chance]))
}

/// Every product is rounded down, so each chance is at least what is found for it, and at most what the others leave.
fn bounded(parts: &[Dist], value: &Fraction, budget: &Budget) -> Result<[Bounds; 2], Exhausted> {
    let (mut lowest, mut highest, mut chances) = (0, 0, vec![1u64 << PLACES]);
    for part in parts {
        budget.spend(chances.len() * part.len(), PRODUCT_WORK)?;
        let mut next = vec![0; chances.len() + part.span()];
        for (outcome, weight) in part.iter() {
            let share = ((weight << PLACES) / part.denominator()).to_u128().unwrap_or(0);
            for (sum, chance) in next[(outcome - part.lowest()) as usize..].iter_mut().zip(&chances) {
                *sum += ((u128::from(*chance) * share) >> PLACES) as u64;
            }
        }
        // Sums that are too rare to show in any place need no more work.
        let first = next.iter().position(|&chance| chance > 0).unwrap_or(0);
        next.truncate(next.iter().rposition(|&chance| chance > 0).unwrap_or(first) + 1);
        chances = next.split_off(first);
        (lowest, highest) = (lowest + part.lowest() + first as i64, highest + part.highest());
    }
    let least: i64 = parts.iter().map(|part| part.lowest()).sum();
    let whole = |sum: i64| Fraction::from(BigInt::from(sum));
    let (below, above) = (value.ceil().to_integer(), value.floor().to_integer());
    let bounds = |is_possible: bool, is_within: &dyn Fn(BigInt) -> bool| {
        let mut sums = [0, 0];
        (lowest..).zip(&chances).for_each(|(sum, chance)| sums[usize::from(is_within(sum.into()))] += chance);
        let [outside, within] = sums.map(|sum| Fraction::new(sum.into(), (BigUint::one() << PLACES).into()));
        if is_possible { [within, Fraction::one() - outside] } else { [Fraction::zero(), Fraction::zero()] }
    };
    Ok([bounds(whole(least) < *value, &|sum| sum < below), bounds(whole(highest) > *value, &|sum| sum > above)])
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::exact::testing::seeded;

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn the_bounds_hold_the_exact_chances_closely(
            weights in prop::collection::vec(prop::collection::vec((-3..6i64, 1..50u32), 1..5), 1..6),
            halves in -20..40i64,
        ) {
            let (parts, budget) = (Vec::from_iter(weights.into_iter().map(Dist::weighted)), Budget::request());
            let value = Fraction::new(halves.into(), 2.into());
            let sum = parts.iter().fold(Dist::certain(0), |sum, part| sum.combine(part, &budget, |a, b| a + b).unwrap());
            let wanted = [sum.chance(|sum| 2 * sum < halves), sum.chance(|sum| 2 * sum > halves)];
            let (exact, bounded) = (placing(&parts, &value, &budget).unwrap(), bounded(&parts, &value, &budget).unwrap());
            for (wanted, (exact, [low, high])) in wanted.into_iter().zip(exact.into_iter().zip(bounded)) {
                prop_assert_eq!(exact, [wanted.clone(), wanted.clone()]);
                prop_assert!(low <= wanted && wanted <= high);
                prop_assert!(high - low < Fraction::new(1.into(), 1_000_000_000_000i64.into()));
            }
        }
    }
}
