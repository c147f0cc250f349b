//! Plays a line once, step by step.

use super::advice;
use super::dice::{Fall, SIDES, TOUGH_NEEDS, Throw};
use super::fight::{Currency, FOCUS_ABSORBS, Fight, Measure, Opening};
use super::phrases::{attack_title, damage_dice};
use super::position::{Action, Change, Phase, Position};
use super::solve::{Solution, is_defenders};
use crate::exact::Budget;
use crate::games::{Stop, Table};
use crate::report::number::counted;
use crate::report::{Face, Fate, Outcome, Step};

const DEFENDER: &str = "Defender, by best play";
const STEP_WORK: u64 = 3_000;
const STEP_BYTES: u64 = 1_000;

/// `solution` is made at the first choice, from there on, unless the caller already has one.
pub fn play<'a>(
    fight: &'a Fight,
    solution: &mut Option<Solution<'a>>,
    table: &mut Table,
    budget: &Budget,
) -> Result<Outcome, Stop> {
    let start = fight.start();
    let (mut at, mut result) = (start.to, start.gain);
    show_opening(fight, table);
    loop {
        budget.spend(1, STEP_WORK)?;
        budget.hold(1, STEP_BYTES)?;
        let action = match fight.actions(&at)[..] {
            [] => break,
            [only] => only,
            _ => {
                let solution = match solution {
                    Some(solution) => solution,
                    None => solution.insert(Solution::of(fight, at, budget)?),
                };
                pick(fight, solution, &at, result, table, budget)?
            }
        };
        let (fall, faces) = fight.throw(&at, action).map_or((Fall::Nothing, Vec::new()), |throw| cast(throw, table));
        let change = fight.after(at, action, fall);
        if let (Action::Reroll, Some(last)) = (action, table.steps.last_mut()) {
            last.faces.iter_mut().for_each(|face| face.fate = Fate::Rerolled);
        }
        table.steps.extend(step(fight, &at, action, fall, faces, &change));
        (at, result) = (change.to, result + change.gain);
    }
    let words = match fight.measure {
        Measure::Hits => counted(result, "hit", "hits"),
        Measure::Damage if fight.is_destroyed(&at) => format!("{result} damage, destroyed"),
        Measure::Damage => format!("{result} damage"),
    };
    Ok(Outcome { result: result.into(), words, goal_met: fight.wish.is_set().then(|| fight.meets_goal(&at)) })
}

/// The move at a choice: the player's pick if it is the attacker's and the roll is live, else the best.
fn pick(
    fight: &Fight,
    solution: &Solution,
    at: &Position,
    so_far: u32,
    table: &mut Table,
    budget: &Budget,
) -> Result<Action, Stop> {
    budget.spend(2 * fight.actions(at).len(), solution.lookup_cost())?;
    let place = if is_defenders(at) { 0 } else { table.choose(|| advice::choice(fight, solution, at, so_far))? };
    Ok(solution.best_action(at).filter(|_| place == 0).unwrap_or_else(|| solution.ranked(at)[place].action))
}

fn show_opening(fight: &Fight, table: &mut Table) {
    let result = match fight.opening {
        Opening::Unrolled => return,
        Opening::Missed => "miss".to_owned(),
        Opening::Hit { critical, total } => {
            let total = total.map(|total| format!(", damage dice {total}")).unwrap_or_default();
            format!("{}hit{total}", if critical { "critical " } else { "" })
        }
    };
    table.show(Step::new("Already rolled", Vec::new(), result));
}

fn cast(throw: Throw, table: &mut Table) -> (Fall, Vec<Face>) {
    let hand = throw.hand();
    let mut shown: Vec<u8> = (0..hand.rolled()).map(|_| table.dice.draw(SIDES.into()) as u8 + 1).collect();
    let mut faces: Vec<Face> = shown.iter().map(|&face| Face::number(face.into())).collect();
    if let Some(lowest) = faces.iter_mut().min_by_key(|face| face.rank).filter(|_| hand.drops_lowest) {
        lowest.fate = Fate::Dropped;
    }
    shown.sort_unstable();
    (throw.read(&shown), faces)
}

/// What the table sees of one action; `None` for keeping a roll, unless that settles something.
fn step(fight: &Fight, at: &Position, action: Action, fall: Fall, faces: Vec<Face>, change: &Change) -> Option<Step> {
    let currency = fight.model(at).currency.name();
    let spent = || format!("{} {currency} left", at.focus - 1);
    let boost = if action == Action::Boost { format!(", boosted ({})", spent()) } else { String::new() };
    let (title, result) = match (fall, action) {
        (Fall::Attack(strike), Action::Reroll) => ("Reroll".to_owned(), strike.name().to_owned()),
        (Fall::Attack(strike), _) => {
            let Some(Throw::Attack { needs, .. }) = fight.throw(at, action) else { return None };
            (format!("{}{boost}, needs {}", attack_title(fight, at), needs.max(2)), strike.name().to_owned())
        }
        (Fall::Total(total), _) => {
            let title = if action == Action::Reroll { "Reroll" } else { "Damage" };
            (
                format!("{title} {}{boost}", damage_dice(fight, at, action)?),
                format!("{} damage", fight.damage_of(at, total)),
            )
        }
        (Fall::Tough { survives }, _) => {
            (format!("Tough on {TOUGH_NEEDS}+"), if survives { "survives" } else { "fails" }.to_owned())
        }
        (_, Action::AutoHit) => (attack_title(fight, at), "automatic hit".to_owned()),
        (_, Action::Buy(_)) => ("Buys an attack".to_owned(), spent()),
        (_, Action::Stop) => ("Buys no more attacks".to_owned(), format!("{} {currency} kept", at.focus)),
        (_, Action::Suffer) => (DEFENDER.to_owned(), "takes the damage".to_owned()),
        (_, Action::Ward) => (
            DEFENDER.to_owned(),
            match fight.target.currency {
                Currency::Focus => format!("spends 1 focus to take off {FOCUS_ABSORBS}"),
                Currency::Fury => "spends 1 fury to transfer the damage".to_owned(),
            },
        ),
        _ if aftermath(fight, at, change).is_empty() => return None,
        _ => ("Keeps the roll".to_owned(), String::new()),
    };
    let result = [result].into_iter().filter(|result| !result.is_empty()).chain(aftermath(fight, at, change));
    Some(Step::new(title, faces, result.collect::<Vec<_>>().join(", ")))
}

/// What has just happened to the target.
fn aftermath(fight: &Fight, at: &Position, Change { to, gain, .. }: &Change) -> Vec<String> {
    let is_open = |at: &Position| matches!(at.phase, Phase::Wounded { .. } | Phase::Tough);
    let boxes = fight.boxes_left(to).filter(|_| (*gain > 0 || is_open(at)) && !is_open(to));
    let boxes = boxes
        .map(|left| if left == 0 { "destroyed".to_owned() } else { format!("{} left", counted(left, "box", "boxes")) });
    let stances = [
        (to.stance.knocked_down && !at.stance.knocked_down, "knocked down"),
        (to.stance.stationary && !at.stance.stationary, "stationary"),
    ];
    boxes
        .into_iter()
        .chain(stances.into_iter().filter(|(is_new, _)| *is_new).map(|(_, words)| words.to_owned()))
        .collect()
}
