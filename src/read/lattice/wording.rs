//! Evens out how a line is worded, before any game's words are looked for.
//!
//! `his save is four or better` becomes `his save is 4+`, in which `his` and `is` are *slight*: they may stand inside a
//! word. So the one spelling `save {n}+` reads it, as it does `saving on fours` and `saves on a 4`.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::paraphrases::paraphrased;
use super::synonyms::{JOINED, SYNONYMS};
use crate::line::{Kind, Span, Token, stem};

/// What may stand between a name and its number, or between two parts of a name.
#[rustfmt::skip]
const SLIGHT_AFTER_A_WORD: &[&str] = &[
    "a", "an", "the", "is", "are", "of", "on", "at", "with", "for", "to", "by", "in", "only", "just", "now",
    "my", "his", "her", "its", "our", "their", "him", "them", "it", "me", "us", "need", "needs", "needing", "value",
    "occur", "occurs", "happen", "characteristic", "stat", "rating", "score",
];
/// What may stand between a number and its name: `2 of health`.
const SLIGHT_AFTER_A_NUMBER: &[&str] = &["of", "the", "my", "his", "her", "their"];
/// The same after a roll or a modifier: `3+ for the hit`.
const SLIGHT_AFTER_A_ROLL: &[&str] = &["to", "for", "on", "of", "the", "my", "his", "her", "their"];

/// No word has more slight ones in a row inside it, and looking past any number of them would be slow.
const LONGEST_SLIGHT_RUN: usize = 5;

const BETTER: &[&str] = &["more", "better", "higher", "above", "over", "greater", "up", "plus"];
/// What a modifier that is said as `plus one` may be to.
const MODIFIED: &[&str] = &["to", "for", "on", "from", "more", "extra"];

pub fn evened(tokens: Vec<Token>) -> Vec<Token> {
    let tokens = with_joined_words(with_foreign_dice(with_stops_as_commas(with_ones_as_said(tokens))));
    // A paraphrase looks at synonyms, and puts in words that have their own.
    let tokens = with_synonyms(with_signs(paraphrased(with_synonyms(tokens))));
    let mut tokens = with_implied_pluses(tokens);
    mark_slight_words(&mut tokens);
    tokens
}

/// `flayed ones` and `the black ones` have no number.
fn with_ones_as_said(tokens: Vec<Token>) -> Vec<Token> {
    let mut said: Vec<Token> = Vec::new();
    for token in tokens {
        match said.last_mut() {
            Some(one) if one.number() == Some(1) && one.span == token.span && token.is("s") => {
                *one = one.becoming(Kind::Word, "ones")
            }
            _ => said.push(token),
        }
    }
    said
}

fn with_stops_as_commas(mut tokens: Vec<Token>) -> Vec<Token> {
    // In `a token, which lets me reroll`, the clause goes on.
    while let Some(comma) = tokens.windows(2).position(|pair| pair[0].is(",") && pair[1].is("which")) {
        tokens.remove(comma);
    }
    for at in 0..tokens.len() {
        // `d6!` explodes, and `2..6` is a range.
        let follows_word = at > 0 && tokens[at - 1].number().is_none();
        let is_stop = tokens[at].is("..") || tokens[at].text.starts_with("....");
        if (tokens[at].is("!") && (follows_word || !tokens[at].glued)) || (is_stop && follows_word) {
            tokens[at] = tokens[at].becoming(Kind::Symbol, ",");
        }
    }
    tokens
}

/// `k6` and `2W6`, as Polish and German players write dice.
fn with_foreign_dice(mut tokens: Vec<Token>) -> Vec<Token> {
    for at in 0..tokens.len().saturating_sub(1) {
        let (letter, sides, before) = (&tokens[at], &tokens[at + 1], tokens[..at].last());
        let is_counted = letter.glued && before.is_some_and(|count| count.number().is_some() && !count.glued);
        let is_of_damage = before.into_iter().chain(tokens.get(at + 2)).any(|it| it.is_any(&["damage", "dmg"]));
        let is_die = (letter.is("k") && !letter.glued) || (letter.is_any(&["k", "w"]) && (is_counted || is_of_damage));
        if is_die
            && sides.glued
            && matches!(sides.number(), Some(3 | 6))
            && !tokens.get(at + 2).is_some_and(|it| it.glued && it.kind == Kind::Word)
        {
            tokens[at] = letter.becoming(Kind::Word, "d");
        }
    }
    tokens
}

/// Makes one word of `re roll`, and of what dictation splits.
fn with_joined_words(tokens: Vec<Token>) -> Vec<Token> {
    let (mut joined, mut at) = (Vec::new(), 0);
    while let Some(token) = tokens.get(at) {
        let stands = |parts: &[&str]| {
            let is_at = |(part, at): (&&str, usize)| tokens.get(at).is_some_and(|it| it.is(part));
            parts.iter().zip(at..).all(is_at)
        };
        match JOINED.iter().find(|(parts, _)| stands(parts)) {
            Some((parts, word)) => {
                at += parts.len();
                joined.push(Token { span: token.span.to(tokens[at - 1].span), ..token.becoming(Kind::Word, word) });
            }
            None => {
                at += 1;
                joined.push(token.clone());
            }
        }
    }
    joined
}

/// Writes `minus two`, `three plus`, `four or better` and `three slash four` with their signs.
fn with_signs(tokens: Vec<Token>) -> Vec<Token> {
    let (mut signed, mut at) = (Vec::<Token>::new(), 0);
    while let Some(token) = tokens.get(at) {
        let is = |ahead: usize, words: &[&str]| tokens.get(at + ahead).is_some_and(|it| it.is_any(words));
        let next_is_number = tokens.get(at + 1).is_some_and(|it| it.number().is_some() || it.is("one"));
        let before = signed.last().and_then(|it| if it.is("one") { Some(1) } else { it.number() });
        let follows_die = signed.len() > 1 && signed[signed.len() - 2].is("d");
        let may_be_roll = before.is_some() && !follows_die;
        let is_suffix = match token.text.as_str() {
            "or" | "and" => is(1, BETTER) && !is(2, &["than"]) && (token.is("or") || is(1, &["above", "up", "over"])),
            "up" | "ups" => !is(1, &["to", "close"]),
            "plus" if next_is_number => matches!(before, Some(2..=6)) && !is(2, MODIFIED) && names_a_roll(&signed),
            "plus" if names_a_count(&signed) => false,
            // Few rolls need 1 or more, so it is a sum unless nothing follows that could be added.
            "plus" if before == Some(1) => at + 1 == tokens.len() || is(1, &[",", "then", "vs", "kill", "kills"]),
            "plus" => !is(1, &["a", "an", "d", "the", "another"]) || is(1, &["a"]) && is(2, &["and"]),
            _ => false,
        };
        if token.kind == Kind::Word && may_be_roll && is_suffix {
            let end = at + if token.is_any(&["or", "and"]) { 2 } else { 1 };
            let number = signed.pop().map(|number| as_digit(&number));
            let span = token.span.to(tokens[end - 1].span);
            signed.extend(number.into_iter().chain([Token { glued: true, span, ..token.becoming(Kind::Symbol, "+") }]));
            at = end;
        } else if token.is_any(&["plus", "minus", "negative"]) && next_is_number {
            let sign = token.becoming(Kind::Symbol, if token.is("plus") { "+" } else { "-" });
            signed.extend([sign, Token { glued: true, ..as_digit(&tokens[at + 1]) }]);
            at += 2;
        } else {
            signed.push(if token.is("slash") { token.becoming(Kind::Symbol, "/") } else { token.clone() });
            at += 1;
        }
    }
    signed
}

/// Whether the number that ends `tokens` is what a roll needs, so that in `save three plus two wounds` nothing is added.
fn names_a_roll(tokens: &[Token]) -> bool {
    let mut before = tokens.iter().rev().skip(1).skip_while(|it| it.is_any(&["a", "is", "of"]));
    let names = ["on", "save", "saves", "sv", "skill", "bs", "ws", "hit", "wound", "ward", "invuln", "lethal", "pain"];
    before.next().is_some_and(|it| it.is_any(&names))
}

/// Whether it is that of a stat which is never a roll, so that `W2 plus cover` is two words.
fn names_a_count(tokens: &[Token]) -> bool {
    let names = ["a", "s", "t", "w", "ap", "-", "strength", "toughness", "wounds", "damage", "dmg", "rend", "health"];
    matches!(tokens, [.., name, number] if name.is_any(&names) && (number.glued || name.text.len() > 1))
}

pub fn as_digit(token: &Token) -> Token {
    if token.is_any(&["one", "single"]) { token.with_number(1) } else { token.clone() }
}

fn with_synonyms(mut tokens: Vec<Token>) -> Vec<Token> {
    for at in 0..tokens.len() {
        tokens[at].synonym = synonym_at(&tokens, at);
    }
    tokens
}

fn synonym_at(tokens: &[Token], at: usize) -> Option<&'static str> {
    static STANDS_FOR: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
        SYNONYMS.iter().flat_map(|(word, others)| others.split_whitespace().map(move |it| (it, *word))).collect()
    });
    let (token, before) = (&tokens[at], tokens[..at].last().and_then(Token::number));
    match token.text.as_str() {
        _ if token.kind != Kind::Word => None,
        "s" => (token.glued && matches!(before, Some(2..=12))).then_some("+"),
        "thats" => Some("thatis"),
        "ones" => Some("1s"),
        "shoots" if before.is_some() => Some("shot"),
        word => STANDS_FOR.get(word).or_else(|| STANDS_FOR.get(&*stem(word))).copied(),
    }
}

/// Puts a slight `+` after the number of `hit on 4` and `need a 3 to catch`.
fn with_implied_pluses(tokens: Vec<Token>) -> Vec<Token> {
    let is = |at: usize, words: &[&str]| tokens.get(at).is_some_and(|it| it.is_any(words));
    let is_roll = |at: usize| {
        let lead = at.wrapping_sub(if at > 0 && is(at - 1, &["a", "an"]) { 2 } else { 1 });
        let is_needed = is(lead, &["on", "need", "needs", "needing", "needed", "require", "requires"]);
        let is_needed = is_needed
            || (is(at + 1, &["to"]) && is(at + 2, &["hit", "wound", "save"]))
            || (is(at.wrapping_sub(1), &["a", "an"]) && is(at + 1, &["to"]));
        let is_bare = at == 0 || !tokens[at].glued;
        // In `on 5 wounds`, the number counts what follows it. In `on 4 wound on 3`, it does not.
        let opens_stat =
            |at: usize| is(at, &["on", "at", "of"]) || tokens.get(at).is_some_and(|it| it.number().is_some());
        let ends = match tokens.get(at + 1) {
            Some(next) if next.kind == Kind::Word => {
                !next.glued && (next.is_any(ENDS_A_PHRASE) || (!next.text.ends_with('s') && opens_stat(at + 2)))
            }
            Some(next) => next.is_any(&[",", ".", ")", ":"]),
            None => true,
        };
        matches!(tokens[at].number(), Some(2..=12)) && is_bare && is_needed && ends
    };
    let mut implied = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        implied.push(token.clone());
        if is_roll(at) {
            let span = Span { start: token.span.end, end: token.span.end };
            // `3 to hit` is never `3 hits`.
            let is_firm = is(at + 1, &["to"]) && is(at + 2, &["hit", "wound", "save"]);
            let before = tokens[..at].last().filter(|it| it.kind == Kind::Word);
            let is_slight = !is_firm || before.is_some_and(|it| !it.is_any(&["a", "and", "need", "needs", "needing"]));
            implied.push(Token { glued: true, is_slight, span, ..token.becoming(Kind::Symbol, "+") });
        }
    }
    implied
}

#[rustfmt::skip]
const ENDS_A_PHRASE: &[&str] = &[
    "to", "for", "and", "then", "with", "but", "so", "in", "vs", "against", "into", "i", "he", "she", "they", "what", "whats",
    "how", "can", "will", "rerolling",
];

/// Whether the small word at `at` leads to something that is no part of the word before it.
fn leads_elsewhere(tokens: &[Token], at: usize) -> bool {
    let mut after = tokens[at + 1..].iter().skip_while(|it| it.is_any(&["a", "an", "only", "just"]));
    let (first, second) = (after.next(), after.next());
    let is_count = first.is_some_and(|it| it.number().is_some() || it.is("one"))
        && second.is_some_and(|it| it.kind == Kind::Word && !it.means("+") && !it.is_any(ENDS_A_PHRASE));
    match tokens[at].text.as_str() {
        // In `a 3+ save with 2 wounds`, the number is not the save's.
        "with" | "at" | "on" => is_count,
        // `3 blue need a crit` have not rolled one.
        "need" | "needs" | "needing" => {
            is_count || first.is_some_and(|it| it.kind == Kind::Word && !it.is_any(&["to", "one"]))
        }
        // `1 model for kill` is no `1 kill`.
        "for" | "to" => tokens.get(at + 1).is_some_and(|next| next.means("kill")),
        // The dice of `the damage of 2d6 shots` are no damage.
        "of" if at > 0 && tokens[at - 1].means("damage") => {
            let noun = tokens[at + 1..].iter().find(|it| it.number().is_none() && !it.is_any(&["d", "+"]));
            noun.is_some_and(|it| it.is_any(&["shots", "attacks"]))
        }
        _ => false,
    }
}

fn mark_slight_words(tokens: &mut [Token]) {
    let mut slight = SLIGHT_AFTER_A_WORD;
    for at in 0..tokens.len() {
        let is_part_of_stat = tokens.get(at + 1).is_some_and(|next| next.glued && next.number().is_some());
        let (token, before) = (&tokens[at], tokens[..at].last());
        let ends_run = at >= LONGEST_SLIGHT_RUN && tokens[at - LONGEST_SLIGHT_RUN..at].iter().all(|it| it.is_slight);
        if token.is_any(slight) && !ends_run && !token.glued && !is_part_of_stat && !leads_elsewhere(tokens, at) {
            tokens[at].is_slight = true;
        } else if token.number().is_some() {
            let is_modifier = token.glued && before.is_some_and(|sign| sign.is_any(&["+", "-"]));
            slight = if is_modifier { SLIGHT_AFTER_A_ROLL } else { SLIGHT_AFTER_A_NUMBER };
        } else if token.means("+") && token.glued {
            slight = SLIGHT_AFTER_A_ROLL;
        } else {
            slight = SLIGHT_AFTER_A_WORD;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::line::{lex, with_digits};

    #[test]
    fn signs_are_written_and_slight_words_marked() {
        for (said, even) in [
            ("his save is four or better", "[his] save [is] 4+"),
            ("AP minus two, three slash four", "ap -2, 3 / 4"),
            ("save three plus two wounds", "save 3+ 2 wounds"),
            ("attack three plus one for height", "attack 3 +1 [for] height"),
            ("need a 3 to catch on 5 wounds", "[need] [a] 3[+] [to] catch on 5 wounds"),
            ("2 of health with a re roll", "2 [of] health [with] [a] reroll"),
        ] {
            let mut tokens = evened(with_digits(&lex(said).unwrap().tokens));
            tokens.iter_mut().filter(|it| it.is_slight).for_each(|it| it.text = format!("[{}]", it.text));
            assert_eq!(Token::join(&tokens), even);
        }
    }
}
