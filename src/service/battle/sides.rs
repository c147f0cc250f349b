//! The list that a player brings to a game.

use super::Battle;
use crate::exact::Budget;
use crate::games::{game_of_list, tracking_of};
use crate::line::{Cause, Part, Refusal, one_line, quote};
use crate::lists::MAX_UNITS;
use crate::lists::at_most;
use crate::lists::tracking::GaugeKind;
use crate::muster::refitted;
use crate::query::{Element, Fielded};
use crate::read::{Library, Reader, game_named_by};
use crate::service::army_file;
use crate::service::side::{Game, list_called};
use crate::units::names;
use crate::units::stored::{Adjustment, Army, Unit};

/// The name of a side that is no list.
const UNNAMED: &str = "team";

/// `typed` is a list's name, or units split by `;`. A game whose teams keep something, such as rerolls, can be played with
/// no units, and then it is that game's name.
pub fn army_for(typed: &str, joined: Option<&Battle>, library: &Library, budget: &Budget) -> Result<Army, Refusal> {
    if let Some(list) = list_called(typed, library) {
        return Ok(Army { name: list.name.clone(), ..list.roster.army.clone() });
    }
    let mut army = Army { name: UNNAMED.to_owned(), ..Army::default() };
    if let Some((game, edition, false)) = game_named_by(typed.trim())
        && tracking_of(game).gauges.iter().any(|gauge| gauge.kind == GaugeKind::Team)
    {
        return Ok(Army { game: game.prefix(edition.unwrap_or(0)).trim_end().to_owned(), ..army });
    }
    for piece in typed.split(';').map(one_line).filter(|piece| !piece.is_empty()) {
        let (unit, copies) = unit_in(
            &piece,
            joined.map(Battle::game).or(game_of_list(&army.game)),
            Reader { library, budget },
        )
        .ok_or_else(|| {
            let fix =
                "Give a list that `/army list` shows, or a catalogue's units split by `;`, as in `2x name; name`.";
            Cause::Unreadable.because(format!("{} is no list, and no unit.", quote(&piece)), fix)
        })?;
        at_most(MAX_UNITS, army.units.len() + copies * unit.members().count(), "units")?;
        for _ in 0..copies {
            enlist(&mut army, &unit)?;
        }
    }
    army_file::check(&army)?;
    Ok(army)
}

/// The one unit that `piece` names, and how many of it.
fn unit_in(piece: &str, game: Option<Game>, reader: Reader) -> Option<(Fielded, usize)> {
    let reading = reader.side(piece, Part::Attack, game).or_else(|_| reader.side(piece, Part::Target, game)).ok()?;
    let query = refitted(&reading.query, &[]).ok()?;
    let [Element::Unit(unit)] = query.elements()[..] else { return None };
    let repeats = query.attacks.iter().flat_map(|attack| &attack.repeats).map(|times| times.first);
    // As many of a lone model are that many units, and any other size would have been made up.
    let lone = match &unit.size {
        Some(size) if unit.unit.unit.models == 1 => size.first,
        Some(_) => return None,
        None => 1,
    };
    Some((unit.clone(), repeats.fold(lone, i64::saturating_mul).clamp(0, MAX_UNITS as i64 + 1) as usize))
}

fn enlist(army: &mut Army, unit: &Fielded) -> Result<(), Refusal> {
    let (source, first) = (&unit.unit.list.roster.army, army.units.len());
    if first > 0 && army.game != source.game {
        let problem = format!("{} is not of {}, as the units before it are.", quote(&unit.unit.unit.name), army.game);
        return Err(Cause::Impossible.because(problem, "Use one game and edition throughout."));
    }
    (army.game, army.stats_from) = (source.game.clone(), source.stats_from.clone());
    for ability in &source.abilities {
        army.abilities.extend((!army.abilities.contains(ability)).then(|| ability.clone()));
    }
    for member in unit.members() {
        let adjustment = Adjustment { led_by: Vec::new(), ..member.stored().adjustment.clone() };
        let (led_by, can_lead, on_offer) = Default::default();
        army.units.push(Unit { led_by, can_lead, on_offer, adjustment, ..member.stored().clone() });
    }
    army.units.iter_mut().for_each(|unit| unit.handle.clear());
    names::give_handles(&mut army.units);
    army.units[first].led_by = army.units[first + 1..].iter().map(|leader| leader.handle.clone()).collect();
    Ok(())
}

/// The names of the lists in sight that are of the game of `battle`.
pub fn lists_to_join_with(battle: &Battle, library: &Library) -> Vec<String> {
    let host = &battle.rosters[0].army;
    let lists = library.lists().iter().filter(|list| list.roster.army.game == host.game);
    let mut names: Vec<String> = lists.map(|list| list.name.clone()).collect();
    names.extend(host.units.is_empty().then(|| host.game.clone()));
    names
}
