//! From the weapons of each unit to the salvos of a barrage.

use super::armament::Armament;
use super::barrage::Barrage;
use super::held::{Slot, Slots, TooManyHeld};
use super::piles::Pile;
use super::reserves::Once;
use super::salvo::{Course, Salvo};
use super::stages::{Holding, Volley};

impl Barrage {
    /// Adds the weapons of the unit that attacks next.
    pub fn add_salvo(&mut self, weapons: &[Armament]) {
        self.add_batches(batches(weapons));
    }

    /// Adds a unit that fires these `salvos` in turn, and holds its [`Pile::MortalAttacks`] until it has finished.
    pub fn add_holding_unit(&mut self, salvos: &[&[Armament]]) -> Result<(), TooManyHeld> {
        let may_matter = self.minds_holding(&salvos.concat());
        let mut slots = Slots::default();
        for weapons in salvos {
            let mut batches = batches(weapons);
            if may_matter {
                batches = batches.into_iter().flat_map(apart_for_own_rerolls).collect();
                batches.iter_mut().try_for_each(|batch| hold(batch, &mut slots))?;
            }
            self.add_batches(batches);
        }
        let releases: Vec<(Course, u32)> =
            (0..).zip(slots.0).map(|(place, slot)| self.add_release(place, slot)).collect();
        if !releases.is_empty() {
            self.salvos.push(Salvo::new(releases));
        }
        Ok(())
    }

    /// Whether the odds could depend on when damage is done. If not, nothing is held, which is far less work.
    fn minds_holding(&self, weapons: &[Armament]) -> bool {
        let any = |test: fn(&Volley) -> bool| weapons.iter().any(|weapon| weapon.any_volley(test));
        let has_choices = !self.reserves.is_empty() || any(|it| it.tactics_from(0) > 1 || it.has_own_rerolls());
        let may_waste = self.unit.minds_order() && any(|volley| volley.damage.bounds().1 > 1);
        has_choices || may_waste || self.unit.mixed().is_some()
    }

    fn add_batches(&mut self, batches: Vec<Armament>) {
        let courses = batches.into_iter().map(|batch| {
            let heft = batch.heft();
            (self.add_batch(batch), heft)
        });
        let salvo = Salvo::new(courses.collect());
        self.salvos.push(salvo);
    }

    /// Copies of a weapon are rolled together, and their mortal wounds follow all of their ordinary damage. Where that
    /// makes no difference, the single reroll is weighed copy by copy, which keeps large lines within reach. Copies
    /// with a cap or a reroll of their own always fire in turn.
    fn add_batch(&mut self, batch: Armament) -> Course {
        let has_mortal_wounds = batch.any_volley(Volley::has_mortal_wounds);
        let is_in_turn = batch.any_volley(|volley| volley.most_mortals.is_some() || volley.has_own_rerolls())
            || (self.has(Once::SingleReroll) && !has_mortal_wounds && self.unit.mixed().is_none());
        let (turns, copies) = if is_in_turn { (batch.copies, 1) } else { (1, batch.copies) };
        let (place, first_shot) = (self.batch_names.len(), self.shots.len());
        for versions in batch.volleys {
            let (first, mut places) = (self.volleys.len(), Vec::new());
            for version in versions {
                let version = Volley { copies, ..version };
                let most_blows = version.most_blows();
                let version = self.paced(version, most_blows);
                if self.volleys[first..].last() != Some(&version) {
                    self.volleys.push(version);
                }
                places.push(self.volleys.len() - 1);
            }
            self.shots.push((place, places));
        }
        self.batch_names.0.push(batch.names);
        let shots = std::iter::repeat_n(first_shot..self.shots.len(), turns as usize).flatten().collect();
        Course { batches: vec![place], shots }
    }

    /// Adds the batch that releases the `slot` at that place. Its heft is of no use, as there are few slots.
    fn add_release(&mut self, place: usize, Slot { release, mut names, most_attacks }: Slot) -> (Course, u32) {
        let course = Course { batches: vec![self.batch_names.len()], shots: vec![self.shots.len()] };
        let facings = self.shots[0].1.len();
        self.shots.push((self.batch_names.len(), vec![self.volleys.len(); facings]));
        self.volleys.push(self.paced(Volley { holding: Holding::Releases(place), ..release }, most_attacks));
        names.dedup();
        self.batch_names.0.push(vec![format!("the {} wounds of {}", self.names.unsavable, names.join(" + "))]);
        (course, 0)
    }
}

fn batches(weapons: &[Armament]) -> Vec<Armament> {
    let mut batches: Vec<Armament> = Vec::new();
    for weapon in weapons {
        if !batches.iter_mut().any(|batch| batch.absorb(weapon)) {
            batches.push(weapon.clone());
        }
    }
    batches
}

fn has_attacks_to_hold(volley: &Volley) -> bool {
    volley.can_yield(Pile::MortalAttacks) && volley.given.as_ref().is_none_or(|given| given.pile <= Pile::Hits)
}

/// Each copy keeps its own reroll of damage for the attacks that it holds, so each is a batch with a slot.
fn apart_for_own_rerolls(batch: Armament) -> Vec<Armament> {
    if batch.any_volley(|volley| volley.damage.has_own_reroll && has_attacks_to_hold(volley)) {
        return vec![Armament { copies: 1, ..batch.clone() }; batch.copies as usize];
    }
    vec![batch]
}

fn hold(batch: &mut Armament, slots: &mut Slots) -> Result<(), TooManyHeld> {
    for versions in batch.volleys.iter_mut().filter(|versions| versions.iter().any(has_attacks_to_hold)) {
        let most = versions.iter().map(Volley::most_blows).max().unwrap_or(0) * u64::from(batch.copies);
        let slot = slots.assign(&versions[0], batch.names.join(" + "), most)?;
        for version in versions {
            version.holding = Holding::Holds(slot);
        }
    }
    Ok(())
}
