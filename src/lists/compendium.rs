//! Gathers a catalogue's units as they are read, and packs them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use crate::units::catalogue::{Catalogue, Contents, Extra, Heading, Packer};
use crate::units::kit::{Carried, Entry, Guns, Kit, Model, Options, Part, Slot};
use crate::units::names;

/// A unit, with all that says how to find it.
pub struct Listed {
    pub entry: Entry,
    pub aliases: Vec<String>,
    /// Its own first.
    pub factions: Vec<String>,
    pub is_legends: bool,
    pub has_gap: bool,
}

/// One profile of a weapon, how many units have it, and one of those.
struct Sighting {
    weapons: Vec<Carried>,
    units: usize,
    whose: String,
}

#[derive(Default)]
pub struct Compendium {
    contents: Contents,
    packer: Packer,
    /// By the telling words of their names.
    weapons: BTreeMap<Vec<String>, Vec<Sighting>>,
    extras: HashSet<String>,
}

impl Compendium {
    /// Adds a unit, unless it has no stats as a target and no weapon.
    pub fn add(&mut self, Listed { entry, mut aliases, factions, is_legends, has_gap }: Listed) {
        let name = entry.kit.name().to_owned();
        let loadout = entry.outfit(None, &[]).loadout;
        let unit = entry.kit.assembled(&loadout);
        if !unit.is_ok_and(|unit| !unit.profiles.is_empty() || unit.weapons().next().is_some()) {
            return self.lacks(format!("stats for {name}"));
        }
        // `infernus marines` are the Infernus Squad.
        let plainest = loadout.groups.iter().max_by_key(|group| group.count).filter(|group| group.count > 1);
        let model = plainest.map(|group| entry.kit.parts[group.model].name.as_str());
        aliases.extend(model.and_then(|name| name.split(" w/").next()?.split(" with ").next()).map(str::to_owned));
        aliases.retain(|alias| names::stems(alias) != names::stems(&name));
        if !is_legends {
            self.note_weapons(&entry.kit);
        }
        let factions = factions.into_iter().map(|faction| self.faction(faction)).collect();
        let bytes = self.packer.pack(&entry);
        self.contents.headings.push(Heading {
            name,
            aliases,
            factions,
            is_legends,
            has_gap,
            bytes,
            ..Heading::default()
        });
    }

    fn faction(&mut self, name: String) -> usize {
        let factions = &mut self.contents.factions;
        factions.iter().position(|known| *known == name).unwrap_or_else(|| {
            factions.push(name);
            factions.len() - 1
        })
    }

    fn note_weapons(&mut self, kit: &Kit) {
        let mut seen: Vec<Vec<Carried>> = Vec::new();
        for alike in kit.parts.iter().flat_map(|part| part.weapons.chunk_by(|a, b| a.modes[0].name == b.modes[0].name))
        {
            let weapons: Vec<Carried> = alike.iter().map(|weapon| Carried { count: 1, ..weapon.clone() }).collect();
            if seen.contains(&weapons) {
                continue;
            }
            let words = |weapons: &[Carried]| {
                Vec::from_iter(weapons.iter().flat_map(|it| &it.modes).map(|it| it.words.clone()))
            };
            let sightings = self.weapons.entry(names::stems(&weapons[0].modes[0].name)).or_default();
            match sightings.iter_mut().find(|known| words(&known.weapons) == words(&weapons)) {
                Some(known) => known.units += 1,
                None => sightings.push(Sighting { weapons: weapons.clone(), units: 1, whose: kit.name().to_owned() }),
            }
            seen.push(weapons);
        }
    }

    /// Of several with one name, the first stays.
    pub fn add_extra(&mut self, name: &str, extra: &Extra) {
        if self.extras.insert(name.to_lowercase()) {
            let bytes = self.packer.pack(extra);
            self.contents.extras.push((name.to_owned(), bytes));
        }
    }

    pub fn lacks(&mut self, what: String) {
        if !self.contents.lacks.contains(&what) {
            self.contents.lacks.push(what);
        }
    }

    /// With `has_lone_weapons`, each weapon's commonest profile can be named by itself.
    pub fn finish(mut self, has_lone_weapons: bool) -> Catalogue {
        self.contents.headings.sort_by_key(|heading| (heading.is_legends, Reverse(heading.factions.len())));
        for sightings in std::mem::take(&mut self.weapons).into_values().filter(|_| has_lone_weapons) {
            let commonest = sightings.into_iter().min_by_key(|sighting| Reverse(sighting.units));
            let Sighting { weapons, whose, .. } = commonest.expect("a weapon has been seen");
            let name = weapons[0].modes[0].name.clone();
            let part = Part { model: Some(Model::default()), weapons, ..Part::named(&name) };
            let kit = Kit { parts: vec![part], guns: Guns::All, ..Kit::default() };
            let options = Options { slots: vec![Slot { part: Some(0), ..Slot::default() }], ..Options::default() };
            let bytes = self.packer.pack(&Entry { kit, options, rules: Vec::new() });
            self.contents.headings.push(Heading { name, whose: Some(whose), bytes, ..Heading::default() });
        }
        let mut uses: HashMap<String, usize> = HashMap::new();
        for heading in &mut self.contents.headings {
            let first = names::handle(&heading.name, "unit");
            heading.handle.clone_from(&first);
            while let Some(count) = uses.get_mut(&heading.handle) {
                *count += 1;
                heading.handle = format!("{first}-{}", uses[&first]);
            }
            uses.insert(heading.handle.clone(), 1);
        }
        self.packer.finish(self.contents)
    }
}
