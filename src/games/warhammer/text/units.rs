//! What a player might not expect of a whole unit's attacks.

use indexmap::IndexSet;

use crate::engine::volley::Barrage;
use crate::games::warhammer::read::Sheet;
use crate::games::warhammer::words::AttackWord;
use crate::line::quote;
use crate::report::number::{capitalised, listed};

/// Those that leave the number as it is.
pub fn remarks(barrage: &Barrage, Sheet { defender, .. }: &Sheet) -> Vec<String> {
    let mut remarks = Vec::new();
    for names in barrage.shared_batches() {
        // Several groups of models may each carry one weapon.
        let names: IndexSet<String> = names.iter().cloned().collect();
        if names.len() > 1 {
            remarks.push(format!("{} are alike, and fire as one batch.", capitalised(&listed(names))));
        }
    }
    if defender.profiles[0].models.is_some() && defender.profiles[0].wounds.is_none() {
        remarks.push("To count models slain, give their wounds, as in `W1`.".to_owned());
    }
    remarks
}

pub fn notes(barrage: &Barrage, Sheet { words, .. }: &Sheet) -> Vec<String> {
    let mut notes = Vec::from_iter(barrage.pace_note());
    if barrage.holds_too_many {
        let note = "This unit has too many Devastating Wounds to hold until it has finished, so each weapon's are \
                    resolved with it. The odds are exact for that order.";
        notes.push(note.to_owned());
    }
    let mut in_copies = words.attacks.iter().filter(|attack| attack.repeat > 1).flat_map(|attack| &attack.items);
    if let Some(item) = in_copies.find(|item| matches!(item.meaning, AttackWord::RerollOne(_))) {
        let word = quote(&item.spelled);
        notes.push(format!("Each copy has its own {word}. For one among them all, give their total attacks."));
    }
    notes
}
