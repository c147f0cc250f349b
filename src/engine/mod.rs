//! What a game implements, and all that follows from it.
//!
//! A [`Game`] turns a line's words into a setup. [`Rules`] state that setup's states, choices and throws, and
//! [`Narration`] puts them into words. From those, [`best_play`] or [`no_choices`] makes a [`Question`]: its odds,
//! its roll, live play, the advice and the tree. [`volley`] does the same for many dice that hit, wound and are saved.
//! [`trial`] does it for single tests, and what hangs on them. Only the engine charges the work budget.

mod advice;
pub mod allot;
mod analysis;
mod best_play;
mod choice;
mod exchange;
mod forecast;
mod gain;
mod game;
mod general;
pub mod graded;
mod health;
mod leavings;
mod narration;
mod no_choices;
pub mod pool;
mod question;
mod roll;
mod rules;
mod simple_play;
mod solve;
pub mod sums;
mod table;
#[cfg(test)]
mod tests;
mod throw;
pub mod trial;
pub mod volley;
mod walk;

pub use advice::conditions;
pub use best_play::best_play;
pub use exchange::{NET_DAMAGE, Tolls, net_word, own_survival_word, settle_survival};
pub use forecast::Forecast;
pub use gain::Gain;
pub use game::{
    Chapter, Cosmetic, Description, Game, Idle, IdleWord, Interpretation, Listing, SideAt, Suspects, WordsOf,
};
pub use general::{DamageLimits, MAXIMUM_DAMAGE, MINIMUM_DAMAGE, ShipDamage};
pub use health::{Health, HealthWord};
pub use leavings::{Leaving, Leavings};
pub use narration::{Decision, Happening, MoveText, Moved, Narration, Plan, Played, Record, Thrown};
pub use no_choices::{Endings, Series, no_choices};
pub use question::Question;
pub use rules::{GainOf, Never, Next, Onward, Phase, Rules, TieBreak};
pub use table::{Player, Stop, Table};
pub use throw::{Cast, Die, Handful, PlainThrow, Sequence, Sequential};

pub use crate::report::Side;
