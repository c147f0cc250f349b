//! The defender, as the words after `vs` describe it.

use super::effect::interference;
use crate::engine::Cosmetic;
use crate::games::armada::data::aces::{Printed, printed_on};
use crate::games::armada::data::defences::{Defence, Defences};
use crate::games::armada::data::dice::Colour;
use crate::games::armada::data::tokens::{DefenceToken, MOST_ALIKE, TokenKind, Wear};
use crate::games::armada::data::units::{Battery, Size, UnitCard, Zone};
use crate::games::armada::data::zones::{Facing, Starboard};
use crate::games::armada::rules::{Named, Shields, Target};
use crate::games::armada::words::TargetWord;
use crate::line::{Abilities, Cause, Item, Refusal, Source, Stat, missing};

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
    /// Whether it is a unique squadron, by its name or by having tokens.
    pub is_unique: bool,
    /// Whether a list gave its name.
    pub is_listed: bool,
    /// Whether the line gives its shields, as a number or by its name.
    pub gives_shields: bool,
    /// The dice of its salvo, if they are typed.
    pub salvo: Option<Battery>,
    /// Its Counter, typed or printed, with what cards add.
    pub counter: u8,
}

impl Target {
    pub fn read(items: &[Item<TargetWord>]) -> Result<(Self, TargetSheet), Refusal> {
        let (mut target, mut cards) = (Self::default(), Abilities::default());
        let (mut unit, mut zone, mut size) = (Stat::default(), Stat::default(), Stat::default());
        let (mut shields, mut adjacent, mut hull) = (Stat::default(), Stat::default(), Stat::default());
        let (mut salvo, mut counter) = (Stat::default(), Stat::default());
        let (mut ship_word, mut squadron_word) = (None, None);
        let mut zones = <[Stat<u8>; 6]>::default();
        for item in items {
            match item.meaning {
                TargetWord::Unit(named) => unit.give(item, named)?,
                TargetWord::Zone => {
                    zone.give(item, (item.term().unwrap_or(Zone::Front), item.term::<Starboard>().is_some()))?
                }
                TargetWord::ZoneShields => {
                    zones[item.term().unwrap_or(Facing::Front) as usize].give_number(item, 0..=MOST_SHIELDS)?
                }
                TargetWord::Ship => item.term::<Size>().map_or(Ok(()), |given| size.give(item, given))?,
                TargetWord::Smaller => target.is_smaller = true,
                TargetWord::Stopped => target.is_stopped = true,
                TargetWord::Shields => shields.give_number(item, 0..=MOST_SHIELDS)?,
                TargetWord::Adjacent => adjacent.give(item, adjacent_shields(item)?)?,
                TargetWord::Hull => {
                    hull.give(item, (item.number(1..=200u8)?, item.lost_of_full()?, item.numbers().count() > 1))?
                }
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
                TargetWord::Locked | TargetWord::Without { .. } | TargetWord::Extra | TargetWord::Everywhere(_) => {}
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

        let (zone, is_right) = (zone.get().map(|(zone, _)| zone), zone.get().is_some_and(|(_, is_right)| is_right));
        let unit = unit.get().map(|unit| (unit, zone.unwrap_or(Zone::Front)));
        if let Some((unit, zone)) = unit {
            require_zone(unit, Some(zone))?;
            target.take_numbers_of(unit, Facing::new(zone, is_right), &zones);
        }
        target.require_zones(&zones)?;
        target.size = size.get().or(target.size);
        target.take_shields(shields.get(), adjacent.get());
        target.take_hull(hull.get(), items)?;
        if target.dodge > 0 {
            target.cards = target.cards.with(Defence::Dodge);
        }
        if target.size == Some(Size::Small) && target.cards.has(Defence::Thermal) {
            let fix = "Remove it, or change the target.";
            return Err(Cause::Impossible.because("A small ship cannot carry Thermal Shields.", fix));
        }
        let mut unmentioned = unit.map(|(unit, _)| unit.tokens.clone()).filter(|tokens| !tokens.is_empty());
        let (extra, others): (Vec<_>, Vec<_>) = items.iter().partition(|it| matches!(it.meaning, TargetWord::Extra));
        for item in extra {
            target.apply(item, None)?;
            unmentioned.iter_mut().for_each(|own| own.extend(item.term::<TokenKind>()));
        }
        if let Some(named) = &mut target.named.0 {
            named.full_tokens =
                TokenKind::EACH.map(|kind| target.tokens.count(DefenceToken { kind, wear: Wear::Ready }));
        }
        for item in others {
            target.apply(item, unmentioned.as_mut())?;
        }
        // The dice of a salvo bring a token, unless the line accounts for those otherwise.
        let mentions_token = items.iter().any(|item| item.term() == Some(TokenKind::Salvo));
        if salvo.is_given() && !mentions_token && !target.has(TokenKind::Salvo) {
            target.tokens = target.tokens.with(DefenceToken { kind: TokenKind::Salvo, wear: Wear::Ready });
        }
        let has_own_tokens = !target.tokens.and(target.locked).is_empty() && !target.cards.has(Defence::Borrowed);
        let is_name = |item: &&Item<TargetWord>| matches!(item.meaning, TargetWord::Unit(_));
        let own_counter = counter.get().unwrap_or(unit.map_or(0, |(unit, _)| unit.keyword("counter")));
        let said = TargetSheet {
            unit,
            zone: unit.map(|(_, zone)| zone).or(zone),
            is_ship: ship_word.is_some(),
            is_unique: target.is_squadron && unit.map_or(has_own_tokens, |(unit, _)| unit.ace().is_some()),
            is_listed: items.iter().find(is_name).is_some_and(|name| name.source == Source::Unit),
            gives_shields: unit.is_some() || shields.is_given(),
            salvo: salvo.get(),
            counter: counter_with(target.cards, own_counter),
        };
        Ok((target, said))
    }

    /// `zones` has the shields that the line gives it, by facing.
    fn take_numbers_of(&mut self, unit: &'static UnitCard, struck: Facing, zones: &[Stat<u8>; 6]) {
        (self.hull, self.size) = (Some(unit.hull), unit.size());
        self.dodge = self.dodge.saturating_add(unit.keyword("dodge"));
        let shields = Facing::EACH.map(|facing| zones[facing as usize].get().unwrap_or(unit.shields_at(facing)));
        self.named = Cosmetic(Some(Named { card: unit, struck, shields, full_hull: unit.hull, full_tokens: [0; 6] }));
        self.shields =
            Shields { struck: shields[struck as usize], others: struck.others(unit).map(|it| shields[it as usize]) };
        for &kind in &unit.tokens {
            self.tokens = self.tokens.with(DefenceToken { kind, wear: Wear::Ready });
        }
        for printed in printed_on(unit) {
            if let Printed::Guards(card) = printed {
                self.cards = self.cards.with(card);
            }
        }
    }

    fn require_zones(&self, zones: &[Stat<u8>; 6]) -> Result<(), Refusal> {
        let count = self.named.map_or(0, |named| Facing::of(named.card).count());
        let Some(given) = zones[count..].iter().find_map(Stat::given) else { return Ok(()) };
        let fix = "Name a ship that has that zone, or write `shields 2, adjacent 2/1`.";
        Err(given.refuse(Cause::Impossible, "is for a named ship's zone.", fix))
    }

    /// Those of the `struck` zone and of the `others`, where the line gives them.
    fn take_shields(&mut self, struck: Option<u8>, others: Option<[u8; 3]>) {
        self.shields =
            Shields { struck: struck.unwrap_or(self.shields.struck), others: others.unwrap_or(self.shields.others) };
        if let Some(named) = &mut self.named.0 {
            named.shields[named.struck as usize] = self.shields.struck;
            for (facing, shields) in named.struck.others(named.card).into_iter().zip(self.shields.others) {
                named.shields[facing as usize] = shields;
            }
        }
        self.shields.others[..2].sort_by(|a, b| b.cmp(a));
    }

    /// `given` has the hull that is left, what is lost, and whether the line says what it was in full. If it does, that has
    /// counted Motti.
    fn take_hull(&mut self, given: Option<(u8, u8, bool)>, items: &[Item<TargetWord>]) -> Result<(), Refusal> {
        let (left, lost, says_full) =
            given.map_or((self.hull, 0, false), |(left, lost, says_full)| (Some(left), lost, says_full));
        (self.hull, self.hull_lost) = (left, Cosmetic(lost));
        let mut added = 0;
        if let Some(item) = items.iter().find(|item| matches!(item.meaning, TargetWord::Card(Defence::Motti))) {
            let (Some(size), Some(hull)) = (self.size, &mut self.hull) else {
                return Err(missing(item.span, "The target", "size and hull for Motti", "large ship, hull 11")
                    .or_else("name the ship"));
            };
            added = if size == Size::Huge { 0 } else { 1 + size as u8 };
            *hull += if says_full { 0 } else { added };
        }
        if let (Some(named), Some(left)) = (&mut self.named.0, self.hull) {
            named.full_hull = if says_full { left.saturating_add(lost) } else { left.max(named.full_hull + added) };
        }
        Ok(())
    }

    /// Applies a word that changes what the others have set up. A named ship has its tokens that are still `unmentioned`.
    fn apply(&mut self, item: &Item<TargetWord>, mut unmentioned: Option<&mut Vec<TokenKind>>) -> Result<(), Refusal> {
        let is_named_ship = unmentioned.is_some();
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
                TargetWord::Token | TargetWord::Extra => self.tokens = self.tokens.with(ready),
                TargetWord::Exhausted => self.tokens = self.tokens.with(ready.worn(Wear::Exhausted)),
                TargetWord::Locked => self.locked = self.locked.with(ready),
                _ => {}
            }
        }
        Ok(())
    }
}

pub fn require_zone(unit: &UnitCard, zone: Option<Zone>) -> Result<(), Refusal> {
    if zone == Some(Zone::Auxiliary) && unit.size() != Some(Size::Huge) {
        return Err(
            Cause::Impossible.because("Only a huge ship has auxiliary zones.", "Use `front`, `side` or `rear`.")
        );
    }
    Ok(())
}

/// The Counter of a target that has `own` before its `cards`.
fn counter_with(cards: Defences, own: u8) -> u8 {
    let base = match own {
        0 if cards.has(Defence::Ti99) => 3,
        0 => u8::from(cards.has(Defence::PloKoon)),
        _ => own + u8::from(cards.has(Defence::Ti99)),
    };
    let more = [Defence::QuadLasers, Defence::Goran, Defence::Dengar].map(|card| u8::from(cards.has(card)));
    base + more.iter().sum::<u8>()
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
