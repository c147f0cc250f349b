//! One part of a question, as far as its own words tell.

use super::values::Values;

#[derive(Debug, Clone, PartialEq)]
pub enum Ask {
    /// The words do not say whether these are totals or faces.
    Values(Values),
    Total(Values),
    /// What makes a die a success.
    EachDie(Values),
    Successes(Count),
    /// How many dice, where other words say what they show: `at least one of`, `exactly twice`.
    Dice(Count),
    Showing(Count, Values),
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
