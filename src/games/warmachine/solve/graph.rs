//! Every position that a fight can reach, with the actions and dice that join them.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::ops::Range;

use crate::exact::{Budget, Exhausted};
use crate::games::warmachine::dice::{Fall, Strike, Throw};
use crate::games::warmachine::fight::Fight;
use crate::games::warmachine::position::{Action, Position};

const NODE_WORK: u64 = 700;
const FALL_WORK: u64 = 140;
const FACE_SET_WORK: u64 = 100;
/// A growing vector or map has up to twice the room that it uses.
const SLACK: u64 = 2;

/// A place in [`Graph::nodes`].
pub type NodeId = usize;

pub struct Node {
    pub position: Position,
    pub branches: Range<usize>,
    /// The most dice that can still be rolled.
    pub height: u32,
}

/// One action in a position.
pub struct Branch {
    pub action: Action,
    pub dice: u32,
    edges: Range<usize>,
}

/// The falls of a branch's dice that lead to the same thing.
pub struct Edge {
    pub to: NodeId,
    /// Out of six to the branch's dice.
    pub weight: u64,
    pub gain: u32,
    pub strike: Strike,
}

#[derive(Default)]
pub struct Graph {
    /// The start comes first.
    pub nodes: Vec<Node>,
    /// Each node comes after all those that it leads to.
    pub order: Vec<NodeId>,
    branches: Vec<Branch>,
    edges: Vec<Edge>,
    ids: HashMap<Position, NodeId, BuildHasherDefault<Mixer>>,
}

impl Graph {
    pub fn of(fight: &Fight, start: Position, budget: &Budget) -> Result<Self, Exhausted> {
        let mut graph = Self::default();
        let mut falls = HashMap::<Option<Throw>, Vec<(Fall, u64)>, BuildHasherDefault<Mixer>>::default();
        falls.insert(None, vec![(Fall::Nothing, 1)]);
        graph.intern(start);
        let mut next = 0;
        while let Some(at) = graph.nodes.get(next).map(|node| node.position) {
            budget.spend(1, NODE_WORK)?;
            let first = graph.branches.len();
            for action in fight.actions(&at) {
                let throw = fight.throw(&at, action);
                if let Some(new) = throw.filter(|_| !falls.contains_key(&throw)) {
                    budget.spend(new.face_sets(), FACE_SET_WORK)?;
                    falls.insert(throw, new.falls());
                }
                let dice = throw.map_or(0, |throw| throw.hand().rolled().into());
                let edges = graph.follow(fight, at, action, &falls[&throw], budget)?;
                graph.branches.push(Branch { action, dice, edges });
            }
            graph.nodes[next].branches = first..graph.branches.len();
            next += 1;
        }
        graph.sort();
        Ok(graph)
    }

    /// `at` must be reachable from the start.
    pub fn id_of(&self, at: &Position) -> NodeId {
        self.ids[at]
    }

    pub fn branches_of(&self, id: NodeId) -> &[Branch] {
        &self.branches[self.nodes[id].branches.clone()]
    }

    pub fn edges_of(&self, branch: &Branch) -> &[Edge] {
        &self.edges[branch.edges.clone()]
    }

    /// How many dice fewer than the most are rolled by taking `edge`, of `branch`, from `id`.
    pub fn shortfall(&self, id: NodeId, branch: &Branch, edge: &Edge) -> u32 {
        self.nodes[id].height - branch.dice - self.nodes[edge.to].height
    }

    fn intern(&mut self, position: Position) -> NodeId {
        *self.ids.entry(position).or_insert_with(|| {
            self.nodes.push(Node { position, branches: 0..0, height: 0 });
            self.nodes.len() - 1
        })
    }

    fn follow(
        &mut self,
        fight: &Fight,
        at: Position,
        action: Action,
        falls: &[(Fall, u64)],
        budget: &Budget,
    ) -> Result<Range<usize>, Exhausted> {
        budget.spend(falls.len(), FALL_WORK)?;
        let (first, known) = (self.edges.len(), self.nodes.len());
        for &(fall, weight) in falls {
            let change = fight.after(at, action, fall);
            let edge = Edge { to: self.intern(change.to), weight, gain: change.gain, strike: change.strike };
            match self.edges[first..].last_mut() {
                Some(last) if (last.to, last.gain, last.strike) == (edge.to, edge.gain, edge.strike) => {
                    last.weight += weight
                }
                _ => self.edges.push(edge),
            }
        }
        let node_bytes = size_of::<(Node, Position, NodeId, NodeId)>();
        let bytes = (self.nodes.len() - known) * node_bytes + (self.edges.len() - first) * size_of::<Edge>();
        budget.hold(bytes + size_of::<Branch>(), SLACK)?;
        Ok(first..self.edges.len())
    }

    /// Fills in the order and the heights. No position leads back to itself, since each action moves
    /// an attack on, ends a turn or spends a point.
    fn sort(&mut self) {
        let mut is_open = vec![false; self.nodes.len()];
        let mut stack = vec![(0, false)];
        while let Some((id, is_ready)) = stack.pop() {
            let edges = self
                .branches_of(id)
                .iter()
                .flat_map(|branch| self.edges_of(branch).iter().map(|edge| (branch.dice, edge.to)));
            if is_ready {
                self.nodes[id].height = edges.map(|(dice, to)| dice + self.nodes[to].height).max().unwrap_or(0);
                self.order.push(id);
            } else if !std::mem::replace(&mut is_open[id], true) {
                stack.push((id, true));
                stack.extend(edges.filter(|(_, to)| !is_open[*to]).map(|(_, to)| (to, false)));
            }
        }
    }
}

/// A multiplicative hash. A position is a dozen small fields, on which the standard hash would be most
/// of the graph's cost.
#[derive(Default)]
struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u8(byte));
    }

    fn write_u8(&mut self, value: u8) {
        self.write_u64(value.into());
    }

    fn write_u32(&mut self, value: u32) {
        self.write_u64(value.into());
    }

    fn write_usize(&mut self, value: usize) {
        self.write_u64(value as u64);
    }

    fn write_u64(&mut self, value: u64) {
        self.0 = (self.0.rotate_left(26) ^ value).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    }

    fn finish(&self) -> u64 {
        self.0.rotate_left(26)
    }
}
