//! A named squadron's own ability.

use super::attacker::AttackerSheet;
use super::target::TargetSheet;
use crate::games::armada::data::aces::{Printed, card_named, printed_on};
use crate::games::armada::data::cards::{Card, Oddity};
use crate::games::armada::data::units::UnitCard;
use crate::games::armada::rules::Target;
use crate::line::first_spelling;

/// Those that `unit` has without a word for them, unless the `typed` cards already stand for them.
pub fn standing_cards(unit: Option<&UnitCard>, typed: &[&'static Card]) -> Vec<&'static Card> {
    let is_typed = |own: &Card| {
        let is_keyans = own.name == "Keyan's ability";
        typed.iter().any(|card| std::ptr::eq(*card, own) || (is_keyans && card.is(Oddity::IsBomber)))
    };
    let own = unit.into_iter().flat_map(printed_on).filter_map(Printed::standing_card);
    own.filter(|own| !is_typed(own)).collect()
}

/// What an attack leaves out of its squadron's ability. A list says that for itself, but for a caveat.
pub fn left_out(attacker: &AttackerSheet, typed: &[&'static Card], defender: (&Target, TargetSheet)) -> Option<String> {
    let unit = attacker.unit?;
    let applies = |card: &str| attacker.clauses_of(card_named(card), defender).next().is_some();
    printed_on(unit).find_map(|printed| match printed {
        Printed::Partly { card, caveat } if !applies(card) => Some(caveat.to_owned()),
        _ if attacker.is_listed => None,
        Printed::Given { card, when, .. } if applies(card) && typed.iter().all(|other| other.name != card) => {
            Some(format!("Add `{}` if {when}.", first_spelling(card_named(card).spellings)))
        }
        Printed::Uncounted => uncounted(unit),
        _ => None,
    })
}

pub fn uncounted(unit: &UnitCard) -> Option<String> {
    let is_uncounted = printed_on(unit).any(|printed| matches!(printed, Printed::Uncounted));
    is_uncounted.then(|| format!("The ability of {} is not counted.", unit.name))
}
