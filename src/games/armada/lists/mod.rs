//! The importer of Armada fleets.

mod abilities;
mod cards;
mod names;
mod rows;
#[cfg(test)]
mod tests;
mod tracking;

use self::cards::{COMMANDER_POINTS, CardRow};
use self::rows::{Entry, Upgrade, entries, header, is_a_fleet, untagged};
use super::LISTING;
use crate::exact::Budget;
use crate::line::{Cause, Refusal, first_spelling, one_line};
use crate::lists::{Document, Importer, at_most};
use crate::units::stored::{Army, Unit, Weapon};

pub static IMPORTER: Importer = Importer {
    read,
    attacks_again: Some("one ship"),
    tracking: &tracking::TRACKING,
    ..Importer::of(&LISTING, "the text export of an Armada fleet builder")
};

const GAME: &str = "armada 1.5";
const MAX_ROWS: usize = 2_000;
const MAX_ROW_BYTES: usize = 1_000;

fn read(document: &Document, _: &Budget) -> Option<Result<Army, Refusal>> {
    let Document::Text(text) = document else { return None };
    let lines = text.split(['\n', '\r']).filter(|line| !line.trim().is_empty() && line.len() <= MAX_ROW_BYTES);
    let lines: Vec<String> = lines.take(MAX_ROWS + 1).map(|line| one_line(line).replace(['–', '—'], "-")).collect();
    match at_most(MAX_ROWS, lines.len(), "rows").and_then(|()| entries(&lines)) {
        Ok(entries) if entries.iter().all(|entry| entry.card.is_none()) => is_a_fleet(&lines).then(|| {
            let fix = "Import the builder's export in English, with each ship's name and cost on a row of its own.";
            Err(Cause::Unreadable.because("I know none of this Armada fleet's ships and squadrons.", fix))
        }),
        Ok(entries) => Some(Ok(army(&lines, entries))),
        Err(refusal) => Some(Err(refusal)),
    }
}

fn is_commander(upgrade: &Upgrade) -> bool {
    let rows = cards::of_upgrade(upgrade).unwrap_or_default();
    upgrade.points >= Some(COMMANDER_POINTS) || rows.iter().any(|row| row.is_commander())
}

/// The fleet's commander. One that only the header names is put aboard the first ship.
fn commander(lines: &[String], entries: &mut [Entry]) -> Option<Upgrade> {
    let named = lines.iter().filter_map(|line| header(line)).find(|(label, _)| label == "commander");
    let named = named.map(|(_, name)| untagged(name)).filter(|name| !name.is_empty());
    // A builder that prints no costs leaves the header to say which namesake is meant.
    for upgrade in entries.iter_mut().flat_map(|entry| &mut entry.upgrades) {
        if upgrade.points.is_none() && named.as_ref() == Some(&upgrade.name) {
            upgrade.points = Some(COMMANDER_POINTS);
        }
    }
    let aboard = Vec::from_iter(entries.iter().flat_map(|entry| &entry.upgrades).filter(|it| is_commander(it)));
    if let Some(&found) = aboard.iter().find(|it| named.as_ref() == Some(&it.name)).or(aboard.first()) {
        return Some(found.clone());
    }
    let commander = Upgrade { name: named?, points: Some(COMMANDER_POINTS) };
    let flagship = entries.iter_mut().find(|entry| entry.card.is_some_and(|card| card.size().is_some()))?;
    flagship.upgrades.push(commander.clone());
    Some(commander)
}

fn army(lines: &[String], mut entries: Vec<Entry>) -> Army {
    let commander = commander(lines, &mut entries);
    let units = entries.iter().map(|entry| unit(entry, commander.as_ref())).collect();
    let title = lines.iter().find(|line| !line.starts_with('!')).map_or("", |line| line.trim_start_matches("Name:"));
    Army {
        title: title.split('(').next().unwrap_or(title).trim().to_owned(),
        game: GAME.to_owned(),
        units,
        ..Army::default()
    }
}

fn unit(entry: &Entry, commander: Option<&Upgrade>) -> Unit {
    let mut unit = Unit { name: entry.name.clone(), points: Some(entry.points), models: 1, ..Unit::default() };
    let Some(card) = entry.card else {
        unit.ignore("Its stats, which I do not have");
        return unit;
    };
    unit.keywords = abilities::keywords(card);
    abilities::add_printed(&mut unit, card);
    let rows = match card.size() {
        Some(_) => rows_of_ship(entry, commander, &mut unit),
        None => cards::of_squadron(card).collect(),
    };
    for row in rows {
        abilities::add(&mut unit, card, row);
    }
    let name = first_spelling(card.spellings);
    let ranged = vec![vec![vec![Weapon::single("armament", name.clone())]]];
    Unit { wounds: Some(card.hull.into()), ranged, profiles: vec![name], ..unit }
}

/// Those of its upgrades, and those that the fleet's commander gives to each ship. `unit` ignores what is not known.
fn rows_of_ship(entry: &Entry, commander: Option<&Upgrade>, unit: &mut Unit) -> Vec<&'static CardRow> {
    let elsewhere = if entry.upgrades.iter().any(is_commander) { None } else { commander };
    let mut rows: Vec<&CardRow> = Vec::new();
    for (upgrade, is_aboard) in entry.upgrades.iter().map(|own| (own, true)).chain(elsewhere.map(|it| (it, false))) {
        let Some(found) = cards::of_upgrade(upgrade) else {
            unit.ignore(&upgrade.name);
            continue;
        };
        for row in found {
            if (is_aboard || row.is_for_each_ship()) && rows.iter().all(|known| !std::ptr::eq(*known, row)) {
                rows.push(row);
            }
        }
    }
    rows
}
