//! What an answer holds, and how it reads as text, JSON and CSV.

mod choice;
mod csv;
mod json;
mod named;
pub mod number;
mod odds;
mod ranking;
mod refusal;
mod roll;
mod text;
mod tree;

pub use choice::{Choice, Move, Side, Strategy};
pub use csv::{Attachment, table_file};
pub use named::{NamedOutcome, Naming};
pub use odds::{Analysis, Figure, Goal, Heading, Odds, Spread};
pub use ranking::Ranking;
pub use refusal::refusal_text;
pub use roll::{Face, Fate, Luck, Outcome, Roll, Step, Verdict};
pub use text::{Line, Style, Text};
pub use tree::{Branch, Tone, Tree};
