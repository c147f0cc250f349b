//! The places where a sentence could mean either of two things.

pub struct Doubt {
    /// What the answer says of the likelier meaning.
    pub note: &'static str,
    pub is_toss_up: bool,
}

/// One pass over a sentence. It takes the first meaning of each doubt, but for the one that it turns.
#[derive(Default)]
pub struct Doubts {
    pub met: Vec<Doubt>,
    turned: Option<usize>,
    /// What the pass assumed with no second meaning to offer.
    pub notes: Vec<String>,
}

impl Doubts {
    pub fn turning(place: usize) -> Self {
        Self { turned: Some(place), ..Self::default() }
    }

    pub fn likelier<T>(&mut self, first: T, second: T, note: &'static str) -> T {
        self.pick(first, second, Doubt { note, is_toss_up: false })
    }

    pub fn toss_up<T>(&mut self, first: T, second: T) -> T {
        self.pick(first, second, Doubt { note: "This has several readings.", is_toss_up: true })
    }

    fn pick<T>(&mut self, first: T, second: T, doubt: Doubt) -> T {
        let is_turned = self.turned == Some(self.met.len());
        self.met.push(doubt);
        if is_turned { second } else { first }
    }

    pub fn assume(&mut self, note: &str) {
        if !note.is_empty() && !self.notes.iter().any(|known| known == note) {
            self.notes.push(note.to_owned());
        }
    }
}
