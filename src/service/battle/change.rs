//! The changes to a game that roll nothing: joining, a new round, a casualty, taking back, and the end.

use super::Battle;
use super::position::{Attack, Entry, Position, Seat, Step, What};
use super::status::{model_with, title};
use crate::games::{datasheet_of, tracking_of};
use crate::line::{Cause, Refusal, folded, quote};
use crate::muster::{full_strength, models_by_profile};
use crate::report::Line;
use crate::service::shelved::fresh_name;
use crate::store::UserId;
use crate::units::ability::Switch;
use crate::units::state::{Spent, UnitState};
use crate::units::stored::Army;

impl Battle {
    pub(super) fn step(&self, by: Seat, what: What) -> Step {
        Step::new(self.entries, &self.position, Some(by), what)
    }
}

/// The first entry of a game whose host brings `army`.
pub fn opening(army: Army) -> Step {
    let position = Position { round: 1, ..Position::default() };
    let step = Step::new(0, &position, Some(Seat::Host), What::Joined(army.name.clone()));
    Step { army: Some(army), ..step }
}

pub fn join(battle: &Battle, user: UserId, mut army: Army) -> Result<Step, Refusal> {
    battle.require_guest(user)?;
    let host = &battle.rosters[0].army;
    if army.game != host.game {
        let problem = format!("{} is for {}, and this game is {}.", quote(&army.name), army.game, host.game);
        return Err(Cause::Impossible.because(problem, "Join with a list of that game and edition."));
    }
    army.name = fresh_name(&army.name, |name| name.folded() == folded(&host.name)).as_str().to_owned();
    let step = battle.step(Seat::Guest, What::Joined(army.name.clone()));
    Ok(Step { army: Some(army), ..step })
}

impl Battle {
    pub fn require_guest(&self, user: UserId) -> Result<(), Refusal> {
        if self.is_joined() {
            return Err(Cause::Impossible.because("This game has both its sides.", "`/game status` shows them."));
        }
        if self.player(Seat::Guest) != user {
            return Err(Cause::Impossible.because("Only the opponent who was named can join.", "Wait for them."));
        }
        Ok(())
    }
}

pub fn round(battle: &Battle, user: UserId) -> Result<Step, Refusal> {
    let mut step = battle.step(battle.require_turn(user)?, What::Round);
    step.position.round += 1;
    for seat in Seat::EACH {
        for (handle, state) in &battle.position.states[seat as usize] {
            step.change(seat, handle, refreshed(battle, &battle.rosters[seat as usize].army, handle, state));
        }
    }
    Ok(step)
}

fn refreshed(battle: &Battle, army: &Army, handle: &str, old: &UnitState) -> UnitState {
    let mut state = UnitState { words: Default::default(), casualties: None, ..old.clone() };
    for gauge in tracking_of(battle.game().0).gauges {
        if let Some(&level) = old.gauges.get(gauge.name) {
            state.set_level(gauge.name, gauge.each_round.of(level));
        }
    }
    state.spent.retain(|_, spent| *spent == Spent::ForTheGame);
    // What works once a battle and was switched on has had its round.
    let abilities = army.unit(handle).into_iter().flat_map(|unit| &unit.abilities).chain(&army.abilities);
    for ability in abilities.filter(|ability| ability.is_once_a_battle) {
        let is_it = |switch: &Switch| switch.is_on && ability.is_called(&switch.name);
        if old.switches.iter().any(is_it) {
            state.switches.retain(|switch| !is_it(switch));
            state.spent.insert(ability.name.clone(), Spent::ForTheGame);
        }
    }
    state
}

/// The target of the last roll loses a model of `profile`, in place of one that was removed unpicked.
pub fn pick_casualty(battle: &Battle, user: UserId, profile: usize) -> Result<Step, Refusal> {
    let by = battle.require_turn(user)?;
    let too_late = || Cause::Impossible.because("That casualty can no longer be picked.", "Use `/game set`.");
    let (seat, place) = battle.position.last_roll.as_ref().and_then(|roll| roll.target).ok_or_else(too_late)?;
    if battle.player(seat) != user {
        return Err(Cause::Impossible.because("Only its own player picks a unit's casualties.", "Wait for them."));
    }
    let (unit, sheet) = (battle.unit(&battle.list(seat, seat), place)?, datasheet_of(battle.game().0));
    let (mut state, mut standing) = (unit.state().clone(), models_by_profile(&unit, None, sheet));
    let open = state.casualties.as_mut().filter(|open| open.among.contains(&profile) && standing[profile] > 0);
    let spared =
        open.and_then(|open| Some(open.unpicked.remove(open.unpicked.iter().position(|&own| own != profile)?)));
    let spared = spared.ok_or_else(too_late)?;
    (standing[spared], standing[profile]) = (standing[spared] + 1, standing[profile] - 1);
    state.set_standing(&full_strength(&unit.unit.profiles, sheet), &standing);
    state.casualties.take_if(|open| open.unpicked.is_empty());
    let to = format!("lost {} instead", model_with(&unit, profile));
    let mut step = battle.step(by, What::Set { unit: title(&unit), to });
    step.change(seat, &unit.unit.handle, state);
    Ok(step)
}

/// Takes back the roll that waits, or else `last`, which is the entry of [`Battle::last_entry`]. Says what that was.
pub fn undo(battle: &Battle, user: UserId, last: Option<Entry>) -> Result<(Step, Line), Refusal> {
    let by = battle.require_player(user)?;
    let count_attempt = |step: &mut Step, attack: &Attack| {
        step.position.undone[attack.seat as usize].insert(attack.handle.clone(), attack.attempt);
        step.position.last_roll = None;
    };
    if let Some(roll) = &battle.position.roll {
        let mut step = battle.step(by, What::Undone(None));
        step.position.roll = None;
        count_attempt(&mut step, &roll.attack);
        return Ok((step, roll.attack.title().prose(", which was waiting for a move")));
    }
    let Some(last) = last else {
        return Err(Cause::Impossible.because("There is nothing to take back.", "`/game end` closes the game."));
    };
    let mut step = battle.step(by, What::Undone(battle.position.last));
    (step.position.round, step.position.last) = (last.round, last.previous);
    for (seat, handle, state) in last.before {
        step.change(seat, &handle, state);
    }
    if let What::Rolled { attack, .. } = &last.what {
        count_attempt(&mut step, attack);
    }
    Ok((step, last.what.line()))
}

/// A manager can end anyone's game.
pub fn end(battle: &Battle, user: UserId, manages: bool) -> Result<Step, Refusal> {
    let by = battle.seat_of(user);
    if by.is_none() && !manages {
        let problem = "Only its two players, or someone with Manage Server, can end this game.";
        return Err(Cause::Impossible.because(problem, "Ask one of them, or start your own in a thread."));
    }
    let mut step = Step::new(battle.entries, &battle.position, by, What::Ended);
    step.position.roll = None;
    Ok(step)
}
