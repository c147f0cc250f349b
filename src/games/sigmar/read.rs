//! From a line's words to the barrage that they describe.

use super::rules::{Clash, Keyword, Mortals, NAMES, Target, Weapon};
use super::words::{TargetWord, Typed, WeaponWord};
use crate::engine::Cosmetic;
use crate::engine::volley::{
    Amount, Armament, Barrage, Characteristic, LossGoal, MOST_ATTACKS, Uniform, Unit, Volley, require_few_attacks,
    wants_more,
};
use crate::line::{Abilities, AttackWords, Cause, Item, Refusal, Stat, missing};

const MOST_MODELS: u32 = 200;

/// The line as it was typed.
pub struct Sheet {
    pub sections: Vec<Section>,
    pub target: Target,
    pub unit: Uniform,
}

/// What stands between one `plus` or `then` and the next: a weapon, mortal damage, or both.
pub struct Section {
    pub weapon: Option<Weapon>,
    pub mortals: Option<Mortals>,
    pub copies: u32,
    /// What it meets: the target, with no ward if the section allows none.
    pub target: Target,
    /// Its Anti abilities that apply only because the target has no keyword.
    pub assumed: Vec<String>,
}

impl Section {
    pub fn clash(&self) -> Option<Clash<'_>> {
        self.weapon.as_ref().map(|weapon| Clash { weapon, target: &self.target })
    }
}

pub fn resolve(words: &Typed) -> Result<(Barrage, Sheet), Refusal> {
    let (target, uniform) = target(&words.target)?;
    let sections: Vec<Section> = words.attacks.iter().map(|it| section(it, &target)).collect::<Result<_, _>>()?;
    words.require_attacks(MOST_ATTACKS, "sigmar 10 attacks, hit 3+, wound 4+")?;
    let unit = Unit::Uniform(uniform);
    let goal = LossGoal::read(&words.goal, &unit, ["health", "health 2, 5 models"])?;
    let (wants_more, mut attacks) = (wants_more(&goal), 0);
    let mut barrage = Barrage::new(unit, goal, false, &NAMES);
    // No damage is wasted, so the order of a unit's weapons is no choice.
    for (place, (attack, section)) in words.attacks.iter().zip(&sections).enumerate() {
        let of_weapon = section.clash().map(|clash| clash.volley(wants_more));
        let of_mortals = section.mortals.map(|mortals| mortals.volley(&section.target));
        let volleys: Vec<Vec<Volley>> = of_weapon.into_iter().chain(of_mortals).map(|volley| vec![volley]).collect();
        let each: u32 = volleys.iter().flatten().map(|volley| volley.most_attacks().max(1)).sum();
        attacks += u64::from(each) * u64::from(section.copies);
        require_few_attacks(attacks, attack.span)?;
        let names = vec![Armament::name(attack, place, sections.len())];
        barrage.add_salvo(&[Armament { names, kind: place, copies: section.copies, volleys }]);
    }
    if !words.target.is_empty() {
        barrage.profile_words =
            Cosmetic(vec![uniform.wounds.map(|health| format!("health {health}")).unwrap_or_default()]);
    }
    Ok((barrage, Sheet { sections, target, unit: uniform }))
}

fn section(words: &AttackWords<WeaponWord>, target: &Target) -> Result<Section, Refusal> {
    let (mut mortals, mut models, mut target) = (Abilities::default(), Stat::default(), target.clone());
    let mut describes_a_weapon = false;
    for item in &words.items {
        match item.meaning {
            WeaponWord::Models => models.give_number(item, 1..=MOST_MODELS)?,
            WeaponWord::NoWards => target.ward = None,
            WeaponWord::MortalDamage | WeaponWord::MortalDamageOnRoll => {
                let on = item.numbers().next().map(|needed| item.within(needed, 2..=6)).transpose()?;
                mortals.add_unless(item, Mortals { amount: Amount::of(item, 100)?, on }, |_| true)?;
            }
            _ => describes_a_weapon = true,
        }
    }
    let on_a_roll = words.items.iter().find(|item| item.meaning == WeaponWord::MortalDamageOnRoll);
    if let Some(item) = on_a_roll.filter(|_| describes_a_weapon) {
        let fix = "Write `crit mortal` for critical hits, or put `plus` before it for a die of its own.";
        return Err(item.refuse(Cause::Ambiguous, "does not say which of this weapon's rolls it is on.", fix));
    }
    let (mortals, models) = (mortals.values().next(), models.get().unwrap_or(1));
    let is_assumed = |item: &&Item<WeaponWord>| item.term::<Keyword>().is_some() && target.keywords.is_empty();
    let assumed = words.items.iter().filter(is_assumed).map(|item| item.spelled.clone()).collect();
    if mortals.is_some() && !describes_a_weapon {
        return Ok(Section { weapon: None, mortals, copies: words.repeat.saturating_mul(models), target, assumed });
    }
    Ok(Section { weapon: Some(weapon(words, models, &target)?), mortals, copies: words.repeat, target, assumed })
}

fn weapon(words: &AttackWords<WeaponWord>, models: u32, target: &Target) -> Result<Weapon, Refusal> {
    let [mut attacks, mut damage] = <[Stat<Amount>; 2]>::default();
    let [mut hit, mut wound, mut rend, mut critical_on] = <[Stat<i32>; 4]>::default();
    let (mut weapon, mut abilities) = (Weapon::default(), Abilities::default());
    let has = |wanted: WeaponWord| words.items.iter().any(|item| item.meaning == wanted);
    let is_companion = has(WeaponWord::Companion);
    for item in &words.items {
        match item.meaning {
            WeaponWord::Models | WeaponWord::NoWards | WeaponWord::MortalDamage | WeaponWord::MortalDamageOnRoll => {}
            WeaponWord::Attacks => attacks.give(item, Amount::of(item, MOST_ATTACKS)?)?,
            WeaponWord::Hit => hit.give_number(item, 2..=6)?,
            WeaponWord::Wound => wound.give_number(item, 2..=6)?,
            WeaponWord::Rend => rend.give_number(item, 0..=10)?,
            WeaponWord::Damage => damage.give(item, Amount::of(item, 100)?)?,
            WeaponWord::CriticalOn => critical_on.give_number(item, 2..=6)?,
            WeaponWord::OwnBonus(_) if item.term().is_some_and(|keyword| !target.may_be(keyword)) => {}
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
            WeaponWord::Champion => weapon.has_champion = !is_companion,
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

fn target(items: &[Item<TargetWord>]) -> Result<(Target, Uniform), Refusal> {
    let (mut target, mut save, mut ignores) = (Target::default(), Stat::default(), Stat::default());
    let ([mut health, mut models, mut taken], mut named) = (<[Stat<u32>; 3]>::default(), Abilities::default());
    for item in items {
        match item.meaning {
            TargetWord::Save => save.give_number(item, 2..=7)?,
            TargetWord::Ward => target.ward = Some(item.number(2..=6)?.min(target.ward.unwrap_or(6))),
            TargetWord::Health => health.give_number(item, 1..=100)?,
            TargetWord::Models => models.give_number(item, 1..=MOST_MODELS)?,
            TargetWord::Named(characteristic, change) => {
                named.add(item, item.spelled.as_str())?;
                target.modifiers.add(characteristic, change);
            }
            TargetWord::Modifier(characteristic, direction) => {
                target.modifiers.add_word(item, characteristic, direction)?;
            }
            TargetWord::Ignores(which) => ignores.give(item, which)?,
            TargetWord::Ethereal => {
                let fix = "Write `ignore negative save modifiers` or `ignore save modifiers`.";
                return Err(item.refuse(Cause::Ambiguous, "has been worded in two ways.", fix));
            }
            TargetWord::RerollSaves(which) => target.save_rerolls = target.save_rerolls.max(Some(which)),
            TargetWord::Keyword => target.keywords.extend(item.term::<Keyword>()),
            TargetWord::NoWard | TargetWord::HealthLeft | TargetWord::DamageTaken => {}
        }
    }
    if items.iter().any(|item| item.meaning == TargetWord::NoWard) {
        target.ward = None;
    }
    for item in items.iter().filter(|item| matches!(item.meaning, TargetWord::HealthLeft | TargetWord::DamageTaken)) {
        let full = health.get().ok_or_else(|| missing(item.span, "The target", "health", "vs health 5"))?;
        let is_left = item.meaning == TargetWord::HealthLeft;
        taken.give(item, if is_left { full - item.number(1..=full)? } else { item.number(0..=full - 1)? })?;
    }
    let (wounds, start) = (health.get(), taken.get().unwrap_or(0));
    let stands_alone = target.keywords.iter().any(|keyword| matches!(keyword, Keyword::Hero | Keyword::Monster));
    let models = models.get().or(stands_alone.then_some(1));
    let unit = Uniform { wounds, models: wounds.and(models), start, carries_over: true };
    Ok((Target { save: save.get(), ignores: ignores.get(), ..target }, unit))
}
