//! The positions of a line.

use std::cmp::Reverse;
use std::rc::Rc;

use super::outlook::Prospect;
use super::ratio::{Chances, Ratio};
use crate::engine::volley::barrage::Barrage;
use crate::engine::volley::deal::Deal;
use crate::engine::volley::held::Held;
use crate::engine::volley::piles::Piles;
use crate::engine::volley::reroll::{FaceSet, Offered, Reroll};
use crate::engine::volley::reserves::Unspent;
use crate::engine::volley::salvo::Turn;
use crate::engine::volley::stages::{Tactic, Volley};
use crate::exact::{Budget, Exhausted, cost};

/// Where things stand, apart from the dice of the volley in hand.
#[derive(Clone, Copy)]
pub struct Moment {
    pub turn: Turn,
    pub lost: u32,
    pub unspent: Unspent,
    pub held: Held,
}

/// Every move leads to a greater position, so they can be visited in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    pub turn: Turn,
    pub step: Pending,
    pub lost: u32,
    pub unspent: Unspent,
    pub held: Held,
}

impl Moment {
    pub fn at_start(barrage: &Barrage) -> Self {
        let lost = barrage.unit.start();
        Self { turn: barrage.first_turn(), lost, unspent: Unspent::all(&barrage.reserves), held: Held::default() }
    }

    pub fn at(self, step: Pending) -> Point {
        Point { turn: self.turn, step, lost: self.lost, unspent: self.unspent, held: self.held }
    }
}

impl Point {
    pub fn to(self, step: Pending) -> Self {
        Self { step, ..self }
    }

    /// The position once the volley in hand has left the unit at `lost`.
    pub fn next_turn(self, barrage: &Barrage, lost: u32) -> Self {
        Self { turn: barrage.after(self.turn, lost), step: Pending::Plan, lost, ..self }
    }

    /// The position once the stages of `volley` have left `piles`.
    pub fn harming(mut self, volley: &Volley, tactic: Tactic, piles: Piles) -> Self {
        let piles = self.held.take(volley, piles);
        self.to(Pending::Harm { reroll: volley.damage_reroll(tactic), piles })
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Pending {
    /// Choosing what to fire next, or else the volley's tactic.
    Plan,
    /// Resolving all of it at once.
    Fire(Tactic),
    /// Rolling all of its stages at once.
    Gather(Tactic),
    /// At the stage at `place`. `tactic` has only the digits still to come.
    Stage {
        place: u8,
        phase: Beat,
        tactic: Tactic,
        piles: Piles,
    },
    /// After the last stage. `reroll` is that of damage.
    Harm {
        reroll: Reroll,
        piles: Piles,
    },
    /// Choosing whether to reroll a damage die.
    Weigh {
        outlook: usize,
        mortals: u32,
    },
    /// Applying the damage as it finally stands.
    Land {
        prospect: Prospect,
        mortals: u32,
    },
    /// Rolling and applying damage one attack at a time, with nothing to decide.
    Allocate {
        left: Reverse<Piles>,
        reroll: Reroll,
    },
    Deal(Deal),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Beat {
    /// Choosing whether the attacker's die is among those of the stage.
    Before,
    Roll {
        with_die: bool,
    },
    /// Choosing whether to spend the weapon's own reroll, or the first of the defender's two.
    OwnReview(Offered),
    /// Rolling again the die that it took out. These faces are left for the single reroll.
    OwnReroll(FaceSet),
    /// Choosing whether to spend the single reroll on a die that shows one of these.
    Review(FaceSet),
    /// Rolling again the die that was taken out.
    Reroll,
}

impl Pending {
    pub fn stage(volley: &Volley, place: usize, phase: Beat, tactic: Tactic, piles: Piles) -> Self {
        Self::Stage { place: place as u8, phase, tactic: tactic % volley.tactics_from(place), piles }
    }
}

pub enum Successors {
    End,
    Chance(Rc<[Ratio]>, Vec<Point>),
    /// The first of the best is taken. There may be only one.
    Choice(Vec<Point>),
}

impl Successors {
    pub fn only(next: Point) -> Self {
        Self::Choice(vec![next])
    }

    pub fn choice(options: impl IntoIterator<Item = Point>, budget: &Budget) -> Result<Self, Exhausted> {
        let options = Vec::from_iter(options);
        pay_for(options.len(), budget)?;
        Ok(Self::Choice(options))
    }

    pub fn chance<T>(draw: &Chances<T>, next: impl Fn(&T) -> Point, budget: &Budget) -> Result<Self, Exhausted> {
        pay_for(draw.outcomes.len(), budget)?;
        Ok(Self::Chance(draw.chances.clone(), draw.outcomes.iter().map(next).collect()))
    }
}

/// Pays for listing that many positions and looking each one up.
fn pay_for(positions: usize, budget: &Budget) -> Result<(), Exhausted> {
    budget.spend(positions, 2 * cost::LOOKUP)?;
    budget.scratch(|| budget.hold(positions, size_of::<Point>() as u64))
}
