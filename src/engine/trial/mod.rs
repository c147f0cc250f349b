//! Single tests, in which dice and a bonus have to reach a number, and whatever hangs on them.
//!
//! Take a spell that is cast on 6+ with 2d6, may be rerolled, and then does d3 damage. Its [`Test`] is a few states:
//!
//! | Stage | What happens | Leads to |
//! |---|---|---|
//! | `Rolling` | 2d6 are thrown | `Showing(5)` |
//! | `Showing(5)` | its player keeps them, or not | a failure, or `Rerolling` |
//! | `Rerolling` | 2d6 are thrown | a success or a failure |
//!
//! A [`Trial`] is a line's tests in turn. Its [`Sequel`] is another question for each set of tests that can be passed:
//! here the d3 damage, or none. The answer is the mixture of theirs, and each reroll is weighed by them.

mod answer;
mod plan;
mod question;
mod roll;
mod rules;
mod solve;

pub use self::question::trial;
pub use self::rules::{Fumble, MOST_TESTS, Opposition, Passed, Test, TestGoal, TestNames, Trial};
pub use self::solve::Sequel;
