//! The choices of an attack, once its dice are final.

use super::setup::{Count, Setup, Token};
use super::state::{Moment, Move, State};
use crate::engine::{Gain, GainOf, Next, Onward, Side};

type Moves = Vec<(Move, Onward<Setup>)>;

pub fn aims_spent(aims: u8) -> GainOf<Setup> {
    let mut gain = Gain::of(Count::Tokens(Side::Attacker), aims);
    gain.add(Count::Aims, aims);
    gain
}

impl Setup {
    pub fn choice(&self, state: State) -> Next<Self> {
        let (side, moves) = match state.moment {
            Moment::Surging => (Side::Attacker, self.surges_to_hits(state)),
            Moment::Marksman => (Side::Attacker, self.marksman(state)),
            Moment::Dodging => (Side::Defender, self.dodges(state)),
            Moment::Impact => (Side::Attacker, self.impact(state)),
            Moment::Ram => (Side::Attacker, self.ram(state)),
            Moment::Lethal => (Side::Attacker, self.lethal(state)),
            Moment::Armor => (Side::Defender, self.armor(state)),
            Moment::Guarding => (Side::Defender, self.guarding(state)),
            Moment::GuardianSuffering => (Side::Attacker, self.piercing_guardian(state)),
            Moment::Shields => (Side::Defender, self.shields(state)),
            Moment::DefenceSurging => (Side::Defender, self.surges_to_blocks(state)),
            _ => (Side::Attacker, self.piercing(state)),
        };
        Next::choose(side, moves)
    }

    fn free(&self, next: State) -> Onward<Self> {
        (Gain::default(), self.onward(next))
    }

    /// Goes on from `next`, for so many of the target's tokens.
    fn paid(&self, mut next: State, token: Token, count: u8) -> Onward<Self> {
        let mut gain = Gain::of(Count::Tokens(Side::Defender), count);
        next.tokens[token as usize] -= count;
        if token == Token::Dodge && count > 0 {
            gain.add(Count::Dodges, count);
            next.has_blocked = self.target.has_block;
            next.has_parried = self.attack(&next).meets_duelist;
            // No more can be spent in this attack, so the one that returns after it may as well return now.
            next.tokens[token as usize] += u8::from(self.target.is_nimble);
        }
        (gain, self.onward(next))
    }

    /// Only a goal with a ceiling can make a player do less than they could for the same price.
    fn may_hold_back(&self) -> bool {
        self.goal.has_ceiling(Count::Wounds) || self.goal.has_ceiling(Count::Minis)
    }

    fn surges_to_hits(&self, state: State) -> Moves {
        let spend = |tokens| {
            let next = self.onward(State { hits: state.hits + tokens, ..state });
            (Move::Times(tokens), (Gain::of(Count::Tokens(Side::Attacker), tokens), next))
        };
        (0..=state.surges).map(spend).collect()
    }

    /// One aim at a time.
    fn marksman(&self, state: State) -> Moves {
        let State { crits, hits, blanks, aims, .. } = state;
        let mut moves = vec![(Move::Times(0), self.free(state))];
        let mut improve = |die, next: State| {
            let next = State { aims: aims - 1, ..next };
            moves.push((Move::Dice(die), (aims_spent(1), if aims > 1 { next } else { self.onward(next) })));
        };
        if blanks > 0 {
            improve([0, 0, 1], State { blanks: blanks - 1, hits: hits + 1, ..state });
        }
        if hits > 0 {
            improve([0, 1, 0], State { hits: hits - 1, crits: crits + 1, ..state });
        }
        moves
    }

    fn dodges(&self, state: State) -> Moves {
        let dodges = state.tokens[Token::Dodge as usize];
        let mut moves = Moves::new();
        for crits in 0..=if self.target.has_outmaneuver { state.crits.min(dodges) } else { 0 } {
            for hits in 0..=state.hits.min(dodges - crits) {
                let left = State { hits: state.hits - hits, crits: state.crits - crits, ..state };
                moves.push((Move::Dice([crits, hits, 0]), self.paid(left, Token::Dodge, hits + crits)));
            }
        }
        let is_rewarded = self.target.has_block || self.attack(&state).meets_duelist;
        let is_threatened = state.hits + state.crits + state.blanks > 0;
        if is_rewarded && is_threatened && (moves.len() == 1 || self.may_hold_back()) {
            moves.push((Move::DodgeNothing, self.paid(state, Token::Dodge, 1)));
        }
        moves
    }

    fn impact(&self, state: State) -> Moves {
        let turned = state.hits.min(self.attack(&state).impact);
        let next = State { hits: state.hits - turned, crits: state.crits + turned, ..state };
        vec![(Move::Dice([0, turned, 0]), self.free(next))]
    }

    fn ram(&self, state: State) -> Moves {
        let mut moves = Moves::new();
        for blanks in (0..=state.blanks).rev() {
            for hits in (0..=state.hits.min(self.attack(&state).ram - blanks)).rev() {
                let next = State { hits: state.hits - hits, crits: state.crits + blanks + hits, ..state };
                moves.push((Move::Dice([0, hits, blanks]), self.free(next)));
                if !self.may_hold_back() {
                    return moves;
                }
            }
        }
        moves
    }

    fn lethal(&self, state: State) -> Moves {
        let spend = |aims| {
            let next = self.onward(State { pierce: state.pierce + aims, ..state });
            (Move::Times(aims), (aims_spent(aims), next))
        };
        (0..=state.aims).map(spend).collect()
    }

    fn armor(&self, state: State) -> Moves {
        let cancelled = state.hits.min(self.attack(&state).armor);
        vec![(Move::Times(cancelled), self.free(State { hits: state.hits - cancelled, ..state }))]
    }

    fn guarding(&self, state: State) -> Moves {
        let take = |guarded| (Move::Times(guarded), self.free(State { hits: state.hits - guarded, guarded, ..state }));
        (0..=state.hits.min(self.guardian(&state).hits)).map(take).collect()
    }

    fn piercing_guardian(&self, state: State) -> Moves {
        let cancel = |pierced| {
            let wounds = state.guarded - state.blocks + pierced;
            let mut gain = Gain::of(Count::GuardianWounds, wounds);
            if self.target.counts_guardians {
                gain.add(Count::Wounds, wounds);
            }
            (Move::Times(pierced), (gain, self.onward(State { pierce: state.pierce - pierced, ..state })))
        };
        (0..=state.blocks.min(state.pierce)).map(cancel).collect()
    }

    fn shields(&self, state: State) -> Moves {
        let flip = |shields| {
            (Move::Times(shields), self.paid(State { hits: state.hits - shields, ..state }, Token::Shield, shields))
        };
        (0..=state.hits.min(state.tokens[Token::Shield as usize])).map(flip).collect()
    }

    fn surges_to_blocks(&self, state: State) -> Moves {
        let spend = |tokens| {
            (Move::Times(tokens), self.paid(State { blocks: state.blocks + tokens, ..state }, Token::Surge, tokens))
        };
        (0..=state.surges).map(spend).collect()
    }

    fn piercing(&self, state: State) -> Moves {
        let pierced = state.blocks.min(state.pierce);
        vec![(Move::Times(pierced), self.suffering(state, state.hits.saturating_sub(state.blocks - pierced)))]
    }
}
