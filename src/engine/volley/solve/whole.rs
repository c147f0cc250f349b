//! A whole volley in one step, for when nothing is decided in the middle of it.
//!
//! Attacks are independent until damage is allocated, so the numbers of unsaved attacks and mortal
//! wounds are a power of one attack's. Horner's rule then allocates every such number at once.

use num_bigint::BigUint;
use num_traits::One;

use super::batch::Batches;
use super::blow;
use super::ratio::Ratio;
use crate::engine::volley::piles::{Pile, Piles};
use crate::engine::volley::reroll::{FaceSet, Reroll};
use crate::engine::volley::stages::{Tactic, Volley};
use crate::engine::volley::uniform::Uniform;
use crate::exact::{Budget, Dist, Exhausted, Rows, cost, limbs};

/// Setting up the small distributions of one stage.
const STAGE_WORK: u64 = 3_000;

/// A volley played with one tactic, up to its damage rolls.
pub struct WholeVolley<'a> {
    volley: &'a Volley,
    /// How many attacks one copy makes. Mortal wounds with no weapon count as one.
    attacks: Dist,
    /// What each attack ends as.
    each: Dist<Piles>,
    /// The mean number that reach each of [`Pile::FUNNEL`].
    pub funnel: [Ratio; 4],
    /// The mean size of each of [`Pile::HARMFUL`]. Unless the volley is self-contained, these and the last of the
    /// funnel are for its landing to count, and are zero here.
    pub blows: [Ratio; 3],
    /// The sizes of the harmful piles as the digits of one number, once they have been needed.
    packed: Option<Dist>,
}

impl<'a> WholeVolley<'a> {
    pub fn of(volley: &'a Volley, tactic: Tactic, budget: &Budget) -> Result<Self, Exhausted> {
        budget.spend(volley.stages.len(), STAGE_WORK)?;
        let (mut attacks, mut each) = match volley.makes_attacks() {
            true => (Dist::certain(volley.start[Pile::Attacks].into()), Dist::certain(Pile::Attacks.of(1))),
            false => (Dist::certain(1), Dist::certain(volley.start)),
        };
        let mut funnel: [Ratio; 4] = Default::default();
        for (place, stage) in volley.stages.iter().enumerate() {
            let (way, pile) = (volley.way(place, tactic), stage.pile);
            if pile < Pile::Attacks {
                let die = Dist::uniform(way.faces.iter().map(|face| i64::from(face[Pile::Attacks])));
                let first = die.repeated(volley.start[pile], budget)?;
                let last = way.reroll.odds(first, |&attacks| way.total_for(attacks as u32), budget)?;
                attacks = attacks.plus(&last.map(|&(attacks, _)| attacks), budget)?;
                continue;
            }
            if let Some(step) = Pile::FUNNEL.iter().position(|&counted| counted == pile) {
                funnel[step] = Ratio::mean(&each, |piles| piles.reaching(pile));
            }
            let mut batches = Batches::new(way, 0, |_| FaceSet::default(), budget)?;
            let rolled = |piles: &Piles| Ok(batches.of(piles[pile], budget)?.map(|fall| piles.with(pile, 0) + fall.0));
            each = each.and_then(budget, rolled)?.simplified();
        }
        let each = each.map(|&piles| volley.capped(piles));
        funnel[3] = Ratio::mean(&each, |piles| piles.reaching(Pile::Unsaved));
        let mut blows = Pile::HARMFUL.map(|pile| Ratio::mean(&each, |piles| piles[pile]));
        if !volley.is_self_contained() {
            (funnel[3], blows) = Default::default();
        }
        let mean_attacks = Ratio::mean(&attacks, |&attacks| attacks as u32 * volley.copies);
        for mean in funnel.iter_mut().chain(&mut blows) {
            *mean = mean.times(&mean_attacks, budget)?;
        }
        budget
            .hold(each.len() + attacks.len(), cost::bytes(each.bits() + attacks.bits()) + size_of::<Piles>() as u64)?;
        Ok(Self { volley, attacks, each, funnel, blows, packed: None })
    }

    /// The sum over all the attacks, given what `one` adds to it.
    fn summed(&self, one: Dist, budget: &Budget) -> Result<Dist, Exhausted> {
        let (one, copies) = (one.simplified(), self.volley.copies);
        if self.attacks.len() == 1 {
            return one.repeated(*self.attacks.lowest() as u32 * copies, budget);
        }
        one.repeated_by(&self.attacks, budget)?.repeated(copies, budget)
    }

    /// The sizes of the piles that are left after the stages.
    pub fn sizes(&self, budget: &Budget) -> Result<Dist<Piles>, Exhausted> {
        let attacks = self.attacks.highest() * i64::from(self.volley.copies);
        let (mut digits, mut stride) = (Vec::new(), 1i64);
        for pile in Pile::LANDING {
            let base = 1 + attacks * i64::from(self.each.outcomes().map(|piles| piles[pile]).max().unwrap_or(0));
            digits.push((pile, stride, base));
            stride = stride.checked_mul(base).ok_or(Exhausted::Memory)?;
        }
        let pack = |piles: &Piles| digits.iter().map(|&(pile, stride, _)| stride * i64::from(piles[pile])).sum();
        let packed = self.summed(self.each.mapped(pack), budget)?;
        budget.spend(packed.len(), 2 * cost::LOOKUP)?;
        Ok(packed.map(|packed| {
            let unpack = |piles: Piles, &(pile, stride, base): &(Pile, i64, i64)| {
                piles.with(pile, (packed / stride % base) as u32)
            };
            digits.iter().fold(Piles::default(), unpack)
        }))
    }

    /// The further wounds that `unit` loses when it has already lost `origin`.
    pub fn losses(
        &mut self,
        unit: Uniform,
        origin: u32,
        reroll: Reroll,
        budget: &Budget,
    ) -> Result<Dist<u32>, Exhausted> {
        let attacks = self.attacks.highest() * i64::from(self.volley.copies);
        let (mut digits, mut stride) = (Vec::new(), 1);
        for pile in Pile::HARMFUL {
            let most = attacks * i64::from(self.each.outcomes().map(|piles| piles[pile]).max().unwrap_or(0));
            if most > 0 {
                let blow = blow::of(self.volley, pile, reroll, budget)?;
                let blow = blow.map(|&damage| unit.struck(0, damage as u32).into()).simplified();
                digits.push(Digit { pile, blow, stride, most });
                stride *= most + 1;
            }
        }
        let may_waste = unit.most_per_blow().is_some() && digits.iter().any(|digit| *digit.blow.highest() > 1);
        // With nothing wasted only the total matters. One pile is still quicker to allocate up to a capacity.
        if !may_waste && (unit.capacity().is_none() || digits.len() > 1) {
            let damage = |piles: &Piles| {
                Dist::sum_of(digits.iter().map(|digit| (digit.blow.clone(), piles[digit.pile])).collect(), budget)
            };
            let total = self.summed(self.each.and_then(budget, damage)?, budget)?;
            return Ok(total.map(|&total| unit.capped(total as u32)));
        }

        let packed = match self.packed.take() {
            Some(packed) => packed,
            None => {
                let pack = |piles: &Piles| digits.iter().map(|digit| digit.stride * i64::from(piles[digit.pile])).sum();
                self.summed(self.each.clone().map(pack), budget)?.held(budget)?
            }
        };
        let packed = self.packed.insert(packed);
        let growth = |digit: &Digit| digit.most as u64 * (digit.blow.denominator() - 1u8).bits();
        let allocator =
            Allocator { unit, origin, bits: packed.bits() + digits.iter().map(growth).sum::<u64>(), budget };
        let counts: Vec<(&i64, &BigUint)> = packed.iter().collect();
        let weights = allocator.allocate(&digits, &counts, &BigUint::one())?;
        Ok(Dist::weighted((0..).zip(weights.iter().map(limbs::to_big))))
    }
}

/// One harmful pile's place in a packed number.
struct Digit {
    pile: Pile,
    blow: Dist,
    stride: i64,
    most: i64,
}

/// Works on weights that are indexed by the wounds lost beyond `origin`.
struct Allocator<'a> {
    unit: Uniform,
    origin: u32,
    /// A bound on the length of every weight.
    bits: u64,
    budget: &'a Budget,
}

impl Allocator<'_> {
    fn zeros(&self, rows: usize) -> Rows {
        Rows::zeros(rows, self.bits.div_ceil(64) as usize)
    }

    /// The losses from `counts`, which ascend and differ only in `digits`, times `factor`. Each is
    /// scaled as if every pile were at its largest, so that all share a denominator.
    fn allocate(&self, digits: &[Digit], counts: &[(&i64, &BigUint)], factor: &BigUint) -> Result<Rows, Exhausted> {
        let Some((digit, earlier)) = digits.split_last() else {
            self.budget.spend(1, cost::multiply(counts[0].1.bits(), factor.bits()))?;
            let mut only = self.zeros(1);
            limbs::set(only.row_mut(0), &(counts[0].1 * factor));
            return Ok(only);
        };
        let size = |count: &(&i64, &BigUint)| count.0 / digit.stride % (digit.most + 1);
        let (largest, denominator) = (size(&counts[counts.len() - 1]), digit.blow.denominator());
        self.budget.spend(1, cost::multiply(self.bits, self.bits))?;
        let mut factor = factor * denominator.pow((digit.most - largest) as u32);
        let mut groups = counts.chunk_by(|a, b| size(a) == size(b)).rev().peekable();
        let mut total = self.zeros(0);
        for blows in (0..=largest).rev() {
            if blows < largest {
                total = self.struck(&total, &digit.blow)?;
                factor *= denominator;
            }
            if let Some(group) = groups.next_if(|group| size(&group[0]) == blows) {
                let part = self.allocate(earlier, group, &factor)?;
                total.extend_to(part.len());
                limbs::add_multiple(total.all_mut(), part.all(), 1);
            }
        }
        Ok(total)
    }

    fn struck(&self, before: &Rows, blow: &Dist) -> Result<Rows, Exhausted> {
        let after = |lost: usize, damage: i64| {
            (self.unit.struck(self.origin + lost as u32, damage as u32) - self.origin) as usize
        };
        let length = after(before.len() - 1, *blow.highest()) + 1;
        self.budget.spend((before.len() + 1) * blow.len() + length, cost::multiply(self.bits, blow.bits()) / 2)?;
        self.budget.scratch(|| self.budget.hold(length, 4 * cost::bytes(self.bits)))?;
        let mut weights = self.zeros(length);
        for (lost, weight) in before.iter().map(limbs::trimmed).enumerate().filter(|(_, weight)| !weight.is_empty()) {
            for (&damage, chance) in blow.iter() {
                for (place, limb) in chance.iter_u64_digits().enumerate() {
                    limbs::add_multiple(&mut weights.row_mut(after(lost, damage))[place..], weight, limb);
                }
            }
        }
        Ok(weights)
    }
}
