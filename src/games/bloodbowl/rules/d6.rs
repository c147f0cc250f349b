//! Tests on one die, and what follows them: a tackle, a fall, or the flight of the ball.

use super::state::{Check, Fall, Moment, Move, Moves, Roll, State, Verdict};
use super::{ends_short, turnover};
use crate::engine::Onward;
use crate::games::bloodbowl::data::{SCATTER, Skill, TestKind, Trait, Whom};
use crate::games::bloodbowl::setup::{Setup, Test, least_die};

pub const STEADY_FOOTING_NEEDS: u8 = 6;
const DIVING_TACKLE: u8 = 2;
/// One way in eight leads to the receiver, and the template is laid so that this is its number.
pub const BOUNCE_NEEDS: u8 = 8;

impl Setup {
    fn test(&self, state: &State) -> &Test {
        self.step(state).test().expect("only a test's step comes here")
    }

    /// With every modifier that is known before the roll.
    pub fn needed(&self, state: &State, check: Check) -> u8 {
        match check {
            Check::Test => self.test(state).needed + u8::from(state.is_inaccurate),
            Check::Dauntless => self.dice_of(state).dauntless.expect("Dauntless is being rolled").needed,
            Check::SteadyFooting(_) => STEADY_FOOTING_NEEDS,
        }
    }

    pub(super) fn verdict(&self, state: &State, check: Check, die: u8) -> Verdict {
        let needed = self.needed(state, check);
        if check != Check::Test {
            return if die >= needed { Verdict::Passed } else { Verdict::Failed };
        }
        let test = self.test(state);
        let passes = |bonus: u8, penalty: u8| die >= least_die((needed + penalty).saturating_sub(bonus));
        let bonus = if state.player.used_break_tackle { 0 } else { test.break_tackle };
        let dive = if test.is_from_diving_tackle && !state.has_dived { DIVING_TACKLE } else { 0 };
        if die <= test.fumble {
            Verdict::Failed
        } else if passes(0, dive) {
            Verdict::Passed
        } else if passes(0, 0) {
            Verdict::WithinDive { has_answer: passes(bonus, dive) }
        } else if passes(bonus, 0) {
            Verdict::NeedsBreakTackle { is_within_dive: !passes(bonus, dive) }
        } else if test.may_scatter {
            Verdict::Inaccurate
        } else {
            Verdict::Failed
        }
    }

    pub(super) fn die_stands(&self, state: &State, check: Check, verdict: Verdict) -> Onward<Self> {
        match (check, verdict) {
            (Check::Dauntless, _) => self.after_dauntless(state, verdict == Verdict::Passed),
            (Check::SteadyFooting(Fall::Trip), Verdict::Passed) => self.step_done(state),
            (Check::SteadyFooting(Fall::Skull), Verdict::Passed) => self.target_stays_up(state, false),
            (Check::SteadyFooting(Fall::BothDown), Verdict::Passed) => self.both_down_on_target(state),
            (Check::SteadyFooting(_), _) => self.fallen(state),
            (Check::Test, Verdict::Failed) => self.test_failed(state),
            (Check::Test, Verdict::Inaccurate) => self.test_over(&State { is_inaccurate: true, ..state.clone() }),
            (Check::Test, Verdict::NeedsBreakTackle { is_within_dive }) => {
                state.at(Moment::Straining { is_within_dive })
            }
            (Check::Test, Verdict::WithinDive { has_answer }) => state.at(Moment::Diving { has_answer }),
            (Check::Test, Verdict::Passed) => self.test_over(state),
        }
    }

    fn test_failed(&self, state: &State) -> Onward<Self> {
        let can_go_on_rooted = || self.players_next_step(state).is_some_and(|next| !next.is_stopped_by_roots());
        match self.test(state).kind {
            TestKind::Trait(Trait::TakeRoot) if can_go_on_rooted() => {
                let mut rooted = state.clone();
                rooted.player.is_rooted = true;
                self.step_done(&rooted)
            }
            TestKind::Trait(_) => ends_short(state.step),
            kind if kind.risks_fall() => self.falls(state, Fall::Trip),
            _ => turnover(state),
        }
    }

    pub(super) fn strain(&self, state: &State, is_within_dive: bool) -> Moves {
        let mut strained = state.clone();
        strained.player.used_break_tackle = true;
        let onward =
            if is_within_dive { strained.at(Moment::Diving { has_answer: false }) } else { self.step_done(&strained) };
        vec![(Move::Keep, self.test_failed(state)), (Move::BreakTackle, onward)]
    }

    pub(super) fn dive(&self, state: &State, has_answer: bool) -> Moves {
        let dived = State { has_dived: true, ..state.clone() };
        let onward =
            if has_answer { dived.at(Moment::Straining { is_within_dive: false }) } else { self.test_failed(&dived) };
        vec![(Move::Keep, self.step_done(state)), (Move::DivingTackle, onward)]
    }

    /// The acting player falls over or is knocked down, unless Steady Footing holds.
    pub(super) fn falls(&self, state: &State, fall: Fall) -> Onward<Self> {
        if self.step(state).has(Skill::SteadyFooting) {
            state.at(Moment::Rolling(Roll::D6(Check::SteadyFooting(fall))))
        } else {
            self.fallen(state)
        }
    }

    fn fallen(&self, state: &State) -> Onward<Self> {
        let (gain, halted) = turnover(state);
        (gain, self.roll_armour(&halted, Whom::Own).1)
    }

    /// The test has not failed, though a pass has yet to arrive.
    fn test_over(&self, state: &State) -> Onward<Self> {
        if self.test(state).intercept.is_some() { state.at(Moment::Intercepting) } else { self.arrives(state) }
    }

    pub fn interception_needs(&self, state: &State) -> u8 {
        least_die(self.test(state).intercept.expect("it may be intercepted") - u8::from(state.is_inaccurate))
    }

    pub(super) fn after_interception(&self, state: &State, die: u8) -> Onward<Self> {
        if die >= self.interception_needs(state) { turnover(state) } else { self.arrives(state) }
    }

    fn arrives(&self, state: &State) -> Onward<Self> {
        let is_astray = state.is_inaccurate && self.test(state).may_scatter;
        if is_astray { state.at(Moment::Scattering) } else { self.step_done(state) }
    }

    pub(super) fn after_scatter(&self, state: &State, dice: &[u8]) -> Onward<Self> {
        match squares_scattered(dice) {
            0 => self.step_done(state),
            1 => state.at(Moment::Bouncing),
            _ => turnover(state),
        }
    }

    pub(super) fn after_bounce(&self, state: &State, die: u8) -> Onward<Self> {
        if die == BOUNCE_NEEDS { self.step_done(state) } else { turnover(state) }
    }
}

/// How far from the receiver the ball lands.
pub fn squares_scattered(dice: &[u8]) -> u8 {
    let moves = dice.iter().map(|&die| SCATTER[usize::from(die) - 1]);
    let (across, along) = moves.fold((0, 0), |(x, y), (dx, dy)| (x + dx, y + dy));
    across.unsigned_abs().max(along.unsigned_abs())
}
