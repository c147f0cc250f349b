//! Star Wars: Armada.

mod data;
pub mod lists;
mod read;
mod rules;
#[cfg(test)]
mod tests;
mod text;
mod words;

use self::data::dice::Symbol;
use self::read::Sheet;
use self::rules::{Firefight, Setup};
use self::words::{Aim, AttackWord, GRAMMAR, TargetWord, look_alikes};
use crate::engine::{Description, Game, Idle, Listing, Question, WordsOf, best_play};
use crate::line::{Grammar, Item, LookAlike, Refusal};
use crate::query::Dialect;

pub static LISTING: Listing = Listing {
    title: "Star Wars: Armada",
    topic: "armada",
    dialect: Dialect::of(&["armada", "star wars armada", "swa"], &[&["1.5"], &["1.0"]]).also_called(&["sw armada"]),
    examples: &[
        ("armada 3 red, 2 blue, 3 black, leading shots", "How hard does this arc hit?"),
        ("armada 3 red, 2 blue for accuracy", "Will I get an accuracy?"),
        ("armada 2 red blank, blue hit, leading shots", "What do I reroll?"),
        ("armada 4 red then 2 red, 1 blue vs brace, evade", "What gets past the tokens?"),
        ("armada isd ii front, leading shots, medium vs cr90 a side for kill", "Can I destroy it?"),
        ("armada (2 red then 1 red), one ship, trc vs brace", "Which arc gets the card?"),
        ("armada 3 red, own evade, net vs salvo 2 red", "Is the shot worth the salvo?"),
        ("armada 6x y-wing, bcc", "What do my bombers do for their points?"),
    ],
    stock_targets: &[
        ("GR-75", "front, gr-75 medium transports"),
        ("CR90 A", "front, cr90 a"),
        ("Nebulon-B", "front, nebulon-b escort"),
        ("Victory I", "front, vsd 1"),
        ("Imperial II", "front, isd ii"),
        ("TIE Fighter", "squadron, tie fighter"),
        ("X-wing", "squadron, x-wing"),
    ],
    for_an_opponent: Some("any token"),
    buffs: [
        &[
            "cf dial",
            "cf token",
            "leading shots",
            "ordnance experts",
            "trc",
            "ltt",
            "vader",
            "screed",
            "intensify firepower",
            "h9",
            "xi7",
            "external racks",
        ],
        &["brace", "redirect", "evade", "contain", "scatter"],
    ],
    shrink_hint: "Use fewer dice, effects or attacks, or leave out the goal.",
    ..Listing::of::<Armada>()
};

struct Armada;

impl Game for Armada {
    type AttackWord = AttackWord;
    type TargetWord = TargetWord;
    type GoalWord = Aim;
    type Setup = Setup;
    type Sheet = Sheet;

    fn grammar() -> &'static Grammar<AttackWord, TargetWord, Aim> {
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
        words.spellings_of(
            |item| matches!(item.meaning, AttackWord::Dice | AttackWord::Colourless) && item.term::<Symbol>().is_some(),
            |_| false,
        )
    }

    fn question(setup: Setup) -> Box<dyn Question> {
        best_play(Firefight::of(setup))
    }

    fn lasts(word: &TargetWord, setup: &Setup) -> bool {
        use TargetWord as T;
        match word {
            T::Unit(_)
            | T::Zone
            | T::Smaller
            | T::Everywhere(_)
            | T::Interference(_)
            | T::Stopped
            | T::Greedy
            | T::Discards => true,
            T::Their(_) | T::ReturnFire => true,
            T::Title(_) => setup.is_answered(),
            _ => false,
        }
    }

    fn idle_in_attack(word: &Item<AttackWord>, setup: &Setup, sheet: &Sheet) -> Idle {
        text::idle_in_attack(word, setup, sheet)
    }

    fn idle_in_target(word: &Item<TargetWord>, setup: &Setup, _: &Sheet) -> Idle {
        text::idle_in_target(word, setup)
    }
}
