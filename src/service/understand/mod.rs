//! What to make of a line that the manual's language refuses.
//!
//! There are three outcomes. If one rewording is clearly the likeliest it is answered, and the answer says what it
//! assumed. If several are as likely, or the nearest ones change a word, the line is refused and they are offered.
//! Otherwise it is refused with all of its problems. Every line that is offered has been read.

mod denial;
mod game_first;
mod judge;
mod problems;
#[cfg(test)]
mod tests;

use self::game_first::with_game_first;
pub(super) use self::judge::Understood;
use self::judge::{Judge, MOST_OFFERED, Verdict};
use super::distinct::distinct;
use super::interpret::shape;
use super::rejection::Rejection;
use crate::exact::Budget;
use crate::line::{Cause, PresetName, Presets, Refusal, Stray, Taken, quote};

/// `refusal` is that of `line` as it stands.
pub(super) fn understand(
    line: &str,
    refusal: Refusal,
    presets: &Presets,
    budget: &Budget,
) -> Result<Understood, Rejection> {
    judged(Rejection::of(line, refusal), &Judge { presets, budget, takes_half: false })
}

/// As [`understand`], for a line that may lack a stat or a side.
pub(super) fn understand_half(
    line: &str,
    refusal: Refusal,
    presets: &Presets,
    budget: &Budget,
) -> Result<Understood, Rejection> {
    judged(Rejection::of(line, refusal), &Judge { presets, budget, takes_half: true })
}

/// `line` itself if its every word is the manual's, or else its one likely rewording. It may be half a question.
pub(super) fn in_manual_words(line: &str, presets: &Presets, budget: &Budget) -> Option<Understood> {
    let as_it_is = Understood::as_it_is(line);
    match super::interpret::interpret(line, &[], crate::engine::Suspects::NONE, presets, budget) {
        Ok(_) => Some(as_it_is),
        Err(refusal) if refusal.cause == Cause::Incomplete => Some(as_it_is),
        Err(refusal) => understand_half(line, refusal, presets, budget).ok(),
    }
}

fn judged(as_typed: Rejection, judge: &Judge) -> Result<Understood, Rejection> {
    let is_too_much =
        matches!(as_typed.refusal.cause, Cause::OverBudget | Cause::PastLimit) && as_typed.refusal.remedy.is_none();
    let is_misshapen =
        shape(&as_typed.line, &[], judge.presets).is_err_and(|refusal| refusal.cause == Cause::Impossible);
    if is_too_much || is_misshapen {
        return Err(as_typed);
    }
    let (line, head) = with_game_first(&as_typed.line);
    let mut doubt = match judge.verdict(&line, &head) {
        Verdict::Sound(understood) => return Ok(understood),
        Verdict::Unsound(doubt) => doubt,
    };
    if let Some(refusal) = doubt.contradiction {
        return Err(Rejection::of(&line, *refusal));
    }
    let bare_name = PresetName::new(&line).ok().filter(|_| !line.contains('$'));
    if let Some(near) = bare_name.and_then(|name| judge.presets.nearest(name.as_str())) {
        let mut rejection = as_typed;
        rejection.refusal.fix = format!("Did you mean {}?", quote(format!("${near}")));
        rejection.fixes.extend(judge.read(&format!("${near}")).ok());
        return Err(rejection);
    }
    let respelled = as_typed.refusal.applied_to(&as_typed.line).and_then(|line| judge.read(&line).ok());
    // A slip can strand the words around it, as it does the `3` of `3 rde`.
    if let Some(nearest) = &mut doubt.nearest
        && let Some(corrected) = without_slips(&line, &nearest.strays)
        && let Verdict::Sound(understood) = judge.verdict(&corrected, &head)
    {
        nearest.strays.retain(|stray| matches!(stray.taken, Taken::ForSlipOf(_)));
        doubt.fixes = Vec::from_iter(judge.read(&understood.line).ok());
        nearest.line = understood.line;
    }
    let mut rejection = problems::all(as_typed, &line, &doubt, judge);
    rejection.fixes = distinct(respelled.into_iter().chain(doubt.fixes).chain(rejection.fixes));
    rejection.fixes.truncate(MOST_OFFERED);
    Err(rejection)
}

/// `line` with each slip among `strays` put right, if there is one.
fn without_slips(line: &str, strays: &[Stray]) -> Option<String> {
    let mut corrected = None;
    for stray in strays.iter().rev() {
        if let Taken::ForSlipOf(word) = &stray.taken {
            corrected = Some(stray.span.replaced(corrected.as_deref().unwrap_or(line), word));
        }
    }
    corrected
}
