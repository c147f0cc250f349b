//! Splits one part of a line into items, with or without commas.
//!
//! Every spelling is tried at every token. The reading with the fewest items wins, so `reroll 2
//! black` is one item and not `reroll 2` and a black die. A tie is refused with both readings.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use super::idiom::{Idiom, Name, Phrasebook};
use super::index::Index;
use super::pattern::{Argument, Pattern, Terms, Value};
use super::phrase::stem;
use super::refusal::{Cause, Refusal, Span, either, quote};
use super::token::{Kind, Token, lex};

const SEPARATORS: &[&str] = &[",", "and", "with", "[", "]", "(", ")", "\"", ":", "|", "."];

/// A word as `/help` and the manual list it.
#[derive(Debug, Clone)]
pub struct Entry {
    pub example: String,
    pub help: String,
}

/// The words of one part of a game's lines, without their meanings.
#[derive(Debug)]
pub struct Lexicon {
    pub title: &'static str,
    /// What goes by name here, as help says it.
    pub names_title: &'static str,
    pub(super) terms: Vec<Terms>,
    pub(super) entries: Vec<Entry>,
    /// Each entry's spellings.
    pub(super) patterns: Vec<Vec<Pattern>>,
    pub(super) further_separators: &'static [&'static str],
    /// What stands between the weapons or the profiles of a unit, in its canonical spelling.
    pub(super) dividers: &'static [&'static str],
    /// The words that make a weapon or a profile of its own.
    pub(super) key_entries: Vec<usize>,
    pub(super) idioms: fn() -> Vec<Idiom>,
    /// Its words that are part of a name where an unknown word follows them.
    pub(super) name_words: &'static [&'static str],
    /// Prepares the tokens of a line that is to be reworded.
    pub(super) tidy: fn(&[Token]) -> Vec<Token>,
    index: Index,
    /// These wait until a line needs them, so that they do not slow the start.
    phrasebook: OnceLock<Phrasebook>,
    stems: OnceLock<FxHashSet<String>>,
    spellings: OnceLock<Vec<Vec<String>>>,
}

/// One word found in a line.
#[derive(Debug, Clone)]
pub struct Found {
    pub entry: usize,
    pub arguments: Vec<Argument>,
    pub span: Span,
    pub spelled: String,
    pub first_token: usize,
    /// Through how many presets it came.
    pub depth: u8,
}

/// Why some tokens have no reading.
pub(super) enum Unread {
    /// No run of words gets to their end. These are the tokens at which a word could begin.
    Stuck(Vec<usize>),
    Ambiguous(Refusal),
}

/// A step from one token to a later one: over a word, or over a separator.
struct Hop {
    word: Option<(usize, Vec<Argument>)>,
    end: usize,
}

impl Lexicon {
    pub(super) fn new(
        title: &'static str,
        terms: Vec<Terms>,
        entries: Vec<Entry>,
        patterns: Vec<Vec<Pattern>>,
    ) -> Self {
        let index = Index::new(&patterns);
        Self {
            title,
            names_title: "Units",
            terms,
            entries,
            patterns,
            further_separators: &[],
            dividers: &[],
            key_entries: Vec::new(),
            idioms: Vec::new,
            name_words: &[],
            tidy: <[Token]>::to_vec,
            index,
            phrasebook: OnceLock::new(),
            stems: OnceLock::new(),
            spellings: OnceLock::new(),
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

    pub fn names(&self) -> Vec<Name<'_>> {
        self.phrasebook().names()
    }

    pub(super) fn phrasebook(&self) -> &Phrasebook {
        self.phrasebook.get_or_init(|| Phrasebook::new((self.idioms)(), self.terms.clone()))
    }

    /// Whether `token` is part of any of the manual's words.
    pub(super) fn knows(&self, token: &Token) -> bool {
        let stems = self.stems.get_or_init(|| {
            let literals = self.patterns.iter().flatten().flat_map(Pattern::literals);
            let terms = self.terms.iter().flat_map(|terms| &terms.spellings).map(|term| term.1.to_owned());
            let mut stems = FxHashSet::default();
            for text in literals.chain(terms).map(|text| text.to_lowercase()) {
                stems.extend(text.split(|c: char| !c.is_alphabetic()).map(|part| stem(part).into_owned()));
                stems.insert(stem(&text.replace([' ', '-'], "")).into_owned());
            }
            stems
        });
        stems.contains(&*stem(&token.text))
    }

    pub(super) fn is_separator(&self, token: &Token) -> bool {
        SEPARATORS.iter().chain(self.further_separators).any(|text| token.is(text))
    }

    /// Where each word that starts at `at` ends, and its canonical spelling.
    pub(super) fn words_at(&self, tokens: &[Token], at: usize) -> Vec<(usize, String)> {
        let edges = self.edges_at(tokens, at);
        edges.iter().filter_map(|edge| Some((edge.end, self.found(tokens, at, edge)?.spelled))).collect()
    }

    /// The place in the table of the one word that `tokens` are, with the terms in its slots.
    pub(super) fn entry_of(&self, tokens: &[Token]) -> Option<(usize, Vec<Value>)> {
        let whole =
            tokens.first().and_then(|_| self.edges_at(tokens, 0).into_iter().find(|edge| edge.end == tokens.len()));
        let (entry, arguments) = whole?.word?;
        Some((entry, terms_of(&arguments)))
    }

    /// The word of `tokens` that is of the same kind as `example`, as `5++` is of `4++`.
    pub fn word_like(&self, example: &str, tokens: &[Token]) -> Option<String> {
        let wanted = self.entry_of(&lex(example).ok()?.tokens)?;
        let visible: Vec<Token> =
            tokens.iter().filter(|token| !matches!(token.kind, Kind::Enter | Kind::Leave)).cloned().collect();
        let words = self.read(&visible).ok()?;
        words.into_iter().find(|word| (word.entry, terms_of(&word.arguments)) == wanted).map(|word| word.spelled)
    }

    fn edges_at(&self, tokens: &[Token], at: usize) -> Vec<Hop> {
        let mut edges = Vec::new();
        if self.is_separator(&tokens[at]) {
            edges.push(Hop { word: None, end: at + 1 });
        }
        for (entry, spelling) in self.index.candidates(tokens, at) {
            let found = self.patterns[entry][spelling].fit(tokens, at, &self.terms).found.into_iter();
            edges.extend(found.map(|(end, arguments)| Hop { word: Some((entry, arguments)), end }));
        }
        edges
    }

    /// Where the longest word that starts at `at` ends.
    pub(super) fn word_end(&self, tokens: &[Token], at: usize) -> Option<usize> {
        let words = self.edges_at(tokens, at).into_iter().filter(|edge| edge.word.is_some());
        words.map(|edge| edge.end).max()
    }

    pub(super) fn read(&self, tokens: &[Token]) -> Result<Vec<Found>, Unread> {
        let mut reached = vec![false; tokens.len() + 1];
        reached[0] = true;
        let mut edges: Vec<Vec<Hop>> = Vec::new();
        for at in 0..tokens.len() {
            edges.push(if reached[at] { self.edges_at(tokens, at) } else { Vec::new() });
            edges[at].iter().for_each(|edge| reached[edge.end] = true);
        }
        if !reached[tokens.len()] {
            return Err(Unread::Stuck((0..tokens.len()).filter(|&at| reached[at]).collect()));
        }

        let mut fewest: Vec<Option<usize>> = vec![None; tokens.len() + 1];
        fewest[tokens.len()] = Some(0);
        for at in (0..tokens.len()).rev() {
            let items = |edge: &Hop| Some(fewest[edge.end]? + usize::from(edge.word.is_some()));
            let best = edges[at].iter().filter_map(items).min();
            edges[at].retain(|edge| items(edge) == best);
            fewest[at] = best;
        }

        let (mut items, mut at) = (Vec::new(), 0);
        while at < tokens.len() {
            let (first, others) = (&edges[at][0], &edges[at][1..]);
            if others.iter().any(|other| (&other.word, other.end) != (&first.word, first.end)) {
                self.require_one_reading(tokens, &edges, at).map_err(Unread::Ambiguous)?;
            }
            items.extend(self.found(tokens, at, first));
            at = first.end;
        }
        Ok(items)
    }

    fn found(&self, tokens: &[Token], at: usize, edge: &Hop) -> Option<Found> {
        let (entry, arguments) = edge.word.clone()?;
        let spelled = self.patterns[entry].iter().find_map(|pattern| pattern.spell(&arguments, &self.terms));
        let spelled = spelled.expect("the spelling that matched can write its own arguments");
        let span = tokens[at].span.to(tokens[edge.end - 1].span);
        Some(Found { entry, arguments, span, spelled, first_token: at, depth: tokens[at].depth })
    }

    /// Follows each equally good edge from `at` until their paths meet, and refuses if they differ.
    fn require_one_reading(&self, tokens: &[Token], edges: &[Vec<Hop>], at: usize) -> Result<(), Refusal> {
        let spell = |at, edge| self.found(tokens, at, edge).map(|found| found.spelled);
        let mut paths: Vec<(usize, Vec<String>)> =
            edges[at].iter().map(|edge| (edge.end, Vec::from_iter(spell(at, edge)))).collect();
        let end = loop {
            let furthest = paths.iter().map(|(end, _)| *end).max().unwrap_or(at + 1);
            let Some((end, words)) = paths.iter_mut().find(|(end, _)| *end < furthest) else { break furthest };
            words.extend(spell(*end, &edges[*end][0]));
            *end = edges[*end][0].end;
        };
        let mut readings: Vec<String> = Vec::new();
        for reading in paths.into_iter().map(|(_, words)| words.join(", ")) {
            if !readings.contains(&reading) {
                readings.push(reading);
            }
        }
        if readings.len() == 1 {
            return Ok(());
        }
        let problem = format!("{} can be read in more than one way.", quote(Token::join(&tokens[at..end])));
        let span = tokens[at].span.to(tokens[end - 1].span);
        Err(Cause::Ambiguous.at(span, problem, format!("Write {}.", either(readings.iter().take(12)))))
    }
}

fn terms_of(arguments: &[Argument]) -> Vec<Value> {
    let values = arguments.iter().flat_map(|argument| &argument.values);
    values.filter(|value| matches!(value, Value::Term(_))).cloned().collect()
}
