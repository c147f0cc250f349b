//! The one index of names, for the units of a list, a game's stock units, and a unit's weapons.
//!
//! `Lokhust Heavy Destroyers` is filed under `lokhustheavydestroyer`, `heavydestroyer`, `lokhust` and its other runs of
//! words. So a name is found however it is spaced, in the singular or the plural, and by a part of it.

use rustc_hash::FxHashSet;

use super::names::{is_filler, key_of, words};
use crate::line::{Kind, Token};

/// Of a longer name, only so many pieces are filed apart.
const MOST_PIECES: usize = 12;
const SHORTEST_PART: usize = 4;
/// No part of a name begins or ends with one of these.
const LINKS: [&str; 7] = ["of", "in", "on", "with", "w", "and", "the"];

/// How well some words name a thing, the best first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Whole,
    /// `terminators` for Deathwing Terminators.
    Ending,
    /// `terminators` for a Terminator Assault Squad.
    Opening,
    /// `scarabs` for Canoptek Scarab Swarms.
    Middle,
}

/// Places in some other table, by name.
#[derive(Debug, Default)]
pub struct NameIndex(Vec<(Box<str>, Fit, usize)>);

pub struct Named {
    /// The token after the name.
    pub end: usize,
    pub fit: Fit,
    pub place: usize,
}

/// A name's runs of letters and of digits, as the lexer would cut them.
fn pieces(name: &str) -> Vec<String> {
    let mut pieces = Vec::new();
    for word in words(name) {
        let letters: Vec<char> = word.chars().collect();
        let runs = letters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
        pieces.extend(runs.map(|run| key_of(&String::from_iter(run))));
    }
    pieces
}

/// The keys of `name` and of its parts.
fn keys(name: &str) -> Vec<(String, Fit)> {
    let all = pieces(name);
    let telling: Vec<String> = all.iter().filter(|piece| !is_filler(piece)).cloned().collect();
    let mut keys = vec![(all.concat(), Fit::Whole), (telling.concat(), Fit::Whole)];
    let is_link = |piece: &String| LINKS.contains(&piece.as_str());
    let telling = &telling[..telling.len().min(MOST_PIECES)];
    for (start, end) in (0..telling.len()).flat_map(|start| (start + 1..=telling.len()).map(move |end| (start, end))) {
        let key = telling[start..end].concat();
        let fit = match (start, end) {
            _ if is_link(&telling[start]) || is_link(&telling[end - 1]) => continue,
            _ if key.len() < SHORTEST_PART || !key.starts_with(char::is_alphabetic) => continue,
            (_, end) if end == telling.len() => Fit::Ending,
            (0, _) => Fit::Opening,
            _ => Fit::Middle,
        };
        keys.push((key, fit));
    }
    // Stealth Battlesuits are stealth suits.
    let short = |piece: &String| piece.strip_prefix("battle").unwrap_or(piece).to_owned();
    keys.extend((telling.len() > 1).then(|| (telling.iter().map(short).collect(), Fit::Ending)));
    // A Captain in Terminator Armour is a terminator captain.
    if let Some(link) = telling.iter().position(is_link).filter(|link| (1..telling.len() - 1).contains(link)) {
        keys.push((telling[link + 1].clone() + &telling[..link].concat(), Fit::Ending));
    }
    keys
}

impl NameIndex {
    /// Each name goes by its parts too.
    pub fn with_parts<'a>(names: impl IntoIterator<Item = (&'a str, usize)>) -> Self {
        let keyed = |(name, place)| keys(name).into_iter().map(move |(key, fit)| (key, fit, place));
        Self::sorted(names.into_iter().flat_map(keyed))
    }

    /// Each name is filed only whole, as fitting so well.
    pub fn of_fits<'a>(names: impl IntoIterator<Item = (&'a str, Fit, usize)>) -> Self {
        Self::sorted(names.into_iter().map(|(name, fit, place)| (pieces(name).concat(), fit, place)))
    }

    pub fn of_wholes<'a>(names: impl IntoIterator<Item = (&'a str, usize)>) -> Self {
        Self::of_fits(names.into_iter().map(|(name, place)| (name, Fit::Whole, place)))
    }

    pub fn and(self, other: Self) -> Self {
        Self::sorted(self.0.into_iter().chain(other.0).map(|(key, fit, place)| (key.into(), fit, place)))
    }

    fn sorted(entries: impl Iterator<Item = (String, Fit, usize)>) -> Self {
        let entries = entries.filter(|(key, ..)| !key.is_empty()).map(|(key, fit, place)| (key.into(), fit, place));
        let mut entries: Vec<(Box<str>, Fit, usize)> = entries.collect();
        entries.sort_by(|a, b| (&a.0, a.1).cmp(&(&b.0, b.1)));
        entries.dedup();
        Self(entries)
    }

    /// Those whose keys begin with `key`, the ones that have just that key first.
    fn beginning_with<'a>(&'a self, key: &'a str) -> impl Iterator<Item = &'a (Box<str>, Fit, usize)> {
        let first = self.0.partition_point(|(known, ..)| **known < *key);
        self.0[first..].iter().take_while(move |(known, ..)| known.starts_with(key))
    }

    /// Those with a name or a part that `text` is the beginning of, each with how that would fit.
    pub fn begun(&self, text: &str) -> Vec<(Fit, usize)> {
        let key = pieces(text).concat();
        self.beginning_with(&key).map(|(_, fit, place)| (*fit, *place)).collect()
    }

    /// The places of those that are called just `name`.
    pub fn called(&self, name: &str) -> Vec<usize> {
        let key = pieces(name).concat();
        let same = self.beginning_with(&key).take_while(|(known, fit, _)| **known == *key && *fit == Fit::Whole);
        same.map(|(.., place)| *place).collect()
    }

    /// Every name that starts at `at`. Those that end alike come together, the best fit first.
    pub fn at(&self, tokens: &[Token], at: usize) -> Vec<Named> {
        let is_solid = |token: &Token| matches!(token.kind, Kind::Word | Kind::Noun | Kind::Number(_));
        let (mut key, mut found) = (String::new(), Vec::<Named>::new());
        for (place, token) in tokens.iter().enumerate().skip(at) {
            if place > at && token.glued && token.is_any(&["-", "/"]) {
                continue;
            }
            if !is_solid(token) || token.range.is_some() {
                break;
            }
            key += &key_of(&token.text);
            let mut longer = self.beginning_with(&key).peekable();
            if longer.peek().is_none() {
                break;
            }
            // `mc30` is no name in `mc30c`.
            if tokens.get(place + 1).is_some_and(|next| next.glued && is_solid(next)) {
                continue;
            }
            let mut seen = FxHashSet::default();
            let alike = longer.take_while(|(known, ..)| **known == *key).filter(|(.., named)| seen.insert(*named));
            found.extend(alike.map(|&(_, fit, named)| Named { end: place + 1, fit, place: named }));
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::line::lex;

    #[test]
    fn a_name_is_found_by_its_whole_or_a_part_however_it_is_written() {
        let names = ["Marshal Éda", "Moss Boyz Squad", "Captain in Lantern Armour", "MC30c Torpedo Frigate", "Zombie"];
        let index = NameIndex::with_parts(names.into_iter().zip(0..));
        for (typed, expected) in [
            ("marshal eda", Some((0, Fit::Whole))),
            ("mossboy", Some((1, Fit::Whole))),
            ("moss-boys squad", Some((1, Fit::Whole))),
            ("lantern captains", Some((2, Fit::Ending))),
            ("mc30", Some((3, Fit::Opening))),
            ("torpedo", Some((3, Fit::Middle))),
            ("zombies", Some((4, Fit::Whole))),
            ("captain in", None),
            ("eda", None),
        ] {
            let tokens = lex(typed).unwrap().tokens;
            let whole = index.at(&tokens, 0).into_iter().find(|named| named.end == tokens.len());
            assert_eq!(whole.map(|named| (named.place, named.fit)), expected, "{typed}");
        }
    }
}
