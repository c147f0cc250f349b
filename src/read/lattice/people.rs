//! Whose a word is. `I`, `my`, `he` and `their` turn to that person's side, wherever they stand.
//!
//! The first of them may be either side's, and the words that only one side can have settle which. Other things being
//! equal, the asker attacks, or in a fight whoever is named first. Where both sides have the same words, the line is
//! first retold by whoever attacks.

use super::everyday::{Sign, has_sign};
use super::step::{Footing, MOVED, SIGNPOST, SLIGHT, Step};
use super::survey::Survey;
use super::victims::is_form_of;
use crate::line::{Kind, Part, Token};

/// For taking `he` or `they` for the side that the asker is on: `I have 20 shots and they hit on 3s`.
const UNLIKELY: u32 = 4;

fn other(side: Part) -> Part {
    if side == Part::Attack { Part::Target } else { Part::Attack }
}

/// The steps over a `sign` for a person, from `at` to `end`.
pub fn steps(survey: &Survey, sign: Sign, at: usize, end: usize, footing: Footing) -> Vec<Step> {
    let tokens = &survey.line.tokens;
    let to = |side: Part, cost: u32| Step { turns_to: Some(side), ..Step::passing(end, SLIGHT + cost) };
    let is_asker = sign == Sign::Asker;
    match sign {
        Sign::Attacker => return vec![to(Part::Attack, 0)],
        Sign::Defender => return vec![to(Part::Target, 0)],
        _ => {}
    }
    if survey.setting.game.attacks_at.is_some() {
        let side = if is_asker { Part::Attack } else { Part::Target };
        let turns_to = (!is_object(tokens, at)).then_some(side);
        return vec![Step { asker: Some(Part::Attack), turns_to, ..to(side, 0) }];
    }
    if is_object(tokens, at) {
        // Either side of a fight may be killed.
        let follows_kill = at > 0 && is_form_of(&tokens[at - 1], "kill");
        if follows_kill && survey.may_be_exchange() {
            return vec![Step::passing(end, SIGNPOST)];
        }
        // Whoever is shot at is the target, but the words that follow may still be the attack's.
        let asker = if is_asker { Part::Target } else { Part::Attack };
        let cost = if footing.asker.is_none_or(|known| known == asker) { SIGNPOST } else { UNLIKELY };
        return vec![Step { asker: footing.asker.or(Some(asker)), ..Step::passing(end, cost) }];
    }
    // `my` before a person is no word about the asker.
    if is_asker && survey.line.has_at(Sign::Other, at) {
        return Vec::new();
    }
    let side_of = |asker: Part| if is_asker { asker } else { other(asker) };
    match footing.asker {
        Some(asker) => vec![to(side_of(asker), 0), to(other(side_of(asker)), UNLIKELY)],
        None => {
            let opens_fight =
                !is_asker && footing.has_stats == [false; 2] && !footing.wants_goal && survey.may_be_exchange();
            let likely = if opens_fight { Part::Target } else { Part::Attack };
            let goes_on = is_asker && footing.has_stats[0] && !footing.has_target && suits_the_attack(survey, end);
            let each = [(likely, 0), (other(likely), SIGNPOST + if goes_on { MOVED } else { 0 })];
            each.map(|(asker, cost)| Step { asker: Some(asker), ..to(side_of(asker), cost) }).into()
        }
    }
}

/// Whether the word at `at` is that of `shoots me`, and not that of `me 4 dice, him 3 dice`.
fn is_object(tokens: &[Token], at: usize) -> bool {
    let opens_clause = at == 0 || tokens[at - 1].is_any(&[",", ".", ":", "and", "vs", "melee", "fight"]);
    // The last stat of `… 8w him 3 dice` is no verb.
    let opens_clause = opens_clause || tokens[at - 1].glued || tokens[at - 1].number().is_some();
    tokens[at].is_any(&["me", "him"]) && !opens_clause
}

/// Whether the clause from `start` has words, and none that only a target has: `… and I am injured, 4+ save`.
fn suits_the_attack(survey: &Survey, start: usize) -> bool {
    let (tokens, mut at, mut has_words) = (&survey.line.tokens, start, false);
    while tokens.get(at).is_some_and(|token| !token.is_any(&[",", "."])) {
        let [attack, target] =
            [Part::Attack, Part::Target].map(|part| survey.words_of(at, part).iter().map(|step| step.end).max());
        if target > attack {
            return false;
        }
        has_words |= attack.is_some();
        at = attack.unwrap_or(at + 1);
    }
    has_words
}

/// The pronouns of the attacker and of the target, by [`Case`].
const PRONOUNS: [[&str; 3]; 2] = [["i", "me", "my"], ["he", "him", "his"]];

#[derive(Clone, Copy, PartialEq)]
enum Case {
    Subject,
    Object,
    Owner,
}

/// Where a line names a person.
struct Mention {
    start: usize,
    end: usize,
    is_asker: bool,
    case: Case,
}

/// `tokens` as the attacker would say them: `she blocks my elf` as `i blocks his elf`.
pub fn as_told_by_attacker(tokens: &[Token], attacks_at: fn(&[Token], usize) -> bool) -> Vec<Token> {
    let mentions = mentions(tokens);
    let actor = mentions.iter().position(|it| it.case != Case::Object && attacks_at(tokens, it.end));
    // A line may be asked for someone else, who is then all that it names: `my son has 4 against 3`.
    let is_for_kin = mentions
        .first()
        .is_some_and(|first| first.end > first.start + 1 && has_sign(&tokens[first.end - 1..], Sign::Other).is_none());
    let has_asker = mentions.iter().any(|it| it.is_asker);
    let other_acts = actor.map_or(is_for_kin && !has_asker, |actor| !mentions[actor].is_asker);
    let actor = actor.or(other_acts.then_some(0)).map(|actor| &mentions[actor]);
    let is_pronoun = |it: &Mention| tokens[it.start].is_any(&["he", "hes", "she", "shes", "his", "her"]);
    // In `my blitzer has block and he throws 2 dice`, he is the asker's. So is any `she`, if one of them attacks.
    let is_askers_own = |it: &Mention| {
        let is_same =
            |other: &&Mention| other.start == it.start || [other, it].iter().all(|it| tokens[it.start].is("she"));
        let is_owned = mentions.first().is_some_and(|first| first.is_asker && first.case == Case::Owner);
        let names_asker =
            mentions.iter().any(|later| later.start > it.start && later.is_asker && later.case != Case::Subject);
        let attacks = mentions.iter().filter(is_same).any(|it| attacks_at(tokens, it.end));
        is_pronoun(it) && it.case == Case::Subject && is_owned && !names_asker && attacks
    };
    let other_acts = other_acts && !actor.is_some_and(is_askers_own);
    let (mut told, mut from) = (Vec::new(), 0);
    for mention in &mentions {
        let is_actor = actor.is_some_and(|actor| tokens[actor.end - 1].text == tokens[mention.end - 1].text);
        let attacks = match (mention.is_asker, other_acts) {
            (true, _) => !other_acts,
            (false, false) => is_askers_own(mention),
            (false, true) => has_asker || (mention.case != Case::Object && (is_actor || is_pronoun(mention))),
        };
        let (first, last) = (&tokens[mention.start], &tokens[mention.end - 1]);
        let pronoun = first.becoming(Kind::Word, PRONOUNS[usize::from(!attacks)][mention.case as usize]);
        let is_slight = first.is_slight && mention.case != Case::Subject;
        told.extend_from_slice(&tokens[from..mention.start]);
        told.push(Token { span: first.span.to(last.span), is_slight, ..pronoun });
        from = mention.end;
    }
    told.extend_from_slice(&tokens[from..]);
    told
}

fn mentions(tokens: &[Token]) -> Vec<Mention> {
    let (mut mentions, mut start) = (Vec::new(), 0);
    while let Some(token) = tokens.get(start) {
        let length = |sign| has_sign(&tokens[start..], sign);
        let (other, both) = (length(Sign::Other), length(Sign::Both));
        let Some(length) = other.or(length(Sign::Asker)).filter(|_| both.is_none()) else {
            start += both.unwrap_or(1);
            continue;
        };
        let end = start + length;
        let owns_next = tokens.get(end).is_some_and(|next| {
            next.kind != Kind::Symbol && !next.is_any(&["with", "down", "over", "out", "back", "off", "and", "on"])
        });
        let case = match token.text.as_str() {
            _ if length > 1 => Case::Subject,
            "her" if owns_next => Case::Owner,
            "me" | "him" | "her" => Case::Object,
            "my" | "our" | "his" | "their" => Case::Owner,
            _ => Case::Subject,
        };
        mentions.push(Mention { start, end, is_asker: other.is_none(), case });
        start = end;
    }
    mentions
}
