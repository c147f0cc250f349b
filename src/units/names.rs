//! The names in a list: their handles, and the form in which a typed name is compared with them.

use unicode_normalization::char::is_combining_mark;

use super::stored::Unit;
use crate::line::{MAX_NAME_CHARS, PresetName, folded, number_named, stem};

/// Words that tell no unit from another.
const FILLER: [&str; 4] = ["squad", "squadron", "team", "the"];
/// Words of names, each with the one form that it shares with another way to write it.
const SHORT_FORMS: [(&str, &str); 7] = [
    ("vet", "veteran"),
    ("dread", "dreadnought"),
    ("bolter", "boltgun"),
    ("termy", "terminator"),
    ("second", "2nd"),
    ("fifth", "5th"),
    ("seventh", "7th"),
];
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

/// The form in which a word of a name is compared: `Boyz` and `boy` have the same, and so do `Ten` and `10`.
pub fn key_of(word: &str) -> String {
    if let Some(number) = number_named(word).filter(|number| (2..=12).contains(number)) {
        return number.to_string();
    }
    let word = if word.is_ascii() { word.to_owned() } else { squeezed(word) };
    let singular = stem(word.strip_suffix('z').filter(|rest| rest.len() > 2).unwrap_or(&word));
    // The stem of `zombies` is `zomby`.
    let key = singular
        .strip_suffix("ie")
        .filter(|rest| rest.len() > 2)
        .map_or(singular.to_string(), |rest| format!("{rest}y"));
    SHORT_FORMS.iter().find(|(short, _)| *short == key).map_or(key, |(_, long)| (*long).to_owned())
}

pub fn is_filler(word: &str) -> bool {
    FILLER.contains(&word)
}

/// Its telling words, in the singular: `Hellblaster Squad` and `hellblasters` have the same.
pub fn stems(name: &str) -> Vec<String> {
    words(name).iter().map(|word| key_of(word)).filter(|word| !is_filler(word)).collect()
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

/// Gives each of `units` the handles of those whose names are among its `bodyguards`.
pub fn give_bodyguards(units: &mut [Unit], bodyguards: &[Vec<String>]) {
    let names: Vec<Vec<String>> = units.iter().map(|unit| stems(&unit.name)).collect();
    for (leader, own) in bodyguards.iter().enumerate() {
        let own: Vec<Vec<String>> = own.iter().map(|name| stems(name)).collect();
        let led = units.iter().zip(&names).filter(|(_, name)| own.contains(name));
        units[leader].can_lead = led.map(|(unit, _)| unit.handle.clone()).collect();
    }
}

/// Whether `typed` is a long `name` with at most one slip. Both are [`squeezed`].
pub fn is_slip_of(typed: &str, name: &str) -> bool {
    name.len() > 8 && typed.len().abs_diff(name.len()) <= 1 && strsim::osa_distance(typed, name) <= 1
}
