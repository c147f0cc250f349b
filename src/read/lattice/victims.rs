//! Whom a goal befalls: the asker in `do I die` and `he kills me`, and the other person in `can I take him out`.

use super::everyday::Sign;
use super::line::Line;
use super::step::{Stray, Taken};
use crate::line::{Token, stem};

/// How many tokens may stand between a person and the goal: `I am going to get killed`.
const FURTHEST: usize = 5;
const OBJECTS: &[&str] = &["me", "us", "my", "our", "him", "her", "them", "his", "their"];

/// The victim of the goal from `start` to `end`, if the line names a person there, and the words that do.
pub fn victim_of(line: &Line, start: usize, end: usize) -> Option<(Sign, Stray)> {
    let (tokens, goal) = (&line.tokens, &line.tokens[start..end]);
    let said = |victim, from, to| Some((victim, line.stray(from, to, Taken::AsQuestion)));
    let is_in_clause = |at: &usize| tokens[*at].number().is_none() && !tokens[*at].is_any(&[",", ".", "for"]);
    let before = (0..start).rev().take(FURTHEST).take_while(is_in_clause);
    let mut subjects = before.filter(|&at| !tokens[at].is_any(&["me", "him"]) || tokens[at + 1].text.ends_with("ing"));
    let subject = subjects.find_map(|at| Some((at, person_at(line, at)?)));
    let from = subject.map_or(start, |(at, _)| at);
    let object = (start + 1..tokens.len().min(end + 2)).find(|&at| {
        let is_near = at <= end || tokens[end].is_any(&["to", "on"]);
        is_near && tokens[at].is_any(OBJECTS)
    });
    let is_suffered = befalls_its_subject(&tokens[from..end]);
    let is_active = !is_suffered
        || is_form_of(&goal[0], "kill")
        || goal.iter().any(|it| it.text.ends_with("ed") && it.means("die"));
    if let Some(object) = object.filter(|_| is_active) {
        return said(person_at(line, object)?, from, end.max(object + 1));
    }
    match subject {
        Some((_, person)) if is_suffered => said(person, from, end),
        Some((_, Sign::Asker)) => said(Sign::Other, from, end),
        Some((_, Sign::Other)) => said(Sign::Asker, from, end),
        // `the chance of dying` is the asker's own.
        None if goal[0].is_any(&["dying", "surviving", "survival"]) && start > 0 && tokens[start - 1].is("of") => {
            said(Sign::Asker, start, end)
        }
        _ => None,
    }
}

pub fn is_form_of(token: &Token, word: &str) -> bool {
    token.means(word) || stem(&token.text) == word
}

/// `my son` is someone else.
fn person_at(line: &Line, at: usize) -> Option<Sign> {
    let is_other = |start: usize| line.ends(Sign::Other, start).any(|end| end > at);
    if (at.saturating_sub(2)..=at).any(is_other) {
        return Some(Sign::Other);
    }
    [Sign::Asker, Sign::Attacker, Sign::Defender].into_iter().find(|sign| line.has_at(*sign, at))
}

/// `die` and `take 3 damage` do, and `kill` and `take him out` do not.
fn befalls_its_subject(said: &[Token]) -> bool {
    let has = |words: &[&str]| said.iter().any(|token| words.iter().any(|word| is_form_of(token, word)));
    let takes = has(&["take", "taking", "suffer"]) && !has(&["out", "down"]);
    let falls = has(&["go", "goes", "stay"]) && has(&["down"]);
    takes || falls || has(&["die", "survive", "lose", "losing", "taken", "injured", "unharmed", "unhurt", "unscathed"])
}
