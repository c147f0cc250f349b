//! Catalogues of units: loading one from its files, keeping it current, and saying what is there.

mod download;
mod files;
mod refresh;
mod update;

use std::sync::Arc;

pub use self::download::{Downloader, GITHUB};
pub use self::files::read_path;
#[cfg(any(fuzzing, test))]
pub use self::files::read_texts;
pub use self::refresh::keep_current;
pub use self::update::{UpdateError, Updated, store, update};
use crate::games::catalogue_sources;
use crate::line::{Cause, Refusal, either, quote};
use crate::lists::Source;
use crate::report::number::{counted, listed};
use crate::report::{Line, Text};
use crate::units::catalogue::Catalogue;

/// How many of the things that a catalogue lacks are named.
const MOST_NAMED: usize = 8;

/// `all` among `names` stands for every one.
pub fn sources<'a>(names: impl IntoIterator<Item = &'a str>) -> Result<Vec<&'static Source>, Refusal> {
    let names: Vec<String> = names.into_iter().map(str::to_lowercase).collect();
    if let Some(unknown) = names.iter().find(|name| *name != "all" && catalogue_sources().all(|it| it.name != *name)) {
        let fix = format!("Use {}.", either(catalogue_sources().map(|source| source.name).chain(["all"])));
        return Err(Cause::Unreadable.because(format!("There is no catalogue {}.", quote(unknown)), fix));
    }
    Ok(catalogue_sources().filter(|source| names.iter().any(|name| name == "all" || name == source.name)).collect())
}

fn size(catalogue: &Catalogue) -> String {
    format!("{}, of {}", counted(catalogue.units().count(), "unit", "units"), catalogue.contents.date)
}

/// What a load brought, and what did not resolve.
pub fn loaded(catalogue: &Catalogue) -> Text {
    let (name, lacks) = (&catalogue.contents.name, &catalogue.contents.lacks);
    let mut text = Text::from(Line::from("Loaded ").code(name).prose(format!(": {}.", size(catalogue))));
    let more = (lacks.len() > MOST_NAMED).then(|| format!("{} more", lacks.len() - MOST_NAMED));
    let names = listed(lacks.iter().take(MOST_NAMED).cloned().chain(more));
    text.extend((!names.is_empty()).then(|| Line::from(format!("It lacks {names}."))));
    text
}

/// Every catalogue that there is, whether or not it is loaded.
pub fn list(loaded: &[Arc<Catalogue>]) -> Text {
    let line = |source: &Source| {
        let own = loaded.iter().find(|catalogue| catalogue.contents.name == source.name);
        let state = own.map_or("not loaded".to_owned(), |catalogue| size(catalogue));
        Line::new().code(source.name).prose(format!(": {state} ({})", source.repository[0]))
    };
    let mut text = Text::default();
    text.extend(catalogue_sources().map(line));
    text
}
