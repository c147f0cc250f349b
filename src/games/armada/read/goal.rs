//! What the words after `for` ask.

use crate::games::armada::rules::{Count, Event, Target};
use crate::games::armada::words::Aim;
use crate::line::{Demand, Goal, GoalWord, Half, Item, Refusal, missing};

/// The goal, and how many accuracies it asks of one attack.
pub fn read(items: &[Item<Aim>], target: &Target, is_net: bool) -> Result<(Goal<Count, Event>, u16), Refusal> {
    let (mut goal, mut accuracies) = (Goal::default(), 0);
    let is_bare_hull = |item: &Item<Aim>| matches!(item.meaning, Aim::Hull) && item.comparison().is_none();
    let hull = |item: &Item<Aim>| {
        target.hull.ok_or_else(|| missing(item.span, "The target", "hull", "vs hull 4").or_else("name the target"))
    };
    let damage = match items.iter().any(is_bare_hull) {
        _ if is_net => Count::Net,
        true => Count::HullDamage,
        false => Count::Damage,
    };
    for item in items {
        match item.meaning {
            Aim::Hull if is_bare_hull(item) => {}
            Aim::Hull => goal.add(GoalWord::Count(Count::HullDamage), item),
            Aim::Damage => goal.add(GoalWord::Count(damage), item),
            Aim::Kill => {
                hull(item)?;
                goal.require(Demand::Event(Event::Destroyed));
            }
            Aim::TargetSurvives => {
                hull(item)?;
                let asked = items.iter().filter(|item| !is_bare_hull(item));
                return Ok((Goal::survival(Demand::Event(Event::Destroyed), item, asked)?, 0));
            }
            Aim::Short => {
                return Ok((Goal::shortfall(damage, item, items.iter().filter(|item| !is_bare_hull(item)))?, 0));
            }
            Aim::Survive => goal.require(Demand::Never(Event::AttackerDestroyed)),
            Aim::HalfPoints => {
                let left = hull(item)?.into();
                let full = Half::full_strength(item, left, (*target.hull_lost).into())?;
                goal.require_loss(Count::HullDamage, Half::OrBelow.loss(left, full), format!("half of hull {full}"));
            }
            Aim::Accuracies => {
                accuracies = item.number(1..=100)?.max(accuracies);
                goal.require(Demand::Event(Event::EnoughAccuracies));
            }
            Aim::Crit => goal.require(Demand::Event(Event::Crit(item.term()))),
        }
    }
    Ok((goal, accuracies))
}
