//! Follows the links of one entry, to a tree that has all that it could hold.

use rustc_hash::FxHashMap;

use super::node::{Body, File, Id, Info, Modifier, Node};
use crate::line::{Cause, Refusal, quote};

const MOST_BRANCHES: usize = 2_000;
const MOST_DEPTH: usize = 24;

/// Everything in a catalogue's files, by its id.
#[derive(Default)]
pub struct Index<'a> {
    pub nodes: FxHashMap<Id, &'a Node>,
    pub infos: FxHashMap<Id, &'a Info>,
    pub categories: FxHashMap<Id, &'a str>,
    pub points: Vec<Id>,
}

/// An entry or a group where it stands, with the link that put it there.
#[derive(Clone, Copy)]
pub struct Branch<'a> {
    pub parent: usize,
    pub entry: &'a Node,
    pub link: Option<&'a Node>,
}

pub struct Tree<'a> {
    pub index: &'a Index<'a>,
    /// That of the file which a roster would be of.
    pub catalogue: Id,
    /// Each comes after its parent, and before that one's next child.
    pub branches: Vec<Branch<'a>>,
    /// Whether every branch is there yet.
    pub is_whole: bool,
    /// Whether a link leads to something that no file has.
    pub has_gap: bool,
}

impl<'a> Index<'a> {
    pub fn of(files: &'a [File]) -> Self {
        let mut index = Self::default();
        for file in files {
            file.roots.iter().chain(&file.shared).for_each(|node| index.add(node));
            file.shared_infos.iter().for_each(|info| index.add_info(info));
            index.categories.extend(file.categories.iter().map(|(id, name)| (*id, name.as_str())));
            index.points.extend(&file.points);
        }
        index
    }

    fn add(&mut self, node: &'a Node) {
        if node.target.is_none() {
            self.nodes.entry(node.id).or_insert(node);
        }
        node.infos.iter().for_each(|info| self.add_info(info));
        node.children.iter().for_each(|child| self.add(child));
    }

    fn add_info(&mut self, info: &'a Info) {
        match &info.body {
            Body::Link(_) => return,
            Body::Group(infos) => infos.iter().for_each(|own| self.add_info(own)),
            Body::Profile(..) | Body::Rule(_) => {}
        }
        self.infos.entry(info.id).or_insert(info);
    }

    /// `None` for a link to something that no file has.
    pub fn branch(&self, node: &'a Node, parent: usize) -> Option<Branch<'a>> {
        Some(match node.target {
            Some(target) => Branch { parent, entry: self.nodes.get(&target)?, link: Some(node) },
            None => Branch { parent, entry: node, link: None },
        })
    }
}

impl<'a> Branch<'a> {
    /// The entry, and then its link, which adds to it.
    pub fn nodes(self) -> impl Iterator<Item = &'a Node> + Clone {
        std::iter::once(self.entry).chain(self.link)
    }

    pub fn modifiers(self) -> impl Iterator<Item = &'a Modifier> {
        self.nodes().flat_map(|node| &node.modifiers)
    }

    pub fn is_group(self) -> bool {
        self.entry.kind.is_none()
    }

    /// Whether `id` is its own, or that of its kind or of one of its categories.
    pub fn is(self, id: Id) -> bool {
        self.nodes().any(|node| node.id == id || node.categories.iter().any(|(category, _)| *category == id))
            || self.entry.kind.is_some_and(|kind| Id::of(kind) == id)
    }
}

pub fn too_tangled(name: &str, fault: &str) -> Refusal {
    Cause::PastLimit.because(format!("The entry {} {fault}.", quote(name)), "Load a sound copy of the catalogue.")
}

impl<'a> Tree<'a> {
    /// `is_left_out` is asked of each branch below the root, once that is the last.
    pub fn of(
        index: &'a Index<'a>,
        catalogue: Id,
        root: Branch<'a>,
        is_left_out: &mut dyn FnMut(&Self) -> bool,
    ) -> Result<Self, Refusal> {
        let mut tree = Self { index, catalogue, branches: vec![root], is_whole: false, has_gap: false };
        tree.grow(0, is_left_out)?;
        Ok(Self { is_whole: true, ..tree })
    }

    fn grow(&mut self, place: usize, is_left_out: &mut dyn FnMut(&Self) -> bool) -> Result<(), Refusal> {
        let name = &self.branches[0].entry.name;
        for child in self.branches[place].nodes().flat_map(|node| &node.children) {
            let Some(branch) = self.index.branch(child, place) else {
                self.has_gap = true;
                continue;
            };
            self.branches.push(branch);
            if is_left_out(self) {
                self.branches.pop();
            } else if self.upwards(place).any(|above| std::ptr::eq(self.branches[above].entry, branch.entry)) {
                return Err(too_tangled(name, "has links that go round in a circle"));
            } else if self.branches.len() > MOST_BRANCHES || self.upwards(place).count() > MOST_DEPTH {
                return Err(too_tangled(
                    name,
                    &format!("has more than {MOST_BRANCHES} parts, or nests over {MOST_DEPTH} deep"),
                ));
            } else {
                self.grow(self.branches.len() - 1, is_left_out)?;
            }
        }
        Ok(())
    }

    /// The branch itself, and each that it is under.
    pub fn upwards(&self, place: usize) -> impl Iterator<Item = usize> + Clone {
        std::iter::successors(Some(place), |&place| (place > 0).then(|| self.branches[place].parent))
    }

    /// The nearest entry above a branch, groups apart.
    pub fn owner(&self, place: usize) -> Option<usize> {
        self.upwards(place).skip(1).find(|&above| !self.branches[above].is_group())
    }

    /// Those that are under the branch at `place`.
    pub fn below(&self, place: usize) -> impl Iterator<Item = usize> {
        (place + 1..self.branches.len()).take_while(move |&other| self.branches[other].parent >= place)
    }
}
