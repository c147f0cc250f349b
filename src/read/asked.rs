//! Whether a path has the goal that its line asks about, so that `how often does he end up on the floor` is never
//! answered with a mean.

use super::lattice::{Piece, Step, Stray};
use crate::line::{Comparison, Part, Relation, Word};
use crate::query::{Element, Query, Section};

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

/// `the chance that I take no damage` is not asked of an attacker who holds back, as `for =0` is. This is `query` with
/// the opposite of a floor in place of a ceiling that was `typed` in words.
pub fn as_shortfall(query: &Query, typed: &str) -> Option<Query> {
    let [Element::Word(ceiling)] = &query.goal.as_ref()?.elements[..] else { return None };
    let lexicon = ceiling.lexicon();
    if !ceiling.is_like(&lexicon.find("1+")?) || ceiling.span.of(typed).contains(['<', '=', '≤', '.']) {
        return None;
    }
    let floor = match ceiling.comparison()? {
        Comparison { relation: Relation::Exactly, number: 0 } => 1,
        Comparison { relation: Relation::AtMost, number } => number + 1,
        Comparison { relation: Relation::Below, number } => number,
        _ => return None,
    };
    let short = lexicon.find(&format!("not {floor}+"))?.given_by(ceiling.source, ceiling.span);
    Some(Query { goal: Some(Section::of([Element::Word(short)])), ..query.clone() })
}
