use proptest::prelude::*;
use proptest::sample::select;

use crate::exact::Budget;
use crate::exact::testing::{every_roll, seeded};
use crate::games::GAMES;
use crate::read::Library;
use crate::service::answer;
use crate::testing::{goal, odds, read, refusal, rolled, rolls_match_odds};

#[test]
fn not_binds_before_and_and_that_before_or() {
    assert_eq!(goal("2d6 for =2 or 8+ and even"), "5/18");
    assert_eq!(goal("2d6 for (=3 or 8+) and even"), "1/4");
    assert_eq!(goal("2d6 for not 8+ and odd"), "1/3");
    assert_eq!(goal("2d6 for not (8+ and odd)"), "5/6");
    assert_eq!(goal("2d6 for 11 or more or 3 or less"), "1/6");
    assert_eq!(goal("d6 vs d6 for win or tie"), "7/12");
}

#[test]
fn poker_dice_and_birthdays_have_their_known_chances() {
    let chances =
        ["=1 pair and =2 of a kind", "2 pairs and not full house", "full house", "small straight", "all same"];
    assert_eq!(chances.map(|it| goal(&format!("5d6 for {it}"))), ["25/54", "25/108", "25/648", "25/162", "1/1296"]);
    assert_eq!(goal("6d6 for 3 pairs"), "25/648");
    assert_eq!(goal("6d6 for 1+ 1s or 1+ 5s or 3 of a kind or 3 pairs"), "211/216");
    assert_eq!(crate::report::number::percent(&odds("23d365 for pair").goal().unwrap()), "50.7%");
}

#[test]
fn a_goal_is_worded_as_it_binds() {
    let words = |line: &str| odds(line).analysis.goal.unwrap().words;
    assert_eq!(words("2d6 for =7 or =11"), "to roll 7 or 11");
    assert_eq!(words("3d6 for pair or odd and 9+"), "to roll a pair or (an odd total and a total of 9 or more)");
    assert_eq!(words("5d6 for not straight"), "not to roll a straight of 5");
    assert_eq!(words("d6 vs d6 for not lose"), "not to lose");
    assert_eq!(read("5d6 for two pairs").0.reading, "The faces that show twice or more on 5d6.");
}

#[test]
fn a_roll_says_what_its_faces_came_to() {
    assert_eq!(rolled("4d6kh3 for pair", &[1, 1, 2, 3]), "🎲 no two alike · goal missed\n4d6kh3: 1, (1), 2, 3 → 6");
}

#[test]
fn what_has_no_one_set_of_faces_is_refused() {
    for line in ["2x 3d6 for pair", "3d6 vs 3d6 for pair", "3d6! for pair", "(d4)d6 for pair", "d6*d6 for pair"] {
        assert!(refusal(line).starts_with("[pair] `pair` "), "{line}");
    }
    assert!(refusal("10d6 for straight").contains("Say how long"));
    assert!(refusal("2d6 for =7 or").contains("A goal is missing beside `or`"));
}

#[test]
fn the_games_refuse_a_formula_of_goals() {
    for game in GAMES.into_iter().filter(|game| !game.dialect.is_plain_dice()) {
        for (line, goal) in game.examples.iter().filter_map(|(line, _)| line.split_once(" for ")).take(1) {
            for typed in [format!("{line} for {goal} or =1"), format!("{line} for not ({goal} and =1)")] {
                assert!(answer(&typed, &Library::default(), &Budget::request()).is_err(), "{typed}");
            }
        }
    }
}

type Claim = (&'static str, fn(&[i64], i64) -> bool);

fn count(faces: &[i64], face: i64) -> usize {
    faces.iter().filter(|&&other| other == face).count()
}

fn faces_shown(faces: &[i64], times: usize) -> usize {
    (-9..=9).filter(|&face| count(faces, face) >= times).count()
}

fn has_run(faces: &[i64], length: usize) -> bool {
    faces.iter().any(|&low| (low..low + length as i64).all(|face| faces.contains(&face)))
}

const CLAIMS: [Claim; 16] = [
    ("8+", |_, total| total >= 8),
    ("=6", |_, total| total == 6),
    ("odd", |_, total| total & 1 == 1),
    ("even", |_, total| total & 1 == 0),
    ("pair", |faces, _| faces_shown(faces, 2) > 0),
    ("3 of a kind", |faces, _| faces_shown(faces, 3) > 0),
    ("=2 of a kind", |faces, _| faces_shown(faces, 2) > 0 && faces_shown(faces, 3) == 0),
    ("2 pairs", |faces, _| faces_shown(faces, 2) > 1),
    ("full house", |faces, _| {
        faces.iter().any(|&a| count(faces, a) > 2 && faces.iter().any(|&b| b != a && count(faces, b) > 1))
    }),
    ("straight of 3", |faces, _| has_run(faces, 3)),
    ("straight", |faces, _| has_run(faces, faces.len())),
    ("all different", |faces, _| faces_shown(faces, 2) == 0),
    ("all same", |faces, _| faces_shown(faces, 1) == 1),
    ("2+ 3s", |faces, _| count(faces, 3) > 1),
    ("no 1s", |faces, _| count(faces, 1) == 0),
    ("=1 3s or more", |faces, _| faces.iter().filter(|&&face| face >= 3).count() == 1),
];

/// A pool's notation, each die's equally likely faces, how many are rolled, and how many of the highest are kept.
const POOLS: [(&str, &[i64], usize, usize); 7] = [
    ("2d4", &[1, 2, 3, 4], 2, 2),
    ("3d3", &[1, 2, 3], 3, 3),
    ("3d3kh2", &[1, 2, 3], 3, 2),
    ("d6", &[1, 2, 3, 4, 5, 6], 1, 1),
    ("2d{1,3,3,7}", &[1, 3, 3, 7], 2, 2),
    ("2d2r1", &[1, 2, 2, 2], 2, 2),
    ("2dF", &[-1, 0, 1], 2, 2),
];

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_goal_has_the_chance_that_every_fall_gives(
        pools in [select(&POOLS[..]), select(&POOLS[..])],
        sign in select(&[1i64, -1][..]),
        claims in [select(&CLAIMS[..]), select(&CLAIMS[..]), select(&CLAIMS[..])],
        form in 0..4usize,
    ) {
        let [a, b, c] = claims.map(|claim| claim.0);
        let wanted = [a.to_owned(), format!("{a} or {b} and {c}"), format!("not {a} and {b}"), format!("not ({a} or {b}) or {c}")];
        let line = format!("{}{}{}+1 for {}", pools[0].0, if sign > 0 { "+" } else { "-" }, pools[1].0, wanted[form]);
        let met = every_roll(|dice| {
            let [first, second] = pools.map(|(_, sides, rolled, kept)| {
                let mut faces: Vec<i64> = (0..rolled).map(|_| *dice.pick(sides)).collect();
                faces.sort_unstable();
                faces.split_off(rolled - kept)
            });
            let total = first.iter().sum::<i64>() + sign * second.iter().sum::<i64>() + 1;
            let faces = [first, second].concat();
            let [a, b, c] = claims.map(|claim| claim.1(&faces, total));
            [a, a || (b && c), !a && b, !(a || b) || c][form]
        });
        prop_assert_eq!(odds(&line).goal(), Some(met.chance(|&is_met| is_met)), "{}", line);
        prop_assert!(form > 0 || rolls_match_odds(&line, 1_100));
    }
}
