//! The words of a Kill Team line.

use std::sync::LazyLock;

use super::idioms;
use super::rules::{Count, Event, Rule};
use crate::engine::{net_word, own_survival_word};
use crate::line::{GoalWord, Grammar, Item, Row, Vocabulary, Words, rows, shortfall_word, survival_word, word};

pub type Typed = Words<SideWord, SideWord, GoalWord<Count, Event>>;

#[derive(Clone, Copy, PartialEq)]
pub enum SideWord {
    Attacks,
    Hit,
    Damage,
    Save,
    Wounds,
    /// Those left, and those at the start.
    WoundsOf,
    Rule(Rule),
    Accurate,
    Lethal,
    Devastating,
    Piercing,
    PiercingCrits,
    /// Of any dice, one at a time.
    Rerolls,
    RerollOnes,
    CommandReroll,
    Injured,
    /// The direction is 1 or -1.
    ToHit(i8),
    MoreDice(i8),
    Cover,
    Obscured,
    Saturate,
    Fight,
    Initiative,
    Assists,
    Net,
    Rolled,
    Hits,
    Crits,
    Reduce(ReductionWord),
    Scratch,
    StrikesFirst,
    EarlyBlock,
    RetainNormals,
    RetainFails,
    CriticalSaves,
    CriticalCover,
    ImprovedCover,
    IgnorePiercing,
    LessPiercing,
}

/// Its numbers are the amount, what its d6 needs if it has one, and then any minimum.
#[derive(Clone, Copy, PartialEq)]
pub struct ReductionWord {
    pub is_only_normal: bool,
    pub is_rolled: bool,
}

#[rustfmt::skip]
const WORDS: &[(SideWord, &str, &str)] = &[
    (SideWord::Attacks, "{n=4} attack~attacks; A|atk|attacks {n}; {n} atk|a|dice|die|shots", "Attack dice. A target that has them fights back."),
    (SideWord::Hit, "hit {n=3}+; hit|hits|hitting [on] {n} +|s; BS|WS {n} +; {n}+ to hit", "A 6 is critical, and a 1 fails."),
    (SideWord::Damage, "damage {n=3}/{n=4}; [dmg|D] {n}/{n}; {n}/{n} damage|dmg", "Normal and critical; `3/4` will do."),
    (SideWord::Wounds, "{n=8} wound~wounds; {n} wounds|W|hp [left|remaining]; W|wounds|hp {n}", "Those left. Alone, they never imply `injured`."),
    (SideWord::WoundsOf, "{n=10} wound~wounds of {n=14}; {n} wounds|W|hp [left|remaining] of|out_of {n}; W|wounds {n} of|out_of {n}; {n} of|out_of {n} wounds|W|hp [left|remaining]", "Those left, and those at the start. Below half, it is `injured`."),
    (SideWord::Injured, "injured", "Hit is worse by 1."),
    (SideWord::Accurate, "accurate {n=1}; accurate|acc [{n}]", "Up to that many dice are normal successes unrolled."),
    (SideWord::Rule(Rule::Balanced), "balanced", "Reroll one die."),
    (SideWord::Rule(Rule::Ceaseless), "ceaseless", "Reroll any dice that show one number."),
    (SideWord::Rule(Rule::Relentless), "relentless", "Reroll any dice."),
    (SideWord::CommandReroll, "command reroll; cp reroll", "One die. The target's lasts for the whole line."),
    (SideWord::Lethal, "lethal {n=5}+; lethal {n}; L{n} [+]", "Such successes are critical."),
    (SideWord::Rule(Rule::Punishing), "punishing", "With a critical, one failure becomes a normal success."),
    (SideWord::Rule(Rule::Rending), "rending", "With a critical, one rolled normal success becomes critical."),
    (SideWord::Rule(Rule::Severe), "severe", "With no critical, one normal success becomes critical."),
    (SideWord::Devastating, "devastating {n=3}; dev {n}", "That much damage at once for each critical."),
    (SideWord::Piercing, "piercing {n=1}; P{n}; piercing", "That many fewer defence dice."),
    (SideWord::PiercingCrits, "piercing crits {n=1}; PC{n}; piercing crits", "The same, if there is a critical."),
    (SideWord::Saturate, "saturate", "No cover save."),
    (SideWord::Fight, "fight", "Both sides roll, and the left one strikes or blocks first."),
    (SideWord::Rule(Rule::Brutal), "brutal", "The enemy blocks only with criticals."),
    (SideWord::Rule(Rule::Shock), "shock", "The first critical strike also removes an enemy success."),
    (SideWord::Assists, "{n=1} assist~assists; assist|assisted", "In a fight, each improves Hit by 1."),
    (SideWord::Initiative, "initiative", "That side is the first to reroll; the left one by default."),
    (SideWord::StrikesFirst, "strikes first; strike|striking|fights|fight|goes|resolves first", "That side spends the first success. Rerolls still follow `initiative`."),
    (SideWord::EarlyBlock, "early block; block|blocks|parry|parries first|early; early parry", "That side may block once before the first strike."),
    (SideWord::Scratch, "just a scratch; scratch|jas", "Once in the line, one normal die does no damage to that side."),
    (SideWord::RetainNormals, "retain {n=1} normal~normals as crit~crits; retain|promote {n} normal|normals|hit|hits|save as|to [a] crit|crits|critical|criticals [success|successes]", "After rerolls, of attack or defence dice. It sets off Rending."),
    (SideWord::RetainFails, "retain {n=1} fail~fails as normal~normals; retain|promote {n} fail|fails|failure|failures|miss|misses as|to [a] normal|normals|hit|hits|save [success|successes]", "The same for a failure."),
    (SideWord::Rolled, "rolled {n/=6/4/2}", "The dice as they fell, to ask what to reroll."),
    (SideWord::Hits, "{n=2} hit~hits; {n} normal [hits|successes|saves]", "Successes already retained, as is `1 crit`."),
    (SideWord::Crits, "{n=1} crit~crits; {n} critical|crit [hits|successes|saves]", ""),
    (SideWord::Rerolls, "reroll {n=2}; reroll {n} die|dice; {n} rerolls", "For a rule that is not listed, as are the next words."),
    (SideWord::RerollOnes, "reroll 1s|ones", "Reroll any dice that show 1."),
    (SideWord::ToHit(1), "+{n=1} to hit; +{n} hit", "Also `-1 to hit`."),
    (SideWord::ToHit(-1), "-{n=1} to hit; -{n} hit", ""),
    (SideWord::MoreDice(1), "+{n=1} die~dice; +{n} attack|defence [die|dice]", "Attack or defence dice; also `-1 die`."),
    (SideWord::MoreDice(-1), "-{n=1} die~dice; -{n} attack|defence [die|dice]", ""),
];

#[rustfmt::skip]
const TARGET_WORDS: &[(SideWord, &str, &str)] = &[
    (SideWord::Save, "save {n=4}+; save|sv|saves|saving [on] {n} +|s; {n}+ save|sv", "Three defence dice. None are rolled if it is left out."),
    (SideWord::Cover, "cover; {n} cover saves; in cover", "One defence die may be a normal save unrolled; also `2 cover saves`."),
    (SideWord::CriticalCover, "critical cover; crit|critical cover [save]", "The cover save is critical."),
    (SideWord::ImprovedCover, "improved cover; improved cover save|saves", "The cover save is one critical or two normals."),
    (SideWord::CriticalSaves, "critical saves {n=5}+; crit|critical save|saves [on] {n} +|s", "Such defence dice are critical."),
    (SideWord::IgnorePiercing, "ignore piercing; ignores|ignoring|no|immune_to piercing", "Neither Piercing nor Piercing Crits counts."),
    (SideWord::LessPiercing, "-{n=1} piercing; reduce|reduces|worsen piercing by {n}; piercing -{n}", "Each is that much less."),
    (SideWord::Obscured, "obscured", "Every success is normal, and one is discarded."),
];

#[rustfmt::skip]
const GOALS: &[(GoalWord<Count, Event>, &str, &str)] = &[
    (GoalWord::Count(Count::Damage), "{cmp=6+} [damage|wounds]", "That much damage."),
    (GoalWord::Event(Event::TargetKilled), "kill; incapacitate", "The target loses all of its wounds."),
    (GoalWord::Event(Event::TargetInjured), "injured; injure|injury|injuring", "Fewer than half of its starting wounds are left, or none. Without `of`, it starts unhurt."),
];

/// The words for less damage: each of its two kinds, with or without a d6, and each of those with or without a minimum.
fn reductions() -> Vec<Row<SideWord>> {
    let mut all = Vec::new();
    for (is_only_normal, is_rolled, helps) in [
        (false, false, ["Each die that would do 3 or more to that side does 1 less.", "The same, but never below 3."]),
        (true, false, ["The same, for normal dice alone.", ""]),
        (false, true, ["The same, on a d6 for each die that lands.", ""]),
        (true, true, ["", ""]),
    ] {
        let meaning = SideWord::Reduce(ReductionWord { is_only_normal, is_rolled });
        let kind = if is_only_normal { " normal" } else { "" };
        let (roll, any_roll) = if is_rolled { (" on {n=4}+", " on [a] {n} +|s") } else { ("", "") };
        let (usual, any) =
            (format!("-{{n=1}}{kind} damage{roll}"), format!("-{{n}}{kind} damage|dmg [taken]{any_roll}"));
        let with_minimum = format!("{usual} to minimum {{n=3}}; {any} [,] [to] [a] minimum|min [of] {{n}}");
        all.extend([word(meaning, format!("{usual}; {any}"), helps[0]), word(meaning, with_minimum, helps[1])]);
    }
    all
}

fn either_side() -> impl Iterator<Item = Row<SideWord>> {
    rows(WORDS).chain([net_word(SideWord::Net)]).chain(reductions())
}

pub static GRAMMAR: LazyLock<Grammar<SideWord, SideWord, GoalWord<Count, Event>>> = LazyLock::new(|| Grammar {
    attack: Vocabulary::new("Either side", Vec::new(), either_side())
        .with_idioms(idioms::of_attack)
        .with_key_words(|word| matches!(word, SideWord::Attacks | SideWord::Hits | SideWord::Crits))
        .with_restatements(idioms::CAUSES, idioms::EFFECTS)
        .with_loose_shorthand(idioms::spelled_out),
    target: Vocabulary::new(
        "Target, after `vs`",
        Vec::new(),
        rows(TARGET_WORDS).chain(either_side().map(Row::unlisted)),
    )
    .with_idioms(idioms::of_target),
    goal: Vocabulary::of_goals(rows(GOALS).chain([
        own_survival_word(GoalWord::Never(Event::AttackerKilled)),
        survival_word(GoalWord::Survives(Event::TargetKilled), true),
        shortfall_word(GoalWord::Short(Count::Damage)),
    ]))
    .with_idioms(idioms::of_goal),
});

/// A word that only a weapon has is the shooter's wherever it stands, unless the target has a weapon too.
pub fn settle(words: &mut Typed) {
    use SideWord::*;
    let is_armed = words.target.iter().any(|item| matches!(item.meaning, Attacks | Hit | Damage));
    let ([shooter], false) = (&mut words.attacks[..], is_armed) else { return };
    let is_shooters = |item: &mut Item<SideWord>| match item.meaning {
        _ if shooter.items.iter().any(|own| own.meaning == item.meaning) => false,
        Rule(rule) => matches!(rule, self::Rule::Punishing | self::Rule::Rending | self::Rule::Severe),
        word => matches!(word, Accurate | Lethal | Devastating | Piercing | PiercingCrits | Saturate),
    };
    let moved: Vec<_> = words.target.extract_if(.., is_shooters).collect();
    shooter.items.extend(moved);
}
