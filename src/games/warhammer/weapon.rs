//! A weapon as it was typed, with every number checked.

use super::amount::Amount;
use super::edition::{Edition, WeaponTypes};
use super::target::Target;
use super::words::{AttackWord, Effect, Flag, Keyword, On, Rolls, Stat, Which};
use crate::line::{Cause, Item, Refusal, quote};

pub const MOST_ATTACKS: u32 = 10_000;
const MOST_DAMAGE: u32 = 100;
/// For what one die can set off.
const MOST_EXTRA: u32 = 12;

/// Pairs of circumstances that cannot both hold.
const CONTRADICTIONS: [(Flag, Flag); 4] = [
    (Flag::HalfRange, Flag::LongRange),
    (Flag::Stationary, Flag::Moved),
    (Flag::Stationary, Flag::Advanced),
    (Flag::Charged, Flag::DidNotCharge),
];

/// The rolls that set off an effect.
#[derive(Clone, Copy, PartialEq)]
pub enum Trigger {
    Critical,
    Natural(i32),
    Modified(i32),
}

/// Modifiers in the order typed. They stay apart since Psychic ignores some and keeps others.
#[derive(Default)]
pub struct Modifiers(Vec<(Stat, i32)>);

impl Modifiers {
    pub fn add<M>(&mut self, item: &Item<M>, stat: Stat, direction: i32) -> Result<(), Refusal> {
        let most = if stat == Stat::Attacks { 100 } else { 10 };
        self.0.push((stat, direction * item.count(0..=most)? as i32));
        Ok(())
    }

    pub fn each(&self, wanted: Stat) -> impl Iterator<Item = i32> {
        self.0.iter().filter(move |(stat, _)| *stat == wanted).map(|(_, change)| *change)
    }

    pub fn total(&self, stat: Stat) -> i32 {
        self.each(stat).sum()
    }
}

#[derive(Default)]
pub struct Weapon {
    pub attacks: Option<Amount>,
    pub skill: Option<i32>,
    pub strength: Option<i32>,
    pub wounds_on: Option<i32>,
    /// Without its sign.
    pub ap: Option<i32>,
    pub damage: Option<Amount>,
    pub modifiers: Modifiers,
    pub attack_rerolls: Option<Which>,
    pub hit_rerolls: Option<Which>,
    pub wound_rerolls: Option<Which>,
    pub damage_rerolls: Option<Which>,
    pub critical_hits: Option<i32>,
    pub critical_wounds: Option<i32>,
    pub extra_hits: Option<(Amount, Trigger)>,
    pub extra_mortals: Option<(Amount, Trigger)>,
    /// The AP of high wound rolls.
    pub rending: Option<(i32, Trigger)>,
    /// Mortal wounds that need no roll.
    pub mortals: Option<Amount>,
    /// Extra attacks for every five models, from Blast or Cleave.
    pub blast: u32,
    pub melta: Option<u32>,
    pub rapid_fire: Option<Amount>,
    flags: Vec<Flag>,
    /// Whether any word is about more than mortal wounds.
    pub makes_attacks: bool,
}

impl Weapon {
    pub fn read(items: &[&Item<AttackWord>], target: &Target, edition: &Edition) -> Result<Self, Refusal> {
        let mut weapon = Self::default();
        for item in items {
            if let Some((first, instead)) = item.meaning.introduced().filter(|(first, _)| *first > edition.number) {
                let problem = format!("is not in {}th edition.", edition.number);
                return Err(item.refuse(Cause::Impossible, problem, format!("Use `40k {first}e`, or {instead}.")));
            }
            if target.may_have_any(item.terms::<Keyword>()) {
                weapon.take(item, edition)?;
            } else {
                Self::default().take(item, edition)?;
            }
        }
        let says = |word| items.iter().any(|item| item.meaning == word);
        if says(AttackWord::Cleave) && !says(AttackWord::BallisticSkill) {
            weapon.flags.push(Flag::Melee);
        }
        Ok(weapon)
    }

    pub fn has(&self, flag: Flag) -> bool {
        self.flags.contains(&flag)
    }

    fn take(&mut self, item: &Item<AttackWord>, edition: &Edition) -> Result<(), Refusal> {
        use AttackWord as Word;
        let roll = || item.count(2..=6).map(|roll| roll as i32);
        let lowest = |old: Option<i32>| Ok::<_, Refusal>(Some(roll()?.min(old.unwrap_or(6))));
        match item.meaning {
            Word::Attacks => once(&mut self.attacks, Amount::of(item, MOST_ATTACKS)?, item, "`+1 attack`")?,
            Word::Hit | Word::BallisticSkill => once(&mut self.skill, roll()?, item, "`+1 to hit`")?,
            Word::WeaponSkill => {
                once(&mut self.skill, roll()?, item, "`+1 to hit`")?;
                self.flags.push(Flag::Melee);
            }
            Word::Strength => once(&mut self.strength, item.count(1..=100)? as i32, item, "`+1 strength`")?,
            Word::Wound => once(&mut self.wounds_on, roll()?, item, "`+1 to wound`")?,
            Word::Ap => once(&mut self.ap, item.count(0..=10)? as i32, item, "`+1 AP`")?,
            Word::Damage => once(&mut self.damage, Amount::of(item, MOST_DAMAGE)?, item, "`+1 damage`")?,
            Word::BareDamage => once(&mut self.damage, bare_damage(item)?, item, "`+1 damage`")?,
            Word::Modifier(stat, direction) => self.modifiers.add(item, stat, direction)?,
            Word::Reroll(rolls, which) => self.allow_rerolls(rolls, which),
            Word::RerollOnes => self.allow_rerolls(Rolls::Hits, Which::Ones),
            Word::RerollSingle => {
                let fix = "Write `command reroll` for one die of any kind, or `reroll hit 1s` for every 1.";
                return Err(Cause::Impossible.at(item.span, "A reroll of one hit or wound is not supported.", fix));
            }
            Word::Edition => {
                let fix = "Put `11e`, `10e` or `8e` straight after `40k`.";
                return Err(item.refuse(Cause::Unreadable, "is not an edition that can stand here.", fix));
            }
            Word::CriticalHits => self.critical_hits = lowest(self.critical_hits)?,
            Word::CriticalWounds => self.critical_wounds = lowest(self.critical_wounds)?,
            Word::SustainedHits => self.trigger(item, Effect::ExtraHits, Trigger::Critical)?,
            Word::Triggered(effect, on) => self.trigger(item, effect, trigger(item, on, edition)?)?,
            Word::Blast if edition.number < 11 && item.count(1..=10)? > 1 => {
                return Err(item.refuse(Cause::Impossible, "is 11th edition's.", "Use `40k 11e`, or write `blast`."));
            }
            Word::Blast | Word::Cleave => self.blast = self.blast.max(item.count(1..=10)?),
            Word::Melta => self.melta = self.melta.max(Some(melta(item, edition)?)),
            Word::RapidFire => {
                let extra = Amount::of(item, MOST_ATTACKS)?;
                if item.quantity().is_none() && edition.weapon_types == WeaponTypes::Keywords {
                    return Err(item.refuse(Cause::Unreadable, "needs its number.", "Write it like `rapid fire 1`."));
                }
                self.rapid_fire = Some(self.rapid_fire.unwrap_or(extra).or_higher(extra));
            }
            Word::MortalWounds => {
                if self.mortals.replace(Amount::of(item, MOST_DAMAGE)?).is_some() {
                    return Err(item.refuse(Cause::Ambiguous, "is a second lot.", "Put `then` before it."));
                }
            }
            Word::Flag(flag) => self.raise(flag, item)?,
            Word::CommandReroll | Word::Inert => {}
        }
        if self.strength.is_some() && self.wounds_on.is_some() {
            let problem = "gives the roll to wound a second time.";
            return Err(item.refuse(Cause::Ambiguous, problem, "Keep either the strength or the `wound` roll."));
        }
        self.makes_attacks |= !item.meaning.needs_no_weapon();
        Ok(())
    }

    fn allow_rerolls(&mut self, rolls: Rolls, which: Which) {
        let widen = |allowed: &mut Option<Which>| *allowed = Some(which).max(*allowed);
        match rolls {
            Rolls::Attacks => widen(&mut self.attack_rerolls),
            Rolls::Hits => widen(&mut self.hit_rerolls),
            Rolls::Wounds => widen(&mut self.wound_rerolls),
            Rolls::Damage => widen(&mut self.damage_rerolls),
            Rolls::HitsAndWounds => [&mut self.hit_rerolls, &mut self.wound_rerolls].into_iter().for_each(widen),
        }
    }

    fn raise(&mut self, flag: Flag, item: &Item<AttackWord>) -> Result<(), Refusal> {
        if CONTRADICTIONS.iter().any(|&(a, b)| (flag == a && self.has(b)) || (flag == b && self.has(a))) {
            return Err(item.refuse(Cause::Impossible, "contradicts an earlier word.", "Keep one of the two."));
        }
        if flag == Flag::TwinLinked {
            self.allow_rerolls(Rolls::Wounds, Which::Any);
        }
        self.flags.push(flag);
        Ok(())
    }

    /// The same ability twice does not stack: the better one counts.
    fn trigger(&mut self, item: &Item<AttackWord>, effect: Effect, trigger: Trigger) -> Result<(), Refusal> {
        let earlier = match effect {
            Effect::Ap => {
                let ap = item.count(0..=10)? as i32;
                let (best, earlier) = self.rending.get_or_insert((ap, trigger));
                *best = ap.max(*best);
                *earlier
            }
            Effect::ExtraHits | Effect::MortalWounds => {
                let amount = Amount::of(item, MOST_EXTRA)?;
                let slot = if effect == Effect::ExtraHits { &mut self.extra_hits } else { &mut self.extra_mortals };
                let (best, earlier) = slot.get_or_insert((amount, trigger));
                *best = best.or_higher(amount);
                *earlier
            }
        };
        if earlier != trigger {
            return Err(item.refuse(Cause::Ambiguous, "repeats an effect on another roll.", "Keep one of the two."));
        }
        Ok(())
    }
}

/// Sets a stat that a weapon has one of. `modifier` shows how to change it instead.
fn once<T: PartialEq>(stat: &mut Option<T>, value: T, item: &Item<AttackWord>, modifier: &str) -> Result<(), Refusal> {
    if stat.as_ref().is_some_and(|old| *old != value) {
        let fix = format!("Put `then` between two weapons, or change this one with a word such as {modifier}.");
        return Err(item.refuse(Cause::Ambiguous, "gives a stat that the weapon already has.", fix));
    }
    *stat = Some(value);
    Ok(())
}

fn bare_damage(item: &Item<AttackWord>) -> Result<Amount, Refusal> {
    match item.quantity().map(|roll| (roll.dice, roll.sides, roll.plus)) {
        Some((1, sides @ (3 | 6), 0)) => {
            let fix = format!("Write {} or {}.", quote(format!("damage {sides}")), quote(format!("damage d{sides}")));
            Err(item.refuse(Cause::Ambiguous, "could be a number or a die.", fix))
        }
        Some((1, damage, 0)) => item.within(damage, 1..=MOST_DAMAGE).map(Amount::fixed),
        _ => Amount::of(item, MOST_DAMAGE),
    }
}

fn trigger(item: &Item<AttackWord>, on: On, edition: &Edition) -> Result<Trigger, Refusal> {
    let roll = |highest| item.within(item.numbers().last().unwrap_or(6), 2..=highest);
    Ok(match on {
        On::Criticals => Trigger::Critical,
        On::Roll if !edition.has_criticals => Trigger::Modified(roll(9)?),
        On::Roll | On::Natural => Trigger::Natural(roll(6)?),
    })
}

fn melta(item: &Item<AttackWord>, edition: &Edition) -> Result<u32, Refusal> {
    match (&edition.weapon_types, item.numbers().next()) {
        (WeaponTypes::Keywords, Some(_)) => item.count(1..=20),
        (WeaponTypes::Keywords, None) => {
            Err(item.refuse(Cause::Unreadable, "needs its number.", "Write it like `melta 2`."))
        }
        (WeaponTypes::Classic, None) => Ok(0),
        (WeaponTypes::Classic, Some(_)) => Err(item.refuse(
            Cause::Impossible,
            "is not in 8th edition.",
            "Write `melta` for the higher of two dice, or use `40k 10e`.",
        )),
    }
}
