//! Which attacker should attack which target, and in what order, when each choice is made after seeing the last result.
//!
//! A position is the set of attackers that are left, with the state of each target. `estimate` values every position in
//! floats. `adaptive` takes the move that those prove best, and settles any that they cannot tell apart exactly. `follow` then
//! runs the plan forward, for its exact value. `declared` does the same for a plan that is fixed beforehand. Where there are
//! too many positions, `divide` first shares the attackers out among small groups of targets.

mod adaptive;
mod declared;
mod divide;
mod estimate;
mod field;
mod follow;
mod table;
#[cfg(test)]
mod tests;

use num_traits::Zero;

use self::adaptive::Adaptive;
pub use self::field::{FRESH, Field, GONE, Objective};
use self::follow::{Followed, Position};
pub use self::follow::{Fork, Move, Then};
use self::table::{Size, Table};
use crate::exact::{Budget, Fraction, MILLISECOND};
use crate::line::{Cause, Refusal};

/// A set of attackers is the bits of a number.
pub const MOST_ATTACKERS: usize = 64;
/// For the best plan of all, and for the best of one group.
const WHOLE_WORK: u64 = 20_000 * MILLISECOND;
const GROUP_WORK: u64 = 1_000 * MILLISECOND;

/// Some attackers, and the targets among which they choose.
#[derive(Debug, Clone, Default)]
pub struct Group {
    pub attackers: Vec<usize>,
    pub targets: Vec<usize>,
}

pub struct Allotment {
    pub value: Fraction,
    /// That of a plan whose targets and order are all fixed beforehand.
    pub declared_value: Fraction,
    /// Whether no plan can have a higher value, and no fixed one a higher declared value.
    pub is_best: bool,
    /// By target.
    pub kills: Vec<Fraction>,
    /// They do not affect each other. Each has its first move, unless it can make none.
    pub groups: Vec<(Group, Option<Move>)>,
}

struct Solved {
    followed: Followed,
    declared_value: Fraction,
}

pub fn allot(field: &mut dyn Field, budget: &Budget) -> Result<Allotment, Refusal> {
    let all = Group { attackers: (0..field.attackers()).collect(), targets: (0..field.targets()).collect() };
    let whole =
        if Size::of(field, &all).is_within(Size::LARGEST) { tried(field, &all, WHOLE_WORK, budget)? } else { None };
    let is_best = whole.is_some();
    let mut parts = Vec::from_iter(whole.map(|solved| (all, solved)));
    for group in if is_best { Vec::new() } else { divide::groups(field, budget)? } {
        let is_small = Size::of(field, &group.whole()).is_within(Size::OF_A_GROUP);
        match if is_small { tried(field, &group.whole(), GROUP_WORK, budget)? } else { None } {
            Some(solved) => parts.push((group.whole(), solved)),
            None => {
                for single in group.0 {
                    let solved = in_order(field, &single, budget)?;
                    parts.push((single, solved));
                }
            }
        }
    }
    let mut kills = vec![Fraction::zero(); field.targets()];
    for (group, solved) in &parts {
        group.targets.iter().zip(&solved.followed.kills).for_each(|(&target, kill)| kills[target] = kill.clone());
    }
    let total = |value: fn(&Solved) -> &Fraction| match field.objective() {
        Objective::Worth => parts.iter().map(|(_, solved)| value(solved)).sum(),
        Objective::All if kills.iter().any(Zero::is_zero) => Fraction::zero(),
        Objective::All => parts.iter().map(|(_, solved)| value(solved)).product(),
    };
    let (value, declared_value) = (total(|it| &it.followed.value), total(|it| &it.declared_value));
    let groups = parts.into_iter().map(|(group, solved)| (group, solved.followed.first)).collect();
    Ok(Allotment { value, declared_value, is_best, kills, groups })
}

/// The best plan for `group`, or `None` if that takes more than `work`.
fn tried(field: &mut dyn Field, group: &Group, work: u64, budget: &Budget) -> Result<Option<Solved>, Refusal> {
    let solved = budget.within(work, || {
        let table = Table::explore(field, group, budget)?;
        let declared_value = budget.scratch(|| declared::best_value(&table, budget))?;
        let mut adaptive = Adaptive::new(&table, budget)?;
        let followed = follow::plan(field, group, &mut |position| Ok(adaptive.best_move(position)?), budget)?;
        Ok::<_, Refusal>(Solved { followed, declared_value })
    });
    match solved {
        Err(refusal) if refusal.cause == Cause::OverBudget => Ok(None),
        solved => solved.map(Some),
    }
}

/// Each attacker of `group` in turn, at its one target for as long as that stands.
fn in_order(field: &mut dyn Field, group: &Group, budget: &Budget) -> Result<Solved, Refusal> {
    let mut next =
        |at: &Position| Ok((at.left != 0 && at.states[0] != GONE).then(|| (at.left.trailing_zeros() as usize, 0)));
    let followed = follow::plan(field, group, &mut next, budget)?;
    Ok(Solved { declared_value: followed.value.clone(), followed })
}
