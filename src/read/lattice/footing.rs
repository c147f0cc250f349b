//! Where a path stands, which decides the steps that it may take next.

use super::step::{Piece, Step};
use crate::line::{Part, Word};
use crate::query::Element;

/// What makes the weapon or the profile that is being read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub enum Filled {
    #[default]
    Not,
    /// By a typed stat, a name that nobody knows, or a stock unit.
    Otherwise,
    ByListUnit,
}

/// Where a path stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Footing {
    /// The attack or the target. Only the manual's `for` makes it the goal.
    pub side: Part,
    pub wants_goal: bool,
    /// Whether no stat has come since the side began.
    pub is_fresh: bool,
    /// Whether the attack and the target have had a stat at all.
    pub has_stats: [bool; 2],
    pub has_attack: bool,
    pub has_several_attacks: bool,
    pub has_target: bool,
    /// For the attack and for the target.
    pub filled: [Filled; 2],
    pub is_side_roll: bool,
    pub is_for_both: bool,
    pub asker: Option<Part>,
}

impl Footing {
    pub fn opening(side: Part) -> Self {
        let filled = [Filled::Not; 2];
        Self {
            side,
            wants_goal: false,
            is_fresh: true,
            has_stats: [false; 2],
            has_attack: false,
            has_several_attacks: false,
            has_target: false,
            filled,
            is_side_roll: false,
            is_for_both: false,
            asker: None,
        }
    }

    pub fn has_words(self) -> bool {
        self.has_attack || self.has_target
    }

    fn filled(self, part: Part) -> Filled {
        self.filled.get(part as usize).copied().unwrap_or_default()
    }

    pub fn has_key(self, part: Part) -> bool {
        self.filled(part) != Filled::Not
    }

    pub fn has_list_unit(self, part: Part) -> bool {
        self.filled(part) == Filled::ByListUnit
    }

    /// Whether the target has a stat or a name, and not only such a word as a title.
    pub fn knows_target(self) -> bool {
        !self.is_fresh || self.filled(Part::Target) != Filled::Not
    }

    /// Whether `step` can come here. A list's unit has its side to itself, and a side roll the whole line.
    pub fn allows(self, step: &Step) -> bool {
        step.pieces.iter().all(|piece| match piece {
            Piece::Dice(_) => !self.has_words(),
            _ if self.is_side_roll => piece.fills().is_none(),
            Piece::Element(part, Element::Unit(_)) => self.filled(*part) == Filled::Not,
            Piece::Element(part, Element::Word(word)) if word.is_key() && word.is_name() => {
                self.filled(*part) != Filled::ByListUnit
            }
            Piece::Stock(part, ..) => self.filled(*part) != Filled::ByListUnit,
            Piece::Leader(part, _) | Piece::Switch(part, _) | Piece::Pick(part, ..) => {
                self.filled(*part) == Filled::ByListUnit
            }
            Piece::WoundsLeft(_) => self.side == Part::Attack && self.filled(Part::Attack) == Filled::ByListUnit,
            _ => true,
        })
    }

    pub fn after(mut self, step: &Step) -> Self {
        match step.goes_to {
            Some(Part::Goal) => self.wants_goal = true,
            Some(side) => (self.side, self.wants_goal, self.is_fresh) = (side, false, true),
            None => {}
        }
        if let Some(side) = step.turns_to.filter(|side| *side != self.side) {
            (self.side, self.is_fresh) = (side, !self.has_stats[side as usize]);
        }
        let ends_clause = step.is_stop || step.turns_to.is_some() || step.goes_to.is_some();
        let fills = |side: Part| step.pieces.iter().any(|piece| piece.fills() == Some(side));
        let is_one_sided = fills(Part::Attack) != fills(Part::Target);
        self.is_for_both = step.is_for_both || (self.is_for_both && !ends_clause && !is_one_sided);
        self.asker = step.asker.or(self.asker);
        for piece in &step.pieces {
            self.has_several_attacks |= matches!(piece, Piece::NextAttack(_));
            let (part, filled) = match piece {
                Piece::NextAttack(_) | Piece::NextWeapon(_) | Piece::CloseGroup(_) => (Part::Attack, Some(Filled::Not)),
                Piece::Joint(part, _) => (*part, Some(Filled::Not)),
                Piece::Label(part, _) => (*part, (self.filled(*part) == Filled::Not).then_some(Filled::Otherwise)),
                _ => {
                    self.is_side_roll |= matches!(piece, Piece::Dice(_));
                    let Some(part) = piece.fills() else { continue };
                    self.has_attack |= part == Part::Attack;
                    self.has_target |= part == Part::Target;
                    let has_number = matches!(piece, Piece::Element(_, Element::Cost(_)));
                    let is_unit = piece.is_list_unit() || matches!(piece, Piece::Stock(..));
                    let is_stat = is_unit || has_number || piece.words().iter().any(Word::has_numbers);
                    self.is_fresh &= part != self.side || !is_stat;
                    if let Some(has_stats) = self.has_stats.get_mut(part as usize) {
                        *has_stats |= is_stat && !piece.words().iter().any(Word::is_signed);
                    }
                    let filled = match piece {
                        _ if piece.is_divider() => Some(Filled::Not),
                        _ if piece.is_list_unit() => Some(Filled::ByListUnit),
                        _ => (piece.is_key() && self.filled(part) == Filled::Not).then_some(Filled::Otherwise),
                    };
                    (part, filled)
                }
            };
            if let Some((own, filled)) = self.filled.get_mut(part as usize).zip(filled) {
                *own = filled;
            }
        }
        self.wants_goal &= step.brings_nothing() && !step.is_stop;
        self
    }
}
