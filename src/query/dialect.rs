//! How a line names its game.

/// Plain dice have the one with no names.
#[derive(Debug)]
pub struct Dialect {
    /// The canonical name first.
    pub names: &'static [&'static str],
    /// What else it is called, or taken down as in dictation, in a line as players type it.
    pub nicknames: &'static [&'static str],
    /// The default first.
    pub editions: &'static [EditionNames],
    /// Whether `plus` joins attacks into a unit, and `named` names one.
    pub has_units: bool,
}

/// An edition's names, the canonical one first.
pub type EditionNames = &'static [&'static str];

impl PartialEq for Dialect {
    fn eq(&self, other: &Self) -> bool {
        self.names.first() == other.names.first()
    }
}

impl Dialect {
    pub const fn of(names: &'static [&'static str], editions: &'static [EditionNames]) -> Self {
        Self { names, nicknames: &[], editions, has_units: false }
    }

    pub const fn also_called(self, nicknames: &'static [&'static str]) -> Self {
        Self { nicknames, ..self }
    }

    pub fn is_plain_dice(&self) -> bool {
        self.names.is_empty()
    }

    /// The game and edition as a canonical line opens with them; empty for plain dice.
    pub fn prefix(&self, edition: usize) -> String {
        let edition = self.editions.get(edition).map(|names| names[0]);
        self.names.first().copied().into_iter().chain(edition).map(|word| format!("{word} ")).collect()
    }

    /// The place of the edition in `stored`, if that is this game and an edition as they are stored: `40k 10e`.
    pub fn edition_in(&self, stored: &str) -> Option<usize> {
        if self.editions.is_empty() {
            return (self.names.first() == Some(&stored)).then_some(0);
        }
        let (_, edition) = stored.split_once(' ').filter(|(name, _)| self.names.first() == Some(name))?;
        self.editions.iter().position(|names| names[0] == edition)
    }
}
