//! A whole line of symbol dice.

use super::goal::SymbolGoal;
use super::names::{Symbol, Symbols};
use super::pool::{Batch, SymbolDice};
use crate::line::{Comparison, Formula, Relation, quote, spell_line};
use crate::report::GoalWords;
use crate::report::number::listed;

/// Some throws of symbol dice, whose symbols are all added up.
pub struct SymbolSum {
    pub symbols: Symbols,
    pub throws: Vec<Batch>,
    pub measure: Symbol,
    pub goal: Option<SymbolGoal>,
}

impl SymbolSum {
    /// Each kind of die, with how many of it the whole line rolls.
    pub fn all_dice(&self) -> impl Iterator<Item = (&SymbolDice, u32)> {
        self.throws.iter().flat_map(|throw| throw.pool.iter().map(|dice| (dice, dice.count * throw.repeat)))
    }

    /// The symbols that an answer reports, which leave out `blank` unless a goal names it.
    pub fn reported(&self) -> impl Iterator<Item = Symbol> {
        self.symbols.all().filter(|&symbol| !self.symbols.is_blank(symbol) || self.is_named(symbol))
    }

    pub fn meets_goal(&self, tally_of: impl Fn(Symbol) -> i64) -> bool {
        self.goal.iter().any(|goal| goal.holds(&|&(symbol, wanted)| wanted.holds(tally_of(symbol))))
    }

    /// The goal's tests of `symbol`, each with whether it should hold.
    fn tests(&self, symbol: Symbol) -> impl Iterator<Item = (Comparison, bool)> {
        let parts = self.goal.iter().flat_map(Formula::wanted_parts);
        parts.filter(move |((named, _), _)| *named == symbol).map(|((_, test), is_wanted)| (*test, is_wanted))
    }

    pub fn is_named(&self, symbol: Symbol) -> bool {
        self.tests(symbol).next().is_some()
    }

    /// From this tally of `symbol` upward, the goal is met or missed alike.
    pub fn settled_at(&self, symbol: Symbol) -> u32 {
        self.tests(symbol).map(|(test, _)| test.settled_at()).max().unwrap_or(0)
    }

    pub fn spelled(&self) -> String {
        let throws = self.throws.iter().map(|throw| (throw.repeat, throw.spelled(&self.symbols, " + ")));
        let part = |&(symbol, wanted): &(Symbol, Comparison)| format!("{wanted} {}", self.symbols.name(symbol));
        spell_line(throws, "", &self.goal.as_ref().map(|goal| goal.written(&part)).unwrap_or_default())
    }

    pub fn reading(&self) -> String {
        let throws =
            listed(self.throws.iter().map(|throw| match (throw.repeat, throw.spelled(&self.symbols, " plus ")) {
                (1, pool) => pool,
                (times, pool) => format!("{times} rolls of {pool}"),
            }));
        let name = quote(self.symbols.name(self.measure));
        match self.goal.is_none() && self.reported().count() > 1 {
            true => format!("Counting {name}, the first symbol, on {throws}; `for` picks another."),
            false => format!("Counting {name} on {throws}."),
        }
    }

    pub fn goal_words(&self) -> Option<GoalWords> {
        let words = self.goal.as_ref()?.worded("roll ", &|&(symbol, wanted)| match wanted {
            Comparison { relation: Relation::Exactly, number: 0 } => format!("no {}", self.symbols.name(symbol)),
            _ => format!("{} {}", wanted.words(), self.symbols.name(symbol)),
        });
        let wants_low = self.tests(self.measure).all(|(test, is_wanted)| test.wants_high() == Some(!is_wanted));
        Some(GoalWords { words, wants_low })
    }
}
