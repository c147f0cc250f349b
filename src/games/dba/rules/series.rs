//! Combats one after another, until an element is destroyed or there are no more.

use super::combat::{Combat, Event, Margin, Opposed};
use crate::engine::{Cosmetic, Gain, GainOf, Never, Next, Onward, Rules};
use crate::line::{Demand, Goal};

/// The events that every answer reports.
pub const FIGURE_EVENTS: [Event; 6] = [
    Event::TargetDestroyed,
    Event::TargetFlees,
    Event::TargetRecoils,
    Event::AttackerRecoils,
    Event::AttackerFlees,
    Event::AttackerDestroyed,
];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Count {
    /// The rank of the last combat's margin.
    Result,
}

/// A combat that is fought up to so many times running.
#[derive(Clone, PartialEq)]
pub struct Bout {
    pub combat: Combat,
    pub times: u32,
    pub is_shot: bool,
    /// Each side's troop type as typed; `None` for a bare factor.
    pub names: Cosmetic<[Option<String>; 2]>,
}

#[derive(Clone, PartialEq)]
pub struct Setup {
    /// At least one.
    pub bouts: Vec<Bout>,
    pub until_decided: bool,
    /// Whether the last bout goes on until it destroys an element. One that never could is fought as written.
    pub repeats_last: bool,
    pub goal: Goal<Count, Event>,
}

/// No combat makes it less, which is what lets a repeat be solved.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum State {
    Fighting { bout: usize, fought: u32 },
    Over { bout: usize, margin: Margin },
}

impl Setup {
    /// The number of combats as written, counting a repeated one once.
    pub fn length(&self) -> u32 {
        self.bouts.iter().map(|bout| bout.times).sum()
    }

    pub fn bout(&self, state: &State) -> &Bout {
        let (State::Fighting { bout, .. } | State::Over { bout, .. }) = *state;
        &self.bouts[bout]
    }

    /// Every event that is kept track of tells more positions apart, so only those that are asked about are.
    fn watched_events(&self) -> impl Iterator<Item = Event> {
        let asked = self.goal.demands().iter().filter_map(|demand| match *demand {
            Demand::Event(event) | Demand::Never(event) => Some(event),
            Demand::Count(..) => None,
        });
        FIGURE_EVENTS.into_iter().chain([Event::HigherTotal]).chain(asked)
    }
}

impl Rules for Setup {
    type State = State;
    type Move = Never;
    type Throw = Opposed;
    type Phase = Never;
    type Count = Count;
    type Event = Event;

    fn goal(&self) -> &Goal<Count, Event> {
        &self.goal
    }

    fn measure(&self) -> Count {
        Count::Result
    }

    fn start(&self) -> Onward<Self> {
        (Gain::default(), State::Fighting { bout: 0, fought: 0 })
    }

    fn next(&self, state: &State) -> Next<Self> {
        match state {
            State::Fighting { .. } => Next::Throw(self.bout(state).combat.throw()),
            State::Over { .. } => Next::Over,
        }
    }

    fn after(&self, state: &State, &margin: &Margin) -> Onward<Self> {
        let State::Fighting { bout, fought } = *state else { unreachable!("nothing is thrown after the end") };
        let (Bout { combat, times, .. }, mut gain) = (&self.bouts[bout], Gain::default());
        for event in self.watched_events() {
            gain.mark_if(event, event.happens(combat, margin));
        }
        let is_last_bout = bout + 1 == self.bouts.len();
        let next = match fought + 1 {
            _ if combat.decides(margin) => State::Over { bout, margin },
            _ if is_last_bout && self.repeats_last => *state,
            fought if fought < *times => State::Fighting { bout, fought },
            _ if is_last_bout => State::Over { bout, margin },
            _ => State::Fighting { bout: bout + 1, fought: 0 },
        };
        (gain, next)
    }

    fn final_gain(&self, last: &State) -> GainOf<Self> {
        match *last {
            State::Over { margin, .. } => Gain::of(Count::Result, margin as i32),
            State::Fighting { .. } => Gain::default(),
        }
    }
}
