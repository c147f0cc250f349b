//! From a line's items to its question: shields alone, a volley or a fight.

use super::aim::{Aim, Aims};
use super::describe::{self, Audit};
use super::fight::Fight;
use super::powers::Effect;
use super::profile::{Perfect, Profile};
use super::shields::Shields;
use super::side::{Side, clash};
use super::volley::{Volley, Wave};
use super::words::{Fact, GRAMMAR, GoalWord, SideWord, Stat};
use crate::exact::Budget;
use crate::games::{Question, Understood};
use crate::line::{Cause, Comparison, Item, Parsed, Refusal, Relation, Shape, Span};
use crate::report::number::counted;

const MOST_ROUNDS: u32 = 100;
/// With the limits on dice and figures, this keeps a line's wounds below a life that is not given.
const MOST_TURNS: u32 = 2_000;
/// Applying one power while the effect of another is checked.
const WORK_PER_POWER: u64 = 500;

struct Line<'a> {
    parsed: &'a Parsed<SideWord, SideWord, GoalWord>,
    /// Each with its repeats.
    attackers: Vec<(Side<'a>, u32)>,
    /// Empty if the line has none.
    target: Side<'a>,
}

pub fn read(shape: &Shape, budget: &Budget) -> Result<Understood, Refusal> {
    let parsed = GRAMMAR.read(shape)?;
    let attackers =
        parsed.attacks.iter().map(|each| Ok((Side::read(&each.items, each.span, Stat::Attack)?, each.repeat)));
    let attackers: Vec<_> = attackers.collect::<Result<_, Refusal>>()?;
    let target_span = shape.target.as_ref().map(|words| words.span).unwrap_or_default();
    let line = Line { parsed: &parsed, attackers, target: Side::read(&parsed.target, target_span, Stat::Defence)? };
    for (attacker, _) in &line.attackers {
        require_agreement(attacker, &line.target)?;
        budget.spend((attacker.powers.len() + line.target.powers.len() + 2).pow(2), WORK_PER_POWER)?;
    }
    if line.attackers.iter().map(|(_, repeat)| repeat).sum::<u32>() > MOST_TURNS {
        return Err(Cause::PastLimit.because(format!("A line has at most {MOST_TURNS} attacks."), "Use fewer."));
    }
    line.require_lone_split()?;
    let rounds = line.rounds()?;
    let only_defends = |(side, _): &(Side, u32)| !attacks(side) && side.stat(Stat::Defence).is_some();
    if line.attackers.is_empty() {
        Err(Cause::Incomplete.because("There is no attack.", "Add one, as in `heroscape 3 attack vs 4 defence`."))
    } else if line.is_fight() {
        line.fight(rounds)
    } else if parsed.target.is_empty() && line.attackers.iter().all(only_defends) {
        line.shields()
    } else {
        line.volley()
    }
}

fn attacks(side: &Side) -> bool {
    side.stat(Stat::Attack).or(side.stat(Stat::Skulls)).is_some()
        || side.with_effect(Effect::Swipe).or(side.with_effect(Effect::Split)).is_some()
}

/// Refuses what cannot be true of both sides at once.
fn require_agreement(attacker: &Side, target: &Side) -> Result<(), Refusal> {
    use Fact::{Adjacent, First, Ranged, Second};
    let facts = [(Adjacent, Ranged), (Ranged, Adjacent), (First, First), (Second, Second)];
    let clashes = facts.into_iter().filter_map(|(ours, theirs)| attacker.says(ours).zip(target.says(theirs)));
    let heights = attacker.with_effect(Effect::Height).zip(target.with_effect(Effect::Height));
    clashes.chain(heights).next().map_or(Ok(()), |(ours, theirs)| Err(clash(theirs, ours)))
}

fn needs_life(span: Span, what: &str) -> Refusal {
    Cause::Incomplete.at(
        span,
        format!("{what} needs the target's life."),
        "Add it after `vs`, as in `4 defence, 1 life`.",
    )
}

impl Line<'_> {
    fn side_items(&self) -> impl Iterator<Item = &Item<SideWord>> {
        self.parsed.attacks.iter().flat_map(|attack| &attack.items).chain(&self.parsed.target)
    }

    fn is_fight(&self) -> bool {
        let orders =
            |item: &Item<_>| matches!(item.meaning, SideWord::Fight | SideWord::Fact(Fact::First | Fact::Second));
        let asks = |item: &Item<_>| {
            matches!(item.meaning, GoalWord::Win | GoalWord::Lose | GoalWord::Survive | GoalWord::Fight)
        };
        self.side_items().any(orders) || self.parsed.goal.iter().any(asks)
    }

    /// Dice are split in the best way only where nothing else happens before or after.
    fn require_lone_split(&self) -> Result<(), Refusal> {
        let sides = self.attackers.iter().map(|(side, _)| side).chain(self.is_fight().then_some(&self.target));
        let Some((side, split)) = sides.filter_map(|side| Some((side, side.with_effect(Effect::Split)?))).next() else {
            return Ok(());
        };
        let other_attack = side.with_effect(Effect::Swipe).or(side.with_effect(Effect::Devour));
        if let Some(other) = other_attack.or(side.typed(Stat::Skulls)).or(side.says(Fact::Normal)) {
            return Err(clash(split, other));
        }
        if self.is_fight() || side.figures() > 1 || !matches!(self.attackers[..], [(_, 1)]) {
            let fix = "Ask about it alone, or fix the split, as in `3x 3 attack, special`.";
            return Err(split.refuse(Cause::PastLimit, "is worked out for one figure's one turn.", fix));
        }
        Ok(())
    }

    /// The fight's limit, if the line sets one.
    fn rounds(&self) -> Result<Option<u32>, Refusal> {
        fn limit<M>(item: &Item<M>) -> Result<(Option<u32>, Span), Refusal> {
            Ok((item.numbers().next().map(|rounds| item.within(rounds, 1..=MOST_ROUNDS)).transpose()?, item.span))
        }
        let sets_length = |item: &&Item<GoalWord>| {
            item.meaning == GoalWord::Fight || (item.meaning == GoalWord::Win && item.numbers().next().is_some())
        };
        let in_sides = self.side_items().filter(|item| item.meaning == SideWord::Fight).map(limit);
        let in_goal = self.parsed.goal.iter().filter(sets_length).map(limit);
        let limits: Vec<_> = in_sides.chain(in_goal).collect::<Result<_, _>>()?;
        match limits.iter().find(|(rounds, _)| *rounds != limits[0].0) {
            Some((_, span)) => Err(Cause::Impossible.at(*span, "The fight already has a length.", "Keep one.")),
            None => Ok(limits.first().and_then(|(rounds, _)| *rounds)),
        }
    }

    /// `counts` are the words that name this line's measure.
    fn aims(&self, counts: &[GoalWord]) -> Result<Aims, Refusal> {
        let mut aims = Vec::new();
        for item in &self.parsed.goal {
            let at_least = Comparison::new(Relation::AtLeast, item.numbers().next().unwrap_or(1));
            let wanted = item.comparison().unwrap_or(at_least);
            let aim = match item.meaning {
                GoalWord::Fight => continue,
                word if word == GoalWord::Count || counts.contains(&word) => Aim::Count(wanted),
                GoalWord::Count | GoalWord::Wounds | GoalWord::Skulls | GoalWord::Shields => {
                    let fix = format!("Write `for {wanted}` to ask about what it does count.");
                    return Err(item.refuse(Cause::Impossible, "is not what this line counts.", fix));
                }
                GoalWord::Kills | GoalWord::Kill if !self.target.is_mortal() => {
                    return Err(needs_life(item.span, "A kill"));
                }
                GoalWord::Kills => Aim::Kills(wanted),
                GoalWord::Kill | GoalWord::Win => Aim::Kill,
                GoalWord::Lose => Aim::Lose,
                GoalWord::Survive => Aim::Survive,
            };
            aims.extend((!aims.contains(&aim)).then_some(aim));
        }
        Ok(Aims(aims))
    }

    fn understood(&self, reading: String, notes: Vec<String>, question: impl Question + 'static) -> Understood {
        let reading = format!("HeroScape: {reading}");
        // A fight's length qualifies a goal and is not a further one.
        let spelled = self.parsed.spelled().replace(" and in ", " in ").replace(" for in ", " for ");
        Understood { spelled, reading, notes, points: None, question: Box::new(question) }
    }

    fn shields(&self) -> Result<Understood, Refusal> {
        let (mut pools, mut readings, mut audit, mut unused) = (Vec::new(), Vec::new(), Audit::default(), Vec::new());
        for (side, repeat) in &self.attackers {
            let pool = Profile::new(&self.target, side).defence;
            audit.add(&self.target, side, |profile| profile.defence);
            unused.extend([Stat::Life, Stat::Wounds].into_iter().filter_map(|stat| side.typed(stat)));
            readings.push(describe::side(side, None, pool) + &times(*repeat));
            pools.extend(pool.map(|pool| (pool, repeat * side.figures())));
        }
        let reading = format!("the shields on {}.{}", readings.join(", then "), audit.assumptions());
        let notes = Vec::from_iter(audit.note(self.attackers.iter().map(|(side, _)| side), unused));
        Ok(self.understood(reading, notes, Shields { pools, aims: self.aims(&[GoalWord::Shields])? }))
    }

    fn volley(&self) -> Result<Understood, Refusal> {
        let (target, mut audit) = (&self.target, Audit::default());
        let (mut waves, mut readings, mut unused) = (Vec::new(), Vec::new(), Vec::new());
        for (side, turns) in &self.attackers {
            if !attacks(side) {
                return Err(Cause::Incomplete.at(
                    side.span,
                    "This side has no attack dice.",
                    "Add some, as in `3 attack`.",
                ));
            }
            let profile = Profile::new(side, target);
            let is_lethal = profile.perfect == Some(Perfect::Destroys);
            let destroyer = side.with_effect(Effect::Devour).filter(|_| profile.devour.is_some());
            let destroyer = destroyer.or(side.with_effect(Effect::PerfectDestroys).filter(|_| is_lethal));
            if let Some(item) = destroyer.filter(|_| !target.is_mortal()) {
                return Err(needs_life(item.span, "This power"));
            }
            audit.add(side, target, |profile| profile);
            unused.extend(side.typed(Stat::Defence).or(side.typed(Stat::Shields)));
            unused.extend(side.typed(Stat::Attack).filter(|_| profile.split.is_some()));
            unused.extend(side.typed(Stat::Life).filter(|_| !profile.counter));
            unused.extend(side.typed(Stat::Wounds).filter(|_| !profile.counter && !profile.die_per_wound));
            readings.push(describe::side(side, Some(&profile), None) + &times(*turns));
            waves.push(Wave { profile, attackers: side.squad(), is_mortal: side.is_mortal(), turns: *turns });
        }
        let defences: Vec<_> = waves.iter().map(|wave| wave.profile.defence).collect();
        let mut defenders: Vec<String> =
            defences.iter().map(|&defence| describe::side(target, None, defence)).collect();
        let reading = if defenders.iter().all(|each| *each == defenders[0]) {
            format!("{} against {}", readings.join(", then "), defenders.swap_remove(0))
        } else {
            let pairs = readings.iter().zip(defenders).map(|(attack, defence)| format!("{attack} against {defence}"));
            pairs.collect::<Vec<_>>().join(", then ")
        };
        unused.extend(target.typed(Stat::Attack).or(target.typed(Stat::Skulls)));
        unused.extend(target.says(Fact::Special).or(target.says(Fact::Normal)));
        unused.extend(target.typed(Stat::Wounds).filter(|_| !target.is_mortal()));
        let defence = target.typed(Stat::Defence).or(target.typed(Stat::Shields));
        unused.extend(defence.filter(|_| defences.iter().all(Option::is_none)));
        let sides = self.attackers.iter().map(|(side, _)| side).chain([target]);
        let mut notes = Vec::from_iter(audit.note(sides, unused));
        notes.extend(
            target.stat(Stat::Attack).map(|_| "The target takes no turn; add `for win` for a fight.".to_owned()),
        );

        let counts = [GoalWord::Wounds, GoalWord::Skulls];
        let aims = self.aims(&counts[..if self.parsed.target.is_empty() { 2 } else { 1 }])?;
        let volley = Volley { waves, target: target.squad(), target_is_mortal: target.is_mortal(), aims };
        Ok(self.understood(format!("{reading}.{}", audit.assumptions()), notes, volley))
    }

    fn fight(&self, rounds: Option<u32>) -> Result<Understood, Refusal> {
        let [(left, 1)] = &self.attackers[..] else {
            let span = self.attackers[self.attackers.len() - 1].0.span;
            let fix = "Leave out `x` and `then`; write a squad as `3 figures`, or ask `for kill`.";
            return Err(Cause::Impossible.at(span, "A fight has one hero or squad on each side.", fix));
        };
        if self.parsed.target.is_empty() {
            let fix = "Add one, as in `vs 3 attack, 4 defence, 5 life`.";
            return Err(Cause::Incomplete.because("A fight needs a second side.", fix));
        }
        let right = &self.target;
        [left, right].into_iter().try_for_each(require_fighter)?;
        let profiles = [Profile::new(left, right), Profile::new(right, left)];
        let mut audit = Audit::default();
        audit.add(left, right, |profile| profile);
        audit.add(right, left, |profile| profile);

        let first = usize::from(left.says(Fact::Second).or(right.says(Fact::First)).is_some());
        let length =
            rounds.map_or("to the death".to_owned(), |rounds| format!("of {}", counted(rounds, "round", "rounds")));
        let reading = format!(
            "a fight {length}, {} against {}. The {} side strikes first; the mean is of wounds dealt.{}",
            describe::side(left, Some(&profiles[0]), profiles[1].defence),
            describe::side(right, Some(&profiles[1]), profiles[0].defence),
            ["left", "right"][first],
            audit.assumptions(),
        );
        let notes = Vec::from_iter(audit.note([left, right].into_iter(), Vec::new()));
        let mut aims = self.aims(&[GoalWord::Wounds])?;
        aims.0.extend(aims.0.is_empty().then_some(Aim::Kill));
        Ok(self.understood(
            reading,
            notes,
            Fight { profiles, start: [left.squad(), right.squad()], first, rounds, aims },
        ))
    }
}

fn require_fighter(side: &Side) -> Result<(), Refusal> {
    if let Some(item) = side.typed(Stat::Skulls).or(side.typed(Stat::Shields)).or(side.with_effect(Effect::Swipe)) {
        let fix = "Give the side's dice, and any `wounds` that it has left on a figure.";
        return Err(item.refuse(Cause::Impossible, "is one roll, and a fight has many.", fix));
    }
    let stats = [
        (side.stat(Stat::Attack).is_some(), "attack", "Add it, as in `3 attack`; `0 attack` never strikes."),
        (side.stat(Stat::Defence).is_some(), "defence", "Add it, as in `4 defence`."),
        (side.is_mortal(), "life", "Add it, as in `5 life`, or make it a squad with `4 figures`."),
    ];
    match stats.into_iter().find(|(is_given, ..)| !is_given) {
        Some((_, stat, fix)) => Err(Cause::Incomplete.at(side.span, format!("A fight needs this side's {stat}."), fix)),
        None => Ok(()),
    }
}

fn times(repeat: u32) -> String {
    if repeat > 1 { format!(" {repeat} times") } else { String::new() }
}
