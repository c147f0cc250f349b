//! What a line comes to, and the states of its play.

use std::hash::{Hash, Hasher};

use super::profile::{Profile, Promotion};
use crate::engine::graded::{Grade, GradedDice, Grades, Hand, Pick, Search, Source};
use crate::engine::{Gain, Health, Side, Tolls};
use crate::line::Goal;

pub const NORMAL: usize = Grade::Normal as usize;
pub const CRITICAL: usize = Grade::Critical as usize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Count {
    Damage,
    Taken,
    Net,
    CommandPoints(Side),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Event {
    TargetKilled,
    TargetInjured,
    AttackerKilled,
}

/// Whatever comes in pairs here is by side.
#[derive(Clone, Default, PartialEq)]
pub struct Setup {
    /// The shots, and then the fight if there is one.
    pub attacks: Vec<[Profile; 2]>,
    pub fight: Option<Fight>,
    pub health: [Health; 2],
    /// The target's starting wounds, where the line gives them or asks whether it is injured.
    pub full_wounds: Option<u16>,
    pub has_scratch: [bool; 2],
    pub is_obscured: bool,
    pub is_net: bool,
    pub goal: Goal<Count, Event>,
}

#[derive(Clone, PartialEq)]
pub struct Fight {
    /// Who is the first to reroll.
    pub initiative: Side,
    /// Who spends the first success.
    pub first: Side,
    pub has_early_block: [bool; 2],
    /// The target's dice if the shots injure it, with the damage that does so.
    pub once_injured: Option<(u16, GradedDice)>,
    /// Every reroll, until [`Setup::planned`] finds that fewer will do.
    pub search: [Search; 2],
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct State {
    pub attack: u8,
    pub moment: Moment,
    pub hands: [Hand; 2],
    /// It stays at zero where nothing depends on it.
    pub lost: [u16; 2],
    /// Those that are still to be used.
    pub has_shock: [bool; 2],
    pub has_scratch: [bool; 2],
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Moment {
    /// That side picks how many dice to leave unrolled.
    Sparing(Side),
    Rolling(Side),
    Weighing {
        side: Side,
        has_other_passed: bool,
    },
    Rerolling(Side),
    /// That side picks the dice to retain as better than they are.
    Promoting(Side),
    Retaining(Side),
    Saving,
    /// That side may block before the first strike.
    Guarding(Side),
    Fighting(Side),
    /// Dice have landed on that side, which may ignore one.
    Scratching(Side, Grades),
    /// It rolls to lessen their damage.
    Resisting(Side, Grades),
    #[default]
    Over,
}

#[derive(Clone, Copy)]
pub enum Move {
    /// The successes that are taken unrolled.
    Spare(Grades),
    Keep,
    Reroll(Pick, Source),
    Promote(Promotion),
    Retain(Side, Grades),
    /// What gets through.
    Save(Grades),
    Strike(Grade),
    /// With a die of the first grade, of one of the second if there is any.
    Block(Grade, Option<Grade>),
    ForgoBlock,
    /// Whether Just a Scratch is used.
    Scratch(bool),
}

/// What a step gains, and the state that it leads to.
pub type Step = (Gain<Count, Event>, State);
/// The moves of a choice, with the gain and the state after each.
pub type Moves = Vec<(Move, Gain<Count, Event>, State)>;

/// A search hashes millions of states, so the small fields go in as one word.
impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let flags =
            [self.has_shock, self.has_scratch].as_flattened().iter().fold(0, |all, &it| 2 * all + u64::from(it));
        let [own, theirs] = self.lost.map(u64::from);
        hasher.write_u64(own << 48 | theirs << 32 | u64::from(self.attack) << 8 | flags);
        (self.moment, self.hands[0], self.hands[1]).hash(hasher);
    }
}

impl State {
    /// Goes on to `moment` with no gain.
    pub fn at(self, moment: Moment) -> Step {
        (Gain::default(), Self { moment, ..self })
    }

    /// It is the turn of `side` to strike or block, unless it has no dice.
    pub fn fighting(self, side: Side) -> Self {
        match [side, side.other()].into_iter().find(|&side| self.hands[side as usize].settled != [0; 3]) {
            Some(side) => Self { moment: Moment::Fighting(side), ..self },
            None => self.ended(),
        }
    }

    /// The end of the line, with all that a roll's aftermath tells.
    pub fn ended(self) -> Self {
        Self { lost: self.lost, has_scratch: self.has_scratch, ..Self::default() }
    }
}

pub fn option(made: Move, (gain, next): Step) -> (Move, Gain<Count, Event>, State) {
    (made, gain, next)
}

impl Setup {
    pub fn tolls(&self) -> Tolls<Count> {
        Tolls { dealt: Count::Damage, taken: Count::Taken, net: self.is_net.then_some(Count::Net) }
    }

    /// Only a goal with a ceiling can make a player waste a die.
    pub fn may_hold_back(&self) -> bool {
        self.goal.has_ceiling(if self.is_net { Count::Net } else { Count::Damage })
    }

    pub fn shots(&self) -> &[[Profile; 2]] {
        &self.attacks[..self.attacks.len() - usize::from(self.fight.is_some())]
    }

    /// The weapons, in a line that has a fight.
    pub fn fighters(&self) -> &[Profile; 2] {
        &self.attacks[self.attacks.len() - 1]
    }

    /// The fight, once `state` has come to it.
    pub fn fight_at(&self, state: &State) -> Option<&Fight> {
        if usize::from(state.attack) + 1 == self.attacks.len() { self.fight.as_ref() } else { None }
    }

    pub fn profile(&self, state: &State, side: Side) -> &Profile {
        &self.attacks[usize::from(state.attack)][side as usize]
    }

    /// The dice that `side` has to roll. Once the blows begin, they are no longer those that it rolled.
    pub fn roll(&self, state: &State, side: Side) -> &GradedDice {
        match self.fight_at(state).and_then(|fight| fight.once_injured.as_ref()) {
            Some((injury, roll)) if side == Side::Defender && state.lost[1] >= *injury => roll,
            _ => &self.profile(state, side).roll,
        }
    }

    pub fn target_has_command_reroll(&self) -> bool {
        self.attacks.iter().any(|[_, target]| target.roll.has_command_reroll)
    }
}
