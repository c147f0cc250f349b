//! The unit under attack as it was typed, with every number checked.

use super::edition::Edition;
use super::rules::Unit;
use super::weapon::Modifiers;
use super::words::{Keyword, TargetWord, Which};
use crate::line::{Cause, Item, Refusal};

const MOST_WOUNDS: u32 = 1_000;
const MOST_MODELS: u32 = 1_000;
/// An armour save that only a bonus makes possible.
const NO_SAVE: u32 = 7;
const ONE_PROFILE: &str = "Ask about one profile at a time, such as the bodyguard's.";

#[derive(Default)]
pub struct Target {
    pub toughness: Option<u32>,
    pub save: Option<u32>,
    pub invulnerable: Option<u32>,
    pub feel_no_pain: Option<u32>,
    /// The Feel No Pain against mortal wounds, which is never the worse of the two.
    pub mortal_feel_no_pain: Option<u32>,
    pub models: Option<u32>,
    pub unit: Unit,
    pub cover: bool,
    pub stealth: bool,
    pub modifiers: Modifiers,
    pub halves_damage: bool,
    pub sets_damage: Option<u32>,
    pub save_rerolls: Option<Which>,
    keywords: Vec<Keyword>,
}

impl Target {
    pub fn read(items: &[&Item<TargetWord>], edition: &Edition) -> Result<Self, Refusal> {
        use TargetWord as Word;
        let (mut target, mut wounds) = (Self::default(), None);
        for item in items {
            let best = |old: Option<u32>| Ok::<_, Refusal>(Some(item.count(2..=6)?.min(old.unwrap_or(6))));
            match item.meaning {
                Word::Toughness => once(&mut target.toughness, item.count(1..=100)?, item)?,
                Word::Save => once(&mut target.save, item.count(2..=NO_SAVE)?, item)?,
                Word::NoSave => once(&mut target.save, NO_SAVE, item)?,
                Word::Wounds => once(&mut wounds, item.count(1..=MOST_WOUNDS)?, item)?,
                Word::Models => once(&mut target.models, item.count(1..=MOST_MODELS)?, item)?,
                Word::Invulnerable => target.invulnerable = best(target.invulnerable)?,
                Word::FeelNoPain => {
                    target.feel_no_pain = best(target.feel_no_pain)?;
                    target.mortal_feel_no_pain = best(target.mortal_feel_no_pain)?;
                }
                Word::MortalFeelNoPain => target.mortal_feel_no_pain = best(target.mortal_feel_no_pain)?,
                Word::Cover => target.cover = true,
                Word::Stealth if edition.number < 10 => {
                    let fix = "Use `40k 10e`, or write `-1 to hit`.";
                    return Err(item.refuse(Cause::Impossible, "is not in 8th edition.", fix));
                }
                Word::Stealth => target.stealth = true,
                Word::Modifier(stat, direction) => target.modifiers.add(item, stat, direction)?,
                Word::HalfDamage => target.halves_damage = true,
                Word::SetDamage => once(&mut target.sets_damage, item.count(1..=100)?, item)?,
                Word::RerollSaves(which) => target.save_rerolls = target.save_rerolls.max(Some(which)),
                Word::Keyword => target.keywords.extend(item.term::<Keyword>()),
                Word::Leader => {
                    return Err(Cause::Impossible.at(
                        item.span,
                        "A unit of mixed profiles is not supported.",
                        ONE_PROFILE,
                    ));
                }
                Word::WoundsLeft | Word::WoundsLost | Word::Inert => {}
            }
        }
        let start = already_lost(items, wounds)?;
        target.unit = Unit { wounds, models: wounds.and(target.models), start };
        Ok(target)
    }

    /// Whether an ability limited to `wanted` applies. It does unless the line says otherwise.
    pub fn may_have_any(&self, wanted: impl Iterator<Item = Keyword>) -> bool {
        let mut wanted = wanted.peekable();
        self.keywords.is_empty() || wanted.peek().is_none() || wanted.any(|keyword| self.keywords.contains(&keyword))
    }
}

fn once(stat: &mut Option<u32>, value: u32, item: &Item<TargetWord>) -> Result<(), Refusal> {
    if stat.replace(value).is_some_and(|old| old != value) {
        let problem = "gives a stat that the target already has, and a unit of mixed profiles is not supported.";
        return Err(item.refuse(Cause::Impossible, problem, ONE_PROFILE));
    }
    Ok(())
}

/// What the one wounded model has lost, out of `wounds`.
fn already_lost(items: &[&Item<TargetWord>], wounds: Option<u32>) -> Result<u32, Refusal> {
    let mut said = items.iter().filter(|item| matches!(item.meaning, TargetWord::WoundsLeft | TargetWord::WoundsLost));
    let Some(item) = said.next() else { return Ok(0) };
    if let Some(second) = said.next() {
        return Err(second.refuse(Cause::Impossible, "is a second wounded model.", "Only one can be: keep one."));
    }
    let Some(wounds) = wounds else {
        return Err(item.refuse(Cause::Incomplete, "needs the model's full wounds.", "Add them, as in `W3`."));
    };
    match item.meaning {
        TargetWord::WoundsLeft => Ok(wounds - item.count(1..=wounds)?),
        _ => item.count(0..=wounds - 1),
    }
}
