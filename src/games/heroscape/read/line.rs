//! Sets a line's sides against each other.

use super::side::SideSheet;
use crate::games::heroscape::data::Effect;
use crate::games::heroscape::rules::{Count, Event, Mode, Perfect, Profile, Setup, Squad, UNLIMITED_LIFE, Wave};
use crate::games::heroscape::words::{Aim, Fact, SideWord, StatWord};
use crate::line::{Cause, Demand, Given, Goal, GoalWord, Item, Refusal, Span, Stat, Words, missing};

const MOST_ROUNDS: u32 = 100;
/// With the limits on dice and figures, this keeps a line's wounds below a life that is not given.
const MOST_TURNS: u32 = 2_000;

type LineWords = Words<SideWord, SideWord, Aim>;

pub struct Sheet {
    /// Each with its repeats.
    pub attackers: Vec<(SideSheet, u32)>,
    /// Empty if the line has none.
    pub target: SideSheet,
}

pub fn resolve(words: &LineWords) -> Result<(Setup, Sheet), Refusal> {
    let mut attackers = Vec::new();
    for attack in &words.attacks {
        attackers.push((SideSheet::read(&attack.items, attack.span, StatWord::Attack)?, attack.repeat));
    }
    let sheet = Sheet { attackers, target: SideSheet::read(&words.target, words.target_span(), StatWord::Defence)? };
    for (attacker, _) in &sheet.attackers {
        require_agreement(attacker, &sheet.target)?;
    }
    let (is_fight, rounds) = (is_fight(words), rounds(words)?);
    sheet.require_lone_split(is_fight)?;
    words.require_attacks(MOST_TURNS, "heroscape 3 attack vs 4 defence")?;
    let only_defends = |(side, _): &(SideSheet, u32)| !side.attacks() && side.stat(StatWord::Defence).is_some();
    let setup = if is_fight {
        sheet.fight(words, rounds)?
    } else if words.target.is_empty() && sheet.attackers.iter().all(only_defends) {
        sheet.shields(words)?
    } else {
        sheet.attacks(words)?
    };
    Ok((setup, sheet))
}

/// Refuses what cannot be true of both sides at once.
fn require_agreement(attacker: &SideSheet, target: &SideSheet) -> Result<(), Refusal> {
    use Fact::{Adjacent, First, Ranged, Second};
    let clash = |ours: Given<()>, theirs: Given<()>| match ours.spelled == theirs.spelled {
        true => theirs.refuse(Cause::Impossible, "cannot be true of both sides.", "Keep it on one."),
        false => theirs.conflict(&ours),
    };
    for (ours, theirs) in [(Adjacent, Ranged), (Ranged, Adjacent), (First, First), (Second, Second)] {
        if let (Some(ours), Some(theirs)) = (attacker.says(ours), target.says(theirs)) {
            return Err(clash(ours.word(), theirs.word()));
        }
    }
    match (attacker.with_effect(Effect::Height), target.with_effect(Effect::Height)) {
        (Some(ours), Some(theirs)) => Err(clash(ours.word(), theirs.word())),
        _ => Ok(()),
    }
}

fn side_items(words: &LineWords) -> impl Iterator<Item = &Item<SideWord>> {
    words.attacks.iter().flat_map(|attack| &attack.items).chain(&words.target)
}

fn is_fight(words: &LineWords) -> bool {
    let orders = |item: &Item<_>| matches!(item.meaning, SideWord::Fight | SideWord::Fact(Fact::First | Fact::Second));
    let asks = |item: &Item<_>| matches!(item.meaning, Aim::Win | Aim::Lose | Aim::Survive | Aim::Fight);
    side_items(words).any(orders) || words.goal.iter().any(asks)
}

/// The fight's limit, if the line sets one.
fn rounds(words: &LineWords) -> Result<Option<u32>, Refusal> {
    fn give<M>(length: &mut Stat<Option<u32>>, item: &Item<M>) -> Result<(), Refusal> {
        length.give(item, item.numbers().next().map(|rounds| item.within(rounds, 1..=MOST_ROUNDS)).transpose()?)
    }
    let mut length = Stat::default();
    for item in side_items(words).filter(|item| item.meaning == SideWord::Fight) {
        give(&mut length, item)?;
    }
    for item in &words.goal {
        if item.meaning == Aim::Fight || (item.meaning == Aim::Win && item.numbers().next().is_some()) {
            give(&mut length, item)?;
        }
    }
    Ok(length.get().flatten())
}

fn needs_life(span: Span) -> Refusal {
    missing(span, "The target", "life", "vs 4 defence, 1 life")
}

impl Sheet {
    /// Dice are split in the best way only where nothing else happens before or after.
    fn require_lone_split(&self, is_fight: bool) -> Result<(), Refusal> {
        let mut sides = self.attackers.iter().map(|(side, _)| side).chain(is_fight.then_some(&self.target));
        let Some((side, split)) = sides.find_map(|side| Some((side, side.with_effect(Effect::Split)?))) else {
            return Ok(());
        };
        let other_attack = side.with_effect(Effect::Swipe).or(side.with_effect(Effect::Devour)).map(Given::word);
        let other_word = side.typed(StatWord::Skulls).map(Given::word).or(side.says(Fact::Normal).map(Given::word));
        if let Some(other) = other_attack.or(other_word) {
            return Err(split.conflict(&other));
        }
        if is_fight || side.figures() > 1 || !matches!(self.attackers[..], [(_, 1)]) {
            let fix = "Ask about it alone, or fix the split, as in `3x 3 attack, special`.";
            return Err(split.refuse(Cause::PastLimit, "is worked out for one figure's one turn.", fix));
        }
        Ok(())
    }

    /// `measures` are the words that name this line's measure.
    fn goal(&self, words: &LineWords, measures: &[Aim]) -> Result<Goal<Count, Event>, Refusal> {
        let mut goal = Goal::default();
        for item in &words.goal {
            let word = match item.meaning {
                Aim::Fight => continue,
                aim if aim == Aim::Count || measures.contains(&aim) => GoalWord::Count(Count::Wounds),
                Aim::Count | Aim::Wounds | Aim::Skulls | Aim::Shields => {
                    let fix = "Write a bare comparison, such as `for 2+`, to ask about what it does count.";
                    return Err(item.refuse(Cause::Impossible, "is not what this line counts.", fix));
                }
                Aim::Kills | Aim::Kill | Aim::TargetSurvives if !self.target.is_mortal() => {
                    return Err(needs_life(item.span));
                }
                Aim::Kills => GoalWord::Count(Count::Kills),
                Aim::Kill | Aim::Win => GoalWord::Event(Event::TargetDestroyed),
                Aim::TargetSurvives => {
                    let asked = words.goal.iter().filter(|item| item.meaning != Aim::Fight);
                    return Goal::survival(Demand::Event(Event::TargetDestroyed), item, asked);
                }
                Aim::Short => {
                    let asked = words.goal.iter().filter(|item| item.meaning != Aim::Fight);
                    return Goal::shortfall(Count::Wounds, item, asked);
                }
                Aim::Lose => GoalWord::Event(Event::AttackerDestroyed),
                Aim::Survive => GoalWord::Never(Event::AttackerDestroyed),
            };
            goal.add(word, item);
        }
        Ok(goal)
    }

    fn shields(&self, words: &LineWords) -> Result<Setup, Refusal> {
        let anybody = Squad::new(1, UNLIMITED_LIFE, 0);
        let wave = |(side, repeat): &(SideSheet, u32)| Wave {
            profile: Profile::of_shields(side),
            attackers: anybody.clone(),
            turns: repeat * side.figures(),
        };
        let mode = Mode::Attacks(self.attackers.iter().map(wave).collect());
        Ok(Setup { mode, target: anybody, goal: self.goal(words, &[Aim::Shields])? })
    }

    fn attacks(&self, words: &LineWords) -> Result<Setup, Refusal> {
        let mut waves = Vec::new();
        for (side, turns) in &self.attackers {
            if !side.attacks() {
                return Err(missing(side.span, "This side", "attack", "3 attack"));
            }
            let profile = Profile::new(side, &self.target);
            let devourer = side.with_effect(Effect::Devour).filter(|_| profile.devour.is_some());
            let stinger =
                side.with_effect(Effect::PerfectDestroys).filter(|_| profile.perfect == Some(Perfect::Destroys));
            if let Some(power) = devourer.or(stinger).filter(|_| !self.target.is_mortal()) {
                return Err(needs_life(power.span));
            }
            waves.push(Wave {
                profile,
                attackers: side.squad_minding(profile.counter, profile.die_per_wound),
                turns: *turns,
            });
        }
        let measures: &[Aim] = if words.target.is_empty() { &[Aim::Wounds, Aim::Skulls] } else { &[Aim::Wounds] };
        let target = self.target.squad_minding(true, false);
        Ok(Setup { mode: Mode::Attacks(waves), target, goal: self.goal(words, measures)? })
    }

    fn fight(&self, words: &LineWords, rounds: Option<u32>) -> Result<Setup, Refusal> {
        let [(left, 1)] = &self.attackers[..] else {
            let span = self.attackers[self.attackers.len() - 1].0.span;
            let fix = "Leave out `x` and `then`; write a squad as `3 figures`, or ask `for kill`.";
            return Err(Cause::Impossible.at(span, "A fight has one hero or squad on each side.", fix));
        };
        if words.target.is_empty() {
            let fix = "Add one, as in `vs 3 attack, 4 defence, 5 life`.";
            return Err(Cause::Incomplete.because("A fight needs a second side.", fix));
        }
        let right = &self.target;
        [left, right].into_iter().try_for_each(require_fighter)?;
        let profiles = Box::new([Profile::new(left, right), Profile::new(right, left)]);
        let first = usize::from(left.says(Fact::Second).or(right.says(Fact::First)).is_some());
        let mut goal = self.goal(words, &[Aim::Wounds])?;
        if !goal.is_set() {
            goal.require(Demand::Event(Event::TargetDestroyed));
        }
        Ok(Setup { mode: Mode::Fight { left: left.squad(), profiles, first, rounds }, target: right.squad(), goal })
    }
}

fn require_fighter(side: &SideSheet) -> Result<(), Refusal> {
    let rolled = side.typed(StatWord::Skulls).or(side.typed(StatWord::Shields)).map(Given::word);
    if let Some(word) = rolled.or(side.with_effect(Effect::Swipe).map(Given::word)) {
        let fix = "Give the side's dice, and any `wounds` that it has left on a figure.";
        return Err(word.refuse(Cause::Impossible, "is one roll, and a fight has many.", fix));
    }
    let lacks = |stat, example| missing(side.span, "This side of the fight", stat, example);
    if side.stat(StatWord::Attack).is_none() {
        return Err(lacks("attack", "3 attack").or_else("`0 attack` for one that never strikes"));
    }
    if side.stat(StatWord::Defence).is_none() {
        return Err(lacks("defence", "4 defence"));
    }
    if !side.is_mortal() {
        return Err(lacks("life", "5 life").or_else("make it a squad with `4 figures`"));
    }
    Ok(())
}
