//! The idioms of plain dice.
//!
//! A meaning is pieces split by `;`. Most open with a verb, and some suit only certain dice:
//!
//! | Piece | Meaning |
//! |---|---|
//! | `for 8+` | The goal. |
//! | `hits 3+` | The goal, in a line that counts successes. |
//! | `sum >=4` | The goal, which is a toss-up if it could be about each die. |
//! | `few 4+` | The goal, unless `many` would suit. |
//! | `each >=4` | Counts the dice that pass, if there are several and a face can. |
//! | `many >=4` | The same, only if they are so many that the test is hardly about their total. |
//! | `pool r1` | A modifier for the dice, wherever they stand. |
//! | `pick kh` | The best or the worst of the dice, or of rolls with `or` between them. |
//! | `twice kh` | Advantage or disadvantage. |
//! | `natural =20` | The goal, for the d20 alone. |
//! | `whole max(@,1)` | Something done to the whole roll, which `@` stands for. |
//! | `floor 3` | The least that the whole roll comes to. |
//! | `again =10` | A further test for dice that are counted. |
//! | `reroll misses`, `doubles` | As they say. |
//! | `critical` | Twice as many of each die. |
//! | `versus` | What follows is an opposed roll. |
//! | `x 6` | So many rolls. |
//! | `implied` | A d20 is meant if the line has no dice. |
//! | `unknown` | It suits no dice, and is no label. |

use std::sync::LazyLock;

use crate::line::{Idiom, Phrasebook};

#[rustfmt::skip]
const TARGETS: &[(&str, &str)] = &[
    ("[vs|against|to_hit|to_beat|hit|hitting|beat] [a|an] ac|dc [of|:|=] {n}; vs|against {n} ac|dc", "for $1+; implied"),
    ("vs|against|to_kill|to_drop {n} hp|hit_points", "for $1+"),
    ("[vs|against] tn|target|target_number|difficulty|diff [of|:|=] {n} [+]", "many >=$1 | for $1+"),
    ("[to] beat|beats|beating", "versus; for win"),
    ("to win; wins", "for win"),
    ("to tie|draw", "for tie"),
    ("to lose; loses", "for lose"),
    ("[for] [a] nat|natural {n}", "natural =$1; implied"),
    ("[for] [a] nat|natural|crit|critting [on] {n} +", "natural $1+; implied"),
    ("crit|critical chance|odds; for|to|chance_of|chance_to|odds_of [a] crit|critical", "natural =20"),
    ("fumble chance; for|to|chance_of|chance_to|odds_of [a] fumble", "natural =1"),
    ("{n} s count|counting [as] double|twice; double {n} s count", "again =$1"),
];

#[rustfmt::skip]
const GOALS: &[(&str, &str)] = &[
    ("need|needing|needs|want [to_roll|to_get] [a|an] [at_least] {n} [+|or_more|or_higher|or_better]", "many >=$1 | for $1+"),
    ("for|to_hit|to_get|to_roll|to_reach|to_meet|to_make|at_least [a|an] {n} [+|or_more|or_higher|or_better]", "for $1+"),
    ("[a|an] {n} or more|higher|better|above|over|greater; {n} and up|above", "many >=$1 | for $1+"),
    ("[need|needing|needs|want|for] [at_least] {n} [+|or_more] successes|hits", "hits $1+"),
    ("[for] exactly {n} successes|hits", "hits =$1"),
    ("at least one success|hit; any success|hit", "hits 1+"),
    ("[for] no successes|hits", "hits =0"),
    ("[to] beat|beats|beating [a|an] {n}; over|above {n}", "for >$1 | for $1+"),
    ("more|higher|greater than [a|an] {n}", "for >$1"),
    ("under|below {n}", "for <$1 | for <=$1"),
    ("less|lower|fewer than [a|an] {n}", "for <$1"),
    ("[need|for] [a|an] {n} or less|lower|under|below|fewer; at most {n}", "for <=$1"),
    ("exactly [a|an] {n}; equal|equals|equalling|equaling [to] {n}", "for =$1"),
    ("between {n} and {n}", "for $1+ and <=$2"),
    ("chance|odds|probability of|for [rolling|getting] [a|an] {n}; {n} on|with|from", "for =$1 | for $1+"),
    ("[chance_of|odds_of|probability_of] [rolling|getting] a|an {n} on|with|in", "many =$1; for 1+ | for =$1 | for $1+ | each =$1; for 1+"),
    ("[chance_of|odds_of|probability_of] [rolling|getting] [a|an] {n} +|or_more|or_higher|or_better on|with|from", "for $1+"),
    ("[chance_of|odds_of|probability_of] [rolling|getting] [a|an] {n} or less|lower|under on|with|from", "for <=$1"),
    ("chance|odds|probability of|for [rolling|getting] [a|an] {n} +|or_more|or_higher|or_better", "for $1+"),
    ("chance|odds|probability of|for [rolling|getting] [a|an] {n} or less|lower|under", "for <=$1"),
    ("[for] doubles; [for] a pair", "doubles"),
];

#[rustfmt::skip]
const COUNTS: &[(&str, &str)] = &[
    ("{n} +", "each >=$1 | few $1+"),
    (">= {n}", "many >=$1 | sum >=$1 | each >=$1"),
    // Only Roll20 counts dice with a bare `>`, and there it includes its number.
    ("> {n}", "many >=$1 | many >$1 | sum >$1 | each >$1"),
    ("<= {n}", "many <=$1 | sum <=$1 | each <=$1"),
    ("< {n}", "many <=$1 | many <$1 | sum <$1 | each <$1"),
    ("= {n}", "many =$1 | sum =$1 | each =$1"),
    ("count|counting|success|successes|succeed|succeeding|hit|hits|hitting|need|needing on|at [a] {n} [+|s|or_more|or_higher|or_better]", "each >=$1 | few $1+"),
    ("count|counting|success|successes|hit|hits|hitting|how_many {n} +|s_and_up|or_more|or_higher; {n} +|s to hit; need|needing|on {n} s", "each >=$1"),
    ("counting|how_many|number_of {n} s", "each =$1"),
    ("{n} s", "each =$1 | each >=$1"),
    ("[count|counting|how_many|success_on|successes_on|hits_on|hitting_on] {n} [s] and|or {n} s", "each =$1 cs=$2"),
    ("t {n} ds {n}", "each >=$1 cs>=$2"),
    ("[for|need] at least one|a {n}; any {n} [s]; one or more {n} s", "each =$1; for 1+"),
    ("[for|need] at least one|a {n} +", "each >=$1; for 1+"),
    ("[for|need] [at_least] {n} [+|or_more] {n} s; at least {n} {n}", "each =$2; for $1+"),
    ("[for|need] at least {n} {n} +", "each >=$2; for $1+"),
    ("[for] exactly {n} {n} s", "each =$2; for =$1"),
    ("[for] exactly one {n}", "each =$1; for =1"),
    ("[for] no {n} s", "each =$1; for =0"),
    ("[for] double {n} [s]", "each =$1; for 2+"),
    ("[for] triple {n} [s]", "each =$1; for 3+"),
    ("[for] snake eyes", "each =1; for 2+"),
    ("[for] boxcars", "each =6; for 2+"),
];

#[rustfmt::skip]
const MODIFIERS: &[(&str, &str)] = &[
    ("adv|advantage", "twice kh; implied"),
    ("[on_a|as_a|with_a] crit|critical [hit|damage]; double|doubled [the] dice", "critical"),
    ("dis|disadv|disadvantage|disad", "twice kl; implied"),
    ("adv|advantage [,|and|with] elven accuracy; triple|super advantage", "thrice kh; implied"),
    // Avrae goes on exploding on that face; Dice Maiden explodes once, on that face or higher.
    ("e {n}", "pool !>=$1 | pool !o>=$1"),
    ("e", "pool ! | pool !o"),
    ("exploding|explodes|acing|aces; x", "pool !"),
    ("exploding|explode|explodes [on] {n} [s]; {n} s explode", "pool !$1"),
    ("exploding|explode|explodes [on] {n} +; x >= {n}; {n} [-] again", "pool !>=$1"),
    ("x > {n}", "pool !>$1"),
    ("xo; exploding|explode once", "pool !o"),
    ("xo {n}", "pool !o$1"),
    ("[keep|keeping|take|taking] [the] best|top|highest {n}", "pool kh$1"),
    ("[keep|keeping|take|taking] [the] worst|bottom|lowest {n}", "pool kl$1"),
    ("keeping {n}; keep|keeping [the] {n} best|highest", "pool kh$1"),
    ("keep|keeping [the] {n} worst|lowest", "pool kl$1"),
    ("[keep|keeping|take|taking] [the] best|highest|higher|better [one]", "pick kh"),
    ("[keep|keeping|take|taking] [the] worst|lowest|lower|worse [one]", "pick kl"),
    ("drop|dropping|discard|discarding|minus|remove [the] lowest|low|worst [one]", "pool dl1"),
    ("drop|dropping|discard|discarding|minus|remove [the] highest|high|best [one]", "pool dh1"),
    ("drop|dropping|discard [the] lowest {n}; drop|dropping|discard [the] {n} lowest; pl {n}", "pool dl$1"),
    ("drop|dropping|discard [the] highest {n}; drop|dropping|discard [the] {n} highest; ph {n}", "pool dh$1"),
    ("rerolling|reroll [all] ones [once]", "pool r1"),
    ("rerolling|reroll [all] {n} s [once]; rerolling {n}", "pool r$1"),
    ("rerolling|reroll [all] 1|1s|ones and|or|, 2|2s|twos [once]; gwf; great weapon fighting", "pool r<=2"),
    ("rerolling|reroll [all] misses|failures|fails", "reroll misses"),
    ("ir {n}", "pool rr<=$1"),
    ("min|minimum [of] {n}", "floor $1 | pool min$1 | for $1+"),
    ("half|halved [damage] [rounded_down]", "whole (@)/2"),
    ("half|halved [damage] [,] round|rounded|rounding up", "whole ceil((@)/2)"),
    ("round|rounded|rounding up", "whole ceil(@)"),
    ("round|rounded|rounding down", "whole floor(@)"),
    ("{n} times", "x $1"),
    ("wild die|dice; second|third highest|lowest|best|worst; highest minus|- [the] lowest", "unknown"),
];

/// What may open a line and says how often to roll it.
const OPENINGS: &[(&str, &str)] = &[("rr|multiroll|repeat {n}", "x $1"), ("r|gr|gmr|gmroll|sr|dice|dnd|a|an", "")];

/// Words that mean nothing. The list is closed.
const FILLER: &str = "roll|rolling|rolled|throw|get|getting|what|whats|is|are|the|of|on|with|w/|w|using|at|in|i|my|do|if|to|to_hit; \
    odds|chance|probability|prob|average|avg|mean|expected|value|result|total|sum|dice|die|how_likely|please|pls|:";

fn book(tables: &[&[(&str, &str)]]) -> Phrasebook {
    Phrasebook::new(Idiom::all(&tables.concat()), Vec::new())
}

/// Of two idioms that are as long, the later is taken.
pub static IDIOMS: LazyLock<Phrasebook> = LazyLock::new(|| book(&[GOALS, COUNTS, TARGETS, MODIFIERS, &[(FILLER, "")]]));

pub static OPENERS: LazyLock<Phrasebook> = LazyLock::new(|| book(&[OPENINGS]));
