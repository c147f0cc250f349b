//! A refusal with the line that it points into.

use crate::line::{Part, Refusal, Span};
use crate::query::Query;
use crate::query::difference::without;
use crate::report::{Line, Offer, Ranking, Text, refusal_text};

#[derive(Debug, Clone)]
pub struct RefusedLine {
    pub line: String,
    pub refusal: Box<Refusal>,
    /// The words that did read, as the manual has them.
    pub understood: Option<String>,
    /// The nearest first.
    pub fixes: Vec<Fix>,
    /// The place of its line in a comparison.
    pub compared: Option<usize>,
    pub faults: Box<Faults>,
}

/// Where the problems of a line are.
#[derive(Debug, Clone, Default)]
pub struct Faults {
    /// The words that its fixes change or drop.
    pub changed: Vec<Span>,
    /// For an attack and a target that were typed apart: where the target starts, and which of the two has each problem.
    pub target_start: Option<usize>,
    pub parts: Vec<Part>,
}

/// A line near a refused one that does read.
#[derive(Debug, Clone)]
pub struct Fix {
    pub line: String,
    pub query: Query,
}

impl RefusedLine {
    pub fn of(line: &str, refusal: Refusal) -> Self {
        Self {
            line: line.to_owned(),
            refusal: Box::new(refusal),
            understood: None,
            fixes: Vec::new(),
            compared: None,
            faults: Box::default(),
        }
    }

    /// Says which of several lines this is about.
    pub fn within(mut self, place: impl AsRef<str>) -> Self {
        self.refusal.problem = format!("{}: {}", place.as_ref(), self.refusal.problem);
        self
    }

    /// As [`Self::within`], for the line at `index` of a comparison.
    pub fn in_line(self, index: usize) -> Self {
        Self { compared: Some(index), ..self }.within(format!("Line {}", Ranking::letter(index)))
    }

    /// Several fixes are told from each other, and a lone one from what was typed.
    pub fn offers(&self) -> Vec<Offer> {
        let rivals: Vec<&Query> = self.fixes.iter().map(|fix| &fix.query).collect();
        let difference = |query: &Query| match rivals.len() {
            1 => query
                .in_place_of(&self.faults.changed)
                .or_else(|| without(self.faults.changed.iter().map(|span| span.of(&self.line)))),
            _ => query.apart_from(&rivals),
        };
        self.fixes.iter().map(|fix| Offer { line: fix.line.clone(), difference: difference(&fix.query) }).collect()
    }

    pub fn fix_lines(&self) -> Vec<String> {
        self.fixes.iter().map(|fix| fix.line.clone()).collect()
    }

    pub fn text(&self) -> Text {
        let mut text = refusal_text(&self.line, &self.refusal);
        text.extend(self.understood.iter().map(|words| Line::from("I understood ").code(words)));
        text.extend(self.fixes.iter().map(|fix| Line::from("Try ").code(&fix.line)));
        text
    }
}

impl From<Refusal> for RefusedLine {
    fn from(refusal: Refusal) -> Self {
        Self::of("", refusal)
    }
}
