//! A decision, with what each way of making it is worth.

use serde::{Deserialize, Serialize};

use super::die::RolledDie;
use super::face::FacePicture;
use super::number::capitalised;

use super::tree::Tree;
use crate::exact::Fraction;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Attacker,
    Defender,
}

impl Side {
    pub fn other(self) -> Self {
        match self {
            Self::Attacker => Self::Defender,
            Self::Defender => Self::Attacker,
        }
    }
}

#[derive(Debug, Clone)]
pub struct Move {
    /// What a waiting roll stores for it, which stays when its wording changes.
    pub id: String,
    /// The card, token or kind of move, for grouping: "Leading Shots", "Boost".
    pub group: String,
    /// The whole move in the imperative, in lower case: "boost the attack roll".
    pub words: String,
    /// The goal's chance, or else the mean, for the whole line if best play follows. Simple play knows neither.
    pub value: Option<Fraction>,
    /// What ranks it among moves of the same value, where the game reports that.
    pub tie_break: Option<TieBreakMean>,
    /// Whether this is the move that spends nothing and changes nothing.
    pub passes: bool,
    /// What it does to each die, where it is a choice of dice: "reroll red blank".
    pub dice: Vec<DieChange>,
    /// The first die that it acts on.
    pub picture: Option<FacePicture>,
}

#[derive(Debug, Clone)]
pub struct DieChange {
    pub words: String,
    pub picture: Option<FacePicture>,
    /// Whether the die is the price of the move.
    pub is_spent: bool,
}

/// A result that the players value next after the measure.
#[derive(Debug, Clone)]
pub struct TieBreakMean {
    /// For one and for several: "ion token", "ion tokens".
    pub names: [&'static str; 2],
    /// Only its difference between the moves of one choice has a meaning.
    pub mean: Fraction,
}

#[derive(Debug, Clone)]
pub struct Choice {
    pub side: Side,
    /// The dice on the table, if the choice is about some, and the same in words.
    pub dice: Vec<RolledDie>,
    pub dice_words: String,
    /// Where else things stand: "Hit; 3 focus left".
    pub position: String,
    /// At least two, the best for `side` first.
    pub moves: Vec<Move>,
    /// Whether their values are the chances of a mishap, which play neither seeks nor avoids.
    pub values_mishap: bool,
}

impl Choice {
    /// All of where things stand.
    pub fn situation(&self) -> String {
        let parts = [self.dice_words.as_str(), &self.position].into_iter().filter(|part| !part.is_empty());
        capitalised(&parts.collect::<Vec<_>>().join("; "))
    }

    /// Whether its moves are ranked by best play.
    pub fn is_solved(&self) -> bool {
        self.moves[0].value.is_some()
    }

    /// Puts the moves in an order that says nothing of their worth.
    pub fn conceal(&mut self) {
        self.moves.sort_by(|a, b| (!a.passes, &a.id).cmp(&(!b.passes, &b.id)));
    }
}

/// How to play a line from the start.
#[derive(Debug, Clone, Default)]
pub struct Strategy {
    /// Rules of thumb drawn from the policy, beyond the plan that the odds state.
    pub rules: Vec<String>,
    /// The likeliest positions, with the best move in each.
    pub tree: Option<Tree>,
}
