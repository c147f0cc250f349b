use crate::exact::Budget;
use crate::line::PresetName;
use crate::read::Library;
use crate::report::{Grid, grid_file};
use crate::service::{Answer, Contest, answer, compare, odds};

fn presets() -> Library {
    let [dice, ships] = ["dice", "ships"].map(|name| PresetName::new(name).unwrap());
    Library::default().with_shelf([(&dice, "1..2d4"), (&ships, "xwing 2e 1..2 dice")])
}

fn table(lines: &str) -> Result<Grid, String> {
    let (contest, budget) = (Contest::new([lines.to_owned()], None, None), Budget::request());
    let table = |grid: Option<Box<Grid>>| *grid.expect("the line has a range");
    let answered = match &contest.lines[..] {
        [line] => answer(line, &presets(), &budget)
            .map(|found| if let Answer::Table(grid) = found { Some(grid) } else { None }),
        _ => compare(&contest, &presets(), &budget)
            .map(|found| if let Answer::Table(grid) = found { Some(grid) } else { None }),
    };
    answered.map(table).map_err(|refused| refused.refusal.to_string())
}

#[test]
fn each_cell_is_the_answer_to_its_own_line() {
    for (line, pattern) in [
        ("2..4d6 for 2..24+", "Ad6 for B+"),
        ("d6 for <3..5", "d6 for <A"),
        ("d20+5<=15 for 8..9+", "d20+5<=15 for A+"),
        ("$dice + 5..3", "Ad4 + B"),
        ("dba 0..6 vs -1..2 for kill", "dba A vs B for kill"),
        ("heroscape 2..4 attack vs 2..3 defence for 1+", "heroscape A attack vs B defence for 1+"),
        ("40k A10 BS3+ S4 AP-1 D1 vs T3..5 Sv2..6+", "40k A10 BS3+ S4 AP-1 D1 vs TA SvB+"),
        ("armada 1..2x 2 red, reroll 1 for 2..3+", "armada Ax 2 red, reroll 1 for B+"),
    ] {
        let grid = table(line).unwrap();
        assert_eq!(grid.cells.len(), grid.axes.iter().map(|axis| axis.values.len()).product::<usize>());
        for cell in &grid.cells {
            let filled = |line: String, (mark, number): (char, &i64)| match line.rfind(mark) {
                Some(at) => format!("{}{number}{}", &line[..at], &line[at + 1..]),
                None => line,
            };
            let own = ['A', 'B'].into_iter().zip(&cell.at).fold(pattern.to_owned(), filled);
            assert_eq!(cell.values, [odds(&own, &presets(), &Budget::request()).unwrap().score()], "{own}");
        }
    }
}

#[test]
fn an_axis_is_named_by_the_words_at_its_range() {
    for (line, titles) in [
        ("wm mat 6 pow 12 vs def 10..11 arm 14..15", ["def 10..11", "arm 14..15"]),
        ("heroscape 2..3 attack vs 2..3 defence", ["2..3 attack", "2..3 defence"]),
        ("dba 0..1 vs 0..1", ["0..1 vs", "vs 0..1"]),
        ("xwing 1..2x 2..3 dice", ["1..2x", "2..3 dice"]),
        ("1..2d4..5", ["1..2dn", "nd4..5"]),
        ("$dice for 2..3+", ["$dice at 1..2", "for 2..3+"]),
    ] {
        assert_eq!(table(line).unwrap().axes.iter().map(|axis| &axis.title).collect::<Vec<_>>(), titles);
    }
}

#[test]
fn a_comparison_says_which_line_wins_each_cell() {
    let grid = table("d4..6; 3").unwrap();
    assert_eq!(grid.cells.iter().map(|cell| cell.verdict()).collect::<Vec<_>>(), ["B", "A/B", "A"]);
    let csv = String::from_utf8(grid_file(&grid, 1 << 20).bytes).unwrap();
    let header = "first_range,value_A,numerator_A,denominator_A,value_B,numerator_B,denominator_B";
    assert_eq!(csv, format!("{header}\n4,2.5,5,2,3.0,3,1\n5,3.0,3,1,3.0,3,1\n6,3.5,7,2,3.0,3,1\n"));
}

#[test]
fn an_edition_is_no_range() {
    for line in [
        "dba 2..2.2 bows vs 4 for kill",
        "dba v2..3 4 vs 4",
        "xwing 1..2e 3 dice",
        "xwing 1..2.0 3 dice",
        "armada 1.0..1.5 3 red",
        "40k 10..11e A2 BS3+ S4 vs T4",
        "wm mk1..4 mat 6 vs def 12 for hit",
        "40..40k A2 BS3+ S4 vs T4",
    ] {
        let refusal = "A game or an edition cannot be a range. To set editions side by side, use `compare`.";
        assert_eq!(table(line).unwrap_err(), refusal, "{line}");
    }
    for line in ["dba 2..3 vs 4", "dba 2.2 2..3 vs 4", "xwing 1e 1..2 dice", "$ships"] {
        assert_eq!(table(line).unwrap().cells.len(), 2, "{line}");
    }
}

#[test]
fn dots_anywhere_among_numbers_and_signs_give_a_whole_table_or_a_refusal() {
    const PIECES: [&str; 5] = ["1", "3", "..", "-", "+"];
    let mut tables = 0;
    for code in 0..PIECES.len().pow(5) {
        let pieces = (0..5).map(|place| PIECES[code / PIECES.len().pow(place) % PIECES.len()]);
        let line = format!("1..{}", pieces.collect::<Vec<_>>().join(" "));
        if let Ok(grid) = table(&line) {
            assert_eq!(grid.cells.len(), grid.axes.iter().map(|axis| axis.values.len()).product::<usize>(), "{line}");
            tables += 1;
        }
    }
    assert!(tables > 50, "{tables}");
}

#[test]
fn a_table_that_cannot_be_made_says_why() {
    for (line, reason) in [
        ("d6+..3", "A range needs a number on each side. Write it like `2..6`."),
        ("1..2d1..2+1..2", "A line has at most two ranges. Make this one a single number."),
        ("1..2..3d6", "A range has only two ends. Write it like `2..6`."),
        ("40k A2 BS2+..3+..4+ S4 vs T4", "A range has only two ends. Write it like `2..6`."),
        ("d6+1..-2..3", "A range has only two ends. Write it like `2..6`."),
        ("d1..500", "This range is too long. Use at most 100 numbers."),
        ("1..50d1..50", "The table would have 2500 cells. Shorten the ranges to at most 1000 cells."),
        ("d2..0", "At 0: A die cannot have 0 faces. Give it at least one."),
        (
            "d2..3; d2..4",
            "Line B: Its ranges differ from those of line A. Give every line the same ranges in the same order, or none.",
        ),
    ] {
        assert_eq!(table(line).unwrap_err(), reason);
    }
}
