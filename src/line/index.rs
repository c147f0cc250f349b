//! Finds the few spellings that can begin at a token, so that reading a line does not slow as names are added.
//!
//! `leading shots` is filed under `leadingshot`, and `{n} y-wing` under `ywing` among those that follow its slot. Names
//! match however they are spaced, so the tokens `leading shot` find every spelling whose key is `leading` or
//! begins with `leadings`.

use std::collections::BTreeMap;

use super::pattern::{FirstTokens, Slot, Terms, each_value};
use super::phrase::stem;
use super::token::Token;

/// The place of a word in its table, and of a spelling among that word's.
pub type Spelling = (usize, usize);

#[derive(Debug, Default)]
pub struct Index {
    /// It is sorted.
    by_name: Vec<(String, Spelling)>,
    by_slot: BTreeMap<Slot, AfterSlot>,
}

/// The spellings that open with one slot.
#[derive(Debug, Default)]
struct AfterSlot {
    /// By the name that follows it, and sorted.
    by_name: Vec<(String, Spelling)>,
    unnamed: Vec<Spelling>,
}

impl Index {
    pub fn new<'a>(words: impl IntoIterator<Item = impl IntoIterator<Item = FirstTokens<'a>>>) -> Self {
        let mut index = Self::default();
        for (word, openings) in words.into_iter().enumerate() {
            for (place, opening) in openings.into_iter().enumerate() {
                let named = |name: &str| (name.to_owned(), (word, place));
                match opening {
                    FirstTokens::Name(name) => index.by_name.push(named(name)),
                    FirstTokens::SlotAndName(slot, name) => {
                        index.by_slot.entry(slot).or_default().by_name.push(named(name))
                    }
                    FirstTokens::Slot(slot) => index.by_slot.entry(slot).or_default().unnamed.push((word, place)),
                }
            }
        }
        index.by_name.sort_unstable();
        index.by_slot.values_mut().for_each(|after| after.by_name.sort_unstable());
        index
    }

    /// The spellings that may begin at `tokens[at]`, in the order of their table.
    pub fn candidates(&self, tokens: &[Token], at: usize, terms: &[Terms]) -> Vec<Spelling> {
        let mut found = Vec::new();
        add_named(&self.by_name, &tokens[at..], &mut found);
        for (slot, after) in &self.by_slot {
            each_value(*slot, tokens, at, terms, |_, end| {
                found.extend(&after.unnamed);
                for next in end..=end + passable(&tokens[end..]) {
                    add_named(&after.by_name, &tokens[next..], &mut found);
                }
            });
        }
        found.sort_unstable();
        found.dedup();
        found
    }
}

/// How many of the first `tokens` may stand inside a word: slight ones, and the hyphen of `2-up`.
fn passable(tokens: &[Token]) -> usize {
    tokens.iter().take_while(|token| token.is_slight || token.is("-")).count()
}

/// Adds the spellings whose names are the first of `tokens`, or go on from it as the next one begins.
fn add_named(sorted: &[(String, Spelling)], tokens: &[Token], found: &mut Vec<Spelling>) {
    let Some((first, later)) = tokens.split_first() else { return };
    let next = &later[..later.len().min(passable(later) + 1)];
    let may_go_on = |rest: &str| {
        let opens = |text: &str| text.as_bytes()[0] == rest.as_bytes()[0];
        rest.is_empty() || next.iter().any(|token| opens(&token.text) || token.synonym.is_some_and(opens))
    };
    for prefix in [&*stem(&first.text)].into_iter().chain(first.synonym) {
        // Names mostly differ in their first letters, where a loop is quicker than a call to compare them.
        let start = sorted.partition_point(|(name, _)| name.bytes().lt(prefix.bytes()));
        for (name, spelling) in &sorted[start..] {
            let Some(rest) = name.strip_prefix(prefix) else { break };
            if may_go_on(rest) {
                found.push(*spelling);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::line::pattern::Pattern;
    use crate::line::token::lex;

    #[test]
    fn the_index_finds_what_trying_every_spelling_does() {
        let spellings =
            ["twin-linked", "twin", "{n} y-wing", "{n} die~dice", "{cmp} hits", "+{n} attack", "cr90 a", "a{n}"];
        let words: Vec<Vec<Pattern>> = spellings.iter().map(|spelling| Pattern::all(spelling, &[])).collect();
        let index = Index::new(words.iter().map(|patterns| patterns.iter().map(Pattern::opening)));
        let tokens = lex("twin linked twinlinked 2 y wings 3 ywing 4 dice 2+ hits +1 attack CR-90a A3").unwrap().tokens;
        let fits = |at: usize, &(word, place): &Spelling| !words[word][place].ends(&tokens, at).is_empty();
        let all = words.iter().enumerate().flat_map(|(word, patterns)| (0..patterns.len()).map(move |at| (word, at)));
        let mut found = 0;
        for at in 0..tokens.len() {
            let indexed: Vec<Spelling> =
                index.candidates(&tokens, at, &[]).into_iter().filter(|it| fits(at, it)).collect();
            assert_eq!(indexed, all.clone().filter(|it| fits(at, it)).collect::<Vec<_>>(), "{}", tokens[at].text);
            found += indexed.len();
        }
        assert_eq!(found, 10);
    }
}
