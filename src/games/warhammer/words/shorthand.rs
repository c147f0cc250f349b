//! Rewrites the shorthand of datasheets into tokens that the word tables can read.

use crate::engine::volley::spelling::spaced;
use crate::line::{Kind, Quantity, Token};

pub fn spelled_out(tokens: &[Token], _edition: usize) -> Vec<Token> {
    spaced(&labelled(&with_faces_listed(tokens)))
}

/// A `dark lance` has no Lance, so such words can only be part of a name.
pub fn with_weapon_names(tokens: &[Token]) -> Vec<Token> {
    let is_any = |token: Option<&Token>, words: &[&str]| token.is_some_and(|token| token.is_any(words));
    let mut tokens = tokens.to_vec();
    for at in 0..tokens.len() {
        let before = tokens[..at].iter().rfind(|token| !token.is("-"));
        let next = tokens.get(at + 1);
        let has_own_melta = |at: usize| tokens[at + 1..].iter().any(|token| token.is("melta"));
        let is_name = match tokens[at].text.as_str() {
            "meltas" | "lances" | "pistols" => true,
            "grenade" | "grenades" => is_any(before, &["frag", "krak"]) || is_any(next, &["launcher", "launchers"]),
            "lance" => is_any(before, &["dark", "bright", "star", "laser", "void", "heat"]),
            // `2 melta BS3+` and `melta 1 shot` open with a gun.
            "melta"
                if at < 2 && (has_own_melta(at) || !tokens.iter().any(|token| token.is_any(&["half", "range"]))) =>
            {
                next.is_some_and(|it| it.number().is_none()) || is_any(tokens.get(at + 2), &["shot", "shots"])
            }
            "melta" => is_any(before, &["multi"]) || is_any(next, &["gun", "guns", "rifle", "rifles", "shot", "shots"]),
            _ => false,
        };
        if is_name {
            tokens[at].kind = Kind::Noun;
        }
    }
    // In `… toughness 7, minus 2 AP`, that is the weapon's, unless it has another.
    let has_one_ap = tokens.iter().filter(|token| token.is("ap")).count() == 1;
    if let Some(at) =
        tokens.windows(3).position(|said| said[0].is("-") && said[1].number() > Some(1) && said[2].is("ap"))
        && has_one_ap
    {
        let span = tokens[at].span.to(tokens[at + 2].span);
        tokens[at..at + 3].rotate_right(1);
        tokens[at..at + 3].iter_mut().for_each(|token| token.span = span);
    }
    // A `heavy weapon` and a `blast gun` do have the ability, though a `heavy weapons team` need not.
    for at in (1..tokens.len()).rev() {
        let is_kind = tokens[at].is_any(&["weapon", "weapons"]) && tokens[at - 1].is_any(&["heavy", "psychic"]);
        let is_blast = tokens[at - 1].is("blast") && tokens[at].is_any(&["weapon", "weapons", "gun", "guns"]);
        if (is_kind || is_blast) && !is_any(tokens.get(at + 1), &["team", "teams", "squad"]) {
            tokens.remove(at);
        }
    }
    tokens
}

/// Puts slashes between the faces of `hit rolls 1 3 6` and `rolled 1, 3, 6`.
fn with_faces_listed(tokens: &[Token]) -> Vec<Token> {
    const UNITS: [&str; 9] = ["+", "damage", "dmg", "attack", "attacks", "shots", "model", "models", "wounds"];
    let is_face = |at: usize| {
        let has_unit = tokens.get(at + 1).is_some_and(|next| UNITS.iter().any(|unit| next.is(unit)));
        !has_unit && tokens.get(at).and_then(Token::number).is_some_and(|face| (1..=6).contains(&face))
    };
    let (mut listed, mut is_listing) = (Vec::new(), false);
    for (at, token) in tokens.iter().enumerate() {
        let follows_face = is_listing && is_face(at - 1);
        let slash = Token::new(Kind::Symbol, "/", token.span);
        match token {
            _ if follows_face && is_face(at) => listed.extend([slash, token.clone()]),
            _ if follows_face && token.is(",") && is_face(at + 1) => listed.push(slash),
            _ => listed.push(token.clone()),
        }
        let goes_on = is_face(at) || (token.is(",") && is_face(at + 1));
        is_listing = token.is("rolls") || token.is("rolled") || (is_listing && goes_on);
    }
    listed
}

/// Names the columns of a weapon's row that came without its headings: `2 3+ 4 -1 1`.
fn labelled(tokens: &[Token]) -> Vec<Token> {
    let opens_a_cell = |at: usize| {
        at == 0 || tokens[at - 1].kind == Kind::Symbol || tokens[at - 1].is_any(&["melee", "then", "plus", "x"])
    };
    let (mut labelled, mut at) = (Vec::new(), 0);
    // An attack has one row at most, and a target none.
    let mut may_have_row = true;
    while let Some(token) = tokens.get(at) {
        let Some(edges) = (may_have_row && opens_a_cell(at)).then(|| row_at(tokens, at)).flatten() else {
            may_have_row = token.is_any(&["then", "plus"]) || (may_have_row && !token.is_versus());
            labelled.push(token.clone());
            at += 1;
            continue;
        };
        for (label, cell) in ["attacks", "hit", "strength", "ap", "damage"].into_iter().zip(edges.windows(2)) {
            labelled.push(Token { glued: false, ..tokens[cell[0]].becoming(Kind::Word, label) });
            labelled.extend_from_slice(&tokens[cell[0]..cell[1]]);
            labelled.push(Token::new(Kind::Symbol, ",", tokens[cell[0]].span));
        }
        (at, may_have_row) = (edges[5], false);
    }
    labelled
}

/// Where each of a row's five cells starts, and where the last one ends.
fn row_at(tokens: &[Token], attacks: usize) -> Option<[usize; 6]> {
    let is = |at: usize, text: &str| tokens.get(at).is_some_and(|token| token.is(text));
    let number = |at: usize| tokens.get(at)?.number().map(|_| at + 1);
    let roll = |at: usize| Quantity::read(tokens, at).last().map(|(_, end)| *end);
    let skill = roll(attacks)?;
    let strength = match number(skill) {
        Some(plus) => is(plus, "+").then_some(plus + 1)?,
        None => (is(skill, "n") && is(skill + 1, "/") && is(skill + 2, "a")).then_some(skill + 3)?,
    };
    let ap = number(strength)?;
    let damage = number(ap + usize::from(is(ap, "-")))?;
    Some([attacks, skill, strength, ap, damage, roll(damage)?])
}
