//! How a line was read, in words.

mod assumptions;
mod reading;
mod units;
mod weapons;

pub use self::reading::{attacks_and_target, defender_words, weapons_in_outline};
pub use self::units::remarks;
use super::read::Sheet;
use super::words::{AttackWord, Flag, TargetWord};
use crate::engine::volley::Barrage;
use crate::engine::{Description, Idle};
use crate::line::Item;

pub fn describe(barrage: &Barrage, sheet: &Sheet) -> Description {
    let (mut notes, look_alikes) = (notes(barrage, sheet), weapons::as_several(sheet));
    if !look_alikes.is_empty() {
        notes.push("Rapid Fire and Blast add their attacks once for each weapon; `5x` makes five weapons.".to_owned());
    }
    let whole = attacks_and_target(sheet, "Target").in_game(&title(sheet));
    let description =
        Description { notes, remarks: remarks(barrage, sheet), look_alikes, ..Description::of(whole.clone()) };
    // A lone weapon's first words tell more than its outline.
    if sheet.weapons.len() == 1 {
        return description;
    }
    let outline = format!("{}: {}.", title(sheet), weapons_in_outline(sheet));
    Description { summary: Some(whole.or_outline(outline)), ..description }
}

pub fn title(sheet: &Sheet) -> String {
    format!("40k {}th edition", sheet.edition.number)
}

pub fn notes(barrage: &Barrage, sheet: &Sheet) -> Vec<String> {
    [assumptions::assumptions(sheet), units::notes(barrage, sheet)].concat()
}

/// A stat that the reading shows anyway needs no note, and nor does a word that confirms what would be assumed.
pub fn idle_in_attack(word: &Item<AttackWord>, sheet: &Sheet) -> Idle {
    let is_own = |items: &[Item<AttackWord>]| items.iter().any(|item| item.place == word.place);
    let place = sheet.words.attacks.iter().position(|attack| is_own(&attack.items)).unwrap_or(0);
    let weapon = &sheet.weapons[place];
    let minds_moving = [Flag::Heavy, Flag::Assault, Flag::Indirect].into_iter().any(|flag| weapon.has(flag));
    Idle::expected_if(match word.meaning {
        AttackWord::Damage | AttackWord::BareDamage | AttackWord::Flag(Flag::Melee) => true,
        AttackWord::Strength | AttackWord::Ap if weapon.has(Flag::HitsOnly) => true,
        AttackWord::Ap => weapon.ap == Some(0),
        AttackWord::Flag(Flag::HalfRange | Flag::LongRange) => weapon.melta.is_some() || weapon.rapid_fire.is_some(),
        AttackWord::Flag(Flag::Stationary | Flag::Moved | Flag::Advanced) => minds_moving,
        AttackWord::Flag(Flag::Charged | Flag::DidNotCharge) => weapon.has(Flag::Lance),
        _ => false,
    })
}

pub fn idle_in_target(word: &Item<TargetWord>, sheet: &Sheet) -> Idle {
    Idle::expected_if(match word.meaning {
        TargetWord::Toughness | TargetWord::Invulnerable | TargetWord::Wounds | TargetWord::Models => {
            sheet.defender.unit.mixed().is_some()
        }
        TargetWord::RangedInvulnerable | TargetWord::MeleeInvulnerable => true,
        TargetWord::Tied(&defence) => return idle_in_target(&word.meaning_instead(defence), sheet),
        TargetWord::Keyword | TargetWord::Plus | TargetWord::LedBy => true,
        TargetWord::Save | TargetWord::NoSave | TargetWord::WoundsLeft | TargetWord::WoundsLost => true,
        _ => false,
    })
}
