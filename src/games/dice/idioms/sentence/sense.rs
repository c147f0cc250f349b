//! Settles what a sentence's numbers are about, now that its dice are known.
//!
//! `a 6 or an 8 on two dice` is a total, as no face is an 8. `a 6 on five dice` is a face, and `6 dice 5+` says which
//! dice to count. Where two senses are as likely, neither is taken.

use super::ask::{Ask, Count};
use super::question::Question;
use super::roll::Roll;
use super::values::Values;
use super::writing;
use crate::line::{Formula, Relation};

/// In the manual's words.
#[derive(Default)]
pub struct Settled {
    /// The tests by which the pool is to be counted.
    pub counting: Option<String>,
    pub goal: Option<String>,
    /// Whether more successes could lose the goal.
    pub may_want_fewer: bool,
    /// Whether the goal is about faces, and not about a total or successes.
    pub is_about_faces: bool,
    pub is_toss_up: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Sense {
    Total,
    /// At least one die shows it.
    AnyDie,
    /// It makes a die a success.
    EachDie,
}

/// The senses that some values may have, the likeliest first, and whether they are as likely.
type Senses = (&'static [Sense], bool);

const TOTAL: Senses = (&[Sense::Total], false);
const TOSS_UP: Senses = (&[Sense::Total, Sense::AnyDie], true);
const NONE: Senses = (&[], false);

/// `choice` is 0 for the likeliest sense, and 1 for the next.
pub fn settle(questions: &[&Question], mut roll: Roll, choice: usize) -> Option<Settled> {
    let (mut questions, mut settled) = (questions.to_vec(), Settled::default());
    // The `all` of `all 4 dice are different` is said again by `different`.
    if questions.iter().any(|it| matches!(it.asks, Formula::Part(Ask::AllSame | Ask::AllDifferent))) {
        questions.retain(|it| it.asks != Formula::Part(Ask::Dice(Count::All)));
    }
    if let Some((place, test)) = test_of_each_die(&questions, roll) {
        settled.counting = Some(writing::counting(test, roll)?);
        questions.remove(place);
        roll.counts = true;
    }
    let question = match questions[..] {
        [] => return (choice == 0).then_some(settled),
        [only] => only,
        _ => return None,
    };
    // In `20 dice 3+ 4+`, the second number is a further roll.
    let is_unsaid = question.asks.parts().iter().any(|ask| matches!(ask, Ask::Values(_)));
    if roll.counts && is_unsaid && !question.is_asked && !question.is_needed {
        return None;
    }
    let (senses, is_toss_up) = senses_of_all(question, roll);
    let sense = *senses.get(choice)?;
    let asks = question.asks.map(&|ask| sensed(ask, sense));
    settled.is_toss_up = is_toss_up;
    settled.is_about_faces = asks
        .parts()
        .iter()
        .any(|ask| matches!(ask, Ask::Showing(..) | Ask::AllSame | Ask::AllDifferent | Ask::Pattern(_)));
    settled.may_want_fewer = !writing::wants_more(&asks);
    if let Formula::Part(Ask::EachDie(test)) = &asks {
        return Some(Settled { counting: Some(writing::counting(test, roll)?), may_want_fewer: false, ..settled });
    }
    // One kind of face is counted as successes are, which any pool allows.
    if let [(Ask::Showing(count, faces), is_wanted)] = asks.wanted_parts()[..]
        && let Some(counting) = writing::counting(faces, roll)
    {
        let successes = Formula::Part(Ask::Successes(count.clone()));
        let asks = if is_wanted { successes } else { successes.negated() };
        return Some(Settled {
            counting: Some(counting),
            goal: Some(writing::goal(&asks, Roll { counts: true, ..roll })?),
            ..settled
        });
    }
    Some(Settled { goal: Some(writing::goal(&asks, roll)?), ..settled })
}

/// The question that says what a die needs, with its place: `hitting on 5+`, or the `5+` of `5+, chance of 3 hits`.
fn test_of_each_die<'a>(questions: &[&'a Question], roll: Roll) -> Option<(usize, &'a Values)> {
    let only_ask = |place: usize| if let Formula::Part(ask) = &questions[place].asks { Some(ask) } else { None };
    for place in 0..questions.len() {
        if let Some(Ask::EachDie(test)) = only_ask(place) {
            return Some((place, test));
        }
    }
    if questions.len() != 2 || roll.counts || roll.selects {
        return None;
    }
    [(0, 1), (1, 0)].into_iter().find_map(|(place, other)| {
        let Ask::Values(test) = only_ask(place)? else { return None };
        // In `on a 4, 3 hits`, a 5 may hit too.
        let is_plain = test.faces_named().is_none_or(|faces| faces.len() > 1 || faces.first().copied() == roll.sides);
        let suits = |ask: &&Ask| match ask {
            Ask::Dice(_) => true,
            Ask::Successes(_) => is_plain,
            Ask::Values(_) => is_plain && !questions[place].is_asked && !roll.says_total && roll.dice > 2,
            _ => false,
        };
        questions[other].asks.parts().iter().all(suits).then_some((place, test))
    })
}

fn sensed(ask: &Ask, sense: Sense) -> Ask {
    match (ask, sense) {
        (Ask::Values(values), Sense::Total) => Ask::Total(values.clone()),
        (Ask::Values(values), Sense::AnyDie) => {
            Ask::Showing(Count::Of(Values::of(Relation::AtLeast, 1)), values.clone())
        }
        (Ask::Values(values), Sense::EachDie) => Ask::EachDie(values.clone()),
        (other, _) => other.clone(),
    }
}

/// All the unsaid values of one question have one sense.
fn senses_of_all(question: &Question, roll: Roll) -> (Vec<Sense>, bool) {
    let unsaid = question
        .asks
        .parts()
        .into_iter()
        .filter_map(|ask| if let Ask::Values(values) = ask { Some(values) } else { None });
    let unsaid: Vec<&Values> = unsaid.collect();
    let is_asked = question.is_asked || !matches!(question.asks, Formula::Part(_));
    let each: Vec<Senses> = unsaid.iter().map(|values| senses(values, is_asked, roll)).collect();
    let mut shared = each.first().unwrap_or(&TOTAL).0.to_vec();
    shared.retain(|sense| each.iter().all(|(senses, _)| senses.contains(sense)));
    // No total is both a 5 and a 6, or both odd and even.
    let is_one_kind = |values: &&&Values| values.faces_named().is_some() || values.comparisons().is_none();
    if matches!(question.asks, Formula::All(_)) && unsaid.iter().filter(is_one_kind).count() > 1 {
        shared.retain(|sense| *sense != Sense::Total);
    }
    (shared, each.iter().any(|(_, is_toss_up)| *is_toss_up))
}

fn senses(values: &Values, is_asked: bool, roll: Roll) -> Senses {
    let (Some(sides), Some(tests)) = (roll.sides, values.comparisons()) else {
        return if roll.is_in_turn && !roll.says_total { NONE } else { TOTAL };
    };
    if roll.selects || roll.counts || roll.says_total {
        return TOTAL;
    }
    // A total that is always met, or never, is not what was meant.
    let may_be_total = tells_apart(values, roll.dice, roll.dice.saturating_mul(sides));
    let may_be_face = tests.iter().all(|test| (1..=sides).contains(&test.number)) && tells_apart(values, 1, sides);
    if roll.dice == 1 || !may_be_face {
        return if roll.is_assumed && roll.is_lone && !may_be_total { NONE } else { TOTAL };
    }
    let is_exact = values.faces_named().is_some();
    if !roll.is_lone {
        return if is_exact && values.has_article { TOSS_UP } else { TOTAL };
    }
    match (may_be_total && !roll.is_in_turn, roll.dice) {
        (true, 2) if is_exact && values.holds(sides) => TOSS_UP,
        (true, 2) => (&[Sense::Total, Sense::AnyDie], false),
        (true, 3) if !values.holds(sides) => TOSS_UP,
        (true, _) if values.has_article && (is_asked || is_exact) => (&[Sense::AnyDie, Sense::Total], false),
        (false, _) if (values.has_article || roll.is_in_turn) && (is_asked || is_exact) => (&[Sense::AnyDie], false),
        _ if values.has_article => (&[Sense::AnyDie, Sense::EachDie], true),
        (true, _) if !is_asked && !is_exact && !values.is_bare => (&[Sense::EachDie, Sense::Total], false),
        (false, _) if !is_asked && !is_exact && !values.is_bare => (&[Sense::EachDie], false),
        (true, _) => TOSS_UP,
        // `chance of 2+ on 3 dice` is about some game's hits.
        (false, _) => NONE,
    }
}

/// Whether `values` hold for some numbers from `lowest` to `highest`, and not for others.
fn tells_apart(values: &Values, lowest: i64, highest: i64) -> bool {
    let edges = values.comparisons().into_iter().flatten().flat_map(|test| test.number - 1..=test.number + 1);
    edges
        .map(|number| number.clamp(lowest, highest.max(lowest)))
        .any(|number| values.holds(number) != values.holds(lowest))
}
