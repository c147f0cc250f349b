//! A turn as its steps: in an answer, a roll and a comparison.

use serde_json::json;

use super::bb;
use crate::exact::Budget;
use crate::read::Library;
use crate::report::{Length, RankBy, Ranking, Style};
use crate::service::{self, Answer, Contest};
use crate::testing::rolled;

fn ranking(lines: &[&str], by: Option<RankBy>) -> Ranking {
    let contest = Contest::new(lines.iter().map(|line| bb(line)), by, None);
    let Ok(Answer::Single(ranking)) = service::compare(&contest, &Library::default(), &Budget::request()) else {
        panic!("{lines:?} have no ranking")
    };
    ranking
}

#[test]
fn an_answer_gives_the_chance_of_reaching_each_step_and_no_mean() {
    let odds = service::odds(&bb("dodge 3+ then 1d block for down"), &Library::default(), &Budget::request()).unwrap();
    for text in [odds.text(), odds.brief()].map(|text| text.render(Style::Plain)) {
        assert!(text.contains("dodge on 3+ (100%) → 1-die block (66.7%) → the end (44.4%)"), "{text}");
        assert!(!text.to_lowercase().contains("mean"), "{text}");
    }
    let json = json!(odds);
    assert_eq!(json["steps"][1], json!({"name": "1-die block", "reached": "2/3", "done": "4/9"}));
    assert_eq!(json!([json["mean"], json["steps_done"]]), json!(["4/9", "10/9"]));
}

#[test]
fn a_roll_that_misses_its_goal_is_no_success() {
    assert!(rolled(&bb("1d block for down"), &[3]).starts_with("🎲 No turnover, target pushed · goal missed"));
    assert!(rolled(&bb("rush, own av 8+ for own break"), &[3]).starts_with("🎲 No turnover · goal missed"));
    assert!(rolled(&bb("armour roll vs av 9+"), &[3, 4]).starts_with("🎲 Armour holds · goal missed"));
}

#[test]
fn equal_orders_are_ranked_by_the_steps_that_they_get_done() {
    let ranking = ranking(&["dodge 4+ then rush", "rush then dodge 4+"], None);
    let json = json!(ranking);
    assert_eq!(json["ranked_by"], "steps_done");
    assert_eq!(json!([json["ranking"][0]["index"], json["ranking"][0]["value"]]), json!([1, "5/4"]));
    for text in [ranking.text(Length::Full), ranking.text(Length::Brief)].map(|text| text.render(Style::Plain)) {
        assert!(text.contains("Done: rush on 2+ (83.3%) → dodge on 4+ (41.7%)"), "{text}");
        assert!(text.contains("Done: dodge on 4+ (50%) → rush on 2+ (41.7%)"), "{text}");
    }
}

#[test]
fn steps_done_only_break_a_tie_between_orders_of_one_turn() {
    let orders = ["dodge 4+ then rush", "rush then dodge 4+", "dodge 4+"];
    assert_eq!(ranking(&orders, None).order(), [(2, 1), (1, 2), (0, 3)]);
    assert_eq!(ranking(&orders, Some(RankBy::Defence)).order(), [(0, 1), (1, 2), (2, 3)]);
    assert_eq!(ranking(&["dodge 4+ then rush", "rush then pickup 4+"], None).order(), [(0, 1), (1, 1)]);
    // Pro is known only from its step, so the order that gets more done is the less likely one.
    let unequal = ["dodge 2+ then dodge 6+, pro", "dodge 6+, pro then dodge 2+"];
    assert_eq!(ranking(&unequal, None).order(), [(1, 1), (0, 2)]);
}

#[test]
fn the_route_with_the_least_risk_is_the_best() {
    let routes = ["dodge 4+, own av 8+ for own removal", "rush, own av 8+ for own removal"];
    assert_eq!(ranking(&routes, None).order(), [(1, 1), (0, 2)]);
}

#[test]
fn a_last_block_with_no_goal_leads_with_the_knock_down_and_still_plays_safe() {
    let odds = |line: &str| service::odds(&bb(line), &Library::default(), &Budget::request()).unwrap();
    // A die brings the target down on 3 faces with Block and on 2 without, and only a turnover is rerolled.
    for (line, down, headline) in [
        ("2d block, block skill", "3/4", "75%"),
        ("2d block", "5/9", "55.6%"),
        ("1d block, block skill, 1 reroll", "7/12", "58.3%"),
        ("rush then 2d block, block skill", "5/8", "62.5%"),
    ] {
        let (free, safe) = (odds(line), odds(&format!("{line} for success")));
        for text in [free.text(), free.brief()].map(|text| text.render(Style::Plain)) {
            assert!(text.starts_with(&format!("{headline} to bring the target down ({down})")), "{text}");
        }
        assert!(safe.brief().render(Style::Plain).lines().next().unwrap().contains("to pass every step"));
        let (free, safe) = (json!(free), json!(safe));
        assert_eq!(free["figures"]["down"], down);
        for key in ["/goal", "/mean", "/figures/turnover", "/figures/rerolls_spent"] {
            assert_eq!(free.pointer(key).unwrap(), safe.pointer(key).unwrap(), "{line}: {key}");
        }
    }
    assert!(odds("2d block then rush").brief().render(Style::Plain).starts_with("74.1% to pass every step"));
}

#[test]
fn a_move_that_makes_a_mishap_likelier_is_not_said_to_cost_it() {
    let line = bb("dodge 4+, failed, 1 reroll, own av 8+ for own break");
    let Ok(Answer::Single(advice)) = service::advise(&line, &Library::default(), &Budget::request()) else { panic!() };
    let text = advice.text(Length::Full).render(Style::Plain);
    assert!(text.contains("Keep the roll: 41.7% (20.8 pp more likely)"), "{text}");
}
