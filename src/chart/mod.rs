//! Answers as pictures, sized to be read on a phone.

mod bars;
mod canvas;
mod columns;
mod curves;
mod frame;
mod league;

pub use self::columns::View;
use crate::report::{Odds, Ranking};

pub struct Picture {
    pub png: Vec<u8>,
    /// What it shows, for those who cannot see it.
    pub alt: String,
}

pub fn odds(odds: &Odds, view: View) -> Picture {
    bars::draw(odds, view).finish()
}

pub fn ranking(ranking: &Ranking) -> Picture {
    if ranking.is_detailed() { curves::draw(ranking) } else { league::draw(ranking) }.finish()
}

#[cfg(test)]
mod tests;
