//! A firefight's steps, as the engine asks for them.

use super::damage::{Move, mark_spent};
use super::firefight::{Blow, CRITS, Condition, Firefight, Standing, State, crit_bit};
use super::phase::AttackPhase;
use super::setup::{Count, Event};
use crate::engine::pool::{Tally, Tallying, Turn};
use crate::engine::{Gain, Never, Next, Onward, Phase, Rules, Side, TieBreak, Tolls};
use crate::games::armada::data::dice::{ANY_DIE, Symbol, set};
use crate::games::armada::data::supplies::Supplies;
use crate::games::armada::data::tokens::TokenKind;
use crate::line::Goal;

/// The places in a tally. Each of [`CRITS`] has one, from the last of these on.
const DAMAGE: usize = 0;
const ACCURACY: usize = 1;
const FIRST_CRIT: usize = 2;
const DAMAGE_ONLY: Tally = Tally([u16::MAX, 0, 0, 0, 0, 0]);

impl Rules for Firefight {
    type State = State;
    type Move = Move;
    type Throw = Never;
    type Phase = AttackPhase;
    type Count = Count;
    type Event = Event;

    fn goal(&self) -> &Goal<Count, Event> {
        &self.setup.goal
    }

    fn measure(&self) -> Count {
        self.setup.measure
    }

    fn exchange(&self) -> Option<Tolls<Count>> {
        self.setup.is_answered().then(|| self.setup.tolls())
    }

    fn tie_breaks(&self) -> Vec<TieBreak<Count>> {
        let (setup, mut tie_breaks) = (&self.setup, Vec::new());
        if !setup.counts_hull && setup.target.has_shields() {
            tie_breaks.push(TieBreak::More(Count::HullDamage));
        }
        if setup.is_answered() {
            tie_breaks.push(TieBreak::Less(setup.tolls().taken));
        }
        if !setup.counts_hull && setup.replies().any(|reply| reply.target.has_shields()) {
            tie_breaks.push(TieBreak::Less(Count::HullTaken));
        }
        tie_breaks
    }

    fn start(&self) -> Onward<Self> {
        let mut victim = Condition::fresh(&self.setup.target);
        if self.setup.is_independent() {
            victim.hull = 0;
        }
        let spent = [Supplies::NONE; 2];
        let (other, own_losses) = Default::default();
        let standing =
            Standing { attack: 0, firer: Side::Attacker, victim, other, own_losses, spent, is_answered: false };
        (Gain::default(), State::Dice(standing))
    }

    fn next(&self, state: &State) -> Next<Self> {
        match *state {
            State::Dice(standing) => Next::Modify(self.opening(&standing), self.shot(&standing).attack.pool()),
            State::Tokens(standing, guard, blow) => {
                Next::Choose(self.shot(&standing).victim(), self.spend_tokens(standing, guard, blow))
            }
            State::Critical(standing, blow) => Next::Choose(standing.firer, self.choose_critical(standing, blow)),
            State::Discard(standing, blow, side) => Next::Choose(side, self.choose_discard(standing, blow)),
            State::Damage(standing, blow) => {
                Next::Choose(self.shot(&standing).victim(), self.share_damage(standing, blow))
            }
            State::Over => Next::Over,
        }
    }

    fn after(&self, _: &State, never: &Never) -> Onward<Self> {
        match *never {}
    }

    fn independent_parts(&self) -> Option<Vec<(Self, u32)>> {
        let places = self.setup.attacks.iter().enumerate();
        let parts = places
            .map(|(place, attack)| (Self { attacks: vec![place], setup: self.setup.clone(), ..*self }, attack.repeat));
        self.setup.is_independent().then(|| parts.collect())
    }

    fn coarser(&self) -> Option<Self> {
        Some(Self { has_fine_figures: false, ..self.clone() })
    }

    fn simpler(&self) -> Option<(Self, &'static str)> {
        let has_order = self.setup.attacks.iter().any(|attack| attack.effects.len() > 1);
        let note =
            "Best play is too large, so effects are used in a fixed order: added dice, then rerolls, then the rest.";
        has_order.then(|| (Self { has_fine_figures: false, has_fixed_order: true, ..self.clone() }, note))
    }
}

impl Phase<Firefight> for AttackPhase {
    fn tallying(&self, firefight: &Firefight) -> Tallying {
        let (setup, shot) = (&firefight.setup, self.shot(firefight));
        let mut worth = vec![Tally::default(); set().faces().count()];
        for (colour, symbol, face) in ANY_DIE.faces() {
            let (damage, crit) = shot.worth(colour, symbol);
            let lanes = &mut worth[face.index()].0;
            (lanes[DAMAGE], lanes[ACCURACY]) = (damage, (symbol == Symbol::Accuracy).into());
            (lanes[FIRST_CRIT], lanes[FIRST_CRIT + 1 + colour as usize]) = (crit.into(), crit.into());
        }
        // Where the defender can touch the dice, the phase counts the accuracies before it does.
        let is_tallied = u16::from(!shot.disturbs());
        let caps = |accuracies: u16, every_crit: bool| {
            let serves_card = |crit| shot.attack.criticals_left(self.gone).any(|critical| critical.colour == crit);
            let matters = |crit| u16::from(every_crit || setup.goal.needs(Event::Crit(crit)) || serves_card(crit));
            let [any, red, blue, black] = CRITS.map(matters);
            Tally([u16::MAX, accuracies * is_tallied, any, red, blue, black])
        };
        let (merit, caps, figure_caps) = if shot.is_return_fire() {
            (-1, DAMAGE_ONLY, DAMAGE_ONLY)
        } else {
            (1, caps(setup.accuracies_wanted, false), caps(firefight.accuracy_cap(shot), firefight.has_fine_figures))
        };
        Tallying { dice: set(), worth, merits: [merit, 0, 0, 0, 0, 0], caps, figure_caps }
    }

    fn turn(&self, firefight: &Firefight) -> Option<Turn<Self>> {
        firefight.turn_in(*self)
    }

    fn settle(&self, firefight: &Firefight, opener: &State, Tally(tally): Tally) -> Onward<Firefight> {
        let State::Dice(mut standing) = *opener else { unreachable!("only the dice are a pool") };
        let shot = self.shot(firefight);
        let shows = |crit| !self.is_scattered && tally[FIRST_CRIT + crit_bit(crit).ilog2() as usize] > 0;
        let wanted_crits = shot.attack.criticals_left(self.gone).map(|critical| critical.colour);
        let is_stopped = shot.stops_criticals(&self.guard);
        let for_cards =
            wanted_crits.filter(|&crit| shows(crit) && !is_stopped).fold(0, |all, crit| all | crit_bit(crit));
        let mut gain = Gain::default();
        if !shot.is_return_fire() {
            let (accuracies, wanted) = (tally[ACCURACY] + self.accuracies, firefight.setup.accuracies_wanted);
            let is_contained = is_stopped || (self.guard.has_spent(TokenKind::Contain) && for_cards == 0);
            gain.add(Count::Accuracies, accuracies);
            for crit in CRITS {
                gain.mark_if(Event::Crit(crit), shows(crit) && !(crit.is_none() && is_contained));
            }
            gain.mark_if(Event::Accuracy, accuracies > 0);
            gain.mark_if(Event::EnoughAccuracies, wanted > 0 && accuracies >= wanted);
            mark_spent(&mut gain, shot, &self.guard);
        }
        standing.spend(self.spent);
        if let Some((ship, tokens)) = firefight.payer(&standing).zip(self.own_tokens) {
            standing.other = Some(Condition { tokens, ..ship });
        }
        let damage = if self.is_scattered { 0 } else { tally[DAMAGE] + shot.attack.damage.more };
        (
            gain,
            firefight.after_dice(
                standing,
                self.guard,
                Blow { damage, crits: for_cards, is_redirected: false, resolved: None },
            ),
        )
    }
}
