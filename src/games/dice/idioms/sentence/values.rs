//! The numbers that a question names: `a 6 or an 8`, `no more than 4`, `between 5 and 9`, `5s and 6s`, `even`.

use super::cursor::Cursor;
use crate::line::{Comparison, Formula, Relation};

#[rustfmt::skip]
const BEFORE: &[(&str, Relation)] = &[
    (">=|at least|no less than|no fewer than|no lower than|greater than or equal to|more than or equal to|at or above|\
        equal to or greater than|equal to or higher than|equal or over|equal or beat|meet or beat", Relation::AtLeast),
    ("<=|at most|no more than|no higher than|no greater than|less than or equal to|at or below|at or under|\
        equal to or less than|equal to or lower than|equal to or under|equal or under|equal or less than", Relation::AtMost),
    (">|more than|greater than|higher than|larger than|bigger than|over|above|exceed|exceeds|exceeding", Relation::Above),
    ("<|less than|fewer than|lower than|smaller than|under|below", Relation::Below),
    ("=|exactly|precisely|equal to|equals|equal|equalling|equaling", Relation::Exactly),
];

#[rustfmt::skip]
const AFTER: &[(&str, Relation)] = &[
    ("or more|or higher|or better|or above|or over|or greater|or up|and up|and above|and over|and higher", Relation::AtLeast),
    ("or less|or lower|or under|or below|or fewer|and under|and below|and lower", Relation::AtMost),
    ("exactly", Relation::Exactly),
];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Value {
    Compare(Comparison),
    Odd,
    Even,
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
        let mut values = cursor.attempt(one)?;
        let (mut ahead, mut members) = (*cursor, vec![values.formula.clone()]);
        loop {
            let ends_list = ahead.take("or|, or|nor") || (values.is_plural && ahead.take("and|, and"));
            if !ends_list && !ahead.take(",") {
                return Some(values);
            }
            let Some(next) = ahead.attempt(one) else { return Some(values) };
            // In `a 6 or two 5s` and `a 6 or two pairs`, the number after `or` counts dice.
            let counts =
                ahead.sees_number() || (values.has_article && !next.has_article && ahead.sees("of a kind|pair|pairs"));
            let is_listed = ends_list || (next.is_bare && values.faces_named().is_some());
            if counts || !is_listed || next.is_plural != values.is_plural {
                return Some(values);
            }
            members.push(next.formula);
            if ends_list {
                (values.formula, values.is_bare) = (Formula::any(members.clone()), false);
                *cursor = ahead;
            }
        }
    }

    pub fn holds(&self, number: i64) -> bool {
        self.formula.holds(&|value| match value {
            Value::Compare(comparison) => comparison.holds(number),
            Value::Odd => number % 2 != 0,
            Value::Even => number % 2 == 0,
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
        self.comparisons()?.into_iter().map(exact).collect()
    }

    /// Where a bare number means at least so many.
    pub fn or_more(self) -> Self {
        match self.as_comparison() {
            Some(Comparison { number, .. }) if self.is_bare && number != 0 => {
                Self { formula: Self::of(Relation::AtLeast, number).formula, ..self }
            }
            _ => self,
        }
    }
}

fn one(cursor: &mut Cursor) -> Option<Values> {
    let has_article = cursor.take("a|an");
    let values = cursor.attempt(parity).or_else(|| cursor.attempt(range)).or_else(|| cursor.attempt(compared))?;
    Some(Values { has_article: has_article || values.has_article, ..values })
}

fn parity(cursor: &mut Cursor) -> Option<Values> {
    let value = cursor.take_from(&[("odd", Value::Odd), ("even", Value::Even)])?;
    let is_plural = cursor.take("numbers|faces");
    cursor.take("number|face");
    Some(Values { formula: Formula::Part(value), is_bare: false, has_article: false, is_plural })
}

/// Both ends count.
fn range(cursor: &mut Cursor) -> Option<Values> {
    let is_between = cursor.take("between");
    let lowest = cursor.number()?;
    let is_dashed = cursor.is_glued() && cursor.ahead(1).is_glued() && cursor.take("-");
    if !(is_dashed || cursor.take(if is_between { "and" } else { "to|through" })) {
        return None;
    }
    let highest = whole_number(cursor).filter(|highest| *highest > lowest)?;
    cursor.take("inclusive|, inclusive");
    let [low, high] = [Values::of(Relation::AtLeast, lowest), Values::of(Relation::AtMost, highest)];
    Some(Values { formula: Formula::all([low.formula, high.formula]), ..low })
}

fn compared(cursor: &mut Cursor) -> Option<Values> {
    cursor.take("strictly");
    let before = cursor.take_from(BEFORE);
    let has_article = before.is_some() && cursor.take("a|an");
    // Elsewhere a sign is arithmetic.
    let is_signed = cursor.follows("of|rolling|getting|least|most|than|exactly|=");
    let sign = if is_signed { cursor.take_from(&[("+", 1), ("-", -1)]).unwrap_or(1) } else { 1 };
    let times = if before.is_some() { cursor.take_from(&[("once", 1), ("twice", 2)]) } else { None };
    let number = sign * times.or_else(|| whole_number(cursor))?;
    let is_plural = cursor.is_glued() && cursor.take("s");
    let after = if before.is_some() { None } else { cursor.attempt(relation_after) };
    let has_operator = cursor.sees("+|*|/|x|-") && (cursor.is_glued() || after.is_none());
    let relation = before.or(after);
    (!has_operator).then(|| Values {
        is_bare: relation.is_none(),
        has_article,
        is_plural,
        ..Values::of(relation.unwrap_or(Relation::Exactly), number)
    })
}

fn relation_after(cursor: &mut Cursor) -> Option<Relation> {
    if cursor.take("+") {
        let adds = cursor.sees_number() || cursor.sees("d|(");
        let is_tight = cursor.tokens[cursor.at - 1].glued && !cursor.is_glued();
        return (!adds || is_tight).then_some(Relation::AtLeast);
    }
    // In `a 2 or more than 10`, the `or` joins two values.
    let relation = cursor.take_from(AFTER)?;
    let opens_next = cursor.sees("than") || (relation == Relation::Exactly && cursor.sees("once|twice"));
    let is_prefix = cursor.follows("over|above|under|below|exactly") && cursor.sees_number();
    (!opens_next && !is_prefix).then_some(relation)
}

/// A number that is not the count or the sides of some dice.
fn whole_number(cursor: &mut Cursor) -> Option<i64> {
    let number = cursor.number()?;
    let counts_dice = cursor.sees("d|df|sided|fudge|fate|rolls|throws|tosses")
        || cursor.ahead(1).sees("sided") && cursor.sees_number();
    (!counts_dice).then_some(number)
}
