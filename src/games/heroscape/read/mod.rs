//! From a line's words to its setup: shields alone, attacks or a fight.

mod line;
mod profile;
mod side;

pub use line::{Sheet, resolve};
pub use profile::stated;
pub use side::SideSheet;
