//! A whole line of symbol dice.

use super::names::{Symbol, Symbols};
use super::pool::{Batch, SymbolDice};
use crate::engine::Never;
use crate::line::{Comparison, Demand, Goal, Relation, quote, spell_line};
use crate::report::GoalWords;
use crate::report::number::listed;

/// Some throws of symbol dice, whose symbols are all added up.
pub struct SymbolSum {
    pub symbols: Symbols,
    pub throws: Vec<Batch>,
    pub measure: Symbol,
    pub goal: Goal<Symbol, Never>,
}

impl SymbolSum {
    /// Each kind of die, with how many of it the whole line rolls.
    pub fn all_dice(&self) -> impl Iterator<Item = (&SymbolDice, u32)> {
        self.throws.iter().flat_map(|throw| throw.pool.iter().map(|dice| (dice, dice.count * throw.repeat)))
    }

    /// The symbols that an answer reports, which leave out `blank` unless a goal names it.
    pub fn reported(&self) -> impl Iterator<Item = Symbol> {
        self.symbols.all().filter(|&symbol| !self.symbols.is_blank(symbol) || self.goal.counts(symbol))
    }

    pub fn meets_goal(&self, tally_of: impl Fn(Symbol) -> i64) -> bool {
        self.goal.is_met(tally_of, |never| match never {})
    }

    /// Each part of the goal, with its symbol's name.
    fn demands(&self) -> impl Iterator<Item = (Comparison, &str)> {
        self.goal.demands().iter().map(|demand| match *demand {
            Demand::Count(symbol, wanted) => (wanted, self.symbols.name(symbol)),
            Demand::Event(never) | Demand::Never(never) => match never {},
        })
    }

    pub fn spelled(&self) -> String {
        let throws = self.throws.iter().map(|throw| (throw.repeat, throw.spelled(&self.symbols, " + ")));
        let goals = self.demands().map(|(wanted, name)| format!("{wanted} {name}"));
        spell_line(throws, "", &goals.collect::<Vec<_>>().join(" and "))
    }

    pub fn reading(&self) -> String {
        let throws =
            listed(self.throws.iter().map(|throw| match (throw.repeat, throw.spelled(&self.symbols, " plus ")) {
                (1, pool) => pool,
                (times, pool) => format!("{times} rolls of {pool}"),
            }));
        let name = quote(self.symbols.name(self.measure));
        match !self.goal.is_set() && self.reported().count() > 1 {
            true => format!("Counting {name}, the first symbol, on {throws}; `for` picks another."),
            false => format!("Counting {name} on {throws}."),
        }
    }

    pub fn goal_words(&self) -> Option<GoalWords> {
        let each = self.demands().map(|(wanted, name)| match wanted {
            Comparison { relation: Relation::Exactly, number: 0 } => format!("no {name}"),
            _ => format!("{} {name}", wanted.words()),
        });
        let wants_low = self.goal.wants_low(self.measure);
        self.goal.is_set().then(|| GoalWords { words: format!("to roll {}", listed(each)), wants_low })
    }
}
