//! Lines with ranges, answered a cell at a time under one budget.

use std::collections::HashMap;

use super::distinct::distinct;
use super::problem::{Problem, rankable};
use crate::engine::{IdleWord, Suspects};
use crate::exact::{Budget, MILLISECOND, cost};
use crate::line::{Cause, Range, Refusal, printable};
use crate::read::RefusedLine;
use crate::report::{Axis, Cell, Grid, Heading, Odds, Play, RankBy, Ranking, Side, Subject};

const MOST_CELLS: usize = 1_000;
/// Writing a cell out, and scoring its answer.
const CELL_WORK: u64 = MILLISECOND / 4;

impl Problem {
    /// In the order in which they are written.
    fn ranges(&self) -> Vec<&Range> {
        let mut ranges: Vec<&Range> = self.reading.query.ranges.iter().map(|range| &**range).collect();
        ranges.sort_by_key(|range| range.span.start);
        ranges
    }

    /// The same query at the given place on each axis of a table.
    fn in_cell(&self, places: &[usize], suspects: &[IdleWord], budget: &Budget) -> Result<Self, Refusal> {
        let mut cell = vec![0; self.reading.query.ranges.len()];
        self.ranges().iter().zip(places).for_each(|(range, place)| cell[range.axis] = *place);
        Self::at(&self.reading, &cell, Suspects::Only(suspects), budget)
    }

    fn has_ranged_goal(&self) -> bool {
        self.ranges().iter().any(|range| self.lineup.stands_after(range.span)[1])
    }

    fn axes(&self) -> Vec<Axis> {
        let axis = |range: &Range| {
            let side = match self.lineup.stands_after(range.span) {
                [_, true] => None,
                [is_targets, _] => {
                    self.lineup.target.as_ref().map(|_| if is_targets { Side::Defender } else { Side::Attacker })
                }
            };
            let bare_number = side.zip(self.game.bare_numbers).map(|(side, stats)| stats[side as usize]);
            Axis { title: self.title(range), values: range.values.clone(), side, bare_number }
        };
        self.ranges().into_iter().map(axis).collect()
    }

    /// A range as it was typed, with the word that says what it is: `T3..12`, `def 10..18`, `2..8 attack`.
    fn title(&self, Range { span, values, .. }: &Range) -> String {
        let others = self.reading.query.ranges.iter().filter(|other| other.span != *span);
        let piece = |from: usize, to: usize| -> String {
            let chars = self.reading.typed.chars().map(printable).enumerate().take(to).skip(from);
            let shown = chars.filter_map(|(at, c)| {
                match others.clone().find(|other| (other.span.start..other.span.end).contains(&at)) {
                    Some(other) => (at == other.span.start).then_some('n'),
                    None => Some(c),
                }
            });
            shown.collect()
        };
        let typed = piece(span.start, span.end);
        if !typed.contains(['.', '…']) {
            return format!("{typed} at {}..{}", values[0], values[values.len() - 1]);
        }
        let (before, after) = (piece(0, span.start), piece(span.end, usize::MAX));
        let (mut before, mut after) = (before.rsplit([' ', ',']), after.split([' ', ',', '#']));
        let (prefix, suffix) = (before.next().unwrap_or(""), after.next().unwrap_or(""));
        let word = format!("{prefix}{typed}{suffix}");
        // The canonical line says on which side a separate name stands.
        let (canonical, number) =
            (format!("{} ", self.heading.line.to_lowercase()), format!("{prefix}{}{suffix}", values[0]));
        let name =
            |word: Option<&str>| word.map(str::to_lowercase).filter(|word| word.starts_with(char::is_alphabetic));
        let (previous, next) = (name(before.next()), name(after.next()));
        let has = |words: String| canonical.contains(&words);
        match (previous, next) {
            _ if word.contains(char::is_alphabetic) => word,
            (_, Some(next)) if !["vs", "for", "then"].contains(&&*next) && has(format!(" {number} {next}")) => {
                format!("{word} {next}")
            }
            (Some(previous), _) if !canonical.starts_with(&format!("{previous} ")) => format!("{previous} {word}"),
            (_, Some(next)) => format!("{word} {next}"),
            _ => word,
        }
    }
}

/// `lines` has at least one with ranges; any other that has them must have the same.
pub(super) fn answer(lines: &[Problem], by: Option<RankBy>, budget: &Budget) -> Result<Grid, RefusedLine> {
    let reject = |place: usize, refusal| match lines.len() {
        1 => lines[0].reading.refuse(refusal),
        _ => lines[place].reading.refuse(refusal).in_line(place),
    };
    let values = |line: &Problem| Vec::from_iter(line.ranges().into_iter().map(|range| range.values.clone()));
    let mut ranged = lines.iter().enumerate().filter(|(_, line)| line.has_ranges());
    let (lead_place, lead) = ranged.next().expect("a table has a range");
    if let Some((place, line)) = ranged.find(|(_, line)| values(line) != values(lead)) {
        let problem = format!("Its ranges differ from those of line {}.", Ranking::letter(lead_place));
        let fix = "Give every line the same ranges in the same order, or none.";
        return Err(reject(place, Cause::Impossible.at(line.ranges()[0].span, problem, fix)));
    }
    let axes = lead.axes();
    let (width, count) =
        (axes.get(1).map_or(1, |axis| axis.values.len()), axes.iter().map(|axis| axis.values.len()).product());
    if count > MOST_CELLS {
        let fix = format!("Shorten the ranges to at most {MOST_CELLS} cells.");
        return Err(reject(lead_place, Cause::PastLimit.because(format!("The table would have {count} cells."), fix)));
    }
    let shrink = |mut refusal: Refusal| {
        if refusal.cause == Cause::OverBudget {
            refusal.fix = format!("Shorten the ranges. {}", refusal.fix);
        }
        refusal
    };
    budget.spend(count * lines.len(), CELL_WORK).map_err(|exhausted| reject(lead_place, shrink(exhausted.into())))?;

    let mut known = HashMap::<String, Odds>::new();
    // A word is noted only if it is idle in every cell.
    let mut idle: Vec<Vec<IdleWord>> = lines.iter().map(|line| line.idle_words.clone()).collect();
    let (mut cells, mut first) = (Vec::new(), None);
    for cell in 0..count {
        budget.report_progress(cell, count);
        let places = [cell / width, cell % width];
        let at: Vec<i64> = axes.iter().zip(places).map(|(axis, place)| axis.values[place]).collect();
        let answers = lines.iter().enumerate().map(|(place, line)| {
            let odds = line.in_cell(&places, &idle[place], budget).and_then(|mut problem| {
                idle[place] = std::mem::take(&mut problem.idle_words);
                shared_odds(problem, &mut known, budget)
            });
            let odds = odds.and_then(|odds| rankable(odds, by));
            odds.map(|odds| (line.reading.typed.clone(), odds)).map_err(|mut refusal| {
                let numbers: Vec<String> = at.iter().map(i64::to_string).collect();
                refusal.problem = format!("At {}: {}", numbers.join(" and "), refusal.problem);
                reject(place, shrink(refusal))
            })
        });
        let answers: Vec<(String, Odds)> = answers.collect::<Result<_, _>>()?;
        cells.push(match &answers[..] {
            [(_, only)] => Cell { at, values: vec![only.score()], is_lowest_best: false, play: play(only) },
            _ => {
                let Ranking { entrants, is_lowest_best, .. } = Ranking::new(answers.clone(), by);
                Cell {
                    at,
                    values: entrants.into_iter().map(|entrant| entrant.score).collect(),
                    is_lowest_best,
                    play: Play::default(),
                }
            }
        });
        first.get_or_insert(answers);
    }

    let mut first = first.unwrap_or_default();
    for ((_, odds), idle) in first.iter_mut().zip(&idle) {
        odds.heading.notes.extend(IdleWord::notes(idle));
    }
    let (subject, measure, holds_chances) = match first {
        mut answers if answers.len() == 1 => {
            let odds = answers.remove(0).1;
            let notes = distinct(lead.heading.notes.iter().chain(&odds.heading.notes).cloned());
            let (measure, holds_chances) = match odds.chance_words() {
                // The words of a goal that has a range in it are those of the first cell only.
                Some(_) if lead.has_ranged_goal() => ("chance of the goal".to_owned(), true),
                Some(words) => (format!("chance {words}"), true),
                None => (format!("mean {}", odds.analysis.measure.name), false),
            };
            (Subject::One(Heading { line: lead.reading.line(), notes, ..odds.heading }), measure, holds_chances)
        }
        answers => {
            let ranking = Ranking::new(answers, by);
            let (measure, holds_chances) = (ranking.basis_words(), ranking.ranks_chances());
            (Subject::Several(ranking), measure, holds_chances)
        }
    };
    Ok(Grid { subject, measure, holds_chances, axes, cells, plays: Vec::new() })
}

fn play(Odds { analysis, .. }: &Odds) -> Play {
    let first_move = analysis.choice.as_ref().map(|choice| match choice.side {
        Side::Attacker => choice.moves[0].words.clone(),
        Side::Defender => format!("defender: {}", choice.moves[0].words),
    });
    Play { first_move, plan: analysis.plan.clone() }
}

/// Cells share an answer where they read alike, or differ only in a goal that cannot change the play.
fn shared_odds(problem: Problem, known: &mut HashMap<String, Odds>, budget: &Budget) -> Result<Odds, Refusal> {
    let (key, goal) = match &problem.passive_goal {
        Some((without_goal, goal)) if problem.has_ranged_goal() => (without_goal.clone(), Some(*goal)),
        _ if !problem.has_ranges() => (problem.heading.line.clone(), None),
        _ => return budget.scratch(|| problem.odds(budget)),
    };
    let Some(odds) = known.get(&key) else {
        let odds = problem.odds(budget)?;
        odds.analysis.measure.dist.claim(budget)?;
        return Ok(known.entry(key).or_insert(odds).clone());
    };
    let dist = &odds.analysis.measure.dist;
    budget.spend(3 * dist.len(), cost::add(dist.bits()) + 30)?;
    Ok(goal.map_or_else(|| odds.clone(), |goal| odds.with_goal(goal)))
}

#[cfg(test)]
mod tests;
