//! From a line to the sum that it describes.

mod check;
mod parse;
mod rivals;

use super::rules::{Measure, Sum};
use super::text;
use super::words::{Aim, GOALS};
use crate::engine::sums::{self, Expr, Summand};
use crate::engine::{Description, Interpretation};
use crate::exact::Budget;
use crate::line::{Cause, Comparison, Demand, Refusal, spell_line};
use crate::query::Lineup;

pub fn read(lineup: &Lineup, budget: &Budget) -> Result<Interpretation, Refusal> {
    let (mut summands, mut comparisons) = (Vec::new(), Vec::new());
    for attack in &lineup.attacks {
        summands.push(Summand { repeat: attack.repeat, expr: parse::section(&attack.section, &mut comparisons)? });
    }
    let opponent = lineup.target.as_ref().map(|target| parse::section(target, &mut comparisons)).transpose()?;
    let mut spelled_goals: Vec<String> = comparisons.iter().map(Comparison::to_string).collect();
    for item in lineup.goal.as_ref().map_or(Ok(Vec::new()), |goal| GOALS.read(&goal.notation(), goal.span))? {
        comparisons.extend(match item.meaning {
            Aim::Margin(_) if opponent.is_none() => {
                return Err(item.refuse(Cause::Incomplete, "needs an opponent.", "Add one, as in `d6+4 vs d6+2`."));
            }
            Aim::Margin(relation) => Some(Comparison::new(relation, 0)),
            Aim::Total => item.comparison(),
        });
        spelled_goals.push(item.spelled);
    }

    let exprs: Vec<&Expr> = summands.iter().map(|summand| &summand.expr).chain(&opponent).collect();
    sums::check(&exprs, budget)?;
    let mut notes = Vec::new();
    exprs.iter().try_for_each(|expr| check::terms(expr, &mut notes))?;
    if summands.is_empty() {
        return Err(Cause::Incomplete.because("There is nothing to roll.", "Write some dice, such as `2d6+3`."));
    }

    let spelled_opponent = opponent.as_ref().map(Expr::to_string).unwrap_or_default();
    let spelled_with = |goal: &str| {
        spell_line(summands.iter().map(|summand| (summand.repeat, summand.expr.to_string())), &spelled_opponent, goal)
    };
    let spelled = spelled_with(&spelled_goals.join(" and "));
    let passive_goal = if let [only] = comparisons[..] { Some((spelled_with(""), only)) } else { None };

    let measure = Measure::of(&summands, opponent.as_ref());
    let goal = comparisons.into_iter().map(|wanted| Demand::Count(measure, wanted)).collect();
    let sum = Sum { summands, opponent, measure, goal_words: text::goal_words(&goal, measure), goal };
    let description = Description { reading: text::reading(&sum), notes, ..Description::default() };
    let other_readings = rivals::other_readings(lineup, &sum, &spelled);
    Ok(Interpretation { other_readings, passive_goal, ..Interpretation::new(spelled, description, Box::new(sum)) })
}
