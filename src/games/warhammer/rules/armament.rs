//! One weapon against a whole unit.

use super::profiles::{Defender, Target, Weapon};
use super::stages::{self, Lack};
use crate::engine::volley::Volley;
use crate::games::warhammer::data::Edition;
use crate::games::warhammer::words::Flag;

/// Each volley of one copy of `weapon`, in a version for each Toughness that the unit can come to have.
pub fn volleys(
    weapon: &Weapon,
    defender: &Defender,
    edition: &Edition,
    wants_more: bool,
) -> Result<Vec<Vec<Volley>>, Lack> {
    let against = |target: &Target, toughness: Option<u32>| {
        stages::volleys(weapon, &Target { toughness, ..target.against(weapon) }, edition, wants_more)
    };
    let Defender { unit, profiles, toughnesses } = defender;
    if unit.mixed().is_none() {
        return Ok(against(&profiles[0], toughnesses[0])?.into_iter().map(|volley| vec![volley]).collect());
    }
    let by_profile: Vec<Vec<Volley>> =
        profiles.iter().map(|target| against(target, toughnesses[0])).collect::<Result<_, _>>()?;
    let mut volleys = vec![Vec::new(); by_profile[0].len()];
    for &toughness in toughnesses {
        for (place, volley) in against(&profiles[0], toughness)?.into_iter().enumerate() {
            let is_precise = weapon.has(Flag::Precision) && unit.has_leader() && volley.makes_attacks();
            let each: Vec<&Volley> = by_profile.iter().map(|volleys| &volleys[place]).collect();
            volleys[place].push(Volley { is_precise, ..volley.against_mixed(&each) });
        }
    }
    Ok(volleys)
}
