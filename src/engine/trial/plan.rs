//! The rerolls of best play, in words.

use std::collections::{BTreeMap, BTreeSet};

use super::rules::{Next, Stage, State, Trial};
use super::solve::Solver;

/// A test's place, how many of its attempts have failed, and the points that it has stored.
type Situation = (usize, u8, u8);

/// The natural totals that are kept, and those that are rerolled. One that depends on earlier tests is in both.
#[derive(Default, PartialEq)]
struct Habit {
    kept: BTreeSet<u8>,
    rerolled: BTreeSet<u8>,
}

pub struct Habits<'a> {
    trial: &'a Trial,
    by_situation: BTreeMap<Situation, Habit>,
}

impl<'a> Habits<'a> {
    /// `solver` has solved the whole trial, and has paid for far more than this walk over its states.
    pub fn of(trial: &'a Trial, solver: &Solver) -> Self {
        let (mut by_situation, mut seen) = (BTreeMap::<Situation, Habit>::new(), BTreeSet::<State>::new());
        let mut unvisited = vec![trial.start()];
        while let Some(state) = unvisited.pop() {
            if !seen.insert(state) {
                continue;
            }
            match (trial.next(state), state.stage) {
                (Next::Throw { dice, sides }, _) => {
                    unvisited.extend((dice..=dice * sides).map(|total| trial.after(state, total)));
                }
                (Next::Choose(options), Stage::Showing(natural)) => {
                    let habit = by_situation.entry((state.place, state.attempts, state.stored)).or_default();
                    let rerolls = solver.rerolls_at(state);
                    if rerolls { &mut habit.rerolled } else { &mut habit.kept }.insert(natural);
                    unvisited.push(options[usize::from(rerolls)]);
                }
                _ => {}
            }
        }
        Self { trial, by_situation }
    }

    /// What to do at the first attempt of each test.
    pub fn steps(&self) -> Vec<String> {
        let firsts = self.by_situation.iter().filter(|((_, attempts, _), _)| *attempts == 0);
        let step = |(&(place, ..), habit): (&Situation, &Habit)| {
            let when = if self.trial.tests[place].attempts > 1 { "at the first attempt, " } else { "" };
            format!("{when}{}", habit.words(&self.trial.roll_name(place)))
        };
        firsts.map(step).collect()
    }

    /// What to do at later attempts.
    pub fn rules_of_thumb(&self) -> Vec<String> {
        let later = Vec::from_iter(self.by_situation.iter().filter(|((_, attempts, _), _)| *attempts > 0));
        let mut rules = Vec::new();
        for alike in later.chunk_by(|(a, ours), (b, theirs)| (a.0, a.1, ours) == (b.0, b.1, theirs)) {
            let (&(place, attempts, _), habit) = alike[0];
            let (stored, points) =
                (runs(alike.iter().map(|((.., stored), _)| stored)), self.trial.tests[place].names.points);
            let words = habit.words(&self.trial.roll_name(place));
            rules.push(format!("At attempt {}, when the {} are {stored}, {words}", attempts + 1, points[1]));
        }
        rules
    }
}

impl Habit {
    fn words(&self, roll: &str) -> String {
        let always = runs(self.rerolled.difference(&self.kept));
        let at_times = runs(self.rerolled.intersection(&self.kept));
        match (always.is_empty(), at_times.is_empty()) {
            (true, true) => format!("keep the {roll}, whatever it shows"),
            (false, true) => format!("reroll the {roll} if the dice show {always}"),
            (true, false) => format!("at times reroll the {roll} if the dice show {at_times}, by the earlier tests"),
            (false, false) => {
                format!("reroll the {roll} if the dice show {always} (and at times {at_times}, by the earlier tests)")
            }
        }
    }
}

/// "2 to 5 or 9", for ascending `totals`.
fn runs<'a>(totals: impl Iterator<Item = &'a u8>) -> String {
    let run = |run: &[u8]| match run {
        [first, .., last] => format!("{first} to {last}"),
        _ => run[0].to_string(),
    };
    Vec::from_iter(totals.copied()).chunk_by(|a, b| a + 1 == *b).map(run).collect::<Vec<_>>().join(" or ")
}
