//! What players type for the words of the tables.

use crate::engine::volley::{LossGoal, idioms};
use crate::line::{Idiom, WordPairs};

#[rustfmt::skip]
const WEAPON: &[(&str, &str)] = &[
    // A warscroll's row is attacks, hit, wound, Rend and damage.
    ("{roll} [attack|a] [/|,] {n} + [/|,] {n} + [/|,] [-] {n} [/|,] [damage] {roll}; {roll} / {n} / {n} / [-] {n} / {roll}", "$1 attacks; hit $2+; wound $3+; rend $4; damage $5"),
    ("{roll} {n} {n} [-] {n} {roll}", "first; $1 attacks; hit $2+; wound $3+; rend $4; damage $5"),
    ("{roll} [attack|a] [/|,] {n} + [/|,] {n} + [/|,] [-] {n} [/|,] D1", "$1 attacks; hit $2+; wound $3+; rend $4; damage 1"),
    ("{roll} [attack|a] [/|,] {n} + [/|,] {n} + [/|,] [-] {n} [/|,] D2", "$1 attacks; hit $2+; wound $3+; rend $4; damage 2"),
    ("{roll} [attack|a] [/|,] {n} + [/|,] {n} + [/|,] - /|, {roll}; {roll} / {n} / {n} / - / {roll}", "$1 attacks; hit $2+; wound $3+; damage $4"),
    ("{roll} [attack|a] [/|,] {n} + [/|,] {n} + [/|,] - {dice}", "$1 attacks; hit $2+; wound $3+; damage $4"),
    ("{roll} [/|,] {n} + [/|,] {n} +", "first; $1 attacks; hit $2+; wound $3+"),
    ("{n} + [/|,] {n} + [/|,] [-] {n} [/|,] {roll}; {n} / {n} / [-] {n} / {roll}", "hit $1+; wound $2+; rend $3; damage $4"),
    ("{n} [+] / {n} [+] / - / {roll}", "hit $1+; wound $2+; damage $3"),
    // Stats.
    ("{n}", "first; assume $1 models"),
    ("{n} model; {n} man squad|unit; squad|unit of {n}", "$1 models"),
    ("h {n} +", "hit $1+"),
    ("w {n} +", "wound $1+"),
    ("rnd|penetration|perforation [-] {n}; {n} rnd; -{n}; ap [-] {n}", "rend $1"),
    ("-{n} [/] {roll}", "rend $1; damage $2"),
    ("no|without rend; rend -|nothing|none|nil|dash", "rend 0"),
    ("take|taking|knock {n} off armour|save", "rend $1"),
    ("take|taking|knock {n} off {n} + armour|save", "rend $1; vs save $2+"),
    ("{n} extra rend", "+$1 rend"),
    ("D1", "damage 1"),
    ("D2", "damage 2"),
    ("D4", "damage 4"),
    ("D5", "damage 5"),
    ("rng|range {n} [\"]; [i|we] charged; after charging; on the charge", ""),
    ("fight|fights|fighting|swing|swings|swinging [at|into|against|the|a|an|my|his|her|their]", "if unit; melee; vs"),
    // Abilities.
    ("crit mortal|mw on {n} +; crit {n} + [are|do] mortal|mw|mortal_wounds; mortals|mw on {n} +", "crit mortal; crit $1+"),
    ("mortals|mw|mortal_wounds|mortal_damage on 6s|crits [to_hit]; 6s|crit [hits|to_hit] [do|does|deal|cause|make|give|become|go_through_as|go_straight_through_as] mortal|mw|morts|mortal_wounds|mortal_damage", "crit mortal"),
    ("exploding 6s; 6s [to_hit] explode; crit 2; crit double|extra hits; sustained [hits]; 6s|crit [hits|to_hit] [count_as|make|score|give|do] 2 hits; 2 hits on 6s|crits", "crit 2 hits"),
    ("crit auto; 6s|crit [hits|to_hit] auto wound; 6s|crit [hits|to_hit] wound auto; lethal [hits]; auto wounds|wounding on 6s|crits", "crit auto-wound"),
    ("crit|critting [hits] {n} +; {n} + crit", "crit $1+"),
    ("anti {keyword}", "anti-$1 +1 rend"),
    ("anti cav", "anti-cavalry +1 rend"),
    ("anti inf", "anti-infantry +1 rend"),
    ("anti charge", "anti-charge +1 rend"),
    ("anti", "anti +1 rend"),
    ("+{n} damage [on|for|from] charge|charging; charge bonus +{n} damage", "charge +$1 damage"),
    ("champ; leader; unit champion; [(] one is|being champion|champ [)]; including champion|champ", "champion"),
    ("all out; +1 [to_hit] from|for|with all out attack", "all-out attack"),
    ("after rend", "unless rend 1"),
    // A line that starts at the wards.
    ("{n} wards [saves|rolls] [to_make|to_take|to_roll] {n} [+]; {n} [x] {n} + wards [saves|rolls]", "unless 2 attacks/hit 3+; $1 mortal damage; vs ward $2+"),
    ("[taken|took] {roll} damage|wounds [with|on]", "if ward 6+; unless 2 attacks/preset/unit/hit 3+/save 4+; $1 mortal damage"),
    // Tests. Beside one, a repeat would make several.
    ("{n} x {roll} mortal_damage|mortal_wounds|mortals|mw on {n} +", "if cast 6+/chant 4+/charge 9+; $1 models; $2 mortal damage on $3+"),
    ("{n} x {roll} mortal_damage|mortal_wounds|mortals|mw", "if cast 6+/chant 4+/charge 9+; $1 models; $2 mortal damage"),
    ("[make|making] {n} [+|\"|inch|in] [to] charge; charge|charging [roll|distance] [at] {n} [+|inch|\"]", "charge $1+"),
    ("cast|casting|spell|cv [spell] [casting] [value|roll|cost|difficulty] {n} [+]; {n} [+] [to] cast|casting_value|spell; [spell] go|goes off on {n} [+]; get spell off on {n} [+]; \
        [get] casting value {n} spell [off]; spell having casting value {n}", "cast $1+"),
    ("chant|chanting|prayer [prayer] [chanting] [value|roll] {n} [+]; {n} [+] [to] chant|prayer", "chant $1+"),
    ("i|he|she|we|just failed", "if reroll charge; not reroll charge"),
    ("[wizard] cast|casting|spell [spell]; wizard; on|with 2d6", "if cast 6+"),
    ("[priest] chant|chanting|prayer [prayer]; priest", "if chant 4+"),
    ("charge|charging [roll]; on|with 2d6", "if charge 9+"),
    ("spell|cast|casting [,|and] [he|she|it|i|that|which] need|needing {n} [+]", "cast $1+"),
    ("prayer|chant|chanting [,|and] [he|she|it|i|that|which] need|needing {n} [+]", "chant $1+"),
    ("need|needing {n} [+] [on_2_dice|on_2d6] [to] cast|spell", "cast $1+"),
    ("charge [,|.] {n} inch|\"|needed", "charge $1+"),
    ("charge|charging [,|and] [he|she|it|i|they] need|needing {n} [+|inch|\"]", "charge $1+"),
    ("[extra] +{n} [roll]", "if cast 6+; unless chant 4+/charge 9+/2 attacks; +$1 to cast"),
    ("+{n} [roll]", "if chant 4+; unless cast 6+/charge 9+/2 attacks; +$1 to chant"),
    ("+{n} [roll]", "if charge 9+; unless cast 6+/chant 4+/2 attacks; +$1 to charge"),
    ("-{n} [roll]", "if cast 6+; unless chant 4+/charge 9+/2 attacks; -$1 to cast"),
    ("-{n} [roll]", "if chant 4+; unless cast 6+/charge 9+/2 attacks; -$1 to chant"),
    ("-{n} [roll]", "if charge 9+; unless cast 6+/chant 4+/2 attacks; -$1 to charge"),
    ("[cp|command] reroll|rerollable [dice]", "if cast 6+; unless chant 4+/charge 9+/2 attacks; reroll cast"),
    ("[cp|command] reroll|rerollable [dice]", "if chant 4+; unless cast 6+/charge 9+/2 attacks; reroll chant"),
    ("[cp|command|forward_to_victory] reroll|rerollable [dice|forward_to_victory]", "if charge 9+; unless cast 6+/chant 4+/2 attacks; reroll charge"),
];

/// The tests that the tables have no word for, as rolls of plain dice.
#[rustfmt::skip]
const SIDE_ROLLS: &[(&str, &str)] = &[
    ("3d6 charge; charge [roll] 3d6", "dice 2d6; dice on 3d6"),
    ("banish|banishing|banishment [roll|value] {n} [+]", "dice 2d6; dice for $1+"),
    ("run roll; run|running", "dice d6"),
    ("{n} wards [saves|rolls] [to_make|to_take|to_roll] {n} [+]; {n} [x] {n} + wards [saves|rolls]", "dice d6; dice times $1; dice for $2+"),
    ("{n} damage|wounds|mortals|mortal_wounds|mortal_damage", "dice times $1"),
    ("{n} + ward [save]; ward [save] {n} [+]", "dice d6; dice for $1+"),
    // A spell that has been cast.
    ("[my] he|she|they|opponent|enemy [has|just] cast|rolled|got [spell] {n} [+] [to_cast]", "dice over $1"),
    ("unbind|unbinding|dispel|dispelling|deny [spell|roll]", "dice 2d6"),
    ("unbind|unbinding|dispel|dispelling [spell] [that_was] [cast|casting_roll|roll] {n} [+]", "dice 2d6; dice over $1"),
    ("+{n} unbind", "dice +$1"),
];

#[rustfmt::skip]
const TARGET: &[(&str, &str)] = &[
    ("{n} ++ [ward]; {n} +++; {n} + wd|ward|fnp|shrug|aftersave [save]; wd|ward|fnp|shrug|aftersave [save|roll] {n} [+]", "ward $1+"),
    ("{n} W|H|health [model]; health {n}; {n} health apiece|per_model|a_model", "health $1"),
    ("{n} [x] {n} health [model]", "$1 models; health $2"),
    ("{n} health left", "unless 5 models/health 2; health $1; assume 1 model"),
    ("no save", "not save 4+"),
    ("no cover", "not cover"),
    ("move {n} [\"]; control {n}", ""),
    ("unrendable; ignore rend; immune to rend; rend does nothing", "ignore negative save modifiers"),
    ("[enemy] wizard unbinding|unbinds; dispel|deny|unbound; unbind attempt; not|doesnt|isnt|without [get|getting|being] unbound", "unbind"),
    ("no unbind|unbinding", "not unbind"),
    ("unmodifiable", "ignore save modifiers"),
    ("all out [defence]; +1 [to_save] from|for|with all out defence", "all-out defence"),
    ("mystic shield", "+1 to save"),
    ("look out sir", "guarded hero"),
];

#[rustfmt::skip]
const GOALS: &[(&str, &str)] = &[
    ("miscasting", "miscast"),
    ("miscast|miscasting", "unless cast 6+; miscast; assume by cast 6+"),
    ("cast [it] [successfully]", "asked; if cast 6+; success"),
    ("make it; get [it|spell] off; go|goes|going off; successful|successfully; get in", "success"),
    ("fail|fizzle; not|dont|doesnt|wont make_it|work|go_off|get_in|get_it_off; fall|falling short", "if cast 6+/chant 4+/charge 9+; =0 successes"),
    ("kill hero|monster|general|wizard", "unless unit of 5/unit/preset; kill; vs 1 model"),
];

#[rustfmt::skip]
pub const CAUSES: WordPairs = &[
    ("hit 3+", "hit 3+; +1 to hit; -1 to hit; all-out attack; vs -1 to hit; vs cover"),
    ("wound 4+", "wound 4+; +1 to wound; -1 to wound; vs -1 to wound"),
    ("2 attacks", "+1 attack; champion"),
    ("rend 1", "+1 rend; anti +1 rend; anti-infantry +1 rend; anti-cavalry +1 rend; anti-monster +1 rend; anti-charge +1 rend"),
    ("damage 2", "+1 damage; charge +1 damage"),
    ("vs save 4+", "rend 1; vs +1 to save; vs all-out defence"),
    ("vs +1 to save", "vs all-out defence"),
];

#[rustfmt::skip]
pub const EFFECTS: WordPairs = &[
    ("all-out attack", "+1 to hit"),
    ("champion", "+1 attack"),
    ("vs all-out defence", "vs +1 to save"),
    ("vs cover; vs guarded hero", "-1 to hit; vs -1 to hit"),
    ("vs ethereal", "vs ethereal"),
];

pub fn of_weapon() -> Vec<Idiom> {
    [Idiom::all(WEAPON), Idiom::all(SIDE_ROLLS), idioms::of_weapon()].concat()
}

pub fn of_goal() -> Vec<Idiom> {
    [LossGoal::idioms(), Idiom::all(GOALS)].concat()
}

pub fn of_target() -> Vec<Idiom> {
    [idioms::of_target(), Idiom::all(TARGET)].concat()
}
