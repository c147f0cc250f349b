//! The side results of an answer.

use super::number::{decimal, percent};
use crate::exact::Fraction;

/// A side result.
#[derive(Debug, Clone)]
pub struct Figure {
    /// Its name in JSON.
    pub key: String,
    /// Its name in text; empty for one that only JSON holds.
    pub label: String,
    pub value: Fraction,
    is_chance: bool,
    pub(super) prominence: Prominence,
}

/// Where a short answer has a figure.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Prominence {
    Hidden,
    BesideHeadline,
    /// In place of the mean of the measure.
    Headline,
    /// In place of a goal that nobody typed, with the words that follow "to".
    BeforeGoal(&'static str),
}

impl Figure {
    pub fn chance(key: impl Into<String>, label: impl Into<String>, value: Fraction) -> Self {
        Self { key: key.into(), label: label.into(), value, is_chance: true, prominence: Prominence::Hidden }
    }

    pub fn amount(key: impl Into<String>, label: impl Into<String>, value: Fraction) -> Self {
        Self { is_chance: false, ..Self::chance(key, label, value) }
    }

    /// For what players ask as often as the headline.
    pub fn prominent(self) -> Self {
        Self { prominence: Prominence::BesideHeadline, ..self }
    }

    /// For a mean that players ask before that of the measure.
    pub fn leading(self) -> Self {
        Self { prominence: Prominence::Headline, ..self }
    }

    /// For a chance that players ask before that of the line's default goal. `words` follow "to".
    pub fn before_the_goal(self, words: &'static str) -> Self {
        Self { prominence: Prominence::BeforeGoal(words), ..self }
    }

    /// For a figure that only some lines have.
    pub fn only_if(self, applies: bool) -> Option<Self> {
        applies.then_some(self)
    }

    pub fn is_chance(&self) -> bool {
        self.is_chance
    }

    pub fn shown(&self) -> String {
        let value = if self.is_chance { percent(&self.value) } else { decimal(&self.value) };
        format!("{} {value}", self.label)
    }
}
