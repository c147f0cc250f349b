//! Warhammer Age of Sigmar, 4th edition: a volley whose damage carries over from model to model.

mod idioms;
mod read;
mod rules;
#[cfg(test)]
mod tests;
mod text;
mod words;

use self::read::Sheet;
use self::words::{GRAMMAR, TargetWord, WeaponWord};
use crate::engine::volley::{Barrage, LossGoal, volleys};
use crate::engine::{Description, Game, Idle, Listing, Question, WordsOf};
use crate::line::{Grammar, Item, Refusal};
use crate::query::Dialect;

pub static LISTING: Listing = Listing {
    title: "Age of Sigmar",
    topic: "sigmar",
    dialect: Dialect {
        names: &["sigmar", "aos", "age of sigmar", "warhammer age of sigmar"],
        editions: &[&["4e", "4th", "4th edition", "4.0"]],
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
    ],
    stock_targets: &[
        ("20 Clanrats", "save 5+, health 1, 20 models, infantry"),
        ("5 Liberators", "save 3+, health 2, 5 models, infantry"),
        ("A hero", "save 3+, health 6, 1 model, infantry, hero"),
        ("A monster", "save 4+, health 14, 1 model, monster"),
    ],
    shrink_hint: "Use fewer attacks or weapons, or give the target's `health` and `models`.",
    ..Listing::of::<Sigmar>()
};

struct Sigmar;

impl Game for Sigmar {
    type AttackWord = WeaponWord;
    type TargetWord = TargetWord;
    type GoalWord = LossGoal;
    type Setup = Barrage;
    type Sheet = Sheet;

    fn grammar() -> &'static Grammar<WeaponWord, TargetWord, LossGoal> {
        &GRAMMAR
    }

    fn resolve(words: &WordsOf<Self>) -> Result<(Barrage, Sheet), Refusal> {
        read::resolve(words)
    }

    fn describe(_: &Barrage, sheet: &Sheet) -> Description {
        text::describe(sheet)
    }

    fn question(setup: Barrage) -> Box<dyn Question> {
        volleys(setup)
    }

    fn lasts(word: &TargetWord, _: &Barrage) -> bool {
        !matches!(word, TargetWord::Health | TargetWord::Models | TargetWord::HealthLeft | TargetWord::DamageTaken)
    }

    fn idle_in_attack(word: &Item<WeaponWord>, _: &Barrage, sheet: &Sheet) -> Idle {
        match word.meaning {
            WeaponWord::Models | WeaponWord::Rend | WeaponWord::Damage | WeaponWord::NoWards => Idle::Expected,
            _ if word.term().is_some_and(|keyword| !sheet.target.may_be(keyword)) => {
                Idle::Because("its keyword is not among the target's")
            }
            _ => Idle::Noted,
        }
    }

    fn idle_in_target(word: &Item<TargetWord>, _: &Barrage, _: &Sheet) -> Idle {
        Idle::expected_if(matches!(word.meaning, TargetWord::Keyword | TargetWord::NoWard))
    }
}
