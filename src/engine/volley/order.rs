//! The firing order in words.

use std::collections::BTreeMap;

use num_traits::{One, Zero};

use super::barrage::Barrage;
use super::salvo::{Courses, MOST_BATCHES, Salvo};
use super::solve::{Frequency, Pick, Summary};
use crate::report::number::{decimal, listed, percent};

/// Only so many of the likeliest departures from the usual order are told.
const MOST_DEPARTURES: usize = 4;

/// The usual order of each unit that has a choice.
pub fn steps(barrage: &Barrage, summary: &Summary) -> Vec<String> {
    let mut steps = Vec::new();
    for order in orders(barrage, summary) {
        let names: Vec<String> = order.usual.iter().map(|&course| order.name(course)).collect();
        let fire = order.verb();
        steps.push(if order.is_indifferent() {
            format!("{fire} {} in any order", listed(names))
        } else if order.departures().is_empty() {
            format!("{fire} {}", names.join(", then "))
        } else {
            format!("{fire} {} (at times in another order, by the damage done so far)", names.join(", then "))
        });
    }
    steps
}

/// When to depart from the usual order, and what the choice of order is worth.
pub fn rules_of_thumb(barrage: &Barrage, summary: &Summary) -> Vec<String> {
    let mut rules = Vec::new();
    for order in orders(barrage, summary) {
        for ((fired, course), picks) in order.departures().into_iter().take(MOST_DEPARTURES) {
            let earlier = order.usual.iter().filter(|&&earlier| fired & 1 << earlier != 0);
            let earlier = listed(earlier.map(|&earlier| order.name(earlier)));
            let (name, losses) = (order.name(course), barrage.losses_in_words(picks.iter().map(|pick| pick.lost)));
            rules.push(match earlier.is_empty() {
                true => format!("Start with {name} when the wounds lost so far are {losses}"),
                false => format!("After {earlier}, {} {name} when the wounds lost so far are {losses}", order.verb()),
            });
        }
    }
    rules.extend(summary.order_gain.as_ref().map(|gain| match barrage.goal.is_set() {
        _ if gain.is_zero() => "The order typed does as well".to_owned(),
        true => format!("This order gains {} over the order typed", percent(gain).replace('%', " pp")),
        false if gain.is_one() => "This order gains 1 wound on average over the order typed".to_owned(),
        false => format!("This order gains {} wounds on average over the order typed", decimal(gain)),
    }));
    rules
}

/// That the order is not the best of all, if so.
pub fn caveat(barrage: &Barrage) -> Option<String> {
    barrage.salvos.iter().any(|salvo| salvo.is_fixed).then(|| {
        format!(
            "With more than {MOST_BATCHES} kinds of weapon, a unit fires in one fixed order: the best of the order \
             typed, the highest damage first and the lowest first. The odds are exact for that order."
        )
    })
}

/// How best play fires one salvo.
struct Order<'a> {
    barrage: &'a Barrage,
    salvo: &'a Salvo,
    picks: Vec<&'a Pick>,
    /// At each turn, the course that is most often among the best.
    usual: Vec<u8>,
}

fn orders<'a>(barrage: &'a Barrage, summary: &'a Summary) -> Vec<Order<'a>> {
    let mut orders = Vec::new();
    for picks in summary.picks.chunk_by(|a, b| a.turn.salvo == b.turn.salvo) {
        let salvo = &barrage.salvos[usize::from(picks[0].turn.salvo)];
        let (mut usual, mut fired) = (Vec::new(), 0);
        loop {
            let how_often = |course: &u8| -> Frequency {
                let suited = picks.iter().filter(|pick| pick.turn.fired == fired && pick.best & 1 << course != 0);
                suited.map(|pick| pick.frequency).sum()
            };
            let likelier = |first, second| if how_often(&second) > how_often(&first) { second } else { first };
            let Some(next) = salvo.open(fired).reduce(likelier) else { break };
            usual.push(next);
            fired |= 1 << next;
        }
        orders.push(Order { barrage, salvo, picks: picks.iter().collect(), usual });
    }
    orders
}

impl Order<'_> {
    fn verb(&self) -> &'static str {
        let (_, versions) = &self.barrage.shots[self.salvo.courses[0].shots[0]];
        if self.barrage.volleys[versions[0]].is_release() { "allocate" } else { "fire" }
    }

    fn name(&self, course: u8) -> String {
        let batches = self.salvo.courses[usize::from(course)].batches.iter();
        batches.map(|&batch| self.barrage.batch_name(batch)).collect::<Vec<_>>().join(", then ")
    }

    fn is_indifferent(&self) -> bool {
        let is_tied = |pick: &&Pick| self.salvo.open(pick.turn.fired).all(|course| pick.best & 1 << course != 0);
        !self.salvo.is_fixed && self.picks.iter().all(is_tied)
    }

    /// The picks at which the usual order would lose something, by what has fired and what is taken instead. The
    /// likeliest come first.
    fn departures(&self) -> Vec<((Courses, u8), Vec<&Pick>)> {
        let mut departures = BTreeMap::<(Courses, u8), Vec<&Pick>>::new();
        for &pick in &self.picks {
            let usual = self.usual.iter().find(|&&course| pick.turn.fired & 1 << course == 0);
            if usual.is_some_and(|usual| pick.best & 1 << usual == 0) {
                departures.entry((pick.turn.fired, pick.best.trailing_zeros() as u8)).or_default().push(pick);
            }
        }
        let how_often = |picks: &[&Pick]| picks.iter().map(|pick| pick.frequency).sum::<Frequency>();
        let mut departures = Vec::from_iter(departures);
        departures.sort_by(|a, b| how_often(&b.1).total_cmp(&how_often(&a.1)));
        departures
    }
}
