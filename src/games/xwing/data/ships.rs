//! Second edition's ships and pilots. The names and numbers are from xwing-data2; see `NOTICE`.

use std::sync::LazyLock;

use super::abilities::Ability;
use crate::lists::tsv::rows;

pub const SOUND: &str = "the data files are well formed";

#[derive(Debug, Clone, PartialEq)]
pub struct ShipCard {
    pub id: &'static str,
    pub name: &'static str,
    /// Of its first weapon, if it has one.
    pub attack: Option<u8>,
    /// Of its second, if the first fires only in the bullseye.
    pub outside_bullseye: Option<u8>,
    pub agility: u8,
    pub shields: u8,
    pub hull: u8,
}

#[derive(Debug)]
pub struct PilotCard {
    /// In XWS, split by spaces. Cards with the same numbers share a row.
    pub ids: &'static str,
    pub name: &'static str,
    pub force: u8,
    /// With the pilot's own numbers, where they differ.
    pub ship: ShipCard,
}

/// Reads the 3 of `front:3 rear:2`.
fn first_weapon(attacks: &str) -> Option<u8> {
    attacks.split([':', ' ']).nth(1)?.parse().ok()
}

/// Reads the 2 of `bullseye:3 front:2`.
fn outside_bullseye(attacks: &str) -> Option<u8> {
    first_weapon(attacks.strip_prefix("bullseye:")?.split_once(' ')?.1)
}

pub static SHIPS: LazyLock<Vec<ShipCard>> = LazyLock::new(|| {
    let card = |[id, name, attacks, agility, shields, hull]: [&'static str; 6]| {
        let [agility, shields, hull] = [agility, shields, hull].map(|number| number.parse().expect(SOUND));
        ShipCard {
            id,
            name,
            attack: first_weapon(attacks),
            outside_bullseye: outside_bullseye(attacks),
            agility,
            shields,
            hull,
        }
    };
    rows(include_str!("ships.tsv")).map(card).collect()
});

/// Of pilots with one name, the standard cards come first.
pub static PILOTS: LazyLock<Vec<PilotCard>> = LazyLock::new(|| {
    let card = |[ids, name, ship, force, attacks, agility, shields, hull]: [&'static str; 8]| {
        let ship = SHIPS.iter().find(|known| known.id == ship).expect(SOUND);
        let own = |number: &str, usual: u8| number.parse().unwrap_or(usual);
        let (agility, shields, hull) = (own(agility, ship.agility), own(shields, ship.shields), own(hull, ship.hull));
        let ship = ShipCard { attack: first_weapon(attacks).or(ship.attack), agility, shields, hull, ..*ship };
        PilotCard { ids, name, force: own(force, 0), ship }
    };
    rows(include_str!("pilots.tsv")).map(card).collect()
});

impl PilotCard {
    /// The likeliest card of the pilot whose ability this is.
    pub fn of(ability: &Ability) -> Option<&'static Self> {
        let ship = ability.ships.first()?;
        PILOTS.iter().find(|pilot| pilot.ship.id == *ship && pilot.has(ability))
    }

    pub fn has(&self, ability: &Ability) -> bool {
        let unquoted = self.name.chars().filter(|letter| !"“”".contains(*letter));
        ability.ships.contains(&self.ship.id) && unquoted.eq(ability.name.chars())
    }
}
