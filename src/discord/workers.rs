//! Runs computing and drawing away from the async threads, in two lanes.
//!
//! Every job starts in the quick lane. One that is about to outgrow it gives up its place and waits, where it
//! stands, for one in the heavy lane. So nothing is run twice, and no answer depends on how busy the bot is.

use std::num::NonZero;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::runtime::Handle;
use tokio::sync::oneshot;

use super::quota::{Limits, Party, Permit, Quota};
use super::reply::Failure;
use crate::exact::{Budget, MILLISECOND, Usage, Watch};
use crate::service::presets::Caller;

/// The most that a job may use in the quick lane.
const QUICK: Usage = Usage { work: 50 * MILLISECOND, bytes: 16 << 20 };
/// Commands of any kind, from their arrival until their answer is ready.
const IN_HAND: Limits = Limits { user: 6, server: 100, all: 1_000 };
/// Heavy jobs, running or waiting. Each keeps a thread.
const HEAVY_IN_HAND: Limits = Limits { user: 2, server: 6, all: 24 };

pub struct Workers {
    in_hand: Quota,
    quick: Quota,
    heavy: Arc<HeavyLane>,
}

struct HeavyLane {
    in_hand: Quota,
    running: Quota,
}

impl Workers {
    pub fn new() -> Self {
        Self::for_cores(std::thread::available_parallelism().map_or(1, NonZero::get))
    }

    fn for_cores(cores: usize) -> Self {
        let lane = |places: usize| Quota::new(Limits { user: 1, server: places / 2, all: places });
        let heavy = HeavyLane { in_hand: Quota::new(HEAVY_IN_HAND), running: lane((cores / 2).clamp(2, 8)) };
        Self { in_hand: Quota::new(IN_HAND), quick: lane((2 * cores).max(4)), heavy: Arc::new(heavy) }
    }

    /// Counts a command as in hand until the place is dropped.
    pub fn admit(&self, caller: Caller) -> Result<Permit, Failure> {
        self.in_hand.try_take(caller).map_err(Failure::Busy)
    }

    /// Dropping the future cancels the job at the next step that it pays for.
    pub async fn run<T: Send + 'static>(
        &self,
        caller: Caller,
        watch: Arc<Watch>,
        job: impl FnOnce(&Budget) -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Failure> {
        let lane = Lane::Quick { _place: self.quick.take(caller).await };
        let (asker, _waiting) = oneshot::channel();
        let seat = Arc::new(Mutex::new(Seat { caller, lane, asker, heavy: self.heavy.clone() }));
        let work = tokio::task::spawn_blocking(move || {
            let supervised = seat.clone();
            let outcome = job(&Budget::supervised(watch, move |usage| lock(&supervised).allows(usage)));
            match lock(&seat).lane {
                Lane::TurnedAway(party) => Err(Failure::Busy(party)),
                _ => outcome,
            }
        });
        work.await?
    }
}

enum Lane {
    Quick { _place: Permit },
    Waiting,
    Heavy { _places: [Permit; 2] },
    TurnedAway(Party),
}

/// Where one job stands.
struct Seat {
    caller: Caller,
    lane: Lane,
    /// Closes when nobody waits for the answer any more.
    asker: oneshot::Sender<()>,
    heavy: Arc<HeavyLane>,
}

fn lock(seat: &Mutex<Seat>) -> MutexGuard<'_, Seat> {
    seat.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Seat {
    fn allows(&mut self, usage: Usage) -> bool {
        if matches!(self.lane, Lane::Quick { .. }) && (usage.work > QUICK.work || usage.bytes > QUICK.bytes) {
            self.lane = match self.heavy.in_hand.try_take(self.caller) {
                Ok(in_hand) => {
                    self.lane = Lane::Waiting;
                    Handle::current().block_on(self.heavy_lane(in_hand))
                }
                Err(party) => Lane::TurnedAway(party),
            };
        }
        matches!(self.lane, Lane::Quick { .. } | Lane::Heavy { .. }) && !self.asker.is_closed()
    }

    async fn heavy_lane(&mut self, in_hand: Permit) -> Lane {
        tokio::select! {
            running = self.heavy.running.take(self.caller) => Lane::Heavy { _places: [in_hand, running] },
            () = self.asker.closed() => Lane::Waiting,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;
    use std::time::Duration;

    use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};
    use tokio::task::JoinHandle;

    use super::*;
    use crate::discord::quota::tests::member;
    use crate::store::UserId;

    /// Only a test that has already failed waits this long.
    async fn soon<T>(future: impl Future<Output = T>) -> T {
        tokio::time::timeout(Duration::from_secs(60), future).await.expect("it is stuck")
    }

    /// A job that turns heavy, and then keeps its place until it is dropped or stopped.
    struct Heavy {
        task: JoinHandle<Result<(), Failure>>,
        /// Hears "started", then "running", and closes when the job has ended.
        news: UnboundedReceiver<&'static str>,
        _keep_going: mpsc::Sender<()>,
    }

    async fn heavy(workers: &Arc<Workers>, caller: Caller) -> Heavy {
        let (workers, (tell, mut news), (_keep_going, ended)) = (workers.clone(), unbounded_channel(), mpsc::channel());
        let job = move |budget: &Budget| {
            let _ = tell.send("started");
            if budget.spend(1, QUICK.work + 1).is_ok() {
                let _ = tell.send("running");
            }
            let wanted = || ended.recv_timeout(Duration::from_millis(1)) == Err(mpsc::RecvTimeoutError::Timeout);
            while budget.hold(0, 0).is_ok() && wanted() {}
            Ok(())
        };
        let task = tokio::spawn(async move { workers.run(caller, Arc::default(), job).await });
        assert_eq!(soon(news.recv()).await, Some("started"));
        Heavy { task, news, _keep_going }
    }

    #[tokio::test]
    async fn heavy_jobs_leave_the_quick_lane_free() {
        let (workers, mut jobs) = (Arc::new(Workers::for_cores(1)), Vec::new());
        for id in 0..HEAVY_IN_HAND.all as u64 {
            jobs.push(heavy(&workers, member(id, id)).await);
        }
        let quick = workers.run(member(0, 0), Arc::default(), |budget| Ok(budget.spend(1, QUICK.work)));
        assert_eq!(soon(quick).await.unwrap(), Ok(()));
        let running = jobs.iter_mut().filter_map(|job| job.news.try_recv().ok()).count();
        assert!(running <= 2, "{running}");
    }

    #[tokio::test]
    async fn a_flooder_is_turned_away_and_leaves_room_for_others() {
        let workers = Arc::new(Workers::for_cores(1));
        let mut first = heavy(&workers, member(1, 1)).await;
        assert_eq!(soon(first.news.recv()).await, Some("running"));
        let mut second = heavy(&workers, member(1, 1)).await;
        // This job hides its refusal, as optional work does, and is heavy by its memory alone.
        let third = workers.run(member(1, 1), Arc::default(), |budget| Ok(budget.hold(1, QUICK.bytes + 1).is_ok()));
        assert!(matches!(soon(third).await, Err(Failure::Busy(Party::User(UserId(1))))));

        let mut other = heavy(&workers, member(2, 2)).await;
        assert_eq!(soon(other.news.recv()).await, Some("running"));
        assert!(second.news.is_empty());
        drop(first);
        assert_eq!(soon(second.news.recv()).await, Some("running"));
    }

    #[tokio::test]
    async fn a_job_that_nobody_awaits_stops_whether_waiting_or_running() {
        let workers = Arc::new(Workers::for_cores(1));
        let mut running = heavy(&workers, member(1, 1)).await;
        assert_eq!(soon(running.news.recv()).await, Some("running"));
        let mut waiting = heavy(&workers, member(1, 1)).await;
        for job in [&mut waiting, &mut running] {
            job.task.abort();
            assert_eq!(soon(job.news.recv()).await, None);
        }
    }
}
