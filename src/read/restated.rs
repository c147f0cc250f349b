//! What is said twice is applied once.
//!
//! A stat that is given after its modifiers has counted them: `injured so hitting on 4s`, `4 dice including range 1`,
//! `20 shots in total`. And an ability may be followed by what it does: `cf token to reroll a die`. Each game says
//! which of its words go together so.

use std::ops::Range;
use std::sync::OnceLock;

use super::lattice::{Piece, Restating, SLIGHT, Step};
use crate::engine::Listing;
use crate::games::GAMES;
use crate::line::{Lexicons, Part, Source, Token, Word, WordPairs};
use crate::query::{Element, Query};

/// How many steps with words after a `so` may be what it leads to: `so my 14 shots hit on 4s`.
const MOST_RESULTS: usize = 2;

/// `steps` without the words that others have counted already, if there are any.
pub fn said_once(steps: &[&Step], game: &Listing) -> Option<Vec<Step>> {
    let lexicons = game.tables()?;
    let [causes_of, effects_of] = rows_of(game, lexicons);
    let mut counted = counted_causes(steps, causes_of, lexicons);
    let effects = restated_effects(steps, effects_of, lexicons);
    // Of `oath so reroll hits`, one has to stay.
    counted.retain(|(place, _)| effects.iter().all(|(ability, _)| ability != place));
    counted.extend(effects.iter().flat_map(|&(_, effect)| (0..steps[effect].pieces.len()).map(move |at| (effect, at))));
    if counted.is_empty() {
        return None;
    }
    let without = |(place, step): (usize, &&Step)| {
        let kept = step.pieces.iter().enumerate().filter(|(at, _)| !counted.contains(&(place, *at)));
        let pieces: Vec<Piece> = kept.map(|(_, piece)| piece.clone()).collect();
        Step { is_idiom: step.is_idiom || pieces.len() < step.pieces.len(), pieces, ..(*step).clone() }
    };
    Some(steps.iter().enumerate().map(without).collect())
}

/// Whether a word of `query` stands in brackets after one that says the same, as in `heavy (+1 to hit)`.
pub fn has_gloss(query: &Query, tokens: &[Token], game: &Listing) -> bool {
    let Some(lexicons) = game.tables() else { return false };
    let words = || query.elements().into_iter().filter_map(Element::word).filter(|it| it.source == Source::Typed);
    let is_gloss = |before: &Token, first: &Token| {
        let [_, effects_of] = rows_of(game, lexicons);
        let glossed = words().find(|word| word.span.overlaps(before.span));
        let gloss = words().find(|word| word.span.overlaps(first.span));
        glossed.zip(gloss).is_some_and(|(glossed, gloss)| {
            !glossed.is(gloss)
                && [(glossed, gloss), (gloss, glossed)]
                    .iter()
                    .any(|(ability, effect)| does(ability, effect, effects_of, lexicons))
        })
    };
    tokens.windows(3).any(|it| it[1].is("(") && is_gloss(&it[0], &it[2]))
}

/// Whether `effect` only says what `ability` does.
fn does(ability: &Word, effect: &Word, effects_of: &[Row], lexicons: Lexicons) -> bool {
    paired(ability, effects_of).any(|kind| kind.includes(effect)) || (lexicons[0].is_effect)(ability, effect)
}

/// The place of each step, and of the piece in it, that a result has counted.
fn counted_causes(steps: &[&Step], causes_of: &[Row], lexicons: Lexicons) -> Vec<(usize, usize)> {
    let has_words = |place: &usize| words_of(steps[*place]).next().is_some();
    let mut counted = Vec::new();
    for (place, step) in steps.iter().enumerate() {
        let Some(restating) = step.restating else { continue };
        let before = (0..place).rfind(has_words);
        let mut after = (place + 1..steps.len()).take_while(|&next| !ends_clause(steps[next])).filter(has_words);
        let ties: Vec<(usize, Range<usize>)> = match restating {
            Restating::So => after.take(MOST_RESULTS).map(|result| (result, 0..place)).collect(),
            Restating::Because => before.zip(after.next().map(|first| listed_from(steps, first))).into_iter().collect(),
            Restating::Included if let Some(cause) = before.filter(|&it| is_only_a_cause(steps[it], lexicons)) => {
                counted.extend((0..steps[cause].pieces.len()).map(|at| (cause, at)));
                continue;
            }
            Restating::Included => before.map(|result| (result, 0..steps.len())).into_iter().collect(),
            Restating::InAll => {
                // In `3+ save, how many altogether`, it belongs to the question.
                let is_apart = |step: &&Step| step.is_stop || step.cost > SLIGHT;
                let result = before.filter(|&result| !steps[result + 1..place].iter().any(is_apart));
                result.map(|result| (result, 0..steps.len())).into_iter().collect()
            }
        };
        for (nth, (result, causes)) in ties.into_iter().enumerate() {
            let results: Vec<&Word> = words_of(steps[result]).collect();
            let kinds: Vec<&Paired> = results.iter().flat_map(|it| paired(it, causes_of)).collect();
            let is_counted = |piece: &Piece| match piece {
                Piece::Element(_, Element::Word(word)) => {
                    // `3 dice at range 1 so 4 dice` replaces a stat.
                    let is_replaced =
                        restating == Restating::So && nth == 0 && results.iter().any(|it| it.is_like(word));
                    is_replaced || kinds.iter().any(|kind| kind.includes(word))
                }
                Piece::Models(_) | Piece::Repeat(_) => {
                    restating != Restating::Because && results.iter().any(|it| it.is_key()) && !steps[result].is_each
                }
                _ => false,
            };
            // Elsewhere `so` is only a way of going on.
            let is_telling = |it: &&&Step| {
                it.pieces.iter().any(|it| it.fills().is_some() || matches!(it, Piece::Models(_) | Piece::Repeat(_)))
            };
            let follows_cause =
                steps[..place].iter().rfind(is_telling).is_some_and(|it| it.pieces.iter().any(is_counted));
            if restating == Restating::So && !follows_cause {
                continue;
            }
            let attack = attack_around(steps, result);
            for cause in causes.filter(|cause| *cause != result && attack.contains(cause)) {
                let pieces = steps[cause].pieces.iter().enumerate();
                counted.extend(pieces.filter(|(_, piece)| is_counted(piece)).map(|(at, _)| (cause, at)));
            }
        }
    }
    counted
}

/// The step at `first`, with those that `and` adds to it: `because of the range and the rock`.
fn listed_from(steps: &[&Step], first: usize) -> Range<usize> {
    let (mut end, mut is_listed) = (first + 1, false);
    for (place, step) in steps.iter().enumerate().skip(end) {
        let has_words = words_of(step).next().is_some();
        if ends_clause(step) || step.turns_to.is_some() || (has_words && !is_listed) {
            break;
        }
        is_listed = step.is_listing || (is_listed && !has_words);
        if has_words {
            end = place + 1;
        }
    }
    first..end
}

/// Whether some result may have counted the words of `step`, which are no result themselves.
fn is_only_a_cause(step: &Step, lexicons: Lexicons) -> bool {
    let is_among = |words: &str, word: &Word| named(words, lexicons).any(|it| it.includes(word));
    words_of(step).all(|word| {
        lexicons[0].causes.iter().any(|(_, causes)| is_among(causes, word))
            && !lexicons[0].causes.iter().any(|(results, _)| is_among(results, word))
    })
}

/// The place of each ability, and of a step beside it that only says what it does.
fn restated_effects(steps: &[&Step], effects_of: &[Row], lexicons: Lexicons) -> Vec<(usize, usize)> {
    let is_effect = |ability: usize, effect: usize| {
        words_of(steps[effect]).all(|word| words_of(steps[ability]).any(|it| does(it, word, effects_of, lexicons)))
    };
    let (mut found, mut last, mut before_so) = (Vec::new(), None, None);
    for (place, step) in steps.iter().enumerate() {
        if words_of(step).next().is_some() {
            let pairs = last.replace(place).into_iter().flat_map(|last| [(last, place), (place, last)]);
            let pairs = pairs.chain(before_so.map(|ability| (ability, place)));
            found.extend(pairs.filter(|&(ability, effect)| is_effect(ability, effect)).take(1));
        } else if step.restating == Some(Restating::So) {
            // In `howlrunner, so 2 dice rerolling one`, the effect may come anywhere after the `so`.
            before_so = (0..place).rfind(|&before| words_of(steps[before]).next().is_some());
        } else if ends_clause(step) || step.is_listing {
            (last, before_so) = (None, None);
        }
    }
    found
}

/// The steps of the attack that has the one at `place`, with those of the target if it is the last.
fn attack_around(steps: &[&Step], place: usize) -> Range<usize> {
    let is_break =
        |at: &usize| steps[*at].pieces.iter().any(|it| matches!(it, Piece::NextAttack(_) | Piece::NextWeapon(_)));
    (0..place).rfind(is_break).unwrap_or(0)..(place..steps.len()).find(is_break).unwrap_or(steps.len())
}

fn ends_clause(step: &Step) -> bool {
    step.is_stop || (step.goes_to.is_some() && step.pieces.is_empty())
}

fn words_of(step: &Step) -> impl Iterator<Item = &Word> {
    step.pieces.iter().filter(|piece| piece.fills() != Some(Part::Goal)).flat_map(Piece::words)
}

/// A word of a row of pairs.
struct Paired {
    word: Word,
    is_exact: bool,
}

impl Paired {
    fn includes(&self, word: &Word) -> bool {
        if self.is_exact { self.word == *word } else { self.word.is_like(word) }
    }
}

/// The words on the right of each row of `pairs` that has `word` on its left.
fn paired<'a>(word: &'a Word, rows: &'a [Row]) -> impl Iterator<Item = &'a Paired> {
    rows.iter().filter(|(left, _)| left.iter().any(|own| own.includes(word))).flat_map(|(_, right)| right)
}

type Row = (Vec<Paired>, Vec<Paired>);

/// A game's causes and its effects, which are read when a line first needs them.
fn rows_of(game: &Listing, lexicons: Lexicons) -> &'static [Vec<Row>; 2] {
    static ROWS: [OnceLock<[Vec<Row>; 2]>; GAMES.len()] = [const { OnceLock::new() }; GAMES.len()];
    let read = |pairs: WordPairs| {
        pairs.iter().map(|(left, right)| (named(left, lexicons).collect(), named(right, lexicons).collect())).collect()
    };
    let place = GAMES.iter().position(|it| it.dialect == game.dialect).expect("the game is listed");
    ROWS[place].get_or_init(|| [read(lexicons[0].causes), read(lexicons[0].effects)])
}

fn named(words: &str, lexicons: Lexicons) -> impl Iterator<Item = Paired> {
    words.split(';').map(str::trim).map(move |text| {
        let (is_exact, text) = (text.starts_with('='), text.trim_start_matches('='));
        let (part, text) = text.strip_prefix("vs ").map_or((Part::Attack, text), |text| (Part::Target, text));
        Paired { word: lexicons[part as usize].example(text), is_exact }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_word_that_is_paired_is_one_of_its_game() {
        let mut words = 0;
        for lexicons in GAMES.iter().filter_map(|game| game.tables()) {
            for (left, right) in lexicons[0].causes.iter().chain(lexicons[0].effects) {
                words += named(left, lexicons).chain(named(right, lexicons)).count();
            }
        }
        assert!(words > 20, "{words}");
    }
}
