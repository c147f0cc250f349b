//! The files of `tests/typed/`. A row is a line as a player types it, and then a line in the manual's language that means
//! the same, or `refused`. The rows of `offered.tsv` are not answered so, but offer that line.

use std::path::Path;

use serde_json::{Value, json};

use crate::exact::Budget;
use crate::read::Library;
use crate::service::{Answer, answer, reading};

fn rows(file: &str) -> Vec<(String, String)> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/typed").join(file);
    let text = std::fs::read_to_string(path).unwrap();
    let cells = |row: &str| row.split_once('\t').map(|(typed, means)| (typed.to_owned(), means.to_owned())).expect(row);
    text.lines().skip(1).map(cells).collect()
}

/// Its canonical line without the label, or why it is refused; and the lines that it offers.
fn read(line: &str) -> (Result<String, String>, Vec<String>) {
    match reading(line, &Library::default(), &Budget::request()) {
        Ok(heading) => (Ok(heading.line.split(" # ").take(1).collect()), heading.alternative_lines()),
        Err(refused) => (Err(refused.refusal.problem.clone()), refused.fix_lines()),
    }
}

fn json_of(line: &str) -> Value {
    match answer(line, &Library::default(), &Budget::request()) {
        Ok(Answer::Single(odds)) => serde_json::to_value(odds).unwrap(),
        Ok(Answer::Table(grid)) => serde_json::to_value(grid).unwrap(),
        Err(refused) => panic!("{line}: {}", refused.refusal),
    }
}

/// Whether the two have the same chance of their goal, or else the same distribution.
fn is_same(line: &str, means: &str) -> bool {
    let (Ok(ours), theirs) = (read(line).0, read(means).0.expect(means)) else { return false };
    ours == theirs || {
        let (answer, meant) = (json_of(line), json_of(means));
        let gist = |it: &Value| {
            if meant["goal"].is_null() { json!([it["distribution"], it["cells"]]) } else { it["goal"].clone() }
        };
        gist(&answer) == gist(&meant)
    }
}

/// Every second file, so that two tests share the work.
fn assert_files_read(half: usize) {
    let folder = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/typed")).unwrap();
    let mut files: Vec<String> = folder.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    files.retain(|file| file.ends_with(".tsv") && file != "offered.tsv");
    files.sort();
    let (mut tried, mut wrong) = (0, Vec::new());
    for (typed, means) in files.iter().skip(half).step_by(2).flat_map(|file| rows(file)) {
        tried += 1;
        assert_ne!(typed, means, "a line that is compared with itself cannot fail");
        let is_right = if means == "refused" { read(&typed).0.is_err() } else { is_same(&typed, &means) };
        if !is_right {
            wrong.push(format!("{typed} => {:?}", read(&typed).0));
        }
    }
    assert!(tried > 200 && wrong.is_empty(), "of {tried}: {wrong:#?}");
}

#[test]
fn typed_lines_are_read_as_they_are_meant() {
    assert_files_read(0);
}

#[test]
fn more_typed_lines_are_read_as_they_are_meant() {
    assert_files_read(1);
}

#[test]
fn a_line_with_several_readings_offers_the_one_that_was_meant() {
    for (typed, means) in rows("offered.tsv") {
        assert!(read(&typed).1.iter().any(|offer| is_same(offer, &means)), "{typed}");
    }
}

#[test]
fn no_refusal_blames_an_everyday_word() {
    for (typed, _) in rows("refused.tsv") {
        let problem = read(&typed).0.expect_err(&typed).to_lowercase();
        for word in ["chance", "how", "i", "?", "my", "what", "the", "odds"] {
            assert!(!problem.contains(&format!("`{word}`")), "{typed}: {problem}");
        }
    }
}
