//! Words that a player may have meant otherwise.

use super::{Aim, AttackWord, TargetWord};
use crate::games::armada::data::cards::Does;
use crate::games::armada::data::dice::{Colour, Op};
use crate::games::armada::data::tokens::TokenKind;
use crate::games::armada::data::units::{Class, UnitCard};
use crate::line::{Edit, Item, LookAlike, Words, quote};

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
    found.extend(own_tokens(&words.target));
    found
}

/// A named ship's tokens are often typed out as well.
fn own_tokens(target: &[Item<TargetWord>]) -> Option<LookAlike> {
    let own = target.iter().find_map(|item| match item.meaning {
        TargetWord::Unit(UnitCard { class: Class::Ship { tokens, .. }, .. }) => Some(tokens),
        _ => None,
    })?;
    let is_own = |item: &&Item<TargetWord>| {
        matches!(item.meaning, TargetWord::Token) && item.term::<TokenKind>().is_some_and(|kind| own.contains(&kind))
    };
    let restated: Vec<_> = target.iter().filter(is_own).collect();
    let spelled: Vec<&str> = restated.iter().map(|item| &*item.spelled).collect();
    let note = format!("{} is counted on top of the ship's own tokens.", quote(spelled.join(", ")));
    (!restated.is_empty()).then(|| LookAlike::noted(restated.iter().map(|item| Edit::removing(item)), note))
}

fn deeds(word: &AttackWord) -> Vec<Does> {
    match word {
        AttackWord::Card(card) => card.deeds().map(|(_, does)| *does).collect(),
        _ => Vec::new(),
    }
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
        Does::Battery(..) => adds,
        _ => false,
    })
}
