//! From all the files of one game system to a catalogue.

use std::cmp::Reverse;
use std::collections::HashMap;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;
use serde_json::Value;

use super::limits::options;
use super::node::{Body, File, Id, Node};
use super::selections::{categories, selection};
use super::tree::{Branch, Index, Tree};
use crate::exact::{Budget, REQUEST_WORK};
use crate::line::{Cause, Refusal, quote};
use crate::lists::compendium::{Compendium, Listed};
use crate::lists::document::catalogue_tree;
use crate::lists::roster::{Makeup, OF_MODELS, Printing, Speller, System, Text, army_rules, enhancement, kit, subtree};
use crate::units::ability::Ability;
use crate::units::catalogue::{Catalogue, Extra};
use crate::units::kit::Entry;

/// Of all the units together. It bounds the time that links can multiply a small file to.
const MOST_BRANCHES: usize = 3_000_000;
/// These follow the name of a unit that is not for an ordinary game.
const LEGENDS: [&str; 2] = ["[Legends]", "[Crucible]"];
/// So many in five of a file's units have a keyword that is its faction's own.
const MOST_OF_FIVE: usize = 3;

/// What one game's catalogue is like.
pub struct Compiler {
    pub system: &'static System,
    /// A group or an entry whose name has one of these is for campaigns, and is left out.
    pub campaign: &'static [&'static str],
    /// One whose name has one of these holds enhancements, which a list may give a unit.
    pub enhancements: &'static [&'static str],
    /// Whether any other shared group does too, unless its name has one of these.
    pub other_enhancements: Option<&'static [&'static str]>,
    /// One whose name has one of these holds detachments or the like, which give rules to a whole army.
    pub settings: &'static [&'static str],
    /// The faction that a file is of, by its name.
    pub faction: fn(&str) -> &str,
    /// Whether every entry with a model's stats is a unit, wherever it stands.
    pub has_only_models: bool,
    /// Whether a weapon can be named by itself.
    pub has_lone_weapons: bool,
}

impl Compiler {
    /// For a catalogue that is nothing but units.
    pub const fn of(system: &'static System) -> Self {
        let (none, faction): (&[&str], fn(&str) -> &str) = (&[], |file| file);
        Self {
            system,
            campaign: none,
            enhancements: none,
            other_enhancements: None,
            settings: none,
            faction,
            has_only_models: false,
            has_lone_weapons: false,
        }
    }
}

/// An entry that a roster can take, in each file that has it.
type Root<'a> = Vec<(&'a File, Branch<'a>)>;

struct Work<'a> {
    compiler: &'a Compiler,
    index: &'a Index<'a>,
    speller: Speller<'a>,
    compendium: Compendium,
    rules: HashMap<Text, Vec<Ability<String>>>,
    branches: usize,
}

impl Compiler {
    /// `game` has the edition too. Each of `files` is a name and a text.
    pub fn read(
        &self,
        game: &str,
        files: &mut dyn Iterator<Item = Result<(String, String), Refusal>>,
        budget: &Budget,
    ) -> Result<Catalogue, Refusal> {
        let mut read = Vec::new();
        for file in files {
            let (name, text) = file?;
            read.extend(File::of(&catalogue_tree(&name, &text)?));
        }
        let index = Index::of(&read);
        let speller = Speller::new(self.system.listing, game, budget);
        let mut work = Work {
            compiler: self,
            index: &index,
            speller,
            compendium: Compendium::default(),
            rules: HashMap::new(),
            branches: 0,
        };
        for (_, name) in read.iter().flat_map(|file| &file.links).filter(|(id, _)| read.iter().all(|it| it.id != *id)) {
            work.compendium.lacks(format!("the file {}", quote(name)));
        }
        let roots = self.roots(&read, &index);
        let allies = self.allies(&roots, &index);
        for root in &roots {
            budget.grant(REQUEST_WORK);
            work.add_unit(root, &allies)?;
        }
        let mut seen = FxHashSet::default();
        for (file, node) in read.iter().flat_map(|file| file.roots.iter().chain(&file.shared).map(move |it| (file, it)))
        {
            let is_other = |others| node.kind.is_none() && node.target.is_none() && !has_any(&node.name, others);
            let holds_enhancements =
                self.other_enhancements.is_some_and(is_other) && !has_any(&node.name, self.settings);
            work.add_extras(file.id, node, holds_enhancements.then_some(false), &mut seen)?;
        }
        Ok(work.compendium.finish(self.has_lone_weapons))
    }

    /// Each once, with the file that it is most at home in first.
    fn roots<'a>(&self, files: &'a [File], index: &Index<'a>) -> Vec<Root<'a>> {
        let mut roots: IndexMap<Id, Root> = IndexMap::new();
        for file in files {
            let mut nodes: Vec<&Node> = file.roots.iter().collect();
            if self.has_only_models {
                nodes.extend(&file.shared);
                let mut place = 0;
                while let Some(node) = nodes.get(place).copied() {
                    nodes.extend(node.children.iter().filter(|_| !has_stats(node)));
                    place += 1;
                }
            }
            let branches = nodes.into_iter().filter_map(|node| index.branch(node, 0));
            let is_unit = |entry: &Node| {
                matches!(entry.kind, Some("unit" | "model")) || (self.has_only_models && has_stats(entry))
            };
            for branch in branches.filter(|branch| is_unit(branch.entry)) {
                roots.entry(branch.entry.id).or_default().push((file, branch));
            }
        }
        let mut roots: Vec<Root> = roots.into_values().collect();
        for root in &mut roots {
            root.sort_by_key(|(file, branch)| {
                let has_cost = branch.nodes().any(|node| node.points.is_some_and(|points| points > 0));
                let is_at_home = file.shared.iter().any(|node| node.id == branch.entry.id);
                let is_hidden = branch.nodes().any(|node| node.is_hidden);
                (Reverse(has_cost), Reverse(is_at_home), is_hidden, file.is_library, file.name.len())
            });
        }
        roots
    }

    /// For each faction, the keywords of factions that most of its own units have. It fields any unit with only those.
    fn allies<'a>(&self, roots: &[Root<'a>], index: &'a Index<'a>) -> Vec<(&'a str, Vec<&'a str>)> {
        let mut factions: IndexMap<&str, (usize, IndexMap<&str, usize>)> = IndexMap::new();
        for &(file, branch) in roots.iter().filter_map(|root| root.first()) {
            let (units, keywords) = factions.entry((self.faction)(&file.name)).or_default();
            *units += 1;
            let tree = Tree { index, catalogue: file.id, branches: vec![branch], is_whole: true, has_gap: false };
            faction_keywords(&tree).into_iter().for_each(|keyword| *keywords.entry(keyword).or_default() += 1);
        }
        let usual = |(units, keywords): (usize, IndexMap<&'a str, usize>)| {
            Vec::from_iter(
                keywords.into_iter().filter(|(_, count)| 5 * count >= MOST_OF_FIVE * units).map(|(keyword, _)| keyword),
            )
        };
        factions.into_iter().map(|(faction, counts)| (faction, usual(counts))).collect()
    }
}

fn faction_keywords<'a>(tree: &Tree<'a>) -> Vec<&'a str> {
    categories(tree, 0).into_iter().filter(|name| name.starts_with("Faction:")).collect()
}

fn has_stats(entry: &Node) -> bool {
    entry.infos.iter().any(|info| matches!(&info.body, Body::Profile(kind, _) if OF_MODELS.contains(&kind.as_str())))
}

fn has_any(name: &str, signs: &[&str]) -> bool {
    signs.iter().any(|sign| name.contains(sign))
}

impl<'a> Work<'a> {
    fn tree(&mut self, catalogue: Id, root: Branch<'a>) -> Result<Tree<'a>, Refusal> {
        let (Compiler { campaign, enhancements, .. }, branches) = (self.compiler, &mut self.branches);
        let mut is_left_out = |tree: &Tree| {
            let last = tree.branches.len() - 1;
            let Branch { entry, .. } = tree.branches[last];
            *branches += 1;
            let is_apart = has_any(&entry.name, campaign) || has_any(&entry.name, enhancements);
            (is_apart && entry.infos.is_empty() && entry.kind != Some("model"))
                || *branches > MOST_BRANCHES
                || tree.hidden(last).is_always_positive()
        };
        let tree = Tree::of(self.index, catalogue, root, &mut is_left_out)?;
        if self.branches > MOST_BRANCHES {
            let problem = format!("The catalogue's units have more than {MOST_BRANCHES} parts between them.");
            return Err(Cause::PastLimit.because(problem, "Load a sound copy of it."));
        }
        Ok(tree)
    }

    fn add_unit(&mut self, root: &Root<'a>, allies: &[(&str, Vec<&str>)]) -> Result<(), Refusal> {
        let (file, branch) = root[0];
        let tree = self.tree(file.id, branch)?;
        let written = selection(&tree, 0)?;
        let makeup = Makeup::of(subtree(&written));
        let printing = Printing { is_catalogue: true, ..Printing::default() };
        let mut kit = kit(self.compiler.system, &makeup, printing, &mut self.speller);
        let unit = &mut kit.parts[0];
        let is_legends = has_any(&unit.name, &LEGENDS) || unit.keywords.iter().any(|keyword| keyword == "legends");
        unit.name = LEGENDS.iter().fold(unit.name.clone(), |name, tag| name.replace(tag, "")).trim().to_owned();
        if tree.has_gap {
            unit.ignore("wargear that is in a missing file");
            if kit.parts.iter().all(|part| part.weapons.is_empty()) {
                self.compendium.lacks(format!("weapons for {}", kit.name()));
                return Ok(());
            }
        }

        let keywords = faction_keywords(&tree);
        let is_ally =
            |(_, own): &&(&str, Vec<&str>)| !keywords.is_empty() && keywords.iter().all(|it| own.contains(it));
        let homes = root.iter().map(|(file, _)| (self.compiler.faction)(&file.name));
        let mut factions: Vec<String> = Vec::new();
        for faction in homes.chain(allies.iter().filter(is_ally).map(|(faction, _)| *faction)) {
            factions.extend((!factions.iter().any(|known| known == faction)).then(|| faction.to_owned()));
        }
        let rules = self.rules(makeup.all.iter().copied().filter(|it| it["type"] != "upgrade"), false);
        let entry = Entry { kit, options: options(&tree), rules };
        self.compendium.add(Listed { entry, aliases: Vec::new(), factions, is_legends, has_gap: tree.has_gap });
        Ok(())
    }

    /// The army's rules that `selections` have, each once.
    fn rules<'v>(&mut self, selections: impl Iterator<Item = &'v Value>, are_settings: bool) -> Vec<Ability<String>> {
        let (system, mut rules) = (self.compiler.system, Vec::new());
        for text in selections.flat_map(|selection| (system.army_rules)(selection, are_settings)) {
            let read = |text: &Text| army_rules(system, text, Printing::default(), &mut self.speller);
            for rule in self.rules.entry(text).or_insert_with_key(read).iter() {
                rules.extend((!rules.contains(rule)).then(|| rule.clone()));
            }
        }
        rules
    }

    /// Adds each enhancement and setting that is under `node`. `is_setting` says which of the two its parent holds.
    fn add_extras(
        &mut self,
        catalogue: Id,
        node: &'a Node,
        is_setting: Option<bool>,
        seen: &mut FxHashSet<Id>,
    ) -> Result<(), Refusal> {
        let Compiler { campaign, enhancements, settings, system, .. } = self.compiler;
        // Whatever a link leads to is shared, and so has its own turn, unless that is what makes it an extra.
        let Some(branch) = self
            .index
            .branch(node, 0)
            .filter(|it| it.link.is_none() || is_setting.is_some() || !node.children.is_empty())
        else {
            return Ok(());
        };
        let Node { name, kind, id, infos, children, .. } = branch.entry;
        let holds = [(settings, true), (enhancements, false)].into_iter().find(|(signs, _)| has_any(name, signs));
        let is_setting = is_setting.or(holds.map(|(_, is_setting)| is_setting));
        if (infos.is_empty() && has_any(name, campaign))
            || (is_setting.is_some() && *kind == Some("upgrade") && !seen.insert(*id))
        {
            return Ok(());
        }
        let is_one = *kind == Some("upgrade") && (!infos.is_empty() || children.is_empty());
        let Some(is_setting) = is_setting.filter(|_| is_one) else {
            // A link is followed only to one entry, so that no chain of them can go deep.
            return node.children.iter().try_for_each(|child| self.add_extras(catalogue, child, is_setting, seen));
        };
        let written = selection(&self.tree(catalogue, branch)?, 0)?;
        let extra = match is_setting {
            true => Extra::Rules(self.rules(subtree(&written).into_iter(), true)),
            false => Extra::Enhancement(enhancement(system, &written, &mut self.speller)),
        };
        self.compendium.add_extra(name.split(" (").next().unwrap_or(name), &extra);
        Ok(())
    }
}
