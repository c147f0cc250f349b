//! Picks a loadout from a unit's options: what it must have, what it usually has, and as much as it may of what is wanted.
//!
//! A limit can hang on what else is taken, so the tree is walked a few times, each time by the limits that the last
//! walk's picks give.

use std::cmp::Reverse;

use super::options::{Figure, Options, Tally};
use super::parts::{Group, Kit, Loadout};

const MOST_WALKS: usize = 4;
/// Of one part for each copy of its parent, and of picks in all.
const MOST_COPIES: u32 = 200;
const MOST_TAKEN: usize = 1_000;
/// Each has a bit of its own.
const MOST_WANTS: usize = 32;

/// Any of some slots, and at most so many of them in all.
#[derive(Clone)]
pub struct Want {
    pub slots: Vec<usize>,
    pub most: u32,
    /// Whether that number was asked for, and so replaces the usual one.
    pub is_counted: bool,
}

pub struct Picked {
    pub loadout: Loadout,
    /// The parts that could as well have filled a group which names no default.
    pub undecided: Vec<usize>,
}

/// What sets some copies of a model apart from the others: their share of its usual amounts, and the wants that they meet.
#[derive(Clone, Copy, PartialEq)]
struct Variant {
    share: usize,
    wants: u32,
}

#[derive(Clone, PartialEq)]
struct Taken {
    slot: usize,
    /// The place among those taken of what it is under.
    parent: usize,
    /// For each copy of that.
    each: u32,
    variant: Variant,
}

pub struct Picker<'a> {
    kit: &'a Kit,
    options: &'a Options,
    wants: Vec<Want>,
    /// How many models it is to have beyond the fewest, and how many of those have no place yet.
    extra_models: u32,
    unplaced: u32,
    /// How many more of each want may be taken.
    left: Vec<u32>,
    taken: Vec<Taken>,
    last_walk: Vec<Taken>,
    undecided: Vec<usize>,
}

impl<'a> Picker<'a> {
    pub fn new(kit: &'a Kit, options: &'a Options, extra_models: u32, mut wants: Vec<Want>) -> Self {
        wants.truncate(MOST_WANTS);
        let (left, taken, last_walk, undecided) = Default::default();
        Self { kit, options, wants, extra_models, unplaced: 0, left, taken, last_walk, undecided }
    }

    /// A wanted model takes the place of another if the unit would otherwise have more than `size`. Fewer of a want
    /// are taken while that leaves fewer faults.
    pub fn pick(mut self, size: Option<u32>) -> Picked {
        self.settle(size);
        for want in 0..self.wants.len() {
            let (faults, asked) = (self.faults(), self.wants[want].most);
            let is_mended = faults > 0
                && (1..self.total_of(&self.wants[want].slots)).rev().any(|fewer| {
                    self.wants[want].most = fewer;
                    self.settle(size);
                    self.faults() < faults
                });
            if faults > 0 && !is_mended {
                self.wants[want].most = asked;
                self.settle(size);
            }
        }
        Picked { loadout: self.loadout(), undecided: self.undecided }
    }

    fn settle(&mut self, size: Option<u32>) {
        self.last_walk.clear();
        for _ in 0..MOST_WALKS {
            let all = Variant { share: 0, wants: u32::MAX };
            let in_unit = |want: &Want| {
                let limits = want.slots.iter().map(|&slot| self.limit(&self.options.slots[slot].most_in_unit, all));
                limits.max().unwrap_or(0).min(want.most)
            };
            self.left = self.wants.iter().map(in_unit).collect();
            (self.unplaced, self.undecided) = (self.extra_models, Vec::new());
            self.taken = vec![Taken { slot: 0, parent: 0, each: 1, variant: all }];
            self.fill(0);
            size.into_iter().for_each(|size| self.trim(size));
            let is_settled = self.taken == self.last_walk;
            self.last_walk.clone_from(&self.taken);
            if is_settled {
                break;
            }
        }
    }

    /// How many copies there are of the one at `place` among those `taken`.
    fn total(taken: &[Taken], place: usize) -> u32 {
        let own = &taken[place];
        if place == 0 { own.each } else { own.each.saturating_mul(Self::total(taken, own.parent)) }
    }

    fn total_of(&self, slots: &[usize]) -> u32 {
        self.count(&Tally { within: 0, slots: slots.to_vec() }, self.taken[0].variant)
    }

    /// As the last walk left it, for models of that `variant`.
    fn count(&self, Tally { within, slots }: &Tally, variant: Variant) -> u32 {
        let is_of_one_model =
            self.options.upwards(*within).any(|slot| slot > 0 && self.options.is_model(self.kit, slot));
        let sum = |slots: &[usize]| {
            let counted =
                |(_, it): &(usize, &Taken)| slots.contains(&it.slot) && (!is_of_one_model || it.variant == variant);
            let totals =
                self.last_walk.iter().enumerate().filter(counted).map(|(it, _)| Self::total(&self.last_walk, it));
            totals.fold(0, u32::saturating_add)
        };
        sum(slots) / sum(&[*within]).max(1)
    }

    fn value(&self, figure: &Figure, variant: Variant) -> i32 {
        figure.at(&|tally| self.count(tally, variant))
    }

    fn limit(&self, limits: &[Figure], variant: Variant) -> u32 {
        limits.iter().filter_map(|limit| self.value(limit, variant).try_into().ok()).fold(MOST_COPIES, u32::min)
    }

    /// The fewest and the most that may be taken of `slot`.
    fn bounds(&self, slot: usize, variant: Variant) -> (u32, u32) {
        let own = &self.options.slots[slot];
        if self.value(&own.hidden, variant) > 0 {
            return (0, 0);
        }
        let least = own.least.iter().filter_map(|least| self.value(least, variant).try_into().ok()).max();
        let most = self.limit(&own.most, variant);
        (least.unwrap_or(0).min(most), most)
    }

    /// The wants that `slot` is, or has something of.
    fn wants_in(&self, slot: usize) -> impl Iterator<Item = usize> {
        let has_it =
            move |want: &Want| want.slots.iter().any(|&it| self.options.upwards(it).any(|above| above == slot));
        (0..self.wants.len()).filter(move |&want| has_it(&self.wants[want]))
    }

    /// Takes what goes with the one at `place` among those taken.
    fn fill(&mut self, place: usize) {
        let Taken { slot, variant, .. } = self.taken[place];
        for (child, amount) in self.amounts(slot, variant) {
            let variants = if self.options.is_model(self.kit, child) {
                self.divided(child, amount)
            } else {
                vec![variant; amount as usize]
            };
            for alike in variants.chunk_by(|a, b| a == b) {
                if self.taken.len() < MOST_TAKEN {
                    self.taken.push(Taken { slot: child, parent: place, each: alike.len() as u32, variant: alike[0] });
                    self.fill(self.taken.len() - 1);
                }
            }
        }
    }

    /// Each of `copies` of a model. Wants that are counted go to different copies, from the last back.
    fn divided(&mut self, model: usize, copies: u32) -> Vec<Variant> {
        let usual = &self.options.slots[model].usual;
        let shares = usual.iter().enumerate().flat_map(|(share, &count)| std::iter::repeat_n(share, count as usize));
        let shares = shares.chain(std::iter::repeat(usual.len().saturating_sub(1)));
        let mut variants: Vec<Variant> =
            shares.take(copies as usize).map(|share| Variant { share, wants: 0 }).collect();
        for want in Vec::from_iter(self.wants_in(model)) {
            // Some copies may have it already, as they usually do.
            let slots = self.wants[want].slots.iter().map(|&slot| &self.options.slots[slot]);
            let has_it = |share: usize| slots.clone().any(|slot| slot.usual.get(share).is_some_and(|count| *count > 0));
            let mut order: Vec<usize> = (0..variants.len()).rev().collect();
            order.sort_by_key(|&copy| (!has_it(variants[copy].share), variants[copy].wants.count_ones()));
            for copy in order.into_iter().take(self.left[want] as usize) {
                variants[copy].wants |= 1 << want;
                self.left[want] -= 1;
            }
        }
        variants
    }

    /// The parts just under `parent`, groups apart, with how many are taken of each.
    fn amounts(&mut self, parent: usize, variant: Variant) -> Vec<(usize, u32)> {
        let mut amounts = Vec::new();
        for slot in self.options.children(parent) {
            match self.options.slots[slot].part {
                Some(_) => amounts.push((slot, self.amount(slot, variant))),
                None => amounts.extend(self.of_group(slot, variant)),
            }
        }
        if self.options.slots[parent].part.is_some() {
            self.grow(&mut amounts, parent, variant);
        }
        amounts
    }

    fn is_wanted(&self, slot: usize, variant: Variant) -> bool {
        self.wants_in(slot).any(|want| variant.wants & (1 << want) != 0)
    }

    fn amount(&self, slot: usize, variant: Variant) -> u32 {
        let (own, (least, most)) = (&self.options.slots[slot], self.bounds(slot, variant));
        let usual = match &own.usual[..] {
            shares if self.options.is_model(self.kit, slot) => {
                shares.iter().fold(0u32, |sum, share| sum.saturating_add(*share))
            }
            _ if self.wants_in(slot).any(|want| self.wants[want].is_counted) => 0,
            shares => shares.get(variant.share).or(shares.last()).copied().unwrap_or(0),
        };
        let unasked = usual.clamp(least, most);
        let is_itself = |want: &usize| self.wants[*want].slots.contains(&slot);
        let wanted = self.wants_in(slot).filter(|want| variant.wants & (1 << want) != 0).map(|want| match () {
            () if self.options.is_model(self.kit, slot) => {
                self.left[want] * u32::from(unasked == 0 || is_itself(&want))
            }
            () if most == MOST_COPIES || !is_itself(&want) => 1,
            () => self.wants[want].most,
        });
        wanted.fold(unasked, u32::max).min(most)
    }

    fn of_group(&mut self, group: usize, variant: Variant) -> Vec<(usize, u32)> {
        let (least, most) = self.bounds(group, variant);
        let mut amounts = if most == 0 { Vec::new() } else { self.amounts(group, variant) };
        let sum = |amounts: &[(usize, u32)]| amounts.iter().map(|(_, amount)| amount).sum::<u32>();

        // What is wanted stays longest, and what it must have stays for good.
        let mut order: Vec<usize> = (0..amounts.len()).rev().collect();
        order.sort_by_key(|&place| self.is_wanted(amounts[place].0, variant));
        for place in order {
            let (slot, amount) = amounts[place];
            let (own_least, own_most) = self.bounds(slot, variant);
            let floor = if self.options.is_model(self.kit, slot) && own_least < own_most { 0 } else { own_least };
            amounts[place].1 -= sum(&amounts).saturating_sub(most).min(amount.saturating_sub(floor));
        }

        let is_default = |slot: usize| {
            self.options.upwards(slot).take_while(|it| *it != group).any(|it| self.options.slots[it].is_default)
        };
        let mut order: Vec<usize> = (0..amounts.len()).collect();
        order.sort_by_key(|&place| {
            let (slot, amount) = amounts[place];
            (!is_default(slot), Reverse(amount), Reverse(self.room(slot, &amounts, group, variant).min(least)))
        });
        for place in order {
            let slot = amounts[place].0;
            let more = least.saturating_sub(sum(&amounts)).min(self.room(slot, &amounts, group, variant));
            if more > 0 && amounts[place].1 == 0 && !is_default(slot) {
                self.undecided.extend(amounts.iter().map(|(other, _)| *other).filter(|other| *other != slot));
            }
            amounts[place].1 += more;
        }
        amounts
    }

    /// How many more of `slot` may be taken beside `amounts`, by its own limit and those of its groups under `top`.
    fn room(&self, slot: usize, amounts: &[(usize, u32)], top: usize, variant: Variant) -> u32 {
        let room_in = |holder: usize| {
            let inside = amounts.iter().filter(|(other, _)| self.options.upwards(*other).any(|above| above == holder));
            self.bounds(holder, variant).1.saturating_sub(inside.map(|(_, amount)| amount).sum())
        };
        self.options.upwards(slot).take_while(|holder| *holder != top).map(room_in).min().unwrap_or(0)
    }

    /// Adds the extra models to those among `amounts` that the unit has most of.
    fn grow(&mut self, amounts: &mut [(usize, u32)], parent: usize, variant: Variant) {
        let can_grow = |&(slot, amount): &(usize, u32)| {
            let is_counted = self.wants.iter().any(|want| want.is_counted && want.slots.contains(&slot));
            self.options.is_model(self.kit, slot) && !is_counted && (amount > 0 || self.options.slots[slot].is_default)
        };
        let mut order = Vec::from_iter((0..amounts.len()).filter(|&it| can_grow(&amounts[it])));
        order.sort_by_key(|&place| Reverse(amounts[place].1));
        for place in order {
            let more = self.unplaced.min(self.room(amounts[place].0, amounts, parent, variant));
            amounts[place].1 += more;
            self.unplaced -= more;
        }
    }

    fn models(&self) -> impl Iterator<Item = usize> {
        (0..self.taken.len()).filter(|&place| self.options.is_model(self.kit, self.taken[place].slot))
    }

    /// Takes out models until there are `size`: the plain ones that stand nearest to a wanted one, and then those.
    fn trim(&mut self, size: u32) {
        let is_wanted = |it: &Taken| it.variant.wants != 0 && self.bounds(it.slot, it.variant).0 == 0;
        let wanted: Vec<usize> =
            self.models().map(|it| &self.taken[it]).filter(|it| is_wanted(it)).map(|it| it.slot).collect();
        let nearness = |slot: usize| {
            let is_above_wanted =
                |above: &usize| wanted.iter().any(|&it| self.options.upwards(it).any(|own| own == *above));
            self.options.upwards(slot).find(is_above_wanted)
        };
        let is_fixed = |it: &Taken| matches!(self.bounds(it.slot, it.variant), (1, 1));
        let mut order: Vec<usize> = self.models().filter(|&place| place > 0 && !is_fixed(&self.taken[place])).collect();
        order.sort_by_key(|&place| {
            let it = &self.taken[place];
            (is_wanted(it), Reverse(nearness(it.slot)), Reverse(it.each))
        });
        for place in order {
            let models = self.models().map(|it| Self::total(&self.taken, it)).fold(0, u32::saturating_add);
            let copies = Self::total(&self.taken, self.taken[place].parent).max(1);
            self.taken[place].each = self.taken[place].each.saturating_sub(models.saturating_sub(size) / copies);
        }
    }

    fn faults(&self) -> usize {
        let present =
            (0..self.taken.len()).filter(|&place| Self::total(&self.taken, place) > 0).map(|it| &self.taken[it]);
        let of = |it: &Taken| {
            let faults = self.options.upwards(it.slot).flat_map(|slot| &self.options.slots[slot].faults);
            faults.filter(|fault| fault.passes(&|tally| self.count(tally, it.variant))).count()
        };
        present.map(of).sum()
    }

    fn loadout(&self) -> Loadout {
        let (mut loadout, mut points) = (Loadout::default(), 0i64);
        // For each that is taken, the place of the group that it belongs to.
        let mut owners: Vec<Option<usize>> = Vec::new();
        for (place, it) in self.taken.iter().enumerate() {
            let (slot, count) = (&self.options.slots[it.slot], Self::total(&self.taken, place));
            let mut owner = owners.get(it.parent).copied().flatten();
            points += i64::from(self.value(&slot.points, it.variant)) * i64::from(count.min(MOST_COPIES));
            match (slot.part.filter(|_| count > 0), owner) {
                (None, _) => {}
                (Some(model), _) if self.options.is_model(self.kit, it.slot) => {
                    owner = Some(loadout.groups.len());
                    loadout.groups.push(Group { model, count, gear: Vec::new() });
                }
                (Some(part), Some(group)) => loadout.groups[group].gear.push((part, count)),
                (Some(part), None) => loadout.shared.push((part, count)),
            }
            owners.push(owner);
        }
        Loadout { points: points.try_into().ok().filter(|points| *points > 0), ..loadout }
    }
}
