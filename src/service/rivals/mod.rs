//! One line that asks which of several is better: `which is better, 2d6 or d12 for 8+`.
//!
//! It is cut where its rivals meet, and each is read in the one game that suits them all. A target or a goal that only
//! one of them has is given to the others. It is a comparison only if just one cut leaves whole lines.

#[cfg(test)]
mod tests;
mod wording;

use self::wording::Wording;
use super::compare::Contest;
use super::problem::Problem;
use crate::exact::Budget;
use crate::line::{Cause, Kind, Part, Refusal, lex, quote};
use crate::query::{Query, Section};
use crate::read::{Library, Reader, Reading, RefusedLine};

/// Whether [`contest_in`] would give a comparison or a refusal. It reads nothing but the words.
pub fn asks_to_compare(line: &str) -> bool {
    Wording::of(line).is_some()
}

/// The comparison that `line` asks for, if it asks for one.
pub fn contest_in(line: &str, library: &Library, budget: &Budget) -> Result<Option<Contest>, RefusedLine> {
    let Some(wording) = Wording::of(line) else { return Ok(None) };
    let (reader, mut reason) = (Reader { library, budget }, None);
    for cuts in wording.cuts() {
        let (mut sound, is_only_cut) = (Vec::new(), cuts.len() == 1);
        for texts in cuts {
            match contest_of(&texts, reader) {
                Ok(contest) => sound.push(contest),
                Err(why) if is_only_cut => reason = reason.or(Some(why)),
                Err(_) => {}
            }
        }
        if sound.len() > 1 {
            return Err(RefusedLine::of(line, refusal(None)));
        }
        if let Some(contest) = sound.pop() {
            return Ok(Some(contest));
        }
    }
    Err(RefusedLine::of(line, refusal(reason)))
}

fn refusal(reason: Option<String>) -> Refusal {
    let reason = reason.unwrap_or_else(|| "I cannot tell where one line ends and the next begins.".to_owned());
    Cause::Ambiguous.because(format!("This asks for a comparison. {reason}"), "Give `compare` each line in full.")
}

/// Each of `texts` as a whole question, or why they are not that.
fn contest_of(texts: &[String], reader: Reader) -> Result<Contest, String> {
    // A bare number is more likely to stand for one of its neighbour's than for a line: `2d6 for 7 or 11`.
    let has_letters = |text: &str| {
        lex(text).is_ok_and(|lexed| lexed.tokens.iter().any(|token| matches!(token.kind, Kind::Word | Kind::Handle)))
    };
    if let Some(bare) = texts.iter().find(|text| !has_letters(text)) {
        return Err(format!("{} is no line of its own.", quote(bare)));
    }
    let alone: Vec<Result<Reading, RefusedLine>> = texts.iter().map(|text| reader.fragment(text)).collect();
    // A line with an edition of its own, or else a target, says most about its game.
    let mut leads: Vec<&Reading> = alone.iter().flatten().collect();
    leads.sort_by_key(|lead| {
        (lead.query.edition == reader.library.usual_edition(lead.query.dialect), !lead.query.has_target())
    });

    let mut reason = None;
    for lead in leads {
        match in_game_of(lead, texts, &alone, reader).and_then(|own| completed(own, reader)) {
            Ok(contest) => return Ok(contest),
            Err(why) => reason = reason.or(Some(why)),
        }
    }
    let unread = texts.iter().zip(&alone).find_map(|(text, read)| Some(fault(text, read.as_ref().err()?)));
    Err(reason.or(unread).unwrap_or_default())
}

fn fault(text: &str, refused: &RefusedLine) -> String {
    let Refusal { cause, problem, fix, .. } = &*refused.refusal;
    // What is missing is best added where the line stands.
    match fix.lines().next() {
        Some(addition) if *cause == Cause::Incomplete => format!("In {}: {problem} {addition}", quote(text)),
        _ => format!("In {}: {problem}", quote(text)),
    }
}

/// Each of `texts` in the game and edition of `lead`, but for an edition that it names itself.
fn in_game_of(
    lead: &Reading,
    texts: &[String],
    alone: &[Result<Reading, RefusedLine>],
    reader: Reader,
) -> Result<Vec<Reading>, String> {
    let (dialect, edition) = (lead.query.dialect, lead.query.edition);
    let mut rivals = Vec::new();
    for (text, alone) in texts.iter().zip(alone) {
        let rival = match alone {
            Ok(own) if own.query.dialect == dialect && own.query.edition == edition => own.clone(),
            _ => reader.side(text, Part::Attack, Some((lead.game(), edition))).map_err(|why| fault(text, &why))?,
        };
        if rival.query.dialect != dialect {
            return Err("Its lines are of different games.".to_owned());
        }
        rivals.push(rival);
    }
    Ok(rivals)
}

/// Gives each the target and the goal that only one has, and checks that all are then whole.
fn completed(rivals: Vec<Reading>, reader: Reader) -> Result<Contest, String> {
    for pair in rivals.windows(2) {
        if may_be_another_target(&pair[0], &pair[1], reader) {
            return Err(format!("{} could be an attack or a target.", quote(&pair[1].typed)));
        }
    }
    let target = said_once(&rivals, "target", |query| query.target.as_ref())?;
    let goal = said_once(&rivals, "goal", |query| query.goal.as_ref())?;
    let mut whole = Vec::new();
    for rival in &rivals {
        let mut query = rival.query.clone();
        if !query.has_target() {
            query.target = target.cloned();
        }
        query.goal = query.goal.or(goal.cloned());
        // A comparison keeps its lines as text, so each must read back.
        let problem = Problem::typed(&query.to_string(), reader).map_err(|why| fault(&rival.typed, &why))?;
        if problem.reading.query.to_string() != query.to_string() {
            return Err(format!("{} is no line of its own.", quote(&rival.typed)));
        }
        let keeps_own_words = query.has_units() || query.has_presets() || problem.has_ranges();
        whole.push((if keeps_own_words { query.to_string() } else { problem.heading.line }, rival.notes.clone()));
    }
    Ok(Contest::with_notes(whole))
}

/// The `part` that one of `rivals` has, if no other has its own.
fn said_once<'a>(
    rivals: &'a [Reading],
    name: &str,
    part: fn(&Query) -> Option<&Section>,
) -> Result<Option<&'a Section>, String> {
    match Vec::from_iter(rivals.iter().filter_map(|rival| part(&rival.query)))[..] {
        [] => Ok(None),
        [only] => Ok(Some(only)),
        ref each if each.len() == rivals.len() => Ok(None),
        _ => Err(format!("Only some of its lines have a {name}.")),
    }
}

/// As the `3 dice` of `3 dice vs 2 dice or 3 dice` may be.
fn may_be_another_target(before: &Reading, rival: &Reading, reader: Reader) -> bool {
    let Some(target) = &before.query.target else { return false };
    let ends_in_target = before.query.attacks.iter().all(|attack| attack.section.span.start <= target.span.start);
    if rival.query.has_target() || !ends_in_target {
        return false;
    }
    let as_target = reader.side(&rival.typed, Part::Target, Some((before.game(), before.query.edition)));
    as_target.is_ok_and(|read| read.query.sections().all(|(part, _)| part != Part::Attack))
}
