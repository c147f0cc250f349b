//! Whole units as players type them.

use crate::exact::Budget;
use crate::line::PresetName;
use crate::read::Library;
use crate::testing::{figure, goal, mean, odds, read, refusal, rolled, rolls_match_odds, whole};

const LED: &str = "vs T4 Sv4+ W2, 2 models plus T4 Sv3+ W2, 3 models led by T4 Sv3+ 4++ W5";

fn advice(line: &str) -> Vec<String> {
    let strategy = read(line).1.question.strategy(&Budget::request()).unwrap();
    [odds(line).analysis.plan, strategy.rules].concat()
}

/// The canonical line for one that may need rewording.
fn understood(line: &str) -> String {
    let answer = crate::service::odds(line, &Library::default(), &Budget::request());
    answer.unwrap_or_else(|refused| panic!("{line}: {}", refused.refusal)).heading.line
}

#[test]
fn the_advice_gives_the_order_by_name_and_its_gain() {
    let (light, heavy) = ("A1 torrent, auto wound, named \"Bolter\"", "A1 torrent, auto wound, D2, named “Plasma gun”");
    assert_eq!(mean(&format!("40k {light} then {heavy} vs W2, 2 models")), "2");
    let line = format!("40k {light} plus {heavy} vs W2, 2 models");
    assert_eq!((mean(&line), figure(&line, "order_gain")), ("3".to_owned(), "1".to_owned()));
    assert_eq!(advice(&line)[0], "fire Plasma gun, then Bolter");
    assert!(advice(&line)[1].starts_with("This order gains 1 wound"));
    assert!(rolled(&line, &[]).contains("\nPlasma gun · No save"));
}

#[test]
fn the_next_weapon_depends_on_what_the_last_did() {
    let line = "40k A1 hit 4+, auto wound then A1 torrent, auto wound, D2 plus A1 torrent, auto wound vs W2, 3 models";
    assert_eq!(mean(line), "7/2");
    assert_eq!(advice(line)[1], "Start with weapon 3 when the wounds lost so far are 1");
}

#[test]
fn alike_weapons_are_one_batch() {
    let gun = "BS3+ S4 AP-1";
    assert_eq!(mean(&format!("40k A3 {gun} plus 2x A2 {gun} {LED}")), mean(&format!("40k A7 {gun} {LED}")));
    assert_ne!(mean(&format!("40k A3 {gun} then A4 {gun} {LED}")), mean(&format!("40k A7 {gun} {LED}")));
}

#[test]
fn past_six_batches_the_order_is_fixed() {
    let guns: Vec<String> = (1..=7).map(|damage| format!("A1 hit 3+, wound 3+, damage {damage}")).collect();
    let line = format!("40k {} vs W7, 4 models", guns.join(" plus "));
    let heaviest_first: Vec<&str> = guns.iter().rev().map(String::as_str).collect();
    assert_eq!(mean(&line), mean(&format!("40k {} vs W7, 4 models", heaviest_first.join(" then "))));
    assert!(odds(&line).analysis.notes[0].contains("one fixed order"));
}

#[test]
fn profiles_that_are_all_alike_have_the_figures_of_one() {
    let guns = [
        "10e A4 BS3+ S5 AP-1, damage d3, sustained hits d3, devastating wounds, reroll damage",
        "2x d3 attacks, BS3+ S4 D2, blast, lethal hits, AP-3 on 6s, 1 mortal wound on 6s",
        "A3 BS3+ S4 D2, mortal wounds on critical hits, reroll one hit, command reroll plus tank shock 7",
    ];
    let profile = "T4 Sv3+ 5+++ W2, fnp 4+ on mortals";
    for gun in guns {
        let one = format!("40k {gun} vs {profile}, 5 models, reroll save 1s");
        let several =
            format!("40k {gun} vs {profile}, 2 models, reroll save 1s plus {profile}, 2 models led by {profile}");
        for key in ["models_slain", "attacks", "hits", "wounds", "unsaved", "damage", "damage_wasted"] {
            assert_eq!(figure(&one, key), figure(&several, key), "{key} of {gun}");
        }
    }
    let gun = "40k A1 BS3+ S4, damage d6, reroll one damage vs T4 Sv5+ W4,";
    for key in ["unsaved", "damage"] {
        assert_eq!(figure(&format!("{gun} 2 models"), key), figure(&format!("{gun} 1 model led by T4 W4"), key));
    }
}

#[test]
fn wounds_with_another_ap_are_saved_after_the_rest() {
    // Only 6s wound, so every wound rends.
    let target = "vs Sv4+ W1, 1 model plus Sv2+ W1, 2 models";
    let rending = mean(&format!("40k A3 hit 2+, wound 6+, AP-1 on 6s {target}"));
    assert_eq!(rending, mean(&format!("40k A3 hit 2+, wound 6+, AP-1 {target}")));
    assert!(rolls_match_odds(&format!("40k A2 torrent, wound 5+, AP-1 on 6s {target}"), 2_000));
}

#[test]
fn a_leader_can_start_wounded() {
    assert_eq!(
        goal("40k A1 hit 4+, auto wound, precision vs W1, 2 models led by W4, 1 wound left for kill leader"),
        "1/2"
    );
}

#[test]
fn rolls_of_whole_units_match_their_odds() {
    let lines = [
        "A3 torrent, auto wound vs Sv5+ W1, 1 model plus Sv3+ W1, 1 model led by W2",
        "10e A3 torrent, auto wound vs Sv5+ W1, 1 model led by Sv3+ W2",
        "A1 torrent, S4, precision plus A1 torrent, S6 vs T5 W1, 1 model led by T3 5+++ W1 for kill",
        "A2 hit 4+, auto wound, reroll one hit, command reroll for 2+",
        "A2 torrent, auto wound, damage d3, reroll one damage vs W3, 2 models",
        "A2 torrent, auto wound, damage d3, command reroll vs Sv5+ W2, 1 model led by W3",
    ];
    lines.iter().for_each(|line| assert!(rolls_match_odds(&format!("40k {line}"), 2_000), "{line}"));
}

#[test]
fn sorted_saves_are_shown_by_the_profile_that_meets_them() {
    let shown = rolled("40k A3 torrent, auto wound vs Sv5+ W1, 1 model led by Sv3+ W2", &[4, 2, 1]);
    let saves = "Bodyguard · Save on 5+: 1✗ → 1 unsaved\nDamage 1 → 1 wound lost, 1 model slain\n\
        Leader · Save on 3+: 2✗, 4✓ → 1 unsaved\nDamage 1 → 1 wound lost";
    assert!(shown.ends_with(saves), "{shown}");
}

#[test]
fn loose_lines_keep_their_weapons_and_profiles_apart() {
    for (typed, means) in [
        ("10 shots 3+ s4 plus 2 shots 3+ s8 vs t4", "A10, hit 3+, S4 plus A2, hit 3+, S8 vs T4"),
        ("A10 BS3+ S4 plus lethal hits vs T4 W2 plus cover", "A10 BS3+ S4, lethal hits vs T4 W2, cover"),
        ("A10 BS3+ S4 plus 1 to hit vs T4", "A10 BS3+ S4, +1 to hit vs T4"),
        ("(A1 BS3+ S4 plus A2 BS3+ S5), heavy vs T4", "A1 BS3+ S4, heavy plus A2 BS3+ S5, heavy vs T4"),
        (
            "A1 BS3+ S4 vs 5 marines led by t5 2+ 6w",
            "A1 BS3+ S4 vs T4 Sv3+ W2, infantry, imperium, 5 models led by T5 Sv2+ W6",
        ),
        (
            "A1 BS3+ S4 vs 5 marines and 2 gravis",
            "A1 BS3+ S4 vs T4 Sv3+ W2, infantry, imperium, 5 models plus T6 Sv3+ W3, infantry, imperium, 2 models",
        ),
        ("A1 3+ S4 named \"Big gun\" into T4?", "A1, hit 3+, S4, named \"Big gun\" vs T4"),
    ] {
        assert_eq!(understood(&format!("40k {typed}")), format!("40k 11e {means}"));
    }
}

#[test]
fn a_stat_typed_beside_a_preset_goes_to_each_of_its_profiles() {
    let saved = [
        ("guns", "40k A2 BS3+ S4, named \"Bolter\" plus A1 BS3+ S8"),
        ("squad", "40k vs T4 Sv3+ W2, 4 models plus T4 Sv3+ W3"),
        ("boss", "40k vs T5 Sv2+ W5"),
    ];
    let saved = saved.map(|(name, line)| (PresetName::new(name).unwrap(), line));
    let presets = Library::default().with_shelf(saved.iter().map(|(name, line)| (name, *line)));
    let answer =
        crate::service::odds("$guns, BS2+ vs $squad, Sv2+, 2 models led by $boss", &presets, &Budget::request());
    assert_eq!(
        answer.unwrap_or_else(|refused| panic!("{}", refused.refusal)).heading.line,
        "40k 11e A2 S4 BS2+, named \"Bolter\" plus A1 S8 BS2+ vs T4 W2 Sv2+, 2 models plus T4 W3 Sv2+ led by T5 Sv2+ W5"
    );
}

#[test]
fn blast_counts_the_models_that_its_unit_finds() {
    let (first, blast) = ("40k 10e A1 torrent, wound 4+ D1", "A1 torrent, auto wound, D1, blast");
    let mean = |joiner: &str| odds(&format!("{first} {joiner} {blast} vs W1, 5 models")).mean();
    // Half the time the first slays one, and Blast then adds nothing to a later unit's attack.
    assert_eq!(mean("then"), Some(whole(2)));
    assert_eq!(mean("plus"), Some(whole(5) / whole(2)));
    assert!(refusal(&format!("{first} then {blast} vs W1, 900 models")).contains("so large a unit"));
}

#[test]
fn a_leader_whose_bodyguard_falls_strikes_with_its_other_weapon() {
    let sure = "A1, torrent, auto wound";
    let unit = format!("1 model, {sure}, D1, T4 Sv4+ W1 led by {sure}, D4, T4 W5 plus {sure}, D2, once parted");
    // The bodyguard saves half the time, and the two then do 5. Otherwise the leader does 2.
    assert_eq!(figure(&format!("40k fight {sure}, D1, T9 W20 vs {unit}"), "damage_taken"), "7/2");
}
