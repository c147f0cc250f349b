//! A d20 attack as it is said: `two attacks at +7 to hit, AC 15, 1d8+4 damage, crit on 19`.
//!
//! Each sum is the roll to hit or the damage, by its dice and by the words beside it.

use super::ask::{Ask, Count};
use super::dice::{Dice, Die, Sum};
use super::doubts::Doubts;
use super::facts::{Fact, Reroll, Target};
use super::pieces::Piece;
use super::question::Asked;
use super::scene::Scene;
use super::side::Side;
use super::systems::Style;
use super::values::Values;
use super::writing::{amount, written};
use crate::games::dice::idioms::notation::{spaced, within_limits};
use crate::line::{Formula, Relation, Token};

/// A bare roll against an armour class is none.
pub fn is_one(scene: &Scene) -> bool {
    let is_more = |fact: &Fact| matches!(fact, Fact::Attacks(2..) | Fact::Tries(2..) | Fact::CriticalFrom(_));
    let has_more = scene.facts().any(is_more)
        || scene.has("crit")
        || (0..scene.pieces.len()).any(|at| is_damage(&scene.pieces, at));
    has_more && scene.facts().any(|fact| matches!(fact, Fact::ArmourClass(_)))
}

fn is_damage(pieces: &[Piece], at: usize) -> bool {
    let Some(sum) = pieces[at].sum() else { return false };
    let has = |sides| sum.dice.iter().any(|(dice, _)| dice.die == Die::Sides(sides));
    let is_blessing = sum.dice.len() == 1
        && has(4)
        && sum.bonus == 0
        && pieces.iter().any(|it| matches!(it.fact(), Some(Fact::Blessing { .. })));
    !has(20) && (sum.is_damage || (!sum.is_signed && !is_blessing))
}

pub fn write(scene: &Scene, doubts: &mut Doubts) -> Option<Vec<Token>> {
    let (mut aiming, mut hurting) = (Vec::new(), Vec::new());
    for (at, piece) in scene.pieces.iter().enumerate().filter(|(_, piece)| piece.sum().is_some()) {
        let is_aimed = scene.pieces[at + 1..].iter().take(2).any(|it| it.is("hit")) && !piece.sum()?.is_damage;
        match is_damage(&scene.pieces, at) {
            // `1d8+4 +7 to hit` is no one sum.
            true if is_aimed && scene.pieces[at + 1].is("to") => return None,
            true => hurting.push(piece.sum()?),
            false => aiming.push(piece.clone()),
        }
    }
    let (mut to_hit, mut damage) = (Side::of(&aiming, None)?, added(&hurting)?);
    if aiming.is_empty() || scene.style().is_some_and(|style| style != Style::D20) {
        return None;
    }
    if to_hit.lacks_dice() || to_hit.sides() != Some(20) {
        to_hit.start_with(Dice::new(1, Die::Sides(20)));
    }
    let asked = Asked::read(&scene.pieces)?;
    let mut goals: Vec<Formula<Ask>> = asked.questions.iter().map(|question| question.asks.clone()).collect();
    let (mut shaping, mut armour_class, mut attacks, mut criticals) = (Vec::new(), None, None, String::new());
    for fact in scene.facts() {
        match fact {
            Fact::ArmourClass(number) if armour_class.is_none() => armour_class = Some(number.clone()),
            Fact::Attacks(count) | Fact::Tries(count @ 2..) if attacks.is_none() => attacks = Some(*count),
            Fact::CriticalFrom(20) | Fact::Tries(1) | Fact::System(_) | Fact::Idle | Fact::OneAttack => {}
            Fact::CriticalFrom(least) if criticals.is_empty() => criticals = format!(", crit {least}+"),
            Fact::NoCriticals if criticals.is_empty() => criticals = ", no crits".to_owned(),
            Fact::Advantage(..) | Fact::Blessing { .. } => shaping.push(fact),
            // Any other reroll may be meant for the d20.
            Fact::Reroll(Reroll::Faces(faces, false)) if faces.holds(1) && faces.holds(2) && !faces.holds(3) => {
                damage.reroll(faces, false)?
            }
            Fact::Target(Target::HitPoints, points) => {
                goals.push(Formula::Part(Ask::Total(Values::of(Relation::AtLeast, *points))))
            }
            _ => return None,
        }
    }
    to_hit.shape(&shaping, None, doubts)?;
    let attacks = attacks.unwrap_or(1);
    let is_once = scene.facts().any(|fact| *fact == Fact::OneAttack);
    if (is_once && attacks > 1)
        || to_hit.is_listed
        || scene.has("nat|row")
        || asked.counts_failures
        || asked.relation.is_some()
    {
        return None;
    }
    let goal = match &goals[..] {
        [] if asked.fails && attacks == 1 => Some("no hits".to_owned()),
        [] if asked.fails || (scene.has("kill") && asked.succeeds) => return None,
        [] if asked.succeeds && asked.wants_chance && !asked.wants_mean => Some("hit".to_owned()),
        [] => None,
        [only] => {
            Some(goal(&if asked.fails { only.clone().negated() } else { only.clone() }, attacks, !hurting.is_empty())?)
        }
        _ => return None,
    };
    let count = if attacks == 1 { String::new() } else { format!("{attacks}x ") };
    let damage = if hurting.is_empty() { String::new() } else { format!(", damage {}", damage.notation()?) };
    let opening = within_limits(&format!("{count}{}{damage}{criticals} vs ac", to_hit.notation()?))?;
    let goal = within_limits(&goal.map_or(String::new(), |goal| format!("for {goal}")))?;
    Some(spaced(&[opening, vec![armour_class?], goal]))
}

/// The damage of all `sums`. The first has dice or a number of its own.
fn added(sums: &[&Sum]) -> Option<Side> {
    let mut damage = Side::default();
    for sum in sums {
        damage.sum.dice.extend(sum.dice.iter().cloned());
        damage.sum.bonus += sum.bonus;
    }
    let is_whole = sums.is_empty() || (sums.iter().any(|sum| !sum.is_signed) && !damage.is_assumed());
    let is_told_apart = sums.iter().filter(|sum| !sum.is_signed && !sum.is_damage).count() < 2;
    (is_whole && is_told_apart).then_some(damage)
}

fn goal(asks: &Formula<Ask>, attacks: i64, has_damage: bool) -> Option<String> {
    written(asks, |ask| match ask {
        Ask::Successes(count) => amount(&count.among(attacks), " hits"),
        Ask::Failures(Count::All) => amount(&Count::none().among(attacks), " hits"),
        Ask::Failures(count) if count.least() == Some(attacks) => amount(&Count::none().among(attacks), " hits"),
        Ask::Criticals(count) => amount(&count.among(attacks), " crits"),
        Ask::Total(values) if has_damage => amount(&values.clone().or_more(), ""),
        Ask::Values(values) if has_damage && !values.is_bare => amount(values, ""),
        _ => None,
    })
}
