//! Best play put into words and pictures.

mod habits;
mod plan;
mod tree;

pub use self::plan::{plan, rules_of_thumb};
pub use self::tree::tree;
use super::dice::Fall;
use super::fight::Fight;
use super::phrases::{group, move_words, position_words};
use super::position::{Action, Change, Position};
use super::solve::{Solution, is_defenders};
use crate::exact::Fraction;
use crate::report::{Choice, Move, Side};

/// The ranked moves at `at`, where `so_far` of the measure is already gained.
pub fn choice(fight: &Fight, solution: &Solution, at: &Position, so_far: u32) -> Choice {
    let thriftiest = fight.actions(at).first().copied();
    let moves = solution.ranked(at).into_iter().map(|prospect| Move {
        dice: Vec::new(),
        group: group(prospect.action).to_owned(),
        words: move_words(fight, at, prospect.action),
        value: whole_line(fight, prospect.value, &Fraction::from_integer(so_far.into())),
        tie_break: None,
        passes: Some(prospect.action) == thriftiest,
    });
    let side = if is_defenders(at) { Side::Defender } else { Side::Attacker };
    Choice { side, position: position_words(fight, at), moves: moves.collect() }
}

/// A prospect's value for the whole line: a mean counts what is already gained.
fn whole_line(fight: &Fight, value: Fraction, so_far: &Fraction) -> Fraction {
    if fight.wish.is_set() { value } else { value + so_far }
}

/// The line's next step, if it is a choice that comes before any more dice.
pub fn first_choice(fight: &Fight, solution: &Solution) -> Option<Choice> {
    let (at, so_far) = skip_formalities(fight, fight.start());
    (fight.actions(&at).len() > 1).then(|| choice(fight, solution, &at, so_far))
}

/// Goes past the steps that have neither dice nor a choice, and adds up what is gained.
fn skip_formalities(fight: &Fight, change: Change) -> (Position, u32) {
    let (mut at, mut gained) = (change.to, change.gain);
    while fight.actions(&at) == [Action::AutoHit] {
        let next = fight.after(at, Action::AutoHit, Fall::Nothing);
        (at, gained) = (next.to, gained + next.gain);
    }
    (at, gained)
}
