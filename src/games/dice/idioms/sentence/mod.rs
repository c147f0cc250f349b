//! Questions about dice in ordinary words: `what are the odds of a 6 or an 8 with two dice`.
//!
//! `spoken.rs` makes digits of its numbers and finds its dice. `values.rs` reads `a 6 or an 8`, and `question.rs` reads
//! what such values are asked of, with `and`, `or` and `not`. Words seldom say whether a number is a total or a face, so
//! `sense.rs` settles that once the dice are known, and `writing.rs` puts the result into the manual's words.

mod ask;
mod cursor;
mod patterns;
mod question;
mod roll;
mod sense;
mod spoken;
mod values;
mod writing;

pub use self::question::Question;
pub use self::roll::Roll;
pub use self::sense::{Settled, settle};
pub use self::spoken::{SpokenDice, may_be_of_dice, says_total, with_digits};
pub use self::writing::attack_goal;
