//! Scores every pool in every phase, from the last phases to the first.
//!
//! Once a phase is scored, so is each position with one die in the air that will land in it, as a mean over that die's
//! faces; from those, each with two; and so on. Every such table is offered to the phases that can reroll into it, and
//! each of their pools keeps the best offer.

use rustc_hash::FxHashMap;

use super::Rerolls;
use super::bins::{Counts, dice_in};
use super::landing::{Landing, first_die};
use super::plan::OFFER_WORK;
use super::takings::{Taking, Takings};
use crate::exact::{Budget, Exhausted, Rows, limbs};

const ANY_WIDTH: usize = 0;

/// By the place of a makeup. With dice in the air, a table has the rows of those that are left on the table.
pub type Tables = Vec<Rows>;

/// The best move of one pool.
#[derive(Clone, Copy)]
pub struct Decision {
    /// Its place among the courses of the phase.
    pub course: u32,
    /// The row of the dice that it keeps.
    pub kept: u32,
}

pub struct Decisions {
    pub endings: Rows,
    /// By phase. A last phase has neither.
    pub scores: Vec<Tables>,
    pub best: Vec<Vec<Vec<Decision>>>,
}

/// The scores that one course gives to the pools of one makeup.
struct Offer<'a> {
    course: u32,
    scores: &'a Rows,
    /// A pool's row is that of a block plus that of a taking, and so is the row of what it keeps.
    blocks: &'a [Taking],
    takings: &'a [Taking],
}

impl Rerolls {
    /// `endings` has the score of each.
    pub(super) fn decide(&self, endings: Rows, budget: &Budget) -> Result<Decisions, Exhausted> {
        let (plan, width) = (&self.plan, endings.width());
        budget.hold(1, plan.load.bytes(width))?;
        budget.spend(1, plan.load.work(width, self.weight_width()) - self.least_work())?;
        let mut takings = Takings::new(self, &endings, budget)?;
        let phases = plan.courses.len();
        let mut decisions = Decisions { endings, scores: vec![Vec::new(); phases], best: vec![Vec::new(); phases] };
        // By the phase that they lead to and their number of dice, the phase and the place of each course.
        let mut arrivals = FxHashMap::<(usize, u8), Vec<(usize, usize)>>::default();
        for &phase in &plan.order {
            for (place, course) in plan.courses[phase].iter().enumerate() {
                arrivals.entry((course.next, dice_in(course.rolling))).or_default().push((phase, place));
            }
        }

        let deepest = plan.deepest();
        for &next in plan.order.iter().rev() {
            let is_last = plan.courses[next].is_empty();
            let landed = match is_last {
                true => self.last_scores(next, &decisions.endings),
                false => std::mem::take(&mut decisions.scores[next]),
            };
            let mut level = FxHashMap::from_iter([(Counts::default(), landed)]);
            for dice in 0..=deepest[next] {
                for &(phase, place) in arrivals.get(&(next, dice)).into_iter().flatten() {
                    let tables = &level[&plan.courses[phase][place].rolling];
                    self.offer_course((phase, place), tables, &mut takings, &mut decisions, budget)?;
                }
                let handfuls = if dice < deepest[next] { self.bins.handfuls(dice + 1) } else { Vec::new() };
                let above = handfuls.into_iter().map(|rolling| (rolling, self.means(rolling, &level))).collect();
                let done = std::mem::replace(&mut level, above);
                if dice == 0 && !is_last {
                    decisions.scores[next] = done.into_values().next().unwrap_or_default();
                }
            }
        }
        Ok(decisions)
    }

    fn last_scores(&self, phase: usize, endings: &Rows) -> Tables {
        let table = |places: &Vec<u32>| {
            let mut scores = Rows::zeros(places.len(), endings.width());
            for (score, &tally) in scores.iter_mut().zip(places) {
                score.copy_from_slice(endings.row(self.tallies.endings[phase][tally as usize]));
            }
            scores
        };
        self.tallies.places.iter().map(table).collect()
    }

    /// The scores with `rolling` in the air, from those with one die fewer.
    fn means(&self, rolling: Counts, fewer: &FxHashMap<Counts, Tables>) -> Tables {
        let (bin, rest) = first_die(rolling).expect("a die is in the air");
        let mut tables = vec![Rows::default(); self.bins.makeups.len()];
        for (place, _) in self.bins.kept(rolling) {
            tables[place] = Landing::new(&self.bins, place, rolling, bin).means(&fewer[&rest]);
        }
        tables
    }

    /// `tables` has the scores once the dice of the course are in the air.
    fn offer_course(
        &self,
        (phase, course): (usize, usize),
        tables: &Tables,
        takings: &mut Takings,
        decisions: &mut Decisions,
        budget: &Budget,
    ) -> Result<(), Exhausted> {
        let (bins, width) = (&self.bins, decisions.endings.width());
        let (scores, best) = (&mut decisions.scores[phase], &mut decisions.best[phase]);
        if scores.is_empty() {
            // Any course beats this one, even with a score of zero.
            let undecided = Decision { course: u32::MAX, kept: 0 };
            *scores = bins.makeups.iter().map(|&makeup| Rows::zeros(bins.rows(makeup), width)).collect();
            *best = bins.makeups.iter().map(|&makeup| vec![undecided; bins.rows(makeup)]).collect();
        }
        let (rolling, last) = (self.plan.courses[phase][course].rolling, bins.all.len() - 1);
        for (place, kept) in bins.kept(rolling) {
            let makeup = bins.makeups[place];
            let mut blocks = vec![(0, 0)];
            for bin in 0..last {
                let own = takings.of(bin, makeup[bin], rolling[bin], budget)?;
                let [many, few] = [makeup, kept].map(|dice| bins.all[bin + 1].size(dice[bin + 1]) as u32);
                let within = |(all, left): Taking| own.iter().map(move |it| ((all + it.0) * many, (left + it.1) * few));
                blocks = blocks.into_iter().flat_map(within).collect();
            }
            let takings = takings.of(last, makeup[last], rolling[last], budget)?;
            // One offer to each pool is paid for already.
            budget.spend(blocks.len() * takings.len() - best[place].len(), OFFER_WORK + width as u64 / 2)?;
            let offer = Offer { course: course as u32, scores: &tables[place], blocks: &blocks, takings };
            offer.make(&mut scores[place], &mut best[place]);
        }
        Ok(())
    }
}

impl Offer<'_> {
    fn make(&self, scores: &mut Rows, best: &mut [Decision]) {
        match scores.width() {
            1 => self.make_at::<1>(scores, best),
            2 => self.make_at::<2>(scores, best),
            3 => self.make_at::<3>(scores, best),
            4 => self.make_at::<4>(scores, best),
            5 => self.make_at::<5>(scores, best),
            6 => self.make_at::<6>(scores, best),
            7 => self.make_at::<7>(scores, best),
            _ => self.make_at::<ANY_WIDTH>(scores, best),
        }
    }

    /// A `WIDTH` that is known beforehand turns the comparing and copying of a score into a few instructions.
    fn make_at<const WIDTH: usize>(&self, scores: &mut Rows, best: &mut [Decision]) {
        let width = if WIDTH == ANY_WIDTH { scores.width() } else { WIDTH };
        let (ours, offered) = (scores.all_mut(), self.scores.all());
        for &(block, kept_block) in self.blocks {
            for &(row, kept) in self.takings {
                let (row, kept) = ((block + row) as usize, kept_block + kept);
                let (own, offer) = (&mut ours[row * width..][..width], &offered[kept as usize * width..][..width]);
                if limbs::compare(offer, own).then_with(|| best[row].course.cmp(&self.course)).is_gt() {
                    own.copy_from_slice(offer);
                    best[row] = Decision { course: self.course, kept };
                }
            }
        }
    }
}
