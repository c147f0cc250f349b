//! Lines whose exact answers were computed independently of the product.
//!
//! A row of `tests/cases` is a line, a field of its JSON and that field's value. `~` marks a
//! published decimal, and the field `refused` a line that must get no answer.

use std::fs;

use num_rational::BigRational;
use num_traits::ToPrimitive;
use serde_json::Value;

fn answer(line: &str) -> Result<Value, String> {
    dicewise::odds(line).map(|odds| serde_json::to_value(odds).unwrap()).map_err(|refusal| refusal.to_string())
}

fn check(line: &str, field: &str, expected: &str) -> Result<(), String> {
    if field == "refused" {
        return answer(line).map_or(Ok(()), |_| Err("was answered".to_owned()));
    }
    let json = answer(line)?;
    let value = field.splitn(2, '.').fold(&json, |value, key| &value[key]).as_str().ok_or("has no such field")?;
    let agrees = match expected.strip_prefix('~') {
        Some(decimal) => {
            (value.parse::<BigRational>().unwrap().to_f64().unwrap() - decimal.parse::<f64>().unwrap()).abs() < 1e-12
        }
        None => value == expected,
    };
    if !agrees {
        return Err(format!("{field} is {value}, not {expected}"));
    }
    (answer(json["line"].as_str().unwrap())? == json)
        .then_some(())
        .ok_or(format!("reads differently as {}", json["line"]))
}

#[test]
fn every_case_has_its_exact_answer() {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases")).unwrap();
    let tables: Vec<String> = files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    let rows: Vec<Vec<&str>> =
        tables.iter().flat_map(|table| table.lines().skip(1)).map(|row| row.split('\t').collect()).collect();
    assert!(!rows.is_empty());
    let faults = rows.iter().filter_map(|row| Some(format!("{}: {}\n", row[0], check(row[0], row[1], row[2]).err()?)));
    let faults: String = faults.collect();
    assert!(faults.is_empty(), "{faults}");
}
