//! The order of an attack's moments, and what is tidied away between them.

use super::setup::{Impervious, Setup, Token};
use super::state::{Moment, State};

impl Setup {
    /// Ends the moment of `state`, and goes on to the next in which anything can happen.
    pub fn onward(&self, mut state: State) -> State {
        loop {
            state.moment = self.end_moment(&mut state);
            if self.is_eventful(&state) {
                return state;
            }
        }
    }

    fn is_eventful(&self, state: &State) -> bool {
        let (attack, State { crits, hits, aims, .. }) = (self.attack(state), *state);
        match state.moment {
            Moment::Surging | Moment::DefenceSurging => state.surges > 0,
            Moment::Marksman => attack.has_marksman && aims > 0,
            Moment::Cover => hits > 0 && self.cover(state) > 0,
            Moment::Dodging => attack.is_dodgeable && state.tokens[Token::Dodge as usize] > 0,
            Moment::Impact => hits > 0 && attack.impact > 0,
            Moment::Ram => attack.ram > 0,
            Moment::Lethal => aims > 0 && hits + crits > 0,
            Moment::Armor => hits > 0 && attack.armor > 0,
            Moment::Guarding => hits > 0 && attack.meets_guardians,
            Moment::GuardianDefending | Moment::GuardianSuffering => state.guarded > 0,
            Moment::Shields => hits > 0 && attack.meets_shields && state.tokens[Token::Shield as usize] > 0,
            Moment::Defending => self.defence_dice(state) > 0,
            Moment::Attacking | Moment::Suffering | Moment::Over => true,
        }
    }

    /// Does what closes the moment, and says which one follows.
    fn end_moment(&self, state: &mut State) -> Moment {
        let attack = self.attack(state);
        match state.moment {
            Moment::Attacking => Moment::Surging,
            Moment::Surging => {
                let blanks = attack.pool.size().saturating_sub(state.crits + state.hits);
                let changed = blanks.min(attack.blanks_to_hits);
                (state.hits, state.blanks, state.surges) = (state.hits + changed, blanks - changed, 0);
                Moment::Marksman
            }
            Moment::Marksman => {
                (state.blanks, state.aims) = (state.blanks.min(attack.ram), state.aims.min(attack.lethal));
                state.is_suppressing = attack.suppresses && state.hits + state.crits > 0;
                Moment::Cover
            }
            Moment::Cover => Moment::Dodging,
            Moment::Dodging => Moment::Impact,
            Moment::Impact => Moment::Ram,
            Moment::Ram => {
                state.blanks = 0;
                Moment::Lethal
            }
            Moment::Lethal => {
                (state.pierce, state.aims) = (state.pierce + attack.pierce, 0);
                match attack.meets_impervious {
                    Some(Impervious::LessPierce) => state.pierce = state.pierce.saturating_sub(1),
                    Some(Impervious::MoreDice) => state.impervious_dice = state.pierce,
                    None => {}
                }
                Moment::Armor
            }
            Moment::Armor => Moment::Guarding,
            Moment::Guarding => Moment::GuardianDefending,
            Moment::GuardianDefending => Moment::GuardianSuffering,
            Moment::GuardianSuffering => {
                (state.guardian, state.guarded, state.blocks) = (state.guardian + 1, 0, 0);
                if usize::from(state.guardian) < self.target.guardians.len() {
                    return Moment::Guarding;
                }
                (state.guardian, state.hits, state.crits) = (0, state.hits + state.crits, 0);
                if attack.meets_immunity || state.has_parried {
                    (state.pierce, state.impervious_dice, state.has_parried) = (0, 0, false);
                }
                Moment::Shields
            }
            Moment::Shields => Moment::Defending,
            Moment::Defending => {
                (state.has_blocked, state.impervious_dice) = (false, 0);
                Moment::DefenceSurging
            }
            Moment::DefenceSurging => {
                state.surges = 0;
                Moment::Suffering
            }
            Moment::Suffering | Moment::Over => unreachable!("an attack ends with its wounds"),
        }
    }
}
