//! The numbers that a question names: `a 6 or an 8`, `no more than 4`, `between 5 and 9`, `5s and 6s`, `even`.

use super::cursor::Cursor;
use crate::line::{Comparison, Formula, Relation};

const BEFORE: &[(&str, Relation)] = &[
    (">=|min", Relation::AtLeast),
    ("<=|max", Relation::AtMost),
    (">", Relation::Above),
    ("<", Relation::Below),
    ("=|equal", Relation::Exactly),
];

const AFTER: &[(&str, Relation)] = &[("ormore", Relation::AtLeast), ("orless", Relation::AtMost)];

const LONGEST_LIST: usize = 12;

/// The faces of a coin.
pub const HEADS: i64 = 2;
const TAILS: i64 = 1;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Value {
    Compare(Comparison),
    Odd,
    Even,
    MultipleOf(i64),
    Prime,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Values {
    pub formula: Formula<Value>,
    /// Whether it is one number, with nothing to say whether more will do.
    pub is_bare: bool,
    /// `a 6`.
    pub has_article: bool,
    /// `6s`.
    pub is_plural: bool,
}

impl Values {
    pub fn of(relation: Relation, number: i64) -> Self {
        let formula = Formula::Part(Value::Compare(Comparison::new(relation, number)));
        Self { formula, is_bare: false, has_article: false, is_plural: false }
    }

    /// One value, or several with `or` before the last.
    pub fn read(cursor: &mut Cursor) -> Option<Self> {
        Self::listed(cursor, false)
    }

    /// The same where they can only be faces, so that `5 and 6` is either.
    pub fn read_faces(cursor: &mut Cursor) -> Option<Self> {
        Self::listed(cursor, true)
    }

    fn listed(cursor: &mut Cursor, are_faces: bool) -> Option<Self> {
        let mut values = cursor.attempt(one)?;
        let (mut ahead, mut members) = (*cursor, vec![values.formula.clone()]);
        while members.len() < LONGEST_LIST {
            let last = ahead.pieces[..ahead.at].iter().rfind(|it| !it.is("s")).and_then(|it| it.number());
            let has_comma = ahead.take("',");
            let is_or = ahead.take("or");
            let is_and = !is_or && ahead.take("'and");
            if !is_or && !ahead.is_adjacent() {
                break;
            }
            // With no commas, only a run such as `4 5 or 6` is a list. `One 5 or 6` counts dice.
            let here = ahead.peek().and_then(|it| it.number());
            let is_next = last.is_some_and(|last| here == Some(last + 1)) && !ahead.follows("'one|'single");
            if !(is_or || is_and || has_comma || is_next || values.is_plural) {
                break;
            }
            let Some(next) = ahead.attempt(one) else { break };
            // In `a 6 or two 5s` and `a 6 or two pairs`, the number after `or` counts dice.
            let is_one_count = is_or && !values.has_article && last.is_some_and(|last| here == Some(last + 1));
            let counts = (!is_one_count
                && ahead.sees_number()
                && ahead.is_adjacent()
                && !ahead.ahead(1).sees("times")
                && (is_or || is_and || has_comma))
                || (!next.has_article && ahead.sees("kind|pair") && values.has_article)
                || (!is_or && ahead.sees("hit") && !next.is_plural);
            let is_run = next.is_bare && values.faces_named().is_some() && next.is_plural == values.is_plural;
            let is_listed = match (is_or, is_and) {
                (true, _) => next.is_plural == values.is_plural || (next.is_plural && !values.has_article),
                (_, true) => {
                    is_run && (values.is_plural || are_faces)
                        || next.is_plural && values.is_bare && next.is_bare && are_faces
                }
                _ => is_run,
            };
            if counts || !is_listed {
                break;
            }
            members.push(next.formula);
            if is_or || is_and || (is_next && are_faces && next.is_plural) {
                (values.formula, values.is_bare, values.is_plural) =
                    (Formula::any(members.clone()), false, next.is_plural);
                *cursor = ahead;
            }
        }
        Some(values)
    }

    pub fn negated(self) -> Self {
        Self { formula: self.formula.negated(), is_bare: false, ..self }
    }

    pub fn holds(&self, number: i64) -> bool {
        self.formula.holds(&|value| match value {
            Value::Compare(comparison) => comparison.holds(number),
            Value::Odd => number % 2 != 0,
            Value::Even => number % 2 == 0,
            Value::MultipleOf(factor) => number % factor == 0,
            Value::Prime => is_prime(number),
        })
    }

    pub fn as_comparison(&self) -> Option<Comparison> {
        if let Formula::Part(Value::Compare(comparison)) = self.formula { Some(comparison) } else { None }
    }

    /// Its comparisons, unless it is about odd and even.
    pub fn comparisons(&self) -> Option<Vec<Comparison>> {
        let comparison = |value: &Value| if let Value::Compare(comparison) = value { Some(*comparison) } else { None };
        self.formula.parts().into_iter().map(comparison).collect()
    }

    /// Its numbers, if each is an exact one.
    pub fn faces_named(&self) -> Option<Vec<i64>> {
        let exact = |test: Comparison| (test.relation == Relation::Exactly).then_some(test.number);
        if self.formula.wanted_parts().iter().any(|(_, is_wanted)| !is_wanted) {
            return None;
        }
        self.comparisons()?.into_iter().map(exact).collect()
    }

    /// Where a bare number means at least so many.
    pub fn or_more(self) -> Self {
        self.or_beyond(Relation::AtLeast)
    }

    /// Where a bare number has `relation`.
    pub fn or_beyond(self, relation: Relation) -> Self {
        match self.as_comparison() {
            Some(Comparison { number, .. }) if self.is_bare && number != 0 => {
                Self { formula: Self::of(relation, number).formula, ..self }
            }
            _ => self,
        }
    }

    /// Whether they hold for some numbers from `lowest` to `highest`, and not for others.
    pub fn tell_apart(&self, lowest: i64, highest: i64) -> bool {
        let Some(tests) = self.comparisons() else { return highest > lowest };
        let edges = tests.into_iter().flat_map(|test| test.number - 1..=test.number + 1);
        edges
            .map(|number| number.clamp(lowest, highest.max(lowest)))
            .any(|number| self.holds(number) != self.holds(lowest))
    }

    /// Whether they pick out some faces of a die with so many `sides`.
    pub fn are_faces_of(&self, sides: i64) -> bool {
        self.comparisons().unwrap_or_default().iter().all(|test| (1..=sides).contains(&test.number))
            && self.tell_apart(1, sides)
    }
}

fn is_prime(number: i64) -> bool {
    number > 1 && (2..=number.isqrt()).all(|factor| number % factor != 0)
}

fn one(cursor: &mut Cursor) -> Option<Values> {
    let has_article = cursor.take("a");
    cursor.take("nat");
    let values = cursor.attempt(named).or_else(|| cursor.attempt(range)).or_else(|| cursor.attempt(compared))?;
    Some(Values { has_article: has_article || values.has_article, ..values })
}

fn named(cursor: &mut Cursor) -> Option<Values> {
    if let Some(face) = cursor.take_from(&[("heads", HEADS), ("tails", TAILS)]) {
        return Some(Values { is_plural: true, ..Values::of(Relation::Exactly, face) });
    }
    let is_plural = cursor.sees("'evens|'primes");
    let value = match cursor.take("multiple") {
        true => Value::MultipleOf(cursor.number().filter(|factor| *factor > 1)?),
        false => cursor.take_from(&[("odd", Value::Odd), ("even", Value::Even), ("prime", Value::Prime)])?,
    };
    Some(Values { formula: Formula::Part(value), is_bare: false, has_article: false, is_plural })
}

/// Both ends count.
fn range(cursor: &mut Cursor) -> Option<Values> {
    let is_between = cursor.take("between");
    cursor.take("a");
    let lowest = cursor.number()?;
    if !(cursor.take("to") || is_between && cursor.take("and")) || !cursor.is_adjacent() {
        return None;
    }
    cursor.take("a");
    let highest = cursor.number().filter(|highest| *highest > lowest)?;
    let [low, high] = [Values::of(Relation::AtLeast, lowest), Values::of(Relation::AtMost, highest)];
    Some(Values { formula: Formula::all([low.formula, high.formula]), is_plural: cursor.take("s"), ..low })
}

fn compared(cursor: &mut Cursor) -> Option<Values> {
    let is_only = cursor.follows("only") && cursor.is_adjacent();
    // In `P(sum = 7)` and `is equal to at least 7`, the sign may only link.
    if cursor.sees("=") && cursor.ahead(1).sees(">=|<=") {
        cursor.at += 1;
    }
    let mut before = cursor.take_from(BEFORE);
    if cursor.follows("min|max") {
        cursor.take("of");
    }
    let has_article = before.is_some() && cursor.take("a");
    cursor.take("nat");
    let sign = cursor.take_from(&[("+", 1), ("-", -1)]).unwrap_or(1);
    let number = sign * cursor.number()?;
    let is_plural = cursor.take("s");
    if is_only {
        // `Only one 6` is exactly one. `Only 6s` and `only 3 hits` may mean other things.
        before = Some(before.or((number == 1 && !is_plural).then_some(Relation::Exactly))?);
    }
    let after = cursor.attempt(|cursor| relation_after(cursor, before));
    let relation = before.or(after);
    Some(Values {
        is_bare: relation.is_none(),
        has_article,
        is_plural: is_plural || cursor.take("s"),
        ..Values::of(relation.unwrap_or(Relation::Exactly), number)
    })
}

/// It may say again what stood `before`, as in `at least 4 or more`.
fn relation_after(cursor: &mut Cursor, before: Option<Relation>) -> Option<Relation> {
    if cursor.sees("points|damage") && cursor.ahead(1).sees("ormore|orless") {
        cursor.at += 1;
    }
    let relation = cursor.take_from(AFTER).or_else(|| {
        // `7 exactly`, `8 at least`.
        let is_last = !cursor.ahead(1).sees_number() && !cursor.ahead(1).sees("a") && !cursor.ahead(1).sees_sum();
        if is_last && cursor.sees("'exactly|'at|min|max") && cursor.is_adjacent() {
            cursor.take_from(BEFORE)
        } else {
            None
        }
    })?;
    before.is_none_or(|before| before == relation).then_some(relation)
}
