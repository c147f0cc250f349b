//! A block, from Dauntless to the knock-down.

use super::d6::STEADY_FOOTING_NEEDS;
use super::ends_short;
use super::state::{BlockSoFar, Check, Fall, Moment, Move, Moves, Roll, State};
use crate::engine::{Next, Onward, Side};
use crate::games::bloodbowl::data::{BOTH_DOWN, Count, Harm, POW, PUSH, SKULL, STUMBLE, Skill, Whom};
use crate::games::bloodbowl::setup::{Block, BlockDice, Change, Faces, Setup};

impl Setup {
    fn block(&self, state: &State) -> &Block {
        self.step(state).block().expect("only a block's step comes here")
    }

    pub(super) fn dice_of(&self, state: &State) -> BlockDice {
        match self.block(state) {
            Block { frenzy: Some(dice), .. } if state.block.is_frenzy => *dice,
            block => block.dice,
        }
    }

    /// Below zero, the defender picks.
    pub fn block_dice(&self, state: &State) -> i8 {
        match self.dice_of(state) {
            BlockDice { dauntless: Some(dauntless), .. } if state.block.is_dauntless => dauntless.dice,
            dice => dice.usual,
        }
    }

    pub(super) fn begin_block(&self, state: &State) -> Onward<Self> {
        match self.dice_of(state).dauntless {
            Some(_) => state.at(Moment::Rolling(Roll::D6(Check::Dauntless))),
            None => self.after_dauntless(state, false),
        }
    }

    pub(super) fn after_dauntless(&self, state: &State, is_dauntless: bool) -> Onward<Self> {
        let state = State { block: BlockSoFar { is_dauntless, ..state.block }, ..state.clone() };
        state.at(Moment::Rolling(Roll::Block { kept: Faces::new() }))
    }

    pub(super) fn block_stands(&self, state: &State, mut faces: Faces) -> Onward<Self> {
        for &Change { most, from, to } in &self.block(state).changes {
            faces.iter_mut().filter(|face| **face == from).take(most.into()).for_each(|face| *face = to);
        }
        faces.sort_unstable();
        faces.dedup();
        state.at(Moment::Picking(faces))
    }

    pub(super) fn pick(&self, state: &State, faces: &Faces) -> Next<Self> {
        let pick = |&face: &u8| (Move::Pick(face), self.picked(state, face));
        if self.block_dice(state) < 0 {
            Next::choose(Side::Defender, faces.iter().map(pick))
        } else {
            Next::choose(Side::Attacker, faces.iter().rev().map(pick))
        }
    }

    fn picked(&self, state: &State, face: u8) -> Onward<Self> {
        let target = &self.step(state).target;
        let knocks_down = face == POW || (face == STUMBLE && !target.has(Skill::Dodge));
        match face {
            SKULL => self.falls(state, Fall::Skull),
            BOTH_DOWN => state.at(Moment::BothDown(Side::Attacker)),
            _ if target.has(Skill::StandFirm) => state.at(Moment::Pushing { knocks_down }),
            _ => self.pushed(state, knocks_down),
        }
    }

    pub(super) fn stand_or_yield(&self, state: &State, knocks_down: bool) -> Moves {
        vec![
            (Move::Use(Skill::StandFirm), self.after_push(state, knocks_down)),
            (Move::Keep, self.pushed(state, knocks_down)),
        ]
    }

    fn pushed(&self, state: &State, knocks_down: bool) -> Onward<Self> {
        let moved = State { block: BlockSoFar { has_pushed: true, ..state.block }, ..state.clone() };
        self.befalls(state, Whom::Target, Harm::Push, self.after_push(&moved, knocks_down))
    }

    /// The target has been moved, or has stood firm.
    fn after_push(&self, state: &State, knocks_down: bool) -> Onward<Self> {
        if knocks_down { self.topples(state, true) } else { self.target_stays_up(state, true) }
    }

    pub(super) fn on_both_down(&self, state: &State, side: Side) -> Moves {
        let step = self.step(state);
        let (unchanged, skills) = match side {
            Side::Attacker => (state.at(Moment::BothDown(Side::Defender)), &step.skills),
            Side::Defender if step.has(Skill::Block) => (self.both_down_on_target(state), &step.target.skills),
            Side::Defender => (self.falls(state, Fall::BothDown), &step.target.skills),
        };
        let mut moves = vec![(Move::Keep, unchanged)];
        if skills.contains(&Skill::Juggernaut) {
            moves.push((Move::Use(Skill::Juggernaut), self.picked(state, PUSH)));
        }
        if skills.contains(&Skill::Wrestle) {
            // A prone player takes no further step.
            let is_cut_short = self.players_next_step(state).is_some();
            let onward = if is_cut_short { ends_short(state.step + 1) } else { self.step_done(state) };
            moves.push((Move::Use(Skill::Wrestle), self.target_goes_down(state, onward)));
        }
        moves
    }

    /// The attacker is still standing.
    pub(super) fn both_down_on_target(&self, state: &State) -> Onward<Self> {
        let has_block = self.step(state).target.has(Skill::Block);
        if has_block { self.target_stays_up(state, false) } else { self.topples(state, false) }
    }

    fn topples(&self, state: &State, by_push: bool) -> Onward<Self> {
        let is_steady = self.step(state).target.has(Skill::SteadyFooting);
        if is_steady { state.at(Moment::Toppling { by_push }) } else { self.knocked_down(state) }
    }

    pub(super) fn after_toppling(&self, state: &State, by_push: bool, die: u8) -> Onward<Self> {
        if die >= STEADY_FOOTING_NEEDS { self.target_stays_up(state, by_push) } else { self.knocked_down(state) }
    }

    fn knocked_down(&self, state: &State) -> Onward<Self> {
        let after_block = State { block: BlockSoFar::default(), ..state.clone() };
        self.target_goes_down(state, self.roll_armour(&after_block, Whom::Target))
    }

    fn target_goes_down(&self, state: &State, onward: Onward<Self>) -> Onward<Self> {
        let onward = if self.has_done_enough(state, true) { onward } else { ends_short(state.step) };
        let (mut gain, next) = self.befalls(state, Whom::Target, Harm::Down, onward);
        if self.seeks_knock_down && self.step(state).has_target {
            gain.add(Count::KnockDown, 1);
        }
        (gain, next)
    }

    /// Frenzy follows only a result that pushes.
    pub(super) fn target_stays_up(&self, state: &State, by_push: bool) -> Onward<Self> {
        if by_push && !state.block.is_frenzy && self.block(state).frenzy.is_some() {
            let block = BlockSoFar { is_frenzy: true, is_dauntless: false, ..state.block };
            self.begin_block(&State { block, ..state.clone() })
        } else if self.has_done_enough(state, false) {
            self.step_done(state)
        } else {
            ends_short(state.step)
        }
    }

    fn has_done_enough(&self, state: &State, is_down: bool) -> bool {
        match self.block(state).needs {
            None => true,
            Some(Harm::Push) => state.block.has_pushed,
            Some(_) => is_down,
        }
    }
}
