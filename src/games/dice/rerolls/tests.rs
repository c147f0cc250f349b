use std::collections::HashMap;

use proptest::prelude::*;
use proptest::sample::select;

use crate::exact::testing::seeded;
use crate::exact::{Budget, Fraction};
use crate::testing::{goal, mean, moves, odds, over_every_fall, read, refusal, rolled, rolls_match_odds, whole};

#[test]
fn known_games_have_their_known_values() {
    assert_eq!(goal("5d6, reroll any, twice for 5 of a kind"), "347897/7558272");
    assert_eq!(mean("d6, reroll any, twice"), "14/3");
    assert_eq!(goal("2d6, reroll all for 9+"), goal("max(2d6,2d6) for 9+"));
    assert_eq!(goal("40d6 4+, reroll any misses for 30+"), goal("40d6r<=3 4+ for 30+"));
}

#[test]
fn dice_as_they_fell_get_their_best_move() {
    let line = "3d6 showing 2 5 3, reroll up to 1 for 13+";
    assert_eq!(moves(line), ["reroll the 2: 1/3", "keep the roll: 0"]);
    assert_eq!(rolled(line, &[6]), "🎲 14 · goal met\nReroll the 2\nReroll: 6 → 14");
    assert_eq!(moves("5d6 showing 1 2 3 4 4, reroll any for large straight")[0], "reroll the 4: 1/6");
}

#[test]
fn the_advice_says_which_dice_to_reroll() {
    let rule = |line: &str| read(line).1.question.strategy(&Budget::request()).unwrap().rules.remove(0);
    assert_eq!(rule("8d6, reroll up to 3"), "reroll 1s, 2s and 3s, the lowest first");
    assert_eq!(rule("2d6, reroll all"), "reroll 6 or less");
    assert_eq!(rule("6d6 5+, reroll up to 2 misses"), "reroll as many misses as you may");
}

#[test]
fn what_cannot_be_chosen_from_is_refused() {
    for (line, problem) in [
        ("3d6, reroll up to 2 misses", "none is a miss"),
        ("2x 3d6, reroll up to 1", "may or may not share"),
        ("3d6!, reroll up to 1", "needs a fixed set of dice"),
        ("3d6 vs 3d6, reroll up to 1", "Only the side before `vs`"),
        ("3d6 showing 1 2, reroll any", "has 3 dice"),
        ("2d6 showing 1 7, reroll any", "no face 7"),
        ("3d6, reroll up to 0", "out of range"),
        ("3d6, reroll any, reroll all", "out of place"),
        ("40d20, reroll any for pair", "too many ways"),
    ] {
        assert!(refusal(line).contains(problem), "{line}: {}", refusal(line));
    }
}

/// The dice of a sum, each by its sides, and what they come to.
type Dice = (&'static str, &'static [i64], fn(&[i64]) -> i64);
/// A goal, given the faces and the total.
type Wanted = (&'static str, fn(&[i64], i64) -> bool);

fn hits(faces: &[i64]) -> i64 {
    faces.iter().filter(|&&face| face >= 3).count() as i64
}

const SUMS: [Dice; 7] = [
    ("3d3", &[3, 3, 3], |faces| faces.iter().sum()),
    ("d4+2d2+1", &[4, 2, 2], |faces| faces.iter().sum::<i64>() + 1),
    ("2d3-d3+3", &[3, 3, 3], |faces| faces[0] + faces[1] - faces[2] + 3),
    ("3d3kh2", &[3, 3, 3], |faces| faces.iter().sum::<i64>() - faces.iter().min().unwrap()),
    ("2d4min2", &[4, 4], |faces| faces.iter().map(|face| face.max(&2)).sum()),
    ("3d3cs>=3", &[3, 3, 3], hits),
    ("2d3cs>=3+d4cs>=3", &[3, 3, 4], hits),
];

const GOALS: [Wanted; 7] = [
    ("2+", |_, total| total >= 2),
    ("6+", |_, total| total >= 6),
    ("<=4", |_, total| total <= 4),
    ("not <2", |_, total| total >= 2),
    ("=1 or =5", |_, total| total == 1 || total == 5),
    ("odd", |_, total| total % 2 != 0),
    ("all same", |faces, _| faces.iter().all(|face| *face == faces[0])),
];

/// Tries every set of dice, on every fall.
struct Twin<'a> {
    sides: &'a [i64],
    may_reroll: &'a dyn Fn(&[i64]) -> bool,
    worth: &'a dyn Fn(&[i64]) -> i64,
    known: HashMap<(Vec<i64>, u32), Fraction>,
}

impl Twin<'_> {
    fn thrown(&mut self, faces: &[i64], places: &[usize], left: u32) -> Fraction {
        let Some((&place, rest)) = places.split_first() else { return self.best(faces, left) };
        over_every_fall(1, &Vec::from_iter(1..=self.sides[place]), &mut |face| {
            self.thrown(&[&faces[..place], face, &faces[place + 1..]].concat(), rest, left)
        })
    }

    fn best(&mut self, faces: &[i64], left: u32) -> Fraction {
        if let Some(known) = self.known.get(&(faces.to_vec(), left)) {
            return known.clone();
        }
        let mut best = whole((self.worth)(faces));
        for set in 1..if left > 0 { 1 << faces.len() } else { 0 } {
            let places: Vec<usize> = (0..faces.len()).filter(|place| set >> place & 1 == 1).collect();
            if (self.may_reroll)(&Vec::from_iter(places.iter().map(|&place| faces[place]))) {
                best = best.max(self.thrown(faces, &places, left - 1));
            }
        }
        self.known.insert((faces.to_vec(), left), best.clone());
        best
    }
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn best_play_is_worth_the_best_of_every_choice(
        (sum, sides, total) in select(&SUMS[..]),
        wanted in prop::option::of(select(&GOALS[..])),
        kind in 0..4usize,
        most in 1..4usize,
        times in 1..3u32,
        has_opponent in any::<bool>(),
    ) {
        let reads_faces = wanted.is_some_and(|(words, _)| words == "all same");
        prop_assume!(!(reads_faces && (has_opponent || sum.contains(['k', 'm']))));
        prop_assume!((kind != 1 || sum.contains("cs")) && (kind != 2 || !sum.contains("min")));
        let clause = [format!("up to {most}"), format!("up to {most} misses"), format!("up to {most} 2s"), "all".to_owned()];
        let opponent = if has_opponent { " vs d2" } else { "" };
        let goal = wanted.map(|(words, _)| format!(" for {words}")).unwrap_or_default();
        let line = format!("{sum}, reroll {}, {times} times{opponent}{goal}", clause[kind]);
        let may_reroll = |faces: &[i64]| match kind {
            0 => faces.len() <= most,
            1 => faces.len() <= most && hits(faces) == 0,
            2 => faces.len() <= most && faces.iter().all(|&face| face == 2),
            _ => faces.len() == sides.len(),
        };
        let value = over_every_fall(1, if has_opponent { &[1, 2] } else { &[0] }, &mut |theirs| {
            let worth = |faces: &[i64]| {
                let total = total(faces) - theirs[0];
                wanted.map_or(total, |(_, holds)| holds(faces, total).into())
            };
            let mut twin = Twin { sides, may_reroll: &may_reroll, worth: &worth, known: HashMap::new() };
            twin.thrown(sides, &Vec::from_iter(0..sides.len()), times)
        });
        prop_assert_eq!(odds(&line).score(), value, "{}", line);
        prop_assert!(times > 1 || most > 1 || kind == 3 || rolls_match_odds(&line, 400));
    }
}
