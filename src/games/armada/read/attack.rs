//! One attack, as its words describe it.

use super::attacker::AttackerSheet;
use super::effect::{general_effect, which};
use super::ships::Activation;
use super::target::TargetSheet;
use crate::games::armada::data::cards::{ADD_FROM_POOL, Card, Does, Edition, Oddity, When};
use crate::games::armada::data::defences::Defence;
use crate::games::armada::data::dice::{ANY_DIE, Op};
use crate::games::armada::data::supplies::Supplies;
use crate::games::armada::data::units::Zone;
use crate::games::armada::rules::{Attack, Critical, DamageRule, Effect, SpentRule, Target};
use crate::games::armada::words::AttackWord;
use crate::line::{Abilities, AttackWords, Item, Refusal};

/// Of a card that stacks.
const MOST_COPIES: u8 = 6;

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
                    for _ in 0..item.number(0..=MOST_COPIES)? {
                        cards.add_unless(item, card, repeats).map_err(hint)?;
                        if self.equip(card, &attacker, (target, said)) {
                            names.push(card.name.to_owned());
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

        if adept > 0 {
            self.effects.push(Effect::new("Adept", &[Op::Reroll(adept, ANY_DIE)]));
            names.push(format!("Adept {adept}"));
        }
        let can_swarm = attacker.keyword("swarm") > 0 && target.is_squadron;
        let lacks_swarm = can_swarm && !cards.values().any(|card| card.is(Oddity::IsSwarm));
        self.damage.less += u16::from(target.cards.has(Defence::BrightHope) && said.zone != Some(Zone::Rear));
        self.gather(words, &mut attacker, notes)?;
        let sheet = AttackSheet {
            attacker,
            cards: cards.values().collect(),
            names,
            is_obstructed: self.is_obstructed,
            lacks_swarm,
        };
        self.is_obstructed = self.drops_a_die();
        Ok((self, sheet))
    }

    /// Says whether any of the card applies.
    fn equip(&mut self, card: &'static Card, attacker: &AttackerSheet, (target, said): (&Target, TargetSheet)) -> bool {
        // A card that does more against a squadron does it only if the target is one.
        let holds = |when: &When| match when {
            When::VsSquadron if card.deeds().count() > 1 => target.is_squadron,
            _ => attacker.allows(when, target, said),
        };
        let applies = |(when, does): &&(&[When], Does)| when.iter().all(holds) && attacker.permits(*does);
        let (name, clauses) = (card.name, Vec::from_iter(card.deeds().filter(applies)));
        for &&(when, does) in &clauses {
            let supply = Supplies::used_by(card, when);
            match does {
                Does::Modify(ops) => self.effects.push(Effect { supply, ..Effect::new(name, ops) }),
                Does::ForOneColour(ops) => self.effects.push(Effect { supply, ..Effect::for_one_colour(name, ops) }),
                Does::Battery(count, colour) => self.unrolled[colour as usize] += count,
                Does::Critical(colour, effect) => self.criticals.push(Critical { name, colour, effect, supply }),
                Does::Rule(rule) => {
                    self.rules.push(rule);
                    self.spent_rules.push(SpentRule { name, rule, supply });
                }
                Does::Oddity(_) => {}
            }
        }
        !clauses.is_empty()
    }
}
