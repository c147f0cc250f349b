//! Finds the unit that some words name.

use crate::line::{Army, ArmyInSight, Presets, Unit, folded};
use crate::lists::names::stems;

/// The longest name, in words.
const MOST_WORDS: usize = 10;
const SHORTEST_PART: usize = 4;

#[derive(Clone, Copy)]
pub struct Found<'a> {
    pub army: &'a Army,
    pub unit: &'a Unit,
    /// Whether any other unit of the same name comes before it.
    pub gives_way: bool,
}

impl Found<'_> {
    /// The name that is never ambiguous.
    pub fn full_handle(self) -> String {
        format!("${}.{}", self.army.name, self.unit.handle)
    }
}

/// How well words name a unit, the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Whole,
    /// `terminators` for Deathwing Terminators.
    Ending,
    /// `terminators` for a Terminator Assault Squad. Many words of a line could be this, so it must clearly end.
    Opening,
}

pub fn all<'a>(presets: &'a Presets) -> impl Iterator<Item = Found<'a>> {
    let units = |list: &'a ArmyInSight| {
        list.army.units.iter().map(|unit| Found { army: &list.army, unit, gives_way: list.is_renamed })
    };
    presets.armies().iter().flat_map(units)
}

/// The units that `words` open with, and how many words that takes. Several units are a clash.
pub fn at_start<'a>(words: &[&str], among: &[Found<'a>]) -> Option<(Vec<Found<'a>>, usize)> {
    let (mut found, length) = all_at_start(words, among)?;
    if found.iter().any(|it| !it.gives_way) {
        found.retain(|it| !it.gives_way);
    }
    Some((found, length))
}

fn all_at_start<'a>(words: &[&str], among: &[Found<'a>]) -> Option<(Vec<Found<'a>>, usize)> {
    if let Some(handle) = words.first()?.strip_prefix('$') {
        let handle = folded(handle);
        let is_it = |it: &&Found| handle == folded(&it.unit.handle) || handle == folded(&it.full_handle()[1..]);
        let found: Vec<Found> = among.iter().filter(is_it).copied().collect();
        return (!found.is_empty()).then_some((found, 1));
    }
    let phrase = words.iter().take_while(|word| **word != "," && !word.starts_with('$')).count();
    let names: Vec<_> = among.iter().map(|it| (*it, stems(&it.unit.name), stems(&it.unit.handle))).collect();
    for length in (1..=phrase.min(MOST_WORDS)).rev() {
        let typed = stems(&words[..length].join(" "));
        let is_ended = ends_a_name(&words[length..]);
        let fits = names.iter().filter_map(|(it, name, handle)| Some((fit(&typed, name, handle, is_ended)?, *it)));
        let fits: Vec<(Fit, Found)> = fits.collect();
        let Some(best) = fits.iter().map(|(fit, _)| *fit).min() else { continue };
        let mut found: Vec<Found> = Vec::new();
        for (_, it) in fits.into_iter().filter(|(fit, _)| *fit == best) {
            // Of a list's units with one name, the name is the first's, as its handle is.
            if !found.iter().any(|known| known.army.name == it.army.name && known.unit.name == it.unit.name) {
                found.push(it);
            }
        }
        return Some((found, length));
    }
    None
}

/// Whether the words `after` a name show that it has ended.
pub fn ends_a_name(after: &[&str]) -> bool {
    after.first().is_none_or(|next| [",", "led", "with", "in", "alone"].iter().any(|it| next.eq_ignore_ascii_case(it)))
}

fn fit(typed: &[String], name: &[String], handle: &[String], is_ended: bool) -> Option<Fit> {
    let letters = typed.concat();
    if letters.is_empty() {
        None
    } else if letters == name.concat() || letters == handle.concat() {
        Some(Fit::Whole)
    } else if letters.len() < SHORTEST_PART {
        None
    } else if name.ends_with(typed) {
        Some(Fit::Ending)
    } else {
        (is_ended && name.starts_with(typed)).then_some(Fit::Opening)
    }
}
