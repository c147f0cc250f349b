//! Whether a path has the goal that its line asks about, so that `how often does he end up on the floor` is never
//! answered with a mean, nor `do I die` with the other side's chance.

use super::lattice::{Piece, Sign, Step, Stray};
use crate::line::{Comparison, FIGHT, Lexicons, Part, Relation, Word, quote};
use crate::query::{Element, Query, Section};

/// Goals that befall the right side of a fight, each with the same for the left.
const FATES: [[&str; 2]; 2] = [["target survives", "survive"], ["win", "lose"]];

/// `steps` with each goal about the side that it is asked of, if both sides strike and that changes any. One that cannot
/// be asked of its side is left unread.
pub fn of_the_right_side(steps: &[&Step], lexicons: Lexicons) -> Option<Vec<Step>> {
    steps.iter().find(|step| step.victim.is_some())?;
    let [of_target, of_attacker] = FATES[0].map(|text| lexicons[Part::Goal as usize].find(text));
    if of_attacker.is_none() || of_attacker == of_target {
        return None;
    }
    let [own, theirs] = [Part::Attack, Part::Target].map(|part| attacks_of(steps, part, lexicons));
    let is_fight = steps.iter().flat_map(|step| &step.pieces).flat_map(Piece::words).any(|it| it.to_string() == FIGHT);
    if !is_fight && (own.is_empty() || theirs.is_empty()) {
        return None;
    }
    // The left side's fate needs all of its stats, and is never worked out from the other's.
    let borrows = |step: &&Step| step.is_moved && step.pieces.iter().any(|it| it.fills() == Some(Part::Attack));
    let is_whole = (is_fight || theirs.iter().any(Word::has_numbers)) && !steps.iter().any(borrows);
    let asker = steps.iter().find_map(|step| step.asker).unwrap_or(Part::Attack);
    Some(steps.iter().map(|step| turned(step, asker, is_whole, lexicons).unwrap_or_else(|| (*step).clone())).collect())
}

/// The words on one side that make an attack.
fn attacks_of(steps: &[&Step], side: Part, [attack, ..]: Lexicons) -> Vec<Word> {
    let pieces = steps.iter().flat_map(|step| &step.pieces).filter(|piece| piece.fills() == Some(side));
    let words = pieces.flat_map(Piece::words).filter_map(|word| attack.find(&word.to_string()));
    words.filter(|word| word.is_key() && !word.is_name()).collect()
}

/// What stands for `step`, if its goal is not about the right side as it is.
fn turned(step: &Step, asker: Part, is_whole: bool, [.., goals]: Lexicons) -> Option<Step> {
    let ((victim, asked), goal) = (step.victim.as_ref()?, goals_of(step).next()?);
    let is_left = match victim {
        Sign::Asker => asker == Part::Attack,
        Sign::Other => asker == Part::Target,
        side => *side == Sign::Attacker,
    };
    let with_goal = |text: &str| {
        let word = goals.find(text)?.given_by(goal.source, goal.span);
        Some(Step { pieces: vec![Piece::word(Part::Goal, word)], ..step.clone() })
    };
    let is = |text: &str| goals_of(step).count() == 1 && goals.find(text).is_some_and(|word| word == *goal);
    let unread = || Some(Step { stray: Some(asked.clone()), ..step.clone() });
    if is_left && !is_whole {
        return unread();
    }
    if let Some(fate) = FATES.iter().find(|fate| fate.iter().any(|text| is(text))) {
        return with_goal(fate[usize::from(is_left)]);
    }
    if !is_left {
        return None;
    }
    if is("kill") {
        let note = format!("{} is answered by its opposite, the chance to survive.", quote(&asked.typed));
        return Some(Step { note: Some(note), ..with_goal("survive")? });
    }
    unread()
}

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
        let parts = |step: &&Step| step.asks_for_chance || step.pieces.iter().any(|it| it.fills().is_some());
        let is_apart = steps[pair[0] + 1..pair[1]].iter().any(parts);
        // `3+ and 4+` would be only `4+`.
        let relation = |word: &Word| word.comparison().map(|it| it.relation);
        let is_like = earlier.iter().any(|a| later.iter().any(|b| a.is_like(b) && relation(a) == relation(b)));
        // With words between them, only an `and` joins them.
        let between = &steps[pair[0] + 1..pair[1]];
        let is_joined = between.iter().any(|it| it.is_listing) || between.iter().all(|it| it.cost == 0);
        later.iter().all(|word| earlier.contains(word)) || (is_joined && !is_apart && !is_like)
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
    let is_counted = |things: &&str| lexicon.find(&format!("1+ {things}")).is_some_and(|it| it.is_like(ceiling));
    let things = ["", "kills", "hits", "evades"].into_iter().find(is_counted)?;
    if ceiling.span.of(typed).contains(['<', '=', '≤', '.']) {
        return None;
    }
    let floor = match ceiling.comparison()? {
        Comparison { relation: Relation::Exactly, number: 0 } => 1,
        Comparison { relation: Relation::AtMost, number } => number + 1,
        Comparison { relation: Relation::Below, number } => number,
        _ => return None,
    };
    let short = lexicon.find(&format!("not {floor}+ {things}"))?.given_by(ceiling.source, ceiling.span);
    Some(Query { goal: Some(Section::of([Element::Word(short)])), ..query.clone() })
}
