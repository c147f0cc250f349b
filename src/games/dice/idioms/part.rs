//! What a line is cut into.

use super::notation::glued;
use crate::games::dice::words::Suffix;
use crate::line::{Clause, Token};

/// Some equal dice.
#[derive(Debug, Clone, Default)]
pub struct Dice {
    /// None for one die, and where it is worked out.
    pub count: Option<Token>,
    /// `d6`, `dF`, `d{1,2}`.
    pub die: Vec<Token>,
    /// If it is a plain number.
    pub sides: Option<i64>,
}

impl Dice {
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
    /// A goal in the manual's language, with its `for`.
    WrittenGoal(Vec<Token>),
    Idiom {
        typed: String,
        meanings: Vec<Vec<Clause>>,
    },
    Label(Label),
}

#[derive(Debug)]
pub struct Label {
    pub typed: String,
    /// Whether it stands where a label does, and not where a rule or a goal would: `with savage`, `odds of a botch`.
    pub is_in_place: bool,
    /// Whether a sentence would have a use for one of its words.
    pub has_a_say: bool,
}

impl Label {
    /// One in brackets, or after `!`.
    pub fn marked(typed: String) -> Self {
        Self { typed, is_in_place: true, has_a_say: false }
    }
}

impl Part {
    /// In how many ways it may be taken.
    pub fn ways(&self) -> usize {
        match self {
            Self::Idiom { meanings, .. } => meanings.len(),
            _ => 1,
        }
    }

    pub fn is_filler(&self) -> bool {
        matches!(self, Self::Idiom { meanings, .. } if meanings.first().is_some_and(Vec::is_empty))
    }

    pub fn label(&self) -> Option<&str> {
        if let Self::Label(label) = self { Some(&label.typed) } else { None }
    }

    pub fn opens_operand(&self) -> bool {
        match self {
            Self::Arithmetic(tokens) => tokens[0].number().is_some() || tokens[0].is_any(&["(", "{"]),
            other => matches!(other, Self::Dice(_)),
        }
    }

    pub fn filler() -> Self {
        Self::Idiom { typed: String::new(), meanings: vec![Vec::new()] }
    }

    pub fn meaning(clause: Clause) -> Self {
        Self::Idiom { typed: String::new(), meanings: vec![vec![clause]] }
    }
}
