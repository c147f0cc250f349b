//! What a sentence says of its dice, as far as its question depends on that.

#[derive(Clone, Copy, Default)]
pub struct Roll {
    /// How many there are, and the most sides that one has.
    pub dice: i64,
    pub sides: Option<i64>,
    /// Whether they are one pool, with nothing added to it.
    pub is_lone: bool,
    pub selects: bool,
    pub counts: bool,
    /// Whether they are only called `dice`, as those of a game may be.
    pub is_assumed: bool,
    pub says_total: bool,
    /// Whether it is one die that is rolled again and again.
    pub is_in_turn: bool,
}
