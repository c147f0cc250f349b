//! Which lists a caller can reach, and by what names.

use std::cmp::Reverse;

use crate::line::{Cause, MAX_NAME_CHARS, PresetName, Refusal, nearest, quote};
use crate::service::army_file;
use crate::store::{Owner, Shelf, Store, StoreError, StoredArmy, UserId};
use crate::units::List;

/// One list on one of the caller's shelves.
pub struct Place<'a> {
    pub shelf: &'a Shelf,
    pub stored_name: &'a PresetName,
    /// What it is called here: `my-patrol` for a personal `patrol`, if the server has one too.
    pub name: PresetName,
}

/// `name`, or else the first of `name-2`, `name-3` and so on that is not `taken`. It is cut to fit.
pub fn fresh_name(name: &str, is_taken: impl Fn(&PresetName) -> bool) -> PresetName {
    let numbered = |number: usize| {
        let ending = if number == 1 { String::new() } else { format!("-{number}") };
        let start: String = name.chars().take(MAX_NAME_CHARS - ending.len()).collect();
        PresetName::new(&format!("{}{ending}", start.trim_end_matches('-'))).expect("the start of a name is a name")
    };
    (1..).map(numbered).find(|name| !is_taken(name)).expect("there are more numbers than lists")
}

/// Every list on `shelves`, each with a name of its own. The earlier shelf keeps a name that both have.
pub fn places(shelves: &[Shelf]) -> Vec<Place<'_>> {
    let mut places: Vec<Place> = Vec::new();
    for shelf in shelves {
        for stored_name in shelf.armies.keys() {
            let is_given = |name: &PresetName| places.iter().any(|place| place.name.folded() == name.folded());
            let is_stored = |name: &PresetName| name.find(&[&shelf.armies]).is_some();
            let name = match is_given(stored_name) {
                true => fresh_name(&format!("my-{}", stored_name.as_str()), |name| is_given(name) || is_stored(name)),
                false => stored_name.clone(),
            };
            places.push(Place { shelf, stored_name, name });
        }
    }
    places
}

pub fn named<'a>(shelves: &'a [Shelf], name: &str) -> Result<Place<'a>, Refusal> {
    let (wanted, mut places) = (army_file::list_name(name)?, places(shelves));
    if let Some(found) = places.iter().position(|place| place.name.folded() == wanted.folded()) {
        return Ok(places.swap_remove(found));
    }
    let fix = match nearest(name, places.iter().map(|place| place.name.as_str())) {
        Some(near) => format!("Did you mean {}?", quote(near)),
        None => "`army list` shows the stored ones, and `army import` adds one.".to_owned(),
    };
    Err(Cause::Unreadable.because(format!("There is no list {}.", quote(name)), fix))
}

pub fn has_just_changed() -> Refusal {
    Cause::Impossible.because("The list has just changed.", "Try again.")
}

/// Reads every list on `shelves`. That can take a while the first time, so a bot does it on a worker. A unit's name is
/// taken from the earliest: those of `user` come first, personal ones before others, and then the latest import.
pub async fn in_sight(store: &Store, shelves: &[Shelf], user: UserId) -> Result<Vec<List>, StoreError> {
    let mut lists = Vec::new();
    for Place { shelf, stored_name, name } in places(shelves) {
        let Some(StoredArmy { roster, revision, .. }) = store.army(shelf, stored_name).await? else { continue };
        let (entry, is_personal) = (shelf.armies[stored_name], matches!(shelf.owner, Owner::User(_)));
        let is_own = is_personal || entry.author == Some(user);
        lists.push((
            Reverse((is_personal, is_own, entry.imported)),
            List { is_own, ..List::new(name.as_str(), roster, revision) },
        ));
    }
    lists.sort_by_key(|(order, _)| *order);
    Ok(lists.into_iter().map(|(_, list)| list).collect())
}
