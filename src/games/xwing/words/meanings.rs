//! What the words of an X-Wing line mean.

use crate::games::xwing::data::dice::Colour;
use crate::games::xwing::rules::{Count, Event};
use crate::line::GoalWord;

/// Most words serve both sides.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ShipWord {
    Dice,
    Shown,
    Token,
    /// By its place in the table.
    Ability(usize),
    Range,
    Obstructed,
    SameShip,
    Bullseye(bool),
    OutOfArc(bool),
    Primary,
    Reinforce,
    Strain,
    Shields,
    Hull,
    Skill,
    General(General),
}

/// A word for a card that is not listed. Both sides take them all.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum General {
    MoreDice(Colour),
    FewerDice(Colour),
    Reroll(Colour),
    RerollAny,
    Change,
    ChangeAll,
    Add,
    Cancel,
    MinimumDamage,
    MaximumDamage,
}

/// A word after `for`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Aim {
    Plain(GoalWord<Count, Event>),
    TargetSurvives,
    HalfPoints,
    /// What defence dice count when there is no attack.
    Evades,
    FewerEvades,
}
