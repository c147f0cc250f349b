//! A side as an attack leaves it: by its units' states where it names them, and otherwise as stats.

use std::rc::Rc;

use indexmap::IndexMap;

use super::problem::Problem;
use super::rollable::with_an_opponent;
use crate::engine::allot::{FRESH, GONE};
use crate::engine::{Leaving, Leavings, Listing, Suspects};
use crate::exact::{Budget, Dist, MILLISECOND};
use crate::games::{datasheet_of, tracking_of};
use crate::line::{Cause, Part, Reach, Refusal, Source, Word, lex};
use crate::lists::tracking::Levels;
use crate::muster::printed_levels;
use crate::muster::state::{empty_weapons, gauge_example, words_spelled};
use crate::query::{Element, Fielded, Leaders, Query, Section};
use crate::read::Reading;
use crate::report::Remains;
use crate::units::ability::Role;
use crate::units::state::UnitState;
use crate::units::{ListUnit, Pick};

/// Writing out the units of one attack, and what one of its results leaves.
const ATTACK_WORK: u64 = MILLISECOND / 4;
const LEAVING_WORK: u64 = MILLISECOND / 50;

/// The target of `problem` as stats, given the words for what is `left` of it.
pub(super) fn stats_left(problem: &Problem, left: &[String]) -> Option<Section> {
    let [attack, target, _] = problem.game.tables()?;
    let left = target.words(&(attack.shorthand)(&lex(&left.join(", ")).ok()?.tokens, problem.lineup.edition)).ok()?;
    let lasting = problem.lasting_words.iter().filter(|word| !left.contains(word) || word.is_signed());
    let mut stats: Vec<Word> = left.iter().chain(lasting).cloned().collect();
    stats.sort_by_key(|word| !(word.is_key() && word.is_name()));
    Some(Section::of(stats.into_iter().map(Element::Word)))
}

/// Whether `target`, which is that of `problem`, is one unit with nothing typed beside it.
pub(super) fn is_one_unit(problem: &Problem, target: &Section) -> bool {
    problem.roll_call.units[Role::Target as usize].len() == 1 && target.words().all(|it| it.reach() != Reach::Divider)
}

/// Gives the unit of `section` the state in which an attack has left it. What the line said of that goes. `printed` has
/// the unit's levels.
pub(super) fn carry_over(
    section: &mut Section,
    problem: &Problem,
    (role, remains): (Role, &Remains),
    printed: &Levels,
) -> Option<()> {
    let (game, unit) = (problem.game, section.unit_mut()?);
    let rolled = problem.roll_call.units[role as usize].iter().find(|it| it.span == unit.span)?;
    let states = problem.toll(role, remains).on(rolled, printed);
    change_members(unit, |member| {
        states.iter().find(|(own, _)| own == member).map_or(member.state(), |(_, state)| state).clone()
    });
    forget_spent(unit, game);
    let mut kinds = Vec::from_iter(tracking_of(game).gauges.iter().filter_map(|it| gauge_example(game, it, role)));
    kinds.extend(remains.spent.iter().flat_map(|(text, _)| words_spelled(game, text)));
    if let Some(sheet) = datasheet_of(game).filter(|_| role == Role::Target) {
        unit.size = None;
        kinds.extend([&sheet.models, &sheet.wounds_left, &sheet.wounds_lost].map(Word::clone));
    }
    section.elements.retain(|it| it.word().is_none_or(|word| kinds.iter().all(|kind| !kind.is_like(word))));
    Some(())
}

pub(super) fn change_members(unit: &mut Fielded, state: impl Fn(&ListUnit) -> UnitState) {
    let changed = |member: &ListUnit| member.with_state(state(member));
    let leaders: Vec<ListUnit> = unit.leaders().iter().map(changed).collect();
    unit.unit = changed(&unit.unit);
    match &mut unit.leaders {
        Leaders::Attached => unit.unit.attached = leaders,
        Leaders::Named(named) => *named = leaders,
    }
}

/// Has the line no longer ask for what `unit` has used up.
fn forget_spent(unit: &mut Fielded, game: &Listing) {
    for member in Vec::from_iter(unit.members().cloned()) {
        let empty = empty_weapons(game, &member);
        unit.picks.retain(|pick| !matches!(pick, Pick::Weapon(name) if empty.contains(&name.as_str())));
        unit.switches.retain(|switch| !member.state().spent.contains_key(&switch.name));
    }
}

/// What tells one state of a target from another: the damage taken, its words, and the states of its units.
type Key = (u32, Vec<String>, Vec<UnitState>);

/// One target, in every state to which attacks have been found to bring it.
pub(super) struct Worn {
    /// By their numbers. The target of the first is as its line has it, and the second is gone.
    states: IndexMap<Key, Option<Section>>,
    printed: Option<Levels>,
    /// What an attack's damage counts, and how much of that the fresh target can take, if the line says.
    pub measure: &'static str,
    pub capacity: Option<u32>,
    pub can_be_destroyed: bool,
}

impl Default for Worn {
    fn default() -> Self {
        let states = [0, u32::MAX].map(|lost| ((lost, Vec::new(), Vec::new()), None));
        Self { states: states.into(), printed: None, measure: "damage", capacity: None, can_be_destroyed: false }
    }
}

impl Worn {
    /// The damage that it has taken in `state`, unless it is gone.
    pub fn lost(&self, state: usize) -> Option<u32> {
        self.states.get_index(state).filter(|_| state != GONE).map(|((lost, ..), _)| *lost)
    }

    /// `query` has no preset and no range. Its target is replaced by this one in `state`.
    pub fn problem(&self, query: &Query, state: usize, budget: &Budget) -> Result<Problem, Refusal> {
        budget.spend(1, ATTACK_WORK)?;
        let query = Query { target: self.states[state].clone().or(query.target.clone()), ..query.clone() };
        // A target that is attacked again will spend all that it may.
        Ok(with_an_opponent(Problem::at(&Rc::new(Reading::of(query)), &[], Suspects::NONE, budget)?, budget))
    }

    /// The states to which `problem` brings it from `state`; `None` if the line does not say what it has to lose.
    pub fn after(&mut self, problem: &Problem, state: usize, budget: &Budget) -> Result<Option<Dist<usize>>, Refusal> {
        let Some(leavings) = budget.scratch(|| problem.question.leavings(budget))? else { return Ok(None) };
        let Leavings { all, dist, measure, capacity, can_be_destroyed } = leavings;
        if state == FRESH {
            (self.measure, self.capacity, self.can_be_destroyed) = (measure, capacity, can_be_destroyed);
        }
        budget.spend(all.len(), LEAVING_WORK)?;
        let states =
            all.iter().map(|it| self.state_after(problem, state, it, budget)).collect::<Result<Vec<_>, _>>()?;
        Ok(Some(dist.map(|&place| states[place]).held(budget)?))
    }

    fn state_after(
        &mut self,
        problem: &Problem,
        state: usize,
        leaving: &Leaving,
        budget: &Budget,
    ) -> Result<usize, Refusal> {
        if leaving.is_destroyed || leaving.is_untouched {
            return Ok(if leaving.is_destroyed { GONE } else { state });
        }
        let lost = self.lost(state).unwrap_or(0) + u32::try_from(leaving.damage).unwrap_or(0);
        let lost_track = || {
            Cause::Impossible.because(
                "I cannot follow this target from one attack to the next.",
                "Name a unit of a list or a catalogue as the target.",
            )
        };
        let Some(mut target) =
            problem.reading.query.target.clone().filter(|it| it.unit().is_some() && is_one_unit(problem, it))
        else {
            let key = (lost, leaving.left.clone().ok_or_else(lost_track)?, Vec::new());
            if let Some(known) = self.states.get_index_of(&key) {
                return Ok(known);
            }
            let mut stats = stats_left(problem, &key.1).ok_or_else(lost_track)?;
            // What this attacker's abilities say of it does not hold for the next.
            let is_named = problem.reading.query.target.as_ref().is_some_and(|it| it.unit().is_some());
            stats.elements.retain(|it| is_named || it.word().is_none_or(|word| word.source != Source::Ability));
            return Ok(self.states.insert_full(key, Some(stats)).0);
        };
        let printed = match (&mut self.printed, target.unit()) {
            (Some(printed), _) => printed,
            (unknown, unit) => unknown.insert(printed_levels(&unit.ok_or_else(lost_track)?.unit, budget)?),
        };
        carry_over(&mut target, problem, (Role::Target, &leaving.remains), printed).ok_or_else(lost_track)?;
        let members = target.unit().into_iter().flat_map(Fielded::members);
        let states = members.map(|member| UnitState { casualties: None, ..member.state().clone() }).collect();
        let entry = self.states.entry((lost, vec![target.spelled(Part::Target)], states));
        let number = entry.index();
        entry.or_insert(Some(target));
        Ok(number)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::{Library, Reader};

    /// Of the results that do no damage, one spends nothing either.
    #[test]
    fn a_target_that_is_missed_keeps_every_word() {
        let lines = [
            "40k A3 BS3+ S5 AP-2, damage 2 vs T4 Sv3+ W3, 2 models",
            "sigmar 3 attacks, hit 3+, wound 3+, rend 1, damage 2 vs save 4+, health 3, 2 models",
            "killteam 3 attacks, hit 3+, damage 3/4 vs save 4+, 9 wounds",
            "armada 2 red vs shields 2, hull 4",
            "xwing 3 dice vs 2 dice, 4 hull",
            "legion 3 black vs white defence, 3 minis",
            "warmachine mat 6, pow 12 vs def 13, arm 16, 9 boxes",
            "heroscape 3 attack vs 2 defence, 4 life",
        ];
        let (library, mut lost) = (Library::default(), Vec::new());
        let read = |line: &str| Problem::single(line, Reader { library: &library, budget: &Budget::request() }).ok();
        for line in lines {
            for word in read(line).unwrap().game.tables().unwrap()[Part::Target as usize].entries() {
                let (line, budget) = (format!("{line}, {}", word.example), Budget::request());
                let Some(problem) = read(&line) else { continue };
                let Ok(Some(leavings)) = problem.question.leavings(&budget) else { continue };
                let mean = |problem: &Problem| problem.odds(&budget).ok()?.mean();
                let restated = |leaving: &Leaving| {
                    let query =
                        Query { target: stats_left(&problem, leaving.left.as_ref()?), ..problem.reading.query.clone() };
                    mean(&Problem::at(&Rc::new(Reading::of(query)), &[], Suspects::NONE, &budget).ok()?)
                };
                let means =
                    Vec::from_iter(leavings.all.iter().filter(|it| it.damage == 0 && it.left.is_some()).map(restated));
                // Dice that have been rolled, strain and a lock on a token are used up by any attack.
                let is_used_up = !problem.typed_dice.is_empty() || line.ends_with("strain") || line.contains("locked");
                lost.extend((!means.is_empty() && !is_used_up && !means.contains(&mean(&problem))).then_some(line));
            }
        }
        assert_eq!(lost, [""; 0]);
    }
}
