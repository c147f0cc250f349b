//! The critical effects of the attacker's cards, which come between the defender's tokens and the damage.

use super::damage::{Move, Options};
use super::firefight::{Blow, Firefight, Standing, State, crit_bit};
use super::setup::Critical;
use crate::engine::{Gain, Side};
use crate::games::armada::data::cards::{AttackRule, CriticalEffect};

impl Blow {
    /// To a critical effect if one may still be resolved, and otherwise to the damage.
    pub(super) fn onward(self, standing: Standing) -> State {
        if self.crits == 0 { State::Damage(standing, self.settled()) } else { State::Critical(standing, self) }
    }

    /// With no further critical effect to come.
    fn settled(self) -> Self {
        Self { crits: 0, resolved: None, ..self }
    }
}

/// Takes a shield from `zone`, and says how many that was.
fn strip(zone: &mut u8) -> u16 {
    u16::from(std::mem::replace(zone, zone.saturating_sub(1)) > 0)
}

impl Firefight {
    pub fn choose_critical(&self, standing: Standing, blow: Blow) -> Options {
        let mut options = vec![(Move::Critical(None), Gain::default(), State::Damage(standing, blow.settled()))];
        let (attack, spent) = (self.shot(&standing).attack, standing.spent_by_firer());
        let is_second = blow.resolved.is_some();
        let price_of_second = attack.price_of(AttackRule::SecondCritical);
        let second_may_follow = attack.has(AttackRule::SecondCritical) && !is_second && !price_of_second.overlap(spent);
        for (place, &Critical { name, colour, effect, supply }) in (0..).zip(&attack.criticals) {
            if supply.overlap(spent) || blow.crits & crit_bit(colour) == 0 || blow.resolved == Some(place) {
                continue;
            }
            let mut standing = standing;
            standing.spend(if is_second { supply.and(price_of_second) } else { supply }.among(attack.saves));
            let mut rest = if second_may_follow { Blow { resolved: Some(place), ..blow } } else { blow.settled() };
            let has_tokens = !standing.victim.tokens.is_empty();
            let (struck, [left, right, _]) = (&mut standing.victim.shields.struck, &mut standing.victim.shields.others);
            let (shields, hull) = match effect {
                CriticalEffect::Torpedo => (0, 1),
                CriticalEffect::Concussion => {
                    let shields = strip(left) + strip(right);
                    (shields, 2 - shields)
                }
                CriticalEffect::Ion => (strip(struck) + strip(left) + strip(right), 0),
                CriticalEffect::Drain if *struck == 0 || attack.has(AttackRule::IgnoresShields) => continue,
                CriticalEffect::Drain => (strip(struck), 0),
                CriticalEffect::Pride => {
                    rest = Blow { damage: 0, ..blow.settled() };
                    (0, 1)
                }
                CriticalEffect::Overload => {
                    standing =
                        self.with_tokens(standing, standing.victim.tokens.all_exhausted(), standing.victim.cards);
                    (0, 0)
                }
                CriticalEffect::TakesToken | CriticalEffect::CostsToken if has_tokens => (0, 0),
                CriticalEffect::TakesToken | CriticalEffect::CostsToken | CriticalEffect::FaceUp => continue,
            };
            let gain = self.suffer(&mut standing, shields, hull);
            let next = match effect {
                CriticalEffect::TakesToken => State::Discard(standing, rest, Side::Attacker),
                CriticalEffect::CostsToken => State::Discard(standing, rest, Side::Defender),
                _ => rest.onward(standing),
            };
            options.push((Move::Critical(Some(name)), gain, next));
        }
        options
    }

    pub fn choose_discard(&self, standing: Standing, blow: Blow) -> Options {
        let options = standing.victim.tokens.iter().map(|token| {
            let mut after = standing;
            after.victim.tokens = standing.victim.tokens.without(token);
            (Move::Discard(token), Gain::default(), blow.onward(after))
        });
        options.collect()
    }
}
