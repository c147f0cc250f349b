//! Settles the range and the dice that reach, and sets aside the effects that can never be used.

use super::attacker::{AttackerSheet, Fire};
use super::effect::{MOST_DICE, too_many_dice};
use crate::games::armada::data::cards::AttackRule;
use crate::games::armada::data::dice::{ANY_DIE, Colour, Distance, Op};
use crate::games::armada::rules::{Attack, DamageRule, Effect};
use crate::games::armada::words::AttackWord;
use crate::line::{AttackWords, Cause, Refusal};

const MOST_EFFECTS: usize = 24;

impl Attack {
    pub(super) fn gather(
        &mut self,
        parsed: &AttackWords<AttackWord>,
        setting: &mut AttackerSheet,
        notes: &mut Vec<String>,
    ) -> Result<(), Refusal> {
        let in_pool = |attack: &Self| -> Vec<Colour> {
            let shown = ANY_DIE.faces().filter(|face| attack.shown.count(face.2) > 0).map(|face| face.0);
            Colour::EACH.into_iter().filter(|&colour| attack.unrolled[colour as usize] > 0).chain(shown).collect()
        };
        let further = [AttackRule::BlueReachesLong, AttackRule::BlackReachesMedium].map(|rule| self.has(rule));
        let reach = |colour| match (colour, further) {
            (Colour::Blue, [true, _]) => Distance::Long,
            (Colour::Black, [_, true]) => Distance::Medium,
            _ => Distance::of(colour),
        };
        let longest = in_pool(self).into_iter().map(reach).min().unwrap_or(Distance::Long);
        self.range = setting.range.unwrap_or(longest);
        let dice_range = match setting.fire {
            Fire::Ignition => *setting.token_range.get_or_insert(longest.min(self.range)),
            _ => self.range,
        };
        for colour in Colour::EACH.into_iter().filter(|&colour| reach(colour) < dice_range.min(Distance::Long)) {
            if std::mem::take(&mut self.unrolled[colour as usize]) > 0 && setting.unit.is_none() {
                notes.push(format!("The {} dice do not reach {} range.", colour.name(), dice_range.name()));
            }
        }
        let gathered: u32 = self.unrolled.into_iter().map(u32::from).sum();
        if gathered > MOST_DICE {
            return Err(too_many_dice(parsed.span));
        }
        self.removed = self.removed.min(gathered as u8 - u8::from(self.drops_a_die()));
        if !self.has_dice() {
            notes.push("An attack with no dice to roll ends at once.".to_owned());
            self.effects.clear();
            self.rules.retain(|rule| !matches!(rule, AttackRule::OneMoreAfter | AttackRule::FixedAccuracy));
            self.damage = DamageRule::default();
            return Ok(());
        }

        let added = self.effects.iter().flat_map(|effect| &effect.ways[0]).map(|op| op.added().1);
        let typed = self.shown.iter().map(|(_, count)| count).chain(self.unrolled);
        if typed.chain(added).map(u32::from).sum::<u32>() > MOST_DICE {
            return Err(too_many_dice(parsed.span));
        }
        if self.effects.len() + self.habits.len() > MOST_EFFECTS {
            let fix = format!("Use at most {MOST_EFFECTS}.");
            return Err(Cause::PastLimit.at(parsed.span, "This attack has too many effects.", fix));
        }
        let mut colours = if self.has(AttackRule::SwapsDice) { Colour::EACH.to_vec() } else { in_pool(self) };
        let is_from_pool = |effect: &Effect| effect.ways.len() > 1;
        let brought = self.effects.iter().filter(|effect| !is_from_pool(effect)).flat_map(|effect| &effect.ways[0]);
        colours.extend(brought.flat_map(|op| op.added().0));

        for effect in &mut self.effects {
            effect.ways.retain(|way| way.iter().all(|op| op.suits(&colours)));
        }
        self.effects.retain(|effect| !effect.ways.is_empty());
        self.criticals.retain(|critical| critical.colour.is_none_or(|colour| colours.contains(&colour)));
        self.habits.retain(|&which| Op::RerollEvery(which).suits(&colours));
        Ok(())
    }
}
