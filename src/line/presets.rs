//! The names of presets, and the saved lines that one request can see.

use std::collections::BTreeMap;
use std::fmt;

use super::token::{Kind, is_name_char, lex};
use super::{Cause, Refusal, Span, nearest, quote};

pub const MAX_NAME_CHARS: usize = 32;

/// A valid name, in lower case and without its `$`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct PresetName(String);

impl PresetName {
    pub fn new(typed: &str) -> Result<Self, Refusal> {
        let typed = typed.trim();
        let name = typed.strip_prefix('$').unwrap_or(typed).to_lowercase();
        let sound = name.split('-').all(|part| !part.is_empty() && part.chars().all(is_name_char));
        if sound && name.chars().count() <= MAX_NAME_CHARS {
            return Ok(Self(name));
        }
        Err(Cause::Unreadable.because(
            format!("{} cannot be a preset's name.", quote(typed)),
            format!("Use 1 to {MAX_NAME_CHARS} letters, digits or `_`, with `-` between words, as in `isd-front`."),
        ))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Shows the name as a line uses it: `$isd`.
impl fmt::Display for PresetName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "${}", self.0)
    }
}

/// Saved lines by name, on shelves. The first shelf with a name wins, and a preset's own `$names`
/// come from its own shelf, so that it means the same to everyone who uses it.
#[derive(Debug, Clone, Default, Hash)]
pub struct Presets {
    shelves: Vec<BTreeMap<String, String>>,
}

impl Presets {
    /// Adds a shelf behind those already there.
    pub fn with_shelf<'a>(mut self, lines: impl IntoIterator<Item = (&'a PresetName, &'a str)>) -> Self {
        let lines = lines.into_iter().map(|(name, line)| (name.0.clone(), line.to_owned()));
        self.shelves.push(lines.collect());
        self
    }

    pub fn contains(&self, name: &PresetName) -> bool {
        self.shelves.iter().any(|shelf| shelf.contains_key(&name.0))
    }

    /// The shelf and line of `name`, looked for on `only` that shelf if one is given.
    pub(super) fn find(&self, name: &str, only: Option<usize>, span: Span) -> Result<(usize, &str), Refusal> {
        let mut shelves = self.shelves.iter().enumerate().filter(|(index, _)| only.is_none_or(|only| only == *index));
        if let Some(found) = shelves.find_map(|(index, shelf)| Some((index, shelf.get(name)?.as_str()))) {
            return Ok(found);
        }
        Err(Refusal { span: Some(span), ..self.missing(name) })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.shelves.iter().flat_map(|shelf| shelf.keys().map(String::as_str))
    }

    pub fn nearest(&self, name: &str) -> Option<&str> {
        nearest(name, self.names())
    }

    /// The refusal of a `name` that is on no shelf.
    pub fn missing(&self, name: &str) -> Refusal {
        let subtraction = name.rmatch_indices('-').find(|(at, _)| self.names().any(|known| known == &name[..*at]));
        let fix = match (subtraction, self.nearest(name)) {
            (Some((at, _)), _) => {
                format!("To subtract, write {}.", quote(format!("${} - {}", &name[..at], &name[at + 1..])))
            }
            (None, Some(near)) => format!("Did you mean {}?", quote(format!("${near}"))),
            (None, None) => "`preset list` shows the saved ones, and `preset save` adds one.".to_owned(),
        };
        Cause::Unreadable.because(format!("There is no preset {}.", quote(format!("${name}"))), fix)
    }
}

/// The presets that `line` itself names.
pub fn presets_named_in(line: &str) -> Vec<PresetName> {
    let tokens = lex(line).map(|lexed| lexed.tokens).unwrap_or_default();
    tokens.into_iter().filter(|token| token.kind == Kind::Preset).map(|token| PresetName(token.text)).collect()
}
