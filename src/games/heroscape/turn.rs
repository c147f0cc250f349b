//! One side's turn: each of its figures attacks, while it lives and there is a figure left to attack.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::profile::Profile;
use super::squad::Squad;
use super::strike::{Action, Harm, Strike};
use crate::exact::{Budget, Dist, Exhausted, chain};
use crate::games::Table;

/// The side whose turn it is, and its enemy.
pub type Position = [Squad; 2];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Turn {
    enemy: Squad,
    /// The figures still to act; the front one is acting.
    ready: Squad,
    spent: Squad,
    actions_taken: u32,
    /// Whether the front enemy has been attacked this turn. Kept only where a power asks.
    followed_up: bool,
}

impl Turn {
    fn new([ready, enemy]: Position) -> Self {
        Self { enemy, spent: ready.emptied(), ready, actions_taken: 0, followed_up: false }
    }

    /// `None` once the turn is over.
    fn action(&self, profile: &Profile) -> Option<Action> {
        let wounds = self.ready.front().filter(|_| !self.enemy.is_destroyed())?;
        let extra_dice = u32::from(self.followed_up) + if profile.die_per_wound { wounds } else { 0 };
        Some(if profile.devour.is_some() && self.actions_taken == 0 {
            Action::Devour
        } else {
            Action::Attack { extra_dice }
        })
    }

    fn after(mut self, harm: Harm, profile: &Profile) -> Self {
        let (kills, dies) = match harm {
            Harm::Rebounds(wounds) => (false, self.ready.wound(wounds)),
            _ => (self.enemy.wound(harm.on_target()), false),
        };
        self.actions_taken += 1;
        let is_finished = self.actions_taken == profile.attacks + u32::from(profile.devour.is_some());
        if is_finished && !dies {
            self.ready.pass_front_to(&mut self.spent);
        }
        if is_finished || dies {
            self.actions_taken = 0;
        }
        self.followed_up = profile.follow_up_die && !kills && (self.followed_up || is_finished || dies);
        self
    }

    fn position(&self) -> Position {
        [self.ready.clone().joined(&self.spent), self.enemy.clone()]
    }
}

/// The odds of one side's turns, which remembers each kind of strike that it has worked out.
pub struct TurnOdds<'a> {
    profile: &'a Profile,
    strikes: BTreeMap<Action, Dist<Harm>>,
}

impl<'a> TurnOdds<'a> {
    pub fn new(profile: &'a Profile) -> Self {
        Self { profile, strikes: BTreeMap::new() }
    }

    pub fn after(&mut self, position: Position, budget: &Budget) -> Result<Dist<Position>, Exhausted> {
        let profile = self.profile;
        let step = |turn: &Turn| {
            let Some(action) = turn.action(profile) else { return Ok(None) };
            let harms = match self.strikes.entry(action) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(Strike { profile, action }.odds(budget)?.held(budget)?),
            };
            let outcomes = harms.iter().map(|(&harm, weight)| (turn.clone().after(harm, profile), weight.clone()));
            Ok(Some(Dist::weighted(outcomes)))
        };
        Ok(chain::within(Dist::certain(Turn::new(position)), u32::MAX, budget, step)?.states.map(Turn::position))
    }
}

/// Each step's title opens with `whose`.
pub fn roll(
    profile: &Profile,
    position: Position,
    whose: &str,
    table: &mut Table,
    budget: &Budget,
) -> Result<Position, Exhausted> {
    let mut turn = Turn::new(position);
    while let Some(action) = turn.action(profile) {
        turn = turn.after(Strike { profile, action }.roll(whose, table, budget)?, profile);
    }
    Ok(turn.position())
}
