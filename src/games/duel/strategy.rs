//! Rules of thumb and a decision tree, drawn from the likeliest positions of best play.
//!
//! Floats here only weigh positions for wording; every number shown is exact.

use std::collections::BTreeMap;

use num_traits::One;
use rustc_hash::FxHashMap;

use super::habits::Habits;
use super::{Duel, Engagement, Told, words};
use crate::exact::{Budget, Dist, Exhausted, Fraction, MILLISECOND, approximate, fraction};
use crate::play::{Chooser, Kind, Pool, Prompt, Ranked, Side, Solution, Walk};
use crate::report::number::{capitalised, decimal, percent};
use crate::report::{Branch, Strategy, Tone, Tree};

/// How many positions are followed at a time.
const BEAM: usize = 120;
/// Later attacks depend too much on how these go.
const MOST_ATTACKS: usize = 2;
/// How many rolls are shown at each level of the tree, and how many of those are followed further.
const WIDTHS: [(usize, usize); 2] = [(6, 2), (2, 0)];
const RULES_WORK: u64 = 400 * MILLISECOND;
const TREE_WORK: u64 = 400 * MILLISECOND;

/// The likeliest ways for some dice to fall, first to last.
type Falls = Vec<(Pool, f64, Fraction)>;

struct Scout<'a, E: Engagement> {
    duel: &'a Duel<E>,
    budget: &'a Budget,
    elsewhere: Fraction,
    falls: BTreeMap<Vec<Kind>, Falls>,
}

/// Where a walk comes to rest.
enum Halt<'a, C: Told> {
    Over,
    Roll,
    Choice(Side, Vec<Ranked<'a, C>>),
}

pub fn of<E: Engagement>(duel: &Duel<E>, budget: &Budget) -> Result<Strategy, Exhausted> {
    let solved = duel.solved(budget)?;
    let mut strategy = Strategy::default();
    let firsts =
        solved.parts.iter().scan(0, |before, (_, times)| Some(std::mem::replace(before, *before + *times as usize)));
    let parts = solved.parts.iter().map(|(part, _)| part).zip(firsts).filter(|(part, _)| part.offers_choice());
    for (part, before) in parts.take(MOST_ATTACKS) {
        let mut scout = Scout { duel, budget, elsewhere: solved.mean() - part.mean(), falls: BTreeMap::new() };
        let mut habits = Habits::default();
        // Running out of work only leaves the rules or the tree shorter.
        let is_whole = budget.within(RULES_WORK, || scout.survey(part, &mut habits)).is_ok();
        let rules = habits.rules((duel.line.attack_count() > 1).then_some(before));
        let starts_with_roll = matches!(scout.advance(&mut part.walk())?, Halt::Roll);
        strategy.rules.extend((rules.is_empty() && starts_with_roll).then(|| {
            let pattern = if is_whole { "the likeliest rolls need no move" } else { "there is no simple rule" };
            format!("{pattern}; type the dice as they fell for the best one")
        }));
        strategy.rules.extend(rules);
        if strategy.tree.is_none() {
            let branches = budget.within(TREE_WORK, || scout.branches(part.walk(), &WIDTHS, 3)).unwrap_or_default();
            let has_moves = branches.iter().any(|branch| branch.chance.is_none() || !branch.branches.is_empty());
            strategy.tree =
                has_moves.then(|| Tree { title: "Best play in the likeliest positions".to_owned(), branches });
        }
    }
    Ok(strategy)
}

impl<E: Engagement> Scout<'_, E> {
    /// Makes the moves that nobody chooses.
    fn advance<'a>(&self, walk: &mut Walk<'a, E::Contest>) -> Result<Halt<'a, E::Contest>, Exhausted> {
        loop {
            match walk.prompt(self.budget)? {
                Prompt::Over { .. } => return Ok(Halt::Over),
                Prompt::Roll => return Ok(Halt::Roll),
                Prompt::Settle => walk.settle(),
                Prompt::Move(Chooser::Player(side), moves) if moves.len() > 1 => return Ok(Halt::Choice(side, moves)),
                Prompt::Move(_, moves) => walk.make(&moves[0]),
            }
        }
    }

    fn falls(&mut self, walk: &Walk<E::Contest>) -> Result<&Falls, Exhausted> {
        let rolling = walk.rolling();
        if let (false, Some((set, ..))) = (self.falls.contains_key(&rolling), walk.pool()) {
            let mut pools = Dist::certain(Pool::default());
            for &kind in &rolling {
                let die = Dist::uniform(set.sides(kind).iter().copied());
                pools = pools.combine(&die, self.budget, |pool, &face| pool.with(face, 1))?;
            }
            let mut likeliest: Vec<_> = pools.iter().collect();
            likeliest.sort_by(|a, b| b.1.cmp(a.1));
            let whole = pools.denominator();
            let falls = likeliest
                .into_iter()
                .take(BEAM)
                .map(|(&pool, w)| (pool, approximate(w, whole), fraction(w.clone(), whole)));
            self.falls.insert(rolling.clone(), falls.collect());
        }
        Ok(self.falls.entry(rolling).or_default())
    }

    /// Follows the likeliest positions, and records what is done in each.
    fn survey(&mut self, solution: &Solution<E::Contest>, habits: &mut Habits) -> Result<(), Exhausted> {
        // Each walk has its weight, its attack, and the moves made so far in that.
        let mut beam = vec![(solution.walk(), 1.0, (0, Vec::new()))];
        let mut has_rolled = false;
        while !beam.is_empty() {
            let mut next = Vec::new();
            for (mut walk, weight, (last_attack, mut used)) in beam {
                let halt = self.advance(&mut walk)?;
                let attack = walk.contest().attack(walk.state());
                used.retain(|_| attack == last_attack);
                match halt {
                    Halt::Roll | Halt::Choice(..) if attack >= MOST_ATTACKS => {}
                    Halt::Over => {}
                    Halt::Roll => {
                        self.budget.spend(BEAM, 400)?;
                        has_rolled = true;
                        next.extend(self.falls(&walk)?.iter().map(|(pool, chance, _)| {
                            let mut landed = walk.clone();
                            landed.land(*pool);
                            (landed, weight * chance, (attack, used.clone()))
                        }));
                    }
                    Halt::Choice(side, moves) => {
                        // Until a die is rolled the moves are certain, and the odds state them.
                        if has_rolled {
                            habits.record(&walk, side, &moves, weight, &mut used);
                        }
                        walk.make(&moves[0]);
                        next.push((walk, weight, (attack, used)));
                    }
                }
            }
            let mut places = FxHashMap::default();
            beam = Vec::new();
            for (walk, weight, history) in next {
                match *places.entry(walk.key()).or_insert(beam.len()) {
                    new if new == beam.len() => beam.push((walk, weight, history)),
                    known => beam[known].1 += weight,
                }
            }
            beam.sort_by(|a, b| b.1.total_cmp(&a.1));
            beam.truncate(BEAM);
        }
        Ok(())
    }

    /// What follows `walk`: the likeliest rolls, or the best `most_moves` moves.
    fn branches(
        &mut self,
        mut walk: Walk<E::Contest>,
        widths: &[(usize, usize)],
        most_moves: usize,
    ) -> Result<Vec<Branch>, Exhausted> {
        match (self.advance(&mut walk)?, widths) {
            (Halt::Over, _) | (Halt::Roll, []) => Ok(Vec::new()),
            (Halt::Choice(side, moves), _) => {
                let mut branches: Vec<Branch> = Vec::new();
                for ranked in moves.iter().take(most_moves) {
                    let value = self.duel.value(&walk, ranked, &self.elsewhere);
                    let who = if side == Side::Defender { "Defender: " } else { "" };
                    branches.push(Branch {
                        label: capitalised(&format!("{who}{}", words::deed(&walk, &ranked.deed).words)),
                        chance: None,
                        worth: if self.duel.line.has_goal() { percent(&value) } else { decimal(&value) },
                        tone: if branches.is_empty() { Tone::Best } else { Tone::Plain },
                        branches: Vec::new(),
                    });
                }
                walk.make(&moves[0]);
                if !widths.is_empty() {
                    // A roll that leads to no choice is not worth its rows.
                    let after = self.branches(walk, widths, 1)?;
                    let has_moves = after.iter().any(|branch| branch.chance.is_none() || !branch.branches.is_empty());
                    branches[0].branches = if has_moves { after } else { Vec::new() };
                }
                Ok(branches)
            }
            (Halt::Roll, [(shown, followed), deeper @ ..]) => {
                let falls: Falls = self.falls(&walk)?.iter().take(*shown).cloned().collect();
                let rest = Fraction::one() - falls.iter().map(|(.., chance)| chance).sum::<Fraction>();
                let branch = |label, chance, branches| Branch {
                    label,
                    chance: Some(chance),
                    worth: String::new(),
                    tone: Tone::Plain,
                    branches,
                };
                let mut branches = Vec::new();
                for (place, (pool, _, chance)) in falls.into_iter().enumerate() {
                    let mut landed = walk.clone();
                    landed.land(pool);
                    let label = walk.pool().map(|(set, ..)| words::pool(set, pool)).unwrap_or_default();
                    let after = self.branches(
                        landed,
                        if place < *followed { deeper } else { &[] },
                        if deeper.is_empty() { 1 } else { 2 },
                    )?;
                    branches.push(branch(label, chance, after));
                }
                branches.extend(
                    (rest > Fraction::default() && !deeper.is_empty())
                        .then(|| branch("other rolls".to_owned(), rest, Vec::new())),
                );
                Ok(branches)
            }
        }
    }
}
