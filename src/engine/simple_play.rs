//! Play that needs no solution, for the rest of a roll whose best play is too large.
//!
//! A choice is made by looking as many throws ahead as is quick. A move in a pool is judged by the dice that it leaves,
//! with those that it rerolls at their mean.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::rc::Rc;

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::pool::{Chooser, Merits, Phases, PoolPosition, Tallying};
use super::rules::{GainOf, Next, Options, Phase, PositionOf, Rules, final_totals, meets_goal};
use super::throw::KnownOdds;
use super::walk::{Deed, Inside, Prompt, Ranked, Walk};
use crate::exact::{Allowance, Budget, Exhausted, Fraction, MILLISECOND};
use crate::report::Side;

/// As a roll states it.
pub const POLICY: &str = "each side looks only a few dice ahead";

const MOST_THROWS_AHEAD: u8 = 3;
/// For one choice.
const CHOICE: Allowance = Allowance::of(10 * MILLISECOND);
/// Finding one position, and adding up its fractions.
const POSITION_WORK: u64 = 2_000;

impl<'a, R: Rules> Walk<'a, R> {
    /// As [`Self::prompt`], with the move of simple play first. It takes nothing from `budget`, and so fails only if the
    /// request is cancelled.
    pub fn prompt_simply(&mut self, budget: &Budget) -> Result<Prompt<'a, R>, Exhausted> {
        loop {
            if let Some(prompt) = self.prompt_simply_in_pool(budget)? {
                return Ok(prompt);
            }
            match self.rules.next(&self.at.state) {
                Next::Over => return Ok(Prompt::Over),
                Next::Throw(throw) => return Ok(Prompt::Throw(throw)),
                Next::Modify(phase, pool) => {
                    let tallying = phase.tallying(self.rules);
                    self.look_at_turn(phase, tallying, PoolPosition::opening(pool));
                }
                Next::Choose(side, mut options) => {
                    let first = first_choice(self.rules, &self.at, side, &options, budget);
                    options[..=first].rotate_right(1);
                    let moves = options.into_iter().map(|(made, gain, state)| Deed::Move(made, (gain, state)));
                    return Ok(Prompt::Move(Chooser::Player(side), moves.map(Ranked::unscored).collect()));
                }
            }
        }
    }

    fn look_at_turn(&mut self, phase: R::Phase, tallying: Tallying, position: PoolPosition) {
        let turn = phase.turn(self.rules);
        let turn = Rc::new(Phases::of_one_turn(phase, turn, tallying));
        self.inside = Some((Inside::OneTurn(turn), position.in_first_phase()));
    }

    fn prompt_simply_in_pool(&mut self, budget: &Budget) -> Result<Option<Prompt<'a, R>>, Exhausted> {
        let Some((inside, position)) = &self.inside else { return Ok(None) };
        if !position.rolling().is_empty() {
            return Ok(Some(Prompt::Roll));
        }
        let (phases, named) = inside.phases();
        self.look_at_turn(named[position.phase()].clone(), phases.tallying.clone(), *position);

        let Some((inside, position)) = &self.inside else { return Ok(None) };
        let phases = inside.phases().0;
        let Some(turn) = &phases.turns[0] else {
            self.leave_pool();
            return Ok(None);
        };
        let merits = Merits::new(&phases.tallying, turn.chooser);
        let mut moves = match budget.charging(&mut { CHOICE }, || phases.moves(position, budget)) {
            Ok(all) if turn.chooser != Chooser::Habit => all,
            _ => budget.charging(&mut { CHOICE }, || phases.greedy_moves(position, &merits, budget))?,
        };
        if turn.chooser == Chooser::Habit {
            moves.truncate(1);
        }
        // A token that leaves the dice as good does something else for its player, such as to lock another.
        moves.sort_by_key(|each| (Reverse(merits.of(&each.to)), turn.uses[each.choice].passes()));
        let deeds =
            moves.into_iter().map(|each| Deed::Use(Cow::Owned(turn.uses[each.choice].clone()), each.changes, each.to));
        Ok(Some(Prompt::Move(turn.chooser, deeds.map(Ranked::unscored).collect())))
    }
}

/// The place of the option that does best for `side`, as far ahead as is quick to see.
fn first_choice<R: Rules>(rules: &R, at: &PositionOf<R>, side: Side, options: &Options<R>, budget: &Budget) -> usize {
    if options.len() == 1 {
        return 0;
    }
    let mut ahead = Lookahead { rules, budget, odds: KnownOdds::default(), worths: FxHashMap::default() };
    budget.charging(&mut { CHOICE }, || {
        let each_depth = (0..=MOST_THROWS_AHEAD).map_while(|throws| ahead.best(at, side, options, throws).ok());
        each_depth.last().map_or(0, |(place, _)| place)
    })
}

/// The chance that the goal has been met, and the mean of the measure so far.
type Worth = [Fraction; 2];

struct Lookahead<'a, R: Rules> {
    rules: &'a R,
    budget: &'a Budget,
    odds: KnownOdds<R::Throw>,
    /// By position, and the throws still to be looked at.
    worths: FxHashMap<(PositionOf<R>, u8), Worth>,
}

impl<R: Rules> Lookahead<'_, R> {
    fn best(
        &mut self,
        at: &PositionOf<R>,
        side: Side,
        options: &Options<R>,
        throws: u8,
    ) -> Result<(usize, Worth), Exhausted> {
        let mut best: Option<(usize, Worth)> = None;
        for (place, (_, gain, state)) in options.iter().enumerate() {
            let worth = self.worth(at.after((gain.clone(), state.clone())), throws)?;
            let is_better = |known: &Worth| if side == Side::Attacker { worth > *known } else { worth < *known };
            if best.as_ref().is_none_or(|(_, known)| is_better(known)) {
                best = Some((place, worth));
            }
        }
        Ok(best.expect("a choice has an option"))
    }

    fn worth(&mut self, at: PositionOf<R>, throws: u8) -> Result<Worth, Exhausted> {
        self.budget.spend(1, POSITION_WORK)?;
        let key = (at, throws);
        if let Some(known) = self.worths.get(&key) {
            return Ok(known.clone());
        }
        let (rules, at) = (self.rules, &key.0);
        let of_totals = |totals: &GainOf<R>| {
            let is_met = rules.plays_for_goal() && meets_goal(rules, totals);
            [i64::from(is_met), totals.amount(rules.measure())].map(|it| BigInt::from(it).into())
        };
        let worth = match rules.next(&at.state) {
            Next::Over => of_totals(&final_totals(rules, at)),
            Next::Choose(side, options) => self.best(at, side, &options, throws)?.1,
            Next::Throw(throw) if throws > 0 => {
                let odds = self.odds.find(&throw, self.budget)?.1.clone();
                let mut sums = Worth::default();
                for (reading, weight) in odds.iter() {
                    let worth = self.worth(at.after(rules.after(&at.state, reading)), throws - 1)?;
                    for (sum, part) in sums.iter_mut().zip(worth) {
                        *sum += part * BigInt::from(weight.clone());
                    }
                }
                sums.map(|sum| sum / BigInt::from(odds.denominator().clone()))
            }
            Next::Throw(_) | Next::Modify(..) => of_totals(&at.totals),
        };
        self.worths.insert(key, worth.clone());
        Ok(worth)
    }
}
