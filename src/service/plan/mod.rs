//! Who should attack what, in which order, and what to do after each result.

mod reach;
mod sides;
#[cfg(test)]
mod tests;

use self::sides::Sides;
use crate::engine::allot::allot;
use crate::exact::{Budget, REQUEST_WORK};
use crate::line::{Cause, Refusal, one_line};
use crate::read::{Library, Reader, RefusedLine};
use crate::report::plan::{FirePlan, PlanBy};

/// Beyond what any request has.
const EXTRA_WORK: u64 = 5 * REQUEST_WORK;

/// What a plan is asked.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Orders {
    pub attackers: String,
    pub targets: String,
    pub by: PlanBy,
    pub is_melee: bool,
    /// In a game, the full handles of the units that have attacked already.
    pub done: Vec<String>,
}

impl Orders {
    pub fn new(attackers: &str, targets: &str, by: PlanBy, is_melee: bool) -> Self {
        Self { attackers: one_line(attackers), targets: one_line(targets), by, is_melee, done: Vec::new() }
    }

    /// Its sides as names to be looked up, since a list may be called anything.
    pub fn texts(&self) -> Vec<String> {
        [&self.attackers, &self.targets].map(|side| format!("${side}")).into()
    }
}

pub fn plan(orders: &Orders, library: &Library, budget: &Budget) -> Result<FirePlan, RefusedLine> {
    budget.grant(EXTRA_WORK);
    let mut sides = Sides::read(orders, Reader { library, budget })?;
    let allotment = allot(&mut sides, budget).map_err(|refusal| match refusal.cause {
        Cause::OverBudget => Refusal { fix: "Plan fewer attackers at a time.".to_owned(), ..refusal },
        _ => refusal,
    })?;
    Ok(sides.told(allotment))
}
