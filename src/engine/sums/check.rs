//! Finds, before anything is rolled, what could fail on some roll: a division by zero, or a die that cannot be.

use super::extent::Extent;
use super::odds;
use super::syntax::{DieShape, Expr};
use crate::exact::{Budget, MILLISECOND};
use crate::line::{Cause, Refusal};

/// A count or a divisor that takes longer than this to work out is checked by its bounds.
const CHECK_WORK: u64 = 20 * MILLISECOND;

pub fn check(exprs: &[&Expr], budget: &Budget) -> Result<(), Refusal> {
    budget.within(CHECK_WORK, || exprs.iter().try_for_each(|expr| check_one(expr, budget)))
}

fn check_one(expr: &Expr, budget: &Budget) -> Result<(), Refusal> {
    expr.children().into_iter().try_for_each(|child| check_one(child, budget))?;
    match expr {
        Expr::Product(_, factors) => factors
            .iter()
            .filter(|factor| factor.divides)
            .try_for_each(|factor| each_value(&factor.by, budget, |divisor| factor.apply(0, divisor).map(drop))),
        Expr::Dice(pool) => {
            each_value(&pool.count, budget, |count| pool.dice(count).map(drop))?;
            match &pool.die {
                DieShape::Sides(sides) => each_value(sides, budget, |sides| pool.faces(sides).map(drop)),
                _ => pool.faces(0).map(drop),
            }
        }
        _ => Ok(()),
    }
}

fn each_value(expr: &Expr, budget: &Budget, mut test: impl FnMut(i64) -> Result<(), Refusal>) -> Result<(), Refusal> {
    if let Expr::Number(number) = expr {
        return test(*number);
    }
    match odds::of(expr, budget) {
        Ok(dist) => dist.outcomes().copied().try_for_each(test),
        Err(refusal) if refusal.cause == Cause::OverBudget => {
            let Extent { lowest, highest, .. } = Extent::of(expr)?;
            [lowest, highest, 0.clamp(lowest, highest)].into_iter().try_for_each(test)
        }
        Err(refusal) => Err(refusal),
    }
}
