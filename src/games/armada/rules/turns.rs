//! The turns of one shot's dice, from gathering them to the defender's last touch.

use super::defence::{defences, reflex};
use super::firefight::{Firefight, Standing};
use super::guard::{Allowance, Guard};
use super::phase::{AttackPhase, Moment};
use super::setup::Effect;
use super::shot::Shot;
use crate::engine::Side;
use crate::engine::pool::{ANY, Act, Chooser, Fate, Telling, Turn, Use};
use crate::games::armada::data::cards::AttackRule;
use crate::games::armada::data::defences::Defence;
use crate::games::armada::data::dice::{ANY_DIE, Colour, Op, Symbol, Which, acts};
use crate::games::armada::data::supplies::Supplies;
use crate::games::armada::data::tokens::{DefenceToken, TokenKind, Tokens, Wear};

/// The bit of `AttackPhase::used` for spending the defender's token.
const TOKEN_SPENT: u32 = 1 << 31;
/// The order in which tokens are locked by habit.
const GREEDY_LOCKS: [TokenKind; 6] =
    [TokenKind::Scatter, TokenKind::Brace, TokenKind::Redirect, TokenKind::Evade, TokenKind::Contain, TokenKind::Salvo];
const ACCURACY: Which = ANY_DIE.showing(&[Symbol::Accuracy]);

impl Firefight {
    pub fn opening(&self, standing: &Standing) -> AttackPhase {
        let (shot, victim) = (self.shot(standing), standing.victim);
        let is_gone = victim.is_destroyed(shot.target);
        let is_of_use = |token: DefenceToken| shot.is_of_use(token) && !(is_gone && token.kind == TokenKind::Salvo);
        let (open, idle) = victim.tokens.split(is_of_use);
        let typed_locked = if standing.attack == 0 { shot.target.locked } else { Tokens::default() };
        let (locked, also_idle) = typed_locked.split(is_of_use);
        let free_rules = shot.attack.rules.iter().filter(|&&rule| shot.attack.price_of(rule) == Supplies::NONE);
        let allowance = free_rules.copied().fold(Allowance::FULL, Allowance::under);
        let cards = shot.target.cards.renewed(victim.cards);
        AttackPhase {
            attack: self.attacks[standing.attack],
            firer: standing.firer,
            gone: standing.spent_by_firer(),
            spent: Supplies::NONE,
            moment: Moment::Obstruct,
            used: 0,
            guard: Guard { open, locked, idle: idle.and(also_idle), cards, allowance, spent: 0, owes_token: false },
            own_tokens: self.payer(standing).map(|ship| ship.tokens),
            accuracies: 0,
            is_scattered: false,
            is_shielded: victim.shields.struck > 0 && shot.attack.effects.iter().any(|it| it.needs_shield.is_some()),
        }
    }

    pub fn turn_in(&self, phase: AttackPhase) -> Option<Turn<AttackPhase>> {
        let (shot, guard) = (phase.shot(self), phase.guard);
        let (attack, attacker, defender) = (shot.attack, shot.firer, shot.victim());
        let unrolled = |fate: fn(Colour) -> Fate| Colour::EACH.map(|colour| (colour.unrolled(), fate(colour)));
        let optional = |side, pass: &str, then: Moment, uses: Vec<Use<AttackPhase>>| {
            Turn::of(side, std::iter::once(Use::pass(pass, phase.at(then))).chain(uses).collect())
        };
        Some(match phase.moment {
            Moment::Obstruct if attack.dice_dropped() > 0 => {
                let (dice, cause) =
                    (attack.dice_dropped(), if attack.removed > 0 { "fewer dice" } else { "obstruction" });
                let drop = vec![Act::pick(dice..=dice, unrolled(|_| Fate::Cancelled))];
                Turn::of(attacker, vec![Use::of_card(cause, drop, phase.at(Moment::Swap))])
            }
            Moment::Obstruct => Turn::skip(phase.at(Moment::Swap)),
            Moment::Swap if attack.has(AttackRule::SwapsDice) => {
                let faces = Colour::EACH.map(Colour::unrolled);
                let swaps = faces.iter().flat_map(|&from| faces.map(|to| (from, Fate::Shows(to))));
                let swap = Act::pick(1..=2, swaps.filter(|(from, to)| Fate::Shows(*from) != *to));
                let sato = Use::of_card("Commander Sato", vec![swap], phase.at(Moment::Thermal));
                optional(attacker, "swap no dice", Moment::Thermal, vec![sato])
            }
            Moment::Swap => Turn::skip(phase.at(Moment::Thermal)),
            Moment::Thermal => {
                let half = attack.dice_rolled() / 2;
                let spends =
                    guard.spends(TokenKind::Brace, false).filter(|_| half > 0 && guard.cards.has(Defence::Thermal));
                let uses = spends.map(|(spend, guard)| {
                    let remove = vec![Act::pick(half..=half, unrolled(|_| Fate::Cancelled))];
                    let name = format!("{}, {}", Defence::Thermal.name(), spend.words());
                    Use::of_card(name, remove, phase.at(Moment::Roll).guarded(guard))
                });
                optional(defender, "let all the dice be rolled", Moment::Roll, uses.collect())
            }
            Moment::Roll => {
                let roll = Act::Every(unrolled(|colour| Fate::Rolled(colour.kind())).into());
                Turn::forced(Use::free(vec![roll], phase.at(Moment::Name)))
            }
            Moment::Name => {
                let price = attack.price_of(AttackRule::NamesToken);
                let can_name = attack.has(AttackRule::NamesToken) && shot.target.discards && !price.overlap(phase.gone);
                let uses =
                    shot.exposed(&guard).iter().filter(|token| can_name && token.wear == Wear::Ready).map(|token| {
                        let open = guard.open.without(token).with(token.worn(Wear::Named));
                        let next = phase.at(Moment::Habit(0)).guarded(Guard { open, ..guard }).spending(price, shot);
                        Use::of_card("Intel Officer", Vec::new(), next)
                            .told(Telling::Fixed(format!("name {} (Intel Officer)", token.name())))
                    });
                optional(attacker, "name no token", Moment::Habit(0), uses.collect())
            }
            Moment::Habit(place) => match attack.habits.get(place) {
                Some(&which) => {
                    let reroll = acts(&[Op::RerollEvery(which)]);
                    Turn::forced(
                        Use::free(reroll, phase.at(Moment::Habit(place + 1)))
                            .told(Telling::Changes("habit".to_owned())),
                    )
                }
                None => Turn::skip(phase.at(Moment::Modify)),
            },
            Moment::Modify => {
                let then = if attack.has(AttackRule::FixedAccuracy) { Moment::Gift } else { Moment::Count };
                optional(attacker, "keep the dice", then, self.modifications(phase, shot))
            }
            Moment::Gift => {
                let add = acts(&[Op::AddShowing(1, ACCURACY.of(Colour::Blue))]);
                Turn::forced(Use::of_card("Plo Koon", add, phase.at(Moment::Count)))
            }
            Moment::Count if shot.disturbs() => {
                let uses = (0..=self.accuracy_cap(shot) - phase.accuracies).rev().map(|count| {
                    let need = Act::need(count as u8..=ANY, ACCURACY.faces().map(|face| face.2));
                    Use::free(
                        vec![need],
                        AttackPhase { accuracies: phase.accuracies + count, ..phase.at(Moment::Lock) },
                    )
                });
                Turn { chooser: Chooser::Habit, uses: uses.collect() }
            }
            Moment::Count => Turn::skip(phase.at(Moment::Lock)),
            Moment::Lock if shot.target.is_greedy => {
                let first = GREEDY_LOCKS.into_iter().flat_map(|kind| shot.exposed(&guard).of_kind(kind)).next();
                let lock = first.map(|token| self.lock(phase, shot, token));
                let uses = lock.into_iter().chain([Use::free(Vec::new(), phase.at(Moment::Reflex))]);
                Turn { chooser: Chooser::Habit, uses: uses.collect() }
            }
            Moment::Lock => {
                let locks = shot.exposed(&guard).iter().map(|token| self.lock(phase, shot, token));
                optional(attacker, "lock nothing more", Moment::Defend, locks.collect())
            }
            Moment::Reflex => reflex(phase, shot),
            Moment::Defend => {
                optional(defender, "leave the dice alone", Moment::Done, defences(phase, shot, self.sees_crits()))
            }
            Moment::Done => return None,
        })
    }

    /// The phase once an accuracy has left the pool for the attacker's use.
    fn counting_one(&self, phase: AttackPhase, shot: Shot) -> AttackPhase {
        let is_counted = phase.moment == Moment::Lock && shot.disturbs();
        AttackPhase { accuracies: (phase.accuracies + u16::from(!is_counted)).min(self.accuracy_cap(shot)), ..phase }
    }

    fn lock(&self, phase: AttackPhase, shot: Shot, token: DefenceToken) -> Use<AttackPhase> {
        let next = self.counting_one(phase, shot).guarded(phase.guard.lock(token));
        Use::free(acts(&[Op::Spend(ACCURACY)]), next).told(Telling::Purpose(format!("lock {}", token.name())))
    }

    fn modifications(&self, phase: AttackPhase, shot: Shot) -> Vec<Use<AttackPhase>> {
        let attack = shot.attack;
        let is_unused = |&(place, effect): &(usize, &Effect)| {
            let suits_zone = effect.needs_shield.is_none_or(|needed| needed == phase.is_shielded);
            phase.used >> place & 1 == 0 && !effect.supply.overlap(phase.gone) && suits_zone
        };
        let unused = || attack.effects.iter().enumerate().filter(is_unused);
        let mut uses = Vec::new();
        // Of equal effects only the first is offered.
        for (place, effect) in unused().filter(|&(place, effect)| unused().all(|(p, e)| p >= place || e != effect)) {
            let mut used = phase.used | 1 << place;
            if self.has_fixed_order {
                let earlier =
                    unused().filter(|(other_place, other)| (other.timing(), *other_place) < (effect.timing(), place));
                used = earlier.fold(used, |used, (other_place, _)| used | 1 << other_place);
            }
            let next = AttackPhase { used, ..phase.spending(effect.supply, shot) };
            for next in paid_for(effect, next) {
                uses.extend(effect.ways.iter().map(|way| Use::of_card(&effect.name, acts(way), next)));
            }
        }
        for limit in attack.spent_rules.iter().filter(|limit| !limit.supply.overlap(phase.gone)) {
            let guard = Guard { allowance: phase.guard.allowance.under(limit.rule), ..phase.guard };
            if guard != phase.guard {
                let card = Use::of_card(limit.name, Vec::new(), phase.guarded(guard).spending(limit.supply, shot));
                uses.push(card.told(Telling::Fixed(format!("use {}", limit.name))));
            }
        }
        if attack.has(AttackRule::SpendsDefendersToken) && phase.used & TOKEN_SPENT == 0 {
            uses.extend(shot.exposed(&phase.guard).iter().map(|token| {
                let next = AttackPhase { used: phase.used | TOKEN_SPENT, ..self.counting_one(phase, shot) };
                let sloane = Use::of_card(
                    "Admiral Sloane",
                    acts(&[Op::Spend(ACCURACY)]),
                    next.guarded(phase.guard.waste(token)),
                );
                sloane.told(Telling::Purpose(format!("spend their {} (Admiral Sloane)", token.name())))
            }));
        }
        // Locking can wait until the dice are final, unless a reroll would take the accuracies with it.
        let takes_all =
            unused().flat_map(|(_, effect)| effect.ways.concat()).any(|op| matches!(op, Op::RerollEvery(_)));
        if takes_all && !shot.target.is_greedy {
            uses.extend(shot.exposed(&phase.guard).iter().map(|token| self.lock(phase, shot, token)));
        }
        uses
    }
}

/// `phase` after each way to pay for `effect`. A ready token is exhausted, and an exhausted one is discarded.
fn paid_for(effect: &Effect, phase: AttackPhase) -> Vec<AttackPhase> {
    let Some((price, tokens)) = effect.token.zip(phase.own_tokens) else { return vec![phase] };
    let spending = |token: DefenceToken| {
        let rest = tokens.without(token);
        let left = if token.wear == Wear::Ready { rest.with(token.worn(Wear::Exhausted)) } else { rest };
        AttackPhase { own_tokens: Some(left), ..phase }
    };
    let (allowed, _) = tokens.split(|token| price.allows(token));
    // Contain does nothing against return fire, so no other token can be cheaper.
    let (spare, _) = allowed.split(|token| token.kind == TokenKind::Contain && phase.firer == Side::Attacker);
    (if spare.is_empty() { allowed } else { spare }).iter().map(spending).collect()
}
