//! What a roll leaves of its target.

use super::barrage::Barrage;
use super::reserves::Unspent;
use crate::report::number::counted;
use crate::report::{Aftermath, Remains, Side};

/// The unit ends at `lost`, with those reserves `unspent`. `None` if the line gives no wounds.
pub fn of(barrage: &Barrage, lost: u32, unspent: Unspent) -> Option<Aftermath> {
    let unit = Some(&barrage.unit).filter(|unit| unit.has_wounds())?;
    if unit.is_destroyed(lost) {
        let change = if unit.has_several_models() { "wiped out" } else { "destroyed" };
        return Some(Aftermath { changes: vec![change.to_owned()], left: None });
    }
    let (slain, mut profiles) = (unit.slain(lost), String::new());
    let mut changes = Vec::from_iter((slain > 0).then(|| format!("remove {}", counted(slain, "model", "models"))));
    let tied_words = |whose: Option<usize>| {
        let kept = barrage.tied_words.iter().filter(move |it| it.1 == whose && unit.company(lost).keeps(it.0));
        kept.map(|(.., word)| format!(", {word}"))
    };
    for survivors in unit.survivors(lost) {
        if !profiles.is_empty() {
            profiles += if survivors.are_leaders { " led by " } else { " plus " };
        }
        profiles += &barrage.profile_words[survivors.profile];
        profiles.extend(tied_words(Some(survivors.profile)));
        profiles.extend(survivors.models.map(|models| format!(", {}", counted(models, "model", "models"))));
        if let Some(wounds) = survivors.wounded_has {
            let left = format!("{} left", counted(wounds, barrage.names.health[0], barrage.names.health[1]));
            profiles += &format!(", {left}");
            changes.push(match (survivors.are_leaders, unit.has_several_models()) {
                (true, _) => format!("the leader has {left}"),
                (false, true) => format!("one model has {left}"),
                (false, false) => left,
            });
        }
    }
    profiles.extend(tied_words(None));
    let models = unit.models().filter(|_| unit.has_several_models());
    changes.extend(models.map(|models| format!("{} left", counted(models - slain, "model", "models"))));
    let kept = barrage.reserves.iter().filter(|it| it.once.side() == Side::Defender && unspent.has(it.once));
    Some(Aftermath { changes, left: Some([profiles].into_iter().chain(kept.map(|it| it.word.clone())).collect()) })
}

/// The same for each side, as a game in progress keeps it.
pub fn remains(barrage: &Barrage, lost: u32, unspent: Unspent) -> [Remains; 2] {
    let (unit, mut sides) = (&barrage.unit, <[Remains; 2]>::default());
    if unit.has_wounds() {
        let wounds_lost = unit.mixed().map_or([unit.wounds_lost(lost), 0], |unit| unit.wounds_lost(lost));
        sides[Side::Defender as usize] =
            Remains { is_destroyed: unit.is_destroyed(lost), wounds_lost, ..Remains::default() };
    }
    for reserve in &barrage.reserves {
        sides[reserve.once.side() as usize].note_reserve(&reserve.word, !unspent.has(reserve.once));
    }
    sides
}
