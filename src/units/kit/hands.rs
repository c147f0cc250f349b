//! Which of the weapons that a model carries it may use together.

use super::parts::{Carried, Guns, Use, at_most};
use crate::line::Refusal;
use crate::units::stored::{Choice, Unit, Weapon};

const MAX_WAYS: usize = 64;
const MAX_CARRIED: usize = 50;

impl Carried {
    fn choice(&self, count: u32) -> Choice {
        self.modes.iter().map(|mode| vec![Weapon { count, ..mode.clone() }]).collect()
    }
}

/// What each of `models` carries, when they have `carried` between them. Weapons of a kind go round in turn.
pub fn dealt(carried: &[Carried], models: u32) -> Vec<Vec<Carried>> {
    let mut hands = vec![Vec::new(); models as usize];
    let mut next = [0; 4];
    for weapon in carried.iter().take(MAX_CARRIED + 1).filter(|_| models > 0) {
        let first = &mut next[weapon.kind as usize];
        for turn in 0..weapon.count.min(models) {
            let count = weapon.count / models + u32::from(turn < weapon.count % models);
            hands[((*first + turn) % models) as usize].push(Carried { count, ..weapon.clone() });
        }
        *first = (*first + weapon.count) % models;
    }
    hands
}

/// Gives `unit` the choices of one model that has `hand`.
pub fn arm(unit: &mut Unit, hand: &[Carried], carrier: Option<usize>, guns: Guns) -> Result<(), Refusal> {
    at_most(MAX_CARRIED, hand.len(), "weapons on one model")?;
    let mut hand = hand.to_vec();
    hand.iter_mut().flat_map(|weapon| &mut weapon.modes).for_each(|mode| mode.carrier = carrier);
    let of = |kind: Use| hand.iter().filter(move |weapon| weapon.kind == kind);
    match guns {
        Guns::AtMost(most) => {
            add(&mut unit.ranged, any_of(&Vec::from_iter(of(Use::Gun)), most)?);
            add(&mut unit.melee, any_of(&Vec::from_iter(of(Use::Melee)), most)?);
            return Ok(());
        }
        Guns::OrPistols if of(Use::Gun).next().is_some() && of(Use::Pistol).next().is_some() => {
            add(&mut unit.ranged, [together(of(Use::Gun))?, together(of(Use::Pistol))?].concat());
        }
        _ => of(Use::Gun).chain(of(Use::Pistol)).for_each(|gun| add(&mut unit.ranged, gun.choice(gun.count))),
    }
    add(&mut unit.melee, of(Use::Melee).flat_map(|weapon| weapon.choice(1)).collect());
    of(Use::ExtraAttacks).for_each(|weapon| add(&mut unit.melee, weapon.choice(weapon.count)));
    Ok(())
}

/// Every way to use one each of as many of `weapons` as can be, up to `most`.
fn any_of(weapons: &[&Carried], most: usize) -> Result<Choice, Refusal> {
    let count = most.min(weapons.len());
    let mut ways = Vec::new();
    for first in (0..=weapons.len() - count).filter(|_| count > 0) {
        let rests = if count == 1 { vec![Vec::new()] } else { any_of(&weapons[first + 1..], count - 1)? };
        for mode in weapons[first].choice(1) {
            ways.extend(rests.iter().map(|rest| [&mode[..], rest].concat()));
        }
        at_most(MAX_WAYS, ways.len(), "ways for one model to attack")?;
    }
    Ok(ways)
}

/// Every way to use all of `weapons`.
fn together<'a>(weapons: impl Iterator<Item = &'a Carried>) -> Result<Choice, Refusal> {
    let mut ways = vec![Vec::new()];
    for weapon in weapons {
        at_most(MAX_WAYS, ways.len() * weapon.modes.len(), "ways for one model to shoot")?;
        let modes = weapon.choice(weapon.count);
        ways = ways.iter().flat_map(|way| modes.iter().map(move |mode| [&way[..], mode].concat())).collect();
    }
    Ok(ways)
}

/// Models with the same choice make it together.
fn add(choices: &mut Vec<Choice>, choice: Choice) {
    let uncounted = |choice: &Choice| -> Choice {
        choice.iter().map(|way| way.iter().map(|weapon| Weapon { count: 0, ..weapon.clone() }).collect()).collect()
    };
    let shape = uncounted(&choice);
    match choices.iter_mut().find(|known| uncounted(known) == shape) {
        Some(known) => {
            for (weapon, more) in known.iter_mut().flatten().zip(choice.iter().flatten()) {
                weapon.count = weapon.count.saturating_add(more.count);
            }
        }
        None if choice.is_empty() => {}
        None => choices.push(choice),
    }
}
