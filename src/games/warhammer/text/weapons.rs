//! A weapon of many attacks that may be meant as many weapons. Rapid Fire and Blast tell the two apart.

use crate::engine::volley::Amount;
use crate::games::warhammer::data::{BLAST_MODELS, WeaponTypes};
use crate::games::warhammer::read::Sheet;
use crate::games::warhammer::rules::Weapon;
use crate::games::warhammer::words::{AttackWord, Flag};
use crate::line::{Edit, LookAlike, Quantity};

/// Each such attack as several weapons.
pub fn as_several(sheet: &Sheet) -> Vec<LookAlike> {
    let attacks = sheet.all_words.as_ref().unwrap_or(&sheet.words).attacks.iter().zip(&sheet.weapons);
    let several = attacks.filter(|(attack, _)| attack.repeat == 1).filter_map(|(attack, weapon)| {
        let (repeats, each) = shared_out(weapon, sheet)?;
        let old = attack.items.iter().find(|item| item.meaning == AttackWord::Attacks)?;
        let each = Quantity { dice: each.dice.into(), plus: each.plus.into(), ..old.quantity()? };
        Some(LookAlike { edits: vec![Edit { repeats, ..Edit::replacing(old, old.with_quantity(each)?) }], note: None })
    });
    several.collect()
}

/// How many weapons its attacks may be, and those of each. Most weapons have as many attacks as their Rapid Fire adds.
fn shared_out(weapon: &Weapon, sheet: &Sheet) -> Option<(u32, Amount)> {
    let adds_attacks = sheet.edition.weapon_types == WeaponTypes::Keywords && !weapon.has(Flag::LongRange);
    let rapid_fire = weapon.rapid_fire.filter(|_| adds_attacks);
    let has_blast = weapon.blast > 0 && sheet.defender.profiles[0].models.is_some_and(|models| models >= BLAST_MODELS);
    let attacks = weapon.attacks.filter(|_| rapid_fire.is_some() || has_blast)?;
    let (count, each) = match (attacks.dice, rapid_fire) {
        (0, Some(Amount { dice: 0, plus, .. })) if attacks.plus.is_multiple_of(plus) => {
            (attacks.plus / plus, Amount::fixed(plus))
        }
        (0, _) => (attacks.plus, Amount::ONE),
        (dice, _) if attacks.plus.is_multiple_of(dice) => {
            (dice, Amount { dice: 1, plus: attacks.plus / dice, ..attacks })
        }
        _ => return None,
    };
    (count > 1).then_some((count, each))
}
