//! Plain dice notation: the game of a line that names no other.
//!
//! Its lines are arithmetic, not lists of words, so it has a parser of its own and is no `Game`.

mod attack;
mod goal;
mod idioms;
mod read;
mod rerolls;
mod rules;
mod sum;
mod symbols;
#[cfg(test)]
mod tests;
mod words;

pub use self::idioms::{readings, stumbling_blocks};
use crate::engine::{Interpretation, Listing, Suspects};
use crate::exact::Budget;
use crate::line::Refusal;
use crate::query::{Dialect, Lineup};

pub static LISTING: Listing = Listing {
    title: "Plain dice",
    topic: "dice",
    dialect: Dialect::of(&[], &[]),
    examples: &[
        ("2d6+3 for 10+", "Will I reach 10?"),
        ("4d6kh3", "What do the best three of four come to?"),
        ("10d6r1 4+ for 6+", "Six successes on 4+, rerolling 1s?"),
        ("d6+4 vs d6+2 for win", "Who wins an opposed roll?"),
        ("3d6! for 20+", "How far can exploding sixes go?"),
        ("3d{skull,skull,shield,blank} for 2+ skull", "Two skulls on my own game's dice?"),
        ("5d6, reroll any, twice for full house", "A full house in three rolls?"),
        ("2x d20+7, damage d8+4 vs AC 15", "What do two d20 attacks deal?"),
    ],
    stock_targets: &[],
    for_an_opponent: None,
    for_no_target: None,
    bare_numbers: None,
    buffs: [&[], &[]],
    shrink_hint: "Use fewer dice or fewer sides, or leave out a keep, an explosion or a goal.",
    stock_units: None,
    side_at: None,
    rearrange: None,
    glossary: || words::glossary(&goal::GOALS.lexicon),
    lexicons: None,
    spell_target: |_| None,
    check: |lineup, budget| read(lineup, Suspects::NONE, budget).map(|read| read.spelled),
    read,
};

fn read(lineup: &Lineup, _: Suspects, budget: &Budget) -> Result<Interpretation, Refusal> {
    if symbols::are_in(lineup) {
        symbols::read(lineup)
    } else if attack::are_in(lineup) {
        attack::read(lineup, budget)
    } else {
        read::read(lineup, budget)
    }
}
