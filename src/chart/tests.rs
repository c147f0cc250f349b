use super::canvas::{Canvas, WIDTH};
use super::columns::Columns;
use super::*;
use crate::games::GAMES;
use crate::games::testing::odds;

fn assert_legible(canvas: &Canvas, what: &str) {
    for (index, (text, area)) in canvas.labels.iter().enumerate() {
        assert!(
            area.left >= 0 && area.right <= WIDTH && area.top >= 0 && area.bottom <= canvas.height,
            "{what}: {text} is cut off"
        );
        for (other, other_area) in &canvas.labels[..index] {
            assert!(!area.overlaps(*other_area), "{what}: {text} collides with {other}");
        }
    }
    assert!((20..=1024).contains(&canvas.alt.chars().count()), "{what}");
}

const AWKWARD: [&str; 10] = [
    "5",
    "d2",
    "d20",
    "d6!",
    "d100",
    "100d100 for 5200+",
    "-3d6",
    "d6*999999999999",
    "d{1,1000000}",
    "d1000*d6-999999999999",
];

#[test]
fn labels_never_collide_or_leave_the_picture() {
    let examples = GAMES.iter().flat_map(|game| game.examples).map(|(line, _)| *line);
    for line in AWKWARD.into_iter().chain(examples) {
        let odds = odds(line);
        for view in [View::Exactly, View::AtLeast] {
            assert_legible(&bars::draw(&odds, view), line);
        }
    }
    let named = |line: &&str| (line.repeat(9), odds(line));
    assert_legible(&curves::draw(&Ranking::new(AWKWARD[..6].iter().map(named).collect())), "curves");
    assert_legible(&league::draw(&Ranking::new(AWKWARD.iter().map(named).collect())), "league");
}

#[test]
fn a_wide_distribution_is_grouped_trimmed_and_says_so() {
    let wide = odds("100d100");
    let shown = Columns::new(&wide.analysis.measure, View::Exactly);
    let total: f64 = shown.columns.iter().map(|column| column.chance).sum();
    assert!(shown.columns.len() <= 61 && (0.999..1.0).contains(&total), "{total}");
    let labels = bars::draw(&wide, View::Exactly).labels;
    assert!(labels.iter().any(|(text, _)| text == "(in groups of 50; rare ends trimmed)"));
}

#[test]
fn at_least_adds_up_from_the_top_and_marks_the_goal() {
    let shown = Columns::new(&odds("d4 for 3+").analysis.measure, View::AtLeast);
    let columns: Vec<_> = shown.columns.iter().map(|column| (column.chance, column.met)).collect();
    assert_eq!(columns, [(1.0, 0.0), (0.75, 0.0), (0.5, 0.5), (0.25, 0.25)]);
}
