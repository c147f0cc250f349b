//! What can follow each position of a line.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::batch::{Batches, Fall};
use super::blow;
use super::dealing::Dealer;
use super::landing::{Incoming, Landing};
use super::outlook::{DamageRoll, Outlooks};
use super::point::{Beat, Pending, Point, Successors};
use super::ratio::Chances;
use super::whole::WholeVolley;
use crate::engine::volley::barrage::{Barrage, wants_more};
use crate::engine::volley::deal::Deal;
use crate::engine::volley::piles::{Pile, Piles};
use crate::engine::volley::reroll::{FaceSet, Reroll};
use crate::engine::volley::reserves::{Once, Spender};
use crate::engine::volley::stages::Tactic;
use crate::engine::volley::uniform::Uniform;
use crate::engine::volley::unit::Unit;
use crate::exact::{Budget, Dist, Exhausted};
use crate::report::Side;

/// A volley, the place of one of its stages and of a way to play that, and how many of its dice may
/// be rerolled one by one.
type BatchKey = (usize, usize, usize, u8);

pub struct Graph<'a> {
    pub barrage: &'a Barrage,
    pub budget: &'a Budget,
    pub outlooks: Outlooks<'a>,
    pub dealer: Dealer<'a>,
    /// Whether each unit has to fire in the order typed.
    pub keeps_order: bool,
    /// By volley, and the step that deals its wounds with their saves.
    incoming: FxHashMap<(usize, Pending), Incoming<'a>>,
    /// By those and the unit's origin.
    pub landings: FxHashMap<(usize, Pending, u32), Landing>,
    /// By volley, and tactic without its damage digit.
    harms: FxHashMap<(usize, Tactic), WholeVolley<'a>>,
    /// By volley and tactic.
    sizes: FxHashMap<(usize, Tactic), Rc<Chances<Piles>>>,
    /// By volley, tactic and origin.
    losses: FxHashMap<(usize, Tactic, u32), Rc<Chances<u32>>>,
    batches: FxHashMap<BatchKey, Batches<'a>>,
    falls: FxHashMap<(BatchKey, u32), Rc<Chances<Fall>>>,
    /// By volley, stage and way.
    dice: FxHashMap<(usize, usize, usize), Rc<Chances<Piles>>>,
    /// By volley, pile and damage reroll.
    blows: FxHashMap<(usize, Pile, Reroll), Rc<Chances<i64>>>,
}

impl<'a> Graph<'a> {
    pub fn new(barrage: &'a Barrage, budget: &'a Budget) -> Self {
        Self {
            barrage,
            budget,
            outlooks: Outlooks::new(barrage, budget),
            dealer: Dealer::new(barrage, budget),
            keeps_order: false,
            incoming: FxHashMap::default(),
            landings: FxHashMap::default(),
            harms: FxHashMap::default(),
            sizes: FxHashMap::default(),
            losses: FxHashMap::default(),
            batches: FxHashMap::default(),
            falls: FxHashMap::default(),
            dice: FxHashMap::default(),
            blows: FxHashMap::default(),
        }
    }

    pub fn node(&mut self, at: Point) -> Result<Successors, Exhausted> {
        let Self { barrage, budget, .. } = *self;
        let Some(index) = barrage.volley_at(at.turn) else { return self.picks(at) };
        let (volley, unit) = (&barrage.volleys[index], &barrage.unit);
        let allocating = |left, reroll| at.to(Pending::Allocate { left: Reverse(left), reroll });
        match at.step {
            Pending::Plan => {
                Successors::choice((0..volley.tactics_from(0)).map(|it| self.firing(index, it, at)), budget)
            }
            Pending::Fire(tactic) => match unit {
                Unit::Uniform(uniform) if volley.is_self_contained() => {
                    let losses = self.losses(*uniform, index, tactic, unit.origin(at.lost))?;
                    Successors::chance(&losses, |more| at.next_turn(barrage, uniform.capped(at.lost + more)), budget)
                }
                _ => self.landed(index, at),
            },
            Pending::Gather(tactic) => {
                let sizes = self.sizes(index, tactic)?;
                Successors::chance(&sizes, |&piles| at.harming(volley, tactic, piles), budget)
            }
            Pending::Stage { place, phase, tactic, piles } => {
                self.stage(index, at, (place.into(), phase, tactic, piles))
            }
            Pending::Harm { reroll, piles } => self.harm_done(index, at, reroll, piles),
            Pending::Weigh { outlook, mortals } => {
                let outlook = self.outlooks.outlook(outlook);
                let spender = Spender::of_damage(volley.damage.has_own_reroll, at.unspent);
                let spent = Point { unspent: spender.map_or(at.unspent, |it| at.unspent.after(it)), ..at };
                let rerolls = outlook.redone.iter().map(|&(_, prospect)| spent.to(Pending::Land { prospect, mortals }));
                let kept = at.to(Pending::Land { prospect: outlook.kept, mortals });
                Successors::choice(std::iter::once(kept).chain(rerolls), budget)
            }
            Pending::Land { prospect, mortals } => {
                let rest = allocating(Pile::Mortal.of(mortals), Reroll::Never);
                let landed = |&reached: &u32| Point { lost: unit.moved(at.lost, reached), ..rest };
                Successors::chance(&self.outlooks.losses(prospect), landed, budget)
            }
            Pending::Allocate { left: Reverse(left), reroll } => {
                let Some(pile) = Pile::HARMFUL.into_iter().find(|&pile| left[pile] > 0) else {
                    return Ok(Successors::only(at.next_turn(barrage, at.lost)));
                };
                let (blow, rest) = (self.blow(index, pile, reroll)?, allocating(left - pile.of(1), reroll));
                Successors::chance(&blow, |&damage| Point { lost: unit.struck(at.lost, damage as u32), ..rest }, budget)
            }
            Pending::Deal(deal) => self.dealer.node(index, deal, at),
        }
    }

    /// Whose choice it is at `at`, if it has one.
    pub fn chooser(&self, at: Point) -> Side {
        match (at.step, self.barrage.volley_at(at.turn)) {
            (Pending::Stage { place, .. }, Some(index)) => {
                self.barrage.volleys[index].stages[usize::from(place)].side()
            }
            (Pending::Deal(deal), Some(index)) => {
                let due = self.dealer.due(index, deal, at);
                due.and_then(|due| due.offers.first().map(|once| once.side())).unwrap_or(Side::Attacker)
            }
            _ => Side::Attacker,
        }
    }

    /// Where the volley at `index` starts with that tactic: in as few steps as its choices allow.
    fn firing(&self, index: usize, tactic: Tactic, mut at: Point) -> Point {
        let (barrage, volley) = (self.barrage, &self.barrage.volleys[index]);
        if volley.is_release() || volley.given.is_some() || barrage.decides_in_stages(volley, at.unspent) {
            let piles = at.held.start(volley);
            self.entering(index, 0, tactic, piles, at)
        } else if barrage.decides_in_deal(volley, at.unspent) {
            at.to(Pending::Gather(tactic))
        } else {
            at.to(Pending::Fire(tactic))
        }
    }

    /// Where the stage at `place` starts, or what follows the last.
    fn entering(&self, index: usize, place: usize, tactic: Tactic, piles: Piles, at: Point) -> Point {
        let volley = &self.barrage.volleys[index];
        let Some(stage) = volley.stages.get(place) else { return at.harming(volley, tactic, piles) };
        let may_use_die = at.unspent.has(Once::AttackerDie)
            && piles[stage.pile] > 0
            && self.barrage.stage_die(volley, stage.pile, volley.way(place, tactic)).is_some();
        let phase = if may_use_die { Beat::Before } else { Beat::Roll { with_die: false } };
        at.to(Pending::stage(volley, place, phase, tactic, piles))
    }

    /// What follows `at`, where the volley at `index` is within one of its stages.
    fn stage(
        &mut self,
        index: usize,
        at: Point,
        (place, phase, tactic, piles): (usize, Beat, Tactic, Piles),
    ) -> Result<Successors, Exhausted> {
        let Self { barrage, budget, .. } = *self;
        let volley = &barrage.volleys[index];
        let (stage, way) = (&volley.stages[place], volley.way(place, tactic));
        let [first, last] = stage.rerolls(at.unspent);
        let again = |phase, piles| at.to(Pending::stage(volley, place, phase, tactic, piles));
        let onward = |graph: &Self, piles| graph.entering(index, place + 1, tactic, piles, at);
        let reviewed = |graph: &Self, offered: FaceSet, piles| match offered.is_empty() {
            true => onward(graph, piles),
            false => again(Beat::Review(offered), piles),
        };
        let spending = |spender: Option<Spender>, phase, face| Point {
            unspent: spender.map_or(at.unspent, |spender| at.unspent.after(spender)),
            ..again(phase, piles - way.yields(face))
        };
        match phase {
            Beat::Before => {
                let rolling = |with_die| again(Beat::Roll { with_die }, piles);
                let with_die = Point { unspent: at.unspent.without(Once::AttackerDie), ..rolling(true) };
                Successors::choice([rolling(false), with_die], budget)
            }
            Beat::Roll { with_die } => {
                let rerolls = u8::from(first.is_some()) + u8::from(last.is_some());
                let key = (index, place, volley.choice(place, tactic), rerolls);
                let falls = self.falls(key, piles[stage.pile] - u32::from(with_die))?;
                let mut rest = piles.with(stage.pile, 0);
                if with_die && let Some(face) = barrage.face_of(Once::AttackerDie) {
                    rest = rest + way.yields(face);
                }
                let fallen = |&(yielded, offered): &Fall| match first {
                    Some(_) => again(Beat::OwnReview(offered), rest + yielded),
                    None => reviewed(self, offered.once, rest + yielded),
                };
                Successors::chance(&falls, fallen, budget)
            }
            Beat::OwnReview(offered) => {
                let left = |face| if last.is_some() { offered.after(face) } else { FaceSet::default() };
                let rerolls = offered.once.iter().map(|face| spending(first, Beat::OwnReroll(left(face)), face));
                Successors::choice(std::iter::once(onward(self, piles)).chain(rerolls), budget)
            }
            Beat::Review(offered) => {
                let rerolls = offered.iter().map(|face| spending(last, Beat::Reroll, face));
                Successors::choice(std::iter::once(onward(self, piles)).chain(rerolls), budget)
            }
            Beat::OwnReroll(_) | Beat::Reroll => {
                let left = if let Beat::OwnReroll(left) = phase { left } else { FaceSet::default() };
                let die = self.die(index, place, tactic)?;
                Successors::chance(&die, |&yielded| reviewed(self, left, piles + yielded), budget)
            }
        }
    }

    /// What follows `at`, where the stages of the volley at `index` have left `piles`.
    fn harm_done(
        &mut self,
        index: usize,
        mut at: Point,
        reroll: Reroll,
        piles: Piles,
    ) -> Result<Successors, Exhausted> {
        let (barrage, volley) = (self.barrage, &self.barrage.volleys[index]);
        if barrage.decides_in_deal(volley, at.unspent) {
            let has_own_reroll = at.held.take_own_reroll(volley);
            return Ok(Successors::only(at.to(Pending::Deal(Deal::new(piles, reroll, has_own_reroll)))));
        }
        if !volley.defences.is_empty() {
            return self.landed(index, at);
        }
        let may_reroll =
            volley.damage.dice > 0 && Spender::of_damage(volley.damage.has_own_reroll, at.unspent).is_some();
        let origin = barrage.unit.origin(at.lost);
        if let Some(throws) = DamageRoll::given(volley, may_reroll) {
            let outlook = self.outlooks.of(origin, &throws)?;
            return Ok(Successors::only(at.to(Pending::Weigh { outlook, mortals: 0 })));
        }
        if !may_reroll {
            return Ok(Successors::only(at.to(Pending::Allocate { left: Reverse(piles), reroll })));
        }
        let outlooks = self.outlooks.every(index, reroll, origin, piles)?;
        let weighing = |&outlook: &usize| at.to(Pending::Weigh { outlook, mortals: piles[Pile::Mortal] });
        Successors::chance(&outlooks, weighing, self.budget)
    }

    /// What follows a position between batches.
    fn picks(&self, at: Point) -> Result<Successors, Exhausted> {
        let mut options = self.barrage.options(at.turn).map(|turn| Point { turn, ..at }).peekable();
        if options.peek().is_none() {
            return Ok(Successors::End);
        }
        Successors::choice(options.take(if self.keeps_order { 1 } else { usize::MAX }), self.budget)
    }

    pub fn harm(&mut self, index: usize, tactic: Tactic) -> Result<&mut WholeVolley<'a>, Exhausted> {
        let volley = &self.barrage.volleys[index];
        Ok(match self.harms.entry((index, tactic / volley.damage.rerolls.len())) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(WholeVolley::of(volley, tactic, self.budget)?),
        })
    }

    fn sizes(&mut self, index: usize, tactic: Tactic) -> Result<Rc<Chances<Piles>>, Exhausted> {
        if let Some(known) = self.sizes.get(&(index, tactic)) {
            return Ok(known.clone());
        }
        let budget = self.budget;
        let sizes = Chances::of(&self.harm(index, tactic)?.sizes(budget)?, budget)?;
        Ok(self.sizes.entry((index, tactic)).or_insert(sizes).clone())
    }

    /// What follows `at`, which fires all of a volley that is not self-contained, or comes after its last stage.
    fn landed(&mut self, index: usize, at: Point) -> Result<Successors, Exhausted> {
        let Self { barrage, budget, .. } = *self;
        let volley = &barrage.volleys[index];
        if !self.incoming.contains_key(&(index, at.step)) {
            let (sizes, reroll) = match at.step {
                Pending::Harm { reroll, piles } => (Chances::of(&Dist::certain(piles), budget)?, reroll),
                Pending::Fire(tactic) => (self.sizes(index, tactic)?, volley.damage_reroll(tactic)),
                _ => unreachable!("no other step lands a volley"),
            };
            self.incoming.insert((index, at.step), Incoming::new(&barrage.unit, volley, &sizes, reroll, budget)?);
        }
        let origin = barrage.unit.origin(at.lost);
        let landing = match self.landings.entry((index, at.step, origin)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(self.incoming[&(index, at.step)].land(origin)?),
        };
        let ended = |&(held, reached): &(u32, u32)| {
            let mut next = at.next_turn(barrage, barrage.unit.moved(at.lost, reached));
            next.held.take(volley, Pile::MortalAttacks.of(held));
            next
        };
        Successors::chance(&landing.ends, ended, budget)
    }

    /// What one die yields when it is rolled again at the stage at `place`.
    fn die(&mut self, index: usize, place: usize, tactic: Tactic) -> Result<Rc<Chances<Piles>>, Exhausted> {
        let volley = &self.barrage.volleys[index];
        let key = (index, place, volley.choice(place, tactic));
        if let Some(known) = self.dice.get(&key) {
            return Ok(known.clone());
        }
        let die = Dist::uniform(volley.way(place, tactic).faces.iter().copied()).simplified();
        Ok(self.dice.entry(key).or_insert(Chances::of(&die, self.budget)?).clone())
    }

    fn losses(
        &mut self,
        unit: Uniform,
        index: usize,
        tactic: Tactic,
        origin: u32,
    ) -> Result<Rc<Chances<u32>>, Exhausted> {
        if let Some(known) = self.losses.get(&(index, tactic, origin)) {
            return Ok(known.clone());
        }
        let Self { barrage, budget, .. } = *self;
        let reroll = barrage.volleys[index].damage_reroll(tactic);
        let losses = Chances::of(&self.harm(index, tactic)?.losses(unit, origin, reroll, budget)?, budget)?;
        Ok(self.losses.entry((index, tactic, origin)).or_insert(losses).clone())
    }

    fn falls(&mut self, key: BatchKey, dice: u32) -> Result<Rc<Chances<Fall>>, Exhausted> {
        if let Some(known) = self.falls.get(&(key, dice)) {
            return Ok(known.clone());
        }
        let (index, place, choice, rerolls) = key;
        let volley = &self.barrage.volleys[index];
        let (stage, wants_more) = (&volley.stages[place], wants_more(&self.barrage.goal));
        let way = &stage.ways[choice];
        let offer = |face| if rerolls > 0 { stage.offer(way, face, wants_more) } else { FaceSet::default() };
        let batches = match self.batches.entry(key) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(Batches::new(way, rerolls, offer, self.budget)?),
        };
        let falls = match way.reroll {
            _ if let Some(faces) = volley.given(stage.pile) => batches.of_faces(faces, offer, self.budget)?,
            Reroll::UpTo(_) => batches.of_each_copy(volley.start[stage.pile], volley.copies, self.budget)?,
            _ => batches.of(dice, self.budget)?,
        };
        let falls = Chances::of(&falls, self.budget)?;
        Ok(self.falls.entry((key, dice)).or_insert(falls).clone())
    }

    fn blow(&mut self, index: usize, pile: Pile, reroll: Reroll) -> Result<Rc<Chances<i64>>, Exhausted> {
        if let Some(known) = self.blows.get(&(index, pile, reroll)) {
            return Ok(known.clone());
        }
        let blow = Chances::of(&blow::of(&self.barrage.volleys[index], pile, reroll, self.budget)?, self.budget)?;
        Ok(self.blows.entry((index, pile, reroll)).or_insert(blow).clone())
    }
}
