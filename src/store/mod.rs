//! What the bot keeps, in one SQLite file.

mod armies;
mod backup;
mod battles;
mod catalogues;
mod database;
mod error;
mod ids;
mod inspect;
mod leagues;
mod location;
mod long_questions;
mod memberships;
mod presets;
mod roll_log;
mod rolls;
mod secret_rolls;

pub use self::armies::{ArmyEntry, StoredArmy};
pub use self::backup::{BackupError, back_up};
pub use self::battles::{Appended, IDLE_DAYS, MOST_OPEN_BATTLES, NewBattle, NotStarted, StoredBattle};
pub use self::database::Store;
pub use self::error::StoreError;
pub use self::ids::{BattleId, ChannelId, Owner, RoleId, ServerId, UserId};
pub use self::leagues::League;
pub use self::location::Location;
pub use self::presets::{Preset, Shelf, ShelfEdit};
pub use self::roll_log::{MINUTES_COUNTED, RollCircumstances};
pub use self::rolls::{RollId, RollTerms, StoredRoll};
pub use self::secret_rolls::{MOST_SECRET_ROLLS, SecretRoll};
