//! What players type for the words of the tables.

use crate::line::{Idiom, WordPairs};

#[rustfmt::skip]
const ATTACK: &[(&str, &str)] = &[
    // The pool.
    ("{n} x|dice|die|attack_dice {colour} [attack] [die|dice]; {n} {colour} [attack] dice|ones|attack", "$1 $2"),
    ("red [dice] [x] {n}", "$1 red"),
    ("black [dice] [x] {n}", "$1 black"),
    ("white [dice] [x] {n}", "$1 white"),
    ("r {n} b {n} w {n}", "$1 red; $2 black; $3 white"),
    ("a {colour} [die|dice]", "1 $1"),
    ("{n} rainbow", "unless 1 red; $1 red; $1 black; $1 white"),
    ("[{n}] rainbow", "if 1 red"),
    ("[a] rainbow", "unless 1 red; 1 red; 1 black; 1 white"),
    ("{n} units|squads [each]", "x $1"),
    ("the heavy; heavy weapon|gunner|trooper|model", ""),
    // Surges and tokens.
    ("[with] surge|surging; offensive|attack surge", "surge to hit | surge to crit"),
    ("[offensive|attack] surge|surging [->|>|into|count_as|as|become|convert|converted|turn_into|converting] hit; hit surge; convert|converting surge to|into hit", "surge to hit"),
    ("[offensive|attack] surge|surging [->|>|into|count_as|as|become|convert|converted|turn_into|converting] crit; crit surge; convert|converting surge to|into crit", "surge to crit"),
    ("no|without surge [conversion|chart]; non|not surging; dont|doesnt|do_not|does_not surge", "not surge to hit; not surge to crit"),
    ("double aim; aim|aimed|aiming twice", "2 aims"),
    ("aim [token] [x] {n}; {n} x aim; {n} aiming|aim token|marker; {n} token aim", "$1 aims"),
    ("aimed|aiming [token]; aim action|marker", "aim"),
    ("{n} obs; obs {n}", "$1 observations"),
    ("obs", "observation"),
    ("reroll {n} [dice|die]", "reroll $1"),
    ("should i reroll [them|it]", ""),
    // Keywords.
    ("ignore cover", "blast"),
    ("crit {n}", "critical $1"),
    ("ss {n}", "sharpshooter $1"),
    ("piercing|peirce|pears|piers {n}", "pierce $1"),
    ("precision {n}", "precise $1"),
    ("close combat; hand to hand", "melee"),
    ("fight|fights|fighting|charges|charging [at|into|against|the|a|an]", "if unit; melee; vs"),
    ("pool|ranged; range {n}; before saves|defence", ""),
    // Saves alone: that many results have got past cover and dodges.
    ("{n} {colour} defence|save [die|dice]", "first; $1 crits; vs $2 defence; vs"),
    ("{n} save|defence_dice|defence_roll [to_make|to_roll|to_take]; save {n} hit|wound; {n} hit|wound to save", "first; if red defence/white defence; $1 crits; vs"),
    ("{n} red defence|save [die|dice]", "if dice; dice $1d6t4"),
    ("{n} red defence|save [die|dice] [,] surge|surging [block]", "if dice; dice $1d6t3"),
    ("{n} white defence|save [die|dice]", "if dice; dice $1d6t6"),
    ("{n} white defence|save [die|dice] [,] surge|surging [block]", "if dice; dice $1d6t5"),
    // A rally: a white die for each token, which a block or a surge removes.
    ("{n} suppression [token]", "if dice; dice $1d6t5"),
    ("rally|rallying [step|roll] [with|on] {n} [suppression|white] [token|dice]", "dice $1d6t5"),
    ("rally|rallying [step|roll]; how many suppression [token]; clear", "dice"),
    ("how many blocks; average|expected blocks", "dice"),
];

#[rustfmt::skip]
const TARGET: &[(&str, &str)] = &[
    // The defence die.
    ("defence|save [die|dice] red; reds; r save|defence; red [dice] defence|save|armour_save [dice|roll]; dice red; 4 + save", "red defence"),
    ("defence|save [die|dice] white; whites; w|wht save|defence; white [dice] defence|save|armour_save [dice|roll]; dice white; 6 + save", "white defence"),
    ("white surging defence|save [dice]; surging white [defence|save] [dice]; white [defence|save] [dice] with surge [block]; 5 + save", "white defence; surge to block"),
    ("red surging defence|save [dice]; surging red [defence|save] [dice]; red [defence|save] [dice] with surge [block]; 3 + save", "red defence; surge to block"),
    ("[with] surge|surging; [defence] surge|surging [->|>|into|count_as|as|become|convert] block|defence|save; defence surge", "surge to block"),
    ("no|without surge [conversion|chart]; non|not surging; dont|doesnt|do_not|does_not surge", "not surge to block"),
    // Cover and tokens.
    ("[in|behind] cover", "light cover = heavy cover"),
    ("[behind] light|soft|lt [cover]; cover light", "light cover"),
    ("[behind] heavy|hard|hvy [cover]; cover heavy; behind barricade", "heavy cover"),
    ("no cover; in the open; out of cover", "not light cover; not heavy cover; not cover 1"),
    ("dodge [token] [x] {n}; {n} token dodge; + {n} dodge; {n} x dodge", "$1 dodges"),
    ("dodging|dodged", "dodge"),
    ("shields [x] {n}", "$1 shields"),
    ("suppression [x] {n}", "$1 suppression"),
    ("a suppression [token]; suppression token", "1 suppression"),
    ("armour|armoured [keyword]; full armour", "armor 5 | armor 30"),
    ("immunity [:] pierce; pierce immunity", "immune pierce"),
    // Minis and wounds.
    ("{n} w; {n} wound model|hero|unit; {n} health [left]; wounds|health [left] {n}", "$1 wounds"),
    ("{n} model [left]; {n} strong; unit|squad {n} [model]; {n} model unit|squad", "$1 minis"),
    ("{n} {n} wound|health model; {n} {n} - wound model; {n} model {n} wound|health each", "$1 minis; $2 wounds each"),
    ("{n} wound|health each|apiece|per_model|per_mini", "$1 wounds each"),
    ("+ {n} model", "plus; $1 minis"),
    ("{n} mini and {n} mini", "$1 minis; plus; $2 minis"),
    ("[a] leader [with|of] {n} wounds|health", "plus; 1 mini; $1 wounds each"),
];

#[rustfmt::skip]
const GOAL: &[(&str, &str)] = &[
    // Without minis, each wound is taken for one.
    ("kill|lose|losing|drop|remove [even] {n} [+] [model|of_them] [atleast]; {n} [+] [model|of_them] die|kills|casualty", "unless 4 troopers/6 health; $1+"),
    ("kill|lose|losing {cmp} [model|of_them]; {cmp} [model|of_them] die|kills|casualty", "unless 4 troopers/6 health; $1"),
    ("kill|lose any|some|anyone|anything|something|someone [model|of_them]; any|anyone|some [model|of_them] die; a kill|casualty; kill a model", "unless 4 troopers/6 health; 1+"),
    ("[get|getting] [even] {cmp} hit [through]", "unless red defence/white defence; $1"),
    ("[get|getting] [even] {n} hit [through] [or_more]", "asked; unless red defence/white defence; $1+"),
    ("{cmp} crit", "unless red defence/white defence/impact 1/armor 1; $1; vs cancel 30 hits"),
    ("a|any crit", "asked; unless red defence/white defence/impact 1/armor 1; 1+; vs cancel 30 hits"),
    ("block|blocking|save|pass|passing all|everything|every_hit [of_them|hits]; all [of_them] block|blocked|save; nobody|no_one|none [of_them] die; lose|kill nobody|no_one|none", "=0"),
    ("fail {cmp} [save]", "$1"),
    ("fail {n} [save]", "$1+"),
    ("suppressing|suppress him|her|them|it", "suppressed"),
    // Saves alone, and a rally.
    ("{cmp} blocked|success; block|blocking|clear|clearing|remove|removing|shake|shed|rally [off] {cmp} [suppression] [token]", "dice for $1"),
    ("{n} blocked|success; block|blocking|clear|clearing|remove|removing|shake|shed|rally [off] {n} [suppression] [token]", "dice for $1+"),
    ("clear|clearing|remove|removing|shake|shed|rally [off] all|both|everything [of_them|of_it|suppression]", "dice for all"),
];

#[rustfmt::skip]
pub const CAUSES: WordPairs = &[
    ("vs heavy cover; vs light cover", "vs light cover; vs suppressed; vs cover 1"),
];

#[rustfmt::skip]
pub const EFFECTS: WordPairs = &[
    ("aim; observation; precise 1", "reroll 2"),
    ("vs dodge; vs armor 1", "vs cancel 1 hit"),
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
