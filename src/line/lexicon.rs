//! The words of one part of a game's lines, and how they are found among tokens.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use super::diagnosis::Measured;
use super::fight::{self, FIGHT, opens_a_fight};
use super::idiom::{Idiom, Phrasebook};
use super::index::Index;
use super::pattern::{Pattern, Terms};
use super::phrase::{stem, stems};
use super::refusal::{Cause, Refusal, quote};
use super::span::Span;
use super::token::{Token, lex};
use super::word::{Reach, Source, Word};

const SEPARATORS: &[&str] = &[",", "and", "with", "[", "]", "(", ")", "\"", ":", "|", "."];

/// A game's words for attacks, targets and goals.
pub type Lexicons = [&'static Lexicon; 3];

/// Rows of words that go together. The words on each side are split by `;`, and a target's opens with `vs`. One with
/// `=` before all that stands for itself alone, and not for the same word with any number.
pub type WordPairs = &'static [(&'static str, &'static str)];

/// A word as `/help` and the manual list it.
#[derive(Debug, Clone)]
pub struct Entry {
    pub example: String,
    pub help: String,
}

/// What the reader has to know of a word, without knowing what it means.
#[derive(Debug, Clone, Copy)]
pub(super) struct Traits {
    pub is_key: bool,
    pub is_name: bool,
    pub is_face: bool,
    pub reach: Reach,
    pub joiner: Option<&'static str>,
}

#[derive(Debug)]
pub struct Lexicon {
    pub title: &'static str,
    /// Its words that are part of a name where an unknown word follows them.
    pub name_words: &'static [&'static str],
    /// Its game's stats, each with the words that a player may have counted in it: `injured so hitting on 4s`.
    pub causes: WordPairs,
    /// Its game's abilities, each with the words that only say what it does: `cf token to reroll a die`.
    pub effects: WordPairs,
    /// The same for a game whose cards' data tell it: whether the second word only says what the first does.
    pub is_effect: fn(&Word, &Word) -> bool,
    /// Spells out the shorthand of the manual's language, given the place of the line's edition.
    pub shorthand: fn(&[Token], usize) -> Vec<Token>,
    /// The same for what only players' idiom has. It comes first.
    pub loose_shorthand: fn(&[Token]) -> Vec<Token>,
    pub(super) terms: Vec<Terms>,
    pub(super) entries: Vec<Entry>,
    pub(super) traits: Vec<Traits>,
    /// Each entry's spellings.
    pub(super) patterns: Vec<Vec<Pattern>>,
    pub(super) further_separators: &'static [&'static str],
    pub(super) idioms: fn() -> Vec<Idiom>,
    /// For a word whose canonical spelling is not its first.
    pub(super) respelled: fn(&Word) -> Option<String>,
    /// All of its game's tables, if it is a side's in a game that has fights.
    pub(super) in_fights: Option<fn() -> Lexicons>,
    index: Index,
    /// These wait until a line needs them, so that they do not slow the start.
    phrasebook: OnceLock<Phrasebook>,
    stems: OnceLock<FxHashSet<String>>,
    idiom_stems: OnceLock<FxHashSet<String>>,
    spellings: OnceLock<Vec<Vec<String>>>,
    measured: OnceLock<Vec<Measured>>,
}

impl Lexicon {
    pub(super) fn new(title: &'static str, terms: Vec<Terms>, rows: Vec<(Entry, Traits, Vec<Pattern>)>) -> Self {
        let (entries, traits, patterns): (Vec<_>, Vec<_>, Vec<_>) = rows.into_iter().collect();
        Self {
            title,
            name_words: &[],
            causes: &[],
            effects: &[],
            is_effect: |_, _| false,
            shorthand: |tokens, _| tokens.to_vec(),
            loose_shorthand: <[Token]>::to_vec,
            terms,
            entries,
            traits,
            index: Index::new(patterns.iter().map(|patterns| patterns.iter().map(Pattern::opening))),
            patterns,
            further_separators: &[],
            idioms: Vec::new,
            respelled: |_| None,
            in_fights: None,
            phrasebook: OnceLock::new(),
            stems: OnceLock::new(),
            idiom_stems: OnceLock::new(),
            spellings: OnceLock::new(),
            measured: OnceLock::new(),
        }
    }

    /// The words that have help, in the order of their table.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| !entry.help.is_empty())
    }

    /// For each word, and each value of a term, the ways of writing it whole.
    pub fn spellings(&self) -> &[Vec<String>] {
        self.spellings.get_or_init(|| self.all_spellings().collect())
    }

    fn all_spellings(&self) -> impl Iterator<Item = Vec<String>> {
        let words = self.patterns.iter().map(|patterns| {
            let openings = patterns.iter().filter_map(|pattern| pattern.literals().next());
            patterns.iter().filter_map(Pattern::example).chain(openings.filter(|opening| opening.len() > 3)).collect()
        });
        let values = self.terms.iter().flat_map(|terms| terms.spellings.chunk_by(|a, b| a.0 == b.0));
        values.map(|spellings| spellings.iter().map(|spelling| spelling.1.to_owned()).collect()).chain(words)
    }

    pub fn phrasebook(&self) -> &Phrasebook {
        self.phrasebook.get_or_init(|| Phrasebook::new((self.idioms)(), self.terms.clone()))
    }

    /// The spellings that have no digit, to compare a slip with.
    pub(super) fn measured(&self) -> &[Measured] {
        let plain = || self.spellings().iter().flatten().filter(|known| !known.contains(|c: char| c.is_ascii_digit()));
        self.measured.get_or_init(|| plain().map(|known| Measured::of(known.clone())).collect())
    }

    pub fn has_key_words(&self) -> bool {
        self.traits.iter().any(|traits| traits.is_key)
    }

    /// Whether `word` is part of any of the manual's words.
    pub fn knows(&self, word: &str) -> bool {
        let literals = || self.patterns.iter().flatten().flat_map(Pattern::literals);
        let terms = || self.terms.iter().flat_map(|terms| &terms.spellings).map(|term| term.1.to_owned());
        self.stems.get_or_init(|| stems(literals().chain(terms()))).contains(&*stem(word))
    }

    /// Whether `word` is part of any of its idioms that need no unit. A line of another game never needs them compiled.
    pub fn has_in_an_idiom(&self, word: &str) -> bool {
        let all = || stems((self.idioms)().iter().filter(|idiom| !idiom.needs_unit()).flat_map(Idiom::literals));
        self.idiom_stems.get_or_init(all).contains(&*stem(word))
    }

    pub fn is_separator(&self, token: &Token) -> bool {
        token.is_any(SEPARATORS) || token.is_any(self.further_separators)
    }

    /// The refusal of a part of a line, at `span`, that should have had some of its words.
    pub fn lacks_words(&self, span: Span) -> Refusal {
        let fix =
            format!("Write something such as {}.", quote(self.entries().next().map_or("", |entry| &entry.example)));
        Cause::Unreadable.at(span, "This part of the line is empty.", fix)
    }

    pub fn is_separated_by(&self, symbol: &str) -> bool {
        self.further_separators.contains(&symbol)
    }

    pub(super) fn spelled(&self, word: &Word) -> String {
        (self.respelled)(word).unwrap_or_else(|| self.first_spelling(word))
    }

    fn first_spelling(&self, word: &Word) -> String {
        let first = self.patterns[word.entry].iter().find_map(|pattern| pattern.spell(&word.arguments, &self.terms));
        first.expect("the spelling that matched can write its own arguments")
    }

    /// The word that opens a line in which both sides strike, if its game has such lines.
    pub fn fight_word(&'static self) -> Option<Word> {
        self.in_fights.and_then(|_| self.find(FIGHT))
    }

    /// Whether `tokens` are a line in which it shares its words with the other side's table.
    pub fn is_shared_in(&self, tokens: &[Token]) -> bool {
        self.in_fights.is_some() && opens_a_fight(tokens)
    }

    /// Each word that starts at `at`, with where it ends. Two that are spelled alike count once.
    pub fn words_at(&'static self, tokens: &[Token], at: usize) -> Vec<(usize, Word)> {
        let Some(tables) = self.in_fights else { return self.own_words_at(tokens, at) };
        let is_fight = opens_a_fight(tokens);
        let mut found = if is_fight { fight::words_at(tables(), tokens, at) } else { self.own_words_at(tokens, at) };
        // Anywhere but at the start, `fight` is a verb.
        if at > 0 || !is_fight {
            found.retain(|(_, word)| word.lexicon.entries[word.entry].example != FIGHT);
        }
        found
    }

    pub(super) fn own_words_at(&'static self, tokens: &[Token], at: usize) -> Vec<(usize, Word)> {
        let (mut found, mut filled) = (Vec::<(usize, Word)>::new(), Vec::new());
        for (entry, spelling) in self.index.candidates(tokens, at, &self.terms) {
            self.patterns[entry][spelling].each_fit(
                tokens,
                at,
                false,
                &self.terms,
                &mut filled,
                &mut |end, fillings| {
                    let own = &tokens[at..end];
                    let word = Word {
                        lexicon: self,
                        entry,
                        arguments: fillings.iter().map(|(argument, _)| argument.clone()).collect(),
                        ranged: own.iter().any(|token| token.range.is_some()).then(|| own.into()),
                        source: if own[0].depth == 0 { Source::Typed } else { Source::Preset(own[0].depth) },
                        span: own[0].span.to(own[own.len() - 1].span),
                        is_echo: false,
                    };
                    let is_same =
                        |known: &Word| *known == word || self.first_spelling(known) == self.first_spelling(&word);
                    if !found.iter().any(|(known_end, known)| *known_end == end && is_same(known)) {
                        found.push((end, word));
                    }
                },
            );
        }
        found
    }

    /// The one word that `tokens` are.
    pub fn word(&'static self, tokens: &[Token]) -> Option<Word> {
        tokens.first()?;
        self.words_at(tokens, 0).into_iter().find(|(end, _)| *end == tokens.len()).map(|(_, word)| word)
    }

    /// The word that `text` is, if the table has it. It stands nowhere in a line.
    pub fn find(&'static self, text: &str) -> Option<Word> {
        Some(self.word(&lex(text).ok()?.tokens)?.given_by(Source::Typed, Span::default()))
    }

    /// The same, for a word that the program names itself.
    pub fn example(&'static self, text: &str) -> Word {
        self.find(text).unwrap_or_else(|| panic!("`{text}` is a word of its table"))
    }

    /// The fewest words that `tokens` are, for text that has nothing but words: an idiom's meaning, or a unit's stored
    /// stats. Otherwise, the tokens at which a word could begin.
    pub fn words(&'static self, tokens: &[Token]) -> Result<Vec<Word>, Vec<usize>> {
        if let Some(only) = self.word(tokens) {
            return Ok(vec![only]);
        }
        let mut fewest: Vec<Option<Vec<Word>>> = vec![None; tokens.len() + 1];
        fewest[0] = Some(Vec::new());
        for at in 0..tokens.len() {
            let Some(before) = fewest[at].clone() else { continue };
            let words = self.words_at(tokens, at).into_iter().map(|(end, word)| (end, Some(word)));
            for (end, word) in words.chain(self.is_separator(&tokens[at]).then_some((at + 1, None))) {
                if fewest[end].as_ref().is_none_or(|known| before.len() + usize::from(word.is_some()) < known.len()) {
                    fewest[end] = Some(before.iter().cloned().chain(word).collect());
                }
            }
        }
        let whole = fewest.pop().flatten();
        whole.ok_or_else(|| (0..tokens.len()).filter(|&at| fewest[at].is_some()).collect())
    }
}
