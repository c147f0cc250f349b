//! `twin` and `unit_twin` check the solver against brute force; the rest are lines as players type them.

mod case;
mod in_play;
mod language;
mod reserves;
mod rolls;
mod rules;
mod sweep;
mod twin;
mod unit_case;
mod unit_twin;
mod units;
