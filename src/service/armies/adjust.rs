//! Words that a player adds to a unit once and for all, for the abilities that a file gives only as prose.

use std::sync::Arc;

use super::show;
use crate::engine::Listing;
use crate::exact::Budget;
use crate::games::game_of_list;
use crate::line::{Cause, Part, PresetName, Refusal, Token, either, lex, one_line, quote};
use crate::read::{Library, Reader, units_named};
use crate::service::army_file;
use crate::service::presets::{Caller, Failure};
use crate::service::shelved::{has_just_changed, named};
use crate::store::{Owner, Shelf, Store};
use crate::units::List;
use crate::units::stored::{Adjustment, Army};

const MOST_OFFERED: usize = 5;

/// An adjustment that reads, and where it goes.
pub struct Adjusted {
    owner: Owner,
    list: PresetName,
    handle: String,
    /// Whether the unit first loses all that it was given before.
    clears: bool,
    added: Adjustment,
}

impl Adjusted {
    /// It is applied only once the shelf is held, so that two at once both count.
    fn applied_to(&self, old: &Adjustment) -> Adjustment {
        let mut new = if self.clears { Adjustment::default() } else { old.clone() };
        for (side, added) in [(&mut new.attack, &self.added.attack), (&mut new.target, &self.added.target)] {
            side.retain(|known| !added.contains(known));
            side.extend_from_slice(added);
        }
        if !self.added.led_by.is_empty() {
            new.led_by.clone_from(&self.added.led_by);
        }
        new
    }
}

fn unit_named<'a>(name: &str, lists: &[&'a Arc<List>]) -> Result<(&'a Arc<List>, usize), Refusal> {
    match &units_named(name, lists)[..] {
        [] => Err(Cause::Unreadable
            .because(format!("There is no unit {} here.", quote(name)), "`army show` gives a list's units.")),
        [only] => Ok(*only),
        found => {
            let handles = either(found.iter().take(MOST_OFFERED).map(|(list, place)| list.full_handle(*place)));
            Err(Cause::Ambiguous
                .because(format!("{} fits {} units.", quote(name), found.len()), format!("Write {handles}.")))
        }
    }
}

/// What stands between the commas of an adjustment. `vs` and `led by` need none before them.
enum Clause {
    Words(String),
    Versus,
    LedBy(String),
    Clear,
}

fn clauses(typed: &str) -> Result<Vec<Clause>, Refusal> {
    let unplaced = |refusal| Refusal { span: None, ..refusal };
    let tokens = lex(typed).map_err(unplaced)?.tokens;
    let text = |tokens: &[Token]| tokens[0].span.to(tokens[tokens.len() - 1].span).of(typed).to_lowercase();
    let runs = tokens.split(|token| token.is(","));
    let runs = runs.flat_map(|run| run.chunk_by(|last, next| !last.is("vs") && !next.is_any(&["vs", "led"])));
    let clause = |run: &[Token]| match run {
        [only] if only.is("vs") => Clause::Versus,
        [only] if only.is_any(&["clear", "none", "reset"]) => Clause::Clear,
        [led, by, _, ..] if led.is("led") && by.is("by") => Clause::LedBy(text(&run[2..])),
        _ => Clause::Words(text(run)),
    };
    Ok(runs.map(clause).collect())
}

/// How `typed` is stored, if it is only words of `part`.
fn stored_words(typed: &str, part: Part, game: (&'static Listing, usize), reader: Reader) -> Option<String> {
    let reading = reader.side(typed, part, Some(game)).ok()?;
    let query = &reading.query;
    let [(own, section)] = query.sections().collect::<Vec<_>>()[..] else { return None };
    let is_plain = query.attacks.iter().all(|it| it.repeats.is_empty() && it.name.is_none());
    if own != part || !is_plain || query.label.is_some() || !query.ranges.is_empty() || *query.dialect != game.0.dialect
    {
        return None;
    }
    // The sign of `+1 hull` is no part of its word.
    let is_signed = typed.starts_with('+') && reading.exact.is_some();
    Some(if is_signed { one_line(typed) } else { section.spelled(part) }).filter(|words| !words.is_empty())
}

/// Adds `words` to what the unit has. Those after `vs` are for it as a target, and so is any other that is no attack's.
pub fn check_adjustment(
    shelves: &[Shelf],
    library: &Library,
    unit: &str,
    words: &str,
    budget: &Budget,
) -> Result<Adjusted, Refusal> {
    let (list, place) = unit_named(unit, &Vec::from_iter(library.lists()))?;
    let (units, game) =
        (&list.roster.army.units, game_of_list(&list.roster.army.game).expect("a stored list has a game"));
    let (unit, reader) = (&units[place], Reader { library: &Library::default(), budget });
    let (mut adjustment, mut is_target, mut clears) = (Adjustment::default(), false, false);
    let mut leaders = Vec::new();
    for clause in clauses(words)? {
        match clause {
            Clause::LedBy(leader) => leaders.push(units[unit_named(&leader, &[list])?.1].handle.clone()),
            Clause::Clear => (adjustment, clears) = (Adjustment::default(), true),
            Clause::Versus => is_target = true,
            Clause::Words(typed) => {
                // A penalty, such as `-1 to hit`, is far more often a defence than a handicap.
                let parts: &[Part] = match is_target {
                    true => &[Part::Target],
                    false if typed.starts_with('-') => &[Part::Target, Part::Attack],
                    false => &[Part::Attack, Part::Target],
                };
                let read = parts.iter().find_map(|&part| Some((part, stored_words(&typed, part, game, reader)?)));
                let Some((part, words)) = read else {
                    let fix = "Use the words of a line, split by commas, as in `reroll hits, 5+++`; or `clear`.";
                    return Err(Cause::Unreadable.because(format!("I cannot add {} to a unit.", quote(typed)), fix));
                };
                let side = if part == Part::Target { &mut adjustment.target } else { &mut adjustment.attack };
                side.retain(|known| *known != words);
                side.push(words);
            }
        }
    }
    if leaders.contains(&unit.handle) || (!leaders.is_empty() && !game.0.dialect.has_units) {
        return Err(Cause::Impossible.because("That unit cannot lead this one.", "Name a leader from the same list."));
    }
    let place = named(shelves, &list.name)?;
    let (owner, list, added) =
        (place.shelf.owner, place.stored_name.clone(), Adjustment { led_by: leaders, ..adjustment });
    Ok(Adjusted { owner, list, handle: unit.handle.clone(), clears, added })
}

/// Refuses words that do not read together.
fn require_sound(game: &str, adjustment: &Adjustment) -> Result<(), Refusal> {
    for (opening, words) in [("", &adjustment.attack), ("vs ", &adjustment.target)] {
        if !words.is_empty() {
            let line = format!("{game} {opening}{}", words.join(", "));
            let fix = "Open with `clear` to drop what the unit was given before.".to_owned();
            let read = Reader { library: &Library::default(), budget: &Budget::request() }.exact(&line);
            read.map_err(|refusal| Refusal { span: None, fix, ..refusal })?;
        }
    }
    Ok(())
}

/// Stores what [`check_adjustment`] passed.
pub async fn adjust(store: &Store, caller: Caller, adjusted: Adjusted) -> Result<crate::report::Text, Failure> {
    let mut change = store.change(adjusted.owner).await?;
    let shelf = change.shelf().await?;
    let mut army = change.army(&adjusted.list).await?.ok_or_else(has_just_changed)?;
    let entry = shelf.armies[&adjusted.list];
    caller.may_change_own(&shelf, &army.name, Some(entry.author))?;
    let unit = army.units.iter_mut().find(|unit| unit.handle == adjusted.handle).ok_or_else(has_just_changed)?;
    unit.adjustment = adjusted.applied_to(&unit.adjustment);
    require_sound(&army.game, &unit.adjustment)?;
    let text = show::adjusted(unit);
    army_file::check(&army)?;
    change.put_army(&army, entry).await?;
    change.commit().await?;
    Ok(text)
}

/// Gives the units of `new` the adjustments that they had in `old`. Returns the adjusted units that are gone.
pub fn carry_over(old: &Army, new: &mut Army) -> Vec<String> {
    let mut gone = Vec::new();
    for before in old.units.iter().filter(|unit| unit.adjustment != Adjustment::default()) {
        let mut adjustment = before.adjustment.clone();
        adjustment.led_by.retain(|leader| new.unit(leader).is_some());
        match new.units.iter_mut().find(|unit| unit.handle == before.handle) {
            Some(unit) if unit.adjustment == Adjustment::default() => unit.adjustment = adjustment,
            Some(_) => {}
            None => gone.push(before.name.clone()),
        }
    }
    gone
}
