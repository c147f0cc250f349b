//! Rolls symbol dice and tallies what they show.

use super::pool::SymbolDice;
use super::sum::SymbolSum;
use crate::engine::Table;
use crate::engine::sums::MOST_REPEATS_SHOWN;
use crate::report::{Outcome, RolledDie, Step};

pub fn line(tally: &SymbolSum, table: &mut Table) -> Outcome {
    let mut totals = vec![0; tally.symbols.all().count()];
    for throw in &tally.throws {
        let (showings, merged) = if throw.repeat > MOST_REPEATS_SHOWN { (1, throw.repeat) } else { (throw.repeat, 1) };
        for dice in (0..showings).flat_map(|_| &throw.pool) {
            let shown = roll(tally, dice, dice.count * merged, table);
            totals.iter_mut().zip(shown).for_each(|(total, more)| *total += more);
        }
    }
    Outcome {
        result: totals[tally.measure.0],
        words: words(tally, &totals),
        goal_met: tally.goal.is_some().then(|| tally.meets_goal(|symbol| totals[symbol.0])),
        ..Outcome::default()
    }
}

/// Shows `count` of `dice` as one step, and returns each symbol's tally on them.
fn roll(tally: &SymbolSum, dice: &SymbolDice, count: u32, table: &mut Table) -> Vec<i64> {
    let mut totals = vec![0; tally.symbols.all().count()];
    let faces = (0..count).map(|_| {
        let side = table.dice.pick(&dice.sides);
        side.0.iter().for_each(|&(symbol, amount)| totals[symbol.0] += i64::from(amount));
        RolledDie::named(side.amount(tally.measure).into(), side.spelled(&tally.symbols))
    });
    let faces = faces.collect();
    table.show(Step::new(dice.spelled(count, &tally.symbols), faces, words(tally, &totals)));
    totals
}

/// "2 skull, 1 shield".
fn words(tally: &SymbolSum, totals: &[i64]) -> String {
    let shown = tally.reported().filter(|symbol| totals[symbol.0] > 0);
    let each: Vec<String> =
        shown.map(|symbol| format!("{} {}", totals[symbol.0], tally.symbols.name(symbol))).collect();
    if each.is_empty() { "no symbols".to_owned() } else { each.join(", ") }
}
