//! Sides in plain words, and which of their words had no effect.

use super::powers::Need;
use super::profile::{Pool, Profile, stated};
use super::side::{Side, Typed};
use super::words::{Fact, Stat};
use crate::line::quote;
use crate::report::number::{counted, listed};

/// "4 figures of 3+1 attack dice, 3+1 defence dice and 1 life each (height)".
pub fn side(side: &Side, attack: Option<&Profile>, defence: Option<Pool>) -> String {
    let pool =
        |pool: Pool, kind: &str, symbol: &str, [own_dice, result]: [Stat; 2]| match (pool.dice(), side.stat(result)) {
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
            .map(|Profile { attack, .. }| pool(*attack, "attack", "skull", [Stat::Attack, Stat::Skulls])),
        defence.map(|defence| pool(defence, "defence", "shield", [Stat::Defence, Stat::Shields])),
        side.is_mortal().then(|| format!("{} life", side.life())),
    ];
    let stats = Some(listed(stats.into_iter().flatten())).filter(|stats| !stats.is_empty());
    let stats = stats.unwrap_or_else(|| "no defence".to_owned());
    let stats = if side.figures() > 1 { format!("{} figures of {stats} each", side.figures()) } else { stats };

    let facts = side.facts.iter().filter(|(fact, _)| !matches!(fact, Fact::First | Fact::Second)).map(|found| found.1);
    let words = side.typed(Stat::Wounds).into_iter().chain(facts).chain(side.powers.iter().map(|held| held.item));
    match words.map(|item| item.spelled.as_str()).collect::<Vec<_>>().join(", ") {
        words if words.is_empty() => stats,
        words => format!("{stats} ({words})"),
    }
}

/// Gathers, over a line's attacks, the powers that change something and what they take for granted.
#[derive(Default)]
pub struct Audit<'a> {
    effective: Vec<&'a Typed>,
    assumed: Vec<&'static str>,
}

impl<'a> Audit<'a> {
    /// Takes away each power in turn, for good if `outcome` stays the same without it.
    pub fn add<T: PartialEq>(&mut self, attacker: &Side<'a>, target: &Side<'a>, outcome: impl Fn(Profile) -> T) {
        let (whole, mut sides) = (outcome(Profile::new(attacker, target)), [attacker.clone(), target.clone()]);
        for own in [1, 0] {
            for place in (0..sides[own].powers.len()).rev() {
                let held = sides[own].powers.remove(place);
                if outcome(Profile::new(&sides[0], &sides[1])) != whole {
                    sides[own].powers.insert(place, held);
                }
            }
        }
        for held in sides.iter().flat_map(|side| &side.powers) {
            self.effective.push(held.item);
            let unstated = held.power.needs.iter().filter(|&&need| stated(need, attacker, target).is_none());
            for words in unstated.filter_map(|&need| assumption(need)) {
                self.assumed.extend((!self.assumed.contains(&words)).then_some(words));
            }
        }
    }

    /// A sentence for the reading, with a space before it; empty if nothing was assumed.
    pub fn assumptions(&self) -> String {
        let assumed = listed(self.assumed.iter().map(|&words| words.to_owned()));
        if assumed.is_empty() { assumed } else { format!(" The powers assume {assumed}.") }
    }

    /// The note on those of `sides`' powers that did nothing, and on the `unused` words.
    pub fn note<'s>(&self, sides: impl Iterator<Item = &'s Side<'a>>, unused: Vec<&'a Typed>) -> Option<String>
    where
        'a: 's,
    {
        let powers = sides.flat_map(|side| &side.powers).map(|held| held.item);
        let idle = powers.filter(|item| !self.effective.iter().any(|other| std::ptr::eq(*other, *item)));
        let idle = listed(unused.into_iter().chain(idle).map(|item| quote(&item.spelled)));
        (!idle.is_empty()).then(|| format!("No effect here: {idle}."))
    }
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
