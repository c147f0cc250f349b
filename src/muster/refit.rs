//! A catalogue's unit has the size and the wargear that its line asks for.

use std::borrow::Cow;

use crate::games::game_of_list;
use crate::line::{Cause, Refusal, quote};
use crate::query::{Fielded, Leaders, Query};
use crate::units::{ListUnit, Pick};

/// `query` with each such unit put together afresh. `cell` has the place of the number to take from each range.
pub fn refitted<'a>(query: &'a Query, cell: &[usize]) -> Result<Cow<'a, Query>, Refusal> {
    if query.units().flat_map(Fielded::members).all(|member| member.list.origin.is_none()) {
        return Ok(Cow::Borrowed(query));
    }
    let mut query = query.clone();
    for unit in query.units_mut() {
        let size = unit.size.as_ref().and_then(|size| u32::try_from(size.at(cell)).ok());
        unit.unit = member(&unit.unit, size, &unit.picks)?;
        // As many of a lone model are that many units.
        unit.size.take_if(|_| size == Some(unit.unit.unit.models));
        if let Leaders::Named(leaders) = &mut unit.leaders {
            for leader in leaders {
                *leader = member(leader, None, &unit.picks)?;
            }
        }
        for (name, asked) in
            unit.picks.iter().filter_map(|it| Some((it.needs()?, Pick::count_of(it.needs()?, &unit.picks)?)))
        {
            let count: u32 = unit.members().map(|member| member.unit.copies_of(name)).sum();
            if count != asked {
                let problem =
                    format!("{} has {count} × {} here, and not {asked}.", quote(&unit.unit.unit.name), quote(name));
                return Err(Cause::Impossible.at(
                    unit.span,
                    problem,
                    "Leave out that number, or change the unit's size.",
                ));
            }
        }
        let is_on_offer =
            |name: &&str| unit.members().any(|it| it.stored().on_offer.iter().flatten().any(|own| own == name));
        let is_carried = |name: &&str| unit.members().any(|it| it.unit.weapons().any(|own| own.name == *name));
        if let Some(name) =
            unit.picks.iter().filter_map(Pick::needs).find(|name| is_on_offer(name) && !is_carried(name))
        {
            let problem = format!("{} has no room for {} here.", quote(&unit.unit.unit.name), quote(name));
            return Err(Cause::Impossible.at(unit.span, problem, "Give it more models, or fewer options."));
        }
    }
    Ok(Cow::Owned(query))
}

fn member(own: &ListUnit, size: Option<u32>, picks: &[Pick]) -> Result<ListUnit, Refusal> {
    let Some(list) = own.refitted(size, picks).transpose()? else {
        return Ok(own.clone());
    };
    let (game, edition) = game_of_list(&list.roster.army.game).expect("a catalogue has a game");
    ListUnit::of(&list, 0, game.tables().expect("a game with lists has words"), edition)
}

/// `query` with each other weapon that a unit could as well have had, where its catalogue has no default.
pub fn with_other_weapons(query: &Query) -> Vec<Query> {
    let [attack] = &query.attacks[..] else { return Vec::new() };
    let unit = attack.section.unit().filter(|unit| unit.picks.is_empty());
    let others = unit.and_then(|unit| unit.unit.list.origin.as_ref()).map_or(&[][..], |origin| &origin.undecided);
    others.iter().map(|name| with_pick(query, Pick::Swap(name.clone()))).collect()
}

/// `query` with `pick` said of its first attacker.
pub fn with_pick(query: &Query, pick: Pick) -> Query {
    let mut query = query.clone();
    query.attacks[0].section.unit_mut().into_iter().for_each(|unit| unit.picks.push(pick.clone()));
    query
}
