//! What a comparison is ranked by, and for whom.

use super::choice::Side;
use super::odds::Odds;
use super::steps::Steps;
use crate::exact::Fraction;
use crate::line::{Cause, Refusal};

/// What a player can ask to rank by.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum RankBy {
    Goal,
    Mean,
    Points,
    /// The goal's chance, or else the mean, from the defender's side.
    Defence,
}

impl RankBy {
    /// Refuses a line that cannot be ranked in this way.
    pub fn check(self, odds: &Odds) -> Result<(), Refusal> {
        let (problem, fix) = match self {
            Self::Goal if odds.goal().is_none() => {
                ("It has no goal to rank by.", "Add one with `for`, or leave out `by`.")
            }
            Self::Mean | Self::Points if odds.mean().is_none() => {
                ("Its outcomes are not numbers, so it has no mean to rank by.", "Rank by `goal`, or leave out `by`.")
            }
            Self::Points if odds.points.is_none() => {
                ("It has no cost to rank by.", "Add one, as in `14 points`, or leave out `by`.")
            }
            _ => return Ok(()),
        };
        Err(Cause::Incomplete.because(problem, fix))
    }
}

/// The number by which lines are ranked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Basis {
    Goal,
    ValueForPoints,
    Mean,
    /// The mean number of steps done, for orders of the same steps that are otherwise equal.
    StepsDone,
    /// The chance that each answer leads with, for lines whose outcomes are names.
    Chance,
    /// The number that each answer leads with, where some are chances and some means.
    Headline,
}

impl Basis {
    /// What was asked for, or else the first that every line has.
    pub(super) fn of(lines: &[&Odds], by: Option<RankBy>) -> Self {
        let choices: &[Self] = match by {
            Some(RankBy::Goal) => return Self::Goal,
            Some(RankBy::Mean) => return Self::Mean,
            Some(RankBy::Points) => return Self::ValueForPoints,
            Some(RankBy::Defence) => &[Self::Goal, Self::Mean, Self::Chance],
            None => &[Self::Goal, Self::ValueForPoints, Self::Mean, Self::Chance],
        };
        let suits = |basis: &Self| {
            lines.iter().all(|odds| basis.score(odds).is_some()) && (by.is_none() || basis.gainer(lines).is_some())
        };
        choices.iter().copied().find(suits).unwrap_or(Self::Headline)
    }

    pub(super) fn score(self, odds: &Odds) -> Option<Fraction> {
        match self {
            Self::Goal => odds.goal(),
            Self::ValueForPoints => odds.per_10_points(),
            Self::Mean => odds.mean(),
            Self::StepsDone => odds.analysis.steps.as_ref().map(Steps::mean_done),
            Self::Chance => odds.chance_words().map(|_| odds.score()),
            Self::Headline => Some(odds.score()),
        }
    }

    /// The side that a higher score is good for, if that is the same in every line.
    fn gainer(self, lines: &[&Odds]) -> Option<Side> {
        let mut sides = lines.iter().map(|odds| match self {
            Self::Mean | Self::ValueForPoints | Self::StepsDone => Side::Attacker,
            Self::Goal | Self::Chance | Self::Headline => odds.goal_side(),
        });
        sides.next().filter(|first| sides.all(|side| side == *first))
    }
}

/// Whom the first place is best for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Viewpoint {
    Attacker,
    Defender,
    /// Whoever throws plain dice.
    Roller,
    /// Some of the goals are the attacker's, and some the defender's.
    OwnSide,
}

impl Viewpoint {
    /// The viewpoint, and whether the lowest score is the best from there.
    pub(super) fn of(lines: &[&Odds], basis: Basis, by: Option<RankBy>) -> (Self, bool) {
        let are_steps = lines.iter().all(|odds| odds.analysis.steps.is_some());
        match basis.gainer(lines) {
            None => (Self::OwnSide, false),
            // Steps are the attacker's to choose, who asks of a mishap in order to avoid it.
            Some(Side::Defender) if are_steps && by != Some(RankBy::Defence) => (Self::Attacker, true),
            Some(Side::Defender) => (Self::Defender, false),
            Some(Side::Attacker) if by == Some(RankBy::Defence) => (Self::Defender, true),
            Some(Side::Attacker) if lines.iter().any(|odds| odds.sides.is_attack) => (Self::Attacker, false),
            Some(Side::Attacker) => (Self::Roller, false),
        }
    }

    /// Its name in JSON.
    pub fn key(self) -> Option<&'static str> {
        match self {
            Self::Attacker => Some("attacker"),
            Self::Defender => Some("defender"),
            Self::Roller => Some("roller"),
            Self::OwnSide => None,
        }
    }

    /// "for the attacker".
    pub fn words(self) -> String {
        self.key().map_or_else(|| "for the side that has the goal".to_owned(), |side| format!("for the {side}"))
    }
}
