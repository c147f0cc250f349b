//! What an answer holds, and how it reads as text, JSON and CSV.

mod advice;
mod basis;
mod choice;
mod csv;
mod die;
mod exchange;
mod face;
mod figure;
mod grid;
mod heading;
mod json;
pub mod matchup;
mod named;
pub mod number;
mod odds;
mod orders;
mod ranking;
mod refusal;
mod roll;
mod spread;
mod steps;
mod summary;
mod text;
mod tree;

pub use advice::Advice;
#[cfg(test)]
pub use basis::Basis;
pub use basis::RankBy;
pub use choice::{Choice, DieChange, Move, Side, Strategy, TieBreakMean};
pub use csv::{Attachment, grid_file, table_file};
pub use die::{DieStatus, RolledDie, Step, Verdict};
pub use exchange::{Exchange, Losses};
pub use face::{Emojis, FacePicture, Hue, Mark};
pub use figure::Figure;
pub use grid::{Axis, Cell, Grid, Play, Subject};
pub use heading::{Heading, Length, Offer};
pub use named::{NamedOutcome, Naming};
pub use odds::{Analysis, GoalWords, Odds, Sides};
pub use ranking::Ranking;
pub use refusal::refusal_text;
pub use roll::{Aftermath, Luck, Outcome, Pause, Roll, TARGET_LEFT};
pub use spread::Spread;
pub use steps::{StepOdds, Steps};
pub use summary::Summary;
pub use text::{Line, Style, Text, is_right_to_left};
pub use tree::{Branch, Tone, Tree};
