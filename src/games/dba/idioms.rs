//! What players type for the words of the tables.

use crate::line::Idiom;

#[rustfmt::skip]
const EITHER_SIDE: &[(&str, &str)] = &[
    ("{n} bows|Bw|archers shooting|shoot|firing", "bows; shooting; $1 shooters"),
    ("shooting|shoots|firing|fires [at|on]", "shooting; vs"),
    ("charging|charges [into]", "charging; vs"),
    ("he|they|enemy|opponent [has|have] [a] quick_kill|qk [me]", "quick killed"),
    ("quick kill [odds|chance]", "for kill"),
    ("no overlap|overlaps", "not overlapped; not overlapped twice"),
    ("no support", "not rear support; not side support; not psiloi support"),
    ("in the open; open ground; element", ""),
    ("factor of {n}; cf {n}", "factor $1"),
    ("{n} overlaps against|on [me|him|it|them]", "$1 overlaps"),
    ("overlapped both sides|flanks; overlap on both sides|flanks; dbl overlap|overlapped", "overlapped twice"),
    ("{n} overlaps in my favour|favor", "vs $1 overlaps"),
    ("door closed; closed the door; hard flank", "flanked"),
    ("up [a] hill; higher ground", "uphill"),
    ("with [a] second|2nd|back rank; deep", "rear support"),
    ("[in] [the] woods|wood|forest|marsh|difficult_going|difficult_hill|steep_hill", "bad going"),
    ("light infantry; lights", "psiloi"),
    ("legionaries|legion|swordsmen", "blades"),
    ("hoplites", "spears"),
    ("phalanx|phalangites", "pikes"),
    ("horse archers", "light horse"),
    ("[need|needing] {n} [+] [or_more] pips|pip", "dice d6; dice for $1+"),
];

#[rustfmt::skip]
const GOAL: &[(&str, &str)] = &[
    ("double|doubling [him|it|them]", "doubles"),
    ("quick kill|killing; qk", "kill"),
    ("push|pushing [him|it|them] back; recoiling|pushback", "recoil"),
    ("losing", "lose"),
];

pub fn of_either_side() -> Vec<Idiom> {
    Idiom::all(EITHER_SIDE)
}

pub fn of_goal() -> Vec<Idiom> {
    Idiom::all(GOAL)
}
