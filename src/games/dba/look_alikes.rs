//! Words that a player may have meant otherwise.

use super::data::fighter::{BARE, Mark};
use super::words::{Aim, SideWord};
use crate::line::{Edit, Item, LookAlike, Words};

pub fn of(words: &Words<SideWord, SideWord, Aim>) -> Vec<LookAlike> {
    let mut found = Vec::new();
    if let Some(quick_kill) = words.target.iter().find(|item| item.meaning == SideWord::Attackers(Mark::QuickKill)) {
        found
            .push(LookAlike::noted([Edit::into_like(quick_kill, "quick killed")], "The quick kill is the attacker's."));
    }
    // In `cavalry +4 vs psiloi +2`, the numbers may be the whole factors.
    if let [attack] = &words.attacks[..]
        && let (Some(ours), Some(theirs)) = (factor_beside_type(&attack.items), factor_beside_type(&words.target))
    {
        let edits = [ours, theirs].map(|number| Edit::into_like(number, "factor 4"));
        found.push(LookAlike::noted(edits, "The numbers are added to the troop types' own factors."));
    }
    found
}

fn factor_beside_type(items: &[Item<SideWord>]) -> Option<&Item<SideWord>> {
    let [troop, plus] = items else { return None };
    let is_type = matches!(troop.meaning, SideWord::Element((troop, _)) if !BARE.contains(&troop));
    (is_type && plus.meaning == SideWord::Modifier(1) && plus.amount()? >= 2).then_some(plus)
}
