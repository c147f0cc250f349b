//! Turns a distribution of any width into as many columns as a phone can show.

use num_integer::Integer;

use crate::exact::approximate;
use crate::report::Spread;

const MOST_COLUMNS: i64 = 60;
/// A distribution with no more columns than this is shown whole.
const MOST_UNTRIMMED: i64 = 16;
/// The most chance that trimming takes from each end.
const TAIL: f64 = 0.000_5;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum View {
    Exactly,
    AtLeast,
}

/// An outcome, or a group of them, with its chance and the part of that which meets the goal.
#[derive(Debug, Clone, Copy, Default)]
pub struct Column {
    pub outcome: i64,
    pub chance: f64,
    pub met: f64,
}

pub fn chances(spread: &Spread) -> Vec<Column> {
    let denominator = spread.dist.denominator();
    let column = |(outcome, weight, met)| Column {
        outcome,
        chance: approximate(weight, denominator),
        met: approximate(met, denominator),
    };
    spread.rows().map(column).collect()
}

/// The lowest and highest outcomes that leave at most `tail` beyond each.
pub fn bulk(chances: &[Column], tail: f64) -> (i64, i64) {
    let first_past_tail = |mut columns: &mut dyn Iterator<Item = &Column>| {
        let mut passed = 0.0;
        let found = (&mut columns).find(|column| {
            passed += column.chance;
            passed > tail
        });
        found.map_or(0, |column| column.outcome)
    };
    let (lowest, highest) = (chances[0].outcome, chances[chances.len() - 1].outcome);
    if (highest - lowest) / stride(chances) < MOST_UNTRIMMED {
        return (lowest, highest);
    }
    (first_past_tail(&mut chances.iter()), first_past_tail(&mut chances.iter().rev()))
}

/// The largest step that reaches every outcome from the lowest.
fn stride(chances: &[Column]) -> i64 {
    chances.iter().fold(0, |stride, column| (column.outcome - chances[0].outcome).gcd(&stride)).max(1)
}

/// 1, 2, 5, 10, 20, 50 and so on.
pub fn round_numbers() -> impl Iterator<Item = i64> {
    (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10i64.pow(power)))
}

pub struct Columns {
    pub columns: Vec<Column>,
    /// The distance from one column's outcome to the next.
    pub step: i64,
    /// Whether each column stands for `step` outcomes, from its own upwards.
    pub grouped: bool,
    pub trimmed: bool,
}

impl Columns {
    pub fn new(spread: &Spread, view: View) -> Self {
        let all = chances(spread);
        let ((low, high), stride) = (bulk(&all, TAIL), stride(&all));
        let fits = |step: &i64| (high - low) / step < MOST_COLUMNS;
        // Groups are whole multiples of the stride, or some would hold more outcomes than others.
        let step = round_numbers().map(|times| stride.saturating_mul(times)).find(fits).unwrap_or(stride);
        let grouped = step > stride;
        let first = if grouped { low - low.rem_euclid(step) } else { low };
        let place = |outcome: i64| (outcome - first).div_euclid(step);
        let blank = |index| Column { outcome: first + index * step, ..Column::default() };
        let mut columns: Vec<Column> = (0..=place(high)).map(blank).collect();
        let (mut above, mut trimmed) = (Column::default(), false);
        for outcome in &all {
            let index = usize::try_from(place(outcome.outcome)).ok();
            trimmed |= index.is_none_or(|index| index >= columns.len());
            if let Some(column) = index.map(|index| columns.get_mut(index).unwrap_or(&mut above)) {
                column.chance += outcome.chance;
                column.met += outcome.met;
            }
        }
        if view == View::AtLeast {
            // A goal on the outcome alone colours whole columns; any other takes its share of each.
            let whole = all.iter().all(|outcome| outcome.met == 0.0 || outcome.met == outcome.chance);
            for column in columns.iter_mut().rev() {
                above.chance += column.chance;
                above.met += column.met;
                let next_outcome = all.get(all.partition_point(|next| next.outcome < column.outcome));
                column.met = match next_outcome {
                    Some(next) if whole => {
                        if next.met > 0.0 {
                            above.chance
                        } else {
                            0.0
                        }
                    }
                    _ => above.met,
                };
                column.chance = above.chance;
            }
        }
        Self { columns, step, grouped, trimmed }
    }
}
