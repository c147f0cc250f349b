//! A tree's limits, defaults and costs as a unit's options.

use super::conditions::WORDS;
use super::tree::Tree;
use crate::units::kit::{Figure, Options, Slot};

/// The kit's parts are the tree's entries, in their order.
pub fn options(tree: &Tree) -> Options {
    let mut parts = 0..;
    let slot = |(place, branch): (usize, &super::tree::Branch)| {
        let usual = branch.nodes().map(|node| &node.usual).filter(|usual| !usual.is_empty()).last();
        let points = branch.nodes().filter_map(|node| node.points).filter(|points| *points != 0).last();
        let defaults = tree.branches[branch.parent].nodes().filter_map(|group| group.default_child);
        let errors = branch.modifiers().filter(|modifier| modifier.field == WORDS.error);
        let mut slot = Slot {
            parent: branch.parent,
            part: if branch.is_group() { None } else { parts.next() },
            hidden: if place > 0 { tree.hidden(place) } else { Figure::default() },
            points: tree.figure(place, points.unwrap_or(0), |field| tree.index.points.contains(&field)),
            usual: usual.cloned().unwrap_or_default(),
            is_default: defaults.last().is_some_and(|id| branch.nodes().any(|node| node.id == id)),
            faults: errors.map(|it| tree.test(place, &it.when)).filter(|test| test.constant().is_none()).collect(),
            ..Slot::default()
        };
        for constraint in branch.nodes().flat_map(|node| &node.constraints).filter(|_| place > 0) {
            let scope = tree.scope(place, constraint.scope);
            let is_for_each_copy = scope.is_some_and(|scope| scope > 0 || tree.owner(place) == Some(0));
            let limits = match (constraint.is_least, is_for_each_copy) {
                (true, true) => &mut slot.least,
                (false, true) => &mut slot.most,
                (false, false) if scope.is_some() => &mut slot.most_in_unit,
                _ => continue,
            };
            limits.push(tree.figure(place, constraint.value, |field| field == constraint.id));
        }
        slot
    };
    Options { slots: tree.branches.iter().enumerate().map(slot).collect(), adds_models: false }
}
