//! Every way in which a line can leave its target, under best play.
//!
//! A game says what a roll has left by looking at its history. Histories that have come to one position, and have so far left
//! the target alike, end alike too, so one of them is followed for them all.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::gain::Gain;
use super::narration::{Happening, Narration, Played, Record};
use super::pool::Pool;
use super::rules::{Next, PositionOf, final_totals};
use super::throw::KnownOdds;
use super::walk::{Deed, Prompt, Walk};
use crate::exact::{Budget, Dist, Exhausted, chain};
use crate::report::{Aftermath, Remains, Side};

/// Copying a history, and asking the game what it has left.
const STEP_WORK: u64 = 4_000;
const STEP_BYTES: u64 = 1_500;

/// One way in which a target can be left.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Leaving {
    /// Of the line's measure.
    pub damage: i64,
    pub is_destroyed: bool,
    /// Whether it is known to be just as it was.
    pub is_untouched: bool,
    /// As in [`Aftermath`].
    pub left: Option<Vec<String>>,
    pub remains: Remains,
}

pub struct Leavings {
    pub all: Vec<Leaving>,
    /// Over their places.
    pub dist: Dist<usize>,
    /// What the measure counts, and how much of it the target can take if the line says.
    pub measure: &'static str,
    pub capacity: Option<u32>,
    /// A squad with no number of models cannot.
    pub can_be_destroyed: bool,
}

impl Leaving {
    pub fn new(damage: i64, aftermath: Aftermath, remains: Remains) -> Self {
        // A game with no units tells nothing of what remains.
        let is_destroyed = remains.is_destroyed || (aftermath.left.is_none() && remains == Remains::default());
        Self { damage, is_destroyed, is_untouched: false, left: aftermath.left, remains }
    }

    /// `None` if the line does not say what its target has to lose.
    pub(super) fn at<R: Narration>(rules: &R, at: &PositionOf<R>, history: Vec<Record<R>>) -> Option<Self> {
        let is_over = matches!(rules.next(&at.state), Next::Over);
        let totals: Gain<_, _> = if is_over { final_totals(rules, at) } else { at.totals.clone() };
        let played = Played { last: at.state.clone(), totals, history, rounds: 0, is_stuck: false };
        let remains = rules.remains(&played)[Side::Defender as usize].clone();
        Some(Self::new(played.totals.amount(rules.measure()), rules.aftermath(&played)?, remains))
    }
}

impl Leavings {
    /// `None` if `leaving` is for any of the `ends`.
    pub fn of<T: Ord + Clone>(
        ends: &Dist<T>,
        (measure, capacity): (&'static str, Option<u32>),
        leaving: impl Fn(&T) -> Option<Leaving>,
    ) -> Option<Self> {
        let (mut all, mut weights) = (IndexSet::<_, FxBuildHasher>::default(), Vec::new());
        for (end, weight) in ends.iter() {
            weights.push((all.insert_full(leaving(end)?).0, weight.clone()));
        }
        Some(Self {
            all: all.into_iter().collect(),
            dist: Dist::weighted(weights),
            measure,
            capacity,
            can_be_destroyed: true,
        })
    }
}

/// Where a history stands, and what it has left.
type Standing<R> = (PositionOf<R>, Option<Leaving>);

/// The histories that are followed.
struct Histories<'a, R: Narration> {
    walk: Walk<'a, R>,
    known: IndexMap<Standing<R>, Vec<Record<R>>, FxBuildHasher>,
    odds: KnownOdds<R::Throw>,
    budget: &'a Budget,
}

impl<R: Narration> Histories<'_, R> {
    /// The place of the history that stands for the one at `place`, once `what` has brought it to `after`.
    fn extended(&mut self, place: usize, what: Happening<R>, after: PositionOf<R>) -> Result<usize, Exhausted> {
        self.budget.spend(1, STEP_WORK)?;
        let ((before, _), history) = self.known.get_index(place).expect("it was given out");
        let mut history = history.clone();
        history.push(Record { before: before.clone(), what, after: after.clone() });
        let key = (after.clone(), Leaving::at(self.walk.rules, &after, history.clone()));
        if let Some(known) = self.known.get_index_of(&key) {
            return Ok(known);
        }
        self.budget.hold(1, STEP_BYTES)?;
        Ok(self.known.insert_full(key, history).0)
    }

    fn next(&mut self, place: usize) -> chain::NextStates<usize> {
        let (rules, at) = (self.walk.rules, self.known.get_index(place).expect("it was given out").0.0.clone());
        self.walk.at = at.clone();
        let mut steps = Vec::new();
        match rules.next(&at.state) {
            Next::Over => return Ok(None),
            Next::Throw(throw) => {
                for (reading, weight) in self.odds.find(&throw, self.budget)?.1.iter() {
                    steps.push((Happening::Thrown, rules.after(&at.state, reading), weight.clone()));
                }
            }
            Next::Choose(..) => {
                let Prompt::Move(_, mut moves) = self.walk.prompt(self.budget)? else { unreachable!("it is a choice") };
                let Deed::Move(made, onward) = moves.swap_remove(0).deed else { unreachable!("it is in no pool") };
                steps.push((Happening::Moved(made), onward, 1u8.into()));
            }
            Next::Modify(..) => {
                // The dice themselves tell only how a roll is worded.
                for (phase, onward, weight) in self.walk.settlements(self.budget)? {
                    steps.push((Happening::Settled(phase, Pool::default()), onward, weight));
                }
            }
        }
        let mut weights = Vec::new();
        for (what, onward, weight) in steps {
            weights.push((self.extended(place, what, at.after(onward))?, weight));
        }
        Ok(Some(Dist::weighted(weights)))
    }
}

/// `walk` is at the start of its line.
pub(super) fn under_best_play<'a, R: Narration>(
    walk: Walk<'a, R>,
    budget: &'a Budget,
) -> Result<Option<Leavings>, Exhausted> {
    let (rules, start) = (walk.rules, walk.at.clone());
    let Some(first) = Leaving::at(rules, &start, Vec::new()) else { return Ok(None) };
    let known = IndexMap::from_iter([((start, Some(first)), Vec::new())]);
    let mut histories = Histories { walk, known, odds: KnownOdds::default(), budget };
    let ends = chain::within(Dist::certain(0), u32::MAX, budget, |&place| histories.next(place))?.states;
    let leaving = |&place: &usize| histories.known.get_index(place)?.0.1.clone();
    Ok(Leavings::of(&ends, (rules.measure_name(), rules.capacity()), leaving))
}
