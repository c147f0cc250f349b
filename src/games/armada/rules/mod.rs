//! A line's attacks on one target: the dice of each, then its damage, and then any fire that is returned.

mod criticals;
mod damage;
mod defence;
mod firefight;
mod guard;
mod phase;
mod play;
mod setup;
mod shot;
mod target;
mod turns;

pub use damage::Move;
pub use firefight::{Firefight, State};
pub use guard::{Guard, Spend};
pub use phase::AttackPhase;
pub use setup::{
    Attack, Attacker, Count, Critical, DamageRule, Effect, Event, Reply, ReplyKind, ReturnFire, Setup, SpentRule,
};
pub use shot::Shot;
pub use target::{Exposure, Named, Shields, Target};
