//! Puts a unit together from its kit and a loadout.

use std::cmp::Reverse;

use super::hands;
use super::parts::{Carried, Kit, Loadout, Model, at_most};
use crate::line::Refusal;
use crate::units::ability::{Ability, Covers, Effect, Grant};
use crate::units::stored::Unit;

const MAX_MODELS: usize = 200;
const MOST_COPIES_EACH: usize = 4;

/// Models that are alike in stats, weapons and wargear.
#[derive(Clone)]
struct Kind<'a> {
    count: u32,
    /// The place of their part.
    model: usize,
    stats: &'a Model,
    /// What each of them carries.
    hand: Vec<Carried>,
    /// One that it has twice is here twice.
    abilities: Vec<&'a Ability<String>>,
}

static NO_STATS: Model = Model { defence: None, wounds: 0 };

impl Kit {
    /// It has no handle yet.
    pub fn assembled(&self, loadout: &Loadout) -> Result<Unit, Refusal> {
        let models = loadout.models();
        at_most(MAX_MODELS, models as usize, "models in one unit")?;
        let name = self.name().to_owned();
        let mut unit = Unit { name, points: loadout.points, models, traits: self.traits.clone(), ..Unit::default() };
        for part in loadout.parts().map(|(place, _)| &self.parts[place]) {
            unit.keywords
                .extend(part.keywords.iter().cloned().chain(part.model.as_ref().map(|_| part.name.to_lowercase())));
            part.ignored.iter().for_each(|what| unit.ignore(what));
        }
        unit.always_on.clone_from(&self.always_on);
        unit.keywords.sort();
        unit.keywords.dedup();

        let kinds = sorted(self.each_model(loadout), self);
        let defences: Option<Vec<&String>> = kinds.iter().map(|kind| kind.stats.defence.as_ref()).collect();
        for (place, kind) in kinds.iter().enumerate() {
            let carrier = defences.is_some().then_some(place);
            (0..kind.count).try_for_each(|_| hands::arm(&mut unit, &kind.hand, carrier, self.guns))?;
        }
        for loose in self.carried(loadout.shared.iter().copied()) {
            for hand in hands::dealt(std::slice::from_ref(&loose), loose.count.min(models)) {
                hands::arm(&mut unit, &hand, None, self.guns)?;
            }
        }
        if let Some(defences) = defences {
            unit.wounds = Some(kinds.iter().map(|kind| kind.stats.wounds * kind.count).sum());
            unit.profiles = kinds.iter().zip(defences).map(|(kind, words)| self.profile(words, kind.count)).collect();
        }
        self.give_abilities(&mut unit, loadout, &kinds);
        Ok(unit)
    }

    fn profile(&self, defence: &str, models: u32) -> String {
        match &self.noun {
            Some(noun) => format!("{defence}, {models} {}", noun[usize::from(models != 1)]),
            None => defence.to_owned(),
        }
    }

    fn carried(&self, parts: impl Iterator<Item = (usize, u32)>) -> Vec<Carried> {
        let copies = |(place, count): (usize, u32)| {
            let weapons = self.parts[place].weapons.iter();
            weapons.map(move |weapon| Carried { count: weapon.count.saturating_mul(count), ..weapon.clone() })
        };
        parts.flat_map(copies).collect()
    }

    fn each_model(&self, loadout: &Loadout) -> Vec<Kind<'_>> {
        let (mut all, mut plainest) = (Vec::new(), 0..0);
        for group in &loadout.groups {
            let (model, start) = (group.model, all.len());
            let stats = self.parts[model].model.as_ref().unwrap_or(&NO_STATS);
            let hands = hands::dealt(&self.carried(group.parts()), group.count).into_iter();
            all.extend(hands.map(|hand| Kind { count: 1, model, stats, hand, abilities: Vec::new() }));
            group.parts().for_each(|part| self.hand_out(part, &mut all[start..]));
            if all.len() - start >= plainest.len() {
                plainest = start..all.len();
            }
        }
        loadout.shared.iter().filter(|(place, _)| *place > 0).for_each(|part| self.hand_out(*part, &mut all));
        if let Some((champion, among)) = self.champion {
            let is_one = |(place, _): &(usize, u32)| self.parts[*place].name == self.parts[champion].name;
            let given: u32 = loadout.parts().filter(is_one).map(|(_, count)| count).sum();
            let lacking = (loadout.models() / among.max(1)).max(1).saturating_sub(given);
            self.hand_out((champion, lacking), &mut all[plainest]);
        }
        all
    }

    /// Gives the abilities of a part to as many of `models` as it has copies, from the last back.
    fn hand_out<'a>(&'a self, (place, count): (usize, u32), models: &mut [Kind<'a>]) {
        let copies = (count as usize).min(MOST_COPIES_EACH * models.len());
        for model in (0..models.len()).rev().cycle().take(copies) {
            models[model].abilities.extend(&self.parts[place].abilities);
        }
    }

    fn give_abilities(&self, unit: &mut Unit, loadout: &Loadout, kinds: &[Kind]) {
        let is_shared = loadout.shared.iter().any(|(place, _)| *place == 0);
        let of_unit = if is_shared { &self.parts[0].abilities[..] } else { &[] };
        let mut distinct: Vec<&Ability<String>> = Vec::new();
        for ability in of_unit.iter().chain(kinds.iter().flat_map(|kind| kind.abilities.iter().copied())) {
            distinct.extend((!distinct.contains(&ability)).then_some(ability));
        }
        let those = |is_one: &dyn Fn(&Kind) -> bool| Vec::from_iter((0..kinds.len()).filter(|&it| is_one(&kinds[it])));
        for read in distinct {
            let having = |least| those(&|kind| kind.abilities.iter().filter(|own| **own == read).count() >= least);
            let is_for_all = of_unit.contains(read) || having(1).len() == kinds.len();
            let mut ability = read.clone();
            for effect in &mut ability.effects {
                match &mut effect.covers {
                    Covers::Bearers(models) => *models = those(&|kind| models.contains(&kind.model)),
                    covers @ Covers::Owner if !is_for_all => *covers = Covers::Bearers(having(1)),
                    _ => {}
                }
            }
            // A second drone is a second wound.
            let raises = Vec::from_iter(read.effects.iter().filter(|it| matches!(it.grant, Grant::Raises(_))));
            for more in (2..).map(having).take_while(|more| !more.is_empty()) {
                let again =
                    |&effect: &&Effect<String>| Effect { covers: Covers::Bearers(more.clone()), ..effect.clone() };
                ability.effects.extend(raises.iter().map(again));
            }
            let is_for_nobody = |effect: &Effect<String>| effect.covers == Covers::Bearers(Vec::new());
            if ability.effects.is_empty() || !ability.effects.iter().all(is_for_nobody) {
                unit.ignored.retain(|keyword| !keyword.starts_with(&format!("{} on ", ability.name.to_lowercase())));
                unit.abilities.push(ability);
            }
        }
    }
}

/// `models` with those that are alike counted together, in the order in which a defender gives them up: the rank and
/// file first.
fn sorted<'a>(models: Vec<Kind<'a>>, kit: &Kit) -> Vec<Kind<'a>> {
    let mut kinds: Vec<Kind> = Vec::new();
    for model in models {
        let is_like = |kind: &&mut Kind| {
            (&kit.parts[kind.model].name, kind.stats, &kind.hand, &kind.abilities)
                == (&kit.parts[model.model].name, model.stats, &model.hand, &model.abilities)
        };
        match kinds.iter_mut().find(is_like) {
            Some(kind) => kind.count += 1,
            None => kinds.push(model),
        }
    }
    // A file has the squad's leader before his men.
    kinds.reverse();
    let all = kinds.clone();
    kinds.sort_by_key(|kind| {
        let as_tough: u32 = all.iter().filter(|other| other.stats == kind.stats).map(|other| other.count).sum();
        (Reverse(as_tough), kind.stats.wounds, Reverse(kind.count), kind.abilities.len())
    });
    kinds
}
