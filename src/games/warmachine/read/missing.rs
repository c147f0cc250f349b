//! Which stats a line needs. Each refusal here is `Incomplete`, so such a line can still be a preset.

use super::limits::MOST_ATTACKS;
use super::sheets::Sheets;
use crate::games::warmachine::rules::{Count, Event};
use crate::games::warmachine::words::{AttackWord, Goals, TargetWord};
use crate::line::{Refusal, Words, missing};

impl Sheets {
    /// What the line can measure, or the first stat that it lacks.
    pub(super) fn measure(&self, words: &Words<AttackWord, TargetWord, Goals>) -> Result<Count, Refusal> {
        words.require_attacks(MOST_ATTACKS, "warmachine mat 6, pow 12 vs def 13, arm 16")?;
        let rolling = || {
            let own = |attacker| self.attacks_of(attacker).filter(move |sheet| self.must_roll(sheet, attacker));
            self.attackers.iter().flat_map(own)
        };
        if let Some(sheet) = rolling().find(|sheet| !sheet.stat.is_given()) {
            let refusal = missing(sheet.span, "This attack", "MAT, RAT or arcane stat", "mat 6");
            return Err(refusal.or_else("say `auto hit`"));
        }
        let (goal, target) = (&self.goal, &self.target);
        let needs_damage = !goal.is_set() || goal.needs(Event::Destroyed) || goal.counts(Count::Damage);
        let or_hit = |refusal: Refusal| if goal.is_set() { refusal } else { refusal.or_else("ask `for hit`") };
        let powerless = self.attacks.iter().find(|sheet| !sheet.pow.is_given());
        if let Some(sheet) = powerless.filter(|_| needs_damage) {
            return Err(or_hit(missing(sheet.span, "This attack", "POW", "pow 12")));
        }
        let lacks = |stat, example| missing(words.target_span(), "The target", stat, example);
        let lacks_def = !target.def.is_given() && !target.target.stance.is_helpless() && rolling().next().is_some();
        match (lacks_def, !target.arm.is_given() && needs_damage) {
            (true, true) => Err(lacks("DEF or ARM", "vs def 13, arm 16")),
            (true, false) => Err(lacks("DEF", "vs def 13")),
            (false, true) => Err(or_hit(lacks("ARM", "vs arm 16"))),
            _ if powerless.is_some() || !target.arm.is_given() => Ok(Count::Hits),
            _ if !target.boxes.is_given() && (goal.needs(Event::Destroyed) || target.tough.is_given()) => {
                Err(lacks("number of boxes", "vs 17 boxes").or_else("give a trooper `1 box`"))
            }
            _ => Ok(Count::Damage),
        }
    }
}
