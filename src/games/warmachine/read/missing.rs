//! Which stats a line needs. Each refusal here is `Incomplete`, so such a line can still be a preset.

use super::Sheets;
use super::abilities::Grant;
use super::attack::AttackSheet;
use super::given::value;
use super::roster::Attacker;
use super::words::GoalWord;
use crate::games::warmachine::dice::Strike;
use crate::games::warmachine::fight::{Effect, Measure};
use crate::line::{Cause, Refusal, Span};

impl Sheets<'_> {
    /// What the line can measure, or the first stat that it lacks.
    pub(super) fn measure(&self) -> Result<Measure, Refusal> {
        if self.attacks.is_empty() {
            let fix = "Add one, as in `warmachine mat 6, pow 12 vs def 13, arm 16`.";
            return Err(Cause::Incomplete.because("There is no attack.", fix));
        }
        let rolling = || {
            let own = |attacker| self.attacks_of(attacker).filter(move |sheet| self.must_roll(sheet, attacker));
            self.attackers.iter().flat_map(own)
        };
        if let Some(sheet) = rolling().find(|sheet| sheet.stat.is_none()) {
            let fix = "Add `mat 6`, `rat 5` or `arcane 7`, or say `auto hit`.";
            return Err(Cause::Incomplete.at(sheet.span, "This attack has no MAT, RAT or arcane stat.", fix));
        }
        let needs_damage = !self.wish.is_set() || self.wish.kill || !self.wish.damage.is_empty();
        let or_hit = if self.wish.is_set() { "" } else { ", or ask `for hit`" };
        let powerless = self.attacks.iter().find(|sheet| sheet.pow.is_none());
        if let Some(sheet) = powerless.filter(|_| needs_damage) {
            let fix = format!("Add it, as in `pow 12` or `p+s 16`{or_hit}.");
            return Err(Cause::Incomplete.at(sheet.span, "This attack has no POW.", fix));
        }
        let lacks_def =
            self.target.def.is_none() && !self.target.target.stance.is_helpless() && rolling().next().is_some();
        let lacks_arm = self.target.arm.is_none() && needs_damage;
        match (lacks_def, lacks_arm) {
            (true, true) => return Err(self.lacks("DEF or ARM", "Add them, as in `vs def 13, arm 16`.".into())),
            (true, false) => return Err(self.lacks("DEF", "Add it after `vs`, as in `def 13`.".into())),
            (false, true) => return Err(self.lacks("ARM", format!("Add it after `vs`, as in `arm 16`{or_hit}."))),
            (false, false) if powerless.is_some() || self.target.arm.is_none() => return Ok(Measure::Hits),
            (false, false) => {}
        }
        let (problem, fix) =
            ("needs the target's boxes.", "Add them after `vs`, as in `17 boxes`; most troopers have `1 box`.");
        let kill = self.parsed.goal.iter().find(|item| matches!(item.meaning, GoalWord::Kill));
        let kill = kill.map(|kill| kill.refuse(Cause::Incomplete, problem, fix));
        let tough = self.target.tough.as_ref().map(|tough| tough.refuse(Cause::Incomplete, problem, fix));
        kill.or(tough).filter(|_| self.target.boxes.is_none()).map_or(Ok(Measure::Damage), Err)
    }

    pub(super) fn attacks_of(&self, attacker: &Attacker) -> impl Iterator<Item = &AttackSheet> + use<'_> {
        self.attacks[attacker.attacks.clone()].iter()
    }

    /// Whether the line can come to an attack roll with this weapon.
    pub(super) fn must_roll(&self, sheet: &AttackSheet, attacker: &Attacker) -> bool {
        let has = value(&sheet.has).or(sheet.damage_rolled.as_ref().map(|_| Strike::Hit));
        let shreds = sheet.grants(true).any(|(grant, ..)| grant == Grant::OnCritical(Effect::FurtherAttack));
        let attacks_again =
            sheet.repeat > 1 || (sheet.is_melee() && attacker.focus() > 0) || (shreds && has == Some(Strike::Critical));
        let cannot_miss = sheet.automatic.is_some() || (sheet.is_melee() && self.target.target.stance.is_helpless());
        has == Some(Strike::Miss) || (!cannot_miss && (has.is_none() || attacks_again))
    }

    fn lacks(&self, stats: &str, fix: String) -> Refusal {
        let words = self.parsed.target.iter().map(|item| item.span).reduce(Span::to);
        let span = words.unwrap_or(self.attacks[self.attacks.len() - 1].span);
        Cause::Incomplete.at(span, format!("The target has no {stats}."), fix)
    }
}
