//! Matches names however they are spaced, hyphenated or pluralised.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::token::{Kind, Token, lex};

/// A name reduced to what matters: `Twin-linked` and `twin linked` are both `twinlinked`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Phrase(String);

impl Phrase {
    /// `text` comes from the program's own tables, so it always lexes.
    pub fn new(text: &str) -> Self {
        if text.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b' ') {
            return Self(text.to_ascii_lowercase().split(' ').map(stem).collect());
        }
        if let sign @ ("+" | "-" | "/") = text.trim() {
            return Self(sign.to_owned());
        }
        let tokens = lex(text).map(|lexed| lexed.tokens).unwrap_or_default();
        Self::of(&tokens)
    }

    pub fn of(tokens: &[Token]) -> Self {
        let significant = (0..tokens.len()).filter(|&i| !joins_a_name(tokens, i));
        Self(significant.map(|i| stem(&tokens[i].text)).collect())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Where the phrase ends if it stands at `start`; otherwise where it stopped matching.
    pub fn at(&self, tokens: &[Token], start: usize) -> Result<usize, usize> {
        rest_at(&self.0, tokens, start, false)
    }

    /// Where the longest of `spellings` that stands at `start` ends.
    pub fn longest<'a>(spellings: impl IntoIterator<Item = &'a str>, tokens: &[Token], start: usize) -> Option<usize> {
        let first = tokens.get(start)?;
        // A number is never stemmed, so all of it has to be there.
        let length = if first.number().is_some() { first.text.len() } else { 1 };
        let opening = first.text.as_bytes().get(..length)?;
        let is_likely = |spelling: &&str| spelling.as_bytes().starts_with(opening) || first.synonym.is_some();
        let likely = spellings.into_iter().filter(is_likely);
        likely.filter_map(|spelling| Self::new(spelling).at(tokens, start).ok()).max()
    }
}

/// Where the `rest` of a phrase ends if it stands at `next`; otherwise where it stopped matching.
fn rest_at(rest: &str, tokens: &[Token], next: usize, has_begun: bool) -> Result<usize, usize> {
    let Some(first) = rest.as_bytes().first() else { return Ok(next) };
    let token = tokens.get(next).ok_or(next)?;
    // `1 2` is two numbers, never twelve.
    let splits_a_number = has_begun && token.number().and(tokens[next - 1].number()).is_some();
    let mut found = Err(next);
    if !token.is_handle() && token.kind != Kind::Noun && !splits_a_number {
        if *first == token.text.as_bytes()[0]
            && let Some(later) = rest.strip_prefix(&*stem(&token.text))
        {
            found = rest_at(later, tokens, next + 1, true);
        }
        if found.is_err()
            && let Some(later) = token.synonym.and_then(|synonym| rest.strip_prefix(synonym))
        {
            found = rest_at(later, tokens, next + 1, true).or(found);
        }
    }
    if found.is_err() && has_begun && (token.is_slight || joins_a_name(tokens, next)) {
        return rest_at(rest, tokens, next + 1, true);
    }
    found
}

/// Whether the token at `index` is a hyphen with a word or number tight on each side.
pub(super) fn joins_a_name(tokens: &[Token], index: usize) -> bool {
    let solid = |token: &Token| matches!(token.kind, Kind::Word | Kind::Number(_));
    tokens[index].is("-")
        && tokens[index].glued
        && index.checked_sub(1).is_some_and(|before| solid(&tokens[before]))
        && tokens.get(index + 1).is_some_and(|after| after.glued && solid(after))
}

/// The stem of each word of `texts`, and of each text as one word.
pub(super) fn stems(texts: impl Iterator<Item = String>) -> FxHashSet<String> {
    let mut stems = FxHashSet::default();
    for text in texts.map(|text| text.to_lowercase()) {
        stems.extend(text.split(|c: char| !c.is_alphabetic()).map(|part| stem(part).into_owned()));
        stems.insert(stem(&text.replace([' ', '-'], "")).into_owned());
    }
    stems
}

/// The singular, British form of a word.
pub fn stem(word: &str) -> Cow<'_, str> {
    let ends = |endings: &[&str]| endings.iter().any(|ending| word.ends_with(ending));
    let singular = match word.len() {
        0..=2 => word,
        // To reroll ones is not to reroll one.
        _ if !word.ends_with('s') || word == "ones" => word,
        5.. if word.ends_with("ies") => return format!("{}y", &word[..word.len() - 3]).into(),
        5.. if ends(&["xes", "sses", "shes", "ches", "oes", "cuses"]) => &word[..word.len() - 2],
        _ if ends(&["ss", "us"]) => word,
        _ => &word[..word.len() - 1],
    };
    match singular {
        "defense" => "defence",
        "armor" => "armour",
        "armored" => "armoured",
        "color" => "colour",
        "valor" => "valour",
        other => other,
    }
    .into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matches(name: &str, typed: &str) -> bool {
        let tokens = lex(typed).unwrap().tokens;
        Phrase::new(name).at(&tokens, 0) == Ok(tokens.len())
    }

    #[test]
    fn spacing_hyphens_and_plurals_make_no_difference() {
        for typed in ["Twin-Linked", "twin linked", "twinlinked"] {
            assert!(matches("twin-linked", typed), "{typed}");
        }
        for (name, typed) in [("leading shots", "leading shot"), ("accuracy", "accuracies"), ("box", "boxes")] {
            assert!(matches(name, typed), "{typed}");
        }
        assert!(matches("cr90 a", "CR-90a") && matches("defence", "defenses") && matches("focus", "focuses"));
    }

    #[test]
    fn a_name_ends_where_a_token_does() {
        assert!(!matches("red", "redirect") && !matches("cr90", "cr 9 0") && !matches("a b", "a - b"));
    }
}
