//! A second statement of the rules that follows one die at a time, and checks of the game's words.

use std::collections::BTreeMap;

use proptest::prelude::*;

use crate::exact::Fraction;
use crate::exact::testing::seeded;
use crate::testing::{figure, mean, odds, over_every_fall, read, refusal, rolls_match_odds, whole};

const D6: [i64; 6] = [1, 2, 3, 4, 5, 6];

#[derive(Debug, Clone)]
struct Weapon {
    attacks: usize,
    hit: i64,
    wound: i64,
    to_hit: i64,
    rend: i64,
    /// 0 stands for a d3.
    damage: i64,
    critical: i64,
    crits: Vec<&'static str>,
    rerolls_ones: bool,
    ward_penalty: i64,
}

#[derive(Debug, Clone)]
struct Twin {
    weapons: Vec<Weapon>,
    save: i64,
    to_save: i64,
    ward: Option<i64>,
    mortal_ward: Option<i64>,
    /// Whether `d3 mortal damage, 1s fail` follows the weapons.
    has_mortals: bool,
    health: i64,
    models: i64,
    is_for_kill: bool,
}

/// The worth of each amount of damage so far.
type Worth = Vec<Fraction>;

impl Twin {
    fn line(&self) -> String {
        let weapon = |it: &Weapon| {
            let damage = if it.damage == 0 { "d3".to_owned() } else { it.damage.to_string() };
            let mut words = format!(
                "{} attacks, hit {}+, wound {}+, rend {}, damage {damage}",
                it.attacks, it.hit, it.wound, it.rend
            );
            words.extend((it.to_hit != 0).then(|| format!(", {:+} to hit", it.to_hit)));
            words.extend(it.crits.iter().map(|crit| format!(", crit {crit}")));
            words.extend(it.rerolls_ones.then_some(", reroll hit 1s"));
            format!("{words}, crit {}+, -{} to ward", it.critical, it.ward_penalty)
        };
        let mut weapons: Vec<String> = self.weapons.iter().map(weapon).collect();
        weapons.extend(self.has_mortals.then(|| "d3 mortal damage, 1s fail".to_owned()));
        let mut line = format!(
            "sigmar {} vs save {}+, health {}, {} models",
            weapons.join(" plus "),
            self.save,
            self.health,
            self.models
        );
        line.extend((self.to_save != 0).then(|| format!(", {:+} to save", self.to_save)));
        line.extend(self.ward.map(|ward| format!(", ward {ward}+")));
        line.extend(self.mortal_ward.map(|ward| format!(", ward {ward}+ on mortals")));
        line + if self.is_for_kill { " for kill" } else { "" }
    }

    /// The worth before a die is rolled, if each face leads to the worth that `after` gives.
    fn rolling(after: impl Fn(i64) -> Worth) -> Worth {
        let each: BTreeMap<i64, Worth> = D6.into_iter().map(|face| (face, after(face))).collect();
        (0..each[&1].len()).map(|at| over_every_fall(1, &D6, &mut |face| each[&face[0]][at].clone())).collect()
    }

    /// The worth before so many `points` meet the wards, whose rolls are `penalty` lower.
    fn suffering(&self, points: i64, is_mortal: bool, penalty: i64, then: &Worth) -> Worth {
        let wards = [self.ward, self.mortal_ward.filter(|_| is_mortal)];
        (0..points).fold(then.clone(), |then, _| {
            let landed: Worth = (0..then.len()).map(|at| then[(at + 1).min(then.len() - 1)].clone()).collect();
            let is_ignored = |face: i64| wards.iter().flatten().any(|&ward| face - penalty >= ward);
            Self::rolling(|face| if is_ignored(face) { then.clone() } else { landed.clone() })
        })
    }

    fn damaging(&self, weapon: &Weapon, is_mortal: bool, then: &Worth) -> Worth {
        let amount = |face: i64| if weapon.damage == 0 { (face + 1) / 2 } else { weapon.damage };
        Self::rolling(|face| self.suffering(amount(face), is_mortal, weapon.ward_penalty, then))
    }

    fn saving(&self, weapon: &Weapon, then: &Worth) -> Worth {
        let (unsaved, modifier) = (self.damaging(weapon, false, then), (self.to_save - weapon.rend).min(1));
        Self::rolling(|face| if face > 1 && face + modifier >= self.save { then.clone() } else { unsaved.clone() })
    }

    fn wounding(&self, weapon: &Weapon, then: &Worth) -> Worth {
        let wounded = self.saving(weapon, then);
        Self::rolling(|face| if face >= weapon.wound { wounded.clone() } else { then.clone() })
    }

    fn attacking(&self, weapon: &Weapon, crit: &str, then: &Worth) -> Worth {
        let hit = self.wounding(weapon, then);
        let critical = match crit {
            "mortal" => self.damaging(weapon, true, then),
            "2 hits" => self.wounding(weapon, &hit),
            "auto-wound" => self.saving(weapon, then),
            _ => hit.clone(),
        };
        let landing = |face: i64| match face {
            _ if face >= weapon.critical => critical.clone(),
            2.. if face + weapon.to_hit.clamp(-1, 1) >= weapon.hit => hit.clone(),
            _ => then.clone(),
        };
        Self::rolling(|face| if face == 1 && weapon.rerolls_ones { Self::rolling(landing) } else { landing(face) })
    }

    fn value(&self) -> Fraction {
        let all = self.health * self.models;
        let mut worth: Worth =
            (0..=all).map(|lost| whole(if self.is_for_kill { (lost == all).into() } else { lost })).collect();
        if self.has_mortals {
            worth = Self::rolling(|face| self.suffering([0, 0, 2, 2, 3, 3][face as usize - 1], true, 0, &worth));
        }
        for weapon in self.weapons.iter().rev() {
            let crits = if weapon.crits.is_empty() { &["none"] } else { &weapon.crits[..] };
            let with = |crit| (0..weapon.attacks).fold(worth.clone(), |then, _| self.attacking(weapon, crit, &then));
            let each: Vec<Worth> = crits.iter().map(|crit| with(crit)).collect();
            worth = (0..worth.len()).map(|at| each.iter().map(|it| it[at].clone()).max().unwrap()).collect();
        }
        worth[0].clone()
    }
}

fn any_line() -> impl Strategy<Value = Twin> {
    let crits = prop::sample::subsequence(vec!["mortal", "2 hits", "auto-wound"], 0..=3);
    let weapon = (1..4usize, 2..7i64, 2..7i64, -2..3i64, 0..3i64, 0..3i64, 5..7i64, crits, any::<bool>(), 0..2i64)
        .prop_map(|(attacks, hit, wound, to_hit, rend, damage, critical, crits, rerolls_ones, ward_penalty)| Weapon {
            attacks,
            hit,
            wound,
            to_hit,
            rend,
            damage,
            critical,
            crits,
            rerolls_ones,
            ward_penalty,
        });
    (
        prop::collection::vec(weapon, 1..3),
        2..7i64,
        -1..3i64,
        [prop::option::of(4..7i64), prop::option::of(3..7i64)],
        1..4i64,
        1..4i64,
        any::<[bool; 2]>(),
    )
        .prop_map(|(weapons, save, to_save, [ward, mortal_ward], health, models, [is_for_kill, has_mortals])| {
            Twin { weapons, save, to_save, ward, mortal_ward, has_mortals, health, models, is_for_kill }
        })
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn units_equal_the_twin(twin in any_line()) {
        prop_assert_eq!(odds(&twin.line()).score(), twin.value(), "{}", twin.line());
    }
}

#[test]
fn damage_carries_over_and_mortal_damage_is_counted_apart() {
    let line = "sigmar 1 attack, auto hit, auto wound, damage 5 vs health 2, 3 models";
    assert_eq!([mean(line), figure(line, "models_slain"), figure(line, "destroyed")], ["5", "2", "0"]);
    assert_eq!(figure("sigmar 6 attacks, hit 3+, wound 3+, damage 2, crit mortal vs save 3+", "mortal_damage"), "2");
}

#[test]
fn a_lost_bonus_is_noted() {
    let notes = |line: &str| read(&format!("sigmar 2 attacks, hit 4+, wound 4+, {line}")).0.notes;
    assert_eq!(notes("companion, +1 to wound"), ["No effect here: `+1 to wound`."]);
    assert_eq!(notes("all-out attack, +1 to hit").len(), 1);
    assert!(notes("companion, champion")[0].contains("`champion` (with `companion`, it needs `beast`)"));
}

#[test]
fn ethereal_ignores_rend_and_keeps_bonuses() {
    assert_eq!(mean("sigmar 6 attacks, auto hit, auto wound, rend 2 vs save 4+, ethereal, all-out defence"), "2");
}

#[test]
fn mortal_damage_meets_nothing_but_a_ward() {
    let target = "vs save 2+, ignore save modifiers, -1 damage, ward 4+";
    for (attack, expected) in [
        ("d3 mortal damage", "1"),
        ("3 models, 2 mortal damage on 5+", "1"),
        ("d3 mortal damage, no wards", "2"),
        ("1 attack, auto hit, auto wound plus d3 mortal damage", "13/12"),
    ] {
        assert_eq!(mean(&format!("sigmar {attack} {target}")), expected, "{attack}");
    }
    assert_eq!(figure("sigmar d3 mortal damage", "mortal_damage"), "2");
    assert!(rolls_match_odds("sigmar d3 mortal damage on 4+ vs ward 5+", 100_000));
    assert!(
        refusal("sigmar 2 attacks, hit 4+, wound 4+, 1 mortal damage on 6+").contains("which of this weapon's rolls")
    );
}

#[test]
fn anti_needs_its_keyword_once_the_target_has_any() {
    let against =
        |keywords| mean(&format!("sigmar 6 attacks, auto hit, auto wound, anti-hero +1 rend vs save 4+{keywords}"));
    assert_eq!(["", ", infantry", ", infantry, hero"].map(against), ["4", "3", "4"]);
    let against =
        |keywords| mean(&format!("sigmar 6 attacks, auto hit, auto wound, anti-charge +1 rend vs save 4+{keywords}"));
    assert_eq!(["", ", infantry", ", infantry, charged"].map(against), ["4", "3", "4"]);
}
