//! The answer to lines with ranges: a value for each choice of their numbers.

use num_traits::{Signed, Zero};

use super::choice::Side;
use super::heading::{Heading, Length};
use super::number::{brief, capitalised, decimal, percent};
use super::ranking::Ranking;
use super::text::{Line, Style, Text};
use crate::exact::Fraction;

/// A brief answer has its cells only if they come to no more than this.
const BRIEF_CHARS: usize = 300;
/// With more different plays than this, only their first moves are told apart.
const MOST_PLANS: usize = 8;
/// Each play has a letter.
const MOST_PLAYS: usize = 26;
/// Stands before what was computed.
const FIRST_CELL: &str = "First cell · ";

#[derive(Debug, Clone)]
pub struct Axis {
    /// The words around the range: "def 10..18".
    pub title: String,
    pub values: Vec<i64>,
    /// Whose number it is, in a line with two sides.
    pub side: Option<Side>,
    /// What that side's number means if no word names it.
    pub bare_number: Option<&'static str>,
}

impl Axis {
    /// The title as a datasheet would have it: "Target: DEF 10..18".
    pub fn name(&self) -> String {
        let is_stat = |word: &str| {
            word.starts_with(char::is_alphabetic)
                && word.split(|c: char| !c.is_alphabetic()).all(|letters| letters.len() <= 3)
                && !["red", "die", "hit", "for", "at"].contains(&word)
        };
        let words = self.title.split(' ').filter(|&word| word != "vs");
        let words: Vec<String> =
            words.map(|word| if is_stat(word) { word.to_uppercase() } else { word.to_owned() }).collect();
        let owner = match self.side {
            Some(Side::Attacker) => "Attacker: ",
            Some(Side::Defender) => "Target: ",
            None => "",
        };
        let words = words.join(" ");
        match self.bare_number {
            Some(stat) if !words.contains(char::is_alphabetic) => format!("{owner}{stat} {words}"),
            _ => format!("{owner}{words}"),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Cell {
    /// A number from each axis.
    pub at: Vec<i64>,
    /// One for each line.
    pub values: Vec<Fraction>,
    pub is_lowest_best: bool,
    /// For a single line.
    pub play: Play,
}

/// How a line is best begun.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Play {
    /// `None` if dice are rolled before any choice.
    pub first_move: Option<String>,
    pub plan: Vec<String>,
}

impl Play {
    pub fn words(&self) -> String {
        let parts: Vec<&str> = self.first_move.iter().chain(&self.plan).map(String::as_str).collect();
        if parts.is_empty() { "No choice comes before the dice".to_owned() } else { capitalised(&parts.join("; ")) }
    }
}

#[derive(Debug, Clone)]
pub enum Subject {
    /// Its reading is that of the first cell.
    One(Heading),
    /// As they stand in the first cell.
    Several(Ranking),
}

#[derive(Debug, Clone)]
pub struct Grid {
    pub subject: Subject,
    /// What the values are: "chance of the goal".
    pub measure: String,
    pub holds_chances: bool,
    /// One or two, in the order written.
    pub axes: Vec<Axis>,
    /// The last axis varies fastest.
    pub cells: Vec<Cell>,
    /// In a map of advice, the different plays, each of which has a letter. Otherwise empty.
    pub plays: Vec<Play>,
}

/// The cells as they are shown.
pub struct ShownCells<'a> {
    pub down: &'a Axis,
    pub across: Option<&'a Axis>,
    pub rows: Vec<Vec<&'a Cell>>,
}

impl Cell {
    pub fn best(&self) -> &Fraction {
        let best = if self.is_lowest_best { self.values.iter().min() } else { self.values.iter().max() };
        best.expect("a cell has a value")
    }

    /// How far the best line is ahead of the next; zero where they tie.
    pub fn margin(&self) -> Fraction {
        let best = self.best();
        let mut gaps: Vec<Fraction> = self.values.iter().map(|value| (value - best).abs()).collect();
        gaps.sort();
        gaps.into_iter().nth(1).unwrap_or_default()
    }

    /// The places of the lines that have the best value.
    pub fn winners(&self) -> Vec<usize> {
        let best = self.best();
        (0..self.values.len()).filter(|&line| self.values[line] == *best).collect()
    }

    /// "B", "A/C", or "=" where more than two tie; empty for a single line.
    pub fn verdict(&self) -> String {
        match self.winners()[..] {
            _ if self.values.len() == 1 => String::new(),
            [only] => Ranking::letter(only).into(),
            [first, second] => format!("{}/{}", Ranking::letter(first), Ranking::letter(second)),
            _ => "=".to_owned(),
        }
    }
}

impl Grid {
    /// The same as a map of the best play in each cell.
    pub fn with_plays(mut self) -> Self {
        self.plays = self.different_plays();
        if self.plays.len() > MOST_PLANS {
            self.cells.iter_mut().for_each(|cell| cell.play.plan.truncate(usize::from(cell.play.first_move.is_none())));
            self.plays = self.different_plays();
        }
        self.plays.truncate(MOST_PLAYS);
        self
    }

    fn different_plays(&self) -> Vec<Play> {
        let mut plays = Vec::new();
        for cell in &self.cells {
            if !plays.contains(&cell.play) {
                plays.push(cell.play.clone());
            }
        }
        plays
    }

    /// The place of a cell's play, in a map of advice.
    pub fn play_of(&self, cell: &Cell) -> Option<usize> {
        self.plays.iter().position(|play| *play == cell.play)
    }

    /// The letter of a cell's play.
    pub fn play_letter(&self, cell: &Cell) -> String {
        self.play_of(cell).map_or('?', Ranking::letter).into()
    }

    /// A phone has more room downward, so the longer axis goes there.
    pub fn sheet(&self) -> ShownCells<'_> {
        let [first, second] = &self.axes[..] else {
            return ShownCells {
                down: &self.axes[0],
                across: None,
                rows: self.cells.iter().map(|cell| vec![cell]).collect(),
            };
        };
        let width = second.values.len();
        if width <= first.values.len() {
            return ShownCells {
                down: first,
                across: Some(second),
                rows: self.cells.chunks(width).map(|row| row.iter().collect()).collect(),
            };
        }
        let rows = (0..width).map(|column| self.cells[column..].iter().step_by(width).collect());
        ShownCells { down: second, across: Some(first), rows: rows.collect() }
    }

    /// In two or three digits, and without the percent sign.
    pub fn brief(&self, value: &Fraction) -> String {
        brief(value, self.holds_chances)
    }

    /// The cell's winner with its margin: "B +1.2". Empty for a single line.
    pub fn lead(&self, cell: &Cell) -> String {
        match cell.margin() {
            margin if margin.is_zero() => cell.verdict(),
            margin => format!("{} +{}", cell.verdict(), self.brief(&margin)).replace("+<", "<"),
        }
    }

    pub fn shown(&self, value: &Fraction) -> String {
        if self.holds_chances { percent(value) } else { decimal(value) }
    }

    pub fn title(&self) -> String {
        match &self.subject {
            Subject::One(_) if !self.plays.is_empty() => format!("Best first move, with the {}", self.measure),
            Subject::One(_) => capitalised(&self.measure),
            Subject::Several(ranking) => format!("Best line {}", ranking.criterion()),
        }
    }

    /// "from 2.8% to 97.2%".
    pub fn extent(&self) -> String {
        let values = || self.cells.iter().map(Cell::best);
        let [low, high] =
            [values().min(), values().max()].map(|value| value.map(|value| self.shown(value)).unwrap_or_default());
        format!("from {low} to {high}")
    }

    /// How many cells the line at `place` wins or shares.
    pub fn wins(&self, place: usize) -> usize {
        self.cells.iter().filter(|cell| cell.values[place] == *cell.best()).count()
    }

    fn block(&self) -> String {
        let sheet = self.sheet();
        let header = sheet
            .across
            .map(|axis| std::iter::once(String::new()).chain(axis.values.iter().map(i64::to_string)).collect());
        let body = sheet.down.values.iter().zip(&sheet.rows).map(|(number, row)| {
            let cells = row.iter().flat_map(|cell| match (&self.subject, sheet.across) {
                (Subject::One(_), _) if !self.plays.is_empty() => vec![self.play_letter(cell)],
                (Subject::One(_), _) => vec![self.brief(cell.best())],
                (Subject::Several(_), None) => vec![self.lead(cell), format!("({})", self.brief(cell.best()))],
                (Subject::Several(_), Some(_)) => vec![self.lead(cell).replace(' ', "")],
            });
            std::iter::once(format!("{number}:")).chain(cells).collect()
        });
        let rows: Vec<Vec<String>> = header.into_iter().chain(body).collect();
        let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
        let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
        let line = |row: &Vec<String>| {
            row.iter().zip(&widths).map(|(text, &width)| format!("{text:>width$}")).collect::<Vec<_>>().join(" ")
        };
        rows.iter().map(line).collect::<Vec<_>>().join("\n")
    }

    /// With every cell, if that fits in `most` characters of `style`.
    pub fn text_within(&self, style: Style, most: usize) -> Text {
        let full = self.text(Line::block(self.block()), Length::Full);
        let essentials: Text = full.clone().essentials();
        if essentials.fits(style, most.saturating_sub(100)) {
            full
        } else {
            self.text("The chart and the CSV hold every cell.".into(), Length::Full)
        }
    }

    /// With its cells only if they are few.
    pub fn brief_text(&self) -> Text {
        let block = Some(self.block()).filter(|block| block.len() <= BRIEF_CHARS);
        self.text(block.map_or("The chart has every cell.".into(), Line::block), Length::Brief)
    }

    fn text(&self, cells: Line, length: Length) -> Text {
        let headline = Line::new().strong(self.title()).prose(format!(", {}", self.extent()));
        let sheet = self.sheet();
        let mut axes = Line::from("Down: ").code(&sheet.down.title);
        if let Some(across) = sheet.across {
            axes = axes.prose(" · across: ").code(&across.title);
        }
        let axes = axes.prose(if self.holds_chances { " · in %" } else { "" }).essential();
        match &self.subject {
            Subject::One(heading) => {
                let mut text = Text::default();
                text.extend(heading.label_line());
                text.extend([
                    headline.essential(),
                    Line::from(FIRST_CELL).then(heading.computed_line()).small().essential(),
                ]);
                let plays = self.plays.iter().enumerate();
                text.extend(
                    plays.map(|(place, play)| Line::from(format!("{}: {}", Ranking::letter(place), play.words()))),
                );
                text.extend([axes, cells]);
                heading.close(&mut text, length);
                text
            }
            Subject::Several(ranking) => {
                let mut text = Text::from(headline.essential());
                text.extend(ranking.target_line());
                let names = ranking.short_names(if ranking.is_detailed() { 80 } else { 28 });
                for (place, name) in names.iter().enumerate() {
                    let wins = format!(" is best in {} of {}", self.wins(place), self.cells.len());
                    text.push(Line::from(format!("{}: ", Ranking::letter(place))).code(name).prose(wins).essential());
                    text.extend(
                        ranking.computed(place).map(|words| Line::from(format!("{FIRST_CELL}{words}")).small()),
                    );
                }
                let value = if sheet.across.is_none() { ", and in brackets its own value" } else { "" };
                let key = Line::from(format!("Each cell has the best line and its margin over the next{value}."));
                text.extend([axes, cells, key.small()]);
                text.extend(ranking.comments(length));
                text
            }
        }
    }
}
