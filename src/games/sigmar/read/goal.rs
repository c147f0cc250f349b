//! What a line asks of its tests, and of its damage.

use super::sections::Section;
use crate::engine::Never;
use crate::engine::trial::{Fumble, TestGoal};
use crate::engine::volley::{Loss, LossGoal, Uniform, Unit};
use crate::games::sigmar::words::GoalWord;
use crate::line::{Cause, Comparison, Goal, Item, Refusal, Relation, wanted_by};

pub fn read(
    items: &[Item<GoalWord>],
    sections: &[Section],
    unit: Uniform,
) -> Result<(TestGoal, Goal<Loss, Never>), Refusal> {
    let tests: u32 = sections.iter().map(Section::tests).sum();
    let all = Comparison::new(Relation::AtLeast, tests.into());
    let can_miscast = sections.iter().flat_map(|it| &it.test).any(|test| test.fumble == Some(Fumble::Backfires));
    let (mut goal, mut losses) = (TestGoal::default(), Vec::new());
    for item in items {
        let needs = |what: &str, fix: &str| Err(item.refuse(Cause::Incomplete, format!("needs {what}."), fix));
        match item.meaning {
            GoalWord::Loss(_) if !sections.iter().any(Section::does_damage) => {
                return needs("damage", "Add some, as in `d3 mortal damage`, or ask `for success`.");
            }
            GoalWord::Loss(loss) => losses.push(item.meaning_instead(loss)),
            GoalWord::Miscast if !can_miscast => return needs("a spell", "Add one, as in `cast 6+`."),
            GoalWord::Miscast => goal.backfire = true,
            _ if tests == 0 => return needs("a test", "Add one, as in `cast 6+`, `chant 4+` or `charge 9+`."),
            GoalWord::Success => goal.passes.push(all),
            GoalWord::Successes => goal.passes.push(wanted_by(item)),
        }
    }
    if let Some(item) = losses
        .iter()
        .find(|item| matches!(item.meaning, LossGoal::TargetSurvives | LossGoal::Short(_)) && goal.is_set())
    {
        return Err(item.refuse(
            Cause::Impossible,
            "cannot be joined to the goal of a test.",
            "Ask for one at a time.",
        ));
    }
    if items.is_empty() && tests > 0 {
        goal.passes.push(all);
    }
    goal.passes.dedup();
    Ok((goal, LossGoal::read(&losses, &Unit::Uniform(unit), ["health", "health 2, 5 models"])?))
}
