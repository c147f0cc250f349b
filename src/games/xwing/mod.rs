//! Star Wars: X-Wing.

mod data;
pub mod lists;
mod read;
mod rules;
#[cfg(test)]
mod tests;
mod text;
mod words;

use self::read::Sheet;
use self::rules::{Dogfight, Setup};
use self::words::{Aim, GRAMMAR, ShipWord, look_alikes};
use crate::engine::{Description, Game, Idle, Listing, Question, Side, WordsOf, best_play};
use crate::line::{Grammar, Item, LookAlike, Refusal};
use crate::query::Dialect;

pub static LISTING: Listing = Listing {
    title: "Star Wars: X-Wing",
    topic: "xwing",
    dialect: Dialect::of(
        &["xwing", "star wars x-wing", "xw"],
        &[&["2e", "2.0", "2.5", "2nd edition", "second edition"], &["1e", "1.0", "1st edition", "first edition"]],
    )
    .also_called(&["ex wing", "x-wing miniatures", "x-wing 2.5"]),
    examples: &[
        ("xwing 3 dice, focus vs 2 dice, evade", "What will this shot do?"),
        ("xwing 2 hits, 1 blank, lock then 3 dice, focus, same ship", "Do I spend the lock now?"),
        ("xwing 3 hits vs rolled 1 evade/1 eye, focus", "What should the defender do?"),
        ("xwing 3x 3 dice, focus vs 2 dice, focus, 2 shields, 3 hull for kill", "Do three shots destroy it?"),
    ],
    stock_targets: &[
        ("TIE Fighter", "3 dice, 3 hull"),
        ("A-wing", "3 dice, 2 shields, 2 hull"),
        ("X-wing", "2 dice, 2 shields, 4 hull"),
        ("B-wing", "1 die, 4 shields, 4 hull"),
        ("Decimator", "0 dice, 4 shields, 12 hull"),
    ],
    stock_units: Some(("Ships and pilots", words::ships_and_pilots)),
    buffs: [
        &["focus", "lock", "calculate", "+1 attack die", "reroll 1", "predator", "crack shot", "juke"],
        &["focus", "evade", "calculate", "reinforce", "+1 defence die"],
    ],
    shrink_hint: "Use fewer attacks, tokens or abilities.",
    ..Listing::of::<XWing>()
};

struct XWing;

impl Game for XWing {
    type AttackWord = ShipWord;
    type TargetWord = ShipWord;
    type GoalWord = Aim;
    type Setup = Setup;
    type Sheet = Sheet;

    fn grammar() -> &'static Grammar<ShipWord, ShipWord, Aim> {
        &GRAMMAR
    }

    fn settle(words: &mut WordsOf<Self>) {
        words::settle(words);
    }

    fn resolve(words: &WordsOf<Self>) -> Result<(Setup, Sheet), Refusal> {
        read::resolve(words)
    }

    fn describe(setup: &Setup, sheet: &Sheet) -> Description {
        text::describe(setup, sheet)
    }

    fn look_alikes(words: &WordsOf<Self>) -> Vec<LookAlike> {
        look_alikes::of(words)
    }

    fn typed_dice(words: &WordsOf<Self>) -> Vec<String> {
        words.spellings_of(|item| item.meaning == ShipWord::Shown, |item| item.meaning == ShipWord::Shown)
    }

    fn question(setup: Setup) -> Box<dyn Question> {
        best_play(Dogfight::of(setup))
    }

    fn lasts(word: &ShipWord, _: &Setup) -> bool {
        matches!(
            word,
            ShipWord::Reinforce | ShipWord::Skill | ShipWord::General(_) | ShipWord::Range | ShipWord::Obstructed
        )
    }

    fn idle_in_attack(word: &Item<ShipWord>, setup: &Setup, sheet: &Sheet) -> Idle {
        text::idle(word, setup, sheet, Side::Attacker)
    }

    fn idle_in_target(word: &Item<ShipWord>, setup: &Setup, sheet: &Sheet) -> Idle {
        text::idle(word, setup, sheet, Side::Defender)
    }
}
