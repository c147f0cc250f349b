//! The units that a line names in a catalogue. That has thousands of names, so a part of one gives way to any other word.

use std::sync::Arc;

use crate::engine::Listing;
use crate::line::{Kind, Token, is_harmless};
use crate::read::input::Input;
use crate::units::List;
use crate::units::catalogue::{Catalogue, Match};

/// Whether `name` is surely said as one, and is no word of the game. An everyday word can be a whole name only in a line
/// that says its game, as in `bb mummy`.
fn is_telling(found: &Match, name: &[Token], input: &Input, game: &Listing) -> bool {
    let is_whole = !found.distance.is_partial;
    let is_common = |token: &Token| {
        let is_the_games = || game.tables().into_iter().flatten().any(|lexicon| lexicon.knows(&token.text));
        let is_everyday = is_harmless(token) && !(is_whole && input.text.game.is_some());
        !matches!(token.kind, Kind::Word | Kind::Noun) || token.is_slight || is_everyday || is_the_games()
    };
    (name.len() > 1 && is_whole) || !name.iter().all(is_common)
}

/// Those that start at `at` among `tokens`, which are those of `input` in some form.
pub fn named_at(catalogue: &Catalogue, tokens: &[Token], at: usize, input: &Input, game: &Listing) -> Vec<Match> {
    if tokens[at].kind == Kind::Handle {
        return Vec::from_iter(catalogue.with_handle(&tokens[at].text, at + 1));
    }
    let mut found = catalogue.named_at(tokens, at);
    found.retain(|it| is_telling(it, &tokens[at..it.end], input, game));
    found
}

/// Of the catalogues of `game`: that of the edition that the line names; or else the one that knows its names best, and
/// of equals that of its lists' edition or of the usual one. Each comes with its edition.
pub fn for_line<'a>(input: &Input<'a>, game: &Listing) -> Option<(&'a Arc<Catalogue>, usize)> {
    let own =
        input.library.catalogues().iter().filter_map(|it| Some((it, game.dialect.edition_in(&it.contents.game)?)));
    let own: Vec<_> = own.filter(|_| input.catalogued.contains(&true)).collect();
    let tokens = &input.text.tokens;
    if own.len() < 2 {
        return own.first().copied();
    }
    let is_named = |list: &&Arc<List>| (0..tokens.len()).any(|at| !list.roster.named_at(tokens, at).is_empty());
    let of_list =
        input.library.lists().iter().filter(is_named).find_map(|it| game.dialect.edition_in(&it.roster.army.game));
    let usual = of_list.unwrap_or(input.edition_in(game));
    own.into_iter().max_by_key(|&(catalogue, edition)| {
        let mut fits = vec![0; tokens.len()];
        for at in 0..tokens.len() {
            for found in named_at(catalogue, tokens, at, input, game) {
                let fit = if found.distance.is_partial { 2 } else { 4 }
                    - u32::from(catalogue.contents.headings[found.place].has_gap);
                fits[at..found.end].iter_mut().for_each(|best| *best = fit.max(*best));
            }
        }
        let has_handle =
            tokens.iter().any(|it| it.kind == Kind::Handle && catalogue.with_handle(&it.text, 0).is_some());
        let known = fits.iter().filter(|fit| **fit > 0).count();
        (has_handle, known, input.text.edition == Some(edition), fits.iter().sum::<u32>(), edition == usual)
    })
}
