//! Warhammer 40,000: the attack sequence of the 11th, 10th and 8th editions.

mod data;
mod fight;
pub mod lists;
mod read;
mod rules;
#[cfg(test)]
mod tests;
mod text;
mod words;

use self::read::Sheet;
use self::words::{AttackWord, GRAMMAR, TargetWord};
use crate::engine::volley::{Barrage, LossGoal, WithFights, volleys};
use crate::engine::{Description, Game, Idle, Listing, Question, WordsOf};
use crate::line::{Grammar, Item, Reach, Refusal};
use crate::query::Dialect;

pub static LISTING: Listing = Listing {
    title: "Warhammer 40,000",
    topic: "warhammer",
    dialect: Dialect {
        names: &["40k", "wh40k", "w40k", "warhammer", "warhammer 40k", "warhammer 40,000", "warhammer 40000"],
        nicknames: &[
            "forty k",
            "warhammer forty k",
            "warhammer forty thousand",
            "40 kay",
            "forty kay",
            "combat patrol",
            "wh",
        ],
        editions: data::NAMES,
        has_units: true,
    },
    examples: &[
        ("40k A10 BS3+ S4 AP-1 D1 vs T4 Sv3+ W2, 5 models", "How many do these bolt rifles slay?"),
        ("40k 20 attacks, hit 3+, wound 4+, reroll hit 1s vs save 4+", "The same from rolls, with no stat line."),
        (
            "40k 10e A2 BS3+ S9 AP-4, damage d6, melta 2, command reroll vs T9 Sv3+ W10, 1 model for kill",
            "Does the tank die?",
        ),
        (
            "40k A4 BS3+ S8 AP-2 D2 then A10 BS3+ S4 AP0 D1 vs T4 Sv3+ W3, 3 models for 2+ kills",
            "Two weapons, in order.",
        ),
        (
            "40k A8 BS3+ S4 D1 plus A2 BS3+ S8 AP-2 D2 vs T4 Sv3+ W2, 3 models led by T4 Sv3+ 4++ W4",
            "Which weapon fires first at a unit and its leader?",
        ),
        (
            "40k fight 2 models, A3 WS3+ S5 AP-1 D1, T4 Sv3+ W2 vs 3 models, A2 WS3+ S4 D1, T5 Sv5+ W1",
            "How does this fight go?",
        ),
    ],
    stock_targets: &[
        ("10 Guardsmen", "T3 Sv5+ W1, 10 models, infantry, imperium, target costs 65 points"),
        ("10 Boyz", "T5 Sv5+ W1, 10 models, infantry, xenos, target costs 80 points"),
        ("5 Marines", "T4 Sv3+ W2, 5 models, infantry, imperium, target costs 80 points"),
        ("3 Gravis", "T6 Sv3+ W3, 3 models, infantry, imperium, target costs 60 points"),
        ("5 Terminators", "T5 Sv2+ 4++ W3, 5 models, infantry, imperium, target costs 170 points"),
        ("Rhino", "T9 Sv3+ W10, 1 model, vehicle, imperium, target costs 75 points"),
        ("Leman Russ", "T11 Sv2+ W13, 1 model, vehicle, imperium, target costs 185 points"),
        ("Land Raider", "T12 Sv2+ W16, 1 model, vehicle, imperium, target costs 220 points"),
    ],
    stock_units: Some(("Stock targets", words::stock_targets)),
    for_no_target: Some("hits only"),
    buffs: [
        &[
            "+1 to hit",
            "+1 to wound",
            "+1 AP",
            "+1 attack",
            "+1 strength",
            "+1 damage",
            "reroll hit 1s",
            "reroll hits",
            "reroll wound 1s",
            "reroll wounds",
            "sustained hits 1",
            "lethal hits",
            "devastating wounds",
            "critical hits 5+",
            "ignores cover",
            "command reroll",
        ],
        &["cover", "-1 to hit", "-1 to wound", "-1 AP", "-1 damage", "5++", "4++", "6+++", "5+++"],
    ],
    shrink_hint: "Use fewer attacks or weapons, give the target's `W` and `models`, or leave out `command reroll`.",
    ..Listing::of::<WithFights<Warhammer>>()
};

struct Warhammer;

impl Game for Warhammer {
    type AttackWord = AttackWord;
    type TargetWord = TargetWord;
    type GoalWord = LossGoal;
    type Setup = Barrage;
    type Sheet = Sheet;

    fn grammar() -> &'static Grammar<AttackWord, TargetWord, LossGoal> {
        &GRAMMAR
    }

    fn settle(words: &mut WordsOf<Self>) {
        words::settle(words);
    }

    fn spell(words: &WordsOf<Self>) -> String {
        words::spelled(words)
    }

    fn resolve(words: &WordsOf<Self>) -> Result<(Barrage, Sheet), Refusal> {
        read::resolve(words)
    }

    fn describe(setup: &Barrage, sheet: &Sheet) -> Description {
        text::describe(setup, sheet)
    }

    fn pass_over(sheet: &mut Sheet, idle_place: usize) {
        sheet.all_words.get_or_insert_with(|| sheet.words.clone());
        sheet.words.remove(idle_place);
    }

    fn typed_dice(words: &WordsOf<Self>) -> Vec<String> {
        words.spellings_of(
            |item| matches!(item.meaning, AttackWord::Rolled(_)),
            |item| item.meaning == TargetWord::RolledSaves,
        )
    }

    fn question(setup: Barrage) -> Box<dyn Question> {
        volleys(setup)
    }

    fn lasts(word: &TargetWord, _: &Barrage) -> bool {
        word.reach() == Reach::Unit
            && !matches!(word, TargetWord::Once(_) | TargetWord::RolledSaves | TargetWord::Tied(_))
    }

    fn idle_in_attack(word: &Item<AttackWord>, _: &Barrage, sheet: &Sheet) -> Idle {
        text::idle_in_attack(word, sheet)
    }

    fn idle_in_target(word: &Item<TargetWord>, _: &Barrage, sheet: &Sheet) -> Idle {
        text::idle_in_target(word, sheet)
    }
}
