//! Rolls an expression, die by die.

use std::cmp::Reverse;

use super::rules::{Faces, MAX_EXTRA_ROLLS, bounded, passes_any};
use super::syntax::{Die, End, Expr, Modifier, Pool, Selection, Throw};
use crate::exact::{Budget, DiceSource};
use crate::line::{Cause, Comparison, Refusal};
use crate::report::{Face, Fate, Step, Verdict};

/// The dice in one roll. Rerolls and explosions come on top, since they depend on how those fall.
const MAX_ROLLED: u32 = 100_000;
/// Rolling one die, passing it through the modifiers and showing it.
const DIE_WORK: u64 = 1_000;
const DIE_BYTES: u64 = 300;
/// The same for a pool, and for each character of its name.
const POOL_WORK: u64 = 1_000;
const POOL_BYTES: u64 = 300;
const CHARACTER_WORK: u64 = 50;
/// A throw repeated more often than this shows its results and not its dice.
pub const MOST_REPEATS_SHOWN: u32 = 20;
/// After this many rerolls of one die, the last is drawn from the faces that would end them. The
/// odds are the same, and `d1000000rr<1000000` stops.
const MOST_REROLLS_SHOWN: u32 = 4;

pub struct Rolled {
    pub steps: Vec<Step>,
    pub total: i64,
    pub opposing: Option<i64>,
}

pub fn line(
    throws: &[Throw],
    opponent: Option<&Expr>,
    dice: &mut dyn DiceSource,
    budget: &Budget,
) -> Result<Rolled, Refusal> {
    let mut roller = Roller { dice, budget, steps: Vec::new(), rolled: 0 };
    let several = opponent.is_some() || throws.len() > 1;
    let mut total = 0;
    for Throw { repeat, expr } in throws {
        let mut results = Vec::new();
        for _ in 0..*repeat {
            results.push(match *repeat > MOST_REPEATS_SHOWN {
                true => roller.unshown(expr)?,
                false => roller.throw(expr, several || *repeat > 1)?,
            });
        }
        let sum = bounded(results.iter().copied().map(i128::from).sum())?;
        if *repeat > MOST_REPEATS_SHOWN {
            roller.steps.push(Step::new(
                format!("{repeat}x {expr}"),
                results.into_iter().map(Face::number).collect(),
                sum.to_string(),
            ));
        }
        total = bounded((total + sum).into())?;
    }
    let opposing = opponent.map(|expr| roller.throw(expr, true)).transpose()?;
    Ok(Rolled { steps: roller.steps, total, opposing })
}

struct Roller<'a> {
    dice: &'a mut dyn DiceSource,
    budget: &'a Budget,
    steps: Vec<Step>,
    rolled: u32,
}

impl Roller<'_> {
    /// `show_value` adds the value of the whole throw to its steps.
    fn throw(&mut self, expr: &Expr, show_value: bool) -> Result<i64, Refusal> {
        let first_step = self.steps.len();
        let value = self.value(expr)?;
        match &mut self.steps[first_step..] {
            [only] => *only = Step::new(expr.to_string(), std::mem::take(&mut only.faces), value.to_string()),
            _ if show_value && !matches!(expr, Expr::Pool(_)) => {
                self.steps.push(Step::new(expr.to_string(), Vec::new(), value.to_string()))
            }
            _ => {}
        }
        Ok(value)
    }

    /// The value of a throw whose dice are not kept.
    fn unshown(&mut self, expr: &Expr) -> Result<i64, Refusal> {
        let (shown, budget) = (self.steps.len(), self.budget);
        let value = budget.scratch(|| self.value(expr));
        self.steps.truncate(shown);
        value
    }

    fn value(&mut self, expr: &Expr) -> Result<i64, Refusal> {
        match expr {
            Expr::Number(number) => Ok(*number),
            Expr::Pool(pool) => self.pool(pool),
            Expr::Sum(terms) => {
                terms.iter().try_fold(0, |sum, (sign, term)| bounded((sum + sign.of(self.value(term)?)).into()))
            }
            Expr::Product(first, factors) => {
                let first = self.value(first)?;
                factors.iter().try_fold(first, |left, factor| factor.apply(left, self.value(&factor.by)?))
            }
            Expr::Extreme(end, values) => {
                let values = values.iter().map(|value| self.value(value)).collect::<Result<Vec<_>, _>>()?.into_iter();
                Ok(if *end == End::Highest { values.max() } else { values.min() }.unwrap_or(0))
            }
        }
    }

    fn count(&mut self, dice: u32) -> Result<(), Refusal> {
        self.rolled += dice;
        if self.rolled > MAX_ROLLED {
            return Err(Cause::PastLimit
                .because(format!("One roll throws at most {MAX_ROLLED} dice."), "Use fewer dice or repeats."));
        }
        Ok(())
    }

    fn roll(&mut self, faces: Faces) -> Result<Face, Refusal> {
        self.budget.spend(1, DIE_WORK)?;
        self.budget.hold(1, DIE_BYTES)?;
        Ok(Face::number(faces.roll(self.dice)))
    }

    /// Each die is a [`Face`] whose rank is its value.
    fn pool(&mut self, pool: &Pool) -> Result<i64, Refusal> {
        let title = pool.to_string();
        self.budget.spend(1, POOL_WORK + CHARACTER_WORK * title.len() as u64)?;
        self.budget.hold(1, POOL_BYTES + title.capacity() as u64)?;
        let count = pool.dice(self.value(&pool.count)?)?;
        self.count(count)?;
        let faces = pool.faces(if let Die::Sides(sides) = &pool.die { self.value(sides)? } else { 0 })?;
        let mut dice = (0..count).map(|_| self.roll(faces)).collect::<Result<Vec<_>, _>>()?;
        for &modifier in &pool.modifiers {
            if let Modifier::Select(selection) = modifier {
                select(&mut dice, selection);
                continue;
            }
            let barred = match modifier {
                Modifier::Reroll { repeatedly: true, place, .. } => pool.barred(place),
                _ => Vec::new(),
            };
            for die in std::mem::take(&mut dice) {
                match modifier {
                    Modifier::Reroll { when, .. } if die.fate == Fate::Kept && when.holds(die.rank) => {
                        self.reroll(die, faces, &barred, &mut dice)?
                    }
                    Modifier::Explode { when, compound } if die.fate == Fate::Kept => {
                        let chain = self.explode(die, faces, faces.explodes(when))?;
                        dice.extend(if compound { vec![compounded(chain)] } else { chain });
                    }
                    _ => dice.push(die),
                }
            }
        }
        let mut total = 0;
        for die in dice.iter_mut().filter(|die| die.fate == Fate::Kept) {
            let score = pool.score(die.rank);
            total += score;
            if pool.success.is_some() && score != 0 {
                die.verdict = Some(if score > 0 { Verdict::Success } else { Verdict::Failure });
            }
        }
        self.steps.push(Step::new(title, dice, total.to_string()));
        Ok(total)
    }

    /// Rerolls `die` once, and again for as long as it shows a `barred` face.
    fn reroll(
        &mut self,
        mut die: Face,
        faces: Faces,
        barred: &[Comparison],
        dice: &mut Vec<Face>,
    ) -> Result<(), Refusal> {
        for attempt in 1..=MOST_REROLLS_SHOWN {
            dice.push(Face { fate: Fate::Rerolled, ..die });
            die = match attempt {
                MOST_REROLLS_SHOWN => Face::number(faces.roll_failing(barred, self.dice)),
                _ => self.roll(faces)?,
            };
            if !passes_any(barred, die.rank) {
                break;
            }
        }
        dice.push(die);
        Ok(())
    }

    /// `die` and the dice that it explodes into.
    fn explode(&mut self, mut die: Face, faces: Faces, when: Comparison) -> Result<Vec<Face>, Refusal> {
        let mut chain = Vec::new();
        while when.holds(die.rank) && chain.len() < MAX_EXTRA_ROLLS as usize {
            chain.push(Face { exploded: true, ..die });
            die = self.roll(faces)?;
        }
        chain.push(die);
        Ok(chain)
    }
}

/// A chain of explosions as one die: `6!+6!+2`.
fn compounded(chain: Vec<Face>) -> Face {
    let joined =
        chain.into_iter().reduce(|sum, die| Face::named(sum.rank + die.rank, format!("{}!+{}", sum.text, die.text)));
    joined.unwrap_or_default()
}

fn select(dice: &mut [Face], selection: Selection) {
    let mut ranked: Vec<&mut Face> = dice.iter_mut().filter(|die| die.fate == Fate::Kept).collect();
    ranked.sort_by_key(|die| Reverse(die.rank));
    let kept = selection.narrow(0..ranked.len() as u32);
    for (rank, die) in (0..).zip(ranked) {
        if !kept.contains(&rank) {
            die.fate = Fate::Dropped;
        }
    }
}
