//! Answers a barrage.

use std::sync::OnceLock;

use super::barrage::Barrage;
use super::solve::Search;
use super::{answer, plan, roll};
use crate::engine::question::Question;
use crate::engine::table::{Stop, Table};
use crate::exact::Budget;
use crate::line::Refusal;
use crate::report::{Analysis, Outcome, Strategy};

pub fn volleys(barrage: Barrage) -> Box<dyn Question> {
    Box::new(Volleys { barrage, rules_of_thumb: OnceLock::new() })
}

struct Volleys {
    barrage: Barrage,
    /// Kept from the odds, so that advice takes one solve.
    rules_of_thumb: OnceLock<Vec<String>>,
}

impl Question for Volleys {
    fn odds(&self, budget: &Budget) -> Result<Analysis, Refusal> {
        let summary = Search::new(&self.barrage, budget).summary()?;
        self.rules_of_thumb.get_or_init(|| plan::rules_of_thumb(&self.barrage, &summary));
        Ok(answer::analysis(&self.barrage, summary, budget)?)
    }

    fn roll(&self, table: &mut Table, budget: &Budget) -> Result<Outcome, Stop> {
        Ok(roll::play(&self.barrage, table, budget)?)
    }

    fn strategy(&self, budget: &Budget) -> Result<Strategy, Refusal> {
        if self.rules_of_thumb.get().is_none() {
            budget.scratch(|| self.odds(budget))?;
        }
        Ok(Strategy { rules: self.rules_of_thumb.get().cloned().unwrap_or_default(), ..Strategy::default() })
    }
}
