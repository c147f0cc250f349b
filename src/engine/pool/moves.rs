//! A stage as a player sees it: real faces, and whole moves from one position to the next.

use super::act::{Act, Chooser, Fate, Use};
use super::dice::{DieKind, Face, Makeup, Pool};
use super::merits::Merits;
use super::phases::Phases;
use crate::exact::{Budget, Exhausted};

/// Using a card or a token weighs more than rerolling any number of dice.
pub const USE_EFFORT: u16 = 256;
/// Listing and valuing one move.
const MOVE_WORK: u64 = 1_200;
const MOVE_BYTES: u64 = 400;
const WAY_BYTES: u64 = 300;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Spot {
    Turn(usize),
    /// Part-way through one of a phase's uses.
    Act {
        phase: usize,
        choice: usize,
        act: usize,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct PoolPosition {
    pub pool: Pool,
    pub(super) spot: Spot,
    /// The dice that are to be rolled before play goes on.
    pub(super) rolling: Makeup,
}

impl PoolPosition {
    pub fn opening(pool: Pool) -> Self {
        Self { pool, spot: Spot::Turn(0), rolling: Makeup::default() }
    }

    pub fn phase(&self) -> usize {
        match self.spot {
            Spot::Turn(phase) | Spot::Act { phase, .. } => phase,
        }
    }

    /// The same, where its phase is numbered 0.
    pub fn in_first_phase(self) -> Self {
        let spot = match self.spot {
            Spot::Turn(_) => Spot::Turn(0),
            Spot::Act { choice, act, .. } => Spot::Act { phase: 0, choice, act },
        };
        Self { spot, ..self }
    }

    pub fn rolling(&self) -> Vec<DieKind> {
        self.rolling.dice().collect()
    }

    /// The position once the dice being rolled show `faces`.
    pub fn landed(self, faces: Pool) -> Self {
        let pool = faces.iter().fold(self.pool, |pool, (face, count)| pool.with(face, count));
        Self { pool, rolling: Makeup::default(), ..self }
    }
}

/// Some like dice that meet one fate.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Change {
    /// `None` for dice that are added.
    pub face: Option<Face>,
    pub fate: Fate,
    pub count: u8,
}

/// A use, up to its end or its first roll.
#[derive(Debug, Clone)]
pub struct PoolMove {
    /// The use's place in its turn.
    pub choice: usize,
    pub changes: Vec<Change>,
    pub to: PoolPosition,
    pub(super) effort: u16,
}

impl Phases {
    /// Where play stands before a use's `act`, which may be one past its last.
    pub(super) fn spot(&self, phase: usize, choice: usize, act: usize) -> Spot {
        match self.turns[phase].as_ref().map(|turn| &turn.uses[choice]) {
            Some(each) if act == each.acts.len() => Spot::Turn(each.next),
            _ => Spot::Act { phase, choice, act },
        }
    }

    /// Who chooses at a spot inside a use, the act there, and the spot after it.
    pub(super) fn act_at(&self, spot: Spot) -> (Chooser, &Act, Spot) {
        let Spot::Act { phase, choice, act } = spot else { unreachable!("a turn has no act") };
        let turn = self.turns[phase].as_ref().expect("a use belongs to a turn");
        (turn.chooser, &turn.uses[choice].acts[act], self.spot(phase, choice, act + 1))
    }

    pub fn chooser(&self, position: &PoolPosition) -> Chooser {
        self.turns[position.phase()].as_ref().map_or(Chooser::Habit, |turn| turn.chooser)
    }

    /// Every move at a position with no dice to roll; none if the dice are final.
    pub fn moves(&self, position: &PoolPosition, budget: &Budget) -> Result<Vec<PoolMove>, Exhausted> {
        self.moves_by(position, |act, pool| ways(act, pool, budget), budget)
    }

    /// The moves that pick only among the dice that `open` leaves of a pool, and one for each use that has none such.
    pub fn moves_among(
        &self,
        position: &PoolPosition,
        open: impl Fn(Pool) -> Pool,
        budget: &Budget,
    ) -> Result<Vec<PoolMove>, Exhausted> {
        let narrow_ways =
            |act: &Act, pool| ways(act, if matches!(act, Act::Pick { .. }) { open(pool) } else { pool }, budget);
        let mut moves = self.moves_by(position, narrow_ways, budget)?;
        for greedy in self.greedy_moves(position, &Merits::new(&self.tallying, self.chooser(position)), budget)? {
            if moves.iter().all(|each| each.choice != greedy.choice) {
                moves.push(greedy);
            }
        }
        Ok(moves)
    }

    /// At most one move for each use, in their order.
    pub fn greedy_moves(
        &self,
        position: &PoolPosition,
        merits: &Merits,
        budget: &Budget,
    ) -> Result<Vec<PoolMove>, Exhausted> {
        self.moves_by(
            position,
            |act, pool| merits.greedy_way(act, pool).map_or_else(|| ways(act, pool, budget), Ok),
            budget,
        )
    }

    fn moves_by(
        &self,
        position: &PoolPosition,
        ways: impl Fn(&Act, Pool) -> Result<Vec<Vec<Change>>, Exhausted>,
        budget: &Budget,
    ) -> Result<Vec<PoolMove>, Exhausted> {
        let begin = |choice, spot, effort| PoolMove {
            choice,
            changes: Vec::new(),
            to: PoolPosition { spot, ..*position },
            effort,
        };
        let mut open: Vec<PoolMove> = match position.spot {
            Spot::Act { choice, .. } => vec![begin(choice, position.spot, 0)],
            Spot::Turn(phase) => {
                let uses = self.turns[phase].iter().flat_map(|turn| turn.uses.iter().enumerate().rev());
                let effort = |each: &Use<usize>| if each.card.is_none() { 0 } else { USE_EFFORT };
                uses.map(|(choice, each)| begin(choice, self.spot(phase, choice, 0), effort(each))).collect()
            }
        };
        let mut moves = Vec::new();
        while let Some(begun) = open.pop() {
            budget.spend(1, MOVE_WORK)?;
            budget.hold(1, MOVE_BYTES)?;
            if matches!(begun.to.spot, Spot::Turn(_)) || begun.to.rolling != Makeup::default() {
                moves.push(begun);
                continue;
            }
            let (_, act, then) = self.act_at(begun.to.spot);
            open.extend(ways(act, begun.to.pool)?.into_iter().rev().map(|way| begun.and(way, then)));
        }
        Ok(moves)
    }
}

impl PoolMove {
    fn and(&self, changes: Vec<Change>, then: Spot) -> Self {
        let mut longer = self.clone();
        let PoolPosition { pool, rolling, spot } = &mut longer.to;
        *spot = then;
        for Change { face, fate, count } in changes.iter().copied() {
            *pool = face.map_or(*pool, |face| pool.without(face, count));
            match fate {
                Fate::Spent | Fate::Cancelled => {}
                Fate::Rolled(kind) => *rolling = rolling.with(kind, count),
                Fate::Shows(face) => *pool = pool.with(face, count),
            }
            longer.effort += u16::from(count);
        }
        longer.changes.extend(changes);
        longer
    }
}

/// Every way of doing `act` to `pool`.
fn ways(act: &Act, pool: Pool, budget: &Budget) -> Result<Vec<Vec<Change>>, Exhausted> {
    let (options, dice) = match act {
        Act::Pick { .. } | Act::Add { .. } => act.options().expect("these acts are choices"),
        Act::Every(fates) => {
            let all = fates.iter().map(|&(face, fate)| Change { face: Some(face), fate, count: pool.count(face) });
            return Ok(vec![all.filter(|change| change.count > 0).collect()]);
        }
        Act::Need { faces, dice } => {
            let count: u8 = faces.iter().map(|&face| pool.count(face)).sum();
            return Ok(dice.contains(&count).then(Vec::new).into_iter().collect());
        }
    };
    // The changes so far, the dice not yet taken, and how many were.
    let mut ways = vec![(Vec::new(), pool, 0)];
    for (face, fate) in options {
        for place in 0..ways.len() {
            let (changes, left, taken) = ways[place].clone();
            let most = face.map_or(u8::MAX, |face| left.count(face)).min(dice.end() - taken);
            budget.spend(most.into(), MOVE_WORK / 5)?;
            budget.foresee(ways.len(), MOVE_WORK)?;
            budget.hold(most.into(), WAY_BYTES)?;
            ways.extend((1..=most).map(|count| {
                let changes = changes.iter().copied().chain([Change { face, fate, count }]).collect::<Vec<_>>();
                (changes, face.map_or(left, |face| left.without(face, count)), taken + count)
            }));
        }
    }
    Ok(ways.into_iter().filter(|(.., taken)| dice.contains(taken)).map(|(changes, ..)| changes).collect())
}
