//! What the attacker is after.

use super::dice::Colour;
use super::target::Target;
use super::words::GoalWord;
use crate::line::{Cause, Comparison, Item, Refusal};
use crate::report::Goal;
use crate::report::number::{counted, listed};

/// The things that one attack can show, one to a bit; they are also the first marks.
pub const CRIT: u8 = 1;
pub const ACCURACIES: u8 = 1 << 4;

pub fn crit_of(colour: Option<Colour>) -> u8 {
    colour.map_or(CRIT, |colour| 2 << colour as u8)
}

#[derive(Debug, Default)]
pub struct Aim {
    /// Whether the measure is hull damage.
    pub counts_hull: bool,
    pub damage: Vec<Comparison>,
    pub accuracies: u16,
    /// What must show in some attack.
    pub sights: u8,
    pub kill: bool,
    words: Vec<String>,
}

impl Aim {
    pub fn read(items: &[Item<GoalWord>], target: &Target) -> Result<Self, Refusal> {
        let counts_hull = items.iter().any(|item| matches!(item.meaning, GoalWord::Hull));
        let mut aim = Self { counts_hull, ..Self::default() };
        let mut rolled = Vec::new();
        for item in items {
            match item.meaning {
                GoalWord::Damage | GoalWord::Hull => aim.damage.extend(item.comparison()),
                GoalWord::Kill if target.hull.is_none() => {
                    let fix = "Name the target, or add its hull, as in `vs hull 4`.";
                    return Err(item.refuse(Cause::Incomplete, "needs the target's hull.", fix));
                }
                GoalWord::Kill => aim.kill = true,
                GoalWord::Accuracies => {
                    aim.accuracies = aim.accuracies.max(item.count(1..=100)? as u16);
                    aim.sights |= ACCURACIES;
                }
                GoalWord::Crit => {
                    aim.sights |= crit_of(item.term());
                    rolled.push(format!("a {}", item.spelled));
                }
            }
        }
        rolled.extend(match aim.accuracies {
            0 => None,
            1 => Some("an accuracy".to_owned()),
            count => Some(counted(count, "accuracy", "accuracies")),
        });
        let dealt = listed(aim.damage.iter().map(|goal| goal.words()));
        aim.words.extend(aim.kill.then(|| "destroy it".to_owned()));
        aim.words.extend((!dealt.is_empty()).then(|| format!("deal {dealt} {}", aim.measure())));
        aim.words.extend((!rolled.is_empty()).then(|| format!("roll {}", listed(rolled))));
        Ok(aim)
    }

    pub fn measure(&self) -> &'static str {
        if self.counts_hull { "hull damage" } else { "damage" }
    }

    pub fn has_goal(&self) -> bool {
        !self.words.is_empty()
    }

    pub fn goal(&self) -> Option<Goal> {
        let words = format!("to {}", listed(self.words.clone()));
        self.has_goal().then(|| Goal { words, wants_low: Comparison::want_low(&self.damage) })
    }

    pub fn is_met(&self, measure: u32, sights: u8, destroyed: bool) -> bool {
        self.has_goal()
            && self.damage.iter().all(|goal| goal.holds(measure.into()))
            && sights == self.sights
            && (destroyed || !self.kill)
    }
}
