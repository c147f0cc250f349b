//! A weapon as it was typed, with every number checked.

use crate::engine::volley::{Amount, MOST_ATTACKS, Rolls, Which};
use crate::games::warhammer::data::{Edition, WeaponTypes};
use crate::games::warhammer::rules::{Target, Trigger, Weapon};
use crate::games::warhammer::words::{AttackWord, Effect, Flag, Keyword, On};
use crate::line::{Abilities, Cause, Item, Quantity, Refusal, Stat, quote};

const MOST_DAMAGE: u32 = 100;
/// For Tank Shock and Hazardous tests.
const MOST_SIDE_DICE: u32 = 50;
/// For what one die can set off.
const MOST_EXTRA: u32 = 12;

/// Pairs of circumstances that cannot both hold.
const CONTRADICTIONS: [(Flag, Flag); 4] = [
    (Flag::HalfRange, Flag::LongRange),
    (Flag::Stationary, Flag::Moved),
    (Flag::Stationary, Flag::Advanced),
    (Flag::Charged, Flag::DidNotCharge),
];

pub fn read(items: &[Item<AttackWord>], target: &Target, edition: &Edition) -> Result<Weapon, Refusal> {
    let mut reader = WeaponReader::default();
    for item in items {
        if let Some((first, instead)) = item.meaning.introduced().filter(|(first, _)| *first > edition.number) {
            let problem = format!("is not in {}th edition.", edition.number);
            return Err(item.refuse(Cause::Impossible, problem, format!("Use `40k {first}e`, or {instead}.")));
        }
        if target.may_have_any(item.terms::<Keyword>()) {
            reader.take(item, edition)?;
        } else {
            WeaponReader::default().take(item, edition)?;
        }
    }
    let says = |word| items.iter().any(|item| item.meaning == word);
    if says(AttackWord::Cleave) && !says(AttackWord::BallisticSkill) {
        reader.weapon.flags.push(Flag::Melee);
    }
    Ok(reader.finish())
}

#[derive(Clone, Copy, PartialEq)]
enum ToWound {
    Strength(i32),
    Roll(i32),
}

#[derive(Default)]
struct WeaponReader {
    attacks: Stat<Amount>,
    skill: Stat<i32>,
    to_wound: Stat<ToWound>,
    ap: Stat<i32>,
    damage: Stat<Amount>,
    minimum_damage: Stat<u32>,
    mortals: Abilities<Amount>,
    mortals_by_roll: Abilities<[Amount; 6]>,
    more_ap_on_criticals: i32,
    tank_shock: Stat<u32>,
    hazardous_tests: Stat<u32>,
    flags: Abilities<Flag>,
    /// All that may be said more than once.
    weapon: Weapon,
}

impl WeaponReader {
    fn finish(mut self) -> Weapon {
        match self.to_wound.get() {
            Some(ToWound::Strength(strength)) => self.weapon.strength = Some(strength),
            Some(ToWound::Roll(roll)) => self.weapon.wounds_on = Some(roll),
            None => {}
        }
        if self.more_ap_on_criticals > 0 {
            let (ap, _) = self.weapon.rending.get_or_insert((self.ap.get().unwrap_or(0), Trigger::Critical));
            *ap += self.more_ap_on_criticals;
        }
        self.weapon.flags.extend(self.flags.values());
        Weapon {
            attacks: self.attacks.get(),
            skill: self.skill.get(),
            ap: self.ap.get(),
            damage: self.damage.get(),
            minimum_damage: self.minimum_damage.get().unwrap_or(0),
            mortals: self.mortals.values().next(),
            mortals_by_roll: self.mortals_by_roll.values().next(),
            tank_shock: self.tank_shock.get(),
            hazardous_tests: self.hazardous_tests.get(),
            ..self.weapon
        }
    }

    fn take(&mut self, item: &Item<AttackWord>, edition: &Edition) -> Result<(), Refusal> {
        use AttackWord as Word;
        let roll = || item.number(2..=6);
        let lowest = |old: Option<i32>| Ok::<_, Refusal>(Some(roll()?.min(old.unwrap_or(6))));
        match item.meaning {
            Word::Attacks => self.attacks.give(item, Amount::of(item, MOST_ATTACKS)?)?,
            Word::Hit | Word::BallisticSkill => self.skill.give(item, roll()?)?,
            Word::WeaponSkill => {
                self.skill.give(item, roll()?)?;
                self.weapon.flags.push(Flag::Melee);
            }
            Word::Strength => self.to_wound.give(item, ToWound::Strength(item.number(1..=100)?))?,
            Word::Wound => self.to_wound.give(item, ToWound::Roll(roll()?))?,
            Word::Ap => self.ap.give_number(item, 0..=10)?,
            Word::Damage => self.damage.give(item, Amount::of(item, MOST_DAMAGE)?)?,
            Word::MinimumDamage => self.minimum_damage.give_number(item, 1..=MOST_DAMAGE)?,
            Word::BareDamage => self.damage.give(item, bare_damage(item)?)?,
            Word::Modifier(characteristic, direction) => {
                self.weapon.modifiers.add_word(item, characteristic, direction)?
            }
            Word::EasierIfNeeding(roll) => self.weapon.bonuses_if_needing.push((roll, item.number(1..=10)?)),
            Word::Reroll(rolls, which) => self.allow_rerolls(rolls, which),
            Word::RerollOnes => self.allow_rerolls(Rolls::Hits, Which::Ones),
            Word::RerollOne(Rolls::HitsAndWounds) => self.weapon.own_rerolls.extend([Rolls::Hits, Rolls::Wounds]),
            Word::RerollOne(rolls) => self.weapon.own_rerolls.push(rolls),
            Word::Edition => {
                let fix = "Put `11e`, `10e` or `8e` straight after `40k`.";
                return Err(item.refuse(Cause::Unreadable, "is not an edition that can stand here.", fix));
            }
            Word::Flag(Flag::Overwatch) => {
                self.raise(Flag::Overwatch, item)?;
                self.weapon.overwatch.get_or_insert(6);
            }
            Word::OverwatchOn => {
                self.weapon.overwatch = Some(item.number(4..=6)?.min(self.weapon.overwatch.unwrap_or(6)))
            }
            Word::CriticalHits => self.weapon.critical_hits = lowest(self.weapon.critical_hits)?,
            Word::CriticalIfHit => self.weapon.critical_if_hit = lowest(self.weapon.critical_if_hit)?,
            Word::MoreApOnCriticals => {
                require_one_trigger(
                    item,
                    self.weapon.rending.map_or(Trigger::Critical, |(_, own)| own),
                    Trigger::Critical,
                )?;
                self.more_ap_on_criticals += item.number(1..=10)?;
            }
            Word::CriticalWounds | Word::Anti => self.weapon.critical_wounds = lowest(self.weapon.critical_wounds)?,
            Word::SustainedHits => self.trigger(item, Effect::ExtraHits, Trigger::Critical)?,
            Word::Triggered(effect, on) => self.trigger(item, effect, trigger(item, on, edition)?)?,
            Word::Blast if edition.number < 11 && item.number(1..=10)? > 1 => {
                return Err(item.refuse(Cause::Impossible, "is 11th edition's.", "Use `40k 11e`, or write `blast`."));
            }
            Word::Blast | Word::Cleave => self.weapon.blast = self.weapon.blast.max(item.number(1..=10)?),
            Word::Melta => self.weapon.melta = self.weapon.melta.max(Some(melta(item, edition)?)),
            Word::RapidFire => {
                let extra = Amount::of(item, MOST_ATTACKS)?;
                if item.quantity().is_none() && edition.weapon_types == WeaponTypes::Keywords {
                    return Err(item.refuse(Cause::Unreadable, "needs its number.", "Write it like `rapid fire 1`."));
                }
                self.weapon.rapid_fire = Some(self.weapon.rapid_fire.unwrap_or(extra).or_higher(extra));
            }
            Word::MortalWounds => self.mortals.add_unless(item, Amount::of(item, MOST_DAMAGE)?, |_| true)?,
            Word::MortalsByRoll => self.mortals_by_roll.add_unless(item, amounts_by_roll(item)?, |_| true)?,
            Word::TankShock => self.tank_shock.give_number(item, 1..=MOST_SIDE_DICE)?,
            Word::HazardousTests => self.hazardous_tests.give_number(item, 1..=MOST_SIDE_DICE)?,
            Word::Flag(Flag::Precision) => self.weapon.flags.push(Flag::Precision),
            Word::Flag(flag) => self.raise(flag, item)?,
            Word::MiracleDie => drop(item.number::<u32>(1..=6)?),
            Word::CommandReroll | Word::Rolled(_) | Word::Fight(_) | Word::Inert => {}
        }
        self.weapon.makes_attacks |= !item.meaning.needs_no_weapon();
        Ok(())
    }

    fn allow_rerolls(&mut self, rolls: Rolls, which: Which) {
        let widen = |allowed: &mut Option<Which>| *allowed = Some(which).max(*allowed);
        match rolls {
            Rolls::Attacks => widen(&mut self.weapon.attack_rerolls),
            Rolls::Hits => widen(&mut self.weapon.hit_rerolls),
            Rolls::Wounds => widen(&mut self.weapon.wound_rerolls),
            Rolls::Damage => widen(&mut self.weapon.damage_rerolls),
            Rolls::HitsAndWounds => {
                [&mut self.weapon.hit_rerolls, &mut self.weapon.wound_rerolls].into_iter().for_each(widen)
            }
        }
    }

    fn raise(&mut self, flag: Flag, item: &Item<AttackWord>) -> Result<(), Refusal> {
        if flag == Flag::TwinLinked {
            self.allow_rerolls(Rolls::Wounds, Which::Any);
        }
        let contradicts = |other| CONTRADICTIONS.contains(&(flag, other)) || CONTRADICTIONS.contains(&(other, flag));
        self.flags.add_unless(item, flag, contradicts)
    }

    /// The same ability twice does not stack: the better one counts.
    fn trigger(&mut self, item: &Item<AttackWord>, effect: Effect, trigger: Trigger) -> Result<(), Refusal> {
        let earlier = match effect {
            Effect::Ap => {
                let ap = item.number(0..=10)?;
                let (best, earlier) = self.weapon.rending.get_or_insert((ap, trigger));
                *best = ap.max(*best);
                if self.more_ap_on_criticals > 0 { Trigger::Critical } else { *earlier }
            }
            Effect::ExtraHits | Effect::MortalWounds => {
                let amount = Amount::of(item, MOST_EXTRA)?;
                let slot = if effect == Effect::ExtraHits {
                    &mut self.weapon.extra_hits
                } else {
                    &mut self.weapon.extra_mortals
                };
                let (best, earlier) = slot.get_or_insert((amount, trigger));
                *best = best.or_higher(amount);
                *earlier
            }
        };
        require_one_trigger(item, earlier, trigger)
    }
}

fn require_one_trigger(item: &Item<AttackWord>, earlier: Trigger, own: Trigger) -> Result<(), Refusal> {
    if earlier != own {
        return Err(item.refuse(Cause::Ambiguous, "repeats an effect on another roll.", "Keep one of the two."));
    }
    Ok(())
}

fn amounts_by_roll(item: &Item<AttackWord>) -> Result<[Amount; 6], Refusal> {
    let amount = |roll: Quantity| match roll {
        Quantity { dice: 0, sides: 0, plus: 0 } => Ok(Amount::default()),
        _ => Amount::checked(roll, item, MOST_DAMAGE),
    };
    let amounts: Vec<Amount> = item.quantities().map(amount).collect::<Result<_, _>>()?;
    if [3, 6].iter().all(|sides| amounts.iter().any(|amount| amount.sides == *sides)) {
        return Err(item.refuse(Cause::Impossible, "rolls both a d3 and a d6.", "Use dice of one kind."));
    }
    let fix = "Give the mortal wounds for each face, as in `0/d3/d3/d3/d3/3`.";
    amounts.try_into().map_err(|_| item.refuse(Cause::Impossible, "needs six amounts.", fix))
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
        (WeaponTypes::Keywords, Some(_)) => item.number(1..=20),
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
