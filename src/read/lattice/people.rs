//! Whose a word is. `I`, `my`, `he` and `their` turn to that person's side, wherever they stand.
//!
//! The first of them may be either side's, and the words that only one side can have settle which. Other things being
//! equal, the asker attacks, or in a fight whoever is named first. Where both sides have the same words, the line is
//! first retold by whoever attacks.

use super::everyday::{Sign, has_sign};
use super::footing::Footing;
use super::step::{MOVED, SIGNPOST, SLIGHT, Step};
use super::survey::Survey;
use super::victims::is_form_of;
use crate::engine::SideAt;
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
    if survey.setting.game.side_at.is_some() {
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
struct Mention<'a> {
    start: usize,
    end: usize,
    /// The last of its words.
    name: &'a Token,
    is_asker: bool,
    case: Case,
    /// The side that the words after it put that person on.
    side: Option<Part>,
}

impl Mention<'_> {
    fn is_pronoun(&self) -> bool {
        self.name.is_any(&["he", "hes", "she", "shes", "his", "her"])
    }

    /// Whether `later` may be the same person. `she` and `he` are two.
    fn may_be(&self, later: &Self) -> bool {
        let is_she = |it: &Self| it.name.is_any(&["she", "shes", "her"]);
        let is_he = |it: &Self| it.name.is_any(&["he", "hes", "his", "him"]);
        let is_other_sex = (is_she(self) && is_he(later)) || (is_he(self) && is_she(later));
        self.name.text == later.name.text || (later.is_pronoun() && !is_other_sex)
    }
}

/// `tokens` as the attacker would say them: `she blocks my elf` as `i blocks his elf`.
pub fn as_told_by_attacker(tokens: &[Token], side_at: SideAt) -> Vec<Token> {
    let mentions = mentions(tokens, side_at);
    let (mut told, mut from) = (Vec::new(), 0);
    for (mention, side) in mentions.iter().zip(sides(&mentions)) {
        let first = &tokens[mention.start];
        let pronoun = first.becoming(Kind::Word, PRONOUNS[side as usize][mention.case as usize]);
        let is_slight = first.is_slight && mention.case != Case::Subject;
        told.extend_from_slice(&tokens[from..mention.start]);
        told.push(Token { span: first.span.to(mention.name.span), is_slight, ..pronoun });
        told.extend(first.is_any(&["ive", "weve", "theyve"]).then(|| first.becoming(Kind::Word, "have")));
        from = mention.end;
    }
    told.extend_from_slice(&tokens[from..]);
    told
}

/// The first person who is said to attack, or to be attacked, settles every side.
fn sides(mentions: &[Mention]) -> Vec<Part> {
    let has_asker = mentions.iter().any(|it| it.is_asker);
    // A line may be asked for someone else, who is then all that it names: `my son has 4 against 3`.
    let kin = mentions.first().filter(|first| {
        !has_asker && first.end > first.start + 1 && has_sign(std::slice::from_ref(first.name), Sign::Other).is_none()
    });
    let settler = mentions.iter().find(|it| it.side.is_some()).or(kin);
    let settled = settler.and_then(|it| it.side).unwrap_or(Part::Attack);
    let opens_with_own = mentions.first().is_some_and(|first| first.is_asker && first.case == Case::Owner);
    let is_own_hit = settled == Part::Target && !mentions.iter().any(|it| it.is_asker && it.case == Case::Subject);
    let she_attacks = mentions.iter().any(|it| it.name.is("she") && it.side == Some(Part::Attack));
    // `he` is the asker's player in `my blitzer has block and he throws 2 dice`, and in `my elf is hit, will he fall`.
    let is_askers_own = |it: &Mention| {
        let names_asker =
            mentions.iter().any(|later| later.start > it.start && later.is_asker && later.case != Case::Subject);
        let attacks = it.side == Some(Part::Attack) || (it.name.is("she") && she_attacks);
        opens_with_own && it.is_pronoun() && it.case == Case::Subject && !names_asker && attacks != is_own_hit
    };
    let asker = if settler.is_none_or(|it| it.is_asker || is_askers_own(it)) { settled } else { other(settled) };
    let side = |it: &Mention| {
        // With no asker, `he blocks and the opponent has dodge` still names two people.
        let is_settler = settler.map_or(it.is_pronoun(), |settler| settler.may_be(it));
        let is_second_other = !has_asker && asker == Part::Target && !is_settler;
        if it.is_asker || is_askers_own(it) || is_second_other { asker } else { other(asker) }
    };
    mentions.iter().map(side).collect()
}

fn mentions(tokens: &[Token], side_at: SideAt) -> Vec<Mention<'_>> {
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
        let side = if case == Case::Object { None } else { side_at(tokens, end) };
        mentions.push(Mention { start, end, name: &tokens[end - 1], is_asker: other.is_none(), case, side });
        start = end;
    }
    mentions
}
