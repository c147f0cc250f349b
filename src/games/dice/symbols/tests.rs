use proptest::prelude::*;

use crate::exact::testing::{every_roll, seeded};
use crate::testing::{figure, goal, joint, mean, odds, read, refusal, rolled, rolls_match_odds};

const COMBAT: &str = "3d{skull,skull,shield,blank}";

#[test]
fn the_measure_is_the_goals_symbol_or_else_the_first_that_is_not_blank() {
    assert_eq!([mean(COMBAT), mean(&format!("{COMBAT} for 1+ shield"))], ["3/2", "3/4"]);
    assert_eq!(
        read("d{blank,hit,crit}").0.reading,
        "Counting `hit`, the first symbol, on d{blank,hit,crit}; `for` picks another."
    );
}

#[test]
fn each_symbol_has_a_figure_and_blank_only_when_asked_for() {
    let keys = |line: &str| odds(line).figures().into_iter().map(|figure| figure.key).collect::<Vec<_>>();
    assert_eq!(keys(COMBAT), ["skull", "shield"]);
    assert_eq!(keys(&format!("{COMBAT} for no blanks")), ["skull", "shield", "blank"]);
    assert_eq!(figure("2x d{2 hits,hit+crit,blank} then d{crit,blank}", "crit"), "7/6");
}

#[test]
fn goals_are_read_as_people_type_them() {
    for wanted in ["2+ skull", "2 Skulls", "at least 2 skulls", "skull>=2", "skulls 2+", "2+", ">1 skull"] {
        assert_eq!(goal(&format!("{COMBAT} for {wanted}")), "1/2", "{wanted}");
    }
    assert_eq!(goal(&format!("{COMBAT} for 2+ skull and shield")), "3/16");
    assert_eq!(goal(&format!("{COMBAT} for no shield")), "27/64");
    assert_eq!(goal("d{light-side,2 zombies,zombie} for light side and no zombies"), "1/3");
}

#[test]
fn spellings_of_one_pool_agree() {
    for line in
        ["2D{Hit + hit, hit & crit} + 2d{crit}", "2(d{2 hits, hit+crit}, d{crit})", "2d{2×hit,hit+crit} 2d{crits}"]
    {
        assert_eq!(read(line).0.line, "2d{2 hit,hit+crit} + 2d{crit}", "{line}");
    }
}

#[test]
fn a_thousand_dice_fit_the_budget() {
    assert_eq!(mean("1000d{hit,2 hit,crit,blank} + 1000d{hit,blank} for 1200+ hit"), "1250");
    assert_eq!(goal("1000d{hit,crit} for 500+ hit and 500+ crit"), goal("1000d{hit,crit} for =500 hit"));
}

#[test]
fn a_roll_shows_each_face_and_the_tallies() {
    assert_eq!(
        rolled("2d{hit+crit,2 hit,blank} + d{shield,blank} for 3+ hit", &[1, 2, 2]),
        "🎲 3 hit, 1 crit · goal met\n2d{hit+crit,2 hit,blank}: hit+crit, 2 hit → 3 hit, 1 crit\n\
         d{shield,blank}: blank → no symbols"
    );
    assert_eq!(rolled("50x d{a,b}", &[1, 2].repeat(25)), "🎲 25 a, 25 b\n50d{a,b}: a ×25, b ×25 → 25 a, 25 b");
}

#[test]
fn refusals_point_at_the_place_and_offer_a_fix() {
    let lines = [
        "d{hit,1}",
        "d{hit crit}",
        "d{hit,}",
        "d{hit",
        "d{hit2}",
        "d{0 hit}",
        "d{600 hit+600 hit}",
        "d{blank}",
        "d{point}",
        "d{abcdefghijklmnopqrstuvwxyzabcdefg}",
        "d{a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q,r,s,t,u}",
        "d{@everyone}",
        "d{hit} + d6",
        "d{hit} + 2",
        "d{hit} - d{hit}",
        "d{hit} 2+ hit",
        "4d{hit,blank}kh3",
        "(d{hit}",
        "d{hit})",
        "d{hit} then",
        "d{hit} vs d{shield}",
        "d{skull,shield} for 2+ skul",
        "d{skull,shield} for banana",
        "d{skull,shield} for 2+ skull 1+ shield",
        "d{a} for a, a, a, a, a, a, a, a, a",
        "d{hit} for",
        "200(60d{hit})",
        "1000x 11d{hit}",
        "9000d{a,b,c,blank} for 99+ a and 999+ b and 999+ c",
    ];
    insta::assert_snapshot!(lines.map(|line| format!("{line}\n    {}", refusal(line))).join("\n"));
}

const NAMES: [&str; 3] = ["hit", "crit", "surge"];
const RELATIONS: [&str; 5] = [">=", ">", "<=", "<", "="];

/// How many of each of [`NAMES`] a face shows.
type Amounts = [i64; 3];

fn spelled(amounts: &Amounts) -> String {
    let shown = amounts.iter().zip(NAMES).filter(|(amount, _)| **amount > 0);
    let parts: Vec<String> = shown.map(|(amount, name)| format!("{amount} {name}")).collect();
    if parts.is_empty() { "blank".to_owned() } else { parts.join("+") }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn odds_equal_counting_every_roll_and_so_does_the_roller(
        pool in prop::collection::vec((0usize..3, prop::collection::vec([0i64..3, 0i64..2, 0i64..2], 1..4)), 1..3),
        repeat in 1usize..3,
        goals in prop::collection::vec((0usize..3, 0usize..5, 0i64..6), 0..4),
        joints in [0usize..4, 0usize..4, 0usize..4],
    ) {
        let terms = pool.iter().map(|(count, sides)| {
            format!("{count}d{{{}}}", sides.iter().map(spelled).collect::<Vec<_>>().join(","))
        });
        let wanted = goals.iter().enumerate().map(|(index, &(symbol, relation, number))| {
            let joint = if index == 0 { "for" } else { ["and", "or"][joints[index] % 2] };
            format!(" {joint} {}{}{number} {}", ["", "not "][joints[index] / 2], RELATIONS[relation], NAMES[symbol])
        });
        let (terms, wanted) = (terms.collect::<Vec<_>>().join("+"), wanted.collect::<String>());
        let line = format!("d{{hit+crit+surge}} then {repeat}x {terms}{wanted}");

        let slow = every_roll(|dice| {
            let mut totals = [1; 3];
            for (count, sides) in &pool {
                for _ in 0..count * repeat {
                    totals.iter_mut().zip(dice.pick(sides)).for_each(|(total, amount)| *total += amount);
                }
            }
            let met = |&(symbol, relation, number): &(usize, usize, i64)| {
                let total: i64 = totals[symbol];
                [total >= number, total > number, total <= number, total < number, total == number][relation]
            };
            let (mut earlier_holds, mut latest_holds) = (false, !goals.is_empty());
            for (index, goal) in goals.iter().enumerate() {
                if index > 0 && joints[index] % 2 == 1 {
                    (earlier_holds, latest_holds) = (earlier_holds || latest_holds, true);
                }
                latest_holds &= met(goal) == (joints[index] < 2);
            }
            (totals, earlier_holds || latest_holds)
        });
        let measure = goals.first().map_or(0, |goal| goal.0);
        let answer = odds(&line);
        for (symbol, figure) in answer.figures().into_iter().enumerate() {
            prop_assert_eq!((figure.key.as_str(), figure.value), (NAMES[symbol], slow.mean_of(|roll| roll.0[symbol])));
        }
        prop_assert_eq!(joint(&answer.analysis), slow.map(|(totals, met)| (totals[measure], *met)));
        prop_assume!(rolls_match_odds(&line, 1_000));
    }
}
