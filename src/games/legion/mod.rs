//! Star Wars: Legion: one attack pool after another against one unit, with its tokens spent by best play.

mod dice;
mod idioms;
pub mod lists;
mod moves;
mod read;
mod reading;
mod rolls;
mod rules;
mod sequence;
mod setup;
mod shorthand;
mod state;
#[cfg(test)]
mod tests;
mod text;
mod words;

use self::setup::{Count, Event, Setup};
use self::words::{AttackWord, GRAMMAR, TargetWord};
use crate::engine::{Description, Game, Idle, Listing, Question, WordsOf, best_play};
use crate::line::{GoalWord, Grammar, Item, Refusal};
use crate::query::Dialect;

pub static LISTING: Listing = Listing {
    title: "Star Wars: Legion",
    topic: "legion",
    dialect: Dialect::of(&["legion", "star wars legion", "sw legion", "swl"], &[]),
    examples: &[
        ("legion 4 black, surge to hit, aim vs red defence, light cover", "How many wounds get through?"),
        ("legion 2 red, 4 black, 2 aims, pierce 1 vs white defence, dodge, 4 minis for kill", "Is the unit defeated?"),
        ("legion 1 red hit, 2 black blanks, aim, lethal 1 vs red defence", "Reroll, or save the aim?"),
        ("legion 4 red, impact 2 vs white defence, armor 3", "What gets past the armour?"),
    ],
    stock_targets: &[
        ("Rebel Troopers", "white defence, surge to block, 4 minis"),
        ("Stormtroopers", "red defence, 4 minis"),
        ("A hero", "red defence, surge to block, 6 wounds"),
        ("A tank", "red defence, armor 5, 9 wounds"),
    ],
    buffs: [
        &["aim", "surge token", "surge to hit", "pierce 1", "critical 1", "precise 1", "impact 1", "sharpshooter 1"],
        &["light cover", "heavy cover", "dodge", "surge token", "surge to block"],
    ],
    shrink_hint: "Use fewer dice, colours, rerolls or attacks.",
    ..Listing::of::<Legion>()
};

struct Legion;

impl Game for Legion {
    type AttackWord = AttackWord;
    type TargetWord = TargetWord;
    type GoalWord = GoalWord<Count, Event>;
    type Setup = Setup;
    /// Notes on the readings that the rules leave open.
    type Sheet = Vec<String>;

    fn grammar() -> &'static Grammar<AttackWord, TargetWord, Self::GoalWord> {
        &GRAMMAR
    }

    fn spell(words: &WordsOf<Self>) -> String {
        words::spelled(words)
    }

    fn resolve(words: &WordsOf<Self>) -> Result<(Setup, Vec<String>), Refusal> {
        read::resolve(words)
    }

    fn describe(setup: &Setup, notes: &Vec<String>) -> Description {
        Description { notes: notes.clone(), ..Description::of(reading::reading(setup)) }
    }

    fn typed_dice(words: &WordsOf<Self>) -> Vec<String> {
        words.spellings_of(|item| matches!(item.meaning, AttackWord::Rolled), |_| false)
    }

    fn question(setup: Setup) -> Box<dyn Question> {
        best_play(setup)
    }

    fn lasts(word: &TargetWord, setup: &Setup) -> bool {
        match word {
            TargetWord::Token(token) => setup.target.tokens[*token as usize] == 0,
            TargetWord::Suppression => setup.target.suppression.is_none(),
            TargetWord::Health(_) | TargetWord::Plus => false,
            _ => true,
        }
    }

    fn idle_in_attack(word: &Item<AttackWord>, _: &Setup, _: &Vec<String>) -> Idle {
        match word.meaning {
            AttackWord::Melee => Idle::Expected,
            AttackWord::Duelist => Idle::Because("it needs `melee`, an aim, and blocks that can be pierced"),
            AttackWord::Suppressive => Idle::Because("give the target's `courage`"),
            _ => Idle::Noted,
        }
    }

    fn idle_in_target(word: &Item<TargetWord>, _: &Setup, _: &Vec<String>) -> Idle {
        match word.meaning {
            TargetWord::Plus => Idle::Expected,
            TargetWord::Duelist => Idle::Because("it needs a dodge, and a `melee` attack with Pierce"),
            TargetWord::Nimble => Idle::Because("it needs a dodge, and a later attack"),
            TargetWord::Suppression => Idle::Because("give the target's `courage`, or say `suppressed`"),
            TargetWord::CountGuardian => Idle::Because("it needs a guardian, such as `guardian 2 red`"),
            TargetWord::DugIn => Idle::Because("it needs cover"),
            TargetWord::Guardian { .. } => Idle::Because("it works only against ranged attacks"),
            _ => Idle::Noted,
        }
    }
}
