//! A number that changes when what some lines name is changed.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use super::side::list_opening;
use crate::exact::Budget;
use crate::games::GAMES;
use crate::query::{Fielded, Query};
use crate::read::{Library, Reader};

/// Each of `texts` is a line, one side of a line, or a list's name.
pub fn gist(texts: &[String], library: &Library, budget: &Budget) -> u32 {
    let mut hasher = FxHasher::default();
    for game in GAMES.into_iter().filter(|game| library.is_usual_game(&game.dialect)) {
        game.dialect.names[0].hash(&mut hasher);
    }
    for text in texts.iter().filter(|_| !library.is_empty()) {
        if let Some((list, _)) = list_opening(text, library) {
            (&list.name, list.revision, &list.states).hash(&mut hasher);
        } else if let Ok(reading) = (Reader { library, budget }).fragment(text) {
            for member in reading.query.units().flat_map(Fielded::members) {
                match member.list.origin {
                    // A catalogue is loaded afresh each week, and seldom changes any one unit.
                    Some(_) => member.stored().hash(&mut hasher),
                    None => (&member.list.name, member.list.revision, member.place).hash(&mut hasher),
                }
                member.is_in_a_game().then(|| member.state().hash(&mut hasher));
            }
            if let (true, Ok(lineup)) = (reading.query.has_presets(), reading.query.lineup(&[])) {
                Query::from(lineup).to_string().hash(&mut hasher);
            }
        }
    }
    hasher.finish() as u32
}
