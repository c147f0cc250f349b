//! HeroScape: skulls against shields, from one attack to a fight to the death.

mod data;
mod idioms;
mod read;
mod rules;
#[cfg(test)]
mod tests;
mod text;
mod words;

use self::read::Sheet;
use self::rules::Setup;
use self::words::{Aim, GRAMMAR, SideWord, StatWord};
use crate::engine::{Description, Game, Idle, Listing, Question, WordsOf, best_play, no_choices};
use crate::line::{Grammar, Item, Refusal};
use crate::query::Dialect;

pub static LISTING: Listing = Listing {
    title: "HeroScape",
    topic: "heroscape",
    dialect: Dialect::of(&["heroscape", "hs", "scape"], &[]).also_called(&["hero escape"]),
    examples: &[
        ("heroscape 3 attack, height vs 4 defence for 1+", "Will this attack wound?"),
        ("heroscape 4x 3 attack vs 4 defence, 4 life for kill", "Will four attacks finish the hero?"),
        ("heroscape 3 attack vs 5 defence, counter strike", "What do I risk by attacking?"),
        ("heroscape 4 figures, 3 attack, 3 defence vs 6 attack, 3 defence, 5 life for win", "Who wins this fight?"),
    ],
    bare_numbers: Some(["attack", "defence"]),
    buffs: [&["height", "+1 attack", "1 automatic skull", "reroll 1"], &["height", "+1 defence", "raelin", "jungle"]],
    shrink_hint: "Use fewer figures, attacks or dice, or less life.",
    ..Listing::of::<HeroScape>()
};

struct HeroScape;

impl Game for HeroScape {
    type AttackWord = SideWord;
    type TargetWord = SideWord;
    type GoalWord = Aim;
    type Setup = Setup;
    type Sheet = Sheet;

    fn grammar() -> &'static Grammar<SideWord, SideWord, Aim> {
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

    fn typed_dice(words: &WordsOf<Self>) -> Vec<String> {
        words.spellings_of(
            |item| matches!(item.meaning, SideWord::Stat(StatWord::Skulls | StatWord::Shields)),
            |item| matches!(item.meaning, SideWord::Stat(StatWord::Skulls | StatWord::Shields)),
        )
    }

    fn question(setup: Setup) -> Box<dyn Question> {
        if setup.splits_dice() { best_play(setup) } else { no_choices(setup) }
    }

    fn lasts(word: &SideWord, setup: &Setup) -> bool {
        match word {
            SideWord::Stat(StatWord::Wounds | StatWord::Shields) => false,
            SideWord::Stat(StatWord::Figures) => setup.target.figures() == 1,
            _ => true,
        }
    }

    fn idle_in_attack(word: &Item<SideWord>, _: &Setup, _: &Sheet) -> Idle {
        text::idle(word)
    }

    fn idle_in_target(word: &Item<SideWord>, _: &Setup, _: &Sheet) -> Idle {
        text::idle(word)
    }
}
