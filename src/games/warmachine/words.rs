//! The words of a Warmachine line.

use std::sync::LazyLock;

use super::data::abilities::{ABILITIES, Ability, Quirk};
use super::data::edition::Elemental;
use super::idioms;
use super::rules::{Count, Currency, Event, Reach, Strike};
use crate::line::{
    GoalWord, Grammar, Row, Term, Terms, Vocabulary, Words, shortfall_word, shortfall_word_of, survival_word, word,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DamageType {
    Fire,
    Cold,
    Electricity,
    Corrosion,
}

impl Term for DamageType {
    const SLOT: &str = "element";
    const ALL: &[(Self, &str)] = &[
        (Self::Fire, "fire"),
        (Self::Cold, "cold"),
        (Self::Electricity, "electricity|electrical|lightning"),
        (Self::Corrosion, "corrosion"),
    ];
}

#[derive(Clone, Copy)]
pub enum AttackWord {
    Stat(Reach),
    Pow,
    PowAndStrength,
    Strength,
    Attacks,
    RolledAttacks,
    Pool(Currency),
    AnotherModel,
    Warjack,
    Rerolls,
    Has(Strike),
    DamageRolled,
    AutoHit,
    Blast,
    DamageType,
    Reach(Reach),
    Ability(&'static Ability),
}

impl AttackWord {
    /// Whether it is about a model or its first attack, and so stands once beside a chain of them.
    fn is_said_once(self) -> bool {
        match self {
            Self::Ability(ability) => matches!(ability.kind, Quirk::Charge | Quirk::FirstOnly),
            Self::Pool(_) | Self::AnotherModel | Self::Warjack | Self::Rerolls => true,
            Self::Has(_) | Self::DamageRolled => true,
            _ => false,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum TargetWord {
    Def,
    Arm,
    DefAndArm,
    Boxes,
    Tough,
    KnockedDown,
    Stationary,
    Steady,
    Camp(Currency),
    /// DEF against ranged and arcane attacks, of which only the highest counts.
    Screen(i32),
    DefAtRange(i32),
    Shield(i32),
    /// The sign of the number typed.
    DefModifier(i32),
    ArmModifier(i32),
    Elemental(Elemental),
}

/// A word after `for`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Goals {
    Plain(GoalWord<Count, Event>),
    TargetSurvives,
    /// A count of criticals or kills, which is read so that `2+ crits` is not taken for two goals.
    Uncounted,
}

pub static GRAMMAR: LazyLock<Grammar<AttackWord, TargetWord, Goals>> = LazyLock::new(|| Grammar {
    attack: Vocabulary::new("Attack", vec![Terms::of::<DamageType>()], attack_words())
        .with_idioms(idioms::of_attack)
        .with_key_words(|word| matches!(word, AttackWord::Stat(_) | AttackWord::Attacks))
        .with_restatements(idioms::CAUSES, idioms::EFFECTS)
        .with_loose_shorthand(idioms::with_attacks_in_full),
    target: Vocabulary::new("Target, after `vs`", vec![Terms::of::<DamageType>()], target_words())
        .with_idioms(idioms::of_target),
    goal: Vocabulary::of_goals([
        word(
            Goals::Plain(GoalWord::Event(Event::Destroyed)),
            "kill|destroy|destroyed|assassinate|assassination",
            "The target loses its last box.",
        ),
        word(Goals::Plain(GoalWord::Count(Count::Damage)), "{cmp=8+} [damage|boxes]", "That much damage."),
        word(
            Goals::Plain(GoalWord::Count(Count::Hits)),
            "hit; {n} hit~hits; {cmp} hits",
            "At least one hit, or `2 hits`. Needs no POW or ARM.",
        ),
        word(
            Goals::Plain(GoalWord::Event(Event::Critical)),
            "crit|critical [hit]",
            "At least one critical hit. Needs no POW or ARM.",
        ),
        survival_word(Goals::TargetSurvives, false),
        shortfall_word(Goals::Plain(GoalWord::Short(Count::Damage))),
        shortfall_word_of(Goals::Plain(GoalWord::Short(Count::Hits)), "hits"),
        word(Goals::Uncounted, "{cmp=2+} crit|critical|kill; {n} crit|critical|kill", ""),
    ])
    .with_idioms(idioms::of_goal),
});

/// A line with a DEF and no POW asks about the hit.
pub fn settle(words: &mut Words<AttackWord, TargetWord, Goals>) {
    for attack in &mut words.attacks {
        attack.items.retain(|item| !(item.meaning.is_said_once() && item.is_echo));
    }
    let mut attacks = words.attacks.iter().flat_map(|attack| &attack.items);
    let has_pow = attacks.any(|item| matches!(item.meaning, AttackWord::Pow | AttackWord::PowAndStrength));
    let has = |wanted| words.target.iter().any(|item| item.meaning == wanted);
    if words.goal.is_empty() && (has(TargetWord::Def) || has(TargetWord::DefAndArm)) && !has_pow {
        let hit = GRAMMAR.goal.lexicon.example("hit");
        words.goal.push(GRAMMAR.goal.item(hit.given_by(hit.source, words.target_span()), usize::MAX));
    }
}

fn attack_words() -> impl Iterator<Item = Row<AttackWord>> {
    use AttackWord::*;

    use super::rules::Reach::{Arcane, Melee, Ranged};
    let stats = [
        word(Stat(Melee), "mat [:|=] {n=6}; mat {n}+{n}; {n} mat", "A melee attack."),
        word(Stat(Ranged), "rat [:|=] {n=5}; rat {n}+{n}; {n} rat", "A ranged attack."),
        word(
            Stat(Arcane),
            "arcane|aat|arc|magic|arcane_attack|magic_ability [:|=] {n=7}; arcane|aat {n}+{n}",
            "An arcane attack.",
        ),
        word(Pow, "pow|power [:|=] {n=12}; pow {n}+{n}; {n} pow", "Added to the damage roll."),
        word(PowAndStrength, "p+s|ps|p_and_s [:|=] {n=16}; p+s {n}+{n}; {n} p+s", "The same, with STR counted in."),
        word(Strength, "str|strength [:|=] {n=11}", "Added to a melee POW. Not in Mk4."),
        word(Attacks, "{n=2} attack~attacks; {n} initial_attacks|initials|shots; rof {n}", "The same as `2x`."),
        word(
            RolledAttacks,
            "{dice=d3} attacks; {dice} shots; rof {dice}",
            "Rolled just before the first of them; also `d3+1 attacks`.",
        ),
        word(
            Pool(Currency::Focus),
            "focus [:|=] {n=3}; {n} focus",
            "One model's pool, for this attack and those after it; also `fury 3`.",
        ),
        word(Pool(Currency::Fury), "fury [:|=] {n=3}; {n} fury", ""),
        word(AnotherModel, "another|new|other|next model|attacker; no focus|fury", "Ends the pool before it."),
        word(Warjack, "warjack|jack", "Holds at most 3 focus and pays 1 to charge. From Mk3 it has 1 unless told."),
        word(
            Rerolls,
            "{n=1} reroll~rerolls; reroll once; one reroll; reroll {n} [rolls]",
            "The model may reroll that many rolls in all.",
        ),
        word(Has(Strike::Hit), "has|already hit", "The first attack has hit; also `has crit`, `has missed`."),
        word(Has(Strike::Critical), "has crit|critical [hit]", ""),
        word(Has(Strike::Miss), "has|already missed", ""),
        word(DamageRolled, "damage roll|rolled {n=9}; [has] rolled {n}", "It has hit, and its damage dice total 9."),
        word(AutoHit, "auto|automatic|automatically hit; hits automatically", "No attack roll, and so no critical."),
        word(Blast, "blast [damage]", "Blast damage: no attack roll, and half POW before Mk4."),
        word(DamageType, "{element=fire} [damage]", "A damage type: `fire`, `cold`, `electricity` or `corrosion`."),
        word(Reach(Melee), "melee [attack]", "Says what an attack with no MAT is; also `ranged`."),
        word(Reach(Ranged), "ranged [attack]", ""),
    ];
    stats.into_iter().chain(ABILITIES.iter().map(|ability| word(Ability(ability), ability.spellings, ability.help)))
}

fn target_words() -> Vec<Row<TargetWord>> {
    use TargetWord::*;

    use super::data::edition::Elemental::{Immunity, Resistance};
    vec![
        word(Def, "def|defence [:|=] {n=13}; def {n}+{n}; {n} def", "What the attack roll must reach."),
        word(Arm, "arm|armour [:|=] {n=18}; arm {n}+{n}; {n} arm", "Taken off the damage roll."),
        word(DefAndArm, "{n=13}/{n=18}; def/arm {n}/{n}", "DEF and ARM together."),
        word(
            Boxes,
            "{n=17} box~boxes|hp|health|wound|hit_point|damage_box [left]; boxes|hp|health|wounds [:|=] {n}",
            "The damage that destroys it.",
        ),
        word(Tough, "tough", "On 5+ it keeps its last box, and is knocked down."),
        word(KnockedDown, "knocked down; kd|knockdown|prone", "Melee hits automatically, and base DEF is 5."),
        word(Stationary, "stationary|frozen", "The same, but it can still be Tough."),
        word(Steady, "steady; no knockdown", "It cannot be knocked down."),
        word(
            Camp(Currency::Focus),
            "focus|camp|camping [:|=] {n=3}; [camping] {n} focus",
            "Each point can take 5 off one attack's damage; in Mk1 and Mk2 each is +1 ARM.",
        ),
        word(
            Camp(Currency::Fury),
            "fury [:|=] {n=3}; [camping] {n} fury; {n} transfers",
            "Each point can move one attack's damage to a warbeast.",
        ),
        word(Screen(2), "concealment|concealed", "+2 DEF against ranged and arcane attacks."),
        word(Screen(4), "cover; in cover", "+4 DEF against them, in place of concealment."),
        word(DefAtRange(2), "elevation|elevated", "+2 DEF against them."),
        word(DefAtRange(4), "in|into melee; target in melee; engaged", "+4 DEF against them."),
        word(Shield(1), "buckler", "+1 ARM."),
        word(Shield(2), "shield", "+2 ARM."),
        word(DefModifier(1), "+{n=2} def", "Any other bonus; also `-2 def`."),
        word(DefModifier(-1), "-{n=2} def", ""),
        word(ArmModifier(1), "+{n=2} arm", "A bonus, which Armour-Piercing does not halve; also `arm 18+2`, `-2 arm`."),
        word(ArmModifier(-1), "-{n=2} arm", ""),
        word(
            Elemental(Resistance),
            "resistance|resistant [to|:] {element=fire}; {element} resistance; resistance|resistant",
            "Mk4: one damage die fewer from that type, or with no type from every attack.",
        ),
        word(
            Elemental(Immunity),
            "immunity|immune [to|:] {element=fire}; {element} immunity; immunity|immune",
            "Mk2 and Mk3: no damage from it.",
        ),
    ]
}
