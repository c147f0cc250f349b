//! Settled questions in the manual's words.

use super::ask::{Ask, Count};
use super::side::Side;
use super::values::{Value, Values};
use crate::line::{Comparison, Formula, Relation};

/// A list of faces is written out only for dice with so few.
const MOST_SIDES_LISTED: i64 = 100;
/// The same, of totals.
const MOST_TOTALS_LISTED: usize = 20;

pub type Words = Formula<String>;

/// Tests of a die, of which one passes if it shows `faces`. `None` if no face does, or all do.
pub fn tests(faces: &Values, sides: i64) -> Option<Vec<Comparison>> {
    if !faces.are_faces_of(sides) {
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
    Some(vec![only])
}

pub fn goal(asks: &Formula<Ask>, side: &Side) -> Option<String> {
    let dice = side.count();
    // A die may be worth several successes, or bring more dice.
    let is_open = side.is_wrapped()
        || side.pools().any(|dice| dice.modifiers.contains('!') || dice.modifiers.matches("cs").count() > 1);
    let successes = |values: &Values| {
        let is_in_reach = is_open || values.comparisons()?.iter().all(|test| test.number <= dice);
        if is_in_reach { amount(values, "") } else { None }
    };
    let words = |ask: &Ask| match ask {
        Ask::Total(values) if side.counts() => successes(values),
        Ask::Total(values) => totals(values, side),
        Ask::Successes(count) | Ask::Dice(count) if side.counts() => successes(&count.among(dice)),
        _ if side.counts() || dice < 2 => None,
        // With a keep, the faces may be those rolled or those kept.
        Ask::Showing(..) | Ask::Set(..) if side.selects() => None,
        Ask::Showing(count, faces) => showing(&count.among(dice), &tests(faces, side.sides()?)?),
        Ask::Set(size, face) if *size <= dice => {
            showing(&Count::at_least(*size).among(dice), &tests(face, side.sides()?)?)
        }
        Ask::AllSame => Some(Formula::Part("all same".to_owned())),
        Ask::AllDifferent => Some(Formula::Part("all different".to_owned())),
        Ask::Pattern(words) => Some(Formula::Part(words.clone())),
        _ => None,
    };
    written(asks, words)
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

pub fn written(asks: &Formula<Ask>, words: impl Fn(&Ask) -> Option<Words>) -> Option<String> {
    Some(asks.replaced(&words)?.written(&String::clone))
}

/// `values`, each followed by `noun`.
pub fn amount(values: &Values, noun: &str) -> Option<Words> {
    values.formula.replaced(&|value| match value {
        Value::Compare(comparison) => Some(Formula::Part(format!("{comparison}{noun}"))),
        Value::Odd if noun.is_empty() => Some(Formula::Part("odd".to_owned())),
        Value::Even if noun.is_empty() => Some(Formula::Part("even".to_owned())),
        _ => None,
    })
}

/// The manual has no word for primes and multiples, so they are listed.
fn totals(values: &Values, side: &Side) -> Option<Words> {
    amount(values, "").or_else(|| {
        let is_plain = side.is_lone() && side.pools().all(|dice| dice.modifiers.is_empty());
        let highest =
            side.count().checked_mul(side.sides()?).filter(|highest| is_plain && *highest <= MOST_SIDES_LISTED)?;
        let listed: Vec<Words> =
            (side.count()..=highest).filter(|&it| values.holds(it)).map(|it| Formula::Part(format!("={it}"))).collect();
        (1..=MOST_TOTALS_LISTED).contains(&listed.len()).then(|| Formula::any(listed))
    })
}

/// So many dice pass one of `tests`. For several tests the manual can say only that some die does, or that none does.
fn showing(count: &Values, tests: &[Comparison]) -> Option<Words> {
    let mut each = Vec::new();
    for test in tests {
        let beyond = match test.relation {
            Relation::AtLeast => " or more",
            Relation::AtMost => " or less",
            _ => "",
        };
        each.push(amount(count, &format!(" {}s{beyond}", test.number))?);
    }
    match count.as_comparison() {
        Some(Comparison { relation: Relation::AtLeast, number: 1 }) => Some(Formula::any(each)),
        Some(Comparison { relation: Relation::Exactly, number: 0 }) => Some(Formula::all(each)),
        _ => (tests.len() == 1).then(|| Formula::all(each)),
    }
}
