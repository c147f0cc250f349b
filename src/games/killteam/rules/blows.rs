//! Spending successes: saves against a shot, and the strikes and blocks of a fight.

use super::profile::Rule;
use super::setup::{Fight, Moment, Move, Moves, NORMAL, Setup, State, option};
use crate::engine::graded::{Grade, Grades, Hand};
use crate::engine::{Gain, Side};

impl Fight {
    /// The first choice once both sides have retained their dice.
    pub(super) fn opening(&self, state: State) -> State {
        self.guarding(state, &[self.first, self.first.other()])
    }

    /// The early block of the first of `sides` that has one, or else the first strike.
    fn guarding(&self, state: State, sides: &[Side]) -> State {
        match sides.iter().find(|&&side| self.has_early_block[side as usize]) {
            Some(&side) => State { moment: Moment::Guarding(side), ..state },
            None => state.fighting(self.first),
        }
    }
}

impl Setup {
    /// Each way to allocate the saves that leaves no die unused which could have stopped more.
    pub(super) fn saves(&self, state: &State) -> Moves {
        let [[_, hits, crits], [_, saves, critical_saves]] = state.hands.map(|hand| hand.settled);
        let mut ways: Vec<Grades> = Vec::new();
        for stopped in (0..=crits.min(critical_saves + saves / 2)).rev() {
            let by_criticals = stopped.min(critical_saves);
            let left = hits.saturating_sub(critical_saves - by_criticals + saves - 2 * (stopped - by_criticals));
            if ways.last().is_none_or(|last| left < last[NORMAL]) {
                ways.push([0, left, crits - stopped]);
            }
        }
        let spent = State { hands: state.hands.map(|it| Hand::before_the_roll(0, it.has_command_reroll)), ..*state };
        ways.into_iter()
            .map(|through| option(Move::Save(through), self.landing(spent, Side::Defender, through)))
            .collect()
    }

    pub(super) fn early_blocks(&self, state: &State, side: Side) -> Moves {
        let fight = self.fight_at(state).expect("only a fight has blocks");
        let later: &[Side] = if side == fight.first { &[side.other()] } else { &[] };
        let mut moves = vec![(Move::ForgoBlock, Gain::default(), fight.guarding(*state, later))];
        moves.extend(self.blocks(state, side).map(|(made, next)| (made, Gain::default(), fight.guarding(next, later))));
        moves
    }

    pub(super) fn blows(&self, state: &State, side: Side) -> Moves {
        let (own, enemy) = (state.hands[side as usize].settled, state.hands[side.other() as usize].settled);
        // Against a side that has no dice left, the order of the strikes cannot matter.
        let is_unopposed = enemy == [0; 3] && !self.may_hold_back();
        let mut moves = Moves::new();
        for grade in held(own).rev() {
            let shocks = grade == Grade::Critical && state.has_shock[side as usize];
            let mut next = spending(state, side, grade, if shocks { held(enemy).next() } else { None });
            next.has_shock[side as usize] &= !shocks;
            let mut landed = [0; 3];
            landed[grade as usize] = 1;
            moves.push(option(Move::Strike(grade), self.landing(next, side.other(), landed)));
            if is_unopposed {
                break;
            }
        }
        moves.extend(self.blocks(state, side).map(|(made, next)| (made, Gain::default(), next.fighting(side.other()))));
        moves
    }

    /// Each block, with the dice that it leaves.
    fn blocks(&self, state: &State, side: Side) -> impl Iterator<Item = (Move, State)> {
        let (own, enemy) = (state.hands[side as usize].settled, state.hands[side.other() as usize].settled);
        let (is_brutal, may_hold_back) = (self.profile(state, side.other()).has(Rule::Brutal), self.may_hold_back());
        held(own).filter(move |&grade| grade == Grade::Critical || !is_brutal).flat_map(move |grade| {
            let blockable = held(enemy).filter(move |&other| other as usize <= grade as usize).map(Some);
            let block = move |blocked| (Move::Block(grade, blocked), spending(state, side, grade, blocked));
            blockable.chain(may_hold_back.then_some(None)).map(block)
        })
    }
}

/// The kinds of success among `grades`, the worse first.
fn held(grades: Grades) -> impl DoubleEndedIterator<Item = Grade> {
    [Grade::Normal, Grade::Critical].into_iter().filter(move |&grade| grades[grade as usize] > 0)
}

/// Takes away a die of `side`, and perhaps one of its enemy's.
fn spending(state: &State, side: Side, spent: Grade, removed: Option<Grade>) -> State {
    let mut next = *state;
    next.hands[side as usize].settled[spent as usize] -= 1;
    if let Some(grade) = removed {
        next.hands[side.other() as usize].settled[grade as usize] -= 1;
    }
    next
}
