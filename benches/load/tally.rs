//! What became of the commands of one run.

use std::fmt;
use std::time::Duration;

use crate::stand_in::Exchange;

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Answered,
    Busy,
    Refused,
    /// Never finished, or acknowledged too late for Discord to take.
    Lost,
}

pub struct Outcome {
    command: &'static str,
    fate: Fate,
    acknowledged: Option<Duration>,
    finished: Option<Duration>,
}

impl Outcome {
    /// `lag` is how far behind its schedule the command was sent. It counts as waiting, or a stall would hide itself.
    pub fn of(command: &'static str, lag: Duration, exchange: &Exchange) -> Self {
        // Every command is sent as public, and only a failure comes back in private.
        let fate = match exchange.followups.last().or(exchange.original.as_ref()) {
            Some(message) if message.private && message.content.contains("busy") => Fate::Busy,
            Some(message) if message.private => Fate::Refused,
            Some(message) if exchange.finished.is_some() && !message.content.is_empty() => Fate::Answered,
            _ => Fate::Lost,
        };
        let [acknowledged, finished] = [exchange.acknowledged, exchange.finished].map(|time| Some(time? + lag));
        Self { command, fate, acknowledged, finished }
    }
}

#[derive(Default)]
pub struct Tally {
    pub outcomes: Vec<Outcome>,
    /// Resident memory after each second.
    pub megabytes: Vec<f64>,
}

impl Tally {
    fn count(&self, fate: Fate) -> usize {
        self.outcomes.iter().filter(|outcome| outcome.fate == fate).count()
    }

    fn slowest_acknowledgement(&self) -> Duration {
        self.outcomes.iter().filter_map(|outcome| outcome.acknowledged).max().unwrap_or_default()
    }

    pub fn all_answered(&self) -> bool {
        self.count(Fate::Answered) == self.outcomes.len() && self.slowest_acknowledgement() <= Duration::from_secs(3)
    }

    /// Of the time to the whole reply, by nearest rank.
    pub fn percentile(&self, command: &str, percent: usize) -> Duration {
        let outcomes = self.outcomes.iter().filter(|outcome| outcome.command == command);
        let mut times: Vec<Duration> = outcomes.map(|outcome| outcome.finished.unwrap_or(crate::PATIENCE)).collect();
        times.sort();
        times.get((times.len() * percent).div_ceil(100).saturating_sub(1)).copied().unwrap_or_default()
    }

    pub fn latency(&self, command: &str) -> String {
        format!("/{command} p50 {:.1?}, p99 {:.1?}", self.percentile(command, 50), self.percentile(command, 99))
    }

    /// The mean of each sixth of the run.
    pub fn memory_over_time(&self) -> String {
        let parts = self.megabytes.chunks(self.megabytes.len().div_ceil(6).max(1));
        parts.map(|part| format!("{:.0}", part.iter().sum::<f64>() / part.len() as f64)).collect::<Vec<_>>().join(", ")
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [answered, busy, refused, lost] =
            [Fate::Answered, Fate::Busy, Fate::Refused, Fate::Lost].map(|fate| self.count(fate));
        let slowest = self.slowest_acknowledgement();
        write!(
            f,
            "{answered} answered, {busy} busy, {refused} refused, {lost} lost, slowest acknowledgement {slowest:.0?}"
        )
    }
}
