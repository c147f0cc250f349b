//! Why a line gets no answer: a cause, a place and a fix.

use std::fmt;

use super::printable::printable;
use super::span::Span;
use crate::exact::Exhausted;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// Not part of the language.
    Unreadable,
    /// It has more than one reading.
    Ambiguous,
    /// Every word is sound but something is missing, so it can still be saved as a preset.
    Incomplete,
    /// It asks for something that the rules or arithmetic do not allow.
    Impossible,
    /// It names a unit that has no weapon of the kind asked for.
    Unarmed,
    /// In a game, a unit that it names is gone.
    Destroyed,
    /// Past one of the stated limits.
    PastLimit,
    /// It needs more work or memory than one request gets.
    OverBudget,
}

/// Why a line was refused. Its text names the cause and the fix.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Refusal {
    pub(crate) cause: Cause,
    pub(crate) span: Option<Span>,
    /// Sentences in which anything typed by a user has been through [`quote`].
    pub(crate) problem: String,
    /// Any further problems follow it, one to a line.
    pub(crate) fix: String,
    /// The place of a preset's word, if taking that away settles the matter.
    pub(crate) overridden: Option<usize>,
    pub(crate) remedy: Option<Box<Remedy>>,
}

/// A change to the line that gets past a refusal.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Remedy {
    /// The word at the refusal's span gets the second number in place of the first.
    Renumber(i64, i64),
    /// That word becomes one of the same kind as this example, and keeps its numbers.
    Become(&'static str),
    /// An example of what is missing. It may open with `vs` or `then`.
    Add(String),
    /// A word of the tables in place of the slip at the refusal's span.
    Respell(String),
}

impl Cause {
    pub fn at(self, span: Span, problem: impl Into<String>, fix: impl Into<String>) -> Refusal {
        Refusal { span: (!span.is_empty()).then_some(span), ..self.because(problem, fix) }
    }

    /// A refusal of the line as a whole.
    pub fn because(self, problem: impl Into<String>, fix: impl Into<String>) -> Refusal {
        Refusal { cause: self, span: None, problem: problem.into(), fix: fix.into(), overridden: None, remedy: None }
    }
}

impl Refusal {
    pub(crate) fn remedied_by(self, remedy: Remedy) -> Self {
        Self { remedy: Some(Box::new(remedy)), ..self }
    }

    /// Adds another way out to the fix: "…, or {other}."
    pub(crate) fn or_else(mut self, other: &str) -> Self {
        self.fix = format!("{}, or {other}.", self.fix.trim_end_matches('.'));
        self
    }
}

impl From<Exhausted> for Refusal {
    fn from(exhausted: Exhausted) -> Self {
        let problem = match exhausted {
            Exhausted::Work => "Working this out exactly would take too long.",
            Exhausted::Memory => "Working this out exactly would take too much memory.",
        };
        Cause::OverBudget.because(problem, "Ask something smaller.")
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.problem, self.fix)
    }
}

impl std::error::Error for Refusal {}

/// Sets `text` in backticks, made safe to stand there and cut to a readable length.
pub fn quote(text: impl fmt::Display) -> String {
    const MOST_CHARS: usize = 80;
    let text = text.to_string();
    let safe = text.chars().map(|c| match c {
        '`' => 'ˋ',
        c => printable(c),
    });
    let cut = if text.chars().count() > MOST_CHARS { "…" } else { "" };
    let blank = if text.is_empty() { " " } else { "" };
    format!("`{}{cut}{blank}`", safe.take(MOST_CHARS).collect::<String>())
}

/// "`a`, `b` or `c`".
pub fn either<T: fmt::Display>(options: impl IntoIterator<Item = T>) -> String {
    let mut quoted: Vec<String> = options.into_iter().map(quote).collect();
    match quoted.pop() {
        Some(last) if !quoted.is_empty() => format!("{} or {last}", quoted.join(", ")),
        last => last.unwrap_or_default(),
    }
}
