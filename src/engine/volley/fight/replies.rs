//! Best play in both strikes. The reply is solved when it is first needed, and once for all the states that play it alike.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::force::Strength;
use super::rules::Fight;
use crate::engine::volley::barrage::Barrage;
use crate::engine::volley::plan;
use crate::engine::volley::solve::{Search, Stakes};
use crate::exact::{Budget, Dist, Exhausted, Fraction, cost};

/// Making the barrage of one weapon from its words.
const WEAPON_WORK: u64 = 100_000;

/// One strike under best play.
pub struct Strike {
    /// The state in which it leaves its victim.
    pub lost: Dist<u32>,
    pub plan: Vec<String>,
    pub rules_of_thumb: Vec<String>,
}

impl Strike {
    pub fn solved(barrage: &Barrage, stakes: &dyn Stakes, budget: &Budget) -> Result<Self, Exhausted> {
        let summary = Search::new(barrage, budget).with_stakes(stakes).summary()?;
        let (plan, rules_of_thumb) = (plan::steps(barrage, &summary), plan::rules_of_thumb(barrage, &summary));
        Ok(Self { lost: summary.lost, plan, rules_of_thumb })
    }
}

/// All that a reply depends on.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Standing {
    strength: Strength,
    /// Whether the goal can still be met.
    is_open: bool,
    /// What the side has lost, where the goal is about net damage.
    deficit: Option<u32>,
}

/// They are the stakes of the first strike.
pub struct Replies<'a> {
    fight: &'a Fight,
    budget: &'a Budget,
    solved: RefCell<BTreeMap<Standing, Rc<Strike>>>,
}

impl<'a> Replies<'a> {
    pub fn new(fight: &'a Fight, budget: &'a Budget) -> Self {
        Self { fight, budget, solved: RefCell::default() }
    }

    /// The weapons of the side that the first strike has left at `suffered`, if any of its survivors has one.
    pub fn barrage(&self, suffered: u32) -> Result<Option<Barrage>, Exhausted> {
        let (fight, side) = (self.fight, self.fight.first.other());
        self.budget.spend(fight.rosters[side as usize].iter().map(|(_, weapons)| weapons).sum(), WEAPON_WORK)?;
        (fight.weakened)(side, fight.strength(side, suffered)).transpose()
    }

    pub fn stakes(&self, suffered: u32) -> impl Stakes {
        ReplyStakes { fight: self.fight, suffered }
    }

    /// The reply of that side.
    pub fn to(&self, suffered: u32) -> Result<Rc<Strike>, Exhausted> {
        let Self { fight, budget, .. } = *self;
        let side = fight.first.other();
        let standing = Standing {
            strength: fight.strength(side, suffered),
            is_open: fight.suits_goal(side, suffered),
            deficit: (!fight.goal.of_net.is_empty()).then(|| fight.unit(side).wounds_lost(suffered)),
        };
        budget.spend(4, cost::LOOKUP)?;
        if let Some(known) = self.solved.borrow().get(&standing) {
            return Ok(known.clone());
        }
        let reply = match self.barrage(suffered)? {
            Some(barrage) => budget.scratch(|| Strike::solved(&barrage, &self.stakes(suffered), budget))?,
            None => {
                let lost = Dist::certain(fight.unit(fight.first).start());
                Strike { lost, plan: Vec::new(), rules_of_thumb: Vec::new() }
            }
        };
        reply.lost.claim(budget)?;
        Ok(self.solved.borrow_mut().entry(standing).or_insert(Rc::new(reply)).clone())
    }
}

impl Stakes for Replies<'_> {
    fn scores(&self, lost: u32) -> Result<Dist<[u32; 2]>, Exhausted> {
        let (fight, reply) = (self.fight, self.to(lost)?);
        self.budget.spend(reply.lost.len(), 2 * cost::LOOKUP + 6 * cost::add(reply.lost.bits()))?;
        Ok(reply.lost.mapped(|&own| fight.scores(fight.first, fight.lost(lost, own))))
    }

    fn value(&self, score: Fraction) -> Fraction {
        self.fight.value(self.fight.first, score)
    }
}

struct ReplyStakes<'a> {
    fight: &'a Fight,
    suffered: u32,
}

impl Stakes for ReplyStakes<'_> {
    fn scores(&self, lost: u32) -> Result<Dist<[u32; 2]>, Exhausted> {
        Ok(Dist::certain(self.fight.scores(self.fight.first.other(), self.fight.lost(self.suffered, lost))))
    }

    fn value(&self, score: Fraction) -> Fraction {
        self.fight.value(self.fight.first.other(), score)
    }
}
