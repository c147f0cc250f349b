//! A line in the notation, while it is being put together.

use super::notation::{ends_in, notation, spaced, wrapped};
use super::part::Dice;
use crate::games::dice::words::Suffix;
use crate::line::Token;

pub struct Written {
    pub tokens: Vec<Token>,
    /// Whether its other readings are as likely.
    pub is_toss_up: bool,
}

#[derive(Default)]
pub struct Pool {
    pub dice: Dice,
    pub modifiers: Vec<Vec<Token>>,
    pub selects: bool,
    pub counts: bool,
}

impl Pool {
    pub fn count(&self) -> i64 {
        let last = |count: &Token| count.range.as_ref().map_or(count.number(), |range| range.values.last().copied());
        self.dice.count.as_ref().and_then(last).unwrap_or(1)
    }

    pub fn add(&mut self, modifier: Vec<Token>) {
        self.selects |= modifier[0].text.starts_with(['k', 'd']);
        self.modifiers.push(modifier);
    }

    pub fn tokens(&self) -> Vec<Token> {
        spaced(&[self.dice.tokens(), spaced(&self.modifiers)])
    }
}

pub enum Term {
    Pool(Pool),
    Arithmetic(Vec<Token>),
    Or,
}

#[derive(Default)]
pub struct Draft {
    pub terms: Vec<Term>,
    pub goal: Option<Vec<Token>>,
    pub repeats: Option<Vec<Token>>,
    /// What is done to the whole roll, which `@` stands for.
    pub wrappers: Vec<Vec<Token>>,
    pub is_toss_up: bool,
}

impl Draft {
    pub fn pools(&mut self) -> impl Iterator<Item = &mut Pool> {
        self.terms.iter_mut().filter_map(|term| if let Term::Pool(pool) = term { Some(pool) } else { None })
    }

    pub fn ends_in_operand(&self) -> bool {
        match self.terms.last() {
            Some(Term::Arithmetic(last)) => last[0].number().is_some() || ends_in(last, &[")", "}"]),
            last => matches!(last, Some(Term::Pool(_))),
        }
    }

    pub fn only_pool(&mut self) -> Option<&mut Pool> {
        let mut pools = self.pools();
        pools.next().filter(|_| pools.next().is_none())
    }

    /// The pool that is all of the roll.
    pub fn lone_pool(&mut self) -> Option<&mut Pool> {
        if let [Term::Pool(pool)] = &mut self.terms[..] { Some(pool) } else { None }
    }

    /// The pool that was just written, or else the only one, as in `2d6+3 reroll 1s`.
    pub fn nearest_pool(&mut self) -> Option<&mut Pool> {
        if matches!(self.terms.last(), Some(Term::Pool(_))) { self.pools().last() } else { self.only_pool() }
    }

    pub fn modify(&mut self, suffix: Suffix, text: &[Token]) -> Option<()> {
        let counts = matches!(suffix, Suffix::Success(_) | Suffix::Failure);
        match self.terms.last() {
            Some(Term::Arithmetic(last)) if ends_in(last, &[")", "}"]) || last[0].is_handle() => {
                self.terms.push(Term::Arithmetic(text.to_owned()));
            }
            // In `10d6+1 t4`, the 1 may add to each die or to the count.
            Some(Term::Arithmetic(_)) if counts || matches!(suffix, Suffix::Limit(_)) => return None,
            _ => {
                let pool = self.nearest_pool()?;
                pool.selects |= matches!(suffix, Suffix::Select { .. });
                pool.counts |= matches!(suffix, Suffix::Success(_));
                pool.modifiers.push(text.to_owned());
            }
        }
        Some(())
    }

    pub fn finish(self) -> Option<Written> {
        let mut texts = Vec::new();
        for term in &self.terms {
            texts.push(match term {
                Term::Pool(pool) => pool.tokens(),
                Term::Arithmetic(text) => text.clone(),
                Term::Or => return None,
            });
        }
        let roll = self.wrappers.iter().fold(spaced(&texts), |roll, wrapper| wrapped(wrapper, &roll));
        let tokens = match (self.repeats, self.goal) {
            // The goal would be for the total of all the rolls, and is more likely meant for each.
            (Some(_), Some(_)) => return None,
            (repeats, None) => spaced(&[repeats.unwrap_or_default(), roll]),
            (None, Some(goal)) => spaced(&[roll, notation("for"), goal]),
        };
        Some(Written { tokens, is_toss_up: self.is_toss_up })
    }
}
