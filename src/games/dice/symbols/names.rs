//! The symbols of one line, by the names that the player gave them.
//!
//! A name is letters and inner hyphens alone, so it can be neither markup, a mention nor a formula.

use crate::line::{Cause, Kind, Phrase, Refusal, Span, Token, quote};

const MAX_SYMBOLS: usize = 20;
const MAX_NAME_CHARS: usize = 32;
const BLANK: &str = "blank";
/// Words that give a line its shape, so that a goal could never name them.
const RESERVED: [&str; 8] = ["and", "for", "then", "vs", "versus", "against", "point", "pt"];

/// A place among a line's [`Symbols`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Symbol(pub usize);

struct Name {
    key: String,
    /// The shortest spelling used, which is the singular if that was typed.
    shown: String,
}

/// In the order first typed.
#[derive(Default)]
pub struct Symbols(Vec<Name>);

/// What every spelling of one name has in common.
fn key(tokens: &[Token]) -> String {
    let phrase = Phrase::of(tokens);
    // A phrase takes `zombies` for the plural of `zomby`.
    phrase.as_str().strip_suffix("ie").map_or_else(|| phrase.as_str().to_owned(), |start| format!("{start}y"))
}

/// How many of `tokens` make the name that they open with; 0 if they open with none.
pub fn length(tokens: &[Token]) -> usize {
    let Some((_, rest)) = tokens.split_first().filter(|(first, _)| first.kind == Kind::Word) else { return 0 };
    let joined = |pair: &&[Token]| pair[0].is("-") && pair[0].glued && pair[1].kind == Kind::Word && pair[1].glued;
    1 + 2 * rest.chunks_exact(2).take_while(joined).count()
}

impl Symbols {
    /// The symbol that `tokens` name, which is added if it is new. `span` covers them.
    pub fn enter(&mut self, tokens: &[Token], span: Span) -> Result<Symbol, Refusal> {
        let (key, typed) = (key(tokens), Token::join(tokens));
        if typed.chars().count() > MAX_NAME_CHARS || !typed.chars().all(|c| c.is_alphabetic() || c == '-') {
            let fix = format!("Use up to {MAX_NAME_CHARS} letters, with `-` between words.");
            return Err(Cause::Unreadable.at(span, format!("{} cannot be a symbol's name.", quote(&typed)), fix));
        }
        let mut words = tokens.chunks(1).map(self::key).chain([key.clone()]);
        if let Some(word) = words.find(|word| RESERVED.iter().any(|&taken| Phrase::new(taken).as_str() == word)) {
            let problem = format!("{} already has a meaning in a line.", quote(word));
            return Err(Cause::Ambiguous.at(span, problem, "Give the symbol another name."));
        }
        if let Some(place) = self.0.iter().position(|name| name.key == key) {
            let shown = &mut self.0[place].shown;
            if typed.len() < shown.len() {
                *shown = typed;
            }
            return Ok(Symbol(place));
        }
        if self.0.len() == MAX_SYMBOLS {
            let problem = format!("A line has at most {MAX_SYMBOLS} different symbols.");
            return Err(Cause::PastLimit.at(span, problem, "Write `blank` for those that do not matter."));
        }
        self.0.push(Name { key, shown: typed });
        Ok(Symbol(self.0.len() - 1))
    }

    pub fn find(&self, tokens: &[Token]) -> Option<Symbol> {
        let key = key(tokens);
        self.0.iter().position(|name| name.key == key).map(Symbol)
    }

    pub fn all(&self) -> impl Iterator<Item = Symbol> + use<> {
        (0..self.0.len()).map(Symbol)
    }

    pub fn name(&self, symbol: Symbol) -> &str {
        &self.0[symbol.0].shown
    }

    pub fn is_blank(&self, symbol: Symbol) -> bool {
        self.0[symbol.0].key == BLANK
    }

    /// The first symbol that is not `blank`. If there is none, the refusal points at `span`.
    pub fn default_measure(&self, span: Span) -> Result<Symbol, Refusal> {
        self.all().find(|&symbol| !self.is_blank(symbol)).ok_or_else(|| {
            let fix = "Give a face a symbol, as in `d{hit,blank}`.";
            Cause::Incomplete.at(span, "Every face is blank, so there is nothing to count.", fix)
        })
    }
}
