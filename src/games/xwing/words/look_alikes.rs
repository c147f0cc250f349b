//! Words that a player may have meant otherwise.

use super::GRAMMAR;
use super::meanings::{Aim, General, ShipWord};
use crate::games::xwing::data::abilities::{ABILITIES, Does, ShipToken};
use crate::games::xwing::data::dice::Op;
use crate::line::{Edit, Item, LookAlike, Word, Words};

pub fn of(words: &Words<ShipWord, ShipWord, Aim>) -> Vec<LookAlike> {
    let sides = words.attacks.iter().map(|attack| &attack.items).chain([&words.target]);
    let mut found: Vec<LookAlike> = sides.flat_map(|items| LookAlike::glosses(items, may_restate)).collect();
    let is_ion = |word: ShipWord| matches!(word, ShipWord::Ability(place) if ABILITIES[place].name.starts_with("Ion "));
    if words.attacks.iter().flat_map(|attack| &attack.items).any(|item| is_ion(item.meaning))
        && let Some(two) = words.goal.iter().find(|item| item.word == item.lexicon().example("2+"))
    {
        found.push(LookAlike::noted(
            [Edit::into_like(two, "ion")],
            "`2+` is damage, of which an ion weapon deals 1 at most.",
        ));
    }
    // Beside rolled dice, `2 focus` may be faces.
    for attack in words.attacks.iter().filter(|attack| attack.items.iter().any(|item| item.meaning == ShipWord::Shown))
    {
        let is_focus =
            |item: &&Item<ShipWord>| item.meaning == ShipWord::Token && item.term() == Some(ShipToken::Focus);
        let several = attack.items.iter().filter(is_focus).filter(|item| item.amount() > Some(1));
        found.extend(several.map(|item| LookAlike { edits: vec![Edit::into_like(item, "2 eyes")], note: None }));
    }
    found
}

/// Whether `next` only says what `ability` does, where a player has put nothing between them.
pub fn is_effect(ability: &Word, next: &Word) -> bool {
    [&GRAMMAR.attack, &GRAMMAR.target].into_iter().any(|table| {
        let meanings = table.meaning_if_own(ability).zip(table.meaning_if_own(next));
        // Beside a pilot's name, an effect is as likely to be another card's.
        meanings.is_some_and(|(own, next)| may_restate(own, next) && (!ability.is_name() || rerolls(next)))
    })
}

fn rerolls(word: &ShipWord) -> bool {
    matches!(word, ShipWord::General(General::Reroll(_) | General::RerollAny))
}

fn may_restate(ability: &ShipWord, next: &ShipWord) -> bool {
    let (ShipWord::Ability(place), ShipWord::General(next)) = (*ability, *next) else { return false };
    let is_restated = |op: &Op| match op {
        Op::Reroll(..) => matches!(next, General::Reroll(_) | General::RerollAny),
        Op::Turn(..) | Op::TurnAll(..) => matches!(next, General::Change | General::ChangeAll),
        Op::Add(..) => next == General::Add,
        Op::Cancel(..) => next == General::Cancel,
        _ => false,
    };
    ABILITIES[place].clauses.iter().any(|(_, does)| match does {
        Does::Modify(_, _, ops) => ops.iter().any(is_restated),
        Does::AttackDice(_) | Does::DefenceDice(_) => matches!(next, General::MoreDice(_) | General::FewerDice(_)),
        _ => false,
    })
}
