//! One part of a question, as far as its own words tell.

use super::values::Values;
use crate::line::Relation;

#[derive(Debug, Clone, PartialEq)]
pub enum Ask {
    /// The words do not say whether these are totals or faces.
    Values(Values),
    Total(Values),
    /// What makes a die a success.
    EachDie(Values),
    Successes(Count),
    Failures(Count),
    Criticals(Count),
    /// How many dice or tries, where other words say what they show: `at least one of`, `exactly twice`.
    Dice(Count),
    Showing(Count, Values),
    /// `Double 6`: so many dice of one roll show the face.
    Set(i64, Values),
    AllSame,
    AllDifferent,
    /// In the manual's words.
    Pattern(String),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Count {
    All,
    Of(Values),
}

impl Count {
    pub fn at_least(number: i64) -> Self {
        Self::Of(Values::of(Relation::AtLeast, number))
    }

    pub fn none() -> Self {
        Self::Of(Values::of(Relation::Exactly, 0))
    }

    pub fn among(&self, dice: i64) -> Values {
        match self {
            Self::All => Values::of(Relation::AtLeast, dice),
            Self::Of(values) => values.clone(),
        }
    }

    /// The number, if it is so many or more, or just so many.
    pub fn least(&self) -> Option<i64> {
        let Self::Of(values) = self else { return None };
        values
            .as_comparison()
            .filter(|it| matches!(it.relation, Relation::AtLeast | Relation::Exactly))
            .map(|it| it.number)
    }
}
