//! What players type for the words of the tables.

use crate::line::shorthand::without_label_marks;
use crate::line::{Idiom, Kind, Token, WordPairs};

#[rustfmt::skip]
const EITHER_SIDE: &[(&str, &str)] = &[
    // Rows of stats.
    ("{n} [attacks|a] [/|,|at|on] {n} + [/|,|for] {n} /|- {n}", "$1 attacks; hit $2+; damage $3/$4"),
    ("{n} + [/|,] {n} / {n}; {n} + {n} - {n}; {n} + [,] {n} {n}; {n} + [,] damage {n} / {n}", "hit $1+; damage $2/$3"),
    ("{n} [attacks|dice|a|shots] on|at|> {n} +; {n} attacks|dice [,] {n} +", "$1 attacks; hit $2+"),
    ("{n} x {n} +", "unless 4 attacks; $1 attacks; hit $2+"),
    ("{n} attack|attacking|shooting|melee dice|die; {n} attack|d|swing|d6|strike; attack|dice|shots [dice] {n}", "$1 attacks"),
    ("need|needing {n} + [to_hit]; {n} + hit|hitting|bs|ws; h {n} +; hit|bs|ws {n}; normally {n} +", "hit $1+"),
    ("hit|hitting|skill|ballistic|ballistic_skill|weapon_skill|succeed|succeeding|success [roll] {n} +", "hit $1+"),
    // Damage.
    ("damage {n} [/|-|,|and|or|stroke] {n}; {n} [/|-|and|or] {n} damage", "damage $1/$2"),
    ("normal|regular|hit [damage|hit] [do|does|deal] {n} [damage] [,] [and] crit [damage|hit] [do|does|deal] {n} [damage]", "damage $1/$2"),
    ("damage [normal] {n} [,] [and] [damage] crit [damage] {n}", "damage $1/$2"),
    ("[damage] {n} normal|damage|normally|regular [normal|damage|normally|hit|per_hit] [,|/] [and|or] {n} [damage] [on|for|if|per] [a] crit|6 [damage|hit]", "damage $1/$2"),
    ("damage {n} [,] [and|or] {n} [on|for|if] [a] crit [hit]; damage {n} ( [crit] {n} [on] [a] [crit] )", "damage $1/$2"),
    ("disgustingly resilient", "-1 damage on 4+"),
    ("crit damage {n} [,] [and] normal damage {n}; {n} crit damage [,] [and] {n} normal damage", "damage $2/$1"),
    ("reduce damage by {n}; {n} less damage; damage reduction {n}; {n} damage reduction", "-$1 damage"),
    // Wounds.
    ("{n} wnds|health|wound [left]; health {n}; {n} wound model|operative; wounds left {n}", "$1 wounds"),
    ("{n} / {n} wounds|health [left]", "$1 wounds of $2"),
    ("wounded", "injured"),
    // Weapon rules.
    ("ap|pierce|prc|penetration|armour_piercing|peircing {n}", "piercing $1"),
    ("piercing|pierce [on] crit {n}; crit piercing {n}; pcrit {n}", "piercing crits $1"),
    ("mw|devastation|devastate|devastating_wounds {n}", "devastating $1"),
    ("lethal|crit [hit] {n} +; {n} + lethal; {n} + to|are crit", "lethal $1+"),
    ("{n} + lethal {n} +", "hit $1+; lethal $2+"),
    ("lethal; crit 5 and|or 6", "lethal 5+"),
    ("balance", "balanced"),
    ("[retain|retaining] {n} auto hit|success|retain; auto retain|retaining {n} [hit|success]; retain|retaining {n} [die|dice] as [a] normal [success|hit]", "accurate $1"),
    ("crit 6 +", ""),
    ("[an|1] extra attack|defence|save dice|die; [an|1] extra dice|die|attack", "+1 die"),
    ("rend", "rending"),
    ("saturated|saturation|saturating", "saturate"),
    ("[from|on] vantage [point|terrain]", "if accurate 1"),
    ("[from|on] vantage [point|terrain]", "unless accurate 1; accurate 1 = unless accurate 1; accurate 2"),
    ("range|rng {n} [\"|inch]; heavy [dash_only|reposition_only]; silent|hot|stun|psychic; seek [light]; limited|blast|torrent {n} [\"]", ""),
    ("wr; operative|shooter; shot; both shots; apl {n}; move {n} [\"]; supercharge|supercharged|overcharge|overcharged", ""),
    // Rerolls, and dice that are changed.
    ("[a|1] cp|command [point] [to|for] [reroll] [1_die|1_dice|die]; tactical reroll", "command reroll"),
    ("full reroll; reroll all|everything|any|misses|fail|miss [dice|attack_dice|hits|misses|fail]", "relentless"),
    ("reroll 1s; reroll hit [roll] 1s", "reroll 1s"),
    ("reroll {n} [attack|defence] [dice|die|miss|fail|save]; {n} reroll", "reroll $1"),
    ("reroll a die|dice|miss|fail|save; a reroll", "reroll 1"),
    ("retain|promote [a|one] normal|hit|success|save [success] as|to [a] crit [success]; normal to crit", "retain 1 normal as crit"),
    ("retain|promote [a|one] fail|miss as|to [a] normal|hit|save|success [success]; fail|miss to normal|hit", "retain 1 fail as normal"),
    ("rolled {n} [,] {n} [,] {n} [,] {n} [,] [and] {n}", "rolled $1/$2/$3/$4/$5"),
    ("rolled {n} [,] {n} [,] {n} [,] [and] {n}", "rolled $1/$2/$3/$4"),
    ("rolled {n} [,] {n} [,] [and] {n}", "rolled $1/$2/$3"),
    ("a crit [hit|success]", "1 crit"),
    ("a normal [hit|success]; a hit", "1 hit"),
    // Fights.
    ("fight|fights|fighting|charges|charging [the|a|an]", "if unit; fight; vs"),
    ("[a|one] friend|buddy|ally|mate assisting|helping|supporting; assisting; combat support", "1 assist"),
    ("{n} friend|buddy|ally|mate assisting|helping|supporting", "$1 assists"),
    ("melee|combat|fighting|fights|scrap|brawl; close combat; hand to hand; cc", "fight"),
    ("who win|comes_out_on_top; mirror match", "fight"),
];

#[rustfmt::skip]
const ATTACK: &[(&str, &str)] = &[
    ("{n} +", "hit $1+"),
    ("no cover; ignore cover", "saturate"),
    ("double tap; shooting|shoot|fire|firing twice", "x 2"),
    ("{n} model|operative [each] [shoot|shooting|fire|firing]", "first; if 4 attacks; x $1"),
    ("{n} shots|volleys|shoot_actions|shooting_actions", "if 4 attacks; x $1"),
    ("charge|charging|charged [in]", "fight"),
    ("how many hits|successes", "unless vs save 4+; damage 1/1"),
    ("{n} dice|attacks|attack_dice|shots [and] [hit|hitting] [need] {n} +", "if dice; dice $1d6t$2"),
];

#[rustfmt::skip]
const TARGET: &[(&str, &str)] = &[
    ("{n} +; {n} + armour|save|defence|invuln [save]; save {n}; armour|defence|salvation [save] {n} +; save roll|throw {n} +", "save $1+"),
    ("[through|in] smoke; obscuring|obscurity", "obscured"),
    ("no cover; in the open; out of cover", "not cover"),
    ("3 defence|save [dice]; df 3; defence dice", ""),
    ("3 [defence|save] dice [save] on|at {n} +", "unless hit 3+; save $1+"),
    ("2 defence|save dice", "if by piercing 1/cover"),
    ("1 defence|save dice|die", "if by piercing 1"),
    ("4 defence|save dice", "+1 die"),
    ("{n} left", "$1 wounds"),
    ("[in|behind] light|heavy cover; behind cover; [retain|retaining] [a|1] cover save [retained]; behind barricade|wall|crate", "cover"),
    ("fight|fighting|hit|hitting|strike|striking|swing|swinging back; retaliate|retaliating; charged by; get|got|being charged", "fight"),
];

#[rustfmt::skip]
const GOAL: &[(&str, &str)] = &[
    ("incapacitation; [nick|get|getting|secure] the kill", "kill"),
    ("make it; pull through; [has|have] any wounds left", "asked; target survives"),
    ("kill [him|her|it|them] without|and_not [get|getting|being] die", "kill; survive"),
    ("save|block|blocking all|everything [of_them]", "=0"),
    // The attack dice alone. With any damage typed, these conflict with it.
    ("{cmp} hit|success", "unless vs save 4+; $1; by damage 1/1"),
    ("{n} hit|success", "asked; unless vs save 4+; $1+; by damage 1/1"),
    ("all [of_them|dice] hit|succeed; hit|hitting [with] all [of_them]", "dice for all"),
    ("{cmp} crit [hit]", "if hit 3+; unless vs save 4+; $1; by damage 0/1"),
    ("{cmp} crit [hit]", "unless hit 3+/vs save 4+; $1; by damage 0/1; by hit 2+"),
    ("[a|any] crit [hit]", "asked; if hit 3+; unless vs save 4+; 1+; by damage 0/1"),
    ("[a|any] crit [hit]", "asked; unless hit 3+/vs save 4+; 1+; by damage 0/1; by hit 2+"),
];

#[rustfmt::skip]
pub const CAUSES: WordPairs = &[
    ("hit 3+", "injured; +1 to hit; -1 to hit; 1 assist"),
    ("vs hit 3+", "vs injured; vs +1 to hit; vs -1 to hit; vs 1 assist"),
    ("4 attacks", "+1 die; -1 die"),
    ("vs 4 attacks", "vs +1 die; vs -1 die"),
];

#[rustfmt::skip]
pub const EFFECTS: WordPairs = &[
    ("injured", "-1 to hit"),
    ("vs injured", "vs -1 to hit"),
    ("1 assist", "+1 to hit"),
    ("vs 1 assist", "vs +1 to hit"),
    ("balanced; command reroll", "reroll 1"),
    ("vs balanced; vs command reroll", "vs reroll 1"),
    ("ceaseless", "reroll 1s"),
    ("relentless", "relentless"),
    ("piercing 1; piercing crits 1", "-1 die; vs -1 die"),
];

/// Dictation writes `damage three four` as `damage 34`, which no weapon has.
pub fn spelled_out(tokens: &[Token]) -> Vec<Token> {
    let (tokens, mut spelled) = (without_label_marks(tokens), Vec::new());
    for (at, token) in tokens.iter().enumerate() {
        let follows_damage = tokens[..at].iter().rfind(|it| !it.is_slight).is_some_and(|it| it.means("damage"));
        let digits = token.number().filter(|_| follows_damage).map(|number| [number / 10, number % 10]);
        match digits {
            Some([normal @ 2..=7, critical @ 2..=8]) if token.range.is_none() => spelled.extend([
                token.with_number(normal),
                token.becoming(Kind::Symbol, "/"),
                token.with_number(critical),
            ]),
            _ => spelled.push(token.clone()),
        }
    }
    spelled
}

pub fn of_attack() -> Vec<Idiom> {
    Idiom::all(&[EITHER_SIDE, ATTACK].concat())
}

pub fn of_target() -> Vec<Idiom> {
    Idiom::all(&[EITHER_SIDE, TARGET].concat())
}

pub fn of_goal() -> Vec<Idiom> {
    Idiom::all(GOAL)
}
