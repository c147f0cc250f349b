//! Where an attack stands, and what can be done there.

/// In the order of the rules.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Moment {
    #[default]
    Attacking,
    Surging,
    Marksman,
    Cover,
    Dodging,
    Impact,
    Ram,
    Lethal,
    Armor,
    /// This and the next two come once for each guardian.
    Guarding,
    GuardianDefending,
    GuardianSuffering,
    Shields,
    Defending,
    DefenceSurging,
    Suffering,
    Over,
}

/// A count is cleared once nothing depends on it, and crits are hits once the guardians are past.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct State {
    pub attack: u8,
    pub moment: Moment,
    pub crits: u8,
    pub hits: u8,
    pub blocks: u8,
    /// Those of the last roll that only a token can convert.
    pub surges: u8,
    pub blanks: u8,
    pub aims: u8,
    /// What aims have added until Lethal is past, and from then on all that is left to spend.
    pub pierce: u8,
    /// The defence dice that Impervious adds.
    pub impervious_dice: u8,
    /// The place of the guardian whose turn it is, and the hits that it has taken.
    pub guardian: u8,
    pub guarded: u8,
    /// What a dodge has given the target for this attack: surge to block, and immunity to Pierce.
    pub has_blocked: bool,
    pub has_parried: bool,
    /// Whether the attack dice have earned a suppression token.
    pub is_suppressing: bool,
    /// The target's, by [`super::setup::Token`].
    pub tokens: [u8; 3],
    /// The target's tokens, as far as they can matter.
    pub suppression: u8,
    pub lost: u16,
}

#[derive(Clone, Copy)]
pub enum Move {
    /// What the moment allows, done so many times. None is a pass.
    Times(u8),
    /// What it allows, done to so many crits, hits and blanks. None is a pass.
    Dice([u8; 3]),
    DodgeNothing,
}
