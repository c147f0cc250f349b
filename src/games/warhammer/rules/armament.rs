//! One weapon against a whole unit.

use super::profiles::{Defender, Target, Weapon};
use super::stages::{self, Lack};
use crate::engine::volley::Volley;
use crate::games::warhammer::data::Edition;
use crate::games::warhammer::words::Flag;

/// Each volley of one copy of `weapon`, in a version for each of the unit's facings.
pub fn volleys(
    weapon: &Weapon,
    defender: &Defender,
    edition: &Edition,
    wants_more: bool,
) -> Result<Vec<Vec<Volley>>, Lack> {
    let mut volleys = Vec::new();
    for profiles in &defender.faced {
        let against = |target: &Target| stages::volleys(weapon, &target.against(weapon), edition, wants_more);
        let by_profile: Vec<Vec<Volley>> = profiles.iter().map(against).collect::<Result<_, _>>()?;
        volleys.resize(by_profile[0].len(), Vec::new());
        for (place, versions) in volleys.iter_mut().enumerate() {
            let each: Vec<&Volley> = by_profile.iter().map(|volleys| &volleys[place]).collect();
            let volley = each[0].clone();
            let is_precise = weapon.has(Flag::Precision) && defender.unit.has_leader() && volley.makes_attacks();
            versions.push(if each.len() == 1 { volley } else { Volley { is_precise, ..volley.against_mixed(&each) } });
        }
    }
    Ok(volleys)
}
