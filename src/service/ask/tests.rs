//! Lines with presets, and what the service adds to a game's answer.

use proptest::prelude::*;

use super::*;
use crate::exact::MILLISECOND;
use crate::exact::testing::{Scripted, seeded};
use crate::games::GAMES;
use crate::line::PresetName;
use crate::report::Style;
use crate::service::RandomDice;

fn shelf(presets: Presets, lines: &[(&str, &str)]) -> Presets {
    let named: Vec<_> = lines.iter().map(|(name, line)| (PresetName::new(name).unwrap(), *line)).collect();
    presets.with_shelf(named.iter().map(|(name, line)| (name, *line)))
}

fn presets() -> Presets {
    let server = [
        ("isd", "armada 1.5 4 red, 4 blue # Front arc"),
        ("old", "armada 1.0 2x 1 red, 10 points"),
        ("wing", "armada 1.5 y-wing, +2 points"),
        ("tie", "armada 1.5 vs squadron"),
        ("shot", "$isd $tie for 3+"),
        ("hit", "d6+1"),
        ("red", "d{0,1}"),
        ("check", "d20+5>=15"),
        ("stats", "6x 4d6kh3"),
        ("ping", "$pong"),
        ("pong", "$ping"),
    ];
    shelf(shelf(Presets::default(), &server), &[("hit", "d100"), ("mine", "2*$hit")])
}

fn expanded(line: &str) -> String {
    odds(line, &presets(), &Budget::request())
        .map_or_else(|rejection| rejection.refusal.to_string(), |odds| odds.heading.line)
}

#[test]
fn a_preset_is_a_line_an_attack_or_a_target() {
    assert_eq!(expanded("ISD"), "armada 1.5 4 red, 4 blue # Front arc");
    assert_eq!(expanded("$isd, 1 black vs $tie"), "armada 1.5 4 red, 4 blue, 1 black vs squadron");
    assert_eq!(expanded("$shot, 1 black"), "armada 1.5 4 red, 4 blue, 1 black vs squadron for 3+");
    assert_eq!(expanded("3x $old"), "armada 1.0 6x 1 red, 30 points");
}

#[test]
fn points_after_a_plus_add_to_the_cost() {
    for (line, points) in [
        ("armada 13x y-wing, bcc, +26 points", 156),
        ("armada +3 pts, y-wing + 4 points", 17),
        ("armada vsd 1 +26 points", 99),
        ("armada y-wing, 14 points, +2 points", 16),
        ("3x $old, +5 points", 35),
        ("3x $wing, +1 point", 37),
        ("3x $wing, 20 points", 20),
        ("2d6 for 8+ +5 points", 5),
        // The plus is the threshold's.
        ("armada y-wing for 1+ 26 points", 26),
        ("armada y-wing for 1 + 26 points", 26),
        ("40k A1 hit 3+, wound 4+ vs 4++ 26 points", 26),
    ] {
        let answer = odds(line, &presets(), &Budget::request()).unwrap();
        let again = odds(&answer.heading.line, &presets(), &Budget::request()).unwrap();
        assert_eq!((answer.points, again.points), (Some(points), Some(points)), "{line}");
    }
    let notes = odds("xwing 3 dice, +5 points", &presets(), &Budget::request()).unwrap().heading.notes;
    assert_eq!(notes, ["The line has no other known cost, so `+5 points` is all of it."]);
}

#[test]
fn a_dice_preset_binds_as_brackets_do() {
    assert_eq!(expanded("2*$hit"), "2*(d6+1)");
    assert_eq!(expanded("4$red kh2"), "4d{0,1}kh2");
    assert_eq!(expanded("$check"), "d20+5 for 15+");
    assert!(expanded("$stats + 1").starts_with("`$stats` is more than one sum"));
}

#[test]
fn the_first_shelf_wins_but_a_preset_keeps_to_its_own() {
    assert_eq!([expanded("$hit"), expanded("$mine")], ["d6+1", "2*d100"]);
}

#[test]
fn clashes_cycles_and_slips_are_refused() {
    assert!(expanded("$isd then $old").starts_with("`$old` is for `armada 1.0`, but the line is for `armada 1.5`."));
    assert!(expanded("$ping").starts_with("`$ping` uses itself."));
    assert!(expanded("$shot for 4+").starts_with("The line already has a goal."));
    assert!(expanded("$hit-1").ends_with("To subtract, write `$hit - 1`."));
    assert!(
        expanded("$ids").ends_with("Did you mean `$isd`?") && expanded("statz").ends_with("Did you mean `$stats`?")
    );
}

#[test]
fn presets_that_double_at_each_level_are_refused() {
    let lines: Vec<_> = (0..15).map(|level| (format!("p{level}"), format!("$p{0} + $p{0}", level + 1))).collect();
    let mut lines: Vec<_> = lines.iter().map(|(name, line)| (name.as_str(), line.as_str())).collect();
    lines.push(("p15", "d6"));
    let refused = odds("$p0", &shelf(Presets::default(), &lines), &Budget::request()).unwrap_err();
    assert_eq!(refused.refusal.cause, Cause::PastLimit);
}

#[test]
fn a_missing_game_is_inferred_and_a_misspelt_one_is_offered() {
    assert_eq!(expanded("3 red, 2 blue"), "armada 1.5 3 red, 2 blue");
    assert_eq!(odds("armda 3 red", &presets(), &Budget::request()).unwrap_err().fixes, ["armada 1.5 3 red"]);
}

#[test]
fn a_line_near_the_limit_still_reads_back() {
    let line = format!("{}1", "2d2k+".repeat(199));
    assert_eq!(expanded(&line), line);
}

fn luck(line: &str, faces: &[u32]) -> Option<String> {
    let roll = roll(line, &Presets::default(), &mut Scripted(faces), &Budget::request()).unwrap();
    roll.luck.map(|luck| luck.worse.to_string())
}

#[test]
fn luck_counts_the_worse_rolls_and_is_left_out_when_slow() {
    assert_eq!(luck("2d6", &[6, 4]).unwrap(), "5/6");
    assert_eq!(luck("2d6 for <=8", &[6, 4]).unwrap(), "1/12");
    assert_eq!(luck("1000d1000", &[1; 1000]), None);
}

fn ranked(lines: &str, by: Option<Basis>) -> Result<(Basis, Vec<(usize, usize)>), String> {
    match compare(&split_lines([lines.to_owned()]), by, &Presets::default(), &Budget::request()) {
        Ok(Answer::Single(ranking)) => Ok((ranking.basis, ranking.order())),
        Ok(Answer::Table(_)) => panic!("there is no range"),
        Err(rejection) => Err(rejection.refusal.to_string()),
    }
}

/// The first is best by the goal, the second by the mean and the third for its points.
const EACH_BEST_IN_ONE_WAY: &str = "d12 for 12+, 10 points; 3d4 for 12+, 10 points; d4 for 12+, 1 point";

#[test]
fn a_comparison_ranks_by_goal_then_points_then_mean() {
    assert_eq!(ranked("d12; 2d6; d13", None), Ok((Basis::Mean, vec![(1, 1), (2, 1), (0, 3)])));
    assert_eq!(ranked("2d6, 10 points; d6, 4 points", None), Ok((Basis::ValueForPoints, vec![(1, 1), (0, 2)])));
    assert_eq!(ranked(EACH_BEST_IN_ONE_WAY, None), Ok((Basis::Goal, vec![(0, 1), (1, 2), (2, 3)])));
}

#[test]
fn a_comparison_ranks_by_what_is_asked_or_names_the_line_that_lacks_it() {
    for (by, best) in [(Basis::Goal, 0), (Basis::Mean, 1), (Basis::ValueForPoints, 2)] {
        let (basis, order) = ranked(EACH_BEST_IN_ONE_WAY, Some(by)).unwrap();
        assert_eq!((basis, order[0]), (by, (best, 1)));
    }
    for (lines, by, problem) in [
        ("d6 for 4+; d8", Basis::Goal, "Line B: It has no goal to rank by."),
        ("d6; d8, 3 points", Basis::ValueForPoints, "Line A: It has no cost to rank by."),
        ("d6; dba 4 vs 3", Basis::Mean, "Line B: Its outcomes are not numbers"),
        ("d4..6 for 4+; d8", Basis::Goal, "Line B: At 4: It has no goal to rank by."),
    ] {
        let refusal = ranked(lines, Some(by)).unwrap_err();
        assert!(refusal.starts_with(problem), "{refusal}");
    }
}

/// Fragments of every game's examples, to be shuffled into lines that nobody would type.
fn fragments() -> Vec<String> {
    let chapters = GAMES.iter().flat_map(|game| (game.glossary)());
    let words = chapters.flat_map(|chapter| chapter.entries).map(|entry| entry.example);
    let odd = "( ) { } , ! - + / 0 1 999999999999 d x vs for then # $isd $hit $ping ` é 骰 .. 7_points";
    words.chain(odd.split(' ').map(|word| word.replace('_', " "))).collect()
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn any_line_is_answered_or_refused_within_a_message(
        game in prop::sample::select(GAMES.map(|game| game.prefix(0)).to_vec()),
        words in prop::collection::vec((prop::sample::select(fragments()), prop::sample::select(&["", " ", ", "][..])), 0..6),
    ) {
        let line = words.iter().fold(game, |line, (word, gap)| line + word + gap);
        let budget = Budget::request();
        let text = budget.within(10 * MILLISECOND, || roll(&line, &presets(), &mut RandomDice::seeded(1), &budget));
        let text = text.map_or_else(|rejection| rejection.text(), |roll| roll.text_within(Style::Markdown, 2000));
        prop_assert!((1..=2000).contains(&text.render_within(Style::Markdown, 2000).chars().count()));
    }
}
