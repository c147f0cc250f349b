//! One side as a roll leaves it. A state forgets what the odds do not need, so this goes by the roll's history.

use crate::engine::pool::Pool;
use crate::engine::{Happening, Record, ShipDamage, Side};
use crate::games::armada::data::cards::{AttackRule, CriticalEffect};
use crate::games::armada::data::defences::{Defence, Defences};
use crate::games::armada::data::dice::ANY_DIE;
use crate::games::armada::data::tokens::{DefenceToken, TokenKind, Tokens, Wear};
use crate::games::armada::data::zones::Facing;
use crate::games::armada::rules::{AttackPhase, Count, Firefight, Guard, Move, Shot, State, Target};

/// For each kind of token, how many are ready and how many exhausted.
#[derive(Clone, Copy)]
pub struct TokenCounts(pub [[i8; 2]; TokenKind::EACH.len()]);

impl TokenCounts {
    pub fn of(target: &Target) -> Self {
        let mut counts = Self(Default::default());
        counts.add_all(target.tokens.and(target.locked), 1);
        counts
    }

    fn add_all(&mut self, tokens: Tokens, sign: i8) {
        tokens.iter().for_each(|token| self.add(token, sign * tokens.count(token) as i8));
    }

    fn add(&mut self, token: DefenceToken, count: i8) {
        self.0[token.kind as usize][usize::from(token.wear == Wear::Exhausted)] += count;
    }

    fn spend(&mut self, token: DefenceToken) {
        self.add(token, -1);
        self.add(token.worn(Wear::Exhausted), (token.wear == Wear::Ready).into());
    }
}

pub struct Survivor<'a> {
    firefight: &'a Firefight,
    /// With all that the line says of it.
    pub typed: &'a Target,
    pub tokens: TokenCounts,
    pub cards: Defences,
    /// By facing. A ship with no name is taken to be struck in front.
    pub shields: [u8; 6],
    pub damage: ShipDamage,
    /// The attack being resolved, the zone that it strikes and the others, and how many of its cards are still to be dealt
    /// face up.
    shot: Shot<'a>,
    zones: [Facing; 4],
    face_up_due: u16,
}

/// The zone that is struck, the two that are adjacent, and the far one.
pub fn zones_of(target: &Target) -> [Facing; 4] {
    let Some(named) = *target.named else { return [Facing::Front, Facing::Left, Facing::Right, Facing::Rear] };
    let [left, right, far] = named.struck.others(named.card);
    [named.struck, left, right, far]
}

impl<'a> Survivor<'a> {
    /// `None` for an attacker that nothing can fire back at.
    pub fn of(firefight: &'a Firefight, side: Side, history: &[Record<Firefight>]) -> Option<Self> {
        let setup = &firefight.setup;
        let typed = if side == Side::Defender { &*setup.typed } else { &*setup.replies().next()?.typed };
        let [left, right, far] = typed.shields.others;
        let mut survivor = Self {
            firefight,
            typed,
            tokens: TokenCounts::of(typed),
            cards: typed.cards,
            shields: typed.named.map_or([typed.shields.struck, left, right, far, 0, 0], |named| named.shields),
            damage: ShipDamage::default(),
            shot: setup.shot(0, side.other()),
            zones: zones_of(typed),
            face_up_due: 0,
        };
        for record in history {
            if record.before.state.standing().is_some_and(|standing| standing.firer != side) {
                survivor.undergo(record, side);
            }
        }
        Some(survivor)
    }

    pub fn hull(&self) -> Option<u16> {
        self.typed.hull.map(|hull| self.damage.left_of(hull))
    }

    fn undergo(&mut self, record: &Record<Firefight>, side: Side) {
        let counts =
            if side == Side::Defender { [Count::Damage, Count::HullDamage] } else { [Count::Taken, Count::HullTaken] };
        let [all, hull] = counts.map(|count| record.gained(count) as u16);
        self.damage.shields += all - hull;
        self.damage.cards += hull;
        match (&record.what, record.before.state) {
            (Happening::Settled(phase, pool), State::Dice(standing)) => {
                let attack = &self.firefight.setup.attacks[self.firefight.attacks[standing.attack]];
                if let Some(reply) = attack.reply.as_ref().filter(|_| side == Side::Attacker) {
                    self.zones = reply.exposure.map_or_else(|| zones_of(&reply.typed), |it| it.zones);
                }
                self.settle(self.firefight.opening(&standing).guard, phase, *pool);
            }
            (&Happening::Moved(Move::Spend { brace, redirect, salvo, cards, discarded }), _) => {
                for spend in brace.into_iter().chain(redirect).chain(salvo) {
                    self.tokens.spend(spend.token);
                    self.use_up(spend.was_locked.then_some(Defence::Countermeasures));
                }
                discarded.into_iter().for_each(|token| self.tokens.add(token, -1));
                self.use_up(cards.iter());
            }
            (&Happening::Moved(Move::Critical(Some(name))), State::Critical(_, blow)) => {
                // With a second effect to come, that can be the standard one.
                if blow.resolved.is_some() || !self.shot.attack.has(AttackRule::SecondCritical) {
                    self.face_up_due = 0;
                }
                if let Some(critical) = self.shot.attack.criticals.iter().find(|critical| critical.name == name) {
                    self.suffer_critical(critical.effect, hull);
                }
            }
            (&Happening::Moved(Move::Discard(token)), _) => self.tokens.add(token, -1),
            (&Happening::Moved(Move::Suffer { struck, moved, .. }), _) => {
                self.damage.face_up += hull.min(self.face_up_due);
                // A move has the stronger of the adjacent zones first.
                let mut zones = self.zones;
                zones[1..3].sort_by_key(|&zone| std::cmp::Reverse(self.shields[zone as usize]));
                for (zone, lost) in zones.into_iter().zip([struck as u8, moved[0], moved[1], moved[2]]) {
                    self.strip(zone, lost);
                }
            }
            _ => {}
        }
    }

    fn suffer_critical(&mut self, effect: CriticalEffect, hull: u16) {
        let zones = self.zones;
        let stripped = match effect {
            CriticalEffect::Concussion => &zones[1..3],
            CriticalEffect::Ion => &zones[..3],
            CriticalEffect::Drain => &zones[..1],
            _ => &[],
        };
        stripped.iter().for_each(|&zone| self.strip(zone, 1));
        match effect {
            CriticalEffect::Torpedo | CriticalEffect::Pride => self.damage.face_up += hull,
            CriticalEffect::Overload => self.tokens.0 = self.tokens.0.map(|[ready, worn]| [0, ready + worn]),
            _ => {}
        }
    }

    fn strip(&mut self, zone: Facing, count: u8) {
        self.shields[zone as usize] = self.shields[zone as usize].saturating_sub(count);
    }

    /// Takes in what was spent on the dice, between the `opening` of an attack and its last `phase`.
    fn settle(&mut self, opening: Guard, phase: &AttackPhase, pool: Pool) {
        self.tokens.add_all(opening.owned(), -1);
        self.tokens.add_all(phase.guard.owned(), 1);
        self.use_up(opening.cards.iter().filter(|&card| !phase.guard.cards.has(card)));
        self.shot = phase.shot(self.firefight);
        let mut shown = ANY_DIE.faces().filter(|(.., face)| pool.count(*face) > 0);
        let has_crit = !phase.is_scattered && shown.any(|(colour, symbol, _)| self.shot.worth(colour, symbol).1);
        self.face_up_due = match has_crit && !self.shot.stops_criticals(&phase.guard) {
            true if self.shot.attack.criticals.iter().any(|critical| critical.effect == CriticalEffect::FaceUp) => 2,
            true if !phase.guard.has_spent(TokenKind::Contain) => 1,
            _ => 0,
        };
    }

    fn use_up(&mut self, used: impl IntoIterator<Item = Defence>) {
        self.cards = self.cards.renewed(used.into_iter().fold(self.cards, Defences::without));
    }
}
