//! Shares many attackers out among small groups of targets, for each of which the best plan can be found.
//!
//! This only steers, so it takes each attack to do what it would to a fresh target, and climbs from several starts.

use rustc_hash::FxHashMap;

use super::Group;
use super::field::{FRESH, Field, GONE, Objective};
use super::table::{Size, TINY};
use crate::exact::{Budget, approximate};
use crate::line::Refusal;
use crate::report::number::float;

/// Targets that are planned together, each with the attackers that would be its own in a fixed plan.
pub struct Cluster(pub Vec<Group>);

impl Cluster {
    pub fn whole(&self) -> Group {
        let all = |part: fn(&Group) -> &Vec<usize>| self.0.iter().flat_map(part).copied().collect();
        Group { attackers: all(|it| &it.attackers), targets: all(|it| &it.targets) }
    }
}

struct Sketch {
    /// By attacker, the chance of each amount of damage.
    damage: Vec<Option<Vec<(usize, f64)>>>,
    /// By damage. The last destroys it.
    scores: Vec<f64>,
    /// By set of attackers.
    values: FxHashMap<u64, f64>,
    is_product: bool,
}

impl Sketch {
    fn of(field: &mut dyn Field, target: usize) -> Result<Self, Refusal> {
        let (mut damage, mut highest_part) = (Vec::new(), 0f64);
        let (capacity, whole) = (field.lost(target, GONE).max(1) as usize, float(&field.worth(target, GONE)));
        for attacker in 0..field.attackers() {
            damage.push(field.attack(attacker, target, FRESH)?.map(|next| {
                let standing = next.outcomes().filter(|&&state| state != GONE);
                highest_part = standing.map(|&state| float(&field.worth(target, state))).fold(highest_part, f64::max);
                let lost = |state| (field.lost(target, state) as usize).min(capacity - usize::from(state != GONE));
                next.iter().map(|(&state, weight)| (lost(state), approximate(weight, next.denominator()))).collect()
            }));
        }
        let is_product = field.objective() == Objective::All;
        let part = if highest_part > 0.0 { whole / capacity as f64 } else { 0.0 };
        let scores = (0..capacity).map(|lost| part * lost as f64).chain([if is_product { 1.0 } else { whole }]);
        Ok(Self { damage, scores: scores.collect(), values: FxHashMap::default(), is_product })
    }

    /// For a product, its logarithm.
    fn value(&mut self, set: u64) -> f64 {
        let Self { damage, scores, values, is_product } = self;
        *values.entry(set).or_insert_with(|| {
            let mut chances = vec![1.0];
            for damage in
                damage.iter().enumerate().filter_map(|(it, damage)| damage.as_ref().filter(|_| set >> it & 1 == 1))
            {
                let mut next = vec![0.0; scores.len()];
                for ((lost, chance), (more, share)) in
                    chances.iter().enumerate().flat_map(|it| damage.iter().map(move |more| (it, more)))
                {
                    next[(lost + more).min(scores.len() - 1)] += chance * share;
                }
                chances = next;
            }
            let value: f64 = chances.iter().zip(&*scores).map(|(chance, score)| chance * score).sum();
            if *is_product { (value + TINY).ln() } else { value }
        })
    }

    fn reach(&self) -> u64 {
        self.damage.iter().enumerate().filter(|(_, damage)| damage.is_some()).map(|(attacker, _)| 1 << attacker).sum()
    }
}

/// Moves one attacker to another target, or swaps two, for as long as that gains. `sets` are by target.
fn climb(sketches: &mut [Sketch], sets: &mut [u64], budget: &Budget) -> Result<f64, Refusal> {
    let members = |set: u64| (0..u64::BITS).map(|attacker| 1 << attacker).filter(move |bit| set & bit != 0);
    let reaches = Vec::from_iter(sketches.iter().map(Sketch::reach));
    loop {
        let mut best = (1e-9, None);
        for (from, to) in
            (0..sets.len()).flat_map(|from| (0..sets.len()).map(move |to| (from, to))).filter(|(a, b)| a != b)
        {
            for mover in members(sets[from] & reaches[to]) {
                for moved in members(sets[to] & reaches[from]).chain([0]).map(|other| mover | other) {
                    budget.spend(sketches[from].scores.len() + sketches[to].scores.len(), 20)?;
                    let mut gain = |it: usize| sketches[it].value(sets[it] ^ moved) - sketches[it].value(sets[it]);
                    let gain = gain(from) + gain(to);
                    best = if gain > best.0 { (gain, Some((from, to, moved))) } else { best };
                }
            }
        }
        let Some((from, to, moved)) = best.1 else { break };
        (sets[from], sets[to]) = (sets[from] ^ moved, sets[to] ^ moved);
    }
    Ok(sketches.iter_mut().zip(sets).map(|(sketch, set)| sketch.value(*set)).sum())
}

/// By target, the set of its attackers. Each climb starts with all on one target, from which those that are spare move off.
fn shares(sketches: &mut [Sketch], budget: &Budget) -> Result<Vec<u64>, Refusal> {
    let mut best = (f64::MIN, Vec::new());
    for first in 0..sketches.len() {
        let (mut sets, mut placed) = (vec![0; sketches.len()], 0);
        for target in (first..sketches.len()).chain(0..first) {
            sets[target] = sketches[target].reach() & !placed;
            placed |= sets[target];
        }
        let value = climb(sketches, &mut sets, budget)?;
        best = if value > best.0 { (value, sets) } else { best };
    }
    Ok(best.1)
}

/// The most valuable first.
pub fn groups(field: &mut dyn Field, budget: &Budget) -> Result<Vec<Cluster>, Refusal> {
    let mut sketches = (0..field.targets()).map(|target| Sketch::of(field, target)).collect::<Result<Vec<_>, _>>()?;
    let sets = shares(&mut sketches, budget)?;
    let values = Vec::from_iter(sketches.iter_mut().zip(&sets).map(|(sketch, &set)| sketch.value(set)));
    let (mut struck, mut spare): (Vec<usize>, Vec<usize>) = (0..sets.len()).partition(|&target| sets[target] != 0);
    struck.sort_by(|&a, &b| values[b].total_cmp(&values[a]));
    let has_room = |cluster: &Cluster, more: &Group| {
        Size::of(field, &Cluster([&cluster.0[..], std::slice::from_ref(more)].concat()).whole())
            .is_within(Size::OF_A_GROUP)
    };
    let mut clusters: Vec<Cluster> = Vec::new();
    for target in struck {
        let attackers = (0..field.attackers()).filter(|attacker| sets[target] >> attacker & 1 == 1).collect();
        let own = Group { attackers, targets: vec![target] };
        match clusters.iter_mut().find(|cluster| has_room(cluster, &own)) {
            Some(cluster) => cluster.0.push(own),
            None => clusters.push(Cluster(vec![own])),
        }
    }
    // Attackers that have only one target need another, for when that falls early.
    for cluster in clusters.iter_mut().filter(|cluster| cluster.0.len() == 1 && cluster.0[0].attackers.len() > 1) {
        let set = sets[cluster.0[0].targets[0]];
        let values = Vec::from_iter(spare.iter().map(|&target| sketches[target].value(set)));
        let Some(best) = (0..spare.len()).max_by(|&a, &b| values[a].total_cmp(&values[b])) else { break };
        let second = Group { attackers: Vec::new(), targets: vec![spare[best]] };
        if has_room(cluster, &second) {
            spare.remove(best);
            cluster.0.push(second);
        }
    }
    Ok(clusters)
}
