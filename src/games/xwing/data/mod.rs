//! Dice, tokens, abilities and ships.

pub mod abilities;
pub mod dice;
pub mod ships;
