//! Dice whose faces show symbols that the player names: `3d{skull,skull,shield,blank}`.

mod goal;
mod names;
mod odds;
mod parse;
mod pool;
mod roll;
mod sum;
#[cfg(test)]
mod tests;

use self::names::Symbols;
use self::pool::Batch;
use self::sum::SymbolSum;
use crate::engine::sums::MAX_DICE;
use crate::engine::{Description, Interpretation, Question, Stop, Table};
use crate::exact::Budget;
use crate::line::{Cause, Kind, Refusal};
use crate::query::{Lineup, Section};
use crate::report::{Analysis, Figure, Outcome};

/// Whether any die of the line has a word among its faces.
pub fn are_in(lineup: &Lineup) -> bool {
    let has_symbols = |section: &Section| {
        if !section.tokens().any(|token| token.is("{")) {
            return false;
        }
        let tokens = section.notation();
        let opens_faces = |&at: &usize| tokens[at].is("{") && tokens[at - 1].is("d");
        let lists = (1..tokens.len()).filter(opens_faces).map(|at| &tokens[at..]);
        lists.flat_map(|list| list.iter().take_while(|token| !token.is("}"))).any(|token| token.kind == Kind::Word)
    };
    lineup.attacks.iter().map(|attack| &attack.section).chain(&lineup.target).any(has_symbols)
}

pub fn read(lineup: &Lineup) -> Result<Interpretation, Refusal> {
    if let Some(target) = &lineup.target {
        let fix = "Put both sides' dice in one pool with `+`, and ask for symbols, as in `for 2+ skull and no shield`.";
        return Err(Cause::Unreadable.at(target.span, "Symbol dice have no margin for `vs` to find.", fix));
    }
    let (mut symbols, mut throws, mut rolled) = (Symbols::default(), Vec::new(), 0);
    for attack in &lineup.attacks {
        let throw = Batch { repeat: attack.repeat, pool: parse::pool(&attack.section, &mut symbols)? };
        rolled += throw.pool.iter().map(|dice| u64::from(dice.count) * u64::from(throw.repeat)).sum::<u64>();
        if rolled > MAX_DICE.into() {
            return Err(parse::too_many(attack.section.span));
        }
        throws.push(throw);
    }
    let goal = lineup.goal.as_ref().map(|goal| goal::read(goal, &symbols)).transpose()?;
    let measure = match &goal {
        Some(goal) => goal.parts()[0].0,
        None => symbols.default_measure(lineup.attacks[0].section.span)?,
    };
    let sum = SymbolSum { symbols, throws, measure, goal };
    Ok(Interpretation::new(
        sum.spelled(),
        Description { reading: sum.reading(), ..Description::default() },
        Box::new(sum),
    ))
}

impl Question for SymbolSum {
    fn odds(&self, budget: &Budget) -> Result<Analysis, Refusal> {
        let figures = self.reported().map(|symbol| {
            let name = self.symbols.name(symbol);
            Figure::amount(name, format!("mean {name}"), odds::mean(self, symbol))
        });
        Ok(Analysis::new(odds::spread(self, budget)?, self.goal_words(), figures.collect()))
    }

    fn roll(&self, table: &mut Table, _: &Budget) -> Result<Outcome, Stop> {
        Ok(roll::line(self, table))
    }
}
