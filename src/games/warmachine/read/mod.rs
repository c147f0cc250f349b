//! From a line's words to its [`Setup`].

mod attack;
mod build;
mod limits;
mod missing;
mod roster;
mod sheets;
mod target;
mod trim;

pub use attack::AttackSheet;
pub use roster::Attacker;
pub use sheets::Sheets;

use super::rules::Setup;
use super::words::{AttackWord, Goals, TargetWord};
use crate::line::{Refusal, Words};

pub fn resolve(words: &Words<AttackWord, TargetWord, Goals>) -> Result<(Setup, Sheets), Refusal> {
    let sheets = Sheets::read(words)?;
    let mut setup = sheets.setup(sheets.measure(words)?)?;
    sheets.trim(&mut setup);
    Ok((setup, sheets))
}
