//! What can be asked of a volley after `for`.

use super::barrage::Loss;
use super::uniform::Uniform;
use super::unit::Unit;
use crate::engine::exchange::own_survival_word;
use crate::engine::rules::Never;
use crate::line::{
    Cause, Comparison, Demand, Goal, GoalWord, Half, Idiom, Item, Refusal, Relation, Row, Vocabulary, shortfall_word,
    shortfall_word_of, survival_word, word,
};

#[derive(Clone, Copy, PartialEq)]
pub enum LossGoal {
    Count(Loss),
    /// All of the unit, or one model where its size is not given.
    Kill,
    KillLeader,
    TargetSurvives,
    /// Less is lost than the attacker plays for.
    Short(Loss),
    /// The left side of a fight, which reads this word itself. In any other line it becomes `TargetSurvives`.
    Survive,
    Strength(Half),
}

#[rustfmt::skip]
const IDIOMS: &[(&str, &str)] = &[
    ("{n} or more kills|model|die; take|taking out|down {n} [+] [model|of_them]; pick|picking up {n} [+] [model|of_them]", "$1+ kills"),
    ("take|taking out|down {cmp} [model|of_them]; pick|picking up {cmp} [model|of_them]; drop|dropping|remove|removing {cmp} model|of_them", "$1 kills"),
    // Of a unit whose size is given elsewhere.
    ("kill a|an model|marine|terminator|termie|intercessor|guardsman|guardsmen|ork|boy|boyz|gaunt|termagant|warrior|necron|custodian|rider|clanrat|skeleton", "if unit of 5; 1+ kills"),
    ("kill [at_least] {n} [+] model|marine|terminator|termie|intercessor|guardsman|guardsmen|ork|boy|boyz|gaunt|termagant|warrior|necron|custodian|rider|clanrat|skeleton", "if unit of 5; $1+ kills"),
    ("wipe|wiping [out] {n} [model]", "kill; vs $1 models"),
    ("kill [out] [whole|entire] squad|unit|mob|blob; pick|picking up [whole|entire] squad|unit|lot; pick|picking them|it up", "kill"),
    ("kill none|nobody|nothing|no_one|no|0 [of_them|model]; nobody|no_one|none [of_them] die; lose|losing nobody|no_one|no_model", "=0 kills"),
    ("any|1 fail; at least 1 fail; fail any|1 [of_them|saves]", "1+"),
    ("make|making|pass|passing|save [them] all [of_them|saves]; fail none|nothing|0 [of_them]; not|dont|doesnt|without fail [any|no_one|1] [of_them]; all pass|saved; none [of_them] fail; no fail [saves]", "=0"),
    ("{n} [or_more] wounds|mortals through|or_more; need {n}", "$1+"),
    ("{cmp} mortals|mortal_wounds|mortal_damage|mw; fail {cmp} [saves|of_them]; {cmp} fail [saves]", "$1"),
    ("fail {n} [saves|of_them|of|out_of]; {n} wounds off", "$1+"),
    ("take|get|knock|bring|drop|put [it|him|them] below|under half [strength|health|wounds]", "below half strength"),
    ("kill half [of_them|squad|unit]; take|get|knock|bring [it|him|them] [down] to half [strength|health|wounds]; half health|wounds", "half strength"),
];

impl LossGoal {
    pub fn vocabulary(count_help: &str, has_leaders: bool) -> Vocabulary<Self> {
        Vocabulary::of_goals(Self::rows(count_help, has_leaders)).with_idioms(Self::idioms)
    }

    pub fn idioms() -> Vec<Idiom> {
        Idiom::all(IDIOMS)
    }

    pub fn rows(count_help: &str, has_leaders: bool) -> Vec<Row<Self>> {
        let words = [
            word(Self::Count(Loss::Wounds), "{cmp=6+} [wounds|damage|wounds_lost]", count_help),
            word(
                Self::Kill,
                "kill; wipe|destroy [the_unit]; a kill",
                "Destroy the unit; with no `models`, slay at least one.",
            ),
            word(
                Self::Count(Loss::Models),
                "{cmp=3+} kills; {n} kill~kills; {cmp}|{n} kills|models|slain|dead|models_slain",
                "That many models slain.",
            ),
            word(
                Self::KillLeader,
                "kill leader; kill|slay|snipe [the] leader|character; leader|character dies|dead|slain|killed",
                "Slay the Character after `led by`.",
            ),
            survival_word(Self::TargetSurvives, true),
            shortfall_word(Self::Short(Loss::Wounds)),
            shortfall_word_of(Self::Short(Loss::Models), "kills"),
            own_survival_word(Self::Survive),
            word(
                Self::Strength(Half::Below),
                "below half strength; below half strength of {n}; below|under half [strength]; below|under half of {n}",
                "Fewer than half of the models are left, or of a lone model's wounds. For a unit that began larger, add `of 10`.",
            ),
            word(
                Self::Strength(Half::OrBelow),
                "half strength; half strength of {n}; at half strength; half strength or below|less",
                "The same, with exactly half counted too.",
            ),
        ];
        words.into_iter().filter(|word| has_leaders || word.meaning != Self::KillLeader).collect()
    }

    /// `health` is what the game calls a model's wounds, and `example` gives a target some.
    pub fn read(items: &[Item<Self>], unit: &Unit, [health, example]: [&str; 2]) -> Result<Goal<Loss, Never>, Refusal> {
        let mut goal = Goal::default();
        let kill = Demand::Count(Loss::Models, Comparison::new(Relation::AtLeast, unit.models().unwrap_or(1).into()));
        for item in items {
            if !unit.has_wounds() && !matches!(item.meaning, Self::Count(Loss::Wounds) | Self::Short(Loss::Wounds)) {
                let fix = format!("Give them after `vs`, as in `{example}`.");
                return Err(item.refuse(Cause::Incomplete, format!("needs the target's {health}."), fix));
            }
            match item.meaning {
                Self::Count(loss) => goal.add(GoalWord::Count(loss), item),
                Self::Kill => goal.require(kill),
                Self::KillLeader if !unit.has_leader() => {
                    return Err(item.refuse(
                        Cause::Incomplete,
                        "needs a leader.",
                        "Add one, as in `led by T4 Sv3+ 4++ W5`.",
                    ));
                }
                Self::KillLeader => goal.require(Demand::Count(Loss::Leader, Comparison::new(Relation::AtLeast, 1))),
                Self::TargetSurvives => return Goal::survival(kill, item, items),
                Self::Short(loss) => return Goal::shortfall(loss, item, items),
                Self::Survive => {}
                Self::Strength(half) => require_half(&mut goal, half, item, unit)?,
            }
        }
        Ok(goal)
    }
}

/// A unit that began with one model goes by its wounds, and any other by its models.
fn require_half(goal: &mut Goal<Loss, Never>, half: Half, item: &Item<LossGoal>, unit: &Unit) -> Result<(), Refusal> {
    let name = if half == Half::Below { "below half" } else { "half or below" };
    let models = unit.models().unwrap_or(1);
    match (Half::full_strength(item, models, 0)?, unit) {
        (1, &Unit::Uniform(Uniform { wounds: Some(wounds), start, .. })) => {
            let loss = half.loss(wounds - start, wounds);
            goal.require_loss(Loss::Wounds, loss, format!("{name} of one model with W{wounds}"));
        }
        (full, _) if unit.models().is_none() => {
            goal.require_loss(Loss::Models, half.loss(full, full), format!("{name} of {full}"));
        }
        (full, _) => goal.require_loss(Loss::Models, half.loss(models, full), format!("{name} of {full}")),
    }
    Ok(())
}
