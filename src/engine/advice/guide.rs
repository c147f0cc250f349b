//! Looks ahead from a walk: to its next choice, and over the ways in which its dice can fall.

use std::collections::BTreeMap;

use super::falls::{MOST_FALLS, likeliest_falls};
use crate::engine::narration::Narration;
use crate::engine::pool::{Chooser, Face, Pool};
use crate::engine::rules::ReadingOf;
use crate::engine::throw::KnownOdds;
use crate::engine::walk::{Prompt, Ranked, Walk};
use crate::exact::{Budget, Exhausted, Fraction, fraction};
use crate::report::Side;

pub struct Guide<'a, R: Narration> {
    pub(super) budget: &'a Budget,
    /// The mean of the measure in the line's other parts.
    pub(super) elsewhere: Fraction,
    odds: KnownOdds<R::Throw>,
    /// By the sides of each die.
    falls: BTreeMap<Vec<&'static [Face]>, Vec<(Pool, Fraction)>>,
}

/// Where a walk comes to rest.
pub enum Halt<'a, R: Narration> {
    Over,
    Throw(R::Throw),
    Roll,
    Choice(Side, Vec<Ranked<'a, R>>),
}

impl<'a, R: Narration> Guide<'a, R> {
    pub fn new(elsewhere: Fraction, budget: &'a Budget) -> Self {
        Self { budget, elsewhere, odds: KnownOdds::default(), falls: BTreeMap::new() }
    }

    /// Makes the moves that nobody chooses.
    pub(super) fn advance<'w>(&self, walk: &mut Walk<'w, R>) -> Result<Halt<'w, R>, Exhausted> {
        loop {
            match walk.prompt(self.budget)? {
                Prompt::Over => return Ok(Halt::Over),
                Prompt::Throw(throw) => return Ok(Halt::Throw(throw)),
                Prompt::Roll => return Ok(Halt::Roll),
                Prompt::Move(Chooser::Player(side), moves) if moves.len() > 1 => return Ok(Halt::Choice(side, moves)),
                Prompt::Move(_, moves) => walk.make(&moves[0]),
            }
        }
    }

    /// Each reading of `throw` in order, with its chance.
    pub(super) fn readings(&mut self, throw: &R::Throw) -> Result<Vec<(ReadingOf<R>, Fraction)>, Exhausted> {
        let (_, odds) = self.odds.find(throw, self.budget)?;
        self.budget.spend(odds.len(), 1_000)?;
        Ok(odds
            .iter()
            .map(|(reading, weight)| (reading.clone(), fraction(weight.clone(), odds.denominator())))
            .collect())
    }

    /// The likeliest ways for the dice that `walk` is rolling to fall, first to last.
    pub(super) fn falls(&mut self, walk: &Walk<R>) -> Result<&[(Pool, Fraction)], Exhausted> {
        let Some((dice, ..)) = walk.pool() else { return Ok(&[]) };
        let rolling: Vec<&[Face]> = walk.rolling().into_iter().map(|kind| dice.sides(kind)).collect();
        if !self.falls.contains_key(&rolling) {
            self.falls.insert(rolling.clone(), likeliest_falls(&rolling, MOST_FALLS, self.budget)?);
        }
        Ok(self.falls.entry(rolling).or_default())
    }
}
