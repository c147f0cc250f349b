//! What one step adds to a line's result.

use std::cmp::Ordering;

use smallvec::SmallVec;

/// Amounts of a game's counts, such as damage, and those of its events that happen, such as a crit. The gains of a
/// whole line add up to another gain: its totals.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Gain<C, E> {
    /// Both are sorted, and no amount is zero.
    counts: SmallVec<[(C, i32); 4]>,
    events: SmallVec<[E; 8]>,
}

impl<C, E> Default for Gain<C, E> {
    fn default() -> Self {
        Self { counts: SmallVec::new(), events: SmallVec::new() }
    }
}

impl<C: Copy + Ord, E: Copy + Ord> Gain<C, E> {
    pub fn of(count: C, amount: impl TryInto<i32>) -> Self {
        let mut gain = Self::default();
        gain.add(count, amount);
        gain
    }

    pub fn add(&mut self, count: C, amount: impl TryInto<i32>) {
        let amount = amount.try_into().unwrap_or_else(|_| unreachable!("a line's limits keep its counts small"));
        match self.counts.binary_search_by_key(&count, |(count, _)| *count) {
            _ if amount == 0 => {}
            Ok(place) if self.counts[place].1 == -amount => drop(self.counts.remove(place)),
            Ok(place) => self.counts[place].1 += amount,
            Err(place) => self.counts.insert(place, (count, amount)),
        }
    }

    pub fn mark(&mut self, event: E) {
        if let Err(place) = self.events.binary_search(&event) {
            self.events.insert(place, event);
        }
    }

    pub fn marked(mut self, events: impl IntoIterator<Item = E>) -> Self {
        for event in events {
            self.mark(event);
        }
        self
    }

    pub fn mark_if(&mut self, event: E, happens: bool) {
        if happens {
            self.mark(event);
        }
    }

    /// Adds all of `other`.
    pub fn merge(&mut self, other: &Self) {
        for &(count, amount) in &other.counts {
            self.add(count, amount);
        }
        for &event in &other.events {
            self.mark(event);
        }
    }

    pub fn amount(&self, count: C) -> i64 {
        self.counts.iter().find(|(known, _)| *known == count).map_or(0, |(_, amount)| (*amount).into())
    }

    pub fn has(&self, event: E) -> bool {
        self.events.contains(&event)
    }

    pub(super) fn counts(&self) -> &[(C, i32)] {
        &self.counts
    }

    pub(super) fn events(&self) -> &[E] {
        &self.events
    }

    pub(super) fn is_empty(&self) -> bool {
        self.counts.is_empty() && self.events.is_empty()
    }
}

/// Totals that have grown come later, which is what lets a series that may never end be solved.
impl<C: Ord, E: Ord> Ord for Gain<C, E> {
    fn cmp(&self, other: &Self) -> Ordering {
        if self.counts.is_empty() && self.events.is_empty() && other.counts.is_empty() && other.events.is_empty() {
            return Ordering::Equal;
        }
        let size = |gain: &Self| gain.counts.iter().map(|(_, amount)| amount).sum::<i32>() + gain.events.len() as i32;
        size(self).cmp(&size(other)).then_with(|| (&self.counts, &self.events).cmp(&(&other.counts, &other.events)))
    }
}

impl<C: Ord, E: Ord> PartialOrd for Gain<C, E> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
