//! Answers a line that is played out on the solver in `play/`: its odds, moves, rolls and strategy.

mod habits;
mod roll;
mod strategy;
#[cfg(test)]
mod tests;
mod words;

use std::sync::OnceLock;

use super::{Question, Stop, Table};
use crate::exact::{Budget, Exhausted, Fraction, MILLISECOND};
use crate::line::Refusal;
use crate::play::{Chooser, Contest, Outlook, Pool, Prompt, Ranked, Side, Solution, Walk};
use crate::report::{Analysis, Choice, Move, Outcome, Strategy, TieBreak};

/// Side figures that need finer faces are left out if the solve would take longer than this with them.
const DETAIL_WORK: u64 = 50 * MILLISECOND;
/// Putting one move and its value into words.
const WORDING_WORK: u64 = 5_000;

/// How finely faces are told apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// As the side figures need.
    Figures,
    /// Only as the best play needs.
    Play,
}

/// A contest in its game's words.
pub trait Told: Contest<State: Send + Sync, Phase: Send + Sync> + Send + Sync {
    /// The place of the attack that `state` is in.
    fn attack(&self, state: &Self::State) -> usize;

    /// A name for the roll, if `phase` is the one in which a pool is first rolled.
    fn roll_name(&self, phase: &Self::Phase) -> Option<&'static str>;

    /// What a pool comes to: "5 damage".
    fn summary(&self, state: &Self::State, phase: &Self::Phase, pool: Pool) -> String;

    /// Where things stand, beside the pool; may be empty.
    fn situation(&self, state: &Self::State) -> String;

    /// The tokens or cards that `action` spends, and the action in words.
    fn action(&self, state: &Self::State, action: &Self::Action) -> (String, String);
}

/// A line as its game read it.
pub trait Engagement: Send + Sync {
    type Contest: Told;
    /// Whether [`Detail`] makes any difference.
    const HAS_FINE_FIGURES: bool;

    /// The line as one contest, or as independent attacks, each with how often it is made.
    fn contests(&self, detail: Detail) -> Vec<(Self::Contest, u32)>;

    fn attack_count(&self) -> usize;

    fn has_goal(&self) -> bool;

    fn analysis(&self, outlook: Outlook, detail: Detail) -> Analysis;

    /// What the first tie-break counts, for one and for several, if moves are told apart by it.
    fn first_tie_names(&self) -> Option<[&'static str; 2]> {
        None
    }

    /// The result of one playing, in words.
    fn result(&self, measure: i64, first_tie: i64) -> String;
}

struct Solved<C: Contest> {
    parts: Vec<(Solution<C>, u32)>,
    detail: Detail,
}

pub struct Duel<E: Engagement> {
    line: E,
    /// A roll and its luck share one solve.
    solved: OnceLock<Solved<E::Contest>>,
}

impl<E: Engagement> Duel<E> {
    pub fn new(line: E) -> Self {
        Self { line, solved: OnceLock::new() }
    }

    fn solved(&self, budget: &Budget) -> Result<&Solved<E::Contest>, Exhausted> {
        if let Some(solved) = self.solved.get() {
            return Ok(solved);
        }
        let solve = |detail| {
            let contests = self.line.contests(detail).into_iter();
            let parts = contests.map(|(contest, times)| Ok((Solution::new(contest, budget)?, times)));
            Ok::<_, Exhausted>(Solved { parts: parts.collect::<Result<_, _>>()?, detail })
        };
        // The detail must depend on the line alone, not on how much of the budget is left.
        let has_room = E::HAS_FINE_FIGURES && budget.foresee(1, DETAIL_WORK).is_ok();
        let solved = match has_room {
            true => budget.within(DETAIL_WORK, || solve(Detail::Figures)).or_else(|_| solve(Detail::Play))?,
            false => solve(Detail::Figures)?,
        };
        Ok(self.solved.get_or_init(|| solved))
    }

    /// What the line is worth after a move. `elsewhere` is the measure of its other contests.
    fn value(&self, walk: &Walk<E::Contest>, ranked: &Ranked<E::Contest>, elsewhere: &Fraction) -> Fraction {
        if self.line.has_goal() { walk.goal_after(ranked) } else { walk.mean_after(ranked) + elsewhere }
    }

    fn choice(
        &self,
        walk: &Walk<E::Contest>,
        side: Side,
        moves: &[Ranked<E::Contest>],
        elsewhere: &Fraction,
    ) -> Choice {
        let worded = moves.iter().map(|ranked| {
            let words::Worded { group, words, passes } = words::deed(walk, &ranked.deed);
            Move {
                group,
                words,
                passes,
                dice: words::each_die(walk, &ranked.deed),
                value: self.value(walk, ranked, elsewhere),
                tie_break: self
                    .line
                    .first_tie_names()
                    .map(|names| TieBreak { names, mean: walk.first_tie_after(ranked) }),
            }
        });

        Choice { side, position: words::position(walk), moves: worded.collect() }
    }

    /// Fills in the first choice, if no die is rolled before it, and the moves that follow the best.
    fn advise(&self, analysis: &mut Analysis, solved: &Solved<E::Contest>, budget: &Budget) -> Result<(), Exhausted> {
        let first = &solved.parts[0].0;
        let (mut walk, elsewhere) = (first.walk(), solved.mean() - first.mean());
        loop {
            match walk.prompt(budget)? {
                Prompt::Over { .. } | Prompt::Roll => return Ok(()),
                Prompt::Settle => walk.settle(),
                Prompt::Move(chooser, moves) => {
                    match (chooser, &analysis.choice) {
                        (Chooser::Player(side), None) if moves.len() > 1 => {
                            budget.spend(moves.len(), WORDING_WORK)?;
                            analysis.choice = Some(self.choice(&walk, side, &moves, &elsewhere));
                        }
                        (Chooser::Player(side), Some(_)) if moves.len() > 1 => {
                            let next = words::deed(&walk, &moves[0].deed);
                            let who = if side == Side::Attacker { "attacker" } else { "defender" };
                            analysis.plan.extend((!next.passes).then(|| format!("then, as {who}, {}", next.words)));
                        }
                        _ => {}
                    }
                    walk.make(&moves[0]);
                }
            }
        }
    }
}

impl<C: Contest> Solved<C> {
    fn mean(&self) -> Fraction {
        self.parts.iter().map(|(part, times)| part.mean() * num_bigint::BigInt::from(*times)).sum()
    }
}

impl<E: Engagement> Question for Duel<E> {
    fn odds(&self, budget: &Budget) -> Result<Analysis, Refusal> {
        let solved = self.solved(budget)?;
        let outlooks = solved.parts.iter().map(|(part, times)| Ok((part.outlook(budget)?, *times)));
        let outlook = Outlook::of_all(outlooks.collect::<Result<_, Exhausted>>()?, budget)?;
        let mut analysis = self.line.analysis(outlook, solved.detail);
        if solved.detail == Detail::Play {
            analysis.details.push("Some side figures are left out at this size; ask for one with `for`.".to_owned());
        }
        self.advise(&mut analysis, solved, budget)?;
        Ok(analysis)
    }

    fn roll(&self, table: &mut Table, budget: &Budget) -> Result<Outcome, Stop> {
        roll::play(self, table, budget)
    }

    fn strategy(&self, budget: &Budget) -> Result<Strategy, Refusal> {
        Ok(strategy::of(self, budget)?)
    }
}
