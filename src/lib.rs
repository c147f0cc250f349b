//! Exact odds, best play and rolls for dice wargames.
//!
//! ```
//! let odds = dicewise::odds("armada 3 red, 2 blue, 3 black")?;
//! assert_eq!(odds.mean().unwrap().to_string(), "27/4");
//! # Ok::<(), dicewise::Refusal>(())
//! ```
//!
//! [`Odds`] serialises with serde to the object that `dicewise odds --json` prints.

mod chart;
mod cli;
mod discord;
mod engine;
mod exact;
mod games;
mod line;
mod lists;
mod muster;
mod query;
mod read;
mod report;
mod service;
mod settings;
mod store;
#[cfg(test)]
mod testing;
mod units;

pub use cli::main;
pub use line::Refusal;
pub use report::Odds;
#[cfg(fuzzing)]
pub use service::fuzzing;

/// The exact odds of a line that uses no presets.
pub fn odds(line: &str) -> Result<Odds, Refusal> {
    let answer = service::odds(line, &read::Library::default(), &exact::Budget::request());
    answer.map_err(|refused| *refused.refusal)
}
