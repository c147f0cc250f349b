//! The words of a goal for numbered dice.

use std::sync::LazyLock;

use super::claims::Quantity;
use crate::line::{Relation, Vocabulary, word};

#[derive(Debug, Clone, Copy)]
pub enum GoalWord {
    Result,
    /// How the margin over the opponent stands to zero.
    Margin(Relation),
    Odd,
    Even,
    /// These three have the number that they take if none is typed.
    OfAKind(i64),
    Pairs(i64),
    Run(i64),
    FullHouse,
    /// A run of all the dice.
    Straight,
    AllSame,
    AllDifferent,
    Different,
    /// How a die's face stands to the word's last number.
    Showing(Relation),
    /// Hits or criticals.
    Strikes(Quantity),
    NoStrikes(Quantity),
}

#[rustfmt::skip]
pub static GOALS: LazyLock<Vocabulary<GoalWord>> = LazyLock::new(|| {
    use GoalWord::*;
    Vocabulary::of_goals([
        word(Result, "{cmp=8+} [successes|total|damage]", "Also `>8`, `<=8`, `<8` and `=8`. `d20+5>=15` needs no `for`."),
        word(Margin(Relation::Above), "win", "Beat the roll after `vs`."),
        word(Margin(Relation::Exactly), "tie|draw", "Equal it."),
        word(Margin(Relation::Below), "lose", "Fall short of it."),
        word(Odd, "odd [total]", "An odd result."),
        word(Even, "even [total]", "An even result."),
        word(OfAKind(2), "pair", "Two or more dice show one face."),
        word(OfAKind(3), "{n=3} of a kind [or_better|or_more]; {cmp} of a kind", "Three or more do. With `=3 of a kind`, the largest set is just three."),
        word(Pairs(2), "{n=2} pair~pairs; {cmp} pair~pairs; two pairs", "Two faces each show twice or more. Also `=1 pair`."),
        word(FullHouse, "full house", "One face shows three times or more, and another twice or more."),
        word(Run(4), "straight of {n=4}; straight of {cmp}; run of {n}; run of {cmp}", "Four faces in a row all show."),
        word(Run(4), "small straight", "A straight of 4."),
        word(Run(5), "large straight", "A straight of 5."),
        word(Straight, "straight", "A straight of all the dice."),
        word(AllSame, "all same|alike", "Every die shows one face."),
        word(AllDifferent, "all different", "No two dice show one face."),
        word(Different, "{cmp=4+} different [faces]", "So many faces show."),
        word(Showing(Relation::Exactly), "{cmp=2+} {n=6}s; no {n}s", "So many dice show a 6. Also `no 1s`."),
        word(Showing(Relation::AtLeast), "{cmp=2+} {n=5}s or more; no {n}s or more", "So many dice show 5 or more."),
        word(Showing(Relation::AtMost), "{cmp=2+} {n=2}s or less; no {n}s or less", "So many dice show 2 or less."),
        word(Strikes(Quantity::Hits), "{cmp=2+} hits; hit", "Of d20 attacks, criticals included. Also `hit` and `no hits`."),
        word(Strikes(Quantity::Crits), "crit; {cmp} crits", "A d20 attack is a critical. Also `2+ crits` and `no crits`."),
        word(NoStrikes(Quantity::Hits), "no hits", ""),
        word(NoStrikes(Quantity::Crits), "no crits", ""),
    ])
});
