//! Turns a stage's rules into layers. Layers that come out the same are made once, which is how
//! effects share their work.

use std::collections::hash_map::Entry;
use std::ops::RangeInclusive;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::grid::Grid;
use super::layers::{Body, Finals, Layer, Layers, Link, Load, Step};
use super::moves::Spot;
use super::{Endings, Rules};
use crate::exact::{Budget, Exhausted};
use crate::play::dice::Shape;
use crate::play::{ANY, Act, Chooser, Face, Fate, Pool, Tally};

/// Using a card or a token weighs more than rerolling any number of dice.
pub const USE_EFFORT: u16 = 256;
/// Keeps the layout well inside a thread's stack.
const MOST_DEPTH: usize = 600;
const VISIT_WORK: u64 = 500;
const VISIT_BYTES: u64 = 250;

/// A layer, or `None` where play cannot go on with any pool.
type Laid = Result<Option<usize>, Exhausted>;

/// The pool's shape part-way through an act, and the dice that are to come back into it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Hand {
    shape: Shape,
    showing: Pool,
    rolling: Shape,
    count: u8,
}

/// One act being laid out.
struct Taking {
    chooser: Chooser,
    /// A merged face to take, or none for a new die, with its fate.
    options: Vec<(Option<Face>, Fate)>,
    /// `None` to take every die that it can.
    dice: Option<RangeInclusive<u8>>,
    then: Spot,
    seen: FxHashMap<Hand, Option<usize>>,
}

struct Layout<'a> {
    rules: &'a Rules,
    budget: &'a Budget,
    layers: Layers,
    known: FxHashMap<(Shape, Body), usize>,
    depth: usize,
}

pub fn lay_out(rules: &Rules, pool: Pool, endings: &mut Endings, budget: &Budget) -> Result<Layers, Exhausted> {
    let grid = Grid::new(rules);
    let shape = grid.shape(pool);
    let (finals, entrances) = (FxHashMap::default(), FxHashMap::default());
    let layers = Layers { grid, all: Vec::new(), finals, entrances, load: Load::default() };
    let mut layout = Layout { rules, budget, layers, known: FxHashMap::default(), depth: 0 };
    layout.enter(Spot::Turn(0), shape, Shape::default())?;

    let mut layers = layout.layers;
    let largest = |kind: usize| layers.all.iter().map(|layer| layer.shape.0[kind]).max().unwrap_or(0);
    layers.grid.prepare(Shape(std::array::from_fn(largest)), budget)?;
    read_finals(&mut layers, rules, endings, budget)?;
    plan_memory(&mut layers);
    Ok(layers)
}

impl Layout<'_> {
    fn deeper(&mut self, lay: impl FnOnce(&mut Self) -> Laid) -> Laid {
        self.budget.spend(1, VISIT_WORK)?;
        self.budget.hold(1, VISIT_BYTES)?;
        if self.depth == MOST_DEPTH {
            return Err(Exhausted::Memory);
        }
        self.depth += 1;
        let laid = lay(self);
        self.depth -= 1;
        laid
    }

    fn add(&mut self, shape: Shape, body: Body) -> Laid {
        match &body {
            Body::Choose(_, links) if links.is_empty() => return Ok(None),
            Body::Choose(_, links) if matches!(links[..], [Link { step: Step::Stay, effort: 0, .. }]) => {
                return Ok(Some(links[0].to));
            }
            _ => {}
        }
        let key = (shape, body);
        if let Some(&known) = self.known.get(&key) {
            return Ok(Some(known));
        }
        let Layers { grid, all, load, .. } = &mut self.layers;
        let (body, rows) = (key.1.clone(), grid.rows(shape));
        self.budget.foresee(rows, 1)?;
        let rolls = body.children().map(|child| all[child].rolls).max().unwrap_or(0);
        let (links, steps) = match &body {
            Body::End(_) => (1, rows),
            Body::Roll(kind, _) => (grid.faces(*kind).len(), rows * grid.faces(*kind).len()),
            Body::Choose(_, links) => (links.len(), links.iter().map(|link| rows.min(all[link.to].rows)).sum()),
        };
        load.links += links as u64;
        load.steps += (steps + rows) as u64;
        load.rows += rows as u64;
        self.budget.foresee(1, load.work(1))?;
        let rolls = rolls + usize::from(matches!(body, Body::Roll(..)));
        all.push(Layer { shape, rows, body, rolls, needed_until: None });
        self.known.insert(key, all.len() - 1);
        Ok(Some(all.len() - 1))
    }

    /// The layer in which `rolling` are rolled into a pool of `shape`, and play goes on at `spot`.
    fn enter(&mut self, spot: Spot, shape: Shape, rolling: Shape) -> Laid {
        if let Some(&known) = self.layers.entrances.get(&(spot, shape, rolling)) {
            return Ok(known);
        }
        let layer = self.deeper(|layout| match (rolling.dice().next(), spot) {
            (Some(kind), _) => match layout.enter(spot, shape.with(kind, 1), rolling.without(kind))? {
                Some(to) => layout.add(shape, Body::Roll(kind, to)),
                None => Ok(None),
            },
            (None, Spot::Turn(phase)) => layout.turn(phase, shape),
            (None, Spot::Act { .. }) => layout.act(spot, shape),
        })?;
        self.layers.entrances.insert((spot, shape, rolling), layer);
        Ok(layer)
    }

    fn turn(&mut self, phase: usize, shape: Shape) -> Laid {
        let Some(turn) = &self.rules.turns[phase] else { return self.add(shape, Body::End(phase)) };
        let mut links = Vec::new();
        for (choice, each) in turn.uses.iter().enumerate() {
            let effort = if each.name.is_empty() { 0 } else { USE_EFFORT };
            let spot = self.rules.spot(phase, choice, 0);
            let to = match spot {
                Spot::Turn(_) => self.enter(spot, shape, Shape::default())?,
                Spot::Act { .. } => self.act(spot, shape)?,
            };
            links.extend(to.map(|to| Link { step: Step::Stay, to, effort }).filter(|link| !links.contains(link)));
        }
        self.add(shape, Body::Choose(turn.chooser, links))
    }

    fn act(&mut self, spot: Spot, shape: Shape) -> Laid {
        let (chooser, act, then) = self.rules.act_at(spot);
        let grid = &self.layers.grid;
        let taken = |fates: &[(Face, Fate)]| -> Vec<_> {
            fates.iter().map(|&(face, fate)| (Some(grid.merge(face)), fate)).collect()
        };
        let (chooser, listed, dice) = match act {
            Act::Pick { fates, dice } => (chooser, taken(fates), Some(dice.clone())),
            Act::Every(fates) => (Chooser::Habit, taken(fates), None),
            Act::Add { fates, dice } => {
                (chooser, fates.iter().map(|&fate| (None, fate)).collect(), Some(*dice..=*dice))
            }
            Act::Need { faces, dice } => {
                let could_show = shape.dice().filter(|&kind| faces.iter().any(|&face| grid.kind(face) == kind));
                if could_show.count() < usize::from(*dice.start()) {
                    return Ok(None);
                }
                let step = Step::If(faces.clone(), dice.clone());
                let link = self.enter(then, shape, Shape::default())?.map(|to| Link { step, to, effort: 0 });
                return self.add(shape, Body::Choose(chooser, link.into_iter().collect()));
            }
        };
        let mut options = Vec::new();
        for option in listed.into_iter().map(|(face, fate)| (face, grid.merge_fate(fate))) {
            options.extend(Some(option).filter(|option| !options.contains(option)));
        }
        let mut taking = Taking { chooser, options, dice, then, seen: FxHashMap::default() };
        self.take(&mut taking, Hand { shape, showing: Pool::default(), rolling: Shape::default(), count: 0 })
    }

    fn take(&mut self, taking: &mut Taking, hand: Hand) -> Laid {
        if let Some(&known) = taking.seen.get(&hand) {
            return Ok(known);
        }
        let grid = &self.layers.grid;
        let is_listed = |face: &Face| taking.options.iter().any(|(listed, _)| *listed == Some(*face));
        // While a kind has dice of which every one must go, nothing else needs a layer.
        let whole_kind = || hand.shape.dice().find(|&kind| grid.faces(kind).iter().all(is_listed));
        let only_kind = taking.dice.is_none().then(whole_kind).flatten();
        let dice = taking.dice.clone().unwrap_or(0..=ANY);
        let layer = self.deeper(|layout| {
            let mut links = Vec::new();
            if hand.count >= *dice.start() && only_kind.is_none() {
                let to = layout.put_back(hand, taking.then)?;
                links.extend(to.map(|to| Link { step: Step::Stay, to, effort: 0 }));
            }
            let stops = links.len();
            for place in (0..taking.options.len()).filter(|_| hand.count < *dice.end()) {
                let (face, fate) = taking.options[place];
                let mut next = Hand { count: hand.count + 1, ..hand };
                match face.map(|face| layout.layers.grid.kind(face)) {
                    Some(kind) if !hand.shape.has(kind) || only_kind.is_some_and(|only| only != kind) => continue,
                    Some(kind) => next.shape = hand.shape.without(kind),
                    None => {}
                }
                match fate {
                    Fate::Spent | Fate::Cancelled => {}
                    Fate::Rolled(kind) => next.rolling = hand.rolling.with(kind, 1),
                    Fate::Shows(face) => next.showing = hand.showing.with(face, 1),
                }
                let step = face.map_or(Step::Stay, Step::Take);
                links.extend(layout.take(taking, next)?.map(|to| Link { step, to, effort: 1 }));
            }
            // A habit stops only when it can take nothing.
            links.rotate_left(if taking.chooser == Chooser::Habit { stops } else { 0 });
            layout.add(hand.shape, Body::Choose(taking.chooser, links))
        })?;
        taking.seen.insert(hand, layer);
        Ok(layer)
    }

    fn put_back(&mut self, hand: Hand, then: Spot) -> Laid {
        let faces = hand.showing.iter().flat_map(|(face, count)| std::iter::repeat_n(face, count.into()));
        let mut shape = faces.clone().fold(hand.shape, |shape, face| shape.with(self.layers.grid.kind(face), 1));
        let mut layer = self.enter(then, shape, hand.rolling)?;
        for face in faces {
            self.budget.spend(1, VISIT_WORK)?;
            shape = shape.without(self.layers.grid.kind(face));
            let link = layer.map(|to| Link { step: Step::Put(face), to, effort: 0 });
            layer = self.add(shape, Body::Choose(Chooser::Habit, link.into_iter().collect()))?;
        }
        Ok(layer)
    }
}

/// Tallies the pools of the final layers, once for each shape.
fn read_finals(layers: &mut Layers, rules: &Rules, endings: &mut Endings, budget: &Budget) -> Result<(), Exhausted> {
    let reading = &rules.reading;
    let mut by_shape = FxHashMap::<Shape, (Arc<[u32]>, Vec<Tally>)>::default();
    for (index, layer) in layers.all.iter().enumerate() {
        let Body::End(phase) = layer.body else { continue };
        if let Entry::Vacant(unread) = by_shape.entry(layer.shape) {
            budget.spend(layer.rows, 40)?;
            budget.hold(layer.rows, 20)?;
            let sums = layers.grid.sums(layer.shape, |sum: Tally, face, count| sum.plus(reading.worth[face.0], count));
            let (mut tallies, mut known) = (Vec::new(), FxHashMap::default());
            let places = sums.into_iter().map(|sum| {
                *known.entry(sum.capped(reading.figure_caps)).or_insert_with_key(|tally| {
                    tallies.push(*tally);
                    tallies.len() as u32 - 1
                })
            });
            unread.insert((places.collect(), tallies));
        }
        let (places, tallies) = &by_shape[&layer.shape];
        budget.spend(tallies.len(), 40)?;
        budget.hold(tallies.len(), 80)?;
        let outcomes = tallies.iter().map(|&tally| (endings.add(phase, tally, reading), tally)).collect();
        layers.finals.insert(index, Finals { places: places.clone(), outcomes });
    }
    Ok(())
}

/// Works out when each layer's scores can be dropped.
fn plan_memory(Layers { all, entrances, load, .. }: &mut Layers) {
    let mut needed_until: Vec<Option<usize>> = (0..all.len()).map(Some).collect();
    for (index, layer) in all.iter().enumerate() {
        layer.body.children().for_each(|child| needed_until[child] = Some(index));
    }
    entrances.values().flatten().for_each(|&layer| needed_until[layer] = None);
    let (mut held, mut freed) = (0, vec![0; all.len()]);
    for (index, (layer, until)) in all.iter_mut().zip(needed_until).enumerate() {
        layer.needed_until = until;
        until.into_iter().for_each(|until| freed[until] += layer.rows as u64);
        held += layer.rows as u64;
        load.peak_rows = load.peak_rows.max(held);
        held -= freed[index];
    }
}
