//! The unit under attack as it was typed, with every number checked.

use super::sections::MOST_MODELS;
use crate::engine::volley::{Characteristic, Uniform};
use crate::games::sigmar::rules::{Keyword, Target};
use crate::games::sigmar::words::TargetWord;
use crate::line::{Abilities, Cause, Item, Refusal, Stat, missing};

pub fn read(items: &[Item<TargetWord>]) -> Result<(Target, Uniform), Refusal> {
    let (mut target, mut save, mut ignores) = (Target::default(), Stat::default(), Stat::default());
    let ([mut health, mut models, mut taken], mut named) = (<[Stat<u32>; 3]>::default(), Abilities::default());
    let mut penalty = 0;
    for item in items {
        match item.meaning {
            TargetWord::Save => save.give_number(item, 2..=7)?,
            TargetWord::Ward => target.ward = Some(item.number(2..=6)?.min(target.ward.unwrap_or(6))),
            TargetWord::MortalWard => {
                target.mortal_ward = Some(item.number(2..=6)?.min(target.mortal_ward.unwrap_or(6)))
            }
            TargetWord::WardPenalty => penalty += item.number(0..=10)?,
            TargetWord::Unbind => target.unbinding = Some(target.unbinding.unwrap_or_default()),
            TargetWord::RerollUnbind => target.unbinding.get_or_insert_default().rerolls = true,
            TargetWord::UnbindBonus(direction) => {
                target.unbinding.get_or_insert_default().bonus += direction * item.number(0..=10)?
            }
            TargetWord::Health => health.give_number(item, 1..=100)?,
            TargetWord::Models => models.give_number(item, 1..=MOST_MODELS)?,
            TargetWord::AllOutDefence => {
                named.add(item, item.spelled.as_str())?;
                target.modifiers.add(Characteristic::Save, 1);
            }
            TargetWord::AgainstShooting => {
                named.add(item, item.spelled.as_str())?;
                target.modifiers.add(Characteristic::Hit, -1);
                target.screens += 1;
            }
            TargetWord::Modifier(characteristic, direction) => {
                target.modifiers.add_word(item, characteristic, direction)?;
            }
            TargetWord::Ignores(which) => ignores.give(item, which)?,
            TargetWord::RerollSaves(which) => target.save_rerolls = target.save_rerolls.max(Some(which)),
            TargetWord::Keyword => target.keywords.extend(item.term::<Keyword>()),
            TargetWord::Charged => target.keywords.push(Keyword::Charged),
            TargetWord::Plus => {
                let fix = "Give one Save and one Health. In a fight, `plus 1 model` has weapons of its own.";
                return Err(item.refuse(Cause::Impossible, "starts a second profile, but a unit has only one.", fix));
            }
            TargetWord::NoWard | TargetWord::HealthLeft | TargetWord::DamageTaken | TargetWord::OfWeapon => {}
        }
    }
    target.mortal_ward = [target.ward, target.mortal_ward].into_iter().flatten().min();
    target.worsen_wards(penalty);
    if items.iter().any(|item| item.meaning == TargetWord::NoWard) {
        target.lose_wards();
    }
    for item in items.iter().filter(|item| matches!(item.meaning, TargetWord::HealthLeft | TargetWord::DamageTaken)) {
        let full = health.get().ok_or_else(|| missing(item.span, "The target", "health", "vs health 5"))?;
        let is_left = item.meaning == TargetWord::HealthLeft;
        taken.give(item, if is_left { full - item.number(1..=full)? } else { item.number(0..=full - 1)? })?;
    }
    let (wounds, start) = (health.get(), taken.get().unwrap_or(0));
    let stands_alone = target.keywords.iter().any(|keyword| matches!(keyword, Keyword::Hero | Keyword::Monster));
    let models = models.get().or(stands_alone.then_some(1));
    let unit = Uniform { wounds, models: wounds.and(models), start, carries_over: true };
    Ok((Target { save: save.get(), ignores: ignores.get(), ..target }, unit))
}
