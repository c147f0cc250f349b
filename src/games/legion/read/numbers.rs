//! The numbers of tokens and keywords.

use crate::games::legion::setup::MOST;
use crate::line::{Item, Refusal};

/// The numbers of `word`, added up as keywords and tokens are. A word with no number counts 1.
pub fn total<W: PartialEq>(items: &[Item<W>], word: W) -> Result<u8, Refusal> {
    let mut own = items.iter().filter(|item| item.meaning == word);
    own.try_fold(0, |sum, item| Ok(sum + item.number(0..=MOST - sum)?))
}

pub fn only_if(counts: bool, number: u8) -> u8 {
    if counts { number } else { 0 }
}
