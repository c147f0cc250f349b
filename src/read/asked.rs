//! Whether a path has the goal that its line asks about, so that `how often does he end up on the floor` is never
//! answered with a mean.

use super::lattice::{Piece, Step, Stray};
use crate::line::{Part, Word};

/// What `steps` ask the chance of, if they have no goal for it.
pub fn unanswered(steps: &[&Step]) -> Option<Stray> {
    let is_goal = |piece: &Piece| piece.fills() == Some(Part::Goal) || matches!(piece, Piece::Dice(_));
    if steps.iter().flat_map(|step| &step.pieces).any(is_goal) {
        return None;
    }
    steps.iter().find_map(|step| step.question.clone())
}

/// Whether their goals, if they have several, make one question.
pub fn has_one_question(steps: &[&Step]) -> bool {
    let goals: Vec<usize> = (0..steps.len()).filter(|&place| goals_of(steps[place]).next().is_some()).collect();
    goals.windows(2).all(|pair| {
        let (earlier, later) = (Vec::from_iter(goals_of(steps[pair[0]])), Vec::from_iter(goals_of(steps[pair[1]])));
        let is_apart = steps[pair[0] + 1..pair[1]].iter().flat_map(|it| &it.pieces).any(|it| it.fills().is_some());
        // `3+ and 4+` would be only `4+`.
        let relation = |word: &Word| word.comparison().map(|it| it.relation);
        let is_like = earlier.iter().any(|a| later.iter().any(|b| a.is_like(b) && relation(a) == relation(b)));
        later.iter().all(|word| earlier.contains(word)) || !(is_apart || is_like)
    })
}

fn goals_of(step: &Step) -> impl Iterator<Item = &Word> {
    step.pieces.iter().filter(|piece| piece.fills() == Some(Part::Goal)).flat_map(Piece::words)
}
