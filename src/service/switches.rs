//! The facts and the abilities that could change an answer about a list's unit, each with what it is worth.

use std::collections::HashSet;
use std::rc::Rc;

use super::problem::Problem;
use crate::engine::Suspects;
use crate::exact::{Budget, MILLISECOND};
use crate::games::{datasheet_of, game_of};
use crate::line::{Cause, Part, Word};
use crate::muster::{Lever, melee_words, with_pick};
use crate::query::{Element, Query, Section};
use crate::read::{Library, Reader, RefusedLine};
use crate::report::number::capitalised;
use crate::report::{Length, Odds, SwitchOffer};
use crate::units::ability::Role;
use crate::units::{ADJUSTMENT, Pick};

/// As many as a menu holds.
const MOST_SWITCHES: usize = 25;
/// For them all. Those that it does not stretch to are offered with no figure.
const MOST_WORK: u64 = 300 * MILLISECOND;

/// Opens the name of a switch of the target.
pub(super) const TARGETS: &str = "Target: ";

/// One change to a question, and what to call it.
pub(super) struct Flip {
    pub label: String,
    /// The side that it is said of.
    pub role: Role,
    pub query: Query,
}

/// Those that change the answer to `problem`, whose odds are `own`. The largest change is first.
pub(super) fn weighed(problem: &Problem, own: &Odds, length: Length, budget: &Budget) -> Vec<SwitchOffer> {
    let flips = flips(&problem.reading.query, &problem.roll_call.levers);
    let offers = budget.within(MOST_WORK, || offers(problem, own, flips, length, budget));
    let mut offers = Vec::from_iter(offers.into_iter().map(|(_, offer)| offer));
    offers.sort_by_key(|offer| std::cmp::Reverse(offer.change.as_ref().map(|change| change.size())));
    offers.truncate(MOST_SWITCHES);
    offers
}

/// Those of `flips` that change the answer, or that there is no time for.
pub(super) fn offers(
    problem: &Problem,
    own: &Odds,
    flips: Vec<Flip>,
    length: Length,
    budget: &Budget,
) -> Vec<(Role, SwitchOffer)> {
    let offer = |Flip { label, role, query }| {
        let reading = Rc::new(problem.reading.edited(query));
        let change = Problem::at(&reading, &[], Suspects::NONE, budget).and_then(|other| {
            let is_same = (problem.is_same_as)(&other.lineup);
            Ok(if is_same { None } else { Some(own.change_to(&other.odds(budget)?, length)) })
        });
        let change = match change {
            Ok(Some(change)) if !change.is_none() => Some(change),
            Err(refusal) if refusal.cause == Cause::OverBudget => None,
            _ => return None,
        };
        Some((role, SwitchOffer { label, line: reading.query.to_string(), change }))
    };
    flips.into_iter().filter_map(offer).collect()
}

/// The line that the switch with that `key` makes of `line`.
pub fn switched(line: &str, key: &str, library: &Library, budget: &Budget) -> Result<Option<String>, RefusedLine> {
    let problem = Problem::single(line, Reader { library, budget })?;
    let lines = flips(&problem.reading.query, &problem.roll_call.levers).into_iter().map(|flip| flip.query.to_string());
    Ok(lines.into_iter().find(|line| SwitchOffer::key_of(line) == key))
}

pub(super) fn flips(query: &Query, levers: &[Lever]) -> Vec<Flip> {
    if !query.has_units() {
        return Vec::new();
    }
    let abilities =
        levers.iter().filter(|lever| lever.name != ADJUSTMENT).filter_map(|lever| pulled(query, lever, levers));
    let mut lines = HashSet::new();
    abilities.chain(facts(query)).chain(swaps(query)).filter(|flip| lines.insert(flip.query.to_string())).collect()
}

/// What the line says of an ability is taken back, and what it does not say is said.
fn pulled(query: &Query, lever: &Lever, all: &[Lever]) -> Option<Flip> {
    let mut query = query.clone();
    let mut is_on = None;
    for unit in query.units_mut().into_iter().filter(|unit| unit.span == lever.span) {
        match unit.switches.iter().position(|switch| switch.name == lever.name) {
            Some(said) => is_on = Some(!unit.switches.remove(said).is_on),
            None => {
                unit.set_switch(&lever.name, !lever.is_on);
                is_on = Some(!lever.is_on);
            }
        }
    }
    let whose = if lever.role == Role::Target { TARGETS } else { "" };
    let is_partly_on = all.iter().any(|other| other.is_on && (other.span, &other.name) == (lever.span, &lever.name));
    let (opening, ending) = match is_on? {
        false => ("No ", ""),
        true => ("", if is_partly_on { " in full" } else { "" }),
    };
    Some(Flip { label: format!("{whose}{opening}{}{ending}", lever.name), role: lever.role, query })
}

/// The other weapons and wargear of a catalogue's unit that attacks alone.
fn swaps(query: &Query) -> Vec<Flip> {
    let [attack] = &query.attacks[..] else { return Vec::new() };
    let unit = attack.section.unit().filter(|unit| unit.picks.iter().all(|pick| matches!(pick, Pick::Swap(_))));
    let names = unit.into_iter().flat_map(|unit| unit.unit.stored().on_offer.iter().flatten());
    // Where an option is a model that joins, its weapon is only another name for it.
    let entry = unit.and_then(|unit| unit.unit.list.origin.as_ref()).map(|origin| &origin.entry);
    let names = names.filter(|name| entry.is_some_and(|it| !it.options.adds_models || it.kit.has_part(name)));
    let flip = |name: &String| Flip {
        label: format!("Swap in {name}"),
        role: Role::Attacker,
        query: with_pick(query, Pick::Swap(name.clone())),
    };
    names.take(MOST_SWITCHES).map(flip).collect()
}

fn facts(query: &Query) -> Vec<Flip> {
    let Some(sheet) = datasheet_of(game_of(query.dialect)) else { return Vec::new() };
    let says = |part: Part, test: &dyn Fn(&Word) -> bool| {
        query.sections().any(|(own, section)| own == part && section.words().any(test))
    };
    let take_out = |section: &mut Section, words: &[Word]| {
        section.elements.retain(|it| it.word().is_none_or(|word| !words.contains(word)))
    };
    let (mut flips, melee) = (Vec::new(), melee_words(game_of(query.dialect)));
    for pair @ [assumed, other] in sheet.facts() {
        if sheet.reach.as_ref().is_some_and(|it| it.range == *pair)
            && says(Part::Attack, &|word| sheet.is_distance(word))
        {
            continue;
        }
        let (mut query, is_said) = (query.clone(), says(Part::Attack, &|word| word == other));
        for attack in &mut query.attacks {
            // A unit that was only said to charge still fights.
            let fights = attack.section.words().any(|word| pair.contains(word) && melee.contains(word));
            take_out(&mut attack.section, pair);
            attack.section.elements.extend(melee.first().filter(|_| fights).cloned().map(Element::Word));
            attack.section.elements.extend((!is_said).then(|| Element::Word(other.clone())));
        }
        flips.push(Flip {
            label: capitalised(&if is_said { assumed } else { other }.to_string()),
            role: Role::Attacker,
            query,
        });
    }
    let (mut query, has_cover) = (query.clone(), says(Part::Target, &|word| *word == sheet.cover));
    if let Some(target) = &mut query.target {
        take_out(target, std::slice::from_ref(&sheet.cover));
        target.elements.extend((!has_cover).then(|| Element::Word(sheet.cover.clone())));
        flips.push(Flip {
            label: format!("{TARGETS}{}", if has_cover { "No cover" } else { "Cover" }),
            role: Role::Target,
            query,
        });
    }
    flips
}
