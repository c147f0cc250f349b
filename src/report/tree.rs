//! A tree of chance events and decisions.

use crate::exact::Fraction;

#[derive(Debug, Clone)]
pub struct Tree {
    pub title: String,
    pub branches: Vec<Branch>,
    /// Whether every branch goes on for as long as there is anything to choose or to happen.
    pub is_whole: bool,
    /// What stands at its foot, in place of the usual key.
    pub key: Option<&'static str>,
}

impl Tree {
    pub const MOST_LEVELS: usize = 5;
    const MOST_BRANCHES: usize = 48;

    /// Whether a picture can hold all of it.
    pub fn is_small(&self) -> bool {
        let (mut level, mut count) = (Vec::from_iter(&self.branches), 0);
        for _ in 0..Self::MOST_LEVELS {
            count += level.len();
            level = level.into_iter().flat_map(|branch| &branch.branches).collect();
        }
        level.is_empty() && count <= Self::MOST_BRANCHES
    }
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
    /// Stands for the rolls that are left out.
    Rest,
    /// Several results, after which play goes on in different ways.
    Joined,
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
