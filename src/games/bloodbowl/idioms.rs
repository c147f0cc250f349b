//! What players type for the words of the tables.

use crate::line::Idiom;

#[rustfmt::skip]
const EITHER_SIDE: &[(&str, &str)] = &[
    ("blodge", "block skill; dodge skill"),
    ("wrodge", "wrestle; dodge skill"),
    ("both [have|with|has] block", "by block skill; vs block skill"),
    ("mighty|mblow; mb +1; mighty blow +1", "mighty blow"),
    ("claw", "claws"),
    ("clawpomb", "claws; mighty blow"),
    ("dirty player +1", "by dirty player"),
    ("boneheaded|bone_headed", "bone head"),
    ("wild animal", "unchannelled fury"),
    ("regenerate|regenerating", "regeneration"),
    ("[an|a] assist", "1 assist"),
    ("no assist", "0 assists"),
    ("{n} offensive|attacking assist", "by $1 assists"),
    ("{n} defensive|defending|opposing|enemy assist", "vs $1 assists"),
    ("[from|past] diving tackle|tackler; [from] dt", "from diving tackle"),
    ("intercept|interception|interceptor|intercepted|intercepting [on|at] [a] {n} +; {n} + [to] intercept|interception", "intercept $1+"),
    ("[my|our] own av|armour [is] {n} [+]; my|our av|armour [is] {n} [+]", "by own av $1+"),
];

/// Rolls in a row need no `then` between them.
#[rustfmt::skip]
const TURN: &[(&str, &str)] = &[
    ("{n} + [roll]", "lead roll $1+"),
    ("dodge|dodging [out] [on|at] [a] {n} +; {n} + [to] dodge", "lead dodge $1+"),
    ("dodge|dodging [out] [on|at] [a] {n} + [,] [from|past] diving tackle; {n} + [to] dodge [,] [from|past] diving tackle", "lead dodge $1+, from diving tackle"),
    ("dodge|dodging [out] [on|at] [a] {n} + [,] from tackle; {n} + [to] dodge [,] from tackle", "lead dodge $1+, from tackle"),
    ("pickup|pick_up [the_ball] [on|at] [a] {n} +; {n} + [to] pickup|pick_up", "lead pickup $1+"),
    ("pass|throw [on|at] [a] {n} +; {n} + [to] pass|throw", "lead pass $1+"),
    ("catch|handoff [on|at] [a] {n} +; {n} + [to] catch|handoff", "lead new player, catch $1+"),
    ("leap|jump [on|at] [a] {n} +; {n} + leap|jump", "lead leap $1+"),
    ("rush|gfi|go_for_it|going_for_it [on|at] [a] {n} +; {n} + rush|gfi|go_for_it|going_for_it", "lead rush $1+"),
    ("[1] rush|gfi|go_for_it|going_for_it", "lead rush"),
    ("2|double rush|gfi|go_for_it|going_for_it; rush|gfi|go_for_it|going_for_it twice|x2", "lead rush; lead rush"),
    ("3|triple rush|gfi|go_for_it|going_for_it; rush|gfi|go_for_it|going_for_it x3", "lead rush; lead rush; lead rush"),
    ("{i} d|db|dice|die [block|blitz]", "lead $1d block"),
    ("{n} d|db|dice|die [block] uphill|against|red [block]; {n} red|uphill d|db|dice|die [block]; uphill|red {n} d|db|dice|die [block]", "lead -$1d block"),
    ("str {n}; s {n}", "st $1"),
    ("[team] rr|trr|re-roll; reroll available", "1 reroll"),
    ("foul|fouling", "lead foul"),
    ("stab|stabbing", "lead stab"),
    ("foul|fouling [on] [av|armour] {n} +", "lead foul; vs av $1+"),
    ("stab|stabbing [on] [av|armour] {n} +", "lead stab; vs av $1+"),
    ("already [knocked] down", "armour roll"),
    ("armour|av roll [on|of] {n} +", "armour roll; vs av $1+"),
    ("foul + {n}", "lead foul, +$1 to armour"),
    ("armour|av roll + {n}", "armour roll; +$1 to armour"),
    ("injury roll + {n}", "injury roll; +$1 to injury"),
    ("bt", "break tackle"),
    ("break tackle {n}; bt + {n}", "break tackle +$1"),
    ("really stupid [with|beside|next_to] [a] friend|teammate|team_mate|babysitter|help", "really stupid 2+"),
    ("can|might scatter; scatter|scattering allowed; inaccurate ok|allowed", "may scatter"),
    ("fumble|fumbling [on] [a] {n}; fumble|fumbling [on] [a] {n} or less|lower", "fumble on $1"),
];

#[rustfmt::skip]
const TARGET: &[(&str, &str)] = &[
    ("av|armour {n} [+] [with] mighty_blow|mb|mighty", "av $1+; by mighty blow"),
    ("av|armour {n} [+] [with] mighty_blow|mb|mighty", "unless 2d block/2d uphill/st 3/roll 4+/foul/stab/armour roll/injury roll/casualty roll/own av 8+; av $1+; by mighty blow; assume by armour roll"),
    ("{n} + av|armour; armour value {n} [+]", "av $1+"),
    ("av|armour {n} [+]", "unless 2d block/2d uphill/st 3/roll 4+/foul/stab/armour roll/injury roll/casualty roll/own av 8+; av $1+; assume by armour roll"),
    ("str {n}; s {n}", "st $1"),
];

#[rustfmt::skip]
const GOAL: &[(&str, &str)] = &[
    ("break|breaking|crack [his|the] [armour|av]; armour break", "break"),
    ("knock|knocking [him|her|it|them] down|over; knocked down; defender down", "down"),
    ("ko or better|worse; knock|knocking [him|her|it|them] out; off the pitch; remove|removing", "removal"),
    ("injure|injury|injuring|cassing", "casualty"),
    ("seriously hurt; missing [the] next game; miss the next game", "miss next game"),
    ("kill|killing|killed|die|dying", "dead"),
    ("send|sending off; ejected|ejection; get|getting|being sent off", "sent off"),
    ("own injury; injure|injuring myself", "own casualty"),
    ("succeed|succeeding|make_it|making_it|pass_all|works; no turnover", "success"),
];

pub fn of_turn() -> Vec<Idiom> {
    [Idiom::all(EITHER_SIDE), Idiom::all(TURN)].concat()
}

pub fn of_target() -> Vec<Idiom> {
    [Idiom::all(EITHER_SIDE), Idiom::all(TARGET)].concat()
}

pub fn of_goal() -> Vec<Idiom> {
    Idiom::all(GOAL)
}
