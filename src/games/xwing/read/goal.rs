//! What a line asks for.

use super::ship::Ship;
use crate::games::xwing::rules::{Count, Event};
use crate::games::xwing::words::Aim;
use crate::line::{Demand, Goal, GoalWord, Half, Item, Refusal, missing};

pub fn read(items: &[Item<Aim>], target: Option<&Ship>) -> Result<Goal<Count, Event>, Refusal> {
    let health = |item: &Item<Aim>| match target {
        Some(&Ship { hull: Some(hull), shields, .. }) => Ok(u32::from(hull + shields)),
        _ => Err(missing(item.span, "The target", "hull", "vs 2 dice, 3 hull")),
    };
    let mut goal = Goal::default();
    for item in items {
        match item.meaning {
            Aim::Plain(GoalWord::Event(Event::Destroyed)) => {
                health(item)?;
                goal.require(Demand::Event(Event::Destroyed));
            }
            Aim::Plain(GoalWord::Short(count)) => return Goal::shortfall(count, item, items),
            Aim::Plain(word) => goal.add(word, item),
            Aim::Evades if item.comparison().is_none() => {}
            Aim::Evades => goal.add(GoalWord::Count(Count::Damage), item),
            Aim::FewerEvades => return Goal::shortfall(Count::Damage, item, items),
            Aim::TargetSurvives => {
                health(item)?;
                return Goal::survival(Demand::Event(Event::Destroyed), item, items);
            }
            Aim::HalfPoints => {
                let left = health(item)?;
                let full = Half::full_strength(item, left, target.map_or(0, |ship| ship.lost.into()))?;
                let origin = format!("half points of a ship with {full} health");
                goal.require_loss(Count::Damage, Half::OrBelow.loss(left, full), origin);
            }
        }
    }
    Ok(goal)
}
