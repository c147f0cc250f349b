//! Keeps the cheapest paths through a line, a token at a time.

use std::rc::Rc;

use super::draft::{self, Rewording};
use super::steps::{Footing, Part, Piece, Step, Stepper, loose_tokens};
use crate::line::lexicon::Lexicon;
use crate::line::range;
use crate::line::token::{Lexed, Token};

/// How many paths are kept at each token.
const BEAM: usize = 24;
/// With more unknown words than this, no fix is near enough to offer.
const MOST_GUESSES: u32 = 3;

/// How much may be made of unknown words.
#[derive(Clone, Copy, PartialEq)]
pub enum Latitude {
    /// They may name a profile.
    Names,
    /// They may also be changed or dropped.
    Guesses,
}

struct Path {
    cost: u32,
    idioms: u32,
    guesses: u32,
    footing: Footing,
    /// The last step, and the path before it.
    last: Option<(Rc<Step>, Rc<Path>)>,
}

impl Path {
    fn then(self: &Rc<Self>, step: Rc<Step>, rest: &[Token]) -> Self {
        let brings = |wanted| {
            step.pieces
                .iter()
                .any(|it| matches!(it, Piece::Words(part, _) | Piece::Default(part, _) if *part == wanted))
        };
        let mut footing = self.footing;
        footing.has_attack |= brings(Part::Attack);
        if brings(Part::Attack) || brings(Part::Target) || step.unknown.is_some() {
            (footing.wants_goal, footing.is_fresh) = (false, false);
        }
        match step.goes_to {
            Some(Part::Goal) => footing.wants_goal = true,
            Some(side) => (footing.side, footing.wants_goal, footing.is_fresh) = (side, false, true),
            // In `chance to kill T12 with A6`, the target comes first.
            None if brings(Part::Goal)
                && !footing.has_attack
                && !rest.first().is_some_and(|next| next.is("on") || next.is("from"))
                && rest.iter().any(|it| it.is("with") || it.is("using")) =>
            {
                footing.side = Part::Target;
            }
            None => {}
        }
        let idioms = self.idioms + u32::from(step.is_idiom) + u32::from(step.is_unlikely);
        let (cost, guesses) = (self.cost + step.cost, self.guesses + u32::from(step.is_guess));
        Self { cost, idioms, guesses, footing, last: Some((step, self.clone())) }
    }

    fn steps(&self) -> Vec<&Step> {
        let paths = std::iter::successors(self.last.as_ref(), |(_, before)| before.last.as_ref());
        let mut steps: Vec<&Step> = paths.map(|(step, _)| &**step).collect();
        steps.reverse();
        steps
    }
}

/// The rewordings of `line` from the character `body_start` on, the cheapest first. `prefix` is the game and its
/// edition, and `lexicons` are the game's words for attacks, targets and goals.
pub fn rewordings(
    line: &str,
    body_start: usize,
    prefix: &str,
    lexicons: [&Lexicon; 3],
    latitude: Latitude,
) -> Vec<Rewording> {
    let Ok(Lexed { mut tokens, label }) = loose_tokens(line) else { return Vec::new() };
    tokens.retain(|token| token.span.start >= body_start);
    let mut ranges = Vec::new();
    let Ok(tokens) = range::resolve(tokens, &[], &mut ranges) else { return Vec::new() };
    let (tokens, chars) = ((lexicons[0].tidy)(&tokens), Vec::from_iter(line.chars()));
    let guesses = latitude == Latitude::Guesses;
    let stepper = Stepper { line: &chars, tokens: &tokens, ranges: &ranges, lexicons, guesses };

    let footing = Footing { side: Part::Attack, wants_goal: false, is_fresh: true, has_attack: false };
    let mut beams: Vec<Vec<Rc<Path>>> = vec![Vec::new(); tokens.len() + 1];
    beams[0].push(Rc::new(Path { cost: 0, idioms: 0, guesses: 0, footing, last: None }));
    for at in 0..tokens.len() {
        let mut known: Vec<(Footing, Vec<Rc<Step>>)> = Vec::new();
        for path in cheapest(std::mem::take(&mut beams[at])) {
            let place = known.iter().position(|(footing, _)| *footing == path.footing).unwrap_or_else(|| {
                known.push((path.footing, distinct(stepper.from(at, path.footing))));
                known.len() - 1
            });
            for step in known[place].1.iter().filter(|step| !step.is_guess || path.guesses < MOST_GUESSES) {
                beams[step.end].push(Rc::new(path.then(step.clone(), &tokens[step.end..])));
            }
        }
    }

    let mut found: Vec<Rewording> = Vec::new();
    for path in cheapest(beams.pop().unwrap_or_default()) {
        let rewording = draft::write(prefix, &path.steps(), lexicons, label.as_deref());
        found.extend(rewording.filter(|new| found.iter().all(|known| known.line != new.line)));
    }
    found
}

fn cheapest(mut paths: Vec<Rc<Path>>) -> Vec<Rc<Path>> {
    paths.sort_by_key(|path| (path.cost, path.idioms));
    paths.truncate(BEAM);
    paths
}

fn distinct(steps: Vec<Step>) -> Vec<Rc<Step>> {
    let mut distinct: Vec<Rc<Step>> = Vec::new();
    for step in steps {
        if distinct.iter().all(|known| **known != step) {
            distinct.push(Rc::new(step));
        }
    }
    distinct
}
