//! Completes the word being typed. A suggestion is the whole field, with only its last words changed.

use super::distinct::distinct;
use super::guided::Field;
use super::interpret::shape;
use crate::engine::Listing;
use crate::games::{GAMES, game_of};
use crate::line::{Presets, folded};

/// A name of several words is completed from its first.
const MOST_WORDS: usize = 5;

/// `field` says which part of which game's line `typed` is, if it is not a whole line.
pub fn complete(typed: &str, field: Option<(&'static Listing, Field)>, presets: &Presets) -> Vec<String> {
    let saved = || presets.names().map(|name| format!("${name}"));
    if typed.trim().is_empty() {
        let examples = match field {
            Some((game, field)) => game.examples.iter().filter_map(|(line, _)| field.of(game, line)).collect(),
            None => GAMES
                .iter()
                .flat_map(|game| game.examples.iter().take(2))
                .map(|(line, _)| (*line).to_owned())
                .collect::<Vec<_>>(),
        };
        return distinct(examples.into_iter().chain(saved()));
    }
    let line_start = typed.rfind(';').map_or(0, |at| at + 1);
    if typed[line_start..].contains('#') {
        return vec![typed.to_owned()];
    }
    let is_boundary = |c: char| c.is_whitespace() || ",;+*/([{".contains(c);
    let starts = typed.char_indices().filter(|(_, c)| is_boundary(*c)).map(|(at, c)| at + c.len_utf8());
    let mut starts: Vec<usize> = std::iter::once(0).chain(starts).filter(|&at| at >= line_start).collect();
    starts.drain(..starts.len().saturating_sub(MOST_WORDS));

    // What is typed comes first, since Enter takes the first suggestion.
    let mut suggestions = vec![typed.to_owned()];
    for start in starts.into_iter().filter(|&start| !typed[start..].starts_with(char::is_whitespace)) {
        let (head, tail) = typed.split_at(start);
        let wanted = squeezed(tail);
        if wanted.is_empty() && suggestions.len() > 1 {
            break;
        }
        let (listed, plain) = words_after(&head[line_start..], field, presets);
        let fits = |word: &&String| {
            opens_with(word, &wanted) || word.strip_prefix('$').is_some_and(|name| opens_with(name, &wanted))
        };
        let others: Vec<Vec<String>> = plain.into_iter().chain(saved().map(|name| vec![name])).collect();
        let found = listed.iter().chain(&others).filter_map(|spellings| spellings.iter().find(fits));
        suggestions.extend(found.map(|word| format!("{head}{word}")));
    }
    distinct(suggestions)
}

fn squeezed(text: &str) -> String {
    let mut text = folded(text);
    text.retain(|c| !c.is_whitespace() && c != '-');
    text
}

fn opens_with(word: &str, wanted: &str) -> bool {
    squeezed(word).starts_with(wanted)
}

/// The spellings of each word that can follow `head`: those of a game's list, and others.
fn words_after(
    head: &str,
    field: Option<(&'static Listing, Field)>,
    presets: &Presets,
) -> (&'static [Vec<String>], Vec<Vec<String>>) {
    let line = field.map_or_else(|| head.to_owned(), |(game, field)| field.in_line(game, head));
    if line.trim().is_empty() {
        return (
            &[],
            GAMES.iter().map(|game| game.dialect.names.iter().map(|&name| name.to_owned()).collect()).collect(),
        );
    }
    let Ok(shape) = shape(&line, &[], presets) else { return (&[], Vec::new()) };
    let lexicons: Vec<_> = (game_of(&shape).glossary)().into_iter().filter_map(|chapter| chapter.lexicon).collect();
    // A game whose two sides take the same words has no list for its target.
    let (lexicon, keywords) = match (&lexicons[..], &shape.target, &shape.goal) {
        ([.., goal], _, Some(_)) => (Some(goal), &["and"][..]),
        ([_, target, _] | [target, _], Some(_), None) => (Some(target), &["for"][..]),
        (_, target, _) => (
            lexicons.first().filter(|_| lexicons.len() > 1),
            &["for", "vs", "then"][..if target.is_some() { 1 } else { 3 }],
        ),
    };
    let keywords = keywords.iter().map(|&keyword| vec![keyword.to_owned()]);
    (lexicon.map_or(&[], |lexicon| lexicon.spellings()), keywords.collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::line::PresetName;

    fn completed(typed: &str) -> Vec<String> {
        let name = PresetName::new("isd-front").unwrap();
        complete(typed, None, &Presets::default().with_shelf([(&name, "armada 1.5 4 red, 4 blue")]))
    }

    #[test]
    fn the_last_words_are_completed_from_the_right_list() {
        for (typed, wanted) in [
            ("arm", "armada"),
            ("Armada 3 Red, lead", "Armada 3 Red, leading shots"),
            ("armada 3 red leading sh", "armada 3 red leading shots"),
            ("armada 3 bl", "armada 3 black"),
            ("armada 3 red vs cr", "armada 3 red vs cr90 b"),
            ("armada 3 red for acc", "armada 3 red for accuracy"),
            ("$isd-front, vad", "$isd-front, vader"),
            ("2d6; $is", "2d6; $isd-front"),
            ("2d6; xwing 3 dice vs 2 dice, auto", "2d6; xwing 3 dice vs 2 dice, autothrusters"),
            ("40k A2 BS3+ S4 leth", "40k A2 BS3+ S4 lethal hits"),
            ("dba blades vs kni", "dba blades vs knights"),
        ] {
            let found = completed(typed);
            assert!(found[0] == typed && found.iter().any(|each| each == wanted), "{typed}: {found:?}");
        }
        assert_eq!(completed("armada 3 red, autot"), ["armada 3 red, autot"]);
        assert_eq!(completed("armada 3 red # lead"), ["armada 3 red # lead"]);
    }

    #[test]
    fn every_example_offered_for_an_empty_field_is_answered() {
        let offered = completed(" ");
        assert!(offered.len() > GAMES.len() && offered.contains(&"$isd-front".to_owned()));
        for line in offered.iter().filter(|line| !line.starts_with('$')) {
            assert!(crate::odds(line).is_ok(), "{line}");
        }
    }
}
