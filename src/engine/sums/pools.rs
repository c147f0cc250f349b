//! A sum whose dice can be told one by one: fixed pools, each added or taken away, and a number.

use std::ops::Range;

use super::extent::Extent;
use super::rules::Faces;
use super::syntax::{DiceTerm, DieShape, Expr, Sign, TermModifier};
use super::term_odds::TermOdds;
use crate::exact::{Budget, Dist, Exhausted};
use crate::line::{Cause, Refusal, quote};

#[derive(Debug, Clone)]
pub struct Pools {
    pub each: Vec<Pool>,
    pub constant: i64,
    /// No total is further from zero.
    pub reach: i64,
}

/// Dice that are alike, and independent until some are kept.
#[derive(Debug, Clone)]
pub struct Pool {
    pub sign: Sign,
    pub count: u32,
    /// The ranks that count, where rank 0 is the highest die.
    pub kept: Range<u32>,
    /// Without its keeps and drops. Its faces have been checked.
    pub term: DiceTerm,
}

impl Pools {
    /// `purpose` opens the refusal of any other sum: "A pair or a straight".
    pub fn of(expr: &Expr, purpose: &str) -> Result<Self, Refusal> {
        let Extent { lowest, highest, .. } = Extent::of(expr)?;
        let mut pools = Self { each: Vec::new(), constant: 0, reach: lowest.abs().max(highest.abs()) };
        for (sign, term) in expr.terms() {
            let pool = match term {
                Expr::Number(number) => {
                    pools.constant += sign.of(*number);
                    continue;
                }
                Expr::Dice(dice) => Pool::of(sign, dice),
                _ => None,
            };
            pools.each.push(pool.ok_or_else(|| {
                let problem = format!("{purpose} needs a fixed set of dice, which {} is not.", quote(term));
                Cause::Impossible
                    .because(problem, "Add up plain pools, as in `2d6+d8+1`, with any keep last and `!!` for `!`.")
            })?);
        }
        Ok(pools)
    }

    pub fn kept_dice(&self) -> u32 {
        self.each.iter().map(|pool| pool.kept.len() as u32).sum()
    }
}

impl Pool {
    fn of(sign: Sign, dice: &DiceTerm) -> Option<Self> {
        let (Expr::Number(count), DieShape::Sides(Expr::Number(_)) | DieShape::Fudge | DieShape::Listed(_)) =
            (&dice.count, &dice.die)
        else {
            return None;
        };
        let count = dice.dice(*count).ok()?;
        dice.faces(dice.sides().unwrap_or(0)).ok()?;
        let (mut changes, mut kept) = (Vec::new(), None);
        for &modifier in &dice.modifiers {
            match (modifier, &kept) {
                (TermModifier::Select(selection), _) => kept = Some(selection.narrow(kept.unwrap_or(0..count))),
                (TermModifier::Explode { compound: false, .. }, _) | (_, Some(_)) => return None,
                _ => changes.push(modifier),
            }
        }
        Some(Self {
            sign,
            count,
            kept: kept.unwrap_or(0..count),
            term: DiceTerm { modifiers: changes, ..dice.clone() },
        })
    }

    pub fn keeps_all(&self) -> bool {
        self.kept.len() == self.count as usize
    }

    /// How many of the dice at `ranks` are kept.
    pub fn kept_among(&self, ranks: Range<u32>) -> u32 {
        ranks.end.min(self.kept.end).saturating_sub(ranks.start.max(self.kept.start))
    }

    /// What a kept die adds to the total.
    pub fn worth(&self, face: i64) -> i64 {
        self.sign.of(self.term.score(face))
    }

    pub fn faces(&self) -> Faces<'_> {
        self.term.faces(self.term.sides().unwrap_or(0)).expect("a pool's faces have been checked")
    }

    /// What `face` counts as under the pool's `min` and `max`.
    pub fn limited(&self, face: i64) -> i64 {
        let limited = |face, modifier: &TermModifier| match *modifier {
            TermModifier::Limit(end, limit) => end.limited(face, limit),
            _ => face,
        };
        self.term.modifiers.iter().fold(face, limited)
    }

    /// The face that one die ends on.
    pub fn die(&self, budget: &Budget) -> Result<Dist, Exhausted> {
        let odds = TermOdds::of_faces(&self.term, self.faces(), budget)?;
        self.term.modifiers.iter().try_fold(odds.fresh.clone(), |die, &modifier| odds.changed(die, modifier))
    }
}
