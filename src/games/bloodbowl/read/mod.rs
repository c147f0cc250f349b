//! From a line's words to its turn.
//!
//! The words of each step are gathered (`step_words`), the steps are made a player at a time (`activation`), and what
//! cannot matter is taken out of them (`trim`).

mod activation;
mod general;
mod goal;
mod settle;
mod step_words;
mod target;
mod trim;

pub use self::settle::settle;
use self::step_words::StepWords;
use self::target::Target;
use super::data::{BlockFace, TestKind};
use super::setup::{Action, Faces, Rolled, Setup, Step};
use super::words::{TurnWord as Word, Typed};
use crate::line::{Cause, Goal, Item, Refusal, Stat};

const MOST_STEPS: u32 = 100;

pub fn resolve(words: &Typed) -> Result<Setup, Refusal> {
    let mut rerolls = Stat::<u8>::default();
    for item in words.attacks.iter().flat_map(|attack| &attack.items).chain(&words.target) {
        if item.meaning == Word::Rerolls {
            rerolls.give_number(item, 0..=20)?;
        }
    }
    let mut target = Target::of(words)?;
    words.require_attacks(MOST_STEPS, "bloodbowl dodge 3+ then 2d block")?;
    let once_each: Vec<StepWords> = words.attacks.iter().map(StepWords::of).collect::<Result<_, _>>()?;
    let said: Vec<&StepWords> = once_each.iter().flat_map(|it| vec![it; it.attack.repeat as usize]).collect();
    require_sound_order(&said)?;
    target.aim(&said)?;

    let mut steps = Vec::new();
    for player in said.chunk_by(|_, next| !next.is_new_player) {
        steps.extend(activation::steps(player, &target)?);
    }
    if steps.len() > 2 * MOST_STEPS as usize {
        return Err(Cause::PastLimit.because("The line has too many tests.", "Give each player one trait."));
    }
    target.describe(&mut steps)?;
    let rerolls = if steps.iter().any(Step::can_be_rerolled) { rerolls.get().unwrap_or(0) } else { 0 };
    let seeks_knock_down = words.goal.is_empty() && steps.last().is_some_and(|last| last.block().is_some());
    let mut setup = Setup { steps, rerolls, rolled: None, goal: Goal::default(), seeks_knock_down };
    goal::read(words, &mut setup)?;
    trim::trim(&mut setup);

    for (place, step) in once_each.iter().enumerate() {
        for item in step.attack.items.iter().filter(|item| item.meaning == Word::Rolled) {
            if place > 0 || setup.rolled.replace(rolled(item, &setup.steps[0])?).is_some() {
                return Err(does_not_fit(item));
            }
        }
    }
    Ok(setup)
}

/// Refuses a step that cannot follow, or be followed by, the others.
fn require_sound_order(steps: &[&StepWords]) -> Result<(), Refusal> {
    let hits = steps.iter().filter(|step| step.is_hit()).count();
    for (place, step) in steps.iter().enumerate() {
        let next = steps.get(place + 1);
        if matches!(step.roll.meaning, Word::StartAt(_)) && hits > 1 {
            let fix = "Keep one: a block, a foul or an armour roll goes on to the rolls after it.";
            return Err(step.roll.refuse(Cause::Impossible, "is not the line's only roll against a player.", fix));
        }
        if step.roll.meaning == Word::Stab && next.is_some_and(|next| !next.is_new_player) {
            let fix = "Put it last, or give the next step a `new player`.";
            return Err(step.roll.refuse(Cause::Impossible, "ends the player's activation.", fix));
        }
        if let Some(scatter) = step.find(Word::MayScatter)
            && next.is_none_or(|next| next.roll.meaning != Word::Test(TestKind::Catch))
        {
            let fix = "Follow the pass with something like `then new player, catch 3+`.";
            return Err(scatter.refuse(Cause::Incomplete, "needs a receiver.", fix));
        }
    }
    Ok(())
}

fn rolled(item: &Item<Word>, first: &Step) -> Result<Rolled, Refusal> {
    let mut faces: Faces = item.terms().map(|BlockFace(face)| face).collect();
    faces.sort_unstable();
    match &first.action {
        Action::Test(_) if item.has_numbers() => Ok(Rolled::Die(item.number(1..=6)?)),
        Action::Test(test) if faces.is_empty() && (test.break_tackle > 0 || test.may_scatter) => {
            let problem = "does not say by how much, which matters here.";
            Err(item.refuse(Cause::Incomplete, problem, "Give the die, as in `rolled 2`."))
        }
        Action::Test(_) if faces.is_empty() => Ok(Rolled::Failed),
        Action::Block(block) => {
            let fits = |dice: i8| usize::from(dice.unsigned_abs()) == faces.len();
            match (fits(block.dice.usual), block.dice.dauntless.is_some_and(|it| fits(it.dice))) {
                (true, true) => {
                    let fix = "Give the dice in place of `st`: `2d block`, or `-2d block` if the defender picks.";
                    Err(item.refuse(Cause::Incomplete, "does not say whether Dauntless worked.", fix))
                }
                (false, false) => Err(does_not_fit(item)),
                (_, is_dauntless) => Ok(Rolled::Block { faces, is_dauntless }),
            }
        }
        _ => Err(does_not_fit(item)),
    }
}

fn does_not_fit(item: &Item<Word>) -> Refusal {
    let fix = "In the first step, write `failed` or `rolled 3` for a test, or a face for each block die.";
    item.refuse(Cause::Impossible, "does not fit this step.", fix)
}
