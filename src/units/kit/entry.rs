//! All that a catalogue knows of one unit, and that unit at a size and with some wargear.

use serde::{Deserialize, Serialize};

use super::options::Options;
use super::parts::{Kit, Loadout, Part};
use super::picker::{Picked, Picker, Want};
use crate::units::ability::Ability;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Entry {
    pub kit: Kit,
    pub options: Options,
    /// The rules of its army.
    #[serde(default)]
    pub rules: Vec<Ability<String>>,
}

/// A weapon or other wargear by its name, and how many are asked for if not as many as can be.
#[derive(Debug, Clone, PartialEq, Hash)]
pub struct Wish {
    pub name: String,
    pub count: Option<u32>,
}

pub struct Outfit {
    pub loadout: Loadout,
    /// The names of the weapons that it could as well have had, where the catalogue has no default.
    pub undecided: Vec<String>,
}

impl Entry {
    /// The smallest legal unit of at least `size` models, or else the largest, with what it may have of `wishes`.
    pub fn outfit(&self, size: Option<u32>, wishes: &[Wish]) -> Outfit {
        let wanted = |wish: &Wish| Want {
            slots: self.slots_where(|part| part.name == wish.name || part.weapon_names().any(|it| it == wish.name)),
            most: wish.count.unwrap_or(u32::MAX),
            is_counted: wish.count.is_some(),
        };
        let wishes: Vec<Want> = wishes.iter().map(wanted).collect();
        let (extra_models, mut wants, mut picked) = self.sized(size.unwrap_or(0));
        if !wishes.is_empty() {
            // Wargear such as `Reinforced` changes the size by itself, and only a model takes another's place.
            let brings_models = |want: &Want| want.slots.iter().any(|&slot| self.is_under_optional_model(slot));
            let size =
                Some(picked.loadout.models()).filter(|_| !self.options.adds_models && wishes.iter().any(brings_models));
            wants.extend(wishes);
            picked = self.picked(extra_models, wants, size);
        }
        let mut undecided: Vec<String> = Vec::new();
        for part in self.parts_where(|slot| self.options.upwards(slot).any(|it| picked.undecided.contains(&it))) {
            let is_new = |name: &&str| !undecided.iter().any(|it| it == name) && !self.carries(&picked.loadout, name);
            undecided.extend(Vec::from_iter(part.weapon_names().filter(is_new).map(str::to_owned)));
        }
        Outfit { loadout: picked.loadout, undecided }
    }

    fn picked(&self, extra_models: u32, wants: Vec<Want>, size: Option<u32>) -> Picked {
        Picker::new(&self.kit, &self.options, extra_models, wants).pick(size)
    }

    /// How a unit comes to `size`: by so many more models, and perhaps by an option that sets its numbers.
    fn sized(&self, size: u32) -> (u32, Vec<Want>, Picked) {
        let grown = |wants: Vec<Want>| {
            let fewest = self.picked(0, wants.clone(), None);
            match size.saturating_sub(fewest.loadout.models()) {
                0 => (0, wants, fewest),
                extra => (extra, wants.clone(), self.picked(extra, wants, None)),
            }
        };
        let distance = |(.., picked): &(u32, Vec<Want>, Picked)| {
            let models = picked.loadout.models();
            (models < size, models.abs_diff(size))
        };
        let plain = grown(Vec::new());
        if plain.2.loadout.models() >= size {
            return plain;
        }
        let is_of_unit =
            |slot: &usize| *slot > 0 && self.options.upwards(*slot).all(|it| !self.options.is_model(&self.kit, it));
        let settings = self.slots_where(|part| part.weapons.is_empty() && part.abilities.is_empty());
        let others = settings.into_iter().filter(is_of_unit);
        let others = others.map(|slot| grown(vec![Want { slots: vec![slot], most: 1, is_counted: true }]));
        others.fold(plain, |best, other| if distance(&other) < distance(&best) { other } else { best })
    }

    fn is_under_optional_model(&self, slot: usize) -> bool {
        let is_optional = |slot: usize| self.options.slots[slot].least.iter().all(|least| least.0 <= 0);
        self.options.upwards(slot).any(|it| it > 0 && self.options.is_model(&self.kit, it) && is_optional(it))
    }

    /// Those that can ever be taken.
    fn open_slots(&self) -> impl Iterator<Item = (usize, &Part)> {
        let is_open =
            |slot: &usize| self.options.upwards(*slot).all(|it| !self.options.slots[it].hidden.is_always_positive());
        let with_part = |slot: usize| Some((slot, &self.kit.parts[self.options.slots[slot].part?]));
        (0..self.options.slots.len()).filter(is_open).filter_map(with_part)
    }

    fn slots_where(&self, is_one: impl Fn(&Part) -> bool) -> Vec<usize> {
        self.open_slots().filter(|(_, part)| is_one(part)).map(|(slot, _)| slot).collect()
    }

    fn parts_where(&self, is_one: impl Fn(usize) -> bool) -> impl Iterator<Item = &Part> {
        self.open_slots().filter(move |(slot, _)| is_one(*slot)).map(|(_, part)| part)
    }

    /// Whether `loadout` has a weapon or a part called `name`.
    pub fn carries(&self, loadout: &Loadout, name: &str) -> bool {
        let mut parts = loadout.parts().map(|(place, _)| &self.kit.parts[place]);
        parts.any(|part| part.name == name || part.weapon_names().any(|own| own == name))
    }

    /// The names of the weapons that `loadout` lacks and could have, and of the other wargear that would change its dice.
    /// A model that joins the others is such wargear, and so are its weapons.
    pub fn on_offer(&self, loadout: &Loadout) -> [Vec<String>; 2] {
        let [mut weapons, mut wargear] = [Vec::<String>::new(), Vec::new()];
        for part in self.parts_where(|slot| slot > 0) {
            let has_effect = part.model.is_none() && part.weapons.is_empty() && !part.abilities.is_empty();
            let own = (has_effect || self.options.adds_models).then_some(part.name.as_str());
            let of_weapons = part.weapon_names().map(|name| (self.options.adds_models, name));
            for (is_wargear, name) in own.map(|name| (true, name)).into_iter().chain(of_weapons) {
                let names = if is_wargear { &mut wargear } else { &mut weapons };
                if !names.iter().any(|known| known == name) && !self.carries(loadout, name) {
                    names.push(name.to_owned());
                }
            }
        }
        [weapons, wargear]
    }
}
