//! The odds and the roll of a sum in which there is nothing to choose.

use super::goal::{DiceGoal, Quantity};
use super::sum::Sum;
use crate::engine::sums::{self, Pools, bounded, joint_odds};
use crate::engine::{Question, Stop, Table};
use crate::exact::{Budget, Dist};
use crate::line::Refusal;
use crate::report::{Analysis, Figure, Outcome, Spread};

pub struct PlainRoll {
    pub sum: Sum,
    pub goal: Option<DiceGoal>,
}

/// What the answer's mean and chart are of.
pub fn lead(goal: Option<&DiceGoal>) -> Quantity {
    goal.map_or(Quantity::Result, DiceGoal::lead)
}

/// The chances of an opposed roll with these `margins`.
pub fn contest_figures(margins: &Dist) -> Vec<Figure> {
    let figure = |(name, sign)| Figure::chance(name, name, margins.chance(|margin| margin.signum() == sign));
    [("win", 1), ("tie", 0), ("lose", -1)].map(figure).into()
}

impl PlainRoll {
    fn spread(&self, budget: &Budget) -> Result<Spread, Refusal> {
        let lead = lead(self.goal.as_ref());
        let name = lead.name(self.sum.measure());
        let features = self.goal.as_ref().map(DiceGoal::features).unwrap_or_default();
        let (Some(goal), Some(expr), false) = (&self.goal, self.sum.only_roll(), features.is_empty()) else {
            let dist = sums::odds(&self.sum.summands, self.sum.opponent.as_ref(), budget)?;
            return Ok(Spread::with_goal(name, dist, |total| self.goal.iter().any(|goal| goal.is_met(|_| total))));
        };
        let cap = |quantity| if quantity == lead { u32::MAX } else { goal.settled_at(quantity) };
        let capped: Vec<_> = features.iter().map(|&feature| (feature, cap(Quantity::Faces(feature)))).collect();
        let judge = |total: i64, values: &[u32]| {
            let place = |quantity| features.iter().position(|&feature| Quantity::Faces(feature) == quantity);
            let value = |quantity| place(quantity).map_or(total, |place| values[place].into());
            (value(lead), goal.is_met(value))
        };
        let pools = Pools::of(expr, "A goal about faces")?;
        Ok(Spread::new(name, joint_odds(&pools, &capped, lead == Quantity::Result, judge, budget)?))
    }
}

impl Question for PlainRoll {
    fn odds(&self, budget: &Budget) -> Result<Analysis, Refusal> {
        let spread = self.spread(budget)?;
        let figures = if self.sum.opponent.is_some() { contest_figures(&spread.dist) } else { Vec::new() };
        Ok(Analysis::new(spread, self.goal.as_ref().map(|goal| goal.words(self.sum.measure())), figures))
    }

    fn roll(&self, table: &mut Table, budget: &Budget) -> Result<Outcome, Stop> {
        let rolled = sums::roll(&self.sum.summands, self.sum.opponent.as_ref(), table.dice, budget)?;
        let total = bounded(i128::from(rolled.total) - i128::from(rolled.opposing.unwrap_or(0)))?;
        let (lead, faces) = (lead(self.goal.as_ref()), rolled.kept_faces());
        let result = lead.of(total, &faces);
        let words = match (rolled.opposing, lead.result(result, self.sum.measure())) {
            (Some(theirs), words) => format!("{} to {theirs}: {words}", rolled.total),
            (None, words) if self.goal.is_none() && self.sum.summands.len() == 1 && rolled.results.len() > 1 => {
                format!("{} ({words} in all)", Vec::from_iter(rolled.results.iter().map(i64::to_string)).join(", "))
            }
            (None, words) => words,
        };
        table.steps = rolled.steps;
        let goal_met = self.goal.as_ref().map(|goal| goal.is_met_by(total, &faces));
        Ok(Outcome { result, words, goal_met, ..Outcome::default() })
    }
}
