use serde_json::{Value, json};

use super::*;
use crate::line::PresetName;
use crate::report::Basis;

fn ranked(lines: &str, by: Option<RankBy>) -> Result<(Basis, Vec<(usize, usize)>), String> {
    match compare(&Contest::new([lines.to_owned()], by, None), &Library::default(), &Budget::request()) {
        Ok(Answer::Single(ranking)) => Ok((ranking.basis, ranking.order())),
        Ok(Answer::Table(_)) => panic!("there is no range"),
        Err(refused) => Err(refused.refusal.to_string()),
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
    for (by, asked, best) in
        [(RankBy::Goal, Basis::Goal, 0), (RankBy::Mean, Basis::Mean, 1), (RankBy::Points, Basis::ValueForPoints, 2)]
    {
        let (basis, order) = ranked(EACH_BEST_IN_ONE_WAY, Some(by)).unwrap();
        assert_eq!((basis, order[0]), (asked, (best, 1)));
    }
    for (lines, by, problem) in [
        ("d6 for 4+; d8", RankBy::Goal, "Line B: It has no goal to rank by."),
        ("d6; d8, 3 points", RankBy::Points, "Line A: It has no cost to rank by."),
        ("d6; dba 4 vs 3", RankBy::Mean, "Line B: Its outcomes are not numbers"),
        ("d4..6 for 4+; d8", RankBy::Goal, "Line B: At 4: It has no goal to rank by."),
    ] {
        let refusal = ranked(lines, Some(by)).unwrap_err();
        assert!(refusal.starts_with(problem), "{refusal}");
    }
}

fn answer(lines: &str, by: Option<RankBy>, target: Option<&str>) -> Value {
    let [gun, tank] = ["gun", "tank"].map(|name| PresetName::new(name).unwrap());
    let shelf = [(&gun, "40k 6 attacks, torrent, S4"), (&tank, "40k vs T8, 90 points")];
    let contest = Contest::new([lines.to_owned()], by, target.map(str::to_owned));
    match compare(&contest, &Library::default().with_shelf(shelf), &Budget::request()) {
        Ok(Answer::Single(ranking)) => json!(ranking),
        Ok(Answer::Table(grid)) => json!(grid),
        Err(refused) => json!(refused.refusal.problem),
    }
}

#[test]
fn the_first_place_is_best_for_the_side_that_is_named() {
    let defence = Some(RankBy::Defence);
    for (lines, by, side, best) in [
        ("xwing 3 dice vs 2 dice; xwing 3 dice vs 2 dice, evade", None, json!("attacker"), 0),
        ("xwing 3 dice vs 2 dice; xwing 3 dice vs 2 dice, evade", defence, json!("defender"), 1),
        ("xwing 3 dice vs 2 hull for kill; xwing 3 dice vs 3 hull for kill", defence, json!("defender"), 1),
        ("xwing 3 dice, 5 points; xwing 2 dice, 1 point", defence, json!("defender"), 1),
        ("xwing 3 dice vs 2 hull for survive; xwing 3 dice vs 3 hull for survive", None, json!("defender"), 1),
        ("xwing 3 dice vs 2 hull for survive; xwing 3 dice vs 3 hull for survive", defence, json!("defender"), 1),
        ("dba 4 vs 2 for target survives; dba 4 vs 3 for target survives", None, json!("defender"), 1),
        ("dba 4 vs 2 for survive; dba 1 vs 4 for survive", None, json!("attacker"), 0),
        ("dba 4 vs 2; dba 4 vs 3", defence, json!("defender"), 1),
        ("40k A4, torrent, wound 2+ for <2; 40k A4, torrent, wound 5+ for <2", None, json!("defender"), 1),
        ("40k A4, torrent, wound 2+ for <2; 40k A4, torrent, wound 5+ for <2", defence, json!("defender"), 1),
        ("40k A4, torrent, wound 2+ for <2; 40k A4, torrent, wound 2+ for 2+", None, Value::Null, 1),
        ("40k A4, torrent, wound 5+ for <2; 40k A4, torrent, wound 2+ for 2+", defence, json!("defender"), 0),
        ("2d6 for <=7; 2d6 for <=8", None, json!("roller"), 1),
    ] {
        let ranking = answer(lines, by, None);
        assert_eq!((&ranking["best_for"], &ranking["ranking"][0]["index"]), (&side, &json!(best)), "{lines}");
    }
}

#[test]
fn one_target_serves_every_line() {
    for target in ["T8", "vs T8", "$tank", "tank", "T8, 90 points # Tank"] {
        let ranking = answer("gun; $gun, +1 strength for 1+ # Stronger", None, Some(target));
        let lines = &ranking["lines"];
        assert_eq!(
            json!([lines[0]["mean"], lines[1]["mean"], lines[0]["points"]]),
            json!(["1", "2", null]),
            "{target}"
        );
        assert_eq!(json!([ranking["ranking"][0]["name"], ranking["ranking"][1]["name"]]), json!(["Stronger", "gun"]));
    }
    assert_eq!(answer("$gun; $gun vs T4", None, Some("T8")), "Line B: It has a target of its own.");
    let map = answer("$gun; $gun, +1 strength", None, Some("T7..8"));
    assert_eq!(map["names"], json!(["$gun", "$gun, +1 strength"]));
}

#[test]
fn each_extra_point_has_its_gain_over_the_first_line() {
    for (lines, by, gain) in [
        ("d6, 10 points; d10, 14 points", None, json!("1/2")),
        ("d6 for 6+, 10 points; d10 for 6+, 14 points", None, json!("1/12")),
        ("d6; d10, +4 points", None, json!("1/2")),
        ("d6; d10, 4 points", None, Value::Null),
        ("d6, 10 points; d10, 10 points", None, Value::Null),
        ("$gun, 5 points vs T4, 80 points; $gun, 5 points vs $tank", Some(RankBy::Defence), json!("-1/5")),
        ("40k A6, torrent, S4 vs T4; 40k A6, torrent, S4 vs T8, +4 points", Some(RankBy::Defence), json!("-1/2")),
    ] {
        let ranking = answer(lines, by, None);
        let second = ranking["ranking"].as_array().unwrap().iter().find(|row| row["index"] == 1).unwrap();
        assert_eq!(second["gain_per_point"], gain, "{lines}");
    }
}

#[test]
fn a_map_gives_the_margin_over_the_next_best() {
    for (by, best, margins) in
        [(None, json!([1]), ["1/2", "0", "1/2"]), (Some(RankBy::Defence), json!([2]), ["3/2", "2", "2"])]
    {
        let cells = &answer("d4..6; 3; 1", by, None)["cells"];
        assert_eq!((&cells[0]["best"], json!([0, 1, 2].map(|at| &cells[at]["margin"]))), (&best, json!(margins)));
    }
}
