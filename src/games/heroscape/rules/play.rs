//! A line as turns: attacks on a target that takes none of its own, a split attack, or a fight.

use super::profile::Profile;
use super::squad::Squad;
use super::turn::SquadTurn;
use crate::engine::{Gain, GainOf, Never, Next, Onward, Rules, Sequential, Side};
use crate::line::Goal;

/// Past this many turns the attackers' wounds are not counted, since every count would be a position of its own.
const MOST_TURNS_COUNTED: u32 = 12;
const LARGEST_SPLIT: u32 = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Count {
    /// On the target; or the shields, where defence dice are rolled alone.
    Wounds,
    Kills,
    AttackerWounds,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Event {
    TargetWounded,
    TargetDestroyed,
    AttackerWounded,
    /// In a fight the whole left side, and otherwise any attacking figure.
    AttackerDestroyed,
}

/// So many turns, each by a fresh side of one kind.
#[derive(Clone, PartialEq)]
pub struct Wave {
    pub profile: Profile,
    pub attackers: Squad,
    pub turns: u32,
}

#[derive(Clone, PartialEq)]
pub enum Mode {
    /// At least one. A side that splits its dice has the only turn.
    Attacks(Vec<Wave>),
    Fight {
        left: Squad,
        /// How the left side attacks, and how the right.
        profiles: Box<[Profile; 2]>,
        /// The place of the side that takes the first turn of each round.
        first: usize,
        /// `None` for a fight to the death.
        rounds: Option<u32>,
    },
}

#[derive(Clone, PartialEq)]
pub struct Setup {
    pub mode: Mode,
    pub target: Squad,
    pub goal: Goal<Count, Event>,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum State {
    /// `turn` counts those of the wave that are over.
    Attacks { target: Squad, wave: usize, turn: u32 },
    /// `chosen` is the size of the attack that is about to be rolled.
    Split { target: Squad, dice_left: u32, chosen: Option<u32> },
    /// The left side and the right, and the place of the one whose turn it is.
    Fight { squads: [Squad; 2], side: usize },
}

impl State {
    pub fn target(&self) -> &Squad {
        match self {
            Self::Attacks { target, .. } | Self::Split { target, .. } | Self::Fight { squads: [_, target], .. } => {
                target
            }
        }
    }
}

impl Setup {
    /// Empty in a fight.
    pub fn waves(&self) -> &[Wave] {
        if let Mode::Attacks(waves) = &self.mode { waves } else { &[] }
    }

    pub fn turns(&self) -> u32 {
        self.waves().iter().map(|wave| wave.turns).sum()
    }

    pub fn splits_dice(&self) -> bool {
        self.waves().iter().any(|wave| wave.profile.split.is_some())
    }

    pub fn counts_shields(&self) -> bool {
        self.waves().iter().any(|wave| wave.profile.counts_shields)
    }

    pub fn counts_attackers_wounds(&self) -> bool {
        self.turns() <= MOST_TURNS_COUNTED
    }
}

fn turn_of(profile: Profile, attackers: &Squad, enemy: &Squad) -> Next<Setup> {
    Next::Throw(Sequential(SquadTurn { profile, attackers: attackers.clone(), enemy: enemy.clone() }))
}

impl Rules for Setup {
    type State = State;
    /// The dice of the next attack.
    type Move = u32;
    type Throw = Sequential<SquadTurn>;
    type Phase = Never;
    type Count = Count;
    type Event = Event;

    fn goal(&self) -> &Goal<Count, Event> {
        &self.goal
    }

    fn measure(&self) -> Count {
        Count::Wounds
    }

    fn start(&self) -> Onward<Self> {
        let target = self.target.clone();
        let state = match (&self.mode, self.waves().first().and_then(|wave| wave.profile.split)) {
            (Mode::Fight { left, first, .. }, _) => State::Fight { squads: [left.clone(), target], side: *first },
            (_, Some(dice_left)) => State::Split { target, dice_left, chosen: None },
            (_, None) => State::Attacks { target, wave: 0, turn: 0 },
        };
        (Gain::default(), state)
    }

    fn next(&self, state: &State) -> Next<Self> {
        match (state, &self.mode) {
            _ if state.target().is_destroyed() => Next::Over,
            (State::Fight { squads, side }, Mode::Fight { profiles, .. }) if !squads[0].is_destroyed() => {
                turn_of(profiles[*side], &squads[*side], &squads[1 - side])
            }
            (State::Attacks { target, wave, .. }, Mode::Attacks(waves)) if *wave < waves.len() => {
                turn_of(waves[*wave].profile, &waves[*wave].attackers, target)
            }
            (State::Split { target, chosen: Some(dice), .. }, Mode::Attacks(waves)) => {
                turn_of(waves[0].profile.with_more_dice(*dice), &waves[0].attackers, target)
            }
            (&State::Split { ref target, dice_left: dice_left @ 1.., .. }, _) => {
                let option = |dice| {
                    (dice, Gain::default(), State::Split { target: target.clone(), dice_left, chosen: Some(dice) })
                };
                Next::Choose(Side::Attacker, (1..=dice_left.min(LARGEST_SPLIT)).rev().map(option).collect())
            }
            _ => Next::Over,
        }
    }

    fn after(&self, state: &State, [attackers, enemy]: &[Squad; 2]) -> Onward<Self> {
        let (mut gain, target) = (Gain::default(), enemy.clone());
        let next = match *state {
            State::Fight { side: 0, .. } => State::Fight { squads: [attackers.clone(), target], side: 1 },
            State::Fight { .. } => State::Fight { squads: [target, attackers.clone()], side: 0 },
            State::Split { dice_left, chosen, .. } => {
                State::Split { target, dice_left: dice_left - chosen.unwrap_or(0), chosen: None }
            }
            State::Attacks { wave, turn, .. } => {
                let Wave { attackers: fresh, turns, .. } = &self.waves()[wave];
                gain.mark_if(Event::AttackerWounded, attackers.wounds > 0);
                gain.mark_if(Event::AttackerDestroyed, attackers.figures() < fresh.figures());
                if attackers.wounds > 0 && self.counts_attackers_wounds() {
                    gain.add(Count::AttackerWounds, attackers.wounds);
                }
                match turn + 1 {
                    _ if target.is_destroyed() => State::Attacks { target, wave: self.waves().len(), turn: 0 },
                    turn if turn < *turns => State::Attacks { target, wave, turn },
                    _ => State::Attacks { target, wave: wave + 1, turn: 0 },
                }
            }
        };
        (gain, next)
    }

    fn final_gain(&self, last: &State) -> GainOf<Self> {
        let target = last.target();
        let mut gain = Gain::of(Count::Wounds, target.wounds);
        gain.add(Count::Kills, self.target.figures() - target.figures());
        gain.mark_if(Event::TargetWounded, target.wounds > 0);
        gain.mark_if(Event::TargetDestroyed, target.is_destroyed());
        if let State::Fight { squads: [left, _], .. } = last {
            gain.mark_if(Event::AttackerWounded, left.wounds > 0);
            gain.mark_if(Event::AttackerDestroyed, left.is_destroyed());
        }
        gain
    }

    /// A target that cannot fall is the same to every turn.
    fn independent_parts(&self) -> Option<Vec<(Self, u32)>> {
        if self.target.is_mortal() || self.splits_dice() {
            return None;
        }
        let part = |wave: &Wave| {
            let mode = Mode::Attacks(vec![Wave { turns: 1, ..wave.clone() }]);
            (Self { mode, target: self.target.clone(), goal: Goal::default() }, wave.turns)
        };
        Some(self.waves().iter().map(part).collect())
    }
}
