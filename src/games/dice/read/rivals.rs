//! The forms on which dice bots disagree, each with what the others take it for.

use crate::engine::sums::{DiceTerm, DieShape, Expr, Summand, TermModifier};
use crate::games::dice::rules::Sum;
use crate::line::{Comparison, Relation};
use crate::query::Lineup;
use crate::report::Offer;

/// With more dice than this, `4+` is surely about each die.
const MOST_FOR_A_TOTAL: i64 = 3;

/// The canonical line `spelled`, with each such form written as the others take it.
pub fn other_readings(lineup: &Lineup, sum: &Sum, spelled: &str) -> Vec<Offer> {
    let mut others = Vec::new();
    for expr in sum.summands.iter().map(|summand| &summand.expr).chain(&sum.opponent) {
        of_pools(expr, &mut others);
    }
    if spelled == "-d20" {
        others.push(("-d20".to_owned(), "2d20kl1".to_owned()));
    }
    match (&sum.summands[..], &sum.opponent) {
        _ if sum.goal.is_set() => {}
        (_, Some(Expr::Number(number))) => others.push((format!(" vs {number}"), format!(" for {number}+"))),
        ([only], None) if is_typed_bare(lineup) => others.extend(as_a_total(&only.expr)),
        ([Summand { repeat: 1, expr: Expr::Product(roll, factors) }], None) if ends_in_times(lineup) => {
            if let [times] = &factors[..] {
                others.push((spelled.to_owned(), format!("{}x {roll}", times.by)));
            }
        }
        _ => {}
    }
    // Foundry writes an explosion `1d6x6`.
    for run in Vec::from_iter(lineup.attacks.iter().flat_map(|attack| attack.section.notation())).windows(4) {
        if run[0].is("d") && run[2].is("x") && run[2].glued && run[1].number().is_some() && run[1].kind == run[3].kind {
            others.push((format!("d{0}*{0}", run[1].text), format!("d{}!", run[1].text)));
        }
    }
    let others = others.into_iter().map(|(taken, other)| {
        // A sum that is a whole side needs no brackets.
        let is_whole = spelled.split(' ').any(|side| side == taken) && other.starts_with('(');
        let other = if is_whole { other.trim_matches(['(', ')']) } else { &other };
        Offer { line: spelled.replacen(&taken, other, 1), difference: Some(other.trim().to_owned()) }
    });
    others.filter(|other| other.line != spelled).collect()
}

/// Whether the line ends in a threshold such as `5+`.
fn is_typed_bare(lineup: &Lineup) -> bool {
    lineup.attacks.last().and_then(|attack| attack.section.notation().pop()).is_some_and(|last| last.is("+"))
}

/// Whether it ends in an `x6` that stands apart.
fn ends_in_times(lineup: &Lineup) -> bool {
    let tokens = lineup.attacks.last().map(|attack| attack.section.notation()).unwrap_or_default();
    matches!(&tokens[..], [.., x, times] if x.is("x") && !x.glued && times.number().is_some())
}

/// `2d6 6+` counts sixes, and may be about the total.
fn as_a_total(expr: &Expr) -> Option<(String, String)> {
    let last = if let Expr::Sum(terms) = expr { &terms.last()?.1 } else { expr };
    let Expr::Dice(pool) = last else { return None };
    let (Expr::Number(..=MOST_FOR_A_TOTAL), [test]) = (&pool.count, &pool.successes[..]) else { return None };
    Some((format!("cs>={}", test.number), format!(" for {test}")))
}

fn of_pools(expr: &Expr, others: &mut Vec<(String, String)>) {
    expr.children().into_iter().for_each(|child| of_pools(child, others));
    let Expr::Dice(pool) = expr else { return };
    let is_plain = pool.modifiers.is_empty() && !pool.counts();
    if is_plain && matches!((&pool.count, &pool.die), (Expr::Number(1), DieShape::Sides(Expr::Number(66)))) {
        others.push(("d66".to_owned(), "(d6*10+d6)".to_owned()));
    }
    let mut other = DiceTerm::clone(pool);
    for modifier in &mut other.modifiers {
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
    other.successes.iter_mut().chain(&mut other.failure).for_each(include_its_number);
    if (&other.modifiers, &other.successes, other.failure) != (&pool.modifiers, &pool.successes, pool.failure) {
        others.push((pool.to_string(), other.to_string()));
    }
}

/// For Roll20, `<2` and `>4` include their numbers.
fn include_its_number(test: &mut Comparison) {
    test.relation = match test.relation {
        Relation::Above => Relation::AtLeast,
        Relation::Below => Relation::AtMost,
        other => other,
    };
}
