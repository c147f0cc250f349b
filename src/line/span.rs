//! Where something stands in what was typed.

/// A stretch of the typed line, counted in characters. That of a word which nobody typed is empty.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    /// The shortest span that covers both.
    pub fn to(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => Self { start: self.start.min(other.start), end: self.end.max(other.end) },
        }
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.start < other.end && other.start < self.end
    }

    /// This stretch of `line`, letter for letter.
    pub fn of(self, line: &str) -> String {
        line.chars().take(self.end).skip(self.start).collect()
    }
}
