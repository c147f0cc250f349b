//! What can follow each act of a deal.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::blow;
use super::outlook::{Blow, DamageRoll};
use super::point::{Pending, Point, Successors};
use super::ratio::Chances;
use crate::engine::volley::barrage::Barrage;
use crate::engine::volley::deal::{Act, Deal, Offers, Saves, Wound};
use crate::engine::volley::piles::Pile;
use crate::engine::volley::reroll::Reroll;
use crate::engine::volley::reserves::{Once, Spender};
use crate::exact::{Budget, Dist, Exhausted, cost};

/// The next act of a deal at which a die is rolled or a choice is made.
pub struct Due {
    pub wound: Wound,
    pub act: Act,
    pub offers: Offers,
}

/// The damage of a wound, with its reroll, and whether the attacker's die is in it.
pub type Strike = (Wound, Reroll, bool);

/// The odds of the dice of deals, each worked out once.
pub struct Dealer<'a> {
    barrage: &'a Barrage,
    budget: &'a Budget,
    saves: FxHashMap<(usize, Pile, u32), Rc<Chances<Saves>>>,
    /// By whether the save is rolled for the second time. Each outcome is the act that follows, if the save fails.
    failures: FxHashMap<(Wound, bool), Rc<Chances<Option<Act>>>>,
    rolls: FxHashMap<(Wound, Reroll), Rc<Chances<DamageRoll>>>,
    blows: FxHashMap<Blow, Rc<Chances<i64>>>,
    strikes: FxHashMap<Strike, Rc<Chances<i64>>>,
}

impl<'a> Dealer<'a> {
    pub fn new(barrage: &'a Barrage, budget: &'a Budget) -> Self {
        let (saves, failures, rolls, blows, strikes) = Default::default();
        Self { barrage, budget, saves, failures, rolls, blows, strikes }
    }

    /// `None` once the volley at `index` has dealt all of its wounds.
    pub fn due(&self, index: usize, deal: Deal, at: Point) -> Option<Due> {
        let (barrage, wound) = (self.barrage, self.barrage.wound(index, &deal, at.lost)?);
        let is_rolled = wound.pile != Pile::Mortal && barrage.volleys[index].damage.dice > 0;
        let may_reroll = is_rolled && Spender::of_damage(deal.has_own_reroll, at.unspent).is_some();
        let mut act = deal.act;
        loop {
            let offers = barrage.offers(wound, act, at.unspent, at.lost);
            act = match act {
                _ if !offers.is_empty() => return Some(Due { wound, act, offers }),
                Act::BeforeSorting if barrage.sorted_save(wound).is_some() => Act::Sort { with_die: false },
                Act::BeforeSorting => Act::BeforeSave,
                Act::BeforeSave if deal.saves != Saves::default() || barrage.lone_save(wound).is_some() => Act::Save,
                Act::BeforeSave | Act::WeighSave => Act::Unsaved,
                Act::Unsaved => Act::BeforeDamage,
                Act::BeforeDamage if may_reroll => Act::RollDamage,
                Act::BeforeDamage => Act::Strike { with_die: false },
                _ => return Some(Due { wound, act, offers }),
            };
        }
    }

    /// What follows `at`, where the volley at `index` is at `deal`.
    pub fn node(&mut self, index: usize, deal: Deal, mut at: Point) -> Result<Successors, Exhausted> {
        let Self { barrage, budget, .. } = *self;
        let volley = &barrage.volleys[index];
        let Some(Due { wound, act, offers }) = self.due(index, deal, at) else {
            if deal.has_own_reroll {
                at.held.keep_own_reroll(volley);
            }
            return Ok(Successors::only(at.next_turn(barrage, at.lost)));
        };
        let to = |deal| at.to(Pending::Deal(deal));
        let (done, is_precise) = (to(deal.after(wound.pile)), volley.is_precise_with(wound.pile));
        let struck = |&damage: &i64| Point { lost: barrage.unit.struck_by(at.lost, damage as u32, is_precise), ..done };
        let choice = |kept: Act, spent: Point| {
            let is_forced = offers.contains(&Once::FirstFailedSave);
            let uses = offers.iter().map(|&once| Point { unspent: at.unspent.without(once), ..spent });
            Successors::choice((!is_forced).then(|| to(deal.at(kept))).into_iter().chain(uses), budget)
        };
        match act {
            Act::BeforeSorting => choice(Act::Sort { with_die: false }, to(deal.at(Act::Sort { with_die: true }))),
            Act::Sort { with_die } => {
                let mut known = Saves::default();
                if with_die && let Some(face) = barrage.face_of(Once::DefenderDie) {
                    known[volley.band(wound.pile, face) as usize - 1] = 1;
                }
                let sorted = |rolled: &Saves| {
                    let saves = std::array::from_fn(|band| rolled[band] + known[band]);
                    to(Deal { saves, ..deal }.without_sure_saves(volley, wound.pile))
                };
                Successors::chance(&*self.saves(wound, deal.left.0[wound.pile] - u32::from(with_die))?, sorted, budget)
            }
            Act::BeforeSave => choice(Act::Save, done),
            Act::Save if let Some(lowest) = deal.saves.iter().position(|&dice| dice > 0) => {
                let mut rest = deal;
                rest.saves[lowest] -= 1;
                let fails = volley.defences[wound.profile].fails(wound.pile, lowest as u32 + 1);
                Ok(Successors::only(to(if fails { rest.at(Act::Unsaved) } else { rest.after(wound.pile) })))
            }
            Act::Save | Act::SaveAgain => {
                let failures = self.failures(wound, act == Act::SaveAgain)?;
                Successors::chance(&failures, |next| next.map_or(done, |act| to(deal.at(act))), budget)
            }
            Act::WeighSave => choice(Act::Unsaved, to(deal.at(Act::SaveAgain))),
            Act::Unsaved => choice(Act::BeforeDamage, done),
            Act::BeforeDamage => {
                let may_reroll = Spender::of_damage(deal.has_own_reroll, at.unspent).is_some();
                let kept = if may_reroll { Act::RollDamage } else { Act::Strike { with_die: false } };
                choice(kept, to(deal.at(Act::Strike { with_die: true })))
            }
            Act::RollDamage => {
                let rolls = self.rolls(wound, deal.reroll)?;
                budget.spend(rolls.outcomes.len(), 2 * cost::LOOKUP)?;
                let weighed = (0..rolls.outcomes.len()).map(|roll| to(deal.at(Act::Weigh(roll as u16))));
                Ok(Successors::Chance(rolls.chances.clone(), weighed.collect()))
            }
            Act::Weigh(roll) => {
                let mut options = vec![to(deal.at(Act::Land(roll, None)))];
                if let Some(spender) = Spender::of_damage(deal.has_own_reroll, at.unspent) {
                    for redo in 0..self.rolls(wound, deal.reroll)?.outcomes[usize::from(roll)].redos.len() {
                        let redone = Deal { has_own_reroll: false, ..deal.at(Act::Land(roll, Some(redo as u8))) };
                        options.push(Point { unspent: at.unspent.after(spender), ..to(redone) });
                    }
                }
                Successors::choice(options, budget)
            }
            Act::Land(roll, redo) => {
                let blow = self.rolls(wound, deal.reroll)?.outcomes[usize::from(roll)].blow_after(redo);
                Successors::chance(&*self.through(blow)?, struck, budget)
            }
            Act::Strike { with_die } => {
                let key = (wound, deal.reroll, with_die);
                if !self.strikes.contains_key(&key) {
                    self.strikes.insert(key, Chances::of(&self.strike(key)?, budget)?);
                }
                Successors::chance(&self.strikes[&key], struck, budget)
            }
        }
    }

    /// How `count` saves that are rolled together fall. There is room to count one more.
    fn saves(&mut self, Wound { volley, pile, .. }: Wound, count: u32) -> Result<Rc<Chances<Saves>>, Exhausted> {
        if let Some(known) = self.saves.get(&(volley, pile, count)) {
            return Ok(known.clone());
        }
        let (mut saves, fired) = (Dist::certain(Saves::default()), &self.barrage.volleys[volley]);
        if let Some(die) = fired.save_die(pile) {
            let die = die.last_face(self.budget)?.map(|&face| fired.band(pile, face)).simplified();
            u8::try_from(count + 1).map_err(|_| Exhausted::Work)?;
            for _ in 0..count {
                saves = saves.combine(&die, self.budget, |&(mut saves), &band| {
                    saves[band as usize - 1] += 1;
                    saves
                })?;
            }
        }
        let saves = Chances::of(&saves, self.budget)?;
        Ok(self.saves.entry((volley, pile, count)).or_insert(saves).clone())
    }

    /// What follows a save that is rolled alone: nothing if it passes.
    fn failures(&mut self, wound: Wound, is_again: bool) -> Result<Rc<Chances<Option<Act>>>, Exhausted> {
        if let Some(known) = self.failures.get(&(wound, is_again)) {
            return Ok(known.clone());
        }
        let next = match self.barrage.lone_save(wound) {
            None => Dist::certain(Some(Act::Unsaved)),
            Some(save) => {
                let reroll = if is_again { Reroll::Never } else { save.reroll };
                let faces = reroll.odds(Dist::uniform(1..=save.sides()), |&face| face, self.budget)?;
                faces.map(|&(face, was_rerolled)| {
                    let next = if was_rerolled || is_again { Act::Unsaved } else { Act::WeighSave };
                    (!save.yields(face).is_empty()).then_some(next)
                })
            }
        };
        let next = Chances::of(&next.simplified(), self.budget)?;
        Ok(self.failures.entry((wound, is_again)).or_insert(next).clone())
    }

    /// Every way for its damage dice to fall, in ascending order.
    pub fn rolls(&mut self, wound: Wound, reroll: Reroll) -> Result<Rc<Chances<DamageRoll>>, Exhausted> {
        if let Some(known) = self.rolls.get(&(wound, reroll)) {
            return Ok(known.clone());
        }
        let volley = &self.barrage.volleys[wound.volley];
        let rolls = DamageRoll::every(
            volley.damage_to(wound.profile),
            volley.ignored_by(wound.profile, wound.pile),
            reroll,
            self.budget,
        )?;
        self.budget.hold(rolls.len(), 10 * size_of::<Blow>() as u64)?;
        let rolls = Chances::of(&rolls, self.budget)?;
        Ok(self.rolls.entry((wound, reroll)).or_insert(rolls).clone())
    }

    /// What `blow` gets through the ward.
    fn through(&mut self, blow: Blow) -> Result<Rc<Chances<i64>>, Exhausted> {
        self.budget.spend(2, cost::LOOKUP)?;
        if let Some(known) = self.blows.get(&blow) {
            return Ok(known.clone());
        }
        let through = Chances::of(&blow.through(self.budget)?, self.budget)?;
        Ok(self.blows.entry(blow).or_insert(through).clone())
    }

    /// What a strike gets through the ward.
    pub fn strike(&self, (wound, reroll, with_die): Strike) -> Result<Dist, Exhausted> {
        let volley = &self.barrage.volleys[wound.volley];
        let dealt = match self.barrage.damage_die(volley) {
            Some(face) if with_die => blow::dealt_with(volley.damage_to(wound.profile), face, self.budget)?,
            _ => blow::dealt(volley.damage_to(wound.profile), wound.pile, reroll, self.budget)?,
        };
        blow::through(dealt, volley.ignored_by(wound.profile, wound.pile), self.budget)
    }
}
