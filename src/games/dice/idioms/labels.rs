//! Which words only name a roll.

use crate::games::dice::words::known_words;
use crate::line::{Kind, Token, nearest};

/// A word that is like one of these may be meant to change the roll.
const TELLING: &str = "critical double doubled triple twice advantage disadvantage highest lowest successes exploding \
    rerolling minimum maximum natural";

/// So may these, or they show that the line is a game's.
const TELLING_EXACTLY: &str = "for then not and without except each per all any same one ones minus less more least most \
    under over best worst half times crit crits pair straight match matches nat adv dis bonus penalty \
    hits attacks shots wounds saves mortal mortals odd even evens different distinct unique alike matching kind house \
    pairs triples trips straights yahtzee consecutive product difference anything nothing none neither either both \
    every but than other never dont didnt doesnt fail fails failing miss misses missing larger smaller bigger largest \
    smallest twos threes fours fives tens thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty \
    multiple multiples divisible prime";

pub fn is_label_word(token: &Token) -> bool {
    let word = token.text.as_str();
    let like = known_words().filter(|known| known.len() > 2).chain(TELLING.split_whitespace());
    token.kind == Kind::Word
        && word.chars().count() > 2
        && !known_words().chain(TELLING_EXACTLY.split_whitespace()).any(|known| known == word)
        && nearest(word, like).is_none()
}

/// Where the note in brackets that opens at `open` closes, as in `d8 [slashing]`.
pub fn note_end(tokens: &[Token], open: usize) -> Option<usize> {
    let closing = [("[", "]"), ("(", ")")].into_iter().find(|(opening, _)| tokens[open].is(opening))?.1;
    let is_wordy = |token: &Token| (token.kind == Kind::Word && !token.is("d") && !token.is("df")) || token.is("-");
    let is_inside = |token: &&Token| is_wordy(token) || (closing == "]" && token.number().is_some());
    let close = open + 1 + tokens[open + 1..].iter().take_while(is_inside).count();
    let has_word = tokens[open..close].iter().any(|token| token.kind == Kind::Word);
    (has_word && tokens.get(close)?.is(closing)).then_some(close)
}
