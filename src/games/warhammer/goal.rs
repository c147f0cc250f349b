//! What the attacker wants.

use super::rules::Unit;
use super::words::GoalWord;
use crate::line::{Cause, Comparison, Item, Refusal, Relation};
use crate::report;
use crate::report::number::listed;

/// Tests that must all hold; none when the line has no goal.
#[derive(Default)]
pub struct Goal {
    wounds: Vec<Comparison>,
    kills: Vec<Comparison>,
    words: Vec<String>,
}

impl Goal {
    pub fn read(items: &[Item<GoalWord>], unit: Unit) -> Result<Self, Refusal> {
        let mut goal = Self::default();
        for item in items {
            let at_least = |number| Comparison::new(Relation::AtLeast, number);
            let asked = item.comparison().unwrap_or_else(|| at_least(item.numbers().next().unwrap_or(1)));
            let (tests, test, words) = match (item.meaning, unit.models) {
                (GoalWord::Wounds, _) => (&mut goal.wounds, asked, format!("inflict {}", asked.counting("wound"))),
                _ if unit.wounds.is_none() => {
                    let fix = "Give them after `vs`, as in `W2, 5 models`.";
                    return Err(item.refuse(Cause::Incomplete, "needs the target's wounds.", fix));
                }
                (GoalWord::Kill, Some(1)) => (&mut goal.kills, asked, "destroy the target".to_owned()),
                (GoalWord::Kill, Some(all)) => (&mut goal.kills, at_least(all.into()), "wipe out the unit".to_owned()),
                _ => (&mut goal.kills, asked, format!("slay {}", asked.counting("model"))),
            };
            tests.push(test);
            goal.words.push(words);
        }
        Ok(goal)
    }

    fn tests(&self) -> impl Iterator<Item = Comparison> {
        self.wounds.iter().chain(&self.kills).copied()
    }

    /// Whether more damage never hurts the goal.
    pub fn wants_more(&self) -> bool {
        Comparison::want_more(&self.wounds) && Comparison::want_more(&self.kills)
    }

    /// Whether there is a goal and it is met once `unit` has `lost` that many wounds in all.
    pub fn is_met(&self, unit: Unit, lost: u32) -> bool {
        !self.words.is_empty()
            && self.wounds.iter().all(|test| test.holds((lost - unit.start).into()))
            && self.kills.iter().all(|test| test.holds(unit.slain(lost).into()))
    }

    pub fn reported(&self) -> Option<report::Goal> {
        (!self.words.is_empty()).then(|| report::Goal {
            words: format!("to {}", listed(self.words.clone())),
            wants_low: Comparison::want_low(&self.tests().collect::<Vec<_>>()),
        })
    }
}
