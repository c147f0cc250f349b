//! What may be asked of the faces: `at least two 6s`, `3 hits`, `three of a kind`, `all different`.

use super::ask::{Ask, Count};
use super::cursor::Cursor;
use super::facts::Fact;
use super::values::Values;
use crate::line::Relation;

/// What stands between a number of dice and what they show.
const LINKS: &str = "of|die|coin|is|as|to|roll|row|nat|attack|'must";

type Counted = fn(Count) -> Ask;
const NOUNS: &[(&str, Counted)] = &[("hit|'kills", Ask::Successes), ("miss", Ask::Failures), ("crit", Ask::Criticals)];

const NAMED: &[(&str, &str)] = &[("house", "full house"), ("small", "small straight"), ("large", "large straight")];

/// `is_asked` says that it follows `chance of` or `need`.
pub fn about_faces(cursor: &mut Cursor, is_asked: bool) -> Option<Ask> {
    let readers: [fn(&mut Cursor) -> Option<Ask>; 5] = [likeness, set, counted_pattern, showing, counted];
    let found = readers.into_iter().find_map(|read| cursor.attempt(read));
    found.or_else(|| cursor.attempt(|cursor| named_pattern(cursor, is_asked)))
}

/// Passes over the `of the five dice are` of `two of the five dice are 6s`. Says whether there was any such word.
fn take_links(cursor: &mut Cursor) -> bool {
    let start = cursor.at;
    loop {
        let is_tries = matches!(cursor.peek().and_then(|piece| piece.fact()), Some(Fact::Tries(_)));
        if (cursor.sees_sum() || is_tries) && cursor.follows("of|all|both|each") {
            cursor.at += 1;
        } else if !cursor.take(LINKS) {
            return cursor.at > start;
        }
    }
}

/// A bare number is at least so many.
fn count(cursor: &mut Cursor) -> Option<Count> {
    if cursor.take("all|both") {
        // `All 3 are 6s`.
        let says_how_many =
            cursor.ahead(1).sees("is|hit|miss|die|of|same|different|times|roll") || cursor.ahead(1).sees_number();
        return Some(if says_how_many { cursor.number().map_or(Count::All, Count::at_least) } else { Count::All });
    }
    if cursor.sees("each") && (cursor.ahead(1).sees("die|of|is|roll") || cursor.ahead(1).sees_sum()) {
        cursor.at += 1;
        return Some(Count::All);
    }
    if cursor.take("no") {
        return Some(Count::none());
    }
    if (!cursor.sees("'either") || cursor.ahead(1).sees("die|of")) && cursor.take("any") {
        return Some(Count::at_least(1));
    }
    // `A single 6` may mean no more than one.
    let is_single = cursor.sees("'single") || (cursor.sees("a") && cursor.ahead(1).sees("'single"));
    if is_single && !cursor.pieces[..cursor.at].iter().any(|piece| piece.is("not")) {
        return None;
    }
    let values = Values::read(cursor)?;
    let is_count = !values.is_plural && (!values.has_article || is_single) && values.comparisons().is_some();
    is_count.then(|| Count::Of(values.or_more()))
}

/// `all the same`, `no two match`.
fn likeness(cursor: &mut Cursor) -> Option<Ask> {
    if cursor.take("no") {
        let is_two = cursor.attempt(|cursor| cursor.number().filter(|number| *number == 2)).is_some();
        take_links(cursor);
        let is_unlike = cursor.take("same") || (!is_two && cursor.take("pair|double|'repeat"));
        return (is_unlike && !cursor.sees_number()).then_some(Ask::AllDifferent);
    }
    if cursor.take("all|both") {
        cursor.take("'faces");
        take_links(cursor);
    }
    // `18 or equal`.
    if cursor.follows("or") && cursor.sees("'equal") {
        return None;
    }
    cursor.take("a");
    let ask = cursor.take_from(&[("same|equal", true), ("different", false)])?;
    if (cursor.sees_number() && !cursor.ahead(1).sees("times")) || cursor.sees("as|than") {
        return None;
    }
    Some(if ask { Ask::AllSame } else { Ask::AllDifferent })
}

/// `double 6`, `a pair of 4s`. But `a pair of 4s or better` is two alike, and not any two that are so high.
fn set(cursor: &mut Cursor) -> Option<Ask> {
    cursor.take("a");
    let size = cursor.take_from(&[("double|pair", 2), ("triple", 3)])?;
    let is_linked = cursor.take("of");
    let is_plural = cursor.follows("'doubles|'pairs|'triples");
    if !cursor.is_adjacent() || (is_plural && !is_linked) {
        return None;
    }
    let face = cursor.number()?;
    cursor.take("s");
    (!cursor.sees("ormore|orless|times")).then(|| Ask::Set(size, Values::of(Relation::Exactly, face)))
}

/// `3 of a kind`, `at least two the same`, `two pairs`, `exactly 4 different numbers`.
fn counted_pattern(cursor: &mut Cursor) -> Option<Ask> {
    let is_worded = !cursor.sees_number();
    let wanted = match cursor.take("a") && !cursor.ahead(1).sees("kind") {
        true => return None,
        false => count(cursor)?.among(0).as_comparison().filter(|wanted| wanted.number > 0)?,
    };
    take_links(cursor);
    let words = if cursor.take("kind|same|equal") {
        if wanted.relation == Relation::AtLeast {
            cursor.take("ormore");
        }
        format!("{wanted} of a kind")
    } else if cursor.take("pair") && (is_worded || wanted.number > 1) && !cursor.sees("of|row") {
        // With `exactly`, a larger set is no pair.
        match wanted.relation {
            Relation::Exactly => format!("({wanted} pairs and <3 of a kind)"),
            Relation::AtLeast if wanted.number == 1 => "pair".to_owned(),
            _ => format!("{wanted} pairs"),
        }
    } else {
        cursor.take("different").then(|| format!("{wanted} different"))?
    };
    Some(Ask::Pattern(words))
}

/// `2d6 double` and `3d6 straight` may mean something else.
fn named_pattern(cursor: &mut Cursor, is_asked: bool) -> Option<Ask> {
    if cursor.follows("'one") {
        return None;
    }
    cursor.take(">=");
    let is_noun = cursor.take("a|any") || is_asked;
    let words = if let Some(words) = cursor.take_from(NAMED) {
        words.to_owned()
    } else if cursor.take("pair|'doubles|'dubs") || (is_noun && cursor.take("double")) {
        cursor.take("ormore");
        "pair".to_owned()
    } else if cursor.take("'triples|'trips") || (is_noun && cursor.take("triple")) {
        cursor.take("ormore");
        "3 of a kind".to_owned()
    } else if cursor.take("straight") {
        let length = cursor.attempt(|cursor| if cursor.take("of") { cursor.number() } else { None });
        length.map(|length| format!("straight of {length}")).or_else(|| is_noun.then(|| "straight".to_owned()))?
    } else {
        return None;
    };
    (!cursor.sees("damage")).then_some(Ask::Pattern(words))
}

/// `at least two 6s`, `none of them is a 1 or a 5`.
fn showing(cursor: &mut Cursor) -> Option<Ask> {
    let is_neither = cursor.sees("'neither");
    let count = count(cursor)?;
    let is_told_apart = !cursor.follows("'+|'neither") && cursor.is_adjacent() && cursor.sees_number();
    // `3 with 5 or more`.
    let is_with = cursor.sees("with") && cursor.ahead(2).sees("ormore|orless") && cursor.take("with");
    let is_linked = take_links(cursor) || is_told_apart || is_with;
    let faces = Values::read(cursor).filter(|_| !cursor.sees("times|kind|hit"))?;
    // `Neither 7 nor 11` denies some values, which may be totals. In `4+ 3 or more`, the first is no count.
    let is_single = count.among(1).as_comparison().is_some_and(|only| only.number <= 1);
    let is_plain = faces.is_plural || is_linked || (is_single && !is_neither) || faces.comparisons().is_none();
    is_plain.then_some(Ask::Showing(count, faces))
}

/// `3 or more hits`, `at least once`, `on any of`.
fn counted(cursor: &mut Cursor) -> Option<Ask> {
    let follows_on = cursor.follows("on|'in");
    let start = *cursor;
    if cursor.sees("a") && cursor.ahead(1).sees("crit") {
        cursor.at += 2;
        return Some(Ask::Criticals(Count::at_least(1)));
    }
    let count = count(cursor)?;
    let is_bare = cursor.at == start.at + 1 && start.sees_number();
    let names_times = cursor.take("times");
    let before_links = *cursor;
    take_links(cursor);
    // In `need 8 to hit`, the 8 is no number of hits.
    if (!cursor.follows("to|roll") || before_links.sees("of"))
        && let Some(ask) = cursor.take_from(NOUNS)
    {
        return Some(ask(count));
    }
    *cursor = before_links;
    let is_worded = !start.sees_number() && !start.sees(">|<");
    let is_of_dice = names_times
        || (cursor.sees("double|triple") && !start.sees("any"))
        || (cursor.sees("die|'rolls|'tries") && !start.sees("all|both|each|any") && cursor.is_adjacent())
        || (cursor.sees("of") && !cursor.ahead(1).sees_sum() && !is_bare && !cursor.ahead(1).sees("damage"))
        || (follows_on && is_worded)
        || (start.sees("'none") && cursor.sees(","));
    is_of_dice.then_some(Ask::Dice(count))
}
