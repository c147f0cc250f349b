//! A ship's cards as a unit's abilities.
//!
//! A special weapon may be picked by its name, or typed as a word such as `hlc` beside the primary weapon. So a
//! condition about the weapon looks at both.

use super::cards::{Does, Need, Row, UPGRADE_ROWS, WeaponKind};
use super::outfit::PRIMARY;
use crate::games::xwing::data::ships::ShipCard;
use crate::units::ability::{Ability, Condition, Covers, Grant, Role};

/// By which a line can name it, where the pilot's name would be the ship's.
const PILOT_ABILITY: &str = "Pilot ability";

type Conditions = Vec<Condition<String>>;

/// `rows` are those of all the ship's cards, of which some are `of_pilot`.
pub fn of(ship: &ShipCard, rows: &[&Row], of_pilot: &[&Row]) -> Vec<Ability<String>> {
    let mut abilities = Vec::from_iter(bullseye_weapon(ship));
    for (place, &row) in rows.iter().enumerate() {
        let Does::Gives(sides) = row.does else { continue };
        let sets: Vec<Conditions> = row.when.iter().flat_map(|needs| ways_to_meet(needs, row, rows)).collect();
        if sets.is_empty() || rows[..place].contains(&row) {
            continue;
        }
        let known = abilities.iter().position(|ability| ability.name == row.name).unwrap_or(abilities.len());
        if known == abilities.len() {
            abilities.push(Ability::new(row.name, Vec::new()));
        }
        let ability = &mut abilities[known];
        if of_pilot.contains(&row) && row.covers == Covers::Owner && row.is_counted() {
            PILOT_ABILITY.clone_into(&mut ability.mode_of);
        }
        for &side in sides {
            for word in row.words.split(", ") {
                let grant = if row.is_counted() { Grant::Word(word.to_owned()) } else { Grant::Uncounted };
                ability.give_once(side, &grant, &row.covers, &sets);
            }
        }
    }
    abilities
}

/// The larger primary weapon of a ship such as the Eta-2.
fn bullseye_weapon(ship: &ShipCard) -> Option<Ability<String>> {
    let (inside, outside) = ship.attack.zip(ship.outside_bullseye)?;
    let (mut ability, grant) =
        (Ability::new("Bullseye Weapon", Vec::new()), Grant::Raises(format!("primary {}", inside - outside)));
    let sets = [vec![Condition::Named], vec![Condition::With("bullseye".to_owned())]];
    ability.give_once(Role::Attacker, &grant, &Covers::Owner, &sets);
    Some(ability)
}

/// The sets of conditions that meet the `needs` of `row`. There are none if it needs a weapon that `rows` lack.
fn ways_to_meet(needs: &[Need], row: &Row, rows: &[&Row]) -> Vec<Conditions> {
    let (mut conditions, mut special) = (Conditions::new(), None);
    for need in needs {
        match *need {
            Need::Named => conditions.push(Condition::Named),
            Need::With(word) => conditions.push(Condition::With(word.to_owned())),
            Need::Without(word) => conditions.push(Condition::Without(word.to_owned())),
            Need::Weapon(WeaponKind::Primary) => {
                // A friend may have any weapon.
                let cards = if row.covers == Covers::Owner { rows.to_vec() } else { UPGRADE_ROWS.iter().collect() };
                let others = weapons(&cards, WeaponKind::Special);
                conditions.push(Condition::WeaponIs(vec![PRIMARY.to_owned()]));
                conditions.extend(others.iter().map(|weapon| Condition::Without(weapon.words.to_owned())));
            }
            Need::Weapon(kind) => special = Some(weapons(rows, kind)),
        }
    }
    let Some(special) = special else { return vec![conditions] };
    let mut ways = Conditions::new();
    if !special.is_empty() {
        ways.push(Condition::WeaponIs(special.iter().map(|weapon| weapon.name.to_owned()).collect()));
    }
    // Naming a card meets any `With`, so a switch with these would hold for every weapon.
    if !needs.contains(&Need::Named) {
        ways.extend(special.iter().map(|weapon| Condition::With(weapon.words.to_owned())));
    }
    ways.into_iter().map(|way| [&conditions[..], &[way]].concat()).collect()
}

fn weapons<'a>(rows: &[&'a Row], wanted: WeaponKind) -> Vec<&'a Row> {
    let fits = |row: &&Row| matches!(row.does, Does::Weapon(kind) if wanted == kind || wanted == WeaponKind::Special);
    rows.iter().copied().filter(fits).collect()
}
