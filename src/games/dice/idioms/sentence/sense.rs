//! Settles what a sentence's numbers are about, now that its dice are known.
//!
//! `a 6 or an 8 on two dice` is a total, as no face is an 8. `a 6 on five dice` is a face, and `6 dice 5+` says which
//! dice to count. Where two senses are as likely, neither is taken.

use super::ask::{Ask, Count};
use super::doubts::Doubts;
use super::question::Question;
use super::side::Side;
use super::values::Values;
use crate::line::{Formula, Relation};

#[derive(Clone, Copy, PartialEq)]
pub enum Sense {
    Total,
    /// At least one die shows it.
    AnyDie,
    /// It makes a die a success.
    EachDie,
}

/// The senses that some values may have, the likeliest first, and whether they are as likely.
type Senses = (&'static [Sense], bool);

const TOTAL: Senses = (&[Sense::Total], false);
const ANY_DIE: Senses = (&[Sense::AnyDie], false);
const TOSS_UP: Senses = (&[Sense::Total, Sense::AnyDie], true);
const NONE: Senses = (&[], false);

/// Takes out the question that says what a die needs: the `5+` of `5+, chance of 3 hits`.
pub fn take_test(questions: &mut Vec<Question>, side: &Side, says_total: bool) -> Option<Values> {
    if questions.len() != 2 || side.counts() || side.selects() {
        return None;
    }
    let (place, test) = [(0, 1), (1, 0)].into_iter().find_map(|(place, other): (usize, usize)| {
        let Ask::Values(test) = questions[place].only_ask()? else { return None };
        // In `on a 4, 3 hits`, a 5 may hit too.
        let is_plain = test.faces_named().is_none_or(|faces| faces.len() > 1 || faces.first().copied() == side.sides());
        let suits = |ask: &&Ask| match ask {
            Ask::Dice(_) => true,
            Ask::Successes(_) | Ask::Failures(_) => is_plain,
            Ask::Values(_) => is_plain && !questions[place].leads.is_asked && !says_total && side.count() > 2,
            _ => false,
        };
        questions[other].asks.parts().iter().all(suits).then(|| (place, test.clone()))
    })?;
    questions.remove(place);
    Some(test)
}

/// `question`, with one sense for all of its unsaid values. `said` is the one that other words give them.
pub fn settled(question: &Question, side: &Side, said: Option<Sense>, doubts: &mut Doubts) -> Option<Formula<Ask>> {
    let unsaid: Vec<&Values> = question
        .asks
        .parts()
        .into_iter()
        .filter_map(|ask| if let Ask::Values(values) = ask { Some(values) } else { None })
        .collect();
    let is_asked = question.leads.is_asked || !matches!(question.asks, Formula::Part(_));
    let each: Vec<Senses> =
        unsaid.iter().map(|values| senses(values, is_asked, question.leads.is_needed, side, said)).collect();
    let mut shared = each.first().unwrap_or(&TOTAL).0.to_vec();
    shared.retain(|sense| each.iter().all(|(senses, _)| senses.contains(sense)));
    // No total is both a 5 and a 6, or both odd and even.
    let is_one_kind = |values: &&&Values| values.faces_named().is_some() || values.comparisons().is_none();
    let are_all_wanted = question.asks.wanted_parts().iter().all(|(_, is_wanted)| *is_wanted);
    if matches!(question.asks, Formula::All(_)) && are_all_wanted && unsaid.iter().filter(is_one_kind).count() > 1 {
        shared.retain(|sense| *sense != Sense::Total);
    }
    let sense = match shared[..] {
        [] => return None,
        [only] => only,
        [first, second, ..] if each.iter().any(|(_, is_toss_up)| *is_toss_up) => doubts.toss_up(first, second),
        [Sense::Total, second, ..] => doubts.likelier(Sense::Total, second, "The number is taken for the total."),
        [first, second, ..] => doubts.likelier(first, second, "The number is taken for a face, and not for the total."),
    };
    Some(question.asks.map(&|ask| match (ask, sense) {
        (Ask::Values(values), Sense::Total) => Ask::Total(values.clone()),
        (Ask::Values(values), Sense::AnyDie) => Ask::Showing(Count::at_least(1), values.clone()),
        (Ask::Values(values), Sense::EachDie) => Ask::EachDie(values.clone()),
        (other, _) => other.clone(),
    }))
}

fn senses(values: &Values, is_asked: bool, is_needed: bool, side: &Side, said: Option<Sense>) -> Senses {
    let dice = side.count();
    if values.is_plural && dice > 1 {
        // `Chance of 6s` may want one, or all.
        return if is_asked { NONE } else { (&[Sense::EachDie], false) };
    }
    let Some(sides) = side.sides().filter(|_| !side.selects() && !side.counts() && said != Some(Sense::Total)) else {
        return TOTAL;
    };
    // A total that is always met, or never, is not what was meant.
    let may_be_total = values.tell_apart(dice, dice.saturating_mul(sides));
    if dice == 1 || !values.are_faces_of(sides) {
        let is_plain = side.is_lone() && side.pools().all(|dice| dice.modifiers.is_empty());
        return if (side.is_assumed() && is_plain && !may_be_total) || (side.is_in_turn && !may_be_total) {
            NONE
        } else {
            TOTAL
        };
    }
    if side.is_in_turn || said == Some(Sense::AnyDie) {
        return ANY_DIE;
    }
    if values.comparisons().is_none() {
        return TOTAL;
    }
    let is_exact = values.faces_named().is_some();
    if !side.is_lone() {
        return if is_exact && values.has_article && side.sum.bonus == 0 { TOSS_UP } else { TOTAL };
    }
    let is_low = values.as_comparison().is_some_and(|it| matches!(it.relation, Relation::Below | Relation::AtMost));
    let is_wanted = is_asked || is_exact || (is_needed && values.holds(sides) && !values.holds(sides - 1));
    match (may_be_total, dice) {
        (true, 2) if is_exact && values.holds(sides) => TOSS_UP,
        (true, 2) => (&[Sense::Total, Sense::AnyDie], false),
        (true, 3) if is_low && !values.has_article => (&[Sense::Total, Sense::AnyDie], false),
        (true, 3) if !values.holds(sides) => TOSS_UP,
        (true, _) if values.has_article && is_wanted => (&[Sense::AnyDie, Sense::Total], false),
        (false, _) if values.has_article && is_wanted => ANY_DIE,
        _ if values.has_article => (&[Sense::AnyDie, Sense::EachDie], true),
        (true, _) if !is_asked && !is_exact && !values.is_bare => (&[Sense::EachDie, Sense::Total], false),
        (false, _) if !is_asked && !is_exact && !values.is_bare => (&[Sense::EachDie], false),
        (true, _) => TOSS_UP,
        // `chance of 2+ on 3 dice` is about some game's hits.
        (false, _) => NONE,
    }
}
