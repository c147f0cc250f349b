//! From a line to the sequence that it describes.

use super::edition::{EDITIONS, Edition};
use super::goal::Goal;
use super::notes::Review;
use super::reading;
use super::rules::{self, Pile, Sequence, Volley};
use super::target::Target;
use super::weapon::{MOST_ATTACKS, Weapon};
use super::words::{self, AttackWord};
use crate::exact::Budget;
use crate::games::Understood;
use crate::line::{Cause, ParsedAttack, Refusal, Shape};

/// One part of a line between `then`s.
pub struct Attack<'a> {
    pub words: &'a ParsedAttack<AttackWord>,
    pub weapon: Weapon,
    /// For one copy.
    pub volleys: Vec<Volley>,
}

pub fn read(shape: &Shape, budget: &Budget) -> Result<Understood, Refusal> {
    let (words, edition) = (words::parse(shape)?, &EDITIONS[shape.edition()]);
    // Every word is checked before anything is found missing, so that a half line saved as a preset is sound.
    let target = Target::read(&Vec::from_iter(&words.target), edition);
    let blank = Target::default();
    let weapon = |attack: &ParsedAttack<AttackWord>| {
        Weapon::read(&Vec::from_iter(&attack.items), target.as_ref().unwrap_or(&blank), edition)
    };
    let weapons: Vec<Weapon> = words.attacks.iter().map(weapon).collect::<Result<_, _>>()?;
    let target = target?;
    if weapons.is_empty() {
        return Err(
            Cause::Incomplete.because("There is no attack.", "Add one before `vs`, as in `40k A10 BS3+ S4 AP-1 D1`.")
        );
    }
    let goal = Goal::read(&words.goal, target.unit)?;
    let attacks = resolved(&words.attacks, weapons, &target, edition, &goal)?;

    let review = Review::of(&attacks, &words.target, &target, edition, goal.wants_more(), budget)?;
    let has_command_reroll =
        words.attacks.iter().flat_map(|attack| &attack.items).any(|item| item.meaning == AttackWord::CommandReroll);
    let reading = reading::of(&attacks, &review, &target, edition, has_command_reroll);
    let notes = review.notes(&attacks, &target, edition);
    let mut sequence = Sequence {
        volleys: Vec::new(),
        weapons: Vec::new(),
        turns: Vec::new(),
        unit: target.unit,
        goal,
        has_command_reroll,
    };
    attacks.into_iter().enumerate().for_each(|(place, attack)| append(&mut sequence, place, attack));
    Ok(Understood { spelled: words::spelled(&words), reading, notes, points: None, question: Box::new(sequence) })
}

fn resolved<'a>(
    words: &'a [ParsedAttack<AttackWord>],
    weapons: Vec<Weapon>,
    target: &Target,
    edition: &Edition,
    goal: &Goal,
) -> Result<Vec<Attack<'a>>, Refusal> {
    let mut total = 0;
    let resolve = |(words, weapon): (&'a ParsedAttack<AttackWord>, Weapon)| {
        let volleys = rules::volleys(&weapon, target, edition, goal.wants_more(), words.span)?;
        let each: u32 = volleys.iter().map(|volley| volley.most_attacks().max(1)).sum();
        total += u64::from(each) * u64::from(words.repeat);
        if total > MOST_ATTACKS.into() {
            let problem = format!("The line could make more than {MOST_ATTACKS} attacks.");
            return Err(Cause::PastLimit.at(words.span, problem, "Use fewer."));
        }
        Ok(Attack { words, weapon, volleys })
    };
    words.iter().zip(weapons).map(resolve).collect()
}

/// Copies of a weapon are one batch, whose mortal wounds follow all of its ordinary damage. Where there
/// are none to hold back, a command reroll is weighed copy by copy, which keeps large lines within reach.
fn append(sequence: &mut Sequence, place: usize, Attack { words, mut volleys, .. }: Attack) {
    let mut turns = 1;
    if sequence.has_command_reroll && !volleys.iter().any(has_mortal_wounds) {
        turns = words.repeat as usize;
    } else {
        volleys.iter_mut().for_each(|volley| volley.copies = words.repeat);
    }
    let places = sequence.volleys.len()..sequence.volleys.len() + volleys.len();
    sequence.turns.extend(std::iter::repeat_n(places, turns).flatten());
    sequence.weapons.extend(volleys.iter().map(|_| place));
    sequence.volleys.extend(volleys);
}

fn has_mortal_wounds(volley: &Volley) -> bool {
    !volley.makes_attacks() || volley.can_yield(Pile::Devastating) || volley.can_yield(Pile::Mortal)
}
