//! Saved lines: who may change them, what a change must satisfy, and what the player is told.

pub(super) mod check;

use std::collections::BTreeMap;

use self::check::{Draft, lines_of, place};
use super::preset_file::{self, FileEntry};
pub use super::preset_file::{MAX_FILE_BYTES, too_large};
use super::{army_file, shelved};
use crate::exact::Budget;
use crate::line::{Cause, PresetName, Refusal, folded, one_line, quote};
use crate::muster::{Choosing, muster};
use crate::query::Query;
use crate::read::Library;
use crate::read::RefusedLine;
use crate::read::{Reader, standing_alone};
use crate::report::number::counted;
use crate::report::{Attachment, Line, Text};
use crate::store::{Owner, Preset, ServerId, Shelf, Store, StoreError, UserId};

pub const MAX_SERVER_PRESETS: usize = 500;
pub const MAX_PERSONAL_PRESETS: usize = 200;
const PAGE_PRESETS: usize = 15;
/// How much of a line a list shows.
const LISTED_CHARS: usize = 60;

/// Who is asking, and where.
#[derive(Debug, Clone, Copy)]
pub struct Caller {
    pub user: UserId,
    pub server: Option<ServerId>,
    /// Whether they have Manage Server there, or the role that may manage presets and lists.
    pub manages: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{}", .0.refusal)]
    Refused(RefusedLine),
    #[error(transparent)]
    Store(#[from] StoreError),
}

impl<R: Into<RefusedLine>> From<R> for Failure {
    fn from(refused: R) -> Self {
        Self::Refused(refused.into())
    }
}

/// What a change did, with files of what it removed.
pub struct Done {
    pub text: Text,
    pub files: Vec<Attachment>,
}

/// Lines that may be stored on a shelf. Checking them can take a whole request's budget, so it is a step of its own.
pub struct Checked {
    owner: Owner,
    lines: BTreeMap<PresetName, String>,
    /// What a save assumed about its line.
    notes: Vec<String>,
}

impl From<Text> for Done {
    fn from(text: Text) -> Self {
        Self { text, files: Vec::new() }
    }
}

impl Caller {
    /// The shelf that a command acts on: the server's, unless it is `personal` or there is none.
    pub(super) fn owner(self, personal: bool) -> Owner {
        self.server.filter(|_| !personal).map_or(Owner::User(self.user), Owner::Server)
    }

    /// The shelves in sight, the one that wins a clash first.
    fn owners(self) -> impl Iterator<Item = Owner> {
        self.server.map(Owner::Server).into_iter().chain([Owner::User(self.user)])
    }

    /// Refuses a change to `name` that is not theirs to make.
    fn may_change(self, shelf: &Shelf, name: &PresetName) -> Result<(), Refusal> {
        self.may_change_own(shelf, &name.to_string(), shelf.presets.get(name).map(|preset| preset.author))
    }

    /// `author` is that of what is called `name`, if it is on the shelf.
    pub(super) fn may_change_own(
        self,
        shelf: &Shelf,
        name: &str,
        author: Option<Option<UserId>>,
    ) -> Result<(), Refusal> {
        if self.manages || matches!(shelf.owner, Owner::User(_)) {
            Ok(())
        } else if shelf.locked {
            Err(Cause::Impossible.because(
                "This server's presets are locked.",
                "Ask someone with Manage Server, or save a personal one.",
            ))
        } else if author.is_some_and(|author| author != Some(self.user)) {
            let problem = format!("{} belongs to another member.", quote(name));
            Err(Cause::Impossible.because(problem, "Only its author or someone with Manage Server may change it."))
        } else {
            Ok(())
        }
    }
}

fn file_of<'a>(name: &'static str, lines: impl Iterator<Item = (&'a PresetName, &'a str)>) -> Attachment {
    let entry = |(name, line): (&PresetName, &str)| FileEntry { name: name.as_str().to_owned(), line: one_line(line) };
    let bytes = preset_file::write(lines.map(entry).collect());
    Attachment { name, bytes }
}

/// The shelves in sight, against which a save or an import is checked.
pub async fn shelves(store: &Store, caller: Caller) -> Result<Vec<Shelf>, StoreError> {
    let mut shelves = Vec::new();
    for owner in caller.owners() {
        shelves.push(store.shelf(owner).await?);
    }
    Ok(shelves)
}

/// The presets on `shelves`, without their lists.
fn presets_on(shelves: &[Shelf]) -> Library {
    let library = check::empty_library(shelves);
    shelves.iter().fold(library, |library, shelf| library.with_shelf(lines_of(shelf)))
}

/// Whether any of `lines` could name a preset or a unit. The others never touch the database.
pub fn are_needed(lines: &[String]) -> bool {
    // Half a question, such as a game's name, gives way to a preset of that name.
    let stands_alone =
        |line: &str| standing_alone(line).is_some_and(|it| it.lack.is_none() || PresetName::new(line).is_err());
    !lines.iter().all(|line| stands_alone(line))
}

/// The shelves in sight, and all that a line can name on them. It reads their lists, so a bot does it on a worker.
pub async fn visible(store: &Store, caller: Caller) -> Result<(Vec<Shelf>, Library), StoreError> {
    let shelves = shelves(store, caller).await?;
    let library = presets_on(&shelves).with_lists(shelved::in_sight(store, &shelves, caller.user).await?);
    Ok((shelves, library.with_catalogues(store.catalogues().await?)))
}

/// The visible names that contain `typed`, with their lines; those that start with it come first.
pub async fn matching(store: &Store, caller: Caller, typed: &str) -> Result<Vec<(PresetName, String)>, StoreError> {
    let typed = folded(typed.trim().trim_start_matches('$'));
    let presets = shelves(store, caller).await?.into_iter().rev().flat_map(|shelf| shelf.presets);
    let found: BTreeMap<_, _> = presets.filter(|(name, _)| name.folded().contains(&typed)).collect();
    let mut found: Vec<_> = found.into_iter().map(|(name, preset)| (name, one_line(&preset.line))).collect();
    found.sort_by_key(|(name, _)| !name.folded().starts_with(&typed));
    Ok(found)
}

/// The shelf that holds `name`, among those of the kind that `personal` asks for, and the name as it is stored.
async fn find(
    store: &Store,
    caller: Caller,
    name: &str,
    personal: Option<bool>,
) -> Result<(Shelf, PresetName), Failure> {
    let name = PresetName::new(name)?;
    let mut shelves = shelves(store, caller).await?;
    shelves.retain(|shelf| personal.is_none_or(|personal| shelf.owner == caller.owner(personal)));
    let presets: Vec<_> = shelves.iter().map(|shelf| &shelf.presets).collect();
    let (place, stored) = name.find(&presets).ok_or_else(|| presets_on(&shelves).missing(name.as_str()))?;
    let stored = stored.clone();
    Ok((shelves.swap_remove(place), stored))
}

/// Stores all of the lines or none, and returns the shelf as it was.
async fn put(store: &Store, caller: Caller, checked: &Checked) -> Result<Shelf, Failure> {
    let (owner, lines) = (checked.owner, &checked.lines);
    let mut change = store.change(owner).await?;
    let before = change.shelf().await?;
    let most = if matches!(owner, Owner::Server(_)) { MAX_SERVER_PRESETS } else { MAX_PERSONAL_PRESETS };
    let total = before.presets.len() + lines.keys().filter(|name| !before.presets.contains_key(name)).count();
    if total > most {
        let problem = format!("That would make {total} of {}, and the most is {most}.", place(owner));
        return Err(Cause::PastLimit.because(problem, "Delete some first.").into());
    }
    for (name, line) in lines {
        let old = before.presets.get(name);
        if old.is_none_or(|old| old.line != *line) {
            caller.may_change(&before, name)?;
            let author = old.map_or(Some(caller.user), |old| old.author);
            change.put(name, &Preset { line: line.clone(), author }).await?;
        }
    }
    change.commit().await?;
    Ok(before)
}

/// A unit is saved as its stats, so that the preset does not need the list. `None` for a line that names no unit.
fn with_units_written_out(line: &str, reader: Reader) -> Result<Option<String>, RefusedLine> {
    let Some(reading) = reader.fragment(line).ok().filter(|reading| reading.query.has_units()) else { return Ok(None) };
    if let Some(range) = reading.query.ranges.first() {
        let (problem, fix) =
            ("A preset of a list's unit cannot have a range.", "Save the unit, and put the range beside the preset.");
        return Err(reading.refuse(Cause::Impossible.at(range.span, problem, fix)));
    }
    let mustered =
        muster(&reading.query, &[], Choosing::Best, reader.budget).map_err(|refusal| reading.refuse(refusal))?;
    let label = reading.query.label;
    let whole = mustered.canonical(label.as_deref(), reader.budget);
    Ok(Some(whole.unwrap_or_else(|_| Query { label, ..mustered.lineup.into() }.to_string())))
}

pub fn check_save(
    (shelves, library): (&[Shelf], &Library),
    caller: Caller,
    name: &str,
    line: &str,
    personal: bool,
    budget: &Budget,
) -> Result<Checked, RefusedLine> {
    let written = with_units_written_out(line, Reader { library, budget })?;
    let line = written.as_deref().unwrap_or(line);
    let name = PresetName::new(name)?;
    let (mut drafts, owner) = ([Draft::typed(name.clone(), line)], caller.owner(personal));
    let lines = check::drafts(&mut drafts, owner, shelves, budget)?;
    let [Draft { mut notes, .. }] = drafts;
    if shelves.iter().take_while(|shelf| shelf.owner != owner).any(|shelf| shelf.stored_name(&name).is_some()) {
        notes.push(format!(
            "This server has its own {}, which hides yours here. Use another name to have both.",
            quote(&name)
        ));
    }
    Ok(Checked { owner, lines, notes })
}

/// Stores what [`check_save`] passed.
pub async fn save(store: &Store, caller: Caller, checked: Checked) -> Result<Text, Failure> {
    let before = put(store, caller, &checked).await?;
    let Checked { owner, mut lines, notes } = checked;
    let (name, line) = lines.pop_first().expect("a save has one line");
    let mut text =
        Text::from(Line::from("Saved ").code(name.to_string()).prose(format!(" in {}:", place(owner))).essential());
    text.push(Line::new().code(&line));
    text.extend(notes.into_iter().map(|note| Line::from(note).small()));
    if standing_alone(name.as_str()).is_some_and(|alone| alone.lack.is_none()) {
        text.push(format!("Use it with its `$`: {} alone is read as a line.", quote(name.as_str())).into());
    }
    let replaced = before.presets.get(&name).filter(|old| old.line != line);
    text.extend(replaced.map(|old| Line::from("It was ").code(&old.line).small()));
    Ok(text)
}

pub async fn show(store: &Store, caller: Caller, name: &str, personal: Option<bool>) -> Result<Text, Failure> {
    let (shelf, name) = find(store, caller, name, personal).await?;
    let mut text = Text::from(Line::new().code(name.to_string()).prose(format!(", from {}:", place(shelf.owner))));
    text.push(Line::new().code(&shelf.presets[&name].line).essential());
    Ok(text)
}

/// Every page of the list; there is always one.
pub async fn list(store: &Store, caller: Caller) -> Result<Vec<Text>, Failure> {
    let shelves = shelves(store, caller).await?;
    let rows: Vec<_> = shelves.iter().flat_map(|shelf| lines_of(shelf).map(move |preset| (shelf, preset))).collect();
    if rows.is_empty() {
        return Ok(vec!["There are no presets yet. `preset save` adds one.".into()]);
    }
    let page = |rows: &[(&Shelf, (&PresetName, &str))]| {
        let mut text = Text::default();
        for group in rows.chunk_by(|a, b| a.0.owner == b.0.owner) {
            let shelf = group[0].0;
            let size = format!(" ({}{})", shelf.presets.len(), if shelf.locked { ", locked" } else { "" });
            text.push(Line::new().strong(crate::report::number::capitalised(place(shelf.owner))).prose(size));
            for (_, (name, line)) in group {
                let cut = if line.chars().count() > LISTED_CHARS { "…" } else { "" };
                let hidden = shelf.owner != shelves[0].owner && shelves[0].presets.contains_key(name);
                let row = Line::new()
                    .code(name.to_string())
                    .prose(" ")
                    .code(line.chars().take(LISTED_CHARS).collect::<String>() + cut);
                text.push(row.prose(if hidden { " (hidden here)" } else { "" }));
            }
        }
        text
    };
    Ok(rows.chunks(PAGE_PRESETS).map(page).collect())
}

pub async fn delete(store: &Store, caller: Caller, name: &str, personal: Option<bool>) -> Result<Text, Failure> {
    let (Shelf { owner, .. }, name) = find(store, caller, name, personal).await?;
    let mut change = store.change(owner).await?;
    let shelf = change.shelf().await?;
    let preset = shelf.presets.get(&name).ok_or_else(|| Library::default().missing(name.as_str()))?;
    caller.may_change(&shelf, &name)?;
    check::unused(&name, &shelf)?;
    change.delete(&name).await?;
    change.commit().await?;
    let mut text =
        Text::from(Line::from("Deleted ").code(name.to_string()).prose(format!(" from {}. It was:", place(owner))));
    text.push(Line::new().code(&preset.line).essential());
    Ok(text)
}

pub async fn export(store: &Store, caller: Caller, personal: bool) -> Result<Done, Failure> {
    let shelf = store.shelf(caller.owner(personal)).await?;
    Ok(Done {
        text: format!("{} from {}.", counted(shelf.presets.len(), "preset", "presets"), place(shelf.owner)).into(),
        files: vec![file_of("presets.json", lines_of(&shelf))],
    })
}

fn drafts_in(file: &[u8]) -> Result<Vec<Draft>, RefusedLine> {
    let entries = preset_file::read(file)?;
    if entries.len() > MAX_SERVER_PRESETS {
        let problem = format!("The file holds {} presets, and the most is {MAX_SERVER_PRESETS}.", entries.len());
        return Err(Cause::PastLimit.because(problem, "Leave some out.").into());
    }
    entries.iter().enumerate().map(|(index, entry)| Draft::imported(index, entry)).collect()
}

fn nothing_imported(mut refused: RefusedLine) -> RefusedLine {
    refused.refusal.fix += " Nothing was imported.";
    refused
}

pub fn check_import(
    shelves: &[Shelf],
    caller: Caller,
    file: &[u8],
    personal: bool,
    budget: &Budget,
) -> Result<Checked, RefusedLine> {
    let owner = caller.owner(personal);
    let lines = drafts_in(file).and_then(|mut drafts| check::drafts(&mut drafts, owner, shelves, budget));
    Ok(Checked { owner, lines: lines.map_err(nothing_imported)?, notes: Vec::new() })
}

/// Stores what [`check_import`] passed.
pub async fn import(store: &Store, caller: Caller, checked: Checked) -> Result<Done, Failure> {
    let before = put(store, caller, &checked).await.map_err(|failure| match failure {
        Failure::Refused(refused) => Failure::Refused(nothing_imported(refused)),
        other => other,
    })?;
    let Checked { owner, lines, .. } = checked;
    let replaced: Vec<_> =
        lines_of(&before).filter(|(name, old)| lines.get(name).is_some_and(|new| new != old)).collect();
    let mut text = Text::from(format!("Imported {} into {}.", counted(lines.len(), "preset", "presets"), place(owner)));
    let file = (!replaced.is_empty()).then(|| {
        text.push(format!("{} replaced; here is what they were.", counted(replaced.len(), "was", "were")).into());
        file_of("replaced-presets.json", replaced.into_iter())
    });
    Ok(Done { text, files: Vec::from_iter(file) })
}

pub async fn lock(store: &Store, caller: Caller, locked: bool) -> Result<Text, Failure> {
    let server = caller
        .server
        .ok_or_else(|| Cause::Impossible.because("Only a server's presets can be locked.", "Use this in a server."))?;
    if !caller.manages {
        return Err(Cause::Impossible
            .because("Locking presets takes the Manage Server permission.", "Ask someone who has it.")
            .into());
    }
    store.set_locked(server, locked).await?;
    Ok(match locked {
        true => "This server's presets are locked: only members with Manage Server may change them.".into(),
        false => "This server's presets are unlocked: any member may save a new one.".into(),
    })
}

pub async fn forget(store: &Store, caller: Caller) -> Result<Done, Failure> {
    let (shelf, lists) = store.forget(caller.user).await?;
    let mut text = Text::from(format!(
        "Deleted {}. Nothing about you is stored now.",
        counted(shelf.presets.len(), "personal preset", "personal presets")
    ));
    text.push("Presets that you saved for a server stay there, without your name.".into());
    let mut files = Vec::from_iter((!shelf.presets.is_empty()).then(|| file_of("presets.json", lines_of(&shelf))));
    if !shelf.armies.is_empty() {
        text.push(format!("Deleted {} too.", counted(shelf.armies.len(), "army list", "army lists")).into());
        files.push(army_file::write(&lists));
    }
    if !files.is_empty() {
        text.push("Here is your only copy, in case you want them back.".into());
    }
    Ok(Done { text, files })
}
