//! How the rolls and rerolls of a weapon are typed, in every game that has them.

use super::check::{Rolls, Which};
use crate::line::shorthand::is_label_mark;
use crate::line::{Kind, Row, Token, word};

pub fn to_hit() -> String {
    roll_needed("hit", "hitting", 3)
}

pub fn to_wound() -> String {
    roll_needed("wound", "wounding", 4)
}

fn roll_needed(verb: &str, doing: &str, sample: u32) -> String {
    format!("{verb} {{n={sample}}}+; {verb}|to_{verb}|{verb}_on|{doing}_on {{n}} [+|s]; {{n}}+ to {verb}")
}

pub fn rerolls<M>(meaning: fn(Rolls, Which) -> M) -> Vec<Row<M>> {
    // `@` stands for the roll's name, and `@s` for its plural.
    let kinds = [
        (
            Which::Ones,
            "reroll|rr @ 1s|ones|of_1|rolls_of_1; reroll|rr 1s|ones to|on @; reroll 1s @",
            "Likewise for wounds, here and below.",
        ),
        (Which::Failures, "reroll|rr [all] failed @s [rolls]", "Reroll the dice that fail."),
        (Which::NonCriticals, "reroll|rr non-critical|non-crit @s; fish @s", "Fish for criticals."),
        (
            Which::Any,
            "reroll|rr [all|to|the] @s [rolls]; full @ rerolls; full rerolls to @",
            "The better of rerolling failures and fishing; the plan says which.",
        ),
    ];
    let rolls = [
        (Rolls::Hits, "hit", "hits"),
        (Rolls::Wounds, "wound", "wounds"),
        (Rolls::HitsAndWounds, "hit_and_wound", "hits_and_wounds"),
    ];
    let mut words = Vec::new();
    for (rolls, one, many) in rolls {
        words.extend(kinds.map(|(which, spellings, help)| {
            let help = if rolls == Rolls::Hits { help } else { "" };
            word(meaning(rolls, which), spellings.replace("@s", many).replace('@', one), help)
        }));
    }
    words.extend([
        word(meaning(Rolls::Hits, Which::Failures), "reroll failed hits; reroll misses", ""),
        word(meaning(Rolls::HitsAndWounds, Which::Ones), "reroll hit and wound 1s; reroll 1s to hit and to wound", ""),
    ]);
    words
}

pub fn single_rerolls<M>(meaning: fn(Rolls) -> M, help: &str) -> [Row<M>; 3] {
    [
        word(meaning(Rolls::Hits), "reroll|rr one|1|a|a_single hit [roll]; reroll one|1|a miss|failed_hit", help),
        word(meaning(Rolls::Wounds), "reroll|rr one|1|a|a_single wound [roll]; reroll one|1|a failed wound", ""),
        word(
            meaning(Rolls::HitsAndWounds),
            "reroll one hit and one wound; reroll one|1|a hit [roll] and [one|1|a] wound [roll]",
            "",
        ),
    ]
}

/// Settles what only spacing tells: `A: 2`, `AD6`, `D 3`, and whose plus it is in `4+ 2 damage`.
pub fn spaced(tokens: &[Token]) -> Vec<Token> {
    let mut tidy: Vec<Token> = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let next = tokens.get(at + 1);
        let number_is_glued = next.filter(|next| next.number().is_some()).map(|next| next.glued);
        let back = |steps: usize| at.checked_sub(steps).map(|before| &tokens[before]);
        let word = |text: &str| Token { glued: false, ..token.becoming(Kind::Word, text) };
        match token.text.as_str() {
            _ if is_label_mark(tokens, at) => {}
            // `rr1 hit` is for 1s, where `rr 1 hit` is for one die.
            "1" if token.glued && back(1).is_some_and(|it| it.is("rr")) && !next.is_some_and(|it| it.is("s")) => {
                tidy.extend([token.clone(), Token { glued: true, ..word("s") }])
            }
            "ad" | "dd" if number_is_glued == Some(true) => tidy.extend([word(&token.text[..1]), word("d")]),
            "d" if number_is_glued == Some(false) || (next.is_some() && is_label_mark(tokens, at + 1)) => {
                tidy.push(word("damage"))
            }
            "+" if token.glued && number_is_glued == Some(false) && !back(2).is_some_and(|die| die.is("d")) => {
                tidy.extend([token.clone(), Token::new(Kind::Symbol, ",", token.span)]);
            }
            // There is no d2, so in `D2 +1 damage` the plus is a modifier's.
            "+" if !token.glued
                && back(2).is_some_and(|die| die.is("d"))
                && !matches!(back(1).and_then(Token::number), None | Some(3 | 6)) =>
            {
                tidy.extend([Token::new(Kind::Symbol, ",", token.span), token.clone()]);
            }
            _ => tidy.push(token.clone()),
        }
    }
    tidy
}
