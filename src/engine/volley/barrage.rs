//! All that a line's dice depend on: its units' weapons, their target and the goal.

use std::collections::BTreeSet;

use super::facing::{Facings, Tie};
use super::reserves::{Once, Reserve};
use super::salvo::{Salvo, Turn};
use super::stages::Volley;
use super::unit::Unit;
use crate::engine::game::Cosmetic;
use crate::engine::rules::Never;
use crate::line::{Comparison, Goal};
use crate::report::Side;
use crate::report::number::counted;

const MOST_LOSSES_LISTED: usize = 6;

/// What a goal can count.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Loss {
    Wounds,
    Models,
    /// 1 once the leader is slain.
    Leader,
}

/// What a game calls the things that games name differently.
pub struct Names {
    /// The reroll of any one die, once in a line, and the key of the chance that it is used.
    pub single_reroll: &'static str,
    pub single_reroll_key: &'static str,
    /// The roll that ignores a point of damage.
    pub ward: &'static str,
    /// What [`super::Pile::ExtraAttackDice`] are rolled for.
    pub extra_attacks: &'static str,
    /// The adjective for a hit that wounds with no roll.
    pub automatic: &'static str,
    /// The adjectives for a wound that allows no save, and for one of [`super::Pile::PiercingWounds`].
    pub unsavable: &'static str,
    pub piercing: &'static str,
    /// What [`super::Pile::Mortal`] holds, in the singular and the plural.
    pub mortal: [&'static str; 2],
    /// The key of the chance that the unit is destroyed.
    pub wipe_key: &'static str,
    /// What a model has, and what an attack costs it, in the singular and the plural.
    pub health: [&'static str; 2],
    pub lost: [&'static str; 2],
    /// The words before a list of losses.
    pub lost_so_far: &'static str,
    /// A goal that counts losses, in words.
    pub inflicting: fn(Comparison) -> String,
}

impl Names {
    pub(super) fn count_lost(&self, lost: u32) -> String {
        counted(lost, self.lost[0], self.lost[1])
    }
}

#[derive(PartialEq)]
pub struct Barrage {
    pub(super) volleys: Vec<Volley>,
    /// For each shot, the place of its batch, and the place in `volleys` of its version for each facing.
    pub(super) shots: Vec<(usize, Vec<usize>)>,
    /// The names of each batch's weapons.
    pub(super) batch_names: Cosmetic<Vec<Vec<String>>>,
    pub(super) salvos: Vec<Salvo>,
    pub(super) unit: Unit,
    /// Given before any weapon is added, since each has a version for every one.
    pub facings: Facings,
    pub(super) goal: Goal<Loss, Never>,
    pub(super) names: Cosmetic<&'static Names>,
    /// Given before any weapon is added, as is the next.
    pub reserves: Vec<Reserve>,
    /// Whether a wound that is dealt singly goes to its model before the save is rolled, and not after all are.
    pub rolls_saves_singly: bool,
    /// Whether a unit that should hold some attacks to its end has too many for that.
    pub holds_too_many: bool,
    /// Whether the line ends with its hits, which are then its measure.
    pub counts_hits: bool,
    /// The words for each of the target's profiles, less its models and their wounds left. Empty with no target.
    pub profile_words: Cosmetic<Vec<String>>,
    /// The words that its survivors may not keep, each with the place of its profile if it is not the whole unit's.
    pub tied_words: Cosmetic<Vec<(Tie, Option<usize>, String)>>,
}

impl Barrage {
    /// One with no weapon yet.
    pub fn new(unit: Unit, goal: Goal<Loss, Never>, has_single_reroll: bool, names: &'static Names) -> Self {
        let single_reroll = Reserve { once: Once::SingleReroll, word: names.single_reroll.to_owned(), face: None };
        Self {
            volleys: Vec::new(),
            shots: Vec::new(),
            batch_names: Cosmetic::default(),
            salvos: Vec::new(),
            facings: Facings::of(&unit),
            unit,
            goal,
            names: Cosmetic(names),
            reserves: Vec::from_iter(has_single_reroll.then_some(single_reroll)),
            rolls_saves_singly: false,
            holds_too_many: false,
            counts_hits: false,
            profile_words: Cosmetic::default(),
            tied_words: Cosmetic::default(),
        }
    }

    pub(super) fn has(&self, once: Once) -> bool {
        self.reserve(once).is_some()
    }

    fn reserve(&self, once: Once) -> Option<&Reserve> {
        self.reserves.iter().find(|reserve| reserve.once == once)
    }

    pub(super) fn face_of(&self, die: Once) -> Option<u32> {
        self.reserve(die)?.face
    }

    pub(super) fn word_for(&self, once: Once) -> &str {
        self.reserve(once).map_or("", |reserve| &reserve.word)
    }

    /// The volleys that the line gives, without those that release what they have held.
    pub(super) fn typed_volleys(&self) -> impl Iterator<Item = &Volley> {
        self.volleys.iter().filter(|volley| !volley.is_release())
    }

    /// No fewer dice than a roll of it can throw, rerolls apart.
    pub(super) fn most_dice(&self) -> u64 {
        let of_shot = |&shot: &usize| self.shots[shot].1.iter().map(|&volley| self.volleys[volley].most_dice()).max();
        let courses = self.salvos.iter().flat_map(|it| if it.is_fixed { &it.courses[..1] } else { &it.courses[..] });
        courses.flat_map(|course| &course.shots).filter_map(of_shot).sum()
    }

    /// Whether there is no roll to hit or to wound.
    pub(super) fn is_defence_alone(&self) -> bool {
        self.typed_volleys().all(|volley| volley.makes_attacks() && !volley.has_dice_for(Side::Attacker))
    }

    /// The names of the weapons in each batch that has several.
    pub fn shared_batches(&self) -> impl Iterator<Item = &Vec<String>> {
        self.batch_names.iter().filter(|names| names.len() > 1)
    }

    /// Empty for a line's only weapon, unless it was given a name.
    pub(super) fn batch_name(&self, batch: usize) -> String {
        let mut names = self.batch_names[batch].clone();
        names.dedup();
        names.join(" + ")
    }

    pub(super) fn first_turn(&self) -> Turn {
        self.opening(0, 0)
    }

    /// The first turn of the salvo at that place.
    fn opening(&self, salvo: u16, facing: u8) -> Turn {
        self.with_only_course(Turn { salvo, fired: 0, course: None, shot: 0, facing })
    }

    /// The turn after one whose shot has left the unit at `lost`.
    pub(super) fn after(&self, turn: Turn, lost: u32) -> Turn {
        let facing = self.facings.after(turn.facing, &self.unit, lost);
        let next_shot = Turn { shot: turn.shot + 1, facing, ..turn };
        if self.shot_at(next_shot).is_some() {
            return next_shot;
        }
        let fired = turn.fired | turn.course.map_or(0, |course| 1 << course);
        let between = Turn { fired, course: None, shot: 0, ..next_shot };
        match self.options(between).next() {
            Some(_) => self.with_only_course(between),
            None if self.salvos.get(usize::from(turn.salvo) + 1).is_some_and(|next| next.continues) => {
                self.opening(turn.salvo + 1, facing)
            }
            None => self.opening(turn.salvo + 1, self.facings.at_outset(&self.unit, lost)),
        }
    }

    fn with_only_course(&self, turn: Turn) -> Turn {
        let mut options = self.options(turn);
        options.next().filter(|_| options.next().is_none()).unwrap_or(turn)
    }

    /// What the attacker can pick at a turn that has no course yet. There is nothing once the line is over.
    pub(super) fn options(&self, turn: Turn) -> impl Iterator<Item = Turn> {
        let open = self.salvos.get(usize::from(turn.salvo)).into_iter().flat_map(move |salvo| salvo.open(turn.fired));
        open.map(move |course| Turn { course: Some(course), ..turn })
    }

    /// The place in `shots` of the one fired at `turn`.
    pub(super) fn shot_at(&self, turn: Turn) -> Option<usize> {
        let course = &self.salvos.get(usize::from(turn.salvo))?.courses[usize::from(turn.course?)];
        course.shots.get(usize::from(turn.shot)).copied()
    }

    /// The place in `volleys` of the one fired at `turn`.
    pub(super) fn volley_at(&self, turn: Turn) -> Option<usize> {
        Some(self.shots[self.shot_at(turn)?].1[usize::from(turn.facing)])
    }

    /// The name of the batch that the volley at that place belongs to.
    pub(super) fn volley_name(&self, volley: usize) -> String {
        let shot = self.shots.iter().find(|(_, versions)| versions.contains(&volley));
        shot.map(|(batch, _)| self.batch_name(*batch)).unwrap_or_default()
    }

    /// Some states of the unit, as the wounds that it has lost: "0, 2, 3 (1 by the leader)".
    pub(super) fn losses_in_words(&self, states: impl Iterator<Item = u32>) -> String {
        let by_leader = |lost| self.unit.mixed().map_or(0, |unit| unit.wounds_lost(lost)[1]);
        let losses: BTreeSet<(u32, u32)> = states.map(|lost| (self.unit.wounds_lost(lost), by_leader(lost))).collect();
        let words = |(all, leader): (u32, u32)| match leader {
            0 => all.to_string(),
            _ => format!("{all} ({leader} by the leader)"),
        };
        let mut each: Vec<String> = losses.into_iter().map(words).collect();
        if each.len() > MOST_LOSSES_LISTED {
            each.splice(MOST_LOSSES_LISTED - 1..each.len() - 1, ["…".to_owned()]);
        }
        each.join(", ")
    }

    /// Whether what the line asks about has come to pass.
    pub(super) fn is_as_asked(&self, lost: u32) -> bool {
        self.goal.answer(self.meets_goal(lost))
    }

    /// Whether there is a goal, and it is met once the unit is in the state `lost`.
    pub(super) fn meets_goal(&self, lost: u32) -> bool {
        let value = |loss| match loss {
            Loss::Wounds => i64::from(self.unit.wounds_lost(lost)),
            Loss::Leader => i64::from(self.unit.is_leader_slain(lost)),
            Loss::Models => i64::from(self.unit.slain(lost)),
        };
        self.goal.is_met(value, |never| match never {})
    }
}

/// Whether more damage never hurts `goal`.
pub fn wants_more(goal: &Goal<Loss, Never>) -> bool {
    !goal.has_ceiling(Loss::Wounds) && !goal.has_ceiling(Loss::Models)
}
