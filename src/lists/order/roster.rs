//! A roster that was exported without its profiles.

use serde_json::Value;

use super::listed::{Item, Order, OrderedUnit};
use crate::lists::document::{children, text};
use crate::lists::roster::{count, fielded, forces, is_unit, led_by, points, subtree};

pub fn from_roster(roster: &Value) -> Order {
    let forces = forces(roster);
    let (units, settings): (Vec<&Value>, Vec<&Value>) =
        forces.iter().flat_map(|force| children(force, "selections")).partition(|it| is_unit(it));
    let ordered = |unit: &&Value| OrderedUnit {
        item: Item { count: None, ..item(unit) },
        points: Some(points(&subtree(unit))),
        leads: led_by(unit, &units).next(),
        ..OrderedUnit::default()
    };
    let factions = forces.iter().map(|force| text(&force["catalogueName"]));
    Order {
        title: text(&roster["name"]),
        remarks: factions.chain(settings.into_iter().flat_map(subtree).map(|it| text(&it["name"]))).collect(),
        units: units.iter().map(ordered).collect(),
        names_every_weapon: true,
        ..Order::default()
    }
}

fn item(selection: &Value) -> Item {
    Item {
        items: fielded(selection).map(item).collect(),
        ..Item::new(&text(&selection["name"]), Some(count(selection)))
    }
}
