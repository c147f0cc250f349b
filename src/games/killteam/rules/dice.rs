//! From picking up the dice to retaining them.

use super::profile::{Cover, Promotion, Rule};
use super::setup::{CRITICAL, Count, Moment, Move, Moves, NORMAL, Setup, State, Step, option};
use crate::engine::graded::{Given, Grades, Hand, Source};
use crate::engine::{Gain, Side};

impl Setup {
    /// Those that are rolled and those that are not.
    fn dice(&self, state: &State, side: Side) -> u8 {
        let dice = self.roll(state, side).dice;
        if side == Side::Attacker {
            return dice;
        }
        let has_critical = state.hands[0].settled[CRITICAL] > 0;
        let piercing = self.profile(state, Side::Attacker).piercing[usize::from(has_critical)];
        dice.saturating_sub(piercing.saturating_sub(self.profile(state, side).piercing_ignored))
    }

    pub(super) fn dice_to_roll(&self, state: &State, side: Side) -> u8 {
        let hand = &state.hands[side as usize];
        self.dice(state, side) - hand.unrolled - hand.settled[CRITICAL]
    }

    /// The sets of successes that `side` may take unrolled, the largest first.
    fn spares(&self, state: &State, side: Side) -> Vec<Grades> {
        let (roll, dice, cover) = (self.roll(state, side), self.dice(state, side), self.profile(state, side).cover);
        let most = roll.sure.min(dice);
        let mut spares = Vec::new();
        if cover != Cover::Normal {
            spares.extend((0..most).rev().map(|normals| [0, normals, 1]));
        }
        let most_normals = match cover {
            Cover::Normal => most,
            Cover::Critical => 0,
            Cover::Improved => dice.min(most + 1),
        };
        spares.extend((0..=most_normals).rev().map(|normals| [0, normals, 0]));
        if roll.given.is_some() {
            spares.truncate(1);
        }
        spares
    }

    pub(super) fn sparings(&self, state: &State, side: Side) -> Moves {
        let has_command_reroll = match side {
            Side::Attacker => self.roll(state, side).has_command_reroll,
            Side::Defender => state.hands[1].has_command_reroll,
        };
        let spare = |spared: Grades| {
            let mut next = *state;
            next.hands[side as usize] = Hand::before_the_roll(spared[NORMAL], has_command_reroll);
            next.hands[side as usize].settled[CRITICAL] = spared[CRITICAL];
            let step = match (self.fight_at(state), side) {
                (Some(_), Side::Attacker) => next.at(Moment::Sparing(Side::Defender)),
                (Some(_), Side::Defender) => self.rolling(next, Side::Attacker),
                (None, _) => self.rolling(next, side),
            };
            option(Move::Spare(spared), step)
        };
        self.spares(state, side).into_iter().map(spare).collect()
    }

    fn rolling(&self, mut state: State, side: Side) -> Step {
        match &self.roll(&state, side).given {
            Some(Given::Rolled(faces)) => self.rolled(state, side, faces),
            Some(Given::Retained(grades)) => {
                state.hands[side as usize].settled = *grades;
                self.rolled(state, side, &[])
            }
            None if self.dice_to_roll(&state, side) == 0 => self.rolled(state, side, &[]),
            None => state.at(Moment::Rolling(side)),
        }
    }

    pub(super) fn rolled(&self, mut state: State, side: Side, faces: &[u8]) -> Step {
        state.hands[side as usize] = state.hands[side as usize].rolled(faces, self.roll(&state, side));
        match self.fight_at(&state) {
            Some(_) if side == Side::Attacker => self.rolling(state, Side::Defender),
            Some(fight) => self.weighing(state, fight.initiative, false),
            None => self.weighing(state, side, false),
        }
    }

    pub(super) fn rerolled(&self, mut state: State, side: Side, face: u8) -> Step {
        state.hands[side as usize] = state.hands[side as usize].rerolled(face, self.roll(&state, side));
        self.weighing(state, if self.fight_at(&state).is_some() { side.other() } else { side }, false)
    }

    /// It is the turn of `side` to reroll or to pass. Whether its hand has a reroll left is not asked here, since the
    /// hand's essence might answer otherwise.
    fn weighing(&self, state: State, side: Side, has_other_passed: bool) -> Step {
        if self.roll(&state, side).can_reroll() {
            return state.at(Moment::Weighing { side, has_other_passed });
        }
        self.passing(state, side, has_other_passed)
    }

    fn passing(&self, state: State, side: Side, has_other_passed: bool) -> Step {
        match self.fight_at(&state) {
            Some(_) if !has_other_passed => self.weighing(state, side.other(), true),
            Some(_) => {
                let state = self.finished(self.finished(state, Side::Attacker), Side::Defender);
                self.retaining(state, Side::Attacker)
            }
            None => self.retaining(self.finished(state, side), side),
        }
    }

    pub(super) fn rerolls(&self, state: &State, side: Side, has_other_passed: bool) -> Moves {
        let (hand, roll) = (state.hands[side as usize], self.roll(state, side));
        let rerolls = hand.rerolls();
        let mut moves = Moves::with_capacity(1 + rerolls.len());
        moves.push(option(Move::Keep, self.passing(*state, side, has_other_passed)));
        for (pick, source) in rerolls {
            let mut next = State { moment: Moment::Rerolling(side), ..*state };
            next.hands[side as usize] = hand.rerolling(pick, source, roll);
            let gain = Gain::of(Count::CommandPoints(side), source == Source::Command);
            moves.push((Move::Reroll(pick, source), gain, next));
        }
        moves
    }

    /// Ends the rerolls of `side`. Only the target of a shot can still have a use for its command reroll.
    fn finished(&self, mut state: State, side: Side) -> State {
        let mut hand = state.hands[side as usize].finished(self.roll(&state, side));
        hand.has_command_reroll &= side == Side::Defender && self.fight_at(&state).is_none();
        state.hands[side as usize] = hand;
        state
    }

    fn retaining(&self, state: State, side: Side) -> Step {
        let can_promote = self.profile(&state, side).promotion != Promotion::default();
        state.at(if can_promote { Moment::Promoting(side) } else { Moment::Retaining(side) })
    }

    pub(super) fn promotions(&self, state: &State, side: Side) -> Moves {
        let (most, [failed, normal, critical]) =
            (self.profile(state, side).promotion, state.hands[side as usize].settled);
        let mut moves = Moves::new();
        for normals in (0..=most.normals.min(normal)).rev() {
            for failures in (0..=most.failures.min(failed)).rev() {
                let mut next = *state;
                let hand = &mut next.hands[side as usize];
                hand.settled = [failed - failures, normal - normals, critical + normals];
                // Like an unrolled die it is retained already, and so beyond Rending.
                hand.unrolled += failures;
                moves.push(option(Move::Promote(Promotion { failures, normals }), next.at(Moment::Retaining(side))));
            }
        }
        moves
    }

    /// The only move, in which the weapon's own rules raise its dice.
    pub(super) fn retention(&self, mut state: State, side: Side) -> Moves {
        let (profile, hand, fight) = (self.profile(&state, side), state.hands[side as usize], self.fight_at(&state));
        let grades = profile.retained(&hand, self.is_obscured && side == Side::Attacker && fight.is_none());
        state.hands[side as usize] = Hand::before_the_roll(0, hand.has_command_reroll);
        state.hands[side as usize].settled = grades;
        let step = match (fight, side) {
            (Some(_), Side::Attacker) => self.retaining(state, Side::Defender),
            (Some(fight), Side::Defender) => {
                state.has_shock = [Side::Attacker, Side::Defender].map(|it| self.profile(&state, it).has(Rule::Shock));
                (Gain::default(), fight.opening(state))
            }
            (None, Side::Attacker) if grades == [0; 3] => (Gain::default(), self.next_attack(state)),
            (None, Side::Attacker) => {
                state.moment = Moment::Sparing(Side::Defender);
                self.hurt(state, Side::Defender, u16::from(profile.devastating) * u16::from(grades[CRITICAL]))
            }
            (None, Side::Defender) => state.at(Moment::Saving),
        };
        vec![option(Move::Retain(side, grades), step)]
    }
}
