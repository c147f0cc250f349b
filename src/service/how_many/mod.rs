//! How many shots, models or attacks it takes to reach a goal.
//!
//! The chance at each number is that of the line with that number, so it is what `odds` would say of it.

mod mean;
#[cfg(test)]
mod tests;
mod wording;

use std::collections::BTreeMap;
use std::rc::Rc;

use num_traits::{One, Signed, Zero};

use self::wording::{Wording, percent};
use super::problem::Problem;
use crate::engine::Suspects;
use crate::exact::{Budget, Fraction, MILLISECOND};
use crate::line::{Cause, Refusal, one_line};
use crate::read::{Library, Reader, Reading, RefusedLine};
use crate::report::{Count, HowMany, Odds, Side};

const MOST: u32 = 1_000;
/// As many numbers as a range has.
const WINDOW: u32 = 100;
const USUAL_CHANCES: [i64; 3] = [50, 80, 95];
const DEFAULT_CHANCE: i64 = 80;
/// For each number that is tried, beyond which larger ones are not.
const COUNT_WORK: u64 = 600 * MILLISECOND;
const CURVE_POINTS: u32 = 24;
const CURVE_WORK: u64 = 200 * MILLISECOND;

/// One line at any number.
struct Counter<'a> {
    wording: Wording,
    reader: Reader<'a>,
    /// By the first number of its range.
    readings: BTreeMap<u32, Rc<Reading>>,
    known: BTreeMap<u32, Odds>,
    /// The least number that has no answer, and why.
    ceiling: (u32, Option<Refusal>),
}

impl Counter<'_> {
    fn problem(&mut self, count: u32, suspects: Suspects) -> Result<Problem, RefusedLine> {
        let first = (count - 1) / WINDOW * WINDOW + 1;
        if !self.readings.contains_key(&first) {
            self.readings
                .insert(first, Rc::new(self.reader.line(&self.wording.with_range(first, first + WINDOW - 1))?));
        }
        let reading = &self.readings[&first];
        Problem::at(reading, &[(count - first) as usize], suspects, self.reader.budget).map_err(|it| reading.refuse(it))
    }

    /// `None` if the line has no answer at that number.
    fn chance(&mut self, count: u32) -> Option<Fraction> {
        if count < self.ceiling.0 && !self.known.contains_key(&count) {
            let budget = self.reader.budget;
            let odds = self
                .problem(count, Suspects::NONE)
                .map_err(|it| *it.refusal)
                .and_then(|it| budget.within(COUNT_WORK, || it.odds(budget)));
            match odds {
                Ok(odds) => drop(self.known.insert(count, odds)),
                Err(refusal) => self.ceiling = (count, Some(refusal)),
            }
        }
        self.known.get(&count)?.goal()
    }

    /// The least number with at least the `wanted` chance, found by growing steps and then halving.
    fn least(&mut self, wanted: &Fraction) -> Count {
        let reaches = |(_, odds): &(&u32, &Odds)| odds.goal().is_some_and(|chance| chance >= *wanted);
        loop {
            let enough = self.known.iter().find(reaches).map(|(&count, odds)| (count, odds.goal().unwrap_or_default()));
            let above = enough.as_ref().map_or(self.ceiling.0, |(count, _)| *count);
            let below = self.known.range(..above).next_back().map_or(0, |(&count, _)| count);
            // A number that was too large to work out is not closed in on, since each try is as slow.
            let is_spent = enough.is_none() && self.ceiling.1.as_ref().is_some_and(|it| it.cause == Cause::OverBudget);
            if below + 1 >= above || (is_spent && below + below / 4 >= above) {
                return Count { wanted: wanted.clone(), found: enough };
            }
            let is_open = enough.is_none() && self.ceiling.1.is_none();
            // Larger numbers take longer, so the steps shorten once the chance is half way there.
            let is_near =
                self.known.get(&below).and_then(Odds::goal).is_some_and(|chance| &chance + &chance >= *wanted);
            let step = if is_near { below / 4 } else { below };
            self.chance(if is_open { (below + step.max(1)).min(MOST) } else { below.midpoint(above) });
        }
    }
}

/// `None` if `line` is another kind of question.
pub fn how_many(line: &str, library: &Library, budget: &Budget) -> Result<Option<HowMany>, RefusedLine> {
    let Some(wording) = Wording::of(line) else { return Ok(None) };
    let asked = wording.chance.clone().unwrap_or(percent(DEFAULT_CHANCE));
    let (readings, known) = Default::default();
    let mut counter =
        Counter { wording, reader: Reader { library, budget }, readings, known, ceiling: (MOST + 1, None) };
    let refuse = |problem: &str, fix: &str| RefusedLine::of(line, Cause::Impossible.because(problem, fix));
    let first = match counter.problem(1, Suspects::All) {
        Ok(first) if counts_attacks(&first) && first.lineup.goal.is_some() => first,
        Ok(first) if counts_attacks(&first) => {
            return Err(refuse("It does not say what they are for.", "Add a goal, such as `for kill`."));
        }
        Ok(_) => {
            return Err(refuse(
                "Only attacks can be counted, and with no other range.",
                "Write `how many x ATTACK vs TARGET for GOAL`.",
            ));
        }
        Err(refused) => return Err(RefusedLine { fixes: Vec::new(), ..refused }),
    };
    if !asked.is_positive() || asked > Fraction::one() {
        return Err(refuse("A chance is above 0% and at most 100%.", "Write such as `with 90%`."));
    }
    counter.known.insert(1, first.odds(budget).map_err(|refusal| first.refuse(refusal))?);
    let mut chances = Vec::from_iter(USUAL_CHANCES.map(percent).into_iter().chain([asked.clone()]));
    chances.sort();
    chances.dedup();
    let is_falling = |counter: &Counter| !Vec::from_iter(counter.known.values().map(Odds::goal)).is_sorted();
    let not_rising = || {
        refuse("More attacks do not always make this goal likelier.", "Ask for a table, with a range such as `1..10x`.")
    };
    (2..=3).for_each(|count| drop(counter.chance(count)));
    if is_falling(&counter) || counter.known[&1].goal_side() != Side::Attacker {
        return Err(not_rising());
    }
    let patience = mean::Patience::of(&first, budget);
    let is_hopeless = counter.known.values().all(|it| it.goal().is_some_and(|chance| chance.is_zero()))
        && patience.is_hopeless(&counter.known[&1]);
    let counts = Vec::from_iter(chances.iter().map(|wanted| match is_hopeless {
        true => Count { wanted: wanted.clone(), found: None },
        false => counter.least(wanted),
    }));
    let last = counts.iter().filter_map(|count| Some(count.found.as_ref()?.0)).max().unwrap_or(0).max(5);
    budget.within(CURVE_WORK, || {
        let ceiling = counter.ceiling.clone();
        (1..=CURVE_POINTS).for_each(|point| drop(counter.chance((last * point).div_ceil(CURVE_POINTS))));
        counter.ceiling = ceiling;
    });
    if is_falling(&counter) {
        return Err(not_rising());
    }
    let asked = chances.iter().position(|chance| *chance == asked).expect("it is among them");
    let shown = counts[asked]
        .found
        .as_ref()
        .map(|(count, _)| *count)
        .or(counter.known.keys().next_back().copied())
        .unwrap_or(1);
    let mut heading = counter.problem(shown, Suspects::All)?.noted_heading();
    heading.take_in(&counter.known[&shown].analysis);
    heading.alternatives.clear();
    let mean = if is_hopeless { None } else { patience.mean(&counter.known, &mut heading.notes) };
    let curve = counter.known.iter().filter_map(|(&count, odds)| Some((count, odds.goal()?))).collect();
    Ok(Some(HowMany { asked_as: one_line(line), heading, counts, asked, mean, curve, is_hopeless }))
}

/// Whether its only range is a number of the attack's.
fn counts_attacks(problem: &Problem) -> bool {
    matches!(&problem.reading.query.ranges[..], [only] if problem.lineup.stands_after(only.span) == [false, false])
}
