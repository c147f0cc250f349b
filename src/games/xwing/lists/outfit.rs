//! A ship and its cards as a unit's weapons and profile.

use super::cards::{Does, Row};
use crate::games::xwing::data::ships::{SOUND, ShipCard};
use crate::units::stored::{Unit, Weapon};

pub const PRIMARY: &str = "primary weapon";

/// `force` is the pilot's own, and `rows` are those of all the ship's cards.
pub fn equip(unit: &mut Unit, ship: &ShipCard, force: u8, rows: &[&Row]) {
    let total = |own: u8, stat: Does| {
        let more = rows.iter().filter(|row| row.does == stat).map(|row| row.words.parse::<i32>().expect(SOUND));
        u32::from(own).saturating_add_signed(more.sum())
    };
    let primary = ship.outside_bullseye.or(ship.attack).map(|dice| total(dice, Does::Primary));
    let (hull, shields) = (total(ship.hull, Does::Hull), total(ship.shields, Does::Shields));
    let force = total(force, Does::Force);

    let mut attack = Vec::from_iter(primary.map(|dice| format!("primary {dice}")));
    let mut target = vec![format!("{} dice", ship.agility), format!("{hull} hull")];
    target.extend((shields > 0).then(|| format!("{shields} shields")));
    for side in [&mut attack, &mut target] {
        side.extend((force > 0).then(|| format!("{force} force")));
    }
    unit.wounds = Some(hull + shields);
    unit.profiles = vec![target.join(", ")];

    let mut ways = Vec::from_iter(primary.map(|_| vec![Weapon::single(PRIMARY, attack.join(", "))]));
    for row in rows.iter().filter(|row| matches!(row.does, Does::Weapon(_))) {
        let words = [&attack[..], &[row.words.to_owned()]].concat().join(", ");
        ways.push(vec![Weapon { on_request: primary.is_some(), ..Weapon::single(row.name, words) }]);
    }
    unit.ranged.extend((!ways.is_empty()).then_some(ways));
}
