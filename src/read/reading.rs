//! What a line was taken to mean.

use super::refused::{Fix, RefusedLine};
use crate::engine::Listing;
use crate::games::game_of;
use crate::line::{Refusal, one_line};
use crate::muster::can_be_typed;
use crate::query::Query;

#[derive(Debug, Clone)]
pub struct Reading {
    /// The text that its spans point into.
    pub typed: String,
    pub query: Query,
    /// What was assumed.
    pub notes: Vec<String>,
    /// What else it may have meant.
    pub alternatives: Vec<Fix>,
    /// Why it is no whole question, if it is not.
    pub lack: Option<Refusal>,
    /// If every word is the manual's: the text, with its game and edition written out.
    pub exact: Option<String>,
    /// Whether `typed` alone is the question.
    pub(super) is_as_typed: bool,
}

impl Reading {
    /// For a query that nobody typed.
    pub fn of(query: Query) -> Self {
        Self {
            typed: String::new(),
            query,
            notes: Vec::new(),
            alternatives: Vec::new(),
            lack: None,
            exact: None,
            is_as_typed: false,
        }
    }

    pub fn game(&self) -> &'static Listing {
        game_of(self.query.dialect)
    }

    /// A line that means the same, with its presets, units and ranges.
    pub fn line(&self) -> String {
        self.exact.clone().unwrap_or_else(|| self.query.to_string())
    }

    /// A line that asks it again, in the player's own words where those are all of it.
    pub fn as_asked(&self) -> String {
        Some(one_line(&self.typed))
            .filter(|typed| self.is_as_typed && can_be_typed(typed))
            .unwrap_or_else(|| self.query.to_string())
    }

    /// The same reading of a changed query.
    pub fn edited(&self, query: Query) -> Self {
        Self { query, exact: None, lack: None, is_as_typed: false, ..self.clone() }
    }

    pub fn refuse(&self, refusal: Refusal) -> RefusedLine {
        RefusedLine::of(&self.typed, refusal)
    }
}
