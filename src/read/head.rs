//! Finds the name of a game and of its edition among a line's tokens.

use std::ops::Range;
use std::sync::LazyLock;

use crate::engine::Listing;
use crate::games::GAMES;
use crate::line::{Kind, Phrase, Token, lex, nearest};

/// Names of games that are also words of some game.
const ALSO_WORDS: [&str; 4] = ["wm", "hs", "wh", "hordes"];

#[derive(Clone)]
pub struct Head {
    pub game: &'static Listing,
    pub edition: Option<usize>,
    pub tokens: Range<usize>,
}

impl Head {
    /// The one that `tokens` open with, as the manual has it.
    pub fn opening(tokens: &[Token]) -> Option<Self> {
        static NAMES: LazyLock<Vec<(Phrase, &Listing)>> = LazyLock::new(|| {
            let names = |game: &'static Listing| game.dialect.names.iter().map(move |name| (Phrase::new(name), game));
            GAMES.into_iter().flat_map(names).collect()
        });
        let first = tokens.first()?.text.as_bytes().first();
        let likely = NAMES.iter().filter(|(name, _)| name.as_str().as_bytes().first() == first);
        let ends = likely.filter_map(|(name, game)| Some((name.at(tokens, 0).ok()?, *game)));
        let (end, game) = ends.max_by_key(|(end, _)| *end)?;
        Some(Self::with_edition(game, tokens, 0..end))
    }

    /// The first that stands anywhere as words of its own.
    pub fn anywhere(tokens: &[Token]) -> Option<Self> {
        (0..tokens.len()).filter(|&start| is_apart(tokens, start)).find_map(|start| Self::said_at(tokens, start))
    }

    fn said_at(tokens: &[Token], start: usize) -> Option<Self> {
        let names = |game: &'static Listing| game.dialect.names.iter().chain(game.dialect.nicknames).copied();
        let ends = GAMES.into_iter().filter_map(|game| Some((Phrase::longest(names(game), tokens, start)?, game)));
        let (end, game) = ends.max_by_key(|(end, _)| *end).filter(|(end, _)| is_apart(tokens, *end))?;
        // Otherwise `x-wing` may be a ship, and `wm` a weapon master.
        let typed = Token::join(&tokens[start..end]);
        let is_only_a_name = names(game).any(|name| name == typed) && !ALSO_WORDS.contains(&typed.as_str());
        let is_stop = |token: &Token| token.is_any(&[",", ".", ":", "(", ")", "!"]) || token.kind == Kind::Mark;
        let before = tokens[..start].last();
        let is_led = before.is_some_and(|it| it.is_any(&["in", "play", "playing", "its", "okay", "ok", "wars"]));
        // Where English is not a first language, one plays `at X-Wing`.
        let is_at =
            before.is_some_and(|it| it.is("at")) && (start == 1 || is_only_a_name || tokens[start].capitals > 0);
        let is_led = is_led || is_at;
        let is_set_off = before.is_none_or(is_stop) && tokens.get(end).is_none_or(is_stop);
        let mut after =
            tokens[end..].iter().skip_while(|it| it.is_any(&["attack", "defence", "defense", "red", "green"]));
        let owns_dice = after.next().is_some_and(|it| it.is("dice")) && !ALSO_WORDS.contains(&typed.as_str());
        (is_only_a_name || is_led || is_set_off || owns_dice)
            .then(|| Self::with_edition(game, tokens, start - usize::from(is_at)..end))
    }

    /// An edition that stands anywhere, of `game` or else of the one game whose name it says as well: `10e`.
    pub fn edition_anywhere(tokens: &[Token], game: Option<&'static Listing>) -> Option<Self> {
        let starts = (0..tokens.len()).filter(|&at| {
            (tokens[at].number().is_some() || tokens[at].is("mk") || tokens[at].text.ends_with("th"))
                && is_apart(tokens, at)
        });
        let mut found = starts.flat_map(|start| GAMES.map(|own| Self::with_edition(own, tokens, start..start)));
        found.find(|head| {
            let said = &tokens[head.tokens.clone()];
            let is_plain = said.last().is_some_and(|it| it.is_any(&["ed", "edition"]));
            // No game has 8 of anything that is written `e`.
            let is_late = said.len() > 1 && said[0].number() >= Some(8) && said[1].is_any(&["e", "th"]);
            // Later in a line that names no game, a mark may be a ship's.
            let is_mark = said.first().is_some_and(|it| it.is("mk")) && (game.is_some() || head.tokens.start == 0);
            let is_telling = is_late || is_mark;
            let is_past = tokens[..head.tokens.start].last().is_some_and(|it| it.is("since"));
            let is_its = !is_past
                && game.map_or(is_telling, |game| game.dialect == head.game.dialect && (is_plain || is_telling));
            head.edition.is_some() && is_its && is_apart(tokens, head.tokens.end)
        })
    }

    /// The one that `tokens` would open with but for a slip, and the name that was meant.
    pub fn respelled(tokens: &[Token]) -> Option<(Self, &'static str)> {
        let end = 1 + tokens.iter().skip(1).position(|token| !token.glued)?;
        let name =
            nearest(&Token::join(&tokens[..end]), GAMES.iter().flat_map(|game| game.dialect.names.iter().copied()))?;
        let game = GAMES.into_iter().find(|game| game.dialect.names.contains(&name))?;
        Some((Self::with_edition(game, tokens, 0..end), name))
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

/// Whether words begin or end at `at`.
fn is_apart(tokens: &[Token], at: usize) -> bool {
    let is_solid = |token: &Token| !matches!(token.kind, Kind::Symbol | Kind::Mark) || token.is_any(&["-", "/", "+"]);
    at == 0 || tokens.get(at).is_none_or(|next| !next.glued || !is_solid(next) || !is_solid(&tokens[at - 1]))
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
