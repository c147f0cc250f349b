//! A battle's steps, as the engine asks for them.

use super::battle::{Battle, Blow, CRITS, Standing, State, crit_bit};
use super::damage::{Move, mark_spent};
use super::phases::AttackPhase;
use super::setup::{Count, Event};
use crate::engine::pool::{Tally, Tallying, Turn};
use crate::engine::{Gain, Never, Next, Onward, Phase, Rules, Side, TieBreak};
use crate::games::armada::data::dice::{ANY_DIE, Symbol, set};
use crate::games::armada::data::tokens::TokenKind;
use crate::line::Goal;

/// The places in a tally. Each of [`CRITS`] has one, from the last of these on.
const DAMAGE: usize = 0;
const ACCURACY: usize = 1;
const FIRST_CRIT: usize = 2;

impl Rules for Battle {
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

    fn tie_breaks(&self) -> Vec<TieBreak<Count>> {
        let minds_hull = self.setup.measure == Count::Damage && self.setup.target.has_shields();
        if minds_hull { vec![TieBreak::More(Count::HullDamage)] } else { Vec::new() }
    }

    fn start(&self) -> Onward<Self> {
        let target = &self.setup.target;
        let (tokens, cards, shields) = (target.tokens, target.cards.lasting(), target.shields);
        let hull = target.hull.filter(|_| !self.setup.is_independent()).unwrap_or(0);
        (Gain::default(), State::Dice(Standing { attack: 0, tokens, cards, shields, hull }))
    }

    fn next(&self, state: &State) -> Next<Self> {
        match *state {
            State::Dice(standing) => Next::Modify(self.opening(&standing), self.attack(&standing).pool()),
            State::Tokens(standing, guard, blow) => {
                Next::Choose(Side::Defender, self.spend_tokens(standing, guard, blow))
            }
            State::Critical(standing, blow) => Next::Choose(Side::Attacker, self.choose_critical(standing, blow)),
            State::Damage(standing, blow) => Next::Choose(Side::Defender, self.share_damage(standing, blow)),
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
}

impl Phase<Battle> for AttackPhase {
    fn tallying(&self, battle: &Battle) -> Tallying {
        let (setup, attack) = (&battle.setup, &battle.setup.attacks[self.attack]);
        let mut worth = vec![Tally::default(); set().faces().count()];
        for (colour, symbol, face) in ANY_DIE.faces() {
            let (damage, crit) = battle.worth(attack, colour, symbol);
            let lanes = &mut worth[face.index()].0;
            (lanes[DAMAGE], lanes[ACCURACY]) = (damage, (symbol == Symbol::Accuracy).into());
            (lanes[FIRST_CRIT], lanes[FIRST_CRIT + 1 + colour as usize]) = (crit.into(), crit.into());
        }
        // Where the defender can touch the dice, the phase counts the accuracies before it does.
        let is_tallied = u16::from(!setup.disturbs(attack));
        let caps = |accuracies: u16, every_crit: bool| {
            let serves_card = |crit| attack.criticals.iter().any(|critical| critical.1 == crit);
            let matters = |crit| u16::from(every_crit || setup.goal.needs(Event::Crit(crit)) || serves_card(crit));
            let [any, red, blue, black] = CRITS.map(matters);
            Tally([u16::MAX, accuracies * is_tallied, any, red, blue, black])
        };
        let figure_caps = caps(battle.accuracy_cap(attack), battle.has_fine_figures);
        Tallying {
            dice: set(),
            worth,
            merits: [1, 0, 0, 0, 0, 0],
            caps: caps(setup.accuracies_wanted, false),
            figure_caps,
        }
    }

    fn turn(&self, battle: &Battle) -> Option<Turn<Self>> {
        battle.turn_in(*self)
    }

    fn settle(&self, battle: &Battle, opener: &State, Tally(tally): Tally) -> Onward<Battle> {
        let State::Dice(standing) = *opener else { unreachable!("only the dice are a pool") };
        let (accuracies, wanted) = (tally[ACCURACY] + self.accuracies, battle.setup.accuracies_wanted);
        let mut gain = Gain::of(Count::Accuracies, accuracies);
        let shows = |crit| !self.is_scattered && tally[FIRST_CRIT + crit_bit(crit).ilog2() as usize] > 0;
        let for_cards =
            battle.attack(&standing).criticals.iter().map(|critical| critical.1).filter(|&crit| shows(crit));
        let for_cards = for_cards.fold(0, |all, crit| all | crit_bit(crit));
        let is_contained = self.guard.has_spent(TokenKind::Contain) && for_cards == 0;
        for crit in CRITS {
            gain.mark_if(Event::Crit(crit), shows(crit) && !(crit.is_none() && is_contained));
        }
        gain.mark_if(Event::Accuracy, accuracies > 0);
        gain.mark_if(Event::EnoughAccuracies, wanted > 0 && accuracies >= wanted);
        mark_spent(&mut gain, &self.guard);
        let damage = if self.is_scattered { 0 } else { tally[DAMAGE] + battle.attack(&standing).damage.more };
        (gain, battle.after_dice(standing, self.guard, Blow { damage, crits: for_cards, is_redirected: false }))
    }
}
