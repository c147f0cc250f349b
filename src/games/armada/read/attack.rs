//! One attack, as its words describe it.

use super::attacker::AttackerSheet;
use super::effect::{general_effect, which};
use super::printed;
use super::ships::Activation;
use super::target::TargetSheet;
use crate::games::armada::data::cards::{ADD_FROM_POOL, AttackRule, Card, Does, Edition, Oddity, OwnToken, When};
use crate::games::armada::data::defences::Defence;
use crate::games::armada::data::dice::{ANY_DIE, Op};
use crate::games::armada::data::supplies::Supplies;
use crate::games::armada::data::units::Zone;
use crate::games::armada::rules::{Attack, Attacker, Critical, DamageRule, Effect, SpentRule, Target};
use crate::games::armada::words::AttackWord;
use crate::line::{Abilities, AttackWords, Item, Refusal};

/// Of a card that stacks.
const MOST_COPIES: u8 = 6;
const MOST_SCALE: u8 = 9;

/// What the words say of an attack beyond its numbers.
pub struct AttackSheet {
    pub attacker: AttackerSheet,
    pub cards: Vec<&'static Card>,
    /// The cards and effects that apply.
    pub names: Vec<String>,
    pub is_obstructed: bool,
    /// Whether its squadron has Swarm, which the line does not use.
    pub lacks_swarm: bool,
}

const MOST_ADDED_DAMAGE: u16 = 20;

impl DamageRule {
    fn add(&mut self, item: &Item<AttackWord>) -> Result<(), Refusal> {
        match item.meaning {
            AttackWord::MinimumDamage => self.limits.raise(item)?,
            AttackWord::MaximumDamage => self.limits.lower(item)?,
            AttackWord::MoreDamage => self.more += item.number(1..=MOST_ADDED_DAMAGE)?,
            _ => self.less += item.number(1..=MOST_ADDED_DAMAGE)?,
        }
        Ok(())
    }
}

impl Attack {
    pub fn read(
        words: &AttackWords<AttackWord>,
        (target, said): (&Target, TargetSheet),
        setting: (Edition, Activation),
        notes: &mut Vec<String>,
    ) -> Result<(Self, AttackSheet), Refusal> {
        let (attack, attacker) = Self::of_attacker(words, target, setting, notes)?;
        let (attack, sheet) = attack.armed(words, attacker, (target, said), notes)?;
        if sheet.lacks_swarm {
            notes.push("Add `swarm` if the target is engaged with another squadron.".to_owned());
        }
        Ok((attack, sheet))
    }

    /// With the cards and effects of `words`, and only the dice that reach.
    pub(super) fn armed(
        mut self,
        words: &AttackWords<AttackWord>,
        mut attacker: AttackerSheet,
        (target, said): (&Target, TargetSheet),
        notes: &mut Vec<String>,
    ) -> Result<(Self, AttackSheet), Refusal> {
        let (mut names, mut cards) = (Vec::new(), Abilities::<&'static Card>::default());
        let mut adept = attacker.keyword("adept");
        for item in &words.items {
            match item.meaning {
                AttackWord::Card(card) => {
                    let may_stack = card.is(Oddity::StacksInFirstPrinting);
                    let repeats = |other: &'static Card| {
                        std::ptr::eq(card, other) && !(may_stack && attacker.edition == Edition::First)
                    };
                    let hint = |refusal: Refusal| {
                        if may_stack { refusal.or_else("use `armada 1.0`, where it does") } else { refusal }
                    };
                    let (copies, times) = copies_and_scale(card, item)?;
                    for _ in 0..copies {
                        cards.add_unless(item, card, repeats).map_err(hint)?;
                        if self.equip((card, times), &attacker, (target, said)) {
                            names.push(if times > 1 {
                                format!("{} x{times}", card.name)
                            } else {
                                card.name.to_owned()
                            });
                        }
                    }
                }
                AttackWord::Adept => adept = adept.saturating_add(item.number(1..=9)?),
                AttackWord::Ai => {
                    let own = attacker.keyword(if target.is_squadron { "ai-anti-squadron" } else { "ai-battery" });
                    let is_own = attacker.unit.is_some() && item.numbers().next().is_none();
                    let count = if is_own { own } else { item.number(1..=4)? };
                    self.effects.extend(vec![Effect::for_one_colour("AI", ADD_FROM_POOL); count.into()]);
                    if count > 0 {
                        names.push("AI".to_owned());
                    }
                }
                AttackWord::ExtraDice => {
                    let count = item.number(1..=4)?;
                    self.effects.extend(vec![Effect::for_one_colour(&item.spelled, ADD_FROM_POOL); count]);
                    names.push(item.spelled.clone());
                }
                AttackWord::FewerDice => names.push(item.spelled.clone()),
                AttackWord::MoreDamage
                | AttackWord::LessDamage
                | AttackWord::MinimumDamage
                | AttackWord::MaximumDamage => {
                    self.damage.add(item)?;
                    names.push(item.spelled.clone());
                }
                AttackWord::Habit => {
                    self.habits.push(which(item));
                    names.push(item.spelled.clone());
                }
                _ => {
                    let Some(ops) = general_effect(item)? else { continue };
                    self.effects.push(Effect::new(&item.spelled, &ops));
                    names.push(item.spelled.clone());
                }
            }
        }

        let cards = Vec::from_iter(cards.values());
        for card in printed::standing_cards(attacker.unit, &cards) {
            if self.equip((card, 1), &attacker, (target, said)) {
                names.push(card.name.to_owned());
            }
        }
        notes.extend(printed::left_out(&attacker, &cards, (target, said)));
        self.settle_obstruction(&mut attacker, target);
        if adept > 0 {
            self.effects.push(Effect::new("Adept", &[Op::Reroll(adept, ANY_DIE)]));
            names.push(format!("Adept {adept}"));
        }
        let can_swarm = attacker.keyword("swarm") > 0 && target.is_squadron;
        let lacks_swarm = can_swarm && !cards.iter().any(|card| card.is(Oddity::IsSwarm));
        self.damage.less += u16::from(target.cards.has(Defence::BrightHope) && said.zone != Some(Zone::Rear));
        self.gather(words, &mut attacker, notes)?;
        let sheet = AttackSheet { attacker, cards, names, is_obstructed: self.is_obstructed, lacks_swarm };
        self.is_obstructed = self.drops_a_die();
        Ok((self, sheet))
    }

    /// Says whether any of the card applies. `times` is the number that is typed with it.
    fn equip(
        &mut self,
        (card, times): (&'static Card, u8),
        attacker: &AttackerSheet,
        (target, said): (&Target, TargetSheet),
    ) -> bool {
        let (name, clauses) = (card.name, Vec::from_iter(attacker.clauses_of(card, (target, said))));
        let token = [OwnToken::Any, OwnToken::Evade].into_iter().find(|&token| card.is(Oddity::Spends(token)));
        for &&(when, does) in &clauses {
            let supply = Supplies::used_by(card, when);
            let needs_shield = match when.last() {
                Some(When::Bare) => Some(false),
                _ if card.is(Oddity::IsBomber) && said.unit.is_some() => Some(false),
                Some(When::Shielded) if said.gives_shields => Some(true),
                _ => None,
            };
            let mut add = |effect: Effect| self.effects.push(Effect { supply, needs_shield, token, ..effect });
            match does {
                Does::Modify(ops) => add(Effect::new(name, ops)),
                Does::ForOneColour(ops) => add(Effect::for_one_colour(name, ops)),
                Does::Scaled(op) => add(Effect::new(name, &[op.scaled(times)])),
                Does::Battery(count, colour) => self.unrolled[colour as usize] += count,
                Does::Armament(change) => self.unrolled = change(self.unrolled),
                Does::Critical(colour, effect) => self.criticals.push(Critical { name, colour, effect, supply }),
                Does::Rule(rule) => {
                    self.rules.push(rule);
                    self.spent_rules.push(SpentRule { name, rule, supply });
                }
                Does::Oddity(_) => {}
            }
        }
        if !clauses.is_empty() && clauses.iter().all(|(when, _)| Supplies::used_by(card, when) != Supplies::NONE) {
            self.spendable.0.push(card);
        }
        !clauses.is_empty()
    }

    /// Applies the cards that bring obstruction, or that feed on it.
    fn settle_obstruction(&mut self, attacker: &mut AttackerSheet, target: &Target) {
        let is_jammed = self.has(AttackRule::Jammed) || target.cards.has(Defence::Jamming);
        if is_jammed && target.is_squadron && self.attacker != Attacker::Ship {
            (self.is_obstructed, attacker.is_obstructed) = (true, true);
        }
        self.is_hampered =
            self.is_obstructed && !self.has(AttackRule::IgnoresObstruction) && target.cards.has(Defence::Dfs);
    }
}

/// How many copies of `card` its word stands for, and the number by which each is scaled.
fn copies_and_scale(card: &Card, item: &Item<AttackWord>) -> Result<(u8, u8), Refusal> {
    if card.deeds().any(|(_, does)| matches!(does, Does::Scaled(_))) {
        return Ok((1, item.number(1..=if card.is(Oddity::AtMostTwo) { 2 } else { MOST_SCALE })?));
    }
    Ok((item.number(0..=MOST_COPIES)?, 1))
}
