//! What the words of an X-Wing line mean.

/// Most words serve both sides.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ShipWord {
    Dice,
    Shown,
    Token,
    /// By its place in the table.
    Ability(usize),
    Range,
    Obstructed,
    SameShip,
    Bullseye(bool),
    OutOfArc(bool),
    Primary,
    Reinforce,
    Strain,
    Shields,
    Hull,
    Skill,
}
