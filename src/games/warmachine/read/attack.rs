//! One attack as typed: its words checked against each other, and the weapon that they make.

use super::MOST_ATTACKS;
use super::abilities::{Ability, Grant, Kind, Which};
use super::given::{FOCUS, Given, STATS, addition, give, number, require, value};
use super::target::TargetSheet;
use super::words::{AttackWord, Element};
use crate::games::warmachine::dice::{Hand, Strike};
use crate::games::warmachine::edition::{CavalryCharge, Edition, Elemental};
use crate::games::warmachine::fight::{Currency, Profile, Reach, Reroll, Roll};
use crate::line::{Cause, Item, ParsedAttack, Refusal, Span};

const BASE_DICE: i32 = 2;
const MOST_EXTRA_DICE: i32 = 4;

/// An ability with the number typed for it.
pub type Taken = Given<(&'static Ability, i32)>;

#[derive(Clone, Default)]
pub struct AttackSheet {
    pub span: Span,
    pub repeat: u32,
    /// `2 attacks`, which is already counted in the repeats.
    pub attacks: Option<Given<u32>>,
    pub reach: Option<Given<Reach>>,
    pub stat: Option<Given<i32>>,
    pub pow: Option<Given<i32>>,
    pub strength: Option<Given<i32>>,
    /// `None` inside for `another model`.
    pub pool: Option<Given<Option<(Currency, u8)>>>,
    pub warjack: Option<Given<()>>,
    pub rerolls: Option<Given<u8>>,
    pub has: Option<Given<Strike>>,
    pub damage_rolled: Option<Given<u8>>,
    /// `auto hit` or `blast`.
    pub automatic: Option<Given<()>>,
    pub is_blast: bool,
    pub elements: Vec<Given<Element>>,
    pub abilities: Vec<Taken>,
}

impl AttackSheet {
    pub fn read(attack: &ParsedAttack<AttackWord>, edition: &Edition) -> Result<Self, Refusal> {
        let mut sheet = Self { span: attack.span, repeat: attack.repeat, ..Self::default() };
        for item in &attack.items {
            sheet.take(item, edition)?;
        }
        if let Some(total) = attack.items.iter().find(|item| matches!(item.meaning, AttackWord::PowAndStrength)) {
            if let Some(strength) = &sheet.strength {
                return Err(strength.conflict(&Given::by(total, ())));
            }
            sheet.reach.get_or_insert(Given::by(total, Reach::Melee));
        }
        let rolled = sheet.has.as_ref().filter(|has| has.value != Strike::Hit);
        if let Some((has, automatic)) = rolled.zip(sheet.automatic.as_ref()) {
            return Err(has.conflict(automatic));
        }
        if let Some((has, total)) = rolled.filter(|has| has.value == Strike::Miss).zip(sheet.damage_rolled.as_ref()) {
            return Err(total.conflict(has));
        }
        Ok(sheet)
    }

    fn take(&mut self, item: &Item<AttackWord>, edition: &Edition) -> Result<(), Refusal> {
        match item.meaning {
            AttackWord::Stat(reach) => {
                give(&mut self.stat, item, number(item, STATS)? + addition(item)?)?;
                self.reaches(item, reach)
            }
            AttackWord::Pow | AttackWord::PowAndStrength => {
                give(&mut self.pow, item, number(item, STATS)? + addition(item)?)
            }
            AttackWord::Strength => {
                require(item, edition, |edition| edition.has_strength)?;
                give(&mut self.strength, item, number(item, STATS)?)?;
                self.reaches(item, Reach::Melee)
            }
            AttackWord::Attacks => {
                let attacks = item.count(1..=MOST_ATTACKS)?;
                give(&mut self.attacks, item, attacks)?;
                self.repeat *= attacks;
                Ok(())
            }
            AttackWord::Pool(currency) => self.start_model(item, Some((currency, number(item, FOCUS)?))),
            AttackWord::AnotherModel => self.start_model(item, None),
            AttackWord::Warjack => give(&mut self.warjack, item, ()),
            AttackWord::Rerolls => give(&mut self.rerolls, item, number(item, 0..=9)?),
            AttackWord::Has(strike) => give(&mut self.has, item, strike),
            AttackWord::DamageRolled => give(&mut self.damage_rolled, item, number(item, 1..=99)?),
            AttackWord::AutoHit => give(&mut self.automatic, item, ()),
            AttackWord::Blast => {
                self.is_blast = true;
                give(&mut self.automatic, item, ())
            }
            AttackWord::Element => {
                self.elements.extend(item.term().map(|element| Given::by(item, element)));
                Ok(())
            }
            AttackWord::Reach(reach) => self.reaches(item, reach),
            AttackWord::Ability(ability) => {
                require(item, edition, ability.is_in)?;
                ability.reach.map_or(Ok(()), |reach| self.reaches(item, reach))?;
                self.learn(Given::by(item, (ability, item.count(ability.numbers.clone())? as i32)))
            }
        }
    }

    /// `another model` says nothing that a pool beside it does not.
    fn start_model(&mut self, item: &Item<AttackWord>, pool: Option<(Currency, u8)>) -> Result<(), Refusal> {
        self.pool.take_if(|earlier| earlier.value.is_none());
        if pool.is_none() && self.pool.is_some() { Ok(()) } else { give(&mut self.pool, item, pool) }
    }

    fn reaches(&mut self, item: &Item<AttackWord>, reach: Reach) -> Result<(), Refusal> {
        let given = Given::by(item, reach);
        match self.reach.get_or_insert_with(|| given.clone()) {
            earlier if earlier.value == reach => Ok(()),
            earlier => {
                let (ours, theirs) = (reach.name(), earlier.value.name());
                let problem = format!("is for {ours} attacks, but `{}` makes this one {theirs}.", earlier.spelled);
                Err(given.refuse(Cause::Impossible, problem, "Keep one, or start another attack with `then`."))
            }
        }
    }

    fn learn(&mut self, taken: Taken) -> Result<(), Refusal> {
        let ability = taken.value.0;
        let clashes = |earlier: &&Taken| match (ability.kind, earlier.value.0.kind) {
            (Kind::Stacks | Kind::ExtraDice, _) => false,
            (Kind::Charge | Kind::FirstOnly, Kind::Charge | Kind::FirstOnly)
                if ability.grants == earlier.value.0.grants =>
            {
                true
            }
            (Kind::Charge, Kind::Charge) => true,
            _ => std::ptr::eq(ability, earlier.value.0),
        };
        if let Some(earlier) = self.abilities.iter().find(clashes) {
            return Err(taken.conflict(earlier));
        }
        self.abilities.push(taken.clone());
        if self.extra_dice(Which::Attack).max(self.extra_dice(Which::Damage)) > MOST_EXTRA_DICE {
            let fix = format!("Give a roll at most {MOST_EXTRA_DICE} extra dice.");
            return Err(taken.refuse(Cause::PastLimit, "makes too many dice.", fix));
        }
        Ok(())
    }

    /// `taken` is one of this sheet's own.
    pub fn without(&self, taken: &Taken) -> Self {
        let others = self.abilities.iter().filter(|other| !std::ptr::eq(*other, taken));
        Self { abilities: others.cloned().collect(), ..self.clone() }
    }

    pub fn is_melee(&self) -> bool {
        value(&self.reach) == Some(Reach::Melee)
    }

    pub fn of_kind(&self, kind: Kind) -> Option<&Taken> {
        self.abilities.iter().find(|taken| taken.value.0.kind == kind)
    }

    /// Each grant with its ability's kind and number; those of a first attack only if `first`.
    pub fn grants(&self, first: bool) -> impl Iterator<Item = (Grant, Kind, i32)> {
        let abilities = self.abilities.iter().map(|taken| taken.value);
        abilities
            .filter(move |(ability, _)| first || !matches!(ability.kind, Kind::FirstOnly | Kind::Charge))
            .flat_map(|(ability, times)| ability.grants.iter().map(move |&grant| (grant, ability.kind, times)))
    }

    fn extra_dice(&self, roll: Which) -> i32 {
        let extra = self.grants(true).filter(|(_, kind, _)| *kind == Kind::ExtraDice);
        extra.filter(|(grant, ..)| grant.which().is_some_and(|which| which.covers(roll))).map(|(.., dice)| dice).sum()
    }

    /// The weapon in numbers. It has no damage roll unless `does_damage`.
    pub fn profile(&self, first: bool, does_damage: bool, target: &TargetSheet, edition: &Edition) -> Profile {
        let stat = value(&self.stat).filter(|_| self.automatic.is_none());
        let pow = value(&self.pow).map(|pow| pow + value(&self.strength).unwrap_or(0));
        let pow = pow.map(|pow| if self.is_blast && edition.blast_halves_pow { (pow + 1) / 2 } else { pow });
        let defence = target.elemental.iter().find(|defence| self.meets(defence.value)).and(edition.elemental);
        let damage = pow.filter(|_| does_damage && defence != Some(Elemental::Immunity)).map(|pow| {
            self.roll(Which::Damage, BASE_DICE - i32::from(defence == Some(Elemental::Resistance)), pow, first, edition)
        });
        let effects = |critical| {
            let effect = move |grant| match (grant, critical) {
                (Grant::OnHit(effect), false) | (Grant::OnCritical(effect), true) => Some(effect),
                _ => None,
            };
            self.grants(first).filter_map(|(grant, ..)| effect(grant)).collect()
        };
        Profile {
            melee: self.is_melee(),
            attack: stat.map(|stat| self.roll(Which::Attack, BASE_DICE, stat, first, edition)),
            damage,
            on_hit: effects(false),
            on_critical: effects(true),
        }
    }

    /// Whether a defence against `element`, or against every attack, applies to this one.
    pub fn meets(&self, element: Option<Element>) -> bool {
        element.is_none_or(|element| self.elements.iter().any(|ours| ours.value == element))
    }

    fn roll(&self, roll: Which, mut dice: i32, mut bonus: i32, first: bool, edition: &Edition) -> Roll {
        let (mut boosted, mut drops_lowest, mut drops_extra, mut reroll) = (false, false, false, Reroll::Never);
        let has_extra = |roll| self.extra_dice(roll) > 0;
        let grants = self.grants(first).filter(|(grant, ..)| grant.which().is_some_and(|which| which.covers(roll)));
        for (grant, kind, times) in grants {
            match (grant, edition.cavalry_charge) {
                (Grant::Boost(_), _) | (Grant::Cavalry, CavalryCharge::Boosts) => boosted = true,
                (Grant::Bonus(_, amount), _) | (Grant::Cavalry, CavalryCharge::Adds(amount)) => bonus += amount * times,
                (Grant::Dice(_, amount), _) => dice += amount * times,
                (Grant::DropLowest(_), _) if kind == Kind::Drops && has_extra(roll) => drops_extra = true,
                (Grant::DropLowest(Which::Both), _)
                    if kind == Kind::Drops && (has_extra(Which::Attack) || has_extra(Which::Damage)) => {}
                (Grant::DropLowest(_), _) => drops_lowest = true,
                (Grant::Rerolls(_, which), _) => reroll = reroll.max(which),
                (Grant::OnHit(_) | Grant::OnCritical(_), _) => {}
            }
        }
        // Only one die is ever dropped, so beside Signs and Portents an extra die is kept.
        let kept = dice + i32::from(boosted) - i32::from(drops_extra && !drops_lowest);
        Roll { hand: Hand { kept: kept as u8, drops_lowest: drops_lowest || drops_extra }, bonus, boosted, reroll }
    }
}
