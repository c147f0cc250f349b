//! Turns a stage's turns into layers. Layers that come out the same are made once, which is how
//! effects share their work.
//!
//! "Reroll up to one die" on two red dice becomes these layers, each with a row for every pool of its dice:
//!
//! | Layer | Dice | Body |
//! |---|---|---|
//! | 0 | 2 red | `End`: the pool is tallied. |
//! | 1 | 1 red | `Roll` a red die, into layer 0. |
//! | 2 | 2 red | `Choose` a face to `Take`, into layer 1. |
//! | 3 | 2 red | `Choose` to `Stay` into layer 0, or to use the card, into layer 2. |
//!
//! A second reroll adds layers that lead into 3 where these lead into 0.

use std::collections::hash_map::Entry;
use std::ops::RangeInclusive;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::act::{ANY, Act, Chooser, Fate};
use super::dice::{DieKind, Face, Makeup, Pool, Tally};
use super::layers::{Body, Edit, Finals, Layer, Layers, Link, Load};
use super::moves::{Spot, USE_EFFORT};
use super::numbering::Numbering;
use super::phases::{Phases, StageEndings};
use crate::exact::{Budget, Exhausted};

/// Keeps the layout well inside a thread's stack.
const MOST_DEPTH: usize = 600;
const VISIT_WORK: u64 = 500;
const VISIT_BYTES: u64 = 250;

/// A layer, or `None` where play cannot go on with any pool.
type Laid = Result<Option<usize>, Exhausted>;

/// The pool's makeup part-way through an act, and the dice that are to come back into it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct InHand {
    makeup: Makeup,
    showing: Pool,
    rolling: Makeup,
    count: u8,
    /// No die of an earlier kind may still be taken.
    first_kind: DieKind,
}

/// One act being laid out.
struct Taking {
    chooser: Chooser,
    /// A merged face to take, or none for a new die, with its fate.
    options: Vec<(Option<Face>, Fate)>,
    /// `None` to take every die that it can.
    dice: Option<RangeInclusive<u8>>,
    /// Whether dice are taken kind by kind. Any order leads to the same pools, and of equal ways a player
    /// takes the first listed, so where the options are in order of kind no other needs a link.
    goes_by_kind: bool,
    then: Spot,
    seen: FxHashMap<InHand, Option<usize>>,
}

struct Layout<'a> {
    phases: &'a Phases,
    budget: &'a Budget,
    layers: Layers,
    known: FxHashMap<(Makeup, Body), usize>,
    depth: usize,
}

pub fn lay_out(phases: &Phases, pool: Pool, endings: &mut StageEndings, budget: &Budget) -> Result<Layers, Exhausted> {
    let numbering = Numbering::new(phases);
    let makeup = numbering.makeup(pool);
    let (finals, entrances) = (FxHashMap::default(), FxHashMap::default());
    let layers = Layers { numbering, all: Vec::new(), finals, entrances, load: Load::default() };
    let mut layout = Layout { phases, budget, layers, known: FxHashMap::default(), depth: 0 };
    layout.enter(Spot::Turn(0), makeup, Makeup::default())?;

    let mut layers = layout.layers;
    let largest = |kind: usize| layers.all.iter().map(|layer| layer.makeup.0[kind]).max().unwrap_or(0);
    layers.numbering.prepare(Makeup(std::array::from_fn(largest)), budget)?;
    read_finals(&mut layers, phases, endings, budget)?;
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

    fn add(&mut self, makeup: Makeup, body: Body) -> Laid {
        match &body {
            Body::Choose(_, links) if links.is_empty() => return Ok(None),
            Body::Choose(_, links) if matches!(links[..], [Link { edit: Edit::Stay, effort: 0, .. }]) => {
                return Ok(Some(links[0].to));
            }
            _ => {}
        }
        let key = (makeup, body);
        if let Some(&known) = self.known.get(&key) {
            return Ok(Some(known));
        }
        let Layers { numbering, all, load, .. } = &mut self.layers;
        let (body, rows) = (key.1.clone(), numbering.rows(makeup));
        self.budget.foresee(rows, 1)?;
        let rolls = body.children().map(|child| all[child].rolls).max().unwrap_or(0);
        let (links, steps) = match &body {
            Body::End(_) => (1, rows),
            Body::Roll(kind, _) => (numbering.faces(*kind).len(), rows * numbering.faces(*kind).len()),
            Body::Choose(_, links) => (links.len(), links.iter().map(|link| rows.min(all[link.to].rows)).sum()),
        };
        load.links += links as u64;
        load.steps += (steps + rows) as u64;
        load.rows += rows as u64;
        self.budget.foresee(1, load.work(1))?;
        let rolls = rolls + usize::from(matches!(body, Body::Roll(..)));
        all.push(Layer { makeup, rows, body, rolls, last_use: all.len(), is_entrance: false });
        self.known.insert(key, all.len() - 1);
        Ok(Some(all.len() - 1))
    }

    /// The layer in which `rolling` are rolled into a pool of `makeup`, and play goes on at `spot`.
    fn enter(&mut self, spot: Spot, makeup: Makeup, rolling: Makeup) -> Laid {
        if let Some(&known) = self.layers.entrances.get(&(spot, makeup, rolling)) {
            return Ok(known);
        }
        let layer = self.deeper(|layout| match (rolling.dice().last(), spot) {
            (Some(kind), _) => match layout.enter(spot, makeup.with(kind, 1), rolling.without(kind))? {
                Some(to) => layout.add(makeup, Body::Roll(kind, to)),
                None => Ok(None),
            },
            (None, Spot::Turn(phase)) => layout.turn(phase, makeup),
            (None, Spot::Act { .. }) => layout.act(spot, makeup),
        })?;
        self.layers.entrances.insert((spot, makeup, rolling), layer);
        Ok(layer)
    }

    fn turn(&mut self, phase: usize, makeup: Makeup) -> Laid {
        let Some(turn) = &self.phases.turns[phase] else { return self.add(makeup, Body::End(phase)) };
        let mut links = Vec::new();
        for (choice, each) in turn.uses.iter().enumerate() {
            let effort = if each.card.is_none() { 0 } else { USE_EFFORT };
            let spot = self.phases.spot(phase, choice, 0);
            let to = match spot {
                Spot::Turn(_) => self.enter(spot, makeup, Makeup::default())?,
                Spot::Act { .. } => self.act(spot, makeup)?,
            };
            links.extend(to.map(|to| Link { edit: Edit::Stay, to, effort }).filter(|link| !links.contains(link)));
        }
        self.add(makeup, Body::Choose(turn.chooser, links))
    }

    fn act(&mut self, spot: Spot, makeup: Makeup) -> Laid {
        let (chooser, act, then) = self.phases.act_at(spot);
        let numbering = &self.layers.numbering;
        let taken = |fates: &[(Face, Fate)]| -> Vec<_> {
            fates.iter().map(|&(face, fate)| (Some(numbering.merge(face)), fate)).collect()
        };
        let (chooser, listed, dice) = match act {
            Act::Pick { fates, dice } => (chooser, taken(fates), Some(dice.clone())),
            Act::Every(fates) => (Chooser::Habit, taken(fates), None),
            Act::Add { fates, dice } => {
                (chooser, fates.iter().map(|&fate| (None, fate)).collect(), Some(*dice..=*dice))
            }
            Act::Need { faces, dice } => {
                let could_show = makeup.dice().filter(|&kind| faces.iter().any(|&face| numbering.kind(face) == kind));
                if could_show.count() < usize::from(*dice.start()) {
                    return Ok(None);
                }
                let edit = Edit::If(faces.clone(), dice.clone());
                let link = self.enter(then, makeup, Makeup::default())?.map(|to| Link { edit, to, effort: 0 });
                return self.add(makeup, Body::Choose(chooser, link.into_iter().collect()));
            }
        };
        let mut options = Vec::new();
        for option in listed.into_iter().map(|(face, fate)| (face, numbering.merge_fate(fate))) {
            options.extend(Some(option).filter(|option| !options.contains(option)));
        }
        let kinds = options.iter().map(|(face, _)| face.map(|face| numbering.kind(face)));
        let goes_by_kind = chooser != Chooser::Habit && kinds.is_sorted();
        let mut taking = Taking { chooser, options, dice, goes_by_kind, then, seen: FxHashMap::default() };
        let hand =
            InHand { makeup, showing: Pool::default(), rolling: Makeup::default(), count: 0, first_kind: DieKind(0) };
        self.take(&mut taking, hand)
    }

    fn take(&mut self, taking: &mut Taking, hand: InHand) -> Laid {
        if let Some(&known) = taking.seen.get(&hand) {
            return Ok(known);
        }
        let numbering = &self.layers.numbering;
        let is_listed = |face: &Face| taking.options.iter().any(|(listed, _)| *listed == Some(*face));
        // While a kind has dice of which every one must go, nothing else needs a layer.
        let whole_kind = || hand.makeup.dice().find(|&kind| numbering.faces(kind).iter().all(is_listed));
        let only_kind = taking.dice.is_none().then(whole_kind).flatten();
        let dice = taking.dice.clone().unwrap_or(0..=ANY);
        let layer = self.deeper(|layout| {
            let mut links = Vec::new();
            if hand.count >= *dice.start() && only_kind.is_none() {
                let to = layout.put_back(hand, taking.then)?;
                links.extend(to.map(|to| Link { edit: Edit::Stay, to, effort: 0 }));
            }
            let stops = links.len();
            for place in (0..taking.options.len()).filter(|_| hand.count < *dice.end()) {
                let (face, fate) = taking.options[place];
                let mut next = InHand { count: hand.count + 1, ..hand };
                match face.map(|face| layout.layers.numbering.kind(face)) {
                    Some(kind) if !hand.makeup.has(kind) || only_kind.is_some_and(|only| only != kind) => continue,
                    Some(kind) if kind < hand.first_kind => continue,
                    Some(kind) => {
                        next.makeup = hand.makeup.without(kind);
                        if taking.goes_by_kind {
                            next.first_kind = kind;
                        }
                    }
                    None => {}
                }
                match fate {
                    Fate::Spent | Fate::Cancelled => {}
                    Fate::Rolled(kind) => next.rolling = hand.rolling.with(kind, 1),
                    Fate::Shows(face) => next.showing = hand.showing.with(face, 1),
                }
                let edit = face.map_or(Edit::Stay, Edit::Take);
                links.extend(layout.take(taking, next)?.map(|to| Link { edit, to, effort: 1 }));
            }
            // A habit stops only when it can take nothing.
            links.rotate_left(if taking.chooser == Chooser::Habit { stops } else { 0 });
            layout.add(hand.makeup, Body::Choose(taking.chooser, links))
        })?;
        taking.seen.insert(hand, layer);
        Ok(layer)
    }

    fn put_back(&mut self, hand: InHand, then: Spot) -> Laid {
        let faces = hand.showing.iter().flat_map(|(face, count)| std::iter::repeat_n(face, count.into()));
        let mut makeup =
            faces.clone().fold(hand.makeup, |makeup, face| makeup.with(self.layers.numbering.kind(face), 1));
        let mut layer = self.enter(then, makeup, hand.rolling)?;
        for face in faces {
            self.budget.spend(1, VISIT_WORK)?;
            makeup = makeup.without(self.layers.numbering.kind(face));
            let link = layer.map(|to| Link { edit: Edit::Put(face), to, effort: 0 });
            layer = self.add(makeup, Body::Choose(Chooser::Habit, link.into_iter().collect()))?;
        }
        Ok(layer)
    }
}

/// Tallies the pools of the final layers, once for each makeup.
fn read_finals(
    layers: &mut Layers,
    phases: &Phases,
    endings: &mut StageEndings,
    budget: &Budget,
) -> Result<(), Exhausted> {
    let tallying = &phases.tallying;
    let mut by_makeup = FxHashMap::<Makeup, (Arc<[u32]>, Vec<Tally>)>::default();
    for (index, layer) in layers.all.iter().enumerate() {
        let Body::End(phase) = layer.body else { continue };
        if let Entry::Vacant(unread) = by_makeup.entry(layer.makeup) {
            budget.spend(layer.rows, 40)?;
            budget.hold(layer.rows, 20)?;
            let sums =
                layers.numbering.sums(layer.makeup, |sum: Tally, face, count| sum.plus(tallying.worth[face.0], count));
            let (mut tallies, mut known) = (Vec::new(), FxHashMap::default());
            let places = sums.into_iter().map(|sum| {
                *known.entry(sum.capped(tallying.figure_caps)).or_insert_with_key(|tally| {
                    tallies.push(*tally);
                    tallies.len() as u32 - 1
                })
            });
            unread.insert((places.collect(), tallies));
        }
        let (places, tallies) = &by_makeup[&layer.makeup];
        budget.spend(tallies.len(), 40)?;
        budget.hold(tallies.len(), 80)?;
        let outcomes = tallies.iter().map(|&tally| (endings.add(phase, tally, tallying), tally)).collect();
        layers.finals.insert(index, Finals { places: places.clone(), outcomes });
    }
    Ok(())
}

/// Works out when each layer's scores can be dropped.
fn plan_memory(Layers { all, entrances, load, .. }: &mut Layers) {
    for index in 0..all.len() {
        for child in Vec::from_iter(all[index].body.children()) {
            all[child].last_use = index;
        }
    }
    entrances.values().flatten().for_each(|&layer| all[layer].is_entrance = true);
    let (mut held, mut freed) = (0, vec![0; all.len()]);
    for (index, layer) in all.iter().enumerate() {
        if !layer.is_entrance {
            freed[layer.last_use] += layer.rows as u64;
        }
        held += layer.rows as u64;
        load.peak_rows = load.peak_rows.max(held);
        held -= freed[index];
    }
}
