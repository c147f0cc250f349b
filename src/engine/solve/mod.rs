//! Best play by backward induction, for rules in which no state leads back to itself.
//!
//! 1. `graph` finds every state that can be reached, so that the cost is known before any arithmetic is done.
//! 2. `backward` scores each state, from the endings to the start. `scale` and `lanes` say what a score is.
//! 3. `forward` follows the best moves from the start, for the distribution and the side figures.

mod backward;
mod flow;
mod forward;
mod graph;
mod lanes;
mod progress;
mod scale;
mod solution;
mod twins;

pub use lanes::Score;
pub use progress::progress;
pub use solution::{OpenPool, Solution};
