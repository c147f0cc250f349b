//! Adds up what happens along the way as probability flows through a line.

use std::collections::{BTreeMap, BTreeSet};

use super::blow;
use super::dealing::Act;
use super::graph::{Beat, Graph, Pending, Point};
use super::outlook::{Blow, DamageRoll, Redo};
use super::ratio::Ratio;
use crate::engine::volley::piles::Pile;
use crate::engine::volley::reroll::Reroll;
use crate::engine::volley::salvo::{Courses, Turn};
use crate::engine::volley::stages::Tactic;
use crate::exact::{Dist, Exhausted, Fraction, cost};
use crate::report::Side;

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
    /// How often the single reroll could be spent on each kind of die, and how often it is.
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

/// A die that the single reroll could be spent on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Offer {
    pub volley: usize,
    /// The pile that it was rolled for; `Unsaved` for damage.
    pub pile: Pile,
    pub face: u32,
    /// Whether it is offered to the weapon's own reroll instead.
    pub is_own: bool,
}

#[derive(Default)]
pub struct Ledger {
    pub picks: Vec<Pick>,
    ends: Vec<(u32, Ratio)>,
    /// The mean damage to a mixed unit.
    landed: Ratio,
    /// The mean number of each blow that is dealt to one singly.
    dealt: BTreeMap<Blow, Ratio>,
    funnel: [Ratio; 4],
    /// The mean number of blows, by volley, pile and damage reroll.
    blows: BTreeMap<(usize, Pile, Reroll), Ratio>,
    fired: BTreeMap<(usize, Tactic), Ratio>,
    redos: BTreeMap<Redo, Ratio>,
    single_reroll_used: Ratio,
    tactics: BTreeMap<(usize, Tactic), (Frequency, BTreeSet<u32>)>,
    offers: BTreeMap<Offer, [Frequency; 2]>,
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
        if let Some(landing) = graph.landings.get(&(index, at.step, at.lost)) {
            self.funnel[3].add_product(reached, &landing.unsaved, budget)?;
            self.landed.add_product(reached, &landing.damage, budget)?;
        }
        let is_alive = !barrage.unit.is_destroyed(at.lost);
        let mut offer = |pile: Pile, faces: Vec<u32>, is_own: bool| {
            budget.spend(faces.len(), cost::LOOKUP)?;
            let chosen = taken.checked_sub(1).map(|place| faces[place]);
            for face in faces.into_iter().filter(|_| is_alive).collect::<BTreeSet<_>>() {
                let [offered, spent] = self.offers.entry(Offer { volley: index, pile, face, is_own }).or_default();
                *offered += reached.approximately();
                *spent += if chosen == Some(face) { reached.approximately() } else { 0.0 };
            }
            chosen.filter(|_| !is_own).map_or(Ok(()), |_| self.single_reroll_used.add(reached.clone(), budget))
        };
        match at.step {
            Pending::Plan if is_alive => {
                let (chance, losses) = self.tactics.entry((index, taken)).or_default();
                *chance += reached.approximately();
                losses.insert(at.lost);
            }
            Pending::Fire(tactic) => self.fired.entry((index, tactic)).or_default().add(reached.clone(), budget)?,
            Pending::Stage { place, .. } if place == volley.stages.len() && !volley.defences.is_empty() => {}
            Pending::Stage { place, phase: Beat::Roll, tactic, piles } => {
                let pile = volley.stages.get(place).map_or(Pile::Unsaved, |stage| stage.pile);
                if let Some(step) = Pile::FUNNEL.iter().position(|&counted| counted == pile) {
                    self.funnel[step].add_product(reached, &piles.reaching(pile).into(), budget)?;
                }
                if let Some(throws) = DamageRoll::given(volley, false).filter(|_| pile == Pile::Unsaved) {
                    return throws
                        .iter()
                        .try_for_each(|throw| self.dealt.entry(throw.blow).or_default().add(reached.clone(), budget));
                }
                for harmful in Pile::HARMFUL.into_iter().filter(|&harmful| pile == Pile::Unsaved && piles[harmful] > 0)
                {
                    let blows = self.blows.entry((index, harmful, volley.damage_reroll(tactic))).or_default();
                    blows.add_product(reached, &piles[harmful].into(), budget)?;
                }
            }
            Pending::Stage { .. } if graph.chooser(at) == Side::Defender => {}
            Pending::Stage { place, phase: Beat::Review(offered), .. } => {
                offer(volley.stages[place].pile, offered.iter().collect(), false)?
            }
            Pending::Stage { place, phase: Beat::OwnReview(offered), .. } => {
                offer(volley.stages[place].pile, offered.once.iter().collect(), true)?
            }
            Pending::Deal(deal) => {
                let Some(wound) = graph.dealer.wound(index, &deal, at.lost) else { return Ok(()) };
                let rolls = graph.dealer.rolls(wound, deal.reroll)?;
                match deal.act {
                    Act::RollDamage if wound.pile != Pile::Mortal => self.funnel[3].add(reached.clone(), budget)?,
                    Act::Weigh(roll) if deal.has_own_reroll || at.rerolls.single => {
                        let faces = rolls.outcomes[usize::from(roll)].redos.iter().map(|redo| redo.face);
                        offer(Pile::Unsaved, faces.collect(), deal.has_own_reroll)?;
                    }
                    Act::Land(roll, redo) => {
                        let blow = rolls.outcomes[usize::from(roll)].blow_after(redo);
                        self.dealt.entry(blow).or_default().add(reached.clone(), budget)?;
                    }
                    _ => {}
                }
            }
            Pending::Weigh { outlook, .. } => {
                let redone = &graph.outlooks.outlook(outlook).redone;
                offer(Pile::Unsaved, redone.iter().map(|(redo, _)| redo.face).collect(), volley.damage.has_own_reroll)?;
                if let Some(place) = taken.checked_sub(1) {
                    self.redos.entry(redone[place].0).or_default().add(reached.clone(), budget)?;
                }
            }
            _ => {}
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
