//! The three forms of a list that Legion HQ prints.
//!
//! ```text
//! standard      - 2× Name (42): Upgrade (20) = 124
//! tournament   Name (62)
//!               - Upgrade (20)
//! minimal      2× Name (Upgrade, Upgrade)
//! ```

use crate::line::one_line;
use crate::lists::order::{Item, Order, OrderedUnit, counted, pieces};
use crate::lists::{Document, MAX_UNITS};

pub fn order(document: &Document) -> Option<Order> {
    let Document::Text(text) = document else { return None };
    let rows: Vec<String> = text.split(['\n', '\r']).map(one_line).filter(|row| !row.is_empty()).collect();
    let header = rows.iter().take(3).position(|row| row.contains('/') && row.contains(" activation"))?;
    let mut order = Order {
        title: rows[..header].join(" ").replace("Untitled", ""),
        total: rows[header].split('/').next()?.trim().parse().ok(),
        game: Some("legion"),
        ..Order::default()
    };
    for row in
        rows[header + 1..].iter().take_while(|row| !row.starts_with("Commands:")).filter(|row| !row.ends_with(':'))
    {
        let body = row.trim_start_matches(['-', ' ']);
        match order.units.last_mut().filter(|_| row.starts_with('-') && !row.contains(" = ")) {
            Some(unit) => {
                let (name, cost) = priced(body);
                unit.base_points = unit.base_points.map(|base| base.saturating_sub(cost.unwrap_or(0)));
                unit.item.items.push(Item::new(name, None));
            }
            None => {
                let (copies, unit) = unit(body);
                let room = (MAX_UNITS + 1).saturating_sub(order.units.len());
                order.units.extend(std::iter::repeat_n(unit, room.min(copies as usize)));
            }
        }
    }
    Some(order)
}

/// `Name (42)`, or only a name.
fn priced(text: &str) -> (&str, Option<u32>) {
    let price = text.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    price.and_then(|(name, cost)| Some((name.trim(), Some(cost.parse().ok()?)))).unwrap_or((text, None))
}

/// How many copies a row has, and one of them.
fn unit(row: &str) -> (u32, OrderedUnit) {
    let (copies, row) = counted(row, false);
    let copies = copies.unwrap_or(1).max(1);
    let (row, total) = row.rsplit_once(" = ").map_or((row, None), |(row, total)| (row, total.parse::<u32>().ok()));
    let (head, upgrades) = match (row.find("): "), priced(row)) {
        (Some(end), _) => (&row[..=end], &row[end + 3..]),
        (None, (_, Some(_))) => (row, ""),
        (None, _) => row.strip_suffix(')').and_then(|rest| rest.split_once('(')).unwrap_or((row, "")),
    };
    let (name, cost) = priced(head.trim());
    let items = pieces(upgrades).into_iter().map(|upgrade| Item::new(priced(upgrade).0, None)).collect();
    let points = total.map(|total| total / copies).or(cost);
    (
        copies,
        OrderedUnit {
            item: Item { items, ..Item::new(name, None) },
            points,
            base_points: cost.or(points),
            leads: None,
        },
    )
}
