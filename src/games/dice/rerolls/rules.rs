//! Any opponent rolls, the player rolls, and then for as long as rerolls are left they keep the dice or reroll some.

use std::sync::Arc;

use crate::engine::sums::{Fall, Held, Rerollable, Rerolling, Toss};
use crate::engine::{Gain, Never, Next, Onward, Rules, Side};
use crate::games::dice::goal::DiceGoal;
use crate::games::dice::rules::lead;
use crate::games::dice::sum::Measure;
use crate::line::{Demand, Goal};

#[derive(Clone)]
pub struct RerolledSum {
    pub rerolling: Arc<Rerolling>,
    pub goal: Option<DiceGoal>,
    pub measure: Measure,
    /// The dice as they fell, if the line gives them.
    pub showing: Option<Fall>,
    /// The solver's form of `goal`.
    demands: Goal<Lead, Met>,
}

/// What the answer's mean and chart are of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lead;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Met;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Hand {
    /// The line's numbers, less the opponent's roll.
    pub offset: i64,
    pub fall: Fall,
    pub rerolls_left: u32,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum State {
    OpponentRolling,
    /// So many dice of each pool are to join the hand.
    Rolling(Hand, Vec<u32>),
    Choosing(Hand),
    Over,
}

#[derive(Clone)]
pub enum Move {
    Keep,
    Reroll(Vec<(Held, u32)>),
    RerollAll,
}

impl RerolledSum {
    pub fn new(rerolling: Arc<Rerolling>, goal: Option<DiceGoal>, measure: Measure, showing: Option<Fall>) -> Self {
        let demands = goal.iter().map(|_| Demand::Event(Met)).collect();
        Self { rerolling, goal, measure, showing, demands }
    }

    /// Every die of the player's, or of the opponent's.
    fn all_dice(&self, are_own: bool) -> Vec<u32> {
        let pools = self.rerolling.pools.iter().enumerate();
        pools.map(|(place, pool)| if (place < self.rerolling.own_pools) == are_own { pool.count } else { 0 }).collect()
    }

    fn first_roll(&self, offset: i64) -> Onward<Self> {
        let hand = |fall| Hand { offset, fall, rerolls_left: self.rerolling.rerolls.times };
        match &self.showing {
            Some(fall) => self.seen(hand(fall.clone())),
            None => (Gain::default(), State::Rolling(hand(Fall::default()), self.all_dice(true))),
        }
    }

    /// What `hand` comes to, and whether that meets the goal.
    pub fn judged(&self, hand: &Hand) -> (i64, bool) {
        let (total, faces) = (hand.offset + self.rerolling.total(&hand.fall), self.rerolling.faces(&hand.fall));
        (lead(self.goal.as_ref()).of(total, &faces), self.goal.iter().any(|goal| goal.is_met_by(total, &faces)))
    }

    fn kept(&self, hand: &Hand) -> Onward<Self> {
        let (value, is_met) = self.judged(hand);
        (Gain::of(Lead, value).marked(is_met.then_some(Met)), State::Over)
    }

    /// A goal that is met ends the roll, unless a higher total is all that it wants.
    fn seen(&self, hand: Hand) -> Onward<Self> {
        let is_content = || self.rerolling.wants_high != Some(true) && self.judged(&hand).1;
        if hand.rerolls_left == 0 || is_content() { self.kept(&hand) } else { (Gain::default(), State::Choosing(hand)) }
    }

    pub fn joined(&self, hand: &Hand, thrown: &Fall) -> Hand {
        let mut hand = hand.clone();
        hand.fall.join(thrown);
        self.rerolling.settle(&mut hand.fall, hand.rerolls_left);
        hand
    }

    fn moves(&self, hand: &Hand) -> Vec<(Move, Onward<Self>)> {
        let rolling = |mut fall: Fall, counts| {
            let rerolls_left = hand.rerolls_left - 1;
            self.rerolling.settle(&mut fall, rerolls_left);
            (Gain::default(), State::Rolling(Hand { offset: hand.offset, fall, rerolls_left }, counts))
        };
        let mut moves = vec![(Move::Keep, self.kept(hand))];
        if self.rerolling.rerolls.which == Rerollable::All {
            moves.push((Move::RerollAll, rolling(Fall::default(), self.all_dice(true))));
            return moves;
        }
        for dice in self.rerolling.choices(&hand.fall).into_iter().filter(|dice| !dice.is_empty()) {
            let mut counts = vec![0; self.rerolling.pools.len()];
            dice.iter().for_each(|(die, count)| counts[die.pool] += count);
            let onward = rolling(hand.fall.without(&dice), counts);
            moves.push((Move::Reroll(dice), onward));
        }
        moves
    }
}

impl Rules for RerolledSum {
    type State = State;
    type Move = Move;
    type Throw = Toss;
    type Phase = Never;
    type Count = Lead;
    type Event = Met;

    fn goal(&self) -> &Goal<Lead, Met> {
        &self.demands
    }

    fn measure(&self) -> Lead {
        Lead
    }

    fn start(&self) -> Onward<Self> {
        if self.rerolling.own_pools < self.rerolling.pools.len() {
            return (Gain::default(), State::OpponentRolling);
        }
        self.first_roll(self.rerolling.constant)
    }

    fn next(&self, state: &State) -> Next<Self> {
        let toss = |counts, rerolls_left| Next::Throw(Toss { rerolling: self.rerolling.clone(), counts, rerolls_left });
        match state {
            State::OpponentRolling => toss(self.all_dice(false), 0),
            State::Rolling(hand, counts) => toss(counts.clone(), hand.rerolls_left),
            State::Choosing(hand) => Next::choose(Side::Attacker, self.moves(hand)),
            State::Over => Next::Over,
        }
    }

    fn after(&self, state: &State, thrown: &Fall) -> Onward<Self> {
        match state {
            State::Rolling(hand, _) => self.seen(self.joined(hand, thrown)),
            _ => self.first_roll(self.rerolling.constant + self.rerolling.total(thrown)),
        }
    }
}
