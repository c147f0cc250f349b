//! A sum in which the player may reroll some dice, once they have seen them: `3d6, reroll up to 1 for 12+`.

mod question;
mod read;
mod rules;
#[cfg(test)]
mod tests;
mod text;

pub use self::question::question;
pub use self::read::Clause;
