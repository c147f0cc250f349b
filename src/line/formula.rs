//! Parts of a goal, joined by `not`, `and` and `or`, which bind in that order.
//!
//! ```text
//! formula = factor {["," | "and" | "or"] factor}
//! factor  = "not" factor | "(" formula ")" | parts
//! ```
//!
//! A comma is `and`, except in a list such as `a, b or c`.

use super::refusal::{Cause, Refusal, quote};
use super::span::Span;
use super::token::Token;

const MAX_DEPTH: usize = 20;

#[derive(Debug, Clone, PartialEq)]
pub enum Formula<T> {
    Part(T),
    Not(Box<Self>),
    /// Each of these has at least two members.
    All(Vec<Self>),
    Any(Vec<Self>),
}

/// Reads the tokens between two joints as one part or more, which must all hold. Given none, it refuses.
type ReadParts<'a, T> = &'a dyn Fn(&[Token]) -> Result<Vec<T>, Refusal>;

impl<T> Formula<T> {
    pub fn read(tokens: &[Token], read_parts: ReadParts<T>) -> Result<Self, Refusal> {
        let mut parser = Parser { tokens, at: 0, read_parts };
        let formula = parser.formula(0)?;
        match tokens.get(parser.at) {
            Some(close) => Err(Cause::Unreadable.at(close.span, "This bracket was never opened.", "Remove it.")),
            None => Ok(formula),
        }
    }

    /// There is at least one member.
    pub fn all(members: impl IntoIterator<Item = Self>) -> Self {
        let mut flat = Vec::new();
        for member in members {
            match member {
                Self::All(inner) => flat.extend(inner),
                other => flat.push(other),
            }
        }
        if flat.len() == 1 { flat.remove(0) } else { Self::All(flat) }
    }

    /// There is at least one member.
    pub fn any(members: impl IntoIterator<Item = Self>) -> Self {
        let mut flat = Vec::new();
        for member in members {
            match member {
                Self::Any(inner) => flat.extend(inner),
                other => flat.push(other),
            }
        }
        if flat.len() == 1 { flat.remove(0) } else { Self::Any(flat) }
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Not(inner) => *inner,
            other => Self::Not(Box::new(other)),
        }
    }

    pub fn holds(&self, part_holds: &impl Fn(&T) -> bool) -> bool {
        match self {
            Self::Part(part) => part_holds(part),
            Self::Not(inner) => !inner.holds(part_holds),
            Self::All(members) => members.iter().all(|member| member.holds(part_holds)),
            Self::Any(members) => members.iter().any(|member| member.holds(part_holds)),
        }
    }

    /// In the order typed.
    pub fn parts(&self) -> Vec<&T> {
        self.wanted_parts().into_iter().map(|(part, _)| part).collect()
    }

    /// Each part, with whether the formula wants it to hold or to fail.
    pub fn wanted_parts(&self) -> Vec<(&T, bool)> {
        match self {
            Self::Part(part) => vec![(part, true)],
            Self::Not(inner) => inner.wanted_parts().into_iter().map(|(part, wanted)| (part, !wanted)).collect(),
            Self::All(members) | Self::Any(members) => members.iter().flat_map(Self::wanted_parts).collect(),
        }
    }

    pub fn map<U>(&self, change: &impl Fn(&T) -> U) -> Formula<U> {
        match self {
            Self::Part(part) => Formula::Part(change(part)),
            Self::Not(inner) => inner.map(change).negated(),
            Self::All(members) => Formula::All(members.iter().map(|member| member.map(change)).collect()),
            Self::Any(members) => Formula::Any(members.iter().map(|member| member.map(change)).collect()),
        }
    }

    /// The same, with a formula in place of each part, if `by` has one for each.
    pub fn replaced<U>(&self, by: &impl Fn(&T) -> Option<Formula<U>>) -> Option<Formula<U>> {
        let each = |members: &[Self]| members.iter().map(|member| member.replaced(by)).collect::<Option<Vec<_>>>();
        Some(match self {
            Self::Part(part) => by(part)?,
            Self::Not(inner) => inner.replaced(by)?.negated(),
            Self::All(members) => Formula::all(each(members)?),
            Self::Any(members) => Formula::any(each(members)?),
        })
    }

    /// With each part as `write` has it. Brackets show how it binds, even where it would bind so without them.
    pub fn written(&self, write: &impl Fn(&T) -> String) -> String {
        let member = |member: &Self| match member {
            Self::All(_) | Self::Any(_) => format!("({})", member.written(write)),
            _ => member.written(write),
        };
        match self {
            Self::Part(part) => write(part),
            Self::Not(inner) => format!("not {}", member(inner)),
            Self::All(members) => members.iter().map(member).collect::<Vec<_>>().join(" and "),
            Self::Any(members) => members.iter().map(member).collect::<Vec<_>>().join(" or "),
        }
    }

    /// What follows a percentage, for a `verb` such as "roll " or none: "to roll a pair", "not to win".
    pub fn worded(&self, verb: &str, write: &impl Fn(&T) -> String) -> String {
        let (opening, rest) = match self {
            Self::Not(inner) => ("not to", &**inner),
            other => ("to", other),
        };
        format!("{opening} {verb}{}", rest.written(write))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Joint {
    Comma,
    And,
    Or,
}

struct Parser<'a, T> {
    tokens: &'a [Token],
    at: usize,
    read_parts: ReadParts<'a, T>,
}

impl<T> Parser<'_, T> {
    /// The ends of a preset count as brackets.
    fn is_at_bracket(&self, bracket: &str) -> bool {
        self.tokens.get(self.at).is_some_and(|token| token.text == bracket)
    }

    fn is_at_end(&self) -> bool {
        self.at == self.tokens.len() || self.is_at_bracket(")")
    }

    /// Whether one of `words` stands here, and is no part of a name such as `not-hit`.
    fn is_at_word(&self, words: &[&str]) -> bool {
        let is_hyphen = |at: usize| self.tokens.get(at).is_some_and(|token| token.is("-") && token.glued);
        let Some(token) = self.tokens.get(self.at) else { return false };
        token.is_any(words) && !is_hyphen(self.at + 1) && !(token.glued && self.at > 0 && is_hyphen(self.at - 1))
    }

    fn joint_here(&self) -> Option<Joint> {
        let is_in_comparison = || {
            self.tokens.get(self.at + 1).is_some_and(|next| next.is_any(&["more", "less", "fewer", "better"]))
                && !self.tokens.get(self.at + 2).is_some_and(|next| next.is("than"))
        };
        match self.tokens.get(self.at)? {
            token if token.is(",") => Some(Joint::Comma),
            token if token.is("|") => Some(Joint::Or),
            _ if self.is_at_word(&["and"]) => Some(Joint::And),
            _ if self.is_at_word(&["or"]) && !is_in_comparison() => Some(Joint::Or),
            _ => None,
        }
    }

    /// Takes any commas, and one word among them.
    fn joint(&mut self) -> Option<Joint> {
        let mut found = None;
        while let Some(joint) = self.joint_here() {
            match (found, joint) {
                (None | Some(Joint::Comma), _) => found = Some(joint),
                (_, Joint::Comma) => {}
                _ => break,
            }
            self.at += 1;
        }
        found
    }

    fn formula(&mut self, depth: usize) -> Result<Formula<T>, Refusal> {
        while matches!(self.joint_here(), Some(Joint::Comma | Joint::And)) {
            self.at += 1;
        }
        let start = self.at;
        let (mut factors, mut joints) = (vec![self.factor(depth)?], Vec::new());
        loop {
            let joint = self.joint().unwrap_or(Joint::And);
            if joint != Joint::Or && self.is_at_end() {
                break;
            }
            joints.push(joint);
            factors.push(self.factor(depth)?);
        }
        let has = |joint: Joint| joints.contains(&joint);
        if !has(Joint::Or) {
            return Ok(Formula::all(factors));
        }
        if has(Joint::Comma) && (has(Joint::And) || joints.last() != Some(&Joint::Or)) {
            let span = self.tokens[start].span.to(self.tokens[self.at - 1].span);
            let fix = "Write `and` or `or` in its place.";
            return Err(Cause::Ambiguous.at(span, "Beside `or`, a comma could mean two things.", fix));
        }
        let mut alternatives: Vec<Vec<Formula<T>>> = Vec::new();
        for (joint, factor) in [Joint::Or].into_iter().chain(joints).zip(factors) {
            match alternatives.last_mut() {
                Some(last) if joint == Joint::And => last.push(factor),
                _ => alternatives.push(vec![factor]),
            }
        }
        Ok(Formula::any(alternatives.into_iter().map(Formula::all)))
    }

    fn factor(&mut self, depth: usize) -> Result<Formula<T>, Refusal> {
        let span = self.tokens.get(self.at).map_or(Span::default(), |token| token.span);
        if depth > MAX_DEPTH {
            return Err(Cause::PastLimit.at(span, format!("A goal goes at most {MAX_DEPTH} deep."), "Simplify it."));
        }
        if self.is_at_word(&["not"]) {
            self.at += 1;
            return Ok(self.factor(depth + 1)?.negated());
        }
        if self.is_at_bracket("(") {
            self.at += 1;
            let inner = self.formula(depth + 1)?;
            if !self.is_at_bracket(")") {
                return Err(Cause::Unreadable.at(span, "This bracket is never closed.", "Add a `)`."));
            }
            self.at += 1;
            return Ok(inner);
        }
        self.parts()
    }

    fn parts(&mut self) -> Result<Formula<T>, Refusal> {
        let start = self.at;
        while !(self.is_at_end() || self.is_at_bracket("(") || self.is_at_word(&["not"]) || self.joint_here().is_some())
        {
            self.at += 1;
        }
        let beside = &self.tokens[start.saturating_sub(1)..self.tokens.len().min(start + 1)];
        if self.at == start
            && let Some(word) = beside.iter().find(|token| token.is_any(&["or", "|", "not"]))
        {
            let problem = format!("A goal is missing beside {}.", quote(&word.text));
            return Err(Cause::Unreadable.at(word.span, problem, "Add it, or take this word out."));
        }
        Ok(Formula::all((self.read_parts)(&self.tokens[start..self.at])?.into_iter().map(Formula::Part)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::line::lex;

    fn written(text: &str) -> String {
        let formula = Formula::read(&lex(text).unwrap().tokens, &|tokens| Ok(vec![Token::join(tokens)]));
        formula.map_or_else(|refusal| format!("{:?}", refusal.cause), |formula| formula.written(&String::clone))
    }

    #[test]
    fn not_binds_before_and_and_that_before_or() {
        for (typed, bracketed) in [
            ("a or b and c", "a or (b and c)"),
            ("not a and b or c", "(not a and b) or c"),
            ("not (a or b) and (c and d)", "not (a or b) and c and d"),
            ("not not a", "a"),
            ("a, b, or c", "a or b or c"),
            ("a, b and c,", "a and b and c"),
            ("3 or more a or not-b", "3 or more a or not-b"),
            ("a or b, c", "Ambiguous"),
            ("a, b and c or d", "Ambiguous"),
            ("a or", "Unreadable"),
            ("(a or b", "Unreadable"),
            ("a)", "Unreadable"),
        ] {
            assert_eq!(written(typed), bracketed, "{typed}");
        }
    }
}
