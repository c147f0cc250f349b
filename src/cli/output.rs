//! Writing to the terminal and to files.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use serde::Serialize;

use super::failure::CliError;
use crate::chart::Picture;
use crate::report::{Style, Text};

pub fn print(text: &Text) -> Result<(), CliError> {
    Ok(writeln!(io::stdout(), "{}", text.render(Style::Plain))?)
}

pub fn print_json(answer: &impl Serialize) -> Result<(), CliError> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    serde_json::to_writer(&mut out, answer).map_err(io::Error::from)?;
    Ok(writeln!(out).and_then(|()| out.flush())?)
}

pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), CliError> {
    std::fs::write(path, bytes).map_err(|error| CliError::File(path.to_owned(), error))
}

/// Its key goes to standard error, so that it never breaks into JSON.
pub fn write_picture(path: &Path, picture: Picture) -> Result<(), CliError> {
    write_file(path, &picture.png)?;
    Ok(picture
        .key
        .into_iter()
        .try_for_each(|key| writeln!(io::stderr(), "{}", Text::from(key).render(Style::Plain)))?)
}
