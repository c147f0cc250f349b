//! d20 attacks against an armour class, each followed by its damage: `2x d20+7, damage d8+4, crit 19+ vs AC 15`.

mod read;
mod rules;
#[cfg(test)]
mod tests;
mod text;

pub use self::read::{are_in, read};
