//! Finds the few spellings that can begin at a token, so that reading a line does not slow as names are added.
//!
//! `leading shots` is filed under `leadingshot`, and `{n} y-wing` under `ywing` among those that follow a number. Names
//! match however they are spaced, so the token `leading` finds every spelling whose key begins with it.

use super::pattern::FirstTokens;
use super::phrase::stem;
use super::token::{Kind, Token};

/// The place of a word in its table, and of a spelling among that word's.
pub type Spelling = (usize, usize);

#[derive(Debug, Default)]
pub struct Index {
    /// Both are sorted.
    by_name: Vec<(String, Spelling)>,
    by_name_after_number: Vec<(String, Spelling)>,
    numbered: Vec<Spelling>,
    /// Those that open with any other slot, and so may begin anywhere.
    unnamed: Vec<Spelling>,
}

impl Index {
    pub fn new<'a>(words: impl IntoIterator<Item = impl IntoIterator<Item = FirstTokens<'a>>>) -> Self {
        let mut index = Self::default();
        for (word, openings) in words.into_iter().enumerate() {
            for (place, opening) in openings.into_iter().enumerate() {
                match opening {
                    FirstTokens::Name(name) => index.by_name.push((name.to_owned(), (word, place))),
                    FirstTokens::NumberAndName(name) => {
                        index.by_name_after_number.push((name.to_owned(), (word, place)))
                    }
                    FirstTokens::Number => index.numbered.push((word, place)),
                    FirstTokens::Slot => index.unnamed.push((word, place)),
                }
            }
        }
        index.by_name.sort_unstable();
        index.by_name_after_number.sort_unstable();
        index
    }

    /// The spellings that may begin at `tokens[at]`, in the order of their table.
    pub fn candidates(&self, tokens: &[Token], at: usize) -> Vec<Spelling> {
        let mut found = self.unnamed.clone();
        if tokens[at].kind != Kind::Word || tokens[at].is("d") {
            found.extend(&self.numbered);
        }
        found.extend(beginning_with(&self.by_name, &tokens[at]));
        if let (Some(_), Some(next)) = (tokens[at].number(), tokens.get(at + 1)) {
            // An idiom's parts may have a hyphen between them, as in `2-up`.
            let hyphenated = tokens.get(at + 2).filter(|_| next.is("-"));
            found.extend(
                [next].into_iter().chain(hyphenated).flat_map(|name| beginning_with(&self.by_name_after_number, name)),
            );
        }
        found.sort_unstable();
        found
    }
}

fn beginning_with(sorted: &[(String, Spelling)], token: &Token) -> impl Iterator<Item = Spelling> {
    let prefix = stem(&token.text);
    let first = sorted.partition_point(|(name, _)| name.as_str() < &*prefix);
    sorted[first..].iter().take_while(move |(name, _)| name.starts_with(&*prefix)).map(|(_, spelling)| *spelling)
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
            let indexed: Vec<Spelling> = index.candidates(&tokens, at).into_iter().filter(|it| fits(at, it)).collect();
            assert_eq!(indexed, all.clone().filter(|it| fits(at, it)).collect::<Vec<_>>(), "{}", tokens[at].text);
            found += indexed.len();
        }
        assert_eq!(found, 10);
    }
}
