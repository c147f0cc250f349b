//! Reads the catalogues of the BSData project, in XML or in JSON.
//!
//! Their files become nodes (`node.rs`), which link to each other by id. Each unit's links are followed to a tree of
//! branches (`tree.rs`). That is written out as a roster's selections, with every option in it, for the game's importer
//! (`selections.rs`), and its limits become the unit's options (`limits.rs`). Both ask `conditions.rs` what holds for a
//! unit that is in no roster.

mod compile;
mod conditions;
mod limits;
mod node;
mod selections;
mod tree;

pub use self::compile::Compiler;
