//! A roster that was exported without its profiles.

use serde_json::Value;

use super::listed::{Item, Order, OrderedUnit};
use crate::lists::document::{children, number, text};
use crate::lists::roster::{attachments, count, fielded, forces, is_unit, subtree};

pub fn from_roster(roster: &Value) -> Order {
    let forces = forces(roster);
    let (units, settings): (Vec<&Value>, Vec<&Value>) =
        forces.iter().flat_map(|force| children(force, "selections")).partition(|it| is_unit(it));
    let ordered = |unit: &&Value| {
        let costs =
            subtree(unit).into_iter().flat_map(|it| children(it, "costs")).filter(|cost| text(&cost["name"]) == "pts");
        let led =
            attachments(unit).next().and_then(|link| units.iter().position(|it| text(&it["id"]) == text(&link["to"])));
        OrderedUnit {
            item: Item { count: None, ..item(unit) },
            points: Some(costs.filter_map(|cost| number(&cost["value"])).sum::<f64>().round() as u32),
            leads: led,
            ..OrderedUnit::default()
        }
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
