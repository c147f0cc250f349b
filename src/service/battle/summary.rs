//! A whole game, from its log: who was lucky, and the log as a file.

use std::collections::HashSet;

use super::Battle;
use super::position::{Entry, Seat, What};
use crate::report::number::float;
use crate::report::{Attachment, Field, LuckReport, Side, Style, Text, WeighedAttack, csv_file};

/// For each of `entries`, which are the last of the game, whether it is one that can be taken back and has not been.
fn standing(battle: &Battle, entries: &[Entry]) -> Vec<bool> {
    let (mut stands, mut last) = (vec![false; entries.len()], battle.position.last);
    while let Some(place) =
        last.and_then(|number| (number as usize + entries.len()).checked_sub(battle.entries as usize + 1))
    {
        (stands[place], last) = (true, entries[place].previous);
    }
    stands
}

/// The full handles of the units that have attacked in `entries`, which are the last of the game, and not taken it back.
pub fn attackers_in(battle: &Battle, entries: &[Entry]) -> Vec<String> {
    let attacker = |entry: &Entry| {
        let What::Rolled { attack, .. } = &entry.what else { return None };
        let list = battle.list(attack.seat, attack.seat);
        Some(list.full_handle(list.with_handle(&attack.handle)?))
    };
    entries
        .iter()
        .zip(standing(battle, entries))
        .filter(|(_, stands)| *stands)
        .filter_map(|(entry, _)| attacker(entry))
        .collect()
}

/// `entries` are all that the game has.
pub fn luck(battle: &Battle, entries: &[Entry]) -> LuckReport {
    let mut report =
        LuckReport { players: Seat::EACH.map(|seat| battle.side(seat)), attacks: Vec::new(), unweighed: 0 };
    for (entry, _) in entries.iter().zip(standing(battle, entries)).filter(|(_, stands)| *stands) {
        match &entry.what {
            What::Rolled { attack, account: Some(account), .. } => report.attacks.push(WeighedAttack {
                player: attack.seat as usize,
                round: entry.round,
                attacker: attack.attacker.clone(),
                target: attack.target.clone(),
                account: (**account).clone(),
            }),
            What::Rolled { account: None, .. } => report.unweighed += 1,
            _ => {}
        }
    }
    report
}

const COLUMNS: [&str; 15] = [
    "entry",
    "round",
    "side",
    "kind",
    "what",
    "taken_back",
    "attempt",
    "line",
    "counts",
    "result",
    "expected",
    "luck",
    "attacker_gave",
    "defender_gave",
    "exact_luck",
];

pub fn log_file(battle: &Battle, entries: &[Entry]) -> Attachment {
    let mut undone = HashSet::new();
    let mut waiting_since = 0;
    for (number, entry) in (1..).zip(entries) {
        match entry.what {
            What::RollBegun(_) => waiting_since = number,
            What::Undone(Some(own)) => undone.extend([own]),
            What::Undone(None) => undone.extend(waiting_since..number),
            _ => {}
        }
    }
    let row = |(number, entry): (u32, &Entry)| {
        let attack = match &entry.what {
            What::RollBegun(attack) | What::Rolled { attack, .. } => Some(attack),
            _ => None,
        };
        let side = attack.map(|attack| attack.seat).or(entry.by).map_or("", |seat| battle.list_name(seat));
        let mut row = vec![
            Field::number(number),
            Field::number(entry.round),
            Field::text(side),
            Field::text(entry.what.kind()),
            Field::text(Text::from(entry.what.line()).render(Style::Plain)),
            Field::text(if undone.contains(&number) { "yes" } else { "" }),
        ];
        row.extend(attack.into_iter().flat_map(|attack| [Field::number(attack.attempt), Field::text(&attack.line)]));
        if let What::Rolled { account: Some(account), .. } = &entry.what {
            let [by_attacker, by_defender] = [Side::Attacker, Side::Defender].map(|side| account.given_away_by(side));
            row.extend([Field::text(account.stake.noun()), Field::number(account.result)]);
            let amounts = [&account.expected, &account.luck(), &by_attacker, &by_defender];
            row.extend(amounts.map(|amount| Field::number(float(amount))));
            row.push(Field::number(account.luck()));
        }
        row
    };
    csv_file("game.csv", &COLUMNS.map(Field::text), (1..).zip(entries).map(row))
}
