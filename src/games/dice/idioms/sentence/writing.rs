//! Settled questions in the manual's words.

use super::ask::{Ask, Count};
use super::question::Question;
use super::roll::Roll;
use super::values::{Value, Values};
use crate::line::{Comparison, Formula, Relation};

/// A list of faces is written out only for dice with so few.
const MOST_SIDES_LISTED: i64 = 100;

type Words = Formula<String>;

/// The tests that count the dice showing `faces`, if the roll is one pool that can be counted so.
pub fn counting(faces: &Values, roll: Roll) -> Option<String> {
    if !roll.is_lone || roll.counts {
        return None;
    }
    Some(tests(faces, roll)?.iter().map(|test| format!(" cs{}{}", test.relation.symbol(), test.number)).collect())
}

/// Tests of a die, of which one passes if it shows `faces`. `None` if no face does, or all do.
fn tests(faces: &Values, roll: Roll) -> Option<Vec<Comparison>> {
    let sides = roll.sides?;
    let named = faces.comparisons().unwrap_or_default();
    if named.iter().any(|test| !(1..=sides).contains(&test.number)) {
        return None;
    }
    let only = match faces.as_comparison() {
        Some(Comparison { relation: Relation::Above, number }) => Comparison::new(Relation::AtLeast, number + 1),
        Some(Comparison { relation: Relation::Below, number }) => Comparison::new(Relation::AtMost, number - 1),
        Some(only) => only,
        None if sides > MOST_SIDES_LISTED => return None,
        None => {
            let passing: Vec<i64> = (1..=sides).filter(|&face| faces.holds(face)).collect();
            match (*passing.first()?, *passing.last()?, passing.len() as i64) {
                (lowest, _, count) if lowest + count > sides => Comparison::new(Relation::AtLeast, lowest),
                (_, highest, count) if highest == count => Comparison::new(Relation::AtMost, highest),
                _ => return Some(passing.into_iter().map(|face| Comparison::new(Relation::Exactly, face)).collect()),
            }
        }
    };
    let is_telling = only.relation == Relation::Exactly || only.holds(1) != only.holds(sides);
    is_telling.then(|| vec![only])
}

pub fn goal(asks: &Formula<Ask>, roll: Roll) -> Option<String> {
    let words = |ask: &Ask| match ask {
        // More successes than dice is a total that was taken for them.
        Ask::Total(values) if roll.counts && values.comparisons()?.iter().any(|test| test.number > roll.dice) => None,
        Ask::Total(values) => Some(amount(values, "")),
        Ask::Successes(count) | Ask::Dice(count) if roll.counts => Some(amount(&count.among(roll.dice), "")),
        Ask::Showing(count, faces) => showing(&count.among(roll.dice), &tests(faces, roll)?),
        Ask::AllSame => Some(Formula::Part("all same".to_owned())),
        Ask::AllDifferent => Some(Formula::Part("all different".to_owned())),
        Ask::Pattern(words) => Some(Formula::Part(words.clone())),
        _ => None,
    };
    // With a keep, `all` may be those rolled or those kept.
    let is_about_all =
        |ask: &&Ask| matches!(ask, Ask::Successes(Count::All) | Ask::Dice(Count::All) | Ask::Showing(Count::All, _));
    if roll.selects && asks.parts().iter().any(is_about_all) {
        return None;
    }
    written(asks, words)
}

/// The goal of so many d20 `attacks`.
pub fn attack_goal(question: &Question, attacks: i64) -> Option<String> {
    written(&question.asks, |ask| match ask {
        _ if !question.is_asked => None,
        Ask::Successes(count) => Some(amount(&count.among(attacks), " hits")),
        Ask::Total(values) if !values.is_bare => Some(amount(values, "")),
        _ => None,
    })
}

/// Whether more successes can only help.
pub fn wants_more(asks: &Formula<Ask>) -> bool {
    asks.wanted_parts().into_iter().all(|(ask, is_wanted)| match ask {
        Ask::Total(values)
        | Ask::Successes(Count::Of(values))
        | Ask::Dice(Count::Of(values))
        | Ask::Showing(Count::Of(values), _) => {
            values.as_comparison().and_then(Comparison::wants_high) == Some(is_wanted)
        }
        _ => is_wanted,
    })
}

fn written(asks: &Formula<Ask>, words: impl Fn(&Ask) -> Option<Words>) -> Option<String> {
    Some(asks.replaced(&words)?.written(&String::clone))
}

impl Count {
    fn among(&self, dice: i64) -> Values {
        match self {
            Self::All => Values::of(Relation::AtLeast, dice),
            Self::Of(values) => values.clone(),
        }
    }
}

/// `values`, each followed by `noun`.
fn amount(values: &Values, noun: &str) -> Words {
    values.formula.map(&|value| match value {
        Value::Compare(comparison) => format!("{comparison}{noun}"),
        Value::Odd => "odd".to_owned(),
        Value::Even => "even".to_owned(),
    })
}

/// So many dice pass one of `tests`. For several tests the manual can say only that some die does, or that none does.
fn showing(count: &Values, tests: &[Comparison]) -> Option<Words> {
    let each = tests.iter().map(|test| {
        let beyond = match test.relation {
            Relation::AtLeast => " or more",
            Relation::AtMost => " or less",
            _ => "",
        };
        amount(count, &format!(" {}s{beyond}", test.number))
    });
    match count.as_comparison() {
        Some(Comparison { relation: Relation::AtLeast, number: 1 }) => Some(Formula::any(each)),
        Some(Comparison { relation: Relation::Exactly, number: 0 }) => Some(Formula::all(each)),
        _ => (tests.len() == 1).then(|| Formula::all(each)),
    }
}
