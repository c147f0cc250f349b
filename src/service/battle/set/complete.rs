//! What to offer a player who is typing `/game set`.

use crate::games::{datasheet_of, tracking_of};
use crate::line::one_line;
use crate::lists::tracking::{Gauge, GaugeKind};
use crate::service::battle::Battle;
use crate::service::battle::status::title;
use crate::store::UserId;
use crate::units::names::squeezed;

/// The game's lists and units whose names hold `typed`, the asker's first: what to show of each, and what to enter.
pub fn units_like(battle: &Battle, user: UserId, typed: &str) -> Vec<(String, String)> {
    let Ok(seat) = battle.require_player(user) else { return Vec::new() };
    let mut found = Vec::new();
    for list in battle.lists(seat) {
        let units = (0..list.roster.army.units.len()).filter_map(|place| battle.unit(&list, place).ok());
        found.extend(units.map(|unit| (format!("{} ({})", title(&unit), list.name), list.full_handle(unit.place))));
        found.push((format!("All of {}", list.name), list.name.clone()));
    }
    found.retain(|(shown, entered)| [shown, entered].iter().any(|name| squeezed(name).contains(&squeezed(typed))));
    found
}

/// What is typed so far, and then the usual changes that hold its last clause.
pub fn changes_like(battle: &Battle, typed: &str) -> Vec<String> {
    let (game, (before, last)) = (battle.game().0, typed.split_at(typed.rfind(',').map_or(0, |comma| comma + 1)));
    let squad = datasheet_of(game).into_iter().flat_map(|_| ["lose 1 model", "2 models", "1 wound left", "heal 1"]);
    let mut usual = Vec::from_iter(squad.chain(["1 damage", "destroyed", "fresh"]).map(str::to_owned));
    for Gauge { name, kind, .. } in tracking_of(game).gauges {
        usual.extend([
            if *kind == GaugeKind::Token { (*name).to_owned() } else { format!("+1 {name}") },
            format!("-1 {name}"),
        ]);
    }
    usual.retain(|change| change.contains(last.trim()) && change != last.trim());
    let whole = usual.into_iter().map(|change| format!("{before} {change}"));
    [typed.to_owned()].into_iter().chain(whole).map(|it| one_line(&it)).filter(|it| !it.is_empty()).collect()
}
