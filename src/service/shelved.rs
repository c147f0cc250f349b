//! Finds a list by its name.

use crate::line::{Cause, PresetName, Refusal, nearest, quote};
use crate::service::army_file;
use crate::store::{Shelf, StoredArmy};

/// The first of `shelves` that has a list called `name`, and that list.
pub fn named<'a>(shelves: &'a [Shelf], name: &str) -> Result<(&'a Shelf, &'a StoredArmy), Refusal> {
    let armies: Vec<_> = shelves.iter().map(|shelf| &shelf.armies).collect();
    if let Some((place, stored)) = army_file::list_name(name)?.find(&armies) {
        return Ok((&shelves[place], &armies[place][stored]));
    }
    let fix = match nearest(name, armies.iter().flat_map(|armies| armies.keys().map(PresetName::as_str))) {
        Some(near) => format!("Did you mean {}?", quote(near)),
        None => "`army list` shows the stored ones, and `army import` adds one.".to_owned(),
    };
    Err(Cause::Unreadable.because(format!("There is no list {}.", quote(name)), fix))
}
