//! The figures that a side has left. A hero is a squad of one.

use smallvec::SmallVec;

/// The life of a figure whose life is not given: more than any line can deal.
pub const UNLIMITED_LIFE: u32 = 1 << 30;

/// The wounds on each figure that has some, in rising order. Only a counter strike makes this more than one.
type Wounded = SmallVec<[u32; 2]>;

/// A wound always makes a squad greater, which is what lets a fight be solved.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Squad {
    /// The wounds taken since the line began, without those beyond a figure's life.
    pub wounds: u32,
    unhurt: u32,
    hurt: Wounded,
    life: u32,
}

impl Squad {
    /// `figures` is at least 1, and one of them has `earlier_wounds`, which are fewer than `life`.
    pub fn new(figures: u32, life: u32, earlier_wounds: u32) -> Self {
        let mut squad = Self { wounds: 0, unhurt: figures - 1, hurt: Wounded::default(), life };
        squad.add(earlier_wounds);
        squad
    }

    /// A squad of the same kind with nobody in it.
    pub fn emptied(&self) -> Self {
        Self { wounds: 0, unhurt: 0, hurt: Wounded::default(), life: self.life }
    }

    pub fn figures(&self) -> u32 {
        self.unhurt + self.hurt.len() as u32
    }

    pub fn is_mortal(&self) -> bool {
        self.life != UNLIMITED_LIFE
    }

    pub fn is_destroyed(&self) -> bool {
        self.figures() == 0
    }

    pub fn life_left(&self) -> u32 {
        self.figures() * self.life - self.hurt.iter().sum::<u32>()
    }

    /// The wounds on the most wounded figure, which is the first to attack and the first to be attacked.
    pub fn front(&self) -> Option<u32> {
        self.hurt.last().copied().or((self.unhurt > 0).then_some(0))
    }

    fn take_front(&mut self) -> Option<u32> {
        let front = self.front()?;
        if self.hurt.pop().is_none() {
            self.unhurt -= 1;
        }
        Some(front)
    }

    fn add(&mut self, wounds: u32) {
        match wounds {
            0 => self.unhurt += 1,
            _ => self.hurt.insert(self.hurt.partition_point(|&other| other < wounds), wounds),
        }
    }

    /// Wounds the front figure, and says whether that destroys it.
    pub fn wound(&mut self, wounds: u32) -> bool {
        let Some(earlier) = self.take_front() else { return false };
        let total = earlier.saturating_add(wounds).min(self.life);
        self.wounds += total - earlier;
        if total < self.life {
            self.add(total);
        }
        total == self.life
    }

    pub fn pass_front_to(&mut self, other: &mut Self) {
        self.take_front().into_iter().for_each(|front| other.add(front));
    }

    pub fn joined(mut self, other: &Self) -> Self {
        self.wounds += other.wounds;
        self.unhurt += other.unhurt;
        other.hurt.iter().for_each(|&wounds| self.add(wounds));
        self
    }
}
