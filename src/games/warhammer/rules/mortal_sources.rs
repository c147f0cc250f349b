//! The mortal wounds of critical hits, Tank Shock and Hazardous tests.

use super::profiles::{Target, Weapon};
use crate::engine::volley::mortals::{counting, piles, tests, volley};
use crate::engine::volley::{Amount, Damage, Pile, Volley, VolleyStage};
use crate::games::warhammer::data::{Edition, TANK_SHOCK_MOST, TANK_SHOCK_ROLL};

/// The stages in which critical hits do `damage` as mortal wounds. `None` if that takes dice of two kinds, or several
/// dice whose modified total is no plain sum.
pub fn from_critical_hits(weapon: &Weapon, damage: &Damage) -> Option<Vec<VolleyStage>> {
    let each_hit = |piles| VolleyStage::plain(Pile::MortalTests, vec![piles]);
    let (least, _) = damage.bounds();
    match damage.dice {
        0 => Some(vec![each_hit(Pile::Mortal.of(least))]),
        _ if weapon.extra_mortals.is_some_and(|(amount, _)| amount.dice > 0) => None,
        1 => {
            let faces = damage.dealt.iter().map(|&dealt| Pile::Mortal.of(dealt)).collect();
            Some(vec![each_hit(Pile::MortalDice.of(1)), VolleyStage::plain(Pile::MortalDice, faces)])
        }
        dice => {
            let amount = Amount { dice, sides: damage.sides, plus: least.checked_sub(dice)? };
            let is_a_sum = damage.dealt.iter().copied().eq(amount.range());
            is_a_sum.then(|| [each_hit(piles(amount))].into_iter().chain(counting(amount)).collect())
        }
    }
}

pub fn tank_shock(dice: u32, target: &Target) -> Volley {
    let test = tests(|face| face >= TANK_SHOCK_ROLL, Pile::Mortal.of(1));
    let ward = target.mortal_feel_no_pain;
    Volley { most_mortals: Some(TANK_SHOCK_MOST), ..volley(Pile::MortalTests.of(dice), vec![test], ward) }
}

/// The wounds for one failure stay on one model, as those of an unsaved attack do.
pub fn hazardous_tests(count: u32, unit: &Target, Edition { hazard, .. }: &Edition) -> Volley {
    let is_large = unit.keywords.iter().any(|keyword| keyword.is_large());
    let test = tests(|face| face <= hazard.fails_on, Pile::Unsaved.of(1));
    Volley {
        damage: Damage::fixed(if is_large { hazard.wounds_if_large } else { hazard.wounds }),
        ward: unit.mortal_feel_no_pain,
        ..volley(Pile::MortalTests.of(count), vec![test], unit.mortal_feel_no_pain)
    }
}
