//! A stat that may be rolled: `3`, `d3`, `2d6+1`.

use std::fmt;

use smallvec::SmallVec;

use super::token::Token;

/// `dice` dice of `sides` sides, plus `plus`. Games check the ranges.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Quantity {
    pub dice: i64,
    pub sides: i64,
    pub plus: i64,
}

impl Quantity {
    /// The quantities that start at `start`, each with where it ends. `2d6` has no spaces inside, so
    /// `A2 D6` is never one roll; what is added to it may have.
    pub fn read(tokens: &[Token], start: usize) -> SmallVec<[(Self, usize); 3]> {
        let number = |at: usize| tokens.get(at).and_then(Token::number);
        let glued = |at: usize| tokens.get(at).is_some_and(|token| token.glued);
        let count = number(start);
        let mut found = SmallVec::from_iter(count.map(|plus| (Self { dice: 0, sides: 0, plus }, start + 1)));
        let d = start + usize::from(count.is_some());
        let is_die = tokens.get(d).is_some_and(|token| token.is("d")) && (count.is_none() || glued(d)) && glued(d + 1);
        if let Some(sides) = number(d + 1).filter(|_| is_die) {
            let roll = Self { dice: count.unwrap_or(1), sides, plus: 0 };
            found.push((roll, d + 2));
            let plus = number(d + 3).filter(|_| tokens[d + 2].is("+"));
            found.extend(plus.map(|plus| (Self { plus, ..roll }, d + 4)));
        }
        found
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.dice {
            0 if self.sides == 0 => return write!(f, "{}", self.plus),
            1 => write!(f, "d{}", self.sides)?,
            dice => write!(f, "{dice}d{}", self.sides)?,
        }
        if self.plus == 0 { Ok(()) } else { write!(f, "+{}", self.plus) }
    }
}
