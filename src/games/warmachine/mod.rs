//! Warmachine and Hordes.

mod data;
mod idioms;
mod read;
mod rules;
#[cfg(test)]
mod tests;
mod text;
mod words;

use self::read::Sheets;
use self::rules::Setup;
use self::words::{AttackWord, GRAMMAR, Goals, TargetWord};
use crate::engine::{Description, Game, Idle, Listing, Question, WordsOf, best_play};
use crate::line::{Grammar, Item, Refusal};
use crate::query::Dialect;

pub static LISTING: Listing = Listing {
    title: "Warmachine",
    topic: "warmachine",
    dialect: Dialect::of(
        &["warmachine", "wm", "hordes", "warmahordes", "wmh", "wm/h", "warmachine/hordes"],
        data::edition::NAMES,
    ),
    examples: &[
        ("warmachine 2x mat 6, pow 16, focus 3 vs def 13, arm 18", "Boost, or buy attacks?"),
        ("warmachine mat 7, pow 14, focus 6 vs def 15, arm 16, 17 boxes for kill", "Will the assassination work?"),
        ("warmachine mat 6, pow 12, has hit, focus 1 vs def 12, arm 18", "I have hit: do I boost the damage?"),
        ("warmachine rat 6, aiming vs def 13, cover for hit", "Can I hit it?"),
    ],
    buffs: [
        &[
            "boost attack",
            "boost damage",
            "+2 attack",
            "+2 damage",
            "focus 1",
            "reroll misses",
            "weapon master",
            "signs and portents",
        ],
        &["+2 def", "+2 arm", "concealment", "cover", "tough", "focus 1"],
    ],
    shrink_hint: "Use fewer attacks, less focus or fewer boxes, or leave out a reroll or Critical Shred.",
    ..Listing::of::<Warmachine>()
};

struct Warmachine;

impl Game for Warmachine {
    type AttackWord = AttackWord;
    type TargetWord = TargetWord;
    type GoalWord = Goals;
    type Setup = Setup;
    type Sheet = Sheets;

    fn grammar() -> &'static Grammar<AttackWord, TargetWord, Goals> {
        &GRAMMAR
    }

    fn settle(words: &mut WordsOf<Self>) {
        words::settle(words);
    }

    fn resolve(words: &WordsOf<Self>) -> Result<(Setup, Sheets), Refusal> {
        read::resolve(words)
    }

    fn describe(setup: &Setup, sheets: &Sheets) -> Description {
        text::describe(setup, sheets)
    }

    fn typed_dice(words: &WordsOf<Self>) -> Vec<String> {
        words.spellings_of(|item| matches!(item.meaning, AttackWord::Has(_) | AttackWord::DamageRolled), |_| false)
    }

    fn question(setup: Setup) -> Box<dyn Question> {
        best_play(setup)
    }

    fn lasts(word: &TargetWord, setup: &Setup) -> bool {
        match word {
            TargetWord::Boxes | TargetWord::Tough | TargetWord::KnockedDown | TargetWord::Stationary => false,
            TargetWord::Camp(_) => setup.target.camp == 0,
            _ => true,
        }
    }

    fn idle_in_attack(word: &Item<AttackWord>, setup: &Setup, _: &Sheets) -> Idle {
        text::idle_in_attack(word, setup)
    }

    fn idle_in_target(word: &Item<TargetWord>, setup: &Setup, _: &Sheets) -> Idle {
        text::idle_in_target(word, setup)
    }
}
