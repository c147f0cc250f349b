//! What a plan needs to know of its two sides.

use std::rc::Rc;

use crate::exact::{Dist, Fraction};
use crate::line::Refusal;

/// The states in which a target starts, and in which it is destroyed. Its field numbers the others as it finds them.
pub const FRESH: usize = 0;
pub const GONE: usize = 1;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Objective {
    /// The mean of the targets' [`Field::worth`] together.
    Worth,
    /// The chance that all are destroyed.
    All,
}

pub trait Field {
    fn objective(&self) -> Objective;

    fn attackers(&self) -> usize;

    fn targets(&self) -> usize;

    /// Whether two attackers do the same to every target.
    fn are_alike(&self, one: usize, other: usize) -> bool;

    /// The states in which an attack can leave `target`. `None` if it cannot be made, as on one that is gone.
    fn attack(&mut self, attacker: usize, target: usize, state: usize) -> Result<Option<Rc<Dist<usize>>>, Refusal>;

    /// The damage that `target` has taken in `state`. It is never less after an attack.
    fn lost(&self, target: usize, state: usize) -> u32;

    /// What it is worth to have brought `target` to `state`. It is 0 at first, and never less after an attack.
    fn worth(&self, target: usize, state: usize) -> Fraction;
}
