//! Rules whose answers can be worked out by hand, and the figures and plans that go with them.

use crate::exact::Budget;
use crate::testing::{figure, goal, mean, odds, read, refusal, rolled, rolls_match_odds};

fn hits(edition: &str, words: &str, target: &str) -> String {
    figure(&format!("40k {edition} A6 wound 4+, {words} vs no save, {target}"), "hits")
}

fn plan(line: &str) -> String {
    odds(line).analysis.plan.join("; ")
}

fn rules_of_thumb(line: &str) -> Vec<String> {
    read(line).1.question.strategy(&Budget::request()).unwrap().rules
}

#[test]
fn modifiers_are_capped_except_in_8th_edition_and_to_skill() {
    assert_eq!(hits("10e", "BS3+, -1 to hit", "stealth"), "3");
    assert_eq!(hits("8e", "BS3+, -1 to hit", "-1 to hit"), "2");
    assert_eq!(hits("11e", "BS3+, -1 to hit, -1 to hit", "cover, stealth"), "2");
    assert_eq!(hits("11e", "BS5+, plunging fire, heavy, +1 to hit", ""), "4");
    assert_eq!(hits("11e", "BS4+, psychic, +1 to hit", "cover, -1 to hit"), "4");
    assert_eq!(hits("11e", "WS3+", "cover"), "4");
}

#[test]
fn an_ability_applies_unless_the_line_says_otherwise() {
    let attacks = |words: &str| figure(&format!("40k {words}, torrent, wound 4+"), "attacks");
    assert_eq!(
        ["A2 rapid fire d3", "A2 rapid fire 1, long range", "8e d3+1 attacks, rapid fire"].map(attacks),
        ["4", "2", "6"]
    );
    assert_eq!(["BS4+ heavy", "BS4+ heavy, moved"].map(|words| hits("10e", words, "")), ["4", "3"]);
    assert_eq!(
        ["BS4+ heavy", "BS4+ heavy, stationary", "BS4+ assault"].map(|words| hits("8e", words, "")),
        ["2", "3", "2"]
    );
    let indirect = ["BS2+ indirect", "BS2+ indirect, spotted", "BS4+ indirect, spotted", "BS2+ indirect, visible"];
    assert_eq!(indirect.map(|words| hits("11e", words, "")), ["1", "3", "2", "5"]);
    let anti = |target: &str| mean(&format!("40k A6 torrent S3 anti-monster/vehicle 2+ vs T9 {target}"));
    assert_eq!(["", "vehicle", "infantry"].map(anti), ["5", "5", "1"]);
}

#[test]
fn melta_is_added_after_halving_in_10th_edition_and_before_in_11th() {
    let damage = |edition, target| mean(&format!("40k {edition} A2 torrent, wound 4+, D4, melta 2 vs {target}"));
    assert_eq!([damage("10e", "half damage"), damage("11e", "half damage")], ["4", "3"]);
    assert_eq!([damage("10e", "damage set to 1"), damage("10e", "-9 damage")], ["3", "1"]);
}

#[test]
fn save_bonuses_total_one_at_most_except_in_8th_edition() {
    let unsaved = |edition, target| mean(&format!("40k {edition} A12 torrent, wound 4+ vs {target}"));
    assert_eq!([unsaved("10e", "Sv5+ cover, +1 to save"), unsaved("8e", "Sv5+ cover, +1 to save")], ["3", "2"]);
    assert_eq!(
        [unsaved("10e", "Sv3+ cover"), unsaved("8e", "Sv3+ cover"), unsaved("8e", "Sv2+ cover")],
        ["2", "1", "1"]
    );
    assert_eq!(unsaved("11e", "Sv4+, reroll failed saves"), "3/2");
}

#[test]
fn mortal_wounds_carry_over_and_devastating_wounds_do_not() {
    assert_eq!(figure("40k 5 mortal wounds vs W2, 3 models, 1 wound left", "models_slain"), "3");
    assert_eq!(mean("40k A6 torrent S1 D5, anti 2+, devastating wounds vs T9 Sv2+ W2"), "10");
    assert_eq!(mean("40k 6x 1 mortal wound on 4+ vs fnp 4+ on mortals"), "3/2");
}

#[test]
fn the_funnel_counts_every_stage_and_what_is_wasted() {
    let line = "40k 10e A36 hit 3+, wound 4+, D2, sustained hits 1, lethal hits, devastating wounds vs Sv4+ W1";
    let keys = ["attacks", "hits", "wounds", "unsaved", "damage", "damage_wasted", "models_slain"];
    assert_eq!(keys.map(|key| figure(line, key)), ["36", "30", "18", "11", "22", "11", "11"]);
    let line = "40k A2 torrent, wound 4+ vs W1, 2 models";
    assert_eq!([figure(line, "wipe"), figure(line, "nothing")], ["1/4", "1/4"]);
}

#[test]
fn the_funnel_follows_the_command_reroll() {
    let line = "40k A1 hit 4+, wound 4+, damage d6, command reroll";
    let keys = ["hits", "wounds", "damage_wasted", "command_reroll_used"];
    assert_eq!(keys.map(|key| figure(line, key)), ["3/4", "1/2", "0", "7/8"]);
    assert_eq!(mean(line), "31/16");
    assert_eq!(plan(line), "the command reroll goes on a miss (50%), a failed wound (25%) and a damage die (12.5%)");
    assert_eq!(rules_of_thumb(line)[0], "While you have the command reroll, spend it on a miss whenever there is one");
}

#[test]
fn the_command_reroll_takes_one_die_of_a_roll_of_two() {
    // Rerolling a lower die of 1 to 3 gains 89/72, so the mean is 5/6 · (7 + 89/72) + 1/6 · 5/6 · 7.
    assert_eq!(mean("40k A1 torrent, wound 2+, damage 2d6, command reroll"), "3385/432");
}

#[test]
fn the_plan_names_each_choice() {
    assert_eq!(plan("40k A9 hit 3+, wound 4+, reroll hit 1s"), "");
    assert_eq!(plan("40k A9 hit 3+, wound 4+, reroll hits, sustained hits 1"), "reroll only failed hits");
    assert_eq!(
        plan("40k A9 hit 4+, wound 4+, reroll hits, sustained hits 3, critical hits 5+"),
        "fish by rerolling every hit roll below 5"
    );
    assert_eq!(plan("40k d6 attacks, torrent, wound 4+, reroll attacks"), "reroll attack rolls of 3 or less");
    assert_eq!(plan("40k A1 torrent, wound 4+, damage d6, reroll damage for 6+"), "reroll damage rolls of 5 or less");
    let lethal = |edition, anti| {
        plan(&format!("40k {edition} A9 hit 3+ S4 lethal hits, devastating wounds, anti {anti}+ vs T4 Sv3+"))
    };
    assert_eq!(
        [lethal("11e", 6), lethal("11e", 2), lethal("10e", 2)],
        ["take Lethal Hits", "decline Lethal Hits and roll to wound", ""]
    );
}

#[test]
fn a_later_weapon_plays_to_what_is_left() {
    let line = "40k d3 mortal wounds then A1 torrent, wound 2+, damage d3, reroll damage vs W4, 1 model for kill";
    assert_eq!(goal(line), "55/81");
    assert_eq!(rules_of_thumb(line).len(), 2);
}

#[test]
fn copies_without_mortal_wounds_are_the_same_as_a_chain() {
    for weapon in ["d3 attacks, hit 3+, wound 4+, D2", "A1 hit 3+, wound 4+, damage d3, command reroll"] {
        let losses = |attacks: String| odds(&format!("40k {attacks} vs W3, 5 models")).analysis.measure.dist;
        assert_eq!(losses(format!("3x {weapon}")), losses([weapon; 3].join(" then ")));
    }
}

#[test]
fn the_mortal_wounds_of_copies_follow_all_their_ordinary_damage() {
    for words in ["1 mortal wound on 6s", "1 mortal wound on 6s, command reroll", "devastating wounds"] {
        let line = |attacks| format!("40k {attacks} hit 3+, wound 4+, D2, {words} vs W3, 5 models, fnp 5+ on mortals");
        assert_eq!(mean(&line("3x A1")), mean(&line("A3")), "{words}");
    }
    // Each attack wounds with chance 5/6 and slays a model, and no mortal wound softens one for it first.
    assert_eq!(mean("40k 2x A1 torrent, wound 2+, D2, 1 mortal wound vs W2"), "16/3");
}

#[test]
fn two_hundred_attacks_fit_the_budget_and_huge_lines_are_refused() {
    let line = "40k A200 hit 3+, wound 4+, damage d3, sustained hits 1 vs Sv4+ 5+++";
    assert_eq!(mean(line), "500/9");
    let line = "40k 500x A2 hit 3+, wound 4+, 1 mortal wound on 6s vs W3, 20 models";
    assert_eq!(*odds(line).analysis.measure.dist.highest(), 60);
    let line = "40k A10000 hit 3+, wound 4+, damage 9d6 vs 5+++ W50";
    assert!(refusal(line).contains("would take too"));
}

#[test]
fn the_mortal_wounds_of_a_critical_hit_carry_over() {
    // Only a 6 hits, and its 3 damage slays three models of one wound.
    assert_eq!(mean("40k A1 BS6+ S1, damage 3, mortal wounds on critical hits vs T9 Sv2+ W1"), "1/2");
    assert_eq!(mean("40k A1 BS6+ S1, damage 2d6+1, mortal wounds on critical hits vs T9 Sv2+"), "4/3");
    assert_eq!(figure("40k A6 BS3+ S4, mortal wounds on critical hits vs T4", "hits"), "4");
    assert!(
        refusal("40k A1 BS6+ S1, damage 2d6, mortal wounds on critical hits vs T9, half damage").contains("cannot")
    );
    assert!(rolls_match_odds("40k A1 BS5+ S4, damage d3, mortal wounds on critical hits vs T4 W2, 5+++", 20_000));
}

#[test]
fn side_rolls_equal_the_plain_dice_that_they_are() {
    for (line, dice) in [
        ("40k tank shock T9", "min(9d6t5,6)"),
        ("40k 2x tank shock 7 vs W1", "2x min(7d6t5,6)"),
        ("40k tank shock 8 vs 5+++", "(min(8d6t5,6))d6cs<=4"),
        ("40k 5 hazardous tests", "5d6cs<=2"),
        ("40k 2 hazardous tests vs vehicle", "2d6cs<=2*3"),
        ("40k 10e 4 hazardous tests vs W2", "4d6cs=1*2"),
    ] {
        let [ours, plain] = [line, dice].map(|line| odds(line).analysis.measure.dist.simplified());
        assert_eq!(ours, plain, "{line}");
    }
    assert!(rolls_match_odds("40k 3 hazardous tests vs W1, 2 models", 1_000));
    assert!(rolled("40k tank shock 7", &[6; 7]).starts_with("🎲 6 wounds lost"));
    assert!(refusal("40k A1 BS3+ S4 then hazardous test vs T4").contains("a line of their own"));
}

#[test]
fn many_attacks_with_rapid_fire_or_blast_may_be_many_weapons() {
    let others = |line: &str| Vec::from_iter(read(line).1.other_readings.into_iter().map(|other| other.line));
    assert_eq!(others("40k A10 BS3+ S4, pistol, rapid fire 1 vs T4"), ["10x A1 BS3+ S4, pistol, rapid fire 1 vs T4"]);
    assert_eq!(others("40k A10 BS3+ S4, rapid fire 2 vs T4"), ["5x A2 BS3+ S4, rapid fire 2 vs T4"]);
    assert_eq!(
        others("40k 3d6+3 attacks, BS3+ S4, blast vs T4, 10 models"),
        ["3x d6+1 attacks, BS3+ S4, blast vs T4, 10 models"]
    );
    assert!(others("40k 5x A2 BS3+ S4, rapid fire 1 then d6 attacks, BS3+ S4, blast vs T4, 10 models").is_empty());
}

#[test]
fn anti_says_that_its_keyword_is_assumed_unless_the_target_has_one() {
    let notes = |target: &str| read(&format!("40k A2 BS3+ S4, anti-vehicle 4+ vs {target}")).0.notes;
    assert_eq!(
        notes("T9"),
        ["`anti-vehicle 4+` assumes that the target is `vehicle`; if not, give its own keyword after `vs`."]
    );
    assert!(notes("T9, vehicle").is_empty());
}
