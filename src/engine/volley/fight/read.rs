//! From the words of a fight to its two strikes and its goal.

use std::sync::Arc;

use super::answer::name;
use super::force::{Force, Strength};
use super::game::Fighting;
use super::rules::{Fight, FightGoal};
use super::words::FightWord;
use crate::engine::game::{Cosmetic, WordsOf};
use crate::engine::rules::Never;
use crate::engine::volley::barrage::{Barrage, Loss, wants_more};
use crate::engine::volley::goal::LossGoal;
use crate::exact::Exhausted;
use crate::line::{Cause, Goal, GoalWord, Item, Refusal, Words, quote};
use crate::report::Side;

const SIDES: [Side; 2] = [Side::Attacker, Side::Defender];

/// The two sides, from which the game is asked for each strike.
struct Forces<G: Fighting> {
    by_side: [Force<G>; 2],
    edition: usize,
    /// The parts of the goal that a strike is told of, so that it weighs the moves that do less damage too.
    ceilings: Vec<Item<G::GoalWord>>,
}

impl<G: Fighting> Forces<G> {
    /// The line of one side's weapons against the other. With no `strength`, it has all of its models.
    fn strike(&self, side: Side, strength: Option<Strength>) -> WordsOf<G> {
        Words {
            edition: self.edition,
            attacks: self.by_side[side as usize].weapons(strength),
            target: self.by_side[side.other() as usize].as_target(),
            goal: self.ceilings.clone(),
            has_points: false,
            has_added_points: false,
        }
    }

    fn at_full_strength(&self, side: Side) -> Result<(Barrage, G::Sheet), Refusal> {
        let (words, [weapon, stats]) = (self.strike(side, None), G::EXAMPLES);
        let lacks = |side: Side, what: &str, example: &str| {
            let place = if side == Side::Attacker { "before" } else { "after" };
            let fix = format!("Add something like `{example}` {place} `vs`.");
            Cause::Incomplete.at(self.by_side[side as usize].span, format!("The {} has no {what}.", name(side)), fix)
        };
        if words.attacks.is_empty() {
            return Err(lacks(side, "weapon", weapon));
        }
        if let Some(dice) = G::typed_dice(&words).first() {
            let problem = format!("{} is not for a fight, in which every die is still to roll.", quote(dice));
            return Err(Cause::Impossible.because(problem, "Ask about that strike in a line of its own."));
        }
        if !self.by_side[side.other() as usize].has_profile() {
            return Err(lacks(side.other(), "stats", stats));
        }
        let (barrage, sheet) = G::strike(words).map_err(|refusal| in_strike_of(side, refusal))?;
        if !barrage.unit.has_wounds() {
            return Err(lacks(side.other(), barrage.names.health[1], stats));
        }
        Ok((barrage, sheet))
    }

    fn first(&self) -> Result<Side, Refusal> {
        let [left, right] = self.by_side.each_ref().map(|force| force.haste(self.edition));
        Ok(if right? < left? { Side::Defender } else { Side::Attacker })
    }
}

/// The game takes the right side's strike for a line of its own, in which the left side would stand after `vs`.
fn in_strike_of(side: Side, refusal: Refusal) -> Refusal {
    if side == Side::Attacker || refusal.cause != Cause::Incomplete {
        return refusal;
    }
    let problem = format!("In the right side's strike, the left side is the target. {}", refusal.problem);
    Refusal { problem, remedy: None, ..refusal }
}

/// Also gives the sheet of each side's strike at full strength.
pub fn resolve<G: Fighting>(words: &WordsOf<G>) -> Result<(Fight, [G::Sheet; 2]), Refusal> {
    let (goal_items, mut ceilings) = (loss_goals::<G>(&words.goal)?, Vec::new());
    for (typed, item) in words.goal.iter().zip(&goal_items) {
        if !wants_more(&demands(std::slice::from_ref(item))) {
            ceilings.push(typed.clone());
        }
    }
    let [left, right] = SIDES.map(|side| Force::read(words, side));
    let forces = Forces::<G> { by_side: [left?, right?], edition: words.edition, ceilings };
    let [left, right] = SIDES.map(|side| forces.at_full_strength(side));
    let ((left, left_sheet), (right, right_sheet)) = (left?, right?);
    let is_net = forces.by_side.iter().any(|force| force.has(FightWord::Net));
    let first = forces.first()?;
    let parted = |strength| Ok::<_, Refusal>(G::strike(forces.strike(first.other(), Some(strength)))?.0);
    let fight = Fight {
        parted: forces.by_side[first.other() as usize].parts().into_iter().map(parted).collect::<Result<_, _>>()?,
        goal: goal(&goal_items, &left, is_net)?,
        strikes: [left, right],
        rosters: forces.by_side.each_ref().map(Force::roster),
        first,
        is_net,
        weakened: Cosmetic(Arc::new(move |side, strength| {
            let words = Some(forces.strike(side, Some(strength))).filter(|words| !words.attacks.is_empty())?;
            // Some of a sound unit's weapons are sound too, so this error is never met.
            Some(G::strike(words).map(|(barrage, _)| barrage).map_err(|_| Exhausted::Work))
        })),
    };
    Ok((fight, [left_sheet, right_sheet]))
}

/// What the counts among `items` ask for.
fn demands(items: &[Item<LossGoal>]) -> Goal<Loss, Never> {
    let mut goal = Goal::default();
    for item in items {
        if let LossGoal::Count(loss) = item.meaning {
            goal.add(GoalWord::Count(loss), item);
        }
    }
    goal
}

fn loss_goals<G: Fighting>(items: &[Item<G::GoalWord>]) -> Result<Vec<Item<LossGoal>>, Refusal> {
    let read = |item: &Item<G::GoalWord>| match G::loss_goal(&item.meaning) {
        Some(goal) => Ok(item.meaning_instead(goal)),
        None => Err(item.refuse(Cause::Impossible, "is no goal of a fight.", "Ask for `kill`, `survive` or a number.")),
    };
    items.iter().map(read).collect()
}

/// `strike` is the left side's.
fn goal(items: &[Item<LossGoal>], strike: &Barrage, is_net: bool) -> Result<FightGoal, Refusal> {
    let has = |word: LossGoal| items.iter().any(|item| item.meaning == word);
    if let Some(item) = items.iter().find(|item| is_net && matches!(item.meaning, LossGoal::Short(_))) {
        return Err(item.refuse(Cause::Impossible, "cannot be asked of `net`.", "Ask for a floor, such as `1+`."));
    }
    // `target survives` stands alone, so it has to meet the other words to refuse them.
    let is_of_net = |item: &Item<LossGoal>| {
        is_net && item.meaning == LossGoal::Count(Loss::Wounds) && !has(LossGoal::TargetSurvives)
    };
    let (of_net, others): (Vec<_>, Vec<_>) = items.iter().cloned().partition(is_of_net);
    let of_target = LossGoal::read(&others, &strike.unit, [strike.names.health[1], ""])?;
    Ok(FightGoal {
        target: Barrage::new(strike.unit.clone(), of_target, false, *strike.names),
        of_net: demands(&of_net).comparisons(Loss::Wounds).collect(),
        must_survive: has(LossGoal::Survive),
    })
}
