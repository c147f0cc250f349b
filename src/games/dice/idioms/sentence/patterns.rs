//! Sets and straights as they are said: `three of a kind`, `doubles`, `all show different numbers`.

use super::ask::Ask;
use super::cursor::Cursor;
use super::values::Values;
use crate::line::Relation;

/// What stands between a number of dice and what they show.
pub const LINKS: &str = "of them|of which|of the dice|of those|of these|die|dice|is|are|be|being|will|to|show|shows|showing|\
    land on|lands on|come up|comes up|roll|rolls";

/// Only among sets is it plain what is better.
const OR_LARGER: &str = "or better|or more";

#[rustfmt::skip]
const PATTERNS: &[(&str, &str)] = &[
    ("pair|pairs|doubles|duplicates", "pair"),
    ("triples|trips", "3 of a kind"),
    ("full house", "full house"),
    ("small straight|short straight", "small straight"),
    ("large straight|big straight|long straight", "large straight"),
];

/// These may mean something else with no article: `2d6 double`, `3d6 straight`.
const NOUNS: &[(&str, &str)] =
    &[("double|match|matching pair|duplicate|repeat", "pair"), ("triple", "3 of a kind"), ("straight", "straight")];

pub fn pattern(cursor: &mut Cursor, is_asked: bool) -> Option<Ask> {
    if let Some(ask) = cursor.attempt(likeness) {
        return Some(ask);
    }
    let words = cursor.attempt(counted_pattern).or_else(|| {
        let has_article = cursor.take("a|an|any|at least a");
        if cursor.take("straight of|run of") {
            return Some(format!("straight of {}", cursor.number().filter(|_| !cursor.sees("s|die|dice"))?));
        }
        if cursor.attempt(|cursor| (cursor.take("pair|doubles") && cursor.take(OR_LARGER)).then_some(())).is_some() {
            return Some("pair".to_owned());
        }
        let noun = if has_article || is_asked { cursor.take_from(NOUNS) } else { None };
        noun.or_else(|| cursor.take_from(PATTERNS)).map(str::to_owned)
    })?;

    // `a pair of 6s` and `double 6` name their face.
    let names_face = cursor.sees_number() || (cursor.sees("of") && cursor.ahead(2).sees("s"));
    (!names_face).then_some(Ask::Pattern(words))
}

/// `3 of a kind`, `at least two the same`, `two pairs`, `exactly 4 different numbers`.
fn counted_pattern(cursor: &mut Cursor) -> Option<String> {
    let wanted = Values::read(cursor).filter(|values| !values.is_plural)?.or_more().as_comparison()?;
    cursor.take_all(LINKS);
    if cursor.take("of a kind|of the same|the same|alike|matching|match|identical") {
        cursor.take("number|face|value|dice");
        if wanted.relation == Relation::AtLeast {
            cursor.take(OR_LARGER);
        }
        Some(format!("{wanted} of a kind"))
    } else if cursor.take("pair|pairs") {
        // With `exactly`, a larger set is no pair.
        Some(if wanted.relation == Relation::Exactly {
            format!("({wanted} pairs and <3 of a kind)")
        } else {
            format!("{wanted} pairs")
        })
    } else {
        cursor.take("different numbers|different faces|different values").then(|| format!("{wanted} different"))
    }
}

fn likeness(cursor: &mut Cursor) -> Option<Ask> {
    if cursor.take(
        "no pair|no pairs|no doubles|no duplicates|no repeats|no matches|no 2 alike|no 2 the same|\
        no 2 match|no 2 dice match|no 2 are the same|no 2 dice are the same|no 2 dice the same|none match",
    ) {
        return Some(Ask::AllDifferent);
    }
    if cursor.take("all|both|they|they all|them all") {
        cursor.take_all(LINKS);
    }
    let same = ("the same|same|identical|matching|all match", true);
    let is_same = cursor.take_from(&[same, ("different|distinct|unique", false)])?;
    cursor.take("number|numbers|face|faces|value|values|result|results");
    Some(if is_same { Ask::AllSame } else { Ask::AllDifferent })
}
