//! What players type for the words of the tables.

use super::{OTHER_PLAYERS, PLAIN_PLAYERS};
use crate::games::bloodbowl::data::SKILLS;
use crate::line::{Idiom, WordPairs, first_spelling};

/// What the rows below write in capitals.
#[rustfmt::skip]
const SHORT: &[(&str, &str)] = &[
    ("DICE", "d|db|dice|die|dicer"),
    ("BLOCK", "block|blocking"),
    ("RUSH", "rush|rushing|gfi|go_for_it|go_for_its|going_for_it|goes_for_it"),
    ("ATLEAST", "[at_least|atleast]"),
    ("HIM", "him|it|them|defender|target|player|guy|model|ball_carrier|carrier"),
    ("GROUND", "floor|ground|deck|arse|ass|backside|dirt|turf"),
    ("ORWORSE", "[or_worse|or_better|or_more|+]"),
    ("ANYBLOCK", "2d block/2d uphill/st 3"),
    ("ANYHIT", "2d block/2d uphill/st 3/foul/stab"),
    ("NOFALL", "pickup 3+/pass 3+/catch 3+/foul"),
    ("TRAIT", "bone head/really stupid/animal savagery/unchannelled fury/take root"),
];

/// Each test's names, what may follow one, and its word.
#[rustfmt::skip]
const TESTS: &[(&str, &str, &str)] = &[
    ("dodge|dodging|run_away|get_away", "[out|away|roll|test]", "dodge"),
    ("RUSH", "[roll|test]", "rush"),
    ("pickup|picking_up|pick_up_ball|pick_the_ball_up|picking_the_ball_up|scoop|grab_the_ball", "[the_ball|it|roll|test]", "pickup"),
    ("pass|passing|throw|throwing|quick_pass|short_pass|long_pass|long_bomb", "[the_ball|it|roll|test]", "pass"),
    ("catch|catching|handoff|handing_off|handoff_catch", "[the_ball|it|roll|test]", "catch"),
    ("leap|leaping|jump|jumping", "[roll|test]", "leap"),
];

/// The ways to give any test, whose names stand for `TEST`.
#[rustfmt::skip]
const OF_A_TEST: &[(&str, &str)] = &[
    ("TEST [needing|needs] {n} +; TEST on {n}; [ag|agility|pa] {n} + [to] TEST", "TEST $1+"),
    ("{n} [x|times] [more|consecutive|straight|successive] TEST [in_a_row] [,] [all|each|both] [needing] {n} +", "TEST $2+; x $1"),
    ("{n} [x|times] [more|consecutive|straight|successive] {n} + TEST [in_a_row]; TEST {n} times [in_a_row] {n} +", "TEST $2+; x $1"),
    ("TEST twice {n} +; double TEST {n} +; double {n} + TEST", "TEST $1+; x 2"),
];

#[rustfmt::skip]
const EITHER_SIDE: &[(&str, &str)] = &[
    ("blodge|blodger|blodging|blodgestep|blodgestepper", "block skill; dodge skill"),
    ("wrodge|wrodger", "wrestle; dodge skill"),
    ("wrackle|wrackler", "wrestle; tackle"),
    ("wrestler|wrestling", "wrestle"),
    ("tackler", "tackle"),
    ("dodger", "dodge skill"),
    ("jugg|jugger|juggs", "juggernaut"),
    ("dodge skill reroll", "dodge skill"),
    ("pro reroll", "pro"),
    ("mighty|mblow; mb|mighty_blow +1; mb|mighty_blow ( +1 ); +1 of|from|for mb|mighty_blow", "mighty blow"),
    ("clawpomb|clawmb|clawmighty", "claws; mighty blow"),
    ("dirty_player|dp +1", "by dirty player"),
    ("boneheaded", "bone head"),
    ("wild animal", "unchannelled fury"),
    ("regenerate|regenerating", "regeneration"),
    ("sidestep|sprint|strip_ball", "name"),
    ("[the] ball; ball carrier; one|1 turn touchdown|td|score; one|1 turner; touchdown line; receiver; nuffle [hates_me|willing]; endzone; td; drive; pitch; anyway; sequence; in a row", ""),
    ("[,] i|he hasnt|havent|doesnt|dont|no ,|.; and|but i|he no|not|has_not|have_not|has_none|have_none; no skill on my|his; no skill on either side; skillless|unskilled", ""),
    ("[an|a] assist", "1 assist"),
    ("a|1 friend|mate|teammate helping|assisting", "by 1 assist"),
    ("{n} net assist", "by $1 assists"),
    ("no assist", "0 assists"),
    ("{n} offensive|attacking assist; {n} assist for me", "by $1 assists"),
    ("{n} defensive|opposing assist; {n} assist for him; {n} assist against me", "vs $1 assists"),
    ("[from|past] diving tackle|tackler; [from] dt", "from diving tackle"),
    ("[away] from|past|off|out_of [a] tackle|tackler", "by from tackle"),
    ("intercept|interception|interceptor|intercepted|intercepting {n} +; {n} + [to] intercept|interception", "intercept $1+"),
    ("[my] own av|armour {n} [+]; my av|armour {n} [+]; i [am|have] av|armour {n} [+]", "by own av $1+"),
    ("[team] reroll|trr [left|in_hand|to_spare|if_needed|if_it_fails|if_i_fail|if_i_need_it]", "by 1 reroll"),
    ("{n} [team] reroll left|in_hand|to_spare", "by $1 rerolls"),
    ("skill reroll", "by free reroll"),
    // Blocks.
    ("blocking|blitzing|hitting [a|an|the]", "if unit; vs"),
    ("[blocking] {i} [-] DICE [BLOCK]; {i} BLOCK DICE", "by; by $1d block"),
    ("[uphill|red] {n} uphill|red [red|uphill] [BLOCK] DICE [uphill] [BLOCK]; {n} DICE [BLOCK] uphill|red [BLOCK]; uphill|red {n} DICE [BLOCK]; {n} red", "by; by -$1d block"),
    ("{n} [x] {i} DICE blocking", "by; by $2d block; x $1"),
    ("red|half dice|die [BLOCK]; uphill blocking", "unless ANYBLOCK; by; assume by -2d block"),
    ("blocking|blocked|blitzed|hit|hitting|punch|punching|punched|uphill [HIM]; i [get_to] pick|choose; my choice|pick; in my favour|favor", "if ANYBLOCK"),
    ("blitz|blitzing HIM; blitzing|blitzes", "by; by blitz"),
    ("blocked|blitzed|hit|punched by", "if ANYBLOCK; by"),
    ("foul|fouling HIM; fouling|fouled|boot; put|putting the boot in; kick|kicking HIM while [he] [is] down", "by; by foul"),
    ("stab|stabbing HIM; stabbing", "by; by stab"),
    ("str|s|force {n}; {n} st|str|strength", "st $1"),
    // What has happened already.
    ("[already|just] [got|been] [own] knocked|knock [HIM] down|over [by_my_blocking]; already down; once|after|when [he] [is] down|knocked_down; after|per|given [a] knockdown|pow; powed; get|gets|got|been flattened|floored|decked", "unless ANYHIT; by armour roll"),
    ("[already] broke|broken [his|the] armour|av; armour|av [is] [already] broke; armour|av [is] already broken; once|after [the] armour [is] broken|break", "unless ANYHIT; by injury roll"),
    ("armour|av [is] broken", "unless ANYHIT/av 9+; by injury roll"),
    ("on the injury [table|dice]; injury table; roll|rolling for injury", "unless ANYHIT/av 9+; by injury roll"),
    ("on the casualty|cas table|dice; casualty|cas table", "by casualty roll"),
];

#[rustfmt::skip]
const TURN: &[(&str, &str)] = &[
    ("{n} + [roll|test]; ag|agility [roll|test] {n} +; {n} + ag|agility [roll|test]", "roll $1+"),
    ("{n} {n} + roll|test; {n} roll|test [of] {n} +", "roll $2+; x $1"),
    ("[1] RUSH [once]", "rush"),
    ("{n} [x|times|more] RUSH|sprint; RUSH {n} square; [run|move] {n} extra square", "rush; x $1"),
    ("double RUSH", "rush; x 2"),
    ("triple RUSH", "rush; x 3"),
    ("handoff|handing_off {n} + catch", "catch $1+"),
    ("handoff|handing_off", "if catch 3+"),
    ("first", ""),
    ("another|second|different|other player; team_mate|teammate", "new player"),
    ("foul|fouling [av|armour] {n} +", "foul; vs av $1+"),
    ("stab|stabbing [av|armour] {n} +", "stab; vs av $1+"),
    ("armour|av roll {n} +", "armour roll; vs av $1+"),
    ("foul + {n}", "foul, +$1 to armour"),
    ("armour|av roll + {n}", "armour roll; +$1 to armour"),
    ("injury roll + {n}", "injury roll; +$1 to injury"),
    ("bt", "break tackle"),
    ("break tackle {n}; bt + {n}", "break tackle +$1"),
    ("loner {n}; loner ( {n} + ); {n} + loner", "loner $1+"),
    ("bonehead [so] [need] 2 +; 2 + bonehead; pass bonehead [2_+]", "bone head"),
    ("[pass] really stupid {n} +; {n} + really stupid", "really stupid $1+"),
    ("really stupid [troll] [with|beside|next_to] [a] friend|mate|buddy|teammate|babysitter|help", "really stupid 2+"),
    ("can|might scatter; scatter|scattering allowed; inaccurate ok|allowed", "may scatter"),
    ("fumble|fumbling {n} [or_less|or_lower]", "fumble on $1"),
    ("rolled double|dub|2 skull", "rolled skull/skull"),
    ("rolled double|dub|2 {face}", "rolled $1/$1"),
    ("rolled {face} [and|,] {face}", "rolled $1/$2"),
    // Skulls are asked about as plain dice. Their number has to be that of the dice.
    ("dauntless [roll] st|str|strength {n} into|against|vs st|str|strength {n}", "dice d6; dice +$1; dice for >$2"),
    ("double|dub|dubs|2|both skull; dubskull; snake eyes", "dice 2d6; dice for =2"),
    ("both [BLOCK] DICE [come_up|show|showing] skull", "dice 2d6; dice for =2"),
    ("chance|odds|probability a pow; at_least|atleast 1 pow|defender_down [result]", "dice d6; dice showing 6"),
    ("{n} DICE [BLOCK]; {n} BLOCK DICE; BLOCK {n} DICE", "dice times $1"),
    ("[take] skull on|in|with [BLOCK] 1 [BLOCK] DICE [BLOCK]", "dice d6; dice for =1"),
    ("triple|trip|3 skull", "dice 3d6; dice for =3"),
    ("quad|quadruple skull; double skull into|reroll_into double skull; double skull twice [in_a_row]", "dice 4d6; dice for =4"),
    ("{n} DICE [BLOCK]; {n} BLOCK DICE", "dice for =$1"),
    ("[team] reroll", "dice twice"),
];

#[rustfmt::skip]
const TARGET: &[(&str, &str)] = &[
    ("av|armour {n} + broken", "av $1+; for break"),
    ("{n} + av|armour; {n} av|armour; av|armour ( {n} + )", "av $1+"),
    ("break|breaking|crack|cracking|through av|armour {n} [+]; break|breaking {n} + av|armour", "av $1+; for break"),
];

#[rustfmt::skip]
const GOAL: &[(&str, &str)] = &[
    ("break|breaking|crack|cracking|pierce|beat|beating|pass [that] armour|av; armour|av [also] gets broken; break|breaking|crack it|him; breaking; armour|av break|broken; [get|getting|go] through armour|av", "break"),
    ("break|breaking|crack|cracking|get_through|getting_through|pass av|armour {n} [+]; break|breaking {n} + av|armour", "break; vs av $1+"),
    ("stun|stunned or_worse|or_better; at_least|atleast stun|stunned", "break"),
    ("knock|knocking|put|putting|take|taking|bring|bringing|get|getting [HIM] down|over; knocked down|over; defender down; floor|flooring|deck|drop|dropping|flatten|flattening HIM", "down"),
    ("pow|powing HIM; sack|sacking [HIM]; pow or|/ stumble; stumble or|/ pow; stumble or_better; knockdown or_better", "down"),
    ("go|goes|going down; fall|falling [down|over]; [end_up|ends_up|go|goes|land|put_him|throw_him|get_him] on|to|in GROUND; hit GROUND; [end_up|ends_up] prone", "if ANYBLOCK; down"),
    ("go|goes|going down; fall|falling [down|over]; [end_up|ends_up|go|goes|land] on GROUND; hit GROUND", "unless ANYHIT/NOFALL; turnover"),
    ("trip|tripping|faceplant [over|up]; own fall|falling|down|knocked [down|over]; own on GROUND; knock|knocking me|myself down|over; attacker down", "unless NOFALL; turnover"),
    ("nuffle screws|gets|strikes [me]; fail|miss_it|stuff_it_up|muck_it_up|mess_it_up|mess_up|messing_up|screw_up|cock_up|goes_wrong|going_wrong|go_wrong [it|one|any]; not|dont|doesnt|wont make_it|work|succeed|score", "unless TRAIT; turnover"),
    ("turn|turning [it] over; lose|losing|end|ending turn; turn ends; drop|dropping ball|it", "turnover"),
    ("drop|dropping|fumble|fumbling", "asked; if pickup 3+/catch 3+; unless pass 3+; turnover"),
    ("push|pushing [HIM] [back] or_better; pushing|pushed|pushback [HIM] [back]; push HIM [back]; push HIM off pitch; at_least|atleast push", "push"),
    ("ATLEAST ko|kod|koed|knockout|removal|removed ORWORSE; ATLEAST knock|knocking|knocked [HIM] out ORWORSE; remove|removing [HIM]; ko HIM; ko or cas|casualty", "removal"),
    ("[get|getting|take|send|knock] [HIM] off pitch|field; leave|leaving pitch|field", "removal"),
    ("injure|injury|injuring|injured|cassing|cassed|stretchered|stretchered_off|cas|casualty|badly_hurt [HIM] ORWORSE; carried off [as_a_casualty]", "casualty"),
    ("seriously hurt; miss|missing next game|match", "miss next game"),
    ("kill|die|rip [HIM]", "dead"),
    ("send|sending|sent [me] off; ejected|ejection; get|getting|being caught|spotted; ref|referee sees|spots|catches [it|me]; red card", "sent off"),
    ("own injury|injured|hurt|stretchered; injure|injuring|hurt|hurting myself", "own casualty"),
    ("own kod|koed|removed; own knocked out ORWORSE", "own removal"),
    ("[all|both] succeed|succeeding|successful|work|working|connect; all|both [will] pass; go|goes well; make|pass them both|all; make|making|pass|passing all|both|them|everything [of_them]; make|making it; pull|pulling off; [all] come|comes off; succeed with all", "success"),
    ("do|get|manage|managing|complete|completing|catch|pass it; to pass; pick it up; get ball; score|scoring|touchdown|td; get away|through|there; completion|complete|completed|safe|ok|okay", "asked; success"),
    ("no|not|dont|doesnt|wont|without|avoid|avoiding [get|have|cause] turnover|fail|fall|falling|trip [over|down]; stay|staying up|standing|on_feet", "unless ANYBLOCK; success"),
    ("no|not|dont|without|avoid|avoiding [get|have|cause] turnover|fail; i dont|do_not fall [over|down]", "success"),
];

/// Dice that are given after the strengths have counted them.
#[rustfmt::skip]
pub const CAUSES: WordPairs = &[
    ("2d block; 2d uphill", "st 3; 1 assist; dauntless; vs st 3; vs 1 assist"),
    ("st 3", "1 assist"),
    ("vs st 3", "vs 1 assist"),
];

pub const EFFECTS: WordPairs = &[("mighty blow; dirty player", "+1 to armour; +1 to injury")];

fn idiom(spellings: &str, meaning: &str) -> Idiom {
    let spelled = |text: &str| SHORT.iter().fold(text.to_owned(), |text, (short, long)| replaced(&text, short, long));
    Idiom::new(&spelled(spellings), &spelled(meaning))
}

/// `text` with `long` for each whole word that is `short`.
fn replaced(text: &str, short: &str, long: &str) -> String {
    let parts = text.split_inclusive(|c: char| !c.is_ascii_uppercase());
    let is_short = |part: &str| part.trim_end_matches(|c: char| !c.is_ascii_uppercase()) == short;
    parts.map(|part| if is_short(part) { part.replacen(short, long, 1) } else { part.to_owned() }).collect()
}

fn idioms(rows: &[(&str, &str)]) -> Vec<Idiom> {
    rows.iter().map(|(spellings, meaning)| idiom(spellings, meaning)).collect()
}

fn of_either_side() -> Vec<Idiom> {
    let mut all = idioms(EITHER_SIDE);
    all.push(Idiom::new(&PLAIN_PLAYERS.replace(' ', "|"), ""));
    all.push(Idiom::new(&OTHER_PLAYERS.replace(' ', "|"), "name"));
    for (_, name, spellings, _) in SKILLS {
        let (name, skill) = (name.to_lowercase(), first_spelling(spellings));
        all.push(Idiom::new(&format!("skill {name} [skill]; {name} skill"), &skill));
    }
    for skill in ["block", "dodge", "wrestle"] {
        let spellings = format!(
            "both {skill}; {skill} [skill] on both [sides|players]; {skill} [skill] each; \
             {skill} [skill] [,] [and] so_does_he|so_do_i|so_has_he|so_have_i|as_does_he|as_do_i|me_too; \
             {skill} [skill] [,] [and] i|he do|does|has|have [it] too|as_well"
        );
        all.push(Idiom::new(&spellings, &format!("by {skill}; vs {skill}")));
    }
    all
}

pub fn of_turn() -> Vec<Idiom> {
    let mut all = [of_either_side(), idioms(TURN)].concat();
    for (names, object, word) in TESTS {
        for (spellings, meaning) in OF_A_TEST {
            all.push(idiom(&spellings.replace("TEST", &format!("{names} {object}")), &meaning.replace("TEST", word)));
        }
    }
    all
}

pub fn of_target() -> Vec<Idiom> {
    [of_either_side(), idioms(TARGET)].concat()
}

pub fn of_goal() -> Vec<Idiom> {
    idioms(GOAL)
}
