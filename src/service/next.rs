//! Another attack on what a roll has left of its target.

use crate::engine::Listing;
use crate::exact::Budget;
use crate::line::{Part, Word, lex};
use crate::query::{Element, Lineup, Query, Section};
use crate::read::{Library, Reader};

/// A message must have room for these words beside the longest line.
const MOST_TARGET_CHARS: usize = 400;

/// Of goals, only a kill still means what it did.
fn kill_in(goal: &Option<Section>, game: &Listing) -> Option<Section> {
    let kill = game.word(Part::Goal, "kill")?;
    goal.as_ref()?.words().eq([&kill]).then(|| Section::of([Element::Word(kill)]))
}

/// The attack of `line` at `target`, both of which a roll's message quotes.
pub fn next_attack(line: &str, target: &str, library: &Library, budget: &Budget) -> Option<String> {
    let reader = Reader { library, budget };
    let rolled = reader.line(line).ok()?;
    let (game, query) = (rolled.game(), rolled.query);
    // What is left is stats, even where a list has a unit of that name.
    let left =
        Reader { library: &Library::default(), budget }.side(target, Part::Target, Some((game, query.edition))).ok()?;
    let next = Query { target: left.query.target, goal: kill_in(&query.goal, game), label: None, ..query };
    reader.offer(&next).map(|offer| offer.line)
}

/// The canonical spelling of the target that has the words `left` and the `lasting` ones, if `lineup` can attack it.
pub(super) fn target_left(game: &Listing, lineup: &Lineup, left: &[String], lasting: &[Word]) -> Option<String> {
    let [attack, target, _] = game.tables()?;
    let left = target.words(&(attack.shorthand)(&lex(&left.join(", ")).ok()?.tokens, lineup.edition)).ok()?;
    let target = lineup.target.as_ref().map(|_| Section::of(left.iter().chain(lasting).cloned().map(Element::Word)));
    let next = Lineup { target, goal: kill_in(&lineup.goal, game), ..lineup.clone() };
    (game.spell_target)(&next).filter(|target| target.chars().count() <= MOST_TARGET_CHARS)
}
