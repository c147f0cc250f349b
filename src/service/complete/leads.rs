//! What a line needs next.
//!
//! No game lists its needs. `40k A10 BS3+` lacks a roll to wound, so each word of the table is tried after it, and
//! those after which it no longer lacks that are the leads: `S4` and `wound 4+`.

use super::prober::{Prober, Spot, first_word, lexicon};
use super::text::spaced;
use crate::line::Part;
use crate::line::{Refusal, Remedy};
use crate::read::Reading;

const MOST_LEADS: usize = 3;
/// The first lead is also offered with its number changed by each of these.
const NUDGES: [i64; 3] = [-1, 1, 2];

pub fn after(prober: &Prober, text: &str, spot: &Spot) -> Vec<String> {
    if spot.follows_number {
        return Vec::new();
    }
    let mut words = next_words(prober, spot).into_iter();
    let Some(first) = words.next() else { return Vec::new() };
    let nudged = NUDGES.into_iter().filter_map(|by| nudged(&first, by));
    let words: Vec<String> = std::iter::once(first.clone()).chain(nudged).chain(words).collect();
    let is_keyword = |word: &str| word.starts_with(Part::Target.keyword()) || word.starts_with(Part::Goal.keyword());
    let joined = |word: &String| spaced(if is_keyword(word) { text.trim_end_matches([',', ' ']) } else { text }) + word;
    words.iter().map(joined).filter(|line| prober.allows(spot, line)).collect()
}

fn next_words(prober: &Prober, spot: &Spot) -> Vec<String> {
    let words = |part: Part| lexicon(spot.game, part).into_iter().flat_map(|it| it.entries()).map(|it| &it.example);
    let opening = |part: Part| words(part).map(move |word| format!("{}{word}", part.keyword()));
    if spot.follows_signpost || spot.fragment.query.is_empty() {
        return Vec::from_iter(first_word(spot.game, spot.part));
    }
    // A field for one part leaves the others to their own fields.
    let goes_on = prober.field().is_none();
    let whole = prober.made_whole(&spot.fragment);
    let Some(lack) = spot.fragment.lack.as_ref().filter(|_| whole.is_none()) else {
        let reached = whole.as_ref().unwrap_or(&spot.fragment).query.last_part();
        let mut leads = Vec::new();
        if goes_on && reached < Part::Target {
            leads.extend(first_word(spot.game, Part::Target).map(|word| format!("vs {word}")));
        }
        if goes_on && reached < Part::Goal {
            leads.extend(opening(Part::Goal).take(MOST_LEADS));
        }
        return leads;
    };

    let keyword = spot.part.keyword();
    let supplies = |word: &String| supplies(prober, &spot.fragment, lack, word);
    // A word such as `auto wound` does away with a target's stat, but is seldom what is wanted.
    let wants_target = matches!(lack.remedy.as_deref(), Some(Remedy::Add(words)) if words.starts_with("vs "));
    let mut leads = Vec::new();
    if spot.part != Part::Attack || !wants_target {
        leads.extend(words(spot.part).filter(|word| supplies(&format!("{keyword}{word}"))).take(MOST_LEADS).cloned());
    }
    if leads.is_empty() && goes_on && spot.part == Part::Attack {
        leads.extend(opening(Part::Target).filter(supplies).take(MOST_LEADS));
    }
    leads
}

/// Whether `fragment` with `words` after it is past its `lack`, and at worst lacks another stat.
fn supplies(prober: &Prober, fragment: &Reading, lack: &Refusal, words: &str) -> bool {
    let next = prober.reader.lack_with(&fragment.query, words);
    next.is_some_and(|next| next.is_none_or(|next| next.remedy != lack.remedy && next.remedy.is_some()))
}

/// `words` with `by` added to their first number, unless that leaves too few for a plural.
fn nudged(words: &str, by: i64) -> Option<String> {
    let (before, rest) = words.split_at(words.find(|c: char| c.is_ascii_digit())?);
    let (digits, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
    let number = digits.parse::<i64>().ok()? + by;
    (number > 1).then(|| format!("{before}{number}{after}"))
}
