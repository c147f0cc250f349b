//! Dice, tokens, cards and units.

pub mod aces;
pub mod cards;
pub mod defences;
pub mod dice;
pub mod supplies;
pub mod tokens;
pub mod units;
pub mod zones;
