//! The exact odds of a tally of symbols.

use super::names::Symbol;
use super::pool::SymbolFace;
use super::sum::SymbolSum;
use crate::exact::{Budget, Dist, Exhausted, Fraction, Marked, marked_sum};
use crate::report::Spread;

/// Means add up, so this needs no distribution.
pub fn mean(tally: &SymbolSum, symbol: Symbol) -> Fraction {
    let each = tally.all_dice().map(|(dice, count)| {
        let on_one_die: u64 = dice.sides.iter().map(|side| u64::from(side.amount(symbol))).sum();
        Fraction::new((on_one_die * u64::from(count)).into(), dice.sides.len().into())
    });
    each.sum()
}

/// Follows the measure in full, and each other symbol of the goal only as far as its tests can tell.
pub fn spread(tally: &SymbolSum, budget: &Budget) -> Result<Spread, Exhausted> {
    let name = tally.symbols.name(tally.measure);
    let measured = |side: &SymbolFace| i64::from(side.amount(tally.measure));
    let in_goal = |symbol: &Symbol| tally.is_named(*symbol);
    let others: Vec<Symbol> = tally.symbols.all().filter(in_goal).filter(|&symbol| symbol != tally.measure).collect();
    if others.is_empty() {
        let groups =
            tally.all_dice().map(|(dice, count)| (Dist::uniform(dice.sides.iter().map(measured)).simplified(), count));
        let dist = Dist::sum_of(groups.collect(), budget)?;
        return Ok(Spread::with_goal(name, dist, |total| tally.meets_goal(|_| total)));
    }
    let caps: Vec<u32> = others.iter().map(|&symbol| tally.settled_at(symbol)).collect();
    let marked = |side: &SymbolFace| Marked {
        marks: others.iter().map(|&symbol| side.amount(symbol)).collect(),
        score: measured(side),
    };
    let groups: Vec<_> = tally
        .all_dice()
        .map(|(dice, count)| (Dist::uniform(dice.sides.iter().map(marked)).simplified(), count))
        .collect();
    let met = |total: i64, marks: &[u32]| {
        tally.meets_goal(|symbol| others.iter().position(|&other| other == symbol).map_or(total, |at| marks[at].into()))
    };
    Ok(Spread::new(name, marked_sum(&groups, &caps, met, budget)?))
}
