//! The words of an Age of Sigmar line.

use std::sync::LazyLock;

use super::idioms;
use super::rules::{Crit, Ignores, Keyword};
use super::trials::Kind;
use crate::engine::volley::{Characteristic, FightWord, LossGoal, Rolls, Which, spelling};
use crate::line::{Grammar, Item, Reach, Term, Terms, Vocabulary, Words, rows, word};

pub type Typed = Words<WeaponWord, TargetWord, GoalWord>;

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
    AntiCharge,
    MortalDamage,
    MortalDamageOnRoll,
    OnesFail,
    NoWards,
    WardPenalty,
    Beast,
    Champion,
    Companion,
    AllOutAttack,
    Melee,
    Shooting,
    /// Whether its unit did.
    Charged(bool),
    AutoHit,
    AutoWound,
    /// The direction is 1 or -1.
    Modifier(Characteristic, i32),
    Reroll(Rolls, Which),
    RerollOne(Rolls),
    Test(Kind, TestWord),
    Fight(FightWord),
}

#[derive(Clone, Copy, PartialEq)]
pub enum TestWord {
    Needed,
    /// The direction is 1 or -1.
    Bonus(i32),
    Reroll,
    Attempts,
    Stored,
}

impl WeaponWord {
    pub fn is_mortal_damage(self) -> bool {
        matches!(self, Self::MortalDamage | Self::MortalDamageOnRoll)
    }

    /// Whether it can only describe attacks, and not a test or mortal damage.
    pub fn needs_a_weapon(self) -> bool {
        use WeaponWord::{Beast, Charged, Melee, Models, NoWards, OnesFail, Shooting, Test, WardPenalty};
        !self.is_mortal_damage()
            && !matches!(
                self,
                Models | OnesFail | NoWards | WardPenalty | Beast | Test(..) | Melee | Shooting | Charged(_)
            )
    }

    /// The keyword of the targets that an Anti ability is for.
    pub fn needed_keyword(item: &Item<Self>) -> Option<Keyword> {
        if item.meaning == Self::AntiCharge { Some(Keyword::Charged) } else { item.term() }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum TargetWord {
    Save,
    Ward,
    MortalWard,
    WardPenalty,
    NoWard,
    Unbind,
    UnbindBonus(i32),
    RerollUnbind,
    Keyword,
    Charged,
    Health,
    Models,
    HealthLeft,
    DamageTaken,
    /// These two are named modifiers, which do not stack with themselves.
    AllOutDefence,
    AgainstShooting,
    Modifier(Characteristic, i32),
    Ignores(Ignores),
    RerollSaves(Which),
    /// These two are for the right side of a fight.
    Plus,
    OfWeapon,
}

impl TargetWord {
    fn reach(&self) -> Reach {
        match self {
            Self::Plus => Reach::Divider,
            Self::Save | Self::Health => Reach::Profile,
            Self::Models | Self::HealthLeft | Self::DamageTaken => Reach::FirstProfile,
            _ => Reach::Unit,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum GoalWord {
    Loss(LossGoal),
    Success,
    Successes,
    Miscast,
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
    (WeaponWord::Rend, "rend {n=1}; rend - {n}; {n} rend; -{n} rend; R {n}", "0 if left out; `rend -1` is the same."),
    (WeaponWord::Damage, "damage {roll=d3}; dmg {roll}; {roll} damage|dmg", "1 if left out."),
];

#[rustfmt::skip]
const ABILITIES: &[(WeaponWord, &str, &str)] = &[
    (WeaponWord::Crit(Crit::Mortal), "crit mortal; crit|critical [(] mortal [wounds|damage] [)]", "A critical hit does its damage with no roll to wound or save."),
    (WeaponWord::Crit(Crit::TwoHits), "crit 2 hits; crit|critical [(] 2|two hits [)]", "A critical hit is two hits."),
    (WeaponWord::Crit(Crit::AutoWound), "crit auto-wound; crit|critical [(] auto_wound [)]", "A critical hit skips to the save. Of several Crit abilities, the best is used."),
    (WeaponWord::CriticalOn, "crit {n=5}+; crit|critical [hits] on {n} +|s", "The natural roll that is a critical hit."),
    (WeaponWord::OwnBonus(Characteristic::Ap), "anti-{keyword=infantry} +{n=1} rend; anti|anti- {keyword} [(] +{n} rend [)]", "Applies unless the target's keywords leave it out. Several add up."),
    (WeaponWord::AntiCharge, "anti-charge +{n=1} rend; anti|anti- charge|charged [(] +{n} rend [)]", "Likewise, for a target that has `charged`."),
    (WeaponWord::OwnBonus(Characteristic::Ap), "anti +{n=1} rend; anti [(] +{n} rend [)]", "Taken to apply."),
    (WeaponWord::OwnBonus(Characteristic::Damage), "charge +{n=1} damage; charge [(] +{n} damage|dmg [)]", "Taken to apply, unless the weapon has `did not charge`."),
    (WeaponWord::Charged(false), "did not charge; not charging; no charge", ""),
    (WeaponWord::Charged(true), "made a charge", ""),
    (WeaponWord::Melee, "melee; in melee|combat", "No `cover` or `guarded hero` counts. A named unit fights unless it is `shooting`."),
    (WeaponWord::Shooting, "shooting", ""),
    (WeaponWord::Champion, "champion", "One model has one more attack."),
    (WeaponWord::Companion, "companion", "Gets no bonus or reroll but its own abilities and All-out Attack."),
    (WeaponWord::Beast, "beast", "Its unit is one, so `champion` counts with `companion`."),
    (WeaponWord::AllOutAttack, "all-out attack; aoa", "+1 to hit."),
    (WeaponWord::AutoHit, "auto hit; hits automatically", "No roll to hit; likewise `auto wound`."),
    (WeaponWord::AutoWound, "auto wound; wounds automatically", ""),
    (WeaponWord::NoWards, "no wards; no|ignores|ignore|ignoring ward [saves|rolls]", "The target makes no ward rolls against it."),
    (WeaponWord::WardPenalty, WARD_PENALTY, "On either side. A ward that would need a 7 is lost."),
    (WeaponWord::MortalDamage, "{roll=d3} mortal damage; {roll} mortal_wounds|mortals|mw", "From a spell or an ability. Only a ward stops it."),
    (WeaponWord::MortalDamageOnRoll, "{roll=1} mortal damage on {n=4}+; {roll} mortal_damage|mortal_wounds|mortals|mw on [a] {n} +|s", "The same on a roll of one die; `6x` in front rolls six."),
    (WeaponWord::OnesFail, "1s fail; ones|1 fail; fails|failing|nothing on [a] 1|1s|ones", "The die of `d3 mortal damage` is its own test, and a 1 does nothing."),
    (WeaponWord::Modifier(Characteristic::Ap, 1), "+{n=1} rend", "Likewise `+1 attack` and `+1 damage`."),
];

const WARD_PENALTY: &str = "-{n=1} to ward; -{n} [to] ward [rolls|saves]";

#[rustfmt::skip]
const TESTS: &[(Kind, TestWord, &str, &str)] = &[
    (Kind::Cast, TestWord::Needed, "cast {n=6}+; cast|casting|casting_value|casting_roll|spell|cv [on|of] [a] {n} [+|s]; {n}+ to cast", "2d6 reach the number. Two 1s are a miscast."),
    (Kind::Cast, TestWord::Bonus(1), "+{n=1} to cast; +{n} [to] cast|casting [roll]", "Also `-1`, `to chant` and `to charge`."),
    (Kind::Cast, TestWord::Bonus(-1), "-{n=1} to cast; -{n} [to] cast|casting [roll]", ""),
    (Kind::Cast, TestWord::Reroll, "reroll cast; reroll|rr [the] cast|casting [roll]", "All the dice, if that is better; also `reroll chant` and `reroll charge`."),
    (Kind::Chant, TestWord::Needed, "chant {n=4}+; chant|chanting|chanting_value|chanting_roll|prayer [on|of] [a] {n} [+|s]; {n}+ to chant", "A d6 and the ritual points reach the number. A 1 fails, and loses d3 points."),
    (Kind::Chant, TestWord::Bonus(1), "+{n=1} to chant; +{n} [to] chant|chanting [roll]", ""),
    (Kind::Chant, TestWord::Bonus(-1), "-{n=1} to chant; -{n} [to] chant|chanting [roll]", ""),
    (Kind::Chant, TestWord::Reroll, "reroll chant; reroll|rr [the] chant|chanting|prayer [roll]", ""),
    (Kind::Chant, TestWord::Stored, "{n=3} ritual point~points; ritual points {n}; {n} ritual|stored|banked", "Those that the priest has already."),
    (Kind::Chant, TestWord::Attempts, "{n=3} attempt~attempts; {n} tries|turns", "Chants until one is answered. A roll that falls short is stored."),
    (Kind::Charge, TestWord::Needed, "charge {n=9}+; charge|charging|charge_roll [on|of] [a] {n} [+|\"|inches]; {n} \"|inch charge; {n}+ to charge", "2d6 reach the number."),
    (Kind::Charge, TestWord::Bonus(1), "+{n=1} to charge; +{n} [to] charge [roll]", ""),
    (Kind::Charge, TestWord::Bonus(-1), "-{n=1} to charge; -{n} [to] charge [roll]", ""),
    (Kind::Charge, TestWord::Reroll, "reroll charge; reroll|rr [the] charge [roll]; forward to victory", ""),
];

#[rustfmt::skip]
const TEST_GOALS: &[(GoalWord, &str, &str)] = &[
    (GoalWord::Success, "success; succeed", "Every cast, chant and charge succeeds. It is their goal if none is given."),
    (GoalWord::Successes, "{cmp=1+} successes; {cmp}|{n} success|successes|casts|spells", "That many of them succeed. For `=0 successes`, rerolls are still played for success."),
    (GoalWord::Miscast, "miscast", "A spell is miscast. Rerolls are still played for success."),
];

#[rustfmt::skip]
const TARGET: &[(TargetWord, &str, &str)] = &[
    (TargetWord::Save, "save {n=4}+; save|sv|save_on|saving_on {n} [+]; {n}+ [save|sv]", "None if left out."),
    (TargetWord::Ward, "ward {n=6}+; ward [save] [(] {n} [+] [)]; {n}+ ward [save]", "Rolled for each point of damage. Only the best counts."),
    (TargetWord::MortalWard, "ward {n=4}+ on mortals; ward [save] {n} [+] on|against mortal [damage|wounds]; {n}+ ward [save] on|against mortal [damage|wounds]; {n}+ mortal ward; mortal ward {n} [+]", "Only for mortal damage, `crit mortal` included."),
    (TargetWord::WardPenalty, WARD_PENALTY, ""),
    (TargetWord::NoWard, "no ward; no ward saves|rolls", "Whatever ward it has is not rolled."),
    (TargetWord::Keyword, "{keyword=infantry}", "Once any keyword is given, Anti needs its own among them. A `hero` or `monster` is one model if `models` is left out."),
    (TargetWord::Charged, "charged", "A keyword too, for `anti-charge`."),
    (TargetWord::Unbind, "unbind; unbinding [roll]", "2d6 have to beat each modified casting roll."),
    (TargetWord::UnbindBonus(1), "+{n=1} to unbind; +{n} [to] unbind|unbinding [roll]; unbind [at] +{n}", "The same with a bonus; also `-1`."),
    (TargetWord::UnbindBonus(-1), "-{n=1} to unbind; -{n} [to] unbind|unbinding [roll]; unbind [at] -{n}", ""),
    (TargetWord::RerollUnbind, "reroll unbind; reroll|rr [the] unbind|unbinding [roll]", "The same, rerolled if it falls short."),
    (TargetWord::Health, "health {n=2}; {n} health|hp|wounds [each]; hp|wounds|H|W {n}", "Of each model."),
    (TargetWord::Models, "{n=10} model~models; models|unit_of|x {n}", "As many as needed if left out."),
    (TargetWord::HealthLeft, "{n=1} health left; {n} hp|wounds left|remaining", "One model starts damaged; also `2 damage taken`."),
    (TargetWord::DamageTaken, "{n=2} damage taken; {n} damage allocated; taken {n} damage", ""),
    (TargetWord::AllOutDefence, "all-out defence; aod", "+1 to save."),
    (TargetWord::AgainstShooting, "cover; in cover", "-1 to hit, except in `melee` or a fight."),
    (TargetWord::AgainstShooting, "guarded hero", "The same."),
    (TargetWord::Ignores(Ignores::All), "ignore|ignores|ignoring [all] save modifiers", "No bonus, penalty or Rend counts."),
    (TargetWord::Ignores(Ignores::Penalties), "ignore|ignores|ignoring negative save modifiers; ethereal", "No penalty or Rend counts; also `ethereal`."),
    (TargetWord::Modifier(Characteristic::Ap, -1), "-{n=1} rend", "Each attack has that much less."),
    (TargetWord::RerollSaves(Which::Ones), "reroll save 1s|ones", "Also `reroll failed saves`."),
    (TargetWord::RerollSaves(Which::Failures), "reroll failed saves; reroll saves", ""),
    (TargetWord::Plus, "plus", ""),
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
    words
        .extend(TESTS.iter().map(|&(kind, part, spellings, help)| word(WeaponWord::Test(kind, part), spellings, help)));
    words.extend(FightWord::rows(WeaponWord::Fight));
    let is_key = |word: &WeaponWord| {
        word.is_mortal_damage() || matches!(word, WeaponWord::Attacks | WeaponWord::Test(_, TestWord::Needed))
    };
    Vocabulary::new("Weapon or test", vec![Terms::of::<Keyword>()], words)
        .with_idioms(idioms::of_weapon)
        .with_restatements(idioms::CAUSES, idioms::EFFECTS)
        .with_key_words(is_key)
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

fn goal() -> Vocabulary<GoalWord> {
    let losses = LossGoal::rows("That much damage.", false).into_iter().map(|row| row.within(GoalWord::Loss));
    Vocabulary::of_goals(losses.chain(rows(TEST_GOALS))).with_idioms(idioms::of_goal)
}

pub static GRAMMAR: LazyLock<Grammar<WeaponWord, TargetWord, GoalWord>> = LazyLock::new(|| Grammar {
    attack: weapon()
        .separated_by(&["/"])
        .with_shorthand(|tokens, _| spelling::spaced(tokens))
        .in_fights(|| GRAMMAR.lexicons(), WeaponWord::Fight(FightWord::OfModels)),
    target: target()
        .separated_by(&["/"])
        .reaching(TargetWord::reach)
        .in_fights(|| GRAMMAR.lexicons(), TargetWord::OfWeapon),
    goal: goal(),
});
