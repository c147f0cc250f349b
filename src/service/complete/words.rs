//! The words, names and presets that can stand at a place in a line.

use super::prober::{Prober, Spot, first_word, lexicon};
use super::text::{MOST_SUGGESTIONS, squeezed};
use crate::engine::Listing;
use crate::games::GAMES;
use crate::line::Lexicon;
use crate::line::Part;
use crate::service::distinct::distinct;

/// A name of several words is completed from its first.
const MOST_WORDS: usize = 4;
/// So many letters find a unit in a line that has named no game.
const TELLING_LETTERS: usize = 3;
const MOST_NAMES: usize = 10;
const MOST_PRESETS_TRIED: usize = 100;
/// A game's spellings open with its terms, such as colours and faces, which a number may count.
const MOST_TERMS: usize = 12;
const KEYWORDS: [(&str, Part); 3] = [("vs", Part::Target), ("then", Part::Attack), ("for", Part::Goal)];

/// `text` with its last words finished.
pub fn finishing(prober: &Prober, text: &str) -> Vec<String> {
    let is_boundary = |c: char| c.is_whitespace() || ",+*/([{".contains(c);
    let starts = text.char_indices().filter(|(_, c)| is_boundary(*c)).map(|(at, c)| at + c.len_utf8());
    let starts: Vec<usize> =
        std::iter::once(0).chain(starts).filter(|&at| text[at..].starts_with(|c: char| !c.is_whitespace())).collect();
    let mut found = Vec::new();
    for &start in &starts[starts.len().saturating_sub(MOST_WORDS)..] {
        let (head, tail) = text.split_at(start);
        let wanted = squeezed(tail);
        // After a space, `red ` may become `red blank` but not `redirect`.
        let is_ended = tail.ends_with(char::is_whitespace);
        let fits = |word: &str| {
            let word = word.to_lowercase();
            let is_begun =
                if is_ended { word.starts_with(&tail.to_lowercase()) } else { squeezed(&word).starts_with(&wanted) };
            is_begun && squeezed(word.trim_end_matches(':')) != wanted
        };
        if wanted.is_empty() || tail.contains(',') {
            continue;
        }
        // Reading the line is the costly step, so it waits until something could finish it.
        let is_saved = prober.reader.library.names().any(|name| squeezed(name).starts_with(&wanted));
        let is_known = || is_saved || KEYWORDS.iter().any(|(keyword, _)| fits(keyword)) || is_any_games(prober, &fits);
        let spot = if head.is_empty() || is_known() { prober.spot(head) } else { None };
        match &spot {
            Some(spot) => found.extend(fitting(prober, head, spot, &fits)),
            None if head.is_empty() && prober.field().is_none() => found.extend(openings(prober, &wanted, &fits)),
            None => {}
        }
        if !is_ended && (spot.is_some() || head.is_empty() || tail.starts_with('$')) {
            found.extend(presets(prober, head, spot.as_ref(), wanted.trim_start_matches('$'), MOST_SUGGESTIONS));
        }
        if found.len() >= MOST_SUGGESTIONS {
            break;
        }
    }
    found
}

/// Whether any game that the field could be for has a word or a name that `fits`.
fn is_any_games(prober: &Prober, fits: &dyn Fn(&str) -> bool) -> bool {
    let games = GAMES.into_iter().filter(|game| prober.game().is_none_or(|own| own.topic == game.topic));
    let mut spellings = games.flat_map(|game| {
        let lexicons = Part::EACH.into_iter().filter_map(|part| lexicon(game, part));
        lexicons.flat_map(Lexicon::spellings).chain(stock_names(game, Part::Target))
    });
    spellings.any(|spellings| spellings.iter().any(|word| fits(word)))
}

/// The names of each stock unit that can stand in `part`.
fn stock_names(game: &Listing, part: Part) -> impl Iterator<Item = &'static Vec<String>> + use<> {
    let units =
        game.stock_units.into_iter().flat_map(|(_, roster)| roster().army.units.iter().zip(&roster().spellings));
    units
        .filter(move |(unit, _)| part == Part::Target || (part == Part::Attack && !unit.ranged.is_empty()))
        .map(|(_, names)| names)
}

/// `head` with each word that `fits` and can stand at `spot`.
fn fitting(prober: &Prober, head: &str, spot: &Spot, fits: &dyn Fn(&str) -> bool) -> Vec<String> {
    let mut found = Vec::new();
    if let Some(lexicon) = lexicon(spot.game, spot.part) {
        for spellings in lexicon.spellings() {
            let lines = spellings.iter().filter(|word| fits(word)).take(2).map(|word| format!("{head}{word}"));
            found.extend(lines.into_iter().find(|line| prober.allows(spot, line)));
            if found.len() == MOST_SUGGESTIONS {
                return found;
            }
        }
        found.extend(names(prober, head, spot, fits));
    }
    // `vs`, `then` and `for` cannot end a line, so each comes with the first word of its part.
    for (keyword, part) in KEYWORDS.into_iter().filter(|(keyword, _)| fits(keyword)) {
        let first = first_word(spot.game, part);
        found.extend(first.map(|it| format!("{head}{keyword} {it}")).filter(|it| prober.allows(spot, it)));
    }
    found
}

fn names(prober: &Prober, head: &str, spot: &Spot, fits: &dyn Fn(&str) -> bool) -> Vec<String> {
    let names = stock_names(spot.game, spot.part).flat_map(|names| names.iter().filter(|it| fits(it)).take(2));
    let names = distinct(names.cloned()).into_iter();
    names.take(MOST_NAMES).map(|name| format!("{head}{name}")).filter(|line| prober.loose(line).is_some()).collect()
}

/// The first word of a line: a game, or else a game with one of its words or names.
fn openings(prober: &Prober, wanted: &str, fits: &dyn Fn(&str) -> bool) -> Vec<String> {
    let names = || GAMES.iter().map(|game| game.dialect.names);
    if names().flatten().any(|name| squeezed(name).starts_with(wanted)) {
        return names().filter_map(|names| names.iter().find(|name| fits(name))).map(|name| name.to_string()).collect();
    }
    let mut found = Vec::new();
    if wanted.len() >= TELLING_LETTERS && wanted.starts_with(char::is_alphabetic) {
        for head in names().filter_map(|names| Some(format!("{} ", names.first()?))) {
            found.extend(prober.spot(&head).into_iter().flat_map(|spot| fitting(prober, &head, &spot, fits)));
        }
    }
    found
}

/// `head` with each of the first `most` words and names that can come next.
pub fn following(prober: &Prober, head: &str, spot: &Spot, most: usize) -> Vec<String> {
    let Some(lexicon) = lexicon(spot.game, spot.part) else { return Vec::new() };
    let words: Vec<&str> = if spot.follows_number {
        let counted = |word: &'static String| word.split_once(' ').filter(|(count, _)| count.parse::<u32>().is_ok());
        let counted = lexicon.spellings().iter().filter_map(|spellings| Some(spellings.iter().find_map(counted)?.1));
        let terms = lexicon.spellings().iter().take(MOST_TERMS).filter_map(|spellings| spellings.first());
        counted.chain(terms.map(String::as_str).filter(|term| term.chars().all(char::is_alphabetic))).collect()
    } else {
        lexicon.entries().map(|entry| entry.example.as_str()).collect()
    };
    let said =
        [" vs ", " then ", " for "].iter().fold(head, |said, keyword| said.rsplit(keyword).next().unwrap_or(said));
    let is_new = |word: &&str| spot.follows_number || !squeezed(said).contains(&squeezed(word));

    let opens_part = spot.follows_signpost || spot.fragment.query.is_empty() || head.is_empty();
    let mut found = if opens_part { names(prober, head, spot, &|_| true) } else { Vec::new() };
    found.truncate(most / 2);
    let lines = words.into_iter().filter(is_new).map(|word| format!("{head}{word}"));
    found.extend(lines.filter(|line| prober.allows(spot, line)).take(most - found.len()));
    found
}

/// `head` with each of the first `most` presets that begin with `wanted` and can follow it.
pub fn presets(prober: &Prober, head: &str, spot: Option<&Spot>, wanted: &str, most: usize) -> Vec<String> {
    let stands = |name: &&str| {
        let line = format!("{head}${name}");
        // Presets of other games are ruled out by themselves, where that is cheap.
        let is_of_its_game = |spot: &Spot| {
            let own = prober.exact_line(&format!("${name}")).map(|preset| preset.query.dialect);
            spot.is_exact || own.is_some_and(|own| own.is_plain_dice() || *own == spot.game.dialect)
        };
        spot.map_or_else(|| prober.loose(&line).is_some(), |spot| is_of_its_game(spot) && prober.allows(spot, &line))
    };
    let begun = prober.reader.library.names().filter(|name| squeezed(name).starts_with(wanted));
    begun.take(MOST_PRESETS_TRIED).filter(stands).take(most).map(|name| format!("{head}${name}")).collect()
}
