//! What the hit, wound and save rolls need, once every modifier is counted.

use super::profiles::{Target, Trigger, Weapon};
use crate::engine::volley::{Characteristic, Check};
use crate::games::warhammer::data::{CONVERSION_ROLL, Cover, Edition, Indirect, Stealth, WeaponTypes};
use crate::games::warhammer::words::Flag;

impl Trigger {
    pub fn is_set_off(self, check: Check, face: u32) -> bool {
        check.passes(face)
            && match self {
                Self::Critical => check.is_critical(face),
                Self::Natural(lowest) => face as i32 >= lowest,
                Self::Modified(lowest) => check.modified(face) >= lowest,
            }
    }
}

/// One weapon against the target.
#[derive(Clone, Copy)]
pub struct Matchup<'a> {
    pub weapon: &'a Weapon,
    pub target: &'a Target,
    pub edition: &'a Edition,
}

impl Matchup<'_> {
    fn has(self, flag: Flag) -> bool {
        self.weapon.has(flag)
    }

    fn is_indirect(self) -> bool {
        self.has(Flag::Indirect) && !self.has(Flag::Visible) && !self.has(Flag::Melee)
    }

    fn has_moved(self) -> bool {
        self.has(Flag::Moved) || self.has(Flag::Advanced)
    }

    fn has_stealth(self, kind: Stealth) -> bool {
        self.target.stealth && self.edition.stealth == kind && !self.has(Flag::Melee)
    }

    fn has_cover(self) -> bool {
        let covered = self.target.cover || self.is_indirect() || self.has_stealth(Stealth::GrantsCover);
        covered && !self.has(Flag::IgnoresCover) && !self.has(Flag::Melee)
    }

    fn critical(self, from: Option<i32>) -> Option<i32> {
        self.edition.has_criticals.then_some(from.unwrap_or(6))
    }

    /// The test of whether a reroll of failures covers a face. A die that passes is never thrown away.
    pub fn rerollable_failure(self) -> fn(Check, u32) -> bool {
        if self.edition.rerolls_see_modifiers {
            return Check::fails;
        }
        |check, face| check.fails(face) && Check { modifier: 0, ..check }.fails(face)
    }

    pub fn allows_hit_rerolls(self) -> bool {
        let is_blind = self.is_indirect() && self.edition.indirect == Indirect::NaturalRollOnly;
        !is_blind && (self.edition.overwatch_allows_rerolls || self.weapon.overwatch.is_none())
    }

    pub fn hit(self, skill: i32) -> Check {
        let Self { weapon, target, edition } = self;
        if let Some(lowest) = weapon.overwatch {
            let critical = self.critical(None);
            return Check { lowest: lowest.max(target.lowest_hit), critical, ..Check::unmodified(lowest) };
        }
        let is_classic = edition.weapon_types == WeaponTypes::Classic;
        let may_have_advanced = self.has(Flag::Advanced) || !(self.has(Flag::Stationary) || self.has(Flag::Moved));
        let to_roll = [
            (self.has(Flag::Heavy) && !is_classic && !self.has_moved(), 1),
            (self.has(Flag::Heavy) && is_classic && !self.has(Flag::Stationary), -1),
            (self.has(Flag::Assault) && is_classic && may_have_advanced, -1),
            (self.is_indirect() && edition.indirect == Indirect::HitPenalty, -1),
            (self.has_stealth(Stealth::HitPenalty), -1),
        ];
        let to_skill = [
            (self.has(Flag::PlungingFire) && !self.has(Flag::Melee), 1),
            (self.has_cover() && edition.cover == Cover::WorsensSkill, -1),
        ];
        let ignores_all =
            self.has(Flag::IgnoresModifiers) || (self.has(Flag::Psychic) && edition.psychic_ignores_penalties);
        let lowest = match edition.indirect {
            _ if !self.is_indirect() => 2,
            Indirect::NaturalRollOnly if !self.has(Flag::Spotted) || self.has_moved() => 6,
            _ => 4,
        };
        let to_roll = self.total(Characteristic::Hit, &to_roll, ignores_all || self.has(Flag::IgnoresHitModifiers));
        let mut check = Check {
            needed: skill
                - self.total(Characteristic::Skill, &to_skill, ignores_all || self.has(Flag::IgnoresSkillModifiers)),
            modifier: edition.capped(to_roll),
            lowest: target.lowest_hit.max(lowest),
            critical: self.critical(weapon.critical_hits),
        };
        let conversion = self.has(Flag::Conversion).then_some(CONVERSION_ROLL);
        if let Some(lowest) = conversion.into_iter().chain(weapon.critical_if_hit).min() {
            let converted = (lowest..=6).find(|&face| check.passes(face as u32));
            check.critical = check.critical.min(converted);
        }
        check
    }

    /// The sum of the typed modifiers to `characteristic`, and of those `rules` that apply.
    fn total(self, characteristic: Characteristic, rules: &[(bool, i32)], ignores_penalties: bool) -> i32 {
        let applying = rules.iter().filter(|(applies, _)| *applies).map(|(_, change)| *change);
        let typed = self.weapon.modifiers.each(characteristic).chain(self.target.modifiers.each(characteristic));
        applying.chain(typed).filter(|&change| change > 0 || !ignores_penalties).sum()
    }

    /// `None` if the line gives neither the roll nor both strength and toughness.
    pub fn wound(self) -> Option<Check> {
        let Self { weapon, target, edition } = self;
        let needed = weapon.wounds_on.or_else(|| {
            let strength = (weapon.strength? + weapon.modifiers.total(Characteristic::Strength)).max(1);
            let toughness = (target.toughness? as i32 + target.modifiers.total(Characteristic::Toughness)).max(1);
            Some(match strength {
                _ if strength >= 2 * toughness => 2,
                _ if strength > toughness => 3,
                _ if strength == toughness => 4,
                _ if 2 * strength <= toughness => 6,
                _ => 5,
            })
        })?;
        let is_stronger = needed < 4;
        let mut to_roll = vec![
            (self.has(Flag::Lance) && !self.has(Flag::DidNotCharge), 1),
            (is_stronger, -target.penalty_if_stronger),
        ];
        to_roll.extend(weapon.bonuses_if_needing.iter().map(|&(lowest, bonus)| (needed >= lowest, bonus)));
        let ignores_penalties = self.has(Flag::IgnoresModifiers) || self.has(Flag::IgnoresWoundModifiers);
        let modifier = edition.capped(self.total(Characteristic::Wound, &to_roll, ignores_penalties));
        Some(Check {
            needed,
            modifier,
            lowest: target.lowest_wound.max(2),
            critical: self.critical(weapon.critical_wounds),
        })
    }

    /// The better of the target's saves against that `ap`, if it has one that can pass.
    pub fn save(self, ap: i32) -> Option<Check> {
        let Self { weapon, target, edition } = self;
        let ap = (ap + weapon.modifiers.total(Characteristic::Ap) + target.modifiers.total(Characteristic::Ap)).max(0);
        let armour = target.save.map(|save| {
            let cover_helps = match edition.cover {
                Cover::ImprovesSave => true,
                Cover::ImprovesWorseSave => save > 3 || ap > 0,
                Cover::WorsensSkill => false,
            };
            let bonus = target.modifiers.total(Characteristic::Save) + i32::from(cover_helps && self.has_cover());
            let bonus = edition.modifier_cap.map_or(bonus, |cap| bonus.min(cap));
            Check { modifier: bonus - ap, ..Check::unmodified(save as i32) }
        });
        let invulnerable = if self.has(Flag::Melee) { target.melee_invulnerable } else { target.ranged_invulnerable };
        let invulnerable = invulnerable.map(|save| Check::unmodified(save as i32));
        let saves = armour.into_iter().chain(invulnerable).filter(|save| save.passes(6));
        saves.max_by_key(|save| (1..=6).filter(|&face| save.passes(face)).count())
    }
}
