//! Squadrons in XWS, the JSON that every X-Wing builder exports. It has only ids, so the numbers and the cards are our
//! own tables'.

mod abilities;
mod cards;
mod outfit;
mod pilot;
#[cfg(test)]
mod tests;
mod tracking;

use serde_json::Value;

use self::pilot::Pilot;
use super::LISTING;
use crate::exact::Budget;
use crate::line::{Cause, Refusal};
use crate::lists::{Document, Importer, MAX_UNITS, MAX_UPGRADES, at_most, children, number, text};
use crate::units::stored::{Army, Unit};

pub static IMPORTER: Importer =
    Importer { read, tracking: &tracking::TRACKING, ..Importer::of(&LISTING, "XWS from an X-Wing builder") };

const GAME: &str = "xwing 2e";
/// Upgrades that make a ship another, each with what ends the ids of that ship's pilots.
const REFITS: [(&str, &str); 2] = [("wartimeloadout", "wartime"), ("delta7b", "delta7baethersprite")];
/// An upgrade, and the ship ability that it takes away.
const REPLACES: (&str, &str) = ("independentcalculations", "networkedcalculations");

fn read(document: &Document, _: &Budget) -> Option<Result<Army, Refusal>> {
    let Document::Tree(squadron) = document else { return None };
    squadron.get("pilots").map(|_| army(squadron))
}

fn army(squadron: &Value) -> Result<Army, Refusal> {
    let pilots = children(squadron, "pilots");
    at_most(MAX_UNITS, pilots.len(), "units")?;
    if pilots.iter().any(|pilot| pilot.get("id").is_none()) {
        let fix = "Build it in a second-edition builder, such as YASB or Launch Bay Next, and export it as XWS.";
        return Err(Cause::Unreadable.because("This squadron's pilots have no `id`, as in first edition.", fix));
    }
    let units = pilots.iter().map(unit).collect::<Result<_, _>>()?;
    Ok(Army { title: text(&squadron["name"]), game: GAME.to_owned(), units, ..Army::default() })
}

fn unit(entry: &Value) -> Result<Unit, Refusal> {
    let (id, ship_id) = (text(&entry["id"]).to_lowercase(), text(&entry["ship"]));
    let (mut pilot, mut upgrades) = (Pilot::find(&id, &ship_id), upgrade_ids(entry)?);
    for (refit, suffix) in REFITS {
        if upgrades.iter().any(|id| id == refit)
            && let Some(refitted) = pilot.as_ref().and_then(|pilot| pilot.refitted(suffix))
        {
            pilot = Some(refitted);
            upgrades.retain(|id| id != refit);
        }
    }
    let card = pilot.as_ref().map(|pilot| pilot.card);
    let name = card.map_or(id.clone(), |card| card.name.to_owned());
    let points = number(&entry["points"]).map(|points| points as u32);
    let mut unit = Unit { name, points, models: 1, ..Unit::default() };
    let Some(ship) = card.map(|card| &card.ship).or_else(|| pilot::ship(&ship_id)) else {
        unit.ignore("Its stats, which I do not have");
        return Ok(unit);
    };

    let known_id = pilot.and_then(|pilot| pilot.id);
    let of_pilot = known_id.map(cards::of_pilot).unwrap_or_default();
    let mut rows = of_pilot.clone();
    if known_id.is_none() {
        unit.ignore(format!("What is printed on {id}, which I do not have"));
    }
    // A standard loadout takes no other upgrades, though some builders list its own.
    if let Some(printed) = known_id.and_then(cards::loadout) {
        upgrades = printed.split_whitespace().map(str::to_owned).collect();
    }
    let is_replaced = |ability| ability == REPLACES.1 && upgrades.iter().any(|id| id == REPLACES.0);
    let ship_ability = cards::ship_ability(known_id, ship.id).filter(|&ability| !is_replaced(ability));
    for id in ship_ability.into_iter().chain(upgrades.iter().map(String::as_str)) {
        match cards::of_upgrade(id) {
            Some(own) => rows.extend(own),
            None => unit.ignore(id),
        }
    }
    outfit::equip(&mut unit, ship, card.map_or(0, |card| card.force), &rows);
    unit.abilities = abilities::of(ship, &rows, &of_pilot);
    Ok(unit)
}

/// Some builders end an id with its slot, as in `fennrau-crew`, where the data set does not.
fn upgrade_ids(entry: &Value) -> Result<Vec<String>, Refusal> {
    let mut ids = Vec::new();
    for (slot, upgrades) in entry["upgrades"].as_object().into_iter().flatten() {
        for upgrade in upgrades.as_array().into_iter().flatten() {
            at_most(MAX_UPGRADES, ids.len() + 1, "upgrades on one ship")?;
            let id = text(upgrade).to_lowercase();
            ids.push(match id.split_once('-') {
                Some((name, suffix)) if suffix == slot && cards::of_upgrade(&id).is_none() => name.to_owned(),
                _ => id,
            });
        }
    }
    Ok(ids)
}
