//! The line that an answer is to, and how it was read.

use super::text::{Line, Text};

/// Discord's first answer is brief. Its Details and a terminal have the full one.
#[derive(Debug, Clone, Copy, PartialEq, Hash)]
pub enum Length {
    Brief,
    Full,
}

#[derive(Debug, Clone, Default)]
pub struct Heading {
    /// The canonical spelling, label included.
    pub line: String,
    pub label: Option<String>,
    /// The line in plain words, with every default that was assumed.
    pub reading: String,
    /// As much of that as stands under every headline. It opens with the game.
    pub summary: String,
    /// What the line plays for: "to roll 8 or more".
    pub goal: Option<String>,
    /// What was assumed or passed over, where the number could be another for it.
    pub notes: Vec<String>,
    /// What is worth knowing but leaves the number as it is. A brief answer has none of these.
    pub remarks: Vec<String>,
    /// What else it may have meant.
    pub alternatives: Vec<Offer>,
    /// The line as it was typed, if it names a list's units or its canonical spelling is too long to type.
    pub typed: Option<String>,
    /// Those units' names.
    pub title: Option<String>,
}

/// A line that is offered in place of another.
#[derive(Debug, Clone, PartialEq)]
pub struct Offer {
    pub line: String,
    /// The words that set it apart, if some do.
    pub difference: Option<String>,
}

impl Heading {
    pub fn alternative_lines(&self) -> Vec<String> {
        self.alternatives.iter().map(|offer| offer.line.clone()).collect()
    }

    /// What was computed: the game, each side and the goal.
    pub(super) fn computed(&self) -> String {
        match &self.goal {
            Some(goal) => format!("{} Goal: {goal}.", self.summary),
            None => self.summary.clone(),
        }
    }

    pub(super) fn computed_line(&self) -> Line {
        Line::from(self.computed()).small().essential()
    }

    /// What the reading says and the summary does not.
    fn rest_of_reading(&self) -> Option<&str> {
        let (summary, reading) = (self.summary.to_lowercase(), self.reading.to_lowercase());
        if summary.ends_with(&reading) {
            return None;
        }
        Some(self.reading.strip_prefix(&self.summary).map_or(&self.reading, str::trim_start))
    }

    /// All that an answer of that `length` says of the reading, beside the summary.
    pub(super) fn comments(&self, length: Length) -> Vec<&str> {
        let notes = self.notes.iter().map(String::as_str);
        match length {
            Length::Brief => notes.collect(),
            Length::Full => {
                self.rest_of_reading().into_iter().chain(notes).chain(self.remarks.iter().map(String::as_str)).collect()
            }
        }
    }

    pub(super) fn label_line(&self) -> Option<Line> {
        self.label.as_ref().map(|label| Line::new().prose("▸ ").typed(label))
    }

    /// Starts an answer with its label, its `headline` and what was computed.
    pub(super) fn open(&self, headline: Line) -> Text {
        let mut text = Text::default();
        text.extend(self.label_line());
        text.extend([headline.essential(), self.computed_line()]);
        text
    }

    /// Ends an answer with its notes and its line, from which buttons read it back.
    pub(super) fn close(&self, text: &mut Text, length: Length) {
        text.extend(self.comments(length).into_iter().map(|comment| Line::from(comment).small()));
        text.extend(self.alternatives.iter().map(|offer| Line::from("Or ").code(&offer.line).small()));
        text.push(Line::new().code(&self.line).small().essential());
    }

    /// How the line was read, with no answer.
    pub fn text(&self) -> Text {
        let mut text = Text::default();
        text.extend(self.label_line());
        text.push(Line::from(self.computed()).essential());
        self.close(&mut text, Length::Full);
        text
    }

    /// Has it end in the names that were typed, for a message whose buttons read its line back. Gives the stats.
    pub fn end_as_typed(&mut self) -> Option<String> {
        Some(std::mem::replace(&mut self.line, self.typed.take()?))
    }

    /// What a chart says it is of.
    pub fn subject(&self) -> &str {
        self.title.as_ref().unwrap_or(&self.line)
    }
}
