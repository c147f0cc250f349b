//! What a test is, and what can happen at each stage of one.

use crate::engine::game::Cosmetic;
use crate::line::Comparison;

/// Each further test doubles the sequels.
pub const MOST_TESTS: usize = 6;

/// What a game calls one kind of test.
pub struct TestNames {
    /// "casting roll", and the enemy's "unbinding roll".
    pub roll: &'static str,
    pub opposing_roll: &'static str,
    /// To follow "to": "cast the spell".
    pub aim: &'static str,
    /// The ways in which it can end, beside "failed": "cast", "unbound" and "miscast".
    pub passed: &'static str,
    pub foiled: &'static str,
    pub fumbled: &'static str,
    /// What is stored, for one and for several.
    pub points: [&'static str; 2],
}

/// What it costs when every die shows 1. Either kind fails, whatever the bonus.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fumble {
    /// The roller suffers d3 damage, and makes no further test that can backfire.
    Backfires,
    /// d3 of the stored points are lost.
    Forfeits,
}

/// An enemy who throws as many dice at a success, and foils it by beating its modified roll.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Opposition {
    pub bonus: i32,
    /// Whether dice that fall short are thrown once more.
    pub rerolls: bool,
}

#[derive(Clone, PartialEq)]
pub struct Test {
    /// How many d6 are added up.
    pub dice: u8,
    pub needed: i32,
    pub bonus: i32,
    /// All of the dice, once for each attempt.
    pub may_reroll: bool,
    pub opposition: Option<Opposition>,
    pub fumble: Option<Fumble>,
    /// It is made until it is passed, this often at most.
    pub attempts: u8,
    /// The points at the start, if they count towards the number and a roll that falls short is added to them.
    pub stored: Option<u8>,
    pub names: Cosmetic<&'static TestNames>,
}

impl Test {
    /// Whether dice that total `natural` reach the number.
    pub(super) fn is_reached(&self, natural: u8, stored: u8) -> bool {
        self.fumble_of(natural).is_none() && self.modified(natural) + i32::from(stored) >= self.needed
    }

    pub(super) fn modified(&self, natural: u8) -> i32 {
        (i32::from(natural) + self.bonus).max(0)
    }

    pub(super) fn fumble_of(&self, natural: u8) -> Option<Fumble> {
        if natural == self.dice { self.fumble } else { None }
    }

    /// Whether the enemy's dice, which total `opposing`, beat those that total `natural`.
    pub(super) fn is_foiled(&self, natural: u8, opposing: u8) -> bool {
        self.opposition.is_some_and(|enemy| i32::from(opposing) + enemy.bonus > self.modified(natural))
    }
}

/// What a goal asks of the tests. The sequel may have a goal too, and all must hold.
#[derive(Clone, Default, PartialEq)]
pub struct TestGoal {
    /// Of the number that are passed. A ceiling is only watched for: nobody plays to fail.
    pub passes: Vec<Comparison>,
    /// It is only watched for: nobody plays to backfire.
    pub backfire: bool,
}

impl TestGoal {
    pub fn is_set(&self) -> bool {
        self.backfire || !self.passes.is_empty()
    }

    pub(super) fn asks_for_failure(&self) -> bool {
        let is_ceiling = |wanted: &Comparison| wanted.wants_high().map_or(wanted.number == 0, |is_high| !is_high);
        !self.passes.is_empty() && self.passes.iter().all(is_ceiling)
    }

    /// Whether it asks about something that its player tries to avoid.
    pub(super) fn is_mishap(&self) -> bool {
        self.backfire || self.asks_for_failure()
    }

    fn has_enough(&self, passed: Passed) -> bool {
        self.passes.iter().all(|wanted| wanted.holds(passed.count()))
    }

    pub(super) fn is_played_for(&self, passed: Passed) -> bool {
        self.has_enough(passed) != self.asks_for_failure()
    }

    pub(super) fn holds(&self, record: Record) -> bool {
        self.has_enough(record.passed) && (!self.backfire || record.has_backfired())
    }
}

/// It has at least one test, and a goal unless its sequel has one.
#[derive(Clone, PartialEq)]
pub struct Trial {
    pub tests: Vec<Test>,
    pub goal: TestGoal,
}

/// Some of a trial's tests, by their places.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Passed(u8);

impl Passed {
    pub fn all(tests: usize) -> Self {
        Self((1 << tests) - 1)
    }

    pub fn has(self, place: usize) -> bool {
        self.0 & 1 << place != 0
    }

    pub(super) fn count(self) -> i64 {
        self.0.count_ones().into()
    }
}

/// What the tests have come to.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Record {
    pub passed: Passed,
    pub is_any_foiled: bool,
    /// The damage of a backfire.
    pub harm: u8,
}

impl Record {
    pub fn has_backfired(self) -> bool {
        self.harm > 0
    }
}

/// The numbers are natural totals.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Rolling,
    Showing(u8),
    Rerolling,
    Opposing(u8),
    OpposingAgain(u8),
    Paying(Fumble),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct State {
    /// That of its test. Past the last, the trial is over.
    pub place: usize,
    /// How many have failed.
    pub attempts: u8,
    pub stored: u8,
    pub stage: Stage,
    pub record: Record,
}

pub enum Next {
    Over,
    /// [`Trial::after`] says what follows their total.
    Throw {
        dice: u8,
        sides: u8,
    },
    /// What follows keeping the dice, and rerolling them.
    Choose([State; 2]),
}

impl Trial {
    pub(super) fn start(&self) -> State {
        self.opening(0, Record::default())
    }

    /// The start of the first test from `place` on that is still to be made.
    fn opening(&self, place: usize, record: Record) -> State {
        let test = self.tests.get(place);
        if record.has_backfired() && test.is_some_and(|test| test.fumble == Some(Fumble::Backfires)) {
            return self.opening(place + 1, record);
        }
        State {
            place,
            attempts: 0,
            stored: test.and_then(|test| test.stored).unwrap_or(0),
            stage: Stage::Rolling,
            record,
        }
    }

    pub(super) fn next(&self, state: State) -> Next {
        let Some(test) = self.tests.get(state.place) else { return Next::Over };
        match state.stage {
            Stage::Rolling | Stage::Rerolling | Stage::Opposing(_) | Stage::OpposingAgain(_) => {
                Next::Throw { dice: test.dice, sides: 6 }
            }
            Stage::Showing(natural) => {
                Next::Choose([self.settled(state, natural), State { stage: Stage::Rerolling, ..state }])
            }
            Stage::Paying(_) => Next::Throw { dice: 1, sides: 3 },
        }
    }

    /// What follows when the throw of `state` comes to `total`.
    pub(super) fn after(&self, state: State, total: u8) -> State {
        let (test, record) = (&self.tests[state.place], state.record);
        match state.stage {
            Stage::Rolling if test.may_reroll => State { stage: Stage::Showing(total), ..state },
            Stage::Rolling | Stage::Showing(_) | Stage::Rerolling => self.settled(state, total),
            Stage::Opposing(natural) | Stage::OpposingAgain(natural) if test.is_foiled(natural, total) => {
                self.failed(State { record: Record { is_any_foiled: true, ..record }, ..state })
            }
            Stage::Opposing(natural) if test.opposition.is_some_and(|enemy| enemy.rerolls) => {
                State { stage: Stage::OpposingAgain(natural), ..state }
            }
            Stage::Opposing(_) | Stage::OpposingAgain(_) => self.passed(state),
            Stage::Paying(Fumble::Backfires) => self.opening(state.place + 1, Record { harm: total, ..record }),
            Stage::Paying(Fumble::Forfeits) => {
                self.failed(State { stored: state.stored.saturating_sub(total), ..state })
            }
        }
    }

    /// What follows once the test's own dice stand at `natural`.
    fn settled(&self, state: State, natural: u8) -> State {
        let test = &self.tests[state.place];
        match test.fumble_of(natural) {
            Some(Fumble::Forfeits) if state.stored == 0 => self.failed(state),
            Some(fumble) => State { stage: Stage::Paying(fumble), ..state },
            None if !test.is_reached(natural, state.stored) => {
                let added = if test.stored.is_some() { test.modified(natural) as u8 } else { 0 };
                self.failed(State { stored: state.stored + added, ..state })
            }
            None if test.opposition.is_some() => State { stage: Stage::Opposing(natural), ..state },
            None => self.passed(state),
        }
    }

    fn passed(&self, State { place, record, .. }: State) -> State {
        self.opening(place + 1, Record { passed: Passed(record.passed.0 | 1 << place), ..record })
    }

    fn failed(&self, state: State) -> State {
        if state.attempts + 1 < self.tests[state.place].attempts {
            return State { attempts: state.attempts + 1, stage: Stage::Rolling, ..state };
        }
        self.opening(state.place + 1, state.record)
    }

    /// What to call the roll of the test at `place`: "casting roll", or among several "casting roll 2".
    pub(super) fn roll_name(&self, place: usize) -> String {
        let name = self.tests[place].names.roll;
        let alike = |tests: &[Test]| tests.iter().filter(|test| test.names.roll == name).count();
        if alike(&self.tests) > 1 { format!("{name} {}", alike(&self.tests[..=place])) } else { name.to_owned() }
    }
}
