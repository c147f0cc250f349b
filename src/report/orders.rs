//! Tells apart the orders of the same steps that are as likely to succeed: the better one gets more done first.

use super::basis::{Basis, RankBy, Viewpoint};
use super::ranking::{Entrant, Ranking};
use super::steps::{StepOdds, Steps};
use crate::exact::Fraction;

impl Entrant {
    /// Its steps, if it has more than one.
    pub(super) fn several_steps(&self) -> Option<&Steps> {
        self.odds.analysis.steps.as_ref().filter(|steps| steps.are_several())
    }
}

/// Each line's steps in the order of the first's, if all have the same steps.
fn orders<'a>(lines: &[&'a Entrant]) -> Option<Vec<Vec<&'a StepOdds>>> {
    let first = lines[0].several_steps()?;
    lines.iter().map(|line| line.several_steps()?.in_order_of(first)).collect()
}

impl Ranking {
    /// Each line's steps in the order of A's, if all have the same steps.
    pub fn orders(&self) -> Option<Vec<Vec<&StepOdds>>> {
        orders(&Vec::from_iter(&self.entrants))
    }

    /// Ranks equal orders by their mean number of steps done. If all the lines are such, and `by` asks for nothing
    /// else, that is the ranking's basis.
    pub fn with_orders_told_apart(mut self, by: Option<RankBy>) -> Self {
        let tie_breaks: Vec<Option<Fraction>> = self.entrants.iter().map(|entrant| self.tie_break(entrant)).collect();
        let is_one_tie = self.entrants.iter().all(|entrant| entrant.score == self.entrants[0].score);
        let is_basis = is_one_tie && by.is_none() && tie_breaks[0].is_some();
        for (entrant, tie_break) in self.entrants.iter_mut().zip(tie_breaks) {
            match tie_break {
                Some(steps_done) if is_basis => entrant.score = steps_done,
                _ => entrant.tie_break = tie_break,
            }
        }
        if is_basis {
            (self.basis, self.is_lowest_best) = (Basis::StepsDone, self.viewpoint == Viewpoint::Defender);
        }
        self
    }

    /// The mean steps done, if all that have the score of `entrant` are orders of its steps and some do more.
    fn tie_break(&self, entrant: &Entrant) -> Option<Fraction> {
        let tied: Vec<&Entrant> = self.entrants.iter().filter(|other| other.score == entrant.score).collect();
        orders(&tied)?;
        let mean = |line: &Entrant| line.several_steps().map(Steps::mean_done);
        let own = mean(entrant);
        if tied.iter().any(|other| mean(other) != own) { own } else { None }
    }
}
