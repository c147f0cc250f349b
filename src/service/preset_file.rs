//! The file that presets are exported to and imported from. `docs/presets.md` gives the format.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::line::{Cause, Refusal, quote};

/// Room for a full shelf of the longest lines in any script.
pub const MAX_FILE_BYTES: usize = 4 << 20;
const FORMAT: &str = "dicewise-presets";
const VERSION: u64 = 1;

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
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

pub fn write(presets: Vec<Entry>) -> Vec<u8> {
    let file = File { format: FORMAT.to_owned(), version: VERSION, presets: Some(presets) };
    let mut bytes = serde_json::to_vec_pretty(&file).expect("strings and numbers always serialise");
    bytes.push(b'\n');
    bytes
}

pub fn too_large() -> Refusal {
    Cause::PastLimit.because(format!("The file is larger than {} MiB.", MAX_FILE_BYTES >> 20), "Split it in two.")
}

pub fn read(bytes: &[u8]) -> Result<Vec<Entry>, Refusal> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(too_large());
    }
    let refuse =
        |problem: String| Cause::Unreadable.because(problem, "Use a file in the form that `preset export` writes.");
    let text = crate::encoding::decode(bytes)
        .map_err(|error| Cause::Unreadable.because(format!("The file {error}."), "Save it as UTF-8."))?;
    let file: File<Value> =
        serde_json::from_str(&text).map_err(|error| refuse(format!("This is not a preset file: {}.", quote(error))))?;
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
    entries.into_iter().enumerate().map(entry).collect()
}
