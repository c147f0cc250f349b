//! The full exact table as a file.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::GzEncoder;

use super::Odds;
use crate::exact::approximate;
use crate::line::{Cause, Refusal};

pub struct Attachment {
    pub name: &'static str,
    pub bytes: Vec<u8>,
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
