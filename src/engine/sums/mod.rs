//! Sums of numbered dice, as dice notation writes them: their exact odds, and their roll.
//!
//! `4d6kh3 + 2` is a sum of two terms. `odds` finds the distribution of each, here the best three of four dice and the
//! number 2, and convolves them. `roll` walks the same tree with real dice. `rules` states what both must agree on.
//!
//! Three kinds of line need more than a total. `features` finds pairs and straights among the dice of some `pools`.
//! `rerolls` follows dice of which a player may reroll a few. `attack` is a d20 roll and the damage that it leads to.

mod attack;
mod check;
mod extent;
mod features;
mod fractions;
mod group;
mod hands;
mod odds;
mod pools;
mod rerolls;
mod roll;
mod rules;
mod spell;
mod syntax;
mod term_odds;
mod toss;

pub use attack::{Attack, Attacks, Criticals, Tally};
pub use check::check;
pub use features::{Feature, joint_odds};
pub use odds::odds;
pub use pools::Pools;
pub use rerolls::{Fall, Held, Rerollable, Rerolling, Rerolls};
pub use roll::{MOST_REPEATS_SHOWN, roll};
pub use rules::{Faces, MAX_DICE, MAX_EXTRA_ROLLS, MAX_FACE, bounded};
pub use syntax::{DiceTerm, DieShape, End, Expr, Factor, Rounding, Selection, Sign, Summand, TermModifier};
pub use toss::Toss;
