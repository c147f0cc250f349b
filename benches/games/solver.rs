//! The games that play on the solver, and the plain memoised search that it replaces.

use crate::reference::armada::{Attack, Effect, Goal, Line};

const ARMADA: &[&str] = &[
    "armada 3r 2u 3k, vader, leading shots, cf token",
    "armada 5r 4u 4k, vader, leading shots, ordnance experts, trc, cf token",
    "armada 4r 4u, leading shots, cf token then 2r 2u, leading shots, cf token vs vsd 1 for kill",
    "armada 2r 2u, leading shots, cf token then 4r 4u, leading shots, cf token vs vsd 1 for kill",
    "armada isd ii, leading shots, cf token then isd ii side, leading shots, trc vs mc30c scout for kill",
    "armada 8r 6u, vader, leading shots, cf token for 14+ and accuracy",
    "armada 3r 2u 3k, vader",
    "armada 100x 3r 2u 3k, vader",
];

#[divan::bench(args = ARMADA, max_time = 2)]
fn armada(line: &str) -> dicewise::Odds {
    dicewise::odds(line).unwrap()
}

#[divan::bench(args = ["xwing 6x 3 dice, focus, lock vs 3 dice, focus, evade, 4 shields, 6 hull for kill"], max_time = 2)]
fn xwing(line: &str) -> dicewise::Odds {
    dicewise::odds(line).unwrap()
}

fn fourteen_dice() -> Line {
    let dice = [vec![0; 5], vec![1; 5], vec![2; 4]].concat();
    let attacks =
        vec![Attack { dice, effects: vec![Effect::Reroll(14, None), Effect::LeadingShots, Effect::Reroll(1, None)] }];
    Line { attacks, tokens: Vec::new(), shields: [0; 3], hull: 10, discards: false, goal: Goal::Mean }
}

#[divan::bench(max_time = 2)]
fn fourteen_dice_by_the_solver() -> dicewise::Odds {
    dicewise::odds(&fourteen_dice().text()).unwrap()
}

#[divan::bench(sample_count = 1)]
fn fourteen_dice_by_plain_search(bencher: divan::Bencher) {
    let expected = dicewise::odds(&fourteen_dice().text()).unwrap().mean().unwrap();
    bencher.bench(|| assert_eq!(fourteen_dice().solve()[1], expected));
}
