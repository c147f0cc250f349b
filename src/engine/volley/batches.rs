//! From the weapons of each unit to the salvos of a barrage.

use super::armament::Armament;
use super::barrage::Barrage;
use super::held::{Slot, Slots};
use super::pace::Load;
use super::piles::Pile;
use super::reserves::Once;
use super::salvo::{Course, MOST_BATCHES, Salvo};
use super::stages::{Holding, Volley};

/// From one state of the unit to another, for each count of what is held and each set of batches left.
const MOST_HOLDING_STEPS: f64 = 3e6;
/// How many times the work a step is, when something may be spent in the middle of a volley.
const STAGED_STEPS: f64 = 8.0;

impl Barrage {
    /// Adds the weapons of the unit that attacks next.
    pub fn add_salvo(&mut self, weapons: &[Armament]) {
        self.add_unit(&[weapons]);
    }

    /// Adds a unit that fires these `salvos` in turn.
    pub fn add_unit(&mut self, salvos: &[&[Armament]]) {
        self.add_salvos(salvos.iter().map(|weapons| batches(weapons)).collect());
    }

    /// The same for a unit that holds its [`Pile::MortalAttacks`] until it has finished.
    pub fn add_holding_unit(&mut self, salvos: &[&[Armament]]) {
        let plain: Vec<Vec<Armament>> = salvos.iter().map(|weapons| batches(weapons)).collect();
        let (mut salvos, mut slots) = (plain.clone(), Slots::default());
        if self.minds_holding(&plain.concat()) {
            for batches in &mut salvos {
                *batches = batches.drain(..).flat_map(apart_for_own_rerolls).collect();
                batches.iter_mut().for_each(|batch| hold(batch, &mut slots));
            }
        }
        if !slots.0.is_empty() && !self.can_hold(&salvos.concat(), &slots) {
            (salvos, slots, self.holds_too_many) = (plain, Slots::default(), true);
        }
        self.add_salvos(salvos);
        let releases: Vec<(Course, u32)> =
            (0..).zip(slots.0).map(|(place, slot)| self.add_release(place, slot)).collect();
        if !releases.is_empty() {
            self.salvos.push(Salvo::new(releases, true));
        }
    }

    /// Whether there are few enough ways for a unit of these `batches` to stand, with all that its `slots` may hold.
    fn can_hold(&self, batches: &[Armament], slots: &Slots) -> bool {
        let most_damage = |batch: &Armament| {
            let volley = &batch.volleys[0][0];
            (volley.most_blows() * u64::from(batch.copies) * u64::from(volley.damage.bounds().1)) as f64
        };
        let all_damage: f64 = batches.iter().map(most_damage).sum();
        let losses = self.unit.wounds_left(self.unit.start()).map_or(all_damage, |left| all_damage.min(left.into()));
        let counts: f64 = slots.0.iter().map(|slot| slot.most_attacks as f64 + 1.0).product();
        let orders = f64::from(1 << batches.len().saturating_sub(slots.0.len()).min(MOST_BATCHES));
        let is_staged = !self.reserves.is_empty() || batches.iter().any(|it| it.any_volley(Volley::has_own_rerolls));
        let steps = counts * orders * losses * losses * if is_staged { STAGED_STEPS } else { 1.0 };
        slots.fit() && steps <= MOST_HOLDING_STEPS
    }

    /// Whether the odds could depend on when damage is done. If not, nothing is held, which is far less work.
    fn minds_holding(&self, weapons: &[Armament]) -> bool {
        let any = |test: fn(&Volley) -> bool| weapons.iter().any(|weapon| weapon.any_volley(test));
        let has_choices = !self.reserves.is_empty() || any(|it| it.tactics_from(0) > 1 || it.has_own_rerolls());
        let may_waste = self.unit.minds_order() && any(|volley| volley.damage.bounds().1 > 1);
        has_choices || may_waste || self.unit.mixed().is_some()
    }

    fn add_salvos(&mut self, salvos: Vec<Vec<Armament>>) {
        for (place, batches) in salvos.into_iter().enumerate() {
            self.add_batches(batches, place > 0);
        }
    }

    fn add_batches(&mut self, batches: Vec<Armament>, continues: bool) {
        let is_first = self.volleys.is_empty() && batches.len() == 1;
        let courses = batches.into_iter().map(|batch| {
            let heft = batch.heft();
            (self.add_batch(batch, is_first), heft)
        });
        let salvo = Salvo::new(courses.collect(), continues);
        self.salvos.push(salvo);
    }

    /// Copies of a weapon are rolled together, and their mortal wounds follow all of their ordinary damage. Where that
    /// makes no difference, the single reroll is weighed copy by copy, which keeps large lines within reach. Copies
    /// with a cap or a reroll of their own always fire in turn.
    fn add_batch(&mut self, batch: Armament, is_first: bool) -> Course {
        let has_mortal_wounds = batch.any_volley(Volley::has_mortal_wounds);
        let is_in_turn = batch.any_volley(|volley| volley.most_mortals.is_some() || volley.has_own_rerolls())
            || (self.has(Once::SingleReroll) && !has_mortal_wounds && self.unit.mixed().is_none());
        let (turns, copies) = if is_in_turn { (batch.copies, 1) } else { (1, batch.copies) };
        let (place, first_shot) = (self.batch_names.len(), self.shots.len());
        for versions in batch.volleys {
            let paced = |version| {
                let version = Volley { copies, ..version };
                let load = Load { blows: version.most_blows(), is_first: is_first && turns == 1 };
                self.paced(version, load)
            };
            self.add_shot(place, versions.into_iter().map(paced).collect());
        }
        self.batch_names.0.push(batch.names);
        let shots = std::iter::repeat_n(first_shot..self.shots.len(), turns as usize).flatten().collect();
        Course { batches: vec![place], shots }
    }

    /// Versions that are alike are kept once.
    fn add_shot(&mut self, batch: usize, versions: Vec<Volley>) {
        let (first, mut places) = (self.volleys.len(), Vec::new());
        for version in versions {
            let known = self.volleys[first..].iter().position(|known| *known == version);
            places.push(known.map_or(self.volleys.len(), |place| first + place));
            self.volleys.extend(known.is_none().then_some(version));
        }
        self.shots.push((batch, places));
    }

    /// Adds the batch that releases the `slot` at that place. Its heft is of no use, as there are few slots.
    fn add_release(&mut self, place: usize, Slot { releases, mut names, most_attacks }: Slot) -> (Course, u32) {
        let course = Course { batches: vec![self.batch_names.len()], shots: vec![self.shots.len()] };
        let paced = |release| {
            let load = Load { blows: most_attacks, is_first: false };
            self.paced(Volley { holding: Holding::Releases(place), ..release }, load)
        };
        self.add_shot(self.batch_names.len(), releases.into_iter().map(paced).collect());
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

fn hold(batch: &mut Armament, slots: &mut Slots) {
    for versions in batch.volleys.iter_mut().filter(|versions| versions.iter().any(has_attacks_to_hold)) {
        let most = versions.iter().map(Volley::most_blows).max().unwrap_or(0) * u64::from(batch.copies);
        let slot = slots.assign(versions, batch.names.join(" + "), most);
        for version in versions {
            version.holding = Holding::Holds(slot);
        }
    }
}
