//! Finds, before anything is rolled, what a line cannot mean or cannot do.

use super::odds;
use super::rules::{Faces, MAX_EXTRA_ROLLS};
use super::syntax::{Die, Expr, Modifier, Pool};
use crate::exact::{Budget, MILLISECOND};
use crate::line::{Cause, Comparison, Refusal, Relation, Span, quote};

/// A count or a divisor that takes longer than this to work out is checked as it is used.
const CHECK_WORK: u64 = 20 * MILLISECOND;

/// Refuses what could fail on some roll, and returns the notes that the answer should carry.
pub fn all<'a>(exprs: impl Iterator<Item = &'a Expr>, budget: &Budget) -> Result<Vec<String>, Refusal> {
    let mut notes = Vec::new();
    budget.within(CHECK_WORK, || exprs.into_iter().try_for_each(|expr| check(expr, &mut notes, budget)))?;
    Ok(notes)
}

fn check(expr: &Expr, notes: &mut Vec<String>, budget: &Budget) -> Result<(), Refusal> {
    expr.children().into_iter().try_for_each(|child| check(child, notes, budget))?;
    match expr {
        Expr::Product(_, factors) => factors
            .iter()
            .filter(|factor| factor.divides)
            .try_for_each(|factor| each_value(&factor.by, budget, |divisor| factor.apply(0, divisor).map(drop))),
        Expr::Pool(pool) => {
            each_value(&pool.count, budget, |count| pool.dice(count).map(drop))?;
            match &pool.die {
                Die::Sides(sides) => each_value(sides, budget, |sides| pool.faces(sides).map(drop))?,
                _ => drop(pool.faces(0)?),
            }
            check_modifiers(pool, notes)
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
        Err(refusal) if refusal.cause == Cause::OverBudget => Ok(()),
        Err(refusal) => Err(refusal),
    }
}

/// The values that one die can end on, where the line fixes them.
fn known_faces(pool: &Pool) -> Option<Faces<'_>> {
    let compounds = pool.modifiers.iter().any(|modifier| matches!(modifier, Modifier::Explode { compound: true, .. }));
    written_faces(pool).filter(|_| !compounds)
}

fn written_faces(pool: &Pool) -> Option<Faces<'_>> {
    match pool.die {
        Die::Sides(Expr::Number(sides)) => pool.faces(sides).ok(),
        Die::Sides(_) => None,
        _ => pool.faces(0).ok(),
    }
}

/// How many dice are left after each selection, while the line fixes that.
fn dice_left(pool: &Pool) -> Vec<(u32, Modifier, u32)> {
    let Expr::Number(count) = pool.count else { return Vec::new() };
    let mut left = pool.dice(count).unwrap_or(0);
    let fixed =
        pool.modifiers.iter().take_while(|modifier| !matches!(modifier, Modifier::Explode { compound: false, .. }));
    let steps = fixed.filter_map(|&modifier| {
        let Modifier::Select(selection) = modifier else { return None };
        let before = left;
        left = selection.narrow(0..left).len() as u32;
        Some((before, modifier, left))
    });
    steps.collect()
}

fn check_modifiers(pool: &Pool, notes: &mut Vec<String>) -> Result<(), Refusal> {
    let mut note = |note: String| {
        if !notes.contains(&note) {
            notes.push(note);
        }
    };
    if pool.failure.is_some() && pool.success.is_none() {
        let fix = "Say what succeeds too, as in `10d6t4f1`.";
        return Err(Cause::Unreadable.at(pool.span, "Failures are taken off successes, and none are counted.", fix));
    }
    for (before, modifier, after) in dice_left(pool) {
        if before > 0 && after == 0 {
            let problem = format!("{} leaves none of the dice.", quote(modifier));
            return Err(Cause::Impossible.at(
                pool.span,
                problem,
                "Keep at least one. To add other dice, put `+` before them.",
            ));
        } else if before == after {
            note(format!("{} keeps every die.", quote(modifier)));
        }
    }
    let mut tests: Vec<Comparison> = pool.success.into_iter().chain(pool.failure).collect();
    for modifier in &pool.modifiers {
        match *modifier {
            Modifier::Reroll { when, .. } => tests.push(when),
            Modifier::Explode { when, .. } => {
                note(format!("A die explodes at most {MAX_EXTRA_ROLLS} times."));
                if let Some(when) =
                    when.filter(|&when| written_faces(pool).is_some_and(|faces| faces.passing(when) == 0))
                {
                    let problem = format!("No face is {}, so nothing would explode.", when.words());
                    let fix = format!("For the chance of that total, write `for {when}` after the `!`.");
                    return Err(Cause::Ambiguous.at(pool.span, problem, fix));
                }
            }
            Modifier::Select(_) => {}
        }
    }
    for test in tests {
        if known_faces(pool).is_some_and(|faces| faces.passing(test) == 0) {
            note(format!("In {}, no face is {}.", quote(pool), test.words()));
        }
    }
    Ok(())
}

/// Refuses `3d6>=4`, which could ask about the total or about each die.
pub fn goal_is_about_the_total(expr: &Expr, goal: Comparison, span: Span) -> Result<(), Refusal> {
    let Expr::Pool(pool) = expr else { return Ok(()) };
    let single =
        matches!(pool.count, Expr::Number(..=1)) || dice_left(pool).last().is_some_and(|&(.., left)| left == 1);
    let on_a_face = Comparison::new(Relation::Exactly, goal.number);
    if single || pool.success.is_some() || written_faces(pool).is_none_or(|faces| faces.passing(on_a_face) == 0) {
        return Ok(());
    }
    let test = format!("{}{}", goal.relation.symbol(), goal.number);
    let (total, count) = (quote(format!("{pool} for {test}")), quote(format!("{pool}cs{test}")));
    let fix = format!("Write {total} for the total, or {count} to count the dice.");
    Err(Cause::Ambiguous.at(span, "This could ask about the total or about each die.", fix))
}

/// Refuses `2d6 7+`, which no die can meet and so is meant for the total.
pub fn threshold_is_about_each_die(pool: &Pool, test: Comparison, span: Span) -> Result<(), Refusal> {
    if known_faces(pool).is_none_or(|faces| faces.passing(test) > 0) {
        return Ok(());
    }
    let problem = format!("`{test}` counts dice, and no face is that high.");
    Err(Cause::Ambiguous.at(
        span,
        problem,
        format!("For the chance of that total, write {}.", quote(format!("{pool} for {test}"))),
    ))
}
