//! Saves and damage with nothing to decide, where each die meets whichever model is then first in line.
//!
//! Taken one wound at a time, a pile of `n` is one step made `n` times. Where saves are sorted, faces fall into bands
//! that no profile tells apart. With saves of 3+ and 5+, the 1s and 2s fail against both, the 3s and 4s against one, and
//! the rest do nothing. Then `n` wounds are `k` steps of the first band and `m` of the second, in a multinomial share of
//! the rolls, and the bands are worked in one after another.

use std::collections::BTreeMap;
use std::ops::Bound;
use std::rc::Rc;

use super::blow;
use super::ratio::{Chances, Ratio};
use crate::engine::volley::piles::{Pile, Piles};
use crate::engine::volley::reroll::Reroll;
use crate::engine::volley::stages::Volley;
use crate::engine::volley::unit::Unit;
use crate::exact::{Budget, Dist, Exhausted, cost};

/// What a volley's wounds come to, from one state of the unit.
pub struct Landing {
    /// How many attacks are held, and the state that the others leave the unit in.
    pub ends: Chances<(u32, u32)>,
    /// The mean number of attacks that are not saved, and their mean damage through the ward.
    pub unsaved: Ratio,
    pub damage: Ratio,
}

/// What one die does to one profile.
struct Effect {
    damage: Rc<Chances<i64>>,
    unsaved: Ratio,
    mean_damage: Ratio,
}

/// Faces that have the same effects.
struct Band {
    chance: Ratio,
    /// By profile.
    effects: Vec<Effect>,
}

/// The wounds of a volley, ready to land on any state of the unit.
pub struct Incoming<'a> {
    unit: &'a Unit,
    volley: &'a Volley,
    budget: &'a Budget,
    /// The piles that can hold anything, in the order of their allocation, each with its bands.
    piles: Vec<(Pile, Vec<Band>)>,
    /// The sizes of the piles without the dice that do nothing.
    sizes: Vec<(Piles, Ratio)>,
}

impl<'a> Incoming<'a> {
    /// `reroll` is that of damage.
    pub fn new(
        unit: &'a Unit,
        volley: &'a Volley,
        sizes: &Chances<Piles>,
        reroll: Reroll,
        budget: &'a Budget,
    ) -> Result<Self, Exhausted> {
        budget.hold(1, sizes.chances.iter().map(|chance| chance.bytes() + size_of::<Piles>() as u64).sum())?;
        let sizes = sizes.outcomes.iter().copied().zip(sizes.chances.iter().cloned()).collect();
        let mut incoming = Self { unit, volley, budget, piles: Vec::new(), sizes };
        for pile in Pile::LANDING {
            if !volley.holds(pile) && incoming.sizes.iter().any(|(sizes, _)| sizes[pile] > 0) {
                let bands = incoming.bands(pile, reroll)?;
                incoming.piles.push((pile, bands));
            }
        }
        Ok(incoming)
    }

    fn bands(&mut self, pile: Pile, reroll: Reroll) -> Result<Vec<Band>, Exhausted> {
        let (volley, budget) = (self.volley, self.budget);
        let effect = |profile: usize, fails: Dist<bool>| {
            let blow = blow::through(
                blow::dealt(volley.damage_to(profile), pile, reroll, budget)?,
                volley.ignored_by(profile, pile),
                budget,
            )?;
            let damage = fails.combine(&blow, budget, |&fails, &damage| if fails { damage } else { 0 })?.simplified();
            Ok(Effect {
                unsaved: Ratio::mean(&fails, |&fails| (fails && pile != Pile::Mortal).into()),
                mean_damage: Ratio::mean(&damage, |&damage| damage as u32),
                damage: Chances::of(&damage, budget)?,
            })
        };
        if volley.defences.is_empty() {
            return Ok(vec![Band { chance: 1.into(), effects: vec![effect(0, Dist::certain(true))?] }]);
        }
        let Some(die) = volley.save_die(pile).filter(|_| self.unit.sorts_saves()) else {
            let each = volley
                .defences
                .iter()
                .enumerate()
                .map(|(profile, defence)| effect(profile, defence.failure(pile, budget)?));
            return Ok(vec![Band { chance: 1.into(), effects: each.collect::<Result<_, _>>()? }]);
        };

        let failures = |face: u32| Vec::from_iter(volley.defences.iter().map(|defence| defence.fails(pile, face)));
        let by_failures = die.last_face(budget)?.map(|&face| failures(face)).simplified();
        let mut bands = Vec::new();
        // Lower faces fail against more profiles, so they are the greater outcomes.
        for failures in by_failures.outcomes().rev() {
            let chance = Ratio::mean(&by_failures, |other| (other == failures).into());
            if failures.contains(&true) {
                let effects =
                    failures.iter().enumerate().map(|(profile, &fails)| effect(profile, Dist::certain(fails)));
                bands.push(Band { chance, effects: effects.collect::<Result<_, _>>()? });
            } else {
                self.discard(pile, &chance)?;
            }
        }
        Ok(bands)
    }

    /// Takes out of `pile` the dice that every profile saves, which each is with that `chance`.
    fn discard(&mut self, pile: Pile, chance: &Ratio) -> Result<(), Exhausted> {
        let most = self.sizes.iter().map(|(sizes, _)| sizes[pile]).max().unwrap_or(0);
        let mut shares = Shares::new(chance, most, self.budget)?;
        let mut fewer = BTreeMap::<Piles, Ratio>::new();
        for kept in 0..=most {
            self.budget.spend(self.sizes.len(), cost::LOOKUP)?;
            for (sizes, weight) in self.sizes.iter().filter(|(sizes, _)| sizes[pile] >= kept) {
                let share = &shares.row[(sizes[pile] - kept) as usize];
                fewer.entry(sizes.with(pile, kept)).or_default().add_product(weight, share, self.budget)?;
            }
            shares.advance(self.budget)?;
        }
        self.budget.hold(1, fewer.values().map(|weight| weight.bytes() + size_of::<Piles>() as u64).sum())?;
        self.sizes = fewer.into_iter().collect();
        Ok(())
    }

    pub fn land(&self, lost: u32) -> Result<Landing, Exhausted> {
        let start = Weights { lost: BTreeMap::from([(lost, 1.into())]), ..Weights::default() };
        let (mut outcomes, mut chances, mut unsaved, mut damage) =
            (Vec::new(), Vec::new(), Ratio::default(), Ratio::default());
        for (held, end) in self.budget.scratch(|| self.after_all(start))? {
            self.budget.hold(1, end.bytes())?;
            outcomes.extend(end.lost.keys().map(|&lost| (held[Pile::MortalAttacks], lost)));
            chances.extend(end.lost.into_values());
            unsaved.add(end.unsaved, self.budget)?;
            damage.add(end.damage, self.budget)?;
        }
        Ok(Landing { ends: Chances { outcomes, chances: chances.into() }, unsaved, damage })
    }

    /// Deals the first pile once for each of its sizes. Rolls that then have the same dice left are dealt together. In
    /// the end, only what is held is left.
    fn after_all(&self, start: Weights) -> Result<BTreeMap<Piles, Weights>, Exhausted> {
        let Some(((first, bands), later)) = self.piles.split_first() else {
            let share = |chance: &Ratio| Weights {
                lost: start.lost.keys().map(|&lost| (lost, chance.clone())).collect(),
                ..Weights::default()
            };
            return Ok(self.sizes.iter().map(|(held, chance)| (*held, share(chance))).collect());
        };
        let most = self.sizes.iter().map(|(sizes, _)| sizes[*first]).max().unwrap_or(0);
        let by_size = self.after_each_size(*first, bands, &start, most)?;
        let mut by_left = BTreeMap::<Piles, Weights>::new();
        for (sizes, chance) in &self.sizes {
            by_left.entry(sizes.with(*first, 0)).or_default().add(
                &by_size[sizes[*first] as usize],
                chance,
                self.budget,
            )?;
        }
        for &(pile, ref bands) in later {
            // Dealing a die leads to a lesser key, so the entries are taken from the greatest down.
            let mut end = Bound::Unbounded;
            while let Some((&left, _)) = by_left.range((Bound::Unbounded, end)).rfind(|(left, _)| left[pile] > 0) {
                let before = by_left.remove(&left).unwrap_or_default();
                end = Bound::Excluded(left);
                if let [band] = &bands[..] {
                    let after = self.struck(&before, band, self.volley.is_precise_with(pile))?;
                    by_left.entry(left - pile.of(1)).or_default().add(&after, &band.chance, self.budget)?;
                } else {
                    let by_size = self.budget.scratch(|| self.after_each_size(pile, bands, &before, left[pile]))?;
                    let total = by_left.entry(left.with(pile, 0)).or_default();
                    total.add(&by_size[left[pile] as usize], &1.into(), self.budget)?;
                }
            }
        }
        Ok(by_left)
    }

    /// What each number of dice in `pile`, up to `most`, makes of `before`.
    fn after_each_size(
        &self,
        pile: Pile,
        bands: &[Band],
        before: &Weights,
        most: u32,
    ) -> Result<Vec<Weights>, Exhausted> {
        let mut by_size = vec![before.clone()];
        for band in bands {
            let mut shares = Shares::new(&band.chance, most, self.budget)?;
            let mut with_band = vec![Weights::default(); most as usize + 1];
            for (earlier, mut weights) in by_size.into_iter().enumerate() {
                for (more, total) in with_band[earlier..].iter_mut().enumerate() {
                    if more > 0 {
                        weights = self.struck(&weights, band, self.volley.is_precise_with(pile))?;
                    }
                    total.add(&weights, &shares.row[more], self.budget)?;
                }
                shares.advance(self.budget)?;
            }
            by_size = with_band;
        }
        Ok(by_size)
    }

    /// `before`, after one die of `band`.
    fn struck(&self, before: &Weights, band: &Band, is_precise: bool) -> Result<Weights, Exhausted> {
        let budget = self.budget;
        let mut after =
            Weights { lost: BTreeMap::new(), unsaved: before.unsaved.clone(), damage: before.damage.clone() };
        for (&lost, weight) in &before.lost {
            let effect = &band.effects[self.unit.exposed(lost, is_precise)];
            budget.spend(1 + effect.damage.outcomes.len(), cost::LOOKUP)?;
            for (&damage, chance) in effect.damage.outcomes.iter().zip(effect.damage.chances.iter()) {
                let reached = self.unit.struck_by(lost, damage as u32, is_precise);
                after.lost.entry(reached).or_default().add_product(weight, chance, budget)?;
            }
            after.unsaved.add_product(weight, &effect.unsaved, budget)?;
            after.damage.add_product(weight, &effect.mean_damage, budget)?;
        }
        Ok(after)
    }
}

/// Some share of all rolls: the weight of each state of the unit, and the weighted sums for a [`Landing`]'s means.
#[derive(Clone, Default)]
struct Weights {
    lost: BTreeMap<u32, Ratio>,
    unsaved: Ratio,
    damage: Ratio,
}

impl Weights {
    fn add(&mut self, other: &Self, share: &Ratio, budget: &Budget) -> Result<(), Exhausted> {
        budget.spend(1 + other.lost.len(), cost::LOOKUP)?;
        let held = self.bytes();
        for (&lost, weight) in &other.lost {
            self.lost.entry(lost).or_default().add_product(weight, share, budget)?;
        }
        self.unsaved.add_product(&other.unsaved, share, budget)?;
        self.damage.add_product(&other.damage, share, budget)?;
        budget.hold(1, self.bytes().saturating_sub(held))
    }

    fn bytes(&self) -> u64 {
        (self.lost.len() as u64 + 2) * 2 * self.damage.bytes()
    }
}

/// `row[k]` is `C(n + k, k) · chance^k`: the weight with which `k` dice of a band lie among `n` others. `n` starts at 0.
struct Shares<'a> {
    chance: &'a Ratio,
    row: Vec<Ratio>,
}

impl<'a> Shares<'a> {
    fn new(chance: &'a Ratio, most: u32, budget: &Budget) -> Result<Self, Exhausted> {
        let mut row = vec![Ratio::from(1)];
        for fewer in 0..most as usize {
            row.push(row[fewer].times(chance, budget)?);
        }
        Ok(Self { chance, row })
    }

    /// One more other die, which leaves room for one fewer of the band.
    fn advance(&mut self, budget: &Budget) -> Result<(), Exhausted> {
        self.row.pop();
        for more in 1..self.row.len() {
            let with_last = self.row[more - 1].times(self.chance, budget)?;
            self.row[more].add(with_last, budget)?;
        }
        Ok(())
    }
}
