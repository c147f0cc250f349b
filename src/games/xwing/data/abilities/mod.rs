//! Tokens, pilots, upgrades and weapons, as data over the general effects.

mod clause;
mod pilots;
mod upgrades;
mod weapons;

use std::sync::LazyLock;

pub use self::clause::{
    Ability, Ban, Clause, Does, Edition, Finish, MOST_DICE, MOST_TOKENS, Moment, Price, ShipToken, Special, TOKENS,
    When, is_defenders,
};

pub static ABILITIES: LazyLock<Vec<&Ability>> =
    LazyLock::new(|| [upgrades::UPGRADES, weapons::WEAPONS, pilots::PILOTS].into_iter().flatten().collect());

/// The bit that stands for the ability at `place` among those that can be used up.
pub fn charge_bit(place: usize) -> u64 {
    static DRAINED: LazyLock<Vec<usize>> =
        LazyLock::new(|| (0..ABILITIES.len()).filter(|&place| ABILITIES[place].is_drained()).collect());
    DRAINED.binary_search(&place).map_or(0, |rank| 1 << rank)
}
