//! What the service asks of a line that has been read.

use super::leavings::Leavings;
use super::table::{Stop, Table};
use crate::exact::Budget;
use crate::line::Refusal;
use crate::report::{Analysis, Outcome, Strategy};

/// One statement of a line's rules, which feeds both its odds and its rolls.
pub trait Question: Send + Sync {
    fn odds(&self, budget: &Budget) -> Result<Analysis, Refusal>;

    /// Plays the line once. The same faces and picks always give the same play.
    fn roll(&self, table: &mut Table, budget: &Budget) -> Result<Outcome, Stop>;

    /// Every way in which it can leave its target. `None` if it does not say what that has to lose.
    fn leavings(&self, _: &Budget) -> Result<Option<Leavings>, Refusal> {
        Ok(None)
    }

    /// Whether only the defender has dice to roll, so that whoever rolls the line is the defender.
    fn is_defence_alone(&self) -> bool {
        false
    }

    /// How to play the line, where its choices depend on how the dice fall.
    fn strategy(&self, _: &Budget) -> Result<Strategy, Refusal> {
        Ok(Strategy::default())
    }
}
