//! Rolls of plain dice split by `;`, as in `d20+5; 2d6+3`, or set in a sentence, as in `I swing [[d20+5]] for [[d8]]`. Each
//! is made on its own, and nothing is added up.

use super::distinct::distinct;
use super::problem::Problem;
use crate::engine::{Question, Stop, Table};
use crate::exact::Budget;
use crate::line::{Cause, MAX_LINE_CHARS, PresetName, Refusal, label_of, lex, one_line, quote};
use crate::muster::can_be_typed;
use crate::read::{Library, Reader, Reading, RefusedLine, Sign, has_sign, holds_several, standing_alone};
use crate::report::number::{decimal, percent};
use crate::report::{Analysis, Figure, Heading, Line, Offer, Outcome, Step, Summary};

const MOST_ROLLS: usize = 10;

/// The rolls of `line`, if it has a `;` between them. One in a label is part of it, unless a later roll has a label too.
pub(super) fn split(line: &str) -> Option<Vec<&str>> {
    let last_label = line.rfind('#').unwrap_or(line.len());
    let count = line[..last_label].matches(';').count();
    let rolls = line.splitn(count + 1, ';').map(str::trim).filter(|roll| !roll.is_empty());
    Some(rolls.collect::<Vec<_>>())
        .filter(|rolls| count > 0 && !rolls.is_empty() && line.chars().count() <= MAX_LINE_CHARS)
}

/// `line` with the rolls of each preset that holds several in place of its name. `None` if it has no such preset.
pub(super) fn with_presets(line: &str, library: &Library) -> Option<String> {
    let rolls = split(line).unwrap_or_else(|| vec![line.trim()]);
    let held = |roll: &str| {
        library
            .line_of(&PresetName::new(roll).ok()?)
            .filter(|line| holds_several(line) && standing_alone(roll).is_none())
    };
    let last = rolls.len() - 1;
    let written = |(place, roll): (usize, &&str)| match held(roll) {
        Some(line) if place < last => without_label(line).to_owned(),
        line => line.unwrap_or(roll).to_owned(),
    };
    rolls
        .iter()
        .any(|roll| held(roll).is_some())
        .then(|| Vec::from_iter(rolls.iter().enumerate().map(written)).join("; "))
}

/// The rolls in the `[[ ]]` of a sentence, if `line` is one and has any.
pub(super) fn in_sentence(line: &str, reader: Reader) -> Option<Result<Problem, RefusedLine>> {
    let mut pieces = line.split("[[");
    let (mut words, mut rolls) = (vec![pieces.next()?], Vec::new());
    for piece in pieces {
        let Some((roll, after)) = piece.split_once("]]") else {
            let refusal =
                Cause::Unreadable.because("A `[[` has no `]]` after it.", "Close each roll, as in `[[d20+5]]`.");
            return Some(Err(RefusedLine::of(line, refusal)));
        };
        rolls.push(roll);
        words.push(after);
    }
    let is_only_a_roll = rolls.len() == 1 && words.iter().all(|words| words.trim().is_empty());
    if rolls.is_empty() || is_only_a_roll || line.chars().count() > MAX_LINE_CHARS {
        return None;
    }
    Some(joined(line, &rolls, words.into_iter().map(str::to_owned).collect(), reader))
}

/// Whether the last of them only asks about the others: `six saves on 4s; chance of failing 3`.
pub(super) fn ends_in_question(rolls: &[&str]) -> bool {
    let opens_with_chance = |roll: &&str| lex(roll).is_ok_and(|it| has_sign(&it.tokens, Sign::Chance).is_some());
    rolls.last().is_some_and(opens_with_chance) && !rolls.first().is_some_and(opens_with_chance)
}

/// The first of the `rolls` of `line`, made to stand for them all.
pub(super) fn together(line: &str, rolls: &[&str], reader: Reader) -> Result<Problem, RefusedLine> {
    if let [only] = rolls {
        return Problem::typed(only, reader);
    }
    joined(line, rolls, Vec::new(), reader)
}

/// `sentence` has the words before each roll and after the last, if they are in one.
fn joined(line: &str, rolls: &[&str], sentence: Vec<String>, reader: Reader) -> Result<Problem, RefusedLine> {
    if rolls.len() > MOST_ROLLS {
        return Err(Cause::PastLimit.because(format!("A line has at most {MOST_ROLLS} rolls."), "Use fewer.").into());
    }
    let mut read = Vec::new();
    for (number, roll) in (1..).zip(rolls) {
        // A fix for one roll would leave out the others.
        let alone = |refused| RefusedLine { fixes: Vec::new(), ..refused }.within(format!("Roll {number}"));
        read.push(Problem::single(roll, reader).map_err(alone)?);
    }
    if read.iter().any(|roll| roll.sides.is_attack || roll.is_several) && !sentence.is_empty() {
        let refusal =
            Cause::Impossible.because("Each `[[ ]]` holds one roll of plain dice.", "Roll the others by themselves.");
        return Err(RefusedLine::of(line, refusal));
    }
    if read.iter().any(|roll| roll.sides.is_attack) {
        let fix = "Put `then` between attacks, or set lines side by side with `compare`.";
        return Err(RefusedLine::of(line, Cause::Impossible.because("Only plain dice can be split by `;`.", fix)));
    }
    let headings: Vec<Heading> = read.iter().map(Problem::noted_heading).collect();
    let mut first = Problem::of(Reading::clone(&read[0].reading), reader.budget)?;
    let lines = headings.iter().map(|heading| without_label(&heading.line).to_owned());
    (first.heading, first.is_several) = (heading(line, &headings), true);
    if !sentence.is_empty() {
        let rest = lines.clone().zip(&sentence[1..]).map(|(roll, after)| format!("[[{roll}]]{after}"));
        let written = rest.fold(sentence[0].clone(), |line, more| line + &more);
        let line = one_line(if can_be_typed(&written) { &written } else { line });
        first.heading = Heading { line, label: None, alternatives: Vec::new(), ..first.heading };
    }
    first.question =
        Box::new(Several { rolls: lines.zip(read.into_iter().map(|roll| roll.question)).collect(), sentence });
    Ok(first)
}

fn without_label(line: &str) -> &str {
    line.split(" #").next().unwrap_or(line)
}

fn heading(typed: &str, headings: &[Heading]) -> Heading {
    let labels: Vec<&str> = headings.iter().filter_map(|heading| heading.label.as_deref()).collect();
    let label = label_of(&labels.join(", ").replace('#', ""));
    let joined =
        |lines: &[&str]| lines.join("; ") + &label.as_ref().map(|label| format!(" # {label}")).unwrap_or_default();
    let fits = |line: &String| line.chars().count() <= MAX_LINE_CHARS;

    let lines: Vec<&str> = headings.iter().map(|heading| without_label(&heading.line)).collect();
    let mut alternatives = Vec::new();
    for (place, heading) in headings.iter().enumerate() {
        for other in &heading.alternatives {
            let mut lines = lines.clone();
            lines[place] = without_label(&other.line);
            alternatives.extend(Some(joined(&lines)).filter(fits).map(|line| Offer { line, ..other.clone() }));
        }
    }
    let readings: Vec<String> =
        (1..).zip(headings).map(|(number, it)| format!("Roll {number}: {}", it.reading)).collect();
    Heading {
        line: Some(joined(&lines)).filter(fits).unwrap_or_else(|| one_line(typed)),
        summary: Summary::of_plain_dice(&readings.join(" ")).line(),
        reading: readings.join(" "),
        notes: distinct(headings.iter().flat_map(|heading| heading.notes.clone())),
        remarks: distinct(headings.iter().flat_map(|heading| heading.remarks.clone())),
        alternatives,
        label,
        ..Heading::default()
    }
}

/// Each roll with its canonical line.
struct Several {
    rolls: Vec<(String, Box<dyn Question>)>,
    sentence: Vec<String>,
}

impl Several {
    /// The sentence with each roll's `results` in its place.
    fn told(&self, results: &[String]) -> Option<Line> {
        let (opening, rest) = self.sentence.split_first()?;
        let pairs = results.iter().zip(rest);
        Some(pairs.fold(Line::new().typed(opening), |line, (result, after)| line.strong(result).typed(after)))
    }
}

impl Question for Several {
    /// Those of the first roll, with a summary of each of the others.
    fn odds(&self, budget: &Budget) -> Result<Analysis, Refusal> {
        let mut first = self.rolls[0].1.odds(budget)?;
        first.measure.name += " in roll 1";
        if let Some(goal) = &mut first.goal {
            goal.words += " in roll 1";
        }
        for (number, (line, question)) in (1..).zip(&self.rolls).skip(1) {
            let Analysis { measure, goal, .. } = budget.scratch(|| question.odds(budget))?;
            let (mean, (low, high)) = (measure.dist.mean(), measure.likely_range());
            let mut summary = format!("mean {} · likely {low} to {high}", decimal(&mean));
            first.figures.push(Figure::amount(format!("mean_{number}"), "", mean));
            if let Some(goal) = goal {
                summary = format!("{} {} · {summary}", percent(&measure.goal_chance()), goal.words);
                first.figures.push(Figure::chance(format!("goal_{number}"), "", measure.goal_chance()));
            }
            first.details.push(format!("Roll {number}, {}: {summary}", quote(line)));
        }
        Ok(first)
    }

    fn roll(&self, table: &mut Table, budget: &Budget) -> Result<Outcome, Stop> {
        let (mut steps, mut words, mut first_result) = (Vec::new(), Vec::new(), None);
        for (number, (_, question)) in (1..).zip(&self.rolls) {
            let outcome = question.roll(table, budget)?;
            first_result.get_or_insert(outcome.result);
            steps.extend(
                table.steps.drain(..).map(|step| Step { title: format!("Roll {number}, {}", step.title), ..step }),
            );
            words.push(match outcome.goal_met {
                Some(is_met) => format!("{} (goal {})", outcome.words, if is_met { "met" } else { "missed" }),
                None => outcome.words,
            });
        }
        table.steps = steps;
        Ok(Outcome {
            result: first_result.unwrap_or_default(),
            sentence: self.told(&words),
            words: words.join("; "),
            ..Outcome::default()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::testing::Scripted;
    use crate::service::{odds, roll};

    #[test]
    fn each_roll_has_its_own_result_and_odds() {
        let (presets, budget) = (Library::default(), Budget::request());
        let rolled = roll("d20+5 dc 15 # hit; 2d6+3 # damage", &presets, &mut Scripted(&[12, 1, 4]), &budget).unwrap();
        assert_eq!((rolled.outcome.words.as_str(), rolled.steps.len()), ("17 (goal met); 8", 2));
        assert_eq!((rolled.heading.line.as_str(), rolled.luck.is_none()), ("d20+5 for 15+; 2d6+3 # hit, damage", true));

        let answer = serde_json::to_value(odds("d4; 2d6 need 7;", &presets, &budget).unwrap()).unwrap();
        assert_eq!([&answer["mean"], &answer["figures"]["mean_2"], &answer["figures"]["goal_2"]], ["5/2", "7", "7/12"]);
        assert_eq!(odds("d4 # this; that", &presets, &budget).unwrap().heading.label.unwrap(), "this; that");
        assert!(odds("d4; xwing 3 dice", &presets, &budget).is_err());
    }
}
