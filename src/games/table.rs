//! Where a line is rolled: the dice, what has happened so far, and who makes the choices.

use crate::exact::{DiceSource, Exhausted};
use crate::line::Refusal;
use crate::report::{Choice, Step};

pub struct Table<'a> {
    pub dice: &'a mut dyn DiceSource,
    pub steps: Vec<Step>,
    /// The moves that a player has picked so far; `None` when every move is the best one.
    picked: Option<&'a [usize]>,
}

/// Why a roll has no result.
#[derive(Debug)]
pub enum Stop {
    Refused(Refusal),
    /// The player has to pick a move.
    Waiting(Choice),
}

impl From<Refusal> for Stop {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<Exhausted> for Stop {
    fn from(exhausted: Exhausted) -> Self {
        Self::Refused(exhausted.into())
    }
}

impl<'a> Table<'a> {
    pub fn with_best_play(dice: &'a mut dyn DiceSource) -> Self {
        Self { dice, steps: Vec::new(), picked: None }
    }

    /// Replays the moves already `picked`, then stops at the next choice.
    pub fn live(dice: &'a mut dyn DiceSource, picked: &'a [usize]) -> Self {
        Self { dice, steps: Vec::new(), picked: Some(picked) }
    }

    pub fn show(&mut self, step: Step) {
        self.steps.push(step);
    }

    /// The place, among the attacker's ranked moves, of the one to make. Under best play that is the
    /// first, and `choice` is not called.
    pub fn choose(&mut self, choice: impl FnOnce() -> Choice) -> Result<usize, Stop> {
        let Some(picked) = &mut self.picked else { return Ok(0) };
        let choice = choice();
        match picked.split_off_first() {
            Some(&place) if place < choice.moves.len() => Ok(place),
            _ => Err(Stop::Waiting(choice)),
        }
    }
}
