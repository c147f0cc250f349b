//! From the names under a list's unit to parts of its kit.

use std::cmp::Reverse;

use super::listed::Item;
use crate::line::quote;
use crate::units::catalogue::{Catalogue, Extra};
use crate::units::kit::{Entry, Group, Loadout, Part, Wish};
use crate::units::names;

/// What a list may say of a unit that is no wargear.
const MARKS: [&str; 3] = ["warlord", "general", "character"];

/// One unit's entry, to which enhancements are added as parts.
pub struct Fitter<'a> {
    pub entry: Entry,
    catalogue: &'a Catalogue,
    /// The telling words of each part's name.
    words: Vec<Vec<String>>,
    /// What was not found, and what had to be assumed.
    pub unfound: Vec<String>,
    pub assumptions: Vec<String>,
}

/// In no order, since `A and B` is `B and A`, and without the count of `2 Lascannons`.
fn telling(name: &str) -> Vec<String> {
    let mut words = names::stems(name);
    words.retain(|word| !["and", "w", "with"].contains(&word.as_str()) && word.parse::<u32>().is_err());
    words.sort();
    words
}

impl<'a> Fitter<'a> {
    pub fn new(entry: Entry, catalogue: &'a Catalogue) -> Self {
        let words = entry.kit.parts.iter().map(|part| telling(&part.name)).collect();
        Self { entry, catalogue, words, unfound: Vec::new(), assumptions: Vec::new() }
    }

    fn part(&self, place: usize) -> &Part {
        &self.entry.kit.parts[place]
    }

    fn models(&self) -> impl Iterator<Item = usize> {
        (0..self.words.len()).filter(|&place| self.part(place).model.is_some())
    }

    /// The model that the part at `place` is or is under.
    fn owner(&self, place: usize) -> Option<usize> {
        let options = &self.entry.options;
        let mut above = options.upwards(options.slot_of(place)?).filter_map(|slot| options.slots[slot].part);
        above.find(|&part| self.part(part).model.is_some())
    }

    /// The wargear called `name` or with a weapon of that name: that of `model` if it has any, or else of one like it.
    fn gear(&self, name: &str, model: Option<usize>) -> Option<usize> {
        let wanted = telling(name);
        let has_weapon = |place: usize| self.part(place).weapon_names().any(|own| telling(own) == wanted);
        let fitting = (1..self.words.len())
            .filter(|&it| self.part(it).model.is_none() && (self.words[it] == wanted || has_weapon(it)));
        fitting.min_by_key(|&place| {
            let shared = self.owner(place).zip(model).map(|(own, model)| self.shared_words(own, &self.words[model]));
            let is_bundle = self.part(place).weapons.is_empty();
            (self.owner(place) != model, Reverse(shared), self.words[place] != wanted, is_bundle)
        })
    }

    fn shared_words(&self, place: usize, words: &[String]) -> usize {
        self.words[place].iter().filter(|word| words.contains(word)).count()
    }

    /// Whether `name` is that of a weapon or an ability which comes with a model or with the unit.
    fn is_innate(&self, name: &str) -> bool {
        let wanted = telling(name);
        let own = self.models().chain([0]).map(|place| self.part(place));
        own.flat_map(|part| part.weapon_names().chain(part.abilities.iter().map(|it| it.name.as_str())))
            .any(|it| telling(it) == wanted)
    }

    fn is_model_name(&self, name: &str) -> bool {
        let wanted = telling(name.split(',').next().unwrap_or(name));
        !wanted.is_empty() && self.models().any(|model| self.shared_words(model, &wanted) == wanted.len())
    }

    /// The kind of model whose name is nearest to `name`, and which has most of `gear`.
    fn model(&self, name: &str, gear: &[&Item], usual: &Loadout) -> Option<usize> {
        let wanted = telling(name);
        self.models().max_by_key(|&model| {
            let has =
                |item: &&&Item| self.gear(&item.name, Some(model)).is_some_and(|it| self.owner(it) == Some(model));
            let (shared, usual) =
                (self.shared_words(model, &wanted), usual.groups.iter().filter(|it| it.model == model));
            let title = self.part(model).name.split(" w/").next().map_or(0, |title| telling(title).len());
            let excess = if shared == 0 { 0 } else { title.abs_diff(wanted.len()) };
            let count: u32 = usual.map(|group| group.count).sum();
            (
                self.words[model] == wanted,
                shared,
                Reverse(excess),
                gear.iter().filter(has).count(),
                count,
                Reverse(model),
            )
        })
    }

    /// For a list that names a unit's every model and weapon.
    pub fn as_listed(&mut self, unit: &Item) -> Loadout {
        let usual = self.entry.outfit(unit.count, &[]).loadout;
        let (mut groups, mut loose): (Vec<(&Item, Vec<&Item>)>, Vec<&Item>) = Default::default();
        let is_flat = unit.items.iter().all(|item| item.items.is_empty());
        for item in &unit.items {
            let is_gear = self.gear(&item.name, None).is_some() || self.is_innate(&item.name);
            let is_model = self.is_model_name(&item.name);
            match groups.last_mut().filter(|_| is_flat) {
                _ if (is_model && !is_gear) || (!item.items.is_empty() && (is_model || !is_gear)) => {
                    groups.push((item, item.descendants()))
                }
                // With its indentation lost, a model's wargear only follows it.
                Some((_, gear)) => gear.push(item),
                None => loose.extend([item].into_iter().chain(item.descendants())),
            }
        }
        let is_armed = |item: &&Item| self.gear(&item.name, None).is_some_and(|it| !self.part(it).weapons.is_empty());
        if !unit.descendants().iter().any(is_armed) {
            let size = groups.iter().map(|(item, _)| item.count.unwrap_or(1)).reduce(u32::saturating_add);
            let loadout = self.with_options(size.or(unit.count), &loose);
            if self.entry.on_offer(&loadout)[0].is_empty() {
                return loadout;
            }
            self.assumptions.push("names no weapon, so it has the usual ones".to_owned());
            return loadout;
        }

        let whole = Item::new("", unit.count.or(Some(usual.models())));
        if groups.is_empty() {
            groups.push((&whole, std::mem::take(&mut loose)));
        }
        let mut loadout = Loadout::default();
        for (item, gear) in groups {
            let Some(model) = self.model(&item.name, &gear, &usual) else { continue };
            let is_unknown = !item.name.is_empty() && self.shared_words(model, &telling(&item.name)) == 0;
            if is_unknown && self.models().any(|other| self.part(other).model != self.part(model).model) {
                self.assumptions.push(format!("has {} taken as {}", quote(&item.name), quote(&self.part(model).name)));
            }
            let count = item.count.unwrap_or(1);
            loadout.groups.push(Group { model, count, gear: self.parts(&gear, Some(model), count) });
        }
        loadout.shared = self.parts(&loose, None, 1);
        if loadout.groups.iter().all(|group| group.model != 0) {
            loadout.shared.insert(0, (0, 1));
        }
        loadout
    }

    /// The parts that `items` name, with those that they bring, and what so many of `model` have that no list names.
    fn parts(&mut self, items: &[&Item], model: Option<usize>, copies: u32) -> Vec<(usize, u32)> {
        let mut named: Vec<(usize, u32)> = Vec::new();
        for item in items {
            let Some(place) = self.gear(&item.name, model).or_else(|| self.other(&item.name)) else { continue };
            // The `2x` of a list may be that of a part called `2 Lascannons`, which may be named twice.
            let own = self.part(place).weapons.iter().map(|weapon| weapon.count).max().unwrap_or(1);
            let each = if item.name.starts_with(|c: char| c.is_ascii_digit()) { 1 } else { own.max(1) };
            let count = item.count.unwrap_or(1).div_ceil(each);
            named.push((place, count));
        }
        let options = &self.entry.options;
        let of_named =
            named.iter().flat_map(|&(place, count)| options.brought_by(place).into_iter().map(move |it| (it, count)));
        let is_unarmed =
            |(place, _): &(usize, u32)| self.part(*place).weapons.is_empty() && self.part(*place).model.is_none();
        let owner = model.or(Some(0).filter(|_| self.part(0).model.is_none()));
        let unnamed = owner.into_iter().flat_map(|owner| options.brought_by(owner));
        let unnamed = unnamed.filter(|it| is_unarmed(it) && self.owner(it.0) == model).map(|it| (it, copies));
        let mut brought: Vec<(usize, u32)> =
            of_named.chain(unnamed).map(|((place, each), count)| (place, each.saturating_mul(count))).collect();
        // A list may name both a drone and its gun.
        for (place, count) in &mut named {
            for (other, theirs) in &mut brought {
                let is_same = self.entry.kit.parts[*place].name == self.entry.kit.parts[*other].name;
                *count -= if is_same { (*count).min(*theirs) } else { 0 };
            }
        }
        named.into_iter().chain(brought).filter(|(_, count)| *count > 0).collect()
    }

    /// The place of the enhancement called `name`, which is added to the kit. Anything else is noted, unless it is harmless.
    fn other(&mut self, name: &str) -> Option<usize> {
        let is_mark = MARKS.contains(&name.to_lowercase().as_str()) || name.contains("Invulnerable Save");
        if is_mark || self.is_innate(name) || self.is_model_name(name) {
            return None;
        }
        let enhancement = self.catalogue.extras(name).find_map(|extra| match extra {
            Extra::Enhancement(part) => Some(part),
            Extra::Rules(_) => None,
        });
        let Some(part) = enhancement else {
            self.unfound.extend((!self.unfound.iter().any(|known| known == name)).then(|| name.to_owned()));
            return None;
        };
        self.entry.kit.parts.push(part);
        Some(self.entry.kit.parts.len() - 1)
    }

    /// For a list that names only a unit's options.
    pub fn with_options(&mut self, size: Option<u32>, items: &[&Item]) -> Loadout {
        let (mut wishes, mut enhancements) = (Vec::<Wish>::new(), Vec::new());
        for item in items {
            let model = self
                .models()
                .skip(1)
                .find(|&it| self.entry.options.adds_models && self.words[it] == telling(&item.name));
            match model.or_else(|| self.gear(&item.name, None)) {
                Some(place) => match wishes.iter_mut().find(|wish| wish.name == self.part(place).name) {
                    Some(again) => again.count = again.count.map(|count| count.saturating_add(item.count.unwrap_or(1))),
                    None => wishes.push(Wish { name: self.part(place).name.clone(), count: item.count }),
                },
                None => enhancements.extend(self.other(&item.name).map(|place| (place, 1))),
            }
        }
        let mut loadout = self.entry.outfit(size, &wishes).loadout;
        let lacked = wishes.iter().filter(|wish| !self.entry.carries(&loadout, &wish.name));
        self.assumptions.extend(Vec::from_iter(lacked.map(|wish| format!("has no room for {}", quote(&wish.name)))));
        // A list's own number holds, though the catalogue has no such size.
        if let Some(size) = size
            && let (models, Some(plainest)) =
                (loadout.models(), loadout.groups.iter_mut().max_by_key(|group| group.count))
            && let Some(count @ 1..) = plainest.count.saturating_add(size).checked_sub(models)
        {
            plainest.gear.iter_mut().for_each(|(_, own)| *own = (*own / plainest.count).saturating_mul(count));
            plainest.count = count;
        }
        loadout.shared.extend(enhancements);
        loadout
    }
}
