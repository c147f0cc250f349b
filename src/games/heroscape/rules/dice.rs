//! HeroScape's rolls, each of which comes to a count.

use crate::engine::{Die, Handful};

const SKULLS: Die =
    Die::Symbols(&[("skull", 1), ("skull", 1), ("skull", 1), ("shield", 0), ("shield", 0), ("blank", 0)]);
const SHIELDS: Die =
    Die::Symbols(&[("skull", 0), ("skull", 0), ("skull", 0), ("shield", 1), ("shield", 1), ("blank", 0)]);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Symbol {
    Skull,
    Shield,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Toss {
    /// Counts the dice that show `wanted`, the others being rolled once more if `reroll`.
    Dice { wanted: Symbol, dice: u32, reroll: bool },
    /// Counts 1 if a d20 shows this or more.
    D20(u32),
    /// A count that is already on the table.
    Rolled(u32),
}

impl Toss {
    pub fn handfuls(self) -> Vec<Handful> {
        match self {
            Self::Dice { wanted, dice, reroll } => {
                let die = if wanted == Symbol::Skull { SKULLS } else { SHIELDS };
                vec![Handful { die, count: dice, rerolls: reroll.then_some(0) }]
            }
            Self::D20(_) => vec![Die::Numbered(20).times(1u8)],
            Self::Rolled(_) => Vec::new(),
        }
    }

    /// Whether a die that shows `value` counts.
    pub fn is_success(self, value: u8) -> bool {
        u32::from(value) >= if let Self::D20(needed) = self { needed } else { 1 }
    }

    pub fn count(self, values: &[u8]) -> u32 {
        match self {
            Self::Rolled(count) => count,
            _ => values.iter().filter(|&&value| self.is_success(value)).count() as u32,
        }
    }
}
