//! A line that opens with `fight`, in which each side has weapons and is a target, and so takes the words of both tables.
//!
//! A word that both tables have goes with what it follows: `-1 to hit` is the weapon's after `A3`, and the models' after
//! `T4`. A bonus is always the weapon's, since nobody gives the enemy one.

use super::lexicon::Lexicons;
use super::token::{Kind, Token};
use super::word::{Reach, Word};

pub const FIGHT: &str = "fight";
/// The words of the weapons' table that are said once, of a whole side.
pub const OF_A_SIDE: [&str; 4] = [FIGHT, "net", "strikes first", "strikes last"];

/// Each word that starts at a token, with where it ends.
type Found = Vec<(usize, Word)>;

/// `tokens` are all that follow a line's game and edition.
pub fn opens_a_fight(tokens: &[Token]) -> bool {
    tokens.first().is_some_and(|token| token.is(FIGHT))
}

/// The words of the attack's table and of the target's that start at `at`.
fn in_each_table([weapon, target, _]: Lexicons, tokens: &[Token], at: usize) -> [Found; 2] {
    [weapon, target].map(|table| table.own_words_at(tokens, at))
}

pub(super) fn words_at(tables: Lexicons, tokens: &[Token], at: usize) -> Found {
    let [weapons, mut models] = in_each_table(tables, tokens, at);
    let ends_as = |found: &Found, end: usize| found.iter().any(|(own, _)| *own == end);
    let is_in_doubt = |(end, word): &(usize, Word)| ends_as(&weapons, *end) || is_bare_stat(word, &tokens[at..*end]);
    if models.iter().any(is_in_doubt) && (tokens[at].is("+") || !follows_stats(tables, tokens, at)) {
        models.retain(|found| !is_in_doubt(found));
    }
    let mut found: Found = weapons.into_iter().filter(|(end, _)| !ends_as(&models, *end)).collect();
    found.extend(models);
    found
}

/// A `3+` with no name may be a save, or a cell of a weapon's row.
fn is_bare_stat(word: &Word, typed: &[Token]) -> bool {
    word.reach() == Reach::Profile && typed.iter().all(|token| token.kind != Kind::Word)
}

/// Whether a model's stats stand nearer before `place` than the start of a weapon does.
fn follows_stats(tables: Lexicons, tokens: &[Token], place: usize) -> bool {
    let (mut at, mut follows_stats) = (0, false);
    while at < place {
        let found = in_each_table(tables, tokens, at).concat();
        // Of two that are as long, the weapon's is taken.
        let Some((end, word)) = found.into_iter().rev().max_by_key(|(end, _)| *end) else {
            follows_stats &= !tokens[at].is_versus();
            at += 1;
            continue;
        };
        match word.reach() {
            Reach::Profile if !is_bare_stat(&word, &tokens[at..end]) => follows_stats = true,
            Reach::Divider => follows_stats = false,
            Reach::Unit if word.is_key() => follows_stats = false,
            _ => {}
        }
        at = end;
    }
    follows_stats
}
