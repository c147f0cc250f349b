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
];

/// Rolls in a row need no `then` between them.
#[rustfmt::skip]
const TURN: &[(&str, &str)] = &[
    ("{n} + [roll]", "lead roll $1+"),
    ("dodge|dodging [out] [on|at] [a] {n} +; {n} + [to] dodge", "lead dodge $1+"),
    ("pickup|pick_up [the_ball] [on|at] [a] {n} +; {n} + [to] pickup|pick_up", "lead pickup $1+"),
    ("pass|throw [on|at] [a] {n} +; {n} + [to] pass|throw", "lead pass $1+"),
    ("catch|handoff [on|at] [a] {n} +; {n} + [to] catch|handoff", "lead new player, catch $1+"),
    ("leap|jump [on|at] [a] {n} +; {n} + leap|jump", "lead roll $1+"),
    ("rush|gfi|go_for_it|going_for_it [on|at] [a] {n} +; {n} + rush|gfi|go_for_it|going_for_it", "lead rush $1+"),
    ("[1] rush|gfi|go_for_it|going_for_it", "lead rush"),
    ("2|double rush|gfi|go_for_it|going_for_it; rush|gfi|go_for_it|going_for_it twice|x2", "lead rush; lead rush"),
    ("3|triple rush|gfi|go_for_it|going_for_it; rush|gfi|go_for_it|going_for_it x3", "lead rush; lead rush; lead rush"),
    ("{i} d|db|dice|die [block|blitz]", "lead $1d block"),
    ("{n} d|db|dice|die [block] uphill|against|red [block]; {n} red|uphill d|db|dice|die [block]; uphill|red {n} d|db|dice|die [block]", "lead -$1d block"),
    ("str {n}; s {n}", "st $1"),
    ("[team] rr|trr|re-roll; reroll available", "1 reroll"),
    ("already [knocked] down; armour roll", "1d block; rolled pow; for break"),
];

#[rustfmt::skip]
const TARGET: &[(&str, &str)] = &[
    ("av|armour {n} [+] [with] mighty_blow|mb|mighty", "av $1+; by mighty blow"),
    ("av|armour {n} [+] [with] mighty_blow|mb|mighty", "unless 2d block/2d uphill/st 3/roll 4+; av $1+; by mighty blow; for break; assume by 1d block, rolled pow"),
    ("{n} + av|armour; armour value {n} [+]", "av $1+"),
    ("av|armour {n} [+]", "unless 2d block/2d uphill/st 3/roll 4+; av $1+; for break; assume by 1d block, rolled pow"),
    ("str {n}; s {n}", "st $1"),
];

#[rustfmt::skip]
const GOAL: &[(&str, &str)] = &[
    ("break|breaking|crack [his|the] [armour|av]; armour break", "break"),
    ("knock|knocking [him|her|it|them] down|over; knocked down; defender down", "down"),
    ("ko or better|worse; knock|knocking [him|her|it|them] out; off the pitch; remove|removing", "removal"),
    ("injure|injury|injuring|cassing", "casualty"),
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
