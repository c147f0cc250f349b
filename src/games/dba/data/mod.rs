//! The troop types and the tables of each edition.

pub mod edition;
pub mod fighter;
pub mod v2;
pub mod v3;
