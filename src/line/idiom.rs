//! Players' ways of saying what the manual says in other words: `oath` for `reroll hits`.
//!
//! An idiom's spellings are those of `pattern.rs`, and what it means is a template (`template.rs`). Several meanings are
//! split by ` | `, the likeliest first, or by ` = ` if they are all as likely.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use super::index::Index;
use super::pattern::{Filling, FirstTokens, Found, Pattern, Slot, Terms};
use super::phrase::{joins_a_name, stem, stems};
use super::template::{Clause, Template};
use super::token::{Kind, Token, lex};

#[derive(Debug, Clone)]
pub struct Idiom {
    spellings: String,
    meanings: String,
    templates: OnceLock<Vec<Template>>,
}

impl Idiom {
    pub fn new(spellings: &str, meanings: &str) -> Self {
        Self { spellings: spellings.to_owned(), meanings: meanings.to_owned(), templates: OnceLock::new() }
    }

    /// Whether the first meaning is clearly the likeliest.
    pub fn has_likeliest(&self) -> bool {
        !self.meanings.contains(" = ")
    }

    /// Whether it means something only beside a unit of a list or a catalogue.
    pub(super) fn needs_unit(&self) -> bool {
        self.meanings.starts_with("if unit;")
    }

    /// The fixed words of its spellings, which are found without compiling those.
    pub(super) fn literals(&self) -> impl Iterator<Item = String> {
        let outside_slots = self.spellings.split('{').map(|part| part.split_once('}').map_or(part, |(_, after)| after));
        let alternatives = outside_slots.flat_map(|text| text.split([' ', '|', ';', '[', ']', '~']));
        alternatives.filter(|text| text.contains(char::is_alphabetic)).map(|text| text.replace('_', " "))
    }

    fn templates(&self) -> &[Template] {
        let each = || self.meanings.split(" | ").flat_map(|each| each.split(" = ")).map(Template::of).collect();
        self.templates.get_or_init(each)
    }

    pub fn all(rows: &[(&str, &str)]) -> Vec<Self> {
        rows.iter().map(|(spellings, templates)| Self::new(spellings, templates)).collect()
    }

    /// A card's name with `reroll` after it, which only says what the card does. `card` is one of its `spellings`.
    pub fn reroll_by(spellings: &str, card: &str) -> Self {
        let spellings: Vec<String> = spellings.split(';').map(|spelling| format!("{spelling} reroll|rr")).collect();
        let card = Pattern::all(card, &[]).iter().find_map(Pattern::example).unwrap_or_default();
        Self::new(&spellings.join(";"), &card)
    }
}

/// One spelling of an idiom. Its parts are matched in turn, so that their alternatives add up and do not multiply.
#[derive(Debug)]
struct Spelling {
    idiom: usize,
    /// The alternatives for each part.
    parts: Vec<Vec<Pattern>>,
}

impl Spelling {
    /// What it can begin with: its parts up to the first that is not optional.
    fn openings(&self) -> Vec<FirstTokens<'_>> {
        if let [first, rest @ ..] = &self.parts[..]
            && let [only] = &first[..]
            && let Some(slot) = only.lone_slot()
            && rest.iter().any(|part| !is_optional(part))
        {
            let counted = |opening| {
                if let FirstTokens::Name(name) = opening { Some(FirstTokens::SlotAndName(slot, name)) } else { None }
            };
            if let Some(openings) = openings(rest).map(counted).collect() {
                return openings;
            }
        }
        openings(&self.parts).collect()
    }
}

fn is_optional(part: &[Pattern]) -> bool {
    part.iter().any(Pattern::is_empty)
}

fn openings(parts: &[Vec<Pattern>]) -> impl Iterator<Item = FirstTokens<'_>> {
    let optional = parts.iter().take_while(|part| is_optional(part)).count();
    parts.iter().take(optional + 1).flatten().filter(|pattern| !pattern.is_empty()).map(Pattern::opening)
}

/// Tokens in which a spelling is looked for from `start`.
#[derive(Clone, Copy)]
struct Search<'a> {
    tokens: &'a [Token],
    start: usize,
    terms: &'a [Terms],
}

impl Search<'_> {
    /// Tells `found` of each fit of the `parts` that are left, from `at` on.
    fn fit(self, parts: &[Vec<Pattern>], at: usize, filled: &mut Vec<Filling>, found: Found) {
        let Some((part, rest)) = parts.split_first() else { return found(at, filled) };
        let is_hyphenated = at > self.start
            && self.tokens.get(at + 1).is_some_and(|next| next.kind == Kind::Word)
            && joins_a_name(self.tokens, at);
        for pattern in part {
            let from = at + usize::from(is_hyphenated && !pattern.is_empty());
            let mut go_on = |end, filled: &mut Vec<Filling>| self.fit(rest, end, filled, found);
            pattern.each_fit(self.tokens, from, at > self.start, self.terms, filled, &mut go_on);
        }
    }
}

/// Idioms, ready to be found in a line.
#[derive(Debug)]
pub struct Phrasebook {
    idioms: Vec<Idiom>,
    spellings: Vec<Spelling>,
    terms: Vec<Terms>,
    index: Index,
    stems: OnceLock<FxHashSet<String>>,
}

/// An idiom in a line.
pub struct Match<'a> {
    pub idiom: &'a Idiom,
    /// Its place in its book.
    pub place: usize,
    pub start: usize,
    pub end: usize,
    fillings: Vec<Filling>,
    terms: &'a [Terms],
}

impl Phrasebook {
    pub fn new(idioms: Vec<Idiom>, terms: Vec<Terms>) -> Self {
        let mut spellings = Vec::new();
        for (place, idiom) in idioms.iter().enumerate() {
            for spelling in idiom.spellings.split(';') {
                let parts = spelling.split_whitespace().map(|part| Pattern::all(part, &terms)).collect();
                spellings.push(Spelling { idiom: place, parts });
            }
        }
        let index = Index::new(spellings.iter().map(Spelling::openings));
        Self { index, idioms, spellings, terms, stems: OnceLock::new() }
    }

    /// Whether `word` is part of any of its idioms.
    pub fn knows(&self, word: &str) -> bool {
        self.stems.get_or_init(|| stems(self.idioms.iter().flat_map(Idiom::literals))).contains(&*stem(word))
    }

    /// Every idiom that starts at `at`.
    pub fn at(&self, tokens: &[Token], at: usize) -> Vec<Match<'_>> {
        let mut matches = Vec::new();
        if at >= tokens.len() {
            return matches;
        }
        let mut candidates = self.index.candidates(tokens, at, &self.terms);
        candidates.dedup_by_key(|(place, _)| *place);
        let (search, mut filled) = (Search { tokens, start: at, terms: &self.terms }, Vec::new());
        for (place, _) in candidates {
            let Spelling { idiom: place, parts } = &self.spellings[place];
            search.fit(parts, at, &mut filled, &mut |end, fillings| {
                let is_known = |known: &Match| (known.place, known.end, &known.fillings) == (*place, end, fillings);
                if !matches.iter().any(is_known) {
                    let (idiom, fillings) = (&self.idioms[*place], fillings.clone());
                    matches.push(Match { idiom, place: *place, start: at, end, fillings, terms: &self.terms });
                }
            });
        }
        matches.retain(|found| found.end > at);
        matches
    }

    /// Each spelling of each idiom, with a sample in each slot and none of its optional parts.
    #[cfg(test)]
    pub fn samples(&self) -> Vec<String> {
        let sample = |part: &Vec<Pattern>| part[0].sample(&self.terms);
        self.spellings.iter().map(|spelling| spelling.parts.iter().map(sample).collect::<Vec<_>>().join(" ")).collect()
    }
}

impl Match<'_> {
    /// The clauses of each meaning, with their slots filled from the `tokens` in which it was found.
    pub fn meanings(&self, tokens: &[Token]) -> Vec<Vec<Clause>> {
        let slot = |(argument, places): &Filling| match argument.slot {
            // What was typed may be a spelling that two terms share.
            Slot::Term(_) => lex(&argument.spelled(self.terms)).expect("a term's spelling lexes").tokens,
            _ => tokens[places.clone()].to_vec(),
        };
        let slots: Vec<Vec<Token>> = self.fillings.iter().map(slot).collect();
        let span = tokens[self.start].span.to(tokens[self.end - 1].span);
        self.idiom.templates().iter().map(|template| template.filled(&slots, span)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matching_a_part_at_a_time_finds_what_the_whole_spellings_do() {
        let spellings = "[need|needing] [a] {n} s|+ to hit; auto hit|wound [on_{n}]; -{n} {roll}";
        let (book, whole) =
            (Phrasebook::new(vec![Idiom::new(spellings, "")], Vec::new()), Pattern::all(spellings, &[]));
        let tokens = lex("need a 4+ to hit 3s to hit auto-hit auto wound on 6 -1 2d6+1 need to hit").unwrap().tokens;
        let mut found = 0;
        for at in 0..tokens.len() {
            let mut ends: Vec<usize> = book.at(&tokens, at).iter().map(|found| found.end).collect();
            let mut expected: Vec<usize> = whole.iter().flat_map(|pattern| pattern.ends(&tokens, at)).collect();
            ends.sort_unstable();
            expected.sort_unstable();
            assert_eq!(ends, expected, "{}", tokens[at].text);
            found += ends.len();
        }
        assert_eq!(found, 10);
    }
}
