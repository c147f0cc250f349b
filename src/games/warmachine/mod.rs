//! Warmachine and Hordes.
//!
//! `read` turns a line into a [`Fight`], which is data. `rules` says what may happen in it, `solve`
//! finds best play, and `odds`, `advice` and `roll` report on that.

mod advice;
mod dice;
mod edition;
mod fight;
mod odds;
mod phrases;
mod position;
mod read;
mod roll;
mod rules;
mod solve;

use self::fight::Fight;
use super::{Chapter, Game, Question, Stop, Table};
use crate::exact::Budget;
use crate::line::{Dialect, Refusal};
use crate::report::{Analysis, Outcome, Strategy};

pub static GAME: Game = Game {
    title: "Warmachine",
    topic: "warmachine",
    dialect: Dialect {
        names: &["warmachine", "wm", "hordes", "warmahordes", "wmh", "wm/h", "warmachine/hordes"],
        editions: edition::NAMES,
        names_with_then: &[],
    },
    examples: &[
        ("warmachine 2x mat 6, pow 16, focus 3 vs def 13, arm 18", "Boost, or buy attacks?"),
        ("warmachine mat 7, pow 14, focus 6 vs def 15, arm 16, 17 boxes for kill", "Will the assassination work?"),
        ("warmachine mat 6, pow 12, has hit, focus 1 vs def 12, arm 18", "I have hit: do I boost the damage?"),
        ("warmachine rat 6, aiming vs def 13, cover for hit", "Can I hit it?"),
    ],
    shrink_hint: "Use fewer attacks, less focus or fewer boxes, or leave out a reroll or Critical Shred.",
    glossary: || Chapter::all(read::GRAMMAR.lexicons()),
    read: read::read,
};

impl Question for Fight {
    fn odds(&self, budget: &Budget) -> Result<Analysis, Refusal> {
        Ok(odds::analysis(self, budget)?)
    }

    fn roll(&self, table: &mut Table, budget: &Budget) -> Result<Outcome, Stop> {
        roll::play(self, &mut None, table, budget)
    }

    fn strategy(&self, budget: &Budget) -> Result<Strategy, Refusal> {
        Ok(odds::strategy(self, budget)?)
    }
}

#[cfg(test)]
mod tests;
