//! Suggests how a line could go on. A suggestion is the whole field, and has been read before it is offered.
//!
//! For `40k A10 BS3+` they are what the line lacks (`leads.rs`), words that finish its last ones (`words.rs`), the
//! caller's recent lines, and the presets that can follow it. After a space, any further word that can follow comes last.

mod leads;
mod prober;
#[cfg(test)]
mod tests;
mod text;
mod units;
mod words;

pub use self::prober::Place;
use self::prober::Prober;
pub use self::text::MOST_SUGGESTIONS;
use self::text::{spaced, squeezed};
use super::distinct::distinct;
use crate::exact::{Budget, MILLISECOND};
use crate::games::GAMES;
use crate::line::PresetName;
use crate::read::Library;

/// In UTF-16 units.
pub const SUGGESTION_CHARS: usize = 100;

const MOST_RECENT: usize = 5;
const MOST_PRESETS: usize = 6;
const MOST_WORK: u64 = 40 * MILLISECOND;

/// `recent` has the caller's lines, the newest first.
pub fn complete(typed: &str, place: &Place, library: &Library, recent: &[String], budget: &Budget) -> Vec<String> {
    let Some(room) = SUGGESTION_CHARS.checked_sub(typed.encode_utf16().count()) else { return Vec::new() };
    // Only the last of several lines is being typed.
    let text = typed.rsplit(';').next().unwrap_or(typed).trim_start();
    let earlier = &typed[..typed.len() - text.len()];
    let found = budget.within(MOST_WORK, || {
        let prober = Prober::new(place, library, budget, room + text.encode_utf16().count());
        suggestions(&prober, text, recent)
    });

    // What is typed comes first, since Enter takes the first suggestion.
    let mut all = if typed.trim().is_empty() { Vec::new() } else { vec![typed.to_owned()] };
    all.extend(found.into_iter().map(|line| format!("{}{line}", earlier.trim_start())));
    let mut all = distinct(all);
    all.truncate(MOST_SUGGESTIONS);
    all
}

fn suggestions(prober: &Prober, text: &str, recent: &[String]) -> Vec<String> {
    if text.contains('#') {
        return recalled(prober, text, recent);
    }
    let mut units = units::finishing(prober, text);
    // A line with no stats that ends in part of a catalogue's name has no use for a game's words yet.
    if units::is_naming(prober, text) {
        units.retain(|line| prober.has_room(line));
        return [units, recalled(prober, text, recent)].concat();
    }
    units.extend(units::weapons(prober, text));
    units.extend(units::switches(prober, text));
    units.retain(|line| prober.has_room(line));
    let spot = prober.spot(text);
    let leads = spot.as_ref().map(|spot| leads::after(prober, text, spot)).unwrap_or_default();
    let endings = words::finishing(prober, text);
    let wants_more = text.is_empty() || (endings.is_empty() && text.ends_with(|c: char| c.is_whitespace() || c == ','));
    let is_counting = endings.is_empty() && spot.as_ref().is_some_and(|spot| spot.follows_number);

    // A word that is half typed can pass for a label, so only an exact reading shows that the last word is whole.
    let is_exact = spot.as_ref().is_some_and(|spot| spot.is_exact);
    let mut found = if is_exact { [leads, endings] } else { [endings, leads] }.concat();
    found.splice(..0, units);
    found.truncate(MOST_SUGGESTIONS - MOST_RECENT);
    found.extend(recalled(prober, text, recent));
    if text.is_empty() || spot.as_ref().is_some_and(|spot| !spot.follows_number) {
        found.extend(words::presets(prober, &spaced(text), spot.as_ref(), "", MOST_PRESETS));
    }
    if text.is_empty() {
        found.extend(examples(prober));
    }
    if let Some(spot) = spot.filter(|spot| wants_more || is_counting || spot.fragment.query.is_empty()) {
        found.extend(words::following(prober, &spaced(text), &spot, MOST_SUGGESTIONS.saturating_sub(found.len())));
    }
    found
}

/// The recent lines that hold `text`, or their parts for a field that takes only a part.
fn recalled(prober: &Prober, text: &str, recent: &[String]) -> Vec<String> {
    let wanted = squeezed(text);
    let parts = recent.iter().filter_map(|line| prober.part_of(line));
    let fitting = parts.filter(|part| part != text && squeezed(part).contains(&wanted) && prober.has_room(part));
    // A whole line was answered before, but its presets may be another server's.
    let has_preset = |part: &str| part.contains('$') || PresetName::new(part).is_ok();
    let stands = |part: &String| (prober.field().is_none() && !has_preset(part)) || prober.loose(part).is_some();
    fitting.filter(stands).take(MOST_RECENT).collect()
}

fn examples(prober: &Prober) -> Vec<String> {
    let examples: Vec<_> = match prober.game() {
        Some(game) => game.examples.iter().collect(),
        None => {
            let usual = GAMES.iter().filter(|game| prober.reader.library.is_usual_game(&game.dialect));
            let of_each = (0..2).flat_map(|place| GAMES.iter().filter_map(move |game| game.examples.get(place)));
            usual.flat_map(|game| game.examples).chain(of_each).collect()
        }
    };
    let parts = examples.into_iter().filter_map(|(line, _)| prober.part_of(line));
    parts.filter(|part| prober.exact(part).is_some()).collect()
}
