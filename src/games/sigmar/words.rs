//! The words of an Age of Sigmar line.

use std::sync::LazyLock;

use super::idioms;
use super::rules::{Crit, Ignores, Keyword};
use crate::engine::volley::{Characteristic, LossGoal, Rolls, Which, spelling};
use crate::line::{Grammar, Term, Terms, Vocabulary, Words, rows, word};

pub type Typed = Words<WeaponWord, TargetWord, LossGoal>;

#[derive(Clone, Copy, PartialEq)]
pub enum WeaponWord {
    Models,
    Attacks,
    Hit,
    Wound,
    Rend,
    Damage,
    Crit(Crit),
    CriticalOn,
    /// A bonus of the weapon's own, which Companion leaves alone. It may be for targets with a keyword.
    OwnBonus(Characteristic),
    MortalDamage,
    MortalDamageOnRoll,
    NoWards,
    Champion,
    Companion,
    AllOutAttack,
    AutoHit,
    AutoWound,
    /// The direction is 1 or -1.
    Modifier(Characteristic, i32),
    Reroll(Rolls, Which),
    RerollOne(Rolls),
}

#[derive(Clone, Copy, PartialEq)]
pub enum TargetWord {
    Save,
    Ward,
    NoWard,
    Keyword,
    Health,
    Models,
    HealthLeft,
    DamageTaken,
    /// A named modifier, which does not stack with itself.
    Named(Characteristic, i32),
    Modifier(Characteristic, i32),
    Ignores(Ignores),
    Ethereal,
    RerollSaves(Which),
}

impl Term for Keyword {
    const SLOT: &'static str = "keyword";
    const ALL: &'static [(Self, &'static str)] = &[
        (Self::Infantry, "infantry"),
        (Self::Cavalry, "cavalry"),
        (Self::Monster, "monster"),
        (Self::Beast, "beast"),
        (Self::WarMachine, "war machine"),
        (Self::Hero, "hero"),
        (Self::Wizard, "wizard"),
        (Self::Priest, "priest"),
    ];
}

#[rustfmt::skip]
const STATS: &[(WeaponWord, &str, &str)] = &[
    (WeaponWord::Attacks, "{roll=2} attack~attacks; {roll} shots; A|attacks|shots {roll}", "For each model; also `d3 attacks`."),
    (WeaponWord::Models, "{n=5} model~models; models {n}", "The models with this weapon; 1 if left out."),
    (WeaponWord::Rend, "rend {n=1}; rend - {n}; {n} rend; R {n}", "0 if left out; `rend -1` is the same."),
    (WeaponWord::Damage, "damage {roll=d3}; dmg {roll}; {roll} damage|dmg", "1 if left out."),
];

#[rustfmt::skip]
const ABILITIES: &[(WeaponWord, &str, &str)] = &[
    (WeaponWord::Crit(Crit::Mortal), "crit mortal; crit|critical [(] mortal [wounds|damage] [)]", "A critical hit does its damage with no roll to wound or save."),
    (WeaponWord::Crit(Crit::TwoHits), "crit 2 hits; crit|critical [(] 2|two hits [)]", "A critical hit is two hits."),
    (WeaponWord::Crit(Crit::AutoWound), "crit auto-wound; crit|critical [(] auto_wound [)]", "A critical hit skips to the save. Of several Crit abilities, the best is used."),
    (WeaponWord::CriticalOn, "crit {n=5}+; crit|critical [hits] on {n} +|s", "The natural roll that is a critical hit."),
    (WeaponWord::OwnBonus(Characteristic::Ap), "anti-{keyword=infantry} +{n=1} rend; anti|anti- {keyword} [(] +{n} rend [)]", "Applies unless the target's keywords leave it out. Several add up."),
    (WeaponWord::OwnBonus(Characteristic::Ap), "anti +{n=1} rend; anti [charge] [(] +{n} rend [)]", "Taken to apply."),
    (WeaponWord::OwnBonus(Characteristic::Damage), "charge +{n=1} damage; charge [(] +{n} damage|dmg [)]", "Taken to apply."),
    (WeaponWord::Champion, "champion", "One model has one more attack."),
    (WeaponWord::Companion, "companion", "Gets no bonus or reroll but its own abilities and All-out Attack."),
    (WeaponWord::AllOutAttack, "all-out attack; aoa", "+1 to hit."),
    (WeaponWord::AutoHit, "auto hit; hits automatically", "No roll to hit; likewise `auto wound`."),
    (WeaponWord::AutoWound, "auto wound; wounds automatically", ""),
    (WeaponWord::NoWards, "no wards; no|ignores|ignore|ignoring ward [saves|rolls]", "The target makes no ward rolls against it."),
    (WeaponWord::MortalDamage, "{roll=d3} mortal damage; {roll} mortal_wounds|mortals|mw", "From a spell or an ability. Only a ward stops it."),
    (WeaponWord::MortalDamageOnRoll, "{roll=1} mortal damage on {n=4}+; {roll} mortal_damage|mortal_wounds|mortals|mw on [a] {n} +|s", "The same on a roll of one die; `6x` in front rolls six."),
    (WeaponWord::Modifier(Characteristic::Ap, 1), "+{n=1} rend", "Likewise `+1 attack` and `+1 damage`."),
];

#[rustfmt::skip]
const TARGET: &[(TargetWord, &str, &str)] = &[
    (TargetWord::Save, "save {n=4}+; save|sv|save_on|saving_on {n} [+]; {n}+ [save|sv]", "None if left out."),
    (TargetWord::Ward, "ward {n=6}+; ward [save] [(] {n} [+] [)]; {n}+ ward [save]", "Rolled for each point of damage. Only the best counts."),
    (TargetWord::NoWard, "no ward; no ward saves|rolls", "Whatever ward it has is not rolled."),
    (TargetWord::Keyword, "{keyword=infantry}", "Once any keyword is given, Anti needs its own among them. A `hero` or `monster` is one model if `models` is left out."),
    (TargetWord::Health, "health {n=2}; {n} health|hp|wounds [each]; hp|wounds|H|W {n}", "Of each model."),
    (TargetWord::Models, "{n=10} model~models; models|unit_of|x {n}", "As many as needed if left out."),
    (TargetWord::HealthLeft, "{n=1} health left; {n} hp|wounds left|remaining", "One model starts damaged; also `2 damage taken`."),
    (TargetWord::DamageTaken, "{n=2} damage taken; {n} damage allocated; taken {n} damage", ""),
    (TargetWord::Named(Characteristic::Save, 1), "all-out defence; aod", "+1 to save."),
    (TargetWord::Named(Characteristic::Hit, -1), "cover; in cover", "-1 to hit."),
    (TargetWord::Named(Characteristic::Hit, -1), "guarded hero", "-1 to hit."),
    (TargetWord::Ignores(Ignores::All), "ignore|ignores|ignoring [all] save modifiers", "No bonus, penalty or Rend counts."),
    (TargetWord::Ignores(Ignores::Penalties), "ignore|ignores|ignoring negative save modifiers", "No penalty or Rend counts."),
    (TargetWord::Ethereal, "ethereal", ""),
    (TargetWord::Modifier(Characteristic::Ap, -1), "-{n=1} rend", "Each attack has that much less."),
    (TargetWord::RerollSaves(Which::Ones), "reroll save 1s|ones", "Also `reroll failed saves`."),
    (TargetWord::RerollSaves(Which::Failures), "reroll failed saves; reroll saves", ""),
];

fn weapon() -> Vocabulary<WeaponWord> {
    use Characteristic::{Attacks, Damage, Hit, Wound};
    let mut words = Vec::from_iter(rows(STATS));
    words.insert(1, word(WeaponWord::Hit, spelling::to_hit(), "Before modifiers."));
    words.insert(2, word(WeaponWord::Wound, spelling::to_wound(), "Before modifiers."));
    words.extend(rows(ABILITIES));
    words.push(Hit.modifier(1, WeaponWord::Modifier, "Also `-1`, and `to wound`. The total counts as 1 at most."));
    for (characteristic, direction) in [(Hit, -1), (Wound, 1), (Wound, -1), (Attacks, 1), (Attacks, -1), (Damage, 1)] {
        words.push(characteristic.modifier(direction, WeaponWord::Modifier, ""));
    }
    words.extend(spelling::rerolls(WeaponWord::Reroll));
    words.extend(spelling::single_rerolls(WeaponWord::RerollOne, "One die of this weapon; also `reroll one wound`."));
    Vocabulary::new("Weapon", vec![Terms::of::<Keyword>()], words).with_idioms(idioms::of_weapon).with_key_words(
        |word| matches!(word, WeaponWord::Attacks | WeaponWord::MortalDamage | WeaponWord::MortalDamageOnRoll),
    )
}

fn target() -> Vocabulary<TargetWord> {
    use Characteristic::{Damage, Hit, Save, Wound};
    let mut words = Vec::from_iter(rows(TARGET));
    words.push(Save.modifier(1, TargetWord::Modifier, "+1 at most, after Rend; also `-1 to save`."));
    words.push(Hit.modifier(-1, TargetWord::Modifier, "For every weapon; also `-1 to wound` and `-1 damage`."));
    for (characteristic, direction) in [(Save, -1), (Hit, 1), (Wound, -1), (Wound, 1), (Damage, -1)] {
        words.push(characteristic.modifier(direction, TargetWord::Modifier, ""));
    }
    Vocabulary::new("Target, after `vs`", vec![Terms::of::<Keyword>()], words).with_idioms(idioms::of_target)
}

pub static GRAMMAR: LazyLock<Grammar<WeaponWord, TargetWord, LossGoal>> = LazyLock::new(|| Grammar {
    attack: weapon().separated_by(&["/"]).with_shorthand(|tokens, _| spelling::spaced(tokens)),
    target: target().separated_by(&["/"]),
    goal: LossGoal::vocabulary("That much damage.", false),
});
