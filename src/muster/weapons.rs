//! Which of a unit's weapons a line asks for, and how many of each.

use crate::line::Word;
use crate::units::{Choice, Pick, Weapon};

/// `choices` with only the ways that are picked, and that may be used on a target with these `keywords`.
pub fn narrowed(choices: &[Choice], picks: &[Pick], keywords: &[Word]) -> Vec<Choice> {
    let is_named = |weapon: &&Weapon| {
        !names_weapons(picks) || picks.iter().any(|pick| matches!(pick, Pick::Weapon(name) if *name == weapon.name))
    };
    let is_allowed = |weapon: &Weapon| {
        let has_any = |these: &Vec<Word>| these.iter().any(|keyword| keywords.contains(keyword));
        weapon.only_against.as_ref().is_none_or(has_any) && !has_any(&weapon.not_against)
    };
    let is_asked = |weapon: &Weapon| {
        picks.iter().any(|pick| match pick {
            Pick::Profile(mode) => *mode == weapon.mode,
            Pick::Hazardous => weapon.on_request,
            Pick::Weapon(_) => false,
        })
    };
    let mut narrowed = Vec::new();
    for choice in choices {
        let mut ways: Choice = Vec::new();
        for way in choice {
            let way: Vec<Weapon> = way.iter().filter(is_named).cloned().collect();
            if !way.is_empty() && way.iter().all(is_allowed) && !ways.contains(&way) {
                ways.push(way);
            }
        }
        // As many as can be of the profiles that are asked for, and as few as can be of the others on request.
        let merit = |way: &Vec<Weapon>| {
            let unasked = way.iter().filter(|weapon| weapon.on_request && !is_asked(weapon)).count();
            (way.iter().filter(|weapon| is_asked(weapon)).count(), std::cmp::Reverse(unasked))
        };
        if let Some(best) = ways.iter().map(merit).max() {
            ways.retain(|way| merit(way) == best);
            narrowed.push(ways);
        }
    }
    narrowed
}

pub fn names_weapons(picks: &[Pick]) -> bool {
    picks.iter().any(|pick| matches!(pick, Pick::Weapon(_)))
}

pub fn is_same_weapon(a: &Weapon, b: &Weapon) -> bool {
    (&a.name, &a.mode, &a.words) == (&b.name, &b.mode, &b.words)
}

/// Weapons that are the `same`, counted together.
pub fn gathered(weapons: impl IntoIterator<Item = Weapon>, same: impl Fn(&Weapon, &Weapon) -> bool) -> Vec<Weapon> {
    let mut gathered: Vec<Weapon> = Vec::new();
    for weapon in weapons {
        match gathered.iter_mut().find(|known| same(known, &weapon)) {
            Some(known) => known.count = known.count.saturating_add(weapon.count),
            None => gathered.push(weapon),
        }
    }
    gathered
}

/// The weapons of a unit of `full` models, when it has `size`. Those that most of its models carry come and go with
/// them, and the others stay. `None` if that does not tell which models are left.
pub fn resized(weapons: Vec<Weapon>, full: u32, size: u32) -> Option<Vec<Weapon>> {
    let mut weapons = gathered(weapons, is_same_weapon);
    let is_common = |weapon: &Weapon| 2 * u64::from(weapon.count) > u64::from(full);
    if size != full && !weapons.iter().any(is_common) {
        return None;
    }
    for weapon in weapons.iter_mut().filter(|weapon| is_common(weapon)) {
        let each = weapon.count.div_ceil(full);
        weapon.count = weapon.count.saturating_add(each.saturating_mul(size)).checked_sub(each.saturating_mul(full))?;
    }
    weapons.retain(|weapon| weapon.count > 0);
    Some(weapons).filter(|weapons| !weapons.is_empty())
}

/// What each of `models` carries, as places in `weapons`, in the order in which they fall. A list does not say who holds
/// what, so those who fall last have the rarer weapons, and any that are carried beside another.
pub fn dealt(weapons: &[Weapon], models: usize) -> Vec<Vec<usize>> {
    let mut places: Vec<usize> = (0..weapons.len()).collect();
    places.sort_by_key(|&place| std::cmp::Reverse(weapons[place].count));
    let copies = places.into_iter().flat_map(|place| std::iter::repeat_n(place, weapons[place].count as usize));
    let unarmed = models.saturating_sub(copies.clone().count());
    let mut hands = vec![Vec::new(); models];
    for (model, place) in (unarmed..models).chain((0..models).rev().cycle()).zip(copies) {
        hands[model].push(place);
    }
    hands
}
