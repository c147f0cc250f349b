//! The sum of dice whose faces carry marks beside their score, such as a second symbol.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::budget::{Budget, Exhausted, cost};
use super::dist::Dist;
use super::poly::Poly;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Marked {
    /// How many of each kind of mark.
    pub marks: Vec<u32>,
    pub score: i64,
}

/// The total score of so many draws from each distribution, with whether `event` holds of that total
/// and the totals of the marks. Each kind of mark is counted only up to its place in `caps`.
pub fn marked_sum(
    groups: &[(Dist<Marked>, u32)],
    caps: &[u32],
    event: impl Fn(i64, &[u32]) -> bool,
    budget: &Budget,
) -> Result<Dist<(i64, bool)>, Exhausted> {
    let mut by_marks = BTreeMap::from([(vec![0; caps.len()], Poly { low: 0, coefficients: vec![BigUint::one()] })]);
    let mut denominator = BigUint::one();
    for (die, count) in groups {
        let scores = || die.outcomes().map(|face| face.score);
        let reach = scores().max().zip(scores().min()).map_or(0, |(high, low)| high.abs_diff(low) as usize);
        for left in (1..=*count as usize).rev() {
            let each = cost::multiply(denominator.bits(), die.bits());
            let terms = by_marks.values().map(|scores| scores.len() + reach).sum::<usize>() * die.len();
            // No later die of the group costs less than this one.
            budget.foresee(terms.saturating_mul(left), each)?;
            budget.spend(terms, each)?;
            budget.spend(by_marks.len() * die.len(), 4 * cost::LOOKUP)?;
            denominator *= die.denominator();
            by_marks = budget.scratch(|| with_die(by_marks, die, caps, cost::bytes(denominator.bits()), budget))?;
        }
    }
    let mut joint = BTreeMap::<(i64, bool), BigUint>::new();
    for (marks, scores) in by_marks {
        budget.spend(scores.len(), cost::LOOKUP + cost::add(denominator.bits()))?;
        for (score, weight) in (scores.low..).zip(scores.coefficients).filter(|(_, weight)| !weight.is_zero()) {
            *joint.entry((score, event(score, &marks))).or_default() += weight;
        }
    }
    Ok(Dist::weighted(joint))
}

/// The weights of each score, for each count of marks.
type ByMarks = BTreeMap<Vec<u32>, Poly>;

fn with_die(
    before: ByMarks,
    die: &Dist<Marked>,
    caps: &[u32],
    bytes: u64,
    budget: &Budget,
) -> Result<ByMarks, Exhausted> {
    // An entry of the map takes about as much as two weights.
    budget.hold(before.values().map(|scores| scores.len() + 2).sum(), bytes)?;
    let mut after = ByMarks::new();
    for (marks, scores) in &before {
        for (face, weight) in die.iter() {
            let sums = marks.iter().zip(&face.marks).zip(caps).map(|((had, more), &cap)| cap.min(had + more));
            let target = after.entry(sums.collect()).or_default();
            let length = target.len();
            target.add_scaled(scores, face.score, weight);
            budget.hold(target.len() - length + if length == 0 { 2 } else { 0 }, bytes)?;
        }
    }
    Ok(after)
}
