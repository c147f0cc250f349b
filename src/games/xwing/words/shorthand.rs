//! Settles the words that mean one thing or another by where they stand.

use super::GRAMMAR;
use super::faces::with_runs_as_faces;
use super::general::with_signs_settled;
use super::meanings::{Aim, ShipWord};
use crate::games::xwing::data::abilities::{ABILITIES, ShipToken};
use crate::line::{Item, Kind, Source, Token, Word, Words};

const SECOND_EDITION: usize = 0;

pub fn spelled_out(tokens: &[Token], edition: usize) -> Vec<Token> {
    let mut tokens = with_runs_as_faces(&with_signs_settled(&without_named_rerolls(tokens)));
    if edition == SECOND_EDITION {
        spell_out_ranges(&mut tokens);
    }
    tokens
}

/// In `2e`, `r3` alone is a range.
pub fn respelled(word: &Word) -> Option<String> {
    let is_r3 =
        matches!(*GRAMMAR.attack.meaning(word), ShipWord::Ability(place) if ABILITIES[place].name == "R3 Astromech");
    is_r3.then(|| "r3 astromech".to_owned())
}

pub fn settle(words: &mut Words<ShipWord, ShipWord, Aim>) {
    settle_evades(words);
    replace_own_tokens(&mut words.target);
    for items in words.attacks.iter_mut().map(|attack| &mut attack.items).chain([&mut words.target]) {
        put_focus_after_faces(items);
    }
}

/// `1 force token` replaces a unit's Force, which it is like only once it has been settled.
fn replace_own_tokens(target: &mut Vec<Item<ShipWord>>) {
    let is_token = |item: &&Item<ShipWord>| item.meaning == ShipWord::Token && item.source < Source::Unit;
    let given: Vec<Word> = target.iter().filter(is_token).map(|item| item.word.clone()).collect();
    target.retain(|item| item.source < Source::Unit || !given.iter().any(|word| word.is_like(item)));
}

/// Between two faces, a focus token would be read back as a third.
fn put_focus_after_faces(items: &mut [Item<ShipWord>]) {
    let is_face = |item: &Item<ShipWord>| item.meaning == ShipWord::Shown;
    if let (Some(first), Some(last)) = (items.iter().position(is_face), items.iter().rposition(is_face)) {
        items[first..=last]
            .sort_by_key(|item| item.meaning == ShipWord::Token && item.term() == Some(ShipToken::Focus));
    }
}

/// An evade token does nothing without dice, so in `3 hits vs 2 evades` they are faces, unless the line says `token`.
fn settle_evades(words: &mut Words<ShipWord, ShipWord, Aim>) {
    let has = |items: &[Item<ShipWord>], wanted: ShipWord| items.iter().any(|item| item.meaning == wanted);
    let is_rolled =
        words.attacks.first().is_some_and(|it| has(&it.items, ShipWord::Shown) && !has(&it.items, ShipWord::Dice));
    let has_no_dice = words.target.iter().all(|item| {
        matches!(item.meaning, ShipWord::Token | ShipWord::Shields | ShipWord::Hull | ShipWord::General(_))
    });
    let may_be_faces = words.edition == SECOND_EDITION && is_rolled && has_no_dice;
    for item in words.target.iter_mut().filter(|item| item.meaning == ShipWord::Token) {
        let (table, is_evade) = (&GRAMMAR.target, item.term() == Some(ShipToken::Evade));
        let plain = item.in_row_of(&table.lexicon.example("evade"));
        match (may_be_faces && is_evade, item.word == plain) {
            (true, true) => table.turn(item, if item.has_numbers() { "2 evade results" } else { "evade result" }),
            (false, false) => *item = table.item(plain, item.place),
            _ => {}
        }
    }
}

/// In `howlrunner reroll 2 dice` the reroll is hers, and the dice are the attack's.
fn without_named_rerolls(tokens: &[Token]) -> Vec<Token> {
    let is_named = |at: usize| match tokens.get(at.wrapping_sub(1)..at + 3) {
        Some([name, reroll, number, noun]) => {
            ["han", "solo", "howl", "howlrunner"].iter().any(|word| name.is(word))
                && reroll.is("reroll")
                && number.number().is_some()
                && ["dice", "red", "reds", "attack"].iter().any(|word| noun.is(word))
        }
        _ => false,
    };
    (0..tokens.len()).filter(|&at| !is_named(at)).map(|at| tokens[at].clone()).collect()
}

/// `r1` to `r3`.
fn spell_out_ranges(tokens: &mut [Token]) {
    for at in 1..tokens.len() {
        let is_range = matches!(tokens[at].kind, Kind::Number(0..=3)) && tokens[at - 1].is("r");
        if is_range && !tokens.get(at + 1).is_some_and(|next| next.is("astromech")) {
            "range".clone_into(&mut tokens[at - 1].text);
        }
    }
}
