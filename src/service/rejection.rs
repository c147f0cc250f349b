//! A refusal with the line that it points into.

use crate::line::Refusal;
use crate::report::{Ranking, Text, refusal_text};

#[derive(Debug, Clone)]
pub struct Rejection {
    pub line: String,
    pub refusal: Box<Refusal>,
}

impl Rejection {
    pub fn of(line: &str, refusal: Refusal) -> Self {
        Self { line: line.to_owned(), refusal: Box::new(refusal) }
    }

    /// Says which of several lines this is about.
    pub fn within(mut self, place: impl AsRef<str>) -> Self {
        self.refusal.problem = format!("{}: {}", place.as_ref(), self.refusal.problem);
        self
    }

    pub fn text(&self) -> Text {
        refusal_text(&self.line, &self.refusal)
    }
}

impl From<Refusal> for Rejection {
    fn from(refusal: Refusal) -> Self {
        Self::of("", refusal)
    }
}

/// The refusal of one of several lines.
pub(super) fn within_line(index: usize, line: &str, refusal: Refusal) -> Rejection {
    Rejection::of(line, refusal).within(format!("Line {}", Ranking::letter(index)))
}
