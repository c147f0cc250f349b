//! What a line costs, and what its target does.
//!
//! A cost after `vs` is the target's, as in `$rifles vs $tank, 170 points`. But the canonical line ends with its own
//! cost, so in a line with no other cost and no preset for a target, that is what it is.

use super::element::Count;
use super::lineup::{Costs, Lineup};
use crate::line::{Cause, Part, Refusal, Span};

const MAX_POINTS: u32 = 1_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum CostForm {
    /// `14 points`.
    Whole,
    /// `+2 points`.
    Added,
    /// `target costs 170 points`.
    Targets,
}

#[derive(Debug, Clone)]
pub struct Cost {
    pub form: CostForm,
    pub points: Count,
    pub span: Span,
}

#[derive(Clone, Copy, Default)]
struct Price {
    whole: Option<u32>,
    added: u32,
}

impl Price {
    fn add(&mut self, other: Self, times: u32) {
        let more = |points: u32, each: u32| points.saturating_add(each.saturating_mul(times)).min(MAX_POINTS);
        self.added = more(self.added, other.added);
        if let Some(whole) = other.whole {
            self.whole = Some(more(self.whole.unwrap_or(0), whole));
        }
    }

    /// A typed cost replaces what presets give, and a typed addition adds to it.
    fn over(mut self, inherited: Self) -> Self {
        if self.whole.is_none() {
            self.add(inherited, 1);
        }
        self
    }
}

/// The costs met in a line so far.
#[derive(Default)]
pub(super) struct Bill {
    typed: Price,
    inherited: Price,
    after_vs: Price,
    /// Typed as the target's in so many words.
    targets: Price,
    /// Present if a preset gives the target.
    target_inherited: Option<Price>,
}

impl Bill {
    pub fn enter(&mut self, cost: &Cost, part: Part, cell: &[usize]) -> Result<(), Refusal> {
        let points = u32::try_from(cost.points.at(cell)).ok().filter(|points| (1..=MAX_POINTS).contains(points));
        let Some(points) = points else {
            let fix = format!("Give a cost from 1 to {MAX_POINTS} points.");
            return Err(Cause::PastLimit.at(cost.span, "This cost is out of range.", fix));
        };
        let price = match (cost.form, part) {
            (CostForm::Targets, _) => &mut self.targets,
            (_, Part::Target) => &mut self.after_vs,
            _ => &mut self.typed,
        };
        match cost.form {
            CostForm::Added => price.add(Price { whole: None, added: points }, 1),
            _ if price.whole.is_some() => {
                let (problem, fix) = ("This side already has a cost.", "Give one for each side.");
                return Err(Cause::Unreadable.at(cost.span, problem, fix));
            }
            _ => price.whole = Some(points),
        }
        Ok(())
    }

    /// Takes in the costs of a preset or a group that stands in `part`, and is made so many `times`.
    pub fn inherit(&mut self, insert: &Lineup, part: Part, times: u32) {
        let own = Price { whole: insert.costs.points, added: insert.costs.added };
        if part == Part::Target || insert.target.is_some() {
            let target = self.target_inherited.get_or_insert_default();
            target.add(Price { whole: insert.costs.target, added: 0 }, 1);
            if part == Part::Target {
                target.add(own, 1);
            }
        }
        if part == Part::Attack {
            self.inherited.add(own, times);
        }
    }

    pub fn settle(mut self, has_attacks: bool) -> Costs {
        let is_attack_priced = self.typed.whole.or(self.inherited.whole).is_some();
        let is_targets = match (self.after_vs.whole, self.target_inherited) {
            _ if self.targets.whole.is_some() => false,
            (Some(_), inherited) => is_attack_priced || inherited.is_some() || !has_attacks,
            (None, inherited) => inherited.is_some_and(|price| price.whole.is_some()),
        };
        (if is_targets { &mut self.targets } else { &mut self.typed }).add(self.after_vs, 1);
        let own = self.typed.over(self.inherited);
        let target = self.targets.over(self.target_inherited.unwrap_or_default());
        Costs {
            points: own.whole,
            added: own.added,
            target: target.whole.map(|whole| (whole + target.added).min(MAX_POINTS)),
            is_after_vs: !is_targets && (self.after_vs.whole.is_some() || self.after_vs.added > 0),
        }
    }
}
