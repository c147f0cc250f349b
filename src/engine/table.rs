//! Where a line is rolled: the dice, what has happened so far, and who makes the choices.

use crate::exact::{DiceSource, Exhausted};
use crate::line::Refusal;
use crate::report::{Choice, Step};

/// Gives the place of its move among those of a choice, or `None` to stop there.
pub type Player<'a> = &'a mut dyn FnMut(&Choice) -> Option<usize>;

pub struct Table<'a> {
    pub dice: &'a mut dyn DiceSource,
    pub steps: Vec<Step>,
    /// `None` when every move is the best one.
    player: Option<Player<'a>>,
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
        Self { dice, steps: Vec::new(), player: None }
    }

    pub fn live(dice: &'a mut dyn DiceSource, player: Player<'a>) -> Self {
        Self { dice, steps: Vec::new(), player: Some(player) }
    }

    pub fn show(&mut self, step: Step) {
        self.steps.push(step);
    }

    /// Whether a player makes the attacker's choices. Otherwise every move is the best one.
    pub fn is_live(&self) -> bool {
        self.player.is_some()
    }

    /// The place, among the ranked moves of `choice`, of the one to make.
    pub fn ask(&mut self, choice: Choice) -> Result<usize, Stop> {
        let Some(player) = &mut self.player else { return Ok(0) };
        player(&choice).ok_or(Stop::Waiting(choice))
    }
}
