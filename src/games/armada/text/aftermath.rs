//! What a roll leaves of its target. A state forgets what the odds do not need, so this goes by the roll's history.

use super::reading::battery;
use crate::engine::pool::Pool;
use crate::engine::{Happening, Record, ShipDamage, Side};
use crate::games::armada::data::cards::{AttackRule, CriticalEffect};
use crate::games::armada::data::defences::{DEFENCES, Defence, Defences};
use crate::games::armada::data::dice::ANY_DIE;
use crate::games::armada::data::tokens::{DefenceToken, TokenKind, Tokens, Wear};
use crate::games::armada::data::units::Size;
use crate::games::armada::rules::{
    AttackPhase, Battle, Count, Guard, Move, ReturnFire, Setup, Shields, Shot, State, Target,
};
use crate::line::{Term, first_spelling};
use crate::report::Aftermath;

/// For each kind of token, how many are ready and how many exhausted.
#[derive(Clone, Copy)]
struct TokenCounts([[i8; 2]; TokenKind::EACH.len()]);

impl TokenCounts {
    fn of(tokens: Tokens) -> Self {
        let mut counts = Self(Default::default());
        tokens.iter().for_each(|token| counts.add(token, tokens.count(token) as i8));
        counts
    }

    fn add(&mut self, token: DefenceToken, count: i8) {
        self.0[token.kind as usize][usize::from(token.wear == Wear::Exhausted)] += count;
    }

    fn spend(&mut self, token: DefenceToken) {
        self.add(token, -1);
        self.add(token.worn(Wear::Exhausted), (token.wear == Wear::Ready).into());
    }
}

struct Survivor<'a> {
    battle: &'a Battle,
    tokens: TokenCounts,
    cards: Defences,
    shields: Shields,
    damage: ShipDamage,
    /// The attack being resolved, and how many of its cards are still to be dealt face up.
    shot: Shot<'a>,
    face_up_due: u16,
}

/// `None` if the line says nothing of the target that an attack could change.
pub fn of(battle: &Battle, history: &[Record<Battle>]) -> Option<Aftermath> {
    let typed = &*battle.setup.typed;
    if typed.hull.is_none() && !typed.has_state() {
        return None;
    }
    let mut survivor = Survivor {
        battle,
        tokens: TokenCounts::of(typed.tokens.and(typed.locked)),
        cards: typed.cards,
        shields: typed.shields,
        damage: ShipDamage::default(),
        shot: battle.setup.shot(0, Side::Attacker),
        face_up_due: 0,
    };
    for record in history {
        if record.before.state.standing().is_some_and(|standing| standing.firer == Side::Attacker) {
            survivor.undergo(record);
        }
    }
    let is_destroyed = typed.hull.is_some_and(|hull| survivor.damage.left_of(hull) == 0);
    Some(Aftermath {
        changes: survivor.changes(typed, is_destroyed),
        left: (!is_destroyed).then(|| survivor.words(typed)),
    })
}

impl Survivor<'_> {
    fn undergo(&mut self, record: &Record<Battle>) {
        let (all, hull) = (record.gained(Count::Damage) as u16, record.gained(Count::HullDamage) as u16);
        self.damage.shields += all - hull;
        self.damage.cards += hull;
        match (&record.what, record.before.state) {
            (Happening::Settled(phase, pool), State::Dice(standing)) => {
                self.settle(self.battle.opening(&standing).guard, phase, *pool);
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
                match self
                    .shot
                    .attack
                    .criticals
                    .iter()
                    .find(|critical| critical.name == name)
                    .map(|critical| critical.effect)
                {
                    Some(CriticalEffect::Torpedo | CriticalEffect::Pride) => self.damage.face_up += hull,
                    Some(CriticalEffect::Overload) => {
                        self.tokens.0 = self.tokens.0.map(|[ready, worn]| [0, ready + worn])
                    }
                    _ => {}
                }
            }
            (&Happening::Moved(Move::Discard(token)), _) => self.tokens.add(token, -1),
            (&Happening::Moved(Move::Suffer { struck, zones, moved, .. }), State::Damage(standing, _)) => {
                self.damage.face_up += hull.min(self.face_up_due);
                self.shields.struck = standing.victim.shields.struck - struck as u8;
                // A state has no other zones once nothing can reach them.
                if zones != [0; 3] || self.shot.reaches_other_zones() {
                    self.shields.others = std::array::from_fn(|zone| zones[zone] - moved[zone]);
                }
            }
            _ => {}
        }
    }

    /// Takes in what was spent on the dice, between the `opening` of an attack and its last `phase`.
    fn settle(&mut self, opening: Guard, phase: &AttackPhase, pool: Pool) {
        for (tokens, sign) in [(opening.owned(), -1), (phase.guard.owned(), 1)] {
            tokens.iter().for_each(|token| self.tokens.add(token, sign * tokens.count(token) as i8));
        }
        self.use_up(opening.cards.iter().filter(|&card| !phase.guard.cards.has(card)));
        self.shot = phase.shot(self.battle);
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

    fn changes(&self, typed: &Target, is_destroyed: bool) -> Vec<String> {
        if is_destroyed {
            return self.damage.words(typed.hull);
        }
        let (mut changes, before) = (Vec::new(), TokenCounts::of(typed.tokens.and(typed.locked)));
        for (kind, ([was_ready, was_worn], [ready, worn])) in
            TokenKind::EACH.into_iter().zip(before.0.into_iter().zip(self.tokens.0))
        {
            let discarded = was_ready + was_worn - ready - worn;
            let exhausted = (was_ready - ready).min(worn);
            let each = [("exhaust", exhausted), ("discard", discarded)].into_iter().filter(|(_, count)| *count > 0);
            changes.extend(each.map(|(verb, count)| format!("{verb} {}", several(count, kind.name()))));
        }
        let without_cards = ShipDamage::default();
        changes.extend(match typed.hull {
            Some(hull) if typed.is_squadron => without_cards.words(Some(self.damage.left_of(hull) as u8)),
            hull => self.damage.words(hull),
        });
        changes
    }

    /// A named ship is written out, since its name would bring back all that it began with.
    fn words(&self, typed: &Target) -> Vec<String> {
        let mut words = Vec::from_iter(typed.is_squadron.then(|| "squadron".to_owned()));
        words.extend(typed.size.map(|size| format!("{} ship", Size::ALL[size as usize].1)));
        if typed.has_shields() {
            let [left, right, far] = self.shields.others;
            words.push(format!("shields {}", self.shields.struck));
            words.extend((self.shields.others != [0; 3]).then(|| format!("adjacent {left}/{right}/{far}")));
        }
        words.extend(typed.hull.map(|hull| format!("hull {}", self.damage.left_of(hull))));
        for (kind, [ready, worn]) in TokenKind::EACH.into_iter().zip(self.tokens.0) {
            words.extend((ready > 0).then(|| several(ready, kind.name())));
            words.extend((worn > 0).then(|| several(worn, &format!("exhausted {}", kind.name()))));
        }
        words.extend(self.cards.iter().filter_map(|card| match card {
            // The hull and the Counter that are written out have counted these.
            Defence::Motti
            | Defence::QuadLasers
            | Defence::Goran
            | Defence::Dengar
            | Defence::Ti99
            | Defence::PloKoon => None,
            Defence::Dodge => Some(format!("dodge {}", typed.dodge)),
            card => Some(first_spelling(DEFENCES[card as usize].2)),
        }));
        words.extend(self.battle.setup.next_return_fire(self.tokens.0[TokenKind::Salvo as usize] != [0; 2]));
        words
    }
}

impl Setup {
    /// The words that keep the target firing back as it did, once its name is gone.
    fn next_return_fire(&self, has_salvo_token: bool) -> Vec<String> {
        let Some(ReturnFire { salvo, counter, adept, ability }) = *self.return_fire else { return Vec::new() };
        let mut words = Vec::new();
        if has_salvo_token && salvo != [0; 3] {
            words.push(format!("salvo {}", battery(salvo).join(" ")));
        }
        if counter > 0 {
            words.push(format!("counter {counter}"));
        }
        // Without a word about return fire, `survive` would come to be about the target.
        if words.is_empty() {
            words.push("return fire".to_owned());
        }
        if adept > 0 {
            words.push(format!("their adept {adept}"));
        }
        if let Some(card) = ability.filter(|_| counter > 0) {
            words.push(format!("their {}", first_spelling(card.spellings)));
        }
        words
    }
}

fn several(count: i8, token: &str) -> String {
    if count == 1 { token.to_owned() } else { format!("{count} {token}") }
}
