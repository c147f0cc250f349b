//! Defence dice with no attack against them.

use super::aim::{Aims, Tally};
use super::profile::Pool;
use crate::exact::{Budget, Dist, Exhausted};
use crate::games::{Question, Stop, Table};
use crate::line::Refusal;
use crate::report::number::counted;
use crate::report::{Analysis, Outcome, Spread, Step};

const DIE_WORK: u64 = 800;
const DIE_BYTES: u64 = 300;

pub struct Shields {
    /// Each with the number of times that it is rolled.
    pub pools: Vec<(Pool, u32)>,
    pub aims: Aims,
}

impl Shields {
    fn met(&self, count: u32) -> Option<bool> {
        self.aims.met(&Tally { count, ..Tally::default() })
    }
}

impl Question for Shields {
    fn odds(&self, budget: &Budget) -> Result<Analysis, Refusal> {
        let group =
            |(pool, times): &(Pool, u32)| Ok((pool.throw.odds(budget)?.map(|&count| pool.total(count).into()), *times));
        let shields = Dist::sum_of(self.pools.iter().map(group).collect::<Result<_, Exhausted>>()?, budget)?;
        let measure = Spread::with_goal("shields", shields, |count| self.met(count as u32) == Some(true));
        Ok(Analysis::new(measure, self.aims.goal(("roll", "shield"), ""), Vec::new()))
    }

    fn roll(&self, table: &mut Table, budget: &Budget) -> Result<Outcome, Stop> {
        let mut total = 0;
        for pool in self.pools.iter().flat_map(|(pool, times)| std::iter::repeat_n(pool, *times as usize)) {
            let size = 2 + pool.dice().unwrap_or(0) as usize;
            budget.spend(size, DIE_WORK)?;
            budget.hold(size, DIE_BYTES)?;
            let (count, faces) = pool.throw.roll(table.dice);
            table.show(Step::new("Defence", faces, counted(pool.total(count), "shield", "shields")));
            total += pool.total(count);
        }
        Ok(Outcome { result: total.into(), words: counted(total, "shield", "shields"), goal_met: self.met(total) })
    }
}
