//! What was typed, beyond the numbers that it comes to.

use std::ops::Range;

use super::attack::AttackSheet;
use super::reply::ReplySheet;
use super::target::TargetSheet;

pub struct Sheet {
    /// Both have one for each attack of the setup.
    pub attacks: Vec<AttackSheet>,
    pub replies: Vec<Option<ReplySheet>>,
    pub said: TargetSheet,
    pub asks_for_return_fire: bool,
    pub notes: Vec<String>,
    /// Whether the line gives its whole cost, and whether it adds to it.
    pub has_points: bool,
    pub has_added_points: bool,
}

impl Sheet {
    /// The places of the attacks of each ship or squadron.
    pub fn ships(&self) -> impl Iterator<Item = Range<usize>> {
        let activations = self.attacks.iter().map(|attack| attack.attacker.activation).enumerate();
        activations.filter(|(_, first)| first.before == 0).map(|(place, first)| place..place + first.after + 1)
    }
}
