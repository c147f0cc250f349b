//! Dice, tokens and abilities.

pub mod abilities;
pub mod dice;
