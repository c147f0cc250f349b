//! What players type for the words of the tables.

use crate::games::armada::data::cards::{CARDS, Card, Does};
use crate::games::armada::data::dice::Op;
use crate::line::{Idiom, Token, first_spelling};

#[rustfmt::skip]
const EITHER_SIDE: &[(&str, &str)] = &[
    ("mc30|mc30c torp", "mc30c torpedo"),
    ("hammerhead|hh torp|torpedo", "hammerhead torpedo"),
    ("hh scout", "hammerhead scout"),
    ("tie|ties", "tie fighter"),
    ("squint|tie_int", "tie interceptor"),
    ("demo|demolisher", "gladiator i | gladiator ii"),
    ("flotilla", "small ship"),
    ("broadside", "side"),
    ("{zone} hull [zone]", "$1"),
    ("hull zone; arc", ""),
];

#[rustfmt::skip]
const ATTACK: &[(&str, &str)] = &[
    ("cf|confire|con_fire|concentrate_fire|conc_fire|concentrate|concentrated_fire [command]", "cf dial | cf token"),
    ("cf|confire|con_fire|concentrate_fire|conc_fire|concentrate|concentrated_fire dial|command [adding|add|for] [a|an|1] [extra] [red|blue|black] [die]", "cf dial"),
    ("cf|confire|con_fire|concentrate_fire|conc_fire|concentrate|concentrated_fire token [to] [reroll|rerolling]", "cf token"),
    ("cf|confire|con_fire|concentrate_fire|conc_fire|concentrate|concentrated_fire dial +|and|/ token", "cf dial; cf token"),
    ("if", "intensify firepower"),
    ("ord_experts|ord_exp|ordnance [reroll]", "oe"),
    ("ls [reroll]", "leading shots"),
    ("racks|exracks|er", "external racks"),
    ("double arc|arcing|arced; both|two arcs", "front, one ship; then side, one ship, *"),
    ("double arc|arcing|arced front then|and|+ side", "front, one ship; then side, one ship, *"),
    ("double arc|arcing|arced side then|and|+ front", "side, one ship; then front, one ship, *"),
    ("special battery|armament|arc", "ignition"),
    ("bombing", "bomber"),
    ("+2 [reds] [from] ackbar", "ackbar"),
    ("counter {n} blue", "counter $1"),
    ("{n} [x] bcc|bccs", "bcc x$1"),
    ("rerolling|rr|reroll [the|all|any] {face}", "reroll $1"),
    ("rerolling|rr|reroll [the] {face} and|or {face}", "reroll $1/$2"),
    ("rerolling|rr|reroll [the|any] {colour}", "reroll any $1"),
    ("rerolling|rr|reroll [the|all|any] {colour} {face}; rerolling|rr|reroll [the|all|any] {colour} dice {face}", "reroll $1 $2"),
    ("{n} reroll; rr|rerolling {n}", "reroll $1"),
    ("full reroll; reroll|rerolling|rr everything", "reroll any"),
    ("adding [a] {colour} [die]", "add $1"),
    ("add|adding a|an {face}", "add 1 $1"),
    ("{n} hit|hits", "assume $1 red hit"),
    ("{n} crit", "assume $1 red crit"),
    ("{n} double|double_hit", "assume $1 red double"),
    ("{n} acc|accuracy", "assume $1 blue accuracy"),
    ("{n} hit/crit|hit+crit", "$1 black hit+crit"),
    ("a|an double|double_hit", "assume 1 red double"),
    ("a|an acc|accuracy", "assume 1 blue accuracy"),
    ("a crit", "assume 1 red crit"),
    ("a hit", "assume 1 red hit"),
    ("non-bomber|no_bomber", "not bomber"),
    ("adding {n} {colour}", "add $1 $2"),
    ("blk|bk", "black"),
    ("{n} blk|bk", "$1 black"),
    ("{n} blu|bl", "$1 blue"),
    ("anti-squadron|anti-squad|anti-fighter|flak|aa", "vs squadron"),
    ("anti-ship|battery|armament|pool|dice|shot|attack", ""),
];

#[rustfmt::skip]
const TARGET: &[(&str, &str)] = &[
    ("redir|redirs", "redirect"),
    ("double {token}; {token} x2", "2 $1"),
    ("counter|counterattack|counter_attack|countering; fires|firing|shoots|shooting|hits|strikes back; returns|returning fire", "return fire"),
    ("salvo [with|of] {n} {colour} [,|and|+] {n} {colour}", "salvo $1 $2 $3 $4"),
    ("salvo [with|of] {n} {colour} [,|and|+] {n} {colour} [,|and|+] {n} {colour}", "salvo $1 $2 $3 $4 $5 $6"),
    ("salvo with|of {n} {colour}; {n} {colour} salvo", "salvo $1 $2"),
    ("{n} {colour} {n} {colour} salvo", "salvo $1 $2 $3 $4"),
    ("ace|squad|fighter", "squadron"),
    ("{n} hull left|remaining; {n} hp|health [left]", "hull $1"),
    ("{n} shields left|remaining|up", "shields $1"),
    ("{n} {zone} shields", "$2; shields $1"),
    ("no shields [left]; shields down|gone; bare hull; unshielded", "shields 0"),
    ("no [defence] tokens [left]; no defences", "speed 0"),
    ("red|spent {token}", "exhausted $1"),
    ("green {token}", "$1"),
    ("{token} [is] exhausted", "exhausted $1"),
    ("{token} [is] locked [down|out]", "locked $1"),
];

#[rustfmt::skip]
const GOAL: &[(&str, &str)] = &[
    ("at least {n} accuracy|acc; {n} or more accuracy|acc", "$1 accuracy"),
    ("[an|any] acc|accuracy", "accuracy"),
    ("hit/crit; hit+crit; hit crit; at least 1 black crit|hit/crit|hit+crit; trigger|triggering|proc apt|acm", "black crit"),
    ("at least 1 {colour} crit; crit on [a] {colour}", "$1 crit"),
    ("at least 1 crit; any crit", "crit"),
    ("crit", "if apt/acm; black crit"),
    ("survival|surviving", "survive"),
    ("attacker survives|survival|surviving|lives", "if own hull 1/net/return fire/counter 1/salvo 1 red; survive"),
    ("{n} [or_more] hits", "$1+"),
];

pub fn of_attack() -> Vec<Idiom> {
    [Idiom::all(EITHER_SIDE), Idiom::all(ATTACK), rerolls()].concat()
}

pub fn of_target() -> Vec<Idiom> {
    [Idiom::all(EITHER_SIDE), Idiom::all(TARGET), return_fire_cards()].concat()
}

pub fn of_goal() -> Vec<Idiom> {
    Idiom::all(GOAL)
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

pub fn loosely(tokens: &[Token]) -> Vec<Token> {
    without_total(with_letters_counted(tokens))
}

/// Leaves out the `7 dice` of `7 dice, 3 red 4 blue`, if that is what the colours come to.
fn without_total(mut tokens: Vec<Token>) -> Vec<Token> {
    let count_of = |pair: &[Token], words: &[&str]| {
        pair[0].number().filter(|_| words.iter().any(|word| pair[1].text.trim_end_matches('s') == *word))
    };
    let colours: i64 =
        tokens.windows(2).filter_map(|pair| count_of(pair, &["red", "blue", "black", "r", "u", "k", "b"])).sum();
    if let Some(at) = tokens.windows(2).position(|pair| count_of(pair, &["dice"]) == Some(colours)) {
        tokens.drain(at..at + 2);
    }
    tokens
}

/// Counts the dice of `RRRUU`. Beside a `K`, which is black, a `B` is blue; and beside a `U` it is black.
fn with_letters_counted(tokens: &[Token]) -> Vec<Token> {
    let mut tidy = crate::line::shorthand::with_letters_counted(tokens, "rubk");
    let has = |words: [&str; 2]| tidy.iter().any(|token| words.iter().any(|word| token.is(word)));
    let meant = match (has(["u", "blue"]), has(["k", "black"])) {
        (false, true) => "blue",
        (true, false) => "black",
        _ => "b",
    };
    for at in 1..tidy.len() {
        if tidy[at].is("b") && tidy[at - 1].number().is_some_and(|count| count < 20) {
            meant.clone_into(&mut tidy[at].text);
        }
    }
    tidy
}
