//! What a player adds to a unit or to a whole army, once and for all: words, switches and leaders.

use std::sync::Arc;

use super::clauses::{Adjuster, Clause};
use super::show;
use crate::engine::Listing;
use crate::exact::Budget;
use crate::games::game_of_list;
use crate::line::{Cause, Part, PresetName, Refusal, Word, either, quote};
use crate::read::{Library, Reader, units_named};
use crate::report::Text;
use crate::service::army_file;
use crate::service::presets::{Caller, Failure};
use crate::service::shelved::{has_just_changed, named};
use crate::service::side::list_called;
use crate::store::{Owner, Shelf, Store};
use crate::units::List;
use crate::units::ability::{Effect, Grant, Role};
use crate::units::stored::{Adjustment, Army};

const MOST_OFFERED: usize = 5;

/// An adjustment that reads, and where it goes.
pub struct Adjusted {
    owner: Owner,
    list: PresetName,
    /// That of its unit, unless it is for the whole army.
    handle: Option<String>,
    /// Whether all that was given before is first taken off.
    clears: bool,
    added: Adjustment,
}

/// Whether the two are one word, but for their numbers. `+1 hull` changes a stat that `4 hull` gives, so they are not.
fn is_same_kind(game: &Listing, part: Part, a: &str, b: &str) -> bool {
    let word = |text: &str| game.word(part, text.trim_start_matches('+')).or_else(|| game.word(part, text));
    let is_like = |(a, b): (Word, Word)| a.is_like(&b);
    a == b
        || (a.starts_with('+') == b.starts_with('+')
            && game.word(part, a).zip(game.word(part, b)).or(word(a).zip(word(b))).is_some_and(is_like))
}

impl Adjusted {
    /// It is applied only once the shelf is held, so that two at once both count. A value replaces an earlier one.
    fn applied_to(&self, old: &Adjustment, game: &Listing) -> Adjustment {
        let mut new = if self.clears { Adjustment::default() } else { old.clone() };
        let sides =
            [(Part::Attack, &mut new.attack, &self.added.attack), (Part::Target, &mut new.target, &self.added.target)];
        for (part, side, added) in sides {
            for words in added {
                side.retain(|known| !is_same_kind(game, part, known, words));
                side.push(words.clone());
            }
        }
        for effect in &self.added.scoped {
            new.scoped.retain(|known| !is_replaced_by(known, effect, game));
            new.scoped.push(effect.clone());
        }
        for switch in &self.added.switches {
            new.switches.retain(|known| known.name != switch.name);
            new.switches.push(switch.clone());
        }
        if !self.added.led_by.is_empty() {
            new.led_by.clone_from(&self.added.led_by);
        }
        new
    }
}

fn is_replaced_by(old: &Effect<String>, new: &Effect<String>, game: &Listing) -> bool {
    let (Grant::Word(old_word), Grant::Word(new_word)) = (&old.grant, &new.grant) else { return false };
    let part = if new.side == Role::Attacker { Part::Attack } else { Part::Target };
    (old.side, &old.covers, &old.when) == (new.side, &new.covers, &new.when)
        && is_same_kind(game, part, old_word, new_word)
}

pub fn unit_named<'a>(name: &str, lists: &[&'a Arc<List>]) -> Result<(&'a Arc<List>, usize), Refusal> {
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

/// Reads `words` for the unit called `name`, or else for every unit of the list that is.
pub fn check_adjustment(
    shelves: &[Shelf],
    library: &Library,
    name: &str,
    words: &str,
    budget: &Budget,
) -> Result<Adjusted, Refusal> {
    let (list, place) = match (unit_named(name, &Vec::from_iter(library.lists())), list_called(name, library)) {
        (Ok((list, place)), _) => (list, Some(place)),
        (Err(_), Some(list)) => (list, None),
        (Err(refusal), None) => return Err(refusal),
    };
    let (units, game) =
        (&list.roster.army.units, game_of_list(&list.roster.army.game).expect("a stored list has a game"));
    let places = place.map_or((0..units.len()).collect(), |place| vec![place]);
    let adjuster = Adjuster { game, list, places, reader: Reader { library, budget } };
    let (mut added, mut is_target, mut clears) = (Adjustment::default(), false, false);
    for clause in adjuster.clauses(words)? {
        match clause {
            Clause::LedBy(leader) => added.led_by.push(units[unit_named(&leader, &[list])?.1].handle.clone()),
            Clause::Clear => (added, clears) = (Adjustment { led_by: added.led_by, ..Adjustment::default() }, true),
            Clause::Versus => is_target = true,
            Clause::Words(typed) => adjuster.add(&typed, is_target, &mut added)?,
        }
    }
    let handle = place.map(|place| units[place].handle.clone());
    let may_be_led = game.0.dialect.has_units && handle.as_ref().is_some_and(|own| !added.led_by.contains(own));
    if !added.led_by.is_empty() && !may_be_led {
        return Err(Cause::Impossible.because("That unit cannot lead this one.", "Name a leader from the same list."));
    }
    let place = named(shelves, &list.name)?;
    Ok(Adjusted { owner: place.shelf.owner, list: place.stored_name.clone(), handle, clears, added })
}

/// Refuses words that do not read together.
fn require_sound(game: &str, adjustment: &Adjustment) -> Result<(), Refusal> {
    for (opening, role, words) in [("", Role::Attacker, &adjustment.attack), ("vs ", Role::Target, &adjustment.target)]
    {
        let scoped = adjustment
            .scoped
            .iter()
            .filter(|effect| effect.side == role)
            .filter_map(|effect| effect.grant.word().cloned());
        for words in scoped.chain((!words.is_empty()).then(|| words.join(", "))) {
            let fix = "Open with `clear` to drop what the unit was given before.".to_owned();
            let read = Reader { library: &Library::default(), budget: &Budget::request() }
                .exact(&format!("{game} {opening}{words}"));
            read.map_err(|refusal| Refusal { span: None, fix, ..refusal })?;
        }
    }
    Ok(())
}

/// Stores what [`check_adjustment`] passed.
pub async fn adjust(store: &Store, caller: Caller, adjusted: Adjusted) -> Result<Text, Failure> {
    let changing = |army: &mut Army| {
        let (game, _) = game_of_list(&army.game).ok_or_else(has_just_changed)?;
        let adjustment = match &adjusted.handle {
            Some(handle) => {
                &mut army.units.iter_mut().find(|unit| unit.handle == *handle).ok_or_else(has_just_changed)?.adjustment
            }
            None => &mut army.adjustment,
        };
        *adjustment = adjusted.applied_to(adjustment, game);
        require_sound(&army.game, adjustment)?;
        Ok(show::adjusted(army, adjusted.handle.as_deref()))
    };
    change_list(store, caller, adjusted.owner, &adjusted.list, changing).await
}

/// Makes `change` to a stored list while its shelf is held.
pub(super) async fn change_list<T>(
    store: &Store,
    caller: Caller,
    owner: Owner,
    list: &PresetName,
    change: impl FnOnce(&mut Army) -> Result<T, Refusal>,
) -> Result<T, Failure> {
    let mut edit = store.change(owner).await?;
    let shelf = edit.shelf().await?;
    let mut army = edit.army(list).await?.ok_or_else(has_just_changed)?;
    let entry = shelf.armies[list];
    caller.may_change_own(&shelf, &army.name, Some(entry.author))?;
    let told = change(&mut army)?;
    army_file::check(&army)?;
    edit.put_army(&army, entry).await?;
    edit.commit().await?;
    Ok(told)
}
