//! What players type for the words of the tables.

use crate::games::armada::data::cards::{CARDS, Card, Does};
use crate::games::armada::data::dice::Op;
use crate::games::armada::data::units::UNITS;
use crate::line::{Idiom, Part, WordPairs, first_spelling};

#[rustfmt::skip]
const EITHER_SIDE: &[(&str, &str)] = &[
    ("mc30|mc30c torp", "mc30c torpedo"),
    ("hammerhead|hh torp|torpedo", "hammerhead torpedo"),
    ("hh scout", "hammerhead scout"),
    ("tie|ties", "tie fighter"),
    ("squint|tie_int", "tie interceptor"),
    ("demo|demolisher", "gladiator i | gladiator ii"),
    ("[mc80] liberty [class|type]", "mc80 battle = mc80 star"),
    ("[darth] vader [squadron]", "assume vader tie advanced; first | assume vader tie defender; first"),
    ("anakin [skywalker] [squadron]", "assume anakin btl-b; first | assume anakin delta-7; first"),
    ("hera [syndulla] [squadron]", "assume hera vcx-100 squadron; first | assume hera x-wing squadron; first"),
    ("left|port auxiliary|aux", "auxiliary"),
    ("starboard auxiliary|aux", "right auxiliary"),
    ("flotilla", "small ship"),
    ("broadside; flank; port [side]; left side", "side"),
    ("starboard [side]; right [arc|zone]", "right side"),
    ("nose|bow|forward", "front"),
    ("stern; from behind", "rear"),
    ("{zone} hull [zone]", "$1"),
    ("hull zone; arc", ""),
    ("{range} distance; distance {range}; range :|= {range}", "$1"),
    ("point blank [range]; up close; close up", "close"),
    ("max|maximum range; far away", "long"),
    ("[from] through|thru|behind|over|across rock|asteroid|debris|obstacle|station|debris_field|asteroid_field", "obstructed"),
    ("[obstructed_by] rock|asteroid|debris|obstacle [in_the_way|between_us|between]", "obstructed"),
];

/// Titles, each with the ships that can bear it, and its word if it has one.
#[rustfmt::skip]
const TITLES: &[(&str, &str, Option<Part>)] = &[
    ("admonition", "mc30c torpedo | mc30c scout", Some(Part::Target)),
    ("foresight", "mc30c scout = mc30c torpedo", Some(Part::Target)),
    ("bright hope", "gr-75 medium transports | gr-75 combat", Some(Part::Target)),
    ("salvation", "nebulon-b support | nebulon-b escort", Some(Part::Attack)),
    ("jaina's light", "cr90 a | cr90 b", Some(Part::Attack)),
    ("warlord", "victory i = victory ii", Some(Part::Attack)),
    ("dominator", "victory i = victory ii", Some(Part::Attack)),
    ("defiance", "mc80 assault = mc80 command", Some(Part::Attack)),
    ("mon karren", "mc80 battle = mc80 star", Some(Part::Attack)),
    ("paragon", "assault frigate a = assault frigate b", Some(Part::Attack)),
    ("avenger", "isd ii = isd i = isd kuat = isd cymoon", Some(Part::Attack)),
    ("devastator", "isd ii = isd i = isd kuat = isd cymoon", Some(Part::Attack)),
    ("insidious", "gladiator i | gladiator ii", Some(Part::Attack)),
    ("dodonna's pride", "cr90 b | cr90 a", Some(Part::Attack)),
    ("relentless", "isd ii = isd i = isd kuat = isd cymoon", None),
    ("chimaera", "isd ii = isd i = isd kuat = isd cymoon", None),
    ("yavaris", "nebulon-b escort | nebulon-b support", None),
];

const CONCENTRATE_FIRE: &str =
    "cf|confire|con_fire|concentrate_fire|conc_fire|concentrate|concentrated_fire|concentrating_fire";

/// `CF` stands for the spellings above.
#[rustfmt::skip]
const COMMANDS: &[(&str, &str)] = &[
    ("CF [command]", "cf dial | cf token"),
    ("CF dial; CF dial|command [to] add|adding|for [1] [extra] die|dice; CF [to] add|adding|for extra|1|a die|dice", "cf dial"),
    ("CF [dial|command] [to] add|adding|for [1|another] [extra|more] {colour} [die|dice]", "add 1 $1"),
    ("+1|1|an|another [extra|more] {colour} [die|dice] from CF [dial|command]; +1|extra|another [extra|more] {colour} [die|dice] [for] CF [dial|command]", "add 1 $1"),
    ("[+] CF [dial|command] {colour} [die]", "add 1 $1"),
    ("CF token [to] [reroll]; CF [command] [to] reroll [1] [die|dice]", "cf token"),
    ("CF dial +|and|/ token", "cf dial; cf token"),
];

#[rustfmt::skip]
const ATTACK: &[(&str, &str)] = &[
    ("ord_experts|ord_exp|ordnance [reroll]", "oe"),
    ("ls [reroll]", "leading shots"),
    ("racks|exracks|er", "external racks"),
    ("double arc|arcing|arced; both|two arcs", "front, one ship; then side, one ship, * | front; then side"),
    ("double arc|arcing|arced front then|and|+ side", "front, one ship; then side, one ship, *"),
    ("double arc|arcing|arced side then|and|+ front", "side, one ship; then front, one ship, *"),
    ("special battery|armament|arc", "ignition"),
    ("bombing; bomber die|dice", "bomber"),
    ("bombing|bomb a|an|the|his|her|their|my", "bomber; vs"),
    ("{n} bombers", "if 3 red/3 blue/3 black; x $1; bomber"),
    ("{n} attacks|shots|ships [each] of|with {n} {colour} [dice]", "x $1; $2 $3"),
    ("+2 [reds] [from] ackbar", "ackbar"),
    ("counter {n} blue", "counter $1"),
    ("{n} [x] bcc|bccs", "bcc x$1"),
    ("trc [to] turn|set|change 1|a [red] [die] into|to double|crit|double_hit", "trc"),
    ("reroll [the|all|any] {face} [ones]; {face} rerolled", "reroll $1"),
    ("reroll [the] {face} and|or {face}", "reroll $1/$2"),
    ("reroll the|any {colour} [ones|dice]", "reroll any $1"),
    ("[to] reroll a {colour} [die|dice]", "reroll 1 $1"),
    ("spend|spending|paying a|1 {colour} [die] reroll [any|all] [{face}] [dice]", "spend $1 to reroll any"),
    ("reroll a die|dice; a reroll", "reroll 1"),
    ("reroll [the|all|any] {colour} [dice] {face}", "reroll $1 $2"),
    ("reroll [the|all|any] {face} {colour} [dice]", "reroll $2 $1"),
    ("{n} reroll", "reroll $1"),
    ("full reroll; reroll everything|anything", "reroll any"),
    ("adding [a] {colour} [die]; [+] an extra|additional {colour} [die|dice]; extra {colour} [die|dice]", "add 1 $1"),
    ("adding {n} {colour} [dice]; [add|adding|+] {n} more|extra {colour} [die|dice]", "add $1 $2"),
    ("add|adding a|an {face}", "add 1 $1"),
    ("[obstructed|obstructed_,|obstructed_so] [i] drop|dropping|lose|losing|remove|removing a|1 {colour} [die|dice]", "-1 $1"),
    ("{n} x {colour} [dice]; {n} {colour} ones; {n} are|dice {colour}; {n} {colour} attack dice|die", "$1 $2"),
    ("red [dice] [:|=|x] {n}", "$1 red"),
    ("blue [dice] [:|=|x] {n}", "$1 blue"),
    ("black [dice] [:|=|x] {n}", "$1 black"),
    ("remove|removing|drop|lose a die|dice", "-1 attack die"),
    ("a {colour} one", "1 $1"),
    ("{n} b|black|blue ( {colour} )", "$1 $2"),
    ("pair|couple {colour} [dice]", "2 $1"),
    ("{n} [dice] each colour", "$1 red; $1 blue; $1 black"),
    ("{n} hit|hits", "assume $1 red hit"),
    ("{n} crit", "assume $1 red crit"),
    ("{n} double|double_hit", "assume $1 red double"),
    ("{n} acc|accuracy", "assume $1 blue accuracy"),
    ("{n} [black] hit/crit|hit+crit", "$1 black hit+crit"),
    ("rolled|and|, a [black] hit/crit", "if 1 red blank/1 red hit/1 blue hit/1 black hit/1 black blank/1 red crit/1 blue crit; 1 black hit+crit"),
    ("a|an double|double_hit", "assume 1 red double"),
    ("a|an acc|accuracy", "assume 1 blue accuracy"),
    ("a crit", "assume 1 red crit"),
    ("a hit", "assume 1 red hit"),
    ("{n} red|black [dice] [,] all|both [come_up|show|roll] blank", "dice $1d8cs<=2; dice for $1+"),
    ("non-bomber|no_bomber", "not bomber"),
    ("blk|bk", "black"),
    ("{n} blk|bk", "$1 black"),
    ("{n} blu|bl|blew", "$1 blue"),
    ("squadron fight|combat; dogfight", "squadron; vs squadron"),
    ("anti-squadron|anti-squad|anti-fighter|flak|flakking|aa [die]", "vs squadron"),
    ("anti-ship|battery|armament|pool|dice|shot|attack; gunnery team", ""),
];

#[rustfmt::skip]
const TARGET: &[(&str, &str)] = &[
    ("redir|redirs|redirecting|redirected|redirection", "redirect"),
    ("bracing|braced", "brace"),
    ("evading|evaded|evasion", "evade"),
    ("scattering", "scatter"),
    ("{token} defence token", "$1"),
    ("evade|evading [token] [makes|making|forces|forcing] cancel|cancelling|reroll a|1 [die|dice]", "evade"),
    ("brace|bracing [token] halve|halving|half damage|it; halve|halving damage|it [using] brace; token that|which halve damage|it", "brace"),
    ("{zone} [arc] of", "$1"),
    ("from its|my {zone} [arc]; with my {zone} [arc]", "by $1"),
    ("double|both {token}; {token} x2", "2 $1"),
    ("both {token} exhausted|flipped", "2 exhausted $1"),
    ("speed 1|2|3|4", ""),
    ("counter|counterattack|counter_attack|countering; fires|firing|shoots|shooting|hits|strikes back; returns|returning fire", "return fire"),
    ("salvo [with|of] {n} {colour} [,|and|+] {n} {colour}", "salvo $1 $2 $3 $4"),
    ("salvo [with|of] {n} {colour} [,|and|+] {n} {colour} [,|and|+] {n} {colour}", "salvo $1 $2 $3 $4 $5 $6"),
    ("salvo with|of {n} {colour}; {n} {colour} salvo", "salvo $1 $2"),
    ("{n} {colour} {n} {colour} salvo", "salvo $1 $2 $3 $4"),
    ("near biggs [darklighter]; near axe", "-1 damage"),
    ("near jan [ors]", "2 brace; jan's tokens"),
    ("ace|squad|fighter", "squadron"),
    ("{n} hull [point] [left]; {n} health [left]; hull :|= {n}; down to {n} hull", "hull $1"),
    ("last hull [point]", "hull 1"),
    ("{n} shields [point] [left|up] [that_side|that_zone|that_arc|there]; shields :|= {n}", "shields $1"),
    ("{n} {zone} shields", "$2; shields $1"),
    ("no shields [left]; shields down|gone; bare hull; unshielded", "shields 0"),
    ("no [defence] tokens [left]; no defences; stopped|stationary; cant|cannot use|spend [any] [defence] tokens", "speed 0"),
    ("red|spent|flipped {token}; {token} [is] exhausted|flipped; {token} is red", "exhausted $1"),
    ("green {token}; {token} is green", "$1"),
    ("{token} [is] locked [down|out]", "locked $1"),
];

#[rustfmt::skip]
const GOAL: &[(&str, &str)] = &[
    (">=|at_least|atleast {n} accuracy|acc|precision [icon|result|symbol]; {n} [or_more] accuracy|acc|precision [icon|result|symbol] [or_more|atleast]", "$1 accuracy"),
    ("[an|any] acc|accuracy|precision [icon|result|symbol]; [one_of] target|crosshair icon|symbol", "accuracy"),
    ("[an|any] acc|accuracy [to] lock|block|stop [down] {token}", "accuracy; vs $1"),
    ("hit/crit; hit+crit; hit crit; at least 1 black crit|hit/crit|hit+crit; trigger|triggering|proc apt|acm", "black crit"),
    ("at least 1 {colour} crit; crit on [a] {colour}", "$1 crit"),
    ("at_least_1|atleast_1|>=1|any crit [hit|icon|result|symbol]; crit icon|symbol; critical hit; crit showing [up]", "crit"),
    ("crit", "if apt/acm; black crit"),
    ("survival|surviving", "survive"),
    ("attacker survives|survival|surviving|lives", "if own hull 1/net/return fire/counter 1/salvo 1 red; survive"),
    ("{n} [or_more|+] hits [or_more]; at least {n} hits", "$1+"),
    ("more than 1|one accuracy|acc", "2 accuracies"),
    ("all miss|missing; miss|missing completely|entirely", "=0"),
    ("into|to|reach|reaching hull; through|past shields; do|doing|deal|dealing|take|taking|any hull damage", "asked; 1+ hull"),
];

/// A number of dice that is given after these has counted them.
#[rustfmt::skip]
pub const CAUSES: WordPairs = &[
    ("3 red; 3 blue; 3 black", "obstructed; vs obstructed; cf dial; +1 attack die; -1 attack die; most wanted"),
    ("3 red", "3 red; +1 red; -1 red; add 1 red; ackbar; spinal; enhanced armament; slaved turrets; opening salvo; mar tuuk"),
    ("3 blue", "3 blue; +1 blue; -1 blue; add 1 blue; qbt; hcit; dominator; patriot fist; howlrunner; flight controllers"),
    ("3 black", "3 black; +1 black; -1 black; add 1 black; external racks; expanded launchers; rapid reload; paragon"),
];

/// What cards do is in their own data: see `look_alikes::is_effect`.
pub const EFFECTS: WordPairs = &[
    ("obstructed; vs obstructed", "-1 attack die; vs -1 attack die"),
    ("vs evade", "vs cancel 1 die; vs reroll 1 attack die"),
];

pub fn of_attack() -> Vec<Idiom> {
    let command = |(spellings, meaning): &(&str, &str)| Idiom::new(&spellings.replace("CF", CONCENTRATE_FIRE), meaning);
    let commands = COMMANDS.iter().map(command).collect();
    [Idiom::all(EITHER_SIDE), commands, Idiom::all(ATTACK), rerolls(), titles(Part::Attack), aces(Part::Attack)]
        .concat()
}

pub fn of_target() -> Vec<Idiom> {
    [Idiom::all(EITHER_SIDE), Idiom::all(TARGET), return_fire_cards(), titles(Part::Target), aces(Part::Target)]
        .concat()
}

pub fn of_goal() -> Vec<Idiom> {
    Idiom::all(GOAL)
}

/// A title that opens its side names the ship, where nothing else does.
fn titles(part: Part) -> Vec<Idiom> {
    let idiom = |&(title, ships, acts_in): &(&str, &str, Option<Part>)| {
        let rest = if acts_in == Some(part) { format!("; first; {title}") } else { "; first".to_owned() };
        let each = ships.replace(" |", &format!("{rest} |")).replace(" =", &format!("{rest} ="));
        Idiom::new(title, &(each + &rest))
    };
    TITLES.iter().map(idiom).collect()
}

/// A unique squadron's short names. Each is assumed, so that a line which X-Wing can read too stays X-Wing's.
fn aces(part: Part) -> Vec<Idiom> {
    let mut idioms = Vec::new();
    for (unit, ace) in UNITS.iter().filter_map(|unit| Some((unit, unit.ace()?))) {
        let with_craft = |name: &str| format!("{name} [{}]", ace.craft.replace(' ', "_"));
        let spellings = Vec::from_iter(ace.short_names.iter().flat_map(|names| names.split(';')).map(with_craft));
        if !spellings.is_empty() {
            // Beside a target that the line describes, a name that is also a card's is a stray word of the attacker's.
            let may_stray = part == Part::Target && CARDS.iter().any(|card| card.name == unit.name);
            let unless = if may_stray { "; unless squadron/ship/brace/evade/redirect/scatter/shields 1" } else { "" };
            let meaning = format!("assume {}{unless}", first_spelling(unit.spellings));
            idioms.push(Idiom::new(&spellings.join(";"), &meaning));
        }
    }
    idioms
}

/// `toryn reroll`, for each card that is one.
fn rerolls() -> Vec<Idiom> {
    let rerolls = |does: &Does| matches!(does, Does::Modify(ops) | Does::ForOneColour(ops) if ops.iter().any(|op| matches!(op, Op::Reroll(..))));
    let cards = CARDS.iter().filter(|card| card.deeds().any(|(_, does)| rerolls(does)));
    cards.map(|card| Idiom::reroll_by(card.spellings, card.spellings.split(';').next().unwrap_or_default())).collect()
}

/// After `vs`, a card is the target's if that fires back. Otherwise it is a stray word of the attacker's.
fn return_fire_cards() -> Vec<Idiom> {
    let their = |card: &Card| {
        let name = first_spelling(card.spellings);
        Idiom::new(card.spellings, &format!("if salvo 1 red/counter 1/return fire/net; their {name}"))
    };
    CARDS.iter().filter(|card| card.serves_return_fire() && !card.is_title()).map(their).collect()
}
