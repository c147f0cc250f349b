//! The rolls for armour, injury and casualty, and the referee's view of a foul. None can be rerolled.

use super::state::{Moment, State};
use super::{turnover, with};
use crate::engine::Onward;
use crate::games::bloodbowl::data::{CASUALTY_TABLE, Event, Harm, HarmRoll, Skill, Whom};
use crate::games::bloodbowl::setup::{Action, Setup, Step};

const CLAWS_NEED: u8 = 8;
pub const REGENERATION_NEEDS: u8 = 4;

impl Step {
    /// What Mighty Blow or Dirty Player adds to one of the two rolls.
    fn blow(&self, whom: Whom) -> u8 {
        u8::from(whom == Whom::Target && (self.has(Skill::MightyBlow) || self.has(Skill::DirtyPlayer)))
    }

    /// What is added to the armour roll whatever it shows.
    pub fn to_armour(&self, whom: Whom) -> i8 {
        let (victim, mut modifier) = (self.victim(whom), 0);
        if let Action::Foul { assists, target_assists } = self.action {
            modifier = assists as i8 - target_assists as i8;
        }
        modifier + victim.armour_bonus as i8 - victim.armour_penalty as i8
    }

    fn is_spotted_by(&self, [first, second]: [u8; 2]) -> bool {
        self.is_foul() && first == second
    }
}

impl Setup {
    pub(super) fn start_at(&self, state: &State, roll: HarmRoll) -> Onward<Self> {
        let whom = Whom::Target;
        match roll {
            HarmRoll::Armour => self.roll_armour(state, whom),
            HarmRoll::Injury => state.at(Moment::Injury { whom, bonus: self.step(state).blow(whom) }),
            HarmRoll::Casualty => self.hurt(state, whom, true),
        }
    }

    pub(super) fn roll_armour(&self, state: &State, whom: Whom) -> Onward<Self> {
        let has_armour = self.step(state).victim(whom).armour.is_some();
        if has_armour { state.at(Moment::Armour(whom)) } else { self.harm_over(state, whom) }
    }

    pub(super) fn after_armour(&self, state: &State, whom: Whom, dice: [u8; 2]) -> Onward<Self> {
        let (step, total) = (self.step(state), dice[0] + dice[1]);
        let (victim, blow) = (step.victim(whom), step.blow(whom));
        let breaks = |total: u8| Some(total.saturating_add_signed(step.to_armour(whom))) >= victim.armour;
        let is_clawed = whom == Whom::Target && step.has(Skill::Claws) && total >= CLAWS_NEED;
        let bonus = if breaks(total) || is_clawed {
            blow
        } else if breaks(total + blow) && !victim.has(Skill::IronHardSkin) {
            0
        } else {
            let is_spotted = step.is_spotted_by(dice) && !step.has(Skill::SneakyGit);
            return self.harm_over(&State { is_spotted, ..state.clone() }, whom);
        };
        let broken = State { is_spotted: step.is_spotted_by(dice), ..state.clone() };
        self.befalls(state, whom, Harm::Break, broken.at(Moment::Injury { whom, bonus }))
    }

    pub(super) fn after_injury(&self, state: &State, whom: Whom, bonus: u8, dice: [u8; 2]) -> Onward<Self> {
        let (step, victim) = (self.step(state), self.step(state).victim(whom));
        let state = &State { is_spotted: state.is_spotted || step.is_spotted_by(dice), ..state.clone() };
        let total = (dice[0] + dice[1] + bonus).saturating_add_signed(victim.to_injury);
        let stunty = u8::from(victim.has(Skill::Stunty));
        if total < 8 - stunty + u8::from(victim.has(Skill::ThickSkull)) {
            return self.harm_over(state, whom);
        }
        // A Stunty player's 9 is the mildest casualty, with no roll.
        let onward =
            if total < 10 - stunty { self.harm_over(state, whom) } else { self.hurt(state, whom, total >= 10) };
        self.befalls(state, whom, Harm::Removal, onward)
    }

    /// The player is a casualty, unless they regenerate.
    fn hurt(&self, state: &State, whom: Whom, is_on_table: bool) -> Onward<Self> {
        let victim = self.step(state).victim(whom);
        let rolls_casualty = is_on_table && victim.rolls_casualty;
        if victim.has(Skill::Regeneration) {
            state.at(Moment::Regenerating { whom, rolls_casualty })
        } else {
            self.casualty(state, whom, rolls_casualty)
        }
    }

    pub(super) fn after_regeneration(&self, state: &State, whom: Whom, rolls_casualty: bool, die: u8) -> Onward<Self> {
        if die >= REGENERATION_NEEDS { self.harm_over(state, whom) } else { self.casualty(state, whom, rolls_casualty) }
    }

    fn casualty(&self, state: &State, whom: Whom, rolls_casualty: bool) -> Onward<Self> {
        let onward = if rolls_casualty { state.at(Moment::Casualty) } else { self.harm_over(state, whom) };
        self.befalls(state, whom, Harm::Casualty, onward)
    }

    pub(super) fn after_casualty(&self, state: &State, die: u8) -> Onward<Self> {
        let total = die + u8::from(self.step(state).target.has(Skill::Decay));
        let mut onward = self.harm_over(state, Whom::Target);
        for (least, harm) in CASUALTY_TABLE {
            if total >= least {
                onward = self.befalls(state, Whom::Target, harm, onward);
            }
        }
        onward
    }

    fn harm_over(&self, state: &State, whom: Whom) -> Onward<Self> {
        match whom {
            // The fall was the turnover.
            Whom::Own => state.at(Moment::Over),
            Whom::Target if state.is_spotted => with(Event::SentOff, turnover(state)),
            Whom::Target => self.step_done(state),
        }
    }
}
