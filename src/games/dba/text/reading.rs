//! A combat in plain words.

use crate::games::dba::data::edition::{Edition, Upshot};
use crate::games::dba::data::fighter::{BARE, Fighter, Hand, MOUNTED, Mark, Troop};
use crate::games::dba::rules::{Combat, Margin};

/// The sides' troop types as typed; `None` for a bare factor.
pub type SideNames<'a> = [Option<&'a str>; 2];

const ROLES: [&str; 2] = ["attacker", "target"];

/// The marks that a reading lists even where they add nothing, since they can change an upshot.
const CIRCUMSTANCES: &[(Mark, &str)] = &[
    (Mark::BadGoing, "bad going"),
    (Mark::RoughGoing, "rough going"),
    (Mark::Blocked, "cannot recoil"),
    (Mark::Charging, "charging"),
    (Mark::QuickKill, "quick kill"),
    (Mark::ShotInRear, "shot from behind"),
    (Mark::Camp, "in camp"),
    (Mark::City, "in city"),
    (Mark::Fort, "in fort"),
    (Mark::Flanked, "flanked"),
    (Mark::RearContact, "rear contact"),
];

const MODIFIERS: &[(Mark, &str)] = &[
    (Mark::General, "general"),
    (Mark::Uphill, "uphill"),
    (Mark::RiverBank, "river bank"),
    (Mark::RearSupport, "rear support"),
    (Mark::SideSupport, "side support"),
    (Mark::PsiloiSupport, "psiloi support"),
    (Mark::DoubleElement, "double element"),
    (Mark::Overlapped, "overlapped"),
    (Mark::Outnumbered, "extra enemies"),
    (Mark::GoodGoing, "enemy in bad going"),
];

/// "blades +6 (5, general +1) against warband +3 in close combat, in good going".
pub fn combat(edition: &Edition, pair: &[Fighter; 2], combat: &Combat, names: SideNames, times: u32) -> String {
    let all_bare = pair.iter().all(|fighter| fighter.troop == Troop::AnyFoot && !fighter.has(Mark::Fast));
    let [attacker, target] = [0, 1].map(|own| {
        let name = if all_bare { String::new() } else { name(edition, &pair[own], names[own]) + " " };
        let (workings, hand) = (workings(edition, &pair[own], &pair[1 - own]), hand_words(pair[own].hand));
        format!("{name}{:+}{workings}{hand}", combat.bonuses[own])
    });
    let meeting = match pair.each_ref().map(|fighter| fighter.has(Mark::Shooting)) {
        [false, false] => format!("{attacker} against {target} in close combat"),
        [true, false] => format!("{attacker} shooting at {target} with no reply"),
        [false, true] => format!("{attacker} shot at by {target} with no reply"),
        [true, true] => format!("{attacker} and {target} shooting at each other"),
    };
    let going = match pair.each_ref().map(|fighter| fighter.has(Mark::GoodGoing)) {
        [true, true] if all_bare => "",
        [true, true] => ", in good going",
        [true, false] => ", the attacker in good going",
        [false, true] => ", the target in good going",
        [false, false] => "",
    };
    let times = if times > 1 { format!(", up to {times} times") } else { String::new() };
    format!("{meeting}{going}{times}")
}

/// " (best of 2 dice)", or nothing for one plain die.
fn hand_words(hand: Hand) -> String {
    let mut parts = Vec::new();
    if hand.extra_dice > 0 {
        parts.push(format!("best of {} dice", 1 + hand.extra_dice));
    }
    if hand.rerolls_ones {
        parts.push("rerolling 1s".to_owned());
    }
    if hand.minimum > 0 {
        parts.push(format!("rolling at least {}", hand.minimum));
    }
    if parts.is_empty() { String::new() } else { format!(" ({})", parts.join(", ")) }
}

fn name(edition: &Edition, fighter: &Fighter, typed: Option<&str>) -> String {
    use Troop::{AnyFoot, Auxilia, Blades, Bows, Hordes, Pikes, Warband};
    let pace = match fighter.troop {
        _ if !edition.has_paces => "",
        Blades | Pikes | Auxilia | Warband | Bows | Hordes | AnyFoot if fighter.has(Mark::Solid) => "solid ",
        Troop::Psiloi | Troop::Civilians => "",
        _ if fighter.has(Mark::Fast) => "fast ",
        _ => "",
    };
    format!("{pace}{}", typed.unwrap_or(if MOUNTED.contains(&fighter.troop) { "mounted" } else { "foot" }))
}

/// " (5, general +1)", or nothing for an element that has only its factor.
fn workings(edition: &Edition, own: &Fighter, enemy: &Fighter) -> String {
    let modifiers = edition.modifiers(own, enemy);
    let part = |&(mark, label): &(Mark, &str), always: bool| match modifiers.iter().find(|found| found.0 == mark) {
        Some((_, amount)) => Some(format!("{label} {amount:+}")),
        None => (always && own.has(mark)).then(|| label.to_owned()),
    };
    let adding = MODIFIERS.iter().filter_map(|row| part(row, false));
    let mut parts: Vec<String> = adding.chain(CIRCUMSTANCES.iter().filter_map(|row| part(row, true))).collect();
    let factor = edition.factor(own, enemy);
    let is_whole_bonus = BARE.contains(&own.troop) && factor == 0 && modifiers.is_empty();
    if own.plus != 0 && !is_whole_bonus {
        parts.push(format!("{:+}", own.plus));
    }
    match parts.join(", ") {
        parts if parts.is_empty() => parts,
        parts if modifiers.is_empty() && (own.plus == 0 || is_whole_bonus) => format!(" ({parts})"),
        parts => format!(" ({factor}, {parts})"),
    }
}

/// What the player may have meant to say.
pub fn cautions(edition: &Edition, pair: &[Fighter; 2], names: SideNames) -> Vec<String> {
    let mut notes = Vec::new();
    for (own, enemy, name) in [(&pair[0], &pair[1], names[0]), (&pair[1], &pair[0], names[1])] {
        let Some(name) = name else { continue };
        let mut charging = [own.clone(), enemy.clone()];
        let standing = Combat::new(edition, &charging);
        charging[0].marks.push(Mark::Charging);
        if Combat::new(edition, &charging) != standing {
            notes.push(format!(
                "If the {name} moved into contact this bound, add `charging`: being beaten then destroys them."
            ));
        }
    }
    notes
}

/// What the player has to carry out on the table.
pub fn losses_behind(edition: &Edition, pair: &[Fighter; 2], names: SideNames) -> Vec<String> {
    let backs = |&(mark, amount): &(Mark, i64)| matches!(mark, Mark::RearSupport | Mark::PsiloiSupport) && amount == 1;
    let mut remarks = Vec::new();
    for (own, name) in names.into_iter().enumerate() {
        let Some(name) = name else { continue };
        if edition.loses_rear_rank && edition.modifiers(&pair[own], &pair[1 - own]).iter().any(backs) {
            remarks.push(format!("If the {name} are destroyed, so is a supporting element directly behind them."));
        }
    }
    remarks
}

/// Each side's noun, with whether it takes a singular verb: its type, unless that does not tell them apart.
pub fn nouns(names: SideNames) -> [(String, bool); 2] {
    let [ours, theirs] = names.map(|name| name.filter(|_| names[0] != names[1]));
    [(ours, ROLES[0]), (theirs, ROLES[1])].map(|(name, role)| (name.unwrap_or(role).to_owned(), name.is_none()))
}

/// "warband destroyed (quick kill)".
pub fn consequence(combat: &Combat, margin: Margin, nouns: &[(String, bool); 2]) -> String {
    let clause = |(upshot, (noun, singular)): (Upshot, &(String, bool))| {
        let s = if *singular { "s" } else { "" };
        Some(match upshot {
            Upshot::Stands => return None,
            Upshot::Recoils => format!("{noun} recoil{s}"),
            Upshot::Flees => format!("{noun} flee{s}"),
            Upshot::Trapped => format!("{noun} destroyed (no recoil)"),
            Upshot::Destroyed if matches!(margin, Margin::Beats | Margin::Beaten) => {
                format!("{noun} destroyed (quick kill)")
            }
            Upshot::Destroyed => format!("{noun} destroyed"),
        })
    };
    let clauses: Vec<String> = combat.upshots(margin).into_iter().zip(nouns).filter_map(clause).collect();
    if clauses.is_empty() { "no effect".to_owned() } else { clauses.join(", ") }
}
