//! The steps between a game's words: filler, separators, and what leads from one part of a line to another.

use super::everyday::Sign;
use super::step::{FILLER_WORD, Footing, MOVED, Piece, SIGNPOST, Step, WORD};
use super::survey::Survey;
use crate::line::Part;

/// The steps over such words that start at `at`.
pub fn steps(survey: &Survey, at: usize, footing: Footing) -> Vec<Step> {
    let (line, token) = (survey.line, &survey.line.tokens[at]);
    let mut steps: Vec<Step> =
        line.signs(at).iter().filter_map(|&(sign, end)| over(survey, sign, at, end, footing)).collect();
    let has_one_side =
        footing.side == Part::Attack && footing.has_list_unit(Part::Attack) && !survey.has_versus_after(at);
    if survey.is_fight() && has_one_side && token.is_any(&["and", "fight", "fights", "charge", "charges"]) {
        let charged = survey.word(Part::Attack, "charged", at, at + 1).filter(|_| token.text.starts_with("charge"));
        steps.push(Step { pieces: Vec::from_iter(charged), ..Step::passing(at + 1, SIGNPOST).going_to(Part::Target) });
    } else if let Some(cost) = separator_cost(survey, at) {
        // `vs crusaders and bladeguard` names two targets, and not one unit of both.
        let joins_targets = token.is("and") && footing.has_list_unit(Part::Target) && survey.names_target_at(at + 1);
        let may_divide =
            survey.has_units() && !footing.wants_goal && token.is_any(&["plus", "+", "and"]) && !joins_targets;
        let pieces = Vec::from_iter(may_divide.then_some(Piece::Joint(footing.side, token.span)));
        steps.push(Step { pieces, ..Step::passing(at + 1, cost) });
    }
    steps
}

/// The step over one sign, if it can be taken from `footing`.
fn over(survey: &Survey, sign: Sign, at: usize, end: usize, footing: Footing) -> Option<Step> {
    let (line, token) = (survey.line, &survey.line.tokens[at]);
    let pass = |cost| Step::passing(end, cost);
    let (is_attacking, is_last) = (footing.side == Part::Attack, end == line.tokens.len());
    let awaits_attack = !is_attacking && !footing.has_attack;
    let leads_to_goal =
        || footing.has_words() && line.tokens.get(at + 1).is_some_and(|next| next.is_any(&["of", "to"]));
    let leads_to_name = || survey.names_target_at(end) && !survey.has_versus_after(end);
    let has_target = || footing.has_target && (footing.knows_target() || !survey.lexicons[1].has_key_words());
    Some(match sign {
        Sign::Filler => pass(FILLER_WORD),
        Sign::NoExtras if !survey.has_names => pass(FILLER_WORD),
        Sign::Verb
            if is_attacking
                && footing.has_attack
                && token.is_any(&["attacks", "fires", "firing"])
                && leads_to_name() =>
        {
            pass(FILLER_WORD + SIGNPOST).going_to(Part::Target)
        }
        Sign::Verb => pass(FILLER_WORD + MOVED),
        Sign::Odds if !leads_to_goal() => pass(FILLER_WORD),
        Sign::Averaged if survey.asks_for_mean => pass(FILLER_WORD + MOVED + SIGNPOST),
        Sign::Wanting if !is_last => pass(SIGNPOST).going_to(Part::Goal),
        Sign::Versus if is_attacking => {
            pass(if token.is("vs") { 0 } else { FILLER_WORD + SIGNPOST }).going_to(Part::Target)
        }
        Sign::OtherSide if is_attacking && footing.has_attack => pass(WORD).going_to(Part::Target),
        Sign::Versus if awaits_attack && has_target() && !survey.has_versus_after(at + 1) => {
            pass(FILLER_WORD + SIGNPOST).going_to(Part::Attack)
        }
        Sign::ArmedWith if awaits_attack => pass(if token.is("with") { 0 } else { FILLER_WORD }).going_to(Part::Attack),
        Sign::AttackedBy if awaits_attack => {
            let says = match token.text.as_str() {
                "survive" | "survives" => Some(survey.word(Part::Goal, "target survives", at, end)?),
                "charged" if survey.has_names => survey.word(Part::Attack, "charged", at, end),
                _ => None,
            };
            Step { pieces: Vec::from_iter(says), ..pass(WORD).going_to(Part::Attack) }
        }
        // In `can 3 dice kill 2 agility`, the kill stands for `vs`.
        Sign::Killing if is_attacking && footing.has_attack && !footing.has_target && !is_last => {
            let kill = survey
                .word(Part::Goal, "kill", at, end)
                .filter(|_| !survey.has_versus_after(at) && !survey.asks_for_mean)?;
            Step::bringing(kill, end, WORD - 2 * SIGNPOST).going_to(Part::Target)
        }
        Sign::Then => Step::bringing(Piece::NextAttack(line.span(at, end)), end, 0).going_to(Part::Attack),
        _ => return None,
    })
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
pub fn ends(survey: &Survey, at: usize) -> impl Iterator<Item = usize> {
    use Sign::*;
    let is_passed = |sign: &Sign| match sign {
        Averaged => survey.asks_for_mean,
        Filler | NoExtras | Odds | Verb | Wanting | Versus | OtherSide | ArmedWith | AttackedBy | Then => true,
        _ => false,
    };
    let signs = survey.line.signs(at).iter().filter(move |(sign, _)| is_passed(sign));
    signs.map(|(_, end)| *end).chain(separator_cost(survey, at).map(|_| at + 1))
}
