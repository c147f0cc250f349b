//! Rolls of plain dice split by `;`, as in `d20+5; 2d6+3`. Each is made on its own, and nothing is added up.

use super::distinct::distinct;
use super::problem::Problem;
use crate::engine::{Question, Stop, Table};
use crate::exact::Budget;
use crate::line::{Cause, MAX_LINE_CHARS, Refusal, label_of, lex, one_line, quote};
use crate::read::{Reader, Reading, RefusedLine, Sign, has_sign};
use crate::report::number::{decimal, percent};
use crate::report::{Analysis, Figure, Heading, Offer, Outcome, Step, Summary};

const MOST_ROLLS: usize = 10;

/// The rolls of `line`, if it has a `;` between them. One in a label is part of it, unless a later roll has a label too.
pub(super) fn split(line: &str) -> Option<Vec<&str>> {
    let last_label = line.rfind('#').unwrap_or(line.len());
    let count = line[..last_label].matches(';').count();
    let rolls = line.splitn(count + 1, ';').map(str::trim).filter(|roll| !roll.is_empty());
    Some(rolls.collect::<Vec<_>>())
        .filter(|rolls| count > 0 && !rolls.is_empty() && line.chars().count() <= MAX_LINE_CHARS)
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
    if rolls.len() > MOST_ROLLS {
        return Err(Cause::PastLimit.because(format!("A line has at most {MOST_ROLLS} rolls."), "Use fewer.").into());
    }
    let mut read = Vec::new();
    for (number, roll) in (1..).zip(rolls) {
        // A fix for one roll would leave out the others.
        let alone = |refused| RefusedLine { fixes: Vec::new(), ..refused }.within(format!("Roll {number}"));
        read.push(Problem::single(roll, reader).map_err(alone)?);
    }
    if read.iter().any(|roll| roll.sides.is_attack) {
        let fix = "Put `then` between attacks, or set lines side by side with `compare`.";
        return Err(RefusedLine::of(line, Cause::Impossible.because("Only plain dice can be split by `;`.", fix)));
    }
    let headings: Vec<Heading> = read.iter().map(Problem::noted_heading).collect();
    let mut first = Problem::of(Reading::clone(&read[0].reading), reader.budget)?;
    let lines = headings.iter().map(|heading| without_label(&heading.line).to_owned());
    first.question = Box::new(Several { rolls: lines.zip(read.into_iter().map(|roll| roll.question)).collect() });
    (first.heading, first.is_several) = (heading(line, &headings), true);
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
        Ok(Outcome { result: first_result.unwrap_or_default(), words: words.join("; "), ..Outcome::default() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::testing::Scripted;
    use crate::read::Library;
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
