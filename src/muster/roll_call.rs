//! Who takes part in a line, so that what its roll does can be put down to them.

use super::abilities::Lever;
use super::standing::{amount_like, full_strength};
use super::state::{gauge_example, words_spelled};
use super::target::Rank;
use crate::engine::Listing;
use crate::games::{datasheet_of, tracking_of};
use crate::line::{Source, Word};
use crate::lists::Datasheet;
use crate::lists::tracking::{GaugeKind, Levels};
use crate::query::{Fielded, Lineup, Section};
use crate::report::{Remains, Return};
use crate::units::ability::{Ability, Role};
use crate::units::state::{Casualties, Level, Spent, UnitState};
use crate::units::{ADJUSTMENT, ListUnit};

#[derive(Clone, Default)]
pub struct RollCall {
    /// By role, as they stand.
    pub units: [Vec<Fielded>; 2],
    /// Those of the units that can be struck, in the order in which they take wounds.
    pub cohorts: Vec<Cohort>,
    /// The names of the weapons with few shots that are fired, each with whose it is.
    pub fired: Vec<(ListUnit, String)>,
    /// The abilities that are on, and those that could be.
    pub levers: Vec<Lever>,
}

/// Models of one unit that are alike as targets.
#[derive(Clone)]
pub struct Cohort {
    pub unit: ListUnit,
    /// The places of its unit's profiles that it is made of, each with its models.
    pub profiles: Vec<(usize, u32)>,
    pub wounds_each: u32,
    /// By the first of them.
    pub wounds_lost: u32,
}

impl Cohort {
    pub(super) fn of(rank: &Rank, unit: &Fielded, sheet: &Datasheet) -> Option<Self> {
        let amount = |kind| amount_like(&rank.words, kind);
        let wounds_each = amount(&sheet.wounds).filter(|&wounds| wounds > 0)?;
        let by_left = amount(&sheet.wounds_left).map(|left| wounds_each.saturating_sub(left));
        Some(Self {
            unit: unit.members().nth(rank.member)?.clone(),
            profiles: rank.profiles.clone(),
            wounds_each,
            wounds_lost: amount(&sheet.wounds_lost).or(by_left).unwrap_or(0),
        })
    }

    pub fn models(&self) -> u32 {
        self.profiles.iter().map(|(_, models)| models).sum()
    }

    pub fn wounds_left(&self) -> u32 {
        (self.models() * self.wounds_each).saturating_sub(self.wounds_lost)
    }
}

/// Has the `cohorts` of one unit lose as many of `wounds` as they have, and puts what is left of them in its `state`.
pub fn wound(cohorts: &[&Cohort], wounds: &mut u32, state: &mut UnitState, sheet: Option<&Datasheet>) {
    let Some(first) = cohorts.first() else { return };
    let full = full_strength(&first.unit.unit.profiles, sheet);
    let (mut standing, mut wounded) = (vec![0; full.len()], None);
    for cohort in cohorts {
        let taken = (*wounds).min(cohort.wounds_left());
        *wounds -= taken;
        let (lost, mut unpicked) = (cohort.wounds_lost + taken, Vec::new());
        for &(profile, models) in &cohort.profiles {
            let slain = models.min(lost / cohort.wounds_each - unpicked.len() as u32);
            unpicked.extend(std::iter::repeat_n(profile, slain as usize));
            standing[profile] = models - slain;
        }
        if taken == cohort.wounds_left() {
            state.casualties = None;
            continue;
        }
        wounded = wounded.or(Some(lost % cohort.wounds_each));
        if !unpicked.is_empty() && cohort.profiles.len() > 1 {
            unpicked.extend(state.casualties.take().into_iter().flat_map(|earlier| earlier.unpicked));
            state.casualties = Some(Casualties { unpicked, among: cohort.profiles.iter().map(|it| it.0).collect() });
        }
    }
    state.set_standing(&full, &standing);
    (state.wounds_lost, state.is_destroyed) = (wounded.unwrap_or(0), wounded.is_none());
}

/// What a roll has done to one side of its line.
pub struct Toll<'a> {
    pub game: &'static Listing,
    /// As its game read it.
    pub lineup: &'a Lineup,
    pub roll_call: &'a RollCall,
    pub role: Role,
    pub remains: &'a Remains,
}

impl Toll<'_> {
    /// The state of each member of `unit` after the roll. `printed` has the levels of the first.
    pub fn on(&self, unit: &Fielded, printed: &Levels) -> Vec<(ListUnit, UnitState)> {
        let (mut states, mut wounds) = (Vec::new(), self.remains.wounds_lost);
        for (place, member) in unit.members().enumerate() {
            let mut state = member.state().clone();
            if self.role == Role::Attacker {
                state.casualties = None;
            }
            let cohorts = Vec::from_iter(self.roll_call.cohorts.iter().filter(|cohort| cohort.unit == *member));
            wound(&cohorts, &mut wounds[usize::from(place > 0)], &mut state, datasheet_of(self.game));
            if place == 0 {
                self.take_gauges(&mut state, printed, false);
            }
            self.take_spending(unit, member, place == 0, &mut state);
            let is_destroyed = state.is_destroyed || self.remains.is_destroyed;
            states.push((member.clone(), if is_destroyed { UnitState::destroyed() } else { state }));
        }
        states
    }

    /// Changes those gauges of `state` that are a team's, or else the others.
    pub fn take_gauges(&self, state: &mut UnitState, printed: &Levels, is_team: bool) {
        for gauge in tracking_of(self.game).gauges.iter().filter(|it| (it.kind == GaugeKind::Team) == is_team) {
            let full = printed.iter().find(|(name, _)| *name == gauge.name).map_or(0, |(_, full)| *full);
            let declared = gauge_example(self.game, gauge, self.role).and_then(|example| self.declared(&example));
            let changes = self.remains.gauges.iter().filter(|(name, _)| *name == gauge.name);
            let now =
                changes.fold(declared.unwrap_or(state.level(gauge.name, full)), |now, (_, change)| change.of(now));
            state.set_level(gauge.name, Level { now, full });
            if gauge.kind == GaugeKind::Lock && declared.is_some() {
                let target = self.roll_call.units[Role::Target as usize].first().filter(|_| now > 0);
                state.locked_on = target.map(|target| target.unit.unit.handle.clone());
            }
        }
    }

    fn section(&self) -> Option<&Section> {
        match self.role {
            Role::Attacker => self.lineup.attacks.first().map(|attack| &attack.section),
            Role::Target => self.lineup.target.as_ref(),
        }
    }

    /// The number that the line gives the side in words like `example`, apart from what its unit always has.
    fn declared(&self, example: &Word) -> Option<u32> {
        let words = self.section()?.words().filter(|word| word.source <= Source::State && word.is_like(example));
        words.map(|word| word.numbers().next().unwrap_or(1) as u32).reduce(u32::saturating_add)
    }

    /// What a friend's ability has done for the unit is put down to its first member.
    fn take_spending(&self, unit: &Fielded, member: &ListUnit, is_first: bool, state: &mut UnitState) {
        for (_, weapon) in self.roll_call.fired.iter().filter(|(bearer, _)| bearer == member) {
            *state.shots.entry(weapon.clone()).or_default() += 1;
        }
        state.words[self.role as usize].retain(|text| self.remains.spent.iter().all(|(spent, _)| spent != text));
        let is_on = |ability: &Ability<Word>| {
            let is_its =
                |lever: &&Lever| lever.span == unit.span && (lever.role == self.role || self.lineup.is_fight());
            self.roll_call.levers.iter().filter(is_its).any(|lever| lever.is_on && lever.name == ability.name)
        };
        for entry in member.rulebook.within_reach(member.place) {
            let is_own = entry.owner == Some(member.place);
            let is_used = entry.ability.name != ADJUSTMENT && is_on(&entry.ability) && (is_own || is_first);
            if let Some(spent) = self.spent(&entry.ability, is_own, state).filter(|_| is_used) {
                if let Some(paid) = (tracking_of(self.game).pay)(member, &entry.ability.name, state.clone()) {
                    *state = paid;
                }
                state.spent.insert(entry.ability.name.clone(), spent);
            }
        }
    }

    /// Whether the roll has used up `ability`, which was on. One that its player has set lasts for the round.
    fn spent(&self, ability: &Ability<Word>, is_own: bool, state: &UnitState) -> Option<Spent> {
        let grants = |text: &str| {
            let words = words_spelled(self.game, text);
            ability
                .effects
                .iter()
                .filter_map(|it| it.grant.word())
                .any(|own| words.iter().any(|it| it.shares_row_with(own)))
        };
        if let Some((_, back)) = self.remains.spent.iter().find(|(text, _)| grants(text)) {
            let is_for_good = *back == Return::Never || ability.is_once_a_battle;
            return Some(if is_for_good { Spent::ForTheGame } else { Spent::ForTheRound });
        }
        let is_set = state.switches.iter().any(|switch| switch.is_on && ability.is_called(&switch.name));
        let is_kept = self.remains.kept.iter().any(|text| grants(text));
        (ability.is_once_a_battle && is_own && !is_set && !is_kept).then_some(Spent::ForTheGame)
    }
}
