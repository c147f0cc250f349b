//! The defender, as the words after `vs` describe it.

use super::cards::{DEFENCES, Defence, Defences};
use super::tokens::{MOST_ALIKE, Token, TokenKind, Tokens, Wear};
use super::units::{Class, Size, Unit, Zone};
use super::words::TargetWord;
use crate::line::{Cause, Item, Once, Refusal};
use crate::report::number::listed;

const MOST_SHIELDS: u8 = 20;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Shields {
    pub struck: u8,
    /// The two adjacent zones, the stronger first, and the far one.
    pub others: [u8; 3],
}

#[derive(Debug, Default)]
pub struct Target {
    unit: Option<(&'static Unit, Zone)>,
    pub is_squadron: bool,
    /// Whether the line says that it is a ship, and does not merely assume so.
    pub is_ship: bool,
    pub size: Option<Size>,
    pub is_smaller: bool,
    pub tokens: Tokens,
    /// Further tokens, which are locked in the first attack.
    pub locked: Tokens,
    pub is_stopped: bool,
    pub shields: Shields,
    pub hull: Option<u8>,
    pub cards: Defences,
    pub dodge: u8,
    pub is_greedy: bool,
    pub discards: bool,
}

impl Target {
    pub fn read(items: &[Item<TargetWord>]) -> Result<Self, Refusal> {
        let mut target = Self::default();
        let (mut unit, mut zone, mut size) = (Once::new(), Once::new(), Once::new());
        let (mut shields, mut adjacent, mut hull) = (Once::new(), Once::new(), Once::new());
        let (mut ship_word, mut squadron_word) = (None, None);
        for item in items {
            match item.meaning {
                TargetWord::Unit(named) => unit.set(named, item)?,
                TargetWord::Zone => zone.set(item.term::<Zone>().unwrap_or(Zone::Front), item)?,
                TargetWord::Ship => item.term::<Size>().map_or(Ok(()), |given| size.set(given, item))?,
                TargetWord::Smaller => target.is_smaller = true,
                TargetWord::Stopped => target.is_stopped = true,
                TargetWord::Shields => shields.set(item.count(0..=MOST_SHIELDS.into())? as u8, item)?,
                TargetWord::Adjacent => adjacent.set(adjacent_shields(item)?, item)?,
                TargetWord::Hull => hull.set(item.count(1..=200)? as u8, item)?,
                TargetWord::Greedy => target.is_greedy = true,
                TargetWord::Discards => target.discards = true,
                TargetWord::Card(Defence::Dodge) => {
                    target.dodge = target.dodge.saturating_add(item.count(1..=9)? as u8)
                }
                TargetWord::Card(card) if target.cards.has(card) => {
                    return Err(item.refuse(Cause::Impossible, "is there twice, and does not stack.", "Keep one."));
                }
                TargetWord::Card(card) => target.cards = target.cards.with(card),
                TargetWord::Squadron | TargetWord::Token | TargetWord::Exhausted => {}
                TargetWord::Locked | TargetWord::Without | TargetWord::Everywhere(_) => {}
            }
            match item.meaning {
                TargetWord::Squadron => squadron_word = Some(item),
                TargetWord::Unit(named) if named.size().is_none() => squadron_word = Some(item),
                TargetWord::Unit(_) | TargetWord::Zone | TargetWord::Ship | TargetWord::Smaller => {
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
        (target.is_ship, target.is_squadron) = (ship_word.is_some(), squadron_word.is_some());

        target.unit = unit.get().map(|unit| (unit, zone.get().unwrap_or(Zone::Front)));
        target.take_units_numbers();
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
        for item in items {
            target.apply(item)?;
        }
        Ok(target)
    }

    fn take_units_numbers(&mut self) {
        let Some((unit, zone)) = self.unit else { return };
        (self.hull, self.size) = (Some(unit.hull), unit.size());
        self.dodge = self.dodge.saturating_add(unit.keyword("dodge"));
        if let Class::Ship { shields: [front, side, rear], tokens, .. } = &unit.class {
            let [struck, others @ ..] = match zone {
                Zone::Front => [*front, *side, *side, *rear],
                Zone::Side => [*side, *front, *rear, *side],
                Zone::Rear => [*rear, *side, *side, *front],
            };
            self.shields = Shields { struck, others };
            self.tokens = tokens.iter().fold(self.tokens, |all, &kind| all.with(Token { kind, wear: Wear::Ready }));
        }
    }

    /// Applies a word that changes what the others have set up.
    fn apply(&mut self, item: &Item<TargetWord>) -> Result<(), Refusal> {
        if let TargetWord::Card(Defence::Motti) = item.meaning {
            let (Some(size), Some(hull)) = (self.size, &mut self.hull) else {
                let fix = "Name the ship, or write as in `large ship, hull 11`.";
                return Err(item.refuse(Cause::Incomplete, "needs the ship's size and hull.", fix));
            };
            *hull += 1 + size.min(Size::Large) as u8;
        }
        let Some(kind) = item.term::<TokenKind>() else { return Ok(()) };
        let ready = Token { kind, wear: Wear::Ready };
        let is_named_ship = self.unit.is_some_and(|(unit, _)| unit.size().is_some());
        let is_all = matches!(item.meaning, TargetWord::Without) && item.spelled.starts_with("no ");
        let count = if is_all { self.tokens.count(ready).max(1).into() } else { item.count(1..=MOST_ALIKE.into())? };
        for _ in 0..count {
            // On a named ship, these words describe one of its own tokens.
            if matches!(item.meaning, TargetWord::Without)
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

    pub fn has(&self, kind: TokenKind) -> bool {
        self.tokens.and(self.locked).of_kind(kind).next().is_some()
    }

    pub fn has_shields(&self) -> bool {
        self.shields != Shields::default()
    }

    /// Whether one attack can change how the next one goes.
    pub fn has_state(&self) -> bool {
        self.has_shields() || !self.tokens.and(self.locked).is_empty() || self.cards.lasting() != Defences::default()
    }

    /// "a CR90 Corvette A's side (2 shields, …)".
    pub fn reading(&self) -> String {
        let name = match self.unit {
            Some((unit, zone)) if unit.size().is_some() => format!("the {} of the {}", zone.name(), unit.name),
            Some((unit, _)) => format!("the {}", unit.name),
            None if self.is_squadron => "a squadron".to_owned(),
            None if self.is_smaller => "a smaller ship".to_owned(),
            None => "a ship".to_owned(),
        };
        let [left, right, _] = self.shields.others;
        let mut parts = Vec::new();
        let is_bare = !self.has_state() && self.hull.is_none();
        parts.extend((!is_bare && !self.is_squadron).then(|| format!("shields {}", self.shields.struck)));
        parts.extend((left > 0).then(|| format!("adjacent {left}/{right}")));
        parts.extend(self.hull.map(|hull| format!("hull {hull}")));
        for (tokens, state) in [(self.tokens, ""), (self.locked, "locked ")] {
            parts.extend(tokens.iter().map(|token| match tokens.count(token) {
                1 => format!("{state}{}", token.name()),
                count => format!("{count} {state}{}s", token.name()),
            }));
        }
        parts.extend(self.is_stopped.then(|| "speed 0".to_owned()));
        parts.extend(DEFENCES.iter().filter(|card| self.cards.has(card.0)).map(|card| match card.0 {
            Defence::Dodge => format!("Dodge {}", self.dodge),
            _ => card.1.to_owned(),
        }));
        if parts.is_empty() { format!("{name} with no defence") } else { format!("{name} with {}", listed(parts)) }
    }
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
