//! From text to a [`Query`].
//!
//! A line is lexed once (`input.rs`). Its words, idioms, presets, units, filler and slips are the steps of a lattice
//! (`lattice/`), and each cheap path through that is arranged as a query (`arrange.rs`). The manual's own words are tried
//! first, and wider latitudes only if they fail (`decide.rs`), in each game that could have the line (`which_game.rs`).
//! `judge.rs` asks the game which of the queries are sound, and `weigh.rs` picks the likeliest. If there is none,
//! `problems.rs` says why.

mod arrange;
mod asked;
mod candidate;
mod decide;
mod head;
mod input;
mod judge;
mod lattice;
mod library;
mod narration;
mod plausible;
mod problems;
mod reading;
mod refused;
mod restated;
mod side_roll;
mod slips;
mod stock;
mod team;
#[cfg(test)]
mod tests;
mod totals;
mod typed_out;
mod weigh;
mod which_game;

pub use self::head::game_named_by;
use self::input::Input;
use self::judge::{Judge, Need};
pub use self::lattice::{Sign, has_sign, units_named};
pub use self::library::{Library, holds_several, presets_named_in};
pub use self::reading::Reading;
pub use self::refused::{Fix, RefusedLine};
use crate::engine::Listing;
use crate::exact::Budget;
use crate::line::{Cause, Part, Refusal};
use crate::query::Query;

/// Reads lines against what one request can see.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub library: &'a Library,
    pub budget: &'a Budget,
}

impl Reader<'_> {
    fn judge(self, input: Input, need: Need) -> Result<Reading, RefusedLine> {
        Judge { budget: self.budget, need }.reading(input).map(|reading| self.in_game(reading, need))
    }

    fn in_game(self, reading: Reading, need: Need) -> Reading {
        if matches!(need, Need::Whole) { team::with_supplies(reading, self.library) } else { reading }
    }

    /// A whole question, as a player typed it.
    pub fn line(self, typed: &str) -> Result<Reading, RefusedLine> {
        self.judge(Input::of(typed, self.library)?, Need::Whole)
    }

    /// The same, as `take` makes it. That must refuse all that the line's game would, so a line in the manual's words
    /// need not be checked beforehand.
    pub fn line_as<T>(self, typed: &str, take: impl Fn(Reading) -> Result<T, RefusedLine>) -> Result<T, RefusedLine> {
        let input = Input::of(typed, self.library)?;
        if let Ok(exact) = (Judge { budget: self.budget, need: Need::Whole }).unchecked(&input)
            && input.is_settled_as(&exact)
            && let Ok(taken) = take(self.in_game(exact, Need::Whole))
        {
            return Ok(taken);
        }
        take(self.judge(input, Need::Whole)?)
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
            (Judge { budget: self.budget, need: Need::Half }).exact(&input).ok().filter(|it| input.is_settled_as(it))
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
        Judge { budget: self.budget, need: Need::Whole }.fix(query).ok()
    }

    /// What `query` still lacks, if anything, once it has the words of `example`. That may open with `vs` or `for`.
    pub fn lack_with(self, query: &Query, example: &str) -> Option<Option<Refusal>> {
        match (Judge { budget: self.budget, need: Need::Whole }).fix(&problems::with_example(query, example, None)?) {
            Ok(_) => Some(None),
            Err(refusal) => (refusal.cause == Cause::Incomplete).then_some(Some(refusal)),
        }
    }

    /// A line or part of one in the manual's language, as presets and rolls are stored. It may be of any length.
    pub fn exact(self, stored: &str) -> Result<Reading, Refusal> {
        let input = Input::stored(stored, self.library).map_err(|refused| *refused.refusal)?;
        Judge { budget: self.budget, need: Need::Half }.exact(&input)
    }
}

/// How `line` reads with no preset and no list in sight, if nothing that is stored could change that.
pub fn standing_alone(line: &str) -> Option<Reading> {
    let reader = Reader { library: &Library::default(), budget: &Budget::request() };
    let input = Input::of(line, reader.library).ok()?;
    Judge { budget: reader.budget, need: Need::Half }
        .exact(&input)
        .ok()
        .filter(|exact| input.open_names(&exact.query).next().is_none())
}
