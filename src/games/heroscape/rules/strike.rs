//! One figure's attack on another, roll by roll.

use std::cmp::Ordering;
use std::ops::ControlFlow;

use super::dice::Toss;
use super::profile::{Perfect, Profile};
use crate::engine::{Handful, PlainThrow, Sequence};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Harm {
    None,
    Wounds(u32),
    Destroys,
    /// Wounds on the attacker.
    Rebounds(u32),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum StrikeKind {
    Devour,
    Attack,
}

/// The roll that comes next, with what the earlier ones have settled.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Moment {
    CountShields,
    Devour,
    Paralyse,
    Attack { defended: bool },
    Avoid { blow: Landing },
    Defend { skulls: u32 },
    Ignore(Harm),
    Done(Harm),
}

/// A rolled attack on its way to the target.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Landing {
    Defended(u32),
    Undefended(u32),
    Lethal,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Strike {
    pub profile: Profile,
    pub kind: StrikeKind,
}

/// One of a strike's rolls.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct StrikeRoll {
    pub strike: Strike,
    pub moment: Moment,
    pub toss: Toss,
}

impl PlainThrow for StrikeRoll {
    type Reading = Moment;

    fn dice(&self) -> Vec<Handful> {
        self.toss.handfuls()
    }

    fn read(&self, values: &[u8]) -> Moment {
        self.strike.moment_after(self.moment, self.toss.count(values))
    }
}

impl Sequence for Strike {
    type State = Moment;
    type Throw = StrikeRoll;
    type Reading = Harm;

    fn start(&self) -> Moment {
        match self.kind {
            _ if self.profile.counts_shields => Moment::CountShields,
            StrikeKind::Devour => Moment::Devour,
            StrikeKind::Attack if self.profile.paralyse.is_some() => Moment::Paralyse,
            StrikeKind::Attack => Moment::Attack { defended: true },
        }
    }

    fn next(&self, &moment: &Moment) -> ControlFlow<Harm, StrikeRoll> {
        match (self.toss(moment), moment) {
            (Some(toss), _) => ControlFlow::Continue(StrikeRoll { strike: *self, moment, toss }),
            (None, Moment::Done(harm)) => ControlFlow::Break(harm),
            (None, _) => ControlFlow::Break(Harm::None),
        }
    }

    fn after(&self, _: &Moment, next: &Moment) -> Moment {
        *next
    }
}

impl Strike {
    /// `None` once the strike is done.
    fn toss(&self, moment: Moment) -> Option<Toss> {
        match moment {
            Moment::Devour if self.profile.devours_outright => Some(Toss::Rolled(1)),
            Moment::Devour => self.profile.devour.map(Toss::D20),
            Moment::Paralyse => self.profile.paralyse.map(Toss::D20),
            Moment::Attack { .. } => Some(self.profile.attack.toss),
            Moment::Avoid { .. } => self.profile.avoid.map(Toss::D20),
            Moment::Defend { .. } | Moment::CountShields => self.profile.defence.map(|defence| defence.toss),
            Moment::Ignore(Harm::Wounds(_)) => self.profile.target_ignores.map(Toss::D20),
            Moment::Ignore(Harm::Rebounds(_)) => self.profile.attacker_ignores.map(Toss::D20),
            Moment::Ignore(_) | Moment::Done(_) => None,
        }
    }

    /// The moment that follows when the roll of `moment` comes to `count`.
    fn moment_after(&self, moment: Moment, count: u32) -> Moment {
        let (profile, succeeds) = (&self.profile, count > 0);
        match moment {
            Moment::CountShields => Moment::Done(Harm::Wounds(profile.defence.map_or(0, |roll| roll.total(count)))),
            Moment::Devour => Moment::Done(if succeeds { Harm::Destroys } else { Harm::None }),
            Moment::Paralyse => Moment::Attack { defended: !succeeds },
            Moment::Attack { defended } => {
                let skulls = profile.attack.total(count);
                let is_perfect = succeeds && profile.attack.dice() == Some(count);
                let blow = match profile.perfect.filter(|_| is_perfect) {
                    Some(Perfect::Destroys) => Landing::Lethal,
                    None if defended && profile.defence.is_some() => Landing::Defended(skulls),
                    Some(Perfect::Pierces) | None => Landing::Undefended(skulls),
                };
                if skulls > 0 && profile.avoid.is_some() { Moment::Avoid { blow } } else { self.land(blow) }
            }
            Moment::Avoid { .. } | Moment::Ignore(_) if succeeds => Moment::Done(Harm::None),
            Moment::Avoid { blow } => self.land(blow),
            Moment::Defend { skulls } => {
                let shields = profile.defence.map_or(0, |defence| defence.total(count));
                let cap = profile.wound_cap.filter(|_| shields > 0).unwrap_or(u32::MAX);
                self.inflict(match skulls.cmp(&shields) {
                    Ordering::Greater => Harm::Wounds((skulls - shields).min(cap)),
                    Ordering::Less if profile.counter => Harm::Rebounds(shields - skulls),
                    _ => Harm::None,
                })
            }
            Moment::Ignore(harm) | Moment::Done(harm) => Moment::Done(harm),
        }
    }

    fn land(&self, blow: Landing) -> Moment {
        match blow {
            Landing::Defended(0) if !self.profile.counter => Moment::Done(Harm::None),
            Landing::Defended(skulls) => Moment::Defend { skulls },
            Landing::Undefended(skulls) => self.inflict(Harm::Wounds(skulls)),
            Landing::Lethal => Moment::Done(Harm::Destroys),
        }
    }

    fn inflict(&self, harm: Harm) -> Moment {
        match harm {
            Harm::Wounds(0) => Moment::Done(Harm::None),
            _ if self.toss(Moment::Ignore(harm)).is_some() => Moment::Ignore(harm),
            _ => Moment::Done(harm),
        }
    }
}

impl Harm {
    /// The wounds on the target; more than any life if it is destroyed outright.
    pub fn on_target(self) -> u32 {
        match self {
            Self::Wounds(wounds) => wounds,
            Self::Destroys => u32::MAX,
            Self::None | Self::Rebounds(_) => 0,
        }
    }
}
