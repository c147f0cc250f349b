//! The words that only a fight has, and how a fight is written.

use crate::engine::exchange::net_word;
use crate::line::{FIGHT, Item, Reach, Row, word};

/// They are in the table of a game's weapons.
#[derive(Clone, Copy, PartialEq)]
pub enum FightWord {
    Fight,
    StrikesFirst,
    StrikesLast,
    Net,
    /// Of a weapon that its models use in place of the others, once their leader or their bodyguard has fallen.
    Parted,
    /// A word of the target's table, before `vs`.
    OfModels,
}

/// How early a side strikes, the earliest first. Of equals, the left side is first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Haste {
    AheadOfFirst,
    First,
    BehindFirst,
    Usual,
    Last,
}

impl FightWord {
    pub fn rows<M>(meaning: fn(Self) -> M) -> [Row<M>; 5] {
        let help = "As the first word: each side has weapons and a target's stats, and the survivors strike back.";
        [
            word(meaning(Self::Fight), FIGHT, help),
            word(
                meaning(Self::StrikesFirst),
                "strikes first; strike|fights|strike- first",
                "In a fight, on either side; also `strikes last`. Otherwise the left side is first.",
            ),
            word(meaning(Self::StrikesLast), "strikes last; strike|fights|strike- last", ""),
            net_word(meaning(Self::Net)),
            word(meaning(Self::Parted), "once parted", ""),
        ]
    }
}

/// The words of one side, with each run from one table as its game has `joined` it.
pub fn spelled<M>(items: &[Item<M>], joined: impl Fn(&[Item<M>]) -> String) -> String {
    let stands_alone = |item: &Item<M>| item.reach() == Reach::Divider || item.spelled == FIGHT;
    let is_one_run = |a: &Item<M>, b: &Item<M>| a.is_of(b.lexicon()) && !stands_alone(a) && !stands_alone(b);
    let (mut text, mut takes_comma) = (String::new(), false);
    for run in items.chunk_by(is_one_run) {
        if !text.is_empty() {
            text += if takes_comma && !stands_alone(&run[0]) { ", " } else { " " };
        }
        text += &joined(run);
        takes_comma = !stands_alone(&run[0]);
    }
    text
}
