//! Which games know all the words of a line that names none. It takes a small part of the time of a search.

use rustc_hash::FxHashSet;

use super::everyday::{COUNTS, GOALS, signs_at};
use super::line::{loose_tokens, with_signs};
use crate::engine::Listing;
use crate::line::{Kind, Span, Token};
use crate::read::input::Input;

pub struct Evidence {
    tokens: Vec<Token>,
    /// Where the words stand that say nothing of the game.
    everyday: FxHashSet<Span>,
}

impl Evidence {
    pub fn of(input: &Input) -> Self {
        let tokens = with_signs(loose_tokens(&input.text.game_tokens()));
        let (mut everyday, mut covered_to) = (FxHashSet::default(), 0);
        for (at, token) in tokens.iter().enumerate() {
            covered_to = signs_at(&tokens, at).into_iter().map(|(_, end)| end).fold(covered_to, usize::max);
            let is_shared = || {
                token.is_any(&["and", "plus", "one", "points", "pts"])
                    || GOALS.knows(&token.text)
                    || COUNTS.knows(&token.text)
            };
            everyday.extend((at < covered_to || is_shared()).then_some(token.span));
        }
        Self { tokens, everyday }
    }

    pub fn is_known_to(&self, game: &Listing) -> bool {
        let Some(lexicons) = game.tables() else { return false };
        let (tokens, mut named_to) = ((lexicons[0].loose_shorthand)(&self.tokens), 0);
        tokens.iter().enumerate().all(|(at, token)| {
            if token.kind != Kind::Word || self.everyday.contains(&token.span) {
                return true;
            }
            let names = game.stock_units.into_iter().flat_map(|(_, roster)| roster().named_at(&tokens, at));
            named_to = names.map(|named| named.end).fold(named_to, usize::max);
            at < named_to || lexicons.iter().any(|it| it.knows(&token.text) || it.phrasebook().knows(&token.text))
        })
    }
}
