//! What users of other dice bots type, and what anyone says of dice, in this bot's notation.
//!
//! `odds of 15 or more on d20+5 adv, stealth` is cut into parts (`cutter.rs`): filler, a goal, a die, some arithmetic, an
//! idiom and a label. An idiom has one meaning or several (`phrases.rs`). Each choice of meanings is written out
//! (`compose.rs`), here as `2d20kh1+5 for 15+ # stealth`, unless it does not suit the dice. The first that suits is the
//! likeliest.
//!
//! A line that does not read so is cut again as a `sentence`, whose question is parsed and which has no label, or as an
//! `attack`.

mod attack;
mod compose;
mod cutter;
mod draft;
mod labels;
mod notation;
mod part;
mod phrases;
mod sentence;
#[cfg(test)]
mod tests;
mod verbs;

use self::draft::Written;
use self::notation::prepared;
use self::part::{Part, Voice};
use crate::line::{Token, label_of, quote};

/// How many choices of meanings are tried.
const MOST_CHOICES: usize = 64;

/// One way to take a line, in this bot's notation.
pub struct Notation {
    pub tokens: Vec<Token>,
    /// The words that only name the roll.
    pub label: Option<String>,
    pub notes: Vec<String>,
    /// Whether another is clearly likelier.
    pub is_unlikely: bool,
}

/// The `typed_tokens` are those of `typed`. `follows_game` says that a game's name came first, so that only the dice
/// themselves may be there.
pub fn readings(typed_tokens: Vec<Token>, typed: &str, follows_game: bool) -> Vec<Notation> {
    let spoken_tokens = || prepared(&sentence::with_digits(&typed_tokens));
    let tokens = prepared(&typed_tokens);
    let parts = cutter::parts(&tokens, typed, Voice::Terse).unwrap_or_default();
    let terse = if parts.is_empty() { Vec::new() } else { written(&parts, &tokens, Voice::Terse, follows_game) };
    if attack::names_armour_class(&tokens) && !follows_game {
        let attack = cutter::parts(&spoken_tokens(), typed, Voice::Attack).and_then(|parts| attack::write(&parts));
        match attack {
            Some((tokens, has_damage)) if has_damage || terse.is_empty() => {
                return vec![Notation { tokens, label: None, notes: Vec::new(), is_unlikely: false }];
            }
            // No damage is rolled against an armour class.
            None if tokens.iter().any(|token| token.is_any(&["damage", "dmg"])) => return Vec::new(),
            _ => {}
        }
    }
    // A label, or a goal that was passed on unread, may be words that a sentence has a use for.
    let is_sure = !terse.is_empty() && !parts.iter().any(|part| matches!(part, Part::Label(_) | Part::WrittenGoal(_)));
    if is_sure || !sentence::may_be_of_dice(&tokens) {
        return terse;
    }
    let tokens = spoken_tokens();
    let parts = cutter::parts(&tokens, typed, Voice::Sentence);
    let spoken = parts.map(|parts| written(&parts, &tokens, Voice::Sentence, follows_game)).unwrap_or_default();
    let has_more = |spoken: &Notation| {
        terse.first().is_none_or(|terse| terse.label.is_none() || !is_same(&terse.tokens, &spoken.tokens))
    };
    if spoken.first().is_some_and(has_more) { spoken } else { terse }
}

fn is_same(ours: &[Token], theirs: &[Token]) -> bool {
    ours.iter().map(|token| &token.text).eq(theirs.iter().map(|token| &token.text))
}

/// The likeliest way to take `parts`, and then each that differs from it in one part.
fn written(parts: &[Part], tokens: &[Token], voice: Voice, follows_game: bool) -> Vec<Notation> {
    let comments: Vec<&str> = parts.iter().filter_map(Part::label).collect();
    let has_dice = parts.iter().any(|part| matches!(part, Part::Dice(dice) if !dice.is_assumed));
    if (follows_game && !has_dice) || (!comments.is_empty() && (follows_game || !has_dice)) {
        return Vec::new();
    }
    let label = label_of(&comments.join(", "));
    let notation = |tokens, is_unlikely| Notation { tokens, label: label.clone(), notes: Vec::new(), is_unlikely };

    let mut suited = choices(parts).filter_map(|choice| Some((compose::write(parts, &choice, tokens, voice)?, choice)));
    let Some((Written { tokens, is_toss_up }, likeliest)) = suited.next() else { return Vec::new() };
    let mut found = vec![notation(tokens, false)];
    for (other, choice) in suited {
        let changed: Vec<&Part> =
            (0..parts.len()).filter(|&at| choice[at] != likeliest[at]).map(|at| &parts[at]).collect();
        let is_known = found.iter().any(|known| is_same(&known.tokens, &other.tokens));
        if let ([Part::Idiom { typed, .. } | Part::Question { typed, .. }], false) = (&changed[..], is_known) {
            let note = format!("{} has several readings; this is the likeliest.", quote(typed));
            if !found[0].notes.contains(&note) {
                found[0].notes.push(note);
            }
            found.push(notation(other.tokens, !is_toss_up));
        }
    }
    found
}

/// For each part, the place of one of its meanings. The likeliest choice comes first.
fn choices(parts: &[Part]) -> impl Iterator<Item = Vec<usize>> {
    let next = |choice: &Vec<usize>| {
        let turned = (0..parts.len()).rfind(|&at| choice[at] + 1 < parts[at].ways())?;
        let mut next = choice.clone();
        next[turned] += 1;
        next[turned + 1..].fill(0);
        Some(next)
    };
    std::iter::successors(Some(vec![0; parts.len()]), next).take(MOST_CHOICES)
}
