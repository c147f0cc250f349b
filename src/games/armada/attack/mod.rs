//! One attack, as its words describe it.

mod effect;
mod gather;
mod muster;

use self::effect::{Effect, general_effect, which};
use self::muster::Setting;
use super::Edition;
use super::cards::{ADD_FROM_POOL, AttackRule, BOMBER_COMMAND, Card, CriticalEffect, Does, When};
use super::dice::{ANY_DIE, Colour, Op, Which, set};
use super::target::Target;
use super::units::{Battery, Size};
use super::words::{AttackWord, Range};
use crate::line::{Cause, ParsedAttack, Refusal};
use crate::play::Pool;
use crate::report::number::listed;

/// With all that effects can add.
const MOST_DICE: u32 = 150;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Attacker {
    Ship,
    Squadron,
    Bomber,
}

#[derive(Debug)]
pub struct Attack {
    pub repeat: u32,
    pub attacker: Attacker,
    pub size: Option<Size>,
    pub range: Range,
    /// Whether the range was typed, and so can rule a card out.
    pub range_is_stated: bool,
    pub unrolled: Battery,
    pub shown: Pool,
    pub is_obstructed: bool,
    pub habits: Vec<Which>,
    pub effects: Vec<Effect>,
    pub criticals: Vec<(&'static str, Option<Colour>, CriticalEffect)>,
    pub rules: Vec<AttackRule>,
    /// What its unit costs, if that is named.
    pub unit_points: Option<u32>,
    pub cards: Vec<&'static Card>,
    pub reading: String,
}

impl Attack {
    pub fn read(
        parsed: &ParsedAttack<AttackWord>,
        target: &Target,
        edition: Edition,
        notes: &mut Vec<String>,
    ) -> Result<Self, Refusal> {
        let (mut attack, setting) = Self::muster(parsed, target, edition, notes)?;
        let mut names = Vec::new();
        let mut cards: Vec<&Card> = Vec::new();
        let mut adept = setting.keyword("adept");
        for item in &parsed.items {
            let name = match item.meaning {
                AttackWord::Card(card) => {
                    let stacks = card.name == BOMBER_COMMAND && edition == Edition::First;
                    if cards.iter().any(|other| other.name == card.name) && !stacks {
                        let fix =
                            if card.name == BOMBER_COMMAND { "It stacks only in `armada 1.0`." } else { "Keep one." };
                        return Err(item.refuse(Cause::Impossible, "is there twice, and does not stack.", fix));
                    }
                    cards.push(card);
                    if !attack.equip(card, &setting, target) {
                        notes.push(format!("{} does not apply to this attack.", card.name));
                        continue;
                    }
                    card.name.to_owned()
                }
                AttackWord::Adept => {
                    adept = adept.saturating_add(item.count(1..=9)? as u8);
                    continue;
                }
                AttackWord::Ai => {
                    let own = setting.keyword(if target.is_squadron { "ai-anti-squadron" } else { "ai-battery" });
                    let count = if setting.unit.is_some() && item.numbers().next().is_none() {
                        own.into()
                    } else {
                        item.count(1..=4)?
                    };
                    if count == 0 {
                        notes.push("AI does not apply to this attack.".to_owned());
                        continue;
                    }
                    (0..count).for_each(|_| attack.effects.push(Effect::for_one_colour("AI", ADD_FROM_POOL)));
                    "AI".to_owned()
                }
                AttackWord::Habit => {
                    attack.habits.push(which(item));
                    item.spelled.clone()
                }
                _ => {
                    let Some(ops) = general_effect(item)? else { continue };
                    attack.effects.push(Effect { name: item.spelled.clone(), ways: vec![ops] });
                    item.spelled.clone()
                }
            };
            names.push(name);
        }

        if adept > 0 {
            attack.effects.push(Effect { name: "Adept".to_owned(), ways: vec![vec![Op::Reroll(adept, ANY_DIE)]] });
            names.push(format!("Adept {adept}"));
        }
        if setting.keyword("swarm") > 0 && target.is_squadron && !cards.iter().any(|card| card.name == "Swarm") {
            notes.push("Add `swarm` if the target is engaged with another squadron.".to_owned());
        }
        attack.cards = cards;
        attack.gather(parsed, &setting, notes)?;
        attack.describe(&setting, target, names);
        Ok(attack)
    }

    /// Says whether any of the card applies.
    fn equip(&mut self, card: &'static Card, setting: &Setting, target: &Target) -> bool {
        // A card that does more against a squadron does it only if the target is one.
        let holds = |when: &When| match when {
            When::VsSquadron if card.clauses.len() > 1 => target.is_squadron,
            _ => setting.allows(when, target),
        };
        let clauses: Vec<_> = card.clauses.iter().filter(|(when, _)| when.iter().all(holds)).collect();
        for (_, does) in &clauses {
            match *does {
                Does::Modify(ops) => self.effects.push(Effect { name: card.name.to_owned(), ways: vec![ops.to_vec()] }),
                Does::ForOneColour(ops) => self.effects.push(Effect::for_one_colour(card.name, ops)),
                Does::Battery(count, colour) => self.unrolled[colour as usize] += count,
                Does::Critical(colour, effect) => self.criticals.push((card.name, colour, effect)),
                Does::Rule(rule) => self.rules.push(rule),
            }
        }
        !clauses.is_empty()
    }

    fn describe(&mut self, setting: &Setting, target: &Target, names: Vec<String>) {
        let who = match (setting.unit, setting.zone.filter(|_| !target.is_squadron)) {
            (Some(unit), Some(zone)) => format!("the {}'s {}", unit.name, zone.name()),
            (Some(unit), None) => format!("the {}", unit.name),
            (None, _) => ["a ship", "a squadron", "a bomber"][self.attacker as usize].to_owned(),
        };
        let unrolled = Colour::EACH.into_iter().zip(self.unrolled).filter(|(_, count)| *count > 0);
        let unrolled = listed(unrolled.map(|(colour, count)| format!("{count} {}", colour.name())));
        let shown = listed(self.shown.iter().map(|(face, count)| set().counted(face, count)));
        let dice = match (unrolled.is_empty(), shown.is_empty()) {
            (true, true) => "has no dice".to_owned(),
            (false, true) => format!("rolls {unrolled}"),
            (true, false) => format!("has rolled {shown}"),
            (false, false) => format!("has rolled {shown} and rolls {unrolled}"),
        };
        self.reading = format!("{who} {dice}");
        if self.attacker == Attacker::Ship {
            self.reading += &format!(" at {} range", self.range.name());
        }
        self.reading += if self.is_obstructed { ", obstructed" } else { "" };
        self.reading.extend((!names.is_empty()).then(|| format!(", with {}", listed(names))));
        self.reading.extend((self.repeat > 1).then(|| format!(", {} times", self.repeat)));
    }

    pub fn has(&self, rule: AttackRule) -> bool {
        self.rules.contains(&rule)
    }

    pub fn drops_a_die(&self) -> bool {
        self.is_obstructed && !self.has(AttackRule::IgnoresObstruction) && self.unrolled != [0; 3]
    }

    /// How many dice are left to roll after obstruction.
    pub fn dice_rolled(&self) -> u8 {
        self.unrolled.iter().sum::<u8>() - u8::from(self.drops_a_die())
    }

    pub fn pool(&self) -> Pool {
        Colour::EACH
            .into_iter()
            .zip(self.unrolled)
            .fold(self.shown, |pool, (colour, n)| pool.with(colour.unrolled(), n))
    }
}

fn too_many_dice(parsed: &ParsedAttack<AttackWord>) -> Refusal {
    Cause::PastLimit.at(parsed.span, "This attack has too many dice.", format!("Use at most {MOST_DICE}."))
}
