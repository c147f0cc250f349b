//! What players of any game put around its words. Their spellings are those of `line/pattern.rs`, and `synonyms.rs` and
//! slight words apply to them.

use std::sync::LazyLock;

use crate::line::{Idiom, Phrasebook, Token, is_harmless};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    /// It means nothing. Single words of this kind are in `line/harmless.txt`.
    Filler,
    /// Filler only beside typed stats: a preset or a unit may bring what it denies.
    NoExtras,
    /// Filler too, unless it leads to a goal.
    Odds,
    /// What an attacker does, and what a target does: filler in a game that has no such word of its own.
    Attacking,
    Defending,
    /// It asks for a mean, and so for no goal.
    Average,
    /// What such a line may ask the mean of.
    Averaged,
    /// One of those that is a stat's name if a number comes before it.
    Counted,
    /// It asks for a chance, whatever else the line says.
    Chance,
    /// `vs`, and its synonyms.
    Versus,
    /// It stands between attacks, or only between the rolls of one.
    Then,
    /// Those whose words follow: the asker, and someone else.
    Asker,
    Other,
    /// The words that follow it are both sides'.
    Both,
    /// The words that follow it are every attacker's.
    Every,
    /// The other side has what was just named: `and so does he`.
    Likewise,
    /// The other side lacks it: `but he doesn't`.
    Unlike,
    /// The asker is the target.
    Incoming,
    /// Those whose side is plain.
    Attacker,
    Defender,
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
    /// It leaves out the weapon or the ability after it, as a denial does.
    ApartFrom,
    /// It denies the word before it.
    Spent,
    /// What follows it is what the words before it come to.
    So,
    /// What follows it is already counted in the word before it.
    Because,
    /// The word before it has everything counted in it.
    InAll,
    /// The same, unless that word is one of the things that are counted.
    Included,
    /// A leader follows it.
    LedBy,
    /// It leaves out the leaders that a list attaches.
    Alone,
    /// It makes the line a fight, in which the target strikes too.
    EachOther,
}

#[rustfmt::skip]
const SIGNS: &[(Sign, &str)] = &[
    (Sign::Filler, "averaging|ev; any hope|good|prayer; or not|what; quick one|q; both a|an; with both; doing|do|manage|managing both; half decent; one of my|the|our; first game|time; work|working out damage; whats [chip] damage; hello|hi again; very much; in order; either side; be so good|kind; how many|much|likely|often|probable|big|high|good|great|large|bad; tell|show|give|help me|us; let me know"),
    (Sign::Filler, "average|avg|expected|mean|expect|expectation|median|distribution|variance [damage|output]; what|how [much] damage; medium damage|result; in middle"),
    (Sign::Filler, "how_many|average|avg|expected|mean|median [number_of] hits|wounds|kills|models|die [through]"),
    (Sign::Filler, "opponent|opp|defender|attacker|target|enemy|side_has; per model|attack|shot; each|every 1|one [of_them]"),
    (Sign::Filler, "up my sleeve; into|in crowd; spend|spending|spent|showing|popped|pop_a|pops; up|but|total|joint|combined_chance|full_distribution"),
    (Sign::Filler, "so_far|at_all|in_the_bank|all_told|for_real|of_course|as_well|in_total|no_idea|no_worries|in_advance"),
    (Sign::Filler, "in|with 1|one|single go|round|turn|activation|volley|phase; in 1|one|single shot|attack|hit; this|next|last turn|round"),
    (Sign::Filler, "w/|w; nothing|nowt else|special|to_help; with|has|have|got|and nothing|nowt; one|1 [small|quick] doubt|query|question; thanks in advance; ey up; if you dont mind; ask again; my friend|mate|brother|dad says; no nothing; star wars; sw|tmg|amg|ffg|gw; {n} year old; standard deviation; allowing for misses"),
    (Sign::Filler, "how does|will|would it|that go; all together; and|but i|he|she|they|we dont|doesnt|do_not|does_not|hasnt|havent; question mark; turn|round {n}; full stop; to {n} decimal place"),
    (Sign::NoExtras, "no|without|with_no [any|other] cp|mod|modifier|modification|token|reroll|skill|upgrade|buff|ability|bonus|extra|special_rule [left|available|either_side]"),
    (Sign::NoExtras, "nobody|neither|no_one|neither_of_us|neither_player|neither_side [got|has|have|has_got] [any] mod|token|reroll|skill|anything; without nothing|anything"),
    (Sign::NoExtras, "unmodified|unmodded|naked|vanilla|tokenless; dont|doesnt have|get [any] mod|token|reroll|skill|anything"),
    (Sign::Odds, "[any] odds|chance|probability|prob|likelihood|percent|percentage|%|possibility|likely|unlikely|probable|risk|rate|lucky|doable; p|pr ("),
    (Sign::Attacking, "shooting|shoot|firing|fire|attacking|attacks|fighting|swinging|swing|at|shot_at; hit|hitting me|us|him|her|them with"),
    (Sign::Defending, "defending|defend"),
    (Sign::Average, "how many|much; average|avg|expected|expect|expectation|mean|median|distribution|variance|fare|averaging|ev|usually|typically|media; what should|would [have] get|go|gone; what gets|goes; damage spread; show damage; medium damage|result|wounds; in middle; work|working out damage; whats [chip] damage"),
    (Sign::Averaged, "kill|die|lose|lost|loss|casualty|damage|wound|wounded|hit|fail|failed_saves|unsaved|through|threw|trough|thru|stick|health|\
        fall_over|fall|drop|removed|remove|hurt|fare|become|gone|succeed|successful|success|pass|down|off|over|point|mortal|box|crits_included|after_defence|after_saves"),
    (Sign::Counted, "wound|hit|health|mortal|point"),
    (Sign::Chance, "odds|chance|probability|prob|rate|unlikely|likely|probable|likelihood|possibility|percent|percentage|%; how often; p|pr ("),
    (Sign::Versus, "vs|v [.]; versus|verses|against|agaisnt|into|onto|in_to|at|targeting|attacking|shooting|shoots|->|=>|>"),
    (Sign::Versus, "all|both into|at|against|vs; at|against|into|vs|attacks|attacking|shoots|shooting another"),
    (Sign::Versus, "attacks|shoots|fights|fighting|strike|striking the|a|an|my|his|her|their; do to; fired at|into"),
    (Sign::Then, "then [another]; followed by [another]; after that; afterwards"),
    (Sign::Asker, "i|im|ive|id|ill|we|weve|my|our|mine|me"),
    (Sign::Other, "he|hes|she|shes|they|theyre|theyve|his|her|their|him|enemy|opponent|opp|oppo|foe|rival"),
    (Sign::Other, "my [little|big] son|daughter|kid|boy|girl|brother|sister|dad|mum|mom|father|mother|friend|mate|buddy|wife|husband|\
        partner|cousin|uncle|nephew|niece|grandson|granddaughter|grandad|grandpa|opponent|enemy|rival|eldest|youngest"),
    (Sign::Both, "[we|they] both [of_us|of_them|players|sides|ships|models] have|has|got|with|on|are; we|they are|re both; were|theyre both; \
        both sides|players|ships|models|elements [have|has|got|with|on|are]; we|they both add|roll|get"),
    (Sign::Every, "both|all|each [of_them] have|has|got|with|having|using"),
    (Sign::Likewise, "[and] so do|does|have|has|am|is i|he|she|they|we; but i|he|she|they|we do|does|have|has|am|is [one|1]; \
        [and] i|he|she|they|we do|does|have|has|am|is|got [one|1] too|also|as_well"),
    (Sign::Unlike, "[and|but] i|he|she|they|we dont|doesnt|do_not|does_not|hasnt|havent|has_not|have_not|no|not"),
    (Sign::Incoming, "incoming; coming [in] at me|us"),
    (Sign::Attacker, "attacker|shooter"),
    (Sign::Other, "other model|player|side|one|ship|unit|squad"),
    (Sign::Defender, "defender|target"),
    (Sign::AttackedBy, "shot|hit|attacked|charged|killed|targeted|destroyed|wiped [at|out] by; attacked with; is shot with; receive; die to|from; taking|tanking|facing|from; survive"),
    (Sign::ArmedWith, "with|using|w/; if i have|roll"),
    (Sign::Wanting, "for|to|must|need|needing|want|hoping|looking|trying|enough [of|to|for]"),
    (Sign::Wanting, "id|would like|love; [any] odds|chance|probability|prob|likely|unlikely|probable|likelihood|possibility|possible|risk|how_often|% [of|to|for|on|that]; p|pr ("),
    (Sign::Wanting, "can|will|do|does|would|could|did|is|am i|it|he|she|they|we|this|that; can|will|would|could my|his|her|the|their; reckon|think i|he|she|they|we|it"),
    (Sign::Wanted, "chance|odds|probability|rate|%|it|him|her|them; [get|getting|go|goes|going|gets] through|threw|thru; lands|landing|sticks"),
    (Sign::LeadingOn, "on|with|from|using|chance|odds"),
    (Sign::Killing, "kill [off|out]; one|1 shot|shotting|round|rounding; take|taking|bring|bringing out|down; blow|blowing up"),
    (Sign::Denial, "no|not|without|w/o|non|isnt|arent|nor|didnt|doesnt|dont|hasnt|havent|cant|cannot|never|lacks|lacking [have|got|get|use|using] [any]"),
    (Sign::Denial, "nobody|neither|no_one|neither_of_us|neither_player|neither_side [got|has|have|has_got]; already spent|used; used up; out of"),
    (Sign::ApartFrom, "except|excluding|minus|skipping|holding|saving|keeping; apart from; leaving out; all but; not firing|shooting"),
    (Sign::Spent, "[was] already spent|used|gone; [is] gone|used_up"),
    (Sign::So, "so [thats|its|that_is]; making it|that; which|that makes|means|gives [it]; meaning; for a total of; ie|i.e.; that_is; effectively; [no] sorry|wait [i_mean]; i mean; make that; ("),
    (Sign::Because, "because|cos|coz|due_to|thanks_to|including|counting|after|from|for|with"),
    (Sign::InAll, "total|altogether|in_all|all_in; after [all] modifier|mod|bonus; already"),
    (Sign::Included, "[is|are] [already] included|counted|factored_in"),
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
    let mut signs = Vec::new();
    // The `a` of `A4` is no article.
    let is_stat = tokens.get(at + 1).is_some_and(|next| next.glued && next.number().is_some());
    let is_filler = tokens.get(at).is_some_and(|token| token.is_slight || (is_harmless(token) && !is_stat));
    let found = SIGN_BOOK.at(tokens, at).into_iter().map(|found| (SIGNS[found.place].0, found.end));
    for sign in found.chain(is_filler.then_some((Sign::Filler, at + 1))) {
        if !signs.contains(&sign) {
            signs.push(sign);
        }
    }
    signs
}

/// Where the longest `sign` that `tokens` open with ends.
pub fn has_sign(tokens: &[Token], sign: Sign) -> Option<usize> {
    signs_at(tokens, 0).into_iter().filter(|(found, _)| *found == sign).map(|(_, end)| end).max()
}

fn idioms(rows: &[(&str, &str)]) -> Phrasebook {
    Phrasebook::new(Idiom::all(rows), Vec::new())
}

/// Goals that every game can read, or else refuse. `asked` ones hold only after such a word as `chance`.
#[rustfmt::skip]
pub static GOALS: LazyLock<Phrasebook> = LazyLock::new(|| idioms(&[
    // A kill.
    ("kill [off|out]; one|1 shot|shotting|round|rounding|tap; take|taking|bring|bringing out|down; blow|blowing up", "kill"),
    ("drop|dropping|get|getting|end|ending|eat|beat|remove|removing|lift|lifting him|her|them|it|the_unit|the_squad|them_all; take|taking off the board|table; knock|knocking him|her|it|them off", "asked; kill"),
    ("die|lethal|pops|drops|blows_up|goes_down|go_down|stay_down|stays_down|cop_it|copping_it|cark_it|go_bang|go_boom|go_pop|brown_bread|bite_the_dust|jam|paste|done_for|a_goner; do|doing him|her in; wiped out; taken out; [a] kill all|everything|everyone|the_lot [of_them]; kill all the squad|unit; kill them all", "kill"),
    ("all [of_them] die; die all", "kill"),
    ("smash|smashing him|her|it|them; remove|removing", "asked; kill"),
    ("survive; stay alive; live", "target survives"),
    ("not|dont|doesnt|wont|without|fail_to [get|getting|be] kill|die", "target survives"),
    ("not|dont|doesnt|wont|fail_to survive", "kill"),
    // Models.
    ("kill|lose|losing|drop|remove {cmp} [model|of_them]; get {cmp} of them; {cmp} [model|of_them] die|kills|casualty", "$1 kills"),
    ("kill [even] {n} [model|of_them] [or_more|atleast]; {n} [model|of_them] die|kills|casualty; lose|losing {n} model", "$1+ kills"),
    ("nobody|no_one|none|nothing [of_them] die; not one|1 [of_them] die; kill nobody|no_one|none|nothing; no|0 kills|casualty", "=0 kills"),
    ("kill|lose any|some|anyone|anything [model|of_them]; any|anyone|some [model|of_them] die", "1+ kills"),
    ("kill {n} [+] of [the|his|her|their] {n} [model]", "$1+ kills; vs $2 models"),
    ("kill [out] all {n} [model]; all {n} [model|of_them] die", "kill; vs $1 models"),
    // Damage.
    ("[at_least] {n} damage to kill [him|her|it|them] [off]; need {n} wound to kill [off]", "$1+"),
    ("{cmp} [total|unsaved] damage|wound [through]; damage|wounds {cmp}; do|deal|take|lose|push {cmp} [damage|wound|health]", "$1"),
    ("{n} damage [through] [or_more|or_better|or_higher|+|atleast]; {n} through; {n} wound or_more|or_better|atleast", "$1+"),
    ("[do|doing|deal|dealing|take|taking|lose|losing|get|getting|cause|causing|make|making] {n} [unsaved] wound; full|max|all {n} damage", "asked; $1+"),
    ("{n} damage|wound or less; {n} or less damage|wound", "<=$1"),
    ("any|some damage|wound [through]; anything|owt through|get_through|lands|sticks|gets_through|goes_through; do|doing|deal|dealing [literally] anything|something|owt", "1+"),
    ("a damage|wound|hit through; a damage|wound; hurt|hurting|damaging|scratch|harm; do|doing|deal|dealing|make|making damage; it [gets|goes] through; go|get through", "asked; 1+"),
    ("at least {n} point", "$1+"),
    ("at least a point", "1+"),
    ("no|0 damage; whiff|whiffing; not 1|one|single|a_single hit|wound; do|doing|does|did|take|taking|took|get|deal|dealing|dealt [literally|absolutely] nothing|nowt|sod_all|bugger_all|0", "=0"),
    ("no|0 wound; nothing [get|gets|go|goes] through; unharmed|unhurt|unscathed; [get|getting|walk] [away] without a scratch", "asked; =0"),
    ("not|dont|doesnt|wont|without [get|getting|take|taking|suffer|do|doing|be] [any] hurt|damage|damaged|wounded; avoid|avoiding all damage", "=0"),
]));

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
pub const TELLING: &str = "no not non without never cant cannot dont doesnt didnt isnt wont except unless or plus minus \
    extra more less fewer half double triple twice both all every any reroll rerolling rerolled ignore ignoring ignores auto \
    automatic always lowest highest best worst better worse add adding remove removing cancel change once one again another \
    instead loser winner least most than over under above below between exactly only nothing none neither nor nobody fail miss until \
    before after first second third other behind through bigger smaller larger higher lower";

/// Words that games have in their spellings, but that are no rule by themselves. A line may be offered without one.
pub const PLAIN: &str = "shot shots shoot shoots shooting fire fires fired firing dice die roll rolls result results token \
    tokens spell fight fighting strike strikes attack attacks damage hit hits wound wounds test tests check ball away off \
    down over through then tank point points both another";
