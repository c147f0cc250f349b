//! Words that a player may have meant otherwise.

use super::{Aim, AttackWord, GRAMMAR, TargetWord};
use crate::games::armada::data::cards::Does;
use crate::games::armada::data::dice::{Colour, Op};
use crate::line::{Edit, Item, LookAlike, Word, Words};

pub fn of(words: &Words<AttackWord, TargetWord, Aim>) -> Vec<LookAlike> {
    let mut found = Vec::new();
    for attack in &words.attacks {
        // The dice that come first are the attack's own, whatever stands before them.
        let is_dice = |item: &Item<AttackWord>| matches!(item.meaning, AttackWord::Dice | AttackWord::Unit(_));
        let own_dice = attack.items.iter().position(is_dice).unwrap_or(0);
        found.extend(LookAlike::glosses(&attack.items[own_dice..], may_restate));
    }
    let mut cards = words.attacks.iter().flat_map(|attack| &attack.items).flat_map(|item| deeds(&item.meaning));
    let is_any_crit = |item: &&Item<Aim>| matches!(item.meaning, Aim::Crit) && item.term::<Colour>().is_none();
    let needed = cards.find_map(|does| if let Does::Critical(colour, _) = does { colour } else { None });
    if let Some((colour, any_crit)) = needed.zip(words.goal.iter().find(is_any_crit)) {
        let name = colour.name();
        let note = format!("`crit` is one of any colour; the card needs a {name} one.");
        found.push(LookAlike::noted([Edit::into_like(any_crit, &format!("{name} crit"))], note));
    }
    found
}

fn deeds(word: &AttackWord) -> Vec<Does> {
    match word {
        AttackWord::Card(card) => card.deeds().map(|(_, does)| *does).collect(),
        _ => Vec::new(),
    }
}

/// Whether `next` only says what `card` does, where a player has put nothing between them. Plain dice never do.
pub fn is_effect(card: &Word, next: &Word) -> bool {
    let meanings = GRAMMAR.attack.meaning_if_own(card).zip(GRAMMAR.attack.meaning_if_own(next));
    meanings.is_some_and(|(card, effect)| !next.is_key() && may_restate(card, effect))
}

fn may_restate(card: &AttackWord, next: &AttackWord) -> bool {
    use AttackWord as A;
    let adds = matches!(next, A::Add | A::Dice | A::MoreDice | A::ExtraDice);
    let is_restated = |op: &Op| match op {
        Op::Reroll(..) | Op::RerollEvery(_) => {
            matches!(next, A::Reroll | A::RerollAny | A::RerollAll | A::SpendToReroll)
        }
        Op::Add(..) | Op::AddShowing(..) => adds,
        Op::Turn(..) => matches!(next, A::Set),
        _ => false,
    };
    deeds(card).into_iter().any(|does| match does {
        Does::Modify(ops) | Does::ForOneColour(ops) => ops.iter().any(is_restated),
        Does::Scaled(op) => is_restated(&op),
        Does::Battery(..) => adds,
        _ => false,
    })
}
