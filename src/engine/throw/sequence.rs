//! Several throws that are read as one.
//!
//! An attack may be "roll for skulls; if there are any, roll for shields; read the wounds". As a sequence its odds are
//! worked out once, as chances of wounds, however many states go on to make that attack. A sequence's throws may be
//! sequences too: a squad's turn is one of attacks.

use std::hash::Hash;
use std::ops::ControlFlow;

use super::chance::{Cast, KnownOdds, Throw};
use crate::exact::{Budget, DiceSource, Dist, Exhausted, chain};

pub trait Sequence: Clone + Eq + Hash + Send + Sync {
    /// How far it has got. It must come to an end.
    type State: Clone + Ord + Hash;
    type Throw: Throw;
    type Reading: Clone + Ord + Send + Sync;

    fn start(&self) -> Self::State;

    /// The next throw, or what they all came to.
    fn next(&self, state: &Self::State) -> ControlFlow<Self::Reading, Self::Throw>;

    fn after(&self, state: &Self::State, reading: &<Self::Throw as Throw>::Reading) -> Self::State;
}

/// A sequence, as one throw.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Sequential<S>(pub S);

impl<S: Sequence> Throw for Sequential<S> {
    type Reading = S::Reading;
    type Plain = <S::Throw as Throw>::Plain;
    type Memo = KnownOdds<S::Throw>;
    const IS_PLAIN: bool = false;

    fn odds(&self, memo: &mut Self::Memo, budget: &Budget) -> Result<Dist<S::Reading>, Exhausted> {
        let Self(sequence) = self;
        let step = |state: &S::State| {
            let ControlFlow::Continue(throw) = sequence.next(state) else { return Ok(None) };
            let (_, odds) = memo.find(&throw, budget)?;
            Ok(Some(odds.mapped(|reading| sequence.after(state, reading))))
        };
        let ending = chain::within(Dist::certain(sequence.start()), u32::MAX, budget, step)?;
        let readings = ending.states.map(|last| sequence.next(last).break_value().expect("the sequence has ended"));
        // The odds of a few dice are multiplied many times over, so their common factors are worth finding.
        Ok(if S::Throw::IS_PLAIN { readings.simplified() } else { readings })
    }

    fn roll(
        &self,
        dice: &mut dyn DiceSource,
        casts: &mut Vec<Cast<Self::Plain>>,
        budget: &Budget,
    ) -> Result<S::Reading, Exhausted> {
        let Self(sequence) = self;
        let mut state = sequence.start();
        loop {
            match sequence.next(&state) {
                ControlFlow::Break(reading) => return Ok(reading),
                ControlFlow::Continue(throw) => state = sequence.after(&state, &throw.roll(dice, casts, budget)?),
            }
        }
    }
}
