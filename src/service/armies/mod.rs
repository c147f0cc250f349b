//! Army lists: importing, changing and deleting them, under the same rules as presets.

mod adjust;
mod carry_over;
mod clauses;
mod import;
mod leaders;
mod show;

pub(super) use self::adjust::unit_named;
pub use self::adjust::{adjust, check_adjustment};
pub(super) use self::clauses::Adjuster;
pub use self::import::import;
pub use self::leaders::{Attachment, Attachments, attach};
pub use self::show::{list, show, show_json};
use super::army_file;
pub use super::army_file::{list_name, read};
use super::distinct::distinct;
use super::presets::{Caller, Done, Failure, shelves};
use super::shelved::{has_just_changed, named, places};
use crate::line::folded;
pub use crate::lists::{MAX_FILE_BYTES, too_large};
use crate::read::Library;
use crate::report::Line;
use crate::store::{Owner, Shelf, Store, StoreError};
use crate::units::names::squeezed;
use crate::units::stored::Army;

/// The shelves in sight, or only the one that `personal` asks for.
async fn shelves_of(store: &Store, caller: Caller, personal: Option<bool>) -> Result<Vec<Shelf>, StoreError> {
    let mut shelves = shelves(store, caller).await?;
    shelves.retain(|shelf| personal.is_none_or(|personal| shelf.owner == caller.owner(personal)));
    Ok(shelves)
}

/// The list called `name`, and whose it is.
pub async fn find(store: &Store, caller: Caller, name: &str, personal: Option<bool>) -> Result<(Owner, Army), Failure> {
    let shelves = shelves_of(store, caller, personal).await?;
    let place = named(&shelves, name)?;
    let stored = store.army(place.shelf, place.stored_name).await?.ok_or_else(has_just_changed)?;
    Ok((place.shelf.owner, stored.roster.army.clone()))
}

pub async fn delete(store: &Store, caller: Caller, name: &str, personal: Option<bool>) -> Result<Done, Failure> {
    let shelves = shelves_of(store, caller, personal).await?;
    let place = named(&shelves, name)?;
    let mut change = store.change(place.shelf.owner).await?;
    let shelf = change.shelf().await?;
    let army = change.army(place.stored_name).await?.ok_or_else(has_just_changed)?;
    caller.may_change_own(&shelf, &army.name, shelf.armies.get(place.stored_name).map(|entry| entry.author))?;
    change.delete_army(&army.name).await?;
    change.commit().await?;
    let text = Line::from("Deleted ").code(&army.name).prose(format!(" from {}.", show::place(shelf.owner)));
    Ok(Done { text: text.into(), files: vec![army_file::write([&army])] })
}

pub fn export(owner: Owner, army: &Army) -> Done {
    let text = Line::new().code(&army.name).prose(format!(", from {}.", show::place(owner)));
    Done { text: text.into(), files: vec![army_file::write([army])] }
}

/// The names of the lists in sight that contain `typed`.
pub fn matching_lists(shelves: &[Shelf], typed: &str) -> Vec<String> {
    let names = places(shelves).into_iter().map(|place| place.name);
    names.filter(|name| name.folded().contains(&folded(typed.trim()))).map(|name| name.as_str().to_owned()).collect()
}

/// The full handles of the units in sight that contain `typed`.
fn matching_units<'a>(library: &'a Library, typed: &str) -> impl Iterator<Item = String> + use<'a> {
    let typed = squeezed(typed);
    let handles =
        library.lists().iter().flat_map(|list| (0..list.roster.army.units.len()).map(|place| list.full_handle(place)));
    handles.filter(move |handle| squeezed(handle).contains(&typed))
}

/// What can be adjusted: a unit, or a whole list.
pub fn matching_adjustables(shelves: &[Shelf], library: &Library, typed: &str, most: usize) -> Vec<String> {
    matching_lists(shelves, typed).into_iter().chain(matching_units(library, typed)).take(most).collect()
}

/// What one side of a matchup could be: a list, a faction, or what was typed with its last piece completed as a unit.
pub fn matching_sides(shelves: &[Shelf], library: &Library, typed: &str, most: usize) -> Vec<String> {
    let (before, last) =
        typed.rsplit_once(';').map_or((String::new(), typed), |(before, last)| (format!("{before}; "), last));
    let units = matching_units(library, last).chain(library.units_begun(last, None, most));
    let factions = library.catalogues().iter().flat_map(|catalogue| &catalogue.contents.factions);
    let factions =
        factions.filter(|name| !typed.trim().is_empty() && squeezed(name).contains(&squeezed(typed))).cloned();
    let in_game = library.lists().iter().filter(|list| list.is_in_a_game() && list.name.contains(typed.trim()));
    let sides = in_game
        .map(|list| list.name.clone())
        .chain(matching_lists(shelves, typed))
        .chain(factions)
        .chain(units.map(|unit| format!("{before}{unit}")));
    distinct(sides).into_iter().take(most).collect()
}
