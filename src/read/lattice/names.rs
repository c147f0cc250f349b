//! Where unknown words may be a name, which is only a label: `the orks have`, `kill the rhino`, `with a power fist`.
//! Anywhere else they may be an ability, and the line is not answered without them.

use super::everyday::Sign;
use super::step::{Stray, Taken};
use super::survey::Survey;
use super::things::is_thing;
use crate::line::{Token, is_harmless, quote};

/// Where unknown words stand in their sentence.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// `the orks have`, `Baz is`.
    Subject,
    /// `kill the rhino`, `my warboss`, `a 10 wound walker`.
    Object,
    /// In what asks for a mean, where any verb will do: `how many do I krump`.
    Question,
    Elsewhere,
}

const OWNERS: &[&str] = &["the", "my", "his", "her", "their", "our", "this", "that", "these", "those"];
const ARTICLES: &[&str] = &["a", "an", "some"];
/// What an ability may follow.
#[rustfmt::skip]
const HAVING: &[&str] = &[
    "with", "w", "has", "have", "having", "got", "get", "gets", "use", "uses", "using", "used", "plus", "through", "behind",
    "in", "under", "from", "because", "by", "near", "popped", "cast", "casts", "spend", "spent", "play", "plays", "played",
    "if", "after", "without",
];
#[rustfmt::skip]
const VERBS: &[&str] = &[
    "has", "have", "is", "are", "gets", "get", "does", "do", "save", "saves", "rolls", "roll", "shoots", "shoot", "needs",
    "need", "defends", "attacks", "fires", "swings", "hits", "can",
];

pub fn taken_as_name(typed: &str) -> String {
    format!("{} is taken as a name; none of its own rules is counted.", quote(typed))
}

/// The place of the words from `start` to `end`.
pub fn place_of(survey: &Survey, start: usize, end: usize) -> Place {
    let line = survey.line;
    let is_lead = |token: &Token| token.is_any(OWNERS) || token.is_any(ARTICLES);
    // Such words as `big` and `brother's` may stand between a name and its article.
    let is_passed = |at: &usize| {
        let token = &line.tokens[*at];
        let is_own = token.is_slight || is_lead(token) || token.is_any(HAVING) || line.has_at(Sign::Versus, *at);
        (is_harmless(token) && !is_own) || survey.names_target_at(*at)
    };
    let first = (0..start).rev().take_while(is_passed).last().unwrap_or(start);
    let lead = line.tokens[..first].last().filter(|token| is_lead(token));
    let opening = first - usize::from(lead.is_some());
    let before = line.tokens[..opening].last();
    let next = line.tokens.get(end);
    let is_named = is_thing(&line.tokens[end - 1]) || next.is_some_and(|next| is_thing(next) && is_harmless(next));
    if before.is_some_and(|before| before.is_any(HAVING)) && !(before.is_some_and(|it| it.is("if")) && lead.is_some()) {
        return if is_named { Place::Object } else { Place::Elsewhere };
    }
    // `the chance of a stun` asks for a result.
    if !is_named && opening > 1 && line.tokens[opening - 1].is("of") && line.has_at(Sign::Chance, opening - 2) {
        return if lead.is_some_and(|lead| lead.is_any(OWNERS)) { Place::Object } else { Place::Elsewhere };
    }
    let is_owned = lead.is_some_and(|lead| lead.is_any(OWNERS));
    let opens_clause = before.is_none_or(|it| it.is_any(&[",", ".", "and", "but", ":"]));
    let has_verb = next.is_some_and(|next| next.is_any(VERBS)) || line.verbatim(end - 1, end).contains(['\'', '’']);
    let opens_profile = opens_clause && (end..line.tokens.len()).take(2).any(|at| survey.opens_profile_at(at));
    if (has_verb && (is_owned || opens_clause || is_named)) || (opens_clause && is_owned) || opens_profile {
        return Place::Subject;
    }
    let follows =
        |sign: Sign| (opening.saturating_sub(3)..opening).any(|at| line.ends(sign, at).any(|end| end == opening));
    let is_acted_on = [Sign::Versus, Sign::Killing, Sign::Average, Sign::Attacking].into_iter().any(follows)
        || (lead.is_some() && before.is_some_and(|it| it.is_any(&["to", "on", "of", "hurt", "hit", "over", "down"])))
        || (opening > 1 && line.tokens[opening - 1].is("of") && line.tokens[opening - 2].is_any(&["attacks", "shots"]));
    let ends_profile =
        lead.is_none() && before.is_some_and(|it| it.is_any(&["wound", "health", "box", "hull", "life"]));
    if is_owned || is_acted_on || ends_profile || is_named {
        Place::Object
    } else if survey.asks_only_for_mean
        && line.is_in_clause_of(Sign::Average, start)
        && !has_ability_lead(survey, start)
    {
        Place::Question
    } else {
        Place::Elsewhere
    }
}

/// Whether such a word as `with` comes before `at` in its question.
fn has_ability_lead(survey: &Survey, at: usize) -> bool {
    let mut question = (0..at).rev().take_while(|&before| !survey.line.has_at(Sign::Average, before));
    question.any(|before| survey.line.tokens[before].is_any(&["with", "w", "using", "if", "after", "when", "and"]))
}

/// What the words from `start` to `end` may ask for, where they stand as a face would: `the chance of a graze on 2 dice`.
pub fn as_question(survey: &Survey, start: usize, end: usize) -> Option<Stray> {
    let line = survey.line;
    let is_owned = line.tokens[..start].last().is_some_and(|it| it.is_any(&["my", "his", "her", "their", "our"]));
    let leads_to_dice = line.tokens.get(end).is_some_and(|next| next.is_any(&["on", "from"]));
    let is_asked = (0..start).rev().take_while(|&at| !line.tokens[at].is(",")).any(|at| line.has_at(Sign::Chance, at));
    (is_asked && leads_to_dice && !is_owned).then(|| line.stray(start, end, Taken::AsQuestion))
}

/// Whether the words from `start` to `end` say how someone is or what may happen: `he is stealthy`, `odds of a graze`.
pub fn is_predicate(survey: &Survey, start: usize, end: usize) -> bool {
    let line = survey.line;
    let is_state = start > 0 && line.tokens[start - 1].is_any(&["im", "am", "hes", "shes", "theyre", "is", "are"]);
    let is_event = start > 2
        && line.has_at(Sign::Chance, start - 3)
        && line.tokens[start - 2].is("of")
        && line.tokens[start - 1].is_any(ARTICLES);
    let is_deed =
        start > 1 && line.tokens[start - 1].is("to") && line.tokens[start - 2].is_any(&["i", "he", "she", "they"]);
    let is_capitalised = line.verbatim(start, end).starts_with(char::is_uppercase);
    (is_state || is_event || is_deed)
        && !is_capitalised
        && !line.tokens[start..].iter().take(end - start + 1).any(is_thing)
}
