//! Common nouns for weapons and units, which `things.txt` lists. One ends a name wherever that stands.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use crate::line::{Kind, Token, stem};

static THINGS: LazyLock<FxHashSet<&str>> = LazyLock::new(|| {
    include_str!("things.txt").lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace).collect()
});

/// As in `meltagun`.
const ENDINGS: [&str; 7] = ["gun", "cannon", "sword", "blade", "rifle", "hammer", "axe"];

pub fn is_thing(token: &Token) -> bool {
    let word = stem(&token.text);
    let is_listed = THINGS.contains(&*word) || THINGS.contains(token.text.as_str());
    matches!(token.kind, Kind::Word | Kind::Noun) && (is_listed || ENDINGS.iter().any(|ending| word.ends_with(ending)))
}
