//! Plays a line once, and tells each step. At a live table it stops for the players' choices.

use super::choice::{choice, move_text, unvalued_choice};
use super::narration::{Happening, Moved, Narration, Played, Record, Thrown};
use super::pool::{Chooser, Pool, Telling, wording};
use super::rules::{PositionOf, is_as_asked};
use super::simple_play::POLICY;
use super::table::{Stop, Table};
use super::throw::Throw;
use super::walk::{Deed, Prompt, Ranked, Walk};
use crate::exact::{Budget, Fraction};
use crate::report::number::capitalised;
use crate::report::{Outcome, Side, Step};

/// Making and telling one move.
const MOVE_WORK: u64 = 3_000;
const MOVE_BYTES: u64 = 500;

pub struct Roller<'a, 'w, 't, R: Narration> {
    pub walk: Walk<'w, R>,
    pub table: &'a mut Table<'t>,
    pub budget: &'a Budget,
    pub part: Surroundings,
    /// In a series, the round being played.
    pub round: u32,
    pub history: Vec<Record<R>>,
}

/// Where a walk stands among the independent parts of its line.
#[derive(Default)]
pub struct Surroundings {
    /// The measure of the other parts: as rolled for those past, and the mean for those to come.
    pub elsewhere: Fraction,
    /// How many attacks come before it, if the line has several.
    pub attacks_before: Option<usize>,
}

/// What has ranked the moves of a choice.
#[derive(Clone, Copy, PartialEq)]
enum Play {
    Best,
    Simple,
}

impl<R: Narration> Roller<'_, '_, '_, R> {
    /// Makes the next throw or move. Says `false` if the line is over.
    pub fn step(&mut self) -> Result<bool, Stop> {
        self.walk.weighs_every_move = self.table.is_live();
        let before = self.walk.at.clone();
        let pool = self.walk.pool().map(|(_, phase, pool)| (phase.clone(), pool));
        let (prompt, play) = match self.table.by_best_play(self.budget, || self.walk.prompt(self.budget)) {
            Some(prompt) => (prompt, Play::Best),
            None => (self.walk.prompt_simply(self.budget)?, Play::Simple),
        };
        if let Some((phase, pool)) = pool
            && self.walk.at != before
        {
            self.record(before, Happening::Settled(phase, pool));
        }
        match prompt {
            Prompt::Over => return Ok(false),
            Prompt::Throw(throw) => self.throw(&throw)?,
            Prompt::Move(chooser, moves) => self.choose(chooser, &moves, play)?,
            Prompt::Roll => unreachable!("a pool's dice are rolled with the move that calls for them"),
        }
        Ok(true)
    }

    fn record(&mut self, before: PositionOf<R>, what: Happening<R>) {
        self.history.push(Record { before, what, after: self.walk.at.clone() });
    }

    fn throw(&mut self, throw: &R::Throw) -> Result<(), Stop> {
        let (before, mut casts) = (self.walk.at.clone(), Vec::new());
        let reading = throw.roll(self.table.dice, &mut casts, self.budget)?;
        self.walk.read(&reading);
        let thrown = Thrown { before: &before, casts, reading, after: &self.walk.at, round: self.round };
        self.walk.rules.tell_throw(thrown, &mut self.table.steps);
        self.record(before, Happening::Thrown);
        Ok(())
    }

    fn choose(&mut self, chooser: Chooser, moves: &[Ranked<R>], play: Play) -> Result<(), Stop> {
        self.budget.spend(1, MOVE_WORK)?;
        self.budget.hold(1, MOVE_BYTES)?;
        let chooser = match chooser {
            Chooser::Player(side) if moves.len() > 1 => Some(side),
            _ => None,
        };
        if chooser.is_some() && play == Play::Simple {
            self.table.tell_of_simple_play(POLICY);
        }
        let mut place = 0;
        if let Some(side) = chooser.filter(|&side| self.table.asks(side)) {
            let (walk, elsewhere, budget) = (&self.walk, &self.part.elsewhere, self.budget);
            let valued = || budget.scratch(|| choice(walk, side, moves, elsewhere, budget));
            let choice = match play {
                Play::Best => self.table.by_best_play(budget, valued),
                Play::Simple => Some(unvalued_choice(walk, side, moves)),
            };
            // If the values were too much, the next step puts the same choice in simple play.
            let Some(choice) = choice else { return Ok(()) };
            place = self.table.ask(choice)?;
        }
        match &moves[place].deed {
            Deed::Move(made, _) => {
                let before = self.walk.at.clone();
                self.walk.make(&moves[place]);
                let moved =
                    Moved { before: &before, made, chooser, defender: self.table.defender(), after: &self.walk.at };
                self.walk.rules.tell_move(&moved, &mut self.table.steps);
                self.record(before, Happening::Moved(made.clone()));
            }
            Deed::Use(each, ..) => {
                if let Some(card) = &each.card {
                    self.record(self.walk.at.clone(), Happening::Used(card.clone()));
                }
                self.modify(chooser, &moves[place]);
            }
        }
        Ok(())
    }

    /// Makes a move in a pool, and rolls the dice that it calls for.
    fn modify(&mut self, chooser: Option<Side>, made: &Ranked<R>) {
        let (Deed::Use(each, changes, _), Some((dice, phase, _))) = (&made.deed, self.walk.pool()) else { return };
        let (rules, text) = (self.walk.rules, move_text(&self.walk, &made.deed));
        let pool_title = rules.pool_title(phase);
        self.walk.make(made);
        let mut rolled = Pool::default();
        for kind in self.walk.rolling() {
            rolled = rolled.with(*self.table.dice.pick(dice.sides(kind)), 1);
        }
        self.walk.land(rolled);

        let did_nothing = text.passes || (changes.is_empty() && each.telling.names_changes());
        let title = match (pool_title, self.part.attacks_before, chooser) {
            (Some(title), Some(before), _) => format!("{title} {}", before + rules.attack_at(&self.walk.at.state) + 1),
            (Some(title), None, _) => title.to_owned(),
            _ if matches!(each.telling, Telling::Untold) || (did_nothing && chooser.is_none()) => return,
            (.., Some(Side::Defender)) => format!("{}: {}", self.table.defender(), text.words),
            _ => capitalised(&text.words),
        };
        let Some((_, phase, pool)) = self.walk.pool() else { return };
        let mut step = Step::new(title, Vec::new(), "");
        step.dice = wording::dice(dice, if pool_title.is_some() { pool } else { rolled });
        if pool_title.is_none() {
            step.taken = wording::taken(dice, changes);
        }
        if pool_title.is_some() || !changes.is_empty() {
            step.result = rules.pool_summary(&self.walk.at.state, phase, pool);
        }
        self.table.show(step);
    }
}

pub fn outcome<R: Narration>(rules: &R, played: &Played<R>) -> Outcome {
    Outcome {
        result: played.totals.amount(rules.measure()),
        words: rules.result(played),
        goal_met: rules.goal().is_set().then(|| is_as_asked(rules, &played.totals)),
        sentence: None,
        is_partial: false,
        aftermath: rules.aftermath(played),
        remains: rules.remains(played),
    }
}
