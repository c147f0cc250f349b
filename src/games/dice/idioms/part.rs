//! What a line is cut into.

use super::notation::{glued, notation, number};
use super::sentence::{Question, SpokenDice};
use crate::games::dice::words::Suffix;
use crate::line::{Clause, Token};

/// How a line is taken to be written. Each voice has its own idioms.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Voice {
    /// As for a dice bot, perhaps with a label.
    Terse,
    /// In ordinary words, every one of which has to be read.
    Sentence,
    /// The same, of a d20 attack.
    Attack,
}

/// Some equal dice.
#[derive(Debug, Clone, Default)]
pub struct Dice {
    /// None for one die, and where it is worked out.
    pub count: Option<Token>,
    /// `d6`, `dF`, `d{1,2}`.
    pub die: Vec<Token>,
    /// If it is a plain number.
    pub sides: Option<i64>,
    /// Whether they are only called `dice`, as those of a game may be.
    pub is_assumed: bool,
    /// Whether it is one die that is rolled again and again.
    pub is_in_turn: bool,
}

impl Dice {
    pub fn spoken(dice: &SpokenDice) -> Self {
        let die = dice.sides.map_or_else(|| notation("df"), |sides| glued(&[notation("d"), vec![number(sides)]]));
        let SpokenDice { count, sides, is_assumed, is_in_turn, .. } = *dice;
        Self { count: Some(number(count)), die, sides, is_assumed, is_in_turn }
    }

    pub fn tokens(&self) -> Vec<Token> {
        glued(&[Vec::from_iter(self.count.clone()), self.die.clone()])
    }
}

#[derive(Debug)]
pub enum Part {
    Dice(Dice),
    /// One of the notation's own modifiers, with its test.
    Modifier(Suffix, Vec<Token>),
    /// A number, an operator or a bracket.
    Arithmetic(Vec<Token>),
    /// Between rolls of which one is to be picked.
    Or,
    /// In a sentence, between dice that are rolled together.
    And,
    Question {
        typed: String,
        question: Question,
    },
    /// A goal in the manual's language, with its `for`.
    WrittenGoal(Vec<Token>),
    Idiom {
        typed: String,
        meanings: Vec<Vec<Clause>>,
    },
    Label(String),
}

impl Part {
    /// In how many ways it may be taken. A question has its likeliest sense, and the next.
    pub fn ways(&self) -> usize {
        match self {
            Self::Idiom { meanings, .. } => meanings.len(),
            Self::Question { .. } => 2,
            _ => 1,
        }
    }

    pub fn is_filler(&self) -> bool {
        matches!(self, Self::Idiom { meanings, .. } if meanings.first().is_some_and(Vec::is_empty))
    }

    pub fn label(&self) -> Option<&str> {
        if let Self::Label(label) = self { Some(label) } else { None }
    }

    pub fn opens_operand(&self) -> bool {
        match self {
            Self::Arithmetic(tokens) => tokens[0].number().is_some() || tokens[0].is_any(&["(", "{"]),
            other => matches!(other, Self::Dice(_)),
        }
    }

    pub fn meaning(clause: Clause) -> Self {
        Self::Idiom { typed: String::new(), meanings: vec![vec![clause]] }
    }
}
