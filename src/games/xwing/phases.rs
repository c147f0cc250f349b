//! The modification of one pool: who may do what, in which order, and at what price.

use super::abilities::{Moment, Price, Special, Token};
use super::dice::{Die, Op, Symbol};
use super::ship::MOST_TOKENS;
use super::shot::{Effect, Shot, Source};
use super::{Edition, Line};
use crate::play::{Chooser, Side, Turn, Use};

/// What a ship has left to spend.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Kit {
    pub tokens: [u8; 5],
    /// The abilities whose one charge is gone, a bit for each place in the table.
    pub drained: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Step {
    /// The defender may guess the evades among this many dice.
    Guess(u8),
    Roll(Die),
    Guessed,
    /// What must happen at a moment comes after what may.
    May(Moment),
    Must(Moment),
    Done(Die),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Phase {
    /// Its place among the line's shots.
    pub shot: usize,
    pub step: Step,
    /// By side.
    pub kits: [Kit; 2],
    /// The shot's effects that have been used, one to a bit.
    pub used: u64,
    pub guess: Option<u8>,
}

impl Phase {
    pub fn at(self, step: Step) -> Self {
        Self { step, ..self }
    }

    /// The phase once `effect` is paid for, if it can be.
    fn paying(mut self, place: usize, effect: &Effect, shot: &Shot) -> Option<Self> {
        let is_used = |place: usize| self.used >> place & 1 == 1;
        let holds_lock = shot.effects.iter().enumerate().any(|(other, e)| e.price == Price::HoldLock && is_used(other));
        if is_used(place) && !matches!(effect.price, Price::Each(_)) {
            return None;
        }
        let kit = &mut self.kits[effect.owner as usize];
        match (effect.price, effect.source) {
            (Price::Each(Token::Lock), _) if holds_lock => return None,
            (Price::Each(token) | Price::Spend(token), _) => {
                kit.tokens[token as usize] = kit.tokens[token as usize].checked_sub(1)?;
            }
            (Price::HoldLock, _) if shot.tracks_lock && kit.tokens[Token::Lock as usize] == 0 => return None,
            (Price::Charge | Price::GainEvade, Source::Ability(ability)) => {
                kit.drain(ability)?;
                let evades = &mut kit.tokens[Token::Evade as usize];
                *evades = (*evades + u8::from(effect.price == Price::GainEvade)).min(MOST_TOKENS);
            }
            (Price::Last, _) => self.step = Step::Must(effect.moment),
            _ => {}
        }
        self.used |= 1 << place;
        Some(self)
    }
}

impl Kit {
    fn drain(&mut self, ability: usize) -> Option<()> {
        (self.drained >> ability & 1 == 0).then(|| self.drained |= 1 << ability)
    }

    /// In 2e the ability is drained only until the attack ends, to show that it was used.
    fn pay_to_guess(&mut self, ability: usize, edition: Edition) -> Option<()> {
        if edition == Edition::Second {
            let calculates = &mut self.tokens[Token::Calculate as usize];
            *calculates = calculates.checked_sub(1)?;
        }
        self.drain(ability)
    }
}

impl Moment {
    fn die(self) -> Die {
        match self {
            Self::AttackRolled | Self::Attacking | Self::AfterAttack => Die::Attack,
            Self::DefenceRolled | Self::Hindering | Self::Defending | Self::AfterDefence => Die::Defence,
        }
    }

    fn side(self) -> Side {
        if matches!(self, Self::DefenceRolled | Self::Defending) { Side::Defender } else { Side::Attacker }
    }

    fn next(self) -> Step {
        match self {
            Self::AttackRolled => Step::May(Self::Attacking),
            Self::Attacking => Step::May(Self::AfterAttack),
            Self::AfterAttack | Self::AfterDefence => Step::Done(self.die()),
            Self::DefenceRolled => Step::May(Self::Hindering),
            Self::Hindering => Step::May(Self::Defending),
            Self::Defending => Step::May(Self::AfterDefence),
        }
    }
}

impl Line {
    pub fn turn(&self, phase: Phase) -> Option<Turn<Phase>> {
        let shot = &self.shots[phase.shot];
        let pass = |words, step| Use::free(words, Vec::new(), phase.at(step));
        let at = |moment: Moment| shot.effects.iter().enumerate().filter(move |(_, effect)| effect.moment == moment);
        Some(match phase.step {
            Step::Guess(dice) => {
                let mut guessing = phase.at(Step::Roll(Die::Defence));
                let kit = &mut guessing.kits[Side::Defender as usize];
                let can = shot.source_of(Special::Guess).and_then(|ability| kit.pay_to_guess(ability, self.edition));
                let lowest = u8::from(self.edition == Edition::Second);
                let guesses = (lowest..=dice).filter(|_| can.is_some() && dice > 0).map(|guess| Use {
                    words: format!("guess {guess} (C-3PO)"),
                    ..Use::named("C-3PO", Vec::new(), Phase { guess: Some(guess), ..guessing })
                });
                Turn::of(Side::Defender, std::iter::once(pass("make no guess", guessing.step)).chain(guesses).collect())
            }
            Step::Roll(die) => {
                let next = match die {
                    // Once the defence dice are down, the attacker has finished with its own.
                    Die::Attack if self.is_defence_rolled(phase.shot) => Step::Must(Moment::AfterAttack),
                    Die::Attack => Step::May(Moment::AttackRolled),
                    Die::Defence => Step::Guessed,
                };
                Turn::forced(Use::free("", vec![die.roll()], phase.at(next)))
            }
            Step::Guessed => {
                let next = Phase { guess: None, ..phase.at(Step::May(Moment::DefenceRolled)) };
                let right = phase.guess.map(|guess| {
                    let ops = [Op::Exactly(guess, &[Symbol::Evade]), Op::Add(1, Symbol::Evade)];
                    Use::named("C-3PO", Die::Defence.acts(&ops), next)
                });
                Turn {
                    chooser: Chooser::Habit,
                    uses: right.into_iter().chain([Use::free("", Vec::new(), next)]).collect(),
                }
            }
            Step::May(moment) => {
                let uses =
                    at(moment).filter(|(_, effect)| effect.price != Price::Forced).filter_map(|(place, effect)| {
                        Some(Use::named(
                            effect.source.name(),
                            moment.die().acts(effect.ops),
                            phase.paying(place, effect, shot)?,
                        ))
                    });
                let is_own = (moment.side() == Side::Attacker) == (moment.die() == Die::Attack);
                let keep = pass(if is_own { "keep the dice" } else { "leave their dice alone" }, Step::Must(moment));
                Turn::of(moment.side(), std::iter::once(keep).chain(uses).collect())
            }
            Step::Must(moment) => {
                let (next, reinforce) =
                    (phase.at(moment.next()), self.target.as_ref().map_or(0, |target| target.reinforce));
                match at(moment).find(|(_, effect)| effect.price == Price::Forced) {
                    Some((_, effect)) => {
                        Turn::forced(Use::named(effect.source.name(), moment.die().acts(effect.ops), next))
                    }
                    None if moment == Moment::Defending && self.edition == Edition::First && reinforce > 0 => {
                        Turn::forced(Use::named(
                            "reinforce",
                            Die::Defence.acts(&[Op::Add(reinforce, Symbol::Evade)]),
                            next,
                        ))
                    }
                    None => Turn::skip(next),
                }
            }
            Step::Done(_) => return None,
        })
    }
}
