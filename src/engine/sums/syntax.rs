//! A dice expression as a tree.

use smallvec::{SmallVec, smallvec};

use crate::line::{Comparison, Span};

#[derive(Debug, Clone)]
pub struct Summand {
    pub repeat: u32,
    pub expr: Expr,
}

/// Sums and products are flat lists, so only brackets make the tree deep.
#[derive(Debug, Clone)]
pub enum Expr {
    Number(i64),
    Dice(Box<DiceTerm>),
    Sum(Vec<(Sign, Expr)>),
    Product(Box<Expr>, Vec<Factor>),
    /// `max(…)` or `min(…)`, of at least one value.
    Extreme(End, Vec<Expr>),
    /// `{d8,d10,d12}kh2`: the total of some of the values.
    Group(Vec<Expr>, Selection),
    /// `ceil(…)` and its kin. The divisions inside are exact, and only the result is rounded.
    Rounded(Rounding, Box<Expr>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rounding {
    Up,
    Down,
    /// A half goes up.
    Nearest,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    Plus,
    Minus,
}

#[derive(Debug, Clone)]
pub struct Factor {
    pub divides: bool,
    pub by: Expr,
    pub span: Span,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum End {
    Highest,
    Lowest,
}

/// Some equal dice and what is done to them, in order.
#[derive(Debug, Clone)]
pub struct DiceTerm {
    pub count: Expr,
    pub die: DieShape,
    pub modifiers: Vec<TermModifier>,
    /// With any of these, the pool is worth its successes less its failures, and not its total. A die is a success for
    /// each that it passes.
    pub successes: Vec<Comparison>,
    pub failure: Option<Comparison>,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub enum DieShape {
    Sides(Expr),
    Fudge,
    Listed(Vec<i64>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TermModifier {
    Reroll {
        when: Comparison,
        repeatedly: bool,
        /// Its place among the pool's modifiers.
        place: usize,
    },
    /// With no `when`, on the die's highest face.
    Explode {
        when: Option<Comparison>,
        compound: bool,
        /// How many further dice one die can bring.
        most: u32,
    },
    /// `min3` sets the lowest value of a die, and `max5` the highest.
    Limit(End, i64),
    Select(Selection),
}

/// Keep or drop the `count` dice at one end of the pool.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Selection {
    pub keeps: bool,
    pub end: End,
    pub count: u32,
}

impl Expr {
    pub fn children(&self) -> SmallVec<[&Self; 2]> {
        match self {
            Self::Number(_) => SmallVec::new(),
            Self::Dice(pool) => match &pool.die {
                DieShape::Sides(sides) => [&pool.count, sides].into(),
                _ => smallvec![&pool.count],
            },
            Self::Sum(terms) => terms.iter().map(|(_, term)| term).collect(),
            Self::Product(first, factors) => {
                std::iter::once(&**first).chain(factors.iter().map(|factor| &factor.by)).collect()
            }
            Self::Extreme(_, values) | Self::Group(values, _) => values.iter().collect(),
            Self::Rounded(_, inner) => smallvec![&**inner],
        }
    }

    pub fn children_mut(&mut self) -> Vec<&mut Self> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Dice(pool) => match &mut pool.die {
                DieShape::Sides(sides) => vec![&mut pool.count, sides],
                _ => vec![&mut pool.count],
            },
            Self::Sum(terms) => terms.iter_mut().map(|(_, term)| term).collect(),
            Self::Product(first, factors) => {
                std::iter::once(&mut **first).chain(factors.iter_mut().map(|factor| &mut factor.by)).collect()
            }
            Self::Extreme(_, values) | Self::Group(values, _) => values.iter_mut().collect(),
            Self::Rounded(_, inner) => vec![inner],
        }
    }

    /// What it adds up, with the brackets around sums undone.
    pub fn terms(&self) -> Vec<(Sign, &Self)> {
        let Self::Sum(terms) = self else { return vec![(Sign::Plus, self)] };
        let mut flat = Vec::new();
        for (sign, term) in terms {
            flat.extend(term.terms().into_iter().map(|(inner, term)| (sign.times(inner), term)));
        }
        flat
    }

    /// Whether it is nothing but a count of successes, or a sum of such.
    pub fn counts_successes(&self) -> bool {
        match self {
            Self::Dice(pool) => pool.counts(),
            Self::Sum(terms) => terms.iter().all(|(_, term)| term.counts_successes()),
            _ => false,
        }
    }
}

impl DiceTerm {
    /// So many dice with nothing done to them.
    pub fn new(count: Expr, die: DieShape, span: Span) -> Self {
        Self { count, die, modifiers: Vec::new(), successes: Vec::new(), failure: None, span }
    }

    /// How many sides its dice have, if that is a plain number.
    pub fn sides(&self) -> Option<i64> {
        if let DieShape::Sides(Expr::Number(sides)) = self.die { Some(sides) } else { None }
    }

    pub fn counts(&self) -> bool {
        !self.successes.is_empty()
    }

    pub fn selects(&self) -> bool {
        self.modifiers.iter().any(|modifier| matches!(modifier, TermModifier::Select(_)))
    }
}
