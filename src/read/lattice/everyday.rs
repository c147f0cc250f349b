//! What players of any game put around its words.

use std::sync::LazyLock;

use crate::line::{Idiom, Phrasebook, Token};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    /// It means nothing. The list is closed: any other word has to be read.
    Filler,
    /// Filler only beside typed stats: a preset or a unit may bring what it denies.
    NoExtras,
    /// Filler too, unless it leads to a goal.
    Odds,
    /// Filler in a game that has no such word of its own.
    Verb,
    /// It asks for a mean, and so for no goal.
    Average,
    /// What such a line may ask the mean of.
    Averaged,
    /// It asks for a chance, whatever else the line says.
    Chance,
    /// `vs`, and its synonyms.
    Versus,
    /// It stands between attacks.
    Then,
    /// After an attack, it turns to the target.
    OtherSide,
    /// After a target that comes first, it turns to the attack.
    AttackedBy,
    /// The same, after `chance to kill` and the target.
    ArmedWith,
    /// A goal may follow it.
    Wanting,
    /// It may follow a goal.
    Wanted,
    /// It shows that the words before it are a goal, and that the attack is still to come.
    LeadingOn,
    /// A kill, which the target may follow.
    Killing,
    /// It denies the word after it.
    Denial,
    /// A leader follows it.
    LedBy,
    /// It leaves out the leaders that a list attaches.
    Alone,
    /// It makes the line a fight, in which the target strikes too.
    EachOther,
}

#[rustfmt::skip]
const SIGNS: &[(Sign, &str)] = &[
    (Sign::Filler, "what|whats [is|are|s]; how many|much|likely|often [is|are] [it]; what|how [much] damage|dmg; tell|show|give me"),
    (Sign::Filler, "how_many|average|avg|expected hits|wounds|kills|models|dead|die [go_through|get_through|through]"),
    (Sign::Filler, "math|maths|mathhammer|stats; average|avg|expected|mean|expect [damage|dmg|output|result]; on average; what happens"),
    (Sign::Filler, "i|im|ive|we|he|hes|she|shes|they|theyre|it|its|you|my|his|her|their|our|me|mine|him|them|there|theres|who|which"),
    (Sign::Filler, "opponent|opp|defender|attacker|target|enemy|unit|squad|ship|model|side_has; per model"),
    (Sign::Filler, "has|have|having|got|gets|get|getting|is|are|am|be|being|was|were|do|does|did|doing|will|would|can|could|should"),
    (Sign::Filler, "using|use|spend|spending|deal|dealing|rolled|rolling|roll|throwing|throw|showing|popped|popping_a"),
    (Sign::Filler, "the|a|an|this|that|these|those|of|in|on|from|total|each|apiece|up|if|when|while|but|so|as|like|about"),
    (Sign::Filler, "also|just|only|already|now|still|currently|here|so_far|coming_in|incoming|base|basic|standard|active|available"),
    (Sign::Filler, "w/|w; nothing [else]; please|pls|plz|thanks|thx|hey|hi|bot|ok|okay|lol|quick_question"),
    (Sign::Filler, "star wars; sw|tmg|amg|ffg|gw"),
    (Sign::NoExtras, "no mods|mod|modifiers|modifications|tokens|rerolls|skills|upgrades|buffs|abilities; unmodified|unmodded|naked|vanilla|tokenless"),
    (Sign::Odds, "odds|chance|probability|prob|likelihood|percent|percentage|%"),
    (Sign::Verb, "shooting|shoots|firing|fires|attacking|attacks|fighting|swinging|swings|defending|defends|rolls|at"),
    (Sign::Average, "how many|much; average|avg|expected|mean"),
    (Sign::Averaged, "kill|killed|die|dead|slain|lose|lost|casualties|damage|dmg|wound|hit|fail|failed|take; go|get through"),
    (Sign::Chance, "odds|chance|probability|prob|likely|for|need"),
    (Sign::Versus, "vs|v [.]; versus|verses|against|agaisnt|into|onto|in_to|at|targeting|attacking|shooting|shoots|->|=>|>"),
    (Sign::Versus, "attacks|shoots|fights|fighting the|a|an|my|his|her|their; do to"),
    (Sign::Then, "then; followed by"),
    (Sign::OtherSide, "defender|target|enemy|opponent|opp; he|she|they has|have|is|are; hes|shes|theyre"),
    (Sign::AttackedBy, "shot|hit|attacked|charged|killed|targeted [at] by; die|dies to|from; taking|tanking|facing; survive|survives"),
    (Sign::ArmedWith, "with|using|w/; if i have|roll"),
    (Sign::Wanting, "for|to|need|needing|want|hoping|looking|trying|odds|chance|probability|prob|likely|enough [of|to|for] \
        [get|getting|deal|dealing|do|doing|roll|rolling|land|landing|score|scoring|cause|causing|push|pushing] [a|an]"),
    (Sign::Wanting, "can|will|do|does|would|could|did i|it|he|she|they|we|this|that"),
    (Sign::Wanted, "chance|odds|probability|%|it|him|her|them; [get|gets|getting|go|goes|going] through"),
    (Sign::LeadingOn, "on|with|from|using|chance|odds"),
    (Sign::Killing, KILL),
    (Sign::Denial, "no|not|without|w/o|non|isnt|dont_have|doesnt_have [a|any|in]"),
    (Sign::LedBy, "led_by|with|w/|and [a|an|the|my|his|her|their]"),
    (Sign::EachOther, "fight|fighting each_other|one_another|it_out; trade|trading blows; \
        [and] [it|they|he|she|the_survivors] fight|fighting|strike|striking|hit|hitting|swing|swinging back"),
    (Sign::Alone, "alone|unled; on its|their own; without a|its|their leader; no leader"),
];

static SIGN_BOOK: LazyLock<Phrasebook> = LazyLock::new(|| {
    Phrasebook::new(SIGNS.iter().map(|(_, spellings)| Idiom::new(spellings, "")).collect(), Vec::new())
});

/// Each sign that starts at `at`, with where it ends.
pub fn signs_at(tokens: &[Token], at: usize) -> Vec<(Sign, usize)> {
    SIGN_BOOK.at(tokens, at).into_iter().map(|found| (SIGNS[found.place].0, found.end)).collect()
}

/// Where the longest `sign` that `tokens` open with ends.
pub fn has_sign(tokens: &[Token], sign: Sign) -> Option<usize> {
    signs_at(tokens, 0).into_iter().filter(|(found, _)| *found == sign).map(|(_, end)| end).max()
}

fn idioms(rows: &[(&str, &str)]) -> Phrasebook {
    Phrasebook::new(Idiom::all(rows), Vec::new())
}

const KILL: &str = "kill|killing|destroy|destroying|wipe|wiping|finish|finishing|slay|pop|delete|table|clear|defeat|incapacitate|incap [out|off]; \
    one|1 shot|shotting|round|rounding; oneshot|drops; take|taking|bring out|down";

/// Goals that every game can read, or else refuse.
pub static GOALS: LazyLock<Phrasebook> = LazyLock::new(|| {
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

/// How often an attack is made.
pub static COUNTS: LazyLock<Phrasebook> = LazyLock::new(|| {
    idioms(&[
        ("{n} x; {n} times", "x $1"),
        ("x {n}", "models $1 = x $1"),
        ("{n} of them|these|those", "models $1"),
        ("twice", "x 2"),
    ])
});

/// Words that change what others mean, and so are never taken for a name.
pub const TELLING: &str = "no not non without never cant cannot dont doesnt except unless or plus minus extra more less \
    fewer half double triple twice both all every any reroll rerolling rerolled ignore ignoring ignores auto automatic \
    always lowest highest best worst better worse add adding remove removing cancel change once one";
