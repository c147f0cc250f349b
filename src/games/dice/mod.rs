//! Plain dice notation: the game of a line that names no other.

mod check;
mod hands;
mod odds;
mod parse;
mod pool_odds;
mod roll;
mod rules;
mod spell;
mod symbols;
mod syntax;
#[cfg(test)]
mod tests;
mod words;

use self::syntax::{Expr, Throw};
use self::words::{Aim, GOALS};
use super::{Game, Question, Stop, Table, Understood};
use crate::exact::Budget;
use crate::line::{Cause, Comparison, Dialect, Refusal, Relation, Shape, spell_line};
use crate::report::number::{capitalised, listed};
use crate::report::{Analysis, Figure, Goal, Outcome, Spread};

pub static GAME: Game = Game {
    title: "Plain dice",
    topic: "dice",
    dialect: Dialect { names: &[], editions: &[], names_with_then: &[] },
    examples: &[
        ("2d6+3 for 10+", "Will I reach 10?"),
        ("4d6kh3", "What do the best three of four come to?"),
        ("10d6r1 4+ for 6+", "Six successes on 4+, rerolling 1s?"),
        ("d6+4 vs d6+2 for win", "Who wins an opposed roll?"),
        ("3d6! for 20+", "How far can exploding sixes go?"),
        ("3d{skull,skull,shield,blank} for 2+ skull", "Two skulls on my own game's dice?"),
    ],
    shrink_hint: "Use fewer dice or fewer sides, or leave out a keep, an explosion or a goal.",
    glossary: words::glossary,
    read,
};

/// The total of some throws, less an opponent's.
struct Sum {
    throws: Vec<Throw>,
    opponent: Option<Expr>,
    goals: Vec<Comparison>,
}

fn read(shape: &Shape, budget: &Budget) -> Result<Understood, Refusal> {
    if symbols::are_in(shape) {
        return symbols::read(shape);
    }
    let mut sum = Sum { throws: Vec::new(), opponent: None, goals: Vec::new() };
    for attack in &shape.attacks {
        let expr = parse::section(&attack.words, &mut sum.goals)?;
        sum.throws.push(Throw { repeat: attack.repeat, expr });
    }
    if let Some(target) = &shape.target {
        sum.opponent = Some(parse::section(target, &mut sum.goals)?);
    }
    let mut spelled_goals: Vec<String> = sum.goals.iter().map(Comparison::to_string).collect();
    for item in shape.goal.as_ref().map_or(Ok(Vec::new()), |goal| GOALS.read(goal, &[]))? {
        sum.goals.extend(match item.meaning {
            Aim::Margin(_) if sum.opponent.is_none() => {
                return Err(item.refuse(Cause::Incomplete, "needs an opponent.", "Add one, as in `d6+4 vs d6+2`."));
            }
            Aim::Margin(relation) => Some(Comparison::new(relation, 0)),
            Aim::Total => item.comparison(),
        });
        spelled_goals.push(item.spelled);
    }
    let notes = check::all(sum.throws.iter().map(|throw| &throw.expr).chain(&sum.opponent), budget)?;
    if sum.throws.is_empty() {
        return Err(Cause::Incomplete.because("There is nothing to roll.", "Write some dice, such as `2d6+3`."));
    }
    let throws = sum.throws.iter().map(|throw| (throw.repeat, throw.expr.to_string()));
    let opponent = sum.opponent.as_ref().map(Expr::to_string).unwrap_or_default();
    Ok(Understood {
        spelled: spell_line(throws, &opponent, &spelled_goals.join(" and ")),
        reading: sum.reading(),
        notes,
        points: None,
        question: Box::new(sum),
    })
}

impl Sum {
    fn meets_goal(&self, total: i64) -> bool {
        !self.goals.is_empty() && self.goals.iter().all(|goal| goal.holds(total))
    }

    fn measure(&self) -> &'static str {
        match self.opponent {
            Some(_) => "margin",
            None if self.throws.iter().all(|throw| throw.expr.counts_successes()) => "successes",
            None => "total",
        }
    }

    fn reading(&self) -> String {
        let throws = listed(self.throws.iter().map(|throw| match throw.repeat {
            1 => throw.expr.words(),
            times => format!("{times} rolls of {}", throw.expr.words()),
        }));
        capitalised(&match &self.opponent {
            Some(opponent) => format!("the margin of {throws} over {}.", opponent.words()),
            None if self.measure() == "successes" => format!("the successes on {throws}."),
            None => format!("the total of {throws}."),
        })
    }

    fn goal(&self) -> Option<Goal> {
        let wanted = listed(self.goals.iter().map(|goal| goal.words()));
        let words = match (self.measure(), &self.goals[..]) {
            (_, []) => return None,
            ("margin", [only]) if *only == Comparison::new(Relation::Above, 0) => "to win".to_owned(),
            ("margin", [only]) if *only == Comparison::new(Relation::Exactly, 0) => "to tie".to_owned(),
            ("margin", [only]) if *only == Comparison::new(Relation::Below, 0) => "to lose".to_owned(),
            ("margin", _) => format!("for a margin of {wanted}"),
            ("successes", _) => format!("to roll {wanted} successes"),
            _ => format!("to roll {wanted}"),
        };
        let wants_low = Comparison::want_low(&self.goals);
        Some(Goal { words, wants_low })
    }
}

impl Question for Sum {
    fn plays_for_goal(&self) -> bool {
        false
    }

    fn odds(&self, budget: &Budget) -> Result<Analysis, Refusal> {
        let dist = odds::of_line(&self.throws, self.opponent.as_ref(), budget)?;
        let results = [("win", 1), ("tie", 0), ("lose", -1)].into_iter().filter(|_| self.opponent.is_some());
        let figures =
            results.map(|(name, sign)| Figure::chance(name, name, dist.chance(|margin| margin.signum() == sign)));
        let figures = figures.collect();
        let measure = Spread::with_goal(self.measure(), dist, |total| self.meets_goal(total));
        Ok(Analysis::new(measure, self.goal(), figures))
    }

    fn roll(&self, table: &mut Table, budget: &Budget) -> Result<Outcome, Stop> {
        let rolled = roll::line(&self.throws, self.opponent.as_ref(), table.dice, budget)?;
        let result = rules::bounded(i128::from(rolled.total) - i128::from(rolled.opposing.unwrap_or(0)))?;
        let words = match (rolled.opposing, result) {
            (Some(theirs), 0) => format!("{} to {theirs}: a tie", rolled.total),
            (Some(theirs), 1..) => format!("{} to {theirs}: a win by {result}", rolled.total),
            (Some(theirs), _) => format!("{} to {theirs}: a loss by {}", rolled.total, -result),
            (None, _) if self.measure() == "successes" => {
                crate::report::number::counted(result, "success", "successes")
            }
            (None, _) => result.to_string(),
        };
        table.steps = rolled.steps;
        Ok(Outcome { result, words, goal_met: (!self.goals.is_empty()).then(|| self.meets_goal(result)) })
    }
}
