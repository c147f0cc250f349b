//! One attack pool, with those of the target's keywords that depend on it.

use super::numbers::{only_if, total};
use crate::engine::DamageLimits;
use crate::engine::pool::Pool;
use crate::games::legion::dice::{ATTACK, Colour, Symbol};
use crate::games::legion::setup::{AIMS, Attack, HEAVY_COVER, Impervious, MOST, Target, Token};
use crate::games::legion::words::{AttackWord, TargetWord};
use crate::line::{AttackWords, Cause, Item, Refusal, Stat, missing};
use crate::report::Hue;

const DICE_PER_AIM: u8 = 2;
const BACKUP_HITS: u8 = 2;

/// An attack's words and the target's.
struct Meeting<'a> {
    own: &'a [Item<AttackWord>],
    theirs: &'a [Item<TargetWord>],
    target: &'a Target,
    is_ranged: bool,
}

pub fn read(
    words: &AttackWords<AttackWord>,
    against: &[Item<TargetWord>],
    target: &Target,
    notes: &mut Vec<String>,
) -> Result<Attack, Refusal> {
    let (own, theirs) = (|word| total(&words.items, word), |word| total(against, word));
    let (is_ranged, is_slow) = (own(AttackWord::Melee)? == 0, own(AttackWord::HighVelocity)? == 0);
    let meeting = Meeting { own: &words.items, theirs: against, target, is_ranged };
    let mut surge = Stat::default();
    for item in &words.items {
        if let AttackWord::Surge(symbol) = item.meaning {
            surge.give(item, symbol)?;
        }
    }
    let (aims, surge) = (own(AttackWord::Aims)?, surge.get().unwrap_or_default());
    let rerolls = [own(AttackWord::Reroll)?.min(1), own(AttackWord::Observations)?, aims];
    let (limits, cover) = (meeting.limits()?, meeting.cover(notes)?);
    let backup = only_if(is_ranged && theirs(TargetWord::Backup)? > 0, BACKUP_HITS);
    let mut attack = Attack {
        pool: pool(words, rerolls != [0; 3])?,
        rerolls,
        dice_rerolled: [own(AttackWord::Reroll)?, 1, DICE_PER_AIM + only_if(aims > 0, own(AttackWord::Precise)?)],
        rerolls_only_blanks: rerolls != [0; 3] && own(AttackWord::OnlyBlanks)? > 0,
        surge,
        critical: only_if(surge != Symbol::Crit, own(AttackWord::Critical)?),
        surge_tokens: only_if(surge == Symbol::Blank, own(AttackWord::SurgeTokens)?),
        blanks_to_hits: own(AttackWord::BlanksToHits)?,
        has_marksman: aims > 0 && own(AttackWord::Marksman)? > 0,
        impact: only_if(theirs(TargetWord::Armor)? > 0, own(AttackWord::Impact)?),
        ram: own(AttackWord::Ram)?,
        suppresses: target.suppression.is_some() && is_ranged,
        is_suppressive: target.suppression.is_some() && own(AttackWord::Suppressive)? > 0,
        limits,
        cover,
        has_low_profile: cover != [0; 2] && theirs(TargetWord::LowProfile)? > 0,
        is_dug_in: cover != [0; 2] && theirs(TargetWord::DugIn)? > 0,
        is_dodgeable: is_slow && target.tokens[Token::Dodge as usize] > 0,
        armor: theirs(TargetWord::Armor)? + theirs(TargetWord::Cancel)? + backup,
        meets_shields: is_ranged && target.tokens[Token::Shield as usize] > 0,
        meets_deflect: is_ranged && is_slow && target.die.is_some() && theirs(TargetWord::Deflect)? > 0,
        meets_guardians: is_ranged && !target.guardians.is_empty(),
        ..Attack::default()
    };
    meeting.add_pierce(&mut attack)?;
    Ok(attack)
}

fn pool(words: &AttackWords<AttackWord>, can_reroll: bool) -> Result<Pool, Refusal> {
    let (mut pool, mut are_rolled) = (Pool::default(), Stat::default());
    for item in words.items.iter().filter(|item| matches!(item.meaning, AttackWord::Dice | AttackWord::Rolled)) {
        let (colour, count) = (item.term().map(|Colour(hue)| hue), item.number(0..=MOST - pool.size())?);
        are_rolled.give(item, item.meaning == AttackWord::Rolled)?;
        if colour.is_none() && can_reroll {
            return Err(item.refuse(Cause::Incomplete, "needs a colour.", "Add it, as in `2 black blanks`."));
        }
        pool = ATTACK.with(pool, count, colour.unwrap_or(Hue::Red), item.term());
    }
    if pool.size() == 0 { Err(missing(words.span, "The attack", "dice", "4 black")) } else { Ok(pool) }
}

impl Meeting<'_> {
    fn limits(&self) -> Result<DamageLimits, Refusal> {
        let [mut own, mut theirs] = [DamageLimits::default(); 2];
        for item in self.own.iter().filter(|item| item.meaning == AttackWord::Minimum) {
            own.raise(item)?;
        }
        for item in self.theirs.iter().filter(|item| item.meaning == TargetWord::Maximum) {
            theirs.lower(item)?;
        }
        Ok(own.and(theirs))
    }

    /// As [`Attack::cover`] has it.
    fn cover(&self, notes: &mut Vec<String>) -> Result<[u8; 2], Refusal> {
        let (own, theirs) = (|word| total(self.own, word), |word| total(self.theirs, word));
        let mut terrain = Stat::default();
        for item in self.theirs {
            if let TargetWord::Terrain(level) = item.meaning {
                terrain.give(item, level)?;
            }
        }
        let unsuppressed = terrain.get().unwrap_or(0) + theirs(TargetWord::Cover)?;
        let starts_suppressed =
            theirs(TargetWord::Suppressed)? > 0 || self.target.is_suppressed_by(self.target.suppression.unwrap_or(0));
        let may_be_suppressed = starts_suppressed || self.target.courage.is_some();
        let (counts, sharpshooter) = (self.is_ranged && own(AttackWord::Blast)? == 0, own(AttackWord::Sharpshooter)?);
        Ok([starts_suppressed, may_be_suppressed].map(|is_suppressed| {
            let levels = only_if(counts, unsuppressed + u8::from(is_suppressed));
            let cover = levels.min(HEAVY_COVER).saturating_sub(sharpshooter);
            if cover < levels.saturating_sub(sharpshooter).min(HEAVY_COVER) {
                notes.push("Cover stops at heavy before Sharpshooter lowers it.".to_owned());
            }
            cover
        }))
    }

    /// Gives `attack` its Pierce, if there are blocks that it can cancel, and what the target has against that.
    fn add_pierce(&self, attack: &mut Attack) -> Result<(), Refusal> {
        let (own, theirs) = (|word| total(self.own, word), |word| total(self.theirs, word));
        let mut impervious = Stat::default();
        for item in self.theirs {
            if let TargetWord::Impervious(wording) = item.meaning {
                impervious.give(item, wording)?;
            }
        }
        let pierces_target = self.target.die.is_some() && theirs(TargetWord::ImmuneToPierce)? == 0;
        let (can_pierce, has_aim) = (pierces_target || attack.meets_guardians, attack.rerolls[AIMS] > 0);
        attack.pierce = only_if(can_pierce, own(AttackWord::Pierce)?);
        attack.lethal = only_if(can_pierce && has_aim, own(AttackWord::Lethal)?);
        attack.has_duelist = can_pierce && has_aim && !self.is_ranged && own(AttackWord::Duelist)? > 0;
        if attack.pierce + attack.lethal == 0 && !attack.has_duelist {
            return Ok(());
        }
        attack.meets_immunity = !pierces_target;
        attack.meets_duelist = attack.is_dodgeable && !self.is_ranged && theirs(TargetWord::Duelist)? > 0;
        attack.meets_impervious = impervious.get().filter(|&wording| pierces_target || wording != Impervious::MoreDice);
        Ok(())
    }
}
