//! Runs computing and drawing away from the async threads, a few jobs at a time.

use std::num::NonZero;
use std::sync::Arc;

use tokio::sync::Semaphore;

use super::reply::Failure;
use crate::exact::{Budget, Watch};

pub struct Workers {
    places: Semaphore,
}

impl Workers {
    pub fn new() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        Self { places: Semaphore::new(2 * cores) }
    }

    pub async fn run<T: Send + 'static>(
        &self,
        watch: Arc<Watch>,
        job: impl Fn(&Budget) -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Failure> {
        let _place = self.places.acquire().await;
        tokio::task::spawn_blocking(move || job(&Budget::watched(watch))).await?
    }
}
