//! An ability with modes, of which a line names none: its owner picks the one that serves it best.

use super::{Choosing, Muster};
use crate::line::Refusal;
use crate::query::{Element, Fielded, Lineup};

/// More are never worth the work of trying each.
const MOST_MODES: usize = 12;

/// Each unit of `lineup`, and whether it is the target.
fn units(lineup: &mut Lineup) -> impl Iterator<Item = (&mut Fielded, bool)> {
    let attacks = lineup.attacks.iter_mut().map(|attack| (&mut attack.section, false));
    let sections = attacks.chain(lineup.target.iter_mut().map(|target| (target, true)));
    sections.flat_map(|(section, is_target)| {
        section
            .elements
            .iter_mut()
            .filter_map(move |it| if let Element::Unit(unit) = it { Some((unit, is_target)) } else { None })
    })
}

/// For each ability that is on with no mode picked, the names of those that are not denied.
fn open_choices(unit: &Fielded) -> Vec<Vec<String>> {
    let mut choices = Vec::new();
    for switch in unit.all_switches().filter(|switch| unit.switch(&switch.name) == Some(true)) {
        let mut modes: Vec<String> = Vec::new();
        for entry in unit.members().flat_map(|member| member.rulebook.within_reach(member.place)) {
            let is_new = entry.ability.mode_of == switch.name && !modes.contains(&entry.ability.name);
            modes.extend((is_new && entry.ability.is_counted()).then(|| entry.ability.name.clone()));
        }
        if modes.iter().all(|mode| unit.switch(mode) != Some(true)) {
            modes.retain(|mode| unit.switch(mode).is_none());
            modes.truncate(MOST_MODES);
            choices.extend((!modes.is_empty() && !choices.contains(&modes)).then_some(modes));
        }
    }
    choices
}

impl Muster<'_> {
    pub(super) fn pick_modes(&self, lineup: &mut Lineup) -> Result<(), Refusal> {
        let choices: Vec<_> = units(lineup).map(|(unit, is_target)| (open_choices(unit), is_target)).collect();
        for (place, (choices, is_target)) in choices.into_iter().enumerate() {
            for modes in choices {
                let mut trials: Vec<Lineup> = vec![lineup.clone(); modes.len()];
                for (trial, mode) in trials.iter_mut().zip(&modes) {
                    units(trial).nth(place).expect("it has the same units").0.set_switch(mode, true);
                }
                let mut best = (None, 0);
                for (mode, trial) in
                    trials.iter().enumerate().filter(|_| modes.len() > 1 && self.choosing == Choosing::Best)
                {
                    let mut trial = trial.clone();
                    let is_sound = Muster::of(&trial, self.choosing, self.budget).replace_units(&mut trial).is_ok();
                    let worth = if is_sound { self.worth(&trial)? } else { None };
                    let is_better = if is_target { worth < best.0 } else { worth > best.0 };
                    if worth.is_some() && (best.0.is_none() || is_better) {
                        best = (worth, mode);
                    }
                }
                *lineup = trials.swap_remove(best.1);
            }
        }
        Ok(())
    }
}
