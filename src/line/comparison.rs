//! `8+`, `<=8` and their kin: a test on a number.

use std::fmt;

use super::phrase::Phrase;
use super::token::Token;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Relation {
    AtLeast,
    Above,
    AtMost,
    Below,
    Exactly,
}

impl Relation {
    pub fn of(token: &Token) -> Option<Self> {
        let symbols =
            [(">=", Self::AtLeast), (">", Self::Above), ("<=", Self::AtMost), ("<", Self::Below), ("=", Self::Exactly)];
        symbols.into_iter().find(|(symbol, _)| token.is(symbol)).map(|(_, relation)| relation)
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Self::AtLeast => ">=",
            Self::Above => ">",
            Self::AtMost => "<=",
            Self::Below => "<",
            Self::Exactly => "=",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Comparison {
    pub relation: Relation,
    pub number: i64,
}

impl Comparison {
    pub fn new(relation: Relation, number: i64) -> Self {
        Self { relation, number }
    }

    pub fn holds(self, value: i64) -> bool {
        match self.relation {
            Relation::AtLeast => value >= self.number,
            Relation::Above => value > self.number,
            Relation::AtMost => value <= self.number,
            Relation::Below => value < self.number,
            Relation::Exactly => value == self.number,
        }
    }

    /// From this count upward, it always holds or always fails.
    pub fn settled_at(self) -> u32 {
        let edge = self.number + i64::from(!matches!(self.relation, Relation::AtLeast | Relation::Below));
        edge.clamp(0, u32::MAX.into()) as u32
    }

    /// Whether a higher value can only help it, or only harm it. `None` for an exact number.
    pub fn wants_high(self) -> Option<bool> {
        match self.relation {
            Relation::AtLeast | Relation::Above => Some(true),
            Relation::AtMost | Relation::Below => Some(false),
            Relation::Exactly => None,
        }
    }

    /// "8 or more".
    pub fn words(self) -> String {
        let number = self.number;
        match self.relation {
            Relation::AtLeast => format!("{number} or more"),
            Relation::Above => format!("more than {number}"),
            Relation::AtMost => format!("{number} or less"),
            Relation::Below => format!("less than {number}"),
            Relation::Exactly => format!("exactly {number}"),
        }
    }

    /// "3 or more wounds", "exactly 1 wound".
    pub fn counting(self, noun: &str) -> String {
        let is_one = self.number == 1 && !matches!(self.relation, Relation::AtLeast | Relation::AtMost);
        format!("{} {noun}{}", self.words().replace("less", "fewer"), if is_one { "" } else { "s" })
    }

    /// The comparison that stands at `start`, and where it ends.
    pub(super) fn read(tokens: &[Token], start: usize) -> Option<(Self, usize)> {
        let spelled = |at: usize, table: &[(&str, Relation)]| {
            let found = |&(words, relation)| Some((relation, Phrase::longest([words], tokens, at)?));
            table.iter().find_map(found)
        };
        let before = [
            ("at least", Relation::AtLeast),
            ("at most", Relation::AtMost),
            ("more than", Relation::Above),
            ("less than", Relation::Below),
            ("exactly", Relation::Exactly),
        ];
        let symbol = Relation::of(tokens.get(start)?).map(|relation| (relation, start + 1));
        if let Some((relation, at)) = symbol.or_else(|| spelled(start, &before)) {
            // As in `at least a 7`.
            let slight = tokens[at..].iter().take_while(|token| token.is_slight && token.is_any(&["a", "an", "of"]));
            let (number, end) = signed_number(tokens, at + slight.count())?;
            return Some((Self { relation, number }, end));
        }
        let (number, at) = signed_number(tokens, start)?;
        if tokens.get(at)?.is("+") {
            return Some((Self { relation: Relation::AtLeast, number }, at + 1));
        }
        let after = [("or more", Relation::AtLeast), ("or less", Relation::AtMost), ("or fewer", Relation::AtMost)];
        spelled(at, &after).map(|(relation, end)| (Self { relation, number }, end))
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.relation {
            Relation::AtLeast if self.number >= 0 => write!(f, "{}+", self.number),
            relation => write!(f, "{}{}", relation.symbol(), self.number),
        }
    }
}

/// The number, with or without a sign, that stands at `start`, and where it ends.
pub(super) fn signed_number(tokens: &[Token], start: usize) -> Option<(i64, usize)> {
    match tokens.get(start..)? {
        [sign, digits, ..] if sign.is("-") => Some((-digits.number()?, start + 2)),
        [sign, digits, ..] if sign.is("+") => Some((digits.number()?, start + 2)),
        [digits, ..] => Some((digits.number()?, start + 1)),
        [] => None,
    }
}
