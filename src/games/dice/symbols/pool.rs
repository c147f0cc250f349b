//! Symbol dice as they were typed, and their canonical spelling.

use super::names::{Symbol, Symbols};

/// The symbols on one face, each once, with how many of it there are.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct SymbolFace(pub Vec<(Symbol, u32)>);

/// Some equal dice.
#[derive(Debug, Clone)]
pub struct SymbolDice {
    pub count: u32,
    /// Never empty.
    pub sides: Vec<SymbolFace>,
}

pub struct Batch {
    pub repeat: u32,
    pub pool: Vec<SymbolDice>,
}

impl SymbolFace {
    pub fn amount(&self, wanted: Symbol) -> u32 {
        self.0.iter().find(|(symbol, _)| *symbol == wanted).map_or(0, |(_, amount)| *amount)
    }

    pub fn spelled(&self, symbols: &Symbols) -> String {
        let each = self.0.iter().map(|&(symbol, amount)| match amount {
            1 => symbols.name(symbol).to_owned(),
            _ => format!("{amount} {}", symbols.name(symbol)),
        });
        each.collect::<Vec<_>>().join("+")
    }
}

impl SymbolDice {
    /// The spelling of `count` such dice.
    pub fn spelled(&self, count: u32, symbols: &Symbols) -> String {
        let count = if count == 1 { String::new() } else { count.to_string() };
        let sides: Vec<String> = self.sides.iter().map(|side| side.spelled(symbols)).collect();
        format!("{count}d{{{}}}", sides.join(","))
    }
}

impl Batch {
    /// Its pool, without the repeat.
    pub fn spelled(&self, symbols: &Symbols, plus: &str) -> String {
        self.pool.iter().map(|dice| dice.spelled(dice.count, symbols)).collect::<Vec<_>>().join(plus)
    }
}
