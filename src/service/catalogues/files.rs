//! From a folder or a zip to a catalogue, which is known by what its files hold.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;

use time::OffsetDateTime;
use walkdir::WalkDir;
use zip::ZipArchive;

use crate::exact::Budget;
use crate::games::catalogue_sources;
use crate::line::{Cause, Refusal, either, quote};
use crate::lists::{Format, Source};
use crate::units::catalogue::Catalogue;

const MOST_FILES: usize = 20_000;
const MOST_FILE_BYTES: u64 = 32 << 20;
const MOST_BYTES: u64 = 512 << 20;
const MOST_DEPTH: usize = 6;
const ENDINGS: [&str; 3] = [".cat", ".gst", ".json"];
const FIX: &str = "Load a sound copy of the catalogue.";

/// A file's name, its text, and the day on which it was last changed.
type Opened = (String, String, (i32, u8, u8));

fn may_be_data(path: &str) -> bool {
    let is_aside = |part: &str| part.starts_with('.') || ["node_modules", "__MACOSX"].contains(&part);
    ENDINGS.iter().any(|ending| path.to_lowercase().ends_with(ending)) && !path.split(['/', '\\']).any(is_aside)
}

fn unreadable(name: &str, error: impl ToString) -> Refusal {
    Cause::Unreadable.because(format!("I cannot read {}: {}.", quote(name), error.to_string()), FIX)
}

fn too_large(what: String) -> Refusal {
    Cause::PastLimit.because(format!("The catalogue has {what}."), FIX)
}

/// It is read no further than just past the limit.
fn text_of(name: &str, file: impl Read) -> Result<String, Refusal> {
    let mut bytes = Vec::new();
    file.take(MOST_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(|error| unreadable(name, error))?;
    if bytes.len() as u64 > MOST_FILE_BYTES {
        return Err(too_large(format!("a file of more than {} MiB, {}", MOST_FILE_BYTES >> 20, quote(name))));
    }
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.into_owned()),
        _ => Err(unreadable(name, "it is not UTF-8 or UTF-16 text")),
    }
}

pub fn read_path(path: &Path) -> Result<Catalogue, Refusal> {
    let shown = path.display().to_string();
    if !path.is_dir() {
        return read_zip(File::open(path).map_err(|error| unreadable(&shown, error))?);
    }
    let is_searched =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || may_be_data(&format!("{}.cat", entry.file_name().display()));
    let entries = WalkDir::new(path)
        .max_depth(MOST_DEPTH)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_searched);
    let entries =
        entries.take(MOST_FILES + 1).collect::<Result<Vec<_>, _>>().map_err(|error| unreadable(&shown, error))?;
    if entries.len() > MOST_FILES {
        return Err(too_large(format!("more than {MOST_FILES} files")));
    }
    let files = entries.iter().filter(|it| it.file_type().is_file() && may_be_data(&it.file_name().to_string_lossy()));
    catalogue(files.map(|entry| {
        let name = entry.file_name().to_string_lossy().into_owned();
        let opened = File::open(entry.path()).and_then(|file| io::Result::Ok((file.metadata()?.modified()?, file)));
        let (changed, file) = opened.map_err(|error| unreadable(&name, error))?;
        let (year, month, day) = OffsetDateTime::from(changed).to_calendar_date();
        text_of(&name, file).map(|text| (name, text, (year, month.into(), day)))
    }))
}

pub fn read_zip(zip: impl Read + Seek) -> Result<Catalogue, Refusal> {
    let damaged = |_| Cause::Unreadable.because("The catalogue is no folder, and no whole zip.", FIX);
    let mut archive = ZipArchive::new(zip).map_err(damaged)?;
    if archive.len() > MOST_FILES {
        return Err(too_large(format!("more than {MOST_FILES} files")));
    }
    let files = (0..archive.len()).filter_map(|place| {
        let file = match archive.by_index(place) {
            Ok(file) => file,
            Err(error) => return Some(Err(damaged(error))),
        };
        let path = Some(String::from_utf8_lossy(file.name_raw()).into_owned()).filter(|path| may_be_data(path))?;
        let name = path.rsplit('/').next().unwrap_or(&path).to_owned();
        let day = file.last_modified().map(|it| (it.year().into(), it.month(), it.day())).unwrap_or_default();
        Some(text_of(&name, file).map(|text| (name, text, day)))
    });
    catalogue(files)
}

/// The first file that is of a known catalogue says which. Those of none, such as an older edition's, are passed over.
fn catalogue(files: impl Iterator<Item = Result<Opened, Refusal>>) -> Result<Catalogue, Refusal> {
    let (newest, mut bytes) = (Cell::new((0, 0, 0)), 0);
    let known = files.filter_map(|file| {
        let (name, text, day) = match file {
            Ok(opened) => opened,
            Err(refusal) => return Some(Err(refusal)),
        };
        bytes += text.len() as u64;
        if bytes > MOST_BYTES {
            return Some(Err(too_large(format!("more than {} MiB", MOST_BYTES >> 20))));
        }
        let source = catalogue_sources().find(|source| text.contains(source.sign))?;
        newest.set(newest.get().max(day));
        Some(Ok((source, name, text)))
    });
    let mut known = known.peekable();
    let source: &Source = match known.peek() {
        Some(Ok((source, ..))) => source,
        Some(Err(refusal)) => return Err(refusal.clone()),
        None => {
            let fix = format!("Load a copy of {}.", either(catalogue_sources().map(|source| source.repository[0])));
            return Err(Cause::Unreadable.because("It holds no catalogue that I know.", fix));
        }
    };
    let mut own = known.map(|file| match file? {
        (other, name, text) if other.name == source.name => Ok((name, text)),
        (other, ..) => {
            let problem = format!("It holds both {} and {}.", quote(source.name), quote(other.name));
            Err(Cause::Ambiguous.because(problem, "Load one at a time."))
        }
    });
    let mut catalogue = match source.format {
        Format::BsData(compiler) => compiler.read(source.game, &mut own, &Budget::request()),
        Format::Own(read) => read(&mut own, &Budget::request()),
    }?;
    if catalogue.units().next().is_none() {
        return Err(Cause::Unreadable.because(format!("This copy of {} has no units.", quote(source.name)), FIX));
    }
    let ((year, month, day), contents) = (newest.get(), &mut catalogue.contents);
    (contents.name, contents.game) = (source.name.to_owned(), source.game.to_owned());
    contents.date = format!("{year:04}-{month:02}-{day:02}");
    Ok(catalogue)
}

/// A catalogue of files that have no names and no dates.
#[cfg(any(fuzzing, test))]
pub fn read_texts(texts: &[&str]) -> Result<Catalogue, Refusal> {
    catalogue(texts.iter().map(|text| Ok((String::new(), (*text).to_owned(), (0, 0, 0)))))
}
