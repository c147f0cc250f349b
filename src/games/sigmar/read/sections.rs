//! What stands between one `plus` or `then` and the next: a test, a weapon, mortal damage, or several of those.

use super::trials;
use crate::engine::trial::Test;
use crate::engine::volley::{Amount, Characteristic, MOST_ATTACKS, Volley};
use crate::games::sigmar::rules::{Clash, Keyword, Mortals, Target, Weapon};
use crate::games::sigmar::words::{Typed, WeaponWord};
use crate::line::{Abilities, AttackWords, Cause, Item, Refusal, Stat, missing};

pub const MOST_MODELS: u32 = 200;

pub struct Section {
    pub test: Option<Test>,
    pub weapon: Option<Weapon>,
    pub mortals: Option<Mortals>,
    /// Of its damage, for each time that a test is passed.
    pub copies: u32,
    /// Of its test.
    repeats: u32,
    /// What it meets: the target, with the wards that the section leaves it.
    pub target: Target,
    /// Its Anti abilities that apply only because the target has no keyword.
    pub assumed: Vec<String>,
}

impl Section {
    pub fn clash(&self) -> Option<Clash<'_>> {
        self.weapon.as_ref().map(|weapon| Clash { weapon, target: &self.target })
    }

    pub fn does_damage(&self) -> bool {
        self.weapon.is_some() || self.mortals.is_some()
    }

    /// How many it makes.
    pub fn tests(&self) -> u32 {
        if self.test.is_some() { self.repeats } else { 0 }
    }

    /// Those of one copy.
    pub fn volleys(&self, wants_more: bool) -> Vec<Volley> {
        let of_weapon = self.clash().map(|clash| clash.volley(wants_more));
        of_weapon.into_iter().chain(self.mortals.map(|mortals| mortals.volley(&self.target))).collect()
    }
}

pub fn read(words: &Typed, target: &Target) -> Result<Vec<Section>, Refusal> {
    let mut sections = Vec::new();
    for unit in words.units() {
        let is_beast = unit.iter().flat_map(|attack| &attack.items).any(|item| item.meaning == WeaponWord::Beast);
        for attack in unit {
            sections.push(section(attack, target, is_beast)?);
        }
    }
    Ok(sections)
}

fn section(words: &AttackWords<WeaponWord>, target: &Target, is_beast: bool) -> Result<Section, Refusal> {
    let (mut models, mut target) = (Stat::default(), target.clone());
    for item in &words.items {
        match item.meaning {
            WeaponWord::Models => models.give_number(item, 1..=MOST_MODELS)?,
            WeaponWord::Melee => target.modifiers.add(Characteristic::Hit, std::mem::take(&mut target.screens)),
            WeaponWord::NoWards => target.lose_wards(),
            WeaponWord::WardPenalty => target.worsen_wards(item.number(0..=10)?),
            _ => {}
        }
    }
    let (test, mortals, models) = (trials::read(words, &target)?, mortals(&words.items)?, models.get().unwrap_or(1));
    let has_weapon =
        words.items.iter().any(|item| item.meaning.needs_a_weapon()) || (test.is_none() && mortals.is_none());
    let weapon = has_weapon.then(|| weapon(words, models, &target, is_beast)).transpose()?;

    // `6x` repeats what it stands before: the whole of a test, or the damage that one test brings.
    let opens_with_damage = words.items[0].meaning.needs_a_weapon() || words.items[0].meaning.is_mortal_damage();
    let (repeats, copies) = if test.is_some() && !opens_with_damage { (words.repeat, 1) } else { (1, words.repeat) };
    let copies = if has_weapon { copies } else { copies.saturating_mul(models) };
    let is_assumed =
        |item: &&Item<WeaponWord>| WeaponWord::needed_keyword(item).is_some() && target.keywords.is_empty();
    let assumed = words.items.iter().filter(is_assumed).map(|item| item.spelled.clone()).collect();
    Ok(Section { test, weapon, mortals, copies, repeats, target, assumed })
}

fn mortals(items: &[Item<WeaponWord>]) -> Result<Option<Mortals>, Refusal> {
    let (mut mortals, ones_fail) = (Abilities::default(), items.iter().find(|it| it.meaning == WeaponWord::OnesFail));
    for item in items.iter().filter(|item| item.meaning.is_mortal_damage()) {
        let on = item.numbers().next().map(|needed| item.within(needed, 2..=6)).transpose()?;
        if on.is_some() && items.iter().any(|item| item.meaning.needs_a_weapon()) {
            let fix = "Write `crit mortal` for critical hits, or put `plus` before it for a die of its own.";
            return Err(item.refuse(Cause::Ambiguous, "does not say which of this weapon's rolls it is on.", fix));
        }
        let amount = Amount::of(item, 100)?;
        if let Some(word) = ones_fail.filter(|_| amount.dice != 1 || amount.plus > 0 || on.is_some()) {
            let fix = "Write `d3 mortal damage, 1s fail`, or for a d6 before the damage `d3 mortal damage on 2+`.";
            return Err(word.refuse(Cause::Ambiguous, "is for one die that is both the test and the amount.", fix));
        }
        mortals.add_unless(item, Mortals { amount, on, ones_fail: ones_fail.is_some() }, |_| true)?;
    }
    Ok(mortals.values().next())
}

fn weapon(words: &AttackWords<WeaponWord>, models: u32, target: &Target, is_beast: bool) -> Result<Weapon, Refusal> {
    let [mut attacks, mut damage] = <[Stat<Amount>; 2]>::default();
    let [mut hit, mut wound, mut rend, mut critical_on] = <[Stat<i32>; 4]>::default();
    let (mut weapon, mut abilities) = (Weapon::default(), Abilities::default());
    let has = |wanted: WeaponWord| words.items.iter().any(|item| item.meaning == wanted);
    let is_companion = has(WeaponWord::Companion);
    for item in &words.items {
        match item.meaning {
            word if !word.needs_a_weapon() => {}
            WeaponWord::Attacks => attacks.give(item, Amount::of(item, MOST_ATTACKS)?)?,
            WeaponWord::Hit => hit.give_number(item, 2..=6)?,
            WeaponWord::Wound => wound.give_number(item, 2..=6)?,
            WeaponWord::Rend => rend.give_number(item, 0..=10)?,
            WeaponWord::Damage => damage.give(item, Amount::of(item, 100)?)?,
            WeaponWord::CriticalOn => critical_on.give_number(item, 2..=6)?,
            WeaponWord::OwnBonus(_) if item.term().is_some_and(|keyword| !target.may_be(keyword)) => {}
            WeaponWord::OwnBonus(Characteristic::Damage) if has(WeaponWord::Charged(false)) => {}
            WeaponWord::AntiCharge if !target.may_be(Keyword::Charged) => {}
            WeaponWord::AntiCharge => weapon.modifiers.add_word(item, Characteristic::Ap, 1)?,
            WeaponWord::OwnBonus(characteristic) => weapon.modifiers.add_word(item, characteristic, 1)?,
            WeaponWord::Modifier(_, 1) | WeaponWord::Reroll(..) | WeaponWord::RerollOne(_) if is_companion => {}
            WeaponWord::Modifier(characteristic, direction) => {
                weapon.modifiers.add_word(item, characteristic, direction)?;
            }
            WeaponWord::Reroll(rolls, which) => weapon.rerolls.push((rolls, which)),
            WeaponWord::RerollOne(rolls) => weapon.single_rerolls.push(rolls),
            ability => abilities.add(item, ability)?,
        }
    }
    for ability in abilities.values() {
        match ability {
            WeaponWord::Crit(crit) => weapon.crits.push(crit),
            WeaponWord::AllOutAttack => weapon.modifiers.add(Characteristic::Hit, 1),
            WeaponWord::Champion => weapon.has_champion = !is_companion || is_beast,
            _ => {}
        }
    }
    let lacks = |stat, example| missing(words.span, "This weapon", stat, example);
    let roll = |stat: &Stat<i32>, automatic, name, example| match stat.get() {
        _ if has(automatic) => Ok(None),
        None => Err(lacks(name, example)),
        needed => Ok(needed),
    };
    Ok(Weapon {
        models,
        attacks: attacks.get().ok_or_else(|| lacks("number of attacks", "10 attacks"))?,
        hit: roll(&hit, WeaponWord::AutoHit, "roll to hit", "hit 3+")?,
        wound: roll(&wound, WeaponWord::AutoWound, "roll to wound", "wound 4+")?,
        rend: rend.get().unwrap_or(0),
        damage: damage.get().unwrap_or(Amount::ONE),
        critical_on: critical_on.get().unwrap_or(6),
        ..weapon
    })
}
