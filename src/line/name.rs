//! What can be a preset's name, and when two spellings are the same name.

use std::collections::BTreeMap;
use std::fmt;

use caseless::Caseless;
use icu_properties::CodePointSetData;
use icu_properties::props::{DefaultIgnorableCodePoint, XidContinue};
use unicode_normalization::UnicodeNormalization;

use super::refusal::{Cause, Refusal, quote};

pub const MAX_NAME_CHARS: usize = 32;

/// A letter, a digit, `_`, or a mark or joiner such as words in many alphabets need.
pub(super) fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || CodePointSetData::new::<XidContinue>().contains(c)
}

/// What every case and form of `text` has in common: Unicode's compatibility caseless form, without invisible marks.
pub fn folded(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let visible = text.chars().filter(|&c| !CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(c));
    visible.nfd().default_case_fold().nfkd().default_case_fold().nfkd().collect()
}

/// A valid name, without its `$`. Two are equal only if they are spelled alike: [`Self::find`] looks one up.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PresetName {
    /// In lower case, and otherwise as typed.
    spelling: String,
    folded: String,
}

impl PresetName {
    pub fn new(typed: &str) -> Result<Self, Refusal> {
        let typed = typed.trim();
        let name = typed.strip_prefix('$').unwrap_or(typed).to_lowercase();
        let is_word =
            |part: &str| part.starts_with(|c: char| c.is_alphanumeric() || c == '_') && part.chars().all(is_name_char);
        let is_short = name.chars().count() <= MAX_NAME_CHARS || name.nfc().count() <= MAX_NAME_CHARS;
        if name.split('-').all(is_word) && is_short {
            return Ok(Self::spelled(&name));
        }
        Err(Cause::Unreadable.because(
            format!("{} cannot be a preset's name.", quote(typed)),
            format!("Use 1 to {MAX_NAME_CHARS} letters, digits or `_`, with `-` between words, as in `isd-front`."),
        ))
    }

    /// A name as a line's token has it.
    pub fn spelled(spelling: &str) -> Self {
        Self { spelling: spelling.to_owned(), folded: folded(spelling) }
    }

    pub fn as_str(&self) -> &str {
        &self.spelling
    }

    pub fn folded(&self) -> &str {
        &self.folded
    }

    /// The place of the first of `shelves` that holds this name, and the name as it is stored there.
    ///
    /// Databases and exported files can hold several forms of one name as different presets. The very spelling is
    /// looked for first, so that each of those can be reached.
    pub fn find<'a, T>(&self, shelves: &[&'a BTreeMap<Self, T>]) -> Option<(usize, &'a Self)> {
        let shelves = || shelves.iter().enumerate();
        let same_spelling = shelves().find_map(|(place, shelf)| Some((place, shelf.get_key_value(self)?.0)));
        same_spelling.or_else(|| {
            shelves().find_map(|(place, shelf)| Some((place, shelf.keys().find(|name| name.folded == self.folded)?)))
        })
    }
}

/// Shows the name as a line uses it: `$isd`.
impl fmt::Display for PresetName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "${}", self.spelling)
    }
}
