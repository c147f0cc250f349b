//! The rolls of an attack, and what comes of each.

use super::dice::{DEFENCE, Symbol};
use super::moves::aims_spent;
use super::rolls::Roll;
use super::setup::{AIMS, Attack, Count, Event, Guardian, HEAVY_COVER, Setup, Token};
use super::state::{Moment, Move, State};
use crate::engine::pool::{Pool, Successes, Tally};
use crate::engine::{Gain, Next, Onward, Rules, Side, TieBreak};
use crate::line::Goal;
use crate::report::Hue;

const ONLY_BLANKS: &str = "Best play is too large here, so a large pool rerolls only its blanks. The numbers are exact \
    for the best such play; rerolling surges or hits as well could do better.";

/// Defence dice of which only the number of blocks matters.
fn saves(dice: u8, hue: Hue, has_surge_to_block: bool) -> Successes {
    DEFENCE.successes(dice, hue, |symbol| symbol == Symbol::Block || (symbol == Symbol::Surge && has_surge_to_block))
}

impl Rules for Setup {
    type State = State;
    type Move = Move;
    type Throw = Successes;
    type Phase = Roll;
    type Count = Count;
    type Event = Event;

    fn goal(&self) -> &Goal<Count, Event> {
        &self.goal
    }

    fn measure(&self) -> Count {
        Count::Wounds
    }

    fn tie_breaks(&self) -> Vec<TieBreak<Count>> {
        let mut tie_breaks = Vec::new();
        if !self.target.guardians.is_empty() && !self.target.counts_guardians {
            tie_breaks.push(TieBreak::More(Count::GuardianWounds));
        }
        if self.attacks.iter().any(|attack| attack.meets_deflect) {
            tie_breaks.push(TieBreak::More(Count::OwnWounds));
        }
        tie_breaks.extend([Side::Attacker, Side::Defender].map(|side| TieBreak::Saves(side, Count::Tokens(side))));
        tie_breaks
    }

    fn simpler(&self) -> Option<(Self, &'static str)> {
        let mut simpler = self.clone();
        for attack in simpler.attacks.iter_mut().filter(|attack| attack.has_many_rerolls()) {
            attack.rerolls_only_blanks = true;
        }
        (simpler != *self).then_some((simpler, ONLY_BLANKS))
    }

    fn start(&self) -> Onward<Self> {
        let suppression = self.target.suppression_felt(self.target.suppression.unwrap_or(0));
        (Gain::default(), State { tokens: self.target.tokens, suppression, ..State::default() })
    }

    fn next(&self, state: &State) -> Next<Self> {
        match (state.moment, self.target.die) {
            (Moment::Over, _) => Next::Over,
            (Moment::Attacking, _) => Next::Modify(Roll::Attack(state.attack), self.attack(state).pool),
            (Moment::Cover, _) => {
                let hue = if self.attack(state).is_dug_in { Hue::Red } else { Hue::White };
                Next::Throw(saves(state.hits - self.sure_cover(state), hue, self.cover(state) == HEAVY_COVER))
            }
            (Moment::GuardianDefending, _) => {
                let Guardian { die, has_surge_to_block, .. } = self.guardian(state);
                Next::Throw(saves(state.guarded, die, has_surge_to_block))
            }
            (Moment::Defending, Some(hue)) => {
                Next::Modify(Roll::Defence, DEFENCE.with(Pool::default(), self.defence_dice(state), hue, None))
            }
            _ => self.choice(*state),
        }
    }

    fn after(&self, state: &State, &blocks: &u8) -> Onward<Self> {
        let next = match state.moment {
            Moment::Cover => State { hits: self.hits_past_cover(state, blocks), ..*state },
            _ => State { blocks, ..*state },
        };
        (Gain::default(), self.onward(next))
    }
}

impl Setup {
    pub fn attack(&self, state: &State) -> &Attack {
        &self.attacks[usize::from(state.attack)]
    }

    pub fn guardian(&self, state: &State) -> Guardian {
        self.target.guardians[usize::from(state.guardian)]
    }

    pub fn cover(&self, state: &State) -> u8 {
        self.attack(state).cover[usize::from(self.target.is_suppressed_by(state.suppression))]
    }

    fn sure_cover(&self, state: &State) -> u8 {
        state.hits.min(self.attack(state).has_low_profile.into())
    }

    pub fn hits_past_cover(&self, state: &State, blocks: u8) -> u8 {
        state.hits - self.sure_cover(state) - blocks
    }

    pub fn defence_dice(&self, state: &State) -> u8 {
        if state.hits == 0 || self.target.die.is_none() {
            return 0;
        }
        let dice = state.hits + state.impervious_dice + state.suppression.min(self.target.danger_sense);
        dice.saturating_add_signed(self.target.extra_dice)
    }

    /// The attack dice, with their surges converted as far as that is free.
    pub fn attack_results(&self, state: State, Tally(lanes): Tally) -> State {
        let (attack, [crits, hits, _, surges, ..]) = (self.attack(&state), lanes.map(|count| count as u8));
        let to_crits = if attack.surge == Symbol::Crit { surges } else { surges.min(attack.critical) };
        let to_hits = if attack.surge == Symbol::Hit { surges - to_crits } else { 0 };
        let surges = (surges - to_crits - to_hits).min(attack.surge_tokens);
        State { crits: crits + to_crits, hits: hits + to_hits, surges, ..state }
    }

    /// Takes in the attack dice, with so many `aims` saved.
    pub fn aimed(&self, state: State, aims: u8, tally: Tally) -> Onward<Self> {
        let (attack, mut next) = (self.attack(&state), self.attack_results(state, tally));
        let spent = attack.rerolls[AIMS] - aims;
        next.pierce = (attack.has_duelist && spent > 0).into();
        next.aims = if attack.has_marksman { aims } else { aims.min(attack.lethal) };
        if !attack.tells_crits_from_hits() {
            (next.crits, next.hits) = (0, next.hits + next.crits);
        }
        (aims_spent(spent), self.onward(next))
    }

    /// The defence dice, with their surges converted as far as that is free.
    pub fn defence_results(&self, state: State, Tally(lanes): Tally) -> State {
        let [_, _, blocks, surges, ..] = lanes.map(|count| count as u8);
        if self.target.has_surge_to_block || self.attack(&state).meets_deflect || state.has_blocked {
            return State { blocks: blocks + surges, ..state };
        }
        State { blocks, surges: surges.min(state.tokens[Token::Surge as usize]), ..state }
    }

    /// Takes in the defence dice.
    pub fn defended(&self, state: State, tally: Tally) -> Onward<Self> {
        let mut gain = Gain::default();
        if self.attack(&state).meets_deflect && tally.0[Symbol::Surge as usize] > 0 {
            gain = Gain::of(Count::OwnWounds, -1).marked([Event::Deflected]);
        }
        (gain, self.onward(self.defence_results(state, tally)))
    }

    /// Ends the attack.
    pub fn suffering(&self, state: State, wounds: u8) -> Onward<Self> {
        let (attack, target) = (self.attack(&state), &self.target);
        let mut next = State { attack: state.attack, tokens: state.tokens, lost: state.lost, ..State::default() };
        let mut gain =
            Gain::of(Count::Wounds, target.health.suffer(&mut next.lost, attack.limits.apply(wounds.into())));
        gain.add(Count::Minis, target.health.models(state.lost) - target.health.models(next.lost));
        if target.health.is_gone(next.lost) {
            return (gain.marked([Event::Defeated]), State { moment: Moment::Over, ..next });
        }
        let given = u8::from(state.is_suppressing) + u8::from(attack.is_suppressive);
        gain.add(Count::Suppression, given);
        let suppression = target.suppression_felt(state.suppression + given);
        if usize::from(state.attack) + 1 < self.attacks.len() {
            return (gain, State { attack: state.attack + 1, suppression, ..next });
        }
        gain.mark_if(Event::Suppressed, target.is_suppressed_by(suppression));
        (gain, State { moment: Moment::Over, ..next })
    }
}
