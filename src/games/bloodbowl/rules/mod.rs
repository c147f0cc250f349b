//! The states of a turn, and the choices in each.
//!
//! This file leads from step to step. Within one, `d6` follows a test, `block` a block and `harm` the rolls for armour
//! and injury; `rerolls` has the ways to roll again.

mod block;
mod d6;
mod harm;
mod rerolls;
mod state;

pub use self::d6::{BOUNCE_NEEDS, STEADY_FOOTING_NEEDS, squares_scattered};
pub use self::harm::REGENERATION_NEEDS;
use self::state::{Activation, BlockSoFar};
pub use self::state::{Check, Moment, Move, Roll, Shown, State, Verdict};
use super::data::{BLOCK_DIE, Count, Event, Harm, Whom};
use super::setup::{Action, Faces, Rolled, Setup, Step};
use crate::engine::{Die, Gain, GainOf, Handful, Never, Next, Onward, Rules, Side, TieBreak};
use crate::line::Goal;

const D8: Die = Die::Numbered(8);
const D16: Die = Die::Numbered(16);

impl Rules for Setup {
    type State = State;
    type Move = Move;
    type Throw = Handful;
    type Phase = Never;
    type Count = Count;
    type Event = Event;

    fn goal(&self) -> &Goal<Count, Event> {
        &self.goal
    }

    fn plays_for_goal(&self) -> bool {
        !self.asks_of_mishap()
    }

    fn measure(&self) -> Count {
        Count::Success
    }

    fn tie_breaks(&self) -> Vec<TieBreak<Count>> {
        let safety = [TieBreak::More(Count::TurnKept), TieBreak::Saves(Side::Attacker, Count::RerollsSpent)];
        safety.into_iter().chain(self.seeks_knock_down.then_some(TieBreak::More(Count::KnockDown))).collect()
    }

    fn start(&self) -> Onward<Self> {
        let mut state = State { rerolls: self.rerolls, ..State::default() };
        match self.rolled.clone() {
            None => self.begin_step(&state),
            Some(Rolled::Failed) => self.weigh(&state, Shown::D6(Check::Test, Verdict::Failed)),
            Some(Rolled::Die(die)) => self.weigh(&state, self.shown(&state, &Roll::D6(Check::Test), &[die])),
            Some(Rolled::Block { faces, is_dauntless }) => {
                state.block.is_dauntless = is_dauntless;
                self.weigh(&state, Shown::Block(faces))
            }
        }
    }

    fn next(&self, state: &State) -> Next<Self> {
        match state.moment {
            Moment::Over => Next::Over,
            Moment::Rolling(Roll::Block { ref kept }) | Moment::Rerolling(Roll::Block { ref kept }) => {
                Next::Throw(Die::Symbols(&BLOCK_DIE).times(self.block_dice(state).unsigned_abs() - kept.len() as u8))
            }
            Moment::Rolling(Roll::D6(_))
            | Moment::Rerolling(Roll::D6(_))
            | Moment::Allowing { .. }
            | Moment::Intercepting
            | Moment::Toppling { .. }
            | Moment::Regenerating { .. } => Next::Throw(Die::D6.times(1u8)),
            Moment::Armour(_) | Moment::Injury { .. } => Next::Throw(Die::D6.times(2u8)),
            Moment::Casualty => Next::Throw(D16.times(1u8)),
            Moment::Scattering => Next::Throw(D8.times(3u8)),
            Moment::Bouncing => Next::Throw(D8.times(1u8)),
            Moment::Weighing(ref shown) => Next::choose(Side::Attacker, self.keep_or_reroll(state, shown)),
            Moment::Straining { is_within_dive } => Next::choose(Side::Attacker, self.strain(state, is_within_dive)),
            Moment::Diving { has_answer } => Next::choose(Side::Defender, self.dive(state, has_answer)),
            Moment::Picking(ref faces) => self.pick(state, faces),
            Moment::BothDown(side) => Next::choose(side, self.on_both_down(state, side)),
            Moment::Pushing { knocks_down } => Next::choose(Side::Defender, self.stand_or_yield(state, knocks_down)),
        }
    }

    fn after(&self, state: &State, dice: &Vec<u8>) -> Onward<Self> {
        match state.moment {
            Moment::Rolling(ref roll) => self.weigh(state, self.shown(state, roll, dice)),
            Moment::Rerolling(ref roll) => self.stands(state, &self.shown(state, roll, dice)),
            Moment::Allowing { needed, ref again, .. } if dice[0] >= needed => {
                state.at(Moment::Rerolling(again.clone()))
            }
            Moment::Allowing { ref shown, .. } => self.stands(state, shown),
            Moment::Intercepting => self.after_interception(state, dice[0]),
            Moment::Scattering => self.after_scatter(state, dice),
            Moment::Bouncing => self.after_bounce(state, dice[0]),
            Moment::Toppling { by_push } => self.after_toppling(state, by_push, dice[0]),
            Moment::Armour(whom) => self.after_armour(state, whom, [dice[0], dice[1]]),
            Moment::Injury { whom, bonus } => self.after_injury(state, whom, bonus, [dice[0], dice[1]]),
            Moment::Regenerating { whom, rolls_casualty } => {
                self.after_regeneration(state, whom, rolls_casualty, dice[0])
            }
            Moment::Casualty => self.after_casualty(state, dice[0]),
            _ => unreachable!("no dice are thrown in a choice"),
        }
    }

    fn final_gain(&self, last: &State) -> GainOf<Self> {
        Gain::of(Count::EndedAfter(last.step), 1)
    }
}

/// The line ends with so many steps done, though the team's turn goes on.
fn ends_short(steps_done: u8) -> Onward<Setup> {
    (Gain::of(Count::TurnKept, 1), State::halted(steps_done))
}

fn turnover(state: &State) -> Onward<Setup> {
    with(Event::Turnover, (Gain::default(), State::halted(state.step)))
}

fn with(event: Event, (gain, state): Onward<Setup>) -> Onward<Setup> {
    (gain.marked([event]), state)
}

impl Setup {
    pub fn step(&self, state: &State) -> &Step {
        &self.steps[usize::from(state.step)]
    }

    /// The step after this one, if the same player takes it.
    fn players_next_step(&self, state: &State) -> Option<&Step> {
        self.steps.get(usize::from(state.step) + 1).filter(|next| !next.is_new_player)
    }

    fn begin_step(&self, state: &State) -> Onward<Self> {
        let step = self.step(state);
        match step.action {
            _ if state.player.is_rooted && step.is_stopped_by_roots() => ends_short(state.step),
            Action::Test(_) => state.at(Moment::Rolling(Roll::D6(Check::Test))),
            Action::Block(_) => self.begin_block(state),
            Action::Foul { .. } | Action::Stab => self.roll_armour(state, Whom::Target),
            Action::StartAt(roll) => self.start_at(state, roll),
        }
    }

    fn step_done(&self, state: &State) -> Onward<Self> {
        let step = state.step + 1;
        if usize::from(step) == self.steps.len() {
            let (mut gain, last) = with(Event::Success, ends_short(step));
            gain.add(Count::Success, 1);
            return (gain, last);
        }
        self.begin_step(&State {
            step,
            player: if self.players_next_step(state).is_some() { state.player } else { Activation::default() },
            block: BlockSoFar::default(),
            // It lasts from the pass to the catch.
            is_inaccurate: state.is_inaccurate && self.step(state).test().is_some_and(|test| test.may_scatter),
            ..state.clone()
        })
    }

    /// How `roll` has fallen.
    pub fn shown(&self, state: &State, roll: &Roll, dice: &[u8]) -> Shown {
        match roll {
            Roll::D6(check) => Shown::D6(*check, self.verdict(state, *check, dice[0])),
            Roll::Block { kept } => Shown::Block(kept.iter().chain(dice).copied().collect::<Faces>()),
        }
    }

    /// What follows a first roll.
    fn weigh(&self, state: &State, shown: Shown) -> Onward<Self> {
        match shown {
            Shown::D6(_, Verdict::Passed) => self.stands(state, &shown),
            _ => state.at(Moment::Weighing(shown)),
        }
    }

    /// What follows dice that will not be rolled again.
    fn stands(&self, state: &State, shown: &Shown) -> Onward<Self> {
        match shown {
            Shown::D6(check, verdict) => self.die_stands(state, *check, *verdict),
            Shown::Block(faces) => self.block_stands(state, faces.clone()),
        }
    }

    /// Only the harm to the target that the line describes is counted, and to the acting player.
    fn befalls(&self, state: &State, whom: Whom, harm: Harm, onward: Onward<Self>) -> Onward<Self> {
        let is_counted = whom == Whom::Own || self.step(state).has_target;
        if is_counted { with(Event::Befalls(whom, harm), onward) } else { onward }
    }
}
