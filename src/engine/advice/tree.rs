//! A tree of a line's choices and chances, grown from the start toward the likeliest positions.
//!
//! Each leaf that can grow is a *bud*. The likeliest bud is replaced by the branches of its next step that has more
//! than one, until the tree is as large as a phone can show. Of a choice, only the best move grows on.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use num_bigint::BigInt;
use num_traits::{One, Zero};

use super::groups::FallGroup;
use super::guide::{Guide, Halt};
use crate::engine::choice::move_text;
use crate::engine::narration::Narration;
use crate::engine::pool::wording;
use crate::engine::rules::{ReadingOf, is_as_asked};
use crate::engine::solve::progress;
use crate::engine::walk::{Ranked, Walk};
use crate::exact::{Exhausted, Fraction, MILLISECOND};
use crate::report::number::{capitalised, decimal, percent};
use crate::report::{Branch, Side, Tone, Tree};

/// The most branches for the readings of one throw.
const MOST_RUNS: usize = 5;
const TREE_WORK: u64 = 700 * MILLISECOND;
const GROUPS_WORK: u64 = 400 * MILLISECOND;

/// How far a tree may grow.
#[derive(Clone, Copy)]
struct Limits {
    leaves: usize,
    depth: usize,
    /// How many moves, and how many of a pool's rolls, are shown at the root and further in.
    moves: [usize; 2],
    rolls: [usize; 2],
    /// Whether a tree that is cut short is of no use.
    must_be_whole: bool,
}

/// A tree that grows to its end within these is shown whole, with only the best move after each roll.
const WHOLE: Limits = Limits { leaves: 90, depth: 10, moves: [4, 1], rolls: [24, 12], must_be_whole: true };
const LIKELIEST: Limits = Limits { leaves: 18, depth: 6, moves: [4, 2], rolls: [6, 2], must_be_whole: false };

#[derive(Clone, Copy, PartialEq)]
enum TreeKind {
    /// Each branch shows what the line is then worth.
    Decisions,
    /// Each ending shows its chance in all.
    Events,
}

struct Bud<'w, R: Narration> {
    walk: Walk<'w, R>,
    /// The chance of reaching it.
    chance: Fraction,
    /// What the mean of the paths that it stands for has gained beyond its walk.
    surplus: Fraction,
    /// The places of the branches that lead to it.
    path: Vec<usize>,
}

/// A branch with no branches yet, and the walk and the surplus with which it can grow.
type Shoot<'w, R> = (Branch, Option<(Walk<'w, R>, Fraction)>);

/// Readings of one throw that the tree shows as one branch.
struct Run<'w, R: Narration> {
    readings: Vec<ReadingOf<R>>,
    /// Where each leads, and its chance.
    members: Vec<(Walk<'w, R>, Fraction)>,
    /// The move that follows all of them, if they share one.
    next_move: Option<String>,
    is_over: bool,
}

impl<R: Narration> Run<'_, R> {
    fn chance(&self) -> Fraction {
        self.members.iter().map(|(_, chance)| chance).sum()
    }

    fn join(&mut self, other: Self) {
        self.readings.extend(other.readings);
        self.members.extend(other.members);
        self.next_move.take_if(|ours| Some(&*ours) != other.next_move.as_ref());
        self.is_over &= other.is_over;
    }
}

fn leaf(label: String, chance: Option<Fraction>, worth: String, tone: Tone) -> Branch {
    Branch { label, chance, worth, tone, branches: Vec::new() }
}

fn is_alike<R: Narration>(a: &Walk<R>, b: &Walk<R>, subject: TreeKind) -> bool {
    let has_come_as_far = || progress(a.rules, &a.at.totals) == progress(b.rules, &b.at.totals);
    a.at.state == b.at.state && (subject == TreeKind::Events || has_come_as_far())
}

/// Whether any of `branches` is a move, or leads to one.
fn has_moves(branches: &[Branch]) -> bool {
    branches.iter().any(|branch| branch.chance.is_none() || branch.tone == Tone::Best || has_moves(&branch.branches))
}

/// Takes away the rolls that show no worth and lead to no move.
fn prune(branches: &mut Vec<Branch>) {
    if !has_moves(branches) && branches.iter().all(|branch| branch.worth.is_empty()) {
        branches.clear();
    }
    branches.iter_mut().for_each(|branch| prune(&mut branch.branches));
}

/// Writes the one move that follows a roll on that roll's own branch.
fn fold(branches: &mut [Branch]) {
    for branch in branches {
        while branch.chance.is_some() && matches!(&branch.branches[..], [only] if only.chance.is_none()) {
            let only = branch.branches.remove(0);
            let label = format!("{} → {}", branch.label, only.label);
            *branch = Branch { label, chance: branch.chance.take(), ..only };
        }
        fold(&mut branch.branches);
    }
}

impl<R: Narration> Guide<'_, R> {
    /// `None` if no move is within the tree's reach.
    pub fn decision_tree(&mut self, start: Walk<R>) -> Option<Tree> {
        let aim = match start.rules.goal().is_set() {
            true if start.rules.goal().is_survival() => "the chance that the target survives".to_owned(),
            true => "the chance of the goal".to_owned(),
            false => format!("the mean {}", start.rules.measure_name()),
        };
        let title = format!("Best play, with {aim}");
        let whole = self.decisions(start.clone(), &title, WHOLE).filter(|tree| tree.is_whole && tree.is_small());
        whole.or_else(|| self.decisions(start, &title, LIKELIEST))
    }

    fn decisions(&mut self, start: Walk<R>, title: &str, limits: Limits) -> Option<Tree> {
        let (mut branches, budget) = (Vec::new(), self.budget);
        // Running out of work only leaves the tree smaller.
        let is_whole =
            budget.within(TREE_WORK, || self.grow(start, TreeKind::Decisions, limits, &mut branches)) == Ok(true);
        prune(&mut branches);
        has_moves(&branches).then(|| {
            fold(&mut branches);
            Tree { title: title.to_owned(), branches, is_whole, key: None }
        })
    }

    pub fn event_tree(&mut self, start: Walk<R>, title: String) -> Result<Tree, Exhausted> {
        let mut branches = Vec::new();
        let is_whole = self.grow(start, TreeKind::Events, LIKELIEST, &mut branches)?;
        Ok(Tree { title, branches, is_whole, key: None })
    }

    /// Says whether every branch has grown to its end.
    fn grow(
        &mut self,
        walk: Walk<R>,
        subject: TreeKind,
        limits: Limits,
        root: &mut Vec<Branch>,
    ) -> Result<bool, Exhausted> {
        let mut buds = vec![Bud { walk, chance: Fraction::one(), surplus: Fraction::zero(), path: Vec::new() }];
        let (mut leaves, mut is_whole) = (1, true);
        while let Some(likeliest) = (0..buds.len()).rev().max_by_key(|&place| &buds[place].chance) {
            if limits.must_be_whole && !is_whole {
                break;
            }
            let mut bud = buds.remove(likeliest);
            let shoots = self.shoots(&mut bud, subject, limits)?;
            if shoots.is_empty() || (!bud.path.is_empty() && leaves + shoots.len() - 1 > limits.leaves) {
                is_whole &= shoots.is_empty();
                continue;
            }
            leaves += shoots.len() - 1;
            let siblings = bud.path.iter().fold(&mut *root, |branches, &place| &mut branches[place].branches);
            for (branch, onward) in shoots {
                let path = [&bud.path[..], &[siblings.len()]].concat();
                is_whole &= !matches!(branch.tone, Tone::Rest | Tone::Joined)
                    && (onward.is_none() || path.len() < limits.depth);
                if let Some((walk, surplus)) = onward.filter(|_| path.len() < limits.depth) {
                    let chance = branch.chance.as_ref().map_or(bud.chance.clone(), |own| own * &bud.chance);
                    buds.push(Bud { walk, chance, surplus, path });
                }
                siblings.push(branch);
            }
        }
        Ok(is_whole)
    }

    /// The branches of the next step that is worth showing; none if the line ends first.
    fn shoots<'w>(
        &mut self,
        bud: &mut Bud<'w, R>,
        subject: TreeKind,
        limits: Limits,
    ) -> Result<Vec<Shoot<'w, R>>, Exhausted> {
        loop {
            let throw = match self.advance(&mut bud.walk)? {
                Halt::Over => return Ok(Vec::new()),
                Halt::Choice(side, moves) => return self.moves(bud, side, &moves, limits),
                Halt::Roll => return self.rolls(bud, limits),
                Halt::Throw(throw) => throw,
            };
            let runs = self.runs(&bud.walk, &throw, subject)?;
            let mut shoots = match subject {
                TreeKind::Decisions => runs.iter().map(|run| self.prospect(bud, run)).collect::<Result<_, _>>()?,
                TreeKind::Events => return Ok(events(bud, &runs)),
            };
            if runs.len() > 1 {
                return Ok(shoots);
            }
            let Some((_, Some(onward))) = shoots.pop() else { return Ok(Vec::new()) };
            (bud.walk, bud.surplus) = onward;
        }
    }

    fn worth(&self, bud: &Bud<R>, value: &Fraction) -> String {
        if bud.walk.rules.goal().is_set() { percent(value) } else { decimal(&(value + &bud.surplus + &self.elsewhere)) }
    }

    fn moves<'w>(
        &self,
        bud: &Bud<'w, R>,
        side: Side,
        moves: &[Ranked<R>],
        limits: Limits,
    ) -> Result<Vec<Shoot<'w, R>>, Exhausted> {
        let mut shoots = Vec::new();
        for ranked in moves.iter().filter(|each| each.has_value()).take(limits.moves[usize::from(!bud.path.is_empty())])
        {
            let who = if side == Side::Defender { "Defender: " } else { "" };
            let label = capitalised(&format!("{who}{}", move_text(&bud.walk, &ranked.deed).brief));
            let worth = self.worth(bud, &bud.walk.value_after(ranked, self.budget)?);
            if shoots.is_empty() {
                let mut walk = bud.walk.clone();
                walk.make(ranked);
                shoots.push((leaf(label, None, worth, Tone::Best), Some((walk, bud.surplus.clone()))));
            } else {
                shoots.push((leaf(label, None, worth, Tone::Plain), None));
            }
        }
        Ok(shoots)
    }

    fn rolls<'w>(&mut self, bud: &Bud<'w, R>, limits: Limits) -> Result<Vec<Shoot<'w, R>>, Exhausted> {
        let Some((dice, ..)) = bud.walk.pool() else { return Ok(Vec::new()) };
        let is_first_roll = bud.chance.is_one();
        let (mut shoots, mut rest) = (Vec::new(), Fraction::one());
        let listed: Fraction = self.falls(&bud.walk)?.iter().take(limits.rolls[0]).map(|(_, chance)| chance).sum();
        let is_scattered = is_first_roll && !limits.must_be_whole && listed < Fraction::new(3.into(), 4.into());
        let groups =
            is_scattered.then(|| self.budget.within(GROUPS_WORK, || self.fall_groups(&bud.walk)).ok()).flatten();
        let groups = groups.filter(|groups| groups.len() > 1).unwrap_or_default();
        for FallGroup { best_move, example, chance, value } in &groups {
            rest -= chance;
            let example = example.map(|pool| format!(", as with {}", wording::of_pool(dice, pool)));
            let label = capitalised(best_move) + &example.unwrap_or_default();
            let worth = value.as_ref().map(|value| self.worth(bud, value)).unwrap_or_default();
            shoots.push((leaf(label, Some(chance.clone()), worth, Tone::Best), None));
        }
        let singly = if groups.is_empty() { limits.rolls[usize::from(!is_first_roll)] } else { 0 };
        for (pool, chance) in self.falls(&bud.walk)?.iter().take(singly) {
            let mut walk = bud.walk.clone();
            walk.land(*pool);
            rest -= chance;
            let branch = leaf(wording::of_pool(dice, *pool), Some(chance.clone()), String::new(), Tone::Plain);
            shoots.push((branch, Some((walk, bud.surplus.clone()))));
        }
        if !rest.is_zero() {
            shoots.push((leaf("other rolls".to_owned(), Some(rest), String::new(), Tone::Rest), None));
        }
        Ok(shoots)
    }

    /// Gathers the readings that lead to the same position, and then joins the lightest neighbours until few are left.
    fn runs<'w>(
        &mut self,
        before: &Walk<'w, R>,
        throw: &R::Throw,
        subject: TreeKind,
    ) -> Result<Vec<Run<'w, R>>, Exhausted> {
        let mut runs: Vec<Run<R>> = Vec::new();
        for (reading, chance) in self.readings(throw)? {
            let mut walk = before.clone();
            walk.read(&reading);
            if let Some(run) = runs.iter_mut().find(|run| is_alike(&run.members[0].0, &walk, subject)) {
                run.readings.push(reading);
                run.members.push((walk, chance));
                continue;
            }
            let mut ahead = walk.clone();
            let halt = self.advance(&mut ahead)?;
            let next_move = match &halt {
                Halt::Choice(_, moves) => Some(move_text(&ahead, &moves[0].deed).brief),
                _ => None,
            };
            let is_over = matches!(halt, Halt::Over);
            runs.push(Run { readings: vec![reading], members: vec![(walk, chance)], next_move, is_over });
        }
        if runs.len() > MOST_RUNS && subject == TreeKind::Decisions && !R::READS_AMOUNTS {
            runs = self.by_worth(runs)?;
        }
        while runs.len() > MOST_RUNS {
            // Those that call for different moves are kept apart if it can be done.
            let reluctance = |&place: &usize| {
                let (a, b) = (&runs[place - 1], &runs[place]);
                ((&a.next_move, a.is_over) != (&b.next_move, b.is_over), a.chance() + b.chance())
            };
            let place = (1..runs.len()).min_by_key(reluctance).unwrap_or(1);
            let later = runs.remove(place);
            runs[place - 1].join(later);
        }
        Ok(runs)
    }

    /// Joins the runs that are worth the same, and orders them by that.
    fn by_worth<'w>(&self, runs: Vec<Run<'w, R>>) -> Result<Vec<Run<'w, R>>, Exhausted> {
        let mut joined = BTreeMap::<Fraction, Run<R>>::new();
        for run in runs {
            match joined.entry(run.members[0].0.value(self.budget)?) {
                Entry::Occupied(mut alike) => alike.get_mut().join(run),
                Entry::Vacant(place) => drop(place.insert(run)),
            }
        }
        Ok(joined.into_values().collect())
    }

    /// A run with what the line is worth after it.
    fn prospect<'w>(&self, bud: &Bud<'w, R>, run: &Run<'w, R>) -> Result<Shoot<'w, R>, Exhausted> {
        let (rules, first, chance) = (bud.walk.rules, &run.members[0].0, run.chance());
        let measure = |walk: &Walk<R>| walk.at.totals.amount(rules.measure());
        let (mut value, mut surplus) = (Fraction::zero(), Fraction::zero());
        for (walk, share) in &run.members {
            value += walk.value(self.budget)? * share;
            surplus += share * BigInt::from(measure(walk) - measure(first));
        }
        let worth = self.worth(bud, &(value / &chance));
        let mut label = rules.readings_words(&bud.walk.at.state, &run.readings);
        let mut onward = None;
        if run.members.iter().all(|(walk, _)| is_alike(walk, first, TreeKind::Decisions)) {
            onward = Some((first.clone(), &bud.surplus + surplus / &chance));
        } else if let Some(next_move) = &run.next_move {
            label += &format!(": {next_move}");
        }
        let tone = if onward.is_none() && !run.is_over { Tone::Joined } else { tone(run, TreeKind::Decisions) };
        Ok((leaf(label, Some(chance), worth, tone), onward))
    }
}

/// The runs of a throw in which nothing is chosen, those that end the line first.
fn events<'w, R: Narration>(bud: &Bud<'w, R>, runs: &[Run<'w, R>]) -> Vec<Shoot<'w, R>> {
    let (rules, state) = (bud.walk.rules, &bud.walk.at.state);
    let repeats = |run: &Run<R>| run.members[0].0.at.state == *state;
    let moving: Fraction = runs.iter().filter(|run| !repeats(run)).map(Run::chance).sum();
    let mut shoots = Vec::new();
    for run in runs.iter().filter(|run| run.is_over).chain(runs.iter().filter(|run| !run.is_over)) {
        let label = rules.readings_words(state, &run.readings);
        let mut branch = leaf(label, Some(run.chance()), String::new(), tone(run, TreeKind::Events));
        if run.is_over {
            branch.worth = format!("{} in all", percent(&(&bud.chance * run.chance() / &moving)));
        }
        let goes_on = !run.is_over && !repeats(run);
        shoots.push((branch, goes_on.then(|| (run.members[0].0.clone(), Fraction::zero()))));
    }
    shoots
}

fn tone<R: Narration>(run: &Run<R>, subject: TreeKind) -> Tone {
    let of_ending = |(walk, _): &(Walk<R>, Fraction)| match (walk.rules, walk.final_totals()) {
        (rules, totals) if !rules.goal().is_set() => rules.tone(&totals),
        (rules, totals) if subject == TreeKind::Events && !rules.goal().is_opposite() => rules.tone(&totals),
        (rules, totals) if is_as_asked(rules, &totals) => Tone::Good,
        _ => Tone::Bad,
    };
    let first = of_ending(&run.members[0]);
    if run.is_over && run.members.iter().all(|member| of_ending(member) == first) { first } else { Tone::Plain }
}
