//! Best play over pools of symbol dice, for any game.
//!
//! A game describes a line as a [`Contest`]: states that follow one another by a player's choice or
//! by a *stage*, in which one pool is rolled and modified. A [`Solution`] is that contest solved
//! backward. It gives the [`Outlook`] of best play, and a [`Walk`] through it one position at a time.

mod act;
mod column;
mod contest;
mod dice;
mod graph;
mod outlook;
mod score;
mod solution;
mod stage;
mod walk;

pub use act::{ANY, Act, Chooser, Fate, Side, Turn, Use};
pub use contest::{Contest, Gain, Next, Reading};
pub use dice::{Dice, Face, Kind, Pool, Tally};
pub use outlook::Outlook;
pub use solution::Solution;
pub use stage::Change;
pub use walk::{Deed, Prompt, Ranked, Walk};
