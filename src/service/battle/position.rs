//! What a game's log holds, and what it comes to. Both are stored as JSON, so a field may be added but never changed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::report::Account;
use crate::store::{Appended, StoreError};
use crate::units::state::{States, UnitState};
use crate::units::stored::Army;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Seat {
    /// Whoever started the game.
    Host,
    Guest,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Position {
    /// From 1.
    pub round: u32,
    /// By seat.
    pub states: [States; 2],
    /// While a roll waits for a move, nothing else changes.
    pub roll: Option<WaitingRoll>,
    pub last_roll: Option<LastRoll>,
    /// The number of the last entry that stands and can be taken back.
    pub last: Option<u32>,
    /// By seat and attacker's handle, how many rolls have just been taken back.
    pub undone: [BTreeMap<String, u32>; 2],
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct WaitingRoll {
    pub id: i64,
    pub attack: Attack,
    pub seed: [u8; 32],
    pub moves: Vec<String>,
    pub best_play_lasts: Option<u32>,
    pub hides_hints: bool,
}

/// The roll that ended last.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct LastRoll {
    pub id: i64,
    /// Its message, for a press that comes late.
    pub told: String,
    /// The seat and the place of its target, whose casualties can still be picked.
    pub target: Option<(Seat, usize)>,
}

/// Who attacks whom.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Attack {
    pub seat: Seat,
    /// That of the attacking unit, or else of its team.
    pub handle: String,
    pub attacker: String,
    pub target: Option<String>,
    /// With each unit by its handle, and no preset.
    pub line: String,
    /// From 1.
    pub attempt: u32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Entry {
    /// Whose command or press made it. A manager who ends a game has no seat.
    pub by: Option<Seat>,
    /// The one in which it was made.
    pub round: u32,
    pub what: What,
    /// Each unit that it changed, as that was before.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub before: Vec<(Seat, String, UnitState)>,
    /// What [`Position::last`] was before it.
    pub previous: Option<u32>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum What {
    /// With the name of the list.
    Joined(String),
    RollBegun(Attack),
    /// With the id of the move.
    Moved(String),
    Rolled {
        attack: Attack,
        result: String,
        account: Option<Box<Account>>,
    },
    Set {
        unit: String,
        to: String,
    },
    Round,
    /// With the number of the entry, unless it took back a roll that was waiting.
    Undone(Option<u32>),
    Ended,
}

/// One more entry, and the position after it.
pub struct Step {
    pub(super) number: u32,
    pub(super) entry: Entry,
    pub(super) position: Position,
    /// The list with which a side joins.
    pub(super) army: Option<Army>,
}

impl Seat {
    pub const EACH: [Self; 2] = [Self::Host, Self::Guest];

    pub fn other(self) -> Self {
        if self == Self::Host { Self::Guest } else { Self::Host }
    }
}

impl Position {
    pub fn put(&mut self, seat: Seat, handle: &str, state: UnitState) -> UnitState {
        let states = &mut self.states[seat as usize];
        let old = if state.is_fresh() { states.remove(handle) } else { states.insert(handle.to_owned(), state) };
        old.unwrap_or_default()
    }
}

impl Entry {
    pub fn read(json: &str) -> Result<Self, StoreError> {
        serde_json::from_str(json).map_err(|_| StoreError::Corrupt)
    }
}

impl Step {
    /// The entry that follows the first `entries`, which come to `position`.
    pub(super) fn new(entries: u32, position: &Position, by: Option<Seat>, what: What) -> Self {
        let (number, mut position) = (entries + 1, position.clone());
        let entry = Entry { by, round: position.round, what, before: Vec::new(), previous: position.last };
        if matches!(entry.what, What::Rolled { .. } | What::Set { .. } | What::Round) {
            position.last = Some(number);
        }
        Self { number, entry, position, army: None }
    }

    /// Gives a unit its new state, and remembers the old.
    pub(super) fn change(&mut self, seat: Seat, handle: &str, state: UnitState) {
        let old = self.position.put(seat, handle, state.clone());
        let is_known = self.entry.before.iter().any(|(own_seat, own, _)| (*own_seat, own.as_str()) == (seat, handle));
        if old != state && !is_known {
            self.entry.before.push((seat, handle.to_owned(), old));
        }
    }

    pub fn stored(&self) -> Appended<'_> {
        const SOUND: &str = "strings and numbers always serialise";
        Appended {
            number: self.number,
            entry: serde_json::to_string(&self.entry).expect(SOUND),
            position: serde_json::to_string(&self.position).expect(SOUND),
            army: self.army.as_ref().zip(self.entry.by).map(|(army, seat)| (seat as u8, army)),
            ends: matches!(self.entry.what, What::Ended),
        }
    }
}
