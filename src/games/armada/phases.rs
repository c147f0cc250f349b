//! One attack's dice, from gathering them to the defender's last touch.

use super::attack::{Attack, Attacker};
use super::battle::{Battle, Standing};
use super::cards::{AttackRule, Defence};
use super::dice::{ANY_DIE, Colour, Op, Symbol, Which, acts};
use super::goal::CRIT;
use super::tokens::{Allowance, Guard, Spend, Token, TokenKind, Tokens, Wear};
use super::words::Range;
use super::{Edition, Line};
use crate::play::{ANY, Act, Chooser, Fate, Side, Turn, Use};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Step {
    Obstruct,
    Swap,
    Thermal,
    Roll,
    Name,
    Habit(usize),
    Modify,
    Count,
    Lock,
    /// A greedy defender's tokens.
    Reflex,
    Defend,
    Done,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Phase {
    /// Its place in the line.
    pub attack: usize,
    step: Step,
    /// The attacker's effects that have been used, one to a bit.
    used: u32,
    pub guard: Guard,
    /// Those that no tally will count.
    pub accuracies: u16,
    pub is_scattered: bool,
}

/// The bit of `Phase::used` for spending the defender's token.
const TOKEN_SPENT: u32 = 1 << 31;
const ACCURACY: Which = ANY_DIE.showing(&[Symbol::Accuracy]);

impl Phase {
    pub fn is_roll(&self) -> bool {
        self.step == Step::Roll
    }

    fn at(self, step: Step) -> Self {
        Self { step, used: 0, ..self }
    }

    fn guarded(self, guard: Guard) -> Self {
        Self { guard, ..self }
    }
}

impl Line {
    /// What evade may do against `attack`, and whether that discards the token.
    pub fn evasions(&self, attack: &Attack) -> Vec<(Op, bool)> {
        let (target, is_revised) = (&self.target, self.edition == Edition::Revised);
        let mothma = target.cards.has(Defence::Mothma);
        let [cancel, reroll]: [fn(u8, Which) -> Op; 2] = [Op::Cancel, Op::Reroll];
        let ways = match attack.range {
            Range::Extreme => vec![(cancel, 2)],
            Range::Long => vec![(cancel, 1)],
            Range::Medium if mothma => vec![(cancel, 1), (reroll, 1)],
            Range::Medium => vec![(reroll, 1)],
            Range::Close => vec![(reroll, u8::from(is_revised) + u8::from(mothma))],
        };
        let more = u8::from(target.cards.has(Defence::Foresight));
        let ways = ways.into_iter().filter(|(_, dice)| *dice > 0);
        let plain = ways.clone().map(|(op, dice)| (op(dice + more, ANY_DIE), false));
        let larger = ways.filter(|_| self.outsizes(attack)).map(|(op, dice)| (op(dice + more + 1, ANY_DIE), true));
        plain.chain(larger).collect()
    }

    /// Whether the target may discard evade for one more die.
    pub fn outsizes(&self, attack: &Attack) -> bool {
        let is_larger = attack.size.zip(self.target.size).is_some_and(|(ours, theirs)| ours > theirs);
        self.edition == Edition::Revised && attack.attacker == Attacker::Ship && (is_larger || self.target.is_smaller)
    }

    /// The defender's cards that cancel or reroll dice of `attack`.
    pub fn interferences(&self, attack: &Attack) -> impl Iterator<Item = (Defence, Op)> {
        let is_close = attack.range == Range::Close || !attack.range_is_stated;
        let all = [
            (Defence::IonCannons, Op::Reroll(1, ANY_DIE), is_close),
            (Defence::Dodge, Op::Reroll(self.target.dodge, ANY_DIE), attack.attacker != Attacker::Ship),
            (Defence::Lando, Op::Reroll(ANY, ANY_DIE), true),
            (Defence::Brunson, Op::Cancel(1, ANY_DIE), true),
            (Defence::Admonition, Op::Cancel(1, ANY_DIE), true),
        ];
        all.into_iter()
            .filter(|(card, _, applies)| *applies && self.target.cards.has(*card))
            .map(|(card, op, _)| (card, op))
    }

    /// Whether the defender can cancel or reroll single dice of `attack`.
    pub fn disturbs(&self, attack: &Attack) -> bool {
        self.target.has(TokenKind::Evade) || self.interferences(attack).next().is_some()
    }
}

impl Battle {
    pub fn opening(&self, standing: &Standing) -> Phase {
        let (line, attack) = (&self.line, self.attack(standing));
        let is_of_use = |token: Token| match token.kind {
            _ if line.target.is_stopped || (token.wear == Wear::Exhausted && !line.discards()) => false,
            TokenKind::Redirect => line.target.is_greedy || line.target.shields.others != [0; 3],
            TokenKind::Contain => line.aim.sights & CRIT != 0,
            kind => kind != TokenKind::Salvo,
        };
        let (open, idle) = standing.tokens.split(is_of_use);
        let typed_locked = if standing.attack == 0 { line.target.locked } else { Tokens::default() };
        let (locked, also_idle) = typed_locked.split(is_of_use);
        let limit = |rule, most: u8| if attack.has(rule) { most } else { TokenKind::EACH.len() as u8 };
        let allowance = Allowance {
            tokens: limit(AttackRule::OneToken, 1),
            exhausted: limit(AttackRule::OneExhaustedToken, 1).min(limit(AttackRule::NoExhaustedToken, 0)),
        };
        let cards = line.target.cards.renewed(standing.cards);
        let guard = Guard { open, locked, idle: idle.and(also_idle), cards, allowance, spent: 0, owes_token: false };
        let attack = self.attacks[standing.attack];
        Phase { attack, step: Step::Obstruct, used: 0, guard, accuracies: 0, is_scattered: false }
    }

    pub fn turn_in(&self, phase: Phase) -> Option<Turn<Phase>> {
        let (attack, guard) = (&self.line.attacks[phase.attack], phase.guard);
        let unrolled = |fate: fn(Colour) -> Fate| Colour::EACH.map(|colour| (colour.unrolled(), fate(colour)));
        let optional = |side, pass: &str, then: Step, uses: Vec<Use<Phase>>| {
            Turn::of(side, std::iter::once(Use::free(pass, Vec::new(), phase.at(then))).chain(uses).collect())
        };
        Some(match phase.step {
            Step::Obstruct if attack.drops_a_die() => {
                let drop = vec![Act::pick(1..=1, unrolled(|_| Fate::Cancelled))];
                Turn::of(Side::Attacker, vec![Use::named("obstruction", drop, phase.at(Step::Swap))])
            }
            Step::Obstruct => Turn::skip(phase.at(Step::Swap)),
            Step::Swap if attack.has(AttackRule::SwapsDice) => {
                let faces = Colour::EACH.map(Colour::unrolled);
                let swaps = faces.iter().flat_map(|&from| faces.map(|to| (from, Fate::Shows(to))));
                let swap = Act::pick(1..=2, swaps.filter(|(from, to)| Fate::Shows(*from) != *to));
                let sato = Use::named("Commander Sato", vec![swap], phase.at(Step::Thermal));
                optional(Side::Attacker, "swap no dice", Step::Thermal, vec![sato])
            }
            Step::Swap => Turn::skip(phase.at(Step::Thermal)),
            Step::Thermal => {
                let half = attack.dice_rolled() / 2;
                let spends =
                    guard.spends(TokenKind::Brace, false).filter(|_| half > 0 && guard.cards.has(Defence::Thermal));
                let uses = spends.map(|(spend, guard)| {
                    let remove = vec![Act::pick(half..=half, unrolled(|_| Fate::Cancelled))];
                    let name = format!("{}, {}", Defence::Thermal.name(), spend.words());
                    Use::named(name, remove, phase.at(Step::Roll).guarded(guard))
                });
                optional(Side::Defender, "let all the dice be rolled", Step::Roll, uses.collect())
            }
            Step::Roll => {
                let roll = Act::Every(unrolled(|colour| Fate::Rolled(colour.kind())).into());
                Turn::forced(Use::free("", vec![roll], phase.at(Step::Name)))
            }
            Step::Name => {
                let can_name = attack.has(AttackRule::NamesToken) && self.line.discards();
                let uses = guard.open.iter().filter(|token| can_name && token.wear == Wear::Ready).map(|token| {
                    let open = guard.open.without(token).with(token.worn(Wear::Named));
                    let next = phase.at(Step::Habit(0)).guarded(Guard { open, ..guard });
                    Use {
                        words: format!("name {} (Intel Officer)", token.name()),
                        ..Use::named("Intel Officer", Vec::new(), next)
                    }
                });
                optional(Side::Attacker, "name no token", Step::Habit(0), uses.collect())
            }
            Step::Habit(place) => match attack.habits.get(place) {
                Some(&which) => {
                    let reroll = acts(&[Op::RerollEvery(which)]);
                    Turn::forced(Use::free("{} (habit)", reroll, phase.at(Step::Habit(place + 1))))
                }
                None => Turn::skip(phase.at(Step::Modify)),
            },
            Step::Modify => optional(Side::Attacker, "keep the dice", Step::Count, self.modifications(phase, attack)),
            Step::Count if self.line.disturbs(attack) => {
                let uses = (0..=self.accuracy_cap(attack) - phase.accuracies).rev().map(|count| {
                    let need = Act::need(count as u8..=ANY, ACCURACY.faces().map(|face| face.2));
                    Use::free("", vec![need], Phase { accuracies: phase.accuracies + count, ..phase.at(Step::Lock) })
                });
                Turn { chooser: Chooser::Habit, uses: uses.collect() }
            }
            Step::Count => Turn::skip(phase.at(Step::Lock)),
            Step::Lock if self.line.target.is_greedy => {
                let order =
                    [TokenKind::Scatter, TokenKind::Brace, TokenKind::Redirect, TokenKind::Evade, TokenKind::Contain];
                let first = order.into_iter().flat_map(|kind| guard.open.of_kind(kind)).next();
                let lock = first.map(|token| self.lock(phase, attack, token));
                let uses = lock.into_iter().chain([Use::free("", Vec::new(), phase.at(Step::Reflex))]);
                Turn { chooser: Chooser::Habit, uses: uses.collect() }
            }
            Step::Lock => {
                let locks = guard.open.iter().map(|token| self.lock(phase, attack, token));
                optional(Side::Attacker, "lock nothing more", Step::Defend, locks.collect())
            }
            Step::Reflex => self.reflex(phase, attack),
            Step::Defend => optional(Side::Defender, "leave the dice alone", Step::Done, self.defences(phase, attack)),
            Step::Done => return None,
        })
    }

    /// The phase once an accuracy has left the pool for the attacker's use.
    fn counting_one(&self, phase: Phase, attack: &Attack) -> Phase {
        let is_counted = phase.step == Step::Lock && self.line.disturbs(attack);
        Phase { accuracies: (phase.accuracies + u16::from(!is_counted)).min(self.accuracy_cap(attack)), ..phase }
    }

    fn lock(&self, phase: Phase, attack: &Attack, token: Token) -> Use<Phase> {
        let next = self.counting_one(phase, attack).guarded(phase.guard.lock(token));
        Use::free(&format!("{{}} to lock {}", token.name()), acts(&[Op::Spend(ACCURACY)]), next)
    }

    fn modifications(&self, phase: Phase, attack: &Attack) -> Vec<Use<Phase>> {
        let unused = || attack.effects.iter().enumerate().filter(|(place, _)| phase.used >> place & 1 == 0);
        let mut uses = Vec::new();
        // Of equal effects only the first is offered.
        for (place, effect) in unused().filter(|&(place, effect)| unused().all(|(p, e)| p >= place || e != effect)) {
            let next = Phase { used: phase.used | 1 << place, ..phase };
            uses.extend(effect.ways.iter().map(|way| Use::named(&effect.name, acts(way), next)));
        }
        if attack.has(AttackRule::SpendsDefendersToken) && phase.used & TOKEN_SPENT == 0 {
            uses.extend(phase.guard.open.iter().map(|token| {
                let next = Phase { used: phase.used | TOKEN_SPENT, ..self.counting_one(phase, attack) };
                let sloane =
                    Use::named("Admiral Sloane", acts(&[Op::Spend(ACCURACY)]), next.guarded(phase.guard.waste(token)));
                Use { words: format!("{{}} to spend their {} (Admiral Sloane)", token.name()), ..sloane }
            }));
        }
        // Locking can wait until the dice are final, unless a reroll would take the accuracies with it.
        let takes_all =
            unused().flat_map(|(_, effect)| effect.ways.concat()).any(|op| matches!(op, Op::RerollEvery(_)));
        if takes_all && !self.line.target.is_greedy {
            uses.extend(phase.guard.open.iter().map(|token| self.lock(phase, attack, token)));
        }
        uses
    }

    /// Scatter or contain, which need no choice of dice.
    fn block(&self, phase: Phase, attack: &Attack, (spend, guard): (Spend, Guard)) -> Use<Phase> {
        let is_scatter = spend.token.kind == TokenKind::Scatter;
        let matters = |symbol| if is_scatter { self.worth(attack, symbol).0 > 0 } else { self.worth(attack, symbol).1 };
        let need = Act::need(1..=ANY, ANY_DIE.faces().filter(|face| matters(face.1)).map(|face| face.2));
        let next = if is_scatter { Phase { is_scattered: true, ..phase.at(Step::Done) } } else { phase };
        Use { words: format!("spend {}", spend.words()), ..Use::named(spend.words(), vec![need], next.guarded(guard)) }
    }

    fn defences(&self, phase: Phase, attack: &Attack) -> Vec<Use<Phase>> {
        let (guard, mut uses) = (phase.guard, Vec::new());
        if !self.line.target.is_greedy {
            for (op, discarding) in self.line.evasions(attack) {
                uses.extend(guard.spends(TokenKind::Evade, discarding).map(|(spend, guard)| {
                    let name = format!("{}{}", spend.words(), if discarding { ", discarded" } else { "" });
                    Use::named(name, acts(&[op]), phase.guarded(guard))
                }));
            }
            let blocks =
                [TokenKind::Scatter, TokenKind::Contain].into_iter().flat_map(|kind| guard.spends(kind, false));
            uses.extend(blocks.map(|spent| self.block(phase, attack, spent)));
        }
        for (card, op) in self.line.interferences(attack).filter(|(card, _)| guard.cards.has(*card)) {
            let owes_token = guard.owes_token || card == Defence::Admonition;
            if !owes_token || !guard.owned().is_empty() {
                uses.push(Use::named(
                    card.name(),
                    acts(&[op]),
                    phase.guarded(Guard { owes_token, ..guard.using(card) }),
                ));
            }
        }
        uses
    }

    /// Spends scatter, evade and contain whenever they save something.
    fn reflex(&self, phase: Phase, attack: &Attack) -> Turn<Phase> {
        let first = |kind| phase.guard.spends(kind, false).next();
        let mut uses = Vec::from_iter(first(TokenKind::Scatter).map(|spent| self.block(phase, attack, spent)));
        if let (Some((spend, guard)), Some(&(op, _))) = (first(TokenKind::Evade), self.line.evasions(attack).first()) {
            // In eighths of a damage.
            let saved = |(colour, symbol, _): &(Colour, Symbol, _)| {
                let again: u16 = colour.sides().iter().map(|&side| self.worth(attack, side).0).sum();
                (8 * self.worth(attack, *symbol).0).saturating_sub(if matches!(op, Op::Reroll(..)) { again } else { 0 })
            };
            let mut faces: Vec<_> = ANY_DIE.faces().filter(|face| saved(face) > 0).collect();
            faces.sort_by_key(|face| std::cmp::Reverse(saved(face)));
            let act = match op {
                Op::Reroll(most, _) => {
                    Act::pick(1..=most, faces.iter().map(|face| (face.2, Fate::Rolled(face.0.kind()))))
                }
                Op::Cancel(most, _) => Act::pick(1..=most, faces.iter().map(|face| (face.2, Fate::Cancelled))),
                _ => unreachable!("evade rerolls or cancels"),
            };
            uses.push(Use::named(spend.words(), vec![act], phase.guarded(guard)));
        }
        uses.extend(first(TokenKind::Contain).map(|spent| self.block(phase, attack, spent)));
        uses.push(Use::free("", Vec::new(), phase.at(Step::Defend)));
        Turn { chooser: Chooser::Habit, uses }
    }
}
