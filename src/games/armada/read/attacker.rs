//! Who attacks, and with which dice.

use super::effect::{MOST_DICE, no_such_face, too_many_dice};
use super::ships::{Activation, find, is_unit};
use super::target::{TargetSheet, require_zone};
use crate::engine::pool::Pool;
use crate::games::armada::data::cards::{Card, Does, Edition, Oddity, When};
use crate::games::armada::data::dice::{Colour, Distance, Symbol};
use crate::games::armada::data::tokens::{TokenKind, Wear};
use crate::games::armada::data::units::{Class, Size, UnitCard, Zone};
use crate::games::armada::rules::{Attack, Attacker, Target};
use crate::games::armada::words::{AttackWord, SNIPE};
use crate::line::{AttackWords, Cause, Given, Item, Refusal, Source, Stat, missing};

const MOST_ADDED: u8 = 50;

/// The sorts of attack that the rules tell apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fire {
    /// The ordinary one, with a battery or with anti-squadron dice.
    Battery,
    Ignition,
    Snipe,
    Counter,
    Salvo,
}

/// What the words say of the attacker, before cards and effects.
pub struct AttackerSheet {
    pub unit: Option<&'static UnitCard>,
    /// Whether a list gave that name.
    pub(super) is_listed: bool,
    pub zone: Option<Zone>,
    /// `None` where the line only assumes a ship.
    pub(super) attacker: Option<Attacker>,
    pub range: Option<Distance>,
    /// From the targeting token, if an ignition attack gives it.
    pub token_range: Option<Distance>,
    /// By what is on the table, and so both ways.
    pub(super) is_obstructed: bool,
    pub fire: Fire,
    pub activation: Activation,
    pub(super) edition: Edition,
}

impl AttackerSheet {
    /// Those of `card` that apply to this attack.
    pub fn clauses_of(
        &self,
        card: &'static Card,
        (target, said): (&Target, TargetSheet),
    ) -> impl Iterator<Item = &'static (&'static [When], Does)> {
        // A card that does more against a squadron does it only if the target is one.
        let holds = move |when: &When| match when {
            When::VsSquadron if card.deeds().count() > 1 => target.is_squadron,
            _ => self.allows(when, target, said),
        };
        card.deeds().filter(move |(when, does)| when.iter().all(holds) && self.permits(*does))
    }

    fn allows(&self, when: &When, target: &Target, said: TargetSheet) -> bool {
        let named_target = said.unit.map(|(unit, _)| unit);
        match when {
            When::VsShip => !target.is_squadron,
            // Unless the target is a squadron, a named attacker has rolled its battery.
            When::VsSquadron => target.is_squadron || (!said.is_ship && self.unit.is_none()),
            When::Bomber => matches!(self.attacker, None | Some(Attacker::Bomber)),
            When::Squadron => self.attacker != Some(Attacker::Ship) && self.keyword("rogue") == 0,
            When::Close => self.range.is_none_or(|range| range == Distance::Close),
            When::NotClose => self.range != Some(Distance::Close),
            When::NotLong => self.range < Some(Distance::Long),
            When::Arc(zones) => self.zone.is_none_or(|zone| zones.contains(&zone)),
            When::FirstPrinting => self.edition == Edition::First,
            When::Revised => self.edition == Edition::Revised,
            When::Unspent => true,
            When::Commanded => self.fire != Fire::Salvo,
            When::First => self.activation.before == 0,
            When::Again => self.activation.before > 0 || self.activation.is_alone(),
            When::Alone => self.activation.is_alone(),
            When::SidesOnly => !self.activation.fires_ahead_or_astern,
            When::MayBeUnique => named_target.is_none_or(|unit| unit.ace().is_some()),
            When::MayCounter => {
                said.counter > 0 || named_target.is_none_or(|unit| unit.keyword("counter") + unit.keyword("intel") > 0)
            }
            When::Bombards => {
                let lacks_tag = |unit: &UnitCard| matches!(unit.class, Class::Ship { has_bombard_tag: false, .. });
                self.edition == Edition::First || target.is_squadron || !self.unit.is_some_and(lacks_tag)
            }
            // The shields may fall during the line, so each attack looks for itself.
            When::Shielded | When::Bare => true,
            When::Medium => self.range == Some(Distance::Medium),
            When::AtRear => said.zone == Some(Zone::Rear),
            When::FromRear => self.zone == Some(Zone::Rear),
            When::AtSquadron => target.is_squadron,
            When::VsUnique => said.is_unique,
            When::NoReadyToken => target.tokens.and(target.locked).iter().all(|token| token.wear != Wear::Ready),
            When::Counter => self.fire == Fire::Counter,
            When::Salvo => self.fire == Fire::Salvo,
            When::NoSalvo => self.fire != Fire::Salvo,
        }
    }

    /// Whether a card can do that in this sort of attack.
    fn permits(&self, does: Does) -> bool {
        match (self.fire, does) {
            (Fire::Salvo, Does::Battery(..) | Does::Critical(..))
            | (Fire::Ignition, Does::Battery(..) | Does::Armament(_)) => false,
            (Fire::Salvo, _) => !does.adds_dice(),
            _ => true,
        }
    }

    pub fn keyword(&self, name: &str) -> u8 {
        self.unit.map_or(0, |unit| unit.keyword(name))
    }
}

impl Attack {
    pub(super) fn of_attacker(
        parsed: &AttackWords<AttackWord>,
        target: &Target,
        (edition, activation): (Edition, Activation),
        notes: &mut Vec<String>,
    ) -> Result<(Self, AttackerSheet), Refusal> {
        let (mut unit, mut zone, mut range, mut size) =
            (Stat::default(), Stat::default(), Stat::default(), Stat::default());
        let (mut unrolled, mut shown, mut count) = ([0u8; 3], Pool::default(), 0);
        let (mut repeat, mut is_obstructed, mut has_dice) = (parsed.repeat, false, false);
        let (mut ship_word, mut squadron, mut is_bomber_card) = (None, None, false);
        let (mut more, mut fewer, mut removed) = ([0; 3], [0u8; 3], 0u8);
        let (mut fire, mut token_range, mut ignition) = (Fire::Battery, Stat::default(), None);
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
                        _ => item.number(0..=MOST_DICE)? as u8,
                    };
                    (count, has_dice) = (count + u32::from(dice), true);
                    if count > MOST_DICE {
                        return Err(too_many_dice(parsed.span));
                    }
                    if let AttackWord::BlueDice(keyword) = item.meaning {
                        fire = if keyword == SNIPE { Fire::Snipe } else { Fire::Counter };
                    }
                    let colour = item.term().unwrap_or(Colour::Blue);
                    match item.term::<Symbol>().map(|symbol| colour.face(symbol)) {
                        None => unrolled[colour as usize] += dice,
                        Some(Some(face)) => shown = shown.with(face, dice),
                        Some(None) => return Err(no_such_face(item)),
                    }
                }
                AttackWord::MoreDice => {
                    let dice = item.number(0..=MOST_ADDED)?;
                    let added: &mut u8 = &mut more[item.term().unwrap_or(Colour::Blue) as usize];
                    *added = item.within((*added + dice).into(), 0..=MOST_ADDED)?;
                }
                AttackWord::FewerDice => {
                    let total = item.term::<Colour>().map_or(&mut removed, |colour| &mut fewer[colour as usize]);
                    *total = total.saturating_add(item.number(1..=MOST_ADDED)?);
                }
                AttackWord::Colourless => {
                    return Err(item.refuse(Cause::Unreadable, "needs a colour.", "Write it like `2 red hit`."));
                }
                AttackWord::Unit(named) => {
                    if let Some(earlier) = unit.given() {
                        return Err(Given::by(item, ()).conflict(earlier));
                    }
                    unit.give(item, named)?;
                    repeat *= item.number(1..=1_000 / repeat)?;
                }
                AttackWord::Zone => zone.give(item, item.term().unwrap_or(Zone::Front))?,
                AttackWord::Ship => item.term::<Size>().map_or(Ok(()), |given| size.give(item, given))?,
                AttackWord::Range => range.give(item, item.term().unwrap_or(Distance::Long))?,
                AttackWord::Ignition => {
                    check_ignition(item, target, activation)?;
                    item.term::<Distance>().map_or(Ok(()), |given| token_range.give(item, given))?;
                    (fire, ignition) = (Fire::Ignition, Some(item));
                }
                AttackWord::Obstructed => is_obstructed = true,
                AttackWord::Card(card) => is_bomber_card |= card.is(Oddity::IsBomber),
                _ => {}
            }
            match item.meaning {
                AttackWord::Unit(unit) if unit.size().is_some() => ship_word = Some(item),
                AttackWord::Ship | AttackWord::Zone | AttackWord::OneShip | AttackWord::Ignition => {
                    ship_word = Some(item)
                }
                AttackWord::Unit(unit) if unit.keyword("bomber") > 0 => squadron = Some(Attacker::Bomber),
                AttackWord::Bomber => squadron = Some(Attacker::Bomber),
                AttackWord::Unit(_) | AttackWord::Squadron | AttackWord::BlueDice(_) => {
                    squadron = squadron.or(Some(Attacker::Squadron));
                }
                _ => {}
            }
        }
        let (unit, mut zone) = (unit.get(), zone.get());
        if is_bomber_card && !has_dice && unit.is_none() {
            (unrolled, has_dice, squadron) =
                (if target.is_squadron { [0, 3, 0] } else { [0, 0, 2] }, true, Some(Attacker::Bomber));
        }
        if let (Some(item), Some(_)) = (ship_word, squadron) {
            return Err(item.refuse(Cause::Impossible, "is for a ship, but a squadron attacks.", "Remove one."));
        }
        if let Some(unit) = unit {
            require_zone(unit, zone)?;
            zone = zone.or(unit.size().map(|_| Zone::Front).filter(|_| !target.is_squadron));
            match &unit.class {
                _ if has_dice && count > 0 && shown == Pool::default() && squadron.is_none() => {
                    notes.push("The typed dice replace the ship's own; `+1 red` adds to them.".to_owned());
                }
                _ if has_dice => {}
                _ if target.is_squadron => unrolled = unit.anti_squadron,
                Class::Ship { special, .. } if let Some(item) = ignition => {
                    if *special == [0; 3] {
                        let fix = "Type its dice, as in `5 blue, 1 black`.";
                        return Err(item.refuse(
                            Cause::Incomplete,
                            "needs a special battery, which this ship lacks.",
                            fix,
                        ));
                    }
                    unrolled = *special;
                }
                Class::Ship { batteries, .. } => unrolled = batteries[zone.unwrap_or(Zone::Front) as usize],
                Class::Squadron { battery, .. } => unrolled = *battery,
            }
        } else if !has_dice {
            return Err(
                missing(parsed.span, "This attack", "dice", "3 red, 2 blue").or_else("name a ship or a squadron")
            );
        }
        for (colour, dice) in unrolled.iter_mut().enumerate() {
            *dice = (*dice + more[colour]).saturating_sub(fewer[colour]);
        }
        if squadron.is_some() && range.get().is_some_and(|range| range != Distance::Close) {
            notes.push("A squadron attacks at distance 1, so its range is close.".to_owned());
        }
        let token_range = token_range.get();
        if let (Some(assumed), None, true) = (token_range, range.get(), target.has(TokenKind::Evade)) {
            notes.push(format!(
                "The true range is taken to be {} too; add it if it is longer, as in `extreme`.",
                assumed.name()
            ));
        }
        let range = squadron.map(|_| Distance::Close).or(range.get()).or(token_range);
        let attack = Self {
            repeat,
            size: size.get().or(unit.and_then(UnitCard::size)),
            range_is_stated: range.is_some(),
            shown,
            is_obstructed: is_obstructed || target.obstructs(squadron.is_none()),
            removed,
            ..Self::bare(squadron.unwrap_or(Attacker::Ship), unrolled)
        };
        let attacker = squadron.or(ship_word.map(|_| Attacker::Ship));
        let is_listed = find(parsed, is_unit).is_some_and(|name| name.source == Source::Unit);
        Ok((
            attack,
            AttackerSheet {
                unit,
                is_listed,
                zone,
                attacker,
                range,
                token_range,
                is_obstructed,
                fire,
                activation,
                edition,
            },
        ))
    }
}

fn check_ignition(item: &Item<AttackWord>, target: &Target, activation: Activation) -> Result<(), Refusal> {
    let (problem, fix) = if target.is_squadron {
        ("is only for an attack on a ship.", "Remove it, or change the target.")
    } else if activation.before > 0 {
        ("can only be a ship's first attack.", "Put it in that attack alone.")
    } else if item.term() == Some(Distance::Extreme) {
        ("is too far from the targeting token for any die.", "Give both ranges, as in `ignition long, extreme`.")
    } else {
        return Ok(());
    };
    Err(item.refuse(Cause::Impossible, problem, fix))
}
