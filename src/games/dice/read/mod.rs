//! From a line to the sum that it describes.

pub mod check;
mod line;
pub mod parse;
mod rivals;

use self::line::SumLine;
use super::goal::{self, DiceGoal, Subject};
use super::rerolls::{self, Clause};
use super::rules::PlainRoll;
use super::sum::Sum;
use crate::engine::sums::{self, Expr, Summand};
use crate::engine::{Description, Interpretation};
use crate::exact::Budget;
use crate::line::{Cause, Comparison, Refusal};
use crate::query::Lineup;

pub fn read(lineup: &Lineup, budget: &Budget) -> Result<Interpretation, Refusal> {
    let mut comparisons = Vec::new();
    let (sum, rerolls) = dice(lineup, &mut comparisons)?;
    let exprs: Vec<&Expr> = sum.exprs().collect();
    sums::check(&exprs, budget)?;
    let mut notes = Vec::new();
    exprs.iter().try_for_each(|expr| check::terms(expr, &mut notes))?;
    let goal = goal::read(lineup.goal.as_ref(), &comparisons, Subject::Sum(&sum))?;
    sum.require_dice()?;

    notes.extend(rerolls.as_ref().zip(goal.as_ref()).and_then(|(clause, goal)| clause.caveat(goal)));
    let line = SumLine { sum, rerolls, goal };
    let (spelled, other_readings) = (line.spelled(), rivals::other_readings(lineup, &line));
    let description = Description { reading: line.reading(), notes, ..Description::default() };
    if let Some(clause) = &line.rerolls {
        let question = rerolls::question(&line.sum, clause, line.goal.clone())?;
        let typed_dice = Vec::from_iter(clause.typed_dice());
        return Ok(Interpretation {
            other_readings,
            typed_dice,
            ..Interpretation::new(spelled, description, question)
        });
    }
    let passive_goal = line.goal.as_ref().and_then(DiceGoal::as_comparison).map(|only| (line.spelled_with(""), only));
    let question = Box::new(PlainRoll { sum: line.sum, goal: line.goal });
    Ok(Interpretation { other_readings, passive_goal, ..Interpretation::new(spelled, description, question) })
}

/// A comparison that ends a side is added to `comparisons`.
fn dice(lineup: &Lineup, comparisons: &mut Vec<Comparison>) -> Result<(Sum, Option<Clause>), Refusal> {
    let (mut sum, mut rerolls) = (Sum { summands: Vec::new(), opponent: None }, None);
    for attack in &lineup.attacks {
        let tokens = attack.section.notation();
        let (tokens, clause) = Clause::split(parse::unwrapped(&tokens))?;
        sum.summands
            .push(Summand { repeat: attack.repeat, expr: parse::side(tokens, attack.section.span, comparisons)? });
        rerolls = rerolls.or(clause);
    }
    if let Some(target) = &lineup.target {
        let tokens = target.notation();
        if let (_, Some(clause)) = Clause::split(parse::unwrapped(&tokens))? {
            let fix = "Put that side first.";
            return Err(Cause::Impossible.at(clause.span, "Only the side before `vs` can choose rerolls.", fix));
        }
        sum.opponent = Some(parse::side(&tokens, target.span, comparisons)?);
    }
    Ok((sum, rerolls))
}
