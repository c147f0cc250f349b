//! Both solvers against twins that work on plain fractions, a path at a time.

use proptest::prelude::*;

use super::*;
use crate::exact::testing::seeded;

/// For each state, the weights of staying and of moving on by 1, 2 or 3. No weights at all is an end.
type Table = Vec<[u8; 4]>;

fn step(table: &Table, state: usize) -> Option<Dist<usize>> {
    let weights = table.get(state).filter(|weights| **weights != [0; 4])?;
    Some(Dist::weighted((state..).zip(*weights)))
}

/// The chance of stopping at `end`, and the mean number of steps if it is finite.
fn slow(table: &Table, state: usize, steps_left: Option<u32>, end: usize) -> (Fraction, Option<Fraction>) {
    let here = Fraction::from_integer(u8::from(state == end).into());
    let Some(next) = step(table, state).filter(|_| steps_left != Some(0)) else {
        return (here, Some(Fraction::zero()));
    };
    let repeats = |next: &usize| steps_left.is_none() && *next == state;
    let moves = next.chance(|next| !repeats(next));
    if moves.is_zero() {
        return (here, None);
    }
    let (mut chance, mut steps) = (Fraction::zero(), Some(Fraction::one()));
    for &to in next.outcomes().filter(|next| !repeats(next)) {
        let share = next.chance(|&other| other == to);
        let onward = slow(table, to, steps_left.map(|left| left - 1), end);
        chance += &share * onward.0;
        steps = steps.zip(onward.1).map(|(steps, more)| steps + share * more);
    }
    (chance / &moves, steps.map(|steps| steps / moves))
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn chains_equal_following_every_path(
        table in prop::collection::vec(prop::array::uniform4(prop_oneof![Just(0u8), 1u8..4]), 1..6),
        limit in prop::option::of(0u32..4),
    ) {
        let (budget, next) = (Budget::request(), |&state: &usize| Ok(step(&table, state)));
        let ending = match limit {
            Some(steps) => within(Dist::certain(0), steps, &budget, next),
            None => to_the_end(0, &budget, next),
        }
        .unwrap();
        for &end in ending.states.outcomes() {
            let fast = (ending.states.chance(|&state| state == end), ending.mean_steps());
            prop_assert_eq!(fast, slow(&table, 0, limit, end));
        }
    }
}

#[test]
fn a_six_takes_six_rolls_on_average_and_a_seven_never_comes() {
    let wait_for = |wanted: u32| {
        let roll = |&done: &bool| Ok((!done).then(|| Dist::uniform((1..=6).map(|face| face == wanted))));
        let ending = to_the_end(false, &Budget::request(), roll).unwrap();
        (ending.mean_steps().map(|steps| steps.to_string()), ending.states)
    };
    assert_eq!(wait_for(6), (Some("6".to_owned()), Dist::certain(true)));
    assert_eq!(wait_for(7), (None, Dist::certain(false)));
}

#[test]
fn a_chain_with_no_last_state_runs_out_of_budget() {
    let (budget, onward) = (Budget::request(), |&state: &u64| Ok(Some(Dist::uniform([state, state + 1]))));
    assert!(budget.within(1_000_000, || to_the_end(0, &budget, onward)).is_err());
    assert!(budget.within(1_000_000, || within(Dist::certain(0), u32::MAX, &budget, onward)).is_err());
}
