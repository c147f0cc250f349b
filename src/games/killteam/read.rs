//! From a line's words to its shots or its fight.

use super::profile::{Profile, Rule};
use super::rules::{Event, Setup};
use super::words::{SideWord as Word, Typed};
use crate::engine::graded::Given;
use crate::engine::{Health, Rules, Side, settle_survival};
use crate::line::{Abilities, Cause, Goal, GoalWord, Item, Refusal, Span, Stat, Stats, missing};

const MOST_SHOTS: u32 = 100;
const MOST_DICE: u8 = 12;
const DEFENCE_DICE: u8 = 3;

/// One side's words.
#[derive(Default)]
struct Operative {
    span: Span,
    stats: Stats<Word>,
    damage: Stat<[u8; 3]>,
    given: Option<Given>,
}

impl Operative {
    fn read(items: &[Item<Word>], span: Span) -> Result<Self, Refusal> {
        let (mut side, mut rules) = (Self { span, ..Self::default() }, Abilities::default());
        for item in items {
            let numbers =
                |least, most| item.numbers().map(|it| item.within(it, least..=most)).collect::<Result<Vec<u8>, _>>();
            match item.meaning {
                Word::Damage => numbers(0, 20).and_then(|each| side.damage.give(item, [0, each[0], each[1]]))?,
                Word::Hit | Word::Save | Word::Lethal => side.stats.give(item, 2..=6)?,
                Word::Wounds => side.stats.give(item, 1..=100)?,
                Word::Hits | Word::Crits => side.stats.give(item, 0..=MOST_DICE)?,
                _ => side.stats.give(item, 1..=MOST_DICE)?,
            }
            if matches!(item.meaning, Word::Rule(_) | Word::Rolled | Word::CommandReroll) {
                rules.add(item, item.meaning)?;
            }
            if item.meaning == Word::Rolled {
                item.within(item.numbers().count() as i64, 1..=MOST_DICE)?;
                side.given = Some(Given::Rolled(numbers(1, 6)?));
            }
        }
        if let Some(retained) = side.stats.given(Word::Hits).or(side.stats.given(Word::Crits)) {
            let other = side.stats.given(Word::Rolled).or(side.stats.given(Word::Attacks));
            other.map_or(Ok(()), |other| Err(other.conflict(retained)))?;
            side.given = Some(Given::Retained([0, side.stats.count(Word::Hits), side.stats.count(Word::Crits)]));
        }
        Ok(side)
    }

    /// What attack and defence dice have in common. `needed` is an error if the line lacks it.
    fn profile(&self, dice: u8, needed: Result<i8, Refusal>, sure: u8) -> Result<Profile, Refusal> {
        let (Self { stats, .. }, mut profile) = (self, Profile::default());
        let roll = &mut profile.roll;
        roll.given = self.given.clone();
        roll.dice = match &self.given {
            Some(Given::Retained(_)) => return Ok(profile),
            Some(Given::Rolled(faces)) => faces.len() as u8 + sure,
            None => (dice + stats.count(Word::MoreDice(1))).saturating_sub(stats.count(Word::MoreDice(-1))),
        };
        (roll.needed, roll.critical, roll.sure) = (needed?.clamp(2, 6) as u8, 6, sure.min(roll.dice));
        let has = |rule: &Rule| stats.has(Word::Rule(*rule));
        profile.rules.extend([Rule::Relentless, Rule::Balanced].into_iter().find(has));
        if has(&Rule::Relentless) {
            roll.rerolls = roll.dice;
        } else {
            roll.rerolls = stats.count(Word::Rerolls) + u8::from(has(&Rule::Balanced));
            roll.rerolls_number = if has(&Rule::Ceaseless) { 6 } else { stats.count(Word::RerollOnes) };
            roll.has_command_reroll = stats.has(Word::CommandReroll);
        }
        Ok(profile)
    }

    fn weapon(&self, is_fight: bool, is_obscured: bool) -> Result<Profile, Refusal> {
        let (stats, lacks) = (&self.stats, |stat, example| missing(self.span, "This side", stat, example));
        if !stats.has(Word::Attacks) && self.given.is_none() {
            return Err(lacks("attack dice", "4 attacks"));
        } else if let Some(given) = stats.given(Word::Devastating).filter(|_| is_fight) {
            let problem = "is not settled for a fight, in which it could fell both sides.";
            return Err(given.refuse(Cause::Impossible, problem, "Add it to the critical damage instead."));
        }
        let better = stats.count(Word::ToHit(1)) + if is_fight { stats.count(Word::Assists) } else { 0 };
        let change = (stats.count(Word::Injured) + stats.count(Word::ToHit(-1))) as i8 - better as i8;
        let needed = stats.get(Word::Hit).map(|hit| hit as i8 + change).ok_or_else(|| lacks("roll to hit", "hit 3+"));
        let mut weapon = self.profile(stats.count(Word::Attacks), needed, stats.count(Word::Accurate))?;
        weapon.damage = self.damage.get().ok_or_else(|| lacks("damage", "damage 3/4"))?;
        weapon.devastating = if is_obscured { 0 } else { stats.count(Word::Devastating) };
        let has = |rule: &Rule| stats.has(Word::Rule(*rule));
        weapon.rules.extend([Rule::Brutal, Rule::Shock].into_iter().filter(|rule| is_fight && has(rule)));
        if !is_obscured && !matches!(self.given, Some(Given::Retained(_))) {
            weapon.roll.critical = stats.get(Word::Lethal).unwrap_or(6).max(weapon.roll.needed);
            weapon.rules.extend([Rule::Punishing, Rule::Rending, Rule::Severe].into_iter().filter(has));
        }
        Ok(weapon)
    }

    /// The weapon of `shooter`, and this target's defence against it.
    fn shot_by(&self, shooter: &Self, is_obscured: bool) -> Result<[Profile; 2], Refusal> {
        let (mut weapon, Self { stats, .. }) = (shooter.weapon(false, is_obscured)?, shooter);
        if let Some(given) = stats.given(Word::Wounds).filter(|_| !self.stats.has(Word::Wounds)) {
            return Err(given.refuse(Cause::Unreadable, "describes the target.", "Put it after `vs`."));
        } else if !self.stats.has(Word::Save) && !self.stats.has(Word::Cover) && self.given.is_none() {
            return Ok([weapon, Profile::default()]);
        } else if self.given.is_none() {
            let on_crits = if is_obscured { 0 } else { stats.count(Word::PiercingCrits) };
            weapon.piercing = [0, on_crits].map(|piercing| piercing.max(stats.count(Word::Piercing)));
        }
        let cover = if stats.has(Word::Saturate) { 0 } else { self.stats.count(Word::Cover) };
        let save = self.stats.get(Word::Save).ok_or_else(|| missing(self.span, "The target", "save", "vs save 4+"));
        Ok([weapon, self.profile(DEFENCE_DICE, save.map(|save| save as i8), cover)?])
    }
}

pub fn resolve(words: &Typed) -> Result<Setup, Refusal> {
    let target = Operative::read(&words.target, words.target_span())?;
    let attackers = words.attacks.iter().map(|attack| Operative::read(&attack.items, attack.span));
    let attackers: Vec<Operative> = attackers.collect::<Result<_, _>>()?;
    words.require_attacks(MOST_SHOTS, "killteam 4 attacks, hit 3+, damage 3/4")?;
    let anyone_has = |word| attackers.iter().chain([&target]).any(|side| side.stats.has(word));
    let is_armed = target.stats.has(Word::Attacks) || target.stats.has(Word::Hit) || target.damage.is_given();
    let is_fight = is_armed || anyone_has(Word::Fight);
    let health = |side: &Operative| Health::of_one(side.stats.get(Word::Wounds));
    let mut setup = Setup { health: [Health::default(), health(&target)], ..Setup::default() };
    if is_fight {
        setup.attacks.push([attackers[0].weapon(true, false)?, target.weapon(true, false)?]);
        let is_second = target.stats.has(Word::Initiative) && setup.attacks[0].iter().all(|it| it.roll.can_reroll());
        setup.initiative = Some(if is_second { Side::Defender } else { Side::Attacker });
        (setup.health[0], setup.is_net) = (health(&attackers[0]), anyone_has(Word::Net));
    } else {
        setup.is_obscured = target.stats.has(Word::Obscured);
        for (attack, shooter) in words.attacks.iter().zip(&attackers) {
            setup.attacks.extend(vec![target.shot_by(shooter, setup.is_obscured)?; attack.repeat as usize]);
        }
    }
    if (words.attacks.len() > 1 || words.attacks[0].repeat > 1) && (is_fight || target.given.is_some()) {
        let problem = "Only shots whose saves are still to be rolled can be chained.";
        return Err(Cause::Impossible.at(target.span, problem, "Ask about one at a time."));
    } else if target.given.is_some() && attackers[0].given.is_none() {
        let problem = "The target's dice are rolled, but the attacker's are not.";
        return Err(Cause::Impossible.at(target.span, problem, "Give those too, as in `1 crit, 2 hits`."));
    }
    Ok(Setup { goal: goal(words, &setup)?, ..setup })
}

fn goal(words: &Typed, setup: &Setup) -> Result<Goal<super::Count, Event>, Refusal> {
    let mut items = words.goal.clone();
    for item in &mut items {
        settle_survival(item, setup.is_fight(), Event::TargetKilled);
        match item.meaning {
            GoalWord::Count(_) => item.meaning = GoalWord::Count(setup.measure()),
            GoalWord::Never(_) if setup.health[0].wounds.is_none() => {
                return Err(missing(item.span, "The left side", "wounds", "12 wounds"));
            }
            GoalWord::Never(_) => {}
            _ if setup.health[1].wounds.is_none() => {
                return Err(missing(item.span, "The target", "wounds", "vs 8 wounds"));
            }
            _ => {}
        }
    }
    Goal::read(&items)
}
