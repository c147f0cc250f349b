//! Positions and actions in a player's words.

use super::dice::Strike;
use super::fight::{Currency, FOCUS_ABSORBS, Fight};
use super::position::{Action, Phase, Position};
use crate::report::number::counted;

/// "3d6−2", or "(2d6+1)×2"; `None` if there is no damage roll.
pub fn damage_dice(fight: &Fight, at: &Position, action: Action) -> Option<String> {
    let hand = fight.throw(at, action)?.hand();
    let gap = if hand.drops_lowest { " " } else { "" };
    let sum = match fight.damage_margin(at) {
        0 => hand.to_string(),
        margin => format!("{hand}{gap}{}{}", if margin < 0 { '−' } else { '+' }, margin.abs()),
    };
    Some(if fight.doubles_damage(at) { format!("({sum})×2") } else { sum })
}

/// The kind of move, for grouping.
pub fn group(action: Action) -> &'static str {
    match action {
        Action::AutoHit => "Automatic hit",
        Action::Roll => "Roll",
        Action::Boost => "Boost",
        Action::Keep => "Keep",
        Action::Reroll => "Reroll",
        Action::Stop => "Stop",
        Action::Buy(_) => "Buy",
        Action::Suffer => "Take it",
        Action::Ward => "Spend",
    }
}

/// The whole move, in the imperative.
pub fn move_words(fight: &Fight, at: &Position, action: Action) -> String {
    let is_attack = matches!(at.phase, Phase::Attack | Phase::AttackRolled { .. });
    let for_critical = at.phase == Phase::Attack && fight.hits_automatically(at);
    match action {
        Action::AutoHit => "take the automatic hit".into(),
        Action::Roll if for_critical => "roll for a critical".into(),
        Action::Boost if for_critical => "boost and roll for a critical".into(),
        Action::Roll if is_attack => "roll the attack unboosted".into(),
        Action::Roll => "roll damage unboosted".into(),
        Action::Boost if is_attack => "boost the attack roll".into(),
        Action::Boost => "boost the damage roll".into(),
        Action::Keep => "keep the roll".into(),
        Action::Reroll if is_attack => "reroll the attack".into(),
        Action::Reroll => "reroll the damage".into(),
        Action::Stop => format!("stop and keep the {}", fight.model(at).currency.name()),
        Action::Buy(_) if fight.model(at).for_sale.len() == 1 => "buy an attack".into(),
        Action::Buy(weapon) => format!("buy an attack with {}", fight.weapons[usize::from(weapon)].name),
        Action::Suffer => "take the damage".into(),
        Action::Ward => match fight.target.currency {
            Currency::Focus => format!("spend 1 focus to take off {FOCUS_ABSORBS}"),
            Currency::Fury => "spend 1 fury to transfer it".into(),
        },
    }
}

/// The move in two or three words, for a picture.
pub fn short_move(fight: &Fight, at: &Position, action: Action) -> String {
    match (action, at.phase) {
        (Action::AutoHit, _) => "auto hit".into(),
        (Action::Roll, Phase::Attack) => "roll to hit".into(),
        (Action::Roll, Phase::Tough) => "Tough roll".into(),
        (Action::Roll, _) => "roll damage".into(),
        (Action::Boost, Phase::Attack) => "boost to hit".into(),
        (Action::Boost, _) => "boost damage".into(),
        (Action::Keep, _) => "keep".into(),
        (Action::Reroll, _) => "reroll".into(),
        (Action::Stop, _) => "stop".into(),
        (Action::Buy(_), _) if fight.model(at).for_sale.len() == 1 => "buy attack".into(),
        (Action::Buy(weapon), _) => format!("buy {}", fight.weapons[usize::from(weapon)].name),
        (Action::Suffer, _) => "target takes it".into(),
        (Action::Ward, _) => "target spends".into(),
    }
}

/// "Attack 2 (POW 16)", "Bought attack" or "Shred attack".
pub fn attack_title(fight: &Fight, at: &Position) -> String {
    let listed = |turns: usize| fight.turns[..turns].iter().filter(|turn| turn.weapon.is_some()).count();
    let title = match fight.turns[usize::from(at.turn)].weapon {
        _ if at.shreds > 0 => "Shred attack".to_owned(),
        None => "Bought attack".to_owned(),
        Some(_) if listed(fight.turns.len()) == 1 => "Attack".to_owned(),
        Some(_) => format!("Attack {}", listed(at.turn.into()) + 1),
    };
    let name = &fight.weapons[usize::from(at.weapon)].name;
    if fight.weapons.iter().all(|weapon| weapon.name == *name) { title } else { format!("{title} ({name})") }
}

/// "Hit; 3 focus left; the target has 9 boxes".
pub fn position_words(fight: &Fight, at: &Position) -> String {
    let event = match at.phase {
        Phase::Attack | Phase::Tough | Phase::Over => attack_title(fight, at),
        Phase::AttackRolled { strike, .. } => format!("The roll is a {}", strike.name()),
        Phase::Damage if at.critical => format!("A {}", Strike::Critical.name()),
        Phase::Damage => "Hit".to_owned(),
        Phase::DamageRolled { total, .. } => {
            format!("The dice total {total}, for {} damage", fight.damage_of(at, total))
        }
        Phase::Wounded { damage } if fight.boxes_left(at).is_some_and(|left| damage >= left) => {
            "Lethal damage".to_owned()
        }
        Phase::Wounded { damage } => format!("{damage} damage can still be stopped"),
        Phase::Buy => "No attack left".to_owned(),
    };
    let focus = (at.focus > 0).then(|| format!("{} {} left", at.focus, fight.model(at).currency.name()));
    let rerolls = (at.rerolls > 0).then(|| format!("{} left", counted(at.rerolls, "reroll", "rerolls")));
    let boxes = fight.boxes_left(at).map(|left| counted(left, "box", "boxes"));
    let camp = (at.camp > 0).then(|| format!("{} {}", at.camp, fight.target.currency.name()));
    let target = boxes.into_iter().chain(camp).collect::<Vec<_>>().join(" and ");
    let target = (!target.is_empty()).then(|| format!("the target has {target}"));
    [Some(event), focus, rerolls, target].into_iter().flatten().collect::<Vec<_>>().join("; ")
}
