//! Which of a unit's weapons a line asks for, and how many of each.

use crate::line::{Part, Source, Word};
use crate::lists::Importer;
use crate::units::{Choice, Pick, Weapon};

/// `choices` with only the ways that are picked, and that may be used on a target by what it `is`.
pub fn narrowed(choices: &[Choice], picks: &[Pick], is: &dyn Fn(&str) -> bool) -> Vec<Choice> {
    let is_named = |weapon: &&Weapon| {
        let is_picked = !names_weapons(picks) || picks.contains(&Pick::Weapon(weapon.name.clone()));
        is_picked && !picks.contains(&Pick::Without(weapon.name.clone()))
    };
    let is_allowed = |weapon: &Weapon| {
        let has_any = |keywords: &[String]| keywords.iter().any(|keyword| is(keyword));
        (weapon.only_against.is_empty() || has_any(&weapon.only_against)) && !has_any(&weapon.not_against)
    };
    let is_asked = |weapon: &Weapon| {
        picks.iter().any(|pick| match pick {
            Pick::Profile(mode) => *mode == weapon.mode,
            Pick::Hazardous => weapon.on_request,
            Pick::Weapon(_) | Pick::Count(..) | Pick::Without(_) | Pick::Swap(_) | Pick::On(..) => false,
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
    for weapon in weapons.into_iter().filter(|weapon| weapon.count > 0) {
        match gathered.iter_mut().find(|known| same(known, &weapon)) {
            Some(known) => known.count = known.count.saturating_add(weapon.count),
            None => gathered.push(weapon),
        }
    }
    gathered
}

/// `weapons` as one, with the dice and the numbers of all their copies added up. What their unit gives them counts once.
pub fn pooled(weapons: &[Weapon], importer: &Importer) -> Weapon {
    let mut words: Vec<Word> = Vec::new();
    for weapon in weapons {
        for word in &weapon.words {
            let added =
                word.amount().filter(|_| word.source == Source::Unit).map(|each| each * i64::from(weapon.count));
            let is_same = |known: &&mut Word| {
                known.source == word.source
                    && if added.is_some() { known.with_amount(1) == word.with_amount(1) } else { **known == *word }
            };
            match (words.iter_mut().find(is_same), added) {
                (Some(known), Some(added)) => *known = known.with_amount(known.amount().unwrap_or(0) + added),
                (Some(_), None) => {}
                (None, added) => words.push(added.map_or(word.clone(), |added| word.with_amount(added))),
            }
        }
    }
    for needed in importer.needed_by_all.iter().filter_map(|text| importer.game.word(Part::Attack, text)) {
        words.retain(|word| *word != needed || weapons.iter().all(|weapon| weapon.words.contains(word)));
    }
    Weapon { count: 1, words, ..weapons[0].clone() }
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

/// The different weapons, and the places among them of what each model carries. `models` has each one's profile, in the
/// order in which they fall. Of weapons with no known carrier, those who fall last have the rarer, and any second one.
pub fn dealt(weapons: Vec<Weapon>, models: &[usize]) -> (Vec<Weapon>, Vec<Vec<usize>>) {
    let distinct = gathered(weapons.clone(), is_same_weapon);
    let mut weapons = gathered(weapons, |a, b| is_same_weapon(a, b) && a.carrier == b.carrier);
    weapons.sort_by_key(|weapon| std::cmp::Reverse(weapon.count));
    let mut hands = vec![Vec::new(); models.len()];
    let mut carriers: Vec<Option<usize>> = weapons.iter().map(|weapon| weapon.carrier).collect();
    carriers.sort();
    carriers.dedup();
    for carrier in carriers {
        let own = weapons.iter().filter(|weapon| weapon.carrier == carrier);
        let place = |weapon: &Weapon| distinct.iter().position(|known| is_same_weapon(known, weapon));
        let copies: Vec<usize> = own.flat_map(|it| place(it).into_iter().cycle().take(it.count as usize)).collect();
        let holders: Vec<usize> =
            (0..models.len()).filter(|&model| carrier.is_none_or(|it| models[model] == it)).collect();
        let unarmed = holders.len().saturating_sub(copies.len());
        for (&model, place) in holders[unarmed..].iter().chain(holders.iter().rev().cycle()).zip(copies) {
            hands[model].push(place);
        }
    }
    (distinct, hands)
}
