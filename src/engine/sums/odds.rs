//! The exact distribution of an expression.

use super::fractions::{Exact, Operation};
use super::rules::bounded;
use super::syntax::{DiceTerm, DieShape, End, Expr, Factor, Rounding, Sign, Summand};
use super::term_odds::TermOdds;
use super::{fractions, group, hands};
use crate::exact::{Budget, Dist};
use crate::line::Refusal;

/// Working out one fraction, and finding its place among the others.
const FRACTION_WORK: u64 = 3_000;

pub fn odds(summands: &[Summand], opponent: Option<&Expr>, budget: &Budget) -> Result<Dist, Refusal> {
    let summands = summands.iter().map(|throw| (&throw.expr, Sign::Plus, throw.repeat));
    total(summands.chain(opponent.map(|expr| (expr, Sign::Minus, 1))), budget)
}

pub fn of(expr: &Expr, budget: &Budget) -> Result<Dist, Refusal> {
    match expr {
        Expr::Number(number) => Ok(Dist::certain(bounded((*number).into())?)),
        _ => total([(expr, Sign::Plus, 1)], budget),
    }
}

/// Flattens the sum into groups of equal dice first, so that they are all added in one pass.
fn total<'a>(parts: impl IntoIterator<Item = (&'a Expr, Sign, u32)>, budget: &Budget) -> Result<Dist, Refusal> {
    let dist = budget.scratch(|| {
        let mut groups = Vec::new();
        for (expr, sign, times) in parts {
            gather(expr, sign, times, &mut groups, budget)?;
        }
        let reach =
            |(die, count): &(Dist, u32)| i128::from(die.lowest().abs().max(die.highest().abs())) * i128::from(*count);
        bounded(groups.iter().map(reach).sum())?;
        Ok::<_, Refusal>(Dist::sum_of(groups, budget)?)
    })?;
    Ok(dist.held(budget)?)
}

fn gather(expr: &Expr, sign: Sign, times: u32, groups: &mut Vec<(Dist, u32)>, budget: &Budget) -> Result<(), Refusal> {
    let (die, count) = match expr {
        Expr::Sum(terms) => {
            return terms.iter().try_for_each(|(inner, term)| gather(term, sign.times(*inner), times, groups, budget));
        }
        Expr::Number(number) => (Dist::certain(*number), 1),
        Expr::Dice(pool) => budget.scratch(|| of_pool(pool, budget))?,
        Expr::Product(first, factors) => (budget.scratch(|| product(first, factors, budget))?, 1),
        Expr::Extreme(end, values) => (budget.scratch(|| extreme(*end, values, budget))?, 1),
        Expr::Group(values, selection) => {
            let members = || values.iter().map(|value| of(value, budget)).collect::<Result<Vec<_>, _>>();
            (budget.scratch(|| Ok::<_, Refusal>(group::selected(&members()?, *selection, budget)?))?, 1)
        }
        Expr::Rounded(rounding, inner) => (budget.scratch(|| rounded(*rounding, inner, budget))?, 1),
    };
    let die = if sign == Sign::Minus { die.negated() } else { die };
    groups.push((die.held(budget)?, count * times));
    Ok(())
}

/// A pool as so many independent draws from one distribution.
fn of_pool(pool: &DiceTerm, budget: &Budget) -> Result<(Dist, u32), Refusal> {
    let counts = of(&pool.count, budget)?;
    let sides = match &pool.die {
        DieShape::Sides(sides) => of(sides, budget)?,
        _ => Dist::certain(0),
    };
    let most = pool.dice(*counts.lowest()).and(pool.dice(*counts.highest()))?;
    if counts.len() == 1 && sides.len() == 1 && !pool.selects() {
        return Ok((TermOdds::new(pool, *sides.lowest(), budget)?.one_die()?, most));
    }
    let total = sides.and_then(budget, |&sides| {
        let odds = TermOdds::new(pool, sides, budget)?;
        match pool.selects() {
            true => counts.and_then(budget, |&count| Ok::<_, Refusal>(hands::selected(&odds, pool.dice(count)?)?)),
            false => Ok(odds.one_die()?.repeated_by(&counts, budget)?),
        }
    })?;
    Ok((total, 1))
}

fn product(first: &Expr, factors: &[Factor], budget: &Budget) -> Result<Dist, Refusal> {
    factors.iter().try_fold(of(first, budget)?, |left, factor| {
        let right = of(&factor.by, budget)?;
        // The ends of the left side give the largest results, so after this none can fail.
        for &by in right.outcomes() {
            factor.apply(*left.lowest(), by).and(factor.apply(*left.highest(), by))?;
        }
        Ok(left.combine(&right, budget, |&a, &b| factor.apply(a, b).unwrap_or(0))?)
    })
}

fn rounded(rounding: Rounding, inner: &Expr, budget: &Budget) -> Result<Dist, Refusal> {
    let mut whole = |expr: &Expr| Ok(of(expr, budget)?.map(|&value| Exact::from(i128::from(value))).held(budget)?);
    let join = |left: Dist<Exact>, operation: Operation, right: Dist<Exact>| {
        budget.spend(left.len().saturating_mul(right.len()), FRACTION_WORK)?;
        let results = left.combine(&right, budget, |&left, &right| operation.apply(left, right).ok())?;
        if results.lowest().is_none() {
            left.outcomes().try_for_each(|&a| right.outcomes().try_for_each(|&b| operation.apply(a, b).map(drop)))?;
        }
        Ok(results.map(|result| result.unwrap_or_default()).held(budget)?)
    };
    Ok(fractions::evaluate(inner, &mut whole, &join)?.map(|&value| rounding.of(value)))
}

fn extreme(end: End, values: &[Expr], budget: &Budget) -> Result<Dist, Refusal> {
    let upright = |dist: Dist| if end == End::Lowest { dist.negated() } else { dist };
    let first = upright(of(&values[0], budget)?);
    let highest = values[1..]
        .iter()
        .try_fold(first, |best, value| Ok::<_, Refusal>(best.higher(&upright(of(value, budget)?), budget)?))?;
    Ok(upright(highest))
}
