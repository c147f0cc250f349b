//! Writes an expression back out: canonically, and in plain words.

use std::fmt::{self, Display, Formatter, Write};

use super::syntax::{DiceTerm, DieShape, End, Expr, Rounding, Selection, Sign, TermModifier};
use crate::line::{Comparison, Relation};
use crate::report::number::listed;

/// How tightly an expression holds together; a looser one needs brackets inside a tighter one.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Sum,
    Product,
    Signed,
    Operand,
    Number,
}

impl Expr {
    fn binding(&self) -> Binding {
        match self {
            Self::Sum(terms) if terms.len() == 1 => Binding::Signed,
            Self::Sum(_) => Binding::Sum,
            Self::Product(..) => Binding::Product,
            Self::Dice(_) | Self::Extreme(..) | Self::Group(..) | Self::Rounded(..) => Binding::Operand,
            Self::Number(_) => Binding::Number,
        }
    }

    /// `text` for this expression, where one at least as tight as `needed` is wanted.
    fn bracketed(&self, text: String, needed: Binding) -> String {
        if self.binding() < needed { format!("({text})") } else { text }
    }

    /// Writes a sum or a product with the given operators: plus, minus, negation, times, divide.
    fn infix(&self, operators: [&str; 5], write: fn(&Self) -> String) -> String {
        let [plus, minus, negation, times, divide] = operators;
        let part = |expr: &Self, needed| expr.bracketed(write(expr), needed);
        match self {
            Self::Sum(terms) => {
                let terms = terms.iter().enumerate().map(|(index, (sign, term))| match (index, sign) {
                    (0, Sign::Plus) => part(term, Binding::Product),
                    (0, Sign::Minus) => negation.to_owned() + &part(term, Binding::Operand),
                    (_, Sign::Plus) => plus.to_owned() + &part(term, Binding::Product),
                    (_, Sign::Minus) => minus.to_owned() + &part(term, Binding::Product),
                });
                terms.collect()
            }
            Self::Product(first, factors) => factors.iter().fold(part(first, Binding::Signed), |text, factor| {
                text + if factor.divides { divide } else { times } + &part(&factor.by, Binding::Signed)
            }),
            other => write(other),
        }
    }

    pub fn words(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Dice(pool) => pool.words(),
            Self::Extreme(end, values) => format!("the {} of ({})", end.word(), listed(values.iter().map(Self::words))),
            Self::Group(values, selection) => {
                format!("({}, {})", listed(values.iter().map(Self::words)), selection.words())
            }
            Self::Rounded(rounding, inner) => format!("({}, {})", inner.unrounded_words(), rounding.words()),
            Self::Product(_, factors) if factors.iter().any(|factor| factor.divides) => {
                self.infix(WORDS, Self::words) + " (rounded down)"
            }
            _ => self.infix(WORDS, Self::words),
        }
    }

    /// Its words where its divisions are exact.
    fn unrounded_words(&self) -> String {
        match self {
            Self::Sum(_) | Self::Product(..) => self.infix(WORDS, Self::unrounded_words),
            Self::Extreme(end, values) => {
                format!("the {} of ({})", end.word(), listed(values.iter().map(Self::unrounded_words)))
            }
            _ => self.words(),
        }
    }
}

const USUAL_WORDS_BYTES: usize = 64;
const WORDS: [&str; 5] = [" plus ", " minus ", "minus ", " times ", " divided by "];

impl Display for Expr {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Dice(pool) => pool.fmt(f),
            Self::Extreme(end, values) => {
                let values: Vec<String> = values.iter().map(Self::to_string).collect();
                write!(f, "{}({})", if *end == End::Highest { "max" } else { "min" }, values.join(","))
            }
            Self::Group(values, selection) => {
                let values: Vec<String> = values.iter().map(Self::to_string).collect();
                write!(f, "{{{}}}{}", values.join(","), TermModifier::Select(*selection))
            }
            Self::Rounded(rounding, inner) => write!(f, "{}({inner})", rounding.name()),
            _ => f.write_str(&self.infix(["+", "-", "-", "*", "/"], Self::to_string)),
        }
    }
}

impl End {
    fn word(self) -> &'static str {
        if self == Self::Highest { "highest" } else { "lowest" }
    }
}

impl Rounding {
    pub fn name(self) -> &'static str {
        match self {
            Self::Up => "ceil",
            Self::Down => "floor",
            Self::Nearest => "round",
        }
    }

    fn words(self) -> &'static str {
        match self {
            Self::Up => "rounded up",
            Self::Down => "rounded down",
            Self::Nearest => "rounded to the nearest, halves up",
        }
    }
}

impl Selection {
    fn words(self) -> String {
        [if self.keeps { "keeping the " } else { "dropping the " }, self.end.word(), " ", &self.count.to_string()]
            .concat()
    }
}

/// A test as it follows a keyword whose bare numbers have the relation `bare`.
fn test(test: Comparison, bare: Option<Relation>) -> String {
    let symbol = if Some(test.relation) == bare && test.number >= 0 { "" } else { test.relation.symbol() };
    format!("{symbol}{}", test.number)
}

impl DiceTerm {
    /// The dice without their modifiers: `4d6`.
    fn write_bare(&self, text: &mut dyn Write) -> fmt::Result {
        let number = |expr: &Expr, text: &mut dyn Write| match expr {
            Expr::Number(number) => write!(text, "{number}"),
            _ => write!(text, "({expr})"),
        };
        if !matches!(self.count, Expr::Number(1)) {
            number(&self.count, text)?;
        }
        text.write_char('d')?;
        match &self.die {
            DieShape::Sides(sides) => number(sides, text),
            DieShape::Fudge => text.write_char('F'),
            DieShape::Listed(faces) => {
                write!(text, "{{{}}}", faces.iter().map(i64::to_string).collect::<Vec<_>>().join(","))
            }
        }
    }

    fn words(&self) -> String {
        let faces = |test: Comparison| match test.relation {
            Relation::Exactly => format!("{}s", test.number),
            _ => test.words(),
        };
        let modifiers = self.modifiers.iter().map(|modifier| match *modifier {
            TermModifier::Reroll { when, repeatedly: false, .. } => format!("rerolling {} once", faces(when)),
            TermModifier::Reroll { when, repeatedly: true, .. } => format!("always rerolling {}", faces(when)),
            TermModifier::Limit(End::Lowest, limit) => format!("each die at least {limit}"),
            TermModifier::Limit(End::Highest, limit) => format!("each die at most {limit}"),
            TermModifier::Explode { when, compound, most } => {
                let once = if most == 1 { " once" } else { "" };
                let when = when.map_or("the highest face".to_owned(), faces);
                format!("exploding{once} on {when} into {}", if compound { "the same die" } else { "further dice" })
            }
            TermModifier::Select(selection) => selection.words(),
        });
        let counting = self.counts().then(|| {
            let are_faces = self.successes.iter().all(|test| test.relation == Relation::Exactly);
            let joiner = if are_faces { " and " } else { ", and once more for " };
            let successes: Vec<String> = self.successes.iter().map(|&test| faces(test)).collect();
            let failures = self.failure.map(|test| format!(", less those showing {}", faces(test))).unwrap_or_default();
            ["counting dice showing ", &successes.join(joiner), &failures].concat()
        });
        let mut words = String::with_capacity(USUAL_WORDS_BYTES);
        self.write_bare(&mut words).expect("a string takes any text");
        let mut steps = modifiers.chain(counting);
        if let Some(first) = steps.next() {
            words.extend([" (", &first]);
            steps.for_each(|step| words.extend([", then ", &step]));
            words.push(')');
        }
        words
    }
}

impl Display for DiceTerm {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write_bare(f)?;
        let mut ends_in_mark = false;
        for modifier in &self.modifiers {
            // Two explosions in a row must not run together into `!!`.
            let is_explosion = matches!(modifier, TermModifier::Explode { .. });
            f.write_str(if ends_in_mark && is_explosion { "," } else { "" })?;
            modifier.fmt(f)?;
            ends_in_mark = is_explosion && modifier.to_string().ends_with('!');
        }
        self.successes.iter().try_for_each(|&given| write!(f, "cs{}", test(given, None)))?;
        self.failure.iter().try_for_each(|&given| write!(f, "f{}", test(given, None)))
    }
}

impl Display for TermModifier {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let faces = |when| test(when, Some(Relation::Exactly));
        match *self {
            Self::Reroll { when, repeatedly, .. } => {
                write!(f, "{}{}", if repeatedly { "rr" } else { "r" }, faces(when))
            }
            Self::Explode { when, compound, most } => {
                let suffix = match (compound, most) {
                    (true, _) => "!",
                    (false, 1) => "o",
                    (false, _) => "",
                };
                write!(f, "!{suffix}{}", when.map(faces).unwrap_or_default())
            }
            Self::Limit(end, limit) => write!(f, "{}{limit}", if end == End::Lowest { "min" } else { "max" }),
            Self::Select(Selection { keeps, end, count }) => {
                write!(f, "{}{}{count}", if keeps { "k" } else { "d" }, &end.word()[..1])
            }
        }
    }
}
