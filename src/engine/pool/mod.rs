//! The reroll kernel: best play for one pool of symbol dice, rolled and modified until it is final.
//!
//! A game gives its dice as a [`DiceSet`], and for each phase a [`Turn`]: the [`Use`]s open to one side, each a list of
//! general [`Act`]s. A [`Stage`] is those turns applied to one pool. It merges the faces that nothing tells apart
//! (`numbering`), lays the turns out as dense arrays over all pools (`layers`, `layout`), and runs them backward for
//! the best play (`policy`, `ranking`) and forward for its chances (`flow`). A stage with no choice is a convolution
//! (`straight`), and a large one that only rerolls has a quicker way of its own (`rerolls`).

mod act;
mod coloured;
mod dice;
mod flow;
mod layers;
mod layout;
mod merits;
mod moves;
mod multisets;
mod numbering;
mod phases;
mod policy;
mod ranking;
mod rerolls;
mod stage;
mod straight;
mod successes;
#[cfg(test)]
mod tests;
pub(super) mod wording;

pub use act::{ANY, Act, Chooser, Fate, Telling, Turn, Use};
pub use coloured::ColouredDice;
pub use dice::{DiceSet, DieKind, Face, Pool, REROLLED, Tally, Tallying};
pub(super) use merits::Merits;
pub(super) use moves::{Change, PoolPosition};
pub(super) use phases::Phases;
pub(super) use stage::{Policy, Stage};
pub use successes::Successes;
