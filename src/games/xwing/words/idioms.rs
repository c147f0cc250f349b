//! What players type for the words of the tables.

use crate::games::xwing::data::abilities::{ABILITIES, Clause, Does};
use crate::games::xwing::data::dice::Op;
use crate::line::{Idiom, WordPairs};

#[rustfmt::skip]
const EITHER_SIDE: &[(&str, &str)] = &[
    ("[all] f|foc|focused|focussed|focusing|focussing|focus_action|concentration|concentrated; eye|eyeball token", "focus"),
    ("[focus] [token] [to] turn|turning|change|changing|convert [all] eye|eyeball|focus_result into|to hit|evade", "focus"),
    ("focus [on] both|each side; focus on both", "by focus; vs focus"),
    ("r {n}; rng|distance {n}; from range {n}; range {n} bonus [die]; range :|= {n}", "range $1"),
    ("+1|+1_more|extra|extra_1|1_extra|1_more [red|green|attack|defence] [die|dice] for|from|at|because [being] [at] range {n}", "range $1"),
    ("point blank [range] [1]; close|short range", "range 1"),
    ("long|max|maximum range", "range 3"),
    ("no|without [a] focus [token]", "not focus"),
    ("no|without [a] lock|target_lock|tl [token]", "not lock"),
    ("no|without [a] calc|calculate [token]", "not calculate"),
    ("no|without [a|an] evade [token]", "not vs evade"),
    ("no|without [any] force [left|charges]; out of force", "0 force"),
    ("calculating|calculated|calculate_action", "calculate"),
    ("double {token}; {token} x2", "2 $1"),
    ("{n} force charges|points|left", "$1 force"),
    ("force charge|point", "force"),
    ("[from] through|thru|behind|over|across [a|an|the] rock|asteroid|debris|obstacle|gas_cloud|cloud; obstruction|obs", "obstructed"),
    ("[obstructed_by] rock|asteroid|debris|obstacle|gas_cloud [in_the_way|between_us|between]", "obstructed"),
    ("{n} reroll; reroll {n} of them|those|dice", "reroll $1"),
    ("reroll [all] misses|fails|failures", "reroll any"),
    ("{n} base|printed", "$1 dice"),
    ("how_many|average|avg|expected|mean [number_of] evades", "for evades"),
    ("[pilot] ability|talent|action|die_mod; barrel roll|rolled; after boost|boosting; k-turn|k-turned", ""),
];

#[rustfmt::skip]
const ATTACK: &[(&str, &str)] = &[
    ("{n} a {n} d; {n} v|vs {n} [die|dice|green|greens|green_dice|agility|agi]", "$1 dice; vs $2 dice; vs"),
    ("{n} a|d|r|firepower; {n} die|dice attack|shot|primary|gun; {n} primary [weapon|attack]; {n} offence|offense|offensive|attacking [dice]", "$1 dice"),
    ("red|attack [dice] [:|=] {n}; firepower {n}; primary attack|weapon {n}; {n} red attack dice; {n} red ones", "$1 dice"),
    ("{n} attacks|shots|ships [of|with|at|each] {n} [attack|red] dice|die|reds|attack", "x $1; $2 dice"),
    ("{n} {n} dice|die|red", "x $1; $2 dice"),
    ("{n} ships|attackers|shots", "unless 2 hits; x $1"),
    ("double|full|fully modded|mods|modified|mod; double-modded; both mods", "focus; lock"),
    ("vs|v {n}", "vs $1 dice; vs"),
    ("[and] howlrunner|howl nearby|reroll; howl", "howlrunner"),
    ("howlrunner reroll [1] [die]", "howlrunner"),
    ("pred [reroll]", "predator"),
    ("han [solo] reroll", "han solo"),
    ("[target] locked [on]; [target] lock reroll|rerolls; locking", "lock"),
    ("{n} hit turned|changed to|into [a] crit", "unless proton torpedoes/proton cannons/marksmanship; change $1 hit to crit"),
    ("{n} hit turned|changed to|into [a] crit", "if proton torpedoes/proton cannons/marksmanship"),
    ("crack|crackshot", "crack shot"),
    ("optics", "advanced optics"),
    ("marks", "marksmanship"),
    ("[change|turn] {n} hit to|into [a] crit", "if proton torpedoes/proton cannons/marksmanship"),
    ("[change|turn] {n} hit to|into [a] crit", "unless proton torpedoes/proton cannons/marksmanship; change $1 hit to crit"),
    ("[a|an|1] auto|free|added hit", "1 hit"),
    ("primary [weapon|attack]; shot; stress|stressed|bumped; no action", ""),
    ("one shot", "first"),
    ("push the limit; ptl", ""),
    ("shoot|fire [at]; shot on|at", "if unit; vs"),
    ("natties|natty|naturals [on|with|from] {n} red|attack [dice]; {n} red|attack [dice] natties|natty; \
        all {n} [red|attack] [dice] [being|are|come_up|show|roll] hit|hitting", "unless 3 dice; $1 dice; for $1+"),
    ("natties|natty|naturals [on|with|from] {n} green|defence [dice]; all {n} green|defence [dice] evade|evading", "vs $1 dice; for $1+ evades"),
    ("{n} green|defence [dice] [,] all|both [come_up|show|roll] blank; all blanks on|with {n} green|defence [dice]; \
        {n} green|defence [dice] [all|completely] blank|blanking out; blank|blanking out on|with [all] {n} green|defence [dice]", "dice $1d8cs<=3; dice for $1+"),
    ("{n} red|attack [dice] [,] all|both [come_up|show|roll] blank; all blanks on|with {n} red|attack [dice]; \
        {n} red|attack [dice] [all|completely] blank|blanking out; blank|blanking out on|with [all] {n} red|attack [dice]", "dice $1d8cs<=2; dice for $1+"),
    ("{n} red|attack|dice [dice] [no_mods|no_tokens] [,] [chance|odds] [of] all hits", "$1 dice; for $1+"),
    ("counting|including crits", ""),
    ("natties|natty", "if 2+"),
];

#[rustfmt::skip]
const TARGET: &[(&str, &str)] = &[
    ("{n} agility|agi|ag|agil|d|g|evade_dice|evade_die|evasion|evasion_dice|dodge_dice|green_ones; {n} green defence|evade dice; {n} dice defence", "$1 dice"),
    ("agi|defence|green|agility|evade_dice [dice] [:|=] {n} [dice]", "$1 dice"),
    ("no agility|green|dice|defence_dice|green_dice|evade_dice", "0 dice"),
    ("-{n} [agility|agi|die|green]", "if wedge/outmaneuver/intimidation"),
    ("-{n} [agility|agi|die|green]", "unless wedge/outmaneuver/intimidation; by -$1 defence die"),
    ("e|evading|evaded|evade_action|dodge_token|evasion_token", "evade"),
    ("{n} h|hp [left]; {n} hull [point] [left]; down to {n} hull; hull :|= {n}", "$1 hull"),
    ("[down_to] {n} health [left]; health :|= {n}", "assume $1 hull"),
    ("one health [left]", "assume 1 hull"),
    ("[1|one] extra green [die]", "+1 defence die"),
    ("ace", ""),
    ("last hull|health [point]", "1 hull"),
    ("{n} shields [point|token] [left|up]; shields :|= {n}", "$1 shields"),
    ("{n} s", "if 3 hull; $1 shields"),
    ("a|last shield [left]", "1 shield"),
    ("no shields [left]; shields down|gone; shieldless|unshielded", "0 shields"),
    ("thrusters", "autothrusters"),
    ("stealth", "stealth device"),
];

#[rustfmt::skip]
const GOAL: &[(&str, &str)] = &[
    ("{n} [or_more|+] [uncancelled] hits [or_crits|/crits] [through|or_more]; {n} uncancelled", "unless ion cannon/ion missiles/ion torpedoes; $1+"),
    ("2 [or_more|+] [uncancelled] hits [through|or_more]; 2 uncancelled", "if ion cannon/ion missiles/ion torpedoes; ion | 2+"),
    ("at least {n} [uncancelled] [hits] through; at least {n} uncancelled [hits]; at least {n} hits or|and|/ crits", "$1+"),
    ("all {n} [hits|hitting] [through]", "asked; $1+"),
    ("all {n} evades|evading", "$1+ evades"),
    ("at least {n} dodge|squiggle", "$1+ evades"),
    ("hitting|connect|connecting|landing_a_hit|land_a_hit|touch", "hit"),
    ("dodge|evade|dodging|evading|cancel|block all|everything|it_all|the_lot|them_all|all_the_hits|every_hit; miss|missing|missed; take|taking no damage", "=0"),
    ("dodge|dodging|evade|evading|cancel|block [all] {n} hits", "asked; by $1 hits; =0"),
    ("{n} damage cards", "asked; $1+ hull"),
    ("dodge|dodging [it|the_shot|the_attack]; evade|evading it|the_shot|the_attack", "asked; =0"),
    ("{n} evades [results] [or_more]", "asked; $1+ evades"),
    ("{cmp} evade results", "$1 evades"),
    ("{n} evades or_more|atleast", "$1+ evades"),
    ("an|any evade [result]", "asked; 1+ evades"),
    ("no|0 evades", "asked; =0 evades"),
    ("at_least_1|any|a|1 [uncancelled] crit [damage|hit|through]; crit through|damage|hit", "asked; crit"),
    ("at_least|atleast|>= 1 [uncancelled] crit [damage|hit|through]; crit through; some crit", "crit"),
    ("ionize|ionise|ionized|ionised|ioning|ioned|ionizing|ionising", "ion"),
    ("half pointing|pointed; halve|halving", "half points"),
    ("into|to|on hull; through|past shields", "asked; 1+ hull"),
];

/// A number of dice that is given after these has counted them.
#[rustfmt::skip]
pub const CAUSES: WordPairs = &[
    ("3 dice", "3 dice; =range 1; =vs range 1; +1 attack die; -1 attack die; vs -1 attack die; trick shot; deplete; closed foils"),
    ("vs 2 dice", "vs 2 dice; =range 3; =vs range 3; obstructed; vs obstructed; wedge; outmaneuver; intimidation; vs tractored; \
        vs cloak; vs stealth device; vs strain; vs +1 defence die; vs -1 defence die; +1 defence die; -1 defence die"),
];

/// What cards do is in their own data: see `look_alikes::is_effect`.
#[rustfmt::skip]
pub const EFFECTS: WordPairs = &[
    ("=range 1; =vs range 1", "+1 attack die"),
    ("=range 3; =vs range 3; obstructed; vs obstructed", "+1 defence die; vs +1 defence die"),
    ("calculate; force", "change 1 eye to hit"),
    ("vs calculate; vs force", "vs change 1 eye to evade"),
    ("vs evade", "vs add 1 evade; vs change 1 blank to evade"),
    ("vs tractored; vs strain", "-1 defence die; vs -1 defence die"),
];

pub fn of_attack() -> Vec<Idiom> {
    [Idiom::all(EITHER_SIDE), Idiom::all(ATTACK), rerolls(false)].concat()
}

pub fn of_target() -> Vec<Idiom> {
    [Idiom::all(EITHER_SIDE), Idiom::all(TARGET), rerolls(true)].concat()
}

pub fn of_goal() -> Vec<Idiom> {
    Idiom::all(GOAL)
}

/// `serissu reroll`, for each ability that is one.
fn rerolls(is_defender: bool) -> Vec<Idiom> {
    let rerolls = |(_, does): &Clause| matches!(does, Does::Modify(_, _, ops) if ops.iter().any(|op| matches!(op, Op::Reroll(..))));
    let abilities = ABILITIES
        .iter()
        .filter(|ability| ability.clauses.iter().any(rerolls) && super::is_word_of(ability, is_defender));
    abilities.map(|ability| Idiom::reroll_by(ability.spellings, &ability.spelled())).collect()
}
