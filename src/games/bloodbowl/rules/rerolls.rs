//! The ways to roll again. A roll gets one source of rerolls.

use super::state::{Check, Moment, Move, Moves, Roll, Shown, State, Verdict};
use crate::engine::{Gain, Onward};
use crate::games::bloodbowl::data::{BOTH_DOWN, Count, Skill};
use crate::games::bloodbowl::setup::{Faces, Setup};

const PRO_NEEDS: u8 = 3;

impl Setup {
    pub(super) fn keep_or_reroll(&self, state: &State, shown: &Shown) -> Moves {
        let step = self.step(state);
        let mut moves = match *shown {
            Shown::D6(_, Verdict::NeedsBreakTackle { is_within_dive }) => self.strain(state, is_within_dive),
            _ => vec![(Move::Keep, self.stands(state, shown))],
        };
        match *shown {
            Shown::D6(check, _) => self.add_die_rerolls(state, shown, check, &mut moves),
            Shown::Block(ref faces) => self.add_block_rerolls(state, shown, faces, &mut moves),
        }
        if state.rerolls > 0 {
            let all = match *shown {
                Shown::D6(check, _) => Roll::D6(check),
                Shown::Block(_) => Roll::Block { kept: Faces::new() },
            };
            let (_, to) = reroll(&State { rerolls: state.rerolls - 1, ..state.clone() }, step.loner, shown, all);
            moves.push((Move::TeamReroll, (Gain::of(Count::RerollsSpent, 1), to)));
        }
        moves
    }

    fn add_die_rerolls(&self, state: &State, shown: &Shown, check: Check, moves: &mut Moves) {
        let step = self.step(state);
        let own_test = if check == Check::Test { step.test() } else { None };
        for skill in own_test.and_then(|test| test.kind.rerolled_by()).into_iter().chain([Skill::Pro]) {
            if let Some(onward) = self.skill_reroll(state, skill, shown, Roll::D6(check)) {
                moves.push((Move::SkillReroll(skill, None), onward));
            }
        }
        if own_test.is_some() && step.free_rerolls > 0 {
            moves.push((Move::FreeReroll(1), reroll(state, None, shown, Roll::D6(check))));
        }
    }

    fn add_block_rerolls(&self, state: &State, shown: &Shown, faces: &Faces, moves: &mut Moves) {
        for skill in [Skill::Pro, Skill::Brawler] {
            for (place, &face) in faces.iter().enumerate() {
                if faces[..place].contains(&face) || (skill == Skill::Brawler && face != BOTH_DOWN) {
                    continue;
                }
                let again = Roll::Block { kept: without(faces, 1 << place) };
                if let Some(onward) = self.skill_reroll(state, skill, shown, again) {
                    moves.push((Move::SkillReroll(skill, Some(face)), onward));
                }
            }
        }
        let mut known: Vec<Faces> = Vec::new();
        for places in 1..1u8 << faces.len() {
            let kept = without(faces, places);
            if places.count_ones() <= self.step(state).free_rerolls.into() && !known.contains(&kept) {
                known.push(kept.clone());
                moves.push((Move::FreeReroll(places), reroll(state, None, shown, Roll::Block { kept })));
            }
        }
    }

    /// `None` if the player lacks the skill, or has used it up.
    fn skill_reroll(&self, state: &State, skill: Skill, shown: &Shown, again: Roll) -> Option<Onward<Self>> {
        if !self.step(state).has(skill) {
            return None;
        }
        let paid = State { player: state.player.after_using(skill)?, ..state.clone() };
        Some(reroll(&paid, (skill == Skill::Pro).then_some(PRO_NEEDS), shown, again))
    }
}

/// `needed` is the roll on which the reroll is allowed, if it takes one.
fn reroll(state: &State, needed: Option<u8>, shown: &Shown, again: Roll) -> Onward<Setup> {
    match needed {
        Some(needed) => state.at(Moment::Allowing { needed, shown: shown.clone(), again }),
        None => state.at(Moment::Rerolling(again)),
    }
}

/// `places` has a bit for each die to take away.
fn without(faces: &Faces, places: u8) -> Faces {
    (0..faces.len()).filter(|place| places >> place & 1 == 0).map(|place| faces[place]).collect()
}
