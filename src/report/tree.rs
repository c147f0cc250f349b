//! A tree of chance events and decisions.

use crate::exact::Fraction;

#[derive(Debug, Clone)]
pub struct Tree {
    pub title: String,
    pub branches: Vec<Branch>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Plain,
    /// An ending that the asker wants.
    Good,
    /// An ending that the asker fears.
    Bad,
    /// The move to make.
    Best,
}

#[derive(Debug, Clone)]
pub struct Branch {
    /// What happens or what is done, in a few words.
    pub label: String,
    /// The chance of this branch once its parent is reached; `None` for a move.
    pub chance: Option<Fraction>,
    /// What it is worth, ready to show; may be empty.
    pub worth: String,
    pub tone: Tone,
    pub branches: Vec<Branch>,
}
