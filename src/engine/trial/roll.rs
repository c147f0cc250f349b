//! Rolls a trial's tests, with a stop wherever its player may reroll.

use super::rules::{Fumble, Next, Record, Stage, State, Trial};
use super::solve::Solver;
use crate::engine::table::{Stop, Table};
use crate::exact::{Budget, Exhausted, Fraction};
use crate::report::number::{capitalised, counted};
use crate::report::{Choice, Move, RolledDie, Side, Step};

/// Throwing one stage's dice, and telling of them.
const STEP_WORK: u64 = 2_000;
/// How choices are made once best play is too large.
const POLICY: &str = "only a roll that falls short is rerolled";

pub fn play(trial: &Trial, solver: &mut Solver, table: &mut Table, budget: &Budget) -> Result<Record, Stop> {
    let (mut state, mut dice) = (trial.start(), Vec::new());
    loop {
        budget.spend(1, STEP_WORK)?;
        state = match trial.next(state) {
            Next::Over => return Ok(state.record),
            Next::Throw { dice: count, sides } => {
                let faces: Vec<u8> = (0..count).map(|_| table.dice.draw(sides.into()) as u8 + 1).collect();
                let total = faces.iter().sum();
                dice = faces.into_iter().map(RolledDie::d6).collect();
                table.show(Step::new(title(trial, state), dice.clone(), result(trial, state, total)));
                trial.after(state, total)
            }
            Next::Choose(options) => {
                // Only the budget refuses a sequel that has been read.
                let best = table.by_best_play(budget, || solver.ranked(options).map_err(|_| Exhausted::Work));
                let ranked =
                    best.map(|best| best.map(|(rerolls, value)| (rerolls, Some(value)))).unwrap_or_else(|| {
                        table.tell_of_simple_play(POLICY);
                        let is_reached = trial.tests[state.place].is_reached(natural(state), state.stored);
                        [(!is_reached, None), (is_reached, None)]
                    });
                let is_asked = table.asks(Side::Attacker);
                let place = if is_asked { table.ask(choice(trial, state, &dice, &ranked))? } else { 0 };
                options[usize::from(ranked[place].0)]
            }
        };
    }
}

/// What the test's own dice show, at a choice.
fn natural(state: State) -> u8 {
    if let Stage::Showing(natural) = state.stage { natural } else { 0 }
}

fn choice(trial: &Trial, state: State, dice: &[RolledDie], ranked: &[(bool, Option<Fraction>); 2]) -> Choice {
    let moves = ranked.iter().map(|(rerolls, value)| {
        let words = if *rerolls { "reroll the dice" } else { "keep the dice" }.to_owned();
        Move {
            id: words.clone(),
            group: "Reroll".to_owned(),
            words,
            value: value.clone(),
            tie_break: None,
            passes: !rerolls,
            dice: Vec::new(),
            picture: None,
        }
    });
    let position = format!("{}: {}", trial.roll_name(state.place), result(trial, state, natural(state)));
    let (moves, values_mishap) = (moves.collect(), trial.goal.is_mishap());
    Choice { side: Side::Attacker, dice: dice.to_vec(), dice_words: String::new(), position, moves, values_mishap }
}

fn title(trial: &Trial, state: State) -> String {
    let test = &trial.tests[state.place];
    let with = |bonus: i32| if bonus == 0 { String::new() } else { format!(", {bonus:+}") };
    capitalised(&match state.stage {
        Stage::Rerolling | Stage::OpposingAgain(_) => "reroll".to_owned(),
        Stage::Opposing(natural) => {
            let bonus = with(test.opposition.unwrap_or_default().bonus);
            format!("{} to beat {}{bonus}", test.names.opposing_roll, test.modified(natural))
        }
        Stage::Paying(Fumble::Backfires) => format!("{}, d3", test.names.fumbled),
        Stage::Paying(Fumble::Forfeits) => format!("{} lost, d3", test.names.points[1]),
        Stage::Rolling | Stage::Showing(_) => {
            let attempt = if test.attempts > 1 { format!("attempt {} · ", state.attempts + 1) } else { String::new() };
            format!("{attempt}{} on {}+{}", trial.roll_name(state.place), test.needed, with(test.bonus))
        }
    })
}

/// What comes of the throw of `state`, if its dice stand at `total`.
fn result(trial: &Trial, state: State, total: u8) -> String {
    let test = &trial.tests[state.place];
    let points = |points: i32| counted(points, test.names.points[0], test.names.points[1]);
    match state.stage {
        Stage::Opposing(natural) | Stage::OpposingAgain(natural) => {
            let verdict = if test.is_foiled(natural, total) { test.names.foiled } else { "not enough" };
            format!("{}, {verdict}", i32::from(total) + test.opposition.unwrap_or_default().bonus)
        }
        Stage::Paying(Fumble::Backfires) => format!("{total} damage taken"),
        Stage::Paying(Fumble::Forfeits) => format!("{} left", points(state.stored.saturating_sub(total).into())),
        Stage::Rolling | Stage::Showing(_) | Stage::Rerolling => {
            let all = test.modified(total) + i32::from(state.stored);
            match test.fumble_of(total) {
                Some(Fumble::Backfires) => test.names.fumbled.to_owned(),
                Some(Fumble::Forfeits) => "a natural 1 fails".to_owned(),
                None if test.is_reached(total, state.stored) => format!("{all}, enough"),
                None if test.stored.is_some() => format!("short, {} in all", points(all)),
                None => format!("{all}, short"),
            }
        }
    }
}
