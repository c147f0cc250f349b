use proptest::prelude::*;
use proptest::sample::select;

use crate::exact::testing::{every_roll, seeded};
use crate::exact::{Budget, Dist};
use crate::testing::{figure, goal, joint, mean, odds, read, refusal, rolled, rolls_match_odds};

#[test]
fn a_natural_1_misses_and_a_natural_20_hits() {
    assert_eq!(["2", "40"].map(|ac| figure(&format!("d20+7, damage 1 vs AC {ac}"), "hit")), ["19/20", "1/20"]);
    assert_eq!(goal("3x d20+6 vs AC 17 for hit"), "7/8");
    assert_eq!(goal("3d20kh1, crit 19-20 vs AC 40 for crit"), "271/1000");
}

#[test]
fn a_critical_doubles_the_dice_and_nothing_else() {
    assert_eq!(mean("d20, damage 2d6+3, crit 2+ vs AC 10"), "323/20");
    assert_eq!(mean("d20, damage d12+3, crit adds d12 vs AC 30"), "9/8");
    assert_eq!(mean("d20, damage d12+3, no crits vs AC 30"), "19/40");
    assert_eq!(read("d20+5 damage d8 crit 20 vs ac 12").0.line, "d20+5, damage d8 vs AC 12");
}

#[test]
fn a_roll_shows_each_attack_and_its_damage() {
    assert_eq!(
        rolled("3x d20+7, damage d8+4 vs AC 15", &[20, 3, 5, 7, 8, 1]),
        "🎲 17 damage from 2 hits (1 critical)\nAttack 1, d20+7: 20 → a natural 20, a critical hit\n\
         Damage, 2d8+4: 3, 5 → 12\nAttack 2, d20+7: 7 → 14, a miss\nAttack 3, d20+7: 8 → 15, a hit\nDamage, d8+4: 1 → 5"
    );
    for line in ["2x d20, damage d2-1, crit 19+ vs AC 18 for crit or 2+", "2d20kl1+d2, damage d2 vs AC 9 for odd"] {
        assert!(rolls_match_odds(line, 3_000), "{line}");
    }
}

#[test]
fn what_is_no_attack_is_refused() {
    for (line, problem) in [
        ("d20+7, damage d8", "armour class"),
        ("d20+7, damage d8 vs d20", "armour class"),
        ("2d20+7, damage d8 vs AC 15", "keeps one d20"),
        ("d20, damage d8, damage d6 vs AC 15", "has this already"),
        ("d20, damage d8, crit 19+, no crits vs AC 15", "contradicts"),
        ("d20, damage d8, crit 18-19 vs AC 15", "no range of criticals"),
        ("d20, damage d8 then d20 vs AC 15", "Only some"),
        ("2x d20 vs AC 15 for 10+", "these attacks have none"),
        ("d20, damage 2d6 vs AC 15 for pair", "no goal for an attack"),
    ] {
        assert!(refusal(line).contains(problem), "{line}: {}", refusal(line));
    }
}

/// Given the damage, the hits and the criticals.
type Wanted = (&'static str, fn([i64; 3]) -> bool);

const GOALS: [Wanted; 4] = [
    ("4+", |[damage, ..]| damage >= 4),
    ("=1 hits", |[_, hits, _]| hits == 1),
    ("crit or 5+", |[damage, _, crits]| crits > 0 || damage >= 5),
    ("hit and no crits", |[_, hits, crits]| hits > 0 && crits == 0),
];

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn attacks_have_the_odds_that_every_fall_gives(
        d20s in select(&["d20", "2d20kh1", "2d20kl1"][..]),
        bonus in -3..9i64,
        armour_class in 1..30i64,
        crit_from in 17..21i64,
        flat in -2..3i64,
        times in 1..4u32,
        (wanted, holds) in select(&GOALS[..]),
    ) {
        let line = format!("{times}x {d20s}{bonus:+}-d2, damage d3{flat:+}, crit {crit_from}+ vs AC {armour_class} for {wanted}");
        let one = every_roll(|dice| {
            let mut roll = |sides| i64::from(dice.draw(sides)) + 1;
            let natural = match d20s {
                "d20" => roll(20),
                "2d20kh1" => roll(20).max(roll(20)),
                _ => roll(20).min(roll(20)),
            };
            if natural >= crit_from {
                [(roll(3) + roll(3) + flat).max(0), 1, 1]
            } else if natural > 1 && natural + bonus - roll(2) >= armour_class {
                [(roll(3) + flat).max(0), 1, 0]
            } else {
                [0; 3]
            }
        });
        let add = |all: Dist<[i64; 3]>, _| all.combine(&one, &Budget::request(), |a, b| [0, 1, 2].map(|at| a[at] + b[at])).unwrap();
        let all = (0..times).fold(Dist::certain([0; 3]), add);
        prop_assert_eq!(figure(&line, "crit"), all.chance(|tally| tally[2] > 0).to_string());
        prop_assert_eq!(figure(&line, "hits"), all.mean_of(|tally| tally[1]).to_string());
        prop_assert_eq!(joint(&odds(&line).analysis), all.map(|&tally| (tally[0], holds(tally))), "{}", line);
    }
}
