//! De Bellis Antiquitatis: opposed rolls between two elements, alone or in a series.

mod data;
mod look_alikes;
mod read;
mod rules;
mod talk;
#[cfg(test)]
mod tests;
mod text;
mod words;

use self::read::Sheet;
use self::rules::Setup;
use self::words::{Aim, GRAMMAR, SideWord};
use crate::engine::{Description, Game, Idle, Listing, Question, WordsOf, no_choices};
use crate::line::{Grammar, Item, LookAlike, Refusal};
use crate::query::Dialect;

pub static LISTING: Listing = Listing {
    title: "De Bellis Antiquitatis",
    topic: "dba",
    dialect: Dialect::of(
        &["dba", "de bellis antiquitatis"],
        &[&["3.0", "v3.0", "v3", "3e"], &["2.2", "v2.2", "v2", "2e"]],
    )
    .also_called(&["d b a", "de bellis"]),
    examples: &[
        ("dba blades, general vs warband", "What can this combat do to either side?"),
        ("dba 4 vs 2 for win", "Will the higher factor win?"),
        ("dba 2.2 bows, shooting then bows vs cavalry", "One shot, then they charge: who dies?"),
        ("dba knights vs spears until decided", "Who wins if they keep fighting?"),
    ],
    bare_numbers: Some(["combat factor", "combat factor"]),
    side_at: Some(|_, _| None),
    rearrange: Some(talk::rearrange),
    buffs: [
        &["general", "overlapping", "rear support", "uphill"],
        &["general", "overlapping", "rear support", "uphill"],
    ],
    shrink_hint: "Use fewer combats, or `until decided`.",
    ..Listing::of::<Dba>()
};

struct Dba;

impl Game for Dba {
    type AttackWord = SideWord;
    type TargetWord = SideWord;
    type GoalWord = Aim;
    type Setup = Setup;
    type Sheet = Sheet;

    fn grammar() -> &'static Grammar<SideWord, SideWord, Aim> {
        &GRAMMAR
    }

    fn settle(words: &mut WordsOf<Self>) {
        talk::settle(words);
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

    fn question(setup: Setup) -> Box<dyn Question> {
        no_choices(setup)
    }

    fn idle_in_attack(word: &Item<SideWord>, _: &Setup, _: &Sheet) -> Idle {
        text::idle(word)
    }

    fn idle_in_target(word: &Item<SideWord>, _: &Setup, _: &Sheet) -> Idle {
        text::idle(word)
    }
}
