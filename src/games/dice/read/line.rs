//! A line that adds up dice, as it was parsed.

use crate::engine::sums::Expr;
use crate::games::dice::goal::DiceGoal;
use crate::games::dice::rerolls::Clause;
use crate::games::dice::rules::lead;
use crate::games::dice::sum::Sum;
use crate::line::spell_line;
use crate::report::number::capitalised;

#[derive(Clone)]
pub struct SumLine {
    pub sum: Sum,
    pub rerolls: Option<Clause>,
    pub goal: Option<DiceGoal>,
}

impl SumLine {
    pub fn spelled(&self) -> String {
        self.spelled_with(&self.goal.as_ref().map(DiceGoal::spelled).unwrap_or_default())
    }

    pub fn spelled_with(&self, goal: &str) -> String {
        let rerolls = self.rerolls.as_ref().map(Clause::to_string).unwrap_or_default();
        let rolls = self.sum.summands.iter().map(|summand| (summand.repeat, summand.expr.to_string() + &rerolls));
        spell_line(rolls, &self.sum.opponent.as_ref().map(Expr::to_string).unwrap_or_default(), goal)
    }

    pub fn reading(&self) -> String {
        let opening = lead(self.goal.as_ref()).reading(self.sum.measure());
        let rerolls = self.rerolls.as_ref().map(|clause| clause.words(self.sum.opponent.is_some())).unwrap_or_default();
        [&capitalised(&opening), " ", &self.sum.words(), &rerolls, "."].concat()
    }
}
