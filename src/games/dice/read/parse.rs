//! Reads dice notation.
//!
//! ```text
//! side    = sum [relation integer]
//! sum     = product {("+" | "-") product}
//! product = signed {("*" | "x" | "/") signed}
//! signed  = {"+" | "-"} operand
//! operand = [atom] die {modifier} | atom
//! atom    = number | "(" sum ")" | ("max" | "min") "(" sum {"," sum} ")"
//!         | ("ceil" | "floor" | "round") "(" sum ")" | "{" sum {"," sum} "}" selection
//! die     = "d" (number | "(" sum ")" | "%" | "F" | "{" integer {"," integer} "}")
//! ```

use super::check;
use crate::engine::sums::{DiceTerm, DieShape, Expr, Factor, Selection, Sign, TermModifier};
use crate::engine::sums::{MAX_DICE, MAX_FACE};
use crate::games::dice::words::MAX_DEPTH;
use crate::games::dice::words::{self, Function, Suffix};
use crate::line::{Cause, Comparison, Kind, Refusal, Relation, Span, Token, nearest, quote};

const MAX_MODIFIERS: usize = 12;
/// Each explosion can multiply a pool by ten.
const MAX_EXPLOSIONS: usize = 2;

/// Reads one side of a line, which stands at `whole`. A comparison at its end is added to `goals`.
pub fn side(tokens: &[Token], whole: Span, goals: &mut Vec<Comparison>) -> Result<Expr, Refusal> {
    let tokens = words::split_runs(unwrapped(tokens));
    let mut parser = Parser { tokens: &tokens, at: 0, depth: 0, whole };
    let expr = parser.sum()?;
    let start = parser.at;
    if let Some(relation) = parser.relation() {
        let fix = "Compare with a number, as in `d20+5>=15`, or with another roll, as in `d20 vs d20 for win`.";
        let number = parser.integer().filter(|_| parser.peek().is_none());
        let number = number
            .ok_or_else(|| Cause::Unreadable.at(parser.since(start), "A comparison ends with one number.", fix))?;
        let goal = Comparison::new(relation, number);
        check::goal_is_about_the_total(&expr, goal, parser.since(start))?;
        goals.push(goal);
    }
    match parser.peek() {
        Some(_) => Err(parser.unexpected("Join rolls with `+`, or set them side by side with `compare`.")),
        None => Ok(expr),
    }
}

/// Reads a sum that no comparison may end.
pub fn sum(tokens: &[Token], whole: Span) -> Result<Expr, Refusal> {
    let mut goals = Vec::new();
    let expr = side(tokens, whole, &mut goals)?;
    if !goals.is_empty() {
        return Err(Cause::Unreadable.at(whole, "A comparison cannot stand here.", "Put the goal last, after `for`."));
    }
    Ok(expr)
}

/// `tokens` without the ends of any preset that spans them all.
pub fn unwrapped(mut tokens: &[Token]) -> &[Token] {
    while let [first, inner @ .., _] = tokens {
        let mut depth = 0;
        let stays_open = |token: &Token| {
            depth += i32::from(token.kind == Kind::Enter) - i32::from(token.kind == Kind::Leave);
            depth >= 0
        };
        if first.kind != Kind::Enter || !inner.iter().all(stays_open) {
            break;
        }
        tokens = inner;
    }
    tokens
}

struct Parser<'a> {
    tokens: &'a [Token],
    at: usize,
    depth: usize,
    whole: Span,
}

impl<'a> Parser<'a> {
    fn peek(&self) -> Option<&'a Token> {
        self.tokens.get(self.at)
    }

    fn take(&mut self, text: &str) -> bool {
        let found = self.peek().is_some_and(|token| token.is(text));
        self.at += usize::from(found);
        found
    }

    fn number(&mut self) -> Option<i64> {
        self.peek()?.number().inspect(|_| self.at += 1)
    }

    fn integer(&mut self) -> Option<i64> {
        let sign = self.sign().unwrap_or(Sign::Plus);
        self.number().map(|number| sign.of(number))
    }

    fn sign(&mut self) -> Option<Sign> {
        self.take("+").then_some(Sign::Plus).or_else(|| self.take("-").then_some(Sign::Minus))
    }

    fn relation(&mut self) -> Option<Relation> {
        Relation::of(self.peek()?).inspect(|_| self.at += 1)
    }

    /// From the token at `start` to the last one taken.
    fn since(&self, start: usize) -> Span {
        let spans = self.tokens[start..self.at].iter().map(|token| token.span);
        spans.reduce(Span::to).unwrap_or(self.whole)
    }

    /// Whether a function stands at `at`. With a number straight after it, `min` is a pool's modifier.
    fn is_call(&self, at: usize) -> bool {
        words::function(&self.tokens[at]).is_some() && !self.is_tight_number(at + 1)
    }

    fn is_tight_number(&self, at: usize) -> bool {
        self.tokens.get(at).is_some_and(|token| token.glued && (token.number().is_some() || token.is("-")))
    }

    fn starts_operand(&self, at: usize) -> bool {
        let opens = |token: &Token| ["(", "{", "d", "df"].iter().any(|text| token.is(text)) || self.is_call(at);
        self.tokens.get(at).is_some_and(|token| matches!(token.kind, Kind::Number(_) | Kind::Enter) || opens(token))
    }

    /// Whether `4+` stands here with nothing to add to the 4.
    fn at_threshold(&self) -> bool {
        self.peek().is_some_and(|token| token.number().is_some())
            && self.tokens.get(self.at + 1).is_some_and(|plus| plus.is("+"))
            && !self.starts_operand(self.at + 2)
    }

    fn unexpected(&self, fix: &str) -> Refusal {
        let Some(token) = self.peek() else {
            let last = self.tokens.last().map_or(self.whole, |token| token.span);
            return Cause::Unreadable.at(last, "Something is missing after this.", fix);
        };
        if token.kind == Kind::Word && !words::known_words().any(|word| word == token.text) {
            let fix = match nearest(&token.text, words::known_words().chain(["for", "then"])) {
                Some(near) => format!("Did you mean {}?", quote(near)),
                None => "Plain dice look like `2d6+3`, and a game's line starts with its name. A label goes after `#`."
                    .to_owned(),
            };
            return Cause::Unreadable.at(token.span, format!("I do not know {}.", quote(&token.text)), fix);
        }
        let fix = match token.number() {
            Some(number) if self.at > 0 => {
                format!("For the chance of a total, write `for {number}+`; to add it, `+{number}`.")
            }
            _ => fix.to_owned(),
        };
        Cause::Unreadable.at(token.span, format!("I cannot read {} here.", quote(&token.text)), fix)
    }

    fn sum(&mut self) -> Result<Expr, Refusal> {
        let first = self.product()?;
        let Some(sign) = self.sign() else { return Ok(first) };
        let mut terms = vec![(Sign::Plus, first), (sign, self.product()?)];
        while let Some(sign) = self.sign() {
            terms.push((sign, self.product()?));
        }
        Ok(Expr::Sum(terms))
    }

    fn product(&mut self) -> Result<Expr, Refusal> {
        let (first, mut factors) = (self.signed()?, Vec::new());
        loop {
            // In `d10x + 6` the `x` is another bot's explosion, and multiplies nothing.
            if let [x, sign, ..] = &self.tokens[self.at..]
                && x.is("x")
                && (sign.is("+") || (sign.is("-") && x.glued && !sign.glued))
            {
                return Err(self.unexpected("To explode a die, write `!`; to multiply, `*`."));
            }
            let divides = self.take("/");
            if !(divides || self.take("*") || self.take("x")) {
                return Ok(if factors.is_empty() { first } else { Expr::Product(Box::new(first), factors) });
            }
            let (start, by) = (self.at, self.signed()?);
            let span = self.since(start);
            factors.push(Factor { divides, by, span });
        }
    }

    fn signed(&mut self) -> Result<Expr, Refusal> {
        let sign = std::iter::from_fn(|| self.sign()).fold(Sign::Plus, Sign::times);
        let operand = self.operand()?;
        Ok(if sign == Sign::Plus { operand } else { Expr::Sum(vec![(sign, operand)]) })
    }

    fn operand(&mut self) -> Result<Expr, Refusal> {
        let start = self.at;
        let at_die = |parser: &Self| parser.peek().is_some_and(|token| token.is("d") || token.is("df"));
        let count = if at_die(self) { Expr::Number(1) } else { self.atom()? };
        let mut pool = match count {
            count if at_die(self) => Box::new(DiceTerm::new(count, self.die()?, self.whole)),
            Expr::Number(copies) if self.peek().is_some_and(|token| token.kind == Kind::Enter) => {
                self.copies(copies, start)?
            }
            Expr::Dice(pool) => pool,
            other => return Ok(other),
        };
        while self.modifier(&mut pool)? {}
        pool.span = self.since(start);
        let explosions = pool.modifiers.iter().filter(|modifier| matches!(modifier, TermModifier::Explode { .. }));
        if pool.modifiers.len().max(pool.successes.len()) > MAX_MODIFIERS || explosions.count() > MAX_EXPLOSIONS {
            let problem =
                format!("A pool takes at most {MAX_MODIFIERS} modifiers, {MAX_EXPLOSIONS} of them explosions.");
            return Err(Cause::PastLimit.at(pool.span, problem, "Leave some out."));
        }
        Ok(Expr::Dice(pool))
    }

    /// `2$red`: twice as many of a preset's dice.
    fn copies(&mut self, copies: i64, start: usize) -> Result<Box<DiceTerm>, Refusal> {
        if let Expr::Dice(mut pool) = self.atom()?
            && let (Expr::Number(count), false) = (&pool.count, pool.selects())
        {
            pool.count = Expr::Number(count.saturating_mul(copies));
            return Ok(pool);
        }
        let fix =
            format!("Write `{copies}x` before it to roll it {copies} times, or `{copies}*` to multiply one roll.");
        Err(Cause::Ambiguous.at(
            self.since(start),
            "This preset is more than plain dice, so a count could mean two things.",
            fix,
        ))
    }

    fn atom(&mut self) -> Result<Expr, Refusal> {
        if let Some(number) = self.number() {
            return Ok(Expr::Number(number));
        }
        if let Some(brace) = self.peek().filter(|token| token.is("{")) {
            return self.group(brace);
        }
        let function = self.peek().and_then(words::function).inspect(|_| self.at += 1);
        let opening = self.peek().filter(|token| token.is("(") || token.kind == Kind::Enter);
        let opening =
            opening.ok_or_else(|| self.unexpected("Write dice or a number here, as in `2d6+3` or `max(d6,d8)`."))?;
        let mut values = self.bracketed(opening, matches!(function, Some(Function::Extreme(_))))?;
        match self.peek() {
            Some(token) if token.text == ")" && (token.kind == Kind::Leave) == (opening.kind == Kind::Enter) => {
                self.at += 1
            }
            Some(_) => return Err(self.unexpected("Close the bracket first; a goal goes at the end, after `for`.")),
            None => return Err(Cause::Unreadable.at(opening.span, "This bracket is never closed.", "Add a `)`.")),
        }
        Ok(match function {
            Some(Function::Extreme(end)) => Expr::Extreme(end, values),
            Some(Function::Rounded(rounding)) => Expr::Rounded(rounding, Box::new(values.remove(0))),
            None => values.remove(0),
        })
    }

    /// Takes the `opening` bracket, and the sum or the list of sums after it.
    fn bracketed(&mut self, opening: &Token, is_list: bool) -> Result<Vec<Expr>, Refusal> {
        self.at += 1;
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(Cause::PastLimit.at(
                opening.span,
                format!("Brackets go at most {MAX_DEPTH} deep."),
                "Take some out.",
            ));
        }
        let mut values = vec![self.sum()?];
        while is_list && self.take(",") {
            values.push(self.sum()?);
        }
        self.depth -= 1;
        Ok(values)
    }

    /// `{d8,d10}kh1`.
    fn group(&mut self, brace: &Token) -> Result<Expr, Refusal> {
        let (start, members) = (self.at, self.bracketed(brace, true)?);
        if !self.take("}") {
            return Err(self.unexpected("End the group with `}`, as in `{d8,d10}kh1`."));
        }
        let Some((Suffix::Select { keeps, end }, after)) = words::keyword_at(self.tokens, self.at) else {
            let fix = "Write it like `{d8,d10}kh1`. To add rolls, put `+` between them.";
            return Err(Cause::Unreadable.at(self.since(start), "A group in braces needs a keep or a drop.", fix));
        };
        self.at = after;
        let selection = Selection { keeps, end, count: self.how_many() };
        if !(1..members.len()).contains(&selection.narrow(0..members.len() as u32).len()) {
            let fix = "A group is ranked by each roll's total, so list more rolls than it keeps, with commas between.";
            return Err(Cause::Impossible.at(self.since(start), "This keeps all of the group, or none.", fix));
        }
        Ok(Expr::Group(members, selection))
    }

    /// The number after a keep or a drop.
    fn how_many(&mut self) -> u32 {
        self.number().unwrap_or(1).min(i64::from(MAX_DICE) * 100) as u32
    }

    fn die(&mut self) -> Result<DieShape, Refusal> {
        if self.take("df") || (self.take("d") && self.take("f")) {
            return Ok(DieShape::Fudge);
        }
        if self.take("%") {
            return Ok(DieShape::Sides(Expr::Number(100)));
        }
        if !self.take("{") {
            return match self.starts_operand(self.at) {
                true => self.atom().map(DieShape::Sides),
                false => Err(self.unexpected("Say how many sides the die has, as in `d6`.")),
            };
        }
        let mut faces = Vec::new();
        while faces.is_empty() || self.take(",") {
            let start = self.at;
            let face = self
                .integer()
                .ok_or_else(|| self.unexpected("List the faces, as in `d{0,0,1,2}` or `d{hit,hit,blank}`."))?;
            if face.abs() > MAX_FACE {
                return Err(Cause::PastLimit.at(
                    self.since(start),
                    "This face is too large.",
                    format!("Faces go up to {MAX_FACE}."),
                ));
            }
            faces.push(face);
        }
        if self.take("}") {
            Ok(DieShape::Listed(faces))
        } else {
            Err(self.unexpected("End the list of faces with `}`."))
        }
    }

    /// Reads one modifier into `pool`, if one stands here.
    fn modifier(&mut self, pool: &mut DiceTerm) -> Result<bool, Refusal> {
        let start = self.at;
        // After a comma, `d8` is a die and not "drop 8".
        let after_comma = self.take(",") && self.peek().is_some_and(|token| !token.is("d"));
        self.at = start + usize::from(after_comma);
        let keyword = match words::keyword_at(self.tokens, self.at) {
            Some((Suffix::Limit(_), end)) if !self.is_tight_number(end) => {
                self.at = start;
                return Ok(false);
            }
            Some((keyword, end)) => {
                self.at = end;
                keyword
            }
            None if self.at_threshold() => Suffix::Success(Relation::AtLeast),
            None => {
                self.at = start;
                return Ok(false);
            }
        };
        let bare_threshold = self.at == start + usize::from(after_comma);
        // In `3d6! 4+` and `4d6kh 4+` the threshold is a word of its own.
        let argument_follows = !self.at_threshold() || self.peek().is_some_and(|token| token.glued);
        match keyword {
            Suffix::Select { keeps, end } => {
                let count = if argument_follows { self.how_many() } else { 1 };
                pool.modifiers.push(TermModifier::Select(Selection { keeps, end, count }));
            }
            Suffix::Limit(end) => {
                let limit = self.integer().filter(|limit| limit.abs() <= MAX_FACE).ok_or_else(|| {
                    let fix = format!("Give it a number up to {MAX_FACE}, as in `4d6min3`.");
                    Cause::Unreadable.at(self.since(start), "This is no limit for a die.", fix)
                })?;
                pool.modifiers.push(TermModifier::Limit(end, limit));
            }
            Suffix::Explode { compound, most, bare } => {
                let written = |token: &Token| Relation::of(token).is_some() || token.number().is_some();
                let has_test = argument_follows && self.peek().is_some_and(written);
                let when = has_test.then(|| self.test(bare, start)).transpose()?;
                pool.modifiers.push(TermModifier::Explode { when, compound, most });
            }
            Suffix::Reroll { repeatedly } => {
                let when = self.test(Relation::Exactly, start)?;
                pool.modifiers.push(TermModifier::Reroll { when, repeatedly, place: pool.modifiers.len() });
            }
            Suffix::Success(relation) => {
                let test = self.test(relation, start)?;
                if bare_threshold {
                    check::threshold_is_about_each_die(pool, test, self.since(start))?;
                }
                // In `10d6 4+ 5+`, the second number may be a goal or a further roll.
                if (bare_threshold && pool.counts()) || pool.successes.contains(&test) {
                    return Err(self.counted_already(start));
                }
                pool.successes.push(test);
                pool.successes.extend(std::iter::from_fn(|| self.further_face(test)));
            }
            Suffix::Failure => {
                let test = self.test(Relation::AtMost, start)?;
                if pool.failure.replace(test).is_some() {
                    return Err(self.counted_already(start));
                }
            }
        }
        Ok(true)
    }

    /// The `and 6s` of `count 5s and 6s`.
    fn further_face(&mut self, first: Comparison) -> Option<Comparison> {
        let [joiner, face, plural, ..] = &self.tokens[self.at..] else { return None };
        let is_listed = ["and", "or", ","].iter().any(|word| joiner.is(word)) && plural.is("s");
        let face = face.number().filter(|_| is_listed && first.relation == Relation::Exactly)?;
        self.at += 3;
        Some(Comparison::new(Relation::Exactly, face))
    }

    fn counted_already(&self, start: usize) -> Refusal {
        let fix = "A goal goes after `for`. For a higher face that counts twice, write it like `10d10t7t10`.";
        Cause::Unreadable.at(self.since(start), "These dice are already counted.", fix)
    }

    /// The test after the keyword at `start`. A bare number has the relation `bare`.
    fn test(&mut self, bare: Relation, start: usize) -> Result<Comparison, Refusal> {
        let keyword = &self.tokens[start..self.at];
        let relation = self.relation();
        let threshold = relation.is_none() && self.at_threshold();
        let number = self.integer().ok_or_else(|| {
            let keyword = Token::join(keyword);
            let fix = format!(
                "Say which faces, as in {} or {}.",
                quote(format!("{keyword}1")),
                quote(format!("{keyword}>=4"))
            );
            Cause::Unreadable.at(self.since(start), format!("{} needs a number.", quote(&keyword)), fix)
        })?;
        self.take(if threshold { "+" } else { "s" });
        Ok(Comparison::new(relation.unwrap_or(if threshold { Relation::AtLeast } else { bare }), number))
    }
}
