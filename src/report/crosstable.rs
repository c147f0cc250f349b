//! The same lines against each of several targets, and any comparison as a file.

use serde::{Serialize, Serializer};
use serde_json::json;

use super::csv::{Attachment, Field, csv_file};
use super::heading::Length;
use super::heat_table::HeatTable;
use super::number::{brief, capitalised, decimal, float, shortened};
use super::odds::Odds;
use super::ranking::{Ranking, named};
use super::text::{Line, Text};
use crate::exact::Fraction;

const NAME_CHARS: usize = 36;

/// A ranking for each target.
pub struct Crosstable(pub Vec<Ranking>);

impl Crosstable {
    /// Each one's label, or else its words.
    fn targets(&self) -> Vec<String> {
        self.0.iter().map(Ranking::target_name).collect()
    }

    pub fn text(&self) -> Text {
        let first = &self.0[0];
        let mut text = Text::from(
            Line::new().strong("The best against each target").prose(format!(" {}", first.criterion())).essential(),
        );
        let names = first.short_names(NAME_CHARS);
        for (ranking, target) in self.0.iter().zip(self.targets()) {
            let (best, _) = ranking.order()[0];
            let winners = Vec::from_iter(
                ranking.order().into_iter().filter(|it| it.1 == 1).map(|(index, _)| names[index].as_str()),
            );
            let line = Line::new().typed(shortened(&target, NAME_CHARS)).prose(": ").then(named(&winners)).prose(" ");
            let beside = if winners.len() == 1 { ranking.beside_score(best) } else { String::new() };
            text.push(line.strong(ranking.shown(&ranking.entrants[best].score)).prose(beside).essential());
        }
        text.extend(first.comments(Length::Brief));
        text
    }

    /// The goal's chance and the mean, and the mean for points, as far as every line has each.
    pub fn tables(&self) -> Vec<HeatTable> {
        let (measure, rows) = (self.0[0].measure_name(), self.0[0].short_names(NAME_CHARS));
        let table = |title: String, value: fn(&Odds) -> Option<Fraction>, holds_chances: bool| {
            let row =
                |place: usize| self.0.iter().map(|it| value(&it.entrants[place].odds)).collect::<Option<Vec<_>>>();
            let values = (0..rows.len()).map(row).collect::<Option<Vec<_>>>()?;
            let highest = values.iter().flatten().max().filter(|_| !holds_chances);
            Some(HeatTable {
                title: capitalised(&title),
                rows: rows.clone(),
                columns: self.targets(),
                cells: values
                    .iter()
                    .map(|row| row.iter().map(|it| (Some(float(it)), brief(it, holds_chances))).collect())
                    .collect(),
                highest: (highest.map_or(1.0, float), highest.map_or("100%".to_owned(), decimal)),
            })
        };
        let tables = [
            table("chance (%)".to_owned(), |odds| odds.chance_words().map(|_| odds.score()), true),
            table(format!("mean {measure}"), Odds::shown_mean, false),
            table(format!("mean {measure} per 10 points"), Odds::per_10_points, false),
        ];
        tables.into_iter().flatten().collect()
    }

    /// A row for each line and target.
    pub fn file(&self) -> Attachment {
        let columns =
            ["name", "target", "place", "points", "mean", "per_10_points", "goal", "exact_mean", "exact_goal", "line"];
        let mut rows = Vec::new();
        for (ranking, target) in self.0.iter().zip(self.targets()) {
            let mut order = ranking.order();
            order.sort_unstable();
            for (entrant, (_, place)) in ranking.entrants.iter().zip(order) {
                let odds = &entrant.odds;
                let mut row = vec![Field::text(&entrant.name), Field::text(&target), Field::number(place)];
                row.push(odds.points.map(Field::number).unwrap_or_default());
                row.extend([odds.mean(), odds.per_10_points(), odds.goal()].map(|it| Field::decimal(it.as_ref())));
                row.extend([odds.mean(), odds.goal()].map(|it| it.map(Field::number).unwrap_or_default()));
                row.push(Field::text(&odds.heading.line));
                rows.push(row);
            }
        }
        csv_file("comparison.csv", &columns.map(Field::text), rows)
    }
}

impl Serialize for Crosstable {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        json!({"targets": self.targets(), "rankings": self.0}).serialize(serializer)
    }
}
