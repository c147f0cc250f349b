//! Takes out of a turn whatever is cancelled or cannot matter, so that the reader notes the words for it.

use std::collections::BTreeSet;

use crate::engine::Cosmetic;
use crate::games::bloodbowl::data::{HarmRoll, Skill};
use crate::games::bloodbowl::setup::{Action, Setup, Step, Victim, least_die};

pub fn trim(setup: &mut Setup) {
    for step in &mut setup.steps {
        let typed = step.skills.clone();
        if setup.rerolls == 0 || !step.can_be_rerolled() {
            step.loner = None;
        }
        if !step.can_be_rerolled() {
            step.free_rerolls = 0;
        }
        trim_action(&mut step.action);
        trim_modifiers(step);
        step.skills = typed.iter().copied().filter(|&skill| matters_to_step(skill, step)).collect();
        apply_iron_hard_skin(step);
        step.target.skills =
            step.target.skills.iter().copied().filter(|&it| matters_to_target(it, step, &typed)).collect();
        if step.own.armour.is_some() && can_fall(step) {
            step.own.skills.retain(|skill| matches!(skill, Skill::Stunty | Skill::ThickSkull | Skill::Regeneration));
        } else {
            step.own = Victim::default();
        }
    }
}

fn trim_action(action: &mut Action) {
    match action {
        Action::Test(test) if !test.may_scatter && test.fumble < least_die(test.needed) => test.fumble = 1,
        Action::Test(test) if test.fumble + 1 >= least_die(test.needed) => test.may_scatter = false,
        Action::Block(block) => {
            for dice in std::iter::once(&mut block.dice).chain(&mut block.frenzy) {
                dice.dauntless.take_if(|dauntless| dauntless.dice == dice.usual);
            }
        }
        _ => {}
    }
}

fn trim_modifiers(step: &mut Step) {
    if matches!(step.action, Action::StartAt(HarmRoll::Injury | HarmRoll::Casualty)) {
        step.target.armour = None;
    }
    if step.target.armour.is_none() {
        (step.target.armour_bonus, step.target.armour_penalty) = (0, 0);
    }
    if !rolls_injury(step) {
        step.target.to_injury = 0;
    }
}

/// It cancels Claws and the attacker's modifiers, and leaves the target's own.
fn apply_iron_hard_skin(step: &mut Step) {
    if !step.target.has(Skill::IronHardSkin) {
        return;
    }
    let mut bonus = std::mem::take(&mut step.target.armour_bonus);
    if let Action::Foul { assists, .. } = &mut step.action {
        bonus += std::mem::take(assists);
    }
    step.target.has_cancelled = Cosmetic(step.skills.remove(&Skill::Claws) || bonus > 0);
}

fn rolls_injury(step: &Step) -> bool {
    step.target.armour.is_some() || step.action == Action::StartAt(HarmRoll::Injury)
}

fn can_fall(step: &Step) -> bool {
    step.block().is_some() || step.test().is_some_and(|test| test.kind.risks_fall())
}

fn matters_to_step(skill: Skill, step: &Step) -> bool {
    let is_knock_down = matches!(step.action, Action::Block(_) | Action::StartAt(_));
    match skill {
        Skill::Pro => step.can_be_rerolled(),
        Skill::SteadyFooting => can_fall(step),
        Skill::Block | Skill::Wrestle | Skill::Juggernaut | Skill::Brawler => step.block().is_some(),
        Skill::MightyBlow => is_knock_down && rolls_injury(step),
        Skill::Claws => is_knock_down && step.target.armour.is_some_and(|av| av > 8 || step.target.armour_penalty > 0),
        Skill::DirtyPlayer | Skill::SneakyGit => step.is_foul(),
        _ => step.test().is_some_and(|test| test.kind.rerolled_by() == Some(skill)),
    }
}

/// `attacker` has all of the acting player's skills, and `step` only those that matter.
fn matters_to_target(skill: Skill, step: &Step, attacker: &BTreeSet<Skill>) -> bool {
    let is_block = step.block().is_some();
    match skill {
        Skill::Block => step.has(Skill::Block) || step.has(Skill::SteadyFooting),
        Skill::Dodge => is_block && !attacker.contains(&Skill::Tackle),
        Skill::Wrestle | Skill::StandFirm => is_block && !step.has(Skill::Juggernaut),
        Skill::SteadyFooting => is_block,
        Skill::IronHardSkin => {
            step.target.armour.is_some() && (step.has(Skill::MightyBlow) || step.has(Skill::DirtyPlayer))
        }
        Skill::Stunty | Skill::ThickSkull => rolls_injury(step),
        Skill::Regeneration => rolls_injury(step) || step.target.rolls_casualty,
        Skill::Decay => step.target.rolls_casualty,
        _ => false,
    }
}
