//! Sums of numbered dice, as dice notation writes them: their exact odds, and their roll.
//!
//! `4d6kh3 + 2` is a sum of two terms. `odds` finds the distribution of each, here the best three of four dice and the
//! number 2, and convolves them. `roll` walks the same tree with real dice. `rules` states what both must agree on.

mod check;
mod extent;
mod fractions;
mod group;
mod hands;
mod odds;
mod roll;
mod rules;
mod spell;
mod syntax;
mod term_odds;

pub use check::check;
pub use odds::odds;
pub use roll::{MOST_REPEATS_SHOWN, roll};
pub use rules::{Faces, MAX_DICE, MAX_EXTRA_ROLLS, MAX_FACE, bounded};
pub use syntax::{DiceTerm, DieShape, End, Expr, Factor, Rounding, Selection, Sign, Summand, TermModifier};
