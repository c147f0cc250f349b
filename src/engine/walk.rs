//! Steps through a line one position at a time, by any moves and any dice. Rolls and advice are both walks.

use std::borrow::Cow;
use std::rc::Rc;

use num_bigint::{BigInt, BigUint};
use num_traits::One;

use super::pool::{Change, Chooser, DiceSet, DieKind, Phases, Pool, PoolPosition, Stage, Use};
use super::rules::{GainOf, Next, Onward, Options, Phase, Position, PositionOf, ReadingOf, Rules, final_totals};
use super::solve::{OpenPool, Score, Solution};
use crate::exact::{Budget, Exhausted, Fraction};
use crate::report::Side;

/// Gives a solution that covers a position. A walk asks for one only when it comes to a choice or a pool.
pub type Solver<'a, R> = &'a dyn Fn(&PositionOf<R>) -> Result<&'a Solution<R>, Exhausted>;

type Settlement<R> = (<R as Rules>::Phase, Onward<R>, BigUint);

pub struct Walk<'a, R: Rules> {
    pub rules: &'a R,
    /// Within a pool, this is where the pool opened.
    pub at: PositionOf<R>,
    /// Whether a pool's moves may be cut to the best and a few for each use.
    pub shortlists: bool,
    solver: Solver<'a, R>,
    /// Whether the moves that best play has no need to search are to have values too.
    pub weighs_every_move: bool,
    pub(super) inside: Option<(Inside<'a, R::Phase>, PoolPosition)>,
}

/// What is known of the pool that a walk is in.
#[derive(Clone)]
pub(super) enum Inside<'a, P> {
    Solved(OpenPool<'a, P>),
    /// For simple play: one turn, and the phases that its numbers stand for.
    OneTurn(Rc<(Phases, Vec<P>)>),
}

impl<P> Inside<'_, P> {
    pub(super) fn phases(&self) -> (&Phases, &[P]) {
        match self {
            Self::Solved(pool) => (&pool.stage.phases, pool.phases),
            Self::OneTurn(turn) => (&turn.0, &turn.1),
        }
    }
}

impl<R: Rules> Clone for Walk<'_, R> {
    fn clone(&self) -> Self {
        Self { at: self.at.clone(), inside: self.inside.clone(), ..*self }
    }
}

/// What has to happen next.
pub enum Prompt<'a, R: Rules> {
    Over,
    /// Its reading is to be given to [`Walk::read`].
    Throw(R::Throw),
    /// The dice of [`Walk::rolling`] are to be rolled and given to [`Walk::land`].
    Roll,
    /// One of these is to be given to [`Walk::make`]. The best comes first; a habit has only that.
    Move(Chooser, Vec<Ranked<'a, R>>),
}

pub struct Ranked<'a, R: Rules> {
    pub deed: Deed<'a, R>,
    /// With the solution that can read it. There is none for an only move or an unsearched one, or in simple play.
    score: Option<(&'a Solution<R>, Score)>,
}

impl<'a, R: Rules> Ranked<'a, R> {
    pub(super) fn unscored(deed: Deed<'a, R>) -> Self {
        Self { deed, score: None }
    }

    pub fn has_value(&self) -> bool {
        self.score.is_some()
    }

    fn scored(&self) -> &(&'a Solution<R>, Score) {
        self.score.as_ref().expect("only a move that has a value is asked for it")
    }

    /// The mean still to come of a tie-break, once it is made.
    pub fn mean(&self, count: R::Count) -> Fraction {
        let (solution, score) = self.scored();
        solution.mean(score, count)
    }
}

/// A move, with where it leads.
pub enum Deed<'a, R: Rules> {
    Move(R::Move, Onward<R>),
    Use(Cow<'a, Use<usize>>, Vec<Change>, PoolPosition),
}

impl<'a, R: Rules> Walk<'a, R> {
    pub fn new(rules: &'a R, solver: Solver<'a, R>) -> Self {
        Self {
            rules,
            at: Position::at_start(rules.start()),
            solver,
            weighs_every_move: false,
            shortlists: false,
            inside: None,
        }
    }

    /// The dice, the phase and the pool, within a pool's modification.
    pub fn pool(&self) -> Option<(&'static DiceSet, &R::Phase, Pool)> {
        let (inside, position) = self.inside.as_ref()?;
        let (phases, named) = inside.phases();
        Some((phases.tallying.dice, &named[position.phase()], position.pool))
    }

    pub fn pool_position(&self) -> Option<PoolPosition> {
        self.inside.as_ref().map(|(_, position)| *position)
    }

    /// The totals of a line that ends here.
    pub fn final_totals(&self) -> GainOf<R> {
        final_totals(self.rules, &self.at)
    }

    pub fn prompt(&mut self, budget: &Budget) -> Result<Prompt<'a, R>, Exhausted> {
        loop {
            if let Some(prompt) = self.prompt_in_pool(budget)? {
                return Ok(prompt);
            }
            match self.rules.next(&self.at.state) {
                Next::Over => return Ok(Prompt::Over),
                Next::Throw(throw) => return Ok(Prompt::Throw(throw)),
                Next::Modify(..) => {
                    let pool = self.solution(budget)?.open(self.rules, &self.at, budget)?;
                    let opening = pool.stage.opening;
                    self.inside = Some((Inside::Solved(pool), opening));
                }
                Next::Choose(side, options) => {
                    return Ok(Prompt::Move(Chooser::Player(side), self.ranked(side, &options, budget)?));
                }
            }
        }
    }

    fn solution(&self, budget: &Budget) -> Result<&'a Solution<R>, Exhausted> {
        (self.solver)(&self.at)?.covering(self.rules, &self.at, budget)
    }

    fn ranked(&self, side: Side, options: &Options<R>, budget: &Budget) -> Result<Vec<Ranked<'a, R>>, Exhausted> {
        let deed = |place: usize| {
            let (made, gain, state) = options[place].clone();
            Deed::Move(made, (gain, state))
        };
        if options.len() == 1 {
            return Ok(vec![Ranked::unscored(deed(0))]);
        }
        let mut solution = self.solution(budget)?;
        budget.spend(options.len(), solution.value_work() / 8)?;
        let mut order = solution.rank(self.rules, &self.at, side, options);
        if self.weighs_every_move && order.iter().any(|(_, score)| score.is_none()) {
            solution = solution.starting_at(self.rules, &self.at, budget)?;
            order = solution.rank(self.rules, &self.at, side, options);
        }
        let ranked = |(place, score): (usize, Option<Score>)| Ranked {
            deed: deed(place),
            score: score.map(|score| (solution, score)),
        };
        Ok(order.into_iter().map(ranked).collect())
    }

    /// `None` outside a pool, which it leaves once the dice are final.
    fn prompt_in_pool(&mut self, budget: &Budget) -> Result<Option<Prompt<'a, R>>, Exhausted> {
        let Some((Inside::Solved(pool), position)) = &self.inside else { return Ok(None) };
        let stage = pool.stage;
        if !position.rolling().is_empty() {
            return Ok(Some(Prompt::Roll));
        }
        let Some(turn) = &stage.phases.turns[position.phase()] else {
            self.leave_pool();
            return Ok(None);
        };
        let list = if self.shortlists { Stage::shortlist } else { Stage::ranked };
        let mut moves = budget.scratch(|| list(stage, position, &pool.policy, budget))?;
        if turn.chooser == Chooser::Habit {
            moves.truncate(1);
        }
        let solution = self.solution(budget)?;
        let ranked = moves.into_iter().map(|(made, score)| Ranked {
            deed: Deed::Use(Cow::Borrowed(&turn.uses[made.choice]), made.changes, made.to),
            score: (!score.is_empty()).then(|| (solution, solution.unpack(pool, &score))),
        });
        Ok(Some(Prompt::Move(turn.chooser, ranked.collect())))
    }

    /// Each way in which the pool that opens here ends under best play: its last phase, what follows, and its weight.
    pub(super) fn settlements(&self, budget: &Budget) -> Result<Vec<Settlement<R>>, Exhausted> {
        let pool = self.solution(budget)?.open(self.rules, &self.at, budget)?;
        let outcomes = pool.stage.outcomes(&pool.policy, budget)?;
        let settled = outcomes.iter().map(|(&(ending, tally), weight)| {
            let phase = &pool.phases[pool.stage.endings.all[ending].0];
            (phase.clone(), phase.settle(self.rules, &self.at.state, tally), weight.clone())
        });
        Ok(settled.collect())
    }

    /// Settles the pool, whose dice are final.
    pub(super) fn leave_pool(&mut self) {
        if let Some((inside, position)) = self.inside.take() {
            let (phases, named) = inside.phases();
            let onward = named[position.phase()].settle(self.rules, &self.at.state, phases.tally(position.pool));
            self.at = self.at.after(onward);
        }
    }

    pub fn make(&mut self, ranked: &Ranked<R>) {
        match &ranked.deed {
            Deed::Move(_, onward) => self.at = self.at.after(onward.clone()),
            Deed::Use(.., to) => self.inside.iter_mut().for_each(|(_, position)| *position = *to),
        }
    }

    pub fn read(&mut self, reading: &ReadingOf<R>) {
        self.at = self.at.after(self.rules.after(&self.at.state, reading));
    }

    pub fn rolling(&self) -> Vec<DieKind> {
        self.pool_position().map(|position| position.rolling()).unwrap_or_default()
    }

    pub fn land(&mut self, faces: Pool) {
        self.inside.iter_mut().for_each(|(_, position)| *position = position.landed(faces));
    }

    /// The goal's chance, or else the mean of the whole measure, if best play follows. The walk is not in a pool.
    pub fn value(&self, budget: &Budget) -> Result<Fraction, Exhausted> {
        let solution = self.solution(budget)?;
        self.value_of(solution, &solution.score(self.rules, &self.at), budget)
    }

    /// Likewise, once one of several moves is made.
    pub fn value_after(&self, ranked: &Ranked<R>, budget: &Budget) -> Result<Fraction, Exhausted> {
        let (solution, score) = ranked.scored();
        self.value_of(solution, score, budget)
    }

    fn value_of(&self, solution: &Solution<R>, score: &Score, budget: &Budget) -> Result<Fraction, Exhausted> {
        let measure = self.rules.measure();
        budget.spend(1, solution.value_work())?;
        if self.rules.goal().is_set() {
            let met = solution.goal_chance(score);
            return Ok(if self.rules.goal().is_opposite() { Fraction::one() - met } else { met });
        }
        Ok(solution.mean(score, measure) + BigInt::from(self.at.totals.amount(measure)))
    }
}
