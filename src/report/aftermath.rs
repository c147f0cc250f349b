//! What a roll has done to its two sides.

/// What an attack has done to its target, in words.
#[derive(Debug, Clone)]
pub struct Aftermath {
    /// What to do to the models: "lose 2 shields", "1 face-up card", "3 hull left".
    pub changes: Vec<String>,
    /// The target's words for all that an attack can change; `None` once it is destroyed.
    pub left: Option<Vec<String>>,
}

/// What a roll has done to one side, as a game in progress keeps it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Remains {
    pub is_destroyed: bool,
    /// In a game of squads, what the roll has cost its troops, and its leaders.
    pub wounds_lost: [u32; 2],
    /// By the names of its game's gauges.
    pub gauges: Vec<(&'static str, Adjust)>,
    /// The canonical spelling of each word that it has used up, with when it is back.
    pub spent: Vec<(String, Return)>,
    /// The same for each that works once, and is still to be used.
    pub kept: Vec<String>,
}

/// A change to a number that a side keeps, such as its hull.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Adjust {
    To(u32),
    By(i64),
}

/// When something that is spent can be used again.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Return {
    NextRound,
    Never,
}

impl Adjust {
    pub fn of(self, level: u32) -> u32 {
        match self {
            Self::To(level) => level,
            Self::By(more) => (i64::from(level) + more).clamp(0, u32::MAX.into()) as u32,
        }
    }
}

impl Remains {
    /// Adds what another strike of the same roll has done.
    pub fn take_in(&mut self, more: Self) {
        self.is_destroyed |= more.is_destroyed;
        self.wounds_lost = [0, 1].map(|queue| self.wounds_lost[queue] + more.wounds_lost[queue]);
        self.gauges.extend(more.gauges);
        self.spent.extend(more.spent);
        self.kept.extend(more.kept);
    }

    /// Notes the `word` for something that works once a round.
    pub fn note_reserve(&mut self, word: &str, is_spent: bool) {
        if is_spent {
            self.spent.push((word.to_owned(), Return::NextRound));
        } else {
            self.kept.push(word.to_owned());
        }
    }
}
