//! A stage in which nobody has a choice. Its dice are independent, so their tallies are convolved.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::act::{Act, Fate};
use super::dice::{Face, Pool, Tally};
use super::phases::Phases;
use crate::exact::{Budget, Dist, Exhausted, Rows, cost, limbs};

/// Finding where one tally leads with one more die.
const STEP_WORK: u64 = 40;
const TALLY_BYTES: u64 = 100;

/// The stage's last phase and the tallies there, if it only ever treats every die alike.
pub fn tallies(phases: &Phases, pool: Pool, budget: &Budget) -> Result<Option<(usize, Dist<Tally>)>, Exhausted> {
    let (mut phase, mut acts) = (0, Vec::new());
    while let Some(turn) = &phases.turns[phase] {
        match &turn.uses[..] {
            [only] if only.acts.iter().all(|act| matches!(act, Act::Every(_))) => {
                acts.extend(&only.acts);
                phase = only.next;
            }
            _ => return Ok(None),
        }
    }

    let tallying = &phases.tallying;
    let after = |act: &Act, shown: Option<Face>| match shown.and_then(|face| act.fates_of(face).next()) {
        None => Dist::certain(shown),
        Some(Fate::Spent | Fate::Cancelled) => Dist::certain(None),
        Some(Fate::Shows(face)) => Dist::certain(Some(face)),
        Some(Fate::Rolled(kind)) => Dist::uniform(tallying.dice.sides(kind).iter().copied().map(Some)),
    };
    let mut groups = Vec::new();
    for (face, count) in pool.iter() {
        let mut die = Dist::certain(Some(face));
        for act in &acts {
            die = die.and_then(budget, |&shown| Ok::<_, Exhausted>(after(act, shown)))?;
        }
        let worth = |face: Face| tallying.worth[face.0].capped(tallying.figure_caps);
        groups.push((die.map(|shown| shown.map(worth).unwrap_or_default()), count));
    }
    Ok(Some((phase, budget.scratch(|| sum(&groups, tallying.figure_caps, budget))?)))
}

/// The capped sum of so many of each die. They are added one at a time, to a row for each tally met so far.
fn sum(groups: &[(Dist<Tally>, u8)], caps: Tally, budget: &Budget) -> Result<Dist<Tally>, Exhausted> {
    let mut tallies = IndexSet::<Tally, FxBuildHasher>::from_iter([Tally::default()]);
    let (mut weights, mut bits) = (Rows::zeros(1, 1), 1);
    weights.row_mut(0)[0] = 1;
    for (die, count) in groups {
        let sides = Vec::from_iter(die.iter().map(|(_, weight)| weight.to_u64_digits()));
        // For each row, the row that each outcome of the die leads to.
        let mut steps: Vec<usize> = Vec::new();
        for _ in 0..*count {
            let (stepped, rows) = (steps.len() / die.len(), tallies.len());
            budget.spend((rows - stepped) * die.len(), STEP_WORK)?;
            for row in stepped..rows {
                let before = tallies[row];
                steps.extend(die.outcomes().map(|&shown| tallies.insert_full(before.plus(shown, 1).capped(caps)).0));
            }
            bits += (die.denominator() - 1u8).bits();
            let width = bits.div_ceil(64) as usize;
            budget.spend(rows * die.len(), (4 + width * sides[0].len()) as u64)?;
            budget.hold(tallies.len() - rows, TALLY_BYTES)?;
            budget.foresee_items(tallies.len() as u64, 0, 16 * width as u64)?;
            let mut next = Rows::zeros(tallies.len(), width);
            for (weight, steps) in weights.iter().zip(steps.chunks(die.len())) {
                if !limbs::is_zero(weight) {
                    for (&to, sides) in steps.iter().zip(&sides) {
                        limbs::add_product(next.row_mut(to), weight, sides);
                    }
                }
            }
            weights = next;
        }
    }
    budget.spend(tallies.len(), cost::LOOKUP + cost::add(bits))?;
    Ok(Dist::weighted(tallies.into_iter().zip(weights.iter().map(limbs::to_big))))
}
