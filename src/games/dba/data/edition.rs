//! The form of an edition's tables, and the rows that both editions share.

use super::fighter::Mark::*;
use super::fighter::When::*;
use super::fighter::{MOUNTED, Mark, Troop, When};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Upshot {
    Stands,
    Recoils,
    Flees,
    Destroyed,
    /// Destroyed because it has to recoil and cannot.
    Trapped,
}

/// Combat factors against foot and against mounted.
pub type Factors = (Troop, i64, i64);

/// What a mark adds each time that it holds, where all the conditions do.
pub type Modifier = (Mark, i64, &'static [When]);

/// An exception to the default upshot. The first that fits applies.
pub type Exception = (&'static [When], Upshot);

pub struct Edition {
    pub name: &'static str,
    pub factors: &'static [Factors],
    /// Factors that replace the usual ones.
    pub special_factors: &'static [(&'static [When], i64)],
    /// Beside [`SHARED_MODIFIERS`]. A mark counts once, by the first row that fits.
    pub modifiers: &'static [Modifier],
    /// What rough going counts as.
    pub rough_going: Mark,
    /// Whether fast and solid foot differ.
    pub has_paces: bool,
    /// Whether a rear element that adds 1 is lost with the one in front.
    pub loses_rear_rank: bool,
    /// By default nothing happens.
    pub tied: &'static [Exception],
    /// By default the loser recoils.
    pub beaten: &'static [Exception],
    /// By default the loser is destroyed.
    pub doubled: &'static [Exception],
}

pub const SHARED_MODIFIERS: &[Modifier] = &[
    (General, 1, &[Has(Close)]),
    (General, 1, &[Has(ShotAt)]),
    (Uphill, 1, &[Has(Close)]),
    (RiverBank, 1, &[Has(Close), Lacks(Uphill)]),
    (Flanked, -1, &[Has(Close)]),
    (RearContact, -1, &[Has(Close)]),
    (Outnumbered, -1, &[Has(ShotAt)]),
    (Outnumbered, -1, &[Has(Close), Defends]),
    (Camp, 2, &[IsNot(MOUNTED)]),
    (BadGoing, -2, &[Has(Close), IsNot(&[Troop::Auxilia, Troop::Bows, Troop::Warband, Troop::Psiloi])]),
];
