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
//! | `versus` | What follows is an opposed roll. |
//! | `x 6` | So many rolls. |
//! | `implied` | A d20 is meant if the line has no dice. |
//! | `choose up to 2` | Rerolls that the player chooses. `unrerolled` says that there are none. |
//! | `summed`, `matched`, `scored` | The same, where the goal is about a total, about faces, or about successes. |
//! | `yahtzee` | Five dice are meant if the line has none. It has to say how often they are rerolled. |
//! | `fails` | The opposite of the goal. |
//! | `counted`, `mean` | Nothing, but only where dice are counted, or where there is no goal. |
//! | `product`, `mirror` | The dice are multiplied; an opponent makes the same roll. |
//! | `unknown` | It suits no dice, and is no label. |
//!
//! An attack has `ac 15`, `attacks 2` and `crit`, which a clause of the manual follows. `aim` and `damage` say what the
//! dice beside them are, and `once` that there must be only one attack.

use std::sync::LazyLock;

use super::part::Voice;
use crate::line::{Idiom, Phrasebook};

/// Goals that read alike in every voice.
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
    ("min|minimum [of] {n}", "floor $1 | pool min$1"),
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

#[rustfmt::skip]
const SENTENCE_ROWS: &[(&str, &str)] = &[
    ("[can|may|could|allowed_to|get_to] reroll|rerolling [up_to|at_most] {n} [of_the|of_my] misses|failures|fails|failed_dice", "choose up to $1 misses"),
    ("[can|may|could|allowed_to|get_to] reroll|rerolling [up_to|at_most|any] {n} die|dice|of_them|of_the_dice [once]", "choose up to $1"),
    ("[can|may|could|allowed_to|get_to] reroll|rerolling up_to|at_most|any {n}; can|may reroll {n}", "choose up to $1"),
    ("[can|may|could|allowed_to|get_to] reroll|rerolling [up_to|at_most] {n} [of_the] {n} s", "choose up to $1 $2s"),
    ("[can|may|could|allowed_to|get_to] reroll|rerolling [up_to|at_most] 1 {n}", "choose up to 1 $1s"),
    ("[can|may|could|allowed_to|get_to] reroll|rerolling a miss|failure", "choose up to 1 misses"),
    ("[can|may|could|allowed_to|get_to] reroll|rerolling a die", "choose up to 1"),
    ("[can|may|could|allowed_to|get_to] reroll|rerolling any [die|dice|of_them|number_of_dice] [once]", "choose any"),
    ("[can|may|could|allowed_to|get_to] reroll|rerolling any [die|dice|of_them|number_of_dice] [,] [up_to] twice", "choose any, twice"),
    ("[can|may|could|allowed_to|get_to] reroll|rerolling any [die|dice|of_them|number_of_dice] [,] [up_to] {n} times", "choose any, $1 times"),
    ("[can|may|could|allowed_to|get_to] reroll|rerolling it|both|both_dice|all_dice|all_the_dice|the_roll|the_whole_roll [once]", "choose all"),
    ("a|with reroll [if_i_fail|if_it_fails|on_a_fail]; rerollable", "summed all | matched any | matched all"),
    ("{n} rerolls [if_i_fail|if_it_fails|on_a_fail]", "summed all, $1 times | summed up to $1 | matched any, $1 times | matched up to $1 | \
        scored up to $1 misses | scored up to 1 misses, $1 times"),
    ("can|may reroll {n} s [once]; reroll|rerolling any|the|nat|natural {n} s [once]; rr {n} s", "pool r$1"),
    ("[can|may] reroll|rerolling|rr [all|any] [the|my] misses|failures|fails [once]", "reroll misses"),
    ("no|without reroll|rerolling; in|on|with [a|the] 1|first roll|throw|go|toss|try; 1 roll|throw", "unrerolled"),
    ("[the] minimum|smallest|smaller|min [die|roll]; [keep|take|pick|choose] [the] lowest|lower", "pick kl"),
    ("[the] maximum|largest|larger|biggest|max [die|roll]; [keep|take|pick|choose] [the] highest|higher", "pick kh"),
    ("product; multiplied", "product"),
    ("[strictly] higher|more|greater|bigger|larger than", "versus; for win"),
    ("[strictly] lower|less|smaller than", "versus; for lose"),
    ("he|she|they|opponent|my_opponent|enemy|the_enemy rolls|throws", "versus"),
    ("we each|both roll|throw", "mirror"),
    ("for win; i win; i beat him|her|them [outright]; mine|my_roll|first|the_first is [strictly] higher|bigger|greater; i roll higher", "for win"),
    ("[for] win|winning or tie|tying|draw|drawing; [for] tie|draw or win", "for win or tie"),
    ("in yahtzee", "yahtzee"),
    ("str|dex|con|int|wis|cha|strength|dexterity|constitution|intelligence|wisdom|charisma|death save|saving_throw|check", "implied"),
    ("stealth|perception|athletics|acrobatics|insight|persuasion|deception|intimidation|investigation|arcana", "implied"),
    ("for|of [a] tie|draw; we tie|draw", "for tie"),
    ("for lose; i lose", "for lose"),
    ("chance|odds|probability [that] i|we|it fail|miss; chance|odds|probability of failing|failure|missing; chance to fail|miss", "fails"),
    ("[how_many|number_of] hits|successes", "counted"),
    ("average|avg|mean|expected", "mean"),
    // Sets are counted so anyway.
    ("triples|3_of_a_kind count [too|as_well]; including triples", ""),
];

#[rustfmt::skip]
const ATTACK_ROWS: &[(&str, &str)] = &[
    ("[vs|against|to_hit|hit] [a|an] ac|armor_class [of|is|:|=] {n}; [vs|against] {n} ac", "ac $1"),
    ("{n} attacks|swings|strikes; {n} x", "attacks $1"),
    ("attack|attacking twice", "attacks 2"),
    ("to hit; attack bonus|roll|modifier", "aim"),
    ("damage|dmg|dealing|deals [of|on_a_hit]; slashing|piercing|bludgeoning|fire|cold|acid|poison|necrotic|radiant|lightning|thunder|psychic", "damage"),
    ("sneak attack [damage]", "damage; once"),
    ("per attack|swing", "once"),
    ("crit|critting|critical [range] [on|of] [a|an] {n} [+|-_20|to_20|or_higher|or_more|or_better|or_above]; {n} -_20|+ crit [range]", "crit crit $1+"),
    ("crit|critting|critical [on] [a] 19 or|and [a] 20; improved critical", "crit crit 19+"),
    ("no|ignore|ignoring|without|excluding crits|criticals", "crit no crits"),
    ("crit|critical|critical_hit|nat_20|natural_20 double|doubling [the] [damage] dice; double [the] [damage] dice on [a] crit|critical", ""),
    ("including|counting|with crits|criticals; [a] nat|natural 1 [always] misses; [a] nat|natural 20 [always] hits|crits", ""),
    ("chance|odds|probability to hit; chance|odds|probability of hitting|a_hit; hit chance", "for hit"),
    ("chance|odds|probability to|of [a] crit|critical|critting; crit|critical chance", "for crit"),
    ("[chance_of|odds_of|probability_of] at least {n} crits|criticals", "for $1+ crits"),
    ("[to_kill|to_drop] [a|an] [target|enemy|creature|monster|goblin|orc] [with] {n} hp|hit_points", "for $1+"),
    ("average|avg|mean|expected [total] damage|dmg; how much damage; dpr; per round|turn; each; attack; for", ""),
    ("longsword|shortsword|greatsword|rapier|dagger|greataxe|maul|longbow|shortbow", ""),
    ("bless|bane", "aim"),
    ("chance|odds|probability to miss; miss chance", "for no hits; once"),
];

/// A sentence may have these too. They are labels in a terse line.
const SMALL_WORDS: &str = "a|an|that|when|it|its|be|will|would|can|does|am|im|me|we|you|there|and|from|just_rolled|have|has; \
    thrown|throwing|toss|tossed|tossing|together|at_once|simultaneously|out_of|added|+_up|+_them_up|combined|check|test; \
    chances|likelihood|how_often|tell_me|hey|hi|hello|thanks|thank_you|calculate|find";

fn book(tables: &[&[(&str, &str)]]) -> Phrasebook {
    Phrasebook::new(Idiom::all(&tables.concat()), Vec::new())
}

/// Of two idioms that are as long, the one in the later book is taken.
pub fn books(voice: Voice) -> [&'static Phrasebook; 2] {
    static SHARED: LazyLock<Phrasebook> = LazyLock::new(|| book(&[TARGETS, MODIFIERS, &[(FILLER, "")]]));
    static TERSE: LazyLock<Phrasebook> = LazyLock::new(|| book(&[GOALS, COUNTS]));
    static SENTENCE: LazyLock<Phrasebook> = LazyLock::new(|| book(&[&[(SMALL_WORDS, "")], SENTENCE_ROWS]));
    static ATTACK: LazyLock<Phrasebook> = LazyLock::new(|| book(&[&[(SMALL_WORDS, "")], ATTACK_ROWS]));
    match voice {
        Voice::Terse => [&TERSE, &SHARED],
        Voice::Sentence => [&SHARED, &SENTENCE],
        Voice::Attack => [&SHARED, &ATTACK],
    }
}

pub static OPENERS: LazyLock<Phrasebook> = LazyLock::new(|| book(&[OPENINGS]));
