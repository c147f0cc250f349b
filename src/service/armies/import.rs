//! Stores the lists of a file, and hands back whatever they replace.

use super::carry_over::carry_over;
use super::leaders::{Attachments, attachments};
use super::show;
use crate::line::{Cause, PresetName};
use crate::report::{Line, Text};
use crate::service::army_file::{self, Upload};
use crate::service::presets::{Caller, Done, Failure, shelves};
use crate::service::shelved::{fresh_name, places};
use crate::store::{ArmyEntry, Owner, Shelf, ShelfEdit, Store};
use crate::units::names::{self, UNTITLED};
use crate::units::stored::Army;

const MAX_SERVER_LISTS: usize = 50;
const MAX_PERSONAL_LISTS: usize = 25;

/// Stores all of the lists or none. A unit keeps what it was adjusted by in the list that is replaced. A lone list
/// comes with the leaders that could be attached.
pub async fn import(
    store: &Store,
    caller: Caller,
    upload: Upload,
    personal: bool,
) -> Result<(Done, Option<Attachments>), Failure> {
    let owner = caller.owner(personal);
    let most = if matches!(owner, Owner::Server(_)) { MAX_SERVER_LISTS } else { MAX_PERSONAL_LISTS };
    let mut change = store.change(owner).await?;
    let mut shelf = change.shelf().await?;
    let (mut text, is_alone) = (Text::default(), upload.armies.len() == 1);
    let (mut stored, mut replaced, mut leaders) = (Vec::new(), Vec::new(), None);
    for mut army in upload.armies {
        let (name, old) = destination(&mut change, &shelf, &army, upload.is_named, &stored).await?;
        army.name = name.as_str().to_owned();
        let author = shelf.armies.get(&name).map(|old| old.author);
        caller.may_change_own(&shelf, name.as_str(), author)?;
        let lost = old.as_ref().map(|old| carry_over(old, &mut army)).unwrap_or_default();
        army_file::check(&army)?;
        text.push(show::imported(&army, owner, old.is_some()));
        text.extend(show::source(&army));
        text.extend(upload.notes.iter().map(|note| Line::from(note.as_str())));
        text.extend(lost);
        if is_alone {
            text.extend(show::first_steps(&army));
            leaders = Some(attachments(&army));
        }
        let imported = shelf.armies.values().map(|entry| entry.imported + 1).max().unwrap_or(0);
        let entry = ArmyEntry { author: author.unwrap_or(Some(caller.user)), revision: 0, imported };
        change.put_army(&army, entry).await?;
        shelf.armies.insert(name.clone(), entry);
        if shelf.armies.len() > most {
            let problem = format!("That would make more than {most} of {}.", show::place(owner));
            return Err(Cause::PastLimit.because(problem, "Delete some first. Nothing was imported.").into());
        }
        replaced.extend(old.filter(|old| *old != army));
        stored.push(name);
    }
    change.commit().await?;

    // The lists are stored, whether or not the shelves can be read again.
    for place in places(&shelves(store, caller).await.unwrap_or_default()) {
        if place.name != *place.stored_name && stored.contains(place.stored_name) {
            text.push(show::renamed(&place));
        }
    }
    if replaced.is_empty() {
        return Ok((text.into(), leaders));
    }
    text.push(Line::from("Here is a copy of what was replaced.").essential());
    Ok((Done { text, files: vec![army_file::write(&replaced)] }, leaders))
}

/// The name to store `army` under, and the list that has it now. Unless the player gave the name, only an earlier
/// version of the same list is replaced, and never one that has `just_come` in the same file.
async fn destination(
    change: &mut ShelfEdit,
    shelf: &Shelf,
    army: &Army,
    is_named: bool,
    just_come: &[PresetName],
) -> Result<(PresetName, Option<Army>), Failure> {
    let mut others: Vec<PresetName> = Vec::new();
    loop {
        let name = fresh_name(&army.name, |name| others.contains(name));
        let Some((_, stored)) = name.find(&[&shelf.armies]) else { return Ok((name, None)) };
        let old = change.army(stored).await?;
        if is_named || (!just_come.contains(stored) && old.as_ref().is_some_and(|old| is_version_of(army, old))) {
            return Ok((stored.clone(), old));
        }
        others.push(name);
    }
}

/// Two lists with one title are the same if they share a unit. With no title, they must share them all.
fn is_version_of(new: &Army, old: &Army) -> bool {
    let title = |army: &Army| names::words(if army.title.is_empty() { &army.name } else { &army.title });
    let is_shared = |name: &String| old.units.iter().any(|unit| unit.name == *name);
    let mut units = new.units.iter().map(|unit| &unit.name);
    if new.game != old.game {
        false
    } else if new.title.is_empty() && new.name == UNTITLED {
        old.title.is_empty() && new.units.len() == old.units.len() && units.all(is_shared)
    } else {
        title(new) == title(old) && units.any(is_shared)
    }
}
