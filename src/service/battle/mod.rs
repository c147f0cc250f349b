//! A game that two people play in a channel: their lists, what has become of each unit, and the log of how.
//!
//! Nothing here stores anything. Each change looks at a [`Battle`] and gives a [`Step`], which the store takes only if it
//! still follows the last entry.

pub mod aim;
pub mod attack;
mod change;
mod log;
mod position;
mod set;
mod sides;
mod status;
mod summary;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use self::change::{end, join, opening, pick_casualty, round, undo};
pub use self::position::{Entry, Seat, Step};
use self::position::{Position, What};
pub use self::set::{changes_like, set, units_like};
pub use self::sides::{army_for, lists_to_join_with};
pub use self::status::{CasualtyOffers, Status, casualty_offers, status};
pub use self::summary::{attackers_in, log_file, luck};
use crate::engine::Listing;
use crate::games::game_of_list;
use crate::line::{Cause, Refusal};
use crate::read::Library;
use crate::report::{Line, Player};
use crate::store::{BattleId, StoreError, StoredBattle, UserId};
use crate::units::ability::Role;
use crate::units::{List, ListUnit, Roster};

/// Nothing new begins once a game has so many.
pub const MOST_ENTRIES: u32 = 5_000;

#[derive(Clone)]
pub struct Battle {
    pub id: BattleId,
    /// By seat.
    players: [UserId; 2],
    /// The guest's is there once they have joined.
    rosters: Vec<Arc<Roster>>,
    pub hides_hints: bool,
    /// How many its log has. Any change adds one.
    pub entries: u32,
    pub is_over: bool,
    position: Position,
}

impl TryFrom<StoredBattle> for Battle {
    type Error = StoreError;

    fn try_from(stored: StoredBattle) -> Result<Self, StoreError> {
        let StoredBattle { id, players, lists: rosters, hides_hints, entries, position, is_over } = stored;
        let position = serde_json::from_str(&position).map_err(|_| StoreError::Corrupt)?;
        Ok(Self { id, players, rosters, hides_hints, entries, is_over, position })
    }
}

impl Battle {
    /// The game once the store has taken `step`.
    pub fn after(&self, step: &Step) -> Self {
        let mut rosters = self.rosters.clone();
        rosters.extend(step.army.clone().map(|army| Arc::new(Roster::of(army))));
        let is_over = matches!(step.entry.what, What::Ended);
        Self { rosters, entries: step.number, is_over, position: step.position.clone(), ..*self }
    }

    pub fn player(&self, seat: Seat) -> UserId {
        self.players[seat as usize]
    }

    pub fn is_solo(&self) -> bool {
        self.players[0] == self.players[1]
    }

    pub fn is_joined(&self) -> bool {
        self.rosters.len() == Seat::EACH.len()
    }

    /// Whoever runs both sides has the host's.
    pub fn seat_of(&self, user: UserId) -> Option<Seat> {
        Seat::EACH.into_iter().find(|&seat| self.player(seat) == user)
    }

    /// The seat of `user`, if they may change the game now.
    pub fn require_player(&self, user: UserId) -> Result<Seat, Refusal> {
        let seat = self.seat_of(user).ok_or_else(|| {
            Cause::Impossible.because("Only its two players can change this game.", "Start your own in a thread.")
        })?;
        self.require_joined().map(|()| seat)
    }

    pub fn require_joined(&self) -> Result<(), Refusal> {
        if self.is_joined() {
            return Ok(());
        }
        Err(Cause::Incomplete.because("This game has only one side so far.", "The other joins with `/game join`."))
    }

    /// The same as [`Self::require_player`], for a change that cannot be made while a roll waits.
    pub(super) fn require_turn(&self, user: UserId) -> Result<Seat, Refusal> {
        let seat = self.require_player(user)?;
        if self.position.roll.is_some() {
            let fix = "Finish it, or take it back with `/game undo`. `/game status` can show it again.";
            return Err(Cause::Impossible.because("A roll of this game is waiting for a move.", fix));
        }
        if self.entries >= MOST_ENTRIES {
            let problem = format!("This game has {MOST_ENTRIES} entries, which is the most.");
            return Err(Cause::PastLimit.because(problem, "Use `/game end`, and start another."));
        }
        Ok(seat)
    }

    /// With the place of its edition.
    pub fn game(&self) -> (&'static Listing, usize) {
        game_of_list(&self.rosters[0].army.game).expect("a stored list has a game")
    }

    /// The list of `seat` as it stands, for lines in which the side of `attacker` usually attacks.
    fn list(&self, seat: Seat, attacker: Seat) -> Arc<List> {
        let roster = self.rosters[seat as usize].clone();
        Arc::new(List {
            is_own: true,
            states: Arc::new(self.position.states[seat as usize].clone()),
            usual_role: Some(if seat == attacker { Role::Attacker } else { Role::Target }),
            ..List::new(&roster.army.name.clone(), roster, self.id.0)
        })
    }

    /// That of `seat`, and then the other.
    fn lists(&self, seat: Seat) -> [Arc<List>; 2] {
        [seat, seat.other()].map(|each| self.list(each, seat))
    }

    /// The unit at `place` of `list`, which is one of this game's.
    fn unit(&self, list: &Arc<List>, place: usize) -> Result<ListUnit, Refusal> {
        let (game, edition) = self.game();
        ListUnit::of(list, place, game.tables().expect("a game with lists has words"), edition)
    }

    /// Whose `unit` is, if it is one of this game's.
    fn owner_of(&self, unit: &ListUnit) -> Option<Seat> {
        Seat::EACH.into_iter().find(|&seat| unit.is_in_a_game() && self.list_name(seat) == unit.list.name)
    }

    pub fn list_name(&self, seat: Seat) -> &str {
        &self.rosters[seat as usize].army.name
    }

    /// `library` as `user` has it here. For a player, the game's two lists come before all others.
    pub fn library_for(&self, user: UserId, library: Library) -> Library {
        match self.seat_of(user).filter(|_| self.is_joined() && !self.is_over) {
            Some(seat) => library.with_first(self.lists(seat)),
            None => library,
        }
    }

    fn side(&self, seat: Seat) -> Player {
        Player { list: self.list_name(seat).to_owned(), person: (!self.is_solo()).then(|| self.player(seat).0) }
    }

    /// Who has `seat`, to open a line of a message.
    pub fn who(&self, seat: Seat) -> Line {
        self.side(seat).line()
    }

    pub fn round(&self) -> u32 {
        self.position.round
    }

    /// The number of the entry that an undo would take back.
    pub fn last_entry(&self) -> Option<u32> {
        self.position.last
    }
}
