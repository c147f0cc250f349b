//! Gives a list's units their stats from a catalogue.

use std::cmp::Reverse;

use super::listed::{Order, OrderedUnit};
use super::loadout::Fitter;
use crate::exact::{Budget, MILLISECOND};
use crate::line::{Cause, Refusal, lex, quote};
use crate::lists::document::MAX_UNITS;
use crate::report::number::listed;
use crate::units::catalogue::{Catalogue, Extra};
use crate::units::kit::at_most;
use crate::units::names;
use crate::units::stored::{Army, Unit};

const MOST_ITEMS: usize = 200;
const MOST_REMARKS: usize = 200;
const MOST_CANDIDATES: usize = 12;
/// Matching one name against a unit's parts.
const ITEM_WORK: u64 = MILLISECOND;
/// Builders write these before or after a name, where the catalogue has the last.
const SEASONS: [(&str, &str); 4] = [
    ("Scourge of Ghyran", "Scourge of Ghyran"),
    ("Scourge of Aqshy", "Scourge of Aqshy"),
    ("[SoG]", "Scourge of Ghyran"),
    ("[SoA]", "Scourge of Aqshy"),
];

pub struct Filled {
    pub army: Army,
    /// What was not found, and what was assumed, as sentences.
    pub notes: Vec<String>,
    /// How many of its units were found, and how many of those cost what the catalogue says.
    pub fit: (usize, usize),
}

pub fn fill(order: &Order, catalogue: &Catalogue, budget: &Budget) -> Result<Filled, Refusal> {
    at_most(MAX_UNITS, order.units.len(), "units")?;
    let candidates: Vec<Vec<usize>> = order.units.iter().map(|unit| candidates(&unit.item.name, catalogue)).collect();
    let factions = faction_scores(order, &candidates, catalogue);
    let (mut army, mut notes, mut fit) = (Army::default(), Vec::new(), (0, 0));
    let (mut bodyguards, mut unfound) = (Vec::new(), Vec::new());
    for (ordered, candidates) in order.units.iter().zip(&candidates) {
        let items = ordered.item.descendants();
        at_most(MOST_ITEMS, items.len(), "rows in one unit")?;
        budget
            .spend(items.len() + candidates.len(), ITEM_WORK)
            .map_err(|_| Cause::PastLimit.because("The list would take too long to read.", "Import a smaller one."))?;
        let name = &ordered.item.name;
        let Some(place) = likeliest(ordered, candidates, &factions, catalogue) else {
            unfound.extend((!unfound.contains(&quote(name))).then(|| quote(name)));
            let models = ordered.item.count.unwrap_or(1);
            let ignored = vec!["its stats, which the catalogue lacks".to_owned()];
            army.units.push(Unit { name: name.clone(), points: ordered.points, models, ignored, ..Unit::default() });
            bodyguards.push(Vec::new());
            continue;
        };
        let mut fitter = Fitter::new(catalogue.entry(place)?, catalogue);
        let loadout = match order.names_every_weapon {
            true => fitter.as_listed(&ordered.item),
            false => fitter.with_options(ordered.item.count, &items),
        };
        let Fitter { entry, unfound: lacked, mut assumptions, .. } = fitter;
        let mut unit = entry.kit.assembled(&loadout)?;
        let usual = entry.outfit(Some(unit.models), &[]).loadout.points;
        fit = (fit.0 + 1, fit.1 + usize::from(usual == ordered.points));
        if names::stems(&unit.name) != names::stems(&as_catalogued(name)) {
            assumptions.insert(0, format!("is taken as {}", quote(&unit.name)));
        }
        lacked.iter().for_each(|name| unit.ignore(format!("{name} (not in the catalogue)")));
        let lacks =
            (!lacked.is_empty()).then(|| format!("has {}, which I did not find", listed(lacked.iter().map(quote))));
        for note in assumptions.into_iter().chain(lacks).map(|it| format!("{} {it}.", quote(name))) {
            notes.extend((!notes.contains(&note)).then_some(note));
        }
        for rule in entry.rules {
            army.abilities.extend((!army.abilities.contains(&rule)).then_some(rule));
        }
        // A unit of a bundle has no price of its own, and a list with no prices has the catalogue's.
        let points = ordered.points.or(loadout.points.filter(|_| order.units.iter().all(|unit| unit.points.is_none())));
        army.units.push(Unit { name: name.clone(), points, ..unit });
        bodyguards.push(entry.kit.bodyguards);
    }
    if !unfound.is_empty() {
        notes.insert(0, format!("I found no stats for {}.", listed(unfound)));
    }
    notes.extend(shortfall(order));
    names::give_handles(&mut army.units);
    names::give_bodyguards(&mut army.units, &bodyguards);
    for (leader, ordered) in order.units.iter().enumerate() {
        let handle = army.units[leader].handle.clone();
        ordered
            .leads
            .into_iter()
            .filter(|led| *led != leader)
            .for_each(|led| army.units[led].led_by.push(handle.clone()));
    }
    add_rules(&mut army, order, catalogue);
    let (title, game) = (order.title.clone(), catalogue.contents.game.clone());
    Ok(Filled { army: Army { title, game, stats_from: catalogue.source(), ..army }, notes, fit })
}

/// `name` in the order in which a catalogue has its words.
fn as_catalogued(name: &str) -> String {
    let name = name.replace("[Legends]", "");
    match SEASONS.iter().find(|(sign, _)| name.contains(sign)) {
        Some((sign, season)) => format!("{} {season}", name.replace(sign, "")),
        None => name,
    }
}

/// The places of the units that are called `name`, or else of those whose names have it in them.
fn candidates(name: &str, catalogue: &Catalogue) -> Vec<usize> {
    let name = as_catalogued(name);
    let mut found = catalogue.called(&name, 0);
    if found.is_empty() {
        let tokens = lex(&names::stems(&name).join(" ")).map(|lexed| lexed.tokens).unwrap_or_default();
        found = if tokens.is_empty() { Vec::new() } else { catalogue.named_at(&tokens, 0) };
        found.retain(|it| it.end == tokens.len());
    }
    found.retain(|it| catalogue.contents.headings[it.place].whose.is_none());
    let is_partial = found.first().is_some_and(|first| first.distance.is_partial);
    found.iter().filter(|it| it.distance.is_partial == is_partial).take(MOST_CANDIDATES).map(|it| it.place).collect()
}

/// For each faction: whether the list names it, and how many of its units that faction has.
fn faction_scores(order: &Order, candidates: &[Vec<usize>], catalogue: &Catalogue) -> Vec<(bool, usize)> {
    let remarks: Vec<String> = order.remarks.iter().take(MOST_REMARKS).map(|remark| names::squeezed(remark)).collect();
    let score = |(faction, name): (usize, &String)| {
        let fields = |place: &usize| catalogue.contents.headings[*place].factions.contains(&faction);
        let (name, units) = (names::squeezed(name), candidates.iter().filter(|own| own.iter().any(fields)).count());
        (2 * units >= candidates.len() && remarks.iter().any(|remark| remark.contains(&name)), units)
    };
    catalogue.contents.factions.iter().enumerate().map(score).collect()
}

/// The one of the list's own faction, and then the one whose cost is nearest.
fn likeliest(
    unit: &OrderedUnit,
    candidates: &[usize],
    factions: &[(bool, usize)],
    catalogue: &Catalogue,
) -> Option<usize> {
    if let [only] = candidates {
        return Some(*only);
    }
    candidates.iter().copied().min_by_key(|&place| {
        let own = &catalogue.contents.headings[place].factions;
        let score = |faction: &usize| factions.get(*faction).copied();
        let cost = catalogue.entry(place).ok().and_then(|entry| entry.outfit(unit.item.count, &[]).loadout.points);
        let gap = cost.zip(unit.base_points.or(unit.points)).map(|(cost, said)| cost.abs_diff(said));
        (Reverse(own.iter().filter_map(score).max()), gap.unwrap_or(0), Reverse(own.first().and_then(score)))
    })
}

/// A list that was cut off says more than its units come to.
fn shortfall(order: &Order) -> Option<String> {
    let sum = order.units.iter().filter_map(|unit| unit.points).fold(0, u32::saturating_add);
    let total = order.total.filter(|total| sum > 0 && *total > sum.saturating_add(total / 25))?;
    Some(format!(
        "Its units come to {sum} points of the {total} that it states. If it was cut off, attach it as a file."
    ))
}

/// Those of the detachments and the like that the list's other rows name.
fn add_rules(army: &mut Army, order: &Order, catalogue: &Catalogue) {
    let remarks = order.remarks.iter().take(MOST_REMARKS).flat_map(|remark| remark.split([':', '|', '(', '[', ']']));
    let pieces =
        remarks.flat_map(|piece| piece.split(" - ")).flat_map(|piece| [piece].into_iter().chain(piece.split(" and ")));
    for extra in pieces.take(MOST_REMARKS).flat_map(|name| catalogue.extras(name)) {
        if let Extra::Rules(rules) = extra {
            army.abilities.extend(Vec::from_iter(rules.into_iter().filter(|rule| !army.abilities.contains(rule))));
        }
    }
}
