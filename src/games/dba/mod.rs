//! De Bellis Antiquitatis: opposed rolls between two elements, alone or in a series.

mod aim;
mod combat;
mod describe;
mod edition;
mod events;
mod fighter;
mod read;
mod series;
mod side;
mod v2;
mod v3;
mod words;

use super::{Chapter, Game};
use crate::line::Dialect;

pub static GAME: Game = Game {
    title: "De Bellis Antiquitatis",
    topic: "dba",
    dialect: Dialect {
        names: &["dba", "de bellis antiquitatis"],
        editions: &[&["3.0", "v3.0", "v3", "3e"], &["2.2", "v2.2", "v2", "2e"]],
        names_with_then: &[],
    },
    examples: &[
        ("dba blades, general vs warband", "What can this combat do to either side?"),
        ("dba 4 vs 2 for win", "Will the higher factor win?"),
        ("dba 2.2 bows, shooting then bows vs cavalry", "One shot, then they charge: who dies?"),
        ("dba knights vs spears until decided", "Who wins if they keep fighting?"),
    ],
    shrink_hint: "Use fewer combats, or `until decided`.",
    glossary: || Chapter::all(vec![&words::GRAMMAR.attack.lexicon, &words::GRAMMAR.goal.lexicon]),
    read: read::read,
};

#[cfg(test)]
mod tests;
