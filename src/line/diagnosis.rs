//! Works out what a player meant when part of a line has no reading.

use super::lexicon::{Lexicon, Lexicons};
use super::phrase::{Phrase, stem};
use super::refusal::{Cause, Refusal, Remedy, either, quote};
use super::token::{Kind, Token};
use super::word::Part;

/// How alike two words must be, from 0 to 1, for one to be offered for the other.
const CLOSE_ENOUGH: f64 = 0.6;
/// The same for a game's word, of which there are so many that a looser match is often chance: `luke` is not `juke`.
const A_SLIP: f64 = 0.76;
/// The likeness of a word to one that begins with it.
const SHORTENED: f64 = 0.7;
const MOST_EXAMPLES: usize = 3;

/// A word's letters as a set of bits. Rare letters may share one.
fn letters(word: &str) -> u64 {
    word.chars().fold(0, |set, letter| set | bit_of(letter))
}

fn bit_of(letter: char) -> u64 {
    1 << (letter as u32 % 64)
}

/// No fewer edits turn `from` into `to`: one for each letter that `to` lacks, and one for each that it is longer by.
fn fewest_edits(from: &str, to: &str) -> usize {
    let theirs = letters(to);
    let strangers = from.chars().filter(|&letter| theirs & bit_of(letter) == 0).count();
    strangers + to.chars().count().saturating_sub(from.chars().count())
}

fn likeness(typed: &str, known: &str) -> f64 {
    let [ours, theirs] = [typed, known].map(|word| word.chars().count());
    let likeness_after = |edits: usize| 1.0 - edits as f64 / ours.max(theirs).max(1) as f64;
    // Measuring every word is slow, so most are ruled out first.
    let may_be_close = likeness_after(ours.abs_diff(theirs)) >= CLOSE_ENOUGH
        && likeness_after(fewest_edits(typed, known)) >= CLOSE_ENOUGH
        && likeness_after(fewest_edits(known, typed)) >= CLOSE_ENOUGH;
    let spelling = if may_be_close { likeness_after(strsim::osa_distance(typed, known)) } else { 0.0 };
    let shortened = typed.len() >= 3 && known.starts_with(typed);
    if spelling >= CLOSE_ENOUGH && ours == theirs && letters(typed) == letters(known) {
        // Letters that changed places are a slip, however short the word.
        spelling.max(A_SLIP)
    } else if shortened {
        spelling.max(SHORTENED)
    } else {
        spelling
    }
}

/// The one of `known` that `typed` most looks like, if any is close.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let scored = known.into_iter().map(|word| (likeness(typed, word), word));
    best_of(scored)
}

/// Whether `typed` is so near to `known` that it was hardly meant as another word: two letters have changed places, or
/// one is wrong in a long word, or missing in any but the shortest.
pub fn is_sure_slip(typed: &str, known: &str) -> bool {
    let (typed, known) = (typed.to_lowercase(), known.to_lowercase());
    let (edits, length) = (strsim::osa_distance(&typed, &known), known.chars().count());
    let is_swap = typed.len() == known.len() && letters(&typed) == letters(&known);
    let is_shorter = typed.len() < known.len();
    // `lancer` and `blaster` are other words than `lance` and `blast`.
    let has_ending = typed.starts_with(&known);
    match edits {
        1 => !has_ending && (is_swap || length >= 6 || (is_shorter && length >= 5)),
        2 => !has_ending && length >= 9,
        _ => false,
    }
}

/// The first of those with the highest score, if it is close enough.
fn best_of<T>(scored: impl Iterator<Item = (f64, T)>) -> Option<T> {
    let close = scored.filter(|(score, _)| *score >= CLOSE_ENOUGH);
    close.min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, best)| best)
}

/// A word with what rules most others out as its slips at a glance.
#[derive(Debug)]
pub(super) struct Measured {
    text: String,
    length: usize,
    letters: u64,
}

impl Measured {
    pub(super) fn of(text: String) -> Self {
        Self { length: text.chars().count(), letters: letters(&text), text }
    }

    /// How like `known` it is, if it is a slip or a beginning of that.
    fn likeness(&self, known: &Self) -> Option<f64> {
        let strangers = (self.letters & !known.letters).count_ones().max((known.letters & !self.letters).count_ones());
        let fewest_edits = self.length.abs_diff(known.length).max(strangers as usize);
        let may_be_slip = fewest_edits as f64 <= (1.0 - A_SLIP) * self.length.max(known.length) as f64 + f64::EPSILON;
        let may_begin = self.letters & !known.letters == 0 && known.text.starts_with(&self.text);
        (may_be_slip || may_begin)
            .then(|| likeness(&self.text, &known.text))
            .filter(|score| *score >= A_SLIP || *score == SHORTENED)
    }
}

/// A spelling of which some tokens look like a slip or a beginning.
#[derive(Clone)]
pub struct Respelling {
    pub part: Part,
    pub spelling: &'static str,
    /// Where those tokens end.
    pub end: usize,
}

/// The nearest in each part to the tokens from `at`, and whether any is a slip.
pub fn respellings(lexicons: Lexicons, tokens: &[Token], at: usize) -> (Vec<Respelling>, bool) {
    let words = tokens[at..].iter().take(3).take_while(|token| token.kind == Kind::Word).count();
    let typed = Vec::from_iter((at + 1..=at + words).map(|end| (end, Measured::of(Token::join(&tokens[at..end])))));
    let (mut found, mut is_slip) = (Vec::new(), false);
    for (part, lexicon) in Part::EACH.into_iter().zip(lexicons) {
        let mut close = Vec::new();
        for known in lexicon.measured() {
            close.extend(
                typed.iter().filter_map(|(end, typed)| Some((typed.likeness(known)?, (known.text.as_str(), *end)))),
            );
        }
        // A name is not taken for a slip of a goal, which would not stand there.
        is_slip |= part != Part::Goal && close.iter().any(|(score, _)| *score >= A_SLIP);
        found.extend(best_of(close.into_iter()).map(|(spelling, end)| Respelling { part, spelling, end }));
    }
    (found, is_slip)
}

/// `starts` lists the tokens at which an item could begin, given those before them.
/// `elsewhere` has the line's other lexicons, each with the advice for a word that belongs there.
pub fn explain(
    lexicon: &Lexicon,
    tokens: &[Token],
    starts: &[usize],
    elsewhere: &[(&'static Lexicon, &str)],
) -> Refusal {
    let stuck = starts.last().copied().unwrap_or(0);
    if let Some(mark) = tokens[stuck..].iter().take(1).find(|token| token.kind == Kind::Mark) {
        return mark.is_out_of_place();
    }
    let span = |from: usize, to: usize| tokens[from].span.to(tokens[to - 1].span);
    let typed = |from: usize, to: usize| quote(Token::join(&tokens[from..to]));

    // The attempt that got furthest, from the last few places where an item could begin.
    let mut attempts: Vec<(usize, usize, usize)> = Vec::new();
    for &start in starts.iter().rev().take(4) {
        for (entry, patterns) in lexicon.patterns.iter().enumerate() {
            let reach = patterns
                .iter()
                .map(|pattern| pattern.each_fit(tokens, start, false, &lexicon.terms, &mut Vec::new(), &mut |_, _| {}));
            attempts.push((reach.max().unwrap_or(start), start, entry));
        }
    }
    let furthest = attempts.iter().map(|attempt| attempt.0).fold(stuck, usize::max);
    attempts.retain(|attempt| attempt.0 == furthest && furthest > stuck);
    let start = attempts.first().map_or(stuck, |attempt| attempt.1);

    let near = |at: &&usize| **at + 2 >= stuck;
    for (other, advice) in elsewhere {
        for &from in starts.iter().filter(near) {
            if let Some(to) = other
                .words_at(tokens, from)
                .iter()
                .map(|(end, _)| *end)
                .max()
                .filter(|&to| to >= furthest && to > stuck)
            {
                let problem = format!("{} does not belong here.", typed(from, to));
                return Cause::Unreadable.at(span(from, to), problem, *advice);
            }
        }
    }

    let known = known_phrases(lexicon);
    let is_unknown = |token: &&Token| {
        let word = stem(&token.text);
        token.kind == Kind::Word
            && !known.iter().any(|(text, _)| text.to_lowercase().split([' ', '-']).any(|part| stem(part) == word))
    };
    if tokens.get(furthest).filter(is_unknown).is_some() || attempts.is_empty() {
        let windows = (furthest.saturating_sub(2)..=furthest).flat_map(|from| {
            let wordy = |token: &Token| token.kind != Kind::Symbol || token.is("-");
            let ends = furthest + 1..=tokens.len().min(furthest + 3);
            ends.filter(move |&to| tokens[from..to].iter().all(wordy)).map(move |to| (from, to))
        });
        let scored = windows.flat_map(|(from, to)| {
            let window = Phrase::of(&tokens[from..to]);
            let score = move |(text, phrase): &(String, Phrase)| {
                (likeness(window.as_str(), phrase.as_str()), (from, to, text.clone()))
            };
            known.iter().map(score)
        });
        return match best_of(scored.filter(|(score, _)| *score >= A_SLIP || *score == SHORTENED))
            .filter(|(from, to, text)| Token::join(&tokens[*from..*to]) != *text)
        {
            Some((from, to, text)) => {
                let problem = format!("I do not know {}.", typed(from, to));
                let refusal = Cause::Unreadable.at(span(from, to), problem, format!("Did you mean {}?", quote(&text)));
                refusal.remedied_by(Remedy::Respell(text))
            }
            None => {
                let problem = format!("I cannot read {} here.", typed(furthest, furthest + 1));
                let examples = either(lexicon.entries().take(MOST_EXAMPLES).map(|entry| &entry.example));
                let fix = format!("This part takes words such as {examples}; `help` lists them all.");
                Cause::Unreadable.at(tokens[furthest].span, problem, fix)
            }
        };
    }

    let examples =
        attempts.iter().filter(|attempt| attempt.1 == start).map(|attempt| &lexicon.entries[attempt.2].example);
    let problem = format!("{} is not complete.", typed(start, furthest));
    let fix = format!("Write it like {}.", either(examples.take(MOST_EXAMPLES)));
    Cause::Unreadable.at(span(start, furthest), problem, fix)
}

/// Every fixed stretch of words in the lexicon, as written and as matched.
fn known_phrases(lexicon: &Lexicon) -> Vec<(String, Phrase)> {
    let literals = lexicon.patterns.iter().flatten().flat_map(|pattern| pattern.literals());
    let terms = lexicon.terms.iter().flat_map(|terms| &terms.spellings).map(|term| term.1.to_owned());
    let both = |text: String| {
        let phrase = Phrase::new(&text);
        (text, phrase)
    };
    terms.chain(literals).map(both).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_word_is_ruled_out_that_measuring_would_keep() {
        let words = ["", "red", "rde", "reed", "dread", "lethal", "leathal", "lethal hits", "hits", "évade", "evade"];
        for (from, to) in words.iter().flat_map(|from| words.iter().map(move |to| (from, to))) {
            assert!(fewest_edits(from, to) <= strsim::osa_distance(from, to), "{from} to {to}");
        }
        assert_eq!(fewest_edits("lorem", "lethal"), 4);
    }
}
