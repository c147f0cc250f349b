//! The spellings of a word, and the values that they carry.
//!
//! A word's spellings are one string, such as `"reroll {n=2} [{colour}] [dice]; rr {n}"`:
//!
//! | Part | Meaning |
//! |---|---|
//! | `;` | Separates spellings. The first that fits an item is its canonical one. |
//! | `a\|b`, `[a]` | Alternatives and optional parts. `_` is a space inside one. |
//! | `die~dice` | Either; written by the number before it. |
//! | `{n}`, `{i}` | A number; a number that may have a sign. |
//! | `{cmp}` | A comparison: `8+`, `<=8`. |
//! | `{roll}`, `{dice}` | A [`Quantity`]; one that has dice in it. |
//! | `{colour}` | One of a game's [`Term`]s. |
//! | `{face/}` | One or more, split by slashes. |
//! | `{n=2}` | A slot with the value that examples show. |

use smallvec::SmallVec;

use super::comparison::{Comparison, signed_number};
use super::phrase::Phrase;
use super::quantity::Quantity;
use super::token::Token;

/// A small closed set of words, such as a game's colours, that spellings use as a slot.
pub trait Term: Copy + 'static {
    const SLOT: &'static str;
    /// Each value with its spellings, split by `|`, the canonical one first. A spelling that two
    /// values share is refused as ambiguous.
    const ALL: &'static [(Self, &'static str)];
}

/// The spellings of one kind of [`Term`].
#[derive(Debug, Clone)]
pub struct Terms {
    slot: &'static str,
    /// The value's place in [`Term::ALL`], the spelling as written, and as matched.
    pub(super) spellings: Vec<(usize, &'static str, Phrase)>,
}

impl Terms {
    pub fn of<T: Term>() -> Self {
        let each = |(index, (_, spellings)): (usize, &(T, &'static str))| {
            spellings.split('|').map(move |text| (index, text, Phrase::new(text)))
        };
        Self { slot: T::SLOT, spellings: T::ALL.iter().enumerate().flat_map(each).collect() }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Value {
    Number(i64),
    Comparison(Comparison),
    Quantity(Quantity),
    Term(usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Slot {
    Unsigned,
    Signed,
    Comparison,
    Quantity,
    Dice,
    Term(&'static str),
}

/// What filled one slot: a single value unless the slot is a list.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Argument {
    pub slot: Slot,
    pub values: SmallVec<[Value; 1]>,
}

/// An argument, with the places of the tokens that gave it.
pub type Filling = (Argument, std::ops::Range<usize>);

impl Argument {
    pub fn spelled(&self, terms: &[Terms]) -> String {
        let spell = |value: &Value| match value {
            Value::Number(number) => number.to_string(),
            Value::Comparison(comparison) => comparison.to_string(),
            Value::Quantity(quantity) => quantity.to_string(),
            Value::Term(index) => {
                let mut spellings = spellings_of(self.slot, terms).iter();
                spellings.find(|(i, ..)| i == index).map_or("", |found| found.1).to_owned()
            }
        };
        self.values.iter().map(spell).collect::<Vec<_>>().join("/")
    }
}

#[derive(Debug, Clone)]
enum Piece {
    Literal(Phrase),
    Slot { slot: Slot, list: bool },
}

/// One spelling, with no alternatives or optional parts left.
#[derive(Debug, Clone)]
pub struct Pattern {
    text: String,
    pieces: Vec<Piece>,
}

/// How a spelling begins.
pub enum FirstTokens<'a> {
    Name(&'a str),
    SlotAndName(Slot, &'a str),
    Slot(Slot),
}

impl Pattern {
    pub fn all(spellings: &str, terms: &[Terms]) -> Vec<Self> {
        let mut patterns = Vec::new();
        for spelling in spellings.split(';') {
            let mut texts = vec![String::new()];
            for group in spelling.split_whitespace() {
                let optional = group.strip_prefix('[').and_then(|inner| inner.strip_suffix(']'));
                let choices = optional.map(|_| "").into_iter().chain(optional.unwrap_or(group).split('|'));
                let choices: Vec<String> = choices.map(|choice| choice.replace('_', " ")).collect();
                texts = texts.iter().flat_map(|text| choices.iter().map(move |choice| spaced(text, choice))).collect();
            }
            for text in texts {
                let singular = Self::compile(&text, false, terms);
                let plural = text.contains('~').then(|| Self::compile(&text, true, terms));
                patterns.extend(std::iter::once(singular).chain(plural));
            }
        }
        patterns
    }

    fn compile(text: &str, plural: bool, terms: &[Terms]) -> Self {
        let mut pieces = Vec::new();
        for (literal, slot) in parts(text) {
            let phrase = Phrase::new(&inflect(literal, plural));
            if !phrase.as_str().is_empty() {
                pieces.push(Piece::Literal(phrase));
            }
            let Some((name, _)) = slot else { continue };
            let slot = match name.trim_end_matches('/') {
                "n" => Slot::Unsigned,
                "i" => Slot::Signed,
                "cmp" => Slot::Comparison,
                "roll" => Slot::Quantity,
                "dice" => Slot::Dice,
                name => {
                    let known = terms.iter().find(|terms| terms.slot == name);
                    Slot::Term(known.expect("a vocabulary lists the terms that it uses").slot)
                }
            };
            let list = name.ends_with('/');
            pieces.push(Piece::Slot { slot, list });
        }
        Self { text: text.to_owned(), pieces }
    }

    /// Whether it is what stands for an optional part that is left out.
    pub fn is_empty(&self) -> bool {
        self.pieces.is_empty()
    }

    pub fn opening(&self) -> FirstTokens<'_> {
        match &self.pieces[..] {
            [Piece::Literal(name), ..] => FirstTokens::Name(name.as_str()),
            [Piece::Slot { slot, list: false }, Piece::Literal(name), ..] => {
                FirstTokens::SlotAndName(*slot, name.as_str())
            }
            [Piece::Slot { slot, .. }, ..] => FirstTokens::Slot(*slot),
            [] => FirstTokens::Name(""),
        }
    }

    fn slots(&self) -> impl Iterator<Item = Slot> {
        self.pieces.iter().filter_map(|piece| match piece {
            Piece::Slot { slot, .. } => Some(*slot),
            Piece::Literal(_) => None,
        })
    }

    /// The fixed words of the pattern, as written.
    pub fn literals(&self) -> impl Iterator<Item = String> {
        let literals = parts(&self.text).map(|(literal, _)| inflect(literal.trim(), true));
        literals.filter(|literal| literal.contains(char::is_alphabetic))
    }

    /// The pattern with its slots' sample values, if every slot has one.
    pub fn example(&self) -> Option<String> {
        self.fill(|sample| sample.map(str::to_owned))
    }

    /// The pattern with a value in each slot that any word would take.
    #[cfg(test)]
    pub fn sample(&self, terms: &[Terms]) -> String {
        let mut slots = self.slots();
        let value = |slot| match slot {
            Slot::Comparison => "2+",
            Slot::Dice => "d6",
            Slot::Term(_) => spellings_of(slot, terms)[0].1,
            _ => "2",
        };
        self.fill(|_| slots.next().map(value).map(str::to_owned)).unwrap_or_default()
    }

    /// The pattern with `arguments` in its slots, if they are just the ones that it takes.
    pub fn spell(&self, arguments: &[Argument], terms: &[Terms]) -> Option<String> {
        let mut unused: Vec<&Argument> = arguments.iter().collect();
        let mut slots = self.slots();
        let text = self.fill(|_| {
            let slot = slots.next()?;
            let fits = |argument: &&Argument| match (slot, &argument.values[0]) {
                (Slot::Dice, Value::Quantity(quantity)) => quantity.sides > 0,
                _ => argument.slot == slot,
            };
            let argument = unused.remove(unused.iter().position(fits)?);
            Some(argument.spelled(terms))
        });
        text.filter(|_| unused.is_empty())
    }

    fn fill(&self, mut value_for: impl FnMut(Option<&str>) -> Option<String>) -> Option<String> {
        let (mut text, mut plural) = (String::new(), false);
        for (literal, slot) in parts(&self.text) {
            text += &inflect(literal, plural);
            if let Some((_, sample)) = slot {
                let value = value_for(sample)?;
                if value.contains(|c: char| c.is_ascii_digit()) {
                    plural = value != "1";
                }
                text += &value;
            }
        }
        Some(text)
    }

    /// Where each fit ends.
    #[cfg(test)]
    pub fn ends(&self, tokens: &[Token], start: usize) -> Vec<usize> {
        let mut ends = Vec::new();
        self.each_fit(tokens, start, false, &[], &mut Vec::new(), &mut |end, _| ends.push(end));
        ends
    }

    /// Tells `found` of each fit, with its slots added to those `filled` so far. Gives the first token that no attempt
    /// got past. If it goes on from what `has_begun` earlier, slight tokens may come first.
    pub fn each_fit(
        &self,
        tokens: &[Token],
        start: usize,
        has_begun: bool,
        terms: &[Terms],
        filled: &mut Vec<Filling>,
        found: Found,
    ) -> usize {
        descend(&self.pieces, tokens, start, has_begun, terms, filled, found)
    }

    /// Its slot, if it is one value and nothing else.
    pub fn lone_slot(&self) -> Option<Slot> {
        if let [Piece::Slot { slot, list: false }] = self.pieces[..] { Some(slot) } else { None }
    }
}

/// It is given where a fit ends, and what filled its slots.
pub type Found<'a> = &'a mut dyn FnMut(usize, &mut Vec<Filling>);

/// A slot's name and its sample value.
type SlotText<'a> = (&'a str, Option<&'a str>);

/// Each stretch of fixed text with the slot that follows it.
fn parts(text: &str) -> impl Iterator<Item = (&str, Option<SlotText<'_>>)> {
    text.split('}').map(|part| match part.split_once('{') {
        None => (part, None),
        Some((literal, slot)) => {
            let sampled = slot.split_once('=').map(|(name, sample)| (name, Some(sample)));
            (literal, sampled.or(Some((slot, None))))
        }
    })
}

fn spaced(first: &str, second: &str) -> String {
    [first, if first.is_empty() || second.is_empty() { "" } else { " " }, second].concat()
}

fn inflect(literal: &str, plural: bool) -> String {
    if !literal.contains('~') {
        return literal.to_owned();
    }
    let choose = |word| match str::split_once(word, '~') {
        Some((_, many)) if plural => many,
        Some((one, _)) => one,
        None => word,
    };
    literal.split(' ').map(choose).collect::<Vec<_>>().join(" ")
}

fn spellings_of(slot: Slot, terms: &[Terms]) -> &[(usize, &'static str, Phrase)] {
    let found = terms.iter().find(|terms| Slot::Term(terms.slot) == slot);
    found.map_or(&[], |terms| &terms.spellings)
}

fn descend(
    pieces: &[Piece],
    tokens: &[Token],
    at: usize,
    has_begun: bool,
    terms: &[Terms],
    filled: &mut Vec<Filling>,
    found: Found,
) -> usize {
    let (mut furthest, mut fits) = (at, false);
    match pieces.split_first() {
        None => {
            found(at, filled);
            return at;
        }
        Some((Piece::Literal(phrase), rest)) => match phrase.at(tokens, at) {
            Ok(end) => (furthest, fits) = (descend(rest, tokens, end, true, terms, filled, found), true),
            Err(stopped) => furthest = stopped,
        },
        Some((&Piece::Slot { slot, list }, rest)) => {
            each_value(slot, tokens, at, terms, |first, mut end| {
                let mut values = SmallVec::from_buf([first]);
                while list && tokens.get(end).is_some_and(|token| token.is("/")) {
                    furthest = furthest.max(end + 1);
                    let Some((value, after)) = longest_value(slot, tokens, end + 1, terms) else { break };
                    values.push(value);
                    end = after;
                }
                let slot = if slot == Slot::Dice { Slot::Quantity } else { slot };
                filled.push((Argument { slot, values }, at..end));
                furthest = furthest.max(descend(rest, tokens, end, true, terms, filled, found));
                filled.pop();
                fits = true;
            });
        }
    }
    if !fits && has_begun && tokens.get(at).is_some_and(|token| token.is_slight) {
        return descend(pieces, tokens, at + 1, true, terms, filled, found);
    }
    furthest
}

/// Tells `found` of each value of `slot` that stands at `at`, and of where it ends.
pub(super) fn each_value(
    slot: Slot,
    tokens: &[Token],
    at: usize,
    terms: &[Terms],
    mut found: impl FnMut(Value, usize),
) {
    match slot {
        Slot::Unsigned => {
            if let Some(number) = tokens.get(at).and_then(Token::number) {
                found(Value::Number(number), at + 1);
            }
        }
        Slot::Signed => {
            if let Some((number, end)) = signed_number(tokens, at) {
                found(Value::Number(number), end);
            }
        }
        Slot::Comparison => {
            if let Some((comparison, end)) = Comparison::read(tokens, at) {
                found(Value::Comparison(comparison), end);
            }
        }
        Slot::Quantity | Slot::Dice => {
            for &(roll, end) in &Quantity::read(tokens, at) {
                if slot == Slot::Quantity || roll.sides > 0 {
                    found(Value::Quantity(roll), end);
                }
            }
        }
        Slot::Term(_) => {
            for (index, _, phrase) in spellings_of(slot, terms) {
                if let Ok(end) = phrase.at(tokens, at) {
                    found(Value::Term(*index), end);
                }
            }
        }
    }
}

fn longest_value(slot: Slot, tokens: &[Token], at: usize, terms: &[Terms]) -> Option<(Value, usize)> {
    let mut values = Vec::new();
    each_value(slot, tokens, at, terms, |value, end| values.push((value, end)));
    values.into_iter().max_by_key(|(_, end)| *end)
}

/// The first of a word's spellings, without its optional words.
pub fn first_spelling(spellings: &str) -> String {
    let parts = spellings.split(';').take(1).flat_map(str::split_whitespace).filter(|part| !part.starts_with('['));
    parts.flat_map(|part| part.split('|').take(1)).collect::<Vec<_>>().join(" ").replace('_', " ")
}
