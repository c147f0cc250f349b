//! Tables as files.

use std::fmt::Display;
use std::io::{self, Write};

use flate2::Compression;
use flate2::write::GzEncoder;

use super::grid::Grid;
use super::number::float;
use super::odds::Odds;
use super::ranking::Ranking;
use crate::exact::{Fraction, approximate};
use crate::line::{Cause, Refusal};

pub struct Attachment {
    pub name: &'static str,
    pub bytes: Vec<u8>,
}

/// One cell, which a spreadsheet will not take for a formula.
#[derive(Clone, Default)]
pub struct Field(String);

impl Field {
    pub fn text(text: impl AsRef<str>) -> Self {
        let text = text.as_ref();
        let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
        Self(format!("{}{text}", if is_formula { "'" } else { "" }))
    }

    /// Empty for `None`.
    pub fn decimal(value: Option<&Fraction>) -> Self {
        Self(value.map(|value| format!("{:?}", float(value))).unwrap_or_default())
    }

    pub fn number(number: impl Display) -> Self {
        Self(number.to_string())
    }
}

/// A row that is shorter than `header` ends in empty cells.
pub fn csv_file(name: &'static str, header: &[Field], rows: impl IntoIterator<Item = Vec<Field>>) -> Attachment {
    const SOUND: &str = "memory takes any row";
    let mut table = csv::Writer::from_writer(Vec::new());
    for mut row in [header.to_vec()].into_iter().chain(rows) {
        row.resize(header.len(), Field::default());
        table.write_record(row.iter().map(|field| &field.0)).expect(SOUND);
    }
    Attachment { name, bytes: table.into_inner().expect(SOUND) }
}

/// The table in at most `most_bytes`, gzipped if it must be. It holds no text of the user's.
pub fn table_file(odds: &Odds, most_bytes: usize) -> Result<Attachment, Refusal> {
    let too_large = || {
        let fix = "Use fewer dice, or run `dicewise odds --json` in a terminal.";
        Cause::PastLimit.because("The exact table is too large for a file here.", fix)
    };
    // Digits shrink to about half, so a table several times the limit is not worth writing.
    let dist = &odds.analysis.measure.dist;
    if dist.len() * (dist.bits() as usize / 3 + 25) > 3 * most_bytes {
        return Err(too_large());
    }
    let plain = write_table(odds).map_err(|_| too_large())?;
    if plain.len() <= most_bytes {
        return Ok(Attachment { name: "odds.csv", bytes: plain });
    }
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    let packed = encoder.write_all(&plain).and_then(|()| encoder.finish());
    let bytes = packed.ok().filter(|bytes| bytes.len() <= most_bytes).ok_or_else(too_large)?;
    Ok(Attachment { name: "odds.csv.gz", bytes })
}

fn write_table(odds: &Odds) -> io::Result<Vec<u8>> {
    let measure = &odds.analysis.measure;
    let denominator = measure.dist.denominator();
    let columns = if odds.analysis.goal.is_some() { 6 } else { 5 };
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record(&["outcome", "chance", "at_least", "weight", "denominator", "goal_weight"][..columns])?;
    let (mut at_least, denominator_digits) = (denominator.clone(), denominator.to_string());
    for (outcome, weight, met) in measure.rows() {
        let [chance, tail] = [weight, &at_least].map(|weight| format!("{:?}", approximate(weight, denominator)));
        let row = [&measure.key(outcome), &chance, &tail, &weight.to_string(), &denominator_digits, &met.to_string()];
        table.write_record(&row[..columns])?;
        at_least -= weight;
    }
    table.into_inner().map_err(csv::IntoInnerError::into_error)
}

/// A row for each cell. Like the other table, it holds no text of the user's.
pub fn grid_file(grid: &Grid, most_bytes: usize) -> Attachment {
    let lines = grid.cells[0].values.len();
    let bits: u64 = grid.cells.iter().flat_map(|cell| &cell.values).map(|v| v.numer().bits() + v.denom().bits()).sum();
    let has_fractions = bits / 3 < most_bytes as u64 / 2;
    let mut header = Vec::from_iter(["first_range", "second_range"][..grid.axes.len()].iter().map(Field::text));
    for line in 0..lines {
        let suffix = if lines == 1 { String::new() } else { format!("_{}", Ranking::letter(line)) };
        header.extend(["value", "numerator", "denominator"].map(|name| Field::text(format!("{name}{suffix}"))));
    }
    let rows = grid.cells.iter().map(|cell| {
        let values = cell.values.iter().flat_map(|value| {
            let exact = |part: &num_bigint::BigInt| if has_fractions { Field::number(part) } else { Field::default() };
            [Field::decimal(Some(value)), exact(value.numer()), exact(value.denom())]
        });
        cell.at.iter().map(Field::number).chain(values).collect()
    });
    csv_file("table.csv", &header, rows)
}
