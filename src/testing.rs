//! One-line checks for the games' tests.

use crate::engine::{Description, IdleWord, Interpretation, Suspects, Table};
use crate::exact::testing::{Scripted, every_roll_up_to};
use crate::exact::{Budget, Dist, Fraction};
use crate::line::Refusal;
use crate::muster::{Choosing, muster};
use crate::read::{Library, Reader};
use crate::report::{Analysis, Choice, Heading, Odds, Roll, Style};

pub fn try_read(line: &str) -> Result<(String, Interpretation), Refusal> {
    let budget = Budget::request();
    let reading = Reader { library: &Library::default(), budget: &budget }.exact(line)?;
    let interpretation = muster(&reading.query, &[], Choosing::Best, &budget)?.read(Suspects::All, &budget)?;
    Ok((reading.game().prefix(reading.query.edition) + &interpretation.spelled, interpretation))
}

/// Reads `line`, and checks that its canonical spelling is read in the same way.
pub fn read(line: &str) -> (Heading, Interpretation) {
    let (canonical, interpretation) = try_read(line).unwrap_or_else(|refusal| panic!("{line}: {refusal}"));
    let (again, reread) = try_read(&canonical).unwrap_or_else(|refusal| panic!("{canonical}: {refusal}"));
    assert_eq!((&again, &reread.description.reading), (&canonical, &interpretation.description.reading), "{line}");
    let Description { notes, remarks, .. } = &interpretation.description;
    let heading = Heading {
        line: canonical,
        reading: interpretation.description.reading.clone(),
        notes: [notes.clone(), remarks.clone(), IdleWord::notes(&interpretation.idle_words)].concat(),
        ..Heading::default()
    };
    (heading, interpretation)
}

pub fn odds(line: &str) -> Odds {
    let (heading, interpretation) = read(line);
    let analysis = interpretation.question.odds(&Budget::request());
    Odds {
        switches: Vec::new(),
        sides: crate::report::Sides::default(),
        heading,
        analysis: analysis.unwrap_or_else(|refusal| panic!("{line}: {refusal}")),
        points: interpretation.description.points,
    }
}

pub fn mean(line: &str) -> String {
    odds(line).mean().expect("the outcomes are numbers").to_string()
}

pub fn goal(line: &str) -> String {
    odds(line).goal().expect("the line has a goal").to_string()
}

pub fn figure(line: &str, key: &str) -> String {
    let found = odds(line).figures().into_iter().find(|figure| figure.key == key);
    found.unwrap_or_else(|| panic!("{line} has no figure {key}")).value.to_string()
}

/// Why `line` is refused, after the part of it that the refusal points at.
pub fn refusal(line: &str) -> String {
    let answer = try_read(line).and_then(|(_, interpretation)| interpretation.question.odds(&Budget::request()));
    let Err(refusal) = answer else { panic!("{line} was answered") };
    let span = refusal.span.unwrap_or_default();
    let place: String = line.chars().take(span.end).skip(span.start).collect();
    format!("[{place}] {refusal}")
}

/// The result and steps of rolling `line` when the dice fall as `faces` say.
pub fn rolled(line: &str, faces: &[u32]) -> String {
    let (heading, interpretation) = read(line);
    let mut dice = Scripted(faces);
    let mut table = Table::with_best_play(&mut dice);
    let outcome = interpretation.question.roll(&mut table, &Budget::request()).unwrap();
    let steps = table.steps;
    assert!(dice.0.is_empty(), "{line} left the faces {:?} unrolled", dice.0);
    let shown = steps.len();
    let text = Roll { heading, steps, outcome, luck: None, typed_dice: Vec::new(), next: None, is_plain: false }
        .text_within(Style::Plain, usize::MAX);
    let text = text.render(Style::Plain);
    // The line after the result says what was computed.
    text.lines().take(1).chain(text.lines().skip(2).take(shown)).collect::<Vec<_>>().join("\n")
}

/// The measure together with whether the goal is met.
pub fn joint(Analysis { measure, .. }: &Analysis) -> Dist<(i64, bool)> {
    measure.joint()
}

/// Feeds the roller every sequence of faces and requires exactly the distribution of the odds.
/// Says `false`, having checked nothing, if there are more than `most` sequences.
#[must_use]
pub fn rolls_match_odds(line: &str, most: usize) -> bool {
    let question = read(line).1.question;
    let rolled = every_roll_up_to(most, |dice| {
        let outcome = question.roll(&mut Table::with_best_play(dice), &Budget::request()).unwrap();
        (outcome.result, outcome.goal_met == Some(true))
    });
    rolled.inspect(|rolled| assert_eq!(*rolled, joint(&odds(line).analysis), "{line}")).is_some()
}

/// The next choice's moves with their values, best first.
pub fn moves(line: &str) -> Vec<String> {
    let moves = odds(line).analysis.choice.into_iter().flat_map(|choice| choice.moves);
    moves.map(|each| format!("{}: {}", each.words, each.value.unwrap())).collect()
}

/// A player who makes the moves at these places in turn, and then waits.
pub fn picking(places: &[usize]) -> impl FnMut(&Choice) -> Option<usize> {
    let mut places = places.iter().copied();
    move |_| places.next()
}

/// For the brute-force twins: the mean of `value` over every sequence in which `dice` dice with these `sides` can fall.
pub fn over_every_fall<S: Copy>(dice: usize, sides: &[S], value: &mut dyn FnMut(&[S]) -> Fraction) -> Fraction {
    if dice == 0 {
        return value(&[]);
    }
    let each =
        sides.iter().map(|&first| over_every_fall(dice - 1, sides, &mut |rest| value(&[&[first], rest].concat())));
    each.sum::<Fraction>() / whole(sides.len() as i64)
}

pub fn whole(number: i64) -> Fraction {
    Fraction::from_integer(number.into())
}
