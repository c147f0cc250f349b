//! What is spelled out in a player's line before its words are looked for.

use std::ops::Range;

use crate::line::shorthand::{with_letters_counted, without_label_marks};
use crate::line::{Kind, Phrase, Token, stem};

const COLOURS: &[&str] = &["red", "black", "white", "r", "b", "w", "blk", "wht"];
/// Names that would otherwise be read as numbers and dice.
#[rustfmt::skip]
const DESIGNATIONS: &[&str] = &[
    "z6", "dlt19", "t21", "dc15", "e11", "e5", "rt97c", "hh12", "mpl57", "dh447", "at st", "at rt", "t47", "tx130", "tx225",
    "phase 1", "phase 2", "b1s", "b2s", "b1 droid", "b2 droid", "b1 battle droid", "b2 super battle droid",
];
/// Plurals that a number counts, and that are no unit's name.
const NOT_MINIS: &[&str] =
    &["aim", "token", "surge", "wound", "hit", "crit", "dodge", "shield", "time", "attack", "save", "unit", "squad"];
/// How many tokens may stand between the number of minis and their dice.
const FURTHEST: usize = 7;

pub fn spelled_out(tokens: &[Token]) -> Vec<Token> {
    let mut tokens = with_designations_as_things(&with_letters_counted(&without_label_marks(tokens), "rbw"));
    let mut at = 0;
    while at < tokens.len() {
        // `5 blocks` are results, and not the keyword Block.
        let follows_count = at > 0 && (tokens[at - 1].number().is_some() || tokens[at - 1].is("+"));
        if tokens[at].is("blocks") && follows_count {
            tokens[at] = tokens[at].becoming(Kind::Word, "blocked");
        }
        // Dictation takes `two` down so.
        if tokens[at].is_any(&["to", "too"]) && tokens.get(at + 1).is_some_and(|it| it.is_any(&["aims", "dodges"])) {
            tokens[at] = Token { is_slight: false, ..tokens[at].with_number(2) };
        }
        if is_surge_chart(&tokens, at) {
            tokens[at] = tokens[at].becoming(Kind::Word, "surging");
        }
        pool_minis_dice(&mut tokens, at);
        at += 1;
    }
    tokens
}

fn with_designations_as_things(tokens: &[Token]) -> Vec<Token> {
    let (mut named, mut at) = (Vec::new(), 0);
    // The name of a list's or a catalogue's unit is nouns, and its dice come from its weapons' names.
    let has_unit = tokens.iter().any(|token| token.kind == Kind::Noun);
    while let Some(token) = tokens.get(at) {
        let end = Phrase::longest(DESIGNATIONS.iter().copied(), tokens, at)
            .filter(|_| (!token.glued || at == 0) && !has_unit);
        named.push(match end {
            Some(end) => Token::new(Kind::Word, "unit", token.span.to(tokens[end - 1].span)),
            None => token.clone(),
        });
        at = end.unwrap_or(at + 1);
    }
    named
}

/// In `8 white critical 1 aim`, that is the keyword, and not eight dice that show a crit.
pub fn with_keywords_apart(tokens: &[Token], _edition: usize) -> Vec<Token> {
    let mut apart = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let follows_dice = at > 1 && number_of_dice(tokens, at - 2).is_some_and(|dice| dice > 1);
        if let ([number, next, ..], true) = (&tokens[at + 1..], follows_dice && token.is_any(&["crit", "critical"])) {
            let is_result = is_colour(next) || ["hit", "surge", "blank"].contains(&&*stem(&next.text));
            if number.number().is_some() && !is_result {
                apart.push(Token::new(Kind::Symbol, ",", token.span));
            }
        }
        apart.push(token.clone());
    }
    apart
}

/// `5 white with surge` are not five dice that show one.
fn is_surge_chart(tokens: &[Token], at: usize) -> bool {
    let follows_dice = at > 2 && tokens[at - 1].is("with") && number_of_dice(tokens, at - 3).is_some();
    follows_dice && tokens[at].is("surge") && tokens.get(at + 1).is_none_or(|it| stem(&it.text) != "token")
}

/// Makes `8 black` of `4 minis with 2 black each`, if the number of minis is at `count`. Without `each` the dice are the
/// whole pool, unless there are fewer of them than minis.
fn pool_minis_dice(tokens: &mut [Token], count: usize) {
    let Some(minis) = tokens[count].number().filter(|_| counts_minis(tokens, count)) else { return };
    let Some(dice) = dice_after(tokens, count).or_else(|| dice_before(tokens, count)) else { return };
    let between = if count < dice.start { count..dice.start } else { dice.end..count };
    let times = between.clone().find(|&at| tokens[at].is_any(&["x", "times"]));
    let says_each = times.is_some() || tokens[between].iter().chain(tokens.get(dice.end)).any(is_each);
    let numbers: Vec<(usize, i64)> = dice.filter_map(|at| Some((at, number_of_dice(tokens, at)?))).collect();
    if says_each || numbers.iter().map(|(_, number)| number).sum::<i64>() < minis {
        for (at, number) in numbers {
            tokens[at] = Token { is_slight: false, ..tokens[at].with_number(number.saturating_mul(minis)) };
        }
    }
    for at in times.into_iter().chain([count]) {
        tokens[at] = tokens[at].becoming(Kind::Word, "the");
    }
}

fn is_each(token: &Token) -> bool {
    token.is_any(&["each", "apiece", "per"])
}

/// Whether a token may stand between minis and the dice that they attack with.
fn is_between(token: &Token) -> bool {
    let is_of_target = ["survive", "save", "defence", "die"].iter().any(|word| token.means(word))
        || token.is_any(&["shot", "attacked", "by", "against", "into", "take", "taking", "cover", "he", "him", "me"]);
    token.number().is_none() && !token.is_versus() && !is_colour(token) && !is_of_target
}

fn dice_after(tokens: &[Token], count: usize) -> Option<Range<usize>> {
    let reach = tokens[count + 1..].iter().take(FURTHEST).take_while(|it| is_between(it)).count();
    (count + 2..=count + 1 + reach).find_map(|at| dice_from(tokens, at))
}

/// Those of `2 black each from 4 minis`.
fn dice_before(tokens: &[Token], count: usize) -> Option<Range<usize>> {
    let leads_to_count = |dice: &Range<usize>| {
        let between = tokens.get(dice.end..count).unwrap_or_default();
        between.first().is_some_and(is_each) && between.len() < FURTHEST && between.iter().all(is_between)
    };
    let names_target = tokens[..count].last().is_some_and(|it| it.is("at"));
    (0..count).filter_map(|at| dice_from(tokens, at)).find(|dice| !names_target && leads_to_count(dice))
}

fn counts_minis(tokens: &[Token], count: usize) -> bool {
    let is_minis = |token: &Token| {
        let is_plural = token.text.len() > 3 && token.text.ends_with('s') && !NOT_MINIS.contains(&&*stem(&token.text));
        token.means("model") || token.is("unit") || is_plural
    };
    let is_name = |token: &&Token| token.kind == Kind::Word && !token.is_slight && !is_colour(token);
    let (before, after) = (&tokens[..count], &tokens[count + 1..]);
    let is_stat = before.last().is_some_and(|it| tokens[count].glued || it.is_any(KEYWORDS));
    let is_target = before.iter().any(|it| it.is_versus() || it.is_any(&["into", "against"]));
    let is_size = matches!(before, [.., unit, of] if unit.is_any(&["squad", "unit"]) && of.is("of"));
    !is_stat && !is_target && (is_size || after.iter().take(3).take_while(is_name).any(is_minis))
}

/// Those that a number follows.
const KEYWORDS: &[&str] = &["pierce", "impact", "critical", "precise", "sharpshooter", "lethal", "ram", "range"];

fn is_colour(token: &Token) -> bool {
    COLOURS.iter().any(|colour| token.means(colour) || stem(&token.text) == *colour)
}

fn number_of_dice(tokens: &[Token], at: usize) -> Option<i64> {
    let number = if tokens.get(at)?.is_any(&["a", "one"]) { 1 } else { tokens[at].number()? };
    is_colour(tokens.get(at + 1)?).then_some(number)
}

/// The attack dice that are listed from `start`: `1 red die and 2 black`.
fn dice_from(tokens: &[Token], start: usize) -> Option<Range<usize>> {
    let passed = |at: usize, words: &[&str]| at + tokens[at..].iter().take_while(|it| it.is_any(words)).count();
    let (mut next, mut end) = (start, None);
    while number_of_dice(tokens, next).is_some() {
        let after = passed(next + 2, &["attack", "die", "dice", "dices"]);
        (next, end) = (passed(after, &["and", ",", "+"]), Some(after));
    }
    let is_defence = |end: &usize| tokens.get(*end).is_some_and(|it| it.means("defence") || it.means("save"));
    end.filter(|end| !is_defence(end)).map(|end| start..end)
}
