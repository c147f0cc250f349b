//! Adds up what happens along the way as probability flows through a line.

use std::collections::{BTreeMap, BTreeSet};

use super::blow;
use super::dealing::{Due, Strike};
use super::graph::Graph;
use super::outlook::{Blow, DamageRoll, Redo};
use super::point::{Beat, Pending, Point};
use super::ratio::Ratio;
use crate::engine::volley::deal::{Act, Deal};
use crate::engine::volley::piles::{Pile, Piles};
use crate::engine::volley::reroll::Reroll;
use crate::engine::volley::reserves::{Once, Spender};
use crate::engine::volley::salvo::{Courses, Turn};
use crate::engine::volley::stages::Tactic;
use crate::exact::{Budget, Dist, Exhausted, Fraction, cost};

/// A line under best play.
pub struct Summary {
    /// The state in which the unit ends.
    pub lost: Dist<u32>,
    /// The mean number that reach each of [`Pile::FUNNEL`].
    pub funnel: [Fraction; 4],
    /// The mean damage that gets through the ward, wasted or not.
    pub damage: Fraction,
    /// The part of it that comes from [`Pile::MortalAttacks`] and [`Pile::Mortal`], against a unit of one profile.
    pub mortal_damage: Fraction,
    pub single_reroll_used: Fraction,
    /// How often each volley takes each tactic while the unit lives, and after what losses.
    pub tactics: BTreeMap<(usize, Tactic), (Frequency, BTreeSet<u32>)>,
    /// How often each thing could be spent on each kind of die, and how often it is.
    pub offers: BTreeMap<Offer, [Frequency; 2]>,
    /// In the order of their turns.
    pub picks: Vec<Pick>,
    /// How much the goal's chance, or else the mean, is above that of the order typed, if there is any other.
    pub order_gain: Option<Fraction>,
}

/// A choice of what to fire next at a unit that lives.
pub struct Pick {
    pub turn: Turn,
    pub lost: u32,
    /// The first of these is taken.
    pub best: Courses,
    pub frequency: Frequency,
}

/// For putting the plan in words, never for deciding it.
pub type Frequency = f64;

/// A die or a wound that something could be spent on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Offer {
    pub volley: usize,
    /// The pile that it was rolled for; `Unsaved` for damage.
    pub pile: Pile,
    /// `None` if it has not been rolled.
    pub face: Option<u32>,
    pub spender: Spender,
}

#[derive(Default)]
pub struct Ledger {
    pub picks: Vec<Pick>,
    ends: Vec<(u32, Ratio)>,
    /// The mean damage of the landings.
    landed: Ratio,
    /// The mean number of each blow that is dealt to one singly.
    dealt: BTreeMap<Blow, Ratio>,
    strikes: BTreeMap<Strike, Ratio>,
    funnel: [Ratio; 4],
    /// The mean number of blows, by volley, pile and damage reroll.
    blows: BTreeMap<(usize, Pile, Reroll), Ratio>,
    fired: BTreeMap<(usize, Tactic), Ratio>,
    redos: BTreeMap<Redo, Ratio>,
    single_reroll_used: Ratio,
    tactics: BTreeMap<(usize, Tactic), (Frequency, BTreeSet<u32>)>,
    offers: BTreeMap<Offer, [Frequency; 2]>,
}

/// A position of the volley at `index`, as probability passes through it.
#[derive(Clone, Copy)]
struct Visit<'a> {
    index: usize,
    is_alive: bool,
    taken: usize,
    reached: &'a Ratio,
    budget: &'a Budget,
}

impl Ledger {
    pub fn end(&mut self, lost: u32, reached: Ratio) {
        self.ends.push((lost, reached));
    }

    /// Records a position that is `reached` with that chance. `taken` is the place of its best option.
    pub fn visit(&mut self, graph: &mut Graph, at: Point, taken: usize, reached: &Ratio) -> Result<(), Exhausted> {
        let Graph { barrage, budget, .. } = *graph;
        let Some(index) = barrage.volley_at(at.turn) else { return Ok(()) };
        let volley = &barrage.volleys[index];
        if let Some(landing) = graph.landings.get(&(index, at.step, barrage.unit.origin(at.lost))) {
            self.funnel[3].add_product(reached, &landing.unsaved, budget)?;
            self.landed.add_product(reached, &landing.damage, budget)?;
        }
        let visit = Visit { index, is_alive: !barrage.unit.is_destroyed(at.lost), taken, reached, budget };
        match at.step {
            Pending::Plan if visit.is_alive && !at.held.has_nothing_for(volley) => {
                let (chance, losses) = self.tactics.entry((index, taken)).or_default();
                *chance += reached.approximately();
                losses.insert(at.lost);
            }
            Pending::Fire(tactic) => self.fired.entry((index, tactic)).or_default().add(reached.clone(), budget)?,
            Pending::Gather(tactic) => {
                // What is unsaved is counted at the next step.
                for (total, mean) in self.funnel[..3].iter_mut().zip(&graph.harm(index, tactic)?.funnel) {
                    total.add_product(reached, mean, budget)?;
                }
            }
            Pending::Stage { place, phase, piles, .. } => {
                let stage = &volley.stages[usize::from(place)];
                let [first, last] = stage.rerolls(at.unspent);
                match phase {
                    Beat::Before => self.offer_reserves(visit, stage.pile, &[Once::AttackerDie])?,
                    Beat::Roll { .. } => self.count(visit, stage.pile, piles)?,
                    Beat::OwnReview(offered) => self.offer_reroll(visit, stage.pile, offered.once.iter(), first)?,
                    Beat::Review(offered) => self.offer_reroll(visit, stage.pile, offered.iter(), last)?,
                    Beat::OwnReroll(_) | Beat::Reroll => {}
                }
            }
            Pending::Harm { .. } if !volley.defences.is_empty() || barrage.decides_in_deal(volley, at.unspent) => {}
            Pending::Harm { reroll, piles } => {
                self.count(visit, Pile::Unsaved, piles)?;
                if let Some(throws) = DamageRoll::given(volley, false) {
                    return throws
                        .iter()
                        .try_for_each(|throw| self.dealt.entry(throw.blow).or_default().add(reached.clone(), budget));
                }
                for harmful in Pile::HARMFUL.into_iter().filter(|&harmful| piles[harmful] > 0) {
                    let blows = self.blows.entry((index, harmful, reroll)).or_default();
                    blows.add_product(reached, &piles[harmful].into(), budget)?;
                }
            }
            Pending::Deal(deal) => self.visit_deal(visit, graph, deal, at)?,
            Pending::Weigh { outlook, .. } => {
                let redone = &graph.outlooks.outlook(outlook).redone;
                let spender = Spender::of_damage(volley.damage.has_own_reroll, at.unspent);
                self.offer_reroll(visit, Pile::Unsaved, redone.iter().map(|(redo, _)| redo.face), spender)?;
                if let Some(place) = taken.checked_sub(1) {
                    self.redos.entry(redone[place].0).or_default().add(reached.clone(), budget)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn visit_deal(&mut self, visit: Visit, graph: &mut Graph, deal: Deal, at: Point) -> Result<(), Exhausted> {
        let Visit { index, reached, budget, .. } = visit;
        let Some(Due { wound, act, offers }) = graph.dealer.due(index, deal, at) else { return Ok(()) };
        if (deal.act..=act).contains(&Act::Unsaved) && wound.pile != Pile::Mortal {
            self.funnel[3].add(reached.clone(), budget)?;
        }
        match act {
            Act::BeforeSorting | Act::BeforeSave => self.offer_reserves(visit, Pile::Wounds, &offers),
            Act::Unsaved if offers.contains(&Once::FirstFailedSave) => Ok(()),
            Act::Unsaved => self.offer_reserves(visit, wound.pile.max(Pile::Unsaved), &offers),
            Act::BeforeDamage => self.offer_reserves(visit, Pile::Unsaved, &offers),
            Act::Weigh(roll) => {
                let rolls = graph.dealer.rolls(wound, deal.reroll)?;
                let faces = rolls.outcomes[usize::from(roll)].redos.iter().map(|redo| redo.face);
                self.offer_reroll(visit, Pile::Unsaved, faces, Spender::of_damage(deal.has_own_reroll, at.unspent))
            }
            Act::Land(roll, redo) => {
                let blow = graph.dealer.rolls(wound, deal.reroll)?.outcomes[usize::from(roll)].blow_after(redo);
                self.dealt.entry(blow).or_default().add(reached.clone(), budget)
            }
            Act::Strike { with_die } => {
                self.strikes.entry((wound, deal.reroll, with_die)).or_default().add(reached.clone(), budget)
            }
            Act::Sort { .. } | Act::Save | Act::WeighSave | Act::SaveAgain | Act::RollDamage => Ok(()),
        }
    }

    /// Adds to the funnel the attacks of `piles` that have got as far as `pile`.
    fn count(&mut self, visit: Visit, pile: Pile, piles: Piles) -> Result<(), Exhausted> {
        let Some(step) = Pile::FUNNEL.iter().position(|&counted| counted == pile) else { return Ok(()) };
        self.funnel[step].add_product(visit.reached, &piles.reaching(pile).into(), visit.budget)
    }

    fn offer_reserves(&mut self, visit: Visit, pile: Pile, offers: &[Once]) -> Result<(), Exhausted> {
        let offer = |&once| Offer { volley: visit.index, pile, face: None, spender: Spender::Once(once) };
        self.offer(visit, offers.iter().map(offer).collect())
    }

    /// The defender's rerolls are not recorded, as the plan has one rule for them.
    fn offer_reroll(
        &mut self,
        visit: Visit,
        pile: Pile,
        faces: impl Iterator<Item = u32>,
        spender: Option<Spender>,
    ) -> Result<(), Exhausted> {
        let Some(spender @ (Spender::Weapon | Spender::SINGLE_REROLL)) = spender else { return Ok(()) };
        if spender == Spender::SINGLE_REROLL && visit.taken > 0 {
            self.single_reroll_used.add(visit.reached.clone(), visit.budget)?;
        }
        self.offer(visit, faces.map(|face| Offer { volley: visit.index, pile, face: Some(face), spender }).collect())
    }

    /// `offers` are the options of a choice after the first, which is to spend nothing.
    fn offer(&mut self, visit: Visit, offers: Vec<Offer>) -> Result<(), Exhausted> {
        visit.budget.spend(offers.len(), cost::LOOKUP)?;
        if !visit.is_alive {
            return Ok(());
        }
        let (chosen, frequency) =
            (visit.taken.checked_sub(1).map(|place| offers[place]), visit.reached.approximately());
        for offer in BTreeSet::from_iter(offers) {
            let [offered, spent] = self.offers.entry(offer).or_default();
            *offered += frequency;
            *spent += if chosen == Some(offer) { frequency } else { 0.0 };
        }
        Ok(())
    }

    pub fn close(mut self, graph: &mut Graph) -> Result<Summary, Exhausted> {
        let Graph { barrage, budget, .. } = *graph;
        for (&(index, tactic), chance) in &self.fired {
            let harm = graph.harm(index, tactic)?;
            for (total, mean) in self.funnel.iter_mut().zip(&harm.funnel) {
                total.add_product(chance, mean, budget)?;
            }
            for (pile, mean) in Pile::HARMFUL.into_iter().zip(&harm.blows).filter(|(_, mean)| !mean.is_zero()) {
                let reroll = barrage.volleys[index].damage_reroll(tactic);
                self.blows.entry((index, pile, reroll)).or_default().add_product(chance, mean, budget)?;
            }
        }

        let mean = |blow: Dist| Ratio::mean(&blow, |&damage| damage as u32);
        let (mut damage, mut replaced, mut mortal_damage) = (self.landed, Ratio::default(), Ratio::default());
        for (&(index, pile, reroll), blows) in &self.blows {
            let each = mean(blow::of(&barrage.volleys[index], pile, reroll, budget)?);
            damage.add_product(blows, &each, budget)?;
            if pile != Pile::Unsaved {
                mortal_damage.add_product(blows, &each, budget)?;
            }
        }
        for (blow, count) in &self.dealt {
            damage.add_product(count, &mean(blow.through(budget)?), budget)?;
        }
        for (&strike, count) in &self.strikes {
            damage.add_product(count, &mean(graph.dealer.strike(strike)?), budget)?;
        }
        for (redo, chance) in &self.redos {
            damage.add_product(chance, &mean(redo.becomes.through(budget)?), budget)?;
            replaced.add_product(chance, &mean(redo.was.through(budget)?), budget)?;
        }
        let [attacks, hits, wounds, unsaved] = self.funnel.map(|mean| mean.fraction(budget));
        Ok(Summary {
            lost: Ratio::distribution(self.ends, budget)?,
            funnel: [attacks?, hits?, wounds?, unsaved?],
            damage: damage.minus(replaced, budget)?.fraction(budget)?,
            mortal_damage: mortal_damage.fraction(budget)?,
            single_reroll_used: self.single_reroll_used.fraction(budget)?,
            tactics: self.tactics,
            offers: self.offers,
            picks: self.picks,
            order_gain: None,
        })
    }
}
