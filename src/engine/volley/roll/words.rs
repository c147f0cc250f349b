//! What a roll calls each stage, and what it says came of it.

use crate::engine::volley::barrage::{Barrage, Names};
use crate::engine::volley::piles::{Pile, Piles};
use crate::engine::volley::stages::Way;
use crate::report::number::{capitalised, counted, listed};

/// Whether each die of `pile` passes or fails.
pub fn is_test(pile: Pile) -> bool {
    matches!(pile, Pile::Attacks | Pile::Hits | Pile::Wounds | Pile::PiercingWounds | Pile::MortalTests)
}

/// Whether it is the low rolls that do harm.
pub fn is_hazard(pile: Pile, way: &Way) -> bool {
    pile == Pile::MortalTests && !way.yields(1).is_empty()
}

pub fn title(pile: Pile, way: &Way, names: &Names) -> String {
    if let Some(safe) = way.lowest(Piles::is_empty).filter(|_| is_hazard(pile, way)) {
        return format!("Tests, passed on {safe}+");
    }
    let name = match pile {
        Pile::AttackDice => "attacks",
        Pile::ExtraAttackDice => names.extra_attacks,
        Pile::Attacks => "hit",
        Pile::ExtraHitDice => "extra hits",
        Pile::Hits => "wound",
        Pile::Wounds => "save",
        Pile::PiercingWounds => &format!("save against {}", names.piercing),
        Pile::MortalTests | Pile::MortalDice | Pile::Unsaved | Pile::MortalAttacks | Pile::Mortal => names.mortal[1],
    };
    let roll = way.needed(pile).filter(|_| is_test(pile)).map(|lowest| format!(" on {lowest}+"));
    capitalised(name) + &roll.unwrap_or_default()
}

/// What a stage has `yielded`, beside the `rest` of the dice on the table.
pub fn result(pile: Pile, yielded: Piles, rest: Piles, names: &Names) -> String {
    let all = rest + yielded;
    let (main, others) = match pile {
        Pile::AttackDice | Pile::ExtraAttackDice => (counted(all[Pile::Attacks], "attack", "attacks"), vec![]),
        Pile::Attacks | Pile::ExtraHitDice => (
            counted(all.reaching(Pile::Hits), "hit", "hits"),
            vec![(all[Pile::Wounds], names.automatic), (all[Pile::MortalAttacks], names.unsavable)],
        ),
        Pile::Hits => {
            let others = vec![
                (rest[Pile::Wounds], names.automatic),
                (yielded.reaching(Pile::Unsaved) + rest[Pile::MortalAttacks], names.unsavable),
                (yielded[Pile::PiercingWounds], names.piercing),
            ];
            (counted(all.reaching(Pile::Wounds), "wound", "wounds"), others)
        }
        Pile::Wounds | Pile::PiercingWounds => (format!("{} unsaved", yielded[Pile::Unsaved]), vec![]),
        Pile::MortalTests if yielded[Pile::Unsaved] > 0 => (format!("{} failed", yielded[Pile::Unsaved]), vec![]),
        Pile::MortalTests if yielded[Pile::MortalDice] > 0 => {
            (format!("{} for {}", counted(yielded[Pile::MortalDice], "die", "dice"), names.mortal[1]), vec![])
        }
        _ => (counted(all[Pile::Mortal], names.mortal[0], names.mortal[1]), vec![]),
    };
    let others =
        listed(others.into_iter().filter(|(count, _)| *count > 0).map(|(count, kind)| format!("{count} {kind}")));
    if others.is_empty() { main } else { format!("{main}, {others}") }
}

/// What a whole line has done to a unit that ends at `lost`.
pub fn toll(Barrage { unit, counts_hits, names, .. }: &Barrage, lost: u32) -> String {
    let wounds = names.count_lost(unit.wounds_lost(lost));
    let slain = format!("{} slain", counted(unit.slain(lost), "model", "models"));
    match unit.has_several_models() {
        _ if *counts_hits => counted(lost, "hit", "hits"),
        true if unit.is_destroyed(lost) => format!("{slain}, target destroyed, {wounds}"),
        true if unit.is_leader_slain(lost) => format!("{slain}, the leader too, {wounds}"),
        true => format!("{slain}, {wounds}"),
        false if unit.is_destroyed(lost) => format!("{wounds}, target destroyed"),
        false => wounds,
    }
}

/// What attacks with no target leave for the defender.
pub fn left_to_defend(piles: Piles, names: &Names) -> String {
    let saved = counted(piles[Pile::Wounds] + piles[Pile::PiercingWounds], "wound", "wounds");
    let (unsavable, mortal) = (piles[Pile::Unsaved] + piles[Pile::MortalAttacks], piles[Pile::Mortal]);
    let unsavable = (unsavable > 0).then(|| format!("{unsavable} {}", names.unsavable));
    let mortal = (mortal > 0).then(|| counted(mortal, names.mortal[0], names.mortal[1]));
    listed([format!("{saved} to save")].into_iter().chain(unsavable).chain(mortal))
}
