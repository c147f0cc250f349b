//! A game's entries in words.

use super::position::{Attack, Step, What};
use crate::report::Line;

impl Attack {
    /// "Lanterns → Wardens".
    pub fn title(&self) -> Line {
        self.target.iter().fold(Line::new().typed(&self.attacker), |line, target| line.prose(" → ").typed(target))
    }
}

impl Step {
    pub fn line(&self) -> Line {
        self.entry.what.line()
    }
}

impl What {
    /// As the log's file names it.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Joined(_) => "join",
            Self::RollBegun(_) => "begin roll",
            Self::Moved(_) => "move",
            Self::Rolled { .. } => "roll",
            Self::Set { .. } => "set",
            Self::Round => "round",
            Self::Undone(_) => "undo",
            Self::Ended => "end",
        }
    }

    pub fn line(&self) -> Line {
        match self {
            Self::Joined(list) => Line::new().typed(list),
            Self::RollBegun(attack) => attack.title(),
            Self::Moved(id) if id.chars().any(char::is_alphanumeric) => Line::new().typed(id),
            Self::Moved(_) => "best play from here".into(),
            Self::Rolled { attack, result, .. } => attack.title().prose(format!(": {result}")),
            Self::Set { unit, to } => Line::new().typed(unit).prose(": ").typed(to),
            Self::Round => "a new round".into(),
            Self::Undone(Some(number)) => format!("entry {number}").into(),
            Self::Undone(None) => "the roll that was waiting".into(),
            Self::Ended => "the end of the game".into(),
        }
    }
}
