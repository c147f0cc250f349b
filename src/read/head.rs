//! Finds the name of a game and of its edition among a line's tokens.

use std::ops::Range;

use crate::engine::Listing;
use crate::games::GAMES;
use crate::line::{Kind, Phrase, Token, lex, nearest};

#[derive(Clone)]
pub struct Head {
    pub game: &'static Listing,
    pub edition: Option<usize>,
    pub tokens: Range<usize>,
}

impl Head {
    /// The one that `tokens` open with, as the manual has it.
    pub fn opening(tokens: &[Token]) -> Option<Self> {
        // No name opens with a symbol, and only `40k` with a digit.
        let first = tokens.first()?.text.chars().next()?;
        let names =
            |game: &'static Listing| game.dialect.names.iter().copied().filter(move |name| name.starts_with(first));
        let ends = GAMES.into_iter().filter_map(|game| Some((Phrase::longest(names(game), tokens, 0)?, game)));
        let (end, game) = ends.max_by_key(|(end, _)| *end)?;
        Some(Self::with_edition(game, tokens, 0..end))
    }

    /// The first that stands anywhere as words of its own.
    pub fn anywhere(tokens: &[Token]) -> Option<Self> {
        let is_apart = |at: usize| {
            let is_solid = |token: &Token| {
                token.kind != Kind::Symbol && token.kind != Kind::Mark || token.is_any(&["-", "/", "+"])
            };
            at == 0 || tokens.get(at).is_none_or(|next| !next.glued || !is_solid(next) || !is_solid(&tokens[at - 1]))
        };
        (0..tokens.len()).filter(|&start| is_apart(start)).find_map(|start| {
            let head = Self::opening(&tokens[start..])?;
            let name = Phrase::longest(head.game.dialect.names.iter().copied(), tokens, start)?;
            // `x-wing` is a ship there.
            let typed = Token::join(&tokens[start..name]);
            let is_name = is_apart(name) && typed.len() > 2 && head.game.dialect.names.contains(&typed.as_str());
            is_name.then(|| Self::with_edition(head.game, tokens, start..name))
        })
    }

    /// The one that `tokens` would open with, but for a slip.
    pub fn respelled(tokens: &[Token]) -> Option<Self> {
        let end = 1 + tokens.iter().skip(1).position(|token| !token.glued)?;
        let name =
            nearest(&Token::join(&tokens[..end]), GAMES.iter().flat_map(|game| game.dialect.names.iter().copied()))?;
        let game = GAMES.into_iter().find(|game| game.dialect.names.contains(&name))?;
        Some(Self::with_edition(game, tokens, 0..end))
    }

    fn with_edition(game: &'static Listing, tokens: &[Token], name: Range<usize>) -> Self {
        let end_of = |names: &[&str]| Phrase::longest(names.iter().copied(), tokens, name.end);
        let edition =
            game.dialect.editions.iter().zip(0..).filter_map(|(names, place)| Some((end_of(names)?, place))).max();
        Self {
            game,
            edition: edition.map(|(_, place)| place),
            tokens: name.start..edition.map_or(name.end, |(end, _)| end),
        }
    }
}

/// The edition that the `4` of `aos4` is, if `tokens` open with such a number.
pub fn glued_edition(game: &Listing, tokens: &[Token]) -> Option<usize> {
    let [number, next, ..] = tokens else { return None };
    let name = format!("{}e", number.number().filter(|_| number.glued && !next.glued)?);
    game.dialect.editions.iter().position(|names| names.contains(&name.as_str()))
}

/// How many tokens are the command of this bot or another, which was pasted before the line.
pub fn command_length(tokens: &[Token]) -> usize {
    if !tokens.first().is_some_and(|mark| mark.is_any(&["/", "!"])) {
        return 0;
    }
    let verb = matches!(tokens, [_, verb, next, ..] if verb.is_any(&["r", "roll", "odds", "advise"]) && !next.glued);
    let at = 1 + usize::from(verb);
    at + if matches!(&tokens[at..], [option, colon, ..] if option.is_any(&["line", "dice"]) && colon.is(":")) {
        2
    } else {
        0
    }
}

/// The game that `text` opens with, any edition after it, and whether there is more.
pub fn game_named_by(text: &str) -> Option<(&'static Listing, Option<usize>, bool)> {
    let tokens = lex(text).ok()?.tokens;
    Head::opening(&tokens).map(|head| (head.game, head.edition, head.tokens.end < tokens.len()))
}
