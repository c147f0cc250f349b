//! From text to a [`Query`].
//!
//! A line is lexed once (`input.rs`). Its words, idioms, presets, units, filler and slips are the steps of a lattice
//! (`lattice/`), and each cheap path through that is arranged as a query (`arrange.rs`). The manual's own words are tried
//! first, and wider latitudes only if they fail. `judge.rs` asks the game which of the queries are sound, and picks the
//! likeliest. If there is none, `problems.rs` says why.

mod arrange;
mod candidate;
mod head;
mod input;
mod judge;
mod lattice;
mod library;
mod problems;
mod refused;
mod side_roll;
#[cfg(test)]
mod tests;

pub use self::head::game_named_by;
use self::input::Input;
use self::judge::{Judge, Need};
pub use self::lattice::{Sign, has_sign, units_named};
pub use self::library::{Library, presets_named_in};
pub use self::refused::{Fix, RefusedLine};
use crate::engine::Listing;
use crate::exact::Budget;
use crate::games::game_of;
use crate::line::{Cause, Part, Refusal, one_line};
use crate::muster::can_be_typed;
use crate::query::Query;

/// What a line was taken to mean.
#[derive(Debug, Clone)]
pub struct Reading {
    /// The text that its spans point into.
    pub typed: String,
    pub query: Query,
    /// What was assumed.
    pub notes: Vec<String>,
    /// What else it may have meant.
    pub alternatives: Vec<Fix>,
    /// Why it is no whole question, if it is not.
    pub lack: Option<Refusal>,
    /// If every word is the manual's: the text, with its game and edition written out.
    pub exact: Option<String>,
    /// Whether `typed` alone is the question.
    is_as_typed: bool,
}

impl Reading {
    /// For a query that nobody typed.
    pub fn of(query: Query) -> Self {
        Self {
            typed: String::new(),
            query,
            notes: Vec::new(),
            alternatives: Vec::new(),
            lack: None,
            exact: None,
            is_as_typed: false,
        }
    }

    pub fn game(&self) -> &'static Listing {
        game_of(self.query.dialect)
    }

    /// A line that means the same, with its presets, units and ranges.
    pub fn line(&self) -> String {
        self.exact.clone().unwrap_or_else(|| self.query.to_string())
    }

    /// A line that asks it again, in the player's own words where those are all of it.
    pub fn as_asked(&self) -> String {
        Some(one_line(&self.typed))
            .filter(|typed| self.is_as_typed && can_be_typed(typed))
            .unwrap_or_else(|| self.query.to_string())
    }

    /// The same reading of a changed query.
    pub fn edited(&self, query: Query) -> Self {
        Self { query, exact: None, lack: None, is_as_typed: false, ..self.clone() }
    }

    pub fn refuse(&self, refusal: Refusal) -> RefusedLine {
        RefusedLine::of(&self.typed, refusal)
    }
}

/// Reads lines against what one request can see.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub library: &'a Library,
    pub budget: &'a Budget,
}

impl Reader<'_> {
    fn judge(self, input: Input, need: Need) -> Result<Reading, RefusedLine> {
        Judge { reader: self, need }.reading(input)
    }

    /// A whole question, as a player typed it.
    pub fn line(self, typed: &str) -> Result<Reading, RefusedLine> {
        self.judge(Input::of(typed, self.library)?, Need::Whole)
    }

    /// An attack and its target, which were typed apart. The attack's label is kept, and the target's is not.
    pub fn against(self, attack: &str, target: &str) -> Result<Reading, RefusedLine> {
        self.judge(Input::against(attack, target, self.library)?, Need::Whole)
    }

    /// What need only be part of a question: a preset, or a line that is still being typed. It is taken for half a
    /// question only if its words are the manual's, or if it can be no whole one.
    pub fn fragment(self, typed: &str) -> Result<Reading, RefusedLine> {
        let input = Input::of(typed, self.library)?;
        if let Some(exact) =
            (Judge { reader: self, need: Need::Half }).exact(&input).ok().filter(|it| !input.lends_to(it))
        {
            return Ok(exact);
        }
        let as_whole = match self.judge(input.clone(), Need::Whole) {
            Err(refused) if refused.refusal.cause != Cause::Ambiguous => refused,
            read => return read,
        };
        match self.judge(input, Need::Half) {
            // Filler alone would be half a line of any game.
            Ok(half) if !half.query.is_empty() => Ok(half),
            Err(as_half) if as_whole.fixes.is_empty() && !as_half.fixes.is_empty() => Err(as_half),
            _ => Err(as_whole),
        }
    }

    /// The attacks or the target of a line, typed alone. The `game` and edition are those of the other side, if known.
    pub fn side(
        self,
        typed: &str,
        part: Part,
        game: Option<(&'static Listing, usize)>,
    ) -> Result<Reading, RefusedLine> {
        self.judge(Input::side(typed, part, game, self.library)?, Need::Half)
    }

    /// `query` as a line to offer, if it is a whole question.
    pub fn offer(self, query: &Query) -> Option<Fix> {
        Judge { reader: self, need: Need::Whole }.fix(query).ok()
    }

    /// What `query` still lacks, if anything, once it has the words of `example`. That may open with `vs` or `for`.
    pub fn lack_with(self, query: &Query, example: &str) -> Option<Option<Refusal>> {
        match (Judge { reader: self, need: Need::Whole }).fix(&problems::with_example(query, example, None)?) {
            Ok(_) => Some(None),
            Err(refusal) => (refusal.cause == Cause::Incomplete).then_some(Some(refusal)),
        }
    }

    /// A line or part of one in the manual's language, as presets and rolls are stored. It may be of any length.
    pub fn exact(self, stored: &str) -> Result<Reading, Refusal> {
        let input = Input::stored(stored, self.library).map_err(|refused| *refused.refusal)?;
        Judge { reader: self, need: Need::Half }.exact(&input)
    }
}

/// How `line` reads with no preset and no list in sight, if nothing that is stored could change that.
pub fn standing_alone(line: &str) -> Option<Reading> {
    let reader = Reader { library: &Library::default(), budget: &Budget::request() };
    let input = Input::of(line, reader.library).ok()?;
    Judge { reader, need: Need::Half }
        .exact(&input)
        .ok()
        .filter(|exact| input.open_names(&exact.query).next().is_none())
}
