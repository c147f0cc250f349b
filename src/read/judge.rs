//! Asks a game whether a query is sound. Every line that is answered or offered has been checked here.

use super::input::Input;
use super::lattice;
use super::reading::Reading;
use super::refused::Fix;
use crate::exact::Budget;
use crate::line::{Cause, Refusal};
use crate::muster::{Choosing, Mustered, can_be_typed, muster};
use crate::query::{Count, Query};

#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    Whole,
    /// Half a question will do, as it does for a preset.
    Half,
}

#[derive(Clone)]
pub struct Checked {
    /// As it would be offered: canonical, unless that would lose its units or its ranges.
    pub line: String,
    pub lack: Option<Refusal>,
    pub contradiction: Option<Refusal>,
}

#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub budget: &'a Budget,
    pub need: Need,
}

impl Judge<'_> {
    /// The line in the manual's language.
    pub fn exact(self, input: &Input) -> Result<Reading, Refusal> {
        let reading = self.unchecked(input)?;
        match self.mustered(&reading.query).and_then(|it| (it.game.check)(&it.lineup, self.budget)) {
            Ok(_) => Ok(reading),
            Err(lack) if self.need == Need::Half && lack.cause == Cause::Incomplete => {
                Ok(Reading { lack: Some(lack), ..reading })
            }
            Err(refusal) => Err(refusal),
        }
    }

    /// The same, before its game has checked it.
    pub fn unchecked(self, input: &Input) -> Result<Reading, Refusal> {
        let query = lattice::query_of(input)?;
        // A preset's bare name is no part of the manual's language.
        let exact = Some(input.with_game_named(&query)).filter(|it| it.contains('$') == query.has_presets());
        let alternatives = Vec::from_iter(self.as_repeats(input, &query));
        Ok(Reading { exact, alternatives, ..input.reading(query) })
    }

    /// For Dice Maiden, `6 # 4d6` is six rolls.
    fn as_repeats(self, input: &Input, query: &Query) -> Option<Fix> {
        let ([times], Some(label), None) = (&input.text.tokens[..], &query.label, input.text.game) else { return None };
        let mut rolls = lattice::query_of(&Input::of(label, input.library).ok()?).ok()?;
        rolls.attacks.first_mut()?.repeats.push(Count::of(times)?);
        self.fix(&rolls).ok()
    }

    pub fn mustered(self, query: &Query) -> Result<Mustered, Refusal> {
        muster(query, &[], Choosing::First, self.budget)
    }

    /// A unit with no weapon for the phase is still the unit that was meant, so that is only a lack.
    pub fn check(self, query: &Query) -> Result<Checked, Refusal> {
        let mut contradiction = None;
        let canonical = self.mustered(query).and_then(|mustered| {
            contradiction = mustered.lineup.contradiction();
            mustered.canonical(query.label.as_deref(), self.budget)
        });
        let (line, lack) = match canonical {
            Ok(line) if query.ranges.is_empty() && !query.has_units() && can_be_typed(&line) => (line, None),
            Ok(_) => (query.to_string(), None),
            Err(lack)
                if lack.cause == Cause::Unarmed || (self.need == Need::Half && lack.cause == Cause::Incomplete) =>
            {
                (query.to_string(), Some(lack))
            }
            Err(refusal) => return Err(refusal),
        };
        Ok(Checked { line, lack, contradiction })
    }

    /// `query` as a line to offer, if it is sound.
    pub fn fix(self, query: &Query) -> Result<Fix, Refusal> {
        match self.check(query)? {
            Checked { lack: Some(lack), .. } if lack.cause == Cause::Unarmed && self.need == Need::Whole => Err(lack),
            Checked { line, .. } => Ok(Fix { line, query: query.clone() }),
        }
    }
}
