//! The modification of one pool: who may do what, in which order, and at what price.

use super::setup::{Effect, Setup, Shot, Source};
use crate::engine::Side;
use crate::engine::pool::{Chooser, Telling, Turn, Use};
use crate::games::xwing::data::abilities::{
    Edition, Finish, MOST_TOKENS, Moment, Price, ShipToken, Special, charge_bit,
};
use crate::games::xwing::data::dice::{Colour, Op, Symbol};

/// What a ship has left to spend.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Kit {
    pub tokens: [u8; 5],
    /// The abilities whose one charge is gone, as [`charge_bit`] numbers them.
    pub drained: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Window {
    /// The defender may guess the evades among this many dice.
    Guess(u8),
    Roll(Colour),
    Guessed,
    /// What must happen at a moment comes after what may.
    May(Moment),
    Must(Moment),
    Done(Colour),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ShotPhase {
    /// Its place among the line's shots.
    pub shot: usize,
    pub window: Window,
    /// By side.
    pub kits: [Kit; 2],
    /// The shot's effects that have been used, one to a bit.
    pub used: u64,
    pub guess: Option<u8>,
}

impl ShotPhase {
    pub fn at(self, window: Window) -> Self {
        Self { window, ..self }
    }

    /// The phase once `effect` is paid for, if it can be.
    fn paying(mut self, place: usize, effect: &Effect, shot: &Shot) -> Option<Self> {
        let is_used = |place: usize| self.used >> place & 1 == 1;
        let holds_lock = shot.effects.iter().enumerate().any(|(other, e)| e.price == Price::HoldLock && is_used(other));
        if is_used(place) && !matches!(effect.price, Price::Each(_)) {
            return None;
        }
        let kit = &mut self.kits[effect.owner as usize];
        match (effect.price, &effect.source) {
            (Price::Each(ShipToken::Lock) | Price::Spend(ShipToken::Lock), _) if holds_lock => return None,
            (Price::Each(token) | Price::Spend(token), _) => {
                kit.tokens[token as usize] = kit.tokens[token as usize].checked_sub(1)?;
            }
            (Price::SpendTwo(token), _) => kit.tokens[token as usize] = kit.tokens[token as usize].checked_sub(2)?,
            (Price::Holding(token), _) if kit.tokens[token as usize] == 0 => return None,
            (Price::HoldLock, _) if shot.tracks_lock && kit.tokens[ShipToken::Lock as usize] == 0 => return None,
            (Price::Charge | Price::GainEvade, &Source::Ability(ability)) => {
                kit.drain(ability)?;
                let evades = &mut kit.tokens[ShipToken::Evade as usize];
                *evades = (*evades + u8::from(effect.price == Price::GainEvade)).min(MOST_TOKENS);
            }
            (Price::Last, _) => self.window = Window::Must(effect.moment),
            _ => {}
        }
        self.used |= 1 << place;
        Some(self)
    }
}

impl Effect {
    fn as_use(&self, next: ShotPhase) -> Use<ShotPhase> {
        let name = self.source.name();
        let card = Use::of_card(name, self.moment.die().acts(&self.ops), next);
        let words = match self.finish {
            None => return card,
            Some(Finish::AddCrit) => "add 1 crit",
            Some(Finish::HitsToCrits) => "turn the hits to crits",
            Some(Finish::CritToTwoHits) => "spend 1 crit for 2 hits",
        };
        card.told(Telling::Fixed(format!("{words} ({name})")))
    }
}

impl Kit {
    fn drain(&mut self, ability: usize) -> Option<()> {
        (self.drained & charge_bit(ability) == 0).then(|| self.drained |= charge_bit(ability))
    }

    /// In 2e the ability is drained only until the attack ends, to show that it was used.
    fn pay_to_guess(&mut self, ability: usize, edition: Edition) -> Option<()> {
        if edition == Edition::Second {
            let calculates = &mut self.tokens[ShipToken::Calculate as usize];
            *calculates = calculates.checked_sub(1)?;
        }
        self.drain(ability)
    }
}

impl Moment {
    /// When a `die` is modified by the side that rolled it, or else by the other.
    pub fn modifying(die: Colour, is_own: bool) -> Self {
        match (die, is_own) {
            (Colour::Attack, true) => Self::Attacking,
            (Colour::Attack, false) => Self::Disrupting,
            (Colour::Defence, true) => Self::Defending,
            (Colour::Defence, false) => Self::Hindering,
        }
    }

    pub fn die(self) -> Colour {
        match self {
            Self::AttackRolled | Self::Disrupting | Self::Attacking | Self::AfterAttack | Self::Blocking => {
                Colour::Attack
            }
            Self::DefenceRolled | Self::Hindering | Self::Defending | Self::AfterDefence => Colour::Defence,
        }
    }

    pub fn side(self) -> Side {
        match self {
            Self::Disrupting | Self::Blocking | Self::DefenceRolled | Self::Defending => Side::Defender,
            Self::AttackRolled | Self::Attacking | Self::AfterAttack | Self::Hindering | Self::AfterDefence => {
                Side::Attacker
            }
        }
    }

    /// Few defenders touch the attack dice, so their moments are left out unless `shot` needs them.
    fn next(self, shot: &Shot) -> Window {
        let is_needed = |moment| shot.effects.iter().any(|effect| effect.moment == moment);
        match self {
            Self::AttackRolled if is_needed(Self::Disrupting) => Window::May(Self::Disrupting),
            Self::AttackRolled | Self::Disrupting => Window::May(Self::Attacking),
            Self::Attacking => Window::May(Self::AfterAttack),
            Self::AfterAttack if is_needed(Self::Blocking) => Window::May(Self::Blocking),
            Self::AfterAttack | Self::Blocking | Self::AfterDefence => Window::Done(self.die()),
            Self::DefenceRolled => Window::May(Self::Hindering),
            Self::Hindering => Window::May(Self::Defending),
            Self::Defending => Window::May(Self::AfterDefence),
        }
    }
}

impl Setup {
    pub fn turn(&self, phase: ShotPhase) -> Option<Turn<ShotPhase>> {
        let shot = &self.shots[phase.shot];
        let chooser = |side| if self.counts_evades { Side::Attacker } else { side };
        let pass = |words, window| Use::pass(words, phase.at(window));
        let at = |moment: Moment| shot.effects.iter().enumerate().filter(move |(_, effect)| effect.moment == moment);
        Some(match phase.window {
            Window::Guess(dice) => {
                let mut guessing = phase.at(Window::Roll(Colour::Defence));
                let kit = &mut guessing.kits[Side::Defender as usize];
                let can = shot.source_of(Special::Guess).and_then(|ability| kit.pay_to_guess(ability, self.edition));
                let lowest = u8::from(self.edition == Edition::Second);
                let guesses = (lowest..=dice).filter(|_| can.is_some() && dice > 0).map(|guess| {
                    Use::of_card("C-3PO", Vec::new(), ShotPhase { guess: Some(guess), ..guessing })
                        .told(Telling::Fixed(format!("guess {guess} (C-3PO)")))
                });
                Turn::of(
                    chooser(Side::Defender),
                    std::iter::once(pass("make no guess", guessing.window)).chain(guesses).collect(),
                )
            }
            Window::Roll(die) => {
                let next = match die {
                    // Once the defence dice are down, the attacker has finished with its own.
                    Colour::Attack if self.is_defence_rolled(phase.shot) => Window::Must(Moment::AfterAttack),
                    Colour::Attack => Window::May(Moment::AttackRolled),
                    Colour::Defence => Window::Guessed,
                };
                Turn::forced(Use::free(vec![die.roll()], phase.at(next)))
            }
            Window::Guessed => {
                let next = ShotPhase { guess: None, ..phase.at(Window::May(Moment::DefenceRolled)) };
                let right = phase.guess.map(|guess| {
                    let ops = [Op::Exactly(guess, &[Symbol::Evade]), Op::Add(1, Symbol::Evade)];
                    Use::of_card("C-3PO", Colour::Defence.acts(&ops), next)
                });
                Turn { chooser: Chooser::Habit, uses: right.into_iter().chain([Use::free(Vec::new(), next)]).collect() }
            }
            Window::May(moment) => {
                let uses = at(moment)
                    .filter(|(_, effect)| effect.price != Price::Forced)
                    .filter_map(|(place, effect)| Some(effect.as_use(phase.paying(place, effect, shot)?)));
                let is_own = (moment.side() == Side::Attacker) == (moment.die() == Colour::Attack);
                let keep = pass(if is_own { "keep the dice" } else { "leave their dice alone" }, Window::Must(moment));
                Turn::of(chooser(moment.side()), std::iter::once(keep).chain(uses).collect())
            }
            Window::Must(moment) => {
                let (next, reinforce) =
                    (phase.at(moment.next(shot)), self.target.as_ref().map_or(0, |target| target.reinforce));
                match at(moment).find(|(_, effect)| effect.price == Price::Forced) {
                    Some((_, effect)) => Turn::forced(effect.as_use(next)),
                    None if moment == Moment::Defending && self.edition == Edition::First && reinforce > 0 => {
                        Turn::forced(Use::of_card(
                            "reinforce",
                            Colour::Defence.acts(&[Op::Add(reinforce, Symbol::Evade)]),
                            next,
                        ))
                    }
                    None => Turn::skip(next),
                }
            }
            Window::Done(_) => return None,
        })
    }
}
