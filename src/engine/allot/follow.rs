//! Runs a plan forward: its exact value, each target's chance to be destroyed, and its first few moves.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Group;
use super::declared::mean_of;
use super::field::{FRESH, Field, GONE, Objective};
use crate::exact::{Budget, Dist, Exhausted, Fraction, chain};
use crate::line::Refusal;
use crate::report::number::float;

/// How many moves deep a plan is told, and the least chance of coming to a move for what follows it to be told too.
const MOST_MOVES_TOLD: usize = 4;
const LEAST_CHANCE_TOLD: f64 = 0.05;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// A set of the group's attackers.
    pub left: u64,
    /// Of its targets.
    pub states: Vec<usize>,
}

/// Gives the places in the group of the next attacker and its target.
type Chooser<'a> = &'a mut dyn FnMut(&Position) -> Result<Option<(usize, usize)>, Refusal>;

pub struct Followed {
    pub value: Fraction,
    /// By the group's targets.
    pub kills: Vec<Fraction>,
    pub first: Option<Move>,
}

pub struct Move {
    pub attacker: usize,
    pub target: usize,
    /// The best results first. There are none for a move that is too deep or too rare to go on from.
    pub forks: Vec<Fork>,
}

/// Results of a move after which the plan goes on alike.
pub struct Fork {
    /// The least and the most that the target has then lost in all; `None` if it is destroyed.
    pub lost: Option<[u32; 2]>,
    /// Once the move is made.
    pub chance: Fraction,
    pub then: Then,
}

pub enum Then {
    Move(Move),
    Done,
    /// It depends on more than this result.
    Varies,
}

struct Follower<'a> {
    field: &'a mut dyn Field,
    group: &'a Group,
    choose: Chooser<'a>,
    budget: &'a Budget,
}

pub fn plan<'a>(
    field: &'a mut dyn Field,
    group: &'a Group,
    choose: Chooser<'a>,
    budget: &'a Budget,
) -> Result<Followed, Refusal> {
    let left = u64::MAX.checked_shr(u64::BITS - group.attackers.len() as u32).unwrap_or(0);
    let start = Position { left, states: vec![FRESH; group.targets.len()] };
    let mut follower = Follower { field, group, choose, budget };
    let ends = follower.ends(start.clone())?;
    let first =
        (follower.choose)(&start)?.map(|first| follower.told(first, &Dist::certain(start), 1.0, 1)).transpose()?;
    let states = Vec::from_iter((0..group.targets.len()).map(|place| ends.mapped(|end| end.states[place])));
    let worth = |(states, &target)| mean_of(states, |state| follower.field.worth(target, state));
    let value = match follower.field.objective() {
        Objective::Worth => states.iter().zip(&group.targets).map(worth).sum(),
        Objective::All => ends.chance(|end| end.states.iter().all(|&state| state == GONE)),
    };
    Ok(Followed { value, kills: states.iter().map(|it| it.chance(|&state| state == GONE)).collect(), first })
}

impl Follower<'_> {
    fn after(&mut self, at: &Position, (attacker, target): (usize, usize)) -> Result<Dist<Position>, Refusal> {
        let next = self.field.attack(self.group.attackers[attacker], self.group.targets[target], at.states[target])?;
        let moved = |&state: &usize| {
            let mut after = Position { left: at.left ^ 1 << attacker, states: at.states.clone() };
            after.states[target] = state;
            after
        };
        Ok(next.map_or_else(|| Dist::certain(moved(&at.states[target])), |next| next.mapped(moved)))
    }

    fn ends(&mut self, start: Position) -> Result<Dist<Position>, Refusal> {
        let (budget, mut refused) = (self.budget, None);
        let step = |at: &Position| {
            let next = (self.choose)(at).and_then(|made| made.map(|made| self.after(at, made)).transpose());
            next.map_err(|refusal| {
                refused = Some(refusal);
                Exhausted::Work
            })
        };
        let ending = chain::within(Dist::certain(start), u32::MAX, budget, step);
        Ok(ending.map_err(|exhausted| refused.unwrap_or_else(|| exhausted.into()))?.states)
    }

    /// The move `made` from each of the positions `at`, which the plan comes to with that `chance`.
    fn told(&mut self, made: (usize, usize), at: &Dist<Position>, chance: f64, depth: usize) -> Result<Move, Refusal> {
        let (attacker, target) = (self.group.attackers[made.0], self.group.targets[made.1]);
        if depth == MOST_MOVES_TOLD || chance < LEAST_CHANCE_TOLD {
            return Ok(Move { attacker, target, forks: Vec::new() });
        }
        let after = at.and_then(self.budget, |at| self.after(at, made))?;
        let result =
            |field: &dyn Field, at: &Position| (at.states[made.1] == GONE, field.lost(target, at.states[made.1]));
        // By result, the best first: the next move, if all the positions with that result share one.
        let mut nexts = BTreeMap::new();
        for position in after.outcomes() {
            let next = Some((self.choose)(position)?);
            let known = nexts.entry(Reverse(result(self.field, position))).or_insert(next);
            known.take_if(|known| Some(*known) != next);
        }
        let (nexts, mut forks) = (Vec::from_iter(nexts), Vec::new());
        for run in nexts.chunk_by(|(Reverse((is_gone, _)), a), (_, b)| a == b && !is_gone) {
            let ((Reverse(most), next), (Reverse(least), _)) = (run[0], run[run.len() - 1]);
            let is_in_run = |at: &Position| (least..=most).contains(&result(self.field, at));
            let (own, reached) = (after.chance(is_in_run), after.given(is_in_run));
            let then = match next {
                Some(Some(next)) => Then::Move(self.told(next, &reached, chance * float(&own), depth + 1)?),
                Some(None) => Then::Done,
                None => Then::Varies,
            };
            forks.push(Fork { lost: (!most.0).then_some([least.1, most.1]), chance: own, then });
        }
        Ok(Move { attacker, target, forks })
    }
}
