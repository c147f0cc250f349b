//! From a line's words to its turn.

use std::collections::BTreeSet;

use super::data::{BlockFace, Event, MOST_DICE, Skill, Test};
use super::rules::{Setup, Task};
use super::words::{TurnWord as Word, Typed};
use crate::line::{Abilities, AttackWords, Cause, Demand, Goal, GoalWord, Item, Refusal, Stat, missing};

const MOST_STEPS: u32 = 100;

/// What lasts from its step until `new player`.
#[derive(Default)]
struct Activation {
    skills: BTreeSet<Skill>,
    loner: Option<u8>,
    /// With the dice of its next use, if they are given.
    frenzy: Option<Option<i8>>,
}

pub fn resolve(words: &Typed) -> Result<Setup, Refusal> {
    let ([mut rerolls, mut armour, mut strength], mut target) = (<[Stat<u8>; 3]>::default(), Abilities::default());
    let all_words = || words.attacks.iter().flat_map(|attack| &attack.items).chain(&words.target);
    for item in all_words().filter(|item| item.meaning == Word::Rerolls) {
        rerolls.give_number(item, 0..=20)?;
    }
    for item in &words.target {
        match item.meaning {
            Word::Armour => armour.give_number(item, 2..=12)?,
            Word::Strength => strength.give_number(item, 1..=30)?,
            Word::Skill(skill) => target.add(item, skill)?,
            _ => {}
        }
    }
    words.require_attacks(MOST_STEPS, "bloodbowl dodge 3+ then 2d block")?;
    let mut setup = Setup { rerolls: rerolls.get().unwrap_or(0), goal: Goal::read(&words.goal)?, ..Setup::default() };
    setup.goal.require(Demand::Event(Event::Success));

    let is_block = |item: &Item<Word>| matches!(item.meaning, Word::Block(_) | Word::Strength);
    let last_block = words.attacks.iter().rposition(|attack| attack.items.iter().any(is_block));
    let mut player = Activation::default();
    for (place, attack) in words.attacks.iter().enumerate() {
        for _ in 0..attack.repeat {
            setup.steps.push(task(attack, &mut player, strength.get().filter(|_| Some(place) == last_block))?);
        }
    }
    for item in all_words().filter(|item| item.meaning == Word::Rolled) {
        let mut faces: Vec<u8> = item.terms().map(|BlockFace(face)| face).collect();
        faces.sort_unstable();
        let dice = setup.steps[0].dice.first().map_or(0, |dice| dice.unsigned_abs());
        let is_first = words.attacks[0].items.iter().any(|own| own.place == item.place);
        if !is_first || faces.len() != usize::from(dice) || setup.rolled.replace(faces).is_some() {
            let fix = "In the first step, write `failed` for a test, or a face for each block die.";
            return Err(item.refuse(Cause::Impossible, "does not fit this step.", fix));
        }
    }

    if let Some(last) = setup.steps.iter_mut().rfind(|step| step.test.is_none()) {
        (last.is_last_block, last.armour, last.target) = (true, armour.get(), target.values().collect());
        words.target.iter().try_for_each(|item| add_general(last, item))?;
    } else if let Some(item) = words.target.iter().find(|item| item.meaning != Word::Rerolls) {
        return Err(missing(item.span, "The line", "block", "then 2d block").or_else("mark a dodge `from tackle`"));
    }
    for item in words.goal.iter().filter(|item| item.meaning != GoalWord::Event(Event::Success)) {
        if last_block.is_none() {
            return Err(missing(item.span, "The line", "block", "then 2d block"));
        } else if !armour.is_given() && !matches!(item.meaning, GoalWord::Event(Event::Push | Event::Down)) {
            return Err(missing(item.span, "The target", "armour", "vs av 9+"));
        }
    }
    let moves =
        |step: &Task| matches!(step.test, Some((Test(_, Some(Skill::Dodge | Skill::SureFeet | Skill::SureHands)), _)));
    for activation in setup.steps.chunk_by_mut(|_, next| !next.is_new_player) {
        let is_blitz = activation.iter().any(moves);
        bar_pro_from_catchers(activation);
        activation.iter_mut().for_each(|step| trim(step, is_blitz, setup.rerolls));
    }
    Ok(setup)
}

/// `target_strength` is known only to the last block.
fn task(words: &AttackWords<Word>, player: &mut Activation, target_strength: Option<u8>) -> Result<Task, Refusal> {
    let mut task =
        Task { is_new_player: words.items.iter().any(|item| item.meaning == Word::NewPlayer), ..Task::default() };
    if task.is_new_player {
        *player = Activation::default();
    }
    let (mut rolls, mut skills, mut barred) = (Abilities::default(), Abilities::default(), BTreeSet::new());
    let (mut loner, mut frenzy, mut needs) = (Stat::default(), Stat::default(), Stat::default());
    for item in &words.items {
        let number = item.numbers().next();
        if matches!(item.meaning, Word::Test(_) | Word::Block(_) | Word::Strength) {
            rolls.add(item, ())?;
        }
        match item.meaning {
            // A 1 always fails, and a 6 always passes.
            Word::Test(test) => task.test = Some((test, item.within(number.unwrap_or(2), 1..=12)?.clamp(2, 6))),
            Word::Block(sign) => task.dice = vec![block_dice(item, sign)?],
            Word::Strength => {
                let theirs =
                    target_strength.ok_or_else(|| missing(item.span, "This block's target", "strength", "vs st 3"));
                let theirs = theirs.map_err(|refusal| refusal.or_else("give the dice, as in `2d block`"))?;
                let ours = item.number(1..=30)?;
                let dice = 1 + i8::from(ours != theirs) + i8::from(ours.max(theirs) > 2 * ours.min(theirs));
                task.dice = vec![if ours < theirs { -dice } else { dice }];
            }
            Word::Frenzy => frenzy.give(item, number.map(|_| block_dice(item, 1)).transpose()?)?,
            Word::Loner => loner.give(item, item.within(number.unwrap_or(4), 2..=6)?)?,
            Word::Skill(skill) => skills.add(item, skill)?,
            Word::Needs(event) => needs.give(item, event)?,
            Word::Bars(skill) => drop(barred.insert(skill)),
            _ => {}
        }
    }
    if rolls.given().is_empty() {
        return Err(
            missing(words.span, "This step", "roll", "dodge 3+").or_else("`2d block`; those words alone are skills")
        );
    }
    player.skills.extend(skills.values());
    (player.loner, player.frenzy) = (loner.get().or(player.loner), frenzy.get().or(player.frenzy));
    if let (Some(&first), Some(second)) = (task.dice.first(), &mut player.frenzy) {
        task.dice.push(second.take().unwrap_or(first));
    }
    words.items.iter().try_for_each(|item| add_general(&mut task, item))?;
    let needs = needs.get().filter(|_| task.test.is_none());
    Ok(Task { skills: &player.skills - &barred, loner: player.loner, needs, ..task })
}

/// Applies `item` if it is a general word, once the step's dice are known.
fn add_general(task: &mut Task, item: &Item<Word>) -> Result<(), Refusal> {
    /// From three dice uphill to three for the attacker.
    const LADDER: [i8; 5] = [-3, -2, 1, 2, 3];
    let add = |total: i8, sign: i8| item.within(i64::from(total + sign * item.number(1..=6)?), -6..=6);
    let extras = &mut task.extras;
    match item.meaning {
        Word::MoreDice(sign) => {
            let rungs = isize::from(sign * item.number(1..=4)?);
            for dice in &mut task.dice {
                let rung = LADDER.partition_point(|lower| lower < dice).saturating_add_signed(rungs);
                *dice = LADDER[rung.min(LADDER.len() - 1)];
            }
        }
        Word::ArmourRoll(sign) => extras.to_armour = add(extras.to_armour, sign)?,
        Word::InjuryRoll(sign) => extras.to_injury = add(extras.to_injury, sign)?,
        Word::FreeReroll if item.numbers().next().is_none() => extras.free_rerolls = MOST_DICE,
        Word::FreeReroll => extras.free_rerolls = extras.free_rerolls.max(item.number(1..=MOST_DICE)?),
        Word::Change => {
            let most = item.within(item.numbers().next().unwrap_or(MOST_DICE.into()), 1..=MOST_DICE)?;
            if let [BlockFace(from), BlockFace(to)] = item.terms().collect::<Vec<_>>()[..] {
                extras.changes.push((most, from, to));
            }
        }
        _ => {}
    }
    Ok(())
}

fn block_dice(item: &Item<Word>, sign: i8) -> Result<i8, Refusal> {
    match item.number::<i8>(-3..=3)? {
        0 => Err(item.refuse(Cause::Impossible, "has no dice.", "Use 1, 2 or 3.")),
        1 | -1 => Ok(1),
        dice => Ok(if sign < 0 { -dice.abs() } else { dice }),
    }
}

/// Pro works only in a player's own activation, and a pass or a hand-off is caught in somebody else's.
fn bar_pro_from_catchers(steps: &mut [Task]) {
    let rolls = |step: &Task, skill| matches!(step.test, Some((Test(_, Some(own)), _)) if own == skill);
    for place in 0..steps.len() {
        if rolls(&steps[place], Skill::Catch) && (place == 0 || rolls(&steps[place - 1], Skill::Pass)) {
            steps[place].skills.remove(&Skill::Pro);
        }
    }
}

/// Takes out the skills that are cancelled or cannot matter, so that the reader notes them.
fn trim(step: &mut Task, is_blitz: bool, rerolls: u8) {
    let own = step.skills.clone();
    step.loner = step.loner.filter(|_| rerolls > 0);
    step.extras.changes.retain(|(_, from, to)| step.test.is_none() && from != to);
    if step.armour.is_none() {
        (step.extras.to_armour, step.extras.to_injury) = (0, 0);
    }
    let has_armour_bonus = step.extras.to_armour > 0;
    if step.target.contains(&Skill::IronHardSkin) {
        step.extras.to_armour = step.extras.to_armour.min(0);
    }
    step.skills.retain(|&skill| match (skill, step.test) {
        (Skill::Pro, _) | (Skill::Block | Skill::Wrestle | Skill::Juggernaut, None) => true,
        (Skill::Brawler, None) => !is_blitz && !own.contains(&Skill::Juggernaut),
        (Skill::MightyBlow, None) => step.armour.is_some(),
        (Skill::Claws, None) => {
            (step.armour > Some(8) || (step.armour.is_some() && step.extras.to_armour < 0))
                && !step.target.contains(&Skill::IronHardSkin)
        }
        (_, test) => test.is_some_and(|(test, _)| test.1 == Some(skill)),
    });
    step.target.retain(|skill| match skill {
        Skill::Block => own.contains(&Skill::Block),
        Skill::Dodge => !own.contains(&Skill::Tackle),
        Skill::Wrestle => !own.contains(&Skill::Juggernaut),
        Skill::IronHardSkin => has_armour_bonus || step.skills.contains(&Skill::MightyBlow),
        other => matches!(other, Skill::Stunty | Skill::ThickSkull) && step.armour.is_some(),
    });
}
