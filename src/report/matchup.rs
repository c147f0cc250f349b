//! Every attacker of one side against every target of another.

use std::cmp::Reverse;

use num_bigint::BigInt;
use num_traits::Zero;

use super::csv::{Attachment, Field, csv_file};
use super::heat_table::HeatTable;
use super::number::{brief, capitalised, counted, decimal, float, percent, shortened};
use super::text::{Line, Style, Text};
use crate::exact::Fraction;
use crate::line::Part;

/// Names are cut to the first of these lengths at which the text fits.
const NAME_CHARS: [usize; 3] = [60, 24, 16];

/// What a matchup's picture and text give for each cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Showing {
    Share,
    Kill,
    Points,
    /// For targets that nothing is known to destroy.
    Mean,
}

/// A unit, a preset or a line on one side.
#[derive(Debug, Clone)]
pub struct Contender {
    pub name: String,
    pub points: Option<u32>,
    /// The place of the first on its side that is just like it.
    pub kind: usize,
}

/// What one attacker does to one target.
#[derive(Debug, Clone, Default)]
pub struct Clash {
    /// Canonical; `None` for a unit with no weapon of the kind asked for.
    pub line: Option<String>,
    pub mean: Fraction,
    /// What the line gives as the cost of its attack.
    pub points: Option<u32>,
    /// The mean part of the target that is destroyed.
    pub share: Option<Fraction>,
    /// The chance to destroy it when playing for that, if that was asked for.
    pub kill: Option<Fraction>,
}

/// Says that one side is the best few of a faction, the best first.
#[derive(Debug, Clone)]
pub struct Shortlist {
    pub side: Part,
    pub faction: String,
    /// How many units were ranked.
    pub among: usize,
}

#[derive(Debug, Clone)]
pub struct Matchup {
    /// The two sides, as they were typed.
    pub sides: [String; 2],
    pub rows: Vec<Contender>,
    pub columns: Vec<Contender>,
    /// By row and column. A cell with no answer holds why.
    pub cells: Vec<Vec<Result<Clash, String>>>,
    pub showing: Showing,
    /// What a mean counts: "wounds lost".
    pub measure: String,
    pub is_melee: bool,
    /// Whether any attacker is a unit with melee weapons.
    pub has_melee: bool,
    /// Whether the targets could attack in their turn.
    pub can_swap: bool,
    pub notes: Vec<String>,
    pub shortlist: Option<Shortlist>,
}

/// The place of one of each kind, and its name. That of several says that its figures are for one: "Boyz (1 of 2)".
pub fn kinds(side: &[Contender]) -> Vec<(usize, String)> {
    let firsts = side.iter().enumerate().filter(|(place, it)| it.kind == *place);
    let named = firsts.map(|(place, it)| match side.iter().filter(|other| other.kind == place).count() {
        1 => (place, it.name.clone()),
        count => (place, format!("{} (1 of {count})", it.name)),
    });
    named.collect()
}

impl Matchup {
    pub fn value(&self, row: usize, column: usize, showing: Showing) -> Option<Fraction> {
        let clash = self.cells[row][column].as_ref().ok()?;
        match showing {
            Showing::Share => clash.share.clone(),
            Showing::Kill => clash.kill.clone(),
            Showing::Points => Some(clash.share.as_ref()? * BigInt::from(self.columns[column].points?)),
            Showing::Mean => Some(clash.mean.clone()),
        }
    }

    /// Whether any attack has a value of that kind.
    pub fn has(&self, showing: Showing) -> bool {
        self.places().any(|(row, column)| self.is_armed(row, column) && self.value(row, column, showing).is_some())
    }

    fn is_armed(&self, row: usize, column: usize) -> bool {
        self.cells[row][column].as_ref().is_ok_and(|clash| clash.line.is_some())
    }

    pub fn places(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.rows.len()).flat_map(|row| (0..self.columns.len()).map(move |column| (row, column)))
    }

    /// What an attacker does to the average target for each 100 of its points, or the points that the average attacker
    /// removes from a target.
    fn merit(&self, side: Part, place: usize) -> Option<Fraction> {
        let average = |values: Vec<Option<Fraction>>| {
            let count = BigInt::from(values.len());
            Some(values.into_iter().sum::<Option<Fraction>>()? / count)
        };
        if side == Part::Target {
            return average((0..self.rows.len()).map(|row| self.value(row, place, Showing::Points)).collect());
        }
        let points = self.rows[place].points.filter(|points| *points > 0)?;
        let done = average((0..self.columns.len()).map(|column| self.value(place, column, self.showing)).collect())?;
        Some(done * Fraction::new(100.into(), points.into()))
    }

    fn side(&self, side: Part) -> &[Contender] {
        if side == Part::Attack { &self.rows } else { &self.columns }
    }

    /// The places of those on `side` that have a merit, the best first.
    pub fn ranking(&self, side: Part) -> Vec<usize> {
        let merits =
            kinds(self.side(side)).into_iter().filter_map(|(place, _)| Some((self.merit(side, place)?, place)));
        let mut merits: Vec<(Fraction, usize)> = merits.collect();
        merits.sort_by(|(a, _), (b, _)| b.cmp(a));
        merits.into_iter().map(|(_, place)| place).collect()
    }

    fn shortlisted(&self, Shortlist { side, faction, among }: &Shortlist, name_chars: usize) -> Vec<Line> {
        let (best, by) = match side {
            Part::Attack => ("Best for their points", "for each 100 points"),
            _ => ("Best targets", "by points removed"),
        };
        let heading =
            Line::new().strong(best).prose(format!(" of {among} units of ")).typed(faction).prose(format!(", {by}"));
        let ranked = self.side(*side).iter().enumerate().filter_map(|(place, Contender { name, points, .. })| {
            let merit = self.merit(*side, place)?;
            let merit = match side {
                Part::Attack if self.shows_chances() => format!("{}%", (merit * BigInt::from(100)).round()),
                _ => decimal(&merit),
            };
            let line = Line::from(format!("{}. ", place + 1)).typed(shortened(name, name_chars));
            Some(line.prose(format!(" ({} pts) {merit}", points.as_ref()?)))
        });
        [heading].into_iter().chain(ranked).collect()
    }

    pub fn shows_chances(&self) -> bool {
        matches!(self.showing, Showing::Share | Showing::Kill)
    }

    pub fn title(&self) -> String {
        let what = match self.showing {
            Showing::Share => "share of the target destroyed",
            Showing::Kill => "chance to destroy the target",
            Showing::Points => "points removed",
            Showing::Mean => &format!("mean {}", self.measure),
        };
        let how = match (self.is_melee, self.has_melee) {
            (true, _) => " in melee",
            (false, true) => " by shooting",
            (false, false) => "",
        };
        capitalised(what) + how
    }

    /// Units that are alike share a row or a column.
    pub fn heat_table(&self) -> HeatTable {
        let [(rows, row_names), (columns, column_names)]: [(Vec<_>, Vec<_>); 2] =
            [&self.rows, &self.columns].map(|it| kinds(it).into_iter().unzip());
        let cell = |row: usize, column: usize| {
            (self.value(row, column, self.showing).as_ref().map(float), self.brief(row, column))
        };
        let cells: Vec<Vec<_>> =
            rows.iter().map(|&row| columns.iter().map(|&column| cell(row, column)).collect()).collect();
        let highest = cells.iter().flatten().filter_map(|(value, _)| *value).fold(1.0, f64::max);
        let (unit, written) =
            if self.shows_chances() { (" (%)", "100%".to_owned()) } else { ("", format!("{highest:.0}")) };
        HeatTable {
            title: self.title() + unit,
            rows: row_names,
            columns: column_names,
            cells,
            highest: (highest, written),
        }
    }

    /// A row for each pair.
    pub fn file(&self) -> Attachment {
        const COLUMNS: &str = "attacker target attacker_points target_points mean share kill points_removed per_10_points exact_mean line refused";
        let row = |(row, column): (usize, usize)| {
            let (sides, cell) = ([&self.rows[row], &self.columns[column]], self.cells[row][column].as_ref());
            let [mean, share, kill, points] =
                [Showing::Mean, Showing::Share, Showing::Kill, Showing::Points].map(|it| self.value(row, column, it));
            let for_points = mean
                .as_ref()
                .zip(sides[0].points.filter(|&it| it > 0))
                .map(|(mean, points)| mean * Fraction::new(10.into(), points.into()));
            let mut fields = Vec::from(sides.map(|side| Field::text(&side.name)));
            fields.extend(sides.map(|side| side.points.map(Field::number).unwrap_or_default()));
            fields.extend([&mean, &share, &kill, &points, &for_points].map(|value| Field::decimal(value.as_ref())));
            fields.push(mean.map(Field::number).unwrap_or_default());
            fields.extend(
                [cell.ok().and_then(|it| it.line.as_ref()), cell.err()]
                    .map(|it| it.map(Field::text).unwrap_or_default()),
            );
            fields
        };
        csv_file("matchup.csv", &Vec::from_iter(COLUMNS.split(' ').map(Field::text)), self.places().map(row))
    }

    /// What is written in a cell of the picture.
    fn brief(&self, row: usize, column: usize) -> String {
        match self.value(row, column, self.showing) {
            None => "?".to_owned(),
            Some(points) if self.showing == Showing::Points => points.round().to_string(),
            Some(value) => brief(&value, self.shows_chances()),
        }
    }

    /// Targets are compared by the points removed, if they all have costs and only their shares are shown.
    fn compares_by_points(&self) -> bool {
        self.showing == Showing::Share && self.has(Showing::Points) && self.columns.iter().all(|it| it.points.is_some())
    }

    /// The one of `rivals` whose cell is best by `measure`, with that cell. Points removed settle a tie, and then the mean.
    fn best<'a>(
        &self,
        rivals: &'a [(usize, String)],
        measure: Showing,
        cell: impl Fn(usize) -> (usize, usize),
    ) -> Option<(&'a str, (usize, usize))> {
        let merit = |place: usize| {
            let (row, column) = cell(place);
            [measure, Showing::Points, Showing::Mean].map(|showing| self.value(row, column, showing))
        };
        let (place, name) = rivals.iter().min_by_key(|(place, _)| Reverse(merit(*place)))?;
        Some((name.as_str(), cell(*place)))
    }

    /// With names as long as fit in `most` characters of `style`.
    pub fn text_within(&self, style: Style, most: usize) -> Text {
        let [fuller @ .., shortest] = NAME_CHARS.map(|name_chars| self.text(name_chars));
        fuller.into_iter().find(|text| text.fits(style, most)).unwrap_or(shortest)
    }

    fn text(&self, name_chars: usize) -> Text {
        let mut text = Text::from(Line::new().strong(self.title()).essential());
        text.extend(self.notes.iter().map(|note| Line::from(note.as_str()).small().essential()));
        text.extend(self.gaps());
        if let Some(shortlist) = &self.shortlist {
            text.extend(self.shortlisted(shortlist, name_chars));
            return text;
        }
        let (rows, columns) = (kinds(&self.rows), kinds(&self.columns));
        let by_points = self.compares_by_points();
        let pairing = |name: &str, arrow: &str, best: Option<(&str, (usize, usize))>, with_points: bool| {
            let line = Line::new().typed(shortened(name, name_chars)).prose(arrow);
            let value = |showing| best.and_then(|(_, (row, column))| self.value(row, column, showing));
            let (other, shown) = match best.zip(value(self.showing)) {
                None => return line.prose("?"),
                Some((_, value)) if value.is_zero() => return line.prose("nothing"),
                Some(((other, _), value)) => (other, value),
            };
            let shown = if self.shows_chances() { percent(&shown) } else { decimal(&shown) };
            let points =
                value(Showing::Points).filter(|_| with_points).map(|points| format!(", {} pts", points.round()));
            line.typed(shortened(other, name_chars)).prose(format!(" {shown}{}", points.unwrap_or_default()))
        };
        let (measure, heading) = if by_points { (Showing::Points, ", by points removed") } else { (self.showing, "") };
        text.push(Line::new().strong("Best target for each attacker").prose(heading));
        text.extend(
            rows.iter()
                .map(|(row, name)| pairing(name, " → ", self.best(&columns, measure, |it| (*row, it)), by_points)),
        );
        text.push(Line::new().strong("Best answer to each target"));
        text.extend(
            columns
                .iter()
                .map(|(column, name)| pairing(name, " ← ", self.best(&rows, self.showing, |it| (it, *column)), false)),
        );
        text
    }

    /// How many cells have no value, and why the first has none.
    fn gaps(&self) -> Option<Line> {
        let mut gaps = self.places().filter(|&(row, column)| self.value(row, column, self.showing).is_none());
        let (row, column) = gaps.next()?;
        let why = match (&self.cells[row][column], self.showing) {
            (Err(why), _) => why,
            (Ok(clash), Showing::Points) if clash.share.is_some() => "The target has no cost.",
            (Ok(_), _) => "The line does not say what destroys the target.",
        };
        let count = counted(1 + gaps.count(), "cell has", "cells have");
        let line = Line::from(format!("{count} no value, and a ? in the picture. "));
        let line = line.typed(&self.rows[row].name).prose(" into ").typed(&self.columns[column].name);
        Some(line.prose(format!(": {why}")).small().essential())
    }
}
