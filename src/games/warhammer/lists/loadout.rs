//! Which of the weapons that a model carries it may use together.

use crate::line::Refusal;
use crate::lists::at_most;
use crate::units::stored::{Choice, Unit, Weapon};

const MAX_WAYS: usize = 64;
const MAX_CARRIED: usize = 50;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Gun,
    Pistol,
    Melee,
    ExtraAttacks,
}

impl Kind {
    pub fn is_melee(self) -> bool {
        matches!(self, Self::Melee | Self::ExtraAttacks)
    }
}

#[derive(Clone, PartialEq)]
pub struct Carried {
    pub kind: Kind,
    pub count: u32,
    /// Its alternative profiles; there is always one.
    pub modes: Vec<Weapon>,
}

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

/// A model fights with one melee weapon and its Extra Attacks. Unless it `is_large`, it fires its pistols or its guns.
pub fn arm(unit: &mut Unit, hand: &[Carried], carrier: Option<usize>, is_large: bool) -> Result<(), Refusal> {
    at_most(MAX_CARRIED, hand.len(), "weapons on one model")?;
    let mut hand = hand.to_vec();
    hand.iter_mut().flat_map(|weapon| &mut weapon.modes).for_each(|mode| mode.carrier = carrier);
    let of = |kind: Kind| hand.iter().filter(move |weapon| weapon.kind == kind);
    if is_large || of(Kind::Gun).next().is_none() || of(Kind::Pistol).next().is_none() {
        of(Kind::Gun).chain(of(Kind::Pistol)).for_each(|gun| add(&mut unit.ranged, gun.choice(gun.count)));
    } else {
        add(&mut unit.ranged, [together(of(Kind::Gun))?, together(of(Kind::Pistol))?].concat());
    }
    add(&mut unit.melee, of(Kind::Melee).flat_map(|weapon| weapon.choice(1)).collect());
    of(Kind::ExtraAttacks).for_each(|weapon| add(&mut unit.melee, weapon.choice(weapon.count)));
    Ok(())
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
