//! What players type for the words of the tables.

use crate::line::Idiom;

#[rustfmt::skip]
const ATTACK: &[(&str, &str)] = &[
    ("need|needing [a|an] {n} [s|+] [to_hit]", "unless mat 6/rat 6; mat 0; vs def $1"),
    // `20 shots hitting on 3s` is another game's, in which each is one die.
    ("hit|hitting on [a|an] {n} [s|+]; {n} s|+ to hit", "unless mat 6/rat 6/2 attacks; mat 0; vs def $1"),
    ("hit|hitting on [a|an] {n} [s|+]; {n} s|+ to hit", "unless mat 6/rat 6; if pow 12/boost attack; mat 0; vs def $1"),
    ("dice -{n} [damage|dmg]; dice off [by] {n} [damage|dmg]", "pow 0; vs arm $1"),
    ("dice -{n} [damage|dmg]; dice off [by] {n} [damage|dmg]", "unless mat 6/rat 6/auto hit; pow 0; vs arm $1; assume auto hit"),
    ("dice +{n} [damage|dmg]", "pow $1; vs arm 0"),
    ("dice +{n} [damage|dmg]", "unless mat 6/rat 6/auto hit; pow $1; vs arm 0; assume auto hit"),
    ("straight dice [damage|dmg]; dice even", "pow 0; vs arm 0"),
    ("straight dice [damage|dmg]; dice even", "unless mat 6/rat 6/auto hit; pow 0; vs arm 0; assume auto hit"),
    ("pow|power|p+s|ps {n}", "unless mat 6/rat 6/arcane 7/def 13/auto hit/knocked down; pow $1; assume auto hit"),
    ("boost|boosted boost|boosted", "boost both"),
    ("[on|with] 3 dice|d6", "boost attack = boost damage"),
    ("[on|with] 2 dice|d6", ""),
    ("[on|with] 3 dice|d6 to hit", "boost attack"),
    ("[on|with] 3 dice|d6 [on] damage|dmg; 3 damage dice", "boost damage"),
    ("boost|boosted|boosting [the] [to] hit|attack [roll] and|+|/ [the] damage|dmg [roll]; fully|double|full boost|boosted|boosting; boost|boosted|boosting both|everything|all; all|both boosted", "boost both"),
    ("boost|boosted|boosting [the] hit|attack|to_hit [roll]; hit|attack boosted", "boost attack"),
    ("boost|boosted|boosting [the] damage|dmg|dam [roll]; damage|dmg boosted", "boost damage"),
    ("boosting", "boost attack = boost damage"),
    ("boost|boosted|boosting mat {n}; mat {n} boost|boosted|boosting", "unless boost attack/boost damage/boost both; mat $1; boost attack | mat $1; boost both"),
    ("boost|boosted|boosting rat {n}; rat {n} boost|boosted|boosting", "unless boost attack/boost damage/boost both; rat $1; boost attack | rat $1; boost both"),
    ("boost|boosted arcane|magic|aat {n}; arcane|magic|aat {n} boosted", "unless boost attack/boost damage/boost both; arcane $1; boost attack | arcane $1; boost both"),
    ("no boost|boosts|boosting", "not boost attack; not boost damage; not boost both"),
    ("unboosted", ""),
    ("spell|magic [attack] focus|fury|stat {n}; focus|fury {n} spell|caster|casting", "unless mat 6/rat 6; arcane $1"),
    ("spell|nuke|gun|weapon|melee_attack", ""),
    ("x {n} attacks; {n} swings", "$1 attacks"),
    ("{n} melee attacks", "$1 attacks; melee"),
    ("{n} ranged attacks", "$1 attacks; ranged"),
    ("{n} guys|models|dudes|troopers|men", "x $1"),
    ("cra|cma [of] {n} [guys|models|dudes|man]", "combined $1"),
    ("{n} man|model cra|cma", "combined $1"),
    ("{n} focus|fury to spend|buy|boost; full load of {n}", "focus $1"),
    ("wm; weaponmaster", "weapon master"),
    ("on the charge", "charge"),
    ("hits auto; autohit|auto-hitting", "auto hit"),
    ("{n} [auto] hits", "unless mat 6/rat 6; x $1; auto hit"),
];

#[rustfmt::skip]
const TARGET: &[(&str, &str)] = &[
    ("knocked down; kd", "unless mat 6/rat 6/melee/ranged; knocked down; assume by melee"),
    ("tough", "unless 5 boxes; tough; assume 1 box"),
    ("no camp|focus|fury|transfers", "focus 0"),
    ("camp|camping|camped|sitting_on {n} [s|focus]; {n} camp|camped", "focus $1"),
    ("{n} boxes|hp remaining; {n} hitboxes|hit_boxes", "$1 boxes"),
    ("single wound [model|infantry]", "1 box"),
    ("caster|warcaster|warlock|heavy|light|jack|warjack|beast|warbeast|solo|trooper|infantry", ""),
];

#[rustfmt::skip]
const GOAL: &[(&str, &str)] = &[
    ("assassination run; assassinating|wreck|wrecking|box|boxing", "kill"),
    ("hitting|connect; at least 1 hit", "hit"),
    ("critting; at least 1 crit", "crit"),
    ("{n} [or_more] boxes", "$1+"),
];

pub fn of_attack() -> Vec<Idiom> {
    Idiom::all(ATTACK)
}

pub fn of_target() -> Vec<Idiom> {
    Idiom::all(TARGET)
}

pub fn of_goal() -> Vec<Idiom> {
    Idiom::all(GOAL)
}
