//! A faction as one side of a matchup.

use std::sync::Arc;

use crate::games::{GAMES, game_of_list};
use crate::line::{Part, Refusal};
use crate::read::{Reader, game_named_by};
use crate::service::side::{Game, name_and_words};
use crate::units::List;
use crate::units::catalogue::Catalogue;
use crate::units::names::stems;

pub struct Faction<'a> {
    catalogue: &'a Catalogue,
    place: usize,
    /// What is said of each of its units.
    pub words: &'a str,
}

impl<'a> Faction<'a> {
    /// The one that `side` names, after its game if it has that. One word of a name will do, as `tau` does, unless it is
    /// a unit's. `other` is the game of the other side, if that is known.
    pub fn named(side: &'a str, part: Part, other: Option<Game>, reader: Reader<'a>) -> Option<Self> {
        let (name, words) = name_and_words(side);
        let openings = name.match_indices(' ').map(|(end, _)| name.split_at(end));
        let head =
            openings.filter_map(|(head, rest)| Some((game_named_by(head).filter(|it| !it.2)?, rest))).next_back();
        let wanted = stems(head.map_or(name, |(_, rest)| rest));
        let mut found = Vec::new();
        for catalogue in reader.library.catalogues().iter().filter(|_| !side.contains(';') && !wanted.is_empty()) {
            let Some((game, edition)) = game_of_list(&catalogue.contents.game) else { continue };
            let is_ruled_out = head.is_some_and(|((named, named_edition, _), _)| {
                named.dialect != game.dialect || named_edition.is_some_and(|named| named != edition)
            });
            let likelihood = (
                other.map(|(other, other_edition)| (other.dialect != game.dialect, other_edition != edition)),
                !reader.library.is_usual_game(&game.dialect),
                GAMES.iter().position(|it| it.dialect == game.dialect),
                edition != reader.library.usual_edition(&game.dialect),
            );
            for (place, own) in catalogue.contents.factions.iter().map(|own| stems(own)).enumerate() {
                if !is_ruled_out && (own.starts_with(&wanted) || own.ends_with(&wanted)) {
                    found.push(((own != wanted, likelihood), Self { catalogue, place, words: words.trim() }));
                }
            }
        }
        found.sort_by_key(|(order, _)| *order);
        let is_torn = matches!(&found[..], [(first, _), (second, _), ..] if first == second);
        let ((is_partial, _), faction) = found.into_iter().next()?;
        (!is_partial || (!is_torn && reader.side(side, part, other).is_err())).then_some(faction)
    }

    pub fn name(&self) -> &str {
        &self.catalogue.contents.factions[self.place]
    }

    /// Each as a list of its own. Those that the game has retired are left out.
    pub fn units(&self) -> Result<Vec<Arc<List>>, Refusal> {
        let own = self.catalogue.units().filter(|(_, unit)| unit.factions.contains(&self.place) && !unit.is_legends);
        own.map(|(place, _)| self.catalogue.fielded(place)).collect()
    }
}
