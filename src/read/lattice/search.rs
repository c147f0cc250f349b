//! Keeps the cheapest paths through a line, a token at a time.

use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::FxBuildHasher;

use super::footing::Footing;
use super::step::Step;

/// The steps that a latitude has, and how a path moves by them.
pub trait Lattice {
    /// How many paths are kept at each token.
    fn beam(&self) -> usize;

    /// Whether a path is dropped as soon as a cheaper one stands where it does.
    const KEEPS_ONLY_TIES: bool;

    fn steps(&self, at: usize, footing: Footing) -> Vec<Step>;

    fn after(footing: Footing, step: &Step) -> Footing;
}

/// A step, the footing after it, and a hash of what it brings.
type Onward = (Rc<Step>, Footing, Option<u64>);

/// A step, where it starts, and the path before it.
struct Link(Rc<Step>, usize, Option<Rc<Link>>);

#[derive(Clone)]
pub struct Path {
    cost: u32,
    /// Of paths that cost alike, those with less of this come first.
    doubt: u32,
    footing: Footing,
    /// A hash of all that its steps bring.
    pub pieces: u64,
    last: Option<Rc<Link>>,
}

impl Path {
    /// Each with the token that it starts at.
    pub fn steps(&self) -> Vec<(usize, &Step)> {
        let links = std::iter::successors(self.last.as_ref(), |link| link.2.as_ref());
        let mut steps: Vec<(usize, &Step)> = links.map(|link| (link.1, &*link.0)).collect();
        steps.reverse();
        steps
    }
}

impl Drop for Link {
    /// A long path would otherwise be dropped by recursion.
    fn drop(&mut self) {
        while let Some(mut before) = self.2.take().and_then(Rc::into_inner) {
            self.2 = before.2.take();
        }
    }
}

/// The paths over `tokens` tokens from one of the `openings`, the cheapest first. If there is none, the places at which
/// some path stood.
pub fn cheapest_paths<L: Lattice>(
    lattice: &L,
    tokens: usize,
    openings: impl IntoIterator<Item = Footing>,
) -> Result<Vec<Path>, Vec<(usize, Footing)>> {
    let mut beams: Vec<Vec<Path>> = vec![Vec::new(); tokens + 1];
    beams[0].extend(openings.into_iter().map(|footing| Path { cost: 0, doubt: 0, footing, pieces: 0, last: None }));
    let mut reached = Vec::new();
    for at in 0..tokens {
        let mut known: Vec<(Footing, Vec<Onward>)> = Vec::new();
        for path in cheapest(lattice, std::mem::take(&mut beams[at])) {
            let place = known.iter().position(|(footing, _)| *footing == path.footing).unwrap_or_else(|| {
                let onward = |step: Step| {
                    let is_idle = step.pieces.is_empty() && step.restating.is_none() && step.question.is_none();
                    let brings = (!is_idle).then(|| FxBuildHasher.hash_one((&step.pieces, step.restating)));
                    let footing = L::after(path.footing, &step);
                    (Rc::new(step), footing, brings)
                };
                known.push((path.footing, lattice.steps(at, path.footing).into_iter().map(onward).collect()));
                reached.push((at, path.footing));
                known.len() - 1
            });
            for (step, footing, brings) in &known[place].1 {
                beams[step.end].push(Path {
                    cost: path.cost + step.cost,
                    doubt: path.doubt + u32::from(step.is_idiom) + u32::from(step.is_unlikely) + 2 * step.rank,
                    footing: *footing,
                    pieces: brings.map_or(path.pieces, |brings| FxBuildHasher.hash_one((path.pieces, brings))),
                    last: Some(Rc::new(Link(step.clone(), at, path.last.clone()))),
                });
            }
        }
    }
    Some(cheapest(lattice, beams.pop().unwrap_or_default())).filter(|paths| !paths.is_empty()).ok_or(reached)
}

/// Of paths that bring the same and stand alike, only the first is kept.
fn cheapest<L: Lattice>(lattice: &L, mut paths: Vec<Path>) -> Vec<Path> {
    if paths.len() < 2 {
        return paths;
    }
    paths.sort_by_key(|path| (path.cost, path.doubt));
    let mut kept: Vec<Path> = Vec::new();
    for path in paths {
        let outdoes = |known: &Path| {
            known.footing == path.footing
                && (known.pieces == path.pieces || (L::KEEPS_ONLY_TIES && known.cost < path.cost))
        };
        if kept.len() < lattice.beam() && !kept.iter().any(outdoes) {
            kept.push(path);
        }
    }
    kept
}
