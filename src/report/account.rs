//! One roll's result, parted into what was expected, luck, and what the players' choices cost.
//!
//! Best play gives every position a value. Dice move that value up or down, which is luck. A move that is not the best
//! moves it against its player. So:
//!
//! ```text
//! result = expected + luck - what the attacker gave away + what the defender gave away
//! ```

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Zero};
use serde::{Deserialize, Serialize};

use super::choice::{Choice, Side};
use super::odds::Analysis;
use super::roll::Outcome;
use crate::exact::{Dist, Fraction};

/// A move that a player made, beside the best that they had.
#[derive(Debug, Clone)]
pub struct Decision {
    side: Side,
    /// The words and the value of each. Simple play has no values.
    made: (String, Option<Fraction>),
    best: (String, Option<Fraction>),
}

/// What an account counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stake {
    Damage,
    /// 1 if the attacker gets what it plays for, and otherwise 0.
    Goal,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Account {
    pub stake: Stake,
    /// The weight of each result under best play.
    weights: Vec<(i64, BigUint)>,
    pub expected: Fraction,
    pub result: i64,
    /// What the dice added before the first choice, between each two, and after the last.
    pub throws: Vec<Fraction>,
    pub slips: Vec<Slip>,
    /// What it did to the target and the mean of that, if the line counts damage.
    pub damage: Option<(i64, Fraction)>,
}

/// A move that was not the best.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Slip {
    pub side: Side,
    pub cost: Fraction,
    pub made: String,
    pub better: String,
}

impl Decision {
    /// `place` is that of the move among those of `choice`.
    pub fn of(choice: &Choice, place: usize) -> Self {
        let valued = |place: usize| {
            let each = &choice.moves[place];
            (each.words.clone(), if choice.values_mishap { None } else { each.value.clone() })
        };
        Self { side: choice.side, made: valued(place), best: valued(0) }
    }
}

impl Account {
    /// `None` if a move has no value, or the roll no result.
    pub fn of(analysis: &Analysis, decisions: &[Decision], outcome: &Outcome) -> Option<Self> {
        if outcome.is_partial {
            return None;
        }
        // A goal that the defender wants is the attacker's when it is missed.
        let is_opposite = analysis.goal.is_some() && analysis.wanted_by == Side::Defender;
        let (stake, dist, result) = match outcome.goal_met {
            Some(is_met) => {
                let dist = analysis.measure.joint().map(|&(_, is_met)| i64::from(is_met != is_opposite));
                (Stake::Goal, dist, i64::from(is_met != is_opposite))
            }
            None => (Stake::Damage, analysis.measure.dist.clone(), outcome.result),
        };
        let for_attacker = |value: &Option<Fraction>| {
            value.clone().map(|value| if is_opposite { Fraction::one() - value } else { value })
        };
        let expected = dist.mean();
        let (mut value, mut throws, mut slips) = (expected.clone(), Vec::new(), Vec::new());
        for Decision { side, made, best } in decisions {
            let before = for_attacker(&best.1)?;
            throws.push(&before - value);
            value = for_attacker(&made.1)?;
            let cost = if *side == Side::Attacker { before - &value } else { &value - before };
            if !cost.is_zero() {
                slips.push(Slip { side: *side, cost, made: made.0.clone(), better: best.0.clone() });
            }
        }
        throws.push(Fraction::from(BigInt::from(result)) - value);
        let weights = dist.simplified().iter().map(|(&result, weight)| (result, weight.clone())).collect();
        let damage = analysis.steps.is_none().then(|| (outcome.result, analysis.measure.dist.mean()));
        Some(Self { stake, weights, expected, result, throws, slips, damage })
    }

    pub fn dist(&self) -> Dist {
        Dist::weighted(self.weights.iter().cloned())
    }

    /// What the dice added for the attacker.
    pub fn luck(&self) -> Fraction {
        self.throws.iter().sum()
    }

    pub fn given_away_by(&self, side: Side) -> Fraction {
        self.slips.iter().filter(|slip| slip.side == side).map(|slip| &slip.cost).sum()
    }
}
