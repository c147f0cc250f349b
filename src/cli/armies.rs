//! Army lists from the terminal.

use std::io::{self, Write};

use super::arguments::{ArmyVerb, Who};
use super::failure::CliError;
use super::output::{print, print_json, write_file};
use super::presets::{caller, location, print_with_files, read_import, with_store};
use crate::exact::Budget;
use crate::service::{armies, presets};
use crate::settings::Settings;

pub fn run(verb: ArmyVerb, who: Who) -> Result<(), CliError> {
    let (location, caller, budget) = (location(&Settings::load()?)?, caller(who), Budget::request());
    let visible = || with_store(&location, async |store| Ok(presets::visible(store, caller).await?));
    let find = |name: &str| with_store(&location, async |store| armies::find(store, caller, name, None).await);
    match verb {
        ArmyVerb::Import { file, name } => {
            let bytes = read_import(&file, armies::MAX_FILE_BYTES)?;
            let loaded =
                location.path().exists().then(|| with_store(&location, async |store| Ok(store.catalogues().await?)));
            let upload = armies::read(&bytes, name.as_deref(), &loaded.transpose()?.unwrap_or_default(), &budget)?;
            let (done, _) = with_store(&location, async |store| armies::import(store, caller, upload, false).await)?;
            print_with_files(done)
        }
        ArmyVerb::List => {
            let (shelves, presets) = visible()?;
            armies::list(&shelves, &presets).iter().try_for_each(print)
        }
        ArmyVerb::Show { name, json } => {
            let (owner, army) = find(&name)?;
            if json {
                print_json(&armies::show_json(&army))
            } else {
                armies::show(owner, &army).iter().try_for_each(print)
            }
        }
        ArmyVerb::Adjust { unit, words } => {
            let (shelves, presets) = visible()?;
            let adjusted = armies::check_adjustment(&shelves, &presets, &unit, &words.join(" "), &budget)?;
            print(&with_store(&location, async |store| armies::adjust(store, caller, adjusted).await)?)
        }
        ArmyVerb::Delete { name } => {
            print_with_files(with_store(&location, async |store| armies::delete(store, caller, &name, None).await)?)
        }
        ArmyVerb::Export { name, file } => {
            let (owner, army) = find(&name)?;
            let done = armies::export(owner, &army);
            match file {
                Some(path) => write_file(&path, &done.files[0].bytes).and_then(|()| print(&done.text)),
                None => Ok(io::stdout().write_all(&done.files[0].bytes)?),
            }
        }
    }
}
