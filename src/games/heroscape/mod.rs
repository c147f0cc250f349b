//! HeroScape: skulls against shields, from one attack to a fight to the death.

mod aim;
mod describe;
mod dice;
mod fight;
mod powers;
mod profile;
mod read;
mod shields;
mod side;
mod split;
mod squad;
mod strike;
mod turn;
mod volley;
mod words;

use super::{Chapter, Game};
use crate::line::Dialect;

pub static GAME: Game = Game {
    title: "HeroScape",
    topic: "heroscape",
    dialect: Dialect { names: &["heroscape", "hs", "scape"], editions: &[], names_with_then: &["wait then fire"] },
    examples: &[
        ("heroscape 3 attack, height vs 4 defence for 1+", "Will this attack wound?"),
        ("heroscape 4x 3 attack vs 4 defence, 4 life for kill", "Will four attacks finish the hero?"),
        ("heroscape 3 attack vs 5 defence, counter strike", "What do I risk by attacking?"),
        ("heroscape 4 figures, 3 attack, 3 defence vs 6 attack, 3 defence, 5 life for win", "Who wins this fight?"),
    ],
    shrink_hint: "Use fewer figures, attacks or dice, or less life.",
    glossary: || Chapter::all(vec![&words::GRAMMAR.attack.lexicon, &words::GRAMMAR.goal.lexicon]),
    read: read::read,
};

#[cfg(test)]
mod tests;
