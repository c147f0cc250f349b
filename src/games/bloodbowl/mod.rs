//! Blood Bowl: a turn's tests, blocks and fouls, with team rerolls and skills spent by best play.

mod data;
pub mod lists;
mod read;
mod rules;
mod setup;
mod talk;
#[cfg(test)]
mod tests;
mod text;
mod words;

use self::data::{Count, Event};
use self::setup::Setup;
use self::words::{GRAMMAR, TurnWord};
use crate::engine::{Description, Game, Idle, Listing, Question, WordsOf, best_play};
use crate::line::{GoalWord, Grammar, Item, Refusal};
use crate::query::Dialect;

pub static LISTING: Listing = Listing {
    title: "Blood Bowl",
    topic: "bloodbowl",
    dialect: Dialect::of(&["bloodbowl", "blood bowl", "bb"], &[&["2025"]]).also_called(&[
        "blood ball",
        "blood bowel",
        "blood bull",
    ]),
    examples: &[
        ("bloodbowl dodge 3+, dodge skill, 1 reroll then pickup 4+ then rush", "Will this play come off?"),
        ("bloodbowl 2d block, block skill, mighty blow vs av 9+, thick skull for removal", "Does he leave the pitch?"),
        ("bloodbowl 2d block, rolled push/skull, 1 reroll then dodge 4+ for down", "Reroll this block, or save it?"),
        ("bloodbowl foul, 2 assists, dirty player vs av 9+ for removal", "Is this foul worth it?"),
        ("bloodbowl pass 4+, may scatter, 1 reroll then new player, catch 3+", "Is the pass caught?"),
    ],
    side_at: Some(talk::side_at),
    rearrange: Some(talk::rearrange),
    buffs: [
        &[
            "1 reroll",
            "1 assist",
            "block skill",
            "tackle",
            "wrestle",
            "mighty blow",
            "dodge skill",
            "sure feet",
            "sure hands",
            "pro",
        ],
        &["1 assist", "block skill", "dodge skill", "wrestle", "thick skull"],
    ],
    shrink_hint: "Use fewer steps or rerolls.",
    ..Listing::of::<BloodBowl>()
};

struct BloodBowl;

impl Game for BloodBowl {
    type AttackWord = TurnWord;
    type TargetWord = TurnWord;
    type GoalWord = GoalWord<Count, Event>;
    type Setup = Setup;
    type Sheet = ();

    fn grammar() -> &'static Grammar<TurnWord, TurnWord, Self::GoalWord> {
        &GRAMMAR
    }

    fn settle(words: &mut WordsOf<Self>) {
        read::settle(words);
    }

    fn resolve(words: &WordsOf<Self>) -> Result<(Setup, ()), Refusal> {
        Ok((read::resolve(words)?, ()))
    }

    fn describe(setup: &Setup, (): &()) -> Description {
        Description { notes: text::notes(setup), ..Description::of(text::reading(setup)) }
    }

    fn typed_dice(words: &WordsOf<Self>) -> Vec<String> {
        words.spellings_of(|item| item.meaning == TurnWord::Rolled, |item| item.meaning == TurnWord::Rolled)
    }

    fn question(setup: Setup) -> Box<dyn Question> {
        best_play(setup)
    }

    fn idle_in_attack(word: &Item<TurnWord>, setup: &Setup, (): &()) -> Idle {
        text::idle_in_step(word, setup)
    }

    fn idle_in_target(word: &Item<TurnWord>, setup: &Setup, (): &()) -> Idle {
        text::idle_in_target(word, setup)
    }
}
