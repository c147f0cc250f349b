//! What players type for the words of the tables, and the stock targets.

use crate::engine::volley::{LossGoal, idioms};
use crate::line::{Idiom, WordPairs};

#[rustfmt::skip]
const ATTACK: &[(&str, &str)] = &[
    // Stats, with their numbers first or with no name.
    ("{n} [>]; {n} model|weapons|guns", "first; unless A2/preset/unit/rapid fire 1; assume $1 attacks"),
    ("{n}; {n} model|weapons|guns", "first; if rapid fire 1; unless A2/preset/unit; x $1; assume 1 attack"),
    ("{n}", "first; unless 24\"; assume models $1"),
    ("{n} model|weapons|guns", "models $1"),
    ("{n} x", "first; unless A2/preset/unit; assume $1 attacks"),
    ("{n} man squad|unit; squad|unit of {n} [model]", "first; models $1"),
    ("weapons|guns|shooting_attack|ranged", ""),
    ("{n} + BS|ballistic_skill; {n} BS; ballistic|balistic|shooting [skill] {n} [+]", "BS$1+"),
    ("{n} + WS|weapon_skill; {n} WS", "WS$1+"),
    ("S|strength {n} hit", "unless A2/preset/unit/hit 3+/BS3+/WS3+; A1; torrent; S$1"),
    ("{n} S|str|strength; st|force|strenght|stength {n}", "S$1"),
    ("-{n}; {n} AP|penetration|pen; [armour] penetration|pen|piercing|perforation [-] {n}; -{n} [armour] penetration|pen|piercing", "AP-$1"),
    // Without a Strength or a skill, a line with Rend is one of Age of Sigmar.
    ("rend [-] {n}; -{n} rend", "if S4/BS3+/WS3+; AP-$1"),
    ("no|without AP|rend|penetration|armour_penetration; AP -|nowt|nothing|nil|none|dash", "AP0"),
    ("take|taking|knock {n} off armour|save; worsened|reduced by {n}", "if Sv3+; AP-$1"),
    // Rows.
    ("[AP] -{n} [/] {n}; AP {n} [/] {n}", "AP-$1; damage $2"),
    ("0 [/] {n}", "AP0; damage $1"),
    ("{n} [/] -{n}", "S$1; AP-$2"),
    ("[S] {n} [/] -{n} [/] {n}; [S] {n} / [-] {n} / {roll}", "S$1; AP-$2; damage $3"),
    ("{n} [/] 0 [/] {n}", "S$1; AP0; damage $2"),
    ("{n} [+] / {n} / [-] {n} / {roll}", "if T4; hit $1+; S$2; AP-$3; damage $4"),
    ("{n} / {n} / [-] {n} / {roll}", "unless T4; hit $1+; assume wound $2+; AP-$3; damage $4"),
    ("{roll} / {n} [+] / {n} / [-] {n} / {roll}", "if T4/unit; $1 attacks; hit $2+; S$3; AP-$4; damage $5"),
    ("{roll} {n} {n} -{n} {roll}", "first; if T4/unit; $1 attacks; hit $2+; S$3; AP-$4; damage $5"),
    ("{n} BS {n} + shots|attacks", "$1 attacks; BS$2+"),
    ("{n} WS {n} + attacks", "$1 attacks; WS$2+"),
    // Rerolls.
    ("oath [of_moment] [target]; oathed; oaf of moment", "reroll hits"),
    ("reroll hits [,] wounds and damage", "reroll hits and wounds; reroll damage"),
    ("reroll [all] non-crit|non-critical wounds", "reroll non-critical wounds"),
    ("reroll damage; damage reroll", "reroll damage"),
    ("[reroll] [hits] fish|fishing [for] [6s|crits|sustained|lethals]; reroll [all] non-crit|non-6s [hits]", "reroll non-critical hits | reroll non-critical wounds"),
    ("[reroll] [wounds] fish|fishing [for] devs|dev_wounds|devastating_wounds", "reroll non-critical wounds"),
    ("[1] cp|command_point [reroll]; command reroll", "command reroll"),
    // Abilities.
    ("devs|dw; dev|devastating|devestating|devistating [wound]; devwounds; 6s|crits [to] wound ignore|skip|bypass armour|saves", "devastating wounds"),
    ("sh|sustains|sus|sust|sustain|sustained [hits] {roll}", "sustained hits $1"),
    ("sust|sustain [hits]; exploding 6s [to_hit]; 6s [to_hit] explode; 6s|crits [to_hit] are|count_as|make|score|give 2 hits", "sustained hits 1"),
    ("lh; lethality; lethal impacts|strikes|blows; 6s|crits [to_hit] auto wound; 6s|crits [to_hit] wound auto; auto wound|wounding on 6s|crits [to_hit]", "lethal hits"),
    ("crit|critting [hits] {n} +; crit [on] {n}; {n} + crit", "critical hits $1+"),
    ("lethals|lethal_hits on {n} +", "lethal hits; critical hits $1+"),
    ("sustained|sus [hits] on {n} +", "sustained hits 1; critical hits $1+"),
    ("6s [to] wound [are|is|become|get|have] AP [-] {n}", "AP-$1 on 6s"),
    ("6s [to] wound do|does|deal|cause|inflict [1|extra] mortal_wound|mortal|mw in_addition|as_well|on_top|too", "1 mortal wound on 6s"),
    ("after AP", "unless AP-1"),
    ("anti inf {n} [+]", "anti-infantry $1+"),
    ("anti tank|veh|armour {n} [+]", "anti-vehicle $1+"),
    ("anti {keyword} {n} +", "anti-$1 $2+"),
    ("flamer; auto hit|hitting; hit|hitting auto", "torrent"),
    ("{n} flamers", "x $1; torrent"),
    ("{roll} flamer hits|shots|attacks", "$1 attacks; torrent"),
    ("ignore cover; no cover", "ignores cover"),
    ("ignore hit and|/ wound modifiers|mods|penalties; ignore modifiers|mods|penalties to hit and [to] wound", "ignore hit modifiers; ignore wound modifiers"),
    ("[in|at|within|inside] melta|rapid_fire|rf|half|close|short range|distance; in|at|within|inside half; up close", "half range"),
    ("within|inside {n} \"|inch", "if rapid fire 1/melta 2; assume half range"),
    ("[at] max range", "long range"),
    ("stood|standing|stayed|stand|stay|sat still; didnt|not|havent|hasnt|without move|moving|moved; remain|remaining|stayed stationary", "stationary"),
    ("charge; on [the] charge; after charging", "charged"),
    ("[in|on] overwatch|overwatching", "unless BS3+/WS3+/hit 3+/torrent/unit; overwatch; assume hit 6+"),
    ("overwatching", "overwatch"),
    ("only {n} [s] hit; hit|hitting only on {n} [s]; {n} s only", "if overwatch; hit $1+"),
    ("tank shock {n} [dice] [,] [looking_for|need|needing] 5 +", "tank shock $1"),
    // What a list's unit does.
    ("[in] [close] combat; [in] [the] fight phase; in hand to hand", "if unit; melee"),
    ("[in] [close] combat; [in] [the] fight phase; in hand to hand", "if A2; unless unit; melee"),
    ("fight|fights|fighting|swing|swings|swinging|punch|punches|punching", "if unit; melee"),
    ("fight|fights|fighting|swing|swings|swinging|punch|punches|punching [at|into|against|the|a|an|my|his|her|their]", "if unit; melee; vs"),
    ("shoot|fire [at]; hit|hits the|a|an|my|his|her|their", "if unit; vs"),
    // A line that stops at the hits, or starts at a later stage.
    ("how many [of] {n} shots|attacks [will|would|should] hit", "unless wound 4+/S4/unit; $1 attacks; hits only"),
    ("how many [of] {n} shots|attacks at|on {n} + [will|would|should] hit", "unless wound 4+/S4/unit; $1 attacks; hit $2+; hits only"),
    ("how_many|average|expected [of_them|shots|attacks|number_of] [will|would|should] hit|impacts", "unless wound 4+/S4/unit/auto wound/Sv3+; hits only"),
    ("{n} hits [,] and|plus|+ {n} lethals|lethal_hits", "unless BS3+/WS3+/hit 3+; $1 attacks; torrent; then * $2 attacks, torrent, auto wound"),
    ("grenade [strat|stratagem] [6_dice] [4+] [mortals|mortal_wounds]", "unless 1 mortal wound on 4+; x 6; 1 mortal wound on 4+"),
    ("grenade [strat|stratagem]", "if 1 mortal wound on 4+"),
    ("{n} [armour|invuln] saves [to_make|to_take|to_roll] {n} ++; {n} saves [to_make|to_take|to_roll] {n} + invuln [save]; {n} invuln [saves] [to_make|to_take|to_roll] {n} +|++; {n} [x] {n} ++ [saves]; {n} [x] {n} + invuln [saves|saving_throws]", "unless hit 3+; $1 attacks; torrent; auto wound; vs $2++"),
    ("{n} saves {n} + [,] reroll 1s", "$1 attacks; torrent; auto wound; vs Sv$2+; vs reroll save 1s"),
    ("{n} fnp|feel_no_pain|shrugs [rolls|saves] [to_make|to_take|to_roll] {n} [+|+++]; {n} [x] {n} + fnp|feel_no_pain [rolls]", "unless A2; $1 mortal wounds; vs $2+++"),
    ("[taken|took] {roll} damage|wounds", "if 5+++; unless A2/preset/unit/hit 3+/BS3+/WS3+/Sv3+/4++; $1 mortal wounds"),
    ("{n} hazardous [rolls|checks|tests|weapons|guns|plasma] [to_make|to_take|to_roll]; hazardous {n} tests|rolls|checks; \
        {n} hazardous plasma guns", "unless A2/preset/unit/hit 3+/BS3+/WS3+; $1 hazardous tests"),
];

/// The tests that are rolls of plain dice.
#[rustfmt::skip]
const SIDE_ROLLS: &[(&str, &str)] = &[
    ("[make|making|land|landing|hit] charge|charging [roll|range|distance]", "dice 2d6"),
    ("charge [roll|range|distance] [>=] {n} [+|inch|\"]; {n} [+] [to] charge|get_in", "dice 2d6; dice for $1+"),
    ("{n} [x] {n} inch|in|\" charges; {n} charges {n} [+|inch|\"]", "dice 2d6; dice times $1; dice for $2+"),
    ("+{n} charge [roll]", "dice 2d6; dice +$1"),
    ("-{n} charge [roll]", "dice 2d6; dice -$1"),
    ("[from|after|out_of] deep strike|striking; reach|reaching objective; long bomb; from|out_of reserves", "dice"),
    ("battle-shock|bshock|leadership|morale|ld|dark_pact [test|check|roll]; test", "dice 2d6"),
    ("ld|leadership|battle-shock [test|check] {n} [+]; {n} [+] ld|leadership", "dice 2d6; dice for $1+"),
    ("battle-shocked", "dice 2d6; dice fail"),
    ("not|isnt|arent|dont|doesnt|avoid|avoiding [be|being|get|getting] battle-shocked|battle-shock; shadow in the warp", "dice 2d6"),
    ("{n} hazardous [rolls|checks|tests|plasma_guns|guns|weapons]", "dice d6; dice times $1"),
    ("[blow_up] deadly demise [blow_up]", "dice d6"),
    ("advance|advancing [roll]", "dice d6"),
    ("advance [roll] {n} [+|inch|\"]", "dice d6; dice for $1+"),
    ("{n} fnp|feel_no_pain|shrugs [rolls|saves] [to_make|to_take|to_roll] {n} [+|+++]; {n} [x] {n} + fnp|feel_no_pain [rolls]", "dice d6; dice times $1; dice for $2+"),
    ("{n} damage|wounds|mortals|mortal_wounds", "dice times $1"),
    ("{n} +|+++ fnp|feel_no_pain; fnp|feel_no_pain {n} [+]; {n} +++", "dice d6; dice for $1+"),
];

#[rustfmt::skip]
const TARGET: &[(&str, &str)] = &[
    ("{n} T|toughness|tough|resistance; tough|resistance|toughnes|endurance {n}", "T$1"),
    ("{n} W|hp|life|lives; hp|life|lives {n}", "W$1"),
    // Without a Toughness, a line with Health is one of Age of Sigmar.
    ("{n} health; health {n}", "if T4; W$1"),
    ("{n} health|life|lives left", "if T4; unless W2/5 models/unit; W$1; assume 1 model"),
    ("on|at|down_to {n} wounds|W|hp [left]", "if unit; $1 wounds left"),
    ("[T] {n} [/] {n} + [/] {n}; [T] {n} / {n} / {n}", "first; T$1; Sv$2+; W$3"),
    ("{n} \" {n} {n} + {n} [{n}_+_{n}]", "first; T$2; Sv$3+; W$4"),
    ("{n}", "first; if T4; $1 models"),
    ("{n} + invuln|daemon_save|demon_save [save]; invuln [save] {n} +; {n} invuln", "$1++"),
    ("{n} + fnp|shrug|feel_no_pain [save|roll]; fnp|shrug|feel_no_pain [save|roll] {n} [+]; ignore [each|every] wounds|damage on {n} +", "$1+++"),
    ("no|without|ignore invuln [saves]", "not 4++; not invuln 4+ on ranged; not invuln 4+ on melee"),
    ("no|without fnp|feel_no_pain", "not 5+++; not fnp 4+ on mortals"),
    ("no cover", "not cover"),
    ("no armour [save]; Sv -", "no save"),
    ("go|gone|going|went to ground; gtg", "6++; cover"),
    ("half|halves|halving [all|incoming] damage", "half damage"),
    ("ruins", "cover"),
    ("smoke|smoked|smokescreen", "stealth; cover"),
    ("smoke|smoked|smokescreen [,] [so] [its|thats] -1 [to] hit", "-1 to hit; cover"),
    ("{n} wound|W tank|vehicle|walker|dreadnought|dread|transport|knight", "unless 5 models/unit; W$1; vehicle; 1 model"),
    ("{n} wound|W monster", "unless 5 models/unit; W$1; monster; 1 model"),
    ("AP [is] {n} less|worse|lower; reduce|worsen|worsens AP {n}; {n} less AP", "-$1 AP"),
    ("transhuman", "only wounded on 4+"),
    ("flyer|flying", "fly"),
    ("char", "character"),
    ("tank", "vehicle"),
];

#[rustfmt::skip]
const GOALS: &[(&str, &str)] = &[
    ("{cmp} hits|impacts; hit {cmp} times", "unless wound 4+/S4/unit/preset/auto wound/Sv3+; $1; by hits only"),
    ("fail|blow_up", "asked; if 3 hazardous tests; 1+"),
    ("wound|wounding", "asked; if S4; unless A2/preset/unit/hit 3+/BS3+/WS3+/torrent/Sv3+; 1+; by A1; by torrent"),
    ("{cmp} [of_them] wound|wounding", "if torrent; unless Sv3+/damage 2/auto wound; $1"),
    ("{cmp} [of_them] [are] fail|unsaved; fail {cmp} [of_them]", "if auto wound; unless damage 2; $1"),
    ("none [of_them] fail|blow_up|die", "if 3 hazardous tests; =0"),
    ("kill tank|vehicle|walker|knight|monster|dreadnought|dread", "unless unit of 5/unit/preset; kill; vs 1 model"),
];

#[rustfmt::skip]
pub const CAUSES: WordPairs = &[
    ("hit 3+; BS3+; WS3+", "hit 3+; BS3+; WS3+; +1 to hit; -1 to hit; +1 BS; -1 BS; heavy; stationary; vs -1 to hit; vs stealth"),
    ("+1 to hit", "heavy; stationary"),
    ("-1 to hit; vs -1 to hit", "vs stealth"),
    ("wound 4+", "S4; +1 to wound; -1 to wound; +1 strength; lance; vs T4; vs -1 to wound"),
    ("A2", "rapid fire 1; half range; blast; +1 attack"),
    ("S4", "+1 strength"),
    ("AP-1", "+1 AP; vs armour of contempt"),
    ("damage 2", "melta 2; +1 damage; vs -1 damage"),
    ("vs +1 to save", "vs cover"),
    ("vs -1 to hit", "vs stealth"),
    ("vs Sv3+", "AP-1; vs cover; vs +1 to save"),
];

#[rustfmt::skip]
pub const EFFECTS: WordPairs = &[
    ("heavy", "+1 to hit"),
    ("-1 to hit; vs -1 to hit", "vs stealth"),
    ("lance", "+1 to wound"),
    ("twin-linked", "reroll wounds; reroll failed wounds"),
    ("reroll hits", "reroll hits; reroll failed hits"),
    ("lethal hits", "lethal hits"),
    ("torrent", "torrent"),
    ("vs +1 to save", "vs cover"),
    ("vs armour of contempt", "vs -1 AP"),
];

/// Abilities that weapons are also named after.
pub const NAME_WORDS: &[&str] = &["heavy", "assault", "twin", "psychic", "blast", "conversion"];

pub fn of_attack() -> Vec<Idiom> {
    [idioms::of_weapon(), Idiom::all(ATTACK), Idiom::all(SIDE_ROLLS)].concat()
}

pub fn of_target() -> Vec<Idiom> {
    [idioms::of_target(), Idiom::all(TARGET)].concat()
}

pub fn of_goal() -> Vec<Idiom> {
    [LossGoal::idioms(), Idiom::all(GOALS)].concat()
}
