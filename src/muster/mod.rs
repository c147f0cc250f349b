//! From a query to what its game reads: each unit of a list becomes its weapons or its profiles.

mod attack;
mod fight;
mod target;
pub mod weapons;

pub use self::fight::as_fight;
use crate::engine::{Interpretation, Listing, Suspects};
use crate::exact::Budget;
use crate::games::game_of;
use crate::line::{MAX_LINE_CHARS, Reach, Refusal, Source, Span, Word, quote};
use crate::query::{Costs, Fielded, Lineup, Query};
use crate::report::number::listed;
use crate::units::ListUnit;

/// How many of a unit's unapplied abilities an answer names.
const MOST_NAMED: usize = 6;

/// How a unit chooses among weapons of which it can use only one.
#[derive(Clone, Copy, PartialEq)]
pub enum Choosing {
    /// For a line that is only being checked.
    First,
    /// The one that does most to the target.
    Best,
}

/// One cell of a query, ready for its game.
pub struct Mustered {
    pub game: &'static Listing,
    pub lineup: Lineup,
    /// Which units fight, with what, and what they have that is not counted.
    pub notes: Vec<String>,
}

struct Muster<'a> {
    game: &'static Listing,
    choosing: Choosing,
    budget: &'a Budget,
    notes: Vec<String>,
}

/// `cell` has the place of the number to take from each range.
pub fn muster(query: &Query, cell: &[usize], choosing: Choosing, budget: &Budget) -> Result<Mustered, Refusal> {
    let mut lineup = query.lineup(cell)?;
    let mut muster = Muster { game: game_of(query.dialect), choosing, budget, notes: Vec::new() };
    if query.has_units() {
        let members = || query.units().flat_map(Fielded::members);
        muster.notes.extend(members().filter_map(|member| of_another_edition(member, query)));
        if fight::is_fight(&lineup) {
            muster.fight(&mut lineup)?;
        } else {
            lineup.target = lineup.target.map(|target| muster.target(target)).transpose()?;
            muster.attacks(&mut lineup)?;
        }
        muster.notes.extend(members().filter_map(not_counted));
    }
    Ok(Mustered { game: muster.game, lineup: lineup.shifted()?, notes: muster.notes })
}

impl Mustered {
    /// Checks every word, and gives the canonical line.
    pub fn canonical(&self, label: Option<&str>, budget: &Budget) -> Result<String, Refusal> {
        Ok(self.line(&(self.game.check)(&self.lineup, budget)?, label))
    }

    pub fn read(&self, suspects: Suspects, budget: &Budget) -> Result<Interpretation, Refusal> {
        (self.game.read)(&self.lineup, suspects, budget)
    }

    /// The whole line, of which its game has `spelled` the words.
    pub fn line(&self, spelled: &str, label: Option<&str>) -> String {
        let mut line = self.game.prefix(self.lineup.edition) + spelled;
        line.extend(self.lineup.costs.each().map(|cost| format!(", {cost}")));
        line.extend(label.map(|label| format!(" # {label}")));
        line
    }
}

/// Whether a player could send `line`.
pub fn can_be_typed(line: &str) -> bool {
    line.len() <= MAX_LINE_CHARS || line.chars().count() <= MAX_LINE_CHARS
}

/// "Lanterns vs Wardens", for a query that names a list's unit.
pub fn title(query: &Query) -> Option<String> {
    if !query.has_units() {
        return None;
    }
    let is_target = |unit: &Fielded| query.target.as_ref().is_some_and(|it| it.span.overlaps(unit.span));
    let names = |of_target: bool| {
        let mut names: Vec<&str> =
            query.units().filter(|it| is_target(it) == of_target).map(|it| &*it.unit.unit.name).collect();
        names.dedup();
        names.join(", ")
    };
    match (names(false), names(true)) {
        (attackers, target) if target.is_empty() => Some(attackers).filter(|names| !names.is_empty()),
        (attackers, target) => Some(format!("{attackers} vs {target}").trim_start().to_owned()),
    }
}

/// A unit with its leaders, by the handles that say which list each is from.
fn introduced(unit: &Fielded) -> String {
    let leaders = listed(unit.leaders().iter().map(|leader| quote(leader.full_handle())));
    format!("{}{}{leaders}", quote(unit.unit.full_handle()), if leaders.is_empty() { "" } else { " led by " })
}

fn of_another_edition(member: &ListUnit, query: &Query) -> Option<String> {
    let (own, played) = (&member.list.roster.army.game, query.dialect.prefix(query.edition));
    (query.dialect.edition_in(own) != Some(query.edition)).then(|| {
        let (name, played) = (quote(&member.unit.name), quote(played.trim_end()));
        format!("{name} has its stats from {}, and is played under {played}.", quote(own))
    })
}

fn not_counted(ListUnit { unit, .. }: &ListUnit) -> Option<String> {
    let more = unit.ignored.len().checked_sub(MOST_NAMED).filter(|&more| more > 0).map(|more| format!("{more} more"));
    let names = listed(unit.ignored.iter().take(MOST_NAMED).map(quote).chain(more));
    (!names.is_empty()).then(|| format!("Not counted for {}: {names}.", quote(&unit.name)))
}

/// `own` words at `span`, and then those `beside` them. Of two that give one stat, only the nearer to the line stays.
fn merged<'a>(own: impl IntoIterator<Item = &'a Word>, span: Span, beside: &[Word]) -> Vec<Word> {
    let own = own.into_iter().map(|word| word.given_by(word.source, span));
    let all: Vec<Word> = own.chain(beside.iter().cloned()).collect();
    // Modifiers add up, and a game takes the best of the saves that every model gets.
    let is_stat = |word: &Word| word.source == Source::Unit && !word.is_signed() && word.reach() != Reach::EveryModel;
    let replaces = |nearer: &Word, word: &Word| {
        nearer.source < word.source && nearer.is_like(word) && (nearer == word || is_stat(word))
    };
    let stays = |word: &&Word| word.source < Source::Adjustment || !all.iter().any(|nearer| replaces(nearer, word));
    all.iter().filter(stays).cloned().collect()
}

/// The line's cost is that of its attacking units, unless it gives one.
fn priced(costs: Costs, points: Option<u32>) -> Costs {
    match (points.filter(|&points| points > 0), costs.points) {
        (points @ Some(_), None) => Costs { points, ..costs },
        (points @ Some(_), target) if costs.is_after_vs => Costs { points, target, is_after_vs: false, ..costs },
        _ => costs,
    }
}
