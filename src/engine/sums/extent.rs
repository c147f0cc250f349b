//! Bounds on what an expression can come to, so that no roll is refused for how its dice fell.

use super::rules::{MAX_DICE, bounded};
use super::syntax::{DiceTerm, DieShape, End, Expr, Factor, Sign, TermModifier};
use crate::line::Refusal;

/// A die that is rerolled until it passes is thrown so often at most.
pub const MOST_REROLLS: u32 = 4;

#[derive(Clone, Copy, Default)]
pub struct Extent {
    pub lowest: i64,
    pub highest: i64,
    /// The most dice at their first throw, and the most throws with rerolls and explosions.
    pub dice: u64,
    pub throws: u64,
}

impl Extent {
    /// Refuses an expression that could pass the largest value.
    pub fn of(expr: &Expr) -> Result<Self, Refusal> {
        let parts: Vec<Self> = expr.children().into_iter().map(Self::of).collect::<Result<_, _>>()?;
        let ends = |part: &Self| [part.lowest, part.highest].map(i128::from);
        let mut own = Self::default();
        for part in &parts {
            (own.dice, own.throws) = (own.dice + part.dice, own.throws.saturating_add(part.throws));
        }
        let [lowest, highest] = match expr {
            Expr::Number(number) => [i128::from(*number); 2],
            Expr::Dice(term) => own.add_term(term, &parts),
            Expr::Sum(terms) => terms.iter().zip(&parts).fold([0; 2], |[lowest, highest], ((sign, _), part)| {
                let [low, high] = ends(part);
                if *sign == Sign::Minus { [lowest - high, highest - low] } else { [lowest + low, highest + high] }
            }),
            Expr::Product(_, factors) => {
                let mut so_far = ends(&parts[0]);
                for (factor, part) in factors.iter().zip(&parts[1..]) {
                    so_far = applied(factor, so_far, ends(part));
                    so_far.into_iter().try_for_each(|end| bounded(end).map(drop))?;
                }
                so_far
            }
            Expr::Extreme(end, _) => {
                let pick = if *end == End::Highest { i128::max } else { i128::min };
                parts.iter().map(ends).reduce(|a, b| [pick(a[0], b[0]), pick(a[1], b[1])]).unwrap_or_default()
            }
            Expr::Group(..) => parts.iter().map(ends).fold([0; 2], |a, b| [a[0] + b[0].min(0), a[1] + b[1].max(0)]),
            Expr::Rounded(..) => [ends(&parts[0])[0], ends(&parts[0])[1] + 1],
        };
        Ok(Self { lowest: bounded(lowest)?, highest: bounded(highest)?, ..own })
    }

    /// Counts the term's dice, and gives the ends of its value. `parts` are its count, and perhaps its sides.
    fn add_term(&mut self, term: &DiceTerm, parts: &[Self]) -> [i128; 2] {
        let [fewest, dice] = [parts[0].lowest, parts[0].highest].map(|count| count.clamp(0, MAX_DICE.into()) as u64);
        let mut faces = match &term.die {
            DieShape::Sides(_) => vec![1, parts[1].highest],
            DieShape::Fudge => vec![-1, 1],
            DieShape::Listed(faces) => faces.clone(),
        };
        let (mut most, mut throws) = (dice, dice);
        for modifier in &term.modifiers {
            match *modifier {
                TermModifier::Reroll { .. } => throws = throws.saturating_add(most.saturating_mul(MOST_REROLLS.into())),
                TermModifier::Explode { most: extra, .. } => {
                    throws = throws.saturating_add(most.saturating_mul(extra.into()));
                    most = most.saturating_mul((1 + extra).into());
                }
                TermModifier::Limit(_, limit) => faces.push(limit),
                TermModifier::Select(_) => {}
            }
        }
        (self.dice, self.throws) = (self.dice + dice, self.throws.saturating_add(throws));
        if term.counts() {
            faces = vec![-i64::from(term.failure.is_some()), term.successes.len() as i64];
        }
        let counts = [if term.selects() { 0 } else { fewest }, most].map(i128::from);
        span(faces.iter().flat_map(|&face| counts.map(|count| count * i128::from(face))))
    }
}

fn span(values: impl Iterator<Item = i128> + Clone) -> [i128; 2] {
    [values.clone().min().unwrap_or(0), values.max().unwrap_or(0)]
}

fn applied(factor: &Factor, left: [i128; 2], [low, high]: [i128; 2]) -> [i128; 2] {
    if !factor.divides {
        return span(left.into_iter().flat_map(|left| [left * low, left * high]));
    }
    // The quotient is greatest where the divisor is nearest to zero.
    let divisors =
        [low, high, -1, 1].into_iter().filter(move |divisor| *divisor != 0 && (low..=high).contains(divisor));
    span(divisors.flat_map(move |divisor| left.map(|left| num_integer::Integer::div_floor(&left, &divisor))))
}
