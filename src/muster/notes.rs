//! What an answer says of its units: which abilities are on, and what is not counted.

use super::abilities::Findings;
use crate::line::{Cause, Refusal, quote};
use crate::query::{Fielded, Query};
use crate::report::number::listed;
use crate::units::ability::Switch;
use crate::units::{ADJUSTMENT, ListUnit};

/// How many things that are not applied an answer names.
const MOST_NAMED: usize = 6;

/// `of_weapons` say what was picked or left out among them.
pub fn all(query: &Query, of_weapons: Vec<String>, findings: &Findings) -> Result<Vec<String>, Refusal> {
    let members = || query.units().flat_map(Fielded::members);
    let mut notes: Vec<String> = members().filter_map(|member| of_another_edition(member, query)).collect();
    notes.extend(of_weapons);

    let mut on: Vec<String> = Vec::new();
    for lever in findings.levers.iter().filter(|lever| lever.is_on) {
        let name = if lever.name == ADJUSTMENT { lever.name.clone() } else { quote(&lever.name) };
        on.extend((!on.contains(&name)).then_some(name));
    }
    notes.extend((!on.is_empty()).then(|| format!("On: {}.", listed(on))));
    for unit in query.units() {
        for switch in &unit.switches {
            notes.extend(of_switch(switch, unit, findings)?);
        }
    }

    let mut uncounted: Vec<&String> = Vec::new();
    for name in findings.uncounted.iter().chain(members().flat_map(|member| &member.unit.ignored)) {
        uncounted.extend((!uncounted.contains(&name)).then_some(name));
    }
    let more = uncounted.len().checked_sub(MOST_NAMED).filter(|&more| more > 0).map(|more| format!("{more} more"));
    let names = listed(uncounted.into_iter().take(MOST_NAMED).map(quote).chain(more));
    notes.extend((!names.is_empty()).then(|| format!("Not counted: {names}.")));
    let old = members().find(|member| member.list.roster.army.lacks_abilities);
    notes.extend(old.map(|member| format!("Import {} again, and its abilities will count.", quote(&member.list.name))));
    Ok(notes)
}

/// A switch that changes nothing is noted, and one for what cannot be counted is refused.
fn of_switch(Switch { name, is_on }: &Switch, unit: &Fielded, findings: &Findings) -> Result<Option<String>, Refusal> {
    let entries = unit.members().flat_map(|member| member.rulebook.within_reach(member.place));
    let called: Vec<_> = entries.map(|entry| &entry.ability).filter(|ability| ability.is_called(name)).collect();
    if *is_on && !called.is_empty() && called.iter().all(|ability| !ability.is_counted() && !ability.effects.is_empty())
    {
        let problem = format!("I cannot count {}.", quote(name));
        return Err(Cause::Impossible.at(unit.span, problem, "Type what it does in its place, as in `+1 to hit`."));
    }
    let is_applied = findings.levers.iter().any(|lever| lever.is_on && called.iter().any(|it| it.name == lever.name));
    Ok((*is_on && !is_applied).then(|| format!("{} does nothing in this attack.", quote(name))))
}

fn of_another_edition(member: &ListUnit, query: &Query) -> Option<String> {
    let (own, played) = (&member.list.roster.army.game, query.dialect.prefix(query.edition));
    (query.dialect.edition_in(own) != Some(query.edition)).then(|| {
        let (name, played) = (quote(&member.unit.name), quote(played.trim_end()));
        format!("{name} has its stats from {}, and is played under {played}.", quote(own))
    })
}

/// Which catalogues its units have their stats from.
pub fn sources(query: &Query) -> impl Iterator<Item = String> {
    let sources = query.units().flat_map(Fielded::members).map(|member| &member.list.roster.army.stats_from);
    sources.filter(|source| !source.is_empty()).map(|source| format!("The stats are from the catalogue {source}."))
}
