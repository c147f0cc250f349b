//! In a game, a line has what its team has left, such as its rerolls, unless it says how many there are.

use super::library::Library;
use super::reading::Reading;
use crate::games::tracking_of;
use crate::line::{Source, Span};
use crate::lists::tracking::GaugeKind;
use crate::muster::state::gauge_word;
use crate::query::Element;
use crate::units::ability::Role;
use crate::units::state::TEAM;

/// The team is that of the first unit that attacks, or else the asker's.
pub fn with_supplies(mut reading: Reading, library: &Library) -> Reading {
    let game = reading.game();
    for gauge in tracking_of(game).gauges.iter().filter(|gauge| gauge.kind == GaugeKind::Team) {
        let named = reading.query.attacks.iter().find_map(|attack| attack.section.unit()).map(|it| &it.unit.list);
        let own = library.lists().iter().find(|list| list.usual_role == Some(Role::Attacker));
        let level = named.or(own).and_then(|list| list.state_of(TEAM).gauges.get(gauge.name));
        let Some(word) = level.and_then(|level| gauge_word(game, gauge, Role::Attacker, *level)) else { continue };
        let Ok(lineup) = reading.query.lineup(&[]) else { continue };
        let sections = lineup.attacks.iter().map(|attack| &attack.section).chain(&lineup.target);
        // The other side's table has a word of its own for the same.
        let said = game.word(Role::Target.part(), &word.to_string()).into_iter().chain([word.clone()]);
        let said = Vec::from_iter(said);
        let is_said = sections.flat_map(|it| it.words()).any(|own| said.iter().any(|it| it.is_like(own)));
        if let Some(first) = reading.query.attacks.first_mut().filter(|_| !is_said) {
            first.section.elements.push(Element::Word(word.given_by(Source::State, Span::default())));
        }
    }
    reading
}
