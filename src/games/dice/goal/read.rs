//! From the words after `for` to a goal that suits the dice.

use super::claims::{Aim, Claim, DiceGoal, Quantity};
use super::words::{GOALS, GoalWord};
use crate::engine::sums::{Feature, Pools};
use crate::games::dice::sum::{Measure, Sum};
use crate::line::{Cause, Comparison, Formula, Item, Kind, Refusal, Relation, Span, Token, quote};
use crate::query::Section;

/// Each feature multiplies the states that the odds follow.
const MAX_FEATURES: usize = 12;
/// With more dice, a straight is hardly meant to take them all.
const MOST_IN_A_STRAIGHT: u32 = 6;
const NONE: Comparison = Comparison { relation: Relation::Exactly, number: 0 };

/// What a goal is about.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Sum(&'a Sum),
    Attacks { has_damage: bool },
}

/// `inline` has the comparisons that were written with no `for`, as in `d20+5>=15`.
pub fn read(section: Option<&Section>, inline: &[Comparison], subject: Subject) -> Result<Option<DiceGoal>, Refusal> {
    let mut members: Vec<Formula<Aim>> = inline.iter().map(|&wanted| Formula::Part(Aim::at_result(wanted))).collect();
    if let Some(section) = section {
        members.push(Formula::read(&section.notation(), &|tokens| aims(tokens, section.span, subject))?);
    }
    if members.is_empty() {
        return Ok(None);
    }
    let goal = DiceGoal(Formula::all(members));
    if goal.features().len() > MAX_FEATURES {
        let problem = format!("A goal asks at most {MAX_FEATURES} things about faces.");
        return Err(Cause::PastLimit.because(problem, "Leave some out."));
    }
    Ok(Some(goal))
}

/// `span` is that of the whole goal.
fn aims(tokens: &[Token], span: Span, subject: Subject) -> Result<Vec<Aim>, Refusal> {
    if let [Token { kind: Kind::Number(number), span, .. }] = tokens {
        let problem = format!("`{number}` could be a least or an exact result.");
        return Err(Cause::Unreadable.at(*span, problem, format!("Write `{number}+` or `={number}`.")));
    }
    // The table would take it for the plural of `odd`.
    if let Some(odds) = tokens.iter().find(|token| token.is("odds")) {
        return Err(Cause::Unreadable.at(odds.span, "`odds` is no goal.", "Leave it out. An odd total is `odd`."));
    }
    GOALS.read(tokens, span)?.iter().map(|item| aim(item, subject)).collect()
}

fn aim(item: &Item<GoalWord>, subject: Subject) -> Result<Aim, Refusal> {
    let at_least = |number| Comparison::new(Relation::AtLeast, number);
    let wanted = |usual| item.comparison().unwrap_or_else(|| at_least(item.numbers().next().unwrap_or(usual)));
    let of_faces = |feature, wanted| pools(item, subject).map(|_| Claim::Compare(Quantity::Faces(feature), wanted));
    let kept_dice = || pools(item, subject).map(|pools| pools.kept_dice());
    let claim = match item.meaning {
        GoalWord::Result | GoalWord::Odd | GoalWord::Even
            if matches!(subject, Subject::Attacks { has_damage: false }) =>
        {
            let fix = "Add it, as in `d20+7, damage d8+4`, or ask for `2+ hits`.";
            return Err(item.refuse(Cause::Impossible, "is about damage, and these attacks have none.", fix));
        }
        GoalWord::Result => Claim::Compare(Quantity::Result, wanted(1)),
        GoalWord::Odd => Claim::Odd,
        GoalWord::Even => Claim::Even,
        GoalWord::Margin(relation) => match subject {
            Subject::Sum(Sum { opponent: Some(_), .. }) => {
                Claim::Compare(Quantity::Result, Comparison::new(relation, 0))
            }
            _ => return Err(item.refuse(Cause::Incomplete, "needs an opponent.", "Add one, as in `d6+4 vs d6+2`.")),
        },
        GoalWord::OfAKind(usual) => of_faces(Feature::LargestSet, wanted(usual))?,
        GoalWord::Pairs(usual) => of_faces(Feature::Sets(2), wanted(usual))?,
        GoalWord::Run(usual) => of_faces(Feature::LongestRun, wanted(usual))?,
        GoalWord::FullHouse => pools(item, subject).map(|_| Claim::FullHouse)?,
        GoalWord::Straight if kept_dice()? > MOST_IN_A_STRAIGHT => {
            let fix = "Say how long it is, as in `straight of 5`.";
            return Err(item.refuse(Cause::Ambiguous, "may not be meant to take so many dice.", fix));
        }
        GoalWord::Straight => of_faces(Feature::LongestRun, at_least(kept_dice()?.into()))?,
        GoalWord::AllSame => of_faces(Feature::LargestSet, at_least(kept_dice()?.into()))?,
        GoalWord::AllDifferent => of_faces(Feature::Sets(1), at_least(kept_dice()?.into()))?,
        GoalWord::Different => of_faces(Feature::Sets(1), wanted(1))?,
        GoalWord::Showing(relation) => {
            let face = Comparison::new(relation, item.numbers().last().unwrap_or(0));
            of_faces(Feature::Showing(face), item.comparison().unwrap_or(NONE))?
        }
        GoalWord::Strikes(of) => return strikes(item, of, wanted(1), subject),
        GoalWord::NoStrikes(of) => return strikes(item, of, NONE, subject),
    };
    Ok(Aim { claim, spelled: item.spelled.clone() })
}

fn strikes(item: &Item<GoalWord>, of: Quantity, wanted: Comparison, subject: Subject) -> Result<Aim, Refusal> {
    match subject {
        Subject::Attacks { .. } => Ok(Aim { claim: Claim::Compare(of, wanted), spelled: item.spelled.clone() }),
        Subject::Sum(sum) if of == Quantity::Hits && sum.measure() == Measure::Successes => Ok(Aim::at_result(wanted)),
        Subject::Sum(sum) => {
            sum.require_dice()?;
            let fix = "Write one like `d20+7, damage d8+4 vs AC 15`, or count dice, as in `6d6 4+`.";
            Err(item.refuse(Cause::Impossible, "needs a d20 attack.", fix))
        }
    }
}

/// The dice whose faces `item` is about.
fn pools(item: &Item<GoalWord>, subject: Subject) -> Result<Pools, Refusal> {
    let Subject::Sum(sum) = subject else {
        return Err(item.refuse(Cause::Impossible, "is no goal for an attack.", "Ask for damage, `hit` or `crit`."));
    };
    sum.require_dice()?;
    let (Some(expr), None) = (sum.only_roll(), &sum.opponent) else {
        let fix = "Put the dice in one sum, as in `3d6+2d8`, with no `vs`, `then` or repeat.";
        return Err(item.refuse(Cause::Ambiguous, "is about the dice of one roll, and this line has several.", fix));
    };
    let pools =
        Pools::of(expr, &quote(&item.spelled)).map_err(|refusal| Refusal { span: Some(item.span), ..refusal })?;
    if pools.kept_dice() < 2 {
        return Err(item.refuse(Cause::Impossible, "needs two dice or more.", "Roll more, or keep more."));
    }
    Ok(pools)
}
