//! Lines with presets, and what the service adds to a game's answer.

use proptest::prelude::*;

use super::*;
use crate::exact::MILLISECOND;
use crate::exact::testing::{Scripted, seeded};
use crate::games::GAMES;
use crate::line::{Cause, PresetName};
use crate::report::Style;
use crate::service::RandomDice;

fn shelf(presets: Library, lines: &[(&str, &str)]) -> Library {
    let named: Vec<_> = lines.iter().map(|(name, line)| (PresetName::new(name).unwrap(), *line)).collect();
    presets.with_shelf(named.iter().map(|(name, line)| (name, *line)))
}

fn presets() -> Library {
    let server = [
        ("isd", "armada 1.5 4 red, 4 blue # Front arc"),
        ("old", "armada 1.0 2x 1 red, 10 points"),
        ("wing", "armada 1.5 y-wing, +2 points"),
        ("tie", "armada 1.5 vs squadron"),
        ("shot", "$isd $tie for 3+"),
        ("guns", "40k 11e A2 BS3+ S9 then 2x A4 BS4+ S5, 140 points"),
        ("tank", "40k 11e vs T9 W10 Sv3+, 80 points"),
        ("fel", "xwing 2e vs 3 agility, 3 hull"),
        ("blows", "wm mk4 mat 6, pow 12 then mat 6, pow 10"),
        ("hit", "d6+1"),
        ("red", "d{0,1}"),
        ("check", "d20+5>=15"),
        ("stats", "6x 4d6kh3"),
        ("ping", "$pong"),
        ("pong", "$ping"),
    ];
    shelf(shelf(Library::default(), &server), &[("hit", "d100"), ("mine", "2*$hit")])
}

fn expanded(line: &str) -> String {
    odds(line, &presets(), &Budget::request())
        .map_or_else(|refused| refused.refusal.to_string(), |odds| odds.heading.line)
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
fn a_cost_belongs_to_the_side_that_it_stands_on() {
    for (line, own, target) in [
        ("$guns vs $tank", Some(140), Some(80)),
        ("$guns $tank", Some(140), Some(80)),
        ("$guns vs $tank, 170 points", Some(140), Some(170)),
        ("$guns vs $tank, +5 points", Some(140), Some(85)),
        ("2x $guns, +5 points vs T4, 170 points for 1+", Some(285), Some(170)),
        ("$guns, 99 points vs $tank", Some(99), Some(80)),
        ("40k A1 BS3+ S4 vs $tank, 170 points", None, Some(170)),
        // This is how every canonical line gives its own cost.
        ("40k A1 BS3+ S4 vs T4, 170 points", Some(170), None),
    ] {
        let canonical = expanded(line);
        for line in [line, &canonical] {
            let reading = Reader { library: &presets(), budget: &Budget::request() }.line(line).unwrap();
            let cost = odds(line, &presets(), &Budget::request()).unwrap().points;
            assert_eq!((cost, reading.query.lineup(&[]).unwrap().costs.target), (own, target), "{line}");
        }
    }
}

#[test]
fn words_beside_a_chain_go_to_each_of_its_attacks_and_it_can_be_repeated() {
    let once = "A2 BS3+ S9, reroll hits then 2x A4 BS4+ S5, reroll hits";
    for (line, written_out) in [
        ("$guns, reroll hits vs T4", format!("40k {once} vs T4, 140 points")),
        ("2x $guns, reroll hits vs T4", format!("40k {once} then {once} vs T4, 280 points")),
        ("40k 2x (A2 BS3+ S9 then 2x A4 BS4+ S5), reroll hits vs T4", format!("40k {once} then {once} vs T4")),
        ("40k 2x (A2 BS3+ S9 then 2x A4 BS4+ S5) w/ reroll hits into T4", format!("40k {once} then {once} vs T4")),
        ("40k BS3+ [A1 S4 then (A2 then A3) S5] vs T4", "40k BS3+ A1 S4 then BS3+ A2 S5 then BS3+ A3 S5 vs T4".into()),
        ("2x (d6 then d8)", "d6 then d8 then d6 then d8".into()),
        // One model has one pool, and charges once.
        ("$blows, focus 2, charge vs 12/15", "wm mat 6, pow 12, focus 2, charge then mat 6, pow 10 vs 12/15".into()),
    ] {
        assert!(odds(line, &presets(), &Budget::request()).is_ok(), "{line}");
        assert_eq!(expanded(line), expanded(&written_out));
    }
    assert!(expanded("$guns, $guns").starts_with("`$guns` is a chain of attacks, beside another."));
    assert!(expanded("40k 999x (999x (A1 then A1) then A1)").contains("the line is too long"));
    assert!(expanded(&format!("40k {}A1 then A1{}", "(".repeat(400), ")".repeat(400))).starts_with("Brackets nest"));
}

#[test]
fn a_signed_number_adds_to_a_presets_and_an_unsigned_one_replaces_it() {
    for (line, written_out) in [
        ("xwing 3 dice vs $fel, 1 hull", "xwing 3 dice vs 3 agility, 1 hull"),
        ("xwing 3 dice vs $fel, +1 hull", "xwing 3 dice vs 3 agility, 4 hull"),
        ("xwing 3 dice vs $fel hull -2", "xwing 3 dice vs 3 agility, 1 hull"),
        ("40k A1 BS3+ S4 vs $tank, +2 W, +1 T", "40k A1 BS3+ S4 vs T9 W12 Sv3+, +1 T, target costs 80 points"),
        ("$blows, +1 pow vs 12/15", "wm mat 6, pow 13 then mat 6, pow 11 vs 12/15"),
    ] {
        let [typed, meant] = [line, written_out].map(|line| odds(line, &presets(), &Budget::request()).unwrap());
        assert_eq!(typed.analysis.measure.dist.mean(), meant.analysis.measure.dist.mean(), "{line}");
    }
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
    let refused = odds("$p0", &shelf(Library::default(), &lines), &Budget::request()).unwrap_err();
    assert_eq!(refused.refusal.cause, Cause::PastLimit);
}

#[test]
fn a_missing_game_is_inferred_and_a_misspelt_one_is_put_right() {
    assert_eq!(expanded("3 red, 2 blue"), "armada 1.5 3 red, 2 blue");
    assert_eq!(expanded("armda 3 red"), "armada 1.5 3 red");
}

#[test]
fn a_line_near_the_limit_still_reads_back() {
    let line = format!("{}1", "2d2k+".repeat(199));
    assert_eq!(expanded(&line), line);
}

fn luck(line: &str, faces: &[u32]) -> Option<String> {
    let roll = roll(line, &Library::default(), &mut Scripted(faces), &Budget::request()).unwrap();
    roll.luck.map(|luck| luck.worse.to_string())
}

#[test]
fn luck_counts_the_worse_rolls_and_is_left_out_when_slow() {
    assert_eq!(luck("2d6", &[6, 4]).unwrap(), "5/6");
    assert_eq!(luck("2d6 for <=8", &[6, 4]).unwrap(), "1/12");
    assert_eq!(luck("1000d1000", &[1; 1000]), None);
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
        let text = text.map_or_else(|refused| refused.text(), |roll| roll.text_within(Style::Markdown, 2000));
        prop_assert!((1..=2000).contains(&text.render_within(Style::Markdown, 2000).chars().count()));
    }
}
