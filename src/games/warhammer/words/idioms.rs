//! What players type for the words of the tables, and the stock targets.

use crate::engine::volley::spelling;
use crate::line::{Idiom, Meaning};

#[rustfmt::skip]
const ATTACK: &[(&str, &str)] = &[
    // Stats, with their numbers first or with no name.
    ("{n}; {n} models|guys|dudes|men|weapons|guns", "first; unless shots/shot/attacks/attack/dice/$; assume $1 attacks"),
    ("{n}", "first; unless \"; assume x $1"),
    ("{n} models|guys|dudes|men|weapons|guns", "x $1"),
    ("{n} x", "first; unless shots/shot/attacks/attack/dice/$; assume $1 attacks"),
    ("{n} man squad|unit; squad|unit of {n}", "first; x $1"),
    ("weapons|guns|shooting_attack|ranged", ""),
    ("{n} + BS|ballistic_skill; {n} BS", "BS$1+"),
    ("{n} + WS|weapon_skill; {n} WS", "WS$1+"),
    ("{n} s|+ [,|/] {n} s|+ [,|/|and] {n} s|+ [save|sv]", "hit $1+; wound $2+; vs Sv$3+"),
    ("{n} S|str|strength; st {n}", "S$1"),
    ("-{n}; {n} AP", "AP-$1"),
    // Without a Strength or a skill, a line with Rend is one of Age of Sigmar.
    ("rend [-] {n}; -{n} rend", "if s/str/strength/bs/ws; AP-$1"),
    ("no AP|rend; AP -", "AP0"),
    ("[AP] -{n} [/] {n}; AP {n} [/] {n}", "AP-$1; damage $2"),
    ("0 [/] {n}", "AP0; damage $1"),
    ("{n} [/] -{n}", "S$1; AP-$2"),
    ("{n} [/] -{n} [/] {n}", "S$1; AP-$2; damage $3"),
    ("{n} [/] 0 [/] {n}", "S$1; AP0; damage $2"),
    ("D3", "damage 3 = damage d3"),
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
    ("[in|at|within] melta|rapid_fire|rf|half range; in|at|within half; up close", "half range"),
    ("[at] max range", "long range"),
    ("stood|standing|stayed still; didnt|not move|moving|moved; remain|remaining|stayed stationary", "stationary"),
    ("charge; on [the] charge; after charging", "charged"),
    ("[in|on] overwatch|overwatching", "unless bs/ws/hit/hitting/torrent; overwatch; assume hit 6+"),
    // A line that starts at a later stage.
    ("grenade|grenades [strat|stratagem] [6_dice] [4+] [mortals|mortal_wounds]", "x 6; 1 mortal wound on 4+"),
    ("{roll} auto|automatic hits; {roll} autohits; {n} hits", "$1 attacks; torrent"),
    ("{n} [successful] wounds [went_through|through|to_save]; {n} saves [to_make|to_take]", "$1 attacks; torrent; auto wound"),
    ("{n} saves|wounds_to_save [at|on] [a] {n} [+|s]", "$1 attacks; torrent; auto wound; vs Sv$2+"),
    ("{n} saves [at|on] [a] {n} ++", "$1 attacks; torrent; auto wound; vs $2++"),
    ("{n} failed|unsaved saves|wounds", "$1 attacks; torrent; auto wound; vs no save"),
];

/// Rolls of plain dice.
#[rustfmt::skip]
const SIDE_ROLLS: &[(&str, &str)] = &[
    ("[make|making|land|landing|hit|on|for] [a|an|the] charge|charging [roll|range|distance]", "dice 2d6"),
    ("[make|making] [a|an] {n} inch|in|\" [away]; [need|needing] [a|an] {n} [+]", "if charge/charging; dice for $1+"),
    ("[a|an] [cp|command] reroll|rerollable|rerolling|rr [charges]", "if charge/charging/advance/leadership/battleshock/shock/ld; dice twice"),
    ("+{n} [to] [charge|advance]", "if charge/charging/advance/leadership/battleshock/shock/ld; dice +$1"),
    ("-{n} [to] [charge|advance]", "if charge/charging/advance/leadership/battleshock/shock/ld; dice -$1"),
    ("[pass|passing] [a] battle-shock|leadership|morale|test", "if leadership/battleshock/shock/ld; dice 2d6"),
    ("[on|at] ld|leadership {n} [+]; [on|at|need|needing] [a|an] {n} +", "if leadership/battleshock/shock/ld/test; dice 2d6; dice for $1+"),
    ("[on|at|need|needing] [a|an] {n}", "if leadership/battleshock/shock; dice for $1+"),
    ("[from|after|out_of] deep strike|striking", "if charge/charging"),
    ("advance [roll] [of|need|needing] [a] {n} [+]", "dice d6; dice for $1+"),
];

#[rustfmt::skip]
const TARGET: &[(&str, &str)] = &[
    ("{n} T|toughness|tough; tough {n}", "T$1"),
    ("{n} W|hp; hp {n}; {n} wound|W models; {n} wounds|W apiece|per_model|a_model", "W$1"),
    ("{n} wounds|W|hp left|remaining", "unless w/models; W$1; assume 1 model"),
    ("{n} [/] {n} + [/] {n}", "first; T$1; Sv$2+; W$3"),
    ("{n} \" {n} {n} + {n} [{n}_+_{n}]", "first; T$2; Sv$3+; W$4"),
    ("{n} x|guys|dudes|man|men|bodies|strong|of_them; squad|unit of {n}; {n} man unit|squad", "$1 models"),
    ("{n}", "first; if t/toughness; $1 models"),
    ("single|lone [model]", "1 model"),
    ("saving|saves|save [on] [a] {n} s|+; {n} up [save]; {n} s to save", "Sv$1+"),
    ("{n} up invuln|invul|inv", "$1++"),
    ("{n} up fnp|shrug|feel_no_pain; {n} + shrug; shrug {n} [+]", "$1+++"),
    ("no invuln|invul|inv|invulnerable [saves]; ignores|ignoring invulns|invulnerable_saves", "not 4++; not invuln 4+ on ranged; not invuln 4+ on melee"),
    ("no fnp|feel_no_pain", "not 5+++; not fnp 4+ on mortals"),
    ("no cover; in the open", "not cover"),
    ("no armour [save]; Sv -", "no save"),
    ("reroll|rerolling|rerolled|rr 1s|ones", "if saves; reroll save 1s"),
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

/// Each with its spellings, its name, its profile and its keywords.
#[rustfmt::skip]
const STOCK_TARGETS: [(&str, &str, &str, &str); 12] = [
    ("geq; guardsmen|guardsman; guard; cadians", "A guardsman", "T3; Sv5+; W1", "infantry; imperium"),
    ("meq; [space|tactical] marines; intercessors", "A Space Marine", "T4; Sv3+; W2", "infantry; imperium"),
    ("teq; terminators|termies|terms", "A Terminator", "T5; Sv2+; 4++; W3", "infantry; imperium"),
    ("gravis", "A Gravis marine", "T6; Sv3+; W3", "infantry; imperium"),
    ("custodes|custodian", "A Custodian", "T6; Sv2+; 4++; W3", "infantry; imperium"),
    ("[ork] boyz|boys; orks", "An Ork Boy", "T5; Sv5+; W1", "infantry; xenos"),
    ("termagants|gaunts|gants|hormagaunts", "A Termagant", "T3; Sv5+; W1", "infantry; tyranids; xenos"),
    ("necron warriors", "A Necron Warrior", "T4; Sv4+; W1", "infantry; xenos"),
    ("rhino", "A Rhino", "T9; Sv3+; W10; 1 model", "vehicle; imperium"),
    ("[leman] russ", "A Leman Russ", "T11; Sv2+; W13; 1 model", "vehicle; imperium"),
    ("land raider", "A Land Raider", "T12; Sv2+; W16; 1 model", "vehicle; imperium"),
    ("redemptor [dreadnought]", "A Redemptor", "T10; Sv2+; W12; -1 damage; 1 model", "vehicle; walker; imperium"),
];

/// Abilities that weapons are also named after.
pub const NAME_WORDS: &[&str] = &["heavy", "assault", "twin", "psychic", "blast"];

pub fn of_attack() -> Vec<Idiom> {
    [spelling::weapon_idioms(), Idiom::all(ATTACK), Idiom::all(SIDE_ROLLS)].concat()
}

pub fn of_target() -> Vec<Idiom> {
    let mut idioms = Idiom::all(TARGET);
    for (spellings, name, stats, keywords) in STOCK_TARGETS {
        let profile = format!("{stats}; {keywords}");
        let note = Some(format!("{name} is taken as `{}`, with no other rule.", profile.replace(';', ",")));
        let meaning = |template: String| vec![Meaning { template, note: note.clone() }];
        let counted: Vec<String> = spellings.split(';').map(|spelling| format!("{{n}} {spelling}")).collect();
        idioms.push(Idiom::name(spellings, meaning(profile.clone()), true));
        idioms.push(Idiom::name(&counted.join(";"), meaning(format!("{profile}; vs $1 models")), true));
    }
    idioms
}
