//! From a builder's export to an army, with the stats that it holds or else with a catalogue's.

use std::sync::Arc;

use crate::exact::Budget;
use crate::games::{IMPORTERS, game_of_list};
use crate::line::{Cause, Refusal, quote};
use crate::lists::order::{self, Filled, Order};
use crate::lists::roster;
use crate::lists::{Document, FOR_OTHER_GAMES, HOW_TO_LOAD};
use crate::units::catalogue::Catalogue;
use crate::units::names;
use crate::units::stored::Army;

/// The army, and what was not found or had to be assumed.
pub fn army(
    document: &Document,
    catalogues: &[Arc<Catalogue>],
    budget: &Budget,
) -> Result<(Army, Vec<String>), Refusal> {
    let with_stats = || IMPORTERS.iter().find_map(|importer| (importer.read)(document, budget));
    // The later games have the surer signs.
    let ordered = || IMPORTERS.iter().rev().find_map(|importer| (importer.order)(document));
    let from_catalogue = |order: Order| filled(&order, catalogues, budget);
    let read = || with_stats().map(|army| Ok((army?, Vec::new())));
    let (mut army, notes) = match document {
        Document::Tree(_) => read().or_else(|| ordered().map(from_catalogue)),
        Document::Text(text) => ordered().map(from_catalogue).or_else(read).or_else(|| {
            // One of New Recruit's forms has no sign of its game.
            from_catalogue(Order { names_every_weapon: true, ..order::from_text(text) }).ok().map(Ok)
        }),
    }
    .unwrap_or_else(|| Err(unread(document)))?;
    army.name = names::handle(&army.title, names::UNTITLED);
    names::give_handles(&mut army.units);
    Ok((army, notes))
}

/// By the catalogue that has most of its units; of equals, that of its own edition, or else the one whose costs agree.
fn filled(order: &Order, catalogues: &[Arc<Catalogue>], budget: &Budget) -> Result<(Army, Vec<String>), Refusal> {
    let game = order.game.and_then(game_of_list).map(|(game, _)| game);
    let own =
        catalogues.iter().filter(|it| game.is_none_or(|game| game.dialect.edition_in(&it.contents.game).is_some()));
    let fillings = own.map(|catalogue| order::fill(order, catalogue, budget)).collect::<Result<Vec<Filled>, _>>()?;
    let best = fillings.into_iter().max_by_key(|it| (it.fit.0, order.game == Some(&it.army.game), it.fit.1));
    let title = game.map_or("", |game| game.title);
    match best {
        Some(Filled { army, mut notes, fit: (found, _) })
            if found > 0 && (game.is_some() || 2 * found > order.units.len()) =>
        {
            let other = order.game.filter(|game| *game != army.game);
            notes.extend(
                other.map(|own| format!("It seems to be for {}, but is read for {}.", quote(own), quote(&army.game))),
            );
            Ok((army, notes))
        }
        Some(_) => {
            let fix = "Import the builder's own export, in English.";
            Err(Cause::Unreadable.because(format!("I found none of this {title} list's units in the catalogue."), fix))
        }
        None => {
            let fix = format!("Import a `.rosz` or JSON export that has them, if its builder makes one. {HOW_TO_LOAD}");
            Err(Cause::Unreadable.because(format!("This {title} list has no stats, and no catalogue is loaded."), fix))
        }
    }
}

/// The refusal of a document that no importer takes for its own.
fn unread(document: &Document) -> Refusal {
    if let Document::Tree(file) = document
        && file.get("roster").is_some()
    {
        let system = roster::system_named(file);
        let problem = match &system {
            None => "This roster names no game and edition, and has no stats that I know.".to_owned(),
            Some(system) => format!("This roster is for {}, which I cannot import.", quote(system)),
        };
        let steps = "Build or open it for 10th or 11th edition in New Recruit, choose Export, then `.rosz` or JSON, \
            and import that file. A roster saved by BattleScribe works too.";
        return Cause::Unreadable
            .because(problem, if system.is_none_or(|it| it.contains("40")) { steps } else { FOR_OTHER_GAMES });
    }
    let kinds = IMPORTERS.iter().map(|importer| importer.takes).filter(|takes| !takes.is_empty());
    let fix = format!("Import {}. With a catalogue, a list as text will do.", Vec::from_iter(kinds).join("; or "));
    Cause::Unreadable.because("This is not an army list that I can read.", fix)
}
