//! The words of a Blood Bowl line.

use std::sync::LazyLock;

use super::data::{BlockFace, Count, Event, Harm, HarmRoll, SKILLS, Skill, TestKind, Trait, Whom};
use super::talk::{self, idioms};
use crate::line::{GoalWord, Grammar, Terms, Vocabulary, Words, rows, word};

pub type Typed = Words<TurnWord, TurnWord, GoalWord<Count, Event>>;

#[derive(Clone, Copy, PartialEq)]
pub enum TurnWord {
    Test(TestKind),
    Trait(Trait),
    /// With -1 if the word itself says that the defender picks.
    Block(i8),
    Foul,
    Stab,
    StartAt(HarmRoll),
    Strength,
    Assists,
    Armour,
    OwnArmour,
    BreakTackle,
    DivingTackle,
    MayScatter,
    Fumble,
    Intercept,
    Frenzy,
    Loner,
    Skill(Skill),
    /// A circumstance in which the skill does not work.
    Bars(Skill),
    Needs(Harm),
    Rerolls,
    NewPlayer,
    Rolled,
    /// These have a sign, and stand for a skill that is not listed, as the next two do.
    MoreDice(i8),
    ArmourRoll(i8),
    InjuryRoll(i8),
    FreeReroll,
    Change,
}

const REROLLS: &str = "{n=1} reroll~rerolls; {n} team reroll; {n} rr|trr; [team] reroll";

const ASSISTS: &str = "{n=2} assist~assists; +{n} assist";

const STEPS: &[(TurnWord, &str, &str)] = &[
    (TurnWord::Test(TestKind::Dodge), "dodge {n=3}+; {n}+ dodge", "With its modifiers counted."),
    (TurnWord::Test(TestKind::Rush), "rush; rush|gfi {n}+; gfi", "On 2+, or `rush 3+`."),
    (TurnWord::Test(TestKind::Pickup), "pickup {n=3}+; pick up {n}+", "Picking up the ball."),
    (TurnWord::Test(TestKind::Catch), "catch {n=3}+; handoff {n}+", "Catching it."),
    (TurnWord::Test(TestKind::Pass), "pass {n=3}+", "A pass, which must be accurate unless it `may scatter`."),
    (TurnWord::Test(TestKind::Leap), "leap {n=4}+; jump {n}+", "A leap or a jump."),
    (TurnWord::Test(TestKind::Other), "roll {n=4}+", "Any other test."),
    (TurnWord::Block(1), "{i=2}d block; {i} db|d; {i} die|dice block", "Also `2db`. With `-2d` the defender picks."),
    (TurnWord::Block(-1), "{i=2}d uphill; {i} d uphill block; {i} db uphill", ""),
    (TurnWord::Strength, "st {n=4}; strength {n}", "The last block by strength: `st 4 vs st 3`."),
    (TurnWord::Foul, "foul", "An armour roll with assists. A natural double on armour or injury sends the fouler off."),
    (TurnWord::Stab, "stab", "An armour roll with no Mighty Blow or Claws, which ends the activation."),
    (
        TurnWord::StartAt(HarmRoll::Armour),
        "armour roll; av roll",
        "Starts at that roll, as the next two do. None can be rerolled.",
    ),
    (TurnWord::StartAt(HarmRoll::Injury), "injury roll", "Armour is already broken."),
    (TurnWord::StartAt(HarmRoll::Casualty), "casualty roll; cas roll", "The d16, after any Regeneration."),
    (TurnWord::Assists, ASSISTS, "Each adds 1 to `st`, or to a foul's armour roll."),
    (TurnWord::OwnArmour, "own av {n=8}+; own av|armour {n} [+]", "The player's armour, rolled if they fall."),
    (TurnWord::Rerolls, REROLLS, "Team rerolls, for the whole line."),
    (TurnWord::Bars(Skill::Dodge), "from tackle", "A dodge away from Tackle, which the Dodge skill cannot reroll."),
    (
        TurnWord::DivingTackle,
        "from diving tackle",
        "After rerolls, the opponent may take 2 off this dodge; once in a line.",
    ),
    (TurnWord::MayScatter, "may scatter", "An inaccurate pass may still reach the catch that follows, 1 harder."),
    (TurnWord::Fumble, "fumble on {n=2}", "The highest die that fumbles the pass; 1 unless given."),
    (TurnWord::Intercept, "intercept {n=6}+; interception {n}+", "Against this pass; 1 easier if it is inaccurate."),
    (TurnWord::Bars(Skill::Brawler), "blitz", "Assumed with Juggernaut, or if the player also moves."),
    (TurnWord::Needs(Harm::Push), "needs push", "The step fails unless its target is moved."),
    (TurnWord::Needs(Harm::Down), "needs down", "The step fails unless its target goes down."),
    (TurnWord::NewPlayer, "new player", "Skills last from their step until this."),
    (
        TurnWord::Rolled,
        "rolled {face/=push/skull}; rolled {n}; failed",
        "The first step's dice as they fell; `failed` or `rolled 3` for a test.",
    ),
    (
        TurnWord::Frenzy,
        "frenzy; frenzy {i}d; frenzy {i}db",
        "Blocks a pushed target again; `frenzy 1d` gives the dice.",
    ),
    (
        TurnWord::FreeReroll,
        "reroll {n=1} block die~dice; free reroll",
        "For nothing, in this step; `free reroll` is of any dice, or of a test.",
    ),
    (TurnWord::Loner, "loner {n=4}+; loner", "A team reroll works only on that roll."),
    (
        TurnWord::BreakTackle,
        "break tackle +{n=2}; break tackle",
        "Added to one dodge once it is rolled: +1 up to ST 3, +2 at ST 4, +3 above.",
    ),
];

const TRAITS: &[(Trait, &str, &str)] = &[
    (
        Trait::BoneHead,
        "bone head; bonehead; bone_head|bonehead 2+",
        "A 2+ before the player's first step. Failing ends the line, with no turnover.",
    ),
    (
        Trait::ReallyStupid,
        "really stupid; really stupid {n}+",
        "Likewise on 4+; `really stupid 2+` beside a team-mate.",
    ),
    (Trait::AnimalSavagery, "animal savagery; animal savagery {n}+", "Likewise on 4+, or on 2+ to block or blitz."),
    (
        Trait::UnchannelledFury,
        "unchannelled fury; unchanneled fury; unchannelled|unchanneled fury {n}+",
        "The same roll as Animal Savagery.",
    ),
    (
        Trait::TakeRoot,
        "take root; take root 2+",
        "A 2+ before the first step. A rooted player cannot move, but may block.",
    ),
];

/// After `vs`, they apply to the step that has the target.
const GENERAL: &[(TurnWord, &str, &str)] = &[
    (
        TurnWord::MoreDice(1),
        "+{n=1} die~dice",
        "For a skill that is not listed, as are the next words: a block die; also `-1 die`.",
    ),
    (TurnWord::MoreDice(-1), "-{n=1} die~dice", ""),
    (
        TurnWord::Change,
        "change {n=1} {face=stumble} to {face=pow}; change all {face} to {face}",
        "Always, once the block dice are final; also `change all`.",
    ),
    (TurnWord::ArmourRoll(1), "+{n=1} to armour; +{n} [to] armour [roll]", "Also `-1`, and `+1 to injury`."),
    (TurnWord::ArmourRoll(-1), "-{n=1} to armour; -{n} [to] armour [roll]", ""),
    (TurnWord::InjuryRoll(1), "+{n=1} to injury; +{n} [to] injury [roll]", ""),
    (TurnWord::InjuryRoll(-1), "-{n=1} to injury; -{n} [to] injury [roll]", ""),
];

const TARGETS: &[(TurnWord, &str, &str)] = &[
    (TurnWord::Armour, "av {n=9}+; av|armour {n} [+]", "The target's armour. Skills go here too."),
    (TurnWord::Strength, "st {n=3}; strength {n}", "Its strength."),
    (TurnWord::Assists, ASSISTS, "Each adds 1 to its `st`, or takes 1 off a foul's armour roll."),
    (TurnWord::Rerolls, REROLLS, ""),
    (TurnWord::DivingTackle, "from diving tackle", ""),
    (TurnWord::Intercept, "intercept {n=6}+", ""),
];

const fn befalls(whom: Whom, harm: Harm) -> GoalWord<Count, Event> {
    GoalWord::Event(Event::Befalls(whom, harm))
}

const GOALS: &[(GoalWord<Count, Event>, &str, &str)] = &[
    (
        GoalWord::Event(Event::Success),
        "success",
        "Every step passes. The default, and part of each goal about the target.",
    ),
    (befalls(Whom::Target, Harm::Push), "push", "The last block's target is moved."),
    (befalls(Whom::Target, Harm::Down), "down; knockdown|pow", "It is knocked down or wrestled."),
    (befalls(Whom::Target, Harm::Break), "break; armour break", "The target's armour breaks."),
    (befalls(Whom::Target, Harm::Removal), "removal; ko", "It is knocked out, or worse."),
    (befalls(Whom::Target, Harm::Casualty), "casualty; cas", "It is a casualty."),
    (befalls(Whom::Target, Harm::MissNextGame), "miss next game; mng", "The casualty roll is 9+."),
    (befalls(Whom::Target, Harm::LastingInjury), "lasting injury", "It is 13+."),
    (befalls(Whom::Target, Harm::Dead), "dead; death", "It is 15+."),
    (
        befalls(Whom::Own, Harm::Break),
        "own break; own armour break",
        "A fall breaks `own av`. Play is still for `success`.",
    ),
    (befalls(Whom::Own, Harm::Removal), "own removal; own ko", "It knocks the player out, or worse."),
    (befalls(Whom::Own, Harm::Casualty), "own casualty; own cas", "It makes the player a casualty."),
    (GoalWord::Event(Event::Turnover), "turnover", "Any turnover. Play is still for `success`."),
    (GoalWord::Event(Event::SentOff), "sent off", "The referee spots a foul. Play is still for `success`."),
];

pub static GRAMMAR: LazyLock<Grammar<TurnWord, TurnWord, GoalWord<Count, Event>>> = LazyLock::new(|| {
    let own_skills = SKILLS.map(|(skill, _, spellings, help)| word(TurnWord::Skill(skill), spellings, help));
    let traits = TRAITS.iter().map(|&(it, spellings, help)| word(TurnWord::Trait(it), spellings, help));
    let target_traits = TRAITS.iter().map(|&(it, spellings, _)| word(TurnWord::Trait(it), spellings, ""));
    let target_skills = SKILLS.map(|(skill, _, spellings, _)| word(TurnWord::Skill(skill), spellings, ""));
    let target_general = GENERAL.iter().map(|&(meaning, spellings, _)| word(meaning, spellings, ""));
    Grammar {
        attack: Vocabulary::new(
            "Steps and skills",
            vec![Terms::of::<BlockFace>()],
            rows(STEPS).chain(rows(GENERAL)).chain(own_skills).chain(traits),
        )
        .with_idioms(idioms::of_turn)
        .with_restatements(idioms::CAUSES, idioms::EFFECTS)
        .with_loose_shorthand(talk::reworded),
        target: Vocabulary::new(
            "Target, after `vs`",
            vec![Terms::of::<BlockFace>()],
            rows(TARGETS).chain(target_general).chain(target_skills).chain(target_traits),
        )
        .with_idioms(idioms::of_target),
        goal: Vocabulary::of_goals(rows(GOALS)).with_idioms(idioms::of_goal),
    }
});
