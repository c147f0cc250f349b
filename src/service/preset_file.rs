//! The file that presets are exported to and imported from. `docs/presets.md` gives the format.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

use crate::line::{Cause, Refusal, quote};

/// Room for a full shelf of the longest lines in any script.
pub const MAX_FILE_BYTES: usize = 4 << 20;
const FORMAT: &str = "dicewise-presets";
const VERSION: u64 = 1;

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FileEntry {
    pub name: String,
    pub line: String,
}

#[derive(Serialize, Deserialize)]
struct File<E> {
    format: String,
    version: u64,
    #[serde(default = "Option::default")]
    presets: Option<Vec<E>>,
}

pub fn write(presets: Vec<FileEntry>) -> Vec<u8> {
    let file = File { format: FORMAT.to_owned(), version: VERSION, presets: Some(presets) };
    let mut bytes = serde_json::to_vec_pretty(&file).expect("strings and numbers always serialise");
    bytes.push(b'\n');
    bytes
}

pub fn too_large() -> Refusal {
    Cause::PastLimit.because(format!("The file is larger than {} MiB.", MAX_FILE_BYTES >> 20), "Split it in two.")
}

pub fn read(bytes: &[u8]) -> Result<Vec<FileEntry>, Refusal> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(too_large());
    }
    let refuse =
        |problem: String| Cause::Unreadable.because(problem, "Use a file in the form that `preset export` writes.");
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed {
        return Err(Cause::Unreadable.because("The file is not UTF-8 or UTF-16 text.", "Save it as UTF-8."));
    }
    if text.trim().is_empty() {
        return Err(refuse("The file is empty.".to_owned()));
    }
    let unreadable = |error: serde_json::Error| {
        let problem = if error.is_data() { "This is not a preset file" } else { "The file is not valid JSON" };
        refuse(format!("{problem}: {}.", quote(error)))
    };
    let file: File<Value> = serde_json::from_str(&text).map_err(unreadable)?;
    if file.format != FORMAT {
        return Err(refuse(format!("This is not a preset file: its format is {}.", quote(file.format))));
    }
    if file.version != VERSION {
        let problem = format!("The file is version {}, and this Dicewise reads version {VERSION}.", file.version);
        return Err(Cause::Unreadable.because(problem, "Upgrade Dicewise to import it."));
    }
    let entries = file.presets.ok_or_else(|| refuse("The file has no `presets` list.".to_owned()))?;
    let entry = |(index, value): (usize, Value)| {
        let name = value["name"].as_str().map(|name| format!(" ({})", quote(name))).unwrap_or_default();
        serde_json::from_value(value).map_err(|error| refuse(format!("Entry {}{name}: {}.", index + 1, quote(error))))
    };
    let entries: Vec<FileEntry> = entries.into_iter().enumerate().map(entry).collect::<Result<_, _>>()?;
    // A `Value` keeps only the last of two equal keys, and says nothing.
    serde_json::from_str::<File<FileEntry>>(&text).map_err(unreadable)?;
    // Some systems save an accent as a character of its own, which no symbol of a die may hold.
    let composed = |entry: FileEntry| FileEntry { name: entry.name.nfc().collect(), line: entry.line.nfc().collect() };
    Ok(entries.into_iter().map(composed).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file(entry: &str) -> String {
        format!("{{\"format\": \"{FORMAT}\", \"version\": 1,\r\n\"presets\": [{entry}]}}")
    }

    #[test]
    fn a_file_reads_alike_however_it_was_saved() {
        let plain = file(r#"{"name": "café", "line": "$thé"}"#);
        let utf16: Vec<u8> = format!("\u{FEFF}{plain}").encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [plain.replace('é', "e\u{301}").into(), plain.replace('é', r"\u00e9").into(), utf16] {
            let entries = read(&bytes).unwrap();
            assert_eq!((&*entries[0].name, &*entries[0].line), ("café", "$thé"));
        }
    }

    #[test]
    fn an_unclear_file_is_refused_with_the_cause() {
        for (text, cause) in [
            (" \n".to_owned(), "The file is empty."),
            (file(r#"{"name": "a", "line": "d6"},"#), "not valid JSON: `trailing comma at line 2"),
            (file(r#"{"name": "a", "line": "d6", "line": "d8"}"#), "duplicate field ˋlineˋ at line 2"),
        ] {
            let problem = read(text.as_bytes()).unwrap_err().problem;
            assert!(problem.contains(cause), "{problem}");
        }
        assert_eq!(read(b"{\"format\": \"caf\xE9\"}").unwrap_err().problem, "The file is not UTF-8 or UTF-16 text.");
    }
}
