//! The positions of a line, and what can follow each.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::super::rules::{FaceSet, Pile, Reroll, Sequence, Tactic, Tally, Volley};
use super::batch::{Batches, Fall};
use super::blow;
use super::outlook::{Outlooks, Prospect};
use super::ratio::{Draw, Ratio};
use super::whole::Harm;
use crate::exact::{Budget, Dist, Exhausted, cost};

/// Where things stand between volleys.
#[derive(Clone, Copy)]
pub struct Moment {
    /// A place in the sequence's turns.
    pub turn: usize,
    pub lost: u32,
    pub has_command_reroll: bool,
}

/// Every move leads to a greater position, so they can be visited in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    pub turn: usize,
    pub step: Step,
    pub lost: u32,
    pub has_command_reroll: bool,
}

impl Moment {
    pub fn at(self, step: Step) -> Position {
        Position { turn: self.turn, step, lost: self.lost, has_command_reroll: self.has_command_reroll }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Step {
    /// Choosing the volley's tactic.
    Plan,
    /// Resolving all of it at once.
    Fire(Tactic),
    /// At the stage at `place`, or after the last one. `tactic` has only the digits still to come.
    Stage { place: usize, phase: Phase, tactic: Tactic, tally: Tally },
    /// Choosing whether to reroll a damage die.
    Weigh { outlook: usize, mortals: u32 },
    /// Applying the damage as it finally stands.
    Land { prospect: Prospect, mortals: u32 },
    /// Rolling and applying damage one attack at a time.
    Allocate { left: Reverse<Tally>, rerolled: u32 },
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Phase {
    Roll,
    /// Choosing whether to spend the command reroll on a die that shows one of these.
    Review(FaceSet),
    /// Rolling again the die that was taken out.
    Reroll,
}

impl Step {
    pub fn stage(volley: &Volley, place: usize, phase: Phase, tactic: Tactic, tally: Tally) -> Self {
        Self::Stage { place, phase, tactic: tactic % volley.tactics_from(place), tally }
    }
}

pub enum Node {
    End,
    Chance(Rc<[Ratio]>, Vec<Position>),
    /// The first of the best is taken. There may be only one.
    Choice(Vec<Position>),
}

/// A volley, the place of one of its stages and of a way to play that, and whether dice are offered
/// to the command reroll.
type BatchKey = (usize, usize, usize, bool);

pub struct Graph<'a> {
    pub sequence: &'a Sequence,
    pub budget: &'a Budget,
    pub outlooks: Outlooks<'a>,
    /// By volley, and tactic without its damage digit.
    harms: FxHashMap<(usize, Tactic), Harm<'a>>,
    /// By volley, tactic and origin.
    losses: FxHashMap<(usize, Tactic, u32), Rc<Draw<u32>>>,
    batches: FxHashMap<BatchKey, Batches<'a>>,
    falls: FxHashMap<(BatchKey, u32), Rc<Draw<Fall>>>,
    /// By volley, pile and damage reroll.
    blows: FxHashMap<(usize, Pile, u32), Rc<Draw<i64>>>,
}

impl<'a> Graph<'a> {
    pub fn new(sequence: &'a Sequence, budget: &'a Budget) -> Self {
        Self {
            sequence,
            budget,
            outlooks: Outlooks::new(sequence, budget),
            harms: FxHashMap::default(),
            losses: FxHashMap::default(),
            batches: FxHashMap::default(),
            falls: FxHashMap::default(),
            blows: FxHashMap::default(),
        }
    }

    pub fn node(&mut self, at: Position) -> Result<Node, Exhausted> {
        let (sequence, unit) = (self.sequence, self.sequence.unit);
        let Some(&index) = sequence.turns.get(at.turn) else { return Ok(Node::End) };
        let volley = &sequence.volleys[index];
        let to = |step| Position { step, ..at };
        let spent = |step| Position { step, has_command_reroll: false, ..at };
        let next_turn = Position { turn: at.turn + 1, step: Step::Plan, ..at };
        let origin = unit.origin(at.lost);
        let allocate = |left, rerolled| Step::Allocate { left: Reverse(left), rerolled };
        match at.step {
            Step::Plan => {
                let start = |tactic| match at.has_command_reroll && volley.makes_attacks() {
                    true => Step::stage(volley, 0, Phase::Roll, tactic, volley.start.times(volley.copies)),
                    false => Step::Fire(tactic),
                };
                self.pay_for(volley.tactics_from(0))?;
                Ok(Node::Choice((0..volley.tactics_from(0)).map(|tactic| to(start(tactic))).collect()))
            }
            Step::Fire(tactic) => {
                let losses = self.losses(index, tactic, origin)?;
                self.chance(&losses, |more| Position { lost: unit.capped(at.lost + more), ..next_turn })
            }
            Step::Stage { place, tactic, tally, .. } if place == volley.stages.len() => {
                let rerolled = volley.damage_reroll(tactic);
                if !at.has_command_reroll || volley.damage.dice == 0 {
                    return Ok(Node::Choice(vec![to(allocate(tally, rerolled))]));
                }
                let outlooks = self.outlooks.every(index, rerolled, origin, tally)?;
                self.chance(&outlooks, |&outlook| to(Step::Weigh { outlook, mortals: tally[Pile::Mortal] }))
            }
            Step::Stage { place, phase, tactic, tally } => {
                let (pile, way) = (volley.stages[place].pile, volley.way(place, tactic));
                let again = |phase, tally| Step::stage(volley, place, phase, tactic, tally);
                let onward = |tally| to(Step::stage(volley, place + 1, Phase::Roll, tactic, tally));
                match phase {
                    Phase::Roll => {
                        let key = (index, place, volley.choice(place, tactic), at.has_command_reroll);
                        let falls = self.falls(key, tally[pile])?;
                        self.chance(&falls, |&(yielded, offered)| match tally.with(pile, 0) + yielded {
                            tally if offered.is_empty() => onward(tally),
                            tally => to(again(Phase::Review(offered), tally)),
                        })
                    }
                    Phase::Review(offered) => {
                        self.pay_for(1 + offered.iter().count())?;
                        let rerolls = offered.iter().map(|face| spent(again(Phase::Reroll, tally - way.yields(face))));
                        Ok(Node::Choice(std::iter::once(onward(tally)).chain(rerolls).collect()))
                    }
                    Phase::Reroll => {
                        let die = Dist::uniform(way.faces.iter().copied()).simplified();
                        let die = self.budget.scratch(|| Draw::of(&die, self.budget))?;
                        self.pay_for(way.faces.len())?;
                        self.chance(&die, |&yielded| onward(tally + yielded))
                    }
                }
            }
            Step::Weigh { outlook, mortals } => {
                let outlook = self.outlooks.outlook(outlook);
                self.pay_for(1 + outlook.redone.len())?;
                let rerolls = outlook.redone.iter().map(|&(_, prospect)| spent(Step::Land { prospect, mortals }));
                Ok(Node::Choice(
                    std::iter::once(to(Step::Land { prospect: outlook.kept, mortals })).chain(rerolls).collect(),
                ))
            }
            Step::Land { prospect, mortals } => {
                let rest = to(allocate(Pile::Mortal.of(mortals), 0));
                self.chance(&self.outlooks.losses(prospect), |lost| Position {
                    lost: unit.capped(at.lost + lost - origin),
                    ..rest
                })
            }
            Step::Allocate { left: Reverse(left), rerolled } => {
                let Some(pile) = Pile::HARMFUL.into_iter().find(|&pile| left[pile] > 0) else {
                    return Ok(Node::Choice(vec![next_turn]));
                };
                let (blow, rest) = (self.blow(index, pile, rerolled)?, to(allocate(left - pile.of(1), rerolled)));
                self.chance(&blow, |&damage| Position { lost: unit.struck(at.lost, damage as u32), ..rest })
            }
        }
    }

    /// Pays for listing that many positions and looking each one up.
    fn pay_for(&self, positions: usize) -> Result<(), Exhausted> {
        self.budget.spend(positions, 2 * cost::LOOKUP)?;
        self.budget.scratch(|| self.budget.hold(positions, size_of::<Position>() as u64))
    }

    fn chance<T>(&self, draw: &Draw<T>, next: impl Fn(&T) -> Position) -> Result<Node, Exhausted> {
        self.pay_for(draw.outcomes.len())?;
        Ok(Node::Chance(draw.chances.clone(), draw.outcomes.iter().map(next).collect()))
    }

    pub fn harm(&mut self, index: usize, tactic: Tactic) -> Result<&mut Harm<'a>, Exhausted> {
        let volley = &self.sequence.volleys[index];
        Ok(match self.harms.entry((index, tactic / volley.damage.rerolls.len())) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(Harm::of(volley, tactic, self.budget)?),
        })
    }

    fn losses(&mut self, index: usize, tactic: Tactic, origin: u32) -> Result<Rc<Draw<u32>>, Exhausted> {
        if let Some(known) = self.losses.get(&(index, tactic, origin)) {
            return Ok(known.clone());
        }
        let Self { sequence, budget, .. } = *self;
        let rerolled = sequence.volleys[index].damage_reroll(tactic);
        let losses = Draw::of(&self.harm(index, tactic)?.losses(sequence.unit, origin, rerolled, budget)?, budget)?;
        Ok(self.losses.entry((index, tactic, origin)).or_insert(losses).clone())
    }

    fn falls(&mut self, key: BatchKey, dice: u32) -> Result<Rc<Draw<Fall>>, Exhausted> {
        if let Some(known) = self.falls.get(&(key, dice)) {
            return Ok(known.clone());
        }
        let (index, place, choice, offers) = key;
        let volley = &self.sequence.volleys[index];
        let (stage, wants_more) = (&volley.stages[place], self.sequence.goal.wants_more());
        let way = &stage.ways[choice];
        let offer = |face| if offers { stage.offer(way, face, wants_more) } else { FaceSet::default() };
        let batches = self.batches.entry(key).or_insert_with(|| Batches::new(way, offer));
        let falls = match way.reroll {
            Reroll::UpTo(_) => batches.of_each_copy(volley.start[stage.pile], volley.copies, self.budget)?,
            _ => batches.of(dice, self.budget)?,
        };
        let falls = Draw::of(&falls, self.budget)?;
        Ok(self.falls.entry((key, dice)).or_insert(falls).clone())
    }

    fn blow(&mut self, index: usize, pile: Pile, rerolled: u32) -> Result<Rc<Draw<i64>>, Exhausted> {
        if let Some(known) = self.blows.get(&(index, pile, rerolled)) {
            return Ok(known.clone());
        }
        let blow = Draw::of(&blow::of(&self.sequence.volleys[index], pile, rerolled, self.budget)?, self.budget)?;
        Ok(self.blows.entry((index, pile, rerolled)).or_insert(blow).clone())
    }
}
