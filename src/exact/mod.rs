//! Exact probability: integer weights over one denominator, computed under a work budget.

mod budget;
pub mod chain;
mod dist;
mod few;
mod fraction;
mod keep;
pub mod limbs;
mod marked;
mod numeric;
mod placing;
mod poly;
mod power;
mod rows;
mod source;

pub use budget::{Allowance, Budget, Exhausted, MILLISECOND, REQUEST_WORK, Usage, Watch, cost};
pub use dist::Dist;
pub use fraction::{Fraction, Reducer, approximate, fraction};
pub use keep::{RankedFace, keep_sum};
pub use marked::{Marked, marked_sum};
pub use placing::{Bounds, placing};
pub use rows::Rows;
pub use source::DiceSource;
#[cfg(test)]
pub use source::testing;
