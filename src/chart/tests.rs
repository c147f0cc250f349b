use super::canvas::WIDTH;
use super::columns::Columns;
use super::*;
use crate::games::GAMES;
use crate::report::{Branch, Tone, Tree};
use crate::testing::odds;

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
            assert_legible(&distribution(&odds, view), line);
        }
        odds.analysis.tree.iter().for_each(|events| assert_legible(&tree::draw(events), line));
    }
    let named = |line: &&str| (line.repeat(9), odds(line));
    assert_legible(&curves::draw(&Ranking::new(AWKWARD[..6].iter().map(named).collect(), None)), "curves");
    assert_legible(&league::draw(&Ranking::new(AWKWARD.iter().map(named).collect(), None)), "league");
}

#[test]
fn steps_are_drawn_with_the_chance_of_reaching_each() {
    let alt = distribution(&odds("bb dodge 3+ then rush"), View::Exactly).alt;
    assert!(alt.contains("1. Dodge on 3+ 100%, 2. Rush on 2+ 66.7%, The end 55.6%"), "{alt}");
    let long = "bb unchannelled fury, own av 8+ then 98x rush then -3d block vs av 9+ for dead";
    assert_legible(&distribution(&odds(long), View::Exactly), long);

    let ranking = |lines: [&str; 2]| Ranking::new(lines.map(|line| (line.repeat(9), odds(line))).into(), None);
    let orders = ranking(["bb dodge 4+ then rush", "bb rush then dodge 4+"]).with_orders_told_apart(None);
    assert_legible(&steps::draw_orders(&orders).unwrap(), "orders");
    assert!(steps::draw_orders(&ranking(["bb dodge 4+ then rush", "bb rush then rush"])).is_none());
}

#[test]
fn a_heat_maps_labels_never_collide_or_leave_the_picture() {
    use crate::service::{Answer, Contest, answer, compare};
    let (presets, budget) = (crate::read::Library::default(), crate::exact::Budget::request());
    let long_name = format!("d6+1..2 # {}", "w".repeat(90));
    for line in
        ["d2..2", "d2..101", "1..12d6 for 1..40+", "1..30+1..30", "d6*999999999998..999999999999", "dba 0..6 vs 0..6"]
    {
        let Ok(Answer::Table(grid)) = answer(line, &presets, &budget) else { panic!("{line} has no table") };
        assert_legible(&heat::draw(&grid), line);
    }
    let Ok(Answer::Table(map)) = compare(&Contest::new(vec![long_name; 24], None, None), &presets, &budget) else {
        panic!("there is no map")
    };
    assert_legible(&heat::draw(&map), "a map");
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
fn the_title_is_about_what_the_bars_show() {
    let title = |line| bars::introduce(&mut Canvas::new(600), &odds(line));
    assert_eq!(title("legion 3 hits vs 3 minis"), "3 minis defeated on average");
    assert_eq!(title("legion 3 hits vs 3 minis, 2 wounds each"), "3 wounds on average");
}

#[test]
fn at_least_adds_up_from_the_top_and_marks_the_goal() {
    let shown = Columns::new(&odds("d4 for 3+").analysis.measure, View::AtLeast);
    let columns: Vec<_> = shown.columns.iter().map(|column| (column.chance, column.met)).collect();
    assert_eq!(columns, [(1.0, 0.0), (0.75, 0.0), (0.5, 0.5), (0.25, 0.25)]);
}

/// Levels of events and moves by turns, `widths` branches each; the last of each is the likeliest or best.
fn branches(widths: &[u32], are_moves: bool) -> Vec<Branch> {
    let Some((&width, below)) = widths.split_first() else { return Vec::new() };
    let branch = |place: u32| Branch {
        label: format!("{place}: reroll 2 red blanks and 1 blue accuracy die"),
        chance: (!are_moves).then(|| crate::exact::fraction(2 * place, &(width * (width + 1)).into())),
        worth: "12.25 damage".to_owned(),
        tone: if are_moves && place == width { Tone::Best } else { Tone::Plain },
        branches: branches(below, !are_moves),
    };
    (1..=width).map(branch).collect()
}

fn drawn(widths: &[u32]) -> Canvas {
    let canvas = tree::draw(&Tree {
        title: "The plan".to_owned(),
        branches: branches(widths, false),
        is_whole: true,
        key: None,
    });
    assert_legible(&canvas, &format!("{widths:?}"));
    canvas
}

fn count(canvas: &Canvas, text: &str) -> usize {
    canvas.labels.iter().filter(|(label, _)| label.contains(text)).count()
}

#[test]
fn a_tree_within_the_limits_is_drawn_whole() {
    let canvas = drawn(&[2, 2, 3, 2]);
    assert_eq!(count(&canvas, "12.25 damage"), 2 + 4 + 12 + 24);
    assert_eq!((count(&canvas, "…"), count(&canvas, "★")), (0, 2 + 12 + 1));
    assert!(canvas.alt.contains(". 33.3% 1: reroll") && canvas.alt.contains("> best: 2: reroll"));
    assert_eq!(drawn(&[]).labels.len(), 1);
}

#[test]
fn a_large_tree_keeps_its_likeliest_branches_and_says_that_it_is_cut() {
    let wide = drawn(&[50]);
    assert_eq!([count(&wide, "50: "), count(&wide, "… 26 more"), count(&wide, "Cut short: it shows")], [1, 1, 1]);
    assert!(!wide.labels.iter().any(|(label, _)| label.starts_with("26: ")));
    let deep = drawn(&[1; 6]);
    assert_eq!([count(&deep, "12.25 damage"), count(&deep, "…")], [Tree::MOST_LEVELS, 1]);

    let bushy = drawn(&[6; 5]);
    assert_eq!(count(&bushy, "12.25 damage"), outline::MOST_BRANCHES_ONCE_CUT);
    assert!(count(&bushy, "★") > 1 && bushy.height < 2_400, "{}", bushy.height);
}

#[test]
fn named_outcomes_run_from_best_to_worst() {
    let odds = odds("dba 4 vs 2");
    let alt = |view| distribution(&odds, view).alt;
    assert!(alt(View::Exactly).contains("doubles 25%, beats 47.2%, tie 11.1%, beaten 16.7%, doubled 0%"));
    assert!(alt(View::AtLeast).contains("doubles 25%, beats 72.2%, tie 83.3%, beaten 100%, doubled 100%"));
}

#[test]
fn a_figure_can_be_read_on_every_shade() {
    for shade in (0..=100).map(|step| shade::heat(f64::from(step) / 100.0)) {
        let [ink, ground] = [shade::ink_on(shade), shade].map(shade::luminance);
        assert!(ink.max(ground) / ink.min(ground) >= 4.5, "{shade:?}");
    }
}
