//! Keeps each shelf sound: every preset on it reads, using only others on that shelf. An exported
//! shelf therefore always imports.

use std::collections::BTreeMap;

use crate::exact::Budget;
use crate::line::{Cause, MAX_LINE_CHARS, PresetName, Refusal, one_line, quote};
use crate::read::{Library, Reader, Reading, RefusedLine, holds_several, presets_named_in};
use crate::report::number::listed;
use crate::service::league;
use crate::service::preset_file::FileEntry;
use crate::service::problem::Problem;
use crate::service::several;
use crate::store::{Owner, Shelf};

/// A preset that someone wants to store.
pub struct Draft {
    name: PresetName,
    line: String,
    /// Its place in a file, for refusals.
    entry: Option<String>,
    /// What was assumed in putting it into the manual's language.
    pub notes: Vec<String>,
}

impl Draft {
    pub fn typed(name: PresetName, line: &str) -> Self {
        Self::new(name, line, None)
    }

    pub fn imported(index: usize, entry: &FileEntry) -> Result<Self, RefusedLine> {
        let place = format!("Entry {} ({})", index + 1, quote(&entry.name));
        let name = PresetName::new(&entry.name).map_err(|refusal| RefusedLine::from(refusal).within(&place))?;
        Ok(Self::new(name, &entry.line, Some(place)))
    }

    fn new(name: PresetName, line: &str, entry: Option<String>) -> Self {
        Self { name, line: one_line(line), entry, notes: Vec::new() }
    }

    fn reject(&self, refusal: Refusal) -> RefusedLine {
        self.placed(RefusedLine::of(&self.line, refusal))
    }

    fn placed(&self, refused: RefusedLine) -> RefusedLine {
        self.entry.iter().fold(refused, RefusedLine::within)
    }

    /// Puts the line into the manual's language, in which alone a preset can be part of another line.
    fn put_in_manual_words(&mut self, library: &Library, budget: &Budget) -> Result<(), RefusedLine> {
        let reader = Reader { library, budget };
        let has_several = several::split(&self.line).is_some_and(|rolls| rolls.len() > 1);
        if has_several
            && !self.line.contains("[[")
            && reader.exact(&self.line).is_err()
            && let Ok(Problem { is_several: true, heading, .. }) = Problem::typed(&self.line, reader)
        {
            (self.line, self.notes) = (heading.line, heading.notes);
            return Ok(());
        }
        let mut reading = reader.fragment(&self.line).map_err(|refused| self.placed(refused))?;
        // An exported half line must come back as it was.
        if self.entry.is_none()
            && reading.lack.is_some()
            && let Ok(whole) = reader.line(&self.line)
            && reader.line(&self.name.to_string()).is_err()
        {
            reading = whole;
        }
        if reading.exact.is_none() {
            self.line = reading.line();
        }
        self.notes = reading.notes;
        Ok(())
    }
}

/// The lines to store for `drafts`, each in the manual's language and with its game and edition written in.
pub fn drafts(
    drafts: &mut [Draft],
    owner: Owner,
    shelves: &[Shelf],
    budget: &Budget,
) -> Result<BTreeMap<PresetName, String>, RefusedLine> {
    let (own, others): (Vec<&Shelf>, Vec<&Shelf>) = shelves.iter().partition(|shelf| shelf.owner == owner);
    own.iter().for_each(|shelf| take_stored_names(drafts, shelf));
    let old = || own.iter().flat_map(|shelf| lines_of(shelf));
    let with_drafts = |drafts: &[Draft]| {
        let mut lines: BTreeMap<_, _> = old().collect();
        lines.extend(drafts.iter().map(|draft| (&draft.name, draft.line.as_str())));
        empty_library(shelves).with_shelf(lines)
    };

    // A line that uses presets is read once the others are in the manual's language.
    let library = with_drafts(drafts);
    for draft in drafts.iter_mut().filter(|draft| presets_named_in(&draft.line).is_empty()) {
        draft.put_in_manual_words(&library, budget)?;
    }
    let library = with_drafts(drafts);
    for draft in drafts.iter_mut().filter(|draft| !presets_named_in(&draft.line).is_empty()) {
        let mut used = presets_named_in(&draft.line).into_iter().filter(|name| !library.contains(name));
        if let Some(name) = used.find(|name| others.iter().any(|shelf| shelf.stored_name(name).is_some())) {
            let problem =
                format!("{} is not one of {}, and a preset can only use those beside it.", quote(name), place(owner));
            return Err(draft.reject(Cause::Impossible.because(problem, "Save it there too, or write it out.")));
        }
        draft.put_in_manual_words(&library, budget)?;
    }

    let (library, mut lines) = (with_drafts(drafts), BTreeMap::new());
    for draft in drafts.iter() {
        let line = match holds_several(&draft.line) {
            true => draft.line.clone(),
            false => sound(&draft.line, &library, budget).map_err(|refusal| draft.reject(refusal))?.line(),
        };
        if line.chars().count() > MAX_LINE_CHARS {
            let problem = format!("With its game and edition, the line passes {MAX_LINE_CHARS} characters.");
            return Err(draft.reject(Cause::PastLimit.because(problem, "Shorten it.")));
        }
        if lines.insert(draft.name.clone(), line).is_some() {
            return Err(
                draft.reject(Cause::Ambiguous.because("An earlier entry has the same name.", "Rename or remove one."))
            );
        }
    }

    // Writing the editions in can make one preset clash with another that uses it.
    let new = || lines.iter().map(|(name, line)| (name, line.as_str()));
    let library = Library::default().with_shelf(old().chain(new()));
    let before = Library::default().with_shelf(old());
    let untouched = old().filter(|(name, _)| !lines.contains_key(name));
    for (name, line) in untouched.chain(new()).filter(|(_, line)| !presets_named_in(line).is_empty()) {
        if let Err(refusal) = sound(line, &library, budget)
            && (lines.contains_key(name) || sound(line, &before, budget).is_ok())
        {
            return Err(RefusedLine::of(line, refusal).within(format!("That would break {}", quote(name))));
        }
    }
    Ok(lines)
}

/// Has each draft replace the preset that has its name in another form. A file with several forms of one name was
/// exported from a shelf that had them all, so those stay apart.
fn take_stored_names(drafts: &mut [Draft], shelf: &Shelf) {
    let names: Vec<PresetName> = drafts.iter().map(|draft| draft.name.clone()).collect();
    for draft in drafts {
        let has_twin = names.iter().any(|other| *other != draft.name && other.folded() == draft.name.folded());
        if !has_twin && let Some(stored) = shelf.stored_name(&draft.name) {
            draft.name = stored.clone();
        }
    }
}

/// Reads a line that need only be part of a question.
fn sound(line: &str, library: &Library, budget: &Budget) -> Result<Reading, Refusal> {
    let reading = Reader { library, budget }.exact(line)?;
    match reading.lack.clone() {
        Some(lack) if reading.query.is_empty() => Err(lack),
        _ => Ok(reading),
    }
}

/// Refuses to delete a preset that others on its shelf use.
pub fn unused(name: &PresetName, shelf: &Shelf) -> Result<(), Refusal> {
    let uses_it = |line: &str| presets_named_in(line).iter().any(|used| shelf.stored_name(used) == Some(name));
    let users = lines_of(shelf).filter(|(user, line)| *user != name && uses_it(line));
    match listed(users.take(5).map(|(user, _)| quote(user))) {
        users if users.is_empty() => Ok(()),
        users => {
            Err(Cause::Impossible
                .because(format!("{} is used by {users}.", quote(name)), "Change or delete those first."))
        }
    }
}

pub(super) fn place(owner: Owner) -> &'static str {
    match owner {
        Owner::Server(_) => "this server's presets",
        Owner::User(_) => "your personal presets",
    }
}

pub(super) fn lines_of(shelf: &Shelf) -> impl Iterator<Item = (&PresetName, &str)> {
    shelf.presets.iter().map(|(name, preset)| (name, preset.line.as_str()))
}

/// It has only the usual game and editions of the server whose shelf is among `shelves`.
pub(super) fn empty_library(shelves: &[Shelf]) -> Library {
    shelves.iter().find_map(|shelf| shelf.league.as_ref()).map(league::library).unwrap_or_default()
}
