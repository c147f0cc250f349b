//! The words for a card that is not listed.

use super::meanings::{General, ShipWord};
use crate::engine::{MAXIMUM_DAMAGE, MINIMUM_DAMAGE};
use crate::games::xwing::data::dice::Colour;
use crate::line::{Kind, Row, Token, word};

/// For the side that rolls the `own` dice. Dice of no stated colour are those.
pub fn words(own: Colour) -> Vec<Row<ShipWord>> {
    let mut words = Vec::new();
    let mut add = |meaning, spellings: &str, help: &str| words.push(word(ShipWord::General(meaning), spellings, help));
    let once = |help: &'static str| if own == Colour::Attack { help } else { "" };
    for (die, name, names) in
        [(Colour::Attack, "attack", "attack|red"), (Colour::Defence, "defence", "defence|green|agility")]
    {
        let (which, is_own) = (if die == own { format!("[{names}]") } else { names.to_owned() }, die == own);
        let more = format!(
            "+{{n=1}} {name} die~dice; extra {{n}} {which} die|dice; extra {{n}} {names}; [{{n}}] extra {which} die|dice"
        );
        let fewer = format!(
            "-{{n=1}} {name} die~dice; -{{n}} {which} die|dice; -{{n}} {names}; {{n}} fewer|less {which} die|dice"
        );
        if is_own {
            add(General::MoreDice(die), &more, "For a card that is not listed, as are the next words. Also `-1`.");
            add(General::FewerDice(die), &fewer, "");
            let reroll = format!("reroll {{n=2}}; reroll [up_to] {{n}} [{names}] [die|dice]; reroll {{n}} {{result/}}");
            add(General::Reroll(die), &reroll, "Up to that many, once in each attack; also `reroll 1 blank`.");
            // Being signed, this adds to another card's reroll where the same word twice would be taken as one.
            add(General::Reroll(die), "+{n=1} reroll; extra {n} reroll", "");
        } else {
            add(General::FewerDice(die), &fewer, "Also `+1`.");
            add(General::MoreDice(die), &more, "");
            let reroll = format!("reroll {{n=1}} {name} die~dice; reroll {{n}} {names} [die|dice]");
            add(General::Reroll(die), &reroll, "Force the other side to reroll.");
        }
    }
    add(
        General::RerollAny,
        "reroll {result/=blank}; reroll any [die|dice]; reroll all {result/}",
        once("Any number; also `reroll any`."),
    );
    let (to, success) = if own == Colour::Attack { ("hit", "evade") } else { ("evade", "hit") };
    let change = format!(
        "change {{n=1}} {{face/=blank}} to {{face={to}}}; change|turn {{n}} {{face/}} to|into [a|an] {{face}}; \
         change {{n}} die~dice to {{face}}; change|turn {{n}} result|die|dice to|into [a|an] {{face}}; \
         change|turn a|an {{face/}} to|into [a|an] {{face}}"
    );
    add(General::Change, &change, "Of either side's dice; also `change 1 die to`, and `change all eyes to`.");
    add(General::ChangeAll, "change all {face/=eye} to {face=hit}; change|turn all {face/} to|into {face}", "");
    add(General::Add, &format!("add {{n=1}} {{face={to}}}; add a|an {{face}}"), "Add a result.");
    add(
        General::Cancel,
        &format!("cancel {{n=1}} {{face/={success}}}; cancel a|an {{face/}}"),
        "Once the other side's dice are final.",
    );
    add(General::MinimumDamage, MINIMUM_DAMAGE, once("Even if the attack misses."));
    add(General::MaximumDamage, MAXIMUM_DAMAGE, if own == Colour::Defence { "From each attack." } else { "" });
    words
}

/// A `+` also separates words. Before a number of dice it is made one thing or the other: `focus +2 dice` and
/// `focus + 1 die` have extra dice, and `focus + 2 dice` has two.
pub fn with_signs_settled(tokens: &[Token]) -> Vec<Token> {
    const DICE: [&str; 10] =
        ["die", "dice", "attack", "red", "reds", "defence", "defense", "green", "agility", "reroll"];
    let mut settled = tokens.to_vec();
    for (at, window) in tokens.windows(3).enumerate() {
        let [sign, number, noun] = window else { continue };
        let ends_comparison = sign.glued && at > 0 && tokens[at - 1].number().is_some();
        if !sign.is("+") || number.number().is_none() || ends_comparison || !DICE.iter().any(|word| noun.is(word)) {
            continue;
        }
        let is_sign = number.number() == Some(1) || (number.glued && !sign.glued);
        let (kind, text) = if is_sign { (Kind::Word, "extra") } else { (Kind::Symbol, ",") };
        settled[at] = Token { depth: sign.depth, ..Token::new(kind, text, sign.span) };
    }
    settled
}
