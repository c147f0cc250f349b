//! One set of checks for every game, on lines made from its own words. A game gets them by being listed.

use std::collections::BTreeSet;
use std::ops::Range;

use num_bigint::BigUint;
use num_traits::Zero;

use super::lines::{Lines, MOST_FALLS};
use crate::engine::{Listing, Table};
use crate::exact::testing::{Seeded, every_roll_up_to};
use crate::exact::{Budget, Dist, Fraction};
use crate::games::GAMES;
use crate::report::{Choice, Odds, Side};
use crate::testing::{joint, odds, read, try_read};

const LINES: usize = 80;
const SMALL_LINES: usize = 30;

/// All of an answer that is not wording. A card that does nothing may have a figure of zero.
type Numbers = (Dist<(i64, bool)>, Vec<(String, Fraction)>);

fn numbers(odds: &Odds) -> Numbers {
    (
        joint(&odds.analysis),
        odds.analysis
            .figures
            .iter()
            .filter(|it| !it.value.is_zero())
            .map(|it| (it.key.to_string(), it.value.clone()))
            .collect(),
    )
}

fn lines_of(game: &'static Listing) -> BTreeSet<String> {
    let mut lines = Lines::of(game);
    (0..LINES).map(|_| lines.any()).collect()
}

#[test]
fn the_distribution_sums_to_one_and_the_canonical_line_reads_back_to_it() {
    for line in GAMES.into_iter().flat_map(lines_of) {
        let answer = odds(&line);
        let dist = &answer.analysis.measure.dist;
        assert_eq!(&dist.iter().map(|(_, weight)| weight).sum::<BigUint>(), dist.denominator(), "{line}");
        assert_eq!(numbers(&odds(&answer.heading.line)), numbers(&answer), "{line}");
    }
}

/// `line` less one word, and less a `vs` that is left with nothing.
fn without(line: &str, word: Range<usize>) -> String {
    let (before, after) = (&line[..word.start], &line[word.end..]);
    match before.strip_suffix(" vs ") {
        Some(attacks) if after.is_empty() || after.starts_with(" for ") => format!("{attacks}{after}"),
        _ => format!("{before},{after}"),
    }
}

#[test]
fn a_word_noted_as_having_no_effect_has_none() {
    // Plain dice have no words to spare.
    for game in GAMES.into_iter().filter(|game| !game.dialect.names.is_empty()) {
        let mut noted = 0;
        for line in lines_of(game) {
            let answer = odds(&line);
            let canonical = &answer.heading.line;
            let (measure, figures) = numbers(&answer);
            for word in read(&line).1.idle_words {
                let remove = |(at, _)| without(canonical, at..at + word.spelled.len());
                // HeroScape gives a target with no dice the attacker's Defence, which makes another line of it.
                let sides =
                    |line: &str| line.split(" vs ").map(|side| side.matches("defence").count()).collect::<Vec<_>>();
                let keeps_sides = |line: &String| try_read(line).is_ok_and(|(again, _)| sides(&again) == sides(line));
                let mut shorter = canonical.match_indices(&word.spelled).map(remove).filter(keeps_sides).peekable();
                if shorter.peek().is_none() && game.topic == "heroscape" {
                    continue;
                }
                let is_same = |shorter: String| numbers(&odds(&shorter)) == (measure.clone(), figures.clone());
                assert!(shorter.any(is_same), "`{}` has an effect in {canonical}", word.spelled);
                noted += 1;
            }
        }
        assert!(noted >= 5, "{} had only {noted} idle words", game.topic);
    }
}

/// The results of every sequence of faces. With a `first` move a player is at the table, and after that move does as
/// advised.
fn every_result(line: &str, first: Option<usize>) -> Option<Dist<(i64, bool)>> {
    let question = read(line).1.question;
    every_roll_up_to(2 * MOST_FALLS, |dice| {
        let mut place = first;
        let mut player = |_: &Choice| Some(place.take().unwrap_or(0));
        let mut table = if first.is_some() { Table::live(dice, &mut player) } else { Table::with_best_play(dice) };
        let outcome = question.roll(&mut table, &Budget::request()).unwrap();
        (outcome.result, outcome.goal_met == Some(true))
    })
}

/// Says `false`, having checked nothing, if the line is too large after all.
fn rolls_and_advice_give_the_odds(line: &str) -> bool {
    let Some(rolled) = every_result(line, None) else { return false };
    let answer = odds(line);
    assert_eq!(rolled, joint(&answer.analysis), "{line}");
    assert_eq!(every_result(line, Some(0)), Some(rolled), "{line}");

    let Some(choice) = answer.analysis.choice.as_ref() else { return true };
    assert_eq!(choice.moves[0].value, Some(answer.score()), "{line}");
    let last = choice.moves.len() - 1;
    if let Some(results) = every_result(line, Some(last)).filter(|_| choice.side == Side::Attacker) {
        let value = results.mean_of(|&(result, is_met)| if answer.goal().is_some() { is_met.into() } else { result });
        assert_eq!(Some(value), choice.moves[last].value, "{line}");
    }
    true
}

#[test]
fn every_sequence_of_faces_gives_the_odds_and_following_the_advice_gives_its_value() {
    std::thread::scope(|scope| {
        for game in GAMES {
            scope.spawn(move || {
                let (mut lines, mut seen) = (Lines::of(game), BTreeSet::new());
                let tries = (0..20 * SMALL_LINES).map(|_| lines.small());
                let checked =
                    tries.filter(|line| seen.insert(read(line).0.line) && rolls_and_advice_give_the_odds(line));
                assert_eq!(checked.take(SMALL_LINES).count(), SMALL_LINES, "{}", game.topic);
            });
        }
    });
}

/// Best play ends after each number of steps in turn, with or without players at the table.
#[test]
fn a_roll_is_finished_wherever_best_play_ends() {
    for game in GAMES {
        let mut lines = Lines::of(game);
        for (seed, line) in (0..40).map(|seed| (seed, lines.any())) {
            let question = read(&line).1.question;
            let mut dice = Seeded::new(seed);
            let mut player = |choice: &Choice| Some(seed as usize % choice.moves.len());
            let is_live = seed % 2 == 1;
            let mut table = match is_live {
                true => Table::live(&mut dice, &mut player).with_defender(),
                false => Table::with_best_play(&mut dice),
            };
            table.best_play_lasts = Some(seed as u32 / 2 % 4);
            let outcome = question.roll(&mut table, &Budget::request());
            assert!(outcome.is_ok(), "{line}");
        }
    }
}
