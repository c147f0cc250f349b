//! The dice of a line that adds them up, less an opponent's.

use crate::engine::sums::{Expr, Summand};
use crate::line::{Cause, Refusal};
use crate::report::number::listed;

/// What a sum comes to.
#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    Total,
    Successes,
    Margin,
}

impl Measure {
    pub fn name(self) -> &'static str {
        match self {
            Self::Total => "total",
            Self::Successes => "successes",
            Self::Margin => "margin",
        }
    }
}

#[derive(Clone)]
pub struct Sum {
    pub summands: Vec<Summand>,
    pub opponent: Option<Expr>,
}

impl Sum {
    pub fn measure(&self) -> Measure {
        match self.opponent {
            Some(_) => Measure::Margin,
            None if self.summands.iter().all(|summand| summand.expr.counts_successes()) => Measure::Successes,
            None => Measure::Total,
        }
    }

    /// A preset may be only an opponent or a goal.
    pub fn require_dice(&self) -> Result<(), Refusal> {
        if self.summands.is_empty() {
            return Err(Cause::Incomplete.because("There is nothing to roll.", "Write some dice, such as `2d6+3`."));
        }
        Ok(())
    }

    /// The player's roll, if there is one and it is made once.
    pub fn only_roll(&self) -> Option<&Expr> {
        if let [Summand { repeat: 1, expr }] = &self.summands[..] { Some(expr) } else { None }
    }

    pub fn exprs(&self) -> impl Iterator<Item = &Expr> {
        self.summands.iter().map(|summand| &summand.expr).chain(&self.opponent)
    }

    pub fn exprs_mut(&mut self) -> impl Iterator<Item = &mut Expr> {
        self.summands.iter_mut().map(|summand| &mut summand.expr).chain(&mut self.opponent)
    }

    /// "3 rolls of d6 over d20".
    pub fn words(&self) -> String {
        let words = |summand: &Summand| match summand.repeat {
            1 => summand.expr.words(),
            times => format!("{times} rolls of {}", summand.expr.words()),
        };
        let own = self.only_roll().map_or_else(|| listed(self.summands.iter().map(words)), Expr::words);
        self.opponent.iter().fold(own, |own, opponent| format!("{own} over {}", opponent.words()))
    }
}
