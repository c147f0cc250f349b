//! One profile of the unit under attack as it was typed, with every number checked.

use crate::engine::volley::{Characteristic, Company, Once};
use crate::games::warhammer::data::Edition;
use crate::games::warhammer::rules::Target;
use crate::games::warhammer::words::{Keyword, TargetWord};
use crate::line::{Abilities, Cause, Item, Refusal, Stat};

const MOST_WOUNDS: u32 = 1_000;
const MOST_MODELS: u32 = 1_000;
/// An armour save that only a bonus makes possible.
const NO_SAVE: u32 = 7;

/// As it is while its unit is in that `company`.
pub fn read(items: &[Item<TargetWord>], company: Company, edition: &Edition) -> Result<Target, Refusal> {
    use TargetWord as Word;
    let mut target = Target::default();
    let [mut toughness, mut save, mut wounds, mut models, mut sets_damage] = <[Stat<u32>; 5]>::default();
    for item in items {
        let best = |old: Option<u32>| Ok::<_, Refusal>(Some(item.number(2..=6)?.min(old.unwrap_or(6))));
        let meaning = match item.meaning {
            Word::Tied(&defence) if item.term().is_some_and(|tie| company.keeps(tie)) => defence,
            Word::Own(&defence) => defence,
            other => other,
        };
        match meaning {
            Word::Toughness => toughness.give_number(item, 1..=100)?,
            Word::Save => save.give_number(item, 2..=NO_SAVE)?,
            Word::NoSave => save.give(item, NO_SAVE)?,
            Word::Wounds => wounds.give_number(item, 1..=MOST_WOUNDS)?,
            Word::Models => models.give_number(item, 1..=MOST_MODELS)?,
            Word::Invulnerable => {
                target.ranged_invulnerable = best(target.ranged_invulnerable)?;
                target.melee_invulnerable = best(target.melee_invulnerable)?;
            }
            Word::RangedInvulnerable => target.ranged_invulnerable = best(target.ranged_invulnerable)?,
            Word::MeleeInvulnerable => target.melee_invulnerable = best(target.melee_invulnerable)?,
            Word::FeelNoPain => {
                target.feel_no_pain = best(target.feel_no_pain)?;
                target.mortal_feel_no_pain = best(target.mortal_feel_no_pain)?;
            }
            Word::MortalFeelNoPain => target.mortal_feel_no_pain = best(target.mortal_feel_no_pain)?,
            Word::PsychicFeelNoPain => target.psychic_feel_no_pain = best(target.psychic_feel_no_pain)?,
            Word::Cover => target.cover = true,
            Word::Stealth if edition.number < 10 => {
                let fix = "Use `40k 10e`, or write `-1 to hit`.";
                return Err(item.refuse(Cause::Impossible, "is not in 8th edition.", fix));
            }
            Word::Stealth => target.stealth = true,
            Word::Modifier(characteristic, direction) => target.modifiers.add_word(item, characteristic, direction)?,
            Word::HarderIfStronger => target.penalty_if_stronger += item.number(1..=10)?,
            Word::LowestRoll(Characteristic::Hit) => target.lowest_hit = target.lowest_hit.max(item.number(2..=6)?),
            Word::LowestRoll(_) => target.lowest_wound = target.lowest_wound.max(item.number(2..=6)?),
            Word::HalfDamage => target.halves_damage = true,
            Word::SetDamage if item.numbers().eq([0]) => {
                let fix =
                    "For one attack, write `one attack to 0`, `one failed save to 0` or `first failed save to 0`.";
                return Err(item.refuse(Cause::Impossible, "would stop every attack.", fix));
            }
            Word::SetDamage => sets_damage.give_number(item, 1..=100)?,
            Word::RerollSaves(which) => target.save_rerolls = target.save_rerolls.max(Some(which)),
            Word::Keyword => target.keywords.extend(item.term::<Keyword>()),
            Word::Once(Once::FirstFailedSave | Once::FailedSave | Once::Attack) => target.stops_an_attack = true,
            Word::Once(_) | Word::RolledSaves | Word::Tied(_) | Word::Own(_) => {}
            Word::WoundsLeft | Word::WoundsLost | Word::Plus | Word::LedBy | Word::OfWeapon | Word::Inert => {}
        }
    }
    let (wounds, models) = (wounds.get(), models.get());
    let (lost, sets_damage) = (already_lost(items, wounds)?, sets_damage.get());
    Ok(Target { toughness: toughness.get(), save: save.get(), wounds, lost, models, sets_damage, ..target })
}

/// What the one wounded model has lost, out of `wounds`.
fn already_lost(items: &[Item<TargetWord>], wounds: Option<u32>) -> Result<u32, Refusal> {
    let said = || items.iter().filter(|item| matches!(item.meaning, TargetWord::WoundsLeft | TargetWord::WoundsLost));
    let mut only = Abilities::default();
    for item in said() {
        only.add(item, ())?;
    }
    let Some(item) = said().next() else { return Ok(0) };
    let Some(wounds) = wounds else {
        return Err(item.refuse(Cause::Incomplete, "needs the model's full wounds.", "Add them, as in `W3`."));
    };
    match item.meaning {
        TargetWord::WoundsLeft => Ok(wounds - item.number(1..=wounds)?),
        _ => item.number(0..=wounds - 1),
    }
}
