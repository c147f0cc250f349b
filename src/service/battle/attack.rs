//! A roll in a game: whose it is, its moves, and what its result does to both sides.

use super::Battle;
use super::position::{Attack, LastRoll, Seat, Step, WaitingRoll, What};
use super::status::{cohorts, gauges, title, unit_line};
use crate::exact::{Budget, MILLISECOND};
use crate::games::tracking_of;
use crate::line::{Cause, Reach, Refusal, quote};
use crate::lists::tracking::{GaugeKind, Levels};
use crate::muster::{Cohort, printed_levels};
use crate::query::{Fielded, Query};
use crate::read::{Library, Reader, RefusedLine};
use crate::report::{Account, Emojis, Line, Outcome, Pause, Roll, Style};
use crate::service::live::{self, Replayed};
use crate::service::problem::Problem;
use crate::service::rollable;
use crate::store::{RollId, RollTerms, StoredRoll, UserId};
use crate::units::ability::Role;
use crate::units::state::{Level, TEAM};

/// A roll whose odds would take longer than this is entered without them.
const ACCOUNT_WORK: u64 = 1_500 * MILLISECOND;
/// Of a roll's message, as it is kept for a late press.
const TOLD_CHARS: usize = 1_700;

/// What a new roll needs from outside.
#[derive(Clone, Copy)]
pub struct Fresh {
    pub id: RollId,
    pub seed: [u8; 32],
    pub hides_hints: bool,
    /// As in [`StoredRoll`].
    pub best_play_lasts: Option<u32>,
}

/// A roll of a game, as far as it has got.
pub struct Shown {
    pub id: RollId,
    /// Who plays it, and how.
    pub roll: StoredRoll,
    /// Who attacks whom, and which attempt it is.
    pub byline: Line,
    pub stage: Stage,
}

pub enum Stage {
    Waiting(Box<Pause>),
    Done {
        roll: Box<Roll>,
        /// Each unit that it has changed, as that now stands.
        changed: Vec<Line>,
    },
}

/// Rolls `line` as far as its first choice. `None` if it is no roll of this game's, as one of plain dice is not.
pub fn begin(
    battle: &Battle,
    user: UserId,
    line: &str,
    fresh: Fresh,
    reader: Reader,
) -> Result<Option<(Step, Shown)>, RefusedLine> {
    let Ok(problem) = Problem::single(line, reader) else { return Ok(None) };
    let [attackers, targets] = &problem.roll_call.units;
    let (game, _) = battle.game();
    let has_team = tracking_of(game).gauges.iter().any(|gauge| gauge.kind == GaugeKind::Team);
    let is_entered = targets.iter().any(|target| battle.owner_of(&target.unit).is_some()) || has_team;
    if problem.game.dialect != game.dialect || problem.is_several || !is_entered {
        return Ok(None);
    }
    let by = battle.require_turn(user)?;
    require_two_units(battle, &problem)?;
    require_own_strength(&problem, reader.budget)?;
    let [attacker, target] = [attackers, targets].map(|units| units.first().map(|unit| &unit.unit));
    let [own, opposed] = [attacker, target].map(|unit| unit.and_then(|unit| battle.owner_of(unit)));
    let seat = own.or(opposed.map(Seat::other)).unwrap_or(by);
    if let Some(attacker) = attacker.filter(|_| battle.player(seat) != user) {
        let problem = format!("{} is your opponent's unit.", quote(title(attacker)));
        return Err(Cause::Impossible.because(problem, "Let them roll its attack, or ask `/odds`.").into());
    }
    let handle = attacker.map_or(TEAM, |unit| &unit.unit.handle).to_owned();
    let attack = Attack {
        seat,
        attempt: 1 + battle.position.undone[seat as usize].get(&handle).unwrap_or(&0),
        handle,
        attacker: attacker.map_or_else(|| battle.list_name(seat).to_owned(), title),
        target: target.map(title),
        line: Query { label: problem.reading.query.label.clone(), ..problem.reading.query.lineup(&[])?.into() }
            .to_string(),
    };
    let Fresh { id, seed, hides_hints, best_play_lasts } = fresh;
    let hides_hints = hides_hints || battle.hides_hints;
    let roll = WaitingRoll { id: id.0, attack: attack.clone(), seed, moves: Vec::new(), best_play_lasts, hides_hints };
    advance(battle, by, roll, What::RollBegun(attack), reader.budget).map(Some)
}

/// What a roll does can be put down only to one attacker and one target, which must be the game's own.
fn require_two_units(battle: &Battle, problem: &Problem) -> Result<(), Refusal> {
    let [attackers, targets] = &problem.roll_call.units;
    if let Some(stranger) =
        attackers.iter().chain(targets).flat_map(Fielded::members).find(|it| battle.owner_of(it).is_none())
    {
        let problem = format!("{} is not in this game.", quote(&stranger.unit.name));
        return Err(Cause::Impossible.because(problem, "Type its stats, or roll in private to leave the game alone."));
    }
    let lineup = problem.reading.query.lineup(&[])?;
    let has_divider = lineup.target.iter().flat_map(|it| it.words()).any(|word| word.reach() == Reach::Divider);
    let is_several = lineup.attacks.iter().any(|attack| attack.repeat > 1 && attack.section.unit().is_some())
        || attackers.iter().any(|it| it.unit != attackers[0].unit || (it.size.is_some() && it.unit.unit.models == 1));
    let has_tokens = tracking_of(problem.game)
        .gauges
        .iter()
        .any(|gauge| gauge.kind == GaugeKind::Token && gauge.spelled(Role::Attacker, Level::default()).is_some());
    let shares_tokens = attackers.len() > 1 && has_tokens;
    let is_itself = attackers
        .iter()
        .flat_map(Fielded::members)
        .any(|it| targets.iter().flat_map(Fielded::members).any(|other| other == it));
    if is_itself || targets.len() > 1 || (has_divider && !targets.is_empty()) || is_several || shares_tokens {
        let problem = "A game enters one attack at a time, by one unit on one other.";
        return Err(Cause::Impossible.because(problem, "Roll each in turn."));
    }
    Ok(())
}

/// A size or wounds that are typed for a unit which can be struck would become its own.
fn require_own_strength(problem: &Problem, budget: &Budget) -> Result<(), Refusal> {
    for member in problem.roll_call.units.iter().flatten().flat_map(Fielded::members) {
        let in_line = Vec::from_iter(problem.roll_call.cohorts.iter().filter(|cohort| cohort.unit == *member).cloned());
        let strength = |cohorts: &[Cohort]| {
            cohorts.iter().fold([0, 0], |[models, lost], it| [models + it.models(), lost + it.wounds_lost])
        };
        if !in_line.is_empty() && strength(&in_line) != strength(&cohorts(member, budget)) {
            let problem = format!("{} does not stand so in this game.", quote(title(member)));
            return Err(
                Cause::Impossible.because(problem, "Leave out its size and its wounds, or use `/game set` first.")
            );
        }
    }
    Ok(())
}

/// The roll that waits, if there is one.
pub fn waiting(battle: &Battle, budget: &Budget) -> Result<Option<Shown>, RefusedLine> {
    let Some(roll) = battle.position.roll.clone() else { return Ok(None) };
    let (by, what) = (roll.attack.seat, What::RollBegun(roll.attack.clone()));
    Ok(Some(advance(battle, by, roll, what, budget)?.1))
}

/// Makes the move with that `id` in the roll that waits.
pub fn make_move(battle: &Battle, user: UserId, id: String, budget: &Budget) -> Result<(Step, Shown), RefusedLine> {
    let by = battle.require_player(user)?;
    let mut roll = battle.position.roll.clone().expect("a move is made in a roll that waits");
    roll.moves.push(id.clone());
    advance(battle, by, roll, What::Moved(id), budget)
}

impl Battle {
    pub fn is_waiting_on(&self, id: RollId) -> bool {
        self.position.roll.as_ref().is_some_and(|roll| roll.id == id.0)
    }

    pub fn has_a_waiting_roll(&self) -> bool {
        self.position.roll.is_some()
    }

    /// The message of the roll with that `id`, if it is the one that ended last.
    pub fn told_of(&self, id: RollId) -> Option<&str> {
        self.position.last_roll.as_ref().filter(|roll| roll.id == id.0).map(|roll| roll.told.as_str())
    }

    fn stored(&self, roll: &WaitingRoll) -> StoredRoll {
        let (seat, hides_hints) = (roll.attack.seat, roll.hides_hints);
        StoredRoll {
            user: self.player(seat),
            line: roll.attack.line.clone(),
            typed: None,
            seed: roll.seed,
            moves: roll.moves.clone(),
            best_play_lasts: roll.best_play_lasts,
            terms: RollTerms { opponent: Some(self.player(seat.other())), hides_hints, ..RollTerms::default() },
        }
    }
}

/// Plays `roll` through its moves. If it then waits, the entry is `what`.
fn advance(
    battle: &Battle,
    by: Seat,
    mut roll: WaitingRoll,
    what: What,
    budget: &Budget,
) -> Result<(Step, Shown), RefusedLine> {
    let attack = roll.attack.clone();
    // No preset, catalogue or other list can change what its line means.
    let library = Library::default().with_first(battle.lists(attack.seat));
    let mut problem =
        rollable::with_an_opponent(Problem::single(&attack.line, Reader { library: &library, budget })?, budget);
    problem.heading.end_as_typed();
    problem.heading.alternatives.clear();
    let stored = battle.stored(&roll);
    let mut byline = Line::from(format!("Round {} · ", battle.position.round)).then(attack.title());
    if attack.attempt > 1 {
        byline = byline.prose(" · ").strong(format!("attempt {}", attack.attempt));
    }
    let id = RollId(roll.id);
    let (steps, outcome, decisions, has_backfired) = match live::replay(&problem, &stored, budget)? {
        Replayed::Waiting(pause, best_play_lasts) => {
            roll.best_play_lasts = best_play_lasts;
            let mut step = battle.step(by, what);
            step.position.roll = Some(roll);
            return Ok((step, Shown { id, roll: stored, byline, stage: Stage::Waiting(pause) }));
        }
        Replayed::Done { steps, outcome, decisions, has_backfired } => (steps, *outcome, decisions, has_backfired),
    };
    let odds = || budget.scratch(|| budget.within(ACCOUNT_WORK, || problem.question.odds(budget))).ok();
    let analysis = decisions.as_ref().and_then(|_| odds());
    let account = analysis.as_ref().zip(decisions).and_then(|(it, decisions)| Account::of(it, &decisions, &outcome));
    let what = What::Rolled { attack: attack.clone(), result: outcome.words.clone(), account: account.map(Box::new) };
    let mut step = battle.step(by, what);
    enter(battle, &mut step, &problem, (attack.seat, &outcome), budget)?;
    let mut done = problem.finish(steps, outcome, analysis.as_ref());
    done.luck.take_if(|_| roll.hides_hints);
    done.heading.notes.extend(has_backfired.then(|| "Enter what the failed tests cost with `/game set`.".to_owned()));
    let changed = changed(battle, &step, budget);
    let told =
        done.with_changes(&byline, &changed, &Emojis::default(), TOLD_CHARS).render_within(Style::Markdown, TOLD_CHARS);
    let target = problem.roll_call.units[Role::Target as usize].first();
    let target = target.and_then(|target| Some((battle.owner_of(&target.unit)?, target.unit.place)));
    (step.position.roll, step.position.last_roll) = (None, Some(LastRoll { id: roll.id, told, target }));
    step.position.undone[attack.seat as usize].remove(&attack.handle);
    let stage = Stage::Done { roll: Box::new(done), changed };
    Ok((step, Shown { id, roll: stored, byline, stage }))
}

/// Has `step` make the changes that a roll by `seat` has made, with that `outcome`.
fn enter(
    battle: &Battle,
    step: &mut Step,
    problem: &Problem,
    (seat, outcome): (Seat, &Outcome),
    budget: &Budget,
) -> Result<(), Refusal> {
    for role in [Role::Attacker, Role::Target] {
        let (toll, Some(unit)) =
            (problem.toll(role, &outcome.remains[role as usize]), problem.roll_call.units[role as usize].first())
        else {
            continue;
        };
        for (member, state) in toll.on(unit, &printed_levels(&unit.unit, budget)?) {
            step.change(battle.owner_of(&member).expect("its units are the game's"), &member.unit.handle, state);
        }
    }
    let mut team = battle.position.states[seat as usize].get(TEAM).cloned().unwrap_or_default();
    problem.toll(Role::Attacker, &outcome.remains[Role::Attacker as usize]).take_gauges(
        &mut team,
        &Levels::new(),
        true,
    );
    step.change(seat, TEAM, team);
    Ok(())
}

/// A line for each unit that `step` changes, as that then stands.
pub fn changed(battle: &Battle, step: &Step, budget: &Budget) -> Vec<Line> {
    let (after, game) = (battle.after(step), battle.game().0);
    let line = |(seat, handle, _): &(Seat, String, _)| {
        let list = after.list(*seat, *seat);
        let Some(place) = list.with_handle(handle).filter(|_| handle != TEAM) else {
            let left = Some(gauges(list.state_of(TEAM), game).join(" · ")).filter(|left| !left.is_empty());
            return Some(
                Line::new().code(&list.name).prose(format!(": {}", left.as_deref().unwrap_or("nothing left"))),
            );
        };
        Some(unit_line(&after.unit(&list, place).ok()?, game, budget))
    };
    step.entry.before.iter().filter_map(line).map(|line| Line::from("▸ ").then(line)).collect()
}
