//! Warhammer 40,000: the attack sequence of the 11th, 10th and 8th editions.
//!
//! `words` splits a line into items, `weapon`, `target` and `goal` check them, and `rules` turns
//! them into what each die does. `solve` works out the odds and best play, which `roll` follows.

mod amount;
mod answer;
mod edition;
mod goal;
mod notes;
mod plan;
mod read;
mod reading;
mod roll;
mod rules;
mod solve;
mod target;
#[cfg(test)]
mod tests;
mod weapon;
mod words;

use self::rules::Sequence;
use self::solve::Search;
use super::{Chapter, Game, Question, Stop, Table};
use crate::exact::Budget;
use crate::line::{Dialect, Refusal};
use crate::report::{Analysis, Outcome, Strategy};

pub static GAME: Game = Game {
    title: "Warhammer 40,000",
    topic: "warhammer",
    dialect: Dialect {
        names: &["40k", "wh40k", "w40k", "warhammer", "warhammer 40k", "warhammer 40,000", "warhammer 40000"],
        editions: edition::NAMES,
        names_with_then: &[],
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
    ],
    shrink_hint: "Use fewer attacks or weapons, give the target's `W` and `models`, or leave out `command reroll`.",
    glossary: || Chapter::all(words::GRAMMAR.lexicons()),
    read: read::read,
};

impl Question for Sequence {
    fn odds(&self, budget: &Budget) -> Result<Analysis, Refusal> {
        Ok(answer::analysis(self, Search::new(self, budget).summary()?, budget)?)
    }

    fn roll(&self, table: &mut Table, budget: &Budget) -> Result<Outcome, Stop> {
        Ok(roll::play(self, table, budget)?)
    }

    fn strategy(&self, budget: &Budget) -> Result<Strategy, Refusal> {
        let summary = budget.scratch(|| Search::new(self, budget).summary())?;
        Ok(Strategy { rules: plan::rules_of_thumb(self, &summary), ..Strategy::default() })
    }
}
