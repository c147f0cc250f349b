//! Who attacks, and with which dice.

use super::effect::no_such_face;
use super::{Attack, Attacker, MOST_DICE, too_many_dice};
use crate::games::armada::Edition;
use crate::games::armada::cards::{KEYAN, When};
use crate::games::armada::dice::{Colour, Symbol};
use crate::games::armada::target::Target;
use crate::games::armada::units::{Class, Size, Unit, Zone};
use crate::games::armada::words::{AttackWord, Range};
use crate::line::{Cause, Once, ParsedAttack, Refusal};
use crate::play::Pool;

/// What the words say of the attacker, before cards and effects.
pub struct Setting {
    pub unit: Option<&'static Unit>,
    pub zone: Option<Zone>,
    /// `None` where the line only assumes a ship.
    attacker: Option<Attacker>,
    pub range: Option<Range>,
    edition: Edition,
}

impl Setting {
    pub fn allows(&self, when: &When, target: &Target) -> bool {
        match when {
            When::VsShip => !target.is_squadron,
            When::VsSquadron => !target.is_ship,
            When::Bomber => matches!(self.attacker, None | Some(Attacker::Bomber)),
            When::Squadron => self.attacker != Some(Attacker::Ship) && self.keyword("rogue") == 0,
            When::Close => self.range.is_none_or(|range| range == Range::Close),
            When::Arc(zones) => self.zone.is_none_or(|zone| zones.contains(&zone)),
            When::FirstPrinting => self.edition == Edition::First,
            When::Revised => self.edition == Edition::Revised,
        }
    }

    pub fn keyword(&self, name: &str) -> u8 {
        self.unit.map_or(0, |unit| unit.keyword(name))
    }
}

impl Attack {
    pub(super) fn muster(
        parsed: &ParsedAttack<AttackWord>,
        target: &Target,
        edition: Edition,
        notes: &mut Vec<String>,
    ) -> Result<(Self, Setting), Refusal> {
        let (mut unit, mut zone, mut range, mut size) = (Once::new(), Once::new(), Once::new(), Once::new());
        let (mut unrolled, mut shown, mut count) = ([0u8; 3], Pool::default(), 0);
        let (mut repeat, mut is_obstructed, mut has_dice) = (parsed.repeat, false, false);
        let (mut ship_word, mut squadron, mut is_keyan) = (None, None, false);
        let own = |keyword| {
            parsed.items.iter().find_map(|item| match item.meaning {
                AttackWord::Unit(unit) => Some(unit.keyword(keyword)),
                _ => None,
            })
        };
        for item in &parsed.items {
            match item.meaning {
                AttackWord::Dice | AttackWord::BlueDice(_) => {
                    let dice = match (item.meaning, item.numbers().next()) {
                        (AttackWord::BlueDice(keyword), None) => own(keyword).filter(|&n| n > 0).ok_or_else(|| {
                            item.refuse(Cause::Incomplete, "needs its number.", format!("Write it like `{keyword} 2`."))
                        })?,
                        _ => item.count(0..=MOST_DICE)? as u8,
                    };
                    (count, has_dice) = (count + u32::from(dice), true);
                    if count > MOST_DICE {
                        return Err(too_many_dice(parsed));
                    }
                    let colour = item.term().unwrap_or(Colour::Blue);
                    match item.term::<Symbol>().map(|symbol| colour.face(symbol)) {
                        None => unrolled[colour as usize] += dice,
                        Some(Some(face)) => shown = shown.with(face, dice),
                        Some(None) => return Err(no_such_face(item)),
                    }
                }
                AttackWord::Colourless => {
                    return Err(item.refuse(Cause::Unreadable, "needs a colour.", "Write it like `2 red hit`."));
                }
                AttackWord::Unit(named) => {
                    unit.set(named, item)?;
                    repeat *= item.count(1..=1_000 / repeat)?;
                }
                AttackWord::Zone => zone.set(item.term().unwrap_or(Zone::Front), item)?,
                AttackWord::Ship => item.term::<Size>().map_or(Ok(()), |given| size.set(given, item))?,
                AttackWord::Range => range.set(item.term().unwrap_or(Range::Long), item)?,
                AttackWord::Obstructed => is_obstructed = true,
                AttackWord::Card(card) => is_keyan |= card.name == KEYAN,
                _ => {}
            }
            match item.meaning {
                AttackWord::Unit(unit) if unit.size().is_some() => ship_word = Some(item),
                AttackWord::Ship | AttackWord::Zone => ship_word = Some(item),
                AttackWord::Unit(unit) if unit.keyword("bomber") > 0 => squadron = Some(Attacker::Bomber),
                AttackWord::Bomber => squadron = Some(Attacker::Bomber),
                AttackWord::Unit(_) | AttackWord::Squadron | AttackWord::BlueDice(_) => {
                    squadron = squadron.or(Some(Attacker::Squadron));
                }
                _ => {}
            }
        }
        let (unit, mut zone) = (unit.get(), zone.get());
        if is_keyan && !has_dice && unit.is_none() {
            (unrolled, has_dice, squadron) = ([0, 0, 2], true, Some(Attacker::Bomber));
        }
        if let (Some(item), Some(_)) = (ship_word, squadron) {
            return Err(item.refuse(Cause::Impossible, "is for a ship, but a squadron attacks.", "Remove one."));
        }
        if let Some(unit) = unit {
            zone = zone.or(unit.size().map(|_| Zone::Front).filter(|_| !target.is_squadron));
            match &unit.class {
                _ if has_dice && count > 0 && shown == Pool::default() && squadron.is_none() => {
                    notes.push("The typed dice replace the ship's own; `add 1 red` adds to them.".to_owned());
                }
                _ if has_dice => {}
                _ if target.is_squadron => unrolled = unit.anti_squadron,
                Class::Ship { batteries, .. } => unrolled = batteries[zone.unwrap_or(Zone::Front) as usize],
                Class::Squadron { battery, .. } => unrolled = *battery,
            }
        } else if !has_dice {
            let fix = "Add some, as in `3 red, 2 blue`, or name a ship or a squadron.";
            return Err(Cause::Incomplete.at(parsed.span, "This attack has no dice.", fix));
        }
        if squadron.is_some() && range.get().is_some_and(|range| range != Range::Close) {
            notes.push("A squadron attacks at distance 1, so its range is close.".to_owned());
        }
        let range = squadron.map(|_| Range::Close).or(range.get());
        let attack = Self {
            repeat,
            attacker: squadron.unwrap_or(Attacker::Ship),
            size: size.get().or(unit.and_then(Unit::size)),
            range: range.unwrap_or(Range::Long),
            range_is_stated: range.is_some(),
            unrolled,
            shown,
            is_obstructed,
            habits: Vec::new(),
            effects: Vec::new(),
            criticals: Vec::new(),
            rules: Vec::new(),
            unit_points: unit.map(|unit| unit.points),
            cards: Vec::new(),
            reading: String::new(),
        };
        let attacker = squadron.or(ship_word.map(|_| Attacker::Ship));
        Ok((attack, Setting { unit, zone, attacker, range, edition }))
    }
}
