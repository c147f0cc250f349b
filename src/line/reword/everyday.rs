//! What players of any game put around its words.

use std::sync::LazyLock;

use crate::line::idiom::{Idiom, Phrasebook};

type Book = LazyLock<Phrasebook>;

fn phrases(spellings: &[&str]) -> Phrasebook {
    Phrasebook::new(spellings.iter().map(|spellings| Idiom::new(spellings, "")).collect(), Vec::new())
}

fn idioms(rows: &[(&str, &str)]) -> Phrasebook {
    Phrasebook::new(Idiom::all(rows), Vec::new())
}

/// Words that mean nothing. The list is closed: any other word has to be read.
pub static FILLER: Book = LazyLock::new(|| {
    phrases(&[
        "what|whats [is|are|s]; how many|much|likely|often [is|are] [it]; what|how [much] damage|dmg; tell|show|give me",
        "how_many|average|avg|expected hits|wounds|kills|models|dead|die [go_through|get_through|through]",
        "math|maths|mathhammer|stats; average|avg|expected|mean|expect [damage|dmg|output|result]; on average; what happens",
        "i|im|ive|we|he|hes|she|shes|they|theyre|it|its|you|my|his|her|their|our|me|mine|him|them|there|theres",
        "opponent|opp|defender|attacker|target|enemy|unit|squad|ship|model|side_has; per model",
        "has|have|having|got|gets|get|getting|is|are|am|be|being|was|were|do|does|did|doing|will|would|can|could|should",
        "using|use|spend|spending|deal|dealing|rolled|rolling|roll|throwing|throw|showing|popped|popping_a",
        "the|a|an|this|that|these|those|of|in|on|from|total|each|apiece|up|if|when|while|but|so|as|like|about",
        "also|just|only|already|now|still|currently|here|so_far|coming_in|incoming|base|basic|standard|active|available",
        "w/|w; nothing [else]; please|pls|plz|thanks|thx|hey|hi|bot|ok|okay|lol|quick_question",
        "star wars; sw|tmg|amg|ffg|gw",
        BARE,
    ])
});

const BARE: &str = "no mods|mod|modifiers|modifications|tokens|rerolls|skills|upgrades|buffs|abilities; \
    unmodified|unmodded|naked|vanilla|tokenless";

/// Filler only beside typed stats: a preset may bring what these deny.
pub static WITH_NO_EXTRAS: Book = LazyLock::new(|| phrases(&[BARE]));

/// Filler too, unless it leads to a goal.
pub static ODDS: Book = LazyLock::new(|| phrases(&["odds|chance|probability|prob|likelihood|percent|percentage|%"]));

/// Filler in a game that has no such word of its own.
pub static VERBS: Book = LazyLock::new(|| {
    phrases(&["shooting|shoots|firing|fires|attacking|attacks|fighting|swinging|swings|defending|defends|rolls|at"])
});

/// What asks for a mean, and so for no goal.
pub static AVERAGE: Book = LazyLock::new(|| phrases(&["how many|much; average|avg|expected|mean"]));

/// What such a line may ask the mean of.
pub static AVERAGED: Book = LazyLock::new(|| {
    phrases(&["kill|killed|die|dead|slain|lose|lost|casualties|damage|dmg|wound|hit|fail|failed|take; go|get through"])
});

/// What asks for a chance, whatever else the line says.
pub static CHANCE: Book = LazyLock::new(|| phrases(&["odds|chance|probability|prob|likely|for|need"]));

/// `vs`, and its synonyms.
pub static VERSUS: Book = LazyLock::new(|| {
    phrases(&[
        "vs|v [.]; versus|verses|against|agaisnt|into|onto|in_to|at|targeting|attacking|shooting|shoots|->|=>|>",
        "attacks|shoots|fights|fighting the|a|an|my|his|her|their; do to",
    ])
});

/// What stands between attacks.
pub static THEN: Book = LazyLock::new(|| phrases(&["then; followed by"]));

/// After an attack, what turns to the target.
pub static OTHER_SIDE: Book =
    LazyLock::new(|| phrases(&["defender|target|enemy|opponent|opp; he|she|they has|have|is|are; hes|shes|theyre"]));

/// After a target that comes first, what turns to the attack.
pub static ATTACKED_BY: Book = LazyLock::new(|| {
    phrases(&[
        "shot|hit|attacked|charged|killed|targeted [at] by; die|dies to|from; taking|tanking|facing; survive|survives",
    ])
});

/// The same, after `chance to kill` and the target.
pub static ARMED_WITH: Book = LazyLock::new(|| phrases(&["with|using|w/; if i have|roll"]));

/// What a goal may follow.
pub static WANTING: Book = LazyLock::new(|| {
    phrases(&[
        "for|to|need|needing|want|hoping|looking|trying|odds|chance|probability|prob|likely|enough [of|to|for] \
         [get|getting|deal|dealing|do|doing|roll|rolling|land|landing|score|scoring|cause|causing|push|pushing] [a|an]",
        "can|will|do|does|would|could|did i|it|he|she|they|we|this|that",
    ])
});

/// What may follow a goal.
pub static WANTED: Book =
    LazyLock::new(|| phrases(&["chance|odds|probability|%|it|him|her|them; [get|gets|getting|go|goes|going] through"]));

/// What shows that the words before it are a goal, and that the attack is still to come.
pub static LEADING_ON: Book = LazyLock::new(|| phrases(&["on|with|from|using|chance|odds"]));

const KILL: &str = "kill|killing|destroy|destroying|wipe|wiping|finish|finishing|slay|pop|delete|table|clear|defeat|incapacitate|incap [out|off]; \
    one|1 shot|shotting|round|rounding; oneshot|drops; take|taking|bring out|down";

/// A kill, which the target may follow.
pub static KILLING: Book = LazyLock::new(|| phrases(&[KILL]));

/// Goals that every game can read, or else refuse.
pub static GOALS: Book = LazyLock::new(|| {
    idioms(&[
        (KILL, "kill"),
        (
            "killed|dead|die|dies|dying|lethal|pops|blows_up|goes_down; kill|wipe|destroy all|everything|them_all|the_lot",
            "kill",
        ),
        ("{cmp} damage|dmg [through]; do|deal {cmp} [damage|dmg]", "$1"),
        ("{n} damage|dmg [through] [or_more|or_better|or_higher|+]; {n} or more damage|dmg; {n} through", "$1+"),
        ("{n} damage|dmg or less|fewer", "<=$1"),
        ("any|some damage|dmg [through|at_all]; anything through", "1+"),
        ("no|zero|0 damage|dmg; whiff|whiffing", "=0"),
        ("do|can|will i get him|her|them", "kill"),
        ("live|lives|surviving|survival", "survive"),
    ])
});

/// From 2 on. `one` is left to the words that it is part of, such as `one-shot`.
pub const NUMBERS: [&str; 11] =
    ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];

/// How often an attack is made.
pub static COUNTS: Book =
    LazyLock::new(|| idioms(&[("{n} x; x {n}; {n} times; {n} of them|these|those", "x $1"), ("twice", "x 2")]));

/// A cost, which stays on its side.
pub static POINTS: Book = LazyLock::new(|| {
    idioms(&[("[costs|costing] {n} points|pts|pt", "$1 points"), ("+{n} points|pts|pt", "+$1 points")])
});

/// What denies the word after it.
pub static DENIAL: Book = LazyLock::new(|| phrases(&["no|not|without|w/o|non|isnt|dont_have|doesnt_have [a|any|in]"]));

/// Words that change what others mean, and so are never taken for a name.
pub const TELLING: &str = "no not non without never cant cannot dont doesnt except unless or plus minus extra more less \
    fewer half double triple twice both all every any reroll rerolling rerolled ignore ignoring ignores auto automatic \
    always lowest highest best worst better worse add adding remove removing cancel change once one";
