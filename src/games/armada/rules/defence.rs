//! What the defender can do to the dice.

use super::guard::{Guard, Spend};
use super::phase::{AttackPhase, Moment};
use super::shot::Shot;
use crate::engine::pool::{ANY, Act, Chooser, Fate, Telling, Turn, Use};
use crate::games::armada::data::defences::Defence;
use crate::games::armada::data::dice::{ANY_DIE, Colour, Op, Symbol, acts};
use crate::games::armada::data::tokens::TokenKind;

/// Scatter or contain, which need no choice of dice. Unless `sees_crits`, contain may be spent on any damage, so that
/// crits need not be told from hits.
fn block(phase: AttackPhase, shot: Shot, sees_crits: bool, (spend, guard): (Spend, Guard)) -> Use<AttackPhase> {
    let is_scatter = spend.token.kind == TokenKind::Scatter;
    let matters = |(damage, crit): (u16, bool)| match (is_scatter, sees_crits) {
        (true, _) => damage + shot.attack.damage.more > 0,
        (false, true) => crit,
        (false, false) => crit || damage > 0,
    };
    let faces = ANY_DIE.faces().filter(|&(colour, symbol, _)| matters(shot.worth(colour, symbol)));
    let need = Act::need(1..=ANY, faces.map(|face| face.2));
    let next = if is_scatter { AttackPhase { is_scattered: true, ..phase.at(Moment::Done) } } else { phase };
    Use::of_card(spend.words(), vec![need], next.guarded(guard))
        .told(Telling::Fixed(format!("spend {}", spend.words())))
}

pub fn defences(phase: AttackPhase, shot: Shot, sees_crits: bool) -> Vec<Use<AttackPhase>> {
    let (guard, mut uses) = (phase.guard, Vec::new());
    if !shot.target.is_greedy {
        for (op, discarding) in shot.evasions() {
            uses.extend(guard.spends(TokenKind::Evade, discarding).map(|(spend, guard)| {
                let name = format!("{}{}", spend.words(), if discarding { ", discarded" } else { "" });
                Use::of_card(name, acts(&[op]), phase.guarded(guard))
            }));
        }
        let blocks = [TokenKind::Scatter, TokenKind::Contain].into_iter().flat_map(|kind| guard.spends(kind, false));
        uses.extend(blocks.map(|spent| block(phase, shot, sees_crits, spent)));
        if guard.cards.has(Defence::Gambit) {
            let spends = TokenKind::EACH.into_iter().flat_map(|kind| guard.spends(kind, false));
            uses.extend(spends.map(|(spend, guard)| {
                let name = format!("{}, {}", Defence::Gambit.name(), spend.words());
                Use::of_card(name, acts(&[Op::Reroll(ANY, ANY_DIE)]), phase.guarded(guard.using(Defence::Gambit)))
            }));
        }
    }
    for (card, op) in shot.interferences().filter(|(card, _)| guard.cards.has(*card)) {
        let owes_token = guard.owes_token || card == Defence::Admonition;
        if !owes_token || !guard.owned().is_empty() {
            uses.push(Use::of_card(card.name(), acts(&[op]), phase.guarded(Guard { owes_token, ..guard.using(card) })));
        }
    }
    for (place, (name, op)) in shot.target.effects.iter().enumerate() {
        if phase.used >> place & 1 == 0 {
            uses.push(Use::of_card(name, acts(&[*op]), AttackPhase { used: phase.used | 1 << place, ..phase }));
        }
    }
    uses
}

/// Spends scatter, evade and contain whenever they save something.
pub fn reflex(phase: AttackPhase, shot: Shot) -> Turn<AttackPhase> {
    let first = |kind| phase.guard.spends(kind, false).next();
    let mut uses = Vec::from_iter(first(TokenKind::Scatter).map(|spent| block(phase, shot, true, spent)));
    if let (Some((spend, guard)), Some(&(op, _))) = (first(TokenKind::Evade), shot.evasions().first()) {
        // In eighths of a damage.
        let saved = |(colour, symbol, _): &(Colour, Symbol, _)| {
            let again: u16 = colour.sides().iter().map(|&side| shot.worth(*colour, side).0).sum();
            (8 * shot.worth(*colour, *symbol).0).saturating_sub(if matches!(op, Op::Reroll(..)) { again } else { 0 })
        };
        let mut faces: Vec<_> = ANY_DIE.faces().filter(|face| saved(face) > 0).collect();
        faces.sort_by_key(|face| std::cmp::Reverse(saved(face)));
        let act = match op {
            Op::Reroll(most, _) => Act::pick(1..=most, faces.iter().map(|face| (face.2, Fate::Rolled(face.0.kind())))),
            Op::Cancel(most, _) => Act::pick(1..=most, faces.iter().map(|face| (face.2, Fate::Cancelled))),
            _ => unreachable!("evade rerolls or cancels"),
        };
        uses.push(Use::of_card(spend.words(), vec![act], phase.guarded(guard)));
    }
    uses.extend(first(TokenKind::Contain).map(|spent| block(phase, shot, true, spent)));
    uses.push(Use::free(Vec::new(), phase.at(Moment::Defend)));
    Turn { chooser: Chooser::Habit, uses }
}
