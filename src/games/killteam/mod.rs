//! Kill Team, 2024 edition: shooting, and fights in which both sides choose each strike and block.

mod idioms;
pub mod lists;
mod read;
mod rules;
#[cfg(test)]
mod tests;
mod text;
mod words;

use self::read::Sheet;
use self::rules::{Count, Event, Setup};
use self::words::{GRAMMAR, SideWord};
use crate::engine::{Description, Game, Idle, Listing, Question, WordsOf, best_play};
use crate::line::{GoalWord, Grammar, Item, Refusal};
use crate::query::Dialect;

pub static LISTING: Listing = Listing {
    title: "Kill Team",
    topic: "killteam",
    dialect: Dialect::of(&["killteam", "kill team", "kt", "kt24"], &[&["2024"]]),
    examples: &[
        (
            "killteam 4 attacks, hit 3+, damage 3/4, rending vs save 4+, cover, 8 wounds for kill",
            "Does this shot kill?",
        ),
        (
            "killteam fight, 4 attacks, hit 3+, damage 4/5, 12 wounds vs 3 attacks, hit 4+, damage 2/3, 8 wounds",
            "How does this fight go?",
        ),
        ("killteam 1 crit, 2 hits, damage 3/4, 5 wounds vs 2 hits, damage 3/4, 7 wounds for kill", "Strike or block?"),
        ("killteam rolled 6/4/2, hit 3+, damage 3/4, command reroll vs save 4+", "Is a reroll worth it?"),
    ],
    stock_targets: &[
        ("Guardsman", "save 5+, 7 wounds"),
        ("Aeldari", "save 4+, 8 wounds"),
        ("Ork", "save 5+, 10 wounds"),
        ("Space Marine", "save 3+, 14 wounds"),
    ],
    buffs: [
        &[
            "balanced",
            "ceaseless",
            "relentless",
            "command reroll",
            "accurate 1",
            "lethal 5+",
            "punishing",
            "rending",
            "severe",
            "piercing 1",
            "+1 die",
        ],
        &["cover", "obscured", "command reroll", "just a scratch"],
    ],
    shrink_hint: "Use fewer dice, shots or kinds of reroll.",
    ..Listing::of::<KillTeam>()
};

struct KillTeam;

impl Game for KillTeam {
    type AttackWord = SideWord;
    type TargetWord = SideWord;
    type GoalWord = GoalWord<Count, Event>;
    type Setup = Setup;
    type Sheet = Sheet;

    fn grammar() -> &'static Grammar<SideWord, SideWord, Self::GoalWord> {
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
            |item| matches!(item.meaning, SideWord::Rolled | SideWord::Hits | SideWord::Crits),
            |item| matches!(item.meaning, SideWord::Rolled | SideWord::Hits | SideWord::Crits),
        )
    }

    fn question(setup: Setup) -> Box<dyn Question> {
        best_play(setup.planned())
    }

    fn lasts(word: &SideWord, _: &Setup) -> bool {
        !matches!(word, SideWord::Wounds | SideWord::WoundsOf | SideWord::CommandReroll | SideWord::Scratch)
    }

    fn idle_in_attack(word: &Item<SideWord>, setup: &Setup, _: &Sheet) -> Idle {
        let is_default = setup.fight.is_some() && word.meaning == SideWord::StrikesFirst;
        Idle::expected_if(is_default || matches!(word.meaning, SideWord::Fight | SideWord::Initiative))
    }

    fn idle_in_target(word: &Item<SideWord>, _: &Setup, _: &Sheet) -> Idle {
        Idle::expected_if(word.meaning == SideWord::Fight)
    }
}
