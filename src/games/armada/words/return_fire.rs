//! The words for a target that fires back, and for the attacker that it fires at.

use super::{
    ADEPT, ADJACENT, DISCARDED, EXHAUSTED, EXTRA_TOKEN, HULL, MORE_DAMAGE, NO_TOKEN, SET, SHIELDS, TOKEN, WHICH,
    ZONE_SHIELDS,
};
use super::{Aim, AttackWord, TargetWord};
use crate::engine::net_word;
use crate::games::armada::data::aces::all_cards;
use crate::games::armada::data::cards::Oddity;
use crate::games::armada::data::defences::DEFENCES;
use crate::line::{Row, Source, Words, word};

/// Each of the `spellings` with `owner` before it.
fn owned(owner: &str, spellings: &str) -> String {
    Vec::from_iter(spellings.split(';').map(|spelling| format!("{owner} {}", spelling.trim()))).join("; ")
}

/// What is said of an attacker that is fired back at.
pub fn of_attacker() -> impl Iterator<Item = Row<AttackWord>> {
    use TargetWord as T;
    let own = |meaning, spellings: &str, help| word(AttackWord::Own(meaning), owned("own", spellings), help);
    let general = [
        net_word(AttackWord::Net),
        own(&T::Token, TOKEN, "The attacker's token, against return fire; also `own exhausted brace`, `own no evade`."),
        own(&T::Extra, EXTRA_TOKEN, ""),
        own(&T::Exhausted, EXHAUSTED, ""),
        own(&T::Without { all: true }, NO_TOKEN, ""),
        own(&T::Without { all: false }, DISCARDED, ""),
        own(&T::Hull, HULL, "Also `own shields 2`, `own adjacent 2/2`, `own discards`, and cards: `own ecm`."),
        own(&T::Shields, SHIELDS, ""),
        own(&T::Adjacent, ADJACENT, ""),
        own(&T::ZoneShields, ZONE_SHIELDS, ""),
        own(&T::Stopped, "speed 0", ""),
        own(&T::Discards, "discards", ""),
    ];
    let cards =
        DEFENCES.iter().map(|&(card, _, spellings, _)| word(AttackWord::OwnCard(card), owned("own", spellings), ""));
    general.into_iter().chain(cards)
}

/// What is said of a target that fires back.
pub fn of_target() -> impl Iterator<Item = Row<TargetWord>> {
    use {AttackWord as A, TargetWord as T};
    let their = |meaning, spellings: &str, help| word(T::Their(meaning), owned("their", spellings), help);
    let general = [
        word(
            T::Salvo,
            "salvo {n=2} {colour=red}; salvo [token] {n} {colour} [{n}_{colour}] [{n}_{colour}] [dice]",
            "A token that fires those dice back; also `salvo 2 red 1 blue`.",
        ),
        word(T::Counter, "counter {n=2}; counter {n} blue", "Fires that many blue dice back at a squadron."),
        word(T::ReturnFire, "return fire", "A named target uses its own salvo or Counter."),
        their(A::Reroll, &format!("reroll {{n=1}}; reroll [up_to] {{n}} {WHICH}"), ""),
        their(A::RerollAny, &format!("reroll any {WHICH}"), ""),
        their(A::Set, SET, ""),
        their(A::Adept, ADEPT, ""),
        their(A::MoreDamage, MORE_DAMAGE, ""),
    ];
    let cards = all_cards().filter(|card| card.serves_return_fire() && !card.is_title()).map(move |card| {
        let help = if card.is(Oddity::IsSwarm) {
            "A card for the return fire; also `their dby-827`, `their reroll 1`."
        } else {
            ""
        };
        their(A::Card(card), card.spellings, help)
    });
    general.into_iter().chain(cards)
}

fn is_about_attacker(word: &AttackWord) -> bool {
    matches!(word, AttackWord::Net | AttackWord::Own(_) | AttackWord::OwnCard(_))
}

fn is_about_reply(word: &TargetWord) -> bool {
    matches!(word, TargetWord::Salvo | TargetWord::Counter | TargetWord::ReturnFire | TargetWord::Their(_))
}

/// The source of each word that is about return fire.
fn requests(words: &Words<AttackWord, TargetWord, Aim>) -> impl Iterator<Item = Source> {
    let in_attacks = words.attacks.iter().flat_map(|attack| &attack.items);
    let in_attacks = in_attacks.filter(|item| is_about_attacker(&item.meaning)).map(|item| item.source);
    in_attacks.chain(words.target.iter().filter(|item| is_about_reply(&item.meaning)).map(|item| item.source))
}

/// Whether any word is about return fire. Without one, a named target's salvo or Counter is left out.
pub fn asks_for_return_fire(words: &Words<AttackWord, TargetWord, Aim>) -> bool {
    requests(words).next().is_some()
}

/// A list's unit brings its cards and its damage for return fire to every line. They stay only if the player asks about that.
pub fn drop_unasked(words: &mut Words<AttackWord, TargetWord, Aim>) {
    let is_listed = |source| source > Source::Adjustment || source == Source::State;
    if !requests(words).all(is_listed) {
        return;
    }
    for attack in &mut words.attacks {
        attack.items.retain(|item| !is_about_attacker(&item.meaning));
    }
    words.target.retain(|item| {
        let is_listed_title = matches!(item.meaning, TargetWord::Title(_)) && is_listed(item.source);
        !is_about_reply(&item.meaning) && !is_listed_title
    });
}
