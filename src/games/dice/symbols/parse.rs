//! Reads a pool of symbol dice. A preset's ends bind as brackets do.
//!
//! ```text
//! pool = term {["+" | "," | "and"] term}
//! term = [number] ("d" "{" side {"," side} "}" | "(" pool ")")
//! side = part {("+" | "and") part}
//! part = [number ["x"]] name
//! ```

use super::names::{self, Symbols};
use super::pool::{SymbolDice, SymbolFace};
use crate::engine::sums::MAX_DICE;
use crate::games::dice::words::MAX_DEPTH;
use crate::line::{Cause, Kind, Refusal, Span, Token, quote};
use crate::query::Section;

/// How many of one symbol a face may show.
const MAX_AMOUNT: i64 = 1_000;
const MIXING: &str = "Symbol dice can only be mixed with each other, as in `2d{hit,blank} + d{2 hit,crit}`.";

pub fn pool(section: &Section, symbols: &mut Symbols) -> Result<Vec<SymbolDice>, Refusal> {
    let tokens = section.notation();
    let mut parser = Parser { rest: &tokens, last: section.span, symbols };
    let pool = parser.pool(0)?;
    if parser.rest.is_empty() { Ok(pool) } else { Err(parser.unexpected(MIXING)) }
}

pub fn too_many(span: Span) -> Refusal {
    Cause::PastLimit.at(span, "That is too many dice.", format!("Roll at most {MAX_DICE} symbol dice in a line."))
}

struct Parser<'a> {
    rest: &'a [Token],
    /// The place of the last token taken.
    last: Span,
    symbols: &'a mut Symbols,
}

impl<'a> Parser<'a> {
    fn take_if(&mut self, test: impl Fn(&Token) -> bool) -> Option<&'a Token> {
        let (token, rest) = self.rest.split_first().filter(|(token, _)| test(token))?;
        (self.rest, self.last) = (rest, token.span);
        Some(token)
    }

    fn take(&mut self, texts: &[&str]) -> bool {
        self.take_if(|token| texts.iter().any(|text| token.is(text))).is_some()
    }

    fn number(&mut self) -> Option<i64> {
        self.take_if(|token| token.number().is_some())?.number()
    }

    /// The place of the next token, or else of the last.
    fn here(&self) -> Span {
        self.rest.first().map_or(self.last, |token| token.span)
    }

    fn unexpected(&self, fix: &str) -> Refusal {
        let problem = match self.rest.first().filter(|token| token.kind != Kind::Leave) {
            Some(token) => format!("I cannot read {} here.", quote(&token.text)),
            None => "Something is missing after this.".to_owned(),
        };
        Cause::Unreadable.at(self.here(), problem, fix)
    }

    fn pool(&mut self, depth: usize) -> Result<Vec<SymbolDice>, Refusal> {
        let mut pool = self.term(depth)?;
        while self.rest.first().is_some_and(|token| token.text != ")") {
            if matches!(self.rest, [count, plus, ..] if count.number().is_some() && plus.is("+")) {
                return Err(self.unexpected("A goal goes after `for`, as in `for 2+ hit`."));
            }
            self.take(&["+", ",", "and"]);
            pool.extend(self.term(depth)?);
        }
        Ok(pool)
    }

    fn term(&mut self, depth: usize) -> Result<Vec<SymbolDice>, Refusal> {
        let start = self.here();
        let copies = self.number();
        let mut pool = if let Some(opening) = self.take_if(|token| token.text == "(") {
            self.bracketed(opening, depth + 1)?
        } else if self.take(&["d"]) {
            vec![SymbolDice { count: 1, sides: self.sides(start)? }]
        } else if copies.is_some() {
            let fix = "Write it straight before dice, as in `2d{hit,blank}` or `2$red`. Two sure hits are `d{2 hit}`.";
            return Err(Cause::Unreadable.at(start, "Among symbol dice, a number counts dice.", fix));
        } else {
            return Err(self.unexpected(MIXING));
        };
        for dice in &mut pool {
            let count = u32::try_from(copies.unwrap_or(1) * i64::from(dice.count)).ok();
            dice.count = count.filter(|&count| count <= MAX_DICE).ok_or_else(|| too_many(start.to(self.last)))?;
        }
        Ok(pool)
    }

    fn bracketed(&mut self, opening: &Token, depth: usize) -> Result<Vec<SymbolDice>, Refusal> {
        if depth > MAX_DEPTH {
            return Err(Cause::PastLimit.at(
                opening.span,
                format!("Brackets go at most {MAX_DEPTH} deep."),
                "Take some out.",
            ));
        }
        let pool = self.pool(depth)?;
        let closing = self.take_if(|token| (token.kind == Kind::Leave) == (opening.kind == Kind::Enter));
        closing
            .map(|_| pool)
            .ok_or_else(|| Cause::Unreadable.at(opening.span, "This bracket is never closed.", "Add a `)`."))
    }

    /// The list after the `d` of the term that opens at `start`.
    fn sides(&mut self, start: Span) -> Result<Vec<SymbolFace>, Refusal> {
        if !self.take(&["{"]) {
            let problem = "A numbered die cannot be mixed with symbol dice.";
            let fix = "List what its faces show, as in `d{blank,blank,hit,2 hit}`.";
            return Err(Cause::Unreadable.at(start.to(self.here()), problem, fix));
        }
        let mut sides = vec![self.side()?];
        while self.take(&[","]) {
            sides.push(self.side()?);
        }
        if self.take(&["}"]) {
            return Ok(sides);
        }
        Err(self.unexpected("Write faces such as `hit`, `2 hit` or `hit+crit`, split them with `,` and end with `}`."))
    }

    fn side(&mut self) -> Result<SymbolFace, Refusal> {
        let mut side = SymbolFace::default();
        while side.0.is_empty() || self.take(&["+", "and"]) {
            let start = self.here();
            let amount = self.number();
            if amount.is_some() && self.rest.get(1).is_some_and(|name| name.kind == Kind::Word && !name.is("and")) {
                self.take(&["x"]);
            }
            let (name, span) = self.name(amount)?;
            let symbol = self.symbols.enter(name, span)?;
            let added = amount.unwrap_or(1);
            let total = added + i64::from(side.amount(symbol));
            if added == 0 || total > MAX_AMOUNT {
                let fix = format!("A face shows 1 to {MAX_AMOUNT} of a symbol, and an empty one is `blank`.");
                return Err(Cause::PastLimit.at(start.to(span), "This amount is out of range.", fix));
            }
            match side.0.iter_mut().find(|(shown, _)| *shown == symbol) {
                Some((_, amount)) => *amount = total as u32,
                None => side.0.push((symbol, total as u32)),
            }
        }
        Ok(side)
    }

    /// A symbol's name and its place. `amount` is the number before it.
    fn name(&mut self, amount: Option<i64>) -> Result<(&'a [Token], Span), Refusal> {
        let (name, rest) = self.rest.split_at(names::length(self.rest));
        let (Some(first), Some(last)) = (name.first(), name.last()) else {
            let Some(amount) = amount else {
                return Err(self.unexpected("Name the face, as in `d{hit,2 hit,hit+crit,blank}`."));
            };
            let fix = format!("Say what it counts, as in `{} hit`. An empty face is `blank`.", amount.max(1));
            return Err(Cause::Unreadable.at(self.last, "Among symbol dice, a face cannot be a bare number.", fix));
        };
        (self.rest, self.last) = (rest, last.span);
        if let Some(next) = rest.first().filter(|next| next.kind == Kind::Word && !next.is("and")) {
            let [face, one_name] = ["+", "-"].map(|joint| quote([&Token::join(name), joint, &next.text].concat()));
            let fix = format!("Write {face} for two symbols on a face, {one_name} for one name, or `,` between faces.");
            return Err(Cause::Ambiguous.at(first.span.to(next.span), "This could be one symbol or two.", fix));
        }
        Ok((name, first.span.to(last.span)))
    }
}
