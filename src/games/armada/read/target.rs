//! The defender, as the words after `vs` describe it.

use super::effect::interference;
use crate::games::armada::data::defences::{Defence, Defences};
use crate::games::armada::data::dice::Colour;
use crate::games::armada::data::tokens::{DefenceToken, MOST_ALIKE, TokenKind, Wear};
use crate::games::armada::data::units::{Battery, Class, Size, UnitCard, Zone};
use crate::games::armada::rules::{Shields, Target};
use crate::games::armada::words::TargetWord;
use crate::line::{Abilities, Cause, Item, Refusal, Stat, missing};

const MOST_SHIELDS: u8 = 20;
const MOST_RETURNED_DICE: u8 = 20;
const MOST_INTERFERENCES: usize = 8;

/// What the words say of the target beyond its numbers.
#[derive(Clone, Copy)]
pub struct TargetSheet {
    pub unit: Option<(&'static UnitCard, Zone)>,
    /// The zone that is struck, if the line names it or the ship.
    pub zone: Option<Zone>,
    /// Whether the line says that it is a ship, and does not merely assume so.
    pub is_ship: bool,
    /// The dice of its salvo, if they are typed.
    pub salvo: Option<Battery>,
    /// Its Counter, typed or printed.
    pub counter: u8,
}

impl Target {
    pub fn read(items: &[Item<TargetWord>]) -> Result<(Self, TargetSheet), Refusal> {
        let (mut target, mut cards) = (Self::default(), Abilities::default());
        let (mut unit, mut zone, mut size) = (Stat::default(), Stat::default(), Stat::default());
        let (mut shields, mut adjacent, mut hull) = (Stat::default(), Stat::default(), Stat::default());
        let (mut salvo, mut counter) = (Stat::default(), Stat::default());
        let (mut ship_word, mut squadron_word) = (None, None);
        for item in items {
            match item.meaning {
                TargetWord::Unit(named) => unit.give(item, named)?,
                TargetWord::Zone => zone.give(item, item.term::<Zone>().unwrap_or(Zone::Front))?,
                TargetWord::Ship => item.term::<Size>().map_or(Ok(()), |given| size.give(item, given))?,
                TargetWord::Smaller => target.is_smaller = true,
                TargetWord::Stopped => target.is_stopped = true,
                TargetWord::Shields => shields.give_number(item, 0..=MOST_SHIELDS)?,
                TargetWord::Adjacent => adjacent.give(item, adjacent_shields(item)?)?,
                TargetWord::Hull => hull.give_number(item, 1..=200)?,
                TargetWord::Greedy => target.is_greedy = true,
                TargetWord::Discards => target.discards = true,
                TargetWord::AnyToken => (target.discards, target.spends_any) = (true, true),
                TargetWord::Card(Defence::Dodge) => target.dodge = target.dodge.saturating_add(item.number(1..=9)?),
                TargetWord::Card(card) => cards.add(item, card)?,
                TargetWord::Interference(_) if target.effects.len() == MOST_INTERFERENCES => {
                    let fix = format!("Use at most {MOST_INTERFERENCES} such words.");
                    return Err(item.refuse(Cause::PastLimit, "is one too many.", fix));
                }
                TargetWord::Interference(word) => {
                    target.effects.push((item.spelled.clone(), interference(word, item)?))
                }
                TargetWord::Salvo => salvo.give(item, salvo_dice(item)?)?,
                TargetWord::Counter => counter.give_number(item, 0..=MOST_RETURNED_DICE)?,
                TargetWord::ReturnFire | TargetWord::Their(_) => {}
                TargetWord::Squadron | TargetWord::Title(_) | TargetWord::Token | TargetWord::Exhausted => {}
                TargetWord::Locked | TargetWord::Without { .. } | TargetWord::Everywhere(_) => {}
            }
            match item.meaning {
                TargetWord::Squadron => squadron_word = Some(item),
                TargetWord::Unit(named) if named.size().is_none() => squadron_word = Some(item),
                TargetWord::Unit(_) | TargetWord::Zone | TargetWord::Ship | TargetWord::Smaller | TargetWord::Salvo => {
                    ship_word = Some(item)
                }
                TargetWord::Shields | TargetWord::Adjacent if item.numbers().any(|n| n > 0) => ship_word = Some(item),
                _ => {}
            }
        }
        if let (Some(ship_word), Some(_)) = (ship_word, squadron_word) {
            return Err(ship_word.refuse(
                Cause::Impossible,
                "is for a ship, but the target is a squadron.",
                "Remove one.",
            ));
        }
        target.is_squadron = squadron_word.is_some() || (counter.is_given() && ship_word.is_none());
        target.cards = cards.values().fold(Defences::default(), Defences::with);

        let unit = unit.get().map(|unit| (unit, zone.get().unwrap_or(Zone::Front)));
        if let Some((unit, zone)) = unit {
            target.take_numbers_of(unit, zone);
        }
        target.size = size.get().or(target.size);
        target.shields.struck = shields.get().unwrap_or(target.shields.struck);
        target.shields.others = adjacent.get().unwrap_or(target.shields.others);
        target.shields.others[..2].sort_by(|a, b| b.cmp(a));
        target.hull = hull.get().or(target.hull);
        if target.dodge > 0 {
            target.cards = target.cards.with(Defence::Dodge);
        }
        if target.size == Some(Size::Small) && target.cards.has(Defence::Thermal) {
            let fix = "Remove it, or change the target.";
            return Err(Cause::Impossible.because("A small ship cannot carry Thermal Shields.", fix));
        }
        let mut unmentioned = match unit {
            Some((UnitCard { class: Class::Ship { tokens, .. }, .. }, _)) => Some(tokens.clone()),
            _ => None,
        };
        for item in items {
            target.apply(item, unmentioned.as_mut())?;
        }
        // The dice of a salvo bring a token, unless the line accounts for those otherwise.
        let mentions_token = items.iter().any(|item| item.term() == Some(TokenKind::Salvo));
        if salvo.is_given() && !mentions_token && !target.has(TokenKind::Salvo) {
            target.tokens = target.tokens.with(DefenceToken { kind: TokenKind::Salvo, wear: Wear::Ready });
        }
        let said = TargetSheet {
            unit,
            zone: unit.map(|(_, zone)| zone).or(zone.get()),
            is_ship: ship_word.is_some(),
            salvo: salvo.get(),
            counter: counter.get().unwrap_or(unit.map_or(0, |(unit, _)| unit.keyword("counter"))),
        };
        Ok((target, said))
    }

    fn take_numbers_of(&mut self, unit: &UnitCard, zone: Zone) {
        (self.hull, self.size) = (Some(unit.hull), unit.size());
        self.dodge = self.dodge.saturating_add(unit.keyword("dodge"));
        if let Class::Ship { shields: [front, side, rear], tokens, .. } = &unit.class {
            let [struck, others @ ..] = match zone {
                Zone::Front => [*front, *side, *side, *rear],
                Zone::Side => [*side, *front, *rear, *side],
                Zone::Rear => [*rear, *side, *side, *front],
            };
            self.shields = Shields { struck, others };
            self.tokens =
                tokens.iter().fold(self.tokens, |all, &kind| all.with(DefenceToken { kind, wear: Wear::Ready }));
        }
    }

    /// Applies a word that changes what the others have set up. A named ship has its tokens that are still `unmentioned`.
    fn apply(&mut self, item: &Item<TargetWord>, mut unmentioned: Option<&mut Vec<TokenKind>>) -> Result<(), Refusal> {
        let is_named_ship = unmentioned.is_some();
        if let TargetWord::Card(Defence::Motti) = item.meaning {
            let (Some(size), Some(hull)) = (self.size, &mut self.hull) else {
                return Err(missing(item.span, "The target", "size and hull for Motti", "large ship, hull 11")
                    .or_else("name the ship"));
            };
            *hull += 1 + size.min(Size::Large) as u8;
        }
        let Some(kind) = item.term::<TokenKind>() else { return Ok(()) };
        let ready = DefenceToken { kind, wear: Wear::Ready };
        let is_all = matches!(item.meaning, TargetWord::Without { all: true });
        let count = if is_all { self.tokens.count(ready).max(1) } else { item.number(1..=MOST_ALIKE)? };
        for _ in 0..count {
            // On a named ship, these words describe one of its own tokens.
            let own = unmentioned.as_mut().and_then(|own| Some(own.remove(own.iter().position(|it| *it == kind)?)));
            if own.is_some() && matches!(item.meaning, TargetWord::Token) {
                continue;
            }
            if matches!(item.meaning, TargetWord::Without { .. })
                || (is_named_ship && !matches!(item.meaning, TargetWord::Token))
            {
                if self.tokens.count(ready) == 0 {
                    let problem = format!("needs a {} token that the target does not have.", kind.name());
                    return Err(item.refuse(Cause::Impossible, problem, "Remove it."));
                }
                self.tokens = self.tokens.without(ready);
            }
            let all = self.tokens.and(self.locked);
            if all.of_kind(kind).map(|token| all.count(token)).sum::<u8>() == MOST_ALIKE {
                let fix = format!("A target has at most {MOST_ALIKE} tokens of a kind.");
                return Err(item.refuse(Cause::PastLimit, "is one too many.", fix));
            }
            match item.meaning {
                TargetWord::Token => self.tokens = self.tokens.with(ready),
                TargetWord::Exhausted => self.tokens = self.tokens.with(ready.worn(Wear::Exhausted)),
                TargetWord::Locked => self.locked = self.locked.with(ready),
                _ => {}
            }
        }
        Ok(())
    }
}

fn salvo_dice(item: &Item<TargetWord>) -> Result<Battery, Refusal> {
    let mut dice = Battery::default();
    for (count, colour) in item.numbers().zip(item.terms::<Colour>()) {
        dice[colour as usize] += item.within(count, 0..=MOST_RETURNED_DICE)?;
    }
    Ok(dice)
}

fn adjacent_shields(item: &Item<TargetWord>) -> Result<[u8; 3], Refusal> {
    let numbers: Vec<u8> = item.numbers().map(|n| item.within(n, 0..=MOST_SHIELDS)).collect::<Result<_, _>>()?;
    match numbers[..] {
        [both] => Ok([both, both, 0]),
        [left, right] => Ok([left, right, 0]),
        [left, right, far] => Ok([left, right, far]),
        _ => Err(item.refuse(
            Cause::PastLimit,
            "has too many zones.",
            "Give two adjacent zones and, if you like, the far one.",
        )),
    }
}
