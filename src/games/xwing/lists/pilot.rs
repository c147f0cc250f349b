//! Which pilot's card an XWS id means.

use super::cards;
use crate::games::xwing::data::ships::{PILOTS, PilotCard, SHIPS, ShipCard};
use crate::units::names::{is_slip_of, squeezed};

/// Builders give the BTA-NR2 Y-wing's Wartime Loadout as a ship, as the end of a pilot's id, or as an upgrade.
const WARTIME_SHIP: &str = "btanr2wywing";
/// Ids of ships that some builders have, each with the data set's.
const OTHER_IDS: [(&str, &str); 2] =
    [("tieinterceptor", "tieininterceptor"), ("upsilonclasscommandshuttle", "upsilonclassshuttle")];

pub struct Pilot {
    pub card: &'static PilotCard,
    /// The data set's. It is `None` for a card of a pack that we lack, whose abilities may be any.
    pub id: Option<&'static str>,
}

pub fn ship(id: &str) -> Option<&'static ShipCard> {
    let id = OTHER_IDS.iter().find(|(other, _)| *other == id).map_or(id, |(_, own)| own);
    SHIPS.iter().find(|ship| ship.id == id)
}

/// An id is a card's name, and then perhaps a ship or a pack that tells it from others of that name.
fn parts(id: &str) -> (&str, &str) {
    id.split_once('-').unwrap_or((id, ""))
}

impl Pilot {
    /// The card with that id, or else with that name on that ship. A name alone will do only if nothing points to a
    /// ship or a pack that we lack, since its numbers would be another card's.
    pub fn find(id: &str, ship_id: &str) -> Option<Self> {
        let (name, suffix) = parts(id);
        if [ship_id, suffix].contains(&WARTIME_SHIP) {
            return Self::find(&format!("{name}-wartime"), "");
        }
        let known_ship = ship(ship_id).or_else(|| ship(suffix));
        let mut cards = PILOTS.iter().filter(|pilot| known_ship.is_none_or(|ship| ship.id == pilot.ship.id));
        if let Some(pilot) = cards.clone().find_map(|card| Self::with_id(card, id)) {
            return Some(pilot);
        }
        if known_ship.is_none() && !(ship_id.is_empty() && suffix.is_empty()) {
            return None;
        }
        let name = squeezed(name);
        let exact = cards.clone().find(|pilot| squeezed(pilot.name) == name);
        let card = exact.or_else(|| cards.find(|pilot| is_slip_of(&name, &squeezed(pilot.name))))?;
        if !suffix.is_empty() && ship(suffix).is_none() {
            return Some(Self { card, id: None });
        }
        let ids = card.ids.split(' ');
        Some(Self { card, id: ids.min_by_key(|id| cards::loadout(id).is_some()) })
    }

    fn with_id(card: &'static PilotCard, id: &str) -> Option<Self> {
        card.ids.split(' ').find(|own| *own == id).map(|own| Self { card, id: Some(own) })
    }

    /// The same pilot's card whose id ends in `suffix`.
    pub fn refitted(&self, suffix: &str) -> Option<Self> {
        let id = format!("{}-{suffix}", parts(self.id?).0);
        PILOTS.iter().find_map(|card| Self::with_id(card, &id))
    }
}
