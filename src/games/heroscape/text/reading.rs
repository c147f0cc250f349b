//! Sides in plain words.

use crate::games::heroscape::data::Need;
use crate::games::heroscape::read::{SideSheet, stated};
use crate::games::heroscape::rules::{Profile, RollProfile};
use crate::games::heroscape::words::{Fact, StatWord};
use crate::report::number::{counted, listed};

/// "4 figures of 3+1 attack dice, 3+1 defence dice and 1 life each (height)".
pub fn side(side: &SideSheet, attack: Option<&Profile>, defence: Option<RollProfile>) -> String {
    let pool = |pool: RollProfile, kind: &str, symbol: &str, [own_dice, result]: [StatWord; 2]| match (
        pool.dice(),
        side.stat(result),
    ) {
        (None, Some(rolled)) => format!("{} rolled", counted(rolled, symbol, &format!("{symbol}s"))),
        (dice, _) => match (dice.unwrap_or(0), side.stat(own_dice)) {
            (dice, Some(own)) if own != dice => format!("{own}{:+} {kind} dice", i64::from(dice) - i64::from(own)),
            (dice, _) => counted(dice, &format!("{kind} die"), &format!("{kind} dice")),
        },
    };
    let stats = [
        attack.and_then(|attack| attack.split).map(|dice| format!("{} to split", counted(dice, "die", "dice"))),
        attack
            .filter(|attack| attack.split.is_none())
            .map(|Profile { attack, .. }| pool(*attack, "attack", "skull", [StatWord::Attack, StatWord::Skulls])),
        defence.map(|defence| pool(defence, "defence", "shield", [StatWord::Defence, StatWord::Shields])),
        side.is_mortal().then(|| format!("{} life", side.life())),
    ];
    let stats = Some(listed(stats.into_iter().flatten())).filter(|stats| !stats.is_empty());
    let stats = stats.unwrap_or_else(|| "no defence".to_owned());
    let stats = if side.figures() > 1 { format!("{} figures of {stats} each", side.figures()) } else { stats };

    let mut words = Vec::from_iter(side.typed(StatWord::Wounds).map(|wounds| wounds.spelled.as_str()));
    let facts = side.facts().filter(|fact| !matches!(fact.value, Fact::First | Fact::Second));
    words.extend(facts.map(|fact| fact.spelled.as_str()));
    words.extend(side.powers.given().iter().map(|held| held.spelled.as_str()));
    match words.join(", ") {
        words if words.is_empty() => stats,
        words => format!("{stats} ({words})"),
    }
}

/// A sentence on what the powers take for granted when each first side attacks its second, with a space before it.
pub fn assumptions<'a>(attacks: impl IntoIterator<Item = [&'a SideSheet; 2]>) -> String {
    let mut assumed: Vec<String> = Vec::new();
    for [attacker, target] in attacks {
        let offensive = attacker.powers.values().filter(|held| !held.power.effect.is_defensive());
        for held in offensive.chain(target.powers.values().filter(|held| held.power.effect.is_defensive())) {
            let needs = held.power.needs.iter().map(|&need| (need, stated(need, attacker, target)));
            if needs.clone().any(|(_, holds)| holds == Some(false)) {
                continue;
            }
            for words in needs.filter(|(_, holds)| holds.is_none()).filter_map(|(need, _)| assumption(need)) {
                if !assumed.iter().any(|known| known == words) {
                    assumed.push(words.to_owned());
                }
            }
        }
    }
    if assumed.is_empty() { String::new() } else { format!(" The powers assume {}.", listed(assumed)) }
}

/// `None` for what any player would take for granted.
fn assumption(need: Need) -> Option<&'static str> {
    match need {
        Need::Adjacent => Some("adjacent figures"),
        Need::Distant => Some("an attack from a distance"),
        Need::Special => Some("a special attack"),
        Need::SmallTarget => Some("a small or medium target"),
        Need::Normal | Need::NotSamurai | Need::NotBelow => None,
    }
}
