//! What players of any game put around its words.

use std::sync::LazyLock;

use crate::line::idiom::{Idiom, Phrasebook};

fn phrasebook(spellings: &[&str]) -> Phrasebook {
    Phrasebook::new(spellings.iter().map(|spellings| Idiom::new(spellings, "")).collect(), Vec::new())
}

/// Words that mean nothing. The list is closed: any other word has to be read.
pub static FILLER: LazyLock<Phrasebook> = LazyLock::new(|| {
    phrasebook(&[
        "what|whats [is|are|s]; how many|much|likely|often [is|are] [it]; what|how [much] damage|dmg; how many dead|die|kill",
        "odds|chance|probability|prob|likelihood|math|calculate_odds; average|avg|expected|mean [damage|dmg]; on average",
        "i|im|we|he|hes|she|shes|they|theyre|it|its|opponent|my|his|her|their|our|me|mine|defender|attacker|target|enemy",
        "has|have|having|got|gets|get|is|are|am|do|does|will|would|can|if|when|using|use|uses|also|just|only|both_with",
        "i|he|she|they|we rolled|roll|rolls; rolling|roll|throwing; the|a|an|of|in|on|from|total|each|up",
        "w/|w; no mods|mod|modifiers|tokens|rerolls|skills; unmodified|unmodded|naked; please|pls|plz|thanks|hey|hi|bot|ok|so",
    ])
});

/// Filler in a game that has no such word of its own.
pub static VERBS: LazyLock<Phrasebook> =
    LazyLock::new(|| phrasebook(&["shooting|shoots|shoot|firing|fires|attacking|attacks|fighting|swinging"]));

/// `vs`, and its synonyms.
pub static VERSUS: LazyLock<Phrasebook> =
    LazyLock::new(|| phrasebook(&["vs|v [.]; versus|against|into|onto|at|targeting|attacking|shooting|->|>"]));

/// After an attack, what turns to the target.
pub static OTHER_SIDE: LazyLock<Phrasebook> =
    LazyLock::new(|| phrasebook(&["defender|target|enemy|opponent; he|she|they has|have|is|are; hes|shes|theyre"]));

/// What a goal may follow.
pub static WANTING: LazyLock<Phrasebook> = LazyLock::new(|| {
    phrasebook(&[
        "for|to|need|needing|want|odds|chance|probability|likely [of|to|for] [get|getting|deal|dealing|do|doing|roll|rolling|land|landing]",
        "can|will|do|does i|it|he|she|they|we|this|that",
    ])
});

/// What may follow a goal.
pub static WANTED: LazyLock<Phrasebook> = LazyLock::new(|| phrasebook(&["chance|odds|probability|it|him|her|them"]));

/// What shows that the words before it are a goal, and that the attack is still to come.
pub static LEADING_ON: LazyLock<Phrasebook> = LazyLock::new(|| phrasebook(&["on|with|from|using|chance|odds"]));

/// From 2 on. `one` is left to the words that it is part of, such as `one-shot`.
pub const NUMBERS: [&str; 9] = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

/// How often an attack is made.
pub static COUNTS: LazyLock<Phrasebook> = LazyLock::new(|| {
    Phrasebook::new(Idiom::all(&[("{n} x; x {n}; {n} times; {n} of them", "x $1"), ("twice", "x 2")]), Vec::new())
});
