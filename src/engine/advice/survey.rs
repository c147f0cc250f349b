//! Rules of thumb, drawn from the likeliest positions of best play.

use rustc_hash::FxHashMap;

use super::guide::{Guide, Halt};
use super::habits::Habits;
use crate::engine::narration::Narration;
use crate::engine::solve::progress;
use crate::engine::walk::Walk;
use crate::exact::{Exhausted, MILLISECOND};
use crate::report::Side;
use crate::report::number::float;

/// How many positions are followed at a time.
const BEAM: usize = 120;
/// With pools, later attacks depend too much on how these go.
pub const MOST_POOL_ATTACKS: usize = 2;
const SURVEY_WORK: u64 = 400 * MILLISECOND;
/// Copying a walk, and finding its like.
const PATH_WORK: u64 = 400;

/// One of the positions being followed.
struct Path<'w, R: Narration> {
    walk: Walk<'w, R>,
    chance: f64,
    attack: usize,
    /// The moves made so far in that attack.
    made: Vec<(Side, String)>,
}

impl<R: Narration> Guide<'_, R> {
    /// `attacks_before` is given if attacks need their numbers.
    pub fn rules_of_thumb(
        &mut self,
        start: &Walk<R>,
        attacks_before: Option<usize>,
        has_pools: bool,
    ) -> Result<Vec<String>, Exhausted> {
        let (mut habits, budget) = (Habits::default(), self.budget);
        let most_attacks = if has_pools { MOST_POOL_ATTACKS } else { usize::MAX };
        // Running out of work only leaves the rules shorter.
        let is_whole = budget.within(SURVEY_WORK, || self.survey(start, most_attacks, &mut habits)).is_ok();
        let mut rules = habits.rules(R::ATTACK, attacks_before);
        if rules.is_empty() && matches!(self.advance(&mut start.clone())?, Halt::Roll | Halt::Throw(_)) {
            let pattern = if is_whole { "the likeliest rolls need no move" } else { "there is no simple rule" };
            rules.push(format!("{pattern}; type the dice as they fell for the best one"));
        }
        Ok(rules)
    }

    /// Follows the likeliest positions, and records what is done in each.
    fn survey(&mut self, start: &Walk<R>, most_attacks: usize, habits: &mut Habits) -> Result<(), Exhausted> {
        let mut walk = start.clone();
        walk.shortlists = true;
        let mut beam = vec![Path { walk, chance: 1.0, attack: 0, made: Vec::new() }];
        let mut has_rolled = false;
        while !beam.is_empty() {
            let mut next = Vec::new();
            for Path { mut walk, chance, attack: last_attack, mut made } in beam {
                let halt = self.advance(&mut walk)?;
                let attack = walk.rules.attack_at(&walk.at.state);
                made.retain(|_| attack == last_attack);
                let branch =
                    |share: f64| Path { walk: walk.clone(), chance: chance * share, attack, made: made.clone() };
                match halt {
                    Halt::Over => {}
                    _ if attack >= most_attacks => {}
                    Halt::Roll => {
                        self.budget.spend(BEAM, PATH_WORK)?;
                        has_rolled = true;
                        for (pool, share) in self.falls(&walk)? {
                            let mut landed = branch(float(share));
                            landed.walk.land(*pool);
                            next.push(landed);
                        }
                    }
                    Halt::Throw(throw) => {
                        has_rolled = true;
                        for (reading, share) in self.readings(&throw)? {
                            let mut landed = branch(float(&share));
                            landed.walk.read(&reading);
                            next.push(landed);
                        }
                    }
                    Halt::Choice(side, moves) => {
                        // Until a die is rolled the moves are certain, and the odds state them.
                        if has_rolled {
                            habits.record(&walk, side, &moves, chance, &mut made);
                        }
                        walk.make(&moves[0]);
                        next.push(Path { walk, chance, attack, made });
                    }
                }
            }
            beam = likeliest(next);
        }
        Ok(())
    }
}

/// Joins the paths that play on alike, and keeps the likeliest.
fn likeliest<R: Narration>(paths: Vec<Path<R>>) -> Vec<Path<R>> {
    let (mut places, mut beam) = (FxHashMap::default(), Vec::<Path<R>>::new());
    for path in paths {
        let walk = &path.walk;
        let key =
            (walk.rules.essence(walk.at.state.clone()), progress(walk.rules, &walk.at.totals), walk.pool_position());
        match *places.entry(key).or_insert(beam.len()) {
            new if new == beam.len() => beam.push(path),
            known => beam[known].chance += path.chance,
        }
    }
    beam.sort_by(|a, b| b.chance.total_cmp(&a.chance));
    beam.truncate(BEAM);
    beam
}
