//! Catalogues of units from the terminal.

use std::io::{self, Write};

use super::arguments::CatalogueVerb;
use super::failure::CliError;
use super::output::print;
use super::presets::{location, with_store};
use crate::line::{Cause, quote};
use crate::report::{Line, Text};
use crate::service::catalogues::{self, Downloader, Updated};
use crate::settings::Settings;

pub fn downloader(settings: &Settings) -> Result<Downloader, CliError> {
    let base = settings.catalogue_base()?;
    Downloader::new(base.as_deref().unwrap_or(catalogues::GITHUB)).map_err(|error| CliError::Catalogue(error.into()))
}

pub fn run(verb: CatalogueVerb) -> Result<(), CliError> {
    let settings = Settings::load()?;
    let location = location(&settings)?;
    match verb {
        CatalogueVerb::Load { path } => {
            let catalogue = catalogues::read_path(&path)?;
            let stored = with_store(&location, async |store| Ok(catalogues::store(store, catalogue, None).await))??;
            print(&catalogues::loaded(&stored))
        }
        CatalogueVerb::Update { mut names } => {
            if names.is_empty() {
                names = Some(settings.catalogues()).filter(|names| !names.is_empty()).unwrap_or(vec!["all".to_owned()]);
            }
            let (downloader, mut failed) = (downloader(&settings)?, 0);
            for source in catalogues::sources(names.iter().map(String::as_str))? {
                match with_store(&location, async |store| Ok(catalogues::update(store, &downloader, source).await))? {
                    Ok(Updated::Loaded(catalogue)) => print(&catalogues::loaded(&catalogue))?,
                    Ok(Updated::Current) => print(&Text::from(Line::new().code(source.name).prose(" is current.")))?,
                    Err(error) => {
                        writeln!(io::stderr(), "{} is left as it was. {error}", source.name)?;
                        failed += 1;
                    }
                }
            }
            if failed == 0 { Ok(()) } else { Err(CliError::NotUpdated(failed)) }
        }
        CatalogueVerb::List if !location.path().exists() => print(&catalogues::list(&[])),
        CatalogueVerb::List => {
            print(&catalogues::list(&with_store(&location, async |store| Ok(store.catalogues().await?))?))
        }
        CatalogueVerb::Remove { name } => {
            for source in catalogues::sources([name.as_str()])? {
                if with_store(&location, async |store| Ok(store.remove_catalogue(source.name).await?))? {
                    print(&Text::from(Line::from("Removed ").code(source.name).prose(".")))?;
                } else if name != "all" {
                    let problem = format!("{} is not loaded.", quote(source.name));
                    return Err(Cause::Impossible.because(problem, "`catalogue list` shows those that are.").into());
                }
            }
            Ok(())
        }
    }
}
