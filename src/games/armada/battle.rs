//! A line's attacks on one target, as a contest for the solver.

use std::sync::Arc;

use super::Line;
use super::attack::{Attack, Attacker};
use super::cards::{AttackRule, Defence, Defences};
use super::damage::{Action, Blow};
use super::dice::{ANY_DIE, Colour, Symbol, set};
use super::goal::{ACCURACIES, CRIT, crit_of};
use super::phases::Phase;
use super::target::Shields;
use super::tokens::{Guard, TokenKind, Tokens, Wear};
use crate::games::duel::{Detail, Told};
use crate::play::{Contest, Gain, Next, Pool, Reading, Tally, Turn};
use crate::report::number::counted;

/// The places in a tally. A crit of each colour follows that of any.
const DAMAGE: usize = 0;
const ACCURACY: usize = 1;
const CRITS: usize = 2;

/// The marks beyond the sights of `goal.rs`; one for each kind of token spent follows.
pub const KILL: u32 = 5;
pub const SPENT: u32 = 6;

/// The places among a gain's amounts.
pub const ALL_DAMAGE: usize = 0;
pub const HULL_DAMAGE: usize = 1;
pub const ACCURACY_COUNT: usize = 2;

pub struct Battle {
    pub line: Arc<Line>,
    /// Each attack's place in the line.
    pub attacks: Vec<usize>,
    pub detail: Detail,
}

/// What one attack leaves to the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Standing {
    pub attack: usize,
    pub tokens: Tokens,
    pub cards: Defences,
    pub shields: Shields,
    /// Zero once it is destroyed, or if it is not known.
    pub hull: u8,
    /// The measure so far, as far as the goal cares.
    pub measure: u32,
    /// Which of the goal's sights have shown.
    pub sights: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum State {
    Dice(Standing),
    /// The defender decides on brace and redirect.
    Tokens(Standing, Guard, Blow),
    Critical(Standing, Blow),
    Damage(Standing, Blow),
    Over {
        goal_met: bool,
    },
}

impl Battle {
    pub fn attack(&self, standing: &Standing) -> &Attack {
        &self.line.attacks[self.attacks[standing.attack]]
    }

    /// The damage that each face does, and whether its crit counts.
    pub fn worth(&self, attack: &Attack, symbol: Symbol) -> (u16, bool) {
        let crit = symbol.has_crit() && !self.line.target.is_squadron && attack.attacker != Attacker::Squadron;
        (symbol.hits() + (u16::from(crit) << u8::from(attack.has(AttackRule::CritsDouble))), crit)
    }

    /// How many accuracies need to be told apart.
    pub fn accuracy_cap(&self, attack: &Attack) -> u16 {
        match self.detail {
            Detail::Play => self.line.aim.accuracies,
            Detail::Figures if self.line.disturbs(attack) => self.line.aim.accuracies.max(1),
            Detail::Figures => u8::MAX.into(),
        }
    }

    /// Drops what can no longer matter, so that more states are the same.
    pub fn with_tokens(&self, standing: Standing, tokens: Tokens, cards: Defences) -> Standing {
        let target = &self.line.target;
        if standing.attack + 1 == self.attacks.len() {
            return Standing { tokens: Tokens::default(), cards: Defences::default(), ..standing };
        }
        let (named, mut tokens) = tokens.split(|token| token.wear == Wear::Named);
        for token in named.iter() {
            tokens = tokens.with(token.worn(Wear::Ready));
        }
        if !self.line.discards() && !target.cards.has(Defence::Admonition) {
            tokens = tokens.split(|token| token.wear == Wear::Ready).0;
        }
        Standing { tokens, cards: cards.lasting(), ..standing }
    }

    pub fn after_attack(&self, mut standing: Standing) -> State {
        standing.attack += 1;
        if standing.attack == self.attacks.len() {
            return State::Over {
                goal_met: self.line.aim.is_met(standing.measure, standing.sights, standing.hull == 0),
            };
        }
        if standing.tokens.of_kind(TokenKind::Redirect).next().is_none() && !self.line.reaches_other_zones() {
            standing.shields.others = [0; 3];
        }
        State::Dice(standing)
    }
}

impl Contest for Battle {
    type State = State;
    type Phase = Phase;
    type Action = Action;

    fn start(&self) -> State {
        let target = &self.line.target;
        let (tokens, cards, shields) = (target.tokens, target.cards.lasting(), target.shields);
        let hull = target.hull.filter(|_| !self.line.is_independent()).unwrap_or(0);
        State::Dice(Standing { attack: 0, tokens, cards, shields, hull, measure: 0, sights: 0 })
    }

    fn next(&self, state: &State) -> Next<Self> {
        match *state {
            State::Dice(standing) => Next::Stage(self.opening(&standing), self.attack(&standing).pool()),
            State::Tokens(standing, guard, blow) => self.spend_tokens(standing, guard, blow),
            State::Critical(standing, blow) => self.choose_critical(standing, blow),
            State::Damage(standing, blow) => self.share_damage(standing, blow),
            State::Over { goal_met } => Next::Over { goal_met },
        }
    }

    fn reading(&self, opening: &Phase) -> Reading {
        let attack = &self.line.attacks[opening.attack];
        let mut worth = vec![Tally::default(); set().faces().count()];
        for (colour, symbol, face) in ANY_DIE.faces() {
            let (damage, crit) = self.worth(attack, symbol);
            let lanes = &mut worth[face.index()].0;
            (lanes[DAMAGE], lanes[ACCURACY]) = (damage, (symbol == Symbol::Accuracy).into());
            (lanes[CRITS], lanes[CRITS + 1 + colour as usize]) = (crit.into(), crit.into());
        }
        // Where the defender can touch the dice, the phase counts the accuracies before it does.
        let is_tallied = u16::from(!self.line.disturbs(attack));
        let caps = |accuracies: u16, crits: u8| {
            let [any, red, blue, black] = std::array::from_fn(|bit| u16::from(crits >> bit & 1));
            Tally([u16::MAX, accuracies * is_tallied, any, red, blue, black])
        };
        let crits = attack.criticals.iter().fold(self.line.aim.sights, |crits, critical| crits | crit_of(critical.1));
        let shown_crits = if self.detail == Detail::Figures { u8::MAX } else { crits };
        let figure_caps = caps(self.accuracy_cap(attack), shown_crits);
        Reading { dice: set(), worth, caps: caps(self.line.aim.accuracies, crits), figure_caps }
    }

    fn turn(&self, phase: &Phase) -> Option<Turn<Phase>> {
        self.turn_in(*phase)
    }

    fn settle(&self, state: &State, last: &Phase, Tally(tally): Tally) -> (Gain, State) {
        let State::Dice(mut standing) = *state else { unreachable!("only the dice are a stage") };
        let (attack, aim) = (self.attack(&standing), &self.line.aim);
        let accuracies = tally[ACCURACY] + last.accuracies;
        let crits =
            (0..4).filter(|bit| tally[CRITS + bit] > 0 && !last.is_scattered).fold(0, |all, bit| all | 1 << bit);
        let crits_for_cards = attack.criticals.iter().fold(0, |all, critical| all | crits & crit_of(critical.1));
        let is_contained = last.guard.spent >> TokenKind::Contain as u8 & 1 == 1 && crits_for_cards == 0;
        let crits = if is_contained { crits & !CRIT } else { crits };
        standing.sights |= aim.sights & (crits | if accuracies >= aim.accuracies { ACCURACIES } else { 0 });

        let sights = crits | if accuracies > 0 { ACCURACIES } else { 0 };
        let mut gain = Gain { marks: u64::from(sights) | u64::from(last.guard.spent) << SPENT, ..Gain::default() };
        gain.amounts[ACCURACY_COUNT] = accuracies;
        let damage = if last.is_scattered { 0 } else { tally[DAMAGE] };
        (gain, self.after_dice(standing, last.guard, Blow { damage, crits: crits_for_cards, is_redirected: false }))
    }
}

impl Told for Battle {
    fn attack(&self, state: &State) -> usize {
        match state {
            State::Dice(standing) | State::Tokens(standing, ..) => standing.attack,
            State::Critical(standing, _) | State::Damage(standing, _) => standing.attack,
            State::Over { .. } => self.attacks.len(),
        }
    }

    fn roll_name(&self, phase: &Phase) -> Option<&'static str> {
        phase.is_roll().then_some("Attack")
    }

    fn summary(&self, _: &State, phase: &Phase, pool: Pool) -> String {
        if Colour::EACH.iter().any(|colour| pool.count(colour.unrolled()) > 0) {
            return String::new();
        }
        let attack = &self.line.attacks[phase.attack];
        let sum = |each: &dyn Fn(Symbol) -> u16| -> u16 {
            ANY_DIE.faces().map(|(_, symbol, face)| each(symbol) * u16::from(pool.count(face))).sum()
        };
        let accuracies = sum(&|symbol| (symbol == Symbol::Accuracy).into());
        let mut parts = vec![format!("{} damage", sum(&|symbol| self.worth(attack, symbol).0))];
        parts.extend((sum(&|symbol| self.worth(attack, symbol).1.into()) > 0).then(|| "critical".to_owned()));
        parts.extend((accuracies > 0).then(|| counted(accuracies, "accuracy", "accuracies")));
        parts.join(", ")
    }

    fn situation(&self, state: &State) -> String {
        match state {
            State::Tokens(.., blow) | State::Critical(_, blow) | State::Damage(_, blow) => {
                format!("{} damage", blow.damage)
            }
            State::Dice(_) | State::Over { .. } => String::new(),
        }
    }

    fn action(&self, _: &State, action: &Action) -> (String, String) {
        action.words(&self.line.target)
    }
}
