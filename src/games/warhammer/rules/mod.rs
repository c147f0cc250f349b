//! What each face of each die does. The engine's odds and rolls both follow from that.

mod armament;
mod checks;
mod damage;
mod mortal_sources;
mod profiles;
mod stages;

pub use self::armament::volleys;
pub use self::profiles::{Defender, Target, Trigger, Weapon};
pub use self::stages::Lack;
