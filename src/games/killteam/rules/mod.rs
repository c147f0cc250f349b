//! The states of shots and of a fight, and the choices in each.

mod blows;
mod damage;
mod dice;
mod profile;
mod search;
mod setup;

pub use self::profile::{Cover, Profile, Promotion, Reduction, Reductions, Rule};
pub use self::setup::{Count, Event, Fight, Moment, Move, Setup, State};
use crate::engine::graded::{Hand, Toss};
use crate::engine::{Never, Next, Onward, Rules, Side, TieBreak, Tolls};
use crate::line::Goal;

impl Rules for Setup {
    type State = State;
    type Move = Move;
    type Throw = Toss;
    type Phase = Never;
    type Count = Count;
    type Event = Event;

    fn goal(&self) -> &Goal<Count, Event> {
        &self.goal
    }

    fn measure(&self) -> Count {
        self.tolls().net.unwrap_or(Count::Damage)
    }

    fn exchange(&self) -> Option<Tolls<Count>> {
        self.fight.as_ref().map(|_| self.tolls())
    }

    fn tie_breaks(&self) -> Vec<TieBreak<Count>> {
        let saves = |side| TieBreak::Saves(side, Count::CommandPoints(side));
        vec![TieBreak::Less(Count::Taken), saves(Side::Attacker), saves(Side::Defender)]
    }

    fn start(&self) -> Onward<Self> {
        let hands = [Hand::default(), Hand::before_the_roll(0, self.target_has_command_reroll())];
        let state = State { hands, has_scratch: self.has_scratch, ..State::default() };
        let (mut gain, state) = state.at(Moment::Sparing(Side::Attacker));
        gain.mark_if(Event::TargetInjured, self.is_injured(0));
        (gain, state)
    }

    fn next(&self, state: &State) -> Next<Self> {
        match state.moment {
            Moment::Over => Next::Over,
            Moment::Sparing(side) => Next::Choose(side, self.sparings(state, side)),
            Moment::Rolling(side) => Next::Throw(self.roll(state, side).first_toss(self.dice_to_roll(state, side))),
            Moment::Weighing { side, has_other_passed } => {
                Next::Choose(side, self.rerolls(state, side, has_other_passed))
            }
            Moment::Rerolling(side) => Next::Throw(self.roll(state, side).toss([1, 0])),
            Moment::Promoting(side) => Next::Choose(side, self.promotions(state, side)),
            Moment::Retaining(side) => Next::Choose(side, self.retention(*state, side)),
            Moment::Saving => Next::Choose(Side::Defender, self.saves(state)),
            Moment::Guarding(side) => Next::Choose(side, self.early_blocks(state, side)),
            Moment::Fighting(side) => Next::Choose(side, self.blows(state, side)),
            Moment::Scratching(victim, landed) => Next::Choose(victim, self.scratches(state, victim, landed)),
            Moment::Resisting(victim, landed) => Next::Throw(self.resistance(state, victim, landed)),
        }
    }

    fn after(&self, state: &State, faces: &Vec<u8>) -> Onward<Self> {
        match state.moment {
            Moment::Rolling(side) => self.rolled(*state, side, faces),
            Moment::Rerolling(side) => self.rerolled(*state, side, faces[0]),
            Moment::Resisting(victim, landed) => self.resisted(*state, victim, landed, faces),
            _ => unreachable!("no other moment has a throw"),
        }
    }

    fn essence(&self, state: State) -> State {
        self.searched(state)
    }
}
