//! What a sentence asks.
//!
//! ```text
//! question = clause {("and" | "or" | "but") clause}
//! clause   = {lead} (pattern | count faces | count "hits" | values)
//! ```

use super::ask::{Ask, Count};
use super::cursor::Cursor;
use super::patterns::{LINKS, pattern};
use super::values::Values;
use crate::line::{Formula, Relation, Token};

/// No more words than this lead up to what is asked.
const LONGEST_LEAD: usize = 12;
const MOST_CLAUSES: usize = 8;

/// What a word before the values says of them.
#[derive(Clone, Copy, PartialEq)]
enum Lead {
    Nothing,
    Chance,
    Need,
    Not,
    Total,
    /// They are what a die needs.
    HitsOn,
    /// They are the faces to count.
    Counting,
}

#[rustfmt::skip]
const LEADS: &[(&str, Lead)] = &[
    ("the|that|of|to|i|we|you|it|its|my|is|are|be|being|will|would|can|do|does|just rolled|either|at|on|with|get|gets|getting|roll|rolls|\
        rolling|rolled|throw|throwing|score|scoring|show|shows|showing|land on|lands on|landing on|come up|comes up|end up with|\
        have|having|deal|dealing|give me|gives me|a number|a result|result|a roll|a score", Lead::Nothing),
    ("chance|chances|odds|probability|prob|likelihood|how likely|how often|for", Lead::Chance),
    ("need|needs|needing|want|reach|reaching|has to be|must be", Lead::Need),
    ("not|neither|never|dont|doesnt|didnt|wont|isnt|without|avoid|avoiding|anything but|anything except|anything other than", Lead::Not),
    ("total|a total|totals|totalling|totaling|sum|a sum|sums|summing|+ up to|adds up to", Lead::Total),
    ("hit on|hits on|hitting on|succeed on|succeeds on|succeeding on|success on|successes on|each needs|each needing|\
        each hitting on|each die needs", Lead::HitsOn),
    ("count|counting|how many|number of", Lead::Counting),
];

const SUCCESSES: &str = "hit|hits|success|successes|succeed|succeeds|net success|net successes";

#[derive(Debug)]
pub struct Question {
    pub asks: Formula<Ask>,
    /// Whether it follows `chance of`. Otherwise it may only describe the roll, as the `5+` of `6 dice 5+` does.
    pub is_asked: bool,
    /// Whether it follows `need`.
    pub is_needed: bool,
    /// How many dice its words are known to be about, as `yahtzee` is about five.
    pub usual_dice: Option<i64>,
}

impl Question {
    /// The one that starts at `at`, and where it ends.
    pub fn at(tokens: &[Token], at: usize) -> Option<(Self, usize)> {
        let mut cursor = Cursor { tokens, at };
        let mut question = clause(&mut cursor)?;
        let (mut members, mut joints) = (vec![question.asks.clone()], Vec::new());
        let next = |cursor: &mut Cursor| {
            let is_or = cursor.take_from(&[("or|, or", true), ("and|, and|but|, but", false)])?;
            clause(cursor).filter(|next| !next.is_asked).map(|next| (is_or, next.asks))
        };
        // What a die needs is never one goal among others.
        while !matches!(members[0], Formula::Part(Ask::EachDie(_))) && members.len() < MOST_CLAUSES {
            let Some((is_or, asks)) = cursor.attempt(next) else { break };
            // Speech has no rule for how far a `not` reaches, or for `and` beside `or`. `A 6 and a 6` is two dice.
            let is_in_doubt = is_or && members.iter().any(|member| matches!(member, Formula::Not(_)));
            if is_in_doubt || joints.contains(&!is_or) || members.contains(&asks) {
                return None;
            }
            members.push(asks);
            joints.push(is_or);
        }
        question.asks = if joints.contains(&true) { Formula::any(members) } else { Formula::all(members) };
        Some((question, cursor.at))
    }
}

fn clause(cursor: &mut Cursor) -> Option<Question> {
    let (start, mut leads) = (cursor.at, Vec::new());
    let (ask, usual_dice) = loop {
        if let Some(found) = cursor.attempt(named_roll) {
            break (found.0, Some(found.1));
        }
        if let Some(ask) = cursor.attempt(|cursor| ask(cursor, &leads)) {
            break (
                ask,
                cursor.tokens[start..cursor.at].iter().any(|token| token.is_any(&["both", "neither"])).then_some(2),
            );
        }
        if leads.len() == LONGEST_LEAD {
            return None;
        }
        leads.push(cursor.take_from(LEADS)?);
    };
    let asks = match leads.iter().filter(|lead| **lead == Lead::Not).count() {
        0 => Formula::Part(ask),
        1 => Formula::Part(ask).negated(),
        _ => return None,
    };
    Some(Question { asks, is_asked: leads.contains(&Lead::Chance), is_needed: leads.contains(&Lead::Need), usual_dice })
}

fn ask(cursor: &mut Cursor, leads: &[Lead]) -> Option<Ask> {
    if leads.contains(&Lead::HitsOn) || leads.contains(&Lead::Counting) {
        let values = Values::read(cursor).filter(|_| !cursor.sees(SUCCESSES) && !cursor.sees("die|dice"))?;
        return Some(Ask::EachDie(if leads.contains(&Lead::HitsOn) { values.or_more() } else { values }));
    }
    // `A single 6` and `one pair` may mean no more than one.
    let sees_single = |from: Cursor| from.sees("a 1") && from.ahead(2).sees_number();
    let is_single = sees_single(*cursor) || cursor.behind().is_some_and(sees_single);
    if (is_single && !leads.contains(&Lead::Not)) || cursor.sees("1 pair") {
        return None;
    }
    let mut found = None;
    if !leads.contains(&Lead::Total) {
        found = cursor.attempt(|cursor| pattern(cursor, leads.contains(&Lead::Chance)));
        found = found.or_else(|| cursor.attempt(showing)).or_else(|| cursor.attempt(counted));
    }
    found.or_else(|| values(cursor, leads))
}

/// A roll with a name of its own, and how many dice it is of.
fn named_roll(cursor: &mut Cursor) -> Option<(Ask, i64)> {
    cursor.take("a");
    if cursor.take("yahtzee") {
        return Some((Ask::Pattern("5 of a kind".to_owned()), 5));
    }
    let face = cursor.take_from(&[("snake eyes", 1), ("boxcars", 6)])?;
    Some((Ask::Showing(Count::Of(Values::of(Relation::AtLeast, 2)), Values::of(Relation::Exactly, face)), 2))
}

/// A bare number is at least so many, but before `dice` it is the roll itself.
fn count(cursor: &mut Cursor) -> Option<Count> {
    let words = [
        ("no|none|neither die|neither of them|neither of the dice", Some((Relation::Exactly, 0))),
        ("any|either die|either of them|either of the dice", Some((Relation::AtLeast, 1))),
        ("all|both|every|each die", None),
    ];
    if let Some(word) = cursor.attempt(|cursor| cursor.take_from(&words).filter(|_| !cursor.ahead(1).sees("than"))) {
        return Some(word.map_or(Count::All, |(relation, number)| Count::Of(Values::of(relation, number))));
    }
    let values = Values::read(cursor)?;
    let is_one = values.as_comparison().is_some_and(|only| only.number == 1);
    let is_count = !values.is_plural && (!values.has_article || is_one) && values.comparisons().is_some();
    (is_count && !(values.is_bare && cursor.sees("die|dice"))).then(|| Count::Of(values.or_more()))
}

/// `at least two 6s`, `none of them is a 1 or a 5`, `double 6`.
fn showing(cursor: &mut Cursor) -> Option<Ask> {
    let sets = [("double|a double|pair of|a pair of", 2), ("triple|a triple", 3)];
    let set = cursor.take_from(&sets).map(|size| Count::Of(Values::of(Relation::AtLeast, size)));
    let (is_set, count) = (set.is_some(), set.or_else(|| count(cursor))?);
    let before_links = cursor.at;
    cursor.take_all(LINKS);
    let is_linked = cursor.at > before_links;
    let faces = Values::read(cursor).filter(|_| !cursor.sees("die|dice|times|of a kind") && !cursor.sees(SUCCESSES))?;
    // In `4+ 3 or more`, the first is no count.
    let is_single = match &count {
        Count::Of(values) => values.as_comparison().is_some_and(|only| only.number <= 1),
        Count::All => true,
    };
    // `A pair of 4s or better` is two alike, and not any two that are so high.
    let is_plain = if is_set { faces.is_bare } else { faces.is_plural || is_linked || is_single };
    is_plain.then_some(Ask::Showing(count, faces))
}

/// `3 or more hits`, `at least once`, `on any of`.
fn counted(cursor: &mut Cursor) -> Option<Ask> {
    if cursor.take("nothing") {
        return Some(Ask::Successes(Count::Of(Values::of(Relation::Exactly, 0))));
    }
    if cursor.take("each of") {
        return Some(Ask::Dice(Count::All));
    }
    if cursor.take("a hit|a success") {
        return (!cursor.sees("on")).then(|| Ask::Successes(Count::Of(Values::of(Relation::AtLeast, 1))));
    }
    let follows_on = cursor.take("on");
    let start = *cursor;
    let count = count(cursor)?;
    let is_one_token = cursor.at == start.at + 1;
    let (is_bare, is_word) = (is_one_token && start.sees_number(), is_one_token && !start.sees_number());
    let names_times = cursor.follows("once|twice") || (!is_bare && cursor.take("times"));
    let names_dice = cursor.take("of them|of the dice|die|dice");
    if cursor.take(SUCCESSES) {
        // In `each die hits on 4`, the hits are not being counted.
        let names_face = cursor.sees("on") && cursor.ahead(1).sees_number() && !cursor.ahead(2).sees("d|dice");
        return (!names_face).then_some(Ask::Successes(count));
    }
    let is_worded = start.sees("at least|at most|exactly");
    let is_of_dice = names_times
        || names_dice
        || cursor.take("of")
        || (follows_on && (is_word || is_worded))
        || (is_word && cursor.sees_number());
    is_of_dice.then_some(Ask::Dice(count))
}

fn values(cursor: &mut Cursor, leads: &[Lead]) -> Option<Ask> {
    let follows_on = cursor.follows("on");
    let mut values =
        Values::read(cursor).filter(|_| !cursor.sees("die|dice|times|attack|attacks|hp|ac|again|reroll|rerolls"))?;
    if cursor.take("is a success|is a hit|succeeds|each")
        || (values.is_plural && cursor.take("to hit|hit|succeed|are hits|are successes"))
    {
        return Some(Ask::EachDie(values.or_more()));
    }
    if values.is_plural {
        // `on 4s` is 4 or more.
        let is_needed = leads.contains(&Lead::Need) || follows_on;
        let is_test = (is_needed || !values.is_bare) && !leads.contains(&Lead::Chance);
        return is_test.then(|| Ask::EachDie(values.or_more()));
    }
    let is_led = leads.iter().any(|lead| *lead != Lead::Nothing) || (!leads.is_empty() && !cursor.sees("damage|dmg"));
    if values.is_bare && !values.has_article && !is_led && !cursor.sees("on|with|from|or") {
        return None;
    }
    if leads.contains(&Lead::Need) {
        values = values.or_more();
    }
    let is_total = cursor.take("total|sum|in total|damage|dmg") || leads.contains(&Lead::Total);
    Some(if is_total { Ask::Total(values) } else { Ask::Values(values) })
}
