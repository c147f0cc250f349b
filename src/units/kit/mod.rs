//! A unit in parts, from which it is put together with one loadout or another.
//!
//! A roster gives a [`Kit`] and the one [`Loadout`] that its player picked. A catalogue gives a kit with every part that
//! the unit could have, and the [`Options`] by which a loadout is picked from those.

mod assemble;
mod entry;
mod hands;
mod options;
mod parts;
mod picker;
#[cfg(test)]
mod tests;

pub use self::entry::{Entry, Wish};
pub use self::options::{Change, Figure, Operation, Options, Slot, Tally, Test};
pub use self::parts::{Carried, Group, Guns, Kit, Loadout, Model, Part, Use, at_most};
