//! What users of other dice bots type, in this one's notation.
//!
//! `odds of 15 or more on d20+5 adv, stealth` is cut into parts (`parts.rs`): filler, a goal, a die, some arithmetic, an
//! idiom and a label. An idiom has one meaning or several (`phrases.rs`). Each choice of meanings is written out
//! (`draft.rs`), here as `2d20kh1+5 for 15+ # stealth`, unless it does not suit the dice. The first that suits is the
//! likeliest.

mod draft;
mod labels;
mod notation;
mod parts;
mod phrases;
#[cfg(test)]
mod tests;

use self::draft::Written;
use self::parts::Part;
use crate::line::{MAX_LABEL_CHARS, Token, one_line, quote};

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

/// The `tokens` are those of `typed`. `follows_game` says that a game's name came first, so that only the dice
/// themselves may be there.
pub fn readings(tokens: Vec<Token>, typed: &str, follows_game: bool) -> Vec<Notation> {
    let Some(parts) = parts::of(tokens, typed) else { return Vec::new() };
    let comments: Vec<&str> = parts.iter().filter_map(Part::label).collect();
    let has_dice = parts.iter().any(|part| matches!(part, Part::Dice(_)));
    if (follows_game && !has_dice) || (!comments.is_empty() && (follows_game || !has_dice)) {
        return Vec::new();
    }
    let label =
        Some(one_line(&comments.join(", ")).chars().take(MAX_LABEL_CHARS).collect()).filter(|_| !comments.is_empty());
    let notation = |tokens, is_unlikely| Notation { tokens, label: label.clone(), notes: Vec::new(), is_unlikely };

    let mut suited = choices(&parts).filter_map(|choice| Some((draft::write(&parts, &choice)?, choice)));
    let Some((Written { tokens, is_toss_up }, likeliest)) = suited.next() else { return Vec::new() };
    let mut found = vec![notation(tokens, false)];
    for (other, choice) in suited {
        let changed: Vec<&Part> =
            (0..parts.len()).filter(|&at| choice[at] != likeliest[at]).map(|at| &parts[at]).collect();
        let is_known = found.iter().any(|known| Token::join(&known.tokens) == Token::join(&other.tokens));
        if let ([Part::Idiom { typed, .. }], false) = (&changed[..], is_known) {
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
        let turned = (0..parts.len()).rfind(|&at| choice[at] + 1 < parts[at].meanings().len())?;
        let mut next = choice.clone();
        next[turned] += 1;
        next[turned + 1..].fill(0);
        Some(next)
    };
    std::iter::successors(Some(vec![0; parts.len()]), next).take(MOST_CHOICES)
}
