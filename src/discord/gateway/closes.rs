//! Learns how the gateway closed a connection.
//!
//! serenity's runner tells nobody the close code. After some codes, or a close without one, it reads the dead socket in
//! a loop that never yields. Both show only in its tracing spans, so a layer follows those, whatever the log's level.

use std::fmt::Debug;
use std::future::poll_fn;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU16, AtomicU32, Ordering::Relaxed};

use poise::serenity_prelude::{OnlineStatus, ShardMessenger, ShardRunner};
use tracing::field::Field;
use tracing::span::{Attributes, Id};
use tracing::{Metadata, Subscriber};
use tracing_subscriber::filter::{LevelFilter, filter_fn};
use tracing_subscriber::layer::{Context, Layer};
use tracing_subscriber::registry::LookupSpan;

/// Its one field is the close frame.
const CLOSE_SPAN: &str = "handle_gateway_closed";
const READ_SPAN: &str = "recv_event";
/// A runner that reads this often without once having to wait is taken to be spinning.
const SPINNING_READS: u32 = 2_000;

tokio::task_local! {
    static CLOSES: Arc<Closes>;
}

/// What has been overheard of one runner.
pub struct Closes {
    runner: ShardMessenger,
    /// Zero until there is one.
    last_code: AtomicU16,
    reads_since_waiting: AtomicU32,
}

impl Closes {
    pub fn of(runner: &ShardRunner) -> Arc<Self> {
        Arc::new(Self { runner: ShardMessenger::new(runner), last_code: 0.into(), reads_since_waiting: 0.into() })
    }

    /// Runs `runner` until its session is over.
    pub async fn follow(self: &Arc<Self>, runner: &mut ShardRunner) {
        let mut running = pin!(CLOSES.scope(self.clone(), runner.run()));
        // Its only errors are close codes.
        let _ = poll_fn(|waker| {
            self.reads_since_waiting.store(0, Relaxed);
            running.as_mut().poll(waker)
        })
        .await;
    }

    /// The latest close code since the last call. Only Discord's own count, which run from 4000.
    pub fn take_code(&self) -> Option<u16> {
        Some(self.last_code.swap(0, Relaxed)).filter(|code| *code != 0)
    }

    fn note_close(&self, span: &Attributes<'_>) {
        span.record(&mut |_: &Field, frame: &dyn Debug| {
            if let Some(code) = code_in(&format!("{frame:?}")) {
                self.last_code.store(code, Relaxed);
            }
        });
    }

    fn note_read(&self) {
        if self.reads_since_waiting.fetch_add(1, Relaxed) == SPINNING_READS {
            // This changes nothing on a live socket. On a dead one it fails, which ends the runner.
            self.runner.set_status(OnlineStatus::Online);
        }
    }
}

fn code_in(frame: &str) -> Option<u16> {
    let (code, _) = frame.strip_prefix("Some(CloseFrame { code: Library(")?.split_once(')')?;
    code.parse().ok()
}

/// The process's subscriber must have this layer for close codes to be obeyed.
pub fn close_listener<S: Subscriber + for<'a> LookupSpan<'a>>() -> impl Layer<S> {
    let is_followed = |site: &Metadata<'_>| {
        site.target().starts_with("serenity::gateway") && [CLOSE_SPAN, READ_SPAN].contains(&site.name())
    };
    Listener.with_filter(filter_fn(is_followed).with_max_level_hint(LevelFilter::INFO))
}

struct Listener;

impl<S: Subscriber> Layer<S> for Listener {
    fn on_new_span(&self, span: &Attributes<'_>, _: &Id, _: Context<'_, S>) {
        let _ = CLOSES.try_with(|closes| match span.metadata().name() {
            CLOSE_SPAN => closes.note_close(span),
            _ => closes.note_read(),
        });
    }
}
