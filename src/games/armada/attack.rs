//! One attack, as its words describe it.

use super::Edition;
use super::cards::{ADD_FROM_POOL, AttackRule, BOMBER_COMMAND, Card, CriticalEffect, Does, KEYAN, When};
use super::dice::{ANY_DIE, Colour, Op, Symbol, Which, set};
use super::target::Target;
use super::units::{Battery, Class, Size, Unit, Zone};
use super::words::{AttackWord, Range};
use crate::line::{Cause, Item, Once, ParsedAttack, Refusal, quote};
use crate::play::{ANY, Pool};
use crate::report::number::listed;

/// With all that effects can add.
const MOST_DICE: u32 = 150;
const MOST_EFFECTS: usize = 24;

/// Something that the attacker may do once, in one of these ways.
#[derive(Debug, Clone, PartialEq)]
pub struct Effect {
    pub name: String,
    pub ways: Vec<Vec<Op>>,
}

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
    /// What one such attack costs, if its unit is named.
    pub points: Option<u32>,
    pub reading: String,
}

/// What the words say of the attacker, before cards and effects.
struct Setting {
    unit: Option<&'static Unit>,
    zone: Option<Zone>,
    /// `None` where the line only assumes a ship.
    attacker: Option<Attacker>,
    range: Option<Range>,
    edition: Edition,
}

impl Setting {
    fn allows(&self, when: &When, target: &Target) -> bool {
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

    fn keyword(&self, name: &str) -> u8 {
        self.unit.map_or(0, |unit| unit.keyword(name))
    }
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
        if let Some(unit) = setting.unit {
            let costs = cards.iter().filter_map(|card| card.points).map(|points| points[edition as usize]);
            attack.points = Some(unit.points + costs.sum::<u32>());
            let unknown = cards.iter().filter(|card| card.points.is_none());
            notes.extend(unknown.map(|card| format!("The points leave out {}.", card.name)));
        }
        attack.gather(parsed, &setting, notes)?;
        attack.describe(&setting, target, names);
        Ok(attack)
    }

    /// Reads who attacks, and with which dice.
    fn muster(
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
            points: None,
            reading: String::new(),
        };
        let attacker = squadron.or(ship_word.map(|_| Attacker::Ship));
        Ok((attack, Setting { unit, zone, attacker, range, edition }))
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

    /// Settles the range and the dice that reach, and sets aside the effects that can never be used.
    fn gather(
        &mut self,
        parsed: &ParsedAttack<AttackWord>,
        setting: &Setting,
        notes: &mut Vec<String>,
    ) -> Result<(), Refusal> {
        let in_pool = |attack: &Self| -> Vec<Colour> {
            let shown = ANY_DIE.faces().filter(|face| attack.shown.count(face.2) > 0).map(|face| face.0);
            Colour::EACH.into_iter().filter(|&colour| attack.unrolled[colour as usize] > 0).chain(shown).collect()
        };
        self.range = setting.range.or(in_pool(self).into_iter().map(Range::of).min()).unwrap_or(Range::Long);
        for colour in Colour::EACH.into_iter().filter(|&colour| Range::of(colour) < self.range.min(Range::Long)) {
            if std::mem::take(&mut self.unrolled[colour as usize]) > 0 && setting.unit.is_none() {
                notes.push(format!("The {} dice do not reach {} range.", colour.name(), self.range.name()));
            }
        }
        if self.is_obstructed && self.shown != Pool::default() && self.unrolled == [0; 3] {
            notes.push("The dice are already rolled, so obstruction changes nothing.".to_owned());
        }
        if self.dice_rolled() == 0 && self.shown == Pool::default() {
            notes.push("An attack with no dice to roll ends at once.".to_owned());
            self.effects.clear();
            return Ok(());
        }

        let added = self.effects.iter().flat_map(|effect| &effect.ways[0]).map(|op| op.added().1);
        let typed = self.shown.iter().map(|(_, count)| count).chain(self.unrolled);
        if typed.chain(added).map(u32::from).sum::<u32>() > MOST_DICE {
            return Err(too_many_dice(parsed));
        }
        if self.effects.len() + self.habits.len() > MOST_EFFECTS {
            let fix = format!("Use at most {MOST_EFFECTS}.");
            return Err(Cause::PastLimit.at(parsed.span, "This attack has too many effects.", fix));
        }
        let mut colours = if self.has(AttackRule::SwapsDice) { Colour::EACH.to_vec() } else { in_pool(self) };
        let is_from_pool = |effect: &Effect| effect.ways.len() > 1;
        let brought = self.effects.iter().filter(|effect| !is_from_pool(effect)).flat_map(|effect| &effect.ways[0]);
        colours.extend(brought.flat_map(|op| op.added().0));

        let mut idle: Vec<String> = Vec::new();
        self.effects.retain_mut(|effect| {
            effect.ways.retain(|way| way.iter().all(|op| op.suits(&colours)));
            idle.extend(effect.ways.is_empty().then(|| effect.name.clone()));
            !effect.ways.is_empty()
        });
        idle.retain(|name| !self.effects.iter().any(|effect| effect.name == *name));
        let unfired = self.criticals.iter().filter(|(_, colour, _)| colour.is_some_and(|c| !colours.contains(&c)));
        idle.extend(unfired.map(|(name, ..)| (*name).to_owned()));
        if self.habits.iter().any(|&which| !Op::RerollEvery(which).suits(&colours)) {
            idle.push("always reroll".to_owned());
        }
        notes.extend(idle.iter().map(|name| format!("{} has no die to work on.", quote(name))));
        Ok(())
    }

    fn describe(&mut self, setting: &Setting, target: &Target, names: Vec<String>) {
        let who = match (setting.unit, setting.zone.filter(|_| !target.is_squadron)) {
            (Some(unit), Some(zone)) => format!("the {}'s {}", unit.name, zone.name()),
            (Some(unit), None) => format!("the {}", unit.name),
            (None, _) => ["a ship", "a squadron", "a bomber"][self.attacker as usize].to_owned(),
        };
        let unrolled = Colour::EACH.into_iter().zip(self.unrolled).filter(|(_, count)| *count > 0);
        let unrolled = listed(unrolled.map(|(colour, count)| format!("{count} {}", colour.name())));
        let shown = listed(self.shown.iter().map(|(face, count)| format!("{count} {}", set().name(face, count))));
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

impl Effect {
    fn for_one_colour(name: &str, ops: &[Op]) -> Self {
        let way = |colour| ops.iter().map(|op| op.for_colour(colour)).collect();
        Self { name: name.to_owned(), ways: Colour::EACH.map(way).into() }
    }
}

fn too_many_dice(parsed: &ParsedAttack<AttackWord>) -> Refusal {
    Cause::PastLimit.at(parsed.span, "This attack has too many dice.", format!("Use at most {MOST_DICE}."))
}

fn no_such_face(item: &Item<AttackWord>) -> Refusal {
    let fix = "Red has no hit+crit; blue has only hit, crit and accuracy; black only blank, hit and hit+crit.";
    item.refuse(Cause::Impossible, "names a face that the die does not have.", fix)
}

fn of_colour(item: &Item<AttackWord>) -> Which {
    item.term().map_or(ANY_DIE, |colour| ANY_DIE.of(colour))
}

fn which(item: &Item<AttackWord>) -> Which {
    of_colour(item).showing(&item.terms().collect::<Vec<Symbol>>())
}

/// The effect that a general word such as `reroll 2 black` stands for.
fn general_effect(item: &Item<AttackWord>) -> Result<Option<Vec<Op>>, Refusal> {
    let count = || item.count(1..=MOST_DICE).map(|count| count as u8);
    let (ops, named) = match item.meaning {
        AttackWord::Reroll => (vec![Op::Reroll(count()?, which(item))], which(item)),
        AttackWord::RerollAny => (vec![Op::Reroll(ANY, which(item))], which(item)),
        AttackWord::RerollAll => (vec![Op::RerollEvery(which(item))], which(item)),
        AttackWord::SpendToReroll => (vec![Op::Spend(which(item)), Op::Reroll(ANY, ANY_DIE)], which(item)),
        AttackWord::Cancel => (vec![Op::Cancel(count()?, which(item))], which(item)),
        AttackWord::Add if item.term::<Symbol>().is_some() => {
            (vec![Op::AddShowing(count()?, which(item))], which(item))
        }
        AttackWord::Add => (vec![Op::Add(count()?, which(item))], which(item)),
        AttackWord::Set => {
            let mut lists = item.term_lists::<Symbol>();
            let to = of_colour(item).showing(&lists.pop().unwrap_or_default());
            let from = of_colour(item).showing(&lists.pop().unwrap_or_default());
            (vec![Op::Turn(count()?, from, to)], to)
        }
        _ => return Ok(None),
    };
    if named.faces().next().is_none() { Err(no_such_face(item)) } else { Ok(Some(ops)) }
}
