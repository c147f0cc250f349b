//! One word of a game, found in a line.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::lexicon::Lexicon;
use super::pattern::{Argument, Slot, Term, Value};
use super::range;
use super::refusal::{Cause, Refusal, quote};
use super::span::Span;
use super::token::Token;
use super::{Comparison, Quantity};

/// The three parts of a line, each with its own table of words.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Part {
    Attack,
    Target,
    Goal,
}

impl Part {
    pub const EACH: [Self; 3] = [Self::Attack, Self::Target, Self::Goal];

    /// What opens it, with the space after that.
    pub fn keyword(self) -> &'static str {
        ["", "vs ", "for "][self as usize]
    }

    /// The refusal of a second target or goal.
    pub fn is_there_twice(self, span: Span) -> Refusal {
        let (name, fix) = match self {
            Self::Goal => ("goal", "Keep one `for`, counting those in presets, and join goals with `and`."),
            _ => ("target", "Keep one `vs`, counting those in presets."),
        };
        Cause::Unreadable.at(span, format!("The line already has a {name}."), fix)
    }
}

/// Where a word came from. Of two that conflict, the earlier in this order stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    Typed,
    /// A fact of the line that is given to each of a unit's weapons, whether or not that minds it.
    Circumstance,
    /// Through so many presets.
    Preset(u8),
    /// What has become of a unit in a game.
    State,
    Adjustment,
    Ability,
    Unit,
}

/// What a word of the target is about.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Reach {
    /// It opens a profile.
    Divider,
    Unit,
    /// Beside a preset or a unit of several profiles, it is about each of them. A unit's leaders keep their own.
    Profile,
    /// The same, leaders and all.
    EveryModel,
    /// Beside several profiles, it is about the first.
    FirstProfile,
}

/// Two words are equal if they say the same, wherever they came from.
#[derive(Clone)]
pub struct Word {
    pub(super) lexicon: &'static Lexicon,
    pub(super) entry: usize,
    pub(super) arguments: Arc<[Argument]>,
    /// Its tokens, if there is a range among them. The arguments are then those of the first cell.
    pub(super) ranged: Option<Arc<[Token]>>,
    pub source: Source,
    pub span: Span,
    /// Whether it stood beside a chain of attacks, and this is its copy in a later one than the first.
    pub is_echo: bool,
}

/// What words have in common whatever their numbers, as `4++` and `5++` do.
#[derive(Debug, Clone, PartialEq)]
pub struct WordKind(Word);

impl WordKind {
    pub fn includes(&self, word: &Word) -> bool {
        self.0.is_like(word)
    }
}

impl PartialEq for Word {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.lexicon, other.lexicon) && (self.entry, &self.arguments) == (other.entry, &other.arguments)
    }
}

impl Hash for Word {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.entry, &self.arguments).hash(state);
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.ranged {
            Some(tokens) => f.write_str(&Token::spell(tokens)),
            None => f.write_str(&self.lexicon.spelled(self)),
        }
    }
}

impl fmt::Debug for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{self}`")
    }
}

impl Word {
    pub fn kind(&self) -> WordKind {
        WordKind(self.clone())
    }

    /// Whether the two differ at most in their numbers.
    pub fn is_like(&self, other: &Self) -> bool {
        let is_term = |(_, value): &(Slot, &Value)| matches!(value, Value::Term(_));
        self.shares_row_with(other) && self.values().filter(is_term).eq(other.values().filter(is_term))
    }

    /// Whether the two are of one row of a table, as `2 red` and `1 black` are.
    pub fn shares_row_with(&self, other: &Self) -> bool {
        std::ptr::eq(self.lexicon, other.lexicon) && self.entry == other.entry
    }

    /// Whether it is this very word, at this very place.
    pub fn is(&self, other: &Self) -> bool {
        self == other && self.span == other.span
    }

    /// Whether it makes a weapon or a profile of its own, as a number of attacks does.
    pub fn is_key(&self) -> bool {
        self.lexicon.traits[self.entry].is_key
    }

    /// Whether it is a ship's or a pilot's name, which a list may have too.
    pub fn is_name(&self) -> bool {
        self.lexicon.traits[self.entry].is_name
    }

    pub fn is_face(&self) -> bool {
        self.lexicon.traits[self.entry].is_face
    }

    pub fn reach(&self) -> Reach {
        self.lexicon.traits[self.entry].reach
    }

    /// What stands before it in a line, if that is no comma.
    pub fn joiner(&self) -> Option<&'static str> {
        self.lexicon.traits[self.entry].joiner
    }

    pub fn is_of(&self, lexicon: &Lexicon) -> bool {
        std::ptr::eq(self.lexicon, lexicon)
    }

    pub fn lexicon(&self) -> &'static Lexicon {
        self.lexicon
    }

    /// The same word, as something else than its tokens gave it.
    pub fn given_by(&self, source: Source, span: Span) -> Self {
        Self { source, span, ..self.clone() }
    }

    /// What it is in one cell of a table. A sign can make it another word: `-1..+1 to hit`.
    pub fn at_cell(&self, cell: &[usize]) -> Result<Self, Refusal> {
        let Some(ranged) = &self.ranged else { return Ok(self.clone()) };
        let mut tokens = range::at_cell(ranged, cell);
        tokens.iter_mut().for_each(|token| token.range = None);
        let word = self.lexicon.word(&tokens).ok_or_else(|| {
            let problem = format!("I cannot read {} here.", quote(Token::spell(&tokens)));
            Cause::Unreadable.at(self.span, problem, "Keep the range to numbers that this word takes.")
        })?;
        Ok(Self { is_echo: self.is_echo, ..word.given_by(self.source, self.span) })
    }

    fn values(&self) -> impl Iterator<Item = (Slot, &Value)> {
        self.arguments.iter().flat_map(|argument| argument.values.iter().map(|value| (argument.slot, value)))
    }

    pub fn has_numbers(&self) -> bool {
        self.values().any(|(_, value)| !matches!(value, Value::Term(_)))
    }

    /// Whether it is a modifier, which adds to others of its kind where a stat would replace them.
    pub fn is_signed(&self) -> bool {
        self.lexicon.entries[self.entry].example.starts_with(['+', '-'])
    }

    pub fn numbers(&self) -> impl Iterator<Item = i64> {
        self.values().filter_map(|(_, value)| match value {
            Value::Number(number) => Some(*number),
            _ => None,
        })
    }

    /// Its one number, if it has no other and no dice.
    pub fn amount(&self) -> Option<i64> {
        let mut amounts = self.values().filter(|(_, value)| !matches!(value, Value::Term(_)));
        match (amounts.next()?.1, amounts.next()) {
            (Value::Number(number) | Value::Quantity(Quantity { dice: 0, plus: number, .. }), None) => Some(*number),
            _ => None,
        }
    }

    pub fn comparison(&self) -> Option<Comparison> {
        self.values().find_map(|(_, value)| match value {
            Value::Comparison(comparison) => Some(*comparison),
            _ => None,
        })
    }

    pub fn quantity(&self) -> Option<Quantity> {
        self.quantities().next()
    }

    pub fn quantities(&self) -> impl Iterator<Item = Quantity> {
        self.values().filter_map(|(_, value)| match value {
            Value::Quantity(quantity) => Some(*quantity),
            _ => None,
        })
    }

    pub fn terms<T: Term>(&self) -> impl Iterator<Item = T> {
        self.values().filter_map(|found| match found {
            (Slot::Term(slot), Value::Term(index)) if slot == T::SLOT => Some(T::ALL[*index].0),
            _ => None,
        })
    }

    /// The terms of each list slot that takes them, in the order written.
    pub fn term_lists<T: Term>(&self) -> Vec<Vec<T>> {
        let lists = self.arguments.iter().filter(|argument| argument.slot == Slot::Term(T::SLOT));
        let term = |value: &Value| if let Value::Term(index) = value { Some(T::ALL[*index].0) } else { None };
        lists.map(|argument| argument.values.iter().filter_map(term).collect()).collect()
    }

    pub fn term<T: Term>(&self) -> Option<T> {
        self.terms().next()
    }

    /// The same word with `change` made to the first of its values for which that gives one.
    fn changed(&self, change: impl Fn(&Value) -> Option<Value>) -> Option<Self> {
        let mut arguments = self.arguments.to_vec();
        let mut values = arguments.iter_mut().flat_map(|argument| &mut argument.values);
        let (value, new) = values.find_map(|value| change(value).map(|new| (value, new)))?;
        *value = new;
        Some(Self { arguments: arguments.into(), ranged: None, ..self.clone() })
    }

    /// The same word with the number `to` in place of `from`, if it has that.
    pub fn renumbered(&self, from: i64, to: i64) -> Option<Self> {
        self.changed(|value| match *value {
            Value::Number(number) if number == from => Some(Value::Number(to)),
            Value::Comparison(test) if test.number == from => {
                Some(Value::Comparison(Comparison { number: to, ..test }))
            }
            Value::Quantity(roll) if roll.dice == from && from > 0 => {
                Some(Value::Quantity(Quantity { dice: to, ..roll }))
            }
            Value::Quantity(roll) if roll.sides == from && from > 0 => {
                Some(Value::Quantity(Quantity { sides: to, ..roll }))
            }
            Value::Quantity(roll) if roll.plus == from => Some(Value::Quantity(Quantity { plus: to, ..roll })),
            _ => None,
        })
    }

    /// The same word with another [`Self::amount`], if it has one.
    pub fn with_amount(&self, amount: i64) -> Self {
        self.amount().and_then(|own| self.renumbered(own, amount)).unwrap_or_else(|| self.clone())
    }

    pub fn with_quantity(&self, quantity: Quantity) -> Option<Self> {
        self.changed(|value| matches!(value, Value::Quantity(_)).then_some(Value::Quantity(quantity)))
    }

    /// The word of `example`'s row that has this one's values. The two rows have the same slots.
    pub fn in_row_of(&self, example: &Self) -> Self {
        Self { entry: example.entry, ..self.clone() }
    }

    /// `example` in this word's place, with this word's number if each has one.
    pub fn becoming(&self, example: &Self) -> Self {
        let renumbered = example.amount().zip(self.amount()).and_then(|(from, to)| example.renumbered(from, to));
        Self { is_echo: self.is_echo, ..renumbered.as_ref().unwrap_or(example).given_by(self.source, self.span) }
    }
}
