//! What a line asks for, and whether its steps can bring that.

use crate::games::bloodbowl::data::{Count, Event, Harm, HarmRoll, Whom};
use crate::games::bloodbowl::setup::{Action, Setup, Step};
use crate::games::bloodbowl::words::Typed;
use crate::line::{Cause, Demand, Goal, GoalWord, Item, Refusal, missing, quote};

type Asked = Item<GoalWord<Count, Event>>;

pub fn read(words: &Typed, setup: &mut Setup) -> Result<(), Refusal> {
    let events = words.goal.iter().filter_map(|item| match item.meaning {
        GoalWord::Event(event) => Some((item, event)),
        _ => None,
    });
    let events: Vec<(&Asked, Event)> = events.collect();
    for &(item, event) in &events {
        require_possible(item, event, setup)?;
    }
    let first_that = |is_mishap: bool| events.iter().find(|(_, event)| event.is_mishap() == is_mishap);
    if let (Some((mishap, _)), Some((other, _))) = (first_that(true), first_that(false)) {
        let problem = format!("cannot be joined to {}, for which every step must pass.", quote(&other.spelled));
        return Err(mishap.refuse(Cause::Impossible, problem, "Ask for one at a time."));
    }

    setup.goal = Goal::read(&words.goal)?;
    if !setup.is_sure() && !setup.asks_of_mishap() {
        setup.goal.require(Demand::Event(Event::Success));
    }
    // Where nothing can fail, success is not the question.
    if let (false, Some(last)) = (setup.goal.is_set(), setup.steps.last()) {
        setup.goal.require(Demand::Event(Event::Befalls(Whom::Target, first_in_doubt(last))));
    }
    let asks_of_table = events.iter().any(|(_, it)| matches!(it, Event::Befalls(_, harm) if *harm > Harm::Casualty));
    for step in setup.steps.iter_mut().filter(|step| step.has_target) {
        step.target.rolls_casualty = asks_of_table || first_in_doubt(step) > Harm::Break;
    }
    Ok(())
}

/// The least harm to its target that a step's dice decide.
fn first_in_doubt(step: &Step) -> Harm {
    match step.action {
        Action::Test(_) | Action::Block(_) => Harm::Push,
        Action::Foul { .. } | Action::Stab | Action::StartAt(HarmRoll::Armour) => Harm::Break,
        Action::StartAt(HarmRoll::Injury) => Harm::Removal,
        Action::StartAt(HarmRoll::Casualty) => Harm::MissNextGame,
    }
}

fn require_possible(item: &Asked, event: Event, setup: &Setup) -> Result<(), Refusal> {
    let lacks = |owner, what, example| Err(missing(item.span, owner, what, example));
    match event {
        Event::SentOff if !setup.steps.iter().any(Step::is_foul) => lacks("The line", "foul", "then foul"),
        Event::Befalls(Whom::Own, _) if setup.steps.iter().all(|step| step.own.armour.is_none()) => {
            lacks("The player", "armour", "own av 8+")
        }
        Event::Befalls(Whom::Target, harm) => {
            let Some(step) = setup.steps.iter().find(|step| step.has_target) else {
                return lacks("The line", "block", "then 2d block");
            };
            // Regeneration leaves the casualty itself in doubt.
            if harm < first_in_doubt(step).min(Harm::Casualty) {
                let fix = "Ask for something worse, or start with a block.";
                return Err(item.refuse(
                    Cause::Impossible,
                    "comes before the roll that is made against the target.",
                    fix,
                ));
            }
            if harm >= Harm::Break && step.block().is_some() && step.target.armour.is_none() {
                return lacks("The target", "armour", "vs av 9+");
            }
            Ok(())
        }
        _ => Ok(()),
    }
}
