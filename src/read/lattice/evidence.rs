//! How well each game knows the words of a line that names none. It takes a small part of the time of a search.

use rustc_hash::FxHashSet;

use super::catalogued;
use super::everyday::{COUNTS, GOALS, Sign, signs_at};
use super::line::loose_tokens;
use super::wording::evened;
use crate::engine::Listing;
use crate::games::game_of_list;
use crate::line::{Kind, Span, Token};
use crate::read::input::Input;

pub struct Evidence {
    tokens: Vec<Token>,
    /// Where the words stand that say nothing of the game.
    everyday: FxHashSet<Span>,
    /// Where each name of a list's or a catalogue's unit stands, with that one's game.
    names: Vec<(String, Span)>,
}

impl Evidence {
    pub fn of(input: &Input) -> Self {
        let tokens = evened(loose_tokens(&input.text.game_tokens()));
        let (mut everyday, mut covered_to) = (FxHashSet::default(), 0);
        for (at, token) in tokens.iter().enumerate() {
            let signs = signs_at(&tokens, at).into_iter().filter(|(sign, _)| *sign != Sign::Averaged);
            covered_to = signs.map(|(_, end)| end).fold(covered_to, usize::max);
            // A game that has no use for `wound` but as a goal is unlikely to be that of `wound on 4+`.
            let is_stat = token.is_any(&["wound", "wounding"])
                || (token.is("wounds") && at > 0 && tokens[at - 1].number().is_some());
            let is_shared = || {
                token.is_any(&["and", "plus", "one", "points", "pts"])
                    || (!is_stat && forms(token).any(|form| GOALS.knows(form) || COUNTS.knows(form)))
            };
            everyday.extend((at < covered_to || is_shared()).then_some(token.span));
        }
        let mut names = Vec::new();
        for (list, at) in input.library.lists().iter().flat_map(|list| (0..tokens.len()).map(move |at| (list, at))) {
            let end = list.roster.named_at(&tokens, at).iter().map(|named| named.end).max();
            names.extend(end.map(|end| (list.roster.army.game.clone(), tokens[at].span.to(tokens[end - 1].span))));
        }
        let catalogues = input.library.catalogues().iter().filter(|_| input.catalogued.contains(&true));
        for (catalogue, at) in catalogues.flat_map(|it| (0..tokens.len()).map(move |at| (it, at))) {
            let Some((game, _)) = game_of_list(&catalogue.contents.game) else { continue };
            let end = catalogued::named_at(catalogue, &tokens, at, input, game).iter().map(|named| named.end).max();
            names.extend(end.map(|end| (catalogue.contents.game.clone(), tokens[at].span.to(tokens[end - 1].span))));
        }
        Self { tokens, everyday, names }
    }

    /// Whether what starts at `span` says nothing of a game, as `how`, `chance` and `?` do not.
    pub fn is_everyday(&self, span: Span) -> bool {
        let token = self.tokens.iter().find(|token| token.span.overlaps(span));
        token.is_none_or(|it| it.is_any(&[",", "."]) || (it.kind == Kind::Word && self.everyday.contains(&it.span)))
    }

    /// Where the words stand that `game` does not know.
    pub fn strange_to(&self, game: &Listing) -> Vec<Span> {
        let (mut strange, mut named_to) = (Vec::new(), 0);
        let Some(lexicons) = game.tables() else { return strange };
        let tokens = (lexicons[0].loose_shorthand)(&self.tokens);
        for (at, token) in tokens.iter().enumerate() {
            if !matches!(token.kind, Kind::Word | Kind::Noun) || self.everyday.contains(&token.span) {
                continue;
            }
            let is_known = |form| lexicons.iter().any(|it| it.knows(form) || it.has_in_an_idiom(form));
            let names_it =
                |(own, span): &(String, Span)| span.overlaps(token.span) && game.dialect.edition_in(own).is_some();
            if forms(token).any(is_known) || self.names.iter().any(names_it) {
                continue;
            }
            let named = game.stock_units.into_iter().flat_map(|(_, roster)| roster().named_at(&tokens, at));
            named_to = named.map(|named| named.end).fold(named_to, usize::max);
            strange.extend((at >= named_to).then_some(token.span));
        }
        strange
    }

    /// Whether it has dice that no game here has, or no word that some game has and plain dice do not.
    pub fn is_of_plain_dice(&self) -> bool {
        let is_plain = |token: &Token| {
            let is_dice = token.is_any(&["d", "die", "dice", "dices", "s", "sided"]) || token.means("reroll");
            token.kind != Kind::Word || is_dice || (self.everyday.contains(&token.span) && !is_of_a_fight(token))
        };
        let has_dice = self.tokens.iter().any(|token| token.is_any(&["d", "die", "dice", "dices"]));
        // `need a 7` could be of any game, and so is of none.
        let is_bare = self.tokens.iter().filter(|it| it.number().is_some() || it.is("+") && !it.is_slight).count() == 1;
        let counts = |pair: &[Token]| pair[0].number().is_some() && pair[1].is("go");
        let is_bare = is_bare && !self.tokens.windows(2).any(counts);
        let is_large_die =
            |pair: &[Token]| pair[0].is("d") && pair[1].glued && matches!(pair[1].number(), Some(20 | 100));
        self.tokens.windows(2).any(is_large_die) || ((has_dice || is_bare) && self.tokens.iter().all(is_plain))
    }
}

/// Words that any game may have, though plain dice have none.
fn is_of_a_fight(token: &Token) -> bool {
    token.is_versus()
        || token.is_any(&[
            "skill",
            "skills",
            "v",
            "into",
            "hit",
            "hits",
            "wounds",
            "attacks",
            "attacking",
            "shooting",
            "defending",
        ])
        || ["attack", "damage", "kill", "defence", "survive", "health"].iter().any(|word| token.means(word))
}

fn forms(token: &Token) -> impl Iterator<Item = &str> {
    [token.text.as_str()].into_iter().chain(token.synonym)
}
