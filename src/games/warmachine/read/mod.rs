//! From a line's words to its [`Fight`].

mod abilities;
mod attack;
mod given;
mod goal;
mod missing;
mod notes;
mod reading;
mod roster;
mod target;
mod words;

use self::attack::AttackSheet;
use self::given::value;
use self::roster::Attacker;
use self::target::TargetSheet;
pub use self::words::GRAMMAR;
use self::words::{AttackWord, GoalWord, TargetWord};
use super::dice::{SIDES, Strike};
use super::edition::{EDITIONS, Edition};
use super::fight::{Effect, Fight, Measure, Model, Opening, Profile, Turn, Weapon, WeaponId, Wish};
use super::position::{Action, Phase, Position};
use crate::exact::Budget;
use crate::games::Understood;
use crate::line::{Cause, Parsed, Refusal, Shape};
use crate::report::number::counted;

/// Each has a bit in [`Position::sustained`].
const MOST_WEAPONS: usize = 64;
const MOST_ATTACKS: u32 = 1_000;

/// A line whose words agree with each other, though some may be missing.
struct Sheets<'a> {
    edition: &'static Edition,
    parsed: &'a Parsed<AttackWord, TargetWord, GoalWord>,
    attacks: Vec<AttackSheet>,
    attackers: Vec<Attacker>,
    target: TargetSheet,
    wish: Wish,
}

pub fn read(shape: &Shape, _: &Budget) -> Result<Understood, Refusal> {
    let parsed = GRAMMAR.read(shape)?;
    let sheets = Sheets::read(&parsed, &EDITIONS[shape.edition()])?;
    let fight = sheets.fight()?;
    Ok(Understood {
        spelled: parsed.spelled(),
        reading: sheets.reading(&fight),
        notes: sheets.notes(&fight),
        points: None,
        question: Box::new(fight),
    })
}

#[cfg(test)]
pub fn fight(shape: &Shape) -> Result<Fight, Refusal> {
    Sheets::read(&GRAMMAR.read(shape)?, &EDITIONS[shape.edition()])?.fight()
}

impl<'a> Sheets<'a> {
    fn read(parsed: &'a Parsed<AttackWord, TargetWord, GoalWord>, edition: &'static Edition) -> Result<Self, Refusal> {
        let (mut attacks, mut count) = (Vec::new(), 0);
        for attack in &parsed.attacks {
            let sheet = AttackSheet::read(attack, edition)?;
            count += sheet.repeat;
            if count > MOST_ATTACKS || attacks.len() == MOST_WEAPONS {
                let fix = format!("A line has at most {MOST_ATTACKS} attacks in {MOST_WEAPONS} parts.");
                return Err(Cause::PastLimit.at(attack.span, "This makes too many attacks.", fix));
            }

            if !attacks.is_empty() {
                refuse_if_begun(&sheet)?;
            }
            attacks.push(sheet);
        }
        Ok(Self {
            attackers: roster::attackers(&attacks, edition)?,
            target: TargetSheet::read(&parsed.target, edition)?,
            wish: goal::wish(&parsed.goal)?,
            edition,
            parsed,
            attacks,
        })
    }

    fn fight(&self) -> Result<Fight, Refusal> {
        let measure = self.measure()?;
        let mut target = self.target.target.clone();
        if measure == Measure::Hits {
            (target.boxes, target.camp) = (None, 0);
        }
        let weapons = self.weapons(measure);
        let (mut models, mut turns) = (Vec::new(), Vec::new());
        for (model, attacker) in self.attackers.iter().enumerate() {
            for place in attacker.attacks.clone() {
                // With no pool, each repeat stands for a model of its own.
                let is_first = |repeat| repeat == 0 || attacker.pool.is_none();
                let ids = (0..self.attacks[place].repeat).map(|repeat| self.weapon_id(place, is_first(repeat)));
                turns.extend(ids.map(|id| Turn { model, weapon: Some(id) }));
            }
            let (focus, for_sale) = (attacker.focus(), for_sale(attacker, &weapons));
            turns.extend((focus > 0 && !for_sale.is_empty()).then_some(Turn { model, weapon: None }));
            let (currency, _) = attacker.pool.unwrap_or_default();
            models.push(Model { focus, currency, rerolls: attacker.rerolls, for_sale });
        }
        let fight = Fight { weapons, models, turns, opening: self.opening(), target, measure, wish: self.wish.clone() };
        self.check_damage_rolled(&fight)?;
        Ok(fight)
    }

    /// Each attack has two weapons: as it goes on, and then as it is first made.
    fn weapon_id(&self, place: usize, first: bool) -> WeaponId {
        (place + usize::from(first) * self.attacks.len()) as WeaponId
    }

    fn weapons(&self, measure: Measure) -> Vec<Weapon> {
        let profile = |place: usize, first| {
            self.attacks[place].profile(first, measure == Measure::Damage, &self.target, self.edition)
        };
        let stat = |place: usize| {
            let sheet = &self.attacks[place];
            sheet.pow.as_ref().or(sheet.stat.as_ref()).map(|stat| stat.spelled.to_uppercase())
        };
        let name = |attacker: &Attacker, place: usize| {
            let is_alike = |other| stat(other) == stat(place) && profile(other, false) != profile(place, false);
            let name = stat(place).filter(|_| !attacker.attacks.clone().any(is_alike));
            name.unwrap_or_else(|| format!("weapon {}", place - attacker.attacks.start + 1))
        };
        let places =
            self.attackers.iter().flat_map(|attacker| attacker.attacks.clone().map(move |place| (attacker, place)));
        let names: Vec<String> = places.map(|(attacker, place)| name(attacker, place)).collect();
        let weapon = |first, (place, name): (usize, &String)| Weapon {
            name: name.clone(),
            again: self.weapon_id(place, false),
            profile: profile(place, first),
        };
        [false, true]
            .into_iter()
            .flat_map(|first| names.iter().enumerate().map(move |named| weapon(first, named)))
            .collect()
    }

    fn opening(&self) -> Opening {
        let first = &self.attacks[0];
        match (value(&first.has), value(&first.damage_rolled)) {
            (None, None) => Opening::Unrolled,
            (Some(Strike::Miss), _) => Opening::Missed,
            (strike, total) => Opening::Hit { critical: strike == Some(Strike::Critical), total },
        }
    }

    fn check_damage_rolled(&self, fight: &Fight) -> Result<(), Refusal> {
        let Some(total) = &self.attacks[0].damage_rolled else { return Ok(()) };
        let at = Position {
            phase: Phase::Damage,
            weapon: self.weapon_id(0, true),
            critical: value(&self.attacks[0].has) == Some(Strike::Critical),
            ..Position::default()
        };
        let Some(dice) = fight.throw(&at, Action::Roll).map(|throw| throw.hand().kept) else { return Ok(()) };
        if (dice..=dice * SIDES).contains(&total.value) {
            return Ok(());
        }
        let fix = "Give the dice alone, without POW, and add `boost damage` if the roll was boosted.";
        Err(total.refuse(Cause::Impossible, format!("is not a total of {}.", counted(dice, "die", "dice")), fix))
    }
}

fn refuse_if_begun(later: &AttackSheet) -> Result<(), Refusal> {
    let (problem, fix) = ("can only describe the first attack.", "Leave out the attacks that are over.");
    let has = later.has.as_ref().map(|has| has.refuse(Cause::Impossible, problem, fix));
    let total = later.damage_rolled.as_ref().map(|total| total.refuse(Cause::Impossible, problem, fix));
    has.or(total).map_or(Ok(()), Err)
}

/// The model's melee weapons, less any that is just like an earlier one.
fn for_sale(attacker: &Attacker, weapons: &[Weapon]) -> Vec<WeaponId> {
    let is_distinct = |place: usize, profile: &Profile| {
        profile.effects(true).has(Effect::LaterAttacksHit)
            || weapons[attacker.attacks.start..place].iter().all(|earlier| earlier.profile != *profile)
    };
    let melee = attacker.attacks.clone().filter(|&place| weapons[place].profile.melee);
    melee.filter(|&place| is_distinct(place, &weapons[place].profile)).map(|place| place as WeaponId).collect()
}
