//! Everyday English that changes no question. The list, `harmless.txt`, is closed: any other word has to be read.
//!
//! A number, a negation or a comparison is never on it. Where a game has one of these words as its own, that wins.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use super::phrase::stem;
use super::token::{Kind, Token};

static WORDS: LazyLock<FxHashSet<&str>> = LazyLock::new(|| {
    include_str!("harmless.txt").lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace).collect()
});

/// Whether `token` is a word of the list, its plural, or its form in `-ing` or `-ed`.
pub fn is_harmless(token: &Token) -> bool {
    if token.kind != Kind::Word {
        return false;
    }
    let word = token.text.as_str();
    if WORDS.contains(word) || WORDS.contains(&*stem(word)) {
        return true;
    }
    // As in `pleeease` and `lmaooo`.
    let is_drawn_out = word.as_bytes().windows(3).any(|three| three[0] == three[1] && three[1] == three[2]);
    if is_drawn_out {
        let mut letters: Vec<char> = word.chars().collect();
        letters.dedup();
        return WORDS.contains(&*String::from_iter(letters));
    }
    let Some(root) = word.strip_suffix("ing").or_else(|| word.strip_suffix("ed")).filter(|root| root.len() > 1) else {
        return false;
    };
    let undoubled = match root.as_bytes() {
        [.., before, last] if before == last && last.is_ascii() => &root[..root.len() - 1],
        _ => root,
    };
    (root.len() > 2 && (WORDS.contains(root) || WORDS.contains(undoubled))) || WORDS.contains(&*format!("{root}e"))
}
