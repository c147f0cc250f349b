//! Many dice at once that hit, wound, are saved and do damage, with every reroll played for the best.
//!
//! A game says what each face of each die turns it into. Take two attacks that hit on 3+, wound on 4+ and are saved on
//! 5+:
//!
//! | [`VolleyStage`] rolls the pile of | Faces | Yield |
//! |---|---|---|
//! | `Attacks`, 2 at the start | 3 to 6 | one of `Hits` |
//! | `Hits` | 4 to 6 | one of `Wounds` |
//! | `Wounds` | 1 to 4 | one of `Unsaved` |
//!
//! Each attack ends unsaved with chance 4/6 · 3/6 · 4/6 = 2/9, and the volley is the square of that one die. Its
//! [`Damage`] then goes to a [`Unit`], where what one model cannot take is lost or carries over. Against a [`Mixed`]
//! unit, the saves wait until it is known which model makes them.
//!
//! A [`Barrage`] is a *salvo* for each attacking unit, in turn. A salvo is its weapons in *batches* of those that are
//! alike, which fire in the order that the attacker picks as the dice fall. Each side may have a few
//! [`Reserve`]s, which work once in the whole line.

mod aftermath;
mod amount;
mod answer;
mod armament;
mod barrage;
mod batches;
mod bounds;
mod check;
mod damage;
mod deal;
mod facing;
mod fight;
mod goal;
mod held;
pub mod idioms;
mod mixed;
mod modifiers;
pub mod mortals;
mod order;
mod pace;
mod piles;
mod plan;
mod question;
mod reroll;
mod reserves;
mod roll;
mod salvo;
mod solve;
pub mod spelling;
mod stages;
mod uniform;
mod unit;

pub use amount::{Amount, MOST_ATTACKS, require_few_attacks};
pub use armament::Armament;
pub use barrage::{Barrage, Loss, Names, wants_more};
pub use check::{Check, D6, Rolls, Which};
pub use damage::Damage;
pub use facing::{Company, Facing, Facings, Tie};
pub use fight::{FightWord, Fighting, Haste, WithFights};
pub use goal::LossGoal;
pub use mixed::{Mixed, Profile};
pub use modifiers::{Characteristic, Modifiers};
pub use piles::{Pile, Piles};
pub use question::volleys;
pub use reroll::{Reroll, RerollKind};
pub use reserves::{Once, Reserve};
pub use stages::{Defence, GivenDice, Volley, VolleyStage, Way};
pub use uniform::Uniform;
pub use unit::Unit;
