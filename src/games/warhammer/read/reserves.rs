//! What either side can use once in the line, other than the attacker's command reroll.

use crate::engine::volley::{Once, Reserve, Unit};
use crate::games::warhammer::words::{AttackWord, TargetWord, Typed};
use crate::line::{Cause, Item, Refusal};

pub fn read(words: &Typed, unit: &Unit) -> Result<Vec<Reserve>, Refusal> {
    let mut reserves = Vec::new();
    for item in words.attacks.iter().flat_map(|attack| &attack.items) {
        if item.meaning == AttackWord::MiracleDie {
            add(&mut reserves, Once::AttackerDie, item)?;
        }
    }
    for item in &words.target {
        let TargetWord::Once(once) = item.meaning else { continue };
        if once.is_reroll() && unit.mixed().is_some() {
            let fix = "Leave it out, or give only the profile that takes the saves.";
            return Err(item.refuse(Cause::Impossible, "cannot be weighed for a unit of several profiles.", fix));
        }
        add(&mut reserves, once, item)?;
    }
    reserves.sort_by_key(|reserve| reserve.once);
    Ok(reserves)
}

/// A word beside brackets comes once for each weapon, so the same word again is the same thing.
fn add<M>(reserves: &mut Vec<Reserve>, once: Once, item: &Item<M>) -> Result<(), Refusal> {
    let face = if once.is_die() { Some(item.number(1..=6)?) } else { None };
    match reserves.iter().find(|earlier| earlier.once == once) {
        None => reserves.push(Reserve { once, word: item.spelled.clone(), face }),
        Some(earlier) if earlier.face == face => {}
        Some(_) => {
            return Err(item.refuse(Cause::Impossible, "is a second Miracle die for one side.", "Keep one of them."));
        }
    }
    Ok(())
}
