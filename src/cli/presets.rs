//! Presets from the terminal. The database is opened only when one is used.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use super::arguments::{PresetVerb, Who};
use super::failure::CliError;
use super::output::{print, write_file};
use crate::exact::Budget;
use crate::read::Library;
use crate::service::presets::{self, Caller, Done};
use crate::settings::Settings;
use crate::store::{Location, ServerId, Store, UserId};

/// No Discord user has this id.
const TERMINAL_USER: u64 = 0;

pub fn caller(who: Who) -> Caller {
    Caller { user: UserId(who.user.unwrap_or(TERMINAL_USER)), server: who.server.map(ServerId), manages: true }
}

pub fn location(settings: &Settings) -> Result<Location, CliError> {
    Location::new(&settings.database_url()).map_err(|error| CliError::Store("in DATABASE_URL".into(), error))
}

pub fn with_store<T>(
    location: &Location,
    work: impl AsyncFnOnce(&Store) -> Result<T, presets::Failure>,
) -> Result<T, CliError> {
    let outcome = tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let store = Store::open(location).await?;
        let outcome = work(&store).await;
        store.close().await;
        outcome
    });
    outcome.map_err(|failure| match failure {
        presets::Failure::Refused(refused) => refused.into(),
        presets::Failure::Store(error) => CliError::Store(location.path().to_owned(), error),
    })
}

pub fn for_lines(lines: &[String], who: Who) -> Result<Library, CliError> {
    if who.server.is_none() && !presets::are_needed(lines) {
        return Ok(Library::default());
    }
    let location = location(&Settings::load()?)?;
    if !location.path().exists() {
        return Ok(Library::default());
    }
    with_store(&location, async |store| Ok(presets::visible(store, caller(who)).await?.1))
}

/// Stops just past the limit, so that a huge or endless file is refused and not read.
pub fn read_import(path: &Path, most_bytes: usize) -> Result<Vec<u8>, CliError> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(most_bytes as u64 + 1).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|error| CliError::File(path.to_owned(), error))
}

pub fn run(verb: PresetVerb, who: Who) -> Result<(), CliError> {
    let (location, caller) = (location(&Settings::load()?)?, caller(who));
    let import =
        if let PresetVerb::Import { file } = &verb { read_import(file, presets::MAX_FILE_BYTES)? } else { Vec::new() };
    let done: Vec<Done> = with_store(&location, async |store| {
        Ok(vec![match &verb {
            PresetVerb::Save { name, line } => {
                let (shelves, visible) = presets::visible(store, caller).await?;
                let checked =
                    presets::check_save((&shelves, &visible), caller, name, &line.joined(), false, &Budget::request())?;
                presets::save(store, caller, checked).await?.into()
            }
            PresetVerb::Show { name } => presets::show(store, caller, name, None).await?.into(),
            PresetVerb::List => return Ok(presets::list(store, caller).await?.into_iter().map(Done::from).collect()),
            PresetVerb::Delete { name } => presets::delete(store, caller, name, None).await?.into(),
            PresetVerb::Export { .. } => presets::export(store, caller, false).await?,
            PresetVerb::Import { .. } => {
                let shelves = presets::shelves(store, caller).await?;
                let checked = presets::check_import(&shelves, caller, &import, false, &Budget::request())?;
                presets::import(store, caller, checked).await?
            }
            PresetVerb::Lock { off } => presets::lock(store, caller, !off).await?.into(),
            PresetVerb::Forget => presets::forget(store, caller).await?,
        }])
    })?;
    for done in done {
        match &verb {
            PresetVerb::Export { file: Some(path) } => {
                write_file(path, &done.files[0].bytes).and_then(|()| print(&done.text))?;
            }
            PresetVerb::Export { file: None } => io::stdout().write_all(&done.files[0].bytes)?,
            _ => print_with_files(done)?,
        }
    }
    Ok(())
}

/// What was done, and after it the last copies of what it removed.
pub fn print_with_files(Done { text, files }: Done) -> Result<(), CliError> {
    print(&text)?;
    Ok(files.iter().try_for_each(|file| io::stdout().write_all(&file.bytes))?)
}
