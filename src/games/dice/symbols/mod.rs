//! Dice whose faces show symbols that the player names: `3d{skull,skull,shield,blank}`.

mod goal;
mod names;
mod odds;
mod parse;
mod pool;
mod roll;
#[cfg(test)]
mod tests;

use self::goal::Wanted;
use self::names::{Symbol, Symbols};
use self::pool::{Dice, Throw};
use super::rules::MAX_DICE;
use crate::exact::Budget;
use crate::games::{Question, Stop, Table, Understood};
use crate::line::{Cause, Comparison, Kind, Refusal, Section, Shape, quote, spell_line};
use crate::report::number::listed;
use crate::report::{Analysis, Figure, Goal, Outcome};

/// Whether any die of the line has a word among its faces.
pub fn are_in(shape: &Shape) -> bool {
    let has_symbols = |section: &Section| {
        let lists = section.tokens.split(|token| token.is("{")).skip(1);
        lists.flat_map(|list| list.iter().take_while(|token| !token.is("}"))).any(|token| token.kind == Kind::Word)
    };
    shape.attacks.iter().map(|attack| &attack.words).chain(&shape.target).any(has_symbols)
}

/// Some throws of symbol dice, whose symbols are all added up.
struct Tally {
    symbols: Symbols,
    throws: Vec<Throw>,
    measure: Symbol,
    goals: Vec<Wanted>,
}

pub fn read(shape: &Shape) -> Result<Understood, Refusal> {
    if let Some(target) = &shape.target {
        let fix = "Put both sides' dice in one pool with `+`, and ask for symbols, as in `for 2+ skull and no shield`.";
        return Err(Cause::Unreadable.at(target.span, "Symbol dice have no margin for `vs` to find.", fix));
    }
    let (mut symbols, mut throws, mut rolled) = (Symbols::default(), Vec::new(), 0);
    for attack in &shape.attacks {
        let throw = Throw { repeat: attack.repeat, pool: parse::pool(&attack.words, &mut symbols)? };
        rolled += throw.pool.iter().map(|dice| u64::from(dice.count) * u64::from(throw.repeat)).sum::<u64>();
        if rolled > MAX_DICE.into() {
            return Err(parse::too_many(attack.words.span));
        }
        throws.push(throw);
    }
    let goals = shape.goal.as_ref().map_or(Ok(Vec::new()), |goal| goal::read(goal, &symbols))?;
    let measure = match goals.first() {
        Some(first) => first.symbol,
        None => symbols.default_measure(shape.attacks[0].words.span)?,
    };
    let tally = Tally { symbols, throws, measure, goals };
    let notes = Vec::new();
    Ok(Understood {
        spelled: tally.spelled(),
        reading: tally.reading(),
        notes,
        points: None,
        question: Box::new(tally),
    })
}

impl Tally {
    /// Each kind of die, with how many of it the whole line rolls.
    fn all_dice(&self) -> impl Iterator<Item = (&Dice, u32)> {
        self.throws.iter().flat_map(|throw| throw.pool.iter().map(|dice| (dice, dice.count * throw.repeat)))
    }

    /// The symbols that an answer reports, which leave out `blank` unless a goal names it.
    fn reported(&self) -> impl Iterator<Item = Symbol> {
        let wanted = |symbol| self.goals.iter().any(|goal| goal.symbol == symbol);
        self.symbols.all().filter(move |&symbol| !self.symbols.is_blank(symbol) || wanted(symbol))
    }

    fn meets_goal(&self, tally_of: impl Fn(Symbol) -> i64) -> bool {
        !self.goals.is_empty() && self.goals.iter().all(|goal| goal.test.holds(tally_of(goal.symbol)))
    }

    fn tests_on(&self, symbol: Symbol) -> Vec<Comparison> {
        self.goals.iter().filter(|goal| goal.symbol == symbol).map(|goal| goal.test).collect()
    }

    fn spelled(&self) -> String {
        let throws = self.throws.iter().map(|throw| (throw.repeat, throw.spelled(&self.symbols, " + ")));
        let goals = self.goals.iter().map(|goal| format!("{} {}", goal.test, self.symbols.name(goal.symbol)));
        spell_line(throws, "", &goals.collect::<Vec<_>>().join(" and "))
    }

    fn reading(&self) -> String {
        let throws =
            listed(self.throws.iter().map(|throw| match (throw.repeat, throw.spelled(&self.symbols, " plus ")) {
                (1, pool) => pool,
                (times, pool) => format!("{times} rolls of {pool}"),
            }));
        let name = quote(self.symbols.name(self.measure));
        match self.goals.is_empty() && self.reported().count() > 1 {
            true => format!("Counting {name}, the first symbol, on {throws}; `for` picks another."),
            false => format!("Counting {name} on {throws}."),
        }
    }

    fn goal(&self) -> Option<Goal> {
        let each = self.goals.iter().map(|goal| goal.words(&self.symbols));
        let wants_low = Comparison::want_low(&self.tests_on(self.measure));
        (!self.goals.is_empty()).then(|| Goal { words: format!("to roll {}", listed(each)), wants_low })
    }
}

impl Question for Tally {
    fn odds(&self, budget: &Budget) -> Result<Analysis, Refusal> {
        let figures = self.reported().map(|symbol| {
            let name = self.symbols.name(symbol);
            Figure::amount(name, format!("mean {name}"), odds::mean(self, symbol))
        });
        Ok(Analysis::new(odds::spread(self, budget)?, self.goal(), figures.collect()))
    }

    fn roll(&self, table: &mut Table, _: &Budget) -> Result<Outcome, Stop> {
        Ok(roll::line(self, table))
    }
}
