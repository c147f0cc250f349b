//! The forms on which dice bots disagree, each with what the others take it for.

use super::line::SumLine;
use crate::engine::sums::{
    DiceTerm, DieShape, End, Expr, Factor, MAX_EXTRA_ROLLS, Selection, Sign, Summand, TermModifier,
};
use crate::games::dice::goal::{Aim, DiceGoal};
use crate::line::{Comparison, Formula, Relation, Span, Token};
use crate::query::Lineup;
use crate::report::Offer;

/// With more dice than this, `4+` is surely about each die.
const MOST_FOR_A_TOTAL: i64 = 3;

/// `line`, with each such form as the others take it.
pub fn other_readings(lineup: &Lineup, line: &SumLine) -> Vec<Offer> {
    let typed: Vec<&Token> = lineup.attacks.iter().flat_map(|attack| attack.section.tokens()).collect();
    let mut offers = each_rewritten(line, &|expr| if let Expr::Dice(pool) = expr { of_pool(pool) } else { None });
    if line.goal.is_none() {
        let others = [as_disadvantage(line), as_a_target(line), as_a_total(line, &typed), as_repeats(line, &typed)];
        offers.extend(others.into_iter().flatten());
    }
    if typed.iter().any(|token| token.is("x")) {
        offers.extend(each_rewritten(line, &|expr| as_an_explosion(expr, &typed)));
    }
    offers.dedup();
    offers
}

/// An offer for each part of `line` that `rewrite` has another reading of.
fn each_rewritten(line: &SumLine, rewrite: &dyn Fn(&Expr) -> Option<Expr>) -> Vec<Offer> {
    let mut offers = Vec::new();
    for (place, expr) in line.sum.exprs().enumerate() {
        for (whole, part) in rewritten(expr, rewrite) {
            let mut other = line.clone();
            other.sum.exprs_mut().skip(place).take(1).for_each(|expr| *expr = whole.clone());
            offers.push(Offer { line: other.spelled(), difference: Some(part) });
        }
    }
    offers
}

/// `expr` with one part rewritten, and that part's new spelling, for each that can be.
fn rewritten(expr: &Expr, rewrite: &dyn Fn(&Expr) -> Option<Expr>) -> Vec<(Expr, String)> {
    let mut found = Vec::new();
    for (place, child) in expr.children().into_iter().enumerate() {
        for (other, part) in rewritten(child, rewrite) {
            let mut whole = expr.clone();
            *whole.children_mut()[place] = other;
            found.push((whole, part));
        }
    }
    found.extend(rewrite(expr).map(|other| (other.clone(), other.to_string())));
    found
}

fn die(count: i64, sides: i64) -> DiceTerm {
    DiceTerm::new(Expr::Number(count), DieShape::Sides(Expr::Number(sides)), Span::default())
}

/// Whether it is one die of so many sides, with nothing done to it.
fn is_lone_die(pool: &DiceTerm, sides: i64) -> bool {
    matches!(pool.count, Expr::Number(1)) && pool.sides() == Some(sides) && pool.modifiers.is_empty() && !pool.counts()
}

fn with_goal(mut line: SumLine, wanted: Comparison) -> Offer {
    line.goal = Some(DiceGoal(Formula::Part(Aim::at_result(wanted))));
    Offer { line: line.spelled(), difference: Some(format!("for {wanted}")) }
}

fn with_roll(line: &SumLine, roll: Summand) -> Offer {
    let mut other = line.clone();
    other.sum.summands = vec![roll];
    Offer { line: other.spelled(), difference: Some(other.spelled()) }
}

/// `-d20`.
fn as_disadvantage(line: &SumLine) -> Option<Offer> {
    let [(Sign::Minus, Expr::Dice(pool))] = line.sum.only_roll()?.terms()[..] else { return None };
    if !is_lone_die(pool, 20) || line.sum.opponent.is_some() {
        return None;
    }
    let lowest = TermModifier::Select(Selection { keeps: true, end: End::Lowest, count: 1 });
    let expr = Expr::Dice(Box::new(DiceTerm { modifiers: vec![lowest], ..die(2, 20) }));
    Some(with_roll(line, Summand { repeat: 1, expr }))
}

/// `d20+5 vs 15`.
fn as_a_target(line: &SumLine) -> Option<Offer> {
    let Some(Expr::Number(number)) = line.sum.opponent else { return None };
    let mut other = line.clone();
    other.sum.opponent = None;
    Some(with_goal(other, Comparison::new(Relation::AtLeast, number)))
}

/// `2d6 6+` counts sixes, and may be about the total.
fn as_a_total(line: &SumLine, typed: &[&Token]) -> Option<Offer> {
    if !typed.last()?.is("+") || line.sum.opponent.is_some() {
        return None;
    }
    let [Summand { repeat, expr }] = &line.sum.summands[..] else { return None };
    let mut expr = expr.clone();
    let last = if let Expr::Sum(terms) = &mut expr { &mut terms.last_mut()?.1 } else { &mut expr };
    let Expr::Dice(pool) = last else { return None };
    let (Expr::Number(..=MOST_FOR_A_TOTAL), &[test], None) = (&pool.count, &pool.successes[..], pool.failure) else {
        return None;
    };
    pool.successes.clear();
    let mut other = line.clone();
    other.sum.summands = vec![Summand { repeat: *repeat, expr }];
    Some(with_goal(other, test))
}

/// An `x6` that stands apart, at the end.
fn as_repeats(line: &SumLine, typed: &[&Token]) -> Option<Offer> {
    let ([.., x, last], Expr::Product(roll, factors), None) = (typed, line.sum.only_roll()?, &line.sum.opponent) else {
        return None;
    };
    if !x.is("x") || x.glued || factors.len() > 1 {
        return None;
    }
    let repeat = u32::try_from(last.number()?).ok().filter(|times| *times > 1)?;
    Some(with_roll(line, Summand { repeat, expr: Expr::clone(roll) }))
}

/// Foundry writes an explosion `1d6x6`.
fn as_an_explosion(expr: &Expr, typed: &[&Token]) -> Option<Expr> {
    let Expr::Product(first, factors) = expr else { return None };
    let (mut first, mut factors) = (Expr::clone(first), factors.clone());
    let is_typed_so = |sides: i64| {
        let has_sides = |token: &Token| token.number() == Some(sides);
        typed
            .windows(4)
            .any(|run| run[0].is("d") && has_sides(run[1]) && run[2].is("x") && run[2].glued && has_sides(run[3]))
    };
    let place =
        expr.children().into_iter().zip(&factors).position(|(operand, factor)| match (operand, &factor.by) {
            (Expr::Dice(pool), &Expr::Number(by)) => !factor.divides && pool.sides() == Some(by) && is_typed_so(by),
            _ => false,
        })?;
    factors.remove(place);
    let Expr::Dice(pool) = (if place == 0 { &mut first } else { &mut factors[place - 1].by }) else { return None };
    pool.modifiers.push(TermModifier::Explode { when: None, compound: false, most: MAX_EXTRA_ROLLS });
    Some(if factors.is_empty() { first } else { Expr::Product(Box::new(first), factors) })
}

fn of_pool(pool: &DiceTerm) -> Option<Expr> {
    if is_lone_die(pool, 66) {
        let d6 = Expr::Dice(Box::new(die(1, 6)));
        let tens =
            Expr::Product(Box::new(d6.clone()), vec![Factor { divides: false, by: Expr::Number(10), span: pool.span }]);
        return Some(Expr::Sum(vec![(Sign::Plus, tens), (Sign::Plus, d6)]));
    }
    let (mut modifiers, mut successes, mut failure) = (pool.modifiers.clone(), pool.successes.clone(), pool.failure);
    for modifier in &mut modifiers {
        match modifier {
            // For Dice Maiden, `r2` rerolls 1s too.
            TermModifier::Reroll { when: when @ Comparison { relation: Relation::Exactly, number: 2..=9 }, .. } => {
                when.relation = Relation::AtMost
            }
            TermModifier::Reroll { when, .. } | TermModifier::Explode { when: Some(when), .. } => {
                include_its_number(when)
            }
            _ => {}
        }
    }
    successes.iter_mut().chain(&mut failure).for_each(include_its_number);
    let differs = (&modifiers, &successes, failure) != (&pool.modifiers, &pool.successes, pool.failure);
    differs.then(|| Expr::Dice(Box::new(DiceTerm { modifiers, successes, failure, ..pool.clone() })))
}

/// For Roll20, `<2` and `>4` include their numbers.
fn include_its_number(test: &mut Comparison) {
    test.relation = match test.relation {
        Relation::Above => Relation::AtLeast,
        Relation::Below => Relation::AtMost,
        other => other,
    };
}
