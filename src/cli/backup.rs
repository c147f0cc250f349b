//! `dicewise backup`.

use std::path::Path;

use super::failure::CliError;
use super::output::print;
use super::presets;
use crate::settings::Settings;
use crate::store;

pub fn run(copy: &Path) -> Result<(), CliError> {
    let location = presets::location(&Settings::load()?)?;
    let files = format!("{} to {}", location.path().display(), copy.display());
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    match runtime.block_on(store::back_up(&location, copy)) {
        Ok(()) => print(&format!("Copied {files}.").into()),
        Err(error) => Err(CliError::Backup(files, error)),
    }
}
