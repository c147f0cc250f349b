//! One side's words, as a weapon or as a defence.

use std::cmp::Reverse;

use super::super::rules::{Cover, Profile, Promotion, Reduction, Reductions, Rule};
use super::super::words::{ReductionWord, SideWord as Word};
use crate::engine::graded::Given;
use crate::line::{Abilities, Cause, Half, Item, Refusal, Span, Stat, Stats, missing};

const MOST_DICE: u8 = 12;
const MOST_DAMAGE: u8 = 20;
const MOST_WOUNDS: u8 = 100;
const DEFENCE_DICE: u8 = 3;
/// The usual reductions pass over a die that does less than 3.
const USUAL_MINIMUM: u8 = 2;

#[derive(Default)]
pub struct Operative {
    pub span: Span,
    pub stats: Stats<Word>,
    pub given: Option<Given>,
    pub wounds: Stat<u8>,
    pub full_wounds: Stat<u8>,
    damage: Stat<[u8; 3]>,
    reductions: Abilities<Reduction>,
}

impl Operative {
    pub fn read(items: &[Item<Word>], span: Span) -> Result<Self, Refusal> {
        let (mut side, mut rules) = (Self { span, ..Self::default() }, Abilities::default());
        for item in items {
            let numbers =
                |least, most| item.numbers().map(|it| item.within(it, least..=most)).collect::<Result<Vec<u8>, _>>();
            match item.meaning {
                Word::Damage => {
                    numbers(0, MOST_DAMAGE).and_then(|each| side.damage.give(item, [0, each[0], each[1]]))?
                }
                Word::Hit | Word::Save | Word::Lethal | Word::CriticalSaves => side.stats.give(item, 2..=6)?,
                Word::Wounds => side.wounds.give_number(item, 1..=MOST_WOUNDS)?,
                Word::WoundsOf => {
                    let each = numbers(1, MOST_WOUNDS)?;
                    side.wounds.give(item, each[0])?;
                    side.full_wounds.give(item, item.within(each[1].into(), each[0]..=MOST_WOUNDS)?)?;
                }
                Word::Reduce(word) => {
                    let new = reduction(word, item)?;
                    let repeats = |old: Reduction| old == new || (old.needed.is_some() && new.needed.is_some());
                    side.reductions.add_unless(item, new, repeats)?;
                }
                Word::Hits | Word::Crits => side.stats.give(item, 0..=MOST_DICE)?,
                _ => side.stats.give(item, 1..=MOST_DICE)?,
            }
            if matches!(item.meaning, Word::Rule(_) | Word::Rolled | Word::CommandReroll | Word::Scratch) {
                rules.add(item, item.meaning)?;
            }
            if item.meaning == Word::Rolled {
                item.within(item.numbers().count() as i64, 1..=MOST_DICE)?;
                side.given = Some(Given::Rolled(numbers(1, 6)?));
            }
        }
        if let Some(retained) = side.stats.given(Word::Hits).or(side.stats.given(Word::Crits)) {
            let other = side.stats.given(Word::Rolled).or(side.stats.given(Word::Attacks));
            other.map_or(Ok(()), |other| Err(other.conflict(retained)))?;
            side.given = Some(Given::Retained([0, side.stats.count(Word::Hits), side.stats.count(Word::Crits)]));
        }
        Ok(side)
    }

    pub fn is_armed(&self) -> bool {
        self.stats.has(Word::Attacks) || self.stats.has(Word::Hit) || self.damage.is_given()
    }

    /// The damage that would injure it: none if it is injured already. `None` if its wounds are not given.
    pub fn injury(&self) -> Option<u16> {
        let left = self.wounds.get()?;
        let loss = Half::Below.loss(left.into(), self.full_wounds.get().unwrap_or(left).into());
        Some(if self.stats.has(Word::Injured) { 0 } else { loss as u16 })
    }

    pub fn is_injured(&self) -> bool {
        self.stats.has(Word::Injured) || self.injury() == Some(0)
    }

    /// What attack and defence dice have in common. `needed` is an error if the line lacks it.
    fn profile(&self, dice: u8, needed: Result<i8, Refusal>, sure: u8, rules: &[Rule]) -> Result<Profile, Refusal> {
        let (Self { stats, .. }, mut profile) = (self, Profile::default());
        let roll = &mut profile.roll;
        roll.given = self.given.clone();
        roll.dice = match &self.given {
            Some(Given::Retained(_)) => return Ok(profile),
            Some(Given::Rolled(faces)) => faces.len() as u8 + sure,
            None => (dice + stats.count(Word::MoreDice(1))).saturating_sub(stats.count(Word::MoreDice(-1))),
        };
        (roll.needed, roll.critical, roll.sure) = (needed?.clamp(2, 6) as u8, 6, sure.min(roll.dice));
        let has = |rule: &Rule| rules.contains(rule);
        profile.rules.extend([Rule::Relentless, Rule::Balanced].into_iter().find(has));
        if has(&Rule::Relentless) {
            roll.rerolls = roll.dice;
        } else {
            roll.rerolls = stats.count(Word::Rerolls) + u8::from(has(&Rule::Balanced));
            roll.rerolls_number = if has(&Rule::Ceaseless) { 6 } else { stats.count(Word::RerollOnes) };
            roll.has_command_reroll = stats.has(Word::CommandReroll);
        }
        profile.promotion =
            Promotion { failures: stats.count(Word::RetainFails), normals: stats.count(Word::RetainNormals) };
        Ok(profile)
    }

    /// Those of `rules` that it has.
    fn rules_among(&self, rules: &[Rule]) -> Vec<Rule> {
        rules.iter().copied().filter(|&rule| self.stats.has(Word::Rule(rule))).collect()
    }

    fn reroll_rules(&self) -> Vec<Rule> {
        self.rules_among(&[Rule::Balanced, Rule::Ceaseless, Rule::Relentless])
    }

    /// `bonus` improves Hit. Without `has_crits`, every success is normal.
    fn weapon(&self, bonus: i8, has_crits: bool) -> Result<Profile, Refusal> {
        let (stats, lacks) = (&self.stats, |stat, example| missing(self.span, "This side", stat, example));
        if !stats.has(Word::Attacks) && self.given.is_none() {
            return Err(lacks("attack dice", "4 attacks"));
        }
        let change = stats.count(Word::ToHit(-1)) as i8 - stats.count(Word::ToHit(1)) as i8 - bonus;
        let needed = stats.get(Word::Hit).map(|hit| hit as i8 + change).ok_or_else(|| lacks("roll to hit", "hit 3+"));
        let (dice, sure) = (stats.count(Word::Attacks), stats.count(Word::Accurate));
        let mut weapon = self.profile(dice, needed, sure, &self.reroll_rules())?;
        weapon.damage = self.damage.get().ok_or_else(|| lacks("damage", "damage 3/4"))?;
        if !has_crits {
            weapon.promotion.normals = 0;
        } else if !matches!(self.given, Some(Given::Retained(_))) {
            weapon.roll.critical = stats.get(Word::Lethal).unwrap_or(6).max(weapon.roll.needed);
            weapon.rules.extend(self.rules_among(&[Rule::Punishing, Rule::Rending, Rule::Severe]));
        }
        Ok(weapon)
    }

    pub fn melee_weapon(&self, is_injured: bool) -> Result<Profile, Refusal> {
        let mut weapon = self.weapon(self.stats.count(Word::Assists) as i8 - i8::from(is_injured), true)?;
        if let Some(given) = self.stats.given(Word::Devastating) {
            let problem = "is not settled for a fight, in which it could fell both sides.";
            return Err(given.refuse(Cause::Impossible, problem, "Add it to the critical damage instead."));
        }
        weapon.rules.extend(self.rules_among(&[Rule::Brutal, Rule::Shock]));
        Ok(weapon)
    }

    /// The weapon of `shooter`, and this target's defence against it.
    pub fn shot_by(&self, shooter: &Self) -> Result<[Profile; 2], Refusal> {
        let (is_obscured, Self { stats, .. }) = (self.stats.has(Word::Obscured), shooter);
        let mut weapon = shooter.weapon(-i8::from(shooter.is_injured()), !is_obscured)?;
        weapon.devastating = if is_obscured { 0 } else { stats.count(Word::Devastating) };
        let mut defence = self.defence(stats.has(Word::Saturate))?;
        if defence.roll.given.is_none() && defence != Profile::default() {
            let on_crits = if is_obscured { 0 } else { stats.count(Word::PiercingCrits) };
            weapon.piercing = [0, on_crits].map(|piercing| piercing.max(stats.count(Word::Piercing)));
            let ignored =
                if self.stats.has(Word::IgnorePiercing) { MOST_DICE } else { self.stats.count(Word::LessPiercing) };
            defence.piercing_ignored = ignored.min(weapon.piercing[1]);
        }
        defence.reductions = self.reductions_of(&weapon);
        Ok([weapon, defence])
    }

    fn defence(&self, is_saturated: bool) -> Result<Profile, Refusal> {
        let stats = &self.stats;
        let words = [Word::Save, Word::Cover, Word::CriticalCover, Word::ImprovedCover, Word::CriticalSaves];
        if !words.into_iter().any(|word| stats.has(word)) && self.given.is_none() {
            return Ok(Profile::default());
        }
        let (cover, sure) = if is_saturated { (Cover::Normal, 0) } else { self.cover()? };
        let save = stats.get(Word::Save).ok_or_else(|| missing(self.span, "The target", "save", "vs save 4+"));
        // The rules of a target's weapon are no help to its defence dice.
        let rules = if self.is_armed() { Vec::new() } else { self.reroll_rules() };
        let mut defence = self.profile(DEFENCE_DICE, save.map(|save| save as i8), sure, &rules)?;
        if !matches!(self.given, Some(Given::Retained(_))) {
            defence.cover = cover;
            defence.roll.critical = stats.get(Word::CriticalSaves).unwrap_or(6);
            defence.roll.needed = defence.roll.needed.min(defence.roll.critical);
        }
        Ok(defence)
    }

    /// Its kind, and how many cover saves there are.
    fn cover(&self) -> Result<(Cover, u8), Refusal> {
        let saves = self.stats.count(Word::Cover);
        match self.stats.given(Word::ImprovedCover) {
            Some(given) if self.stats.has(Word::Rolled) => {
                let fix = "Say which was taken: `critical cover` or `2 cover saves`.";
                Err(given.refuse(Cause::Ambiguous, "is chosen before the dice are rolled.", fix))
            }
            Some(_) => Ok((Cover::Improved, saves.max(1))),
            None if self.stats.has(Word::CriticalCover) => Ok((Cover::Critical, saves.max(1))),
            None => Ok((Cover::Normal, saves)),
        }
    }

    /// Those that lessen the damage of `weapon`. The higher minimum goes first, which is their owner's best order.
    pub fn reductions_of(&self, weapon: &Profile) -> Reductions {
        let mut all: Vec<Reduction> = self.reductions.values().collect();
        all.sort_by_key(|each| Reverse(each.minimum));
        let mut kept = Reductions::default();
        for each in all {
            let without = kept.table(weapon);
            kept.0.push(each);
            if kept.table(weapon) == without {
                kept.0.pop();
            }
        }
        kept
    }

    /// Refuses the words that could only be about the target, on a side that shoots.
    pub fn check_shooter(&self, target: &Self) -> Result<(), Refusal> {
        let wounds = if target.wounds.is_given() { None } else { self.wounds.given() };
        let stats = [wounds, self.stats.given(Word::Scratch)].into_iter().flatten().map(|given| given.word());
        match stats.chain(self.reductions.given().iter().map(|given| given.word())).next() {
            Some(given) => Err(given.refuse(Cause::Unreadable, "describes the target.", "Put it after `vs`.")),
            None => Ok(()),
        }
    }
}

fn reduction(word: ReductionWord, item: &Item<Word>) -> Result<Reduction, Refusal> {
    let mut numbers = item.numbers();
    let amount = item.within(numbers.next().unwrap_or(1), 1..=MOST_DAMAGE)?;
    let needed = if word.is_rolled { numbers.next().map(|it| item.within(it, 2..=6)).transpose()? } else { None };
    let minimum = numbers.next().map_or(Ok(USUAL_MINIMUM), |it| item.within(it, 0..=MOST_DAMAGE))?;
    Ok(Reduction { amount, minimum, is_only_normal: word.is_only_normal, needed })
}
