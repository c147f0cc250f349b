//! A number of attacks, hits or damage, which may be rolled.

use std::fmt;
use std::ops::RangeInclusive;

use crate::line::{Cause, Item, Quantity, Refusal, Span};

pub const MOST_ATTACKS: u32 = 10_000;

/// Refuses a line that could have made too many `attacks` by the weapon at `span`.
pub fn require_few_attacks(attacks: u64, span: Span) -> Result<(), Refusal> {
    if attacks > MOST_ATTACKS.into() {
        return Err(Cause::PastLimit.at(
            span,
            format!("The line could make more than {MOST_ATTACKS} attacks."),
            "Use fewer.",
        ));
    }
    Ok(())
}

/// `dice` dice of 3 or 6 `sides`, plus `plus`.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Amount {
    pub dice: u32,
    pub sides: u32,
    pub plus: u32,
}

impl Amount {
    pub const ONE: Self = Self::fixed(1);

    pub const fn fixed(plus: u32) -> Self {
        Self { dice: 0, sides: 0, plus }
    }

    /// The item's quantity, or 1 if it has none; refused if it could come to more than `most`.
    pub fn of<M>(item: &Item<M>, most: u32) -> Result<Self, Refusal> {
        item.quantity().map_or(Ok(Self::ONE), |quantity| Self::checked(quantity, item, most))
    }

    /// The same, for one of the item's several quantities.
    pub fn checked<M>(Quantity { dice, sides, plus }: Quantity, item: &Item<M>, most: u32) -> Result<Self, Refusal> {
        if dice == 0 && sides == 0 {
            return item.within(plus, 1..=most).map(Self::fixed);
        }
        if ![3, 6].contains(&sides) || dice == 0 {
            return Err(item.refuse(
                Cause::Impossible,
                "is not a roll that this game has.",
                "Use a number, `d3` or `d6`.",
            ));
        }
        if dice * sides + plus > most.into() {
            return Err(item.refuse(Cause::PastLimit, "is too large.", format!("Keep its highest roll to {most}.")));
        }
        Ok(Self { dice: dice as u32, sides: sides as u32, plus: plus as u32 })
    }

    pub fn range(self) -> RangeInclusive<u32> {
        self.dice + self.plus..=self.dice * self.sides + self.plus
    }

    /// The one with the higher mean; `self` if they are equal.
    pub fn or_higher(self, other: Self) -> Self {
        let twice_mean = |amount: Self| amount.range().start() + amount.range().end();
        if twice_mean(other) > twice_mean(self) { other } else { self }
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Quantity { dice: self.dice.into(), sides: self.sides.into(), plus: self.plus.into() }.fmt(f)
    }
}
