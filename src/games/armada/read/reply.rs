//! The fire that answers an attack, and the attacker as its target.

use super::attack::AttackSheet;
use super::attacker::{AttackerSheet, Fire};
use super::ships::Activation;
use super::target::TargetSheet;
use crate::engine::Cosmetic;
use crate::games::armada::data::cards::{AttackRule, Edition};
use crate::games::armada::data::dice::Colour;
use crate::games::armada::data::tokens::TokenKind;
use crate::games::armada::data::units::{Battery, Class, Zone};
use crate::games::armada::rules::{Attack, Attacker, Reply, ReplyKind, ReturnFire, Target};
use crate::games::armada::words::{AttackWord, TargetWord};
use crate::line::{AttackWords, Item, Refusal, Span, missing};

/// The target as one that fires back.
pub struct Gunner<'a> {
    target: &'a Target,
    said: TargetSheet,
    /// Its cards and general words, as an attack's.
    words: AttackWords<AttackWord>,
    edition: Edition,
}

/// What the words say of a reply beyond its numbers.
pub struct ReplySheet {
    pub fire: AttackSheet,
    /// The attacker with all that was typed, whether or not it matters.
    pub attacker: Target,
    pub said: TargetSheet,
}

impl<'a> Gunner<'a> {
    pub fn read(
        items: &[Item<TargetWord>],
        span: Span,
        (target, said): (&'a Target, TargetSheet),
        edition: Edition,
    ) -> Result<Self, Refusal> {
        let is_named_ship = said.unit.is_some_and(|(unit, _)| unit.size().is_some());
        if target.has(TokenKind::Salvo) && !target.is_squadron && said.salvo.is_none() && !is_named_ship {
            return Err(missing(span, "The salvo", "dice", "salvo 2 red 1 blue").or_else("name the target"));
        }
        let as_attacks = |item: &Item<TargetWord>| match item.meaning {
            TargetWord::Their(word) => Some(item.meaning_instead(word)),
            TargetWord::Title(card) => Some(item.meaning_instead(AttackWord::Card(card))),
            _ => None,
        };
        let items = items.iter().filter_map(as_attacks).collect();
        let words = AttackWords { repeat: 1, is_joined: false, name: None, span, items };
        Ok(Self { target, said, words, edition })
    }

    /// How it can answer `attack`, and with which dice.
    fn weapon(&self, attack: &Attack, fire: Fire) -> Option<(ReplyKind, Battery)> {
        if !attack.has_dice() || fire == Fire::Ignition {
            return None;
        }
        if self.said.counter > 0 && attack.invites_counter(fire) {
            return Some((ReplyKind::Counter, [0, self.said.counter, 0]));
        }
        let can_spend = self.target.has(TokenKind::Salvo) && !self.target.is_stopped;
        if self.target.is_squadron || !can_spend || fire == Fire::Counter {
            return None;
        }
        Some((ReplyKind::Salvo, self.said.return_fire(attack.attacker).salvo))
    }

    /// Its answer to `attack`, whose maker the `own` words describe.
    pub fn reply(
        &self,
        (attack, sheet): (&Attack, &AttackSheet),
        own: &[Item<TargetWord>],
        notes: &mut Vec<String>,
    ) -> Result<Option<(Reply, ReplySheet)>, Refusal> {
        let (mut attacker, said) = Target::read(own)?;
        attacker.is_squadron = attack.attacker != Attacker::Ship;
        let Some((kind, printed)) = self.weapon(attack, sheet.attacker.fire) else { return Ok(None) };
        let firer = if self.target.is_squadron { Attacker::Squadron } else { Attacker::Ship };
        let bare = Attack {
            repeat: attack.repeat,
            size: self.target.size,
            range_is_stated: attack.range_is_stated,
            is_obstructed: sheet.attacker.is_obstructed || attacker.obstructs(firer == Attacker::Ship),
            ..Attack::bare(firer, printed)
        };
        if kind == ReplyKind::Counter && !self.target.is_squadron && self.target.has(TokenKind::Salvo) {
            notes.push("Against a squadron only its Counter is counted, and not its salvo too.".to_owned());
        }
        let setting = AttackerSheet {
            unit: self.said.unit.map(|(unit, _)| unit),
            is_listed: self.said.is_listed,
            zone: None,
            attacker: Some(firer),
            range: Some(attack.range),
            token_range: None,
            is_obstructed: sheet.attacker.is_obstructed,
            fire: if kind == ReplyKind::Salvo { Fire::Salvo } else { Fire::Counter },
            activation: Activation::default(),
            edition: self.edition,
        };
        // An attack's notes would be taken for the line's own attacks.
        let (fire, fire_sheet) = bare.armed(&self.words, setting, (&attacker, said), &mut Vec::new())?;
        for colour in Colour::EACH {
            if printed[colour as usize] > fire.unrolled[colour as usize] {
                notes.push(format!("The salvo's {} dice do not reach {} range.", colour.name(), fire.range.name()));
            }
        }
        if !fire.has_dice() {
            return Ok(None);
        }
        if fire_sheet.lacks_swarm {
            notes.push("Add `their swarm` after `vs` if the attacker is engaged with another squadron.".to_owned());
        }
        let sheet = ReplySheet { fire: fire_sheet, attacker: attacker.clone(), said };
        Ok(Some((
            Reply { kind, attack: fire, typed: Cosmetic(attacker.clone()), target: attacker, exposure: None },
            sheet,
        )))
    }
}

impl Attack {
    pub fn invites_counter(&self, fire: Fire) -> bool {
        self.attacker != Attacker::Ship && fire == Fire::Battery && !self.has(AttackRule::IgnoresCounter)
    }
}

impl TargetSheet {
    pub fn return_fire(self, attacker: Attacker) -> ReturnFire {
        let unit = self.unit.map(|(unit, _)| unit);
        let printed = unit.map(|unit| match &unit.class {
            Class::Ship { batteries, .. } if attacker == Attacker::Ship => batteries[Zone::Rear as usize],
            _ => unit.anti_squadron,
        });
        ReturnFire { salvo: self.salvo.or(printed).unwrap_or_default(), counter: self.counter }
    }
}

/// What a ship's attacks say of it, as a target's words, when that at `place` is answered.
pub fn own_words(ship: &[AttackWords<AttackWord>], place: usize) -> Vec<Item<TargetWord>> {
    let mut own: Vec<Item<TargetWord>> = Vec::new();
    for (number, attack) in ship.iter().enumerate() {
        let said_before = own.len();
        for item in &attack.items {
            let meaning = match item.meaning {
                AttackWord::Own(&word) => word,
                AttackWord::OwnCard(card) => TargetWord::Card(card),
                AttackWord::Unit(unit) => TargetWord::Unit(unit),
                AttackWord::Zone => TargetWord::Zone,
                AttackWord::Ship => TargetWord::Ship,
                AttackWord::Squadron | AttackWord::Bomber => TargetWord::Squadron,
                _ => continue,
            };
            let applies = match meaning {
                TargetWord::Zone | TargetWord::Shields | TargetWord::Adjacent => number == place,
                _ => own[..said_before].iter().all(|earlier| earlier.spelled != item.spelled),
            };
            if applies {
                own.push(item.meaning_instead(meaning));
            }
        }
    }
    own
}
