//! The work and memory that one request may use.
//!
//! Work is counted, not timed, so a line is answered or refused alike on every machine. One unit is
//! about a nanosecond of one core in a release build.

use std::cell::Cell;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

pub const MILLISECOND: u64 = 1_000_000;
pub const REQUEST_WORK: u64 = 5_000 * MILLISECOND;
const REQUEST_BYTES: u64 = 512 << 20;
/// How much work passes between two questions to a supervisor.
const CHECK_EVERY: u64 = MILLISECOND;

/// Why a computation stopped early.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exhausted {
    Work,
    Memory,
}

/// Lets another thread follow a computation.
#[derive(Debug, Default)]
pub struct Watch {
    done: AtomicUsize,
    total: AtomicUsize,
}

impl Watch {
    /// How many parts are done, and of how many, if the work has parts.
    pub fn progress(&self) -> Option<(usize, usize)> {
        let total = self.total.load(Ordering::Relaxed);
        (total > 0).then(|| (self.done.load(Ordering::Relaxed), total))
    }
}

/// What a computation will have used once its next step is done.
#[derive(Debug, Clone, Copy)]
pub struct Usage {
    pub work: u64,
    pub bytes: u64,
}

/// Work and memory that are counted apart from a request's own.
#[derive(Debug, Clone, Copy)]
pub struct Allowance {
    work: u64,
    bytes: u64,
}

impl Allowance {
    /// For a step so short that its memory does not matter.
    pub const fn of(work: u64) -> Self {
        Self { work, bytes: REQUEST_BYTES }
    }
}

pub struct Budget {
    watch: Arc<Watch>,
    work: Cell<u64>,
    bytes: Cell<u64>,
    spent: Cell<u64>,
    /// The supervisor is next asked when `spent` reaches this.
    next_check: Cell<u64>,
    supervisor: Box<dyn Fn(Usage) -> bool + Send>,
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget").field("work", &self.work).field("bytes", &self.bytes).finish_non_exhaustive()
    }
}

impl Budget {
    /// What a whole request gets, comparisons included.
    pub fn request() -> Self {
        Self::supervised(Arc::default(), |_| true)
    }

    /// A request's budget that asks `supervisor` before each claim of memory and each millisecond of work.
    ///
    /// The supervisor may block, to make the computation wait. While it says `false`, every step fails as
    /// [`Exhausted::Work`]. Optional work hides that failure, so whoever says `false` must discard the result.
    pub fn supervised(watch: Arc<Watch>, supervisor: impl Fn(Usage) -> bool + Send + 'static) -> Self {
        Self {
            watch,
            work: Cell::new(REQUEST_WORK),
            bytes: Cell::new(REQUEST_BYTES),
            spent: Cell::new(0),
            next_check: Cell::new(0),
            supervisor: Box::new(supervisor),
        }
    }

    fn ask_supervisor(&self, usage: Usage) -> Result<(), Exhausted> {
        let goes_on = (self.supervisor)(usage);
        self.next_check.set(if goes_on { usage.work + CHECK_EVERY } else { 0 });
        if goes_on { Ok(()) } else { Err(Exhausted::Work) }
    }

    pub fn report_progress(&self, done: usize, total: usize) {
        self.watch.done.store(done, Ordering::Relaxed);
        self.watch.total.store(total, Ordering::Relaxed);
    }

    /// Adds to the work that is left, for a request that is many questions.
    pub fn grant(&self, units: u64) {
        self.work.set(self.work.get() + units);
    }

    pub fn work_left(&self) -> u64 {
        self.work.get()
    }

    /// Fails if `count` steps of `each` units would not fit, and spends nothing.
    pub fn foresee(&self, count: usize, each: u64) -> Result<(), Exhausted> {
        if (count as u64).saturating_mul(each) > self.work.get() {
            return Err(Exhausted::Work);
        }
        Ok(())
    }

    /// Pays for `count` steps of `each` units. Call it before doing them.
    pub fn spend(&self, count: usize, each: u64) -> Result<(), Exhausted> {
        self.foresee(count, each)?;
        let units = count as u64 * each;
        let spent = self.spent.get() + units;
        if spent >= self.next_check.get() {
            self.ask_supervisor(Usage { work: spent, bytes: REQUEST_BYTES - self.bytes.get() })?;
        }
        self.spent.set(spent);
        self.work.set(self.work.get() - units);
        Ok(())
    }

    /// Claims memory for `count` items of `each` bytes, until the enclosing [`Self::scratch`] ends.
    pub fn hold(&self, count: usize, each: u64) -> Result<(), Exhausted> {
        let wanted = (count as u64).saturating_mul(each);
        let left = self.bytes.get().checked_sub(wanted).ok_or(Exhausted::Memory)?;
        self.ask_supervisor(Usage { work: self.spent.get(), bytes: REQUEST_BYTES - left })?;
        self.bytes.set(left);
        Ok(())
    }

    /// Runs `work`, then gives back the memory that it claimed.
    pub fn scratch<T>(&self, work: impl FnOnce() -> T) -> T {
        let before = self.bytes.get();
        let result = work();
        self.bytes.set(before);
        result
    }

    /// As much again as is left.
    pub fn as_much_again(&self) -> Allowance {
        Allowance { work: self.work.get(), bytes: self.bytes.get() }
    }

    /// Runs `work` at the cost of `allowance`, so that what is left here stays as it is. The supervisor still hears of it.
    pub fn charging<T>(&self, allowance: &mut Allowance, work: impl FnOnce() -> T) -> T {
        let own = Allowance { work: self.work.replace(allowance.work), bytes: self.bytes.replace(allowance.bytes) };
        let result = work();
        *allowance = Allowance { work: self.work.replace(own.work), bytes: self.bytes.replace(own.bytes) };
        result
    }

    /// Fails if `count` items, each of so much `work` and so many `bytes`, would not fit. It claims nothing.
    pub fn foresee_items(&self, count: u64, work: u64, bytes: u64) -> Result<(), Exhausted> {
        if count.saturating_mul(bytes) > self.bytes.get() {
            return Err(Exhausted::Memory);
        }
        self.foresee(1, count.saturating_mul(work))
    }

    /// Runs optional `work` on at most `units` of what is left.
    pub fn within<T>(&self, units: u64, work: impl FnOnce() -> T) -> T {
        self.scratch(|| self.capped(units, work))
    }

    /// Likewise, for work whose result is kept: it gives its memory back only if it fails.
    pub fn attempt<T>(&self, units: u64, work: impl FnOnce() -> Result<T, Exhausted>) -> Result<T, Exhausted> {
        let before = self.bytes.get();
        self.capped(units, work).inspect_err(|_| self.bytes.set(before))
    }

    fn capped<T>(&self, units: u64, work: impl FnOnce() -> T) -> T {
        let withheld = self.work.get().saturating_sub(units);
        self.work.set(self.work.get() - withheld);
        let result = work();
        self.work.set(self.work.get() + withheld);
        result
    }
}

/// Prices of big-integer steps, by the bit lengths of their operands.
pub mod cost {
    /// Finding or inserting a small key in a map.
    pub const LOOKUP: u64 = 120;

    const fn limbs(bits: u64) -> u64 {
        bits / 64 + 1
    }

    pub const fn add(bits: u64) -> u64 {
        15 + limbs(bits)
    }

    /// A product that is added to a running total.
    pub const fn multiply(a_bits: u64, b_bits: u64) -> u64 {
        let product = limbs(a_bits).saturating_mul(limbs(b_bits));
        product.saturating_add(30 + 2 * (limbs(a_bits) + limbs(b_bits)))
    }

    /// Bytes for one stored weight with its outcome.
    pub const fn bytes(bits: u64) -> u64 {
        80 + 9 * limbs(bits)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refused_step_costs_nothing() {
        let budget = Budget::request();
        assert_eq!(budget.spend(usize::MAX, u64::MAX), Err(Exhausted::Work));
        assert_eq!(budget.spend(1, REQUEST_WORK), Ok(()));
        assert_eq!(budget.spend(1, 1), Err(Exhausted::Work));
    }

    #[test]
    fn optional_work_is_capped_and_still_paid_for() {
        let budget = Budget::request();
        budget.within(10, || {
            assert_eq!(budget.spend(1, 11), Err(Exhausted::Work));
            assert_eq!(budget.spend(1, 4), Ok(()));
        });
        assert_eq!(budget.work.get(), REQUEST_WORK - 4);
    }

    #[test]
    fn a_supervisor_hears_of_a_step_before_it_is_paid_for() {
        let budget = Budget::supervised(Arc::default(), |usage| usage.work <= 5 * MILLISECOND && usage.bytes <= 100);
        assert_eq!((budget.spend(5, MILLISECOND), budget.hold(1, 100)), (Ok(()), Ok(())));
        assert!(budget.hold(1, 1).is_err());
        assert!(budget.spend(1, 1).is_err(), "after one refusal, even the smallest step is put to the supervisor");
        assert_eq!(budget.work.get(), REQUEST_WORK - 5 * MILLISECOND);
    }

    #[test]
    fn an_allowance_runs_out_by_itself() {
        let (budget, mut allowance) = (Budget::request(), Allowance::of(10));
        assert_eq!(budget.charging(&mut allowance, || budget.spend(1, 6)), Ok(()));
        assert_eq!(budget.charging(&mut allowance, || budget.spend(1, 6)), Err(Exhausted::Work));
        assert_eq!(budget.work_left(), REQUEST_WORK);
    }

    #[test]
    fn scratch_memory_comes_back() {
        let budget = Budget::request();
        budget.scratch(|| {
            assert_eq!(budget.hold(1, REQUEST_BYTES), Ok(()));
            assert_eq!(budget.hold(1, 1), Err(Exhausted::Memory));
        });
        assert_eq!(budget.hold(1, REQUEST_BYTES), Ok(()));
    }
}
