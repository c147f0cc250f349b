//! Reads a line in the manual's language if it can be, and otherwise as players type it.

use super::asked::as_shortfall;
use super::candidate::Candidate;
use super::input::Input;
use super::judge::{Judge, Need};
use super::lattice::lists_named_in;
use super::narration;
use super::problems;
use super::reading::Reading;
use super::refused::{Fix, RefusedLine};
use super::slips;
use super::weigh::{Doubt, MOST_OFFERED, Sound, Verdict};
use crate::line::Cause;
use crate::muster::{as_fight, with_other_weapons};

impl Judge<'_> {
    pub fn reading(self, input: Input) -> Result<Reading, RefusedLine> {
        let exact = match self.exact(&input) {
            Ok(exact) if input.is_settled_as(&exact) => return Ok(exact),
            Err(refusal)
                if matches!(refusal.cause, Cause::OverBudget | Cause::PastLimit) && refusal.remedy.is_none() =>
            {
                return Err(input.refuse(refusal));
            }
            exact => exact,
        };
        let loose = input.loosened().map_err(|refusal| input.refuse(refusal))?;
        let verdict = match self.verdict_with_labels(&loose) {
            Verdict::Unsound(doubt) => self.as_unit_named_for_a_game(&input).unwrap_or(Verdict::Unsound(doubt)),
            sound => sound,
        };
        let verdict = match (verdict, &exact) {
            (Verdict::Unsound(doubt), Err(_)) => self.without_slips(&loose, &doubt).unwrap_or(Verdict::Unsound(doubt)),
            (Verdict::Sound(sound), Err(refusal)) if sound.guesses_at(refusal) => Verdict::Unsound(sound.into_doubt()),
            (verdict, _) => verdict,
        };
        match (verdict, exact) {
            (Verdict::Sound(sound), _) => {
                let Sound { candidate: Candidate { mut query, notes, .. }, checked, mut alternatives } = *sound;
                if let Some(short) = as_shortfall(&query, &input.typed).filter(|short| self.check(short).is_ok()) {
                    alternatives = vec![Fix { line: checked.line, query: std::mem::replace(&mut query, short) }];
                }
                alternatives.splice(..0, as_fight(&query).and_then(|fight| self.fix(&fight).ok()));
                alternatives.splice(
                    ..0,
                    with_other_weapons(&query).iter().take(MOST_OFFERED).filter_map(|it| self.fix(it).ok()),
                );
                alternatives.truncate(MOST_OFFERED);
                match checked.lack {
                    Some(lack) if self.need == Need::Whole => Err(problems::of_query(&input, &query, lack, self)),
                    lack => Ok(Reading { notes, alternatives, lack, ..input.reading(query) }),
                }
            }
            (Verdict::Unsound(_), Ok(exact)) => Ok(exact),
            (Verdict::Unsound(mut doubt), Err(refusal)) => {
                if doubt.fixes.is_empty() {
                    doubt.fixes.extend(self.without_narration(&loose));
                }
                let explained = self.exact(&Input { explains: true, ..input.clone() }).err();
                let knows_every_word = doubt.nearest.as_ref().is_some_and(|it| it.strays.is_empty());
                let refused = problems::all(&input, &loose, explained.unwrap_or(refusal), doubt, self);
                let is_at_odds = knows_every_word && refused.refusal.cause == Cause::Impossible;
                Err(if is_at_odds { self.as_unfinished(&input, &loose).unwrap_or(refused) } else { refused })
            }
        }
    }

    /// The line with its slips put right, if each is surely a slip of one word and nothing else is wrong.
    fn without_slips(self, loose: &Input, doubt: &Doubt) -> Option<Verdict> {
        let (corrected, notes) = slips::corrected(loose, doubt)?;
        let Verdict::Sound(mut sound) = self.verdict(&corrected) else { return None };
        sound.candidate.notes.splice(..0, notes);
        Some(Verdict::Sound(sound))
    }

    fn without_narration(self, loose: &Input) -> Option<Fix> {
        narration::left_out(loose).iter().find_map(|shorter| match self.verdict(shorter) {
            Verdict::Sound(sound) if sound.checked.lack.is_none() => Some(sound.fix()),
            _ => None,
        })
    }

    /// For words that conflict in one reading: the refusal of another, which only lacks something.
    fn as_unfinished(self, input: &Input, loose: &Input) -> Option<RefusedLine> {
        let Verdict::Sound(half) = (Judge { need: Need::Half, ..self }).verdict(loose) else { return None };
        Some(problems::of_query(input, &half.candidate.query, half.checked.lack?, self))
    }

    /// An X-Wing Squadron may be a unit of an Armada fleet.
    fn as_unit_named_for_a_game(self, input: &Input) -> Option<Verdict> {
        let headless = input.headless()?;
        lists_named_in(&headless.text.tokens, input.library).next()?;
        Some(self.verdict(&headless))
            .filter(|it| matches!(it, Verdict::Sound(sound) if sound.candidate.query.has_units()))
    }
}
