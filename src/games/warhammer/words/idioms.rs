//! What players type for the words of the tables, and the stock targets.

use crate::engine::volley::spelling;
use crate::line::{Idiom, WordPairs};

#[rustfmt::skip]
const ATTACK: &[(&str, &str)] = &[
    // Stats, with their numbers first or with no name.
    ("{n}; {n} models|guys|dudes|men|weapons|guns", "first; unless A2/preset/unit; assume $1 attacks"),
    ("{n}", "first; unless 24\"; assume models $1"),
    ("{n} models|guys|dudes|men|weapons|guns", "models $1"),
    ("{n} x", "first; unless A2/preset/unit; assume $1 attacks"),
    ("{n} man squad|unit; squad|unit of {n}", "first; models $1"),
    ("weapons|guns|shooting_attack|ranged", ""),
    ("{n} + BS|ballistic_skill; {n} BS", "BS$1+"),
    ("{n} + WS|weapon_skill; {n} WS", "WS$1+"),
    ("{n} s|+ [,|/] {n} s|+ [,|/|and] {n} s|+ [save|sv]", "hit $1+; wound $2+; vs Sv$3+"),
    ("{n} S|str|strength; st {n}", "S$1"),
    ("-{n}; {n} AP", "AP-$1"),
    // Without a Strength or a skill, a line with Rend is one of Age of Sigmar.
    ("rend [-] {n}; -{n} rend", "if S4/BS3+/WS3+; AP-$1"),
    ("no AP|rend; AP -", "AP0"),
    ("[AP] -{n} [/] {n}; AP {n} [/] {n}", "AP-$1; damage $2"),
    ("0 [/] {n}", "AP0; damage $1"),
    ("{n} [/] -{n}", "S$1; AP-$2"),
    ("{n} [/] -{n} [/] {n}", "S$1; AP-$2; damage $3"),
    ("{n} [/] 0 [/] {n}", "S$1; AP0; damage $2"),
    ("D3", "unsure; damage 3 | damage d3"),
    ("D6", "damage d6 | damage 6"),
    // Rerolls.
    ("oath [of_moment] [target]; oathed", "reroll hits"),
    ("reroll|rerolling|rerolled|rr hits [,] wounds and damage|dmg", "reroll hits and wounds; reroll damage"),
    ("reroll|rerolling|rerolled|rr [all] non-crit|non-critical wounds", "reroll non-critical wounds"),
    ("reroll|rerolling|rerolled|rr [the] damage|dmg; damage|dmg reroll", "reroll damage"),
    ("[reroll|rerolling|rerolled|rr] [hits] fish|fishing [for] [6s|crits|sixes|sustained|lethals]", "reroll non-critical hits | reroll non-critical wounds"),
    ("[reroll|rerolling|rerolled|rr] [wounds] fish|fishing [for] devs|dev_wounds|devastating_wounds", "reroll non-critical wounds"),
    ("[1|a] cp [reroll|rr]; command re-roll", "command reroll"),
    // Abilities.
    ("devs|dw; dev|devastating wound; devwounds", "devastating wounds"),
    ("sh|sustains|sus|sust|sustain [hits] {roll}", "sustained hits $1"),
    ("sust|sustain [hits]; exploding sixes", "sustained hits 1"),
    ("lh; lethality", "lethal hits"),
    ("critting|crits|crit [hits] [on] {n} s|+; crit [on] {n}; {n} s crit", "critical hits $1+"),
    ("lethals|lethal_hits on {n} s|+", "lethal hits; critical hits $1+"),
    ("sustained|sus [hits] on {n} s|+", "sustained hits 1; critical hits $1+"),
    ("flamer; autohit|auto-hitting|automatically_hits", "torrent"),
    ("{n} flamers", "x $1; torrent"),
    ("{roll} flamer hits|shots|attacks", "$1 attacks; torrent"),
    ("ignore|ignores|ignoring [the] cover; no cover", "ignores cover"),
    ("ignore|ignores|ignoring hit and|/ wound modifiers|mods|penalties; ignore|ignores|ignoring modifiers|mods|penalties to hit and [to] wound", "ignore hit modifiers; ignore wound modifiers"),
    ("[in|at|within] melta|rapid_fire|rf|half range; in|at|within half; up close", "half range"),
    ("[at] max range", "long range"),
    ("stood|standing|stayed still; didnt|not move|moving|moved; remain|remaining|stayed stationary", "stationary"),
    ("charge; on [the] charge; after charging", "charged"),
    ("[in|on] overwatch|overwatching", "unless BS3+/WS3+/hit 3+/torrent/unit; overwatch; assume hit 6+"),
    // What a list's unit does.
    ("[in] [close] combat; [in] [the] fight phase; in hand to hand", "if unit; melee"),
    ("fight|fights|fighting|swing|swings|swinging|punch|punches|punching", "if unit; melee"),
    ("fight|fights|fighting|swing|swings|swinging|punch|punches|punching [at|into|against|the|a|an|my|his|her|their]", "if unit; melee; vs"),
    ("shoot|fire [at]; hit|hits the|a|an|my|his|her|their", "if unit; vs"),
    // A line that starts at a later stage.
    ("grenade|grenades [strat|stratagem] [6_dice] [4+] [mortals|mortal_wounds]", "x 6; 1 mortal wound on 4+"),
    ("{roll} auto|automatic hits; {roll} autohits; {n} hits", "$1 attacks; torrent"),
    ("{n} [successful] wounds [went_through|through|to_save]; {n} saves [to_make|to_take]", "$1 attacks; torrent; auto wound"),
    ("{n} saves|wounds_to_save [at|on] [a] {n} [+|s]", "$1 attacks; torrent; auto wound; vs Sv$2+"),
    ("{n} saves [at|on] [a] {n} ++", "$1 attacks; torrent; auto wound; vs $2++"),
    ("{n} saves [at|on] [a] {n} +|s [,] reroll|rerolling|rerolled|rr 1s|ones", "$1 attacks; torrent; auto wound; vs Sv$2+; vs reroll save 1s"),
    ("{n} failed|unsaved saves|wounds", "$1 attacks; torrent; auto wound; vs no save"),
];

/// Rolls of plain dice.
#[rustfmt::skip]
const SIDE_ROLLS: &[(&str, &str)] = &[
    ("[make|making|land|landing|hit|on|for] [a|an|the] charge|charging [roll|range|distance]", "dice 2d6"),
    ("[make|making] [a|an] {n} inch|in|\" [away]; [on|at|need|needing] [a|an] {n} [+]", "dice for $1+"),
    ("[a|an] [cp|command] reroll|rerollable|rerolling|rr [charges]", "dice twice"),
    ("+{n} [to] [charge|advance]", "dice +$1"),
    ("-{n} [to] [charge|advance]", "dice -$1"),
    ("[pass|passing] [a] battle-shock|leadership|morale|test", "dice 2d6"),
    ("[on|at] ld|leadership {n} [+]", "dice 2d6; dice for $1+"),
    ("[from|after|out_of] deep strike|striking", "dice"),
    ("advance [roll] [of|need|needing] [a] {n} [+]", "dice d6; dice for $1+"),
];

#[rustfmt::skip]
const TARGET: &[(&str, &str)] = &[
    ("{n} T|toughness|tough; tough {n}", "T$1"),
    ("{n} W|hp; hp {n}; {n} wound|W models; {n} wounds|W apiece|per_model|a_model", "W$1"),
    ("{n} wounds|W|hp left|remaining", "unless W2/5 models/unit; W$1; assume 1 model"),
    ("on|at|down_to {n} wounds|W|hp [left|remaining]", "if unit; $1 wounds left"),
    ("{n} [/] {n} + [/] {n}", "first; T$1; Sv$2+; W$3"),
    ("{n} \" {n} {n} + {n} [{n}_+_{n}]", "first; T$2; Sv$3+; W$4"),
    ("{n} x|guys|dudes|man|men|bodies|strong|of_them; squad|unit of {n}; {n} man unit|squad", "$1 models"),
    ("{n}", "first; if T4; $1 models"),
    ("single|lone [model]", "1 model"),
    ("saving|saves|save [on] [a] {n} s|+; {n} up [save]; {n} s to save", "Sv$1+"),
    ("{n} up invuln|invul|inv", "$1++"),
    ("{n} up fnp|shrug|feel_no_pain; {n} + shrug; shrug {n} [+]", "$1+++"),
    ("no invuln|invul|inv|invulnerable [saves]; ignores|ignoring invulns|invulnerable_saves", "not 4++; not invuln 4+ on ranged; not invuln 4+ on melee"),
    ("no fnp|feel_no_pain", "not 5+++; not fnp 4+ on mortals"),
    ("no cover; in the open", "not cover"),
    ("no armour [save]; Sv -", "no save"),
    ("reroll|rerolling|rerolled|rr 1s|ones", "if auto wound; reroll save 1s"),
    ("saves [on] [a] {n} s|+ [,] reroll|rerolling|rerolled|rr 1s|ones", "Sv$1+; reroll save 1s"),
    ("reroll|rerolling|rerolled|rr [armour] saves|save_rolls of 1", "reroll save 1s"),
    ("go|gone|going to ground; gtg", "6++; cover"),
    ("-{n} hit; -{n} to be hit", "-$1 to hit"),
    ("-{n} wound; -{n} to be wounded", "-$1 to wound"),
    ("-{n} dmg|dam|D", "-$1 damage"),
    ("half dmg; halves|halving damage|dmg", "half damage"),
    ("[in] ruins; [has|with|getting] [the] benefit of cover", "cover"),
    ("smoke|smoked|smokescreen", "stealth; cover"),
    ("flyer|flying", "fly"),
    ("tank", "vehicle"),
];

#[rustfmt::skip]
pub const CAUSES: WordPairs = &[
    ("hit 3+; BS3+; WS3+", "hit 3+; BS3+; WS3+; +1 to hit; -1 to hit; +1 BS; -1 BS; heavy; stationary; vs -1 to hit; vs stealth"),
    ("wound 4+", "S4; +1 to wound; -1 to wound; +1 strength; lance; vs T4; vs -1 to wound"),
    ("A2", "rapid fire 1; half range; blast; +1 attack"),
    ("S4", "+1 strength"),
    ("AP-1", "+1 AP; vs armour of contempt"),
    ("damage 2", "melta 2; +1 damage; vs -1 damage"),
    ("vs Sv3+", "AP-1; vs cover; vs +1 to save"),
];

#[rustfmt::skip]
pub const EFFECTS: WordPairs = &[
    ("heavy; stationary", "+1 to hit"),
    ("lance", "+1 to wound"),
    ("twin-linked", "reroll wounds; reroll failed wounds"),
    ("vs stealth", "-1 to hit; vs -1 to hit"),
    ("vs cover", "vs +1 to save"),
];

/// Abilities that weapons are also named after.
pub const NAME_WORDS: &[&str] = &["heavy", "assault", "twin", "psychic", "blast", "conversion"];

pub fn of_attack() -> Vec<Idiom> {
    [spelling::weapon_idioms(), Idiom::all(ATTACK), Idiom::all(SIDE_ROLLS)].concat()
}

pub fn of_target() -> Vec<Idiom> {
    Idiom::all(TARGET)
}
