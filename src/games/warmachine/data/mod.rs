//! Abilities and editions, as tables.

pub mod abilities;
pub mod edition;
