//! One attack, or the fire that answers it, and what it is aimed at.
//!
//! Both go by the same rules. Within a shot, "the attacker" is whoever fires and "the defender" whoever is fired at.

use super::guard::Guard;
use super::setup::{Attack, Attacker, Event, ReplyKind, Setup};
use super::target::{Shields, Target};
use crate::engine::Side;
use crate::engine::pool::ANY;
use crate::games::armada::data::cards::{AttackRule, CriticalEffect, Edition};
use crate::games::armada::data::defences::Defence;
use crate::games::armada::data::dice::{ANY_DIE, Colour, Distance, Op, Symbol, Which};
use crate::games::armada::data::tokens::{DefenceToken, TokenKind, Tokens, Wear};

#[derive(Clone, Copy)]
pub struct Shot<'a> {
    pub setup: &'a Setup,
    pub attack: &'a Attack,
    pub target: &'a Target,
    /// The side of the line that fires it.
    pub firer: Side,
}

impl Setup {
    /// The attack at `place`, or for the defender the answer to it.
    pub fn shot(&self, place: usize, firer: Side) -> Shot<'_> {
        let attack = &self.attacks[place];
        match (firer, &attack.reply) {
            (Side::Defender, Some(reply)) => Shot { setup: self, attack: &reply.attack, target: &reply.target, firer },
            _ => Shot { setup: self, attack, target: &self.target, firer: Side::Attacker },
        }
    }

    /// The attacker's.
    pub fn shots(&self) -> impl Iterator<Item = Shot<'_>> {
        (0..self.attacks.len()).map(|place| self.shot(place, Side::Attacker))
    }
}

impl Shot<'_> {
    pub fn is_return_fire(self) -> bool {
        self.firer == Side::Defender
    }

    /// The side of the line that is fired at.
    pub fn victim(self) -> Side {
        if self.is_return_fire() { Side::Attacker } else { Side::Defender }
    }

    pub fn is_answered_by(self, kind: ReplyKind) -> bool {
        self.attack.reply.as_ref().is_some_and(|reply| reply.kind == kind)
    }

    /// The damage that each face does, and whether its crit counts.
    pub fn worth(self, colour: Colour, symbol: Symbol) -> (u16, bool) {
        if (colour, symbol) == (Colour::Blue, Symbol::Accuracy) {
            return (self.attack.has(AttackRule::BlueAccuraciesHurt).into(), false);
        }
        let crit = symbol.has_crit() && !self.target.is_squadron && self.attack.attacker != Attacker::Squadron;
        let hurts = crit || (symbol.has_crit() && self.attack.has(AttackRule::CritsHurt));
        (symbol.hits() + (u16::from(hurts) << u8::from(self.attack.has(AttackRule::CritsDouble))), crit)
    }

    /// Whether a critical effect of any attack can take the shields of the defender's other zones.
    pub fn reaches_other_zones(self) -> bool {
        let mut criticals = self.setup.attacks.iter().flat_map(|attack| &attack.criticals);
        !self.is_return_fire()
            && criticals.any(|critical| matches!(critical.effect, CriticalEffect::Concussion | CriticalEffect::Ion))
    }

    /// Whether the defender would ever spend `token`.
    pub fn is_of_use(self, token: DefenceToken) -> bool {
        let target = self.target;
        match token.kind {
            _ if target.is_stopped || (token.wear == Wear::Exhausted && !target.discards) => false,
            TokenKind::Redirect => target.is_greedy || target.shields.others != [0; 3] || target.redirect_saves(),
            TokenKind::Contain if self.is_return_fire() => false,
            TokenKind::Contain if target.cards.has(Defence::DamageControl) && !self.attack.criticals.is_empty() => true,
            TokenKind::Contain => target.spends_any || self.setup.goal.needs(Event::Crit(None)),
            TokenKind::Salvo => self.is_answered_by(ReplyKind::Salvo),
            TokenKind::Brace | TokenKind::Evade | TokenKind::Scatter => true,
        }
    }

    /// Whether no critical effect at all is resolved, once the defender has spent what `guard` shows.
    pub fn stops_criticals(self, guard: &Guard) -> bool {
        let cards = self.target.cards;
        cards.has(Defence::Gherant) || (cards.has(Defence::DamageControl) && guard.has_spent(TokenKind::Contain))
    }

    /// The tokens that the attacker can lock, name or spend.
    pub fn exposed(self, guard: &Guard) -> Tokens {
        if self.target.cards.has(Defence::Borrowed) { Tokens::default() } else { guard.open }
    }

    /// The shields that stand in its way, of the `present` ones.
    pub fn shields_met(self, present: Shields) -> Shields {
        if self.attack.has(AttackRule::IgnoresShields) { Shields::default() } else { present }
    }

    /// What evade may do here, and whether that discards the token.
    pub fn evasions(self) -> Vec<(Op, bool)> {
        let (target, is_revised) = (self.target, self.setup.edition == Edition::Revised);
        let mothma = target.cards.has(Defence::Mothma);
        let [cancel, reroll]: [fn(u8, Which) -> Op; 2] = [Op::Cancel, Op::Reroll];
        let close_reroll = (reroll, u8::from(is_revised) + u8::from(mothma));
        let ways = match self.attack.range {
            Distance::Extreme => vec![(cancel, 2)],
            Distance::Long => vec![(cancel, 1)],
            Distance::Medium if mothma => vec![(cancel, 1), (reroll, 1)],
            Distance::Medium => vec![(reroll, 1)],
            Distance::Close if target.cards.has(Defence::Iden) => vec![(cancel, 1), close_reroll],
            Distance::Close => vec![close_reroll],
        };
        let more = u8::from(target.cards.has(Defence::Foresight));
        let ways = ways.into_iter().filter(|(_, dice)| *dice > 0);
        let plain = ways.clone().map(|(op, dice)| (op(dice + more, ANY_DIE), false));
        let larger = ways.filter(|_| self.outsizes()).map(|(op, dice)| (op(dice + more + 1, ANY_DIE), true));
        plain.chain(larger).collect()
    }

    /// Whether the target may discard evade for one more die.
    pub fn outsizes(self) -> bool {
        let is_larger = self.attack.size.zip(self.target.size).is_some_and(|(ours, theirs)| ours > theirs);
        self.setup.edition == Edition::Revised
            && self.attack.attacker == Attacker::Ship
            && (is_larger || self.target.is_smaller)
    }

    /// The defender's cards that cancel or reroll dice.
    pub fn interferences(self) -> impl Iterator<Item = (Defence, Op)> {
        let is_assumed = !self.attack.range_is_stated && !self.target.cards.has(Defence::RangeAsRead);
        let is_close = self.attack.range == Distance::Close || is_assumed;
        let all = [
            (Defence::IonCannons, Op::Reroll(1, ANY_DIE), is_close),
            (Defence::Dodge, Op::Reroll(self.target.dodge, ANY_DIE), self.attack.attacker != Attacker::Ship),
            (Defence::Lando, Op::Reroll(ANY, ANY_DIE), true),
            (Defence::Brunson, Op::Cancel(1, ANY_DIE), true),
            (Defence::Scrambler, Op::Reroll(4, ANY_DIE), is_close),
            (Defence::Dfs, Op::Reroll(1, ANY_DIE), self.attack.is_hampered),
            (Defence::Admonition, Op::Cancel(1, ANY_DIE), true),
        ];
        all.into_iter()
            .filter(|(card, _, applies)| *applies && self.target.cards.has(*card))
            .map(|(card, op, _)| (card, op))
    }

    /// Whether the defender can cancel or reroll single dice.
    pub fn disturbs(self) -> bool {
        self.target.has(TokenKind::Evade)
            || self.target.cards.has(Defence::Gambit)
            || !self.target.effects.is_empty()
            || self.interferences().next().is_some()
    }
}
