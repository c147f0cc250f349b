//! A ship and its cards as a unit's weapons, profile and abilities.

use super::cards::{Does, Need, Row, WeaponKind};
use crate::games::xwing::data::ships::{SOUND, ShipCard};
use crate::units::ability::{Ability, Condition, Effect, Grant, Role};
use crate::units::stored::{Unit, Weapon};

const PRIMARY: &str = "primary weapon";

/// `force` is the pilot's own, and `rows` are those of all the ship's cards.
pub fn equip(unit: &mut Unit, ship: &ShipCard, force: u8, rows: &[&Row]) {
    let total = |own: u8, stat: Does| {
        let more = rows.iter().filter(|row| row.does == stat).map(|row| row.words.parse::<i32>().expect(SOUND));
        u32::from(own).saturating_add_signed(more.sum())
    };
    let (hull, shields) = (total(ship.hull, Does::Hull), total(ship.shields, Does::Shields));
    let force = total(force, Does::Force);

    let mut attack = Vec::from_iter(ship.outside_bullseye.or(ship.attack).map(|dice| format!("primary {dice}")));
    let mut target = vec![format!("{} dice", ship.agility), format!("{hull} hull")];
    target.extend((shields > 0).then(|| format!("{shields} shields")));
    for side in [&mut attack, &mut target] {
        side.extend((force > 0).then(|| format!("{force} force")));
    }
    unit.wounds = Some(hull + shields);
    unit.profiles = vec![target.join(", ")];

    let mut ways = Vec::from_iter(ship.attack.map(|_| vec![Weapon::single(PRIMARY, attack.join(", "))]));
    unit.abilities.extend(bullseye_weapon(ship));
    for (place, row) in rows.iter().enumerate() {
        if rows[..place].iter().any(|earlier| std::ptr::eq(*earlier, *row)) {
            continue;
        }
        match row.does {
            Does::Gives(sides) => add_effects(&mut unit.abilities, row, sides, rows),
            Does::Weapon(_) => {
                let words = [&attack[..], &[row.words.to_owned()]].concat().join(", ");
                ways.push(vec![Weapon { on_request: ship.attack.is_some(), ..Weapon::single(row.name, words) }]);
            }
            Does::Uncounted => unit.ignore(row.name),
            Does::Hull | Does::Shields | Does::Force => {}
        }
    }
    unit.ranged.extend((!ways.is_empty()).then_some(ways));
}

/// The larger primary weapon of a ship such as the Eta-2.
fn bullseye_weapon(ship: &ShipCard) -> Option<Ability<String>> {
    let (dice, _) = ship.attack.zip(ship.outside_bullseye)?;
    let giving = |when| Effect::giving(Role::Attacker, format!("primary {dice}"), vec![when]);
    let named = Effect { yields_to: Some(1), ..giving(Condition::Named) };
    Some(Ability::new("Bullseye Weapon", vec![named, giving(Condition::With("bullseye".to_owned()))]))
}

/// Adds what `row` does to the ability of its name.
fn add_effects(abilities: &mut Vec<Ability<String>>, row: &Row, sides: &[Role], rows: &[&Row]) {
    let sets: Vec<Vec<Condition<String>>> =
        row.when.iter().filter_map(|set| set.iter().map(|&need| condition(need, rows)).collect()).collect();
    if sets.is_empty() {
        return;
    }
    let place = abilities.iter().position(|ability| ability.name == row.name).unwrap_or_else(|| {
        abilities.push(Ability::new(row.name, Vec::new()));
        abilities.len() - 1
    });
    let effects = &mut abilities[place].effects;
    for &side in sides {
        for word in row.words.split(", ") {
            // Where both sets hold, the word is given once.
            let last = effects.len() + sets.len() - 1;
            for when in &sets {
                let yields_to = (effects.len() < last).then_some(last);
                let (grant, covers) = (Grant::Word(word.to_owned()), row.covers.clone());
                effects.push(Effect { side, grant, covers, when: when.clone(), yields_to });
            }
        }
    }
}

/// `None` if it asks for a kind of weapon that is not among `rows`.
fn condition(need: Need, rows: &[&Row]) -> Option<Condition<String>> {
    Some(match need {
        Need::Named => Condition::Named,
        Need::With(word) => Condition::With(word.to_owned()),
        Need::Without(word) => Condition::Without(word.to_owned()),
        Need::Weapon(WeaponKind::Primary) => Condition::WeaponIs(vec![PRIMARY.to_owned()]),
        Need::Weapon(wanted) => {
            let fits =
                |row: &&&Row| matches!(row.does, Does::Weapon(kind) if [kind, WeaponKind::Special].contains(&wanted));
            let names: Vec<String> = rows.iter().filter(fits).map(|row| row.name.to_owned()).collect();
            if names.is_empty() {
                return None;
            }
            Condition::WeaponIs(names)
        }
    })
}
