//! Opens a file by its content, whatever its name, within limits that bound the memory that it can take.

use std::borrow::Cow;
use std::io::{Cursor, Read};

use serde_json::Value;

use super::xml;
use crate::line::{Cause, Refusal, one_line, quote};
use crate::units::kit::at_most;

pub const MAX_UNITS: usize = 250;
pub const MAX_UPGRADES: usize = 50;
/// What to do about a list of a game that has no importer.
pub const FOR_OTHER_GAMES: &str = "Type a unit's stats in a line, and save that as a preset.";

/// Zipped or not.
pub const MAX_FILE_BYTES: usize = 16 << 20;
/// Each element, attribute, value or row needs one of a few marks, which can be counted before anything is built.
const MAX_MARKS: usize = 500_000;
/// The same for one file of a catalogue.
const MAX_CATALOGUE_MARKS: usize = 1_500_000;
const MAX_ZIP_BYTES: usize = 2 << 20;
/// Of any one name or rule, so much is read.
const MAX_TEXT_CHARS: usize = 1_000;
const BAD_ZIP: &str = "The file is a zip that is damaged, cut short or locked.";
const EXPORT_AGAIN: &str = "Export the list again from its builder, and import that file unchanged.";

pub enum Document {
    /// JSON, or XML in the shape that JSON would have.
    Tree(Value),
    Text(String),
}

pub fn too_large() -> Refusal {
    let problem = format!("A list is at most {} MiB, or {} MiB zipped.", MAX_FILE_BYTES >> 20, MAX_ZIP_BYTES >> 20);
    Cause::PastLimit.because(problem, "Import a smaller one.")
}

fn damaged(problem: impl Into<String>) -> Refusal {
    Cause::Unreadable.because(problem, EXPORT_AGAIN)
}

/// The text of a file, or of the one file in a zip.
pub fn file_text(bytes: &[u8]) -> Result<String, Refusal> {
    let bytes = if bytes.starts_with(b"PK\x03\x04") { Cow::Owned(unzipped(bytes)?) } else { Cow::Borrowed(bytes) };
    if bytes.len() > MAX_FILE_BYTES {
        return Err(too_large());
    }
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    if is_malformed {
        let fix = "Import the builder's own export, or save the list as UTF-8.";
        return Err(Cause::Unreadable.because("The file is not UTF-8 or UTF-16 text.", fix));
    }
    let text = text.trim_matches(|c: char| c.is_whitespace() || "`\u{FEFF}\u{1A}".contains(c));
    // A list that is copied from a chat can bring its code fence along.
    Ok(text.trim_start_matches("json").trim_start_matches("xml").trim_start().to_owned())
}

fn marks(text: &str) -> usize {
    text.bytes().filter(|byte| b"<=,[{\n".contains(byte)).count()
}

pub fn require_few_parts(text: &str) -> Result<(), Refusal> {
    at_most(MAX_MARKS, marks(text), "parts")
}

/// JSON or XML, or else what is wrong with it, to follow "is".
fn tree(text: &str) -> Result<Value, String> {
    if text.starts_with('<') {
        return xml::tree(text).map_err(|fault| format!("XML that {fault}"));
    }
    serde_json::from_str(text).map_err(|error| match error.is_eof() {
        true => "JSON that is cut short".to_owned(),
        false => {
            format!("JSON that is damaged, or nested too deep, at line {}, column {}", error.line(), error.column())
        }
    })
}

/// The tree of the file called `name` in a catalogue.
pub fn catalogue_tree(name: &str, text: &str) -> Result<Value, Refusal> {
    let fix = "Load a sound copy of the catalogue.";
    if marks(text) > MAX_CATALOGUE_MARKS {
        return Err(
            Cause::PastLimit.because(format!("{} has more than {MAX_CATALOGUE_MARKS} parts.", quote(name)), fix)
        );
    }
    tree(text.trim_start()).map_err(|fault| Cause::Unreadable.because(format!("{} is {fault}.", quote(name)), fix))
}

impl Document {
    pub fn parse(text: &str) -> Result<Self, Refusal> {
        require_few_parts(text)?;
        match text.chars().next() {
            None => Err(damaged("The list is empty.")),
            Some('{' | '<') => tree(text).map(Self::Tree).map_err(|fault| damaged(format!("The file is {fault}."))),
            Some(_) => Ok(Self::Text(text.to_owned())),
        }
    }
}

/// The one file in a zip, read no further than just past the limit.
fn unzipped(bytes: &[u8]) -> Result<Vec<u8>, Refusal> {
    if bytes.len() > MAX_ZIP_BYTES {
        return Err(too_large());
    }
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|_| damaged(BAD_ZIP))?;
    let mut found = None;
    for place in 0..archive.len() {
        let entry = archive.by_index(place).map_err(|_| damaged(BAD_ZIP))?;
        if entry.is_dir() || entry.name_raw().starts_with(b"__MACOSX") {
            continue;
        }
        if found.is_some() {
            return Err(Cause::Ambiguous.because("The zip holds several files.", "Import one list at a time."));
        }
        let mut file = Vec::new();
        entry.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut file).map_err(|_| damaged(BAD_ZIP))?;
        found = Some(file);
    }
    Ok(found.unwrap_or_default())
}

/// The items of `node`'s list called `key`. An empty list is often left out.
pub fn children<'a>(node: &'a Value, key: &str) -> &'a [Value] {
    node[key].as_array().map_or(&[], Vec::as_slice)
}

/// A string or a number as one line of text, with plain hyphens.
pub fn text(value: &Value) -> String {
    match value {
        Value::String(text) => {
            one_line(&String::from_iter(text.chars().take(MAX_TEXT_CHARS))).replace(['‐', '‑', '–', '—', '−'], "-")
        }
        Value::Number(number) => number.to_string(),
        _ => String::new(),
    }
}

/// A number, whether it is written as one or as a string.
pub fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())
}
