//! Puts a line that is filled in like a form into the order of speech: `dice: 4, rerolls: none, hits needed: 2`.

use crate::line::{Kind, Retelling, Token, stem};

const STOPS: &str = ", .";

pub fn as_spoken(tokens: Vec<Token>) -> Vec<Token> {
    let mut line = Retelling(tokens);
    for colon in line.places(":") {
        let is_name = |at: &usize| line.0[*at].kind == Kind::Word;
        let Some(start) = (0..colon).rev().take_while(is_name).last() else { continue };
        let end = (colon + 1..line.0.len()).find(|&at| line.is(at, STOPS)).unwrap_or(line.0.len());
        let opens_clause = start == 0 || line.follows(start, STOPS);
        if opens_clause && let Some(spoken) = field(&line.0[start..colon], &line.0[colon + 1..end]) {
            line.0.splice(start..end, spoken);
        }
    }
    line.0
}

/// What the field of that `name` says with its `value`, if it is not said in that order.
fn field(name: &[Token], value: &[Token]) -> Option<Vec<Token>> {
    let (last, things) = name.split_last()?;
    let word = |text: &str| vec![last.becoming(Kind::Word, text)];
    let is_plural = |noun: &Token| {
        noun.is("dice") || (noun.text.len() > 3 && noun.text.ends_with('s') && stem(&noun.text) != noun.text)
    };
    let is_count = matches!(value, [only] if only.number().is_some() || only.is("one"));
    let parts = match value {
        [yes] if yes.is("yes") => vec![name.to_vec()],
        [none] if none.is_any(&["none", "no"]) => {
            vec![word("no"), name.iter().filter(|it| !it.is_any(&["my", "his"])).cloned().collect()]
        }
        [first, rest @ ..] if last.is_any(&["needed", "required", "wanted"]) && first.number().is_some() => {
            vec![word("need"), vec![first.clone()], rest.to_vec(), things.to_vec()]
        }
        _ if is_count && is_plural(last) && things.iter().all(|it| !it.is("sustained")) => {
            vec![value.to_vec(), name.to_vec()]
        }
        _ if is_count && last.is_any(&["left", "remaining"]) => vec![value.to_vec(), name.to_vec()],
        [_, dice, ..] if things.is_empty() && last.is_any(&["defence", "defense"]) && dice.kind == Kind::Word => {
            vec![word("defender"), value.to_vec()]
        }
        // The colon of `Damage: 2d8` or `Attack: 3 red` is only a pause.
        [first, ..] if first.kind != Kind::Word && !last.is("block") => vec![name.to_vec(), value.to_vec()],
        _ => return None,
    };
    // Moved words stand where the whole field does, so that a line's words stay in the order of its text.
    let is_moved = parts[0][0].text != name[0].text;
    let span = name[0].span.to(value.last()?.span);
    let mut spoken = Vec::new();
    for part in parts {
        for (place, token) in part.into_iter().enumerate() {
            let span = if is_moved { span } else { token.span };
            spoken.push(Token { glued: token.glued && place > 0, span, ..token });
        }
    }
    Some(spoken)
}
