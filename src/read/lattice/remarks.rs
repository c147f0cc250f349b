//! Clauses that say something of the words around them: how large an ability is, that the other side has it too, and
//! what is asked.

use super::everyday::Sign;
use super::step::{Piece, SIGNPOST, Step, Stray, Taken, WORD};
use super::survey::Survey;
use crate::line::{Part, Token};
use crate::query::{Denial, Element};

/// The step over the number of `+1 for height` or `overlapped so -1`, which only says what the ability does.
pub fn size_of_ability(survey: &Survey, at: usize, side: Part) -> Option<Step> {
    let tokens = &survey.line.tokens;
    let [sign, number, rest @ ..] = &tokens[at..] else { return None };
    if !sign.is_any(&["+", "-"])
        || sign.glued && at > 0 && tokens[at - 1].number().is_some()
        || number.number().is_none()
    {
        return None;
    }
    let ability_ends = |start: usize| {
        let words = [side, Part::Target].into_iter().flat_map(move |part| survey.words_of(start, part));
        let is_ability = move |step: &&Step| {
            !step.pieces.is_empty()
                && step
                    .pieces
                    .iter()
                    .all(|it| it.words().first().is_some_and(|word| !word.is_key() && !word.is_signed()))
                && tokens[start..step.end].iter().all(|token| token.number().is_none())
        };
        words.filter(is_ability).map(|step| step.end)
    };
    let lead = rest
        .iter()
        .take_while(|it| it.is_any(&["for", "from", "because", "of", "the", "being", "having", "my", "his", "an"]))
        .count();
    let is_before = lead > 0 && !rest[0].is_any(&["of", "the"]) && ability_ends(at + 2 + lead).next().is_some();
    let link =
        tokens[..at].iter().rev().take_while(|it| it.is_any(&["for", "so", "(", "gives", "giving", "thats"])).count();
    let is_after = link > 0
        && (at.saturating_sub(link + 3)..at - link).any(|start| ability_ends(start).any(|end| end == at - link));
    (is_before || is_after).then(|| Step::passing(at + 2, WORD - SIGNPOST))
}

/// The step that ends a clause by giving the other side the ability that `side` has just named, or denied.
pub fn likewise(survey: &Survey, at: usize, end: usize, side: Part) -> Option<Step> {
    const FURTHEST: usize = 4;
    let tokens = &survey.line.tokens;
    let asks = |sign| survey.line.has_at(sign, end);
    let ends_clause =
        tokens.get(end).is_none_or(|next| next.is_any(&[",", "."]) || next.is_any(&["what", "whats", "how"]));
    if !ends_clause && !asks(Sign::Odds) {
        return None;
    }
    let other = if side == Part::Attack { Part::Target } else { Part::Attack };
    let named_end = at - usize::from(at > 0 && tokens[at - 1].is(","));
    let is_ability = |step: &&Step| {
        let is_plain = |piece: &Piece| piece.fills() == Some(other) && !piece.is_key();
        step.end == named_end && !step.pieces.is_empty() && step.pieces.iter().all(is_plain)
    };
    let ability = (at.saturating_sub(FURTHEST)..at).flat_map(|start| survey.words_of(start, other)).find(is_ability)?;
    Some(Step { end, cost: WORD, ..ability.clone() })
}

/// The same for a clause that says that the other side has no such ability.
pub fn unlike(survey: &Survey, at: usize, end: usize, side: Part) -> Option<Step> {
    let denied = |piece: &Piece| {
        let denial = Denial { kind: piece.words().first()?.kind(), typed: survey.line.verbatim(at, end) };
        Some(Piece::Element(piece.fills()?, Element::Denial(denial)))
    };
    let pieces = likewise(survey, at, end, side)?.pieces.iter().map(denied).collect::<Option<_>>()?;
    Some(Step { pieces, ..Step::passing(end, WORD - 2 * SIGNPOST) })
}

/// The question that `can I` or `chance he` opens, if it asks whether something happens. `what odds do I have` does not.
pub fn question_at(survey: &Survey, at: usize, end: usize) -> Option<Stray> {
    let line = survey.line;
    let clause = line.tokens[at..].iter().take_while(|it| !it.is_any(&[",", "."])).count();
    let is_person =
        |at: &usize| line.tokens[*at].is("it") || line.has_at(Sign::Asker, *at) || line.has_at(Sign::Other, *at);
    // `odds of popping it` and `chance anything lands` name nobody first.
    let has_no_subject = line.has_at(Sign::Chance, at)
        && line.tokens[at..at + clause].iter().any(|it| it.is_any(&["it", "him", "them", "anything", "something"]))
        && (line.tokens[end - 1].is_any(&["of", "to"]) || line.tokens[end].is_any(&["anything", "something"]));
    // What follows `the chance that` is a proposition. Only a game with a goal of success can do without reading it.
    let has_success = || survey.lexicons[Part::Goal as usize].find("success").is_some();
    if line.has_at(Sign::Chance, at) && line.tokens[end - 1].is("that") && end < at + clause && !has_success() {
        return Some(line.stray(at, at + clause, Taken::AsQuestion));
    }
    let person = (at..at + clause).take(end - at + 2).find(is_person);
    let start = if has_no_subject { end } else { person? + 1 };
    let predicate = &line.tokens[start.min(at + clause)..at + clause];
    let is_idle = |token: &Token| {
        token.is_any(&[
            "have", "got", "get", "need", "here", "looking", "at", "expect", "do", "chance", "chances", "odds",
            "please",
        ])
    };
    let is_question = !survey.asks_only_for_mean && !line.tokens[at].is_any(&["for", "to", "is", "am", "need"]);
    let has_predicate = predicate.iter().all(|it| it.number().is_none()) && !predicate.iter().all(is_idle);
    (is_question && has_predicate).then(|| line.stray(at, at + clause, Taken::AsQuestion))
}
