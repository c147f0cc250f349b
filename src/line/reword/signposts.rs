//! The steps between a game's words: filler, separators, and what leads from one part of a line to another.

use super::everyday::{
    ARMED_WITH, ATTACKED_BY, AVERAGED, FILLER, KILLING, ODDS, OTHER_SIDE, THEN, VERBS, VERSUS, WANTING, WITH_NO_EXTRAS,
};
use super::step::{FILLER_WORD, Footing, MOVED, Part, Piece, SIGNPOST, Step, WORD};
use super::survey::Survey;
use crate::line::idiom::Phrasebook;
use crate::line::token::Kind;

/// The steps over such words that start at `at`.
pub fn steps(survey: &Survey, at: usize, footing: Footing) -> Vec<Step> {
    let (line, token) = (survey.line, &survey.line.tokens[at]);
    let mut steps = Vec::new();
    let mut pass = |book: &Phrasebook, cost, goes_to| {
        steps.extend(line.ends(book, at).into_iter().map(|end| Step { end, cost, goes_to, ..Step::default() }));
    };
    if !(line.has_at(&WITH_NO_EXTRAS, at) && line.tokens.iter().any(|token| token.kind == Kind::Preset)) {
        pass(&FILLER, FILLER_WORD, None);
    }
    pass(&VERBS, FILLER_WORD + MOVED, None);
    let leads_to_goal = line.tokens.get(at + 1).is_some_and(|next| next.is("of") || next.is("to"));
    if !(footing.has_words() && leads_to_goal) {
        pass(&ODDS, FILLER_WORD, None);
    }
    if survey.asks_for_mean {
        pass(&AVERAGED, FILLER_WORD + MOVED + SIGNPOST, None);
    }
    pass(&WANTING, SIGNPOST, Some(Part::Goal));
    match (footing.side, footing.has_attack) {
        (Part::Attack, has_attack) => {
            pass(&VERSUS, if token.is("vs") { 0 } else { FILLER_WORD + SIGNPOST }, Some(Part::Target));
            if has_attack {
                pass(&OTHER_SIDE, WORD, Some(Part::Target));
            }
        }
        (_, false) => {
            if footing.has_target && !survey.has_versus_after(at + 1) {
                pass(&VERSUS, FILLER_WORD + SIGNPOST, Some(Part::Attack));
            }
            pass(&ARMED_WITH, if token.is("with") { 0 } else { FILLER_WORD }, Some(Part::Attack));
            pass(&ATTACKED_BY, WORD, Some(Part::Attack));
        }
        (_, true) => {}
    }
    // A goal has to follow.
    steps.retain(|step| step.goes_to != Some(Part::Goal) || step.end < line.tokens.len());
    for step in steps.iter_mut().filter(|step| token.text.starts_with("survive") && step.goes_to == Some(Part::Attack))
    {
        step.pieces.push(Piece::Words(Part::Goal, "target survives".to_owned()));
    }

    // In `can 3 dice kill 2 agility`, the kill stands for `vs`.
    if footing.side == Part::Attack && footing.has_attack && !survey.has_versus_after(at) && !survey.asks_for_mean {
        for end in line.ends(&KILLING, at).into_iter().filter(|&end| end < line.tokens.len() && !footing.has_target) {
            let kill = Step::bringing(Piece::Words(Part::Goal, "kill".to_owned()), end, WORD - 2 * SIGNPOST);
            steps.push(Step { goes_to: Some(Part::Target), ..kill });
        }
    }
    for end in line.ends(&THEN, at) {
        steps.push(Step { goes_to: Some(Part::Attack), ..Step::bringing(Piece::NextAttack, end, 0) });
    }
    if let Some(cost) = separator_cost(survey, at) {
        let may_divide =
            survey.has_units() && !footing.wants_goal && ["plus", "+", "and"].iter().any(|it| token.is(it));
        let pieces = if may_divide { vec![Piece::Joint(footing.side)] } else { Vec::new() };
        steps.push(Step { end: at + 1, cost, pieces, ..Step::default() });
    }
    steps
}

/// What it costs to pass the token at `at` as one would a comma, if it can be.
fn separator_cost(survey: &Survey, at: usize) -> Option<u32> {
    let tokens = &survey.line.tokens;
    let (token, next) = (&tokens[at], tokens.get(at + 1));
    if !["+", "/", "-", "plus"].iter().any(|symbol| token.is(symbol)) {
        let is_stop = token.is("!") && next.is_none_or(|next| next.is("!"));
        return (is_stop || survey.lexicons[0].is_separator(token)).then_some(0);
    }
    // The `plus` of `plus 5 shots` has been made a sign, but may be no such thing.
    let may_join = survey.has_units() && survey.line.verbatim(at, at + 1).eq_ignore_ascii_case("plus");
    // `plus 2 attacks` is as likely to open a weapon as to add to one.
    if may_join && tokens.get(at + 2).is_some_and(|noun| noun.text.starts_with("attack")) {
        return Some(0);
    }
    let is_sign = next.is_none_or(|next| next.number().is_some() && next.glued && !token.is("/") && !may_join);
    let before = tokens[..at].last()?;
    // The plus of `3+` or `4++` is its number's.
    let is_suffix = token.is("+") && token.glued && (before.is("+") || before.number().is_some());
    (!is_sign && !is_suffix).then_some(2 * SIGNPOST)
}

/// Where each such phrase that starts at `at` ends, wherever a path may stand.
pub fn ends(survey: &Survey, at: usize) -> Vec<usize> {
    let books = [&FILLER, &ODDS, &VERBS, &WANTING, &VERSUS, &OTHER_SIDE, &ARMED_WITH, &ATTACKED_BY, &THEN];
    let averaged = survey.asks_for_mean.then_some(&AVERAGED);
    let mut ends: Vec<usize> = books.into_iter().chain(averaged).flat_map(|book| survey.line.ends(book, at)).collect();
    if separator_cost(survey, at).is_some() {
        ends.push(at + 1);
    }
    ends
}
