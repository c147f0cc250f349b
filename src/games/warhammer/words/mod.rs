//! The words of a 40k line, and its canonical spelling.

mod attack;
mod idioms;
mod meanings;
mod shorthand;
mod stock;
mod target;

use std::sync::LazyLock;

pub use self::meanings::{AttackWord, Effect, Flag, Keyword, On, TargetWord};
pub use self::stock::stock_targets;
use crate::engine::volley::{FightWord, LossGoal};
use crate::line::{Grammar, Item, Reach, Word, Words, spread_over_profiles};

pub type Typed = Words<AttackWord, TargetWord, LossGoal>;

pub static GRAMMAR: LazyLock<Grammar<AttackWord, TargetWord, LossGoal>> = LazyLock::new(|| Grammar {
    attack: attack::vocabulary()
        .with_idioms(idioms::of_attack)
        .with_restatements(idioms::CAUSES, idioms::EFFECTS)
        .with_name_words(idioms::NAME_WORDS)
        .with_key_words(|word| matches!(word, AttackWord::Attacks | AttackWord::MortalWounds))
        .with_shorthand(shorthand::spelled_out)
        .with_loose_shorthand(shorthand::with_weapon_names)
        .respelled_by(respelled)
        .in_fights(|| GRAMMAR.lexicons(), AttackWord::Fight(FightWord::OfModels)),
    target: target::vocabulary()
        .with_idioms(idioms::of_target)
        .with_key_words(|word| *word == TargetWord::Toughness)
        .reaching(TargetWord::reach)
        .in_fights(|| GRAMMAR.lexicons(), TargetWord::OfWeapon),
    goal: LossGoal::vocabulary("That many wounds lost.", true).with_idioms(idioms::of_goal),
});

pub fn settle(words: &mut Typed) {
    for attack in &mut words.attacks {
        // A datasheet says Torrent twice: as `BS N/A` and as a keyword.
        let mut has_torrent = false;
        attack.items.retain(|item| {
            has_torrent &= item.reach() != Reach::Divider;
            item.meaning != AttackWord::Flag(Flag::Torrent) || !std::mem::replace(&mut has_torrent, true)
        });
    }
    words.target = spread_over_profiles(&words.target);
}

/// Writes a stat as a datasheet does, unless that could be mistaken for dice.
fn respelled(word: &Word) -> Option<String> {
    let roll = word.quantity().map(|roll| (roll.dice, roll.sides, roll.plus));
    Some(match (GRAMMAR.attack.meaning(word), roll) {
        (AttackWord::Attacks, Some((0, 0, attacks))) => format!("A{attacks}"),
        (AttackWord::Damage, Some((0, 0, damage))) if ![0, 3, 6].contains(&damage) => format!("D{damage}"),
        (AttackWord::BareDamage, Some((1, damage, 0))) => format!("D{damage}"),
        (AttackWord::Ap, _) if word.numbers().eq([0]) => "AP0".to_owned(),
        _ => return None,
    })
}

pub fn spelled(words: &Typed) -> String {
    let is_divider = |item: &Item<TargetWord>| item.meaning.reach() == Reach::Divider;
    let parts = words.target.chunk_by(|a, b| !is_divider(a) && !is_divider(b)).map(joined);
    words.spelled_with(joined, &parts.collect::<Vec<_>>().join(" "))
}

/// Joins items with commas, except within a run of datasheet stats.
pub fn joined<M>(items: &[Item<M>]) -> String {
    let is_stat = |item: &Item<M>| {
        !item.spelled.contains(' ') && (item.spelled.starts_with(char::is_uppercase) || item.spelled.ends_with("++"))
    };
    let run = |run: &[Item<M>]| run.iter().map(|item| item.spelled.as_str()).collect::<Vec<_>>().join(" ");
    items.chunk_by(|a, b| is_stat(a) && is_stat(b)).map(run).collect::<Vec<_>>().join(", ")
}
