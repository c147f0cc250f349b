//! Special weapons.

use super::clause::Ban::ModifyingAttack;
use super::clause::Does::{AttackDice, Bans, DefenceDice, Modify, Remark, Rule, Weapon};
use super::clause::Moment::{AfterAttack, AttackRolled, Attacking};
use super::clause::Price::{Free, Spend};
use super::clause::When::{AttackerHas, Bullseye, First, OutOfArc, SaidBullseye, SaidOutOfArc, SaidRangeThree, Second};
use super::clause::{Ability, Does, EYE_TO_CRIT, HIT_TO_CRIT, Price, ShipToken, Special, abilities};
use crate::games::xwing::data::dice::EVERY_SYMBOL as ALL;
use crate::games::xwing::data::dice::Op;
use crate::games::xwing::data::dice::Op::{Add, Reroll, Turn, TurnAll};
use crate::games::xwing::data::dice::Symbol::{Blank, Crit, Eye, Hit};

const CRITS_TO_HITS: &[Op] = &[TurnAll(&[Crit], Hit)];

const fn cannon(dice: u8) -> Does {
    Weapon { dice, is_ordnance: false }
}

const fn ordnance(dice: u8) -> Does {
    Weapon { dice, is_ordnance: true }
}

pub static WEAPONS: &[Ability] = abilities! {
    "Proton Torpedoes", "proton torpedoes|torps; protons", "1e 2e", "4 dice; a hit (1e: an eye) becomes a crit.", [
        [] => ordnance(4), [Second] => HIT_TO_CRIT,
        [First] => Modify(Attacking, Free, EYE_TO_CRIT), [First] => Rule(Special::Costs(ShipToken::Lock))];
    "Advanced Proton Torpedoes", "advanced|adv proton torpedoes|torps; adv. proton torpedoes; apt", "1e 2e",
        "5 dice; a hit becomes a crit (1e: three blanks become eyes).", [
        [] => ordnance(5), [Second] => HIT_TO_CRIT,
        [First] => Modify(Attacking, Free, &[Turn(3, &[Blank], Eye)]), [First] => Rule(Special::Costs(ShipToken::Lock))];
    "Plasma Torpedoes", "plasma torpedoes|torps; plasmas", "1e 2e", "3 dice (1e: 4); a hit also strips a shield.", [
        [Second] => ordnance(3), [Second] => Rule(Special::Plasma),
        [First] => ordnance(4), [First] => Rule(Special::LatePlasma), [First] => Rule(Special::Costs(ShipToken::Lock))];
    "Proton Rockets", "proton rockets; prockets", "1e 2e", "5 dice; in 1e that assumes an attacker of agility 3.",
        [[] => ordnance(5), [First] => Remark("roll 5 dice for an attacker of agility 3; for agility 2, add `4 dice`")];
    "Concussion Missiles", "concussion missiles", "1e 2e", "3 dice; in 1e 4, and a blank becomes a hit.", [
        [Second] => ordnance(3), [First] => ordnance(4),
        [First] => Modify(Attacking, Free, &[Turn(1, &[Blank], Hit)]), [First] => Rule(Special::Costs(ShipToken::Lock))];
    "Heavy Laser Cannon", "hlc; heavy laser cannon", "1e 2e", "4 dice whose crits become hits.", [
        [] => cannon(4), [Second] => Modify(AfterAttack, Price::Forced, CRITS_TO_HITS),
        [First] => Modify(AttackRolled, Price::Forced, CRITS_TO_HITS)];
    "Ion Cannon", "ion cannon [turret]; ion [turret]", "1e 2e", "3 dice; 1 damage, and the rest are ion tokens (1e: one token).", [
        [] => cannon(3), [] => Rule(Special::OneDamage),
        [Second] => Rule(Special::Ion), [First] => Rule(Special::OneIonToken)];
    "Autoblasters", "autoblasters", "1e 2e",
        "2 dice, 3 in bullseye; crits cannot be cancelled from out of arc. In 1e, 3 dice whose hits cannot be.", [
        [Second] => cannon(2), [Second, Bullseye] => AttackDice(1), [Second, OutOfArc] => Rule(Special::CritsStand),
        [First] => cannon(3), [First] => Rule(Special::HitsStand)];
    "Twin Laser Turret", "tlt; twin laser turret", "1e", "Two attacks of 3 dice, each for 1 damage.",
        [[] => cannon(3), [] => Rule(Special::OneDamage), [] => Rule(Special::Twin)];
    "Synced Laser Cannons", "synced laser cannons; synced [lasers|cannons]", "2e", "3 dice; with `calculate`, range 3 gives the defender no die.",
        [[] => cannon(3), [SaidRangeThree, AttackerHas(ShipToken::Calculate)] => DefenceDice(-1)];
    "Proton Cannons", "proton cannons", "2e", "4 dice; an eye or a hit becomes a crit.",
        [[] => cannon(4), [] => Modify(Attacking, Free, &[Turn(1, &[Eye, Hit], Crit)])];
    "Dorsal Turret", "dorsal turret; dorsal", "2e", "2 dice.", [[] => cannon(2)];
    "Barrage Rockets", "barrage rockets; barrage", "2e", "3 dice; with `bullseye`, its four other charges reroll dice.",
        [[] => ordnance(3), [SaidBullseye] => Modify(Attacking, Free, &[Reroll(4, ALL)])];
    "Cluster Missiles", "cluster missiles; clusters", "2e", "3 dice.", [[] => ordnance(3)];
    "Diamond-Boron Missiles", "diamond boron [missiles]", "2e", "3 dice.", [[] => ordnance(3)];
    "Energy-Shell Charges", "energy shell charges; energy shells; esc", "2e", "3 dice; spend a calculate: an eye becomes a crit.",
        [[] => ordnance(3), [] => Modify(Attacking, Spend(ShipToken::Calculate), EYE_TO_CRIT)];
    "Ion Missiles", "ion missiles", "2e", "3 dice, as the Ion Cannon.",
        [[] => ordnance(3), [] => Rule(Special::OneDamage), [] => Rule(Special::Ion)];
    "Ion Torpedoes", "ion torpedoes|torps", "2e", "4 dice, as the Ion Cannon.",
        [[] => ordnance(4), [] => Rule(Special::OneDamage), [] => Rule(Special::Ion)];
    "Snap Shot", "snap shot", "2e", "2 dice that cannot be modified.", [[] => ordnance(2), [] => Bans(ModifyingAttack)];
    "Autoblasters", "bare autoblasters", "2e", "Autoblasters that count `bullseye` and `out of arc` only if the line says so.",
        [[] => cannon(2), [SaidBullseye] => AttackDice(1), [SaidOutOfArc] => Rule(Special::CritsStand)];
    "Flechette Cannons", "flechette cannons", "2e", "3 dice.", [[] => cannon(3)];
    "Precision-Tuned Cannons", "precision-tuned cannons", "2e", "2 dice; with `bullseye`, add an eye.",
        [[] => cannon(2), [SaidBullseye] => Modify(Attacking, Free, &[Add(1, Eye)])];
    "Tractor Beam", "tractor beam cannon", "2e", "3 dice that deal no damage.", [[] => cannon(3), [] => Rule(Special::NoDamage)];
    "Jamming Beam", "jamming beam", "2e", "3 dice that deal no damage.", [[] => cannon(3), [] => Rule(Special::NoDamage)];
    "XX-23 S-Thread Tracers", "thread tracers", "2e", "3 dice that deal no damage.", [[] => ordnance(3), [] => Rule(Special::NoDamage)];
    "Mag-Pulse Warheads", "mag-pulse warheads; mag-pulse", "2e", "3 dice; a hit deals one crit.",
        [[] => ordnance(3), [] => Rule(Special::OneDamage), [] => Rule(Special::AsCrit)];
    "Multi-Missile Pods", "multi-missile pods", "2e", "2 dice, before any that its charges buy.", [[] => ordnance(2)];
    "Seeker Missiles", "seeker missiles", "2e", "3 dice, before any eyes that its charges turn.", [[] => ordnance(3)];
};
