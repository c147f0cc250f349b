//! What players type for the words of the tables, and the stock targets.

use crate::line::{Idiom, Meaning};

#[rustfmt::skip]
const ATTACK: &[(&str, &str)] = &[
    ("{roll} A|atk|att|swings|dice", "$1 attacks"),
    ("{n} + BS|ballistic_skill; {n} BS", "BS$1+"),
    ("{n} + WS|weapon_skill; {n} WS", "WS$1+"),
    ("skill {n} [+]; {n} +; hits|hitting [on] {n} s|+; {n} s to hit; {n} + hit; BS/WS {n} [+]", "hit $1+"),
    ("wounds|wounding [on] {n} s|+; {n} s to wound; {n} + wound", "wound $1+"),
    ("{n} s and {n} s; {n} s {n} s; {n} + / {n} +; hitting on {n} s and {n} s", "hit $1+; wound $2+"),
    ("{n} S|str|strength", "S$1"),
    ("-{n}; {n} AP; rend [-] {n}", "AP-$1"),
    ("no AP|rend; AP -", "AP0"),
    ("-{n} {n}; AP -{n} {n}; AP {n} {n}", "AP-$1; damage $2"),
    ("-{n} {n} D {n}; AP -{n} {n} D {n}", "AP-$1; damage $2d$3"),
    ("D3 + {n}", "damage d3+$1"),
    ("D6 + {n}", "damage d6+$1"),
    ("{roll} D|dam; dam {roll}; flat [damage|D] {roll} [damage|dmg]; damage|dmg flat {roll}", "damage $1"),
    ("D {n} flat", "damage $1"),
    ("D3", "damage 3 = damage d3"),
    ("D6", "damage d6 | damage 6"),
    ("{n} models|guys|marines|men|weapons|guns", "x $1"),
    ("oath [of_moment] [target]; oathed; full hit reroll; hit rerolls; rerolling [all] hits", "reroll hits"),
    ("wound rerolls; rerolling [all] wounds", "reroll wounds"),
    ("full rerolls; reroll|rerolling|rr everything|all; rr hits and wounds; rerolling hits and wounds", "reroll hits and wounds"),
    ("rerolling 1s|ones [to_hit]; rerolling hit 1s; rr1", "reroll hit 1s"),
    ("rerolling 1s|ones to wound; rerolling wound 1s", "reroll wound 1s"),
    ("rerolling damage; rr damage|dmg; reroll dmg", "reroll damage"),
    ("fish|fishing [for] 6s|crits|sixes|sustained|lethals; fishing", "reroll non-critical hits | reroll non-critical wounds"),
    ("[1|one|a] cp [reroll]; command re-roll", "command reroll"),
    ("devs|dw; dev wound", "devastating wounds"),
    ("sh {roll}; sustains {roll}; sus{roll}", "sustained hits $1"),
    ("critting|crits on {n} s|+; crit on {n}", "critical hits $1+"),
    ("flamer; autohit|auto-hitting", "torrent"),
    ("in melta|rapid_fire range; melta range; in half", "half range"),
    ("stood still; standing still; didnt move; not moving", "stationary"),
    ("charge; on charge", "charged"),
    ("plus {n} to hit", "+$1 to hit"),
    ("plus {n} to wound", "+$1 to wound"),
    ("minus {n} to hit", "-$1 to hit"),
    ("grenade|grenades [strat|stratagem]", "x 6; 1 mortal wound on 4+"),
    ("{roll} auto|automatic hits", "$1 attacks; torrent"),
    ("{n} hits", "$1 attacks; torrent"),
    ("{n} wounds", "$1 attacks; torrent; auto wound"),
    ("{n} saves", "$1 attacks; torrent; auto wound"),
    ("{n} saves at|on {n} [+|s]", "$1 attacks; torrent; auto wound; vs Sv$2+"),
    ("{n} inch|in|\" charge; charge [of|roll] {n} [inch|inches|\"]", "dice 2d6 for $1+"),
    ("{n} inch|in|\" charge [with] [a] reroll|rerolls|rr|cp_reroll; charge {n} [inch|inches|\"] [with] [a] reroll|rr|cp_reroll; rerollable {n} [inch|\"] charge", "dice max(2d6,2d6) for $1+"),
    ("battle-shock|leadership [test] [on|at] [ld|leadership] {n} [+]; ld {n} [+] battle-shock [test]", "dice 2d6 for $1+"),
];

#[rustfmt::skip]
const TARGET: &[(&str, &str)] = &[
    ("{n} T|toughness|tough; tough {n}", "T$1"),
    ("{n} W|hp; hp {n}; {n} wound|W models; {n} wounds|W apiece|per_model", "W$1"),
    ("{n} x|guys|man|men|bodies; squad of {n}; {n} man unit|squad", "$1 models"),
    ("saving|saves|save [on] {n} s|+; {n} up [save]; {n} s to save", "Sv$1+"),
    ("{n} up invuln|invul|inv", "$1++"),
    ("{n} up fnp|shrug; {n} + shrug; shrug {n} [+]", "$1+++"),
    ("no invuln|invul|inv|fnp|cover", ""),
    ("minus {n} to hit", "-$1 to hit"),
    ("minus {n} to wound", "-$1 to wound"),
    ("minus {n} damage|dmg", "-$1 damage"),
    ("half dmg; halves damage", "half damage"),
];

#[rustfmt::skip]
const GOAL: &[(&str, &str)] = &[
    ("kill|killing|slay {cmp} [models|of_them]", "$1 kills"),
    ("kill|killing|slay {n} [models|of_them]", "$1 kills"),
    ("killing|dead|dies|wiping|wipe_out|one-shot|oneshot|one-round|finish [the_squad|the_unit|all]; kill all|them_all; wipe [the] squad|them", "kill"),
    ("{n} damage|dmg", "$1+ damage"),
    ("{cmp} dmg", "$1 damage"),
];

/// Each with its spellings, its name and its profile.
const STOCK_TARGETS: [(&str, &str, &str); 9] = [
    ("geq; guardsmen|guardsman", "A guardsman", "T3; Sv5+; W1"),
    ("meq; [space] marines; intercessors", "A Space Marine", "T4; Sv3+; W2"),
    ("teq; terminators|termies|terms", "A Terminator", "T5; Sv2+; 4++; W3"),
    ("gravis", "A Gravis marine", "T6; Sv3+; W3"),
    ("custodes|custodian", "A Custodian", "T6; Sv2+; 4++; W3"),
    ("[ork] boyz", "An Ork Boy", "T5; Sv5+; W1"),
    ("rhino", "A Rhino", "T9; Sv3+; W10; 1 model"),
    ("[leman] russ", "A Leman Russ", "T11; Sv2+; W13; 1 model"),
    ("land raider", "A Land Raider", "T12; Sv2+; W16; 1 model"),
];

pub fn of_attack() -> Vec<Idiom> {
    Idiom::all(ATTACK)
}

pub fn of_target() -> Vec<Idiom> {
    let mut idioms = Idiom::all(TARGET);
    for (spellings, name, profile) in STOCK_TARGETS {
        let note = Some(format!("{name} is taken as `{}`, with no other rule.", profile.replace(';', ",")));
        let meaning = |template: String| vec![Meaning { template, note: note.clone() }];
        let counted: Vec<String> = spellings.split(';').map(|spelling| format!("{{n}} {spelling}")).collect();
        idioms.push(Idiom::name(spellings, meaning(profile.to_owned()), true));
        idioms.push(Idiom::name(&counted.join(";"), meaning(format!("{profile}; vs $1 models")), true));
    }
    idioms
}

pub fn of_goal() -> Vec<Idiom> {
    Idiom::all(GOAL)
}
