//! What players type for the words of the tables.

use crate::line::{Idiom, WordPairs};

#[rustfmt::skip]
const EITHER_SIDE: &[(&str, &str)] = &[
    ("{n} bows|Bw|archers shooting|shoot|firing", "bows; shooting; $1 shooters"),
    ("shooting|shoots|firing|fires [at|on]", "shooting; vs"),
    ("hit|hitting", "vs"),
    ("charging|charges [into]", "charging; vs"),
    ("he [has|got] [a] quick_kill|qk [me]; quick_kill|qk me|against_me; i [am|get] quick killed", "quick killed"),
    ("i [have|got] [a] quick_kill|qk [him]; quick_kill|qk him", "quick kill"),
    ("quick kill [odds|chance]", "for kill"),
    ("no overlap", "not overlapped; not overlapped twice"),
    ("no support", "not rear support; not side support; not psiloi support"),
    ("in the open; open ground; element; bound; each|every|all outcome|result", ""),
    ("roman|barbarian|gaul|celt|greek|persian|spartan|macedonian|carthaginian|viking|saxon|norman|briton|hun|mongol|egyptian", "name"),
    ("[total|net|final|modified] [combat] factor|cf [+] {n}; [+] {n} factor", "factor $1"),
    ("{n} overlap against|on me; i [am] overlapped {n} times", "by $1 overlaps"),
    ("[an] overlap against|on me; he overlap me; overlapping me", "by overlapped"),
    ("{n} overlap against|on him; {n} overlap in my favour|favor; i have|got|have_got {n} overlap", "vs $1 overlaps"),
    ("[an] overlap against|on him; [an] overlap in my favour|favor; i overlap|overlapping [him]; overlapping him; i have|got|have_got an overlap", "vs overlapped"),
    ("double overlap against|on him; i have|got|have_got double overlap; overlap|overlapping him on both sides|flanks", "vs overlapped twice"),
    ("he has|have|got|has_got {n} overlap [on_me]", "by $1 overlaps"),
    ("he has|have|got|has_got an overlap [on_me]", "by overlapped"),
    ("overlapped [on] 1 side|flank; overlapped on left|right", "overlapped"),
    ("overlapped|overlap both sides|flanks; dbl overlap|overlapped", "overlapped twice"),
    ("door closed; closed the door; hard flank; in the flank", "flanked"),
    ("flank|flanked|flanking him", "vs flanked"),
    ("flank|flanked|flanking me", "by flanked"),
    ("up [a] hill; higher ground", "uphill"),
    ("with [a] second|2nd|back rank; deep", "rear support"),
    ("[in] [the] woods|forest|marsh|difficult_going|difficult_hill|steep_hill", "bad going"),
    ("light infantry; lights", "psiloi"),
    ("legionaries|legionnaires|legion|swordsmen", "blades"),
    ("hoplites", "spears"),
    ("phalanx|phalangites", "pikes"),
    ("horse archers", "light horse"),
    ("add [+] {n} [to_die|to_dice|to_roll]", "$1"),
    ("even|equal|both [combat] factor {n}; {n} each|all|apiece", "by $1; vs $1"),
    ("roll|rolling|get|getting|only|just 1 pip", "dice d6; dice for =1"),
    ("[need|needing] [atleast|at_least] {n} [+] pip [or_more|or_better]; {n} + on pip dice|die|roll; pip dice|die|roll {n} +", "dice d6; dice for $1+"),
];

#[rustfmt::skip]
const GOAL: &[(&str, &str)] = &[
    ("double|doubling [it|them]; [score] double|twice his score|total", "doubles"),
    ("get|getting|being|be doubled", "doubled"),
    ("quick kill|killing; qk", "kill"),
    ("push|pushing [him|it|them] back; recoiling|pushback", "recoil"),
    ("win|winning combat|fight|melee; beat|beating [it|them]; score|roll higher|more; total|score [be] higher|bigger; recoil or_worse|or_better; atleast recoil", "win"),
    ("losing; lose|losing combat|fight|melee", "lose"),
    ("drawn|tied|stalemate|drawing|tying; equal score|total", "tie"),
];

/// A factor that is given after its modifiers has counted them.
#[rustfmt::skip]
pub const CAUSES: WordPairs = &[(
    "4; factor 4",
    "4; factor 4; +1; -1; general; overlapped; overlapped twice; uphill; river bank; rear support; side support; psiloi support",
), (
    "+1",
    "general; overlapped; overlapped twice; uphill",
), (
    "vs +1",
    "vs general; vs overlapped; vs overlapped twice; vs uphill",
), (
    "vs 4; vs factor 4",
    "vs 4; vs factor 4; vs +1; vs -1; vs general; vs overlapped; vs overlapped twice; vs uphill; vs river bank; vs rear support; \
     vs side support; vs psiloi support",
)];

pub fn of_either_side() -> Vec<Idiom> {
    Idiom::all(EITHER_SIDE)
}

pub fn of_goal() -> Vec<Idiom> {
    Idiom::all(GOAL)
}
