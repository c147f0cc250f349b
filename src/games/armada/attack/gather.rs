//! Settles the range and the dice that reach, and sets aside the effects that can never be used.

use super::effect::Effect;
use super::muster::Setting;
use super::{Attack, MOST_DICE, too_many_dice};
use crate::games::armada::cards::AttackRule;
use crate::games::armada::dice::{ANY_DIE, Colour, Op};
use crate::games::armada::words::{AttackWord, Range};
use crate::line::{Cause, ParsedAttack, Refusal, quote};
use crate::play::Pool;

const MOST_EFFECTS: usize = 24;

impl Attack {
    pub(super) fn gather(
        &mut self,
        parsed: &ParsedAttack<AttackWord>,
        setting: &Setting,
        notes: &mut Vec<String>,
    ) -> Result<(), Refusal> {
        let in_pool = |attack: &Self| -> Vec<Colour> {
            let shown = ANY_DIE.faces().filter(|face| attack.shown.count(face.2) > 0).map(|face| face.0);
            Colour::EACH.into_iter().filter(|&colour| attack.unrolled[colour as usize] > 0).chain(shown).collect()
        };
        self.range = setting.range.or(in_pool(self).into_iter().map(Range::of).min()).unwrap_or(Range::Long);
        for colour in Colour::EACH.into_iter().filter(|&colour| Range::of(colour) < self.range.min(Range::Long)) {
            if std::mem::take(&mut self.unrolled[colour as usize]) > 0 && setting.unit.is_none() {
                notes.push(format!("The {} dice do not reach {} range.", colour.name(), self.range.name()));
            }
        }
        if self.is_obstructed && self.shown != Pool::default() && self.unrolled == [0; 3] {
            notes.push("The dice are already rolled, so obstruction changes nothing.".to_owned());
        }
        if self.dice_rolled() == 0 && self.shown == Pool::default() {
            notes.push("An attack with no dice to roll ends at once.".to_owned());
            self.effects.clear();
            return Ok(());
        }

        let added = self.effects.iter().flat_map(|effect| &effect.ways[0]).map(|op| op.added().1);
        let typed = self.shown.iter().map(|(_, count)| count).chain(self.unrolled);
        if typed.chain(added).map(u32::from).sum::<u32>() > MOST_DICE {
            return Err(too_many_dice(parsed));
        }
        if self.effects.len() + self.habits.len() > MOST_EFFECTS {
            let fix = format!("Use at most {MOST_EFFECTS}.");
            return Err(Cause::PastLimit.at(parsed.span, "This attack has too many effects.", fix));
        }
        let mut colours = if self.has(AttackRule::SwapsDice) { Colour::EACH.to_vec() } else { in_pool(self) };
        let is_from_pool = |effect: &Effect| effect.ways.len() > 1;
        let brought = self.effects.iter().filter(|effect| !is_from_pool(effect)).flat_map(|effect| &effect.ways[0]);
        colours.extend(brought.flat_map(|op| op.added().0));

        let mut idle: Vec<String> = Vec::new();
        self.effects.retain_mut(|effect| {
            effect.ways.retain(|way| way.iter().all(|op| op.suits(&colours)));
            idle.extend(effect.ways.is_empty().then(|| effect.name.clone()));
            !effect.ways.is_empty()
        });
        idle.retain(|name| !self.effects.iter().any(|effect| effect.name == *name));
        let unfired = self.criticals.iter().filter(|(_, colour, _)| colour.is_some_and(|c| !colours.contains(&c)));
        idle.extend(unfired.map(|(name, ..)| (*name).to_owned()));
        if self.habits.iter().any(|&which| !Op::RerollEvery(which).suits(&colours)) {
            idle.push("always reroll".to_owned());
        }
        notes.extend(idle.iter().map(|name| format!("{} has no die to work on.", quote(name))));
        Ok(())
    }
}
