//! Adjustments outlive a new import of their list.

use crate::games::game_of_list;
use crate::line::Part;
use crate::report::Line;
use crate::units::ability::{Condition, Covers, Role, Switch};
use crate::units::stored::{Adjustment, Army};

/// Gives the units of `new` the adjustments that they had in `old`, and tells of those that are not kept.
pub fn carry_over(old: &Army, new: &mut Army) -> Vec<Line> {
    let mut told = Vec::new();
    if new.adjustment.is_empty() {
        new.adjustment = old.adjustment.clone();
    }
    for before in old.units.iter().filter(|unit| !unit.adjustment.is_empty()) {
        let mut adjustment = before.adjustment.clone();
        adjustment.led_by.retain(|leader| new.unit(leader).is_some());
        match new.units.iter_mut().find(|unit| unit.handle == before.handle) {
            Some(unit) if unit.adjustment.is_empty() => unit.adjustment = adjustment,
            Some(_) => {}
            None => told.push(Line::new().typed(&before.name).prose(" is gone, and so is its adjustment.")),
        }
    }
    if old.lacks_abilities && !new.lacks_abilities {
        told.extend((0..new.units.len()).flat_map(|place| drop_what_abilities_supply(new, place)));
    }
    told
}

/// Words that stood in for an ability would now count twice. One that stood in for a switch turns that on.
fn drop_what_abilities_supply(army: &mut Army, place: usize) -> Vec<Line> {
    let Some((game, _)) = game_of_list(&army.game) else { return Vec::new() };
    let unit = &army.units[place];
    let of_leaders = army.leaders_of(unit).into_iter().flat_map(|leader| &leader.abilities);
    let abilities: Vec<_> = unit.abilities.iter().chain(of_leaders).collect();
    let (mut kept, mut told) = (unit.adjustment.clone(), Vec::new());
    let Adjustment { attack, target, switches, .. } = &mut kept;
    for (part, role, clauses) in [(Part::Attack, Role::Attacker, attack), (Part::Target, Role::Target, target)] {
        let mut words: Vec<String> = clauses.iter().flat_map(|clause| clause.split(", ")).map(str::to_owned).collect();
        words.retain(|word| {
            let spelled = game.word(part, word).map_or(word.clone(), |word| word.to_string());
            let effects =
                abilities.iter().flat_map(|ability| ability.effects.iter().map(move |effect| (ability, effect)));
            let suppliers = effects
                .filter(|(_, it)| it.side == role && it.covers != Covers::Others && it.grant.word() == Some(&spelled));
            let Some((ability, effect)) = suppliers.min_by_key(|(_, it)| it.when.contains(&Condition::Named)) else {
                return true;
            };
            if effect.when.contains(&Condition::Named) {
                switches.push(Switch { name: ability.name.clone(), is_on: true });
            }
            let line = Line::new().code(format!("${}", unit.handle)).prose(" no longer needs ").code(word.as_str());
            told.push(line.prose(", which ").typed(&ability.name).prose(" gives it.").essential());
            false
        });
        *clauses = words;
    }
    switches.dedup();
    army.units[place].adjustment = kept;
    told
}
