//! Spellings, readings, notes and refusals.

use proptest::prelude::*;
use proptest::sample::select;

use super::super::LISTING;
use crate::engine::Table;
use crate::exact::testing::seeded;
use crate::exact::{Budget, DiceSource, MILLISECOND};
use crate::line::Cause;
use crate::testing::{read, refusal, try_read};

fn canonical(line: &str) -> String {
    read(line).0.line
}

fn notes(line: &str) -> String {
    read(line).0.notes.join(" ")
}

#[test]
fn a_stat_line_is_read_however_it_is_typed() {
    let weapons = [
        "a 10 bs3 strength 4 ap 1 d 2",
        "10 shots, BS 3+, S4, -1 AP, 2 damage",
        "A: 10 | BS: 3+ | S: 4 | AP: −1 | D: 2",
        "A10BS3+S4AP-1D2",
    ];
    let targets = [
        "t4 3+ 4++ 5+++ w2",
        "T4 Sv3+/4++/5+++ 2 wounds",
        "toughness 4, 3+ save, 4+ invuln, feel no pain 5+, wounds 2",
        "T 4 save 3+ invuln 4+ fnp 5+ W: 2",
    ];
    for (weapon, target) in weapons.into_iter().zip(targets) {
        assert_eq!(
            canonical(&format!("wh40k {weapon} vs {target}")),
            "40k 11e A10 BS3+ S4 AP-1 D2 vs T4 Sv3+ 4++ 5+++ W2"
        );
    }
}

#[test]
fn a_datasheet_can_be_pasted() {
    assert_eq!(
        canonical(
            "warhammer 10th 12\" D6+1 N/A 5 -1 D3 [IGNORES COVER, TORRENT, ANTI-FLY 4+] vs M6\" T4 SV3+ W2 LD6+ OC1"
        ),
        "40k 10e range 12, d6+1 attacks, torrent, S5 AP-1, damage d3, ignores cover, anti-fly 4+ vs M6 T4 Sv3+ W2 Ld6+ OC1"
    );
    assert_eq!(canonical("40k Melee 3 2+ 8 -2 3 vs T4"), "40k 11e melee, A3, hit 2+, S8 AP-2, damage 3 vs T4");
}

#[test]
fn dice_are_told_from_stats() {
    let spelled =
        |words: &str| canonical(&format!("40k 10e {words}, torrent, wound 4+")).replace(", torrent, wound 4+", "");
    assert_eq!(spelled("d6 attacks, D6+2"), "40k 10e d6 attacks, damage d6+2");
    assert_eq!(spelled("AD3 Dd6"), "40k 10e d3 attacks, damage d6");
    assert_eq!(spelled("A2D6 D 6"), "40k 10e 2d6 attacks, damage 6");
    assert_eq!(spelled("A2 sustained hits 1 D2"), "40k 10e A2, sustained hits 1, D2");
    assert_eq!(spelled("A2 sustained hits D3 D12"), "40k 10e A2, sustained hits d3, D12");
}

#[test]
fn the_reading_gives_the_rolls_after_modifiers_and_the_defaults() {
    assert_eq!(
        read("40k 5x A2 BS3+ S4, lethal hits, reroll wound 1s vs T4 Sv3+ W2, cover").0.reading,
        "40k 11th edition: 5 × 2 attacks, hitting on 4+ (6s are lethal), wounding on 4+ (rerolling 1s), saved on 3+, \
         1 damage each. Target: any number of models of 2 wounds; counting cover."
    );
}

#[test]
fn a_word_that_changes_nothing_is_noted() {
    let line = "40k 10e A2 BS4+ S4 AP0 D1, +1 to hit, +1 to hit, pistol, reroll damage vs T4 Sv3+ 5++, cover";
    assert_eq!(
        notes(line),
        "No effect here: `+1 to hit` (it is there twice). No effect here: `pistol`, `reroll damage`, `5++` and `cover`."
    );
    assert_eq!(notes("40k A2 torrent, lethal hits, wound 4+ vs T4"), "No effect here: `lethal hits` and `T4`.");
    assert_eq!(notes("40k A2 BS3+ S4 AP-1 D1, melta 2, half range vs T4 Sv3+ W3, 2 models"), "");
    assert_eq!(notes("40k A2 BS3+ S4, melta 2 vs T4"), "`melta 2` assumes half range; if not, add `long range`.");
}

#[test]
fn half_a_line_is_incomplete_only_if_every_word_is_sound() {
    let cause = |line| try_read(line).err().map(|refusal| refusal.cause);
    for line in ["40k vs T4 Sv3+", "40k A2 BS3+ S4 AP-1", "40k lethal hits", "40k A2 torrent, wound 4+ for kill"] {
        assert_eq!(cause(line), Some(Cause::Incomplete), "{line}");
    }
    for line in ["40k vs T0", "40k A2 then BS9+", "40k S999 vs 1 wound left"] {
        assert_eq!(cause(line), Some(Cause::PastLimit), "{line}");
    }
}

#[test]
fn refusals_point_at_the_place_and_offer_a_fix() {
    let lines = [
        "A10 BS3+ S4 D3 vs T4",
        "A10 BS3+ S4",
        "A10 S4 vs T4",
        "A10 BS7+ S4 vs T4",
        "A0 BS3+ S4 vs T4",
        "d8 attacks, hit 3+, wound 4+",
        "1000x A11 hit 3+, wound 4+",
        "A10 BS3+ S4 wound 3+ vs T4",
        "A10 BS3+ S4 AP-1 AP-2 vs T4",
        "A10 BS3+ S4 leathal hits vs T4",
        "Bolt rifle A2 BS3+ S4 vs T4",
        "A10 BS3+ S4 cover vs T4",
        "A10 BS3+ S4 melta vs T4",
        "A10 BS3+ S4 heavy, moved, stationary vs T4",
        "9e A10 BS3+ S4 vs T4",
        "8e A10 BS3+ S4 sustained hits 1 vs T4",
        "10e A10 WS3+ S4 cleave 1 vs T4",
        "A10 BS3+ S4 vs T4 W2, 5 models, W5",
        "A10 BS3+ S4 vs T4 W2, 5 models, leader",
        "A10 BS3+ S4 vs T4 W2 led by T4 W4",
        "A10 BS3+ S4 vs T4 W2, 5 models led by T4 W4 plus T4 W2",
        "A10 BS3+ S4 vs T4 W2, 5 models plus T4 W3, 1 wound left",
        "A10 BS3+ S4 vs T4 Sv3+ W2, 5 models led by T4 Sv2+ W4, reroll failed saves",
        "A10 BS3+ S4 vs T4 W2, 5 models for kill leader",
        "8e A10 BS3+ S4 vs T4 W2, 5 models led by T4 W4",
        "A1 BS3+ S4 plus (A2 BS3+ S5 then A3 BS3+ S6) vs T4",
        "A1 BS3+ S4, named \"@everyone\" vs T4",
        "A10 BS3+ S4 vs T4 W2, 3 wounds left",
        "A10 BS3+ S4 vs T4 for kill",
    ];
    insta::assert_snapshot!(lines.map(|line| format!("{line}\n    {}", refusal(&format!("40k {line}")))).join("\n"));
}

/// Up to `most` of the words in one chapter of the help, some with other numbers.
fn listed_words(chapter: usize, most: usize) -> impl Strategy<Value = String> {
    let examples: Vec<String> =
        (LISTING.glossary)()[chapter].entries.iter().map(|entry| entry.example.clone()).collect();
    let number = prop::option::weighted(0.15, select(&["0", "1", "2", "6", "7", "10", "1000", "999999999999"][..]));
    let word = (select(examples), number).prop_map(|(word, number)| match number {
        Some(number) => word.replacen(|c: char| c.is_ascii_digit(), number, 1),
        None => word,
    });
    prop::collection::vec(word, 0..=most).prop_map(|words| words.join(", "))
}

/// Counts through the faces of each die.
struct Counting(u32);

impl DiceSource for Counting {
    fn draw(&mut self, sides: u32) -> u32 {
        self.0 += 1;
        self.0 / 2 % sides
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn any_mix_of_words_is_refused_or_reads_back_and_rolls_a_possible_result(
        start in select(&["A2 hit 3+ S4", "10e 2x d3 attacks, hit 3+ S4", "8e A2 hit 3+ S4", "A1 torrent S4 D6+1", "1 mortal wound on 2+"][..]),
        (weapon, target, goal) in (listed_words(0, 6), listed_words(1, 5), listed_words(2, 2)),
    ) {
        let line = format!("40k {start}, {weapon} vs T4, {target}{}{goal}", if goal.is_empty() { "" } else { " for " });
        if try_read(&line).is_ok() {
            let (question, budget) = (read(&line).1.question, Budget::request());
            if let Ok(analysis) = budget.within(5 * MILLISECOND, || question.odds(&budget)) {
                let outcome = question.roll(&mut Table::with_best_play(&mut Counting(0)), &budget).unwrap();
                prop_assert!(analysis.measure.dist.outcomes().any(|&lost| lost == outcome.result), "{line}");
            }
        }
    }
}

#[test]
fn weapons_are_said_to_be_alike_only_if_their_names_differ() {
    let notes = |names: [&str; 3]| {
        let weapons = names.map(|name| format!("A2 WS3+ S4, named \"{name}\""));
        read(&format!("40k {} vs T4", weapons.join(" plus "))).0.notes
    };
    assert_eq!(notes(["Maul", "Maul", "Maul"]), [""; 0]);
    assert_eq!(notes(["Maul", "Club", "Maul"]), ["Maul and Club are alike, and fire as one batch."]);
}
