//! The names in a list: their handles, and the form in which a typed name is compared with them.

use unicode_normalization::char::is_combining_mark;

use crate::line::{MAX_NAME_CHARS, PresetName, Unit, folded};

/// Words that tell no unit from another.
const FILLER: [&str; 4] = ["squad", "squadron", "team", "the"];
/// Room for the `-2` of a second unit with the same name.
const HANDLE_CHARS: usize = MAX_NAME_CHARS - 4;

/// The name of a list that has no title.
pub const UNTITLED: &str = "list";

/// In lower case, without accents or apostrophes.
pub fn words(name: &str) -> Vec<String> {
    let mut name = folded(name);
    name.retain(|c| !is_combining_mark(c) && !"'’ʼ".contains(c));
    name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// Only its letters and digits.
pub fn squeezed(name: &str) -> String {
    words(name).concat()
}

/// Its telling words, in the singular: `Hellblaster Squad` and `hellblasters` have the same.
pub fn stems(name: &str) -> Vec<String> {
    let singular = |word: String| match word.strip_suffix(['s', 'z']) {
        Some(stem) if stem.len() > 2 => stem.to_owned(),
        _ => word,
    };
    words(name).into_iter().map(singular).filter(|word| !FILLER.contains(&word.as_str())).collect()
}

/// As many of the name's telling words as fit in a handle, or else `fallback`.
pub fn handle(name: &str, fallback: &str) -> String {
    let mut handle = String::new();
    for word in words(name).into_iter().filter(|word| !FILLER.contains(&word.as_str())) {
        let longer = if handle.is_empty() { word } else { format!("{handle}-{word}") };
        if longer.chars().count() > HANDLE_CHARS {
            break;
        }
        handle = longer;
    }
    if PresetName::new(&handle).is_ok() { handle } else { fallback.to_owned() }
}

/// Gives a handle of its own to each unit that has none.
pub fn give_handles(units: &mut [Unit]) {
    for place in 0..units.len() {
        if !units[place].handle.is_empty() {
            continue;
        }
        let first = handle(&units[place].name, "unit");
        let (mut handle, mut number) = (first.clone(), 1);
        while units.iter().any(|unit| unit.handle == handle) {
            number += 1;
            handle = format!("{first}-{number}");
        }
        units[place].handle = handle;
    }
}
