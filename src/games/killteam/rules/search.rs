//! How much of a fight's rerolling is searched. Both hands are in its state, so their numbers multiply.

use super::profile::Rule;
use super::setup::{Moment, Setup, State};
use crate::engine::Side;
use crate::engine::graded::{Extent, Search};

const SIDES: [Side; 2] = [Side::Attacker, Side::Defender];
/// A search of this size takes under two seconds.
const MOST_SIZE: u64 = 750_000;

impl Setup {
    /// The state that is searched in place of `state`.
    pub(super) fn searched(&self, mut state: State) -> State {
        let have_rolled = match state.moment {
            Moment::Weighing { .. } | Moment::Rerolling(_) => &SIDES[..],
            Moment::Rolling(Side::Defender) => &SIDES[..1],
            _ => return state,
        };
        let search = self.fight_at(&state).map_or([Search::Every; 2], |fight| fight.search);
        for &side in have_rolled {
            let roll = self.roll(&state, side);
            if roll.can_reroll() {
                state.hands[side as usize] = state.hands[side as usize].essence(roll, search[side as usize]);
            }
        }
        state
    }

    /// The same line, with the least search that finds best play, or else with its [`Self::simpler_policy`].
    pub fn planned(mut self) -> Self {
        if self.fight.is_some() {
            let search = self.simpler_policy().map_or_else(|| self.needed_search(), |policy| [policy; 2]);
            self.fight.iter_mut().for_each(|fight| fight.search = search);
        }
        self
    }

    /// The rerolls that both sides keep to, if the line has a fight that is too large for best play. Sizes tell that at
    /// once, where `Rules::simpler` would first spend seconds on trying.
    pub fn simpler_policy(&self) -> Option<Search> {
        let has_rerolls = self.fight.is_some() && self.fighters().iter().any(|it| it.roll.can_reroll());
        if !has_rerolls || self.size(self.needed_search()) <= MOST_SIZE {
            return None;
        }
        Some(if self.size([Search::WorstFirst; 2]) <= MOST_SIZE { Search::WorstFirst } else { Search::FailuresOnly })
    }

    fn needed_search(&self) -> [Search; 2] {
        SIDES.map(|side| if self.prefers_better_dice(side) { Search::WorstFirst } else { Search::Every })
    }

    /// Whether a better die can never do `side` harm. Under Shock it can: a critical may set that off too early.
    fn prefers_better_dice(&self, side: Side) -> bool {
        let (own, enemy) = (&self.fighters()[side as usize], &self.fighters()[side.other() as usize]);
        let crits_do_more = enemy.reductions.table(own).iter().all(|[normal, critical]| normal <= critical);
        crits_do_more && !own.has(Rule::Shock) && !self.may_hold_back()
    }

    /// The moves in all pairs of hands, counted again for each state in which shots might leave the target.
    fn size(&self, search: [Search; 2]) -> u64 {
        let [own, theirs] = [0, 1].map(|side| Extent::of(&self.fighters()[side].roll, search[side]));
        let moves = 2 * own.hands * theirs.hands + own.rerolls * theirs.hands + theirs.rerolls * own.hands;
        if self.shots().is_empty() {
            return moves;
        }
        moves * u64::from(self.health[1].wounds.unwrap_or(1)) * (1 + u64::from(self.has_scratch[1]))
    }
}
