//! The line that users type: its tokens, its shape, and the tables that give its words meaning.

mod comparison;
mod diagnosis;
mod grammar;
mod lexicon;
mod name;
mod pattern;
mod phrase;
mod presets;
mod printable;
mod quantity;
mod range;
mod refusal;
mod shape;
mod token;

pub use comparison::{Comparison, Relation};
pub use diagnosis::nearest;
pub use grammar::{Grammar, Item, Once, Parsed, ParsedAttack, Vocabulary, Word, spell_line, word};
pub use lexicon::{Entry, Lexicon};
pub use name::{MAX_NAME_CHARS, PresetName, folded};
pub use pattern::{Term, Terms};
pub use phrase::Phrase;
pub use presets::{Presets, presets_named_in};
pub use printable::{one_line, printable};
pub use quantity::Quantity;
pub use range::Range;
pub use refusal::{Cause, Refusal, Span, either, quote};
pub use shape::{Dialect, Section, Shape};
pub use token::{Kind, MAX_LINE_CHARS, Token};
