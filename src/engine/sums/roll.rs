//! Rolls an expression, die by die.

use std::cmp::Reverse;

use super::extent::{Extent, MOST_REROLLS};
use super::fractions::{self, Exact};
use super::rules::{Faces, bounded, passes_any};
use super::syntax::{DiceTerm, DieShape, End, Expr, Selection, Summand, TermModifier};
use crate::exact::{Budget, DiceSource, Exhausted};
use crate::line::{Cause, Comparison, Refusal};
use crate::report::{DieStatus, RolledDie, Step, Verdict};

/// The dice in one roll. Rerolls and explosions come on top, since they depend on how those fall.
const MAX_ROLLED: u64 = 100_000;
/// Rolling one die, passing it through the modifiers and showing it.
const DIE_WORK: u64 = 1_000;
const DIE_BYTES: u64 = 300;
/// The same for a pool, and for each character of its name.
const POOL_WORK: u64 = 1_000;
const POOL_BYTES: u64 = 300;
const CHARACTER_WORK: u64 = 50;
/// A throw repeated more often than this shows its results and not its dice.
pub const MOST_REPEATS_SHOWN: u32 = 20;

pub struct RolledSum {
    pub steps: Vec<Step>,
    pub total: i64,
    /// Of each throw that is part of the total, unless they are too many to show.
    pub results: Vec<i64>,
    pub opposing: Option<i64>,
}

impl RolledSum {
    /// The faces of the dice that count.
    pub fn kept_faces(&self) -> Vec<i64> {
        self.steps.iter().flat_map(|step| kept_faces(&step.dice)).collect()
    }
}

pub(super) fn kept_faces(dice: &[RolledDie]) -> impl Iterator<Item = i64> {
    dice.iter().filter(|die| die.status == DieStatus::Kept).map(|die| die.rank)
}

pub fn roll(
    summands: &[Summand],
    opponent: Option<&Expr>,
    dice: &mut dyn DiceSource,
    budget: &Budget,
) -> Result<RolledSum, Refusal> {
    require_room(summands, opponent, budget)?;
    let mut roller = SumRoller { dice, budget, steps: Vec::new() };
    let several = opponent.is_some() || summands.len() > 1;
    let (mut total, mut all) = (0, Vec::new());
    for Summand { repeat, expr } in summands {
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
                results.into_iter().map(RolledDie::number).collect(),
                sum.to_string(),
            ));
        } else {
            all.extend(results);
        }
        total = bounded((total + sum).into())?;
    }
    let opposing = opponent.map(|expr| roller.throw(expr, true)).transpose()?;
    Ok(RolledSum { steps: roller.steps, total, results: all, opposing })
}

/// Refuses, before any die is thrown, a line that could pass a limit on some roll.
pub(super) fn require_room(summands: &[Summand], opponent: Option<&Expr>, budget: &Budget) -> Result<(), Refusal> {
    let (mut dice, mut throws, mut ends) = (0, 0u64, [0; 2]);
    for Summand { repeat, expr } in summands {
        let extent = Extent::of(expr)?;
        dice += extent.dice * u64::from(*repeat);
        throws = throws.saturating_add(extent.throws.saturating_mul((*repeat).into()));
        for (sum, end) in ends.iter_mut().zip([extent.lowest, extent.highest]) {
            *sum = bounded(i128::from(*sum) + i128::from(end) * i128::from(*repeat))?;
        }
    }
    let opposing = opponent.map(Extent::of).transpose()?.unwrap_or_default();
    if dice + opposing.dice > MAX_ROLLED {
        let problem = format!("One roll throws at most {MAX_ROLLED} dice.");
        return Err(Cause::PastLimit.because(problem, "Use fewer dice or repeats."));
    }
    Ok(budget.foresee_items(throws.saturating_add(opposing.throws), DIE_WORK, DIE_BYTES)?)
}

struct SumRoller<'a> {
    dice: &'a mut dyn DiceSource,
    budget: &'a Budget,
    steps: Vec<Step>,
}

impl SumRoller<'_> {
    /// `show_value` adds the value of the whole throw to its steps.
    fn throw(&mut self, expr: &Expr, show_value: bool) -> Result<i64, Refusal> {
        let first_step = self.steps.len();
        let value = self.value(expr)?;
        match &mut self.steps[first_step..] {
            [only] => *only = Step::new(expr.to_string(), std::mem::take(&mut only.dice), value.to_string()),
            _ if show_value && !matches!(expr, Expr::Dice(_)) => {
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
            Expr::Dice(pool) => self.pool(pool),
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
            Expr::Group(values, selection) => self.group(expr, values, *selection),
            Expr::Rounded(rounding, inner) => {
                let mut whole = |part: &Expr| Ok(Exact::from(i128::from(self.value(part)?)));
                let value =
                    fractions::evaluate(inner, &mut whole, &|left, operation, right| operation.apply(left, right))?;
                Ok(rounding.of(value))
            }
        }
    }

    /// A member's own dice are shown only where its value does not tell them.
    fn group(&mut self, group: &Expr, members: &[Expr], selection: Selection) -> Result<i64, Refusal> {
        let title = group.to_string();
        self.budget.spend(1, POOL_WORK + CHARACTER_WORK * title.len() as u64)?;
        self.budget.hold(1, POOL_BYTES + title.capacity() as u64 + DIE_BYTES * members.len() as u64)?;
        let mut values = Vec::new();
        for member in members {
            let shown = self.steps.len();
            let value = self.value(member)?;
            if matches!(&self.steps[shown..], [only] if only.dice == [RolledDie::number(value)]) {
                self.steps.truncate(shown);
            }
            values.push(RolledDie::number(value));
        }
        select(&mut values, selection);
        let total =
            bounded(values.iter().filter(|die| die.status == DieStatus::Kept).map(|die| i128::from(die.rank)).sum())?;
        self.steps.push(Step::new(title, values, total.to_string()));
        Ok(total)
    }

    fn roll(&mut self, faces: Faces) -> Result<RolledDie, Exhausted> {
        self.budget.spend(1, DIE_WORK)?;
        self.budget.hold(1, DIE_BYTES)?;
        Ok(RolledDie::number(faces.roll(self.dice)))
    }

    /// Each die is a [`RolledDie`] whose rank is its value.
    fn pool(&mut self, pool: &DiceTerm) -> Result<i64, Refusal> {
        let title = pool.to_string();
        self.budget.spend(1, POOL_WORK + CHARACTER_WORK * title.len() as u64)?;
        self.budget.hold(1, POOL_BYTES + title.capacity() as u64)?;
        let count = pool.dice(self.value(&pool.count)?)?;
        let faces = pool.faces(if let DieShape::Sides(sides) = &pool.die { self.value(sides)? } else { 0 })?;
        let mut dice = self.dice(pool, count, faces)?;
        let total = scored(pool, &mut dice);
        self.steps.push(Step::new(title, dice, total.to_string()));
        Ok(total)
    }

    /// So many of the pool's dice, after its modifiers.
    fn dice(&mut self, pool: &DiceTerm, count: u32, faces: Faces) -> Result<Vec<RolledDie>, Exhausted> {
        let mut dice = (0..count).map(|_| self.roll(faces)).collect::<Result<Vec<_>, _>>()?;
        for &modifier in &pool.modifiers {
            if let TermModifier::Select(selection) = modifier {
                select(&mut dice, selection);
                continue;
            }
            let barred = match modifier {
                TermModifier::Reroll { repeatedly: true, place, .. } => pool.barred(place),
                _ => Vec::new(),
            };
            for die in std::mem::take(&mut dice) {
                match modifier {
                    TermModifier::Reroll { when, .. } if die.status == DieStatus::Kept && when.holds(die.rank) => {
                        self.reroll(die, faces, &barred, &mut dice)?
                    }
                    TermModifier::Explode { when, compound, most } if die.status == DieStatus::Kept => {
                        let chain = self.explode(die, faces, faces.explodes(when), most)?;
                        dice.extend(if compound { vec![compounded(chain)] } else { chain });
                    }
                    TermModifier::Limit(end, limit) if die.status == DieStatus::Kept => {
                        dice.push(counted_as(end.limited(die.rank, limit), die))
                    }
                    _ => dice.push(die),
                }
            }
        }
        Ok(dice)
    }

    /// Rerolls `die` once, and again for as long as it shows a `barred` face. The last reroll is drawn from the faces
    /// that would end them: the odds are the same, and `d1000000rr<1000000` stops.
    fn reroll(
        &mut self,
        mut die: RolledDie,
        faces: Faces,
        barred: &[Comparison],
        dice: &mut Vec<RolledDie>,
    ) -> Result<(), Exhausted> {
        for attempt in 1..=MOST_REROLLS {
            dice.push(RolledDie { status: DieStatus::Rerolled, ..die });
            die = match attempt {
                MOST_REROLLS => RolledDie::number(faces.roll_failing(barred, self.dice)),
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
    fn explode(
        &mut self,
        mut die: RolledDie,
        faces: Faces,
        when: Comparison,
        most: u32,
    ) -> Result<Vec<RolledDie>, Exhausted> {
        let mut chain = Vec::new();
        while when.holds(die.rank) && chain.len() < most as usize {
            chain.push(RolledDie { exploded: true, ..die });
            die = self.roll(faces)?;
        }
        chain.push(die);
        Ok(chain)
    }
}

/// So many dice of `pool`, each marked if it is a success.
pub(super) fn roll_dice(
    pool: &DiceTerm,
    count: u32,
    faces: Faces,
    dice: &mut dyn DiceSource,
    budget: &Budget,
) -> Result<Vec<RolledDie>, Exhausted> {
    let mut rolled = SumRoller { dice, budget, steps: Vec::new() }.dice(pool, count, faces)?;
    scored(pool, &mut rolled);
    Ok(rolled)
}

/// What the kept dice come to. Each gets its verdict.
fn scored(pool: &DiceTerm, dice: &mut [RolledDie]) -> i64 {
    let mut total = 0;
    for die in dice.iter_mut().filter(|die| die.status == DieStatus::Kept) {
        let score = pool.score(die.rank);
        total += score;
        die.verdict = match score {
            0 => None,
            _ if !pool.counts() => None,
            ..0 => Some(Verdict::Failure),
            1 => Some(Verdict::Success),
            2.. => Some(Verdict::Successes(score as usize)),
        };
    }
    total
}

/// `die` with another value: `1→3`.
fn counted_as(value: i64, die: RolledDie) -> RolledDie {
    if value == die.rank { die } else { RolledDie { rank: value, text: format!("{}→{value}", die.text), ..die } }
}

/// A chain of explosions as one die: `6!+6!+2`.
fn compounded(chain: Vec<RolledDie>) -> RolledDie {
    let joined = chain
        .into_iter()
        .reduce(|sum, die| RolledDie::named(sum.rank + die.rank, format!("{}!+{}", sum.text, die.text)));
    joined.unwrap_or_default()
}

fn select(dice: &mut [RolledDie], selection: Selection) {
    let mut ranked: Vec<&mut RolledDie> = dice.iter_mut().filter(|die| die.status == DieStatus::Kept).collect();
    ranked.sort_by_key(|die| Reverse(die.rank));
    let kept = selection.narrow(0..ranked.len() as u32);
    for (rank, die) in (0..).zip(ranked) {
        if !kept.contains(&rank) {
            die.status = DieStatus::Dropped;
        }
    }
}
