//! Answers a barrage.

use std::sync::OnceLock;

use super::aftermath;
use super::barrage::Barrage;
use super::reserves::Unspent;
use super::solve::Search;
use super::{answer, plan, roll};
use crate::engine::question::Question;
use crate::engine::table::{Stop, Table};
use crate::engine::{Leaving, Leavings, Side};
use crate::exact::{Budget, DiceSource, Exhausted};
use crate::line::{Cause, Refusal, quote};
use crate::report::{Analysis, Choice, Outcome, Strategy};

pub fn volleys(barrage: Barrage) -> Box<dyn Question> {
    Box::new(Volleys { barrage, rules_of_thumb: OnceLock::new() })
}

struct Volleys {
    barrage: Barrage,
    /// Kept from the odds, so that advice takes one solve.
    rules_of_thumb: OnceLock<Vec<String>>,
}

/// Dice that only note whether any was called for.
struct Unrolled(bool);

impl DiceSource for Unrolled {
    fn draw(&mut self, _: u32) -> u32 {
        self.0 = false;
        0
    }
}

impl Volleys {
    /// The choice at which a roll would stop before any die is thrown.
    fn first_choice(&self, budget: &Budget) -> Result<Option<Choice>, Refusal> {
        let (mut dice, mut player) = (Unrolled(true), |_: &Choice| None);
        match roll::play(&self.barrage, &mut Table::live(&mut dice, &mut player).with_defender(), budget) {
            Ok(_) => Ok(None),
            Err(Stop::Waiting(choice)) if dice.0 && !choice.is_solved() => Err(Exhausted::Work.into()),
            Err(Stop::Waiting(choice)) => Ok(dice.0.then_some(*choice)),
            Err(Stop::Refused(refusal)) => Err(refusal),
        }
    }
}

impl Question for Volleys {
    fn odds(&self, budget: &Budget) -> Result<Analysis, Refusal> {
        let summary = Search::new(&self.barrage, budget).summary()?;
        self.rules_of_thumb.get_or_init(|| plan::rules_of_thumb(&self.barrage, &summary));
        let mut analysis = answer::analysis(&self.barrage, summary, budget)?;
        if self.barrage.volleys.first().is_some_and(|first| first.given.is_some()) {
            analysis.choice = self.first_choice(budget)?;
        }
        Ok(analysis)
    }

    fn roll(&self, table: &mut Table, budget: &Budget) -> Result<Outcome, Stop> {
        roll::play(&self.barrage, table, budget)
    }

    fn leavings(&self, budget: &Budget) -> Result<Option<Leavings>, Refusal> {
        let (barrage, unit) = (&self.barrage, &self.barrage.unit);
        // The odds do not keep track of whether it is spent.
        if let Some(reserve) = barrage.reserves.iter().find(|it| it.once.side() == Side::Defender) {
            let problem = format!("I cannot follow the target's {} from one attack to the next.", quote(&reserve.word));
            return Err(
                Cause::Impossible.because(problem, "Leave it out, with `no` and the ability's name if it is one.")
            );
        }
        let leaving = |&lost: &u32| {
            let [_, remains] = aftermath::remains(barrage, lost, Unspent::default());
            let leaving =
                Leaving::new(unit.wounds_lost(lost).into(), aftermath::of(barrage, lost, Unspent::default())?, remains);
            Some(Leaving { is_untouched: lost == unit.start(), ..leaving })
        };
        let (lost, capacity) = (Search::new(barrage, budget).summary()?.lost, unit.wounds_left(unit.start()));
        let leavings = Leavings::of(&lost, (barrage.names.lost[1], capacity), leaving);
        Ok(leavings.map(|leavings| Leavings { can_be_destroyed: capacity.is_some(), ..leavings }))
    }

    fn is_defence_alone(&self) -> bool {
        self.barrage.is_defence_alone()
    }

    fn strategy(&self, budget: &Budget) -> Result<Strategy, Refusal> {
        if self.rules_of_thumb.get().is_none() {
            budget.scratch(|| self.odds(budget))?;
        }
        Ok(Strategy { rules: self.rules_of_thumb.get().cloned().unwrap_or_default(), ..Strategy::default() })
    }
}
