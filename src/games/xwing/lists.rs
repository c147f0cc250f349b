//! Squadrons in XWS, the JSON that every X-Wing builder exports. It has only ids, so the numbers are our own tables'.

use serde_json::Value;

use super::LISTING;
use super::data::abilities::{ABILITIES, Ability, Edition};
use super::data::ships::{PILOTS, PilotCard, SHIPS};
use crate::exact::Budget;
use crate::line::{Cause, Refusal};
use crate::lists::{Document, Importer, MAX_UNITS, MAX_UPGRADES, at_most, children, is_sound, number, text};
use crate::units::names::squeezed;
use crate::units::stored::{Army, Unit, Weapon};

pub static IMPORTER: Importer = Importer {
    game: &LISTING,
    takes: "XWS from an X-Wing builder",
    read,
    melee_words: &[],
    for_one_weapon: &[],
    needed_by_all: &[],
    attacks_again: None,
    datasheet: None,
};

const GAME: &str = "xwing 2e";
/// Builders give the BTA-NR2 Y-wing's Wartime Loadout as a ship, as the end of a pilot's id, or as an upgrade.
const WARTIME_SHIP: &str = "btanr2wywing";
const WARTIME: &str = "wartime";
const WARTIME_SHIELDS: u32 = 2;

fn read(document: &Document, budget: &Budget) -> Option<Result<Army, Refusal>> {
    let Document::Tree(squadron) = document else { return None };
    squadron.get("pilots").map(|_| army(squadron, budget))
}

fn army(squadron: &Value, budget: &Budget) -> Result<Army, Refusal> {
    let pilots = children(squadron, "pilots");
    at_most(MAX_UNITS, pilots.len(), "units")?;
    if pilots.iter().any(|pilot| pilot.get("id").is_none()) {
        let fix = "Build it in a second-edition builder, such as YASB or Launch Bay Next, and export it as XWS.";
        return Err(Cause::Unreadable.because("This squadron's pilots have no `id`, as in first edition.", fix));
    }
    let units = pilots.iter().map(|pilot| unit(pilot, budget)).collect::<Result<_, _>>()?;
    Ok(Army { title: text(&squadron["name"]), game: GAME.to_owned(), units, ..Army::default() })
}

/// An id is a card's name, and then perhaps a ship or a pack that tells it from others of that name.
fn parts(id: &str) -> (&str, &str) {
    id.split_once('-').unwrap_or((id, ""))
}

/// The card with that id, or else with that name on that ship. A name alone will do only if nothing points to a ship
/// or a pack that we lack, since its numbers would be another card's.
fn pilot_card(id: &str, ship: &str) -> Option<&'static PilotCard> {
    let (name, suffix) = parts(id);
    if [ship, suffix].contains(&WARTIME_SHIP) {
        return pilot_card(&format!("{name}-{WARTIME}"), "");
    }
    let known_ship = SHIPS.iter().find(|known| known.id == ship).or_else(|| SHIPS.iter().find(|it| it.id == suffix));
    let mut cards = PILOTS.iter().filter(|pilot| known_ship.is_none_or(|ship| ship.id == pilot.ship.id));
    if let Some(card) = cards.clone().find(|pilot| pilot.ids.split(' ').any(|own| own == id)) {
        return Some(card);
    }
    if known_ship.is_none() && !(ship.is_empty() && suffix.is_empty()) {
        return None;
    }
    let name = squeezed(name);
    let exact = cards.clone().find(|pilot| squeezed(pilot.name) == name);
    exact.or_else(|| cards.find(|pilot| is_slip_of(&name, &squeezed(pilot.name))))
}

fn is_slip_of(typed: &str, name: &str) -> bool {
    name.len() > 8 && typed.len().abs_diff(name.len()) <= 1 && strsim::osa_distance(typed, name) <= 1
}

fn upgrade(id: &str) -> Option<&'static Ability> {
    let name = squeezed(parts(id).0).replace("advproton", "advancedproton");
    let mut upgrades = ABILITIES.iter().filter(|it| it.ships.is_empty() && it.editions.contains("2e"));
    upgrades.find(|ability| squeezed(ability.name) == name).copied()
}

fn unit(pilot: &Value, budget: &Budget) -> Result<Unit, Refusal> {
    let (id, ship) = (text(&pilot["id"]).to_lowercase(), text(&pilot["ship"]));
    let card = pilot_card(&id, &ship);
    let points = number(&pilot["points"]).map(|points| points as u32);
    let name = card.map_or(id.clone(), |card| card.name.to_owned());
    let mut unit = Unit { name, points, models: 1, ..Unit::default() };
    let Some(ship) = card.map(|card| &card.ship).or_else(|| SHIPS.iter().find(|known| known.id == ship)) else {
        unit.ignore("Its stats, which I do not have");
        return Ok(unit);
    };
    let ability = card.and_then(|card| ABILITIES.iter().find(|ability| card.has(ability))).copied();
    unit.ignore(if ability.is_some() { "Any ship ability" } else { "Any pilot or ship ability" });
    let pack = parts(&id).1;
    if !pack.is_empty() && pack != ship.id && pilot.get("upgrades").is_none_or(|it| !it.is_object()) {
        unit.ignore(format!("What is printed on the {pack} card"));
    }

    let slots = pilot["upgrades"].as_object().into_iter().flat_map(|slots| slots.values());
    let ids: Vec<String> = slots.filter_map(Value::as_array).flatten().map(text).collect();
    at_most(MAX_UPGRADES, ids.len(), "upgrades on one ship")?;
    let (mut hull, mut shields) = (u32::from(ship.hull), u32::from(ship.shields));
    let mut abilities = Vec::from_iter(ability);
    for id in ids {
        match (squeezed(&id).as_str(), upgrade(&id)) {
            ("hullupgrade", _) => hull += 1,
            ("shieldupgrade", _) => shields += 1,
            ("wartimeloadout", _) => {
                shields += if card.is_some_and(|card| card.ids.contains(WARTIME)) { 0 } else { WARTIME_SHIELDS };
                unit.ignore("Wartime Loadout, but for its shields");
            }
            (_, Some(ability)) => abilities.push(ability),
            (_, None) => unit.ignore(id),
        }
    }

    let mut attack = Vec::from_iter(ship.attack.map(|dice| format!("primary {dice}")));
    let mut target = vec![format!("{} dice", ship.agility), format!("{hull} hull")];
    target.extend((shields > 0).then(|| format!("{shields} shields")));
    for side in [&mut attack, &mut target] {
        side.extend(card.filter(|card| card.force > 0).map(|card| format!("{} force", card.force)));
    }
    let (weapons, others): (Vec<&Ability>, _) = abilities.iter().partition(|it| it.weapon(Edition::Second).is_some());
    for ability in others {
        let mut is_applied = false;
        for (side, is_defender) in [(&mut attack, false), (&mut target, true)] {
            let words = format!("{}, {}", side.join(", "), ability.spelled());
            let sides = if is_defender { ["", &words] } else { [&words, ""] };
            if ability.acts(Edition::Second, is_defender) && is_sound(&LISTING, 0, sides, budget) {
                side.push(ability.spelled());
                is_applied = true;
            }
        }
        if !is_applied {
            unit.ignore(ability.name);
        }
    }

    let mut ways = Vec::from_iter(ship.attack.map(|_| vec![Weapon::single("primary weapon", attack.join(", "))]));
    for weapon in weapons {
        let words = [&attack[..], &[weapon.spelled()]].concat().join(", ");
        ways.push(vec![Weapon { on_request: ship.attack.is_some(), ..Weapon::single(weapon.name, words) }]);
    }
    unit.ranged.extend((!ways.is_empty()).then_some(ways));
    Ok(Unit { wounds: Some(hull + shields), profiles: vec![target.join(", ")], ..unit })
}
