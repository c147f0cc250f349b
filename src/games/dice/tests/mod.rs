mod twin;

use proptest::prelude::*;

use crate::engine::{Stop, Table};
use crate::exact::Budget;
use crate::exact::testing::{Scripted, seeded};
use crate::testing::{figure, goal, mean, odds, read, refusal, rolled, rolls_match_odds, try_read};

#[test]
fn modifiers_apply_in_the_order_written() {
    // Rerolling first: each die shows 2 with chance 3/4, so the best of two misses it 1 time in 16.
    assert_eq!(mean("2d2r1kh1"), "31/16");
    // Keeping first: the best is 1 a quarter of the time, and stays so in half of those.
    assert_eq!(mean("2d2kh1r1"), "15/8");
}

#[test]
fn rerolls_until_clear_hold_together() {
    for line in ["d6rr1rr2", "d6rr2rr1", "d6rr<=2rr1rr2", "d{1,2,3,4,5,6}rr1rr2", "d6rr1kh1rr2"] {
        assert_eq!(mean(line), "9/2", "{line}");
        assert!(rolls_match_odds(line, 3_000), "{line}");
    }
    assert_eq!(mean("d6rr>=5rr1rr3"), "3");
    assert_eq!(mean("4d6rr1rr2kh3"), mean("4d{3,4,5,6}kh3"));
    assert!(rolls_match_odds("d5rr4rr2", 3_000));
    assert_eq!(rolled("d6rr1rr2", &[2, 1, 2, 5]), "🎲 5\nd6rr1rr2: (2)↻, (1)↻, (2)↻, 5 → 5");
    assert!(refusal("d6rr<=3rr>=4").contains("rerolls every face"));
}

#[test]
fn division_rounds_toward_minus_infinity() {
    assert_eq!([mean("-7/2"), mean("7/-2"), mean("0-7/2")], ["-4", "-4", "-3"]);
}

#[test]
fn a_plus_counts_successes_only_with_nothing_to_add() {
    assert_eq!([mean("10d6 4+"), mean("10d6 4+ + 1"), mean("10d6t4+1"), mean("10d6, 4+ -1")], ["5", "6", "6", "4"]);
    assert_eq!(read("3d6! 4+").0.line, "3d6!cs>=4");
    assert_eq!(read("3d6!4+").0.line, "3d6!>=4");
}

#[test]
fn spellings_of_one_line_agree() {
    for line in ["4D6 K 3", "4d6 keep highest 3", "(4d6)kh3", "4d6, kh3"] {
        assert_eq!(read(line).0.line, "4d6kh3");
    }
    assert_eq!(read("2 × d6 × 2 − 1 ≥ 20").0.line, "2x d6*2-1 for 20+");
    assert_eq!(read("3xdfkh").0.line, "3x dFkh1");
}

#[test]
fn opposed_rolls_and_joined_goals() {
    assert_eq!(["win", "tie", "lose"].map(|key| figure("d6+4 vs d6+2", key)), ["13/18", "1/9", "1/6"]);
    assert_eq!(goal("2d6 for 6+ and <=8"), "4/9");
    assert_eq!(goal("2d20kh1>=15"), "51/100");
    assert_eq!(mean("6x 2d6 then d4"), "89/2");
}

#[test]
fn a_thousand_dice_fit_the_budget() {
    assert_eq!(mean("1000d6 + 1000d8 - 1000d4"), "5500");
    assert_eq!(mean("1000d6r1 4+"), "1750/3");
    assert_eq!(odds("1000d6kh10").analysis.measure.dist.len(), 51);
    assert_eq!(odds("1000d10dl2").analysis.measure.dist.len(), 8983);
}

#[test]
fn a_word_with_no_effect_is_noted() {
    assert_eq!(read("2d6kh3r7").0.notes, ["`kh3` keeps every die.", "In `2d6kh3r7`, no face is exactly 7."]);
}

#[test]
fn refusals_point_at_the_place_and_offer_a_fix() {
    let lines = [
        "3d6>=4",
        "2d6 7+",
        "3d6!>=10",
        "2d6 banana",
        "4d6 kep 3",
        "10d6 4+1",
        "2d6 d8",
        "2d6, d8",
        "d",
        "2d6+",
        "(d6",
        "d6)",
        "d{}",
        "d0",
        "d(d2-1)",
        "(d4-2)d6",
        "d6/(d2-1)",
        "d1!",
        "d6rr<=6",
        "10d4cs",
        "2d6f1",
        "10001d6",
        "d6 for 4",
        "d6 for win",
        "d6>=d4",
        "d6 for",
        "d6 vs d6 vs d6",
        "d6 vs d6 then d6",
        "0x d6",
        "{d6,d8}",
        "{4d6+3d8}kh1",
        "10d6 4+ 5+",
        "ceil(1/(d2/2*2-1))",
        "999999999999*999999999999",
        "10000d10000",
        "",
    ];
    insta::assert_snapshot!(lines.map(|line| format!("{line}\n    {}", refusal(line))).join("\n"));
}

#[test]
fn a_roll_marks_what_happened_to_each_die() {
    assert_eq!(rolled("4d6r1kh3+2", &[1, 5, 2, 6, 4]), "🎲 17\n4d6r1kh3+2: (1)↻, 4, 5, (2), 6 → 17");
    assert_eq!(rolled("2d6! 5+ f1", &[6, 1, 5]), "🎲 1 success\n2d6!cs>=5f<=1: 6!✓, 5✓, 1✗ → 1");
    assert_eq!(
        rolled("d6!! vs d4 for win", &[6, 6, 2, 4]),
        "🎲 14 to 4: a win by 10 · goal met\nd6!!: 6!+6!+2 → 14\nd4: 4 → 4"
    );
}

#[test]
fn a_roll_shows_limits_double_successes_and_groups() {
    assert_eq!(rolled("3d6min3", &[1, 3, 5]), "🎲 11\n3d6min3: 1→3, 3, 5 → 11");
    assert_eq!(rolled("3d10 t7 t10", &[10, 7, 2]), "🎲 3 successes\n3d10cs>=7cs>=10: 10✓✓, 7✓, 2 → 3");
    assert_eq!(rolled("{d8,d10,d12}kh2", &[3, 9, 4]), "🎲 13\n{d8,d10,d12}kh2: (3), 9, 4 → 13");
}

#[test]
fn other_bots_notation_is_spelled_as_ours() {
    for (typed, canonical) in [
        ("4d6-L+2", "4d6dl1+2"),
        ("4d6mi2ma5", "4d6min2max5"),
        ("5d10 t8 ie9", "5d10!>=9cs>=8"),
        ("3d10!okh2", "3d10!okh2"),
        ("12d6 count 5s and 6s", "12d6cs=5cs=6"),
        ("max(d6,min(d4,d8))", "max(d6,min(d4,d8))"),
    ] {
        assert_eq!(read(typed).0.line, canonical);
    }
}

#[test]
fn a_die_explodes_at_most_nine_times() {
    assert!(rolled("d6!", &[6; 10]).starts_with("🎲 60\n"));
    assert_eq!(*odds("d6!").analysis.measure.dist.highest(), 60);
}

#[test]
fn a_large_roll_shrinks_to_counts() {
    assert_eq!(rolled("60d2", &[1, 2, 2].repeat(20)), "🎲 100\n60d2: 2 ×40, 1 ×20 → 100");
}

#[test]
fn the_limit_on_a_roll_counts_only_the_dice_that_it_starts_with() {
    // A line, how many faces it draws when each is a 1, and its result.
    for (line, draws, total) in [
        ("999x 100d6", 99_900, 99_900),
        ("1000x 50d6+50d6", 100_000, 100_000),
        ("1000x 100d6r1", 200_000, 100_000),
        ("2x 10000d6!1", 200_000, 200_000),
    ] {
        let told = rolled(line, &vec![1; draws]);
        assert!(told.starts_with(&format!("🎲 {total}\n")) || told.contains(&format!("({total} in all)")), "{line}");
    }
    let (question, mut dice) = (read("1000x 101d6").1.question, Scripted(&[1; 100_000]));
    let stop = question.roll(&mut Table::with_best_play(&mut dice), &Budget::request()).unwrap_err();
    assert!(matches!(stop, Stop::Refused(refusal) if refusal.problem.contains("at most 100000 dice")));
}

fn any_pool() -> impl Strategy<Value = String> {
    let count = prop::sample::select(&["", "2", "2", "3", "4", "0", "(d2)", "(d3-1)"][..]);
    let die = prop::sample::select(&["d2", "d3", "d3", "d4", "dF", "d{0,0,3}", "d{-200,1,400}", "d(d2+1)"][..]);
    let modifiers = [
        "kh1", "kh2", "kl1", "kl2", "dl1", "dh1", "r1", "r>=2", "rr1", "rr<1", "rr2", "!", "!!", "!1", "!!<2", "!o",
        "!o>=2", "min2", "max2",
    ];
    let modifiers = prop::collection::vec(prop::sample::select(modifiers.to_vec()), 0..4);
    let scoring = prop::sample::select(&["", "", "", " t2", " cs=1", " t3 f1", " t2 t3"][..]);
    (count, die, modifiers, scoring)
        .prop_map(|(count, die, modifiers, scoring)| format!("{count}{die} {}{scoring}", modifiers.join(",")))
}

fn any_sum() -> impl Strategy<Value = String> {
    let leaf = prop::sample::select(&["d2", "d3", "2d2kh1", "dF", "2", "3", "4d2"][..]).prop_map(str::to_owned);
    leaf.prop_recursive(3, 5, 2, |inner| {
        let form = prop::sample::select(
            &[
                "A+B",
                "A-B",
                "A*B",
                "A/B",
                "(A-B)",
                "-A",
                "max(A,B)",
                "min(A,B)",
                "ceil(A/B)",
                "round(A/2-B)",
                "{A,B}kl1",
                "{A,B,d2}kh2",
            ][..],
        );
        (form, inner.clone(), inner).prop_map(|(form, a, b)| form.replace('A', &a).replace('B', &b))
    })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_roll_of_a_pool_gives_its_odds(line in any_pool()) {
        prop_assume!(try_read(&line).is_ok() && rolls_match_odds(&line, 3_000));
    }

    #[test]
    fn every_roll_of_a_sum_gives_its_odds(
        form in prop::sample::select(&["A", "2x A", "A then B", "A vs B for win", "A for 3+ and <6"][..]),
        a in any_sum(),
        b in any_sum(),
    ) {
        let line = form.replace('A', &a).replace('B', &b);
        prop_assume!(try_read(&line).is_ok() && rolls_match_odds(&line, 1_000));
    }
}
