//! Warhammer Age of Sigmar, 4th edition: a volley whose damage carries over from model to model, and the tests
//! that spells, prayers and charges need.

mod fight;
mod idioms;
pub mod lists;
mod read;
mod rules;
#[cfg(test)]
mod tests;
mod text;
mod trials;
mod words;

use self::read::{Setup, Sheet};
use self::words::{GRAMMAR, GoalWord, TargetWord, WeaponWord};
use crate::engine::trial::{Sequel, trial};
use crate::engine::volley::{WithFights, volleys};
use crate::engine::{Description, Game, Idle, Listing, Question, WordsOf};
use crate::line::{Grammar, Item, Refusal};
use crate::query::Dialect;

pub static LISTING: Listing = Listing {
    title: "Age of Sigmar",
    topic: "sigmar",
    dialect: Dialect {
        names: &["sigmar", "aos", "age of sigmar", "warhammer age of sigmar"],
        nicknames: &["spearhead", "age of sigma", "age of sigmer", "age of sigmore"],
        editions: &[&["4e", "4th", "4th edition", "4th ed", "4.0"]],
        has_units: true,
    },
    examples: &[
        ("sigmar 10 attacks, hit 3+, wound 3+, rend 1, crit mortal vs save 4+", "How much damage gets through?"),
        (
            "sigmar 5 models, 2 attacks, hit 3+, wound 3+, damage d3 vs save 4+, health 2 for 3+ kills",
            "Do they slay three?",
        ),
        (
            "sigmar 4 attacks, hit 3+, wound 3+, damage 2 plus 2 attacks, hit 4+, wound 2+, companion vs save 3+, health 5 for kill",
            "Do rider and mount kill the hero?",
        ),
        ("sigmar cast 6+, reroll cast, d3 mortal damage vs unbind", "Does the spell go off?"),
        (
            "sigmar fight 3 models, 2 attacks, hit 3+, wound 3+, save 3+, health 2 vs 5 models, 1 attack, hit 4+, wound 4+, save 5+, health 1",
            "How does this fight go?",
        ),
    ],
    stock_targets: &[
        ("20 Clanrats", "save 5+, health 1, 20 models, infantry"),
        ("5 Liberators", "save 3+, health 2, 5 models, infantry"),
        ("A hero", "save 3+, health 6, 1 model, infantry, hero"),
        ("A monster", "save 4+, health 14, 1 model, monster"),
    ],
    buffs: [
        &[
            "all-out attack",
            "+1 to wound",
            "+1 rend",
            "+1 attack",
            "+1 damage",
            "crit mortal",
            "crit 2 hits",
            "crit auto-wound",
            "crit 5+",
        ],
        &["all-out defence", "cover", "-1 to hit", "-1 to wound", "-1 rend", "ward 6+", "ward 5+"],
    ],
    shrink_hint: "Use fewer attacks or weapons, or give the target's `health` and `models`.",
    ..Listing::of::<WithFights<Sigmar>>()
};

struct Sigmar;

impl Game for Sigmar {
    type AttackWord = WeaponWord;
    type TargetWord = TargetWord;
    type GoalWord = GoalWord;
    type Setup = Setup;
    type Sheet = Sheet;

    fn grammar() -> &'static Grammar<WeaponWord, TargetWord, GoalWord> {
        &GRAMMAR
    }

    fn resolve(words: &WordsOf<Self>) -> Result<(Setup, Sheet), Refusal> {
        read::resolve(words)
    }

    fn describe(_: &Setup, sheet: &Sheet) -> Description {
        let description = text::describe(sheet, "Target");
        let summary = description.summary.map(|summary| summary.in_game(text::TITLE));
        Description { reading: format!("{}: {}", text::TITLE, description.reading), summary, ..description }
    }

    fn question(Setup { trial: tests, harm }: Setup) -> Box<dyn Question> {
        match (tests, harm) {
            (None, Some(harm)) => volleys(harm.barrage),
            (Some(tests), harm) => {
                trial(tests, harm.map(|harm| -> Sequel { Box::new(move |passed| volleys(harm.after(passed))) }))
            }
            (None, None) => unreachable!("a section has a test or does damage"),
        }
    }

    fn lasts(word: &TargetWord, _: &Setup) -> bool {
        !matches!(word, TargetWord::Health | TargetWord::Models | TargetWord::HealthLeft | TargetWord::DamageTaken)
    }

    fn idle_in_attack(word: &Item<WeaponWord>, _: &Setup, sheet: &Sheet) -> Idle {
        text::idle_in_attack(word, sheet)
    }

    fn idle_in_target(word: &Item<TargetWord>, _: &Setup, sheet: &Sheet) -> Idle {
        text::idle_in_target(word, sheet)
    }
}
