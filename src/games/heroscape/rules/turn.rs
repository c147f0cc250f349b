//! One side's turn: each of its figures attacks, while it lives and there is a figure left to attack.

use std::ops::ControlFlow;

use super::profile::Profile;
use super::squad::Squad;
use super::strike::{Harm, Strike, StrikeKind};
use crate::engine::{Sequence, Sequential};

/// It comes to the two squads as it leaves them, the attackers first.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct SquadTurn {
    pub profile: Profile,
    pub attackers: Squad,
    pub enemy: Squad,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Midway {
    enemy: Squad,
    /// The figures still to act; the front one is acting.
    ready: Squad,
    spent: Squad,
    strikes_made: u32,
    /// Whether the front enemy has been attacked this turn. Kept only where a power asks.
    followed_up: bool,
}

impl Sequence for SquadTurn {
    type State = Midway;
    type Throw = Sequential<Strike>;
    type Reading = [Squad; 2];

    fn start(&self) -> Midway {
        let (enemy, ready) = (self.enemy.clone(), self.attackers.clone());
        Midway { enemy, spent: ready.emptied(), ready, strikes_made: 0, followed_up: false }
    }

    fn next(&self, at: &Midway) -> ControlFlow<[Squad; 2], Sequential<Strike>> {
        let Some(wounds) = at.ready.front().filter(|_| !at.enemy.is_destroyed()) else {
            return ControlFlow::Break([at.ready.clone().joined(&at.spent), at.enemy.clone()]);
        };
        let more_dice = u32::from(at.followed_up) + if self.profile.die_per_wound { wounds } else { 0 };
        let devours = self.profile.devour.is_some() && at.strikes_made == 0;
        let kind = if devours { StrikeKind::Devour } else { StrikeKind::Attack };
        ControlFlow::Continue(Sequential(Strike { profile: self.profile.with_more_dice(more_dice), kind }))
    }

    fn after(&self, at: &Midway, &harm: &Harm) -> Midway {
        let (profile, mut at) = (&self.profile, at.clone());
        let (kills, dies) = match harm {
            Harm::Rebounds(wounds) => (false, at.ready.wound(wounds)),
            _ => (at.enemy.wound(harm.on_target()), false),
        };
        at.strikes_made += 1;
        let is_finished = at.strikes_made == profile.attacks + u32::from(profile.devour.is_some());
        if is_finished && !dies {
            at.ready.pass_front_to(&mut at.spent);
        }
        if is_finished || dies {
            at.strikes_made = 0;
        }
        at.followed_up = profile.follow_up_die && !kills && (at.followed_up || is_finished || dies);
        at
    }
}
