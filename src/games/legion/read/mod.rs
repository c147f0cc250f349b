//! From a line's words to its attacks and its target.

mod attack;
mod numbers;
mod target;

use super::setup::{Count, Event, Impervious, Setup, Target, Token};
use super::words::Typed;
use crate::line::{Goal, GoalWord, Refusal, missing};

const MOST_ATTACKS: u32 = 20;

pub fn resolve(words: &Typed) -> Result<(Setup, Vec<String>), Refusal> {
    let has_later_attack = words.attacks.len() > 1 || words.attacks.iter().any(|attack| attack.repeat > 1);
    let (target, mut attacks, mut notes) = (target::read(&words.target, has_later_attack)?, Vec::new(), Vec::new());
    for each in &words.attacks {
        let attack = attack::read(each, &words.target, &target, &mut notes)?;
        attacks.extend(std::iter::repeat_n(attack, each.repeat.min(MOST_ATTACKS) as usize));
    }
    words.require_attacks(MOST_ATTACKS, "legion 4 black, aim vs red defence")?;
    check_goal(words, &target)?;
    notes.dedup();
    if attacks.iter().any(|attack| attack.meets_impervious == Some(Impervious::LessPierce)) {
        notes.push("Impervious lowers Pierce by 1. For the wording that adds dice, say `impervious 2025`.".to_owned());
    }
    if !has_later_attack && target.danger_sense > 0 && target.suppression == Some(0) {
        notes.push("Danger Sense adds no dice to this attack. Give the tokens, as in `2 suppression`.".to_owned());
    }
    let mut setup = Setup { attacks, target, goal: Goal::read(&words.goal)? };
    drop_what_no_attack_meets(&mut setup);
    Ok((setup, notes))
}

fn check_goal(words: &Typed, target: &Target) -> Result<(), Refusal> {
    for item in &words.goal {
        match item.meaning {
            GoalWord::Count(Count::Wounds) | GoalWord::Short(_) => {}
            GoalWord::Event(Event::Suppressed) if target.courage.is_some() => {}
            GoalWord::Event(Event::Suppressed) => {
                return Err(missing(item.span, "The target", "Courage", "vs courage 2"));
            }
            GoalWord::Count(_) if !target.health.counts_models() => {
                return Err(missing(item.span, "The target", "minis", "vs 4 minis"));
            }
            _ if target.health.wounds.is_none() => {
                return Err(missing(item.span, "The target", "wounds", "vs 4 wounds"));
            }
            _ => {}
        }
    }
    Ok(())
}

fn drop_what_no_attack_meets(Setup { attacks, target, .. }: &mut Setup) {
    if !attacks.iter().any(|attack| attack.is_dodgeable) {
        target.tokens[Token::Dodge as usize] = 0;
        (target.has_block, target.has_outmaneuver, target.is_nimble) = (false, false, false);
    }
    if !attacks.iter().any(|attack| attack.meets_shields) {
        target.tokens[Token::Shield as usize] = 0;
    }
    if !attacks.iter().any(|attack| attack.meets_guardians) {
        (target.guardians, target.counts_guardians) = (Vec::new(), false);
    }
}
